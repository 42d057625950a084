//! Ever longer attempts at a good solution, for when a limit ends the proof.

use std::time::Duration;

use taquin_core::Stop;

use crate::budget::Allowance;
use crate::ledger::{DEFAULT_BYTES, Ledger, Strand};
use crate::solvable::{Attempt, Solvable};

/// The nodes for all the attempts while there is no limit. Only a cancel then has use for them.
const NODES_WITHOUT_LIMIT: u64 = 400_000;

pub(crate) struct Fallback<'a, P: Solvable> {
    puzzle: &'a P,
    start: &'a P::Start,
    /// `None` when there are no more.
    next_round: Option<u32>,
    /// The attempt under way, and the nodes after which it is dropped.
    current: Option<(Strand<'a, P::Move>, u64)>,
    nodes: u64,
}

impl<'a, P: Solvable> Fallback<'a, P> {
    pub(crate) fn new(puzzle: &'a P, start: &'a P::Start, is_wanted: bool) -> Self {
        Self { puzzle, start, next_round: is_wanted.then_some(0), current: None, nodes: 0 }
    }

    /// Spends up to `nodes`, and returns the time that it took. New attempts follow `guide`. They are
    /// told to expect a `share` of what is left of the budget.
    pub(crate) async fn take_turn(
        &mut self,
        guide: &'a P::Guide,
        nodes: u64,
        share: f64,
        ledger: &Ledger<P::Move>,
    ) -> Duration {
        let all_end =
            if ledger.record().budget.is_limited() { u64::MAX } else { NODES_WITHOUT_LIMIT };
        let turn_ends = self.nodes.saturating_add(nodes).min(all_end);
        let mut time = Duration::ZERO;
        while self.nodes < turn_ends && !ledger.record().is_proved() {
            if self.current.is_some() || self.next_round.is_some() {
                ledger.obey_limits().await;
            }
            let Some((mut strand, most_nodes)) = self.current.take().or_else(|| self.begin(guide))
            else {
                break;
            };
            let before = strand.counters;
            let time_before = strand.time;
            let nodes = (turn_ends - self.nodes).min(most_nodes - before.generated);
            strand.search.set_upper_bound(ledger.record().cost_to_beat());
            let allowed = (most_nodes - before.generated).min(all_end - self.nodes);
            let expected = ledger.record().budget.share(share, allowed);
            strand.search.expect(expected.time, expected.nodes);
            ledger.spend(&mut strand, Allowance::of_nodes(nodes)).await;
            self.nodes += strand.counters.generated - before.generated;
            time += strand.time - time_before;

            if strand.stop == Some(Stop::Memory) {
                self.next_round = None;
            } else if !strand.is_spent() && strand.counters.generated < most_nodes {
                self.current = Some((strand, most_nodes));
            }
        }
        time
    }

    fn begin(&mut self, guide: &'a P::Guide) -> Option<(Strand<'a, P::Move>, u64)> {
        let round = self.next_round.take()?;
        let Attempt { search, most_nodes } = self.puzzle.attempt(guide, self.start, round)?;
        self.next_round = round.checked_add(1);
        Some((Strand { own_memory: Some(DEFAULT_BYTES), ..Strand::new(search) }, most_nodes))
    }
}
