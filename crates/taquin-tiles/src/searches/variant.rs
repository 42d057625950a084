//! Slides as moves, costs, and tiles that look alike.
//!
//! The search is in slides, but every outcome is told in the blank's steps, as under the plain rules.

use std::time::Duration;

use taquin_board::Board;
use taquin_core::{Control, Error, TableError};
use taquin_heuristics::RuledHeuristic;
use taquin_heuristics::variants::{VariantKernel, VariantPlan, VariantSize};
use taquin_moves::{BlankMove, Layout, RuledPuzzle, Slide};
use taquin_search::{AStar, Outcome, ParallelIda};
use taquin_solving::{Attempt, Options, Price, Running, translated};
use taquin_tables::Cache;

use super::interface::{EASY_NODES, Searches};
use crate::heuristic::{BuiltInHeuristic, Kind};
use crate::setup::Setup;

/// An entry takes about this long to build, on one core.
const NANOSECONDS_PER_ENTRY: u64 = 200;
/// Without tables a node takes about as long as an entry. With them it is this many times as fast.
const SPEED_WITH_TABLES: u64 = 2;
/// A beam is dropped after so many nodes for each state of its width.
const BEAM_NODES_PER_STATE: u64 = 2000;
/// The first tables are considered after so many nodes at most, since larger ones may be cached.
const MOST_NODES_WITHOUT_TABLES: u64 = 200_000;

struct Variant {
    puzzle: RuledPuzzle,
    heuristic: BuiltInHeuristic,
    /// The size of its tables, if `auto` chose them.
    size: Option<VariantSize>,
    may_improve: bool,
}

#[inline]
pub(crate) fn searches(
    setup: &Setup,
    options: &Options,
    control: &Control,
) -> Result<Box<dyn Searches>, Error> {
    let puzzle = setup.rules.variant().expect("these searches are for a variant").clone();
    let heuristic = BuiltInHeuristic::variant(&setup.request, &puzzle, &options.cache(), control)?;
    let may_improve = setup.request.leaves_tables_open();
    Ok(Box::new(Variant { puzzle, heuristic, size: None, may_improve }))
}

/// `outcome` in the blank's steps. Two slides in one direction become one, so they are counted anew.
pub(crate) fn in_steps(
    setup: &Setup,
    board: &Board,
    outcome: &Outcome<Slide>,
) -> Outcome<BlankMove> {
    outcome.map_solutions(|it| {
        setup.solution(board, it.moves().iter().flat_map(|slide| slide.steps()).collect())
    })
}

fn running_in_steps<'a>(
    setup: &'a Setup,
    board: &Board,
    search: Running<'a, Slide>,
) -> Running<'a, BlankMove> {
    let board = board.clone();
    translated(search, move |outcome| in_steps(setup, &board, &outcome))
}

impl Variant {
    fn parts(&self, board: &Board) -> (&RuledHeuristic, Layout) {
        let heuristic = self.heuristic.of_variant().expect("it is made for the variant");
        (heuristic, self.puzzle.layout(board).expect("the engine checks the shape"))
    }

    /// The tables that `auto` builds after these. It never builds the large ones.
    fn next_plan(&self, setup: &Setup) -> Option<(VariantSize, VariantPlan)> {
        (self.may_improve && setup.is_provable()).then_some(())?;
        let cells = self.puzzle.shape().cells();
        let tiles = self.size.map_or(0, |size| size.tiles(cells));
        let is_next = |&size: &VariantSize| size < VariantSize::Large && size.tiles(cells) > tiles;
        let size = VariantSize::ALL.into_iter().find(is_next)?;
        Some((size, VariantPlan::new(&self.puzzle, size).ok()?))
    }

    /// The entries of the next tables. Where IDA* may go round in circles, exact costs follow the last.
    fn next_entries(&self, setup: &Setup) -> Option<u64> {
        let wants_exact = || self.may_improve && RuledHeuristic::has_cheap_cycles(&self.puzzle);
        let exact = || RuledHeuristic::exact_entries(&self.puzzle).filter(|_| wants_exact());
        self.next_plan(setup).map(|(_, plan)| plan.entries()).or_else(exact)
    }

    /// The largest tables that are cached and fit in memory, or else the next in size.
    fn next(
        &self,
        setup: &Setup,
        cache: &Cache,
        options: &Options,
        control: &Control,
    ) -> Result<Self, TableError> {
        let with = |heuristic, size, may_improve| Self {
            puzzle: self.puzzle.clone(),
            heuristic: Kind::Variant(heuristic).into(),
            size,
            may_improve,
        };
        let Some((next_size, next)) = self.next_plan(setup) else {
            self.next_entries(setup).filter(|_| cache.may_build()).ok_or(TableError::Missing)?;
            return Ok(with(RuledHeuristic::exact(&self.puzzle, control)?, self.size, false));
        };
        let sizes = VariantSize::ALL.into_iter().rev();
        for size in sizes.filter(|&size| size > next_size && !options.repeatable) {
            let cached = VariantPlan::new(&self.puzzle, size).ok().filter(|it| it.is_cached(cache));
            match cached.map(|plan| plan.build(&cache.without_building(), control)) {
                None | Some(Err(TableError::Missing | TableError::TooLarge { .. })) => {}
                Some(built) => return Ok(with(built?, Some(size), true)),
            }
        }
        Ok(with(next.build(cache, control)?, Some(next_size), true))
    }
}

impl Searches for Variant {
    fn heuristic(&self) -> &BuiltInHeuristic {
        &self.heuristic
    }

    #[inline]
    fn proof<'a>(
        &'a self,
        setup: &'a Setup,
        board: &Board,
        ida: ParallelIda,
        _: &Options,
    ) -> Running<'a, BlankMove> {
        let ida = if self.puzzle.has_costs() { ida.with_strides() } else { ida };
        let (heuristic, start) = self.parts(board);
        let search: Running<'a, Slide> = match VariantKernel::new(heuristic, &start) {
            Some(kernel) => Box::new(ida.begin_kernel(kernel)),
            None => Box::new(ida.begin(&self.puzzle, heuristic, &start)),
        };
        running_in_steps(setup, board, search)
    }

    #[inline]
    fn best_first<'a>(&'a self, setup: &'a Setup, board: &Board) -> Option<Running<'a, BlankMove>> {
        let (heuristic, start) =
            RuledHeuristic::has_cheap_cycles(&self.puzzle).then(|| self.parts(board))?;
        Some(running_in_steps(
            setup,
            board,
            Box::new(AStar::new().begin(&self.puzzle, heuristic, &start)),
        ))
    }

    #[inline]
    fn beam<'a>(
        &'a self,
        setup: &'a Setup,
        board: &Board,
        round: u32,
    ) -> Option<Attempt<'a, BlankMove>> {
        let (heuristic, start) = self.parts(board);
        Attempt::beam(round, BEAM_NODES_PER_STATE, |beam| {
            running_in_steps(setup, board, Box::new(beam.begin(&self.puzzle, heuristic, &start)))
        })
    }

    fn price(&self, setup: &Setup, _: &Options) -> Option<Price> {
        let entries = self.next_entries(setup)?;
        let nodes = match self.size {
            Some(_) => entries * SPEED_WITH_TABLES,
            None => entries.min(MOST_NODES_WITHOUT_TABLES),
        };
        Some(Price::new(EASY_NODES, nodes))
    }

    fn build_time(&self, setup: &Setup, _: &Options) -> Duration {
        Duration::from_nanos(self.next_entries(setup).unwrap_or(0) * NANOSECONDS_PER_ENTRY)
    }

    #[inline]
    fn tables(
        &self,
        setup: &Setup,
        cache: &Cache,
        options: &Options,
        control: &Control,
    ) -> Result<Box<dyn Searches>, TableError> {
        Ok(Box::new(self.next(setup, cache, options, control)?))
    }
}
