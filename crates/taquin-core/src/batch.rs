//! Collecting children, so that a heuristic gets them all at once.

use std::fmt;

use crate::children::{Children, Node};
use crate::{Cost, Estimate, EvaluationError, Heuristic, StateSpace};

/// The children of some parents, on their way to [`Heuristic::update_batch`]. It serves any heuristic: a
/// network gets one call, a table overlaps its reads, and Manhattan distance starts from each parent's.
///
/// Add a parent, then its children, then the next parent. Then [`evaluate`](Self::evaluate), and
/// [`drain`](Self::drain).
pub struct Batch<P: StateSpace, Memo> {
    parents: Vec<Node<P::State, P::Move>>,
    parent_estimates: Vec<Estimate<Memo>>,
    children: Vec<Node<P::State, P::Move>>,
    estimates: Vec<Estimate<Memo>>,
}

/// A child that leaves a [`Batch`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Evaluated<P: StateSpace, Memo> {
    /// Its parent's place among those that were added, from 0.
    pub parent: usize,
    /// The move that made it.
    pub mv: P::Move,
    /// Its own state.
    pub state: P::State,
    /// The cost of its path, as it was given.
    pub cost: Cost,
    /// The heuristic's estimate.
    pub estimate: Estimate<Memo>,
}

impl<P: StateSpace, Memo: Copy> Batch<P, Memo> {
    /// An empty batch.
    pub fn new() -> Self {
        Self {
            parents: Vec::new(),
            parent_estimates: Vec::new(),
            children: Vec::new(),
            estimates: Vec::new(),
        }
    }

    /// Adds the parent of the children that follow. Its `estimate` must be no dead end.
    #[inline]
    pub fn add_parent(&mut self, state: P::State, estimate: Estimate<Memo>) {
        self.parents.push(Node { state, cost: 0, last: None, parent: 0 });
        self.parent_estimates.push(estimate);
    }

    /// Adds the `state` that `mv` made from the last parent, and whose path has this `cost`.
    ///
    /// # Panics
    ///
    /// If there is no parent yet.
    #[inline]
    pub fn add_child(&mut self, mv: P::Move, state: P::State, cost: Cost) {
        self.estimates.push(*self.parent_estimates.last().expect("a child needs a parent"));
        let parent = self.parents.len() as u32 - 1;
        self.children.push(Node { state, cost, last: Some(mv), parent });
    }

    /// The number of children.
    pub fn len(&self) -> usize {
        self.children.len()
    }

    /// Whether there are no children.
    pub fn is_empty(&self) -> bool {
        self.children.is_empty()
    }

    /// About the memory that its parents and children take.
    pub fn bytes(&self, space: &P) -> usize {
        let heap = self.parents.first().map_or(0, |it| space.heap_bytes(&it.state));
        let each = size_of::<Node<P::State, P::Move>>() + size_of::<Estimate<Memo>>() + heap;
        (self.parents.len() + self.children.len()) * each
    }

    /// Gets each child's estimate, by one call of the heuristic. Call it once before each
    /// [`drain`](Self::drain).
    pub fn evaluate<H>(&mut self, space: &P, heuristic: &H) -> Result<(), EvaluationError>
    where
        H: Heuristic<P, Memo = Memo> + ?Sized,
    {
        if !self.is_empty() {
            let children = Children { parents: &self.parents, nodes: &self.children };
            heuristic.update_batch(space, &children, &mut self.estimates);
        }
        heuristic.check_evaluations()
    }

    /// Empties the batch, and gives the children in the order that they came.
    #[inline]
    pub fn drain(&mut self) -> impl Iterator<Item = Evaluated<P, Memo>> {
        self.parents.clear();
        self.parent_estimates.clear();
        self.children.drain(..).zip(self.estimates.drain(..)).filter_map(|(node, estimate)| {
            let Node { state, cost, last, parent } = node;
            Some(Evaluated { parent: parent as usize, mv: last?, state, cost, estimate })
        })
    }
}

impl<P: StateSpace, Memo: Copy> Default for Batch<P, Memo> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: StateSpace, Memo> fmt::Debug for Batch<P, Memo> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("len", &self.children.len()).finish_non_exhaustive()
    }
}
