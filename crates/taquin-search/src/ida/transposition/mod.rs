//! IDA* with a transposition table (Reinefeld and Marsland 1994).
//!
//! Where many paths lead to one state, IDA* searches below it once for each. So this search remembers
//! the cheapest path that it has seen to a state, from one iteration to the next, and drops a child if
//!
//! - some known path to it is cheaper, or
//! - a path of the same cost has been followed in this iteration.
//!
//! Take a cheapest solution. No known path beats a part of it, so the first rule spares its states, and the second
//! drops only their repeats. So each iteration follows it to the goal, or to a state that is cut off at no more
//! than its cost. That holds whatever has been forgotten, and needs no consistency.
//!
//! The states under way are on a [`stack`], which forgets nothing, and so no path has a cycle. Those that
//! are done go to the [`table`], which keeps what it has room for. A [`pass`] expands a batch of parents at a
//! time. Its reads of the table then overlap, and it mostly reaches a state by its shortest path first.
//!
//! With no repeats the iterations grow slowly, and each goes over the one before. So the bound rises in strides.

mod pass;
mod stack;
mod table;

use std::fmt;

use taquin_core::{Control, Cost, Counters, Heuristic, Meter, StateSpace, Stop};

use crate::algorithm::{Algorithm, refusal};
use crate::driver::{Findings, Options, Schedule};
use crate::outcome::{Outcome, Solution};
use crate::resumable::Resumable;
use pass::TablePass;

/// IDA* that remembers states in a table of bounded size, for puzzles in which many paths lead to one state.
/// It runs on one thread, and raises its bound in [strides](crate::ParallelIda::with_strides).
///
/// At any size it is optimal with an admissible heuristic, and it ends on a finite space, with a solution or
/// the proof that there is none. It slows down as the table gets too small for the states that it expands.
#[derive(Clone, Copy, Debug)]
pub struct TranspositionIda {
    bytes: u64,
}

impl TranspositionIda {
    /// A search whose table grows as it fills, up to so many `bytes`. That includes what its states
    /// [own](StateSpace::heap_bytes). A memory limit makes the table smaller.
    pub fn new(bytes: u64) -> Self {
        Self { bytes }
    }

    /// A search that a limit only pauses. It does no work until it is [advanced](Resumable::advance).
    pub fn begin<'a, P: StateSpace, H: Heuristic<P>>(
        &self,
        space: &'a P,
        heuristic: &'a H,
        start: &P::State,
    ) -> TranspositionSearch<'a, P, H> {
        let options = Options { dives: false, strides: true, ..Options::default() };
        TranspositionSearch {
            pass: TablePass::new(space, heuristic, start, self.bytes),
            schedule: Schedule::new(options, heuristic.is_admissible(space)),
            incumbent: None,
            counters: Counters::default(),
            outcome: refusal(space, heuristic, start),
        }
    }
}

/// A table of 64 MiB.
impl Default for TranspositionIda {
    fn default() -> Self {
        Self::new(64 << 20)
    }
}

impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for TranspositionIda {
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        let mut search = self.begin(space, heuristic, start);
        let outcome = search.advance(control);
        if matches!(outcome.stop(), Some(Stop::Time | Stop::Deadline | Stop::Cancelled)) {
            search.pass.free_elsewhere();
        }
        outcome
    }
}

/// A search under way; see [`TranspositionIda::begin`].
///
/// Under one memory limit it makes the same nodes and finds the same solution, however its work is divided
/// among calls of [`advance`](Resumable::advance).
pub struct TranspositionSearch<'a, P: StateSpace, H: Heuristic<P>> {
    pass: TablePass<'a, P, H>,
    schedule: Schedule,
    /// The best solution that a stride has found.
    incumbent: Option<Solution<P::Move>>,
    counters: Counters,
    /// Present once it has ended.
    outcome: Option<Outcome<P::Move>>,
}

impl<P: StateSpace, H: Heuristic<P>> TranspositionSearch<'_, P, H> {
    /// Runs passes until one finds an optimal solution, or none is due.
    fn run(&mut self, control: &Control, meter: &mut Meter<'_>) -> Result<Findings<P::Move>, Stop> {
        while let Some(due) = self.schedule.pass() {
            meter.set_bound(due.bound);
            let mut found = self.pass.run(due.bound, control.memory_limit(), meter)?;
            match found.solutions.first() {
                None => self.schedule.advance(found.next_bound, meter.counters()),
                Some(solution) if self.schedule.is_in_stride() => {
                    self.schedule.step_back(solution.cost(), meter.counters());
                    self.incumbent = found.solutions.pop();
                }
                Some(_) => return Ok(found),
            }
        }
        Ok(Findings::default())
    }
}

impl<P: StateSpace, H: Heuristic<P>> Resumable for TranspositionSearch<'_, P, H> {
    type Move = P::Move;

    fn advance(&mut self, control: &Control) -> Outcome<P::Move> {
        self.outcome.clone().unwrap_or_else(|| {
            let mut meter = Meter::resume(control, self.counters);
            let result = self.run(control, &mut meter);
            let has_ended = matches!(result, Ok(_) | Err(Stop::Failed));
            let found =
                result.unwrap_or_else(|stop| Findings { stop: Some(stop), ..Findings::default() });
            self.counters = meter.counters();
            let outcome = self.schedule.outcome(found, self.incumbent.clone(), self.counters);
            self.outcome = has_ended.then(|| outcome.clone());
            outcome
        })
    }

    fn has_ended(&self) -> bool {
        self.outcome.is_some()
    }

    fn set_upper_bound(&mut self, ceiling: Cost) {
        self.schedule.lower_ceiling(ceiling);
    }
}

impl<P: StateSpace, H: Heuristic<P>> fmt::Debug for TranspositionSearch<'_, P, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TranspositionSearch")
            .field("counters", &self.counters)
            .finish_non_exhaustive()
    }
}
