//! Pruning tables that choose themselves, and grow a step at a time.
//!
//! There are two kinds. A [`filter`] holds the positions at one distance from the goal, and costs a
//! few nanoseconds to fill or to ask; but beyond the deepest, filters know nothing. A [`projection`]
//! has exact distances for some of the pieces, which reach further but cost much more. So filters
//! are always built, and projections are kept only if their measured values are [`worth`] it.

pub(crate) mod filter;
mod plan;
pub(crate) mod projection;
mod worth;

use std::sync::Arc;
use std::time::Duration;

use taquin_core::{Control, Cost, Estimate, Heuristic, parallel};
use taquin_tables::store::{Contents, Spec, Table, distances};
use taquin_tables::{Cache, TableError};

use crate::position::Position;
use crate::puzzle::Puzzle;
use filter::Filter;
use plan::{MOST_PROJECTIONS, Plan, Planner};
use projection::{Projection, ProjectionTable};
use worth::{LOOKUP_WORK, ScaledDistribution, Tree};

/// A table that takes less work than this is built sooner than its file is found and read.
const CACHED_FROM_WORK: f64 = 1e6;
/// Loading a table takes about this share of the time that building it does.
const LOADING_SHARE: f64 = 0.1;
const WORK_PER_SECOND: f64 = 150e6;

/// The tables that [`PuzzleSolver`](crate::PuzzleSolver) grows for itself, as an admissible
/// [`Heuristic`] for any algorithm. It is not consistent.
#[derive(Clone, Debug)]
pub struct PruningTables {
    pub(crate) puzzle: Puzzle,
    threads: usize,
    /// One for each distance from 0.
    pub(crate) filters: Vec<Arc<Table>>,
    pub(crate) projections: Vec<ProjectionTable>,
    planner: Planner,
    next: Option<Plan>,
    is_next_cached: bool,
}

impl PruningTables {
    /// The best tables within `bytes` of memory, from `cache` or built on all cores.
    pub fn new(
        puzzle: &Puzzle,
        bytes: u64,
        cache: &Cache,
        control: &Control,
    ) -> Result<Self, TableError> {
        let mut tables = Self::smallest(puzzle, bytes, 0, cache, control)?;
        while tables.next.is_some() {
            tables = tables.grown(cache, control)?;
        }
        Ok(tables)
    }

    /// The tables after their first step, which takes no time to speak of.
    pub(crate) fn smallest(
        puzzle: &Puzzle,
        most_bytes: u64,
        threads: usize,
        cache: &Cache,
        control: &Control,
    ) -> Result<Self, TableError> {
        let mut tables = Self {
            puzzle: puzzle.clone(),
            threads,
            filters: Vec::new(),
            projections: Vec::new(),
            planner: Planner::new(puzzle, most_bytes),
            next: None,
            is_next_cached: false,
        };
        tables.add_filter(8, cache, control)?;
        tables.next = tables.planner.plan(&tables.filters, &[]);
        tables.grown(cache, control)
    }

    /// Every position up to this many moves from the goal is in a hashed table.
    pub(crate) fn radius(&self) -> usize {
        self.filters.len() - 1
    }

    /// The memory that the tables take.
    pub fn bytes(&self) -> u64 {
        filter::total_bytes(&self.filters)
            + self.projections.iter().map(|it| it.projection.entries()).sum::<u64>()
    }

    /// The nodes that a search could make while the next step is taken; `None` if there is none.
    pub(crate) fn next_work(&self) -> Option<f64> {
        Some(self.next.as_ref()?.work * if self.is_next_cached { LOADING_SHARE } else { 1.0 })
    }

    pub(crate) fn next_build_time(&self) -> Duration {
        let work = self.next.as_ref().map_or(0.0, |plan| plan.work);
        let seconds = work * self.puzzle.shuffles.width().div_ceil(2) as f64 / WORK_PER_SECOND;
        Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
    }

    /// The tables after their next step. They share the filters that they had.
    pub(crate) fn grown(&self, cache: &Cache, control: &Control) -> Result<Self, TableError> {
        let mut grown = self.clone();
        let Some(plan) = &self.next else { return Ok(grown) };
        for &bytes in &plan.filters {
            grown.add_filter(bytes, cache, control)?;
        }
        let added =
            self.puzzle.canonical_sequences().take(grown.filters.len()).skip(self.filters.len());
        grown.planner.last_filter_work = added.sum();
        if let Some(entries) = plan.projection_entries {
            grown.try_projections(entries, cache, control)?;
        }
        let paying =
            Tree::new(&self.puzzle, grown.radius()).best_count(&distributions(&grown.projections));
        let has_whole = grown.projections.iter().any(|table| table.projection.is_whole);
        grown.projections.truncate(if has_whole { 1 } else { paying });

        grown.next = grown.planner.plan(&grown.filters, &grown.projections);
        let last_filter =
            grown.next.as_ref().and_then(|plan| plan.filters.iter().enumerate().next_back());
        grown.is_next_cached = last_filter.is_some_and(|(index, &bytes)| {
            cache.has(&grown.filter_spec(grown.filters.len() + index, bytes))
        });
        Ok(grown)
    }

    fn filter_spec(&self, depth: usize, bytes: u64) -> Spec {
        let fingerprint = self.puzzle.rules.fingerprint;
        let name = format!("puzzle {fingerprint:016x}, depth {depth}, hashed in {bytes} bytes");
        Spec { name, bytes: Some(bytes) }
    }

    fn add_filter(
        &mut self,
        bytes: u64,
        cache: &Cache,
        control: &Control,
    ) -> Result<(), TableError> {
        let depth = self.filters.len();
        let spec = self.filter_spec(depth, bytes);
        let work = self.puzzle.canonical_sequences().nth(depth).unwrap_or(0.0);
        let build = || filter::build(&self.puzzle, &spec.name, depth, bytes, control);
        self.filters.push(self.get(&spec, work, cache, control, build)?);
        Ok(())
    }

    /// Builds projections for as long as each saves work, and takes them if they beat the old ones.
    pub(crate) fn try_projections(
        &mut self,
        entries: u64,
        cache: &Cache,
        control: &Control,
    ) -> Result<(), TableError> {
        let puzzle = self.puzzle.clone();
        let tree = Tree::new(&puzzle, self.radius());
        let mut tables = Vec::new();
        for projection in Projection::cover(&puzzle, entries).take(MOST_PROJECTIONS) {
            let fingerprint = puzzle.rules.fingerprint;
            let name = format!("puzzle {fingerprint:016x}, kinds of pieces {:?}", projection.kinds);
            let spec = Spec { name, bytes: Some(projection.entries()) };
            let work =
                projection.entries() as f64 * puzzle.rules.actions.len() as f64 * LOOKUP_WORK;
            let table = self
                .get(&spec, work, cache, control, || distances(&projection, &spec.name, control))?;
            tables.push(ProjectionTable { projection, table });
            if tree.best_count(&distributions(&tables)) < tables.len() {
                break;
            }
        }
        self.planner.tried_entries = entries;
        self.planner.sample =
            tables.first().map(|it| (it.projection.entries(), it.distribution().clone()));
        let least_work = |tables: &[ProjectionTable]| {
            let distributions = distributions(tables);
            tree.work(&distributions[..tree.best_count(&distributions)])
        };
        let is_whole = tables.iter().any(|table| table.projection.is_whole);
        if is_whole || least_work(&tables) < least_work(&self.projections) {
            self.projections = tables;
        }
        Ok(())
    }

    fn get(
        &self,
        spec: &Spec,
        work: f64,
        cache: &Cache,
        control: &Control,
        build: impl FnOnce() -> Result<Contents, TableError> + Send,
    ) -> Result<Arc<Table>, TableError> {
        if work >= CACHED_FROM_WORK {
            return cache.get(spec, control, || parallel::at_most(self.threads, build));
        }
        let contents = parallel::at_most(self.threads, build)?;
        control.report_table(&spec.name, 1, 1);
        Ok(Arc::new(Table { name: spec.name.clone(), contents }))
    }

    /// The most moves that a projection says are needed.
    pub(crate) fn projected_distance(&self, position: &[u8]) -> Cost {
        self.projections.iter().map(|it| it.distance_at(it.locate(position))).max().unwrap_or(0)
    }
}

fn distributions(tables: &[ProjectionTable]) -> Vec<ScaledDistribution<'_>> {
    let distributions = tables.iter().map(ProjectionTable::distribution);
    distributions.map(|distribution| ScaledDistribution { distribution, scale: 1.0 }).collect()
}

impl Heuristic<Puzzle> for PruningTables {
    type Memo = ();

    fn evaluate(&self, _: &Puzzle, position: &Position) -> Estimate {
        if position.blocks.len() != self.puzzle.shuffles.width() {
            return 0.into();
        }
        let hash = self.puzzle.shuffles.hash_of(&position.blocks);
        self.filters.iter().for_each(|filter| Filter::of(filter).prefetch(hash));
        let turned_away = self.filters.iter().take_while(|it| !Filter::of(it).admit(hash)).count();
        self.projected_distance(position.bytes()).max(turned_away as Cost).into()
    }

    fn is_admissible(&self, puzzle: &Puzzle) -> bool {
        *puzzle == self.puzzle
    }
}
