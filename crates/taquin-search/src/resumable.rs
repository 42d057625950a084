//! Searches that can be paused.

use std::time::Duration;

use taquin_core::{Control, Cost};

use crate::Outcome;
use crate::ida::Divisible;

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
