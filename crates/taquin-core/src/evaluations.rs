//! Counting and timing a heuristic's batches.
//!
//! Runs on several threads may share a heuristic, and an algorithm need not know that it is observed. So the
//! counts belong to neither, but to the thread.

use std::cell::Cell;
use std::time::Duration;

use crate::clock::{Stopwatch, measured};

thread_local! {
    static SO_FAR: Cell<Evaluations> =
        const { Cell::new(Evaluations { states: 0, calls: 0, elapsed: Duration::ZERO }) };
}

/// The work of a heuristic.
///
/// It covers each call of a [`Batched`](crate::Batched) or [`MoveValues`](crate::MoveValues) function, under
/// any algorithm, and each batch that a batch search gives any other heuristic. Other evaluations are too quick
/// to be timed one by one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evaluations {
    /// The states that it was given.
    pub states: u64,
    /// The batches that they came in.
    pub calls: u64,
    /// The wall time of those calls.
    pub elapsed: Duration,
}

impl Evaluations {
    /// The result of `work`, and the evaluations that it made on this thread.
    pub fn during<T>(work: impl FnOnce() -> T) -> (T, Self) {
        let before = SO_FAR.get();
        let result = work();
        let after = SO_FAR.get();
        let made = Self {
            states: after.states - before.states,
            calls: after.calls - before.calls,
            elapsed: after.elapsed - before.elapsed,
        };
        (result, made)
    }

    /// Counts `evaluate` as one call with so many `states`, unless there are none or it counts its own calls.
    pub fn count<T>(states: usize, evaluate: impl FnOnce() -> T) -> T {
        if states == 0 {
            return evaluate();
        }
        let before = SO_FAR.get();
        let stopwatch = Stopwatch::start();
        let result = evaluate();
        if SO_FAR.get().calls == before.calls {
            SO_FAR.set(Self {
                states: before.states + states as u64,
                calls: before.calls + 1,
                elapsed: before.elapsed + measured(stopwatch.elapsed()),
            });
        }
        result
    }
}
