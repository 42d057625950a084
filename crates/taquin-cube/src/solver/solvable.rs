//! The cube as the engine sees it: whole, in part, or by two-phase.

use std::sync::Arc;
use std::time::Duration;

use taquin_core::{Control, Cost, Error, Heuristic, ReplayError, StateSpace, TableError, parallel};
use taquin_puzzle::PruningTables;
use taquin_search::{Ida, Outcome, ParallelIda};
use taquin_solving::{Attempt, Options, Playable, Price, Running, Solvable};
use taquin_tables::Cache;

use super::kinds::{CubeAlgorithmKind, CubeHeuristicKind};
use super::partial::PartOfCube;
use super::request::Request;
use super::two_phase::{TwoPhaseSearch, any_solution};
use crate::coset::{CosetFormat, CosetKernel};
use crate::korf::KorfSpace;
use crate::turn::simplified;
use crate::two_phase::{FirstPhaseTable, small_tables};
use crate::{
    CosetSize, CosetTable, Cube, InQuarters, KorfTables, PieceDistance, QuarterTurnCube,
    RubiksCube, Turn, TurnMetric,
};

/// Enough for about nine turns. Any number of shorter scrambles do without a table.
const NODES_WITHOUT_COSETS: u64 = 20_000_000;
/// Two-phase's large table is built once searches have taken about as long without it as that does.
const NODES_WITHOUT_FIRST_PHASE: u64 = 30_000_000;
/// Even then, an easy cube does not wait for it.
const EASY_NODES: u64 = 100_000;
/// On one core.
const FIRST_PHASE_BUILD_TIME: Duration = Duration::from_secs(2);
/// Two-phase gains little after its first moments, and the proof may yet end.
const PROOF_SHARE: f64 = 8.0;

/// The cube, as the engine sees it.
#[derive(Debug)]
pub struct SolvableCube {
    pub(super) request: Request,
    /// With a partial goal, or fewer faces.
    part: Option<PartOfCube>,
}

/// What a search of the cube reads. Clones share it.
#[derive(Clone, Debug)]
pub struct CubeTables(Arc<Tables>);

#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "a solver has few, each behind an Arc")]
enum Tables {
    Pieces(InQuarters<PieceDistance>),
    Korf(KorfSpace),
    KorfInQuarters(InQuarters<KorfTables>),
    Cosets(CosetTable),
    TwoPhase(Option<FirstPhaseTable>),
    Part(PruningTables),
}

impl CubeTables {
    /// Whether no turn changes an entry by more than one. Rounding up to a cube's parity keeps that so.
    pub(super) fn are_consistent(&self) -> bool {
        matches!(*self.0, Tables::Pieces(_) | Tables::Korf(_) | Tables::KorfInQuarters(_))
    }
}

impl SolvableCube {
    pub(super) fn new(request: Request) -> Self {
        Self { part: request.is_partial().then(|| PartOfCube::new(&request)), request }
    }

    fn with_fewer_faces(&self) -> Option<&PartOfCube> {
        self.part.as_ref().filter(|_| !self.request.held.is_empty())
    }

    fn part(&self) -> &PartOfCube {
        self.part.as_ref().expect("only a part of the cube gets its tables")
    }

    /// What `tables` say of the turns from `cube` to the goal.
    pub(super) fn estimate(&self, CubeTables(tables): &CubeTables, cube: &Cube) -> Cost {
        let cube = &self.request.goal.relative(cube);
        let estimate = match &**tables {
            Tables::Pieces(InQuarters(pieces)) => pieces.evaluate(&RubiksCube, cube),
            Tables::Korf(space) => space.evaluate(space, &space.state(cube)),
            Tables::KorfInQuarters(InQuarters(tables)) => tables.evaluate(&RubiksCube, cube),
            Tables::Cosets(table) => table.evaluate(&RubiksCube, cube),
            Tables::TwoPhase(_) => return 0,
            // A part of the cube has no parity.
            Tables::Part(tables) => return self.part().estimate(tables, cube),
        };
        self.request.metric.next_length(cube, estimate.cost)
    }

    fn is_two_phase(&self) -> bool {
        self.request.algorithm == CubeAlgorithmKind::TwoPhase
    }

    fn has_room_for_first_phase(&self) -> bool {
        self.request.table_bytes.is_none_or(|bytes| bytes >= FirstPhaseTable::BYTES)
    }

    fn preset(&self, size: CosetSize) -> CosetFormat {
        CosetFormat::of_size(size, self.request.metric)
    }

    /// The table that `auto` builds.
    fn format(&self) -> CosetFormat {
        let within = |bytes| CosetFormat::within(bytes, self.request.metric);
        self.request.table_bytes.map_or(self.preset(CosetSize::Small), within)
    }

    /// A deadline may pass while large tables are got, and would leave no time for two-phase's.
    fn secure_fallback(&self, options: &Options, control: &Control) -> Result<(), TableError> {
        if options.fallback && control.until_deadline().is_some() {
            small_tables(self.request.metric, control)?;
        }
        Ok(())
    }

    /// The large table loads in less time than a cube takes without it, so it is taken if cached.
    fn first_of_two_phase(&self, options: &Options, control: &Control) -> Result<Tables, Error> {
        small_tables(self.request.metric, control)?;
        let cached = options.cache().unasked().without_building();
        let load = || FirstPhaseTable::new(self.request.metric, &cached, control).ok();
        let is_wanted = self.has_room_for_first_phase() && !options.repeatable;
        Ok(Tables::TwoPhase(is_wanted.then(load).flatten()))
    }

    fn first_of_whole(&self, options: &Options, control: &Control) -> Result<Tables, Error> {
        let Request { heuristic, metric, .. } = self.request;
        if !matches!(heuristic, CubeHeuristicKind::Auto | CubeHeuristicKind::Manhattan) {
            self.secure_fallback(options, control)?;
        }
        let cache = &options.cache();
        let cosets =
            |size| CosetTable::of_format(self.preset(size), cache, control).map(Tables::Cosets);
        Ok(match heuristic {
            CubeHeuristicKind::Auto | CubeHeuristicKind::Manhattan => {
                Tables::Pieces(InQuarters(PieceDistance::edges()))
            }
            CubeHeuristicKind::Korf if metric == TurnMetric::Quarter => {
                Tables::KorfInQuarters(InQuarters(KorfTables::new(cache, control)?))
            }
            CubeHeuristicKind::Korf => {
                let tables = KorfTables::new(cache, control)?;
                let space = || KorfSpace::new(tables, control);
                Tables::Korf(parallel::isolated(options.build_threads(), space)?)
            }
            CubeHeuristicKind::PdbSmall => cosets(CosetSize::Small)?,
            CubeHeuristicKind::PdbLarge => cosets(CosetSize::Large)?,
        })
    }

    /// With no budget, the large table if it is cached and fits in memory.
    fn cosets(
        &self,
        cache: &Cache,
        options: &Options,
        control: &Control,
    ) -> Result<CosetTable, TableError> {
        self.secure_fallback(options, control)?;
        if self.request.table_bytes.is_none() && !options.repeatable {
            let large = self.preset(CosetSize::Large);
            match CosetTable::of_format(large, &cache.without_building(), control) {
                Err(TableError::Missing | TableError::TooLarge { .. }) => {}
                large => return large,
            }
        }
        CosetTable::of_format(self.format(), cache, control)
    }
}

impl Solvable for SolvableCube {
    type Start = Cube;
    type Move = Turn;
    type Heuristic = CubeTables;

    fn space(&self) -> &impl StateSpace<State = Cube, Move = Turn> {
        &RubiksCube
    }

    fn heuristic(&self, options: &Options, control: &Control) -> Result<CubeTables, Error> {
        match &self.part {
            Some(part) => part.solvable.heuristic(options, control).map(Tables::Part),
            None if self.is_two_phase() => self.first_of_two_phase(options, control),
            None => self.first_of_whole(options, control),
        }
        .map(|tables| CubeTables(Arc::new(tables)))
    }

    fn proof<'a>(
        &'a self,
        CubeTables(tables): &'a CubeTables,
        cube: &Cube,
        ida: ParallelIda,
        options: &Options,
    ) -> Running<'a, Turn> {
        let Request { metric, max_length, goal, .. } = self.request;
        let cube = &goal.relative(cube);
        match &**tables {
            Tables::Pieces(pieces) if metric == TurnMetric::Quarter => {
                Box::new(ida.begin(&QuarterTurnCube, pieces, cube))
            }
            Tables::Pieces(InQuarters(pieces)) => Box::new(ida.begin(&RubiksCube, pieces, cube)),
            Tables::Korf(space) => Box::new(ida.begin(space, space, &space.state(cube))),
            Tables::KorfInQuarters(tables) => Box::new(ida.begin(&QuarterTurnCube, tables, cube)),
            Tables::Cosets(table) => {
                let kernel = CosetKernel::new(table, cube);
                let kernel = if options.all_solutions { kernel } else { kernel.for_one_solution() };
                Box::new(ida.begin_kernel(kernel))
            }
            Tables::TwoPhase(table) => {
                let enough = max_length.unwrap_or(if metric == TurnMetric::Half { 20 } else { 30 });
                Box::new(TwoPhaseSearch::new(cube, metric, enough, table.as_ref(), ida))
            }
            Tables::Part(tables) => {
                let part = self.part();
                part.in_turns(part.solvable.proof(tables, &part.position(cube), ida, options))
            }
        }
    }

    fn check(&self, options: &Options) -> Result<(), Error> {
        self.request.check(options.all_solutions)
    }

    fn replay(&self, cube: &Cube, turns: &[Turn]) -> Result<Cost, ReplayError> {
        let Request { goal, held, .. } = &self.request;
        if let Some(place) = turns.iter().position(|turn| held.contains(&turn.face())) {
            return Err(ReplayError::Illegal(place));
        }
        let end = turns.iter().fold(*cube, |cube, &turn| cube.turned(turn));
        if goal.is_met(&end) { Ok(self.request.cost(turns)) } else { Err(ReplayError::NotSolved) }
    }

    fn describe(&self, cube: &Cube) -> Option<String> {
        let Request { metric, heuristic, goal, .. } = &self.request;
        let cube = &goal.relative(cube);
        match &self.part {
            _ if self.is_two_phase() => None,
            Some(part) => part.solvable.describe(&part.position(cube)),
            None => Some(format!("{}; metric={metric}; {heuristic}", cube.facelets())),
        }
    }

    /// With every face, any cube can be solved.
    fn solvability<'a>(&'a self, cube: &Cube) -> Option<Running<'a, Turn>> {
        let part = self.with_fewer_faces()?;
        let position = part.position(&self.request.goal.relative(cube));
        Some(part.in_turns((self.request.fewer_faces?.solvability)(&part.solvable, &position)?))
    }

    fn price(&self, CubeTables(tables): &CubeTables, options: &Options) -> Option<Price> {
        match &**tables {
            Tables::Pieces(_) if self.request.heuristic == CubeHeuristicKind::Auto => {
                Some(Price::new(NODES_WITHOUT_COSETS, 0).indispensable())
            }
            Tables::TwoPhase(None) if self.has_room_for_first_phase() => {
                Some(Price::new(EASY_NODES, NODES_WITHOUT_FIRST_PHASE))
            }
            Tables::Part(tables) => self.part().solvable.price(tables, options),
            _ => None,
        }
    }

    fn build_time(&self, CubeTables(tables): &CubeTables, options: &Options) -> Duration {
        match &**tables {
            Tables::TwoPhase(_) => FIRST_PHASE_BUILD_TIME,
            Tables::Part(tables) => self.part().solvable.build_time(tables, options),
            _ => self.format().build_time(),
        }
    }

    fn tables(
        &self,
        CubeTables(tables): &CubeTables,
        cache: &Cache,
        options: &Options,
        control: &Control,
    ) -> Result<CubeTables, TableError> {
        Ok(CubeTables(Arc::new(match &**tables {
            Tables::TwoPhase(_) => {
                Tables::TwoPhase(Some(FirstPhaseTable::new(self.request.metric, cache, control)?))
            }
            Tables::Part(tables) => {
                Tables::Part(self.part().solvable.tables(tables, cache, options, control)?)
            }
            _ => Tables::Cosets(self.cosets(cache, options, control)?),
        })))
    }

    /// Two-phase's first solution, as far as it takes to meet the goal. Fewer faces have their own.
    fn construct(&self, cube: &Cube, control: &Control) -> Option<Outcome<Turn>> {
        let Request { metric, goal, .. } = &self.request;
        if let Some(part) = self.with_fewer_faces() {
            let outcome = part.solvable.construct(&part.position(&goal.relative(cube)), control)?;
            return Some(part.outcome_in_turns(&outcome));
        }
        let whole = any_solution(&goal.relative(cube), *metric, control);
        if self.part.is_none() {
            return Some(whole);
        }
        let part = whole.moves().and_then(|turns| self.request.solution(cube, turns));
        Some(Outcome::new(Vec::from_iter(part), 0, whole.stop(), whole.counters()))
    }

    fn attempt<'a>(
        &'a self,
        CubeTables(tables): &'a CubeTables,
        cube: &Cube,
        round: u32,
        options: &Options,
    ) -> Option<Attempt<'a, Turn>> {
        let ida = Ida::new().parallel(1);
        let cube = &self.request.goal.relative(cube);
        if let (Some(part), Tables::Part(tables)) = (self.with_fewer_faces(), &**tables) {
            let attempt = part.solvable.attempt(tables, &part.position(cube), round, options)?;
            return Some(attempt.map(|search| part.in_turns(search)));
        }
        let begin = || TwoPhaseSearch::new(cube, self.request.metric, 0, None, ida);
        let is_wanted = round == 0 && self.part.is_none() && !self.is_two_phase();
        is_wanted.then(|| Attempt::new(Box::new(begin()), u64::MAX))
    }

    fn proof_share(&self, gap: Cost) -> f64 {
        match self.with_fewer_faces() {
            Some(part) => part.solvable.proof_share(gap),
            None if self.part.is_none() && !self.is_two_phase() => PROOF_SHARE,
            None => 1.0,
        }
    }

    fn proof_nodes(&self, cost: Cost) -> Option<f64> {
        (self.request.fewer_faces?.proof_nodes)(&self.with_fewer_faces()?.solvable, cost)
    }
}

impl Playable for SolvableCube {
    fn most_cost(&self, _: &Cube, turns: &[Turn]) -> Cost {
        let is_held = turns.iter().any(|turn| self.request.held.contains(&turn.face()));
        if is_held { Cost::MAX } else { self.request.cost(turns) }
    }

    /// Opposite faces commute, so a player may make two such turns in the other order.
    fn simplified(&self, turns: Vec<Turn>) -> Vec<Turn> {
        simplified(turns)
    }
}
