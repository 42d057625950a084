//! Choosing, among the heuristics that one set of tables allows, those that suit one start.
//!
//! Which pieces get in each other's way differs from start to start. So each choice in turn is the
//! one that makes an early iteration smallest, beside those already made. A small tree judges badly and
//! a large one is dear, so the choices run in heats: all on a small tree, and the best on ever larger ones.
//!
//! The same is done for the search from the goal to the start, whose tree may be several times as
//! small, or as large. A final then decides between the two directions and the selection in use.

use serde::{Deserialize, Serialize};
use taquin_core::{Control, Cost, DEAD_END};
use taquin_search::{Ida, Iteration};

use crate::budget::Allowance;
use crate::ledger::{Ledger, Strand};
use crate::solvable::Solvable;

/// How much is tried.
pub(crate) struct Effort {
    /// It is due after an iteration of so many nodes. The next has several times more, which repay it.
    after_nodes: u64,
    /// Only the first so many choices are tried.
    choices: usize,
    heats: usize,
}

/// A proof chooses at most once with each.
pub(crate) const EFFORTS: [Effort; 3] = [
    Effort { after_nodes: 200_000, choices: 64, heats: 2 },
    Effort { after_nodes: 5_000_000, choices: usize::MAX, heats: 3 },
    Effort { after_nodes: 250_000_000, choices: usize::MAX, heats: 5 },
];
/// For each heat, about the size of its tree, and how many choices go on from it.
const HEATS: [(u64, usize); 5] = [(300, 16), (2_500, 5), (20_000, 3), (150_000, 2), (1_000_000, 1)];
/// The final's tree is about so many times as small as the iteration that made the effort due.
const FINAL_SHARE: u64 = 20;
/// A new selection must promise at most this share of the nodes, since the proof begins anew.
const WORTH_A_CHANGE: f64 = 0.85;
/// A fourth would save a sixth of the nodes, and cost as much in lookups.
const CHOSEN: usize = 3;
/// A trial is given up at so many times the size that was meant.
const MOST_GROWTH: u64 = 100;

/// The place of the greatest effort that is due after these `iterations`.
///
/// None is due during the dives before an iteration, which usually end the search if that is its last.
pub(crate) fn due_effort(iterations: &[Iteration]) -> Option<usize> {
    let [.., complete, current] = iterations else { return None };
    EFFORTS.iter().rposition(|it| current.generated > 0 && complete.generated >= it.after_nodes)
}

/// What a proof takes of a guide. Its fields' names are part of the checkpoint format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Selection {
    /// Its place in `EFFORTS`.
    pub(crate) effort: usize,
    is_reversed: bool,
    choices: Vec<usize>,
}

impl Selection {
    /// `None` if `guide` has no such choices.
    pub(crate) fn of<P: Solvable>(
        &self,
        puzzle: &P,
        guide: &P::Guide,
        start: &P::Start,
    ) -> Option<P::Guide> {
        let reversed = if self.is_reversed { Some(puzzle.reversed(guide, start)?) } else { None };
        let guide = reversed.as_ref().unwrap_or(guide);
        let exist = self.choices.iter().all(|&choice| choice < puzzle.choices(guide));
        exist.then(|| puzzle.select(guide, &self.choices))?
    }
}

pub(crate) struct Trials<'a, P: Solvable> {
    pub(crate) puzzle: &'a P,
    pub(crate) start: &'a P::Start,
    pub(crate) ledger: &'a Ledger<P::Move>,
    /// Its place in `EFFORTS`.
    pub(crate) effort: usize,
}

impl<P: Solvable> Trials<'_, P> {
    /// The best selection from `guide`, if it has enough choices and that beats the one `in_use`.
    pub(crate) async fn choose(
        &self,
        guide: &P::Guide,
        in_use: &P::Guide,
    ) -> Option<(Selection, P::Guide)> {
        if self.puzzle.choices(guide) <= 2 * CHOSEN {
            return None;
        }
        let size = EFFORTS[self.effort].after_nodes / FINAL_SHARE;
        let ceiling = self.ceiling(in_use, size).await;
        let present = self.run(in_use, ceiling, MOST_GROWTH * size).await;
        let mut to_beat = WORTH_A_CHANGE * present.next_iteration;
        let mut best = None;
        let reversed = self.puzzle.reversed(guide, self.start);
        for (is_reversed, guide) in [(false, Some(guide)), (true, reversed.as_ref())] {
            let Some(guide) = guide else { continue };
            let choices = self.best_choices(guide).await?;
            let selected = self.puzzle.select(guide, &choices)?;
            let trial = self.run(&selected, ceiling, 2 * present.nodes).await;
            if trial.next_iteration < to_beat {
                to_beat = trial.next_iteration;
                best = Some((Selection { effort: self.effort, is_reversed, choices }, selected));
            }
        }
        best
    }

    async fn best_choices(&self, guide: &P::Guide) -> Option<Vec<usize>> {
        let effort = &EFFORTS[self.effort];
        let mut chosen = Vec::new();
        for _ in 0..CHOSEN {
            let with = |choice| self.puzzle.select(guide, &[&chosen[..], &[choice]].concat());
            let mut field = Vec::from_iter(0..self.puzzle.choices(guide).min(effort.choices));
            for &(size, places) in &HEATS[..effort.heats] {
                let ceiling = self.ceiling(&with(field[0])?, size).await;
                let mut results: Vec<(u64, usize)> = Vec::new();
                for &choice in &field {
                    let too_many =
                        results.get(places - 1).map_or(MOST_GROWTH * size, |last| last.0);
                    results.push((self.run(&with(choice)?, ceiling, too_many).await.nodes, choice));
                    results.sort_by_key(|&(nodes, _)| nodes);
                }
                field = results.iter().take(places).map(|&(_, choice)| choice).collect();
            }
            chosen.push(field[0]);
        }
        Some(chosen)
    }

    /// The lowest ceiling below which the search has at least so many `nodes`.
    async fn ceiling(&self, guide: &P::Guide, nodes: u64) -> Cost {
        self.run(guide, DEAD_END, nodes).await.bound.saturating_add(1)
    }

    /// Searches below `ceiling`, for at most `most_nodes`.
    async fn run(&self, guide: &P::Guide, ceiling: Cost, most_nodes: u64) -> Trial {
        self.ledger.obey_limits().await;
        let ida = Ida::new().without_dives().with_upper_bound(ceiling).parallel(1);
        let mut strand =
            Strand { is_quiet: true, ..Strand::new(self.puzzle.proof(guide, self.start, ida)) };
        self.ledger.spend(&mut strand, Allowance::of_nodes(most_nodes)).await;
        let outcome = strand.search.advance(&Control::new().with_node_limit(0));
        let mut sizes = outcome
            .iterations()
            .iter()
            .rev()
            .filter(|it| it.is_complete)
            .map(|it| it.generated as f64);
        let last = sizes.next().unwrap_or(1.0);
        let growth = (last / sizes.next().unwrap_or(1.0)).min(MOST_GROWTH as f64);
        let next_iteration = if strand.search.has_ended() { last * growth } else { f64::INFINITY };
        Trial { bound: strand.lower_bound, nodes: strand.counters.generated, next_iteration }
    }
}

struct Trial {
    bound: Cost,
    nodes: u64,
    /// A forecast of the nodes of the iteration above the ceiling. The two directions grow differently.
    next_iteration: f64,
}
