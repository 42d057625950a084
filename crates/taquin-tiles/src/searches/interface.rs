//! What the engine asks of a heuristic.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use taquin_board::Board;
use taquin_core::{Control, Error, TableError};
use taquin_heuristics::kernels::DirectTables;
use taquin_moves::BlankMove;
use taquin_search::ParallelIda;
use taquin_solving::{Attempt, Options, Price, Running};
use taquin_tables::Cache;

use crate::heuristic::BuiltInHeuristic;
use crate::setup::Setup;

/// A board that takes fewer nodes than this never waits for tables.
pub(super) const EASY_NODES: u64 = 10_000;

pub(crate) type MakeSearches = fn(&Setup, &Options, &Control) -> Result<Box<dyn Searches>, Error>;

/// The methods are those of [`Solvable`](taquin_solving::Solvable) that depend on the heuristic.
pub(crate) trait Searches: Send + Sync + RefUnwindSafe + UnwindSafe {
    fn heuristic(&self) -> &BuiltInHeuristic;

    /// The copy of its byte tables that IDA* reads, if it has one.
    fn direct_tables(&self) -> Option<&DirectTables> {
        None
    }

    fn proof<'a>(
        &'a self,
        setup: &'a Setup,
        board: &Board,
        ida: ParallelIda,
        options: &Options,
    ) -> Running<'a, BlankMove>;

    fn best_first<'a>(&'a self, _: &'a Setup, _: &Board) -> Option<Running<'a, BlankMove>> {
        None
    }

    /// A beam of whole boards, for rules under which the learned beams fall short.
    fn beam<'a>(&'a self, _: &'a Setup, _: &Board, _round: u32) -> Option<Attempt<'a, BlankMove>> {
        None
    }

    fn price(&self, _: &Setup, _: &Options) -> Option<Price> {
        None
    }

    fn build_time(&self, _: &Setup, _: &Options) -> Duration {
        Duration::ZERO
    }

    fn tables(
        &self,
        _: &Setup,
        _: &Cache,
        _: &Options,
        _: &Control,
    ) -> Result<Box<dyn Searches>, TableError> {
        Err(TableError::Missing)
    }
}
