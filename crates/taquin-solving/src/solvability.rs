//! Whether there is any solution. No proof would end without one.

use taquin_core::{Control, Counters, Error};
use taquin_search::Outcome;

use crate::budget::Allowance;
use crate::run::Run;
use crate::solvable::Solvable;
use crate::subsearch::{DEFAULT_BYTES, Subsearch};
use crate::task::Task;

/// The share of a limit that a long test gets before the proof begins.
const FIRST_SHARE: f64 = 0.5;

/// The puzzle's long test, while it has not ended.
pub(crate) struct Solvability<'a, M>(Option<Subsearch<'a, M>>);

impl<'a, M: Clone> Solvability<'a, M> {
    /// Asks the puzzle, and gives its long test a first turn. The run is exhausted if the answer is no.
    pub(crate) async fn ask<P: Solvable<Move = M>>(
        task: &'a Task<P>,
        run: &mut Run<M>,
    ) -> Result<Self, Error> {
        let ask =
            |control: &Control| task.puzzle().is_unsolvable(&task.start, &task.options, control);
        if run.state.solutions.is_empty() && run.require(ask).await? {
            run.state.learn(&Outcome::exhausted(Counters::default()));
            return Ok(Self(None));
        }
        let test = task.puzzle().solvability(&task.start).map(Subsearch::new);
        let mut test = Self(test.map(|it| Subsearch { own_memory: Some(DEFAULT_BYTES), ..it }));
        test.take_turn(run.state.budget.share(FIRST_SHARE, u64::MAX), run).await;
        Ok(test)
    }

    /// It does nothing once the test is over, or a solution has answered it.
    pub(crate) async fn take_turn(&mut self, turn: Allowance, run: &mut Run<M>) {
        self.0.take_if(|it| it.is_spent() || !run.state.solutions.is_empty());
        if let Some(test) = &mut self.0 {
            run.spend(test, turn).await;
        }
    }
}
