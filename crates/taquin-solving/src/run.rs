//! How the policy waits for its caller.

use taquin_core::coroutine::Pause;
use taquin_core::{Control, Error, Stop};

use crate::budget::Allowance;
use crate::state::SearchState;
use crate::subsearch::Subsearch;

/// A search as its policy holds it. Each `await` of these methods is a place where it may pause.
pub(crate) struct Run<M> {
    pub(crate) state: SearchState<M>,
    pub(crate) pause: Pause<SearchState<M>>,
}

impl<M: Clone> Run<M> {
    /// Returns from the caller's `advance`, and goes on in the next.
    pub(crate) async fn pause(&mut self, stop: Stop) {
        if stop == Stop::Time && !self.state.budget.has_callers_limit() {
            let notice =
                "with no proof within reach, the search ends here; a time limit gives it longer";
            self.state.budget.control().notify(notice);
        }
        self.state.stop = Some(stop);
        self.pause.pause(&mut self.state).await;
    }

    /// Pauses if a limit has been reached.
    pub(crate) async fn obey_limits(&mut self) {
        if let Some(stop) = self.state.budget.stop() {
            self.pause(stop).await;
        }
    }

    /// Gets something that the search cannot do without. After an interruption it tries again.
    pub(crate) async fn require<T>(
        &mut self,
        get: impl Fn(&Control) -> Result<T, Error>,
    ) -> Result<T, Error> {
        loop {
            let result = self.state.budget.off_the_clock(&get);
            match self.state.budget.control().interruption() {
                Some(stop) if result.is_err() => self.pause(stop).await,
                _ => return result,
            }
        }
    }

    /// Advances `search` by `allowance` or to its end, over as many pauses as that takes. If that
    /// uses up the budget, the pause for it is left to whoever wants more. So is that for a proof that
    /// is out of memory, since the attempts may still have enough.
    pub(crate) async fn spend(&mut self, search: &mut Subsearch<'_, M>, mut allowance: Allowance) {
        loop {
            search.take_turn(&mut allowance, &mut self.state);
            let has_failed = search.stop == Some(Stop::Failed);
            let is_out = search.is_proof && search.stop == Some(Stop::Memory);
            if !has_failed && (search.is_spent() || is_out) {
                return;
            } else if let Some(stop @ (Stop::Memory | Stop::Failed)) = search.stop {
                // After a failure, the caller ends the search.
                self.pause(stop).await;
            } else if allowance.is_used_up() {
                return;
            } else {
                self.obey_limits().await;
            }
        }
    }
}
