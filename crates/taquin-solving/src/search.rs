//! A search under way, as its caller holds it.

use std::fmt;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use taquin_core::clock::measured;
use taquin_core::{CheckpointError, ClusterError, Control, Cost, Counters, Stop, parallel};
use taquin_search::{Outcome, Solution};

use crate::budget::Budget;
use crate::checkpoint::Checkpoint;
use crate::cluster::{Cluster, Membership};
use crate::ledger::Ledger;
use crate::policy::Task;
use crate::solvable::Solvable;

/// Freeing more than this takes long enough to overrun a time limit.
const QUICKLY_FREED_BYTES: u64 = 16 << 20;

type Steps<E> = Pin<Box<dyn Future<Output = Result<(), E>> + Send>>;

/// A search that a limit only pauses; see [`Engine::begin`](crate::Engine::begin). It owns all that
/// it needs and holds no thread, so it can be kept from one frame of a game to the next.
pub struct Search<M: Clone, E: 'static> {
    ledger: Ledger<M>,
    /// `None` once it has ended.
    steps: Option<Steps<E>>,
    task: Arc<dyn AnyTask>,
    has_begun: bool,
}

/// What a search needs of its [`Task`] between steps, without the puzzle's type.
trait AnyTask: Send + Sync {
    fn construct(&self);
    fn save_best(&self);
    fn description(&self) -> Option<String>;
}

impl<P: Solvable> AnyTask for Task<P> {
    fn construct(&self) {
        Task::construct(self);
    }

    fn save_best(&self) {
        Task::save_best(self);
    }

    fn description(&self) -> Option<String> {
        let wanted = if self.options.all { "; all solutions" } else { "" };
        Some(self.stock.puzzle.describe(&self.start)? + wanted)
    }
}

impl<M: Clone, E> Search<M, E> {
    pub(crate) fn new<P: Solvable<Move = M, Error = E>>(task: Task<P>) -> Self
    where
        M: Send,
        E: Send,
    {
        let ledger = task.ledger.clone();
        let task = Arc::new(task);
        let same_task = task.clone();
        let steps = Box::pin(async move { same_task.solve().await });
        Self { ledger, steps: Some(steps), task, has_begun: false }
    }

    /// Keeps a new search's proof in `checkpoint`, and goes on from what that holds of it. The counters
    /// then include the saved work.
    ///
    /// A checkpoint's searches are told apart by their order, so give it the same ones each time.
    pub fn with_checkpoint(self, checkpoint: &Checkpoint) -> Result<Self, CheckpointError> {
        if self.has_begun {
            return Err(CheckpointError::Begun);
        }
        let description = self.task.description().ok_or(CheckpointError::Nameless)?;
        self.ledger.record().slot = Some(checkpoint.claim(description)?);
        Ok(self)
    }

    /// Shares a new search's proof with the other processes of `cluster`. Each must make the same
    /// searches in the same order, and be done with one before it advances the next.
    ///
    /// Only the leader's limits and outcome count. Elsewhere, [`advance`](Self::advance) helps until the
    /// leader's search ends or is dropped, and then gives up.
    pub fn with_cluster(self, cluster: &Cluster) -> Result<Self, ClusterError> {
        if self.has_begun {
            return Err(ClusterError::Begun);
        }
        let description = self.task.description().ok_or(ClusterError::Nameless)?;
        self.ledger.record().membership = Some(cluster.membership(description));
        Ok(self)
    }

    /// Goes on until the search ends or `control` stops it. The outcome has the best solution and
    /// the bound so far, and counts all the work since the beginning.
    ///
    /// The limits on time and nodes count from this call. Once the search has ended, each call
    /// returns the same outcome. An error ends it.
    pub fn advance(&mut self, control: &Control) -> Result<Outcome<M>, E> {
        let Some(mut steps) = self.steps.take() else { return Ok(self.ledger.record().outcome()) };
        self.has_begun = true;
        self.ledger.record().budget = Budget::new(control);
        self.ledger.record().stop = None;
        match steps.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Ok(())) => self.end(),
            Poll::Ready(Err(error)) => {
                self.end();
                self.ledger.record().stop = Some(Stop::GaveUp);
                return Err(error);
            }
            Poll::Pending => {
                self.steps = Some(steps);
                self.task.construct();
                self.task.save_best();
                if self.ledger.record().is_settled() {
                    self.ledger.record().stop = None;
                    self.end();
                }
            }
        }
        let mut record = self.ledger.record();
        let elapsed = measured(record.budget.elapsed());
        record.counters.elapsed += elapsed;
        Ok(record.outcome())
    }

    /// Whether the search has ended, so that more work would change nothing.
    pub fn has_ended(&self) -> bool {
        self.steps.is_none()
    }

    fn end(&mut self) {
        self.task.save_best();
        let mut record = self.ledger.record();
        record.membership.take().inspect(Membership::dismiss);
        // A proof is saved as it is dropped, which must be over when this returns.
        let is_saved = record.slot.take().is_some();
        let is_large = record.counters.memory > QUICKLY_FREED_BYTES;
        drop(record);
        if let Some(steps) = self.steps.take().filter(|_| is_large && !is_saved) {
            parallel::drop_elsewhere(steps);
        }
    }
}

impl<M: Clone, E> Drop for Search<M, E> {
    fn drop(&mut self) {
        self.end();
    }
}

impl<M: Clone, E> fmt::Debug for Search<M, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("has_ended", &self.has_ended()).finish_non_exhaustive()
    }
}

/// Gives `search` a solution to beat. The caller must have replayed it.
pub fn offer<M: Clone, E>(search: &mut Search<M, E>, solution: Solution<M>) {
    search.ledger.record().learn(&Outcome::solved(solution, 0, Counters::default()));
}

/// Begins a new `search` with what is known from one for a nearby start: a replayed `solution`, which
/// stands in for the puzzle's own quick one, and a proved `lower_bound`.
pub fn carry_over<M: Clone, E>(
    search: &mut Search<M, E>,
    solution: Solution<M>,
    lower_bound: Cost,
) {
    let mut record = search.ledger.record();
    record.learn(&Outcome::solved(solution, lower_bound, Counters::default()));
    record.has_constructed = true;
}

/// Makes a new `search` end once it has proved that no solution is cheaper than `ceiling`.
pub fn cap<M: Clone, E>(search: &mut Search<M, E>, ceiling: Cost) {
    search.ledger.record().ceiling = ceiling;
}

/// Makes the later outcomes of `search` count only the nodes and time from now on.
pub fn restart_counters<M: Clone, E>(search: &mut Search<M, E>) {
    let counters = &mut search.ledger.record().counters;
    let memory = counters.memory;
    *counters = Counters::default();
    counters.memory = memory;
}
