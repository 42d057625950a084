//! A search under way, as its caller holds it.

use std::fmt;
use std::sync::Arc;

use taquin_core::clock::measured;
use taquin_core::coroutine::Coroutine;
use taquin_core::{Control, Cost, Counters, Error, ReplayError, Stop, parallel};
use taquin_search::{Outcome, Solution};

use crate::budget::Budget;
use crate::long::Team;
use crate::policy;
use crate::run::Run;
use crate::solvable::Solvable;
use crate::state::SearchState;
use crate::task::{AnyTask, Task};

/// Freeing more than this takes long enough to overrun a time limit.
const QUICKLY_FREED_BYTES: u64 = 16 << 20;

/// A search that a limit only pauses; see [`Solve::begin`](crate::Solve::begin). It owns all that
/// it needs and holds no thread, so it can be kept from one frame of a game to the next.
pub struct Search<M: Copy + Send + 'static> {
    pub(crate) state: SearchState<M>,
    pub(crate) task: Arc<dyn AnyTask<M>>,
    pub(crate) has_begun: bool,
    /// The state's too. A panic would lose that, and leave the helpers waiting.
    pub(crate) team: Option<Arc<dyn Team<M>>>,
    /// `None` once it has ended.
    policy: Option<Coroutine<SearchState<M>, Result<(), Error>>>,
}

impl<M: Copy + Send + 'static> Search<M> {
    pub(crate) fn new<P: Solvable<Move = M>>(task: Task<P>) -> Self {
        let mut state = SearchState::default();
        state.wants_all = task.options.all_solutions;
        let task = Arc::new(task);
        let own = task.clone();
        let policy = Coroutine::new(|state, pause| async move {
            let mut run = Run { state, pause };
            let result = policy::solve(&own, &mut run).await;
            (run.state, result)
        });
        Self { state, task, has_begun: false, team: None, policy: Some(policy) }
    }

    /// Makes a new search end once it has proved that no solution is cheaper than `ceiling`.
    #[must_use]
    pub fn with_upper_bound(mut self, ceiling: Cost) -> Self {
        self.state.ceiling = ceiling;
        self
    }

    /// Gives the search a solution to beat, so that no later outcome has a dearer one.
    pub fn offer(&mut self, moves: &[M]) -> Result<(), ReplayError> {
        let cost = self.task.replay(moves)?;
        self.state.learn_solution(Solution::new(moves.to_vec(), cost), 0);
        Ok(())
    }

    /// Makes later outcomes count only the nodes and the time from now on.
    pub fn reset_counters(&mut self) {
        let memory = self.state.counters.memory;
        self.state.counters = Counters::default();
        self.state.counters.memory = memory;
    }

    /// Goes on until the search ends or `control` stops it. The outcome has the best solution and
    /// the bound so far, and counts all the work since the beginning.
    ///
    /// The limits on time and nodes count from this call. Once the search has ended, each call
    /// returns the same outcome. An error ends it.
    pub fn advance(&mut self, control: &Control) -> Result<Outcome<M>, Error> {
        let Some(mut policy) = self.policy.take() else { return Ok(self.state.outcome()) };
        self.has_begun = true;
        self.state.budget = Budget::new(control);
        self.state.stop = None;
        let result = match self.team.as_ref().is_some_and(|team| team.help(&*self.task)) {
            true => {
                self.state.stop = Some(Stop::GaveUp);
                Some(Ok(()))
            }
            false => policy.resume(&mut self.state),
        };
        if let Err(error) = self.task.check_evaluations(self.state.stop) {
            self.end();
            self.state.stop = Some(Stop::Failed);
            return Err(error);
        }
        if let Some(result) = result {
            self.end();
            result.inspect_err(|_| self.state.stop = Some(Stop::GaveUp))?;
        } else {
            self.policy = Some(policy);
            // So that a paused search always has an answer.
            self.task.construct(&mut self.state);
            self.task.save_best(&self.state);
            if self.state.is_settled() {
                self.state.stop = None;
                self.end();
            }
        }
        self.state.counters.elapsed += measured(self.state.budget.elapsed());
        Ok(self.state.outcome())
    }

    /// Whether the search has ended, so that more work would change nothing.
    pub fn has_ended(&self) -> bool {
        self.policy.is_none()
    }

    fn end(&mut self) {
        self.task.save_best(&self.state);
        self.team.take().inspect(|team| team.dismiss());
        // A proof is saved as it is dropped, which must be over when this returns.
        let is_saved = self.state.store.take().is_some();
        let is_large = self.state.counters.memory > QUICKLY_FREED_BYTES;
        if let Some(policy) = self.policy.take().filter(|_| is_large && !is_saved) {
            parallel::drop_elsewhere(policy);
        }
    }
}

impl<M: Copy + Send + 'static> Drop for Search<M> {
    fn drop(&mut self) {
        self.end();
    }
}

impl<M: Copy + Send + 'static> fmt::Debug for Search<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("has_ended", &self.has_ended()).finish_non_exhaustive()
    }
}
