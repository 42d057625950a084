//! One of the searches that take turns: a proof, an attempt, a trial or a test of solvability.

use std::time::Duration;

use taquin_core::clock::Stopwatch;
use taquin_core::{Cost, Counters, Stop};

use crate::budget::Allowance;
use crate::solvable::Running;
use crate::state::SearchState;

/// The memory for a search that remembers states, where no limit says how much.
pub(crate) const DEFAULT_BYTES: u64 = 1 << 30;

/// A search that is advanced a turn at a time.
pub(crate) struct Subsearch<'a, M> {
    pub(crate) search: Running<'a, M>,
    pub(crate) counters: Counters,
    pub(crate) lower_bound: Cost,
    /// Why its last turn ended.
    pub(crate) stop: Option<Stop>,
    /// The time of its turns. Unlike that of its counters, it passes even where there is no clock.
    pub(crate) time: Duration,
    /// The most bytes that it may hold if the caller sets no limit. Past that any but a proof is
    /// spent, and the rest of the search goes on.
    pub(crate) own_memory: Option<u64>,
    /// The most bytes that it may hold whatever the limit.
    pub(crate) most_memory: Option<u64>,
    /// Whether its progress would only confuse the caller.
    pub(crate) is_quiet: bool,
    /// Whether its iterations are the ones that the outcome lists.
    pub(crate) is_proof: bool,
    pub(crate) has_had_turn: bool,
}

impl<'a, M: Clone> Subsearch<'a, M> {
    pub(crate) fn new(search: Running<'a, M>) -> Self {
        Self {
            search,
            counters: Counters::default(),
            lower_bound: 0,
            stop: None,
            time: Duration::ZERO,
            own_memory: None,
            most_memory: None,
            is_quiet: false,
            is_proof: false,
            has_had_turn: false,
        }
    }

    /// Whether it is of no further use.
    pub(crate) fn is_spent(&self) -> bool {
        match self.stop {
            Some(Stop::GaveUp | Stop::ForeignStart) => true,
            Some(Stop::Memory) if self.own_memory.is_some() && !self.is_proof => true,
            // A search that refuses its start has ended before its first turn, which says why.
            _ => self.has_had_turn && self.search.has_ended(),
        }
    }

    /// Advances it until `allowance` or the budget is used up, and tells `state` what it found.
    pub(crate) fn take_turn(&mut self, allowance: &mut Allowance, state: &mut SearchState<M>) {
        let mut control = state.budget.control_for(*allowance);
        let limits = [control.memory_limit().or(self.own_memory), self.most_memory];
        if let Some(bytes) = limits.into_iter().flatten().min() {
            control = control.with_memory_limit(bytes);
        }
        if self.is_quiet {
            control = control.with_progress(|_| {});
        }
        if self.is_proof {
            let left = state.budget.share(1.0, u64::MAX);
            self.search.expect(left.time, left.nodes);
        }
        let stopwatch = Stopwatch::start();
        let outcome = self.search.advance(&control);
        let time = stopwatch.elapsed();
        self.time += time;
        let before = std::mem::replace(&mut self.counters, outcome.counters());
        self.lower_bound = outcome.lower_bound();
        self.stop = outcome.stop();
        self.has_had_turn = true;
        state.count(before, self.counters);
        state.learn(&outcome);
        if self.is_proof {
            state.has_begun_proof = true;
            state.iterations = outcome.iterations().to_vec();
        }
        allowance.nodes =
            allowance.nodes.saturating_sub(self.counters.generated - before.generated);
        allowance.time = allowance.time.saturating_sub(time);
    }
}
