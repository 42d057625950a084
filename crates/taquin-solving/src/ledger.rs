//! What a search has spent and found, and how it pauses.
//!
//! The [policy](crate::policy) is an `async` function, used as a coroutine: no runtime, no waker
//! and no thread. Each `await` in it is a place where the search may pause, and the compiler keeps
//! its variables, with the searches that borrow them, until the next
//! [`advance`](crate::Search::advance). The policy and its caller meet in the ledger.

use std::sync::{Arc, Mutex, MutexGuard};
use std::task::Poll;
use std::time::Duration;

use taquin_core::clock::Stopwatch;
use taquin_core::processor::IS_BARE;
use taquin_core::{Control, Cost, Counters, DEAD_END, Stop, parallel};
use taquin_search::{Iteration, Outcome, Solution};

use crate::budget::{Allowance, Budget};
use crate::checkpoint::Slot;
use crate::cluster::Membership;
use crate::solvable::Running;

/// The memory for a search that remembers states, where no limit says how much.
pub(crate) const DEFAULT_BYTES: u64 = 1 << 30;

/// What all the parts of one search have found.
pub(crate) struct Record<M> {
    /// The limits of the current call of `advance`.
    pub(crate) budget: Budget,
    /// The cheapest solution or, if all are wanted, those that the proof has found.
    pub(crate) solutions: Vec<Solution<M>>,
    lower_bound: Cost,
    /// Solutions of this cost or more are not wanted.
    pub(crate) ceiling: Cost,
    /// Why the search paused or gave up.
    pub(crate) stop: Option<Stop>,
    /// Its time is that of the earlier calls.
    pub(crate) counters: Counters,
    /// Those of the latest proof.
    pub(crate) iterations: Vec<Iteration>,
    pub(crate) has_constructed: bool,
    pub(crate) has_begun_proof: bool,
    wants_all: bool,
    pub(crate) slot: Option<Slot>,
    pub(crate) membership: Option<Membership>,
}

impl<M: Clone> Record<M> {
    pub(crate) fn slot(&self) -> Option<&Slot> {
        self.slot.as_ref().filter(|_| !IS_BARE)
    }

    pub(crate) fn membership(&self) -> Option<&Membership> {
        self.membership.as_ref().filter(|_| !IS_BARE)
    }

    pub(crate) fn cost_to_beat(&self) -> Cost {
        self.solutions.first().map_or(self.ceiling, Solution::cost)
    }

    pub(crate) fn gap(&self) -> Cost {
        self.cost_to_beat().saturating_sub(self.lower_bound)
    }

    /// Whether the bound has met the best solution, or shows that there is none.
    pub(crate) fn is_proved(&self) -> bool {
        self.lower_bound >= self.cost_to_beat()
    }

    /// Whether it is proved that there is no solution.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.lower_bound == DEAD_END
    }

    /// Whether nothing that is wanted is left to find.
    pub(crate) fn is_settled(&self) -> bool {
        self.is_exhausted() || (self.is_proved() && !self.wants_all)
    }

    /// Keeps the bound of `outcome`, and its solutions unless those in hand are better.
    pub(crate) fn learn(&mut self, outcome: &Outcome<M>) {
        // A bound that was refuted is kept too, so that the whole search reports the contradiction.
        let bound = outcome.contradiction().map_or(outcome.lower_bound(), |refuted| refuted.bound);
        self.lower_bound = self.lower_bound.max(bound);
        let is_better = |cost: Cost| {
            let is_more = outcome.solutions().len() > self.solutions.len();
            cost < self.cost_to_beat() || (cost == self.cost_to_beat() && is_more)
        };
        if outcome.cost().is_some_and(is_better) {
            self.solutions = outcome.solutions().to_vec();
        }
    }

    /// Counts what a search did between two of its outcomes.
    fn count(&mut self, before: Counters, after: Counters) {
        // Each search counts the start, but it is one node.
        let counted_twice = u64::from(before.generated == 0 && self.counters.generated > 0);
        let nodes = (after.generated - before.generated).saturating_sub(counted_twice);
        self.counters.generated += nodes;
        self.counters.expanded += after.expanded - before.expanded;
        self.counters.memory = self.counters.memory.max(after.memory);
        self.budget.count(nodes);
    }

    pub(crate) fn outcome(&self) -> Outcome<M> {
        Outcome::new(self.solutions.clone(), self.lower_bound, self.stop, self.counters)
            .with_iterations(self.iterations.clone())
    }
}

/// A search that is advanced a turn at a time.
pub(crate) struct Strand<'a, M> {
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

impl<'a, M> Strand<'a, M> {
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
}

/// A handle on a search's [`Record`].
#[derive(Clone)]
pub(crate) struct Ledger<M>(Arc<Mutex<Record<M>>>);

impl<M: Clone> Ledger<M> {
    pub(crate) fn new(wants_all: bool) -> Self {
        Self(Arc::new(Mutex::new(Record {
            budget: Budget::new(&Control::new()),
            solutions: Vec::new(),
            lower_bound: 0,
            ceiling: DEAD_END,
            stop: None,
            counters: Counters::default(),
            iterations: Vec::new(),
            has_constructed: false,
            has_begun_proof: false,
            wants_all,
            slot: None,
            membership: None,
        })))
    }

    /// The policy and its caller never run at once, so this never waits.
    pub(crate) fn record(&self) -> MutexGuard<'_, Record<M>> {
        parallel::lock(&self.0)
    }

    /// Returns from the caller's `advance`, and goes on in the next.
    pub(crate) async fn pause(&self, stop: Stop) {
        self.record().stop = Some(stop);
        let mut has_paused = false;
        std::future::poll_fn(|_| match std::mem::replace(&mut has_paused, true) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        })
        .await;
    }

    /// Pauses if a limit has been reached.
    pub(crate) async fn obey_limits(&self) {
        let stop = self.record().budget.stop();
        if let Some(stop) = stop {
            self.pause(stop).await;
        }
    }

    /// Gets something that the search cannot do without. After an interruption it tries again.
    pub(crate) async fn require<T, E>(
        &self,
        get: impl Fn(&Control) -> Result<T, E>,
    ) -> Result<T, E> {
        loop {
            let result = self.record().budget.off_the_clock(&get);
            let interruption = self.record().budget.control().interruption();
            match interruption {
                Some(stop) if result.is_err() => self.pause(stop).await,
                _ => return result,
            }
        }
    }

    /// Advances `strand` by `allowance` or to its end, over as many pauses as that takes. If that
    /// uses up the budget, the pause for it is left to whoever wants more. So is that for a proof that
    /// is out of memory, since the attempts may still have enough.
    pub(crate) async fn spend(&self, strand: &mut Strand<'_, M>, mut allowance: Allowance) {
        loop {
            self.take_turn(strand, &mut allowance);
            if strand.is_spent() || (strand.is_proof && strand.stop == Some(Stop::Memory)) {
                return;
            } else if strand.stop == Some(Stop::Memory) {
                self.pause(Stop::Memory).await;
            } else if allowance.is_used_up() {
                return;
            } else {
                self.obey_limits().await;
            }
        }
    }

    /// Advances `strand` until `allowance` or the budget is used up.
    fn take_turn(&self, strand: &mut Strand<'_, M>, allowance: &mut Allowance) {
        let mut record = self.record();
        let mut control = record.budget.control_for(*allowance);
        let limits = [control.memory_limit().or(strand.own_memory), strand.most_memory];
        if let Some(bytes) = limits.into_iter().flatten().min() {
            control = control.with_memory_limit(bytes);
        }
        if strand.is_quiet {
            control = control.with_progress(|_| {});
        }
        if strand.is_proof {
            let left = record.budget.share(1.0, u64::MAX);
            strand.search.expect(left.time, left.nodes);
        }
        let stopwatch = Stopwatch::start();
        let outcome = strand.search.advance(&control);
        let time = stopwatch.elapsed();
        strand.time += time;
        let before = std::mem::replace(&mut strand.counters, outcome.counters());
        strand.lower_bound = outcome.lower_bound();
        strand.stop = outcome.stop();
        strand.has_had_turn = true;
        record.count(before, strand.counters);
        record.learn(&outcome);
        if strand.is_proof {
            record.has_begun_proof = true;
            record.iterations = outcome.iterations().to_vec();
        }
        allowance.nodes =
            allowance.nodes.saturating_sub(strand.counters.generated - before.generated);
        allowance.time = allowance.time.saturating_sub(time);
    }
}
