//! IDA* that a limit only pauses.

use std::fmt;

use taquin_core::processor::IS_BARE;
use taquin_core::{Control, Cost, Kernel};

use crate::driver::bookmark::Bookmark;
use crate::driver::passes::Driver;
use crate::driver::work_units::{WorkReport, WorkUnit};
use crate::outcome::Outcome;
use crate::resumable::Resumable;

/// An IDA* search under way; see [`Ida::begin`](crate::Ida::begin).
///
/// On one thread it makes the same nodes and finds the same solution, however its work is divided
/// among calls of [`advance`](Resumable::advance).
pub struct IdaSearch<K: Kernel> {
    pub(super) kernel: K,
    pub(super) driver: Driver<K>,
    /// The outcome of a search that may not begin.
    pub(super) refusal: Option<Outcome<K::Move>>,
}

impl<K: Kernel<Move: Clone>> Resumable for IdaSearch<K> {
    type Move = K::Move;

    fn advance(&mut self, control: &Control) -> Outcome<K::Move> {
        self.refusal.clone().unwrap_or_else(|| {
            self.driver.advance(&self.kernel, control);
            self.driver.outcome()
        })
    }

    fn has_ended(&self) -> bool {
        self.refusal.is_some() || self.driver.has_ended()
    }

    fn set_upper_bound(&mut self, ceiling: Cost) {
        if !self.has_ended() {
            self.driver.lower_ceiling(ceiling);
        }
    }

    fn divisible(&mut self) -> Option<&mut dyn Divisible> {
        if !IS_BARE && self.refusal.is_none() { Some(self) } else { None }
    }
}

impl<K: Kernel> fmt::Debug for IdaSearch<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IdaSearch")
            .field("has_ended", &self.driver.has_ended())
            .finish_non_exhaustive()
    }
}

/// A paused search as a list of named jobs, which can be saved or shared.
///
/// The searches that exchange jobs may differ in threads and instructions. Their rules, start,
/// heuristic and pruning must not: that is for the caller to see to.
pub trait Divisible {
    /// `None` if the kernel does not name its steps.
    fn bookmark(&self) -> Option<Bookmark>;

    /// Goes on from `bookmark`, unless some path in it leads nowhere.
    fn restore(&mut self, bookmark: &Bookmark) -> bool;

    /// Says how many other searches will borrow, so that later passes have jobs enough.
    fn set_helpers(&mut self, borrowers: usize);

    /// Some of the current pass, if any can be spared.
    fn hand_out(&mut self, most_jobs: usize) -> Option<WorkUnit>;

    /// Whether the loan with this `number` is still of use.
    fn awaits(&self, number: u64) -> bool;

    /// Whether it can do nothing until a report comes.
    fn is_waiting(&self) -> bool;

    /// Takes in a borrower's report.
    fn settle(&mut self, report: WorkReport);

    /// Takes back every loan. The parts that have come back of one cannot be told from another's.
    fn recall_units(&mut self);

    /// Drops what it was doing. It then ends when `loan` is done.
    fn accept(&mut self, loan: WorkUnit);

    /// All that it has found and left undone if this `is_final`, and otherwise jobs that it can spare.
    fn report(&mut self, is_final: bool) -> Option<WorkReport>;
}

impl<K: Kernel> Divisible for IdaSearch<K> {
    fn bookmark(&self) -> Option<Bookmark> {
        self.driver.bookmark(&self.kernel)
    }

    fn restore(&mut self, bookmark: &Bookmark) -> bool {
        self.driver.restore(&self.kernel, bookmark).is_some()
    }

    fn set_helpers(&mut self, borrowers: usize) {
        self.driver.loans.borrowers = borrowers;
    }

    fn hand_out(&mut self, most_jobs: usize) -> Option<WorkUnit> {
        self.driver.hand_out(&self.kernel, most_jobs)
    }

    fn awaits(&self, number: u64) -> bool {
        !self.driver.has_ended && self.driver.loans.lent.contains_key(&number)
    }

    fn is_waiting(&self) -> bool {
        self.driver.is_waiting()
    }

    fn settle(&mut self, report: WorkReport) {
        self.driver.settle(&self.kernel, report);
    }

    fn recall_units(&mut self) {
        self.driver.recall_units(&self.kernel);
    }

    fn accept(&mut self, loan: WorkUnit) {
        self.driver.accept(loan);
    }

    fn report(&mut self, is_final: bool) -> Option<WorkReport> {
        self.driver.report(&self.kernel, is_final)
    }
}
