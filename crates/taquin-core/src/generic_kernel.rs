//! The kernel that needs only the state and heuristic traits.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::children::{Children, Node};
use crate::vector::Instructions;
use crate::{AutomatonState, Pruning, Stop, sort_by_swaps};
use crate::{Cost, DEAD_END, Estimate, Expansion, Heuristic, Horizon, Kernel, StateSpace};

/// A batch of large states is cut to about this many bytes, so that it stays in cache.
const BATCH_BYTES: usize = 32 << 10;
/// A byte numbers so many nodes.
const PRUNED_TOGETHER: usize = 256;

/// The [`Kernel`] for any puzzle and heuristic.
#[derive(Debug)]
pub struct GenericKernel<'a, P: StateSpace, H> {
    space: &'a P,
    heuristic: &'a H,
    start: P::State,
    pruning: Option<Pruning>,
    instructions: Instructions,
}

impl<'a, P: StateSpace, H: Heuristic<P>> GenericKernel<'a, P, H> {
    /// A kernel that searches from `start`.
    pub fn new(space: &'a P, heuristic: &'a H, start: &P::State) -> Self {
        let pruning = space.pruning(start);
        Self { space, heuristic, start: start.clone(), pruning, instructions: Instructions::best() }
    }

    #[inline(always)]
    fn make_children(
        &self,
        parents: &<Self as Kernel>::Layer,
        batch: Range<usize>,
        bound: Cost,
        automaton: Option<(&[AutomatonState], u32)>,
        children: &mut <Self as Kernel>::Layer,
    ) -> Expansion {
        let Self { space, heuristic, .. } = *self;
        let Layer { nodes, estimates, .. } = children;
        nodes.clear();
        // The start's layer has no state, so that planting it builds no automaton.
        let state_of = |parent: usize| {
            let (states, start) = automaton?;
            Some(*parents.automaton_states.get(parent).unwrap_or(&states[start as usize]))
        };
        for (node, parent) in parents.nodes.get(batch.clone()).unwrap_or_default().iter().zip(batch)
        {
            let rejected = state_of(parent).map_or(0, |state| !state.allowed());
            for mv in space.moves_after(&node.state, node.last) {
                if rejected >> (space.move_number(mv) % 8) & 1 == 1 {
                    continue;
                }
                let state = space.child(&node.state, mv);
                let cost = node.cost.saturating_add(space.cost(&node.state, mv));
                nodes.push(Node { state, cost, last: Some(mv), parent: parent as u32 });
            }
        }
        estimates.clear();
        estimates.extend(nodes.iter().map(|node| parents.estimates[node.parent as usize]));
        heuristic.update_batch(space, &Children { parents: &parents.nodes, nodes }, estimates);
        let made = Expansion { generated: nodes.len() as u64, ..self.prune(children, bound) };
        children.automaton_states.clear();
        if let Some((states, _)) = automaton {
            children.automaton_states.extend(children.nodes.iter().filter_map(|node| {
                let mv = node.last.map_or(0, |mv| space.move_number(mv));
                Some(states[state_of(node.parent as usize)?.transition(mv) as usize])
            }));
        }
        made
    }

    /// Drops the nodes beyond `bound`, and brings the goals to the front.
    #[inline(always)]
    fn prune(&self, layer: &mut <Self as Kernel>::Layer, bound: Cost) -> Expansion {
        let stop = self.heuristic.check_evaluations().err().map(Stop::from);
        let mut result = Expansion { stop, ..Expansion::default() };
        let mut survivors = [0; PRUNED_TOGETHER];
        for first in (0..layer.nodes.len()).step_by(PRUNED_TOGETHER) {
            // Only indices are written for every node, so no branch depends on an estimate and
            // only the survivors are moved.
            let nodes = layer.nodes[first..].iter().zip(&layer.estimates[first..]);
            let mut count = 0;
            for (offset, (node, estimate)) in nodes.take(PRUNED_TOGETHER).enumerate() {
                let total = node.cost.saturating_add(estimate.cost);
                let survives = total <= bound.min(DEAD_END - 1);
                result.next_bound =
                    result.next_bound.min(select_unpredictable(survives, DEAD_END, total));
                survivors[count % PRUNED_TOGETHER] = offset as u8;
                count += usize::from(survives);
            }
            for &offset in &survivors[..count] {
                let index = first + usize::from(offset);
                layer.nodes.swap(result.kept, index);
                layer.estimates[result.kept] = layer.estimates[index];
                result.kept += 1;
            }
        }
        layer.nodes.truncate(result.kept);
        for index in 0..result.kept {
            if self.space.is_goal(&layer.nodes[index].state) {
                layer.nodes.swap(result.goals, index);
                layer.estimates.swap(result.goals, index);
                result.goals += 1;
            }
        }
        result
    }
}

/// The nodes of one depth. Their estimates lie apart, so that a heuristic gets them as a slice.
#[derive(Debug)]
pub struct Layer<S, M, Memo> {
    nodes: Vec<Node<S, M>>,
    estimates: Vec<Estimate<Memo>>,
    /// Empty unless an automaton prunes.
    automaton_states: Vec<AutomatonState>,
}

impl<S, M, Memo> Layer<S, M, Memo> {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }
}

impl<S, M, Memo> Default for Layer<S, M, Memo> {
    fn default() -> Self {
        Self { nodes: Vec::new(), estimates: Vec::new(), automaton_states: Vec::new() }
    }
}

impl<P: StateSpace, H: Heuristic<P>> Kernel for GenericKernel<'_, P, H> {
    type Move = P::Move;
    type Layer = Layer<P::State, P::Move, H::Memo>;
    type Scratch = ();

    fn plant(&self, bound: Cost, layer: &mut Self::Layer) -> Expansion {
        let start = Node { state: self.start.clone(), cost: 0, last: None, parent: 0 };
        let estimate = self.heuristic.evaluate(self.space, &self.start);
        *layer = Layer { nodes: vec![start], estimates: vec![estimate], ..Layer::default() };
        self.prune(layer, bound)
    }

    fn expand(
        &self,
        parents: &Self::Layer,
        batch: Range<usize>,
        horizon: Horizon,
        children: &mut Self::Layer,
        _: &mut (),
    ) -> Expansion {
        let pruning = self.pruning.as_ref().filter(|_| !horizon.keeps_duplicates);
        let automaton = pruning.map(|it| (it.automaton.states(), it.start));
        self.instructions.run(
            #[inline(always)]
            || self.make_children(parents, batch, horizon.bound, automaton, children),
        )
    }

    fn parent(&self, layer: &Self::Layer, index: usize) -> usize {
        layer.nodes.get(index).map_or(0, |node| node.parent as usize)
    }

    fn solution(&self, path: &[(&Self::Layer, usize)]) -> (Vec<P::Move>, Cost) {
        let nodes = || path.iter().filter_map(|&(layer, index)| layer.nodes.get(index));
        let moves = nodes().filter_map(|node| node.last).collect();
        let cost = nodes().next_back().map_or(0, |goal| goal.cost);
        (moves, cost)
    }

    fn is_admissible(&self) -> bool {
        self.heuristic.is_admissible(self.space)
    }

    fn node_bytes(&self) -> usize {
        size_of::<Node<P::State, P::Move>>()
            + size_of::<Estimate<H::Memo>>()
            + self.space.heap_bytes(&self.start)
    }

    /// The move's place among the parent's moves.
    fn step_name(
        &self,
        parents: &Self::Layer,
        children: &Self::Layer,
        index: usize,
    ) -> Option<u32> {
        let child = &children.nodes[index];
        let parent = &parents.nodes[child.parent as usize];
        let place = self.space.moves(&parent.state).position(|mv| Some(mv) == child.last)?;
        place.try_into().ok()
    }

    fn batch_size(&self) -> usize {
        self.heuristic.batching().parents_or((BATCH_BYTES / self.node_bytes()).clamp(1, 128))
    }

    fn wants_dives(&self) -> bool {
        self.pruning.is_some()
    }

    fn wants_order(&self) -> bool {
        self.pruning.is_some()
    }

    fn order(&self, layer: &mut Self::Layer, count: usize, batch: usize) {
        let Layer { nodes, estimates, automaton_states } = layer;
        let totals = nodes[..count].iter().zip(&*estimates).map(|(node, it)| node.cost + it.cost);
        sort_by_swaps(totals.map(|total| total as usize).collect(), batch, &mut |one, other| {
            nodes.swap(one, other);
            estimates.swap(one, other);
            if !automaton_states.is_empty() {
                automaton_states.swap(one, other);
            }
        });
    }
}
