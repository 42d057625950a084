//! Searches that can be paused.

use std::time::Duration;

use taquin_core::{Control, Cost};

use crate::Outcome;
use crate::driver::{Bookmark, WorkReport, WorkUnit};

/// A search that a limit only pauses. It needs no thread of its own.
pub trait Resumable {
    /// The puzzle's move.
    type Move;

    /// Goes on until the search ends or `control` stops it, and returns the outcome so far.
    ///
    /// The limits on time and nodes count from this call, and the outcome's counters from the
    /// search's beginning. Once the search has ended, each call returns the same outcome.
    fn advance(&mut self, control: &Control) -> Outcome<Self::Move>;

    /// Whether the search has ended, so that more work would change nothing.
    fn has_ended(&self) -> bool;

    /// Tells the search that only solutions cheaper than `ceiling` are still wanted, so that it
    /// may give up sooner.
    fn set_upper_bound(&mut self, _ceiling: Cost) {}

    /// Tells the search how much more time and how many more nodes it is likely to be given, over
    /// all later calls, so that it may plan its work. The types' greatest values mean no limit.
    fn expect(&mut self, _time: Duration, _nodes: u64) {}

    /// Its jobs, if it is IDA*, so that it can be saved or shared.
    fn divisible(&mut self) -> Option<&mut dyn Divisible> {
        None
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

    /// Says how many other searches will help, so that later passes have jobs enough.
    fn set_helpers(&mut self, helpers: usize);

    /// Some of the current pass, if any can be spared.
    fn hand_out(&mut self, most_jobs: usize) -> Option<WorkUnit>;

    /// Whether the unit with this `number` is still of use.
    fn awaits(&self, number: u64) -> bool;

    /// Whether it can do nothing until a report comes.
    fn is_waiting(&self) -> bool;

    /// Takes in a helper's report.
    fn settle(&mut self, report: WorkReport);

    /// Takes back every unit. The parts that have come back of one cannot be told from another's.
    fn recall_units(&mut self);

    /// Drops what it was doing. It then ends when `unit` is done.
    fn accept(&mut self, unit: WorkUnit);

    /// All that it has found and left undone if this `is_final`, and otherwise jobs that it can spare.
    fn report(&mut self, is_final: bool) -> Option<WorkReport>;
}
