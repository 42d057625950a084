//! Fringe-Saving A* (Sun and Koenig 2007).
//!
//! Until it expands a state whose moves have changed, A* does just what it did before. So each
//! expansion is logged, and the next search undoes those from that one on, and goes on from there.

use std::fmt;

use taquin_core::{Control, Heuristic, Meter, StateSpace};

use crate::algorithm::refusal;
use crate::graph::{Id, Path, PlainAStar, START, Tree};
use crate::learned_values::{Informed, LearnedValues};
use crate::outcome::Outcome;

/// Fringe-Saving A*: a series of searches from one start, in a space whose moves change. Each is
/// optimal with an admissible heuristic. It saves most when the changes are far from the start.
///
/// The goals and the heuristic's values must stay the same. Another start begins the series anew.
pub struct FringeSavingAStar<P: StateSpace> {
    tree: Option<Tree<P::State, P::Move, ()>>,
    /// Each node that was expanded, in order, and the length of `replaced` before that.
    expansions: Vec<(Id, usize)>,
    /// Each path that an expansion replaced. Putting one back opens its node, which does no harm.
    replaced: Vec<(Id, Path<P::Move>)>,
}

impl<P: StateSpace> Default for FringeSavingAStar<P> {
    fn default() -> Self {
        Self { tree: None, expansions: Vec::new(), replaced: Vec::new() }
    }
}

impl<P: StateSpace> FringeSavingAStar<P> {
    /// A series with no search yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The next search. `changed` must hold every state that has gained or lost a move, or has one
    /// whose cost is another, since the search before. The counters are this search's alone.
    pub fn search<H: Heuristic<P>>(
        &mut self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        changed: &[P::State],
        control: &Control,
    ) -> Outcome<P::Move> {
        let mut meter = Meter::start(control);
        self.rewind(changed);
        if let Some(outcome) = refusal(space, heuristic, start) {
            return outcome;
        }
        if self.tree.as_ref().is_some_and(|tree| tree.state(START) != start) {
            *self = Self::new();
        }
        // The tree outlives the heuristic, and so can keep no memos.
        let from_scratch = Informed(heuristic, &LearnedValues(None));
        let Self { tree, expansions, replaced } = self;
        let tree = tree.get_or_insert_with(|| Tree::new(space, &from_scratch, start));
        let mut search = PlainAStar::default();
        let open = tree.ids().filter(|&id| tree.is_open(id)).collect();
        let ended = search.run((space, &from_scratch), tree, open, &mut meter, |id, edges| {
            expansions.push((id, replaced.len()));
            replaced.extend(edges.iter().filter_map(|edge| Some((edge.child, edge.replaced?))));
            size_of_val(&expansions[..]) + size_of_val(&replaced[..])
        });
        tree.store.outcome(space, ended, search.bound, heuristic.is_admissible(space), &meter)
    }

    /// Undoes the first expansion of any of `changed`, and all after it.
    fn rewind(&mut self, changed: &[P::State]) {
        let Some(tree) = &mut self.tree else { return };
        let mut ids = Vec::from_iter(changed.iter().filter_map(|state| tree.store.id_of(state)));
        ids.sort_unstable();
        let kept =
            self.expansions.iter().take_while(|(id, _)| ids.binary_search(id).is_err()).count();
        for (id, first) in self.expansions.drain(kept..).rev() {
            for (child, path) in self.replaced.drain(first..).rev() {
                tree.set_path(child, path);
            }
            let (parent, last) = tree.store.last_step(id);
            tree.store.set_path(id, parent, last, tree.cost(id));
        }
    }
}

impl<P: StateSpace> fmt::Debug for FringeSavingAStar<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FringeSavingAStar")
            .field("expansions", &self.expansions.len())
            .finish_non_exhaustive()
    }
}
