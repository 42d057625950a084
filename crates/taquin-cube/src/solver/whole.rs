//! Solving the whole cube optimally, as the engine sees it.

use std::time::Duration;

use taquin_core::{Control, Cost, Error, parallel};
use taquin_search::{Ida, Outcome, ParallelIda, Solution};
use taquin_solving::internal::{numbers_of, solution_of};
use taquin_solving::{Attempt, Price, Running, Solvable};
use taquin_tables::{Cache, TableError};

use super::request::Request;
use super::two_phase::{TwoPhaseSearch, any_solution};
use super::{CubeAlgorithmKind, CubeHeuristicKind};
use crate::coset::{CosetFormat, CosetKernel, coset_table};
use crate::korf::KorfSpace;
use crate::two_phase::prepare_two_phase;
use crate::{
    CosetSize, CosetTable, Cube, InQuarters, KorfTables, PieceDistance, QuarterTurnCube,
    RubiksCube, Turn, TurnMetric,
};

/// Enough for about nine turns. Any number of shorter scrambles do without a table.
const NODES_WITHOUT_TABLES: u64 = 20_000_000;
/// Two-phase gains little after its first moments, and the proof may yet end.
const PROOF_SHARE: f64 = 8.0;

#[derive(Debug)]
pub(super) struct WholeCube(pub(super) Request);

#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "a solver has at most two, each behind an Arc")]
pub(super) enum Guide {
    Pieces(InQuarters<PieceDistance>),
    Korf(KorfSpace),
    KorfInQuarters(InQuarters<KorfTables>),
    Cosets(CosetTable),
}

impl WholeCube {
    fn preset(&self, size: CosetSize) -> CosetFormat {
        CosetFormat::of_size(size, self.0.metric)
    }

    /// A deadline may pass while large tables are got, and would leave no time for two-phase's.
    fn secure_fallback(&self, control: &Control) -> Result<(), TableError> {
        if self.0.algorithm == CubeAlgorithmKind::Auto && control.until_deadline().is_some() {
            prepare_two_phase(self.0.metric, control)?;
        }
        Ok(())
    }

    /// The table that `auto` builds.
    fn format(&self) -> CosetFormat {
        let within = |bytes| CosetFormat::within(bytes, self.0.metric);
        self.0.table_bytes.map_or(self.preset(CosetSize::Small), within)
    }
}

impl Solvable for WholeCube {
    type Start = Cube;
    type Move = Turn;
    type Guide = Guide;
    type Error = Error;

    fn guide(&self, cache: &Cache, control: &Control) -> Result<Guide, Error> {
        self.0.check()?;
        if !matches!(self.0.heuristic, CubeHeuristicKind::Auto | CubeHeuristicKind::Manhattan) {
            self.secure_fallback(control)?;
        }
        let cosets = |size| coset_table(self.preset(size), cache, control).map(Guide::Cosets);
        Ok(match self.0.heuristic {
            CubeHeuristicKind::Auto | CubeHeuristicKind::Manhattan => {
                Guide::Pieces(InQuarters(PieceDistance::edges()))
            }
            CubeHeuristicKind::Korf if self.0.metric == TurnMetric::Quarter => {
                Guide::KorfInQuarters(InQuarters(KorfTables::new(cache, control)?))
            }
            CubeHeuristicKind::Korf => {
                let tables = KorfTables::new(cache, control)?;
                Guide::Korf(parallel::isolated(0, || KorfSpace::new(tables, control))?)
            }
            CubeHeuristicKind::PdbSmall => cosets(CosetSize::Small)?,
            CubeHeuristicKind::PdbLarge => cosets(CosetSize::Large)?,
        })
    }

    fn proof<'a>(&'a self, guide: &'a Guide, cube: &Cube, ida: ParallelIda) -> Running<'a, Turn> {
        match guide {
            Guide::Pieces(pieces) if self.0.metric == TurnMetric::Quarter => {
                Box::new(ida.begin(&QuarterTurnCube, pieces, cube))
            }
            Guide::Pieces(InQuarters(pieces)) => Box::new(ida.begin(&RubiksCube, pieces, cube)),
            Guide::Korf(space) => Box::new(ida.begin(space, space, &space.state(cube))),
            Guide::KorfInQuarters(tables) => Box::new(ida.begin(&QuarterTurnCube, tables, cube)),
            Guide::Cosets(table) => Box::new(ida.begin_kernel(CosetKernel::new(table, cube))),
        }
    }

    fn describe(&self, cube: &Cube) -> Option<String> {
        let Request { metric, heuristic, .. } = &self.0;
        Some(format!("{}; metric={metric}; {heuristic}", cube.facelets()))
    }

    fn encode(&self, cube: &Cube, moves: &[Turn]) -> Option<Vec<u32>> {
        numbers_of(&RubiksCube, cube, moves)
    }

    fn decode(&self, cube: &Cube, numbers: &[u32]) -> Option<Solution<Turn>> {
        let turns = solution_of(&RubiksCube, cube, numbers)?.moves().to_vec();
        let cost = turns.iter().map(|&turn| self.0.metric.cost(turn)).sum();
        Some(Solution::new(turns, cost))
    }

    fn price(&self, guide: &Guide) -> Option<Price> {
        (self.0.heuristic == CubeHeuristicKind::Auto && matches!(guide, Guide::Pieces(_)))
            .then(|| Price::new(NODES_WITHOUT_TABLES, 0).indispensable())
    }

    fn build_time(&self, _: &Guide) -> Duration {
        self.format().build_time()
    }

    /// With no budget, the large table if it is cached and fits in memory.
    fn tables(&self, _: &Guide, cache: &Cache, control: &Control) -> Result<Guide, TableError> {
        self.secure_fallback(control)?;
        let large = match self.0.table_bytes {
            Some(_) => Err(TableError::Missing),
            None => coset_table(self.preset(CosetSize::Large), &cache.without_building(), control),
        };
        match large {
            Err(TableError::Missing | TableError::TooLarge { .. }) => {
                coset_table(self.format(), cache, control)
            }
            large => large,
        }
        .map(Guide::Cosets)
    }

    fn construct(&self, cube: &Cube, control: &Control) -> Option<Outcome<Turn>> {
        Some(any_solution(cube, self.0.metric, control))
    }

    fn attempt<'a>(&'a self, _: &'a Guide, cube: &Cube, round: u32) -> Option<Attempt<'a, Turn>> {
        let begin = || TwoPhaseSearch::new(cube, self.0.metric, 0, None, Ida::new().parallel(1));
        (round == 0).then(|| Attempt::new(Box::new(begin()), u64::MAX))
    }

    fn proof_share(&self, _: Cost) -> f64 {
        PROOF_SHARE
    }
}
