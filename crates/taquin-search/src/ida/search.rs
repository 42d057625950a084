//! IDA* that a limit only pauses.

use std::fmt;

use taquin_core::processor::IS_BARE;
use taquin_core::{Control, Cost, Kernel};

use crate::driver::{Bookmark, Driver, KernelTree, WorkReport, WorkUnit};
use crate::outcome::Outcome;
use crate::resumable::{Divisible, Resumable};

/// An IDA* search under way; see [`Ida::begin`](crate::Ida::begin).
///
/// On one thread it makes the same nodes and finds the same solution, however its work is divided
/// among calls of [`advance`](Resumable::advance).
pub struct IdaSearch<K: Kernel> {
    pub(super) tree: KernelTree<K>,
    pub(super) driver: Driver<K::Move>,
    /// The outcome of a search that may not begin.
    pub(super) refusal: Option<Outcome<K::Move>>,
}

impl<K: Kernel> IdaSearch<K> {
    /// The kernel that it searches with.
    pub fn kernel(&self) -> &K {
        self.tree.kernel()
    }
}

impl<K: Kernel<Move: Clone>> Resumable for IdaSearch<K> {
    type Move = K::Move;

    fn advance(&mut self, control: &Control) -> Outcome<K::Move> {
        self.refusal.clone().unwrap_or_else(|| {
            self.driver.advance(&mut self.tree, control);
            self.driver.outcome()
        })
    }

    fn has_ended(&self) -> bool {
        self.refusal.is_some() || self.driver.has_ended || self.driver.has_failed()
    }

    fn set_upper_bound(&mut self, ceiling: Cost) {
        if !self.has_ended() {
            self.driver.schedule.lower_ceiling(ceiling);
        }
    }

    fn divisible(&mut self) -> Option<&mut dyn Divisible> {
        if !IS_BARE && self.refusal.is_none() { Some(self) } else { None }
    }
}

impl<K: Kernel> fmt::Debug for IdaSearch<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IdaSearch")
            .field("has_ended", &self.driver.has_ended)
            .finish_non_exhaustive()
    }
}

impl<K: Kernel> Divisible for IdaSearch<K> {
    fn bookmark(&self) -> Option<Bookmark> {
        self.driver.bookmark(&self.tree)
    }

    fn restore(&mut self, bookmark: &Bookmark) -> bool {
        self.driver.restore(&mut self.tree, bookmark).is_some()
    }

    fn set_helpers(&mut self, helpers: usize) {
        self.driver.units.helpers = helpers;
    }

    fn hand_out(&mut self, most_jobs: usize) -> Option<WorkUnit> {
        self.driver.hand_out(&mut self.tree, most_jobs)
    }

    fn awaits(&self, number: u64) -> bool {
        !self.driver.has_ended && self.driver.units.outstanding.contains_key(&number)
    }

    fn is_waiting(&self) -> bool {
        self.driver.is_waiting()
    }

    fn settle(&mut self, report: WorkReport) {
        self.driver.settle(&mut self.tree, report);
    }

    fn recall_units(&mut self) {
        self.driver.recall_units(&mut self.tree);
    }

    fn accept(&mut self, unit: WorkUnit) {
        self.driver.accept(unit);
    }

    fn report(&mut self, is_final: bool) -> Option<WorkReport> {
        self.driver.report(&mut self.tree, is_final)
    }
}
