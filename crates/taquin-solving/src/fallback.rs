//! Ever longer attempts at a good solution, for when a limit ends the proof.

use std::time::Duration;

use taquin_core::Stop;

use crate::budget::Allowance;
use crate::run::Run;
use crate::solvable::{Attempt, Solvable};
use crate::subsearch::{DEFAULT_BYTES, Subsearch};
use crate::task::Task;

/// The nodes for all the attempts while there is no limit. Only a cancel then has use for them.
const NODES_WITHOUT_LIMIT: u64 = 400_000;

pub(crate) struct Fallback<'a, P: Solvable> {
    task: &'a Task<P>,
    /// `None` when there are no more.
    next_round: Option<u32>,
    /// The attempt under way, and the nodes after which it is dropped.
    current: Option<(Subsearch<'a, P::Move>, u64)>,
    nodes: u64,
}

impl<'a, P: Solvable> Fallback<'a, P> {
    pub(crate) fn new(task: &'a Task<P>) -> Self {
        Self { task, next_round: task.options.fallback.then_some(0), current: None, nodes: 0 }
    }

    /// Spends up to `nodes`, and returns the time that it took. New attempts follow `heuristic`. They are
    /// told to expect a `share` of what is left of the budget.
    pub(crate) async fn take_turn(
        &mut self,
        heuristic: &'a P::Heuristic,
        nodes: u64,
        share: f64,
        run: &mut Run<P::Move>,
    ) -> Duration {
        let all_end = if run.state.budget.is_limited() { u64::MAX } else { NODES_WITHOUT_LIMIT };
        let turn_ends = self.nodes.saturating_add(nodes).min(all_end);
        let mut time = Duration::ZERO;
        while self.nodes < turn_ends && !run.state.is_proved() {
            if self.current.is_some() || self.next_round.is_some() {
                run.obey_limits().await;
            }
            let Some((mut attempt, most_nodes)) =
                self.current.take().or_else(|| self.begin(heuristic))
            else {
                break;
            };
            let before = attempt.counters;
            let time_before = attempt.time;
            let nodes = (turn_ends - self.nodes).min(most_nodes - before.generated);
            attempt.search.set_upper_bound(run.state.cost_to_beat());
            let allowed = (most_nodes - before.generated).min(all_end - self.nodes);
            let expected = run.state.budget.share(share, allowed);
            attempt.search.expect(expected.time, expected.nodes);
            run.spend(&mut attempt, Allowance::of_nodes(nodes)).await;
            self.nodes += attempt.counters.generated - before.generated;
            time += attempt.time - time_before;

            if attempt.stop == Some(Stop::Memory) {
                self.next_round = None;
            } else if !attempt.is_spent() && attempt.counters.generated < most_nodes {
                self.current = Some((attempt, most_nodes));
            }
        }
        time
    }

    fn begin(&mut self, heuristic: &'a P::Heuristic) -> Option<(Subsearch<'a, P::Move>, u64)> {
        let task = self.task;
        let round = self.next_round.take()?;
        let Attempt { search, most_nodes } =
            task.puzzle().attempt(heuristic, &task.start, round, &task.options)?;
        self.next_round = round.checked_add(1);
        Some((Subsearch { own_memory: Some(DEFAULT_BYTES), ..Subsearch::new(search) }, most_nodes))
    }
}
