//! What the relatives of A* share: the states reached, each with its estimate and cheapest known
//! path. They differ only in which open node they expand next.

use std::hash::Hash;

use smallvec::SmallVec;
use taquin_core::{Control, Cost, DEAD_END, Estimate, Heuristic, Meter, StateSpace, Stop};

use super::node::{Id, START};
use super::store::{Ending, Store};
use crate::algorithm::refusal;
use crate::key::Key;
use crate::outcome::Outcome;

/// How a node is reached.
#[derive(Clone, Copy)]
pub(crate) struct Path<M> {
    pub(crate) parent: Id,
    pub(crate) last: Option<M>,
    /// [`DEAD_END`] if it is not reached at all.
    pub(crate) cost: Cost,
}

/// A move that an expansion tried.
pub(crate) struct Edge<M> {
    pub(crate) mv: M,
    pub(crate) child: Id,
    /// The child's path before, if this move gave it a cheaper one, and so opened it.
    pub(crate) replaced: Option<Path<M>>,
}

pub(crate) type Edges<M> = SmallVec<[Edge<M>; 4]>;

pub(crate) struct Tree<S, M, Memo> {
    pub(crate) store: Store<S, M>,
    estimates: Vec<Estimate<Memo>>,
    /// Whether the heuristic had failed by the end of the last expansion.
    has_failed: bool,
}

impl<S: Eq + Hash + Clone, M: Copy, Memo: Copy> Tree<S, M, Memo> {
    pub(crate) fn new<P, H>(space: &P, heuristic: &H, start: &S) -> Self
    where
        P: StateSpace<State = S, Move = M>,
        H: Heuristic<P, Memo = Memo>,
    {
        let estimates = vec![heuristic.evaluate(space, start)];
        Self { store: Store::new(space, start), estimates, has_failed: false }
    }

    pub(crate) fn ids(&self) -> std::ops::Range<Id> {
        START..self.store.len() as Id
    }

    pub(crate) fn state(&self, id: Id) -> &S {
        self.store.state(id)
    }

    pub(crate) fn cost(&self, id: Id) -> Cost {
        self.store.cost(id)
    }

    pub(crate) fn estimate(&self, id: Id) -> Cost {
        self.estimates[id as usize].cost
    }

    /// The path's cost plus the estimate.
    pub(crate) fn total(&self, id: Id) -> Cost {
        self.cost(id).saturating_add(self.estimate(id))
    }

    /// Whether a node awaits its expansion, and may lead to a goal.
    pub(crate) fn is_open(&self, id: Id) -> bool {
        !self.store.is_closed(id) && self.total(id) != DEAD_END
    }

    /// Closes a node and makes its children.
    pub(crate) fn expand<P, H>(&mut self, space: &P, heuristic: &H, id: Id) -> Edges<M>
    where
        P: StateSpace<State = S, Move = M>,
        H: Heuristic<P, Memo = Memo>,
    {
        self.store.close(id);
        let mut children: SmallVec<[_; 4]> = SmallVec::new();
        for (mv, state, cost) in self.store.children(space, id) {
            let key = Key::of(&state);
            self.store.prefetch_key(key);
            children.push((mv, key, state, cost));
        }
        let reach = |(mv, key, state, cost)| {
            let Some(child) = self.store.find(key, &state) else {
                let estimate = self.estimates[id as usize];
                self.estimates.push(heuristic.update(space, self.state(id), estimate, mv, &state));
                let child = self.store.insert(key, state, id, Some(mv), cost);
                let unreached = Path { parent: START, last: None, cost: DEAD_END };
                return Edge { mv, child, replaced: Some(unreached) };
            };
            let path = Path { parent: id, last: Some(mv), cost };
            let replaced = (cost < self.cost(child)).then(|| self.set_path(child, path));
            Edge { mv, child, replaced }
        };
        let edges = children.into_iter().map(reach).collect();
        self.has_failed = heuristic.check_evaluations().is_err();
        edges
    }

    /// Opens a node with `path`, and returns the one that it had.
    pub(crate) fn set_path(&mut self, id: Id, path: Path<M>) -> Path<M> {
        let (parent, last) = self.store.last_step(id);
        let former = Path { parent, last, cost: self.cost(id) };
        self.store.set_path(id, path.parent, path.last, path.cost);
        former
    }

    /// The children that `edges` opened, dead ends aside.
    pub(crate) fn opened<'a>(&'a self, edges: &'a Edges<M>) -> impl Iterator<Item = Id> + 'a {
        let opened = edges.iter().filter(|edge| edge.replaced.is_some());
        opened.map(|edge| edge.child).filter(|&child| self.is_open(child))
    }

    /// Counts an expansion, and checks the heuristic, and the limits with `other_bytes` held beside the tree.
    pub(crate) fn count(
        &self,
        meter: &mut Meter<'_>,
        edges: &Edges<M>,
        other_bytes: usize,
    ) -> Result<(), Stop> {
        let bytes = size_of_val(&self.estimates[..]) + other_bytes;
        let counted = self.store.count_expansion(meter, edges.len(), bytes);
        if self.has_failed { Err(Stop::Failed) } else { counted }
    }
}

/// Runs a `search` on a new tree. That raises a bound, which holds if the heuristic is admissible.
pub(super) fn search<P: StateSpace, H: Heuristic<P>>(
    (space, heuristic, start): (&P, &H, &P::State),
    control: &Control,
    search: impl FnOnce(&mut Tree<P::State, P::Move, H::Memo>, &mut Cost, &mut Meter<'_>) -> Ending,
) -> Outcome<P::Move> {
    if let Some(outcome) = refusal(space, heuristic, start) {
        return outcome;
    }
    let mut meter = Meter::start(control);
    let mut tree = Tree::new(space, heuristic, start);
    let mut bound = 0;
    let ended = search(&mut tree, &mut bound, &mut meter);
    let outcome = tree.store.outcome(space, ended, bound, heuristic.is_admissible(space), &meter);
    tree.store.end(space, outcome)
}
