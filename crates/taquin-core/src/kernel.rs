//! The replaceable inner step of IDA*.

use std::ops::Range;

use crate::{Cost, DEAD_END, Stop};

/// Which children an expansion keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Horizon {
    /// The number of moves from the start to the children.
    pub depth: usize,
    /// A child is kept if its cost so far plus its estimate is at most this.
    pub bound: Cost,
    /// Whether the children are being made again, from a [path](Kernel::step_name). None may then be
    /// dropped as a duplicate.
    pub is_retracing: bool,
    /// Whether no [`Automaton`](crate::Automaton) may prune, as when all solutions are wanted. It is the
    /// same throughout a search.
    pub keeps_duplicates: bool,
}

impl Horizon {
    /// The horizon for children at `depth`.
    pub fn new(depth: usize, bound: Cost) -> Self {
        Self { depth, bound, is_retracing: false, keeps_duplicates: false }
    }
}

/// What an expansion wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expansion {
    /// The number of nodes now in the layer.
    pub kept: usize,
    /// How many of them are goals. These come first.
    pub goals: usize,
    /// Children made, kept or not.
    pub generated: u64,
    /// No solution through a dropped child is cheaper than this; [`DEAD_END`] if there is none.
    pub next_bound: Cost,
    /// Why the search must not go on, as when an evaluation has failed. The children are then ignored.
    pub stop: Option<Stop>,
}

impl Expansion {
    /// An expansion with the fields in their order.
    #[inline]
    pub fn new(kept: usize, goals: usize, generated: u64, next_bound: Cost) -> Self {
        Self { kept, goals, generated, next_bound, stop: None }
    }
}

impl Default for Expansion {
    fn default() -> Self {
        Self::new(0, 0, 0, DEAD_END)
    }
}

/// Turns a slice of nodes into their children within a bound, for one start state.
///
/// The IDA* driver owns bounds, limits, threads and counters, and keeps one layer for each
/// depth. [`GenericKernel`](crate::GenericKernel) serves any puzzle. A tuned kernel chooses its
/// own layout of nodes, and may prune more so long as a cheapest solution survives.
///
/// Only the driver is meant to call these methods: their indices must come from earlier calls.
pub trait Kernel {
    /// The puzzle's move.
    type Move;
    /// The nodes of one depth.
    type Layer: Default;
    /// Working space, one for each thread.
    type Scratch: Default;

    /// Fills `layer` with the start, if that is within `bound`.
    fn plant(&self, bound: Cost, layer: &mut Self::Layer) -> Expansion;

    /// Replaces `children` with the surviving children of `parents[batch]`.
    fn expand(
        &self,
        parents: &Self::Layer,
        batch: Range<usize>,
        horizon: Horizon,
        children: &mut Self::Layer,
        scratch: &mut Self::Scratch,
    ) -> Expansion;

    /// The index of a node's parent in the layer above.
    fn parent(&self, layer: &Self::Layer, index: usize) -> usize;

    /// The moves and cost of the solution whose nodes, from the start to a goal, are `path`.
    fn solution(&self, path: &[(&Self::Layer, usize)]) -> (Vec<Self::Move>, Cost);

    /// Whether the estimates never exceed the true cost.
    fn is_admissible(&self) -> bool;

    /// The bytes that a node takes in a layer.
    fn node_bytes(&self) -> usize;

    /// A name for the step that made `children[index]` from its parent in `parents`.
    ///
    /// Siblings' names differ, and a name depends on neither the batch nor the processor. So the
    /// names from the start down to a node are a path, from which any thread can make that node
    /// again: a parent that is expanded twice under one horizon must have the same children.
    /// Without names, the default, a large job cannot be split, nor a search saved.
    fn step_name(
        &self,
        _parents: &Self::Layer,
        _children: &Self::Layer,
        _index: usize,
    ) -> Option<u32> {
        None
    }

    /// Offers up to `bytes` in which to remember nodes, and returns how many it now holds. The
    /// offer is made before each pass, and grows with the search. None is made if all solutions are
    /// wanted, so a kernel that holds some may drop duplicates of equal cost.
    fn offer_memory(&self, _bytes: usize) -> usize {
        0
    }

    /// The most parents worth expanding at once.
    fn batch_size(&self) -> usize {
        256
    }

    /// Whether the driver should try dives: quick passes, before an iteration, whose bound is
    /// tighter near the start. They pay where each move costs 1 and the estimate's error grows
    /// with the distance. The bound may then rise with the depth, but never falls.
    fn wants_dives(&self) -> bool {
        false
    }

    /// Whether the driver should have the layers near the start put in [`order`](Self::order). That does
    /// the work of a small search's dives, with no node made twice.
    fn wants_order(&self) -> bool {
        false
    }

    /// Sorts the first so many `nodes`, of which none is a goal, by how likely each is to lead to one. Their
    /// order within each `batch` of so many does not matter.
    fn order(&self, _layer: &mut Self::Layer, _nodes: usize, _batch: usize) {}
}
