//! The states nearest a goal. A random sample all but never has them, and they show an
//! overestimate best, since their true costs are small and cheap to find.

use std::collections::{BTreeMap, HashMap, HashSet};

use taquin_core::{Control, Cost, Heuristic, StateSpace};
use taquin_search::{Algorithm, Greedy};

/// What is spent on finding a goal in a space that does not name one.
const HUNT_NODES: u64 = 1_000_000;
const HUNT_BYTES: u64 = 256 << 20;

/// The `count` states nearest to `goals`, with their costs: Dijkstra's algorithm, backwards.
pub(super) fn nearest<P: StateSpace>(
    goals: impl Iterator<Item = P::State>,
    predecessors: impl Fn(&P::State) -> Vec<(P::State, Cost)>,
    count: usize,
) -> Vec<(P::State, Cost)> {
    let mut open = BTreeMap::from([(0, Vec::from_iter(goals.take(count)))]);
    let mut closed = HashSet::new();
    let mut found = Vec::new();
    while let Some((cost, states)) = open.pop_first() {
        for state in states.into_iter().filter(|state| closed.insert(state.clone())) {
            if found.len() == count {
                return found;
            }
            for (earlier, step) in predecessors(&state) {
                open.entry(step.saturating_add(cost)).or_default().push(earlier);
            }
            found.push((state, cost));
        }
    }
    found
}

/// Some states around one goal, each with a cost that is no lower than its true one.
pub(super) struct Surroundings<P: StateSpace> {
    /// The nearest first, so that counterexamples come in a fixed order.
    order: Vec<P::State>,
    costs: HashMap<P::State, Cost>,
}

impl<P: StateSpace> Surroundings<P> {
    /// Up to `count` states around the goal that a greedy search reaches from `start`, if any.
    pub(super) fn find(
        space: &P,
        heuristic: &impl Heuristic<P>,
        start: Option<&P::State>,
        count: usize,
    ) -> Self {
        let goal = start.and_then(|start| find_goal(space, heuristic, start));
        let predecessors = |state: &P::State| neighbours_that_lead_back(space, state);
        let found = nearest::<P>(goal.into_iter(), predecessors, count);
        let order = found.iter().map(|(state, _)| state.clone()).collect();
        Self { order, costs: HashMap::from_iter(found) }
    }

    /// Takes `state` out, if it is here, and returns its cost.
    pub(super) fn take(&mut self, state: &P::State) -> Option<Cost> {
        self.costs.remove(state)
    }

    /// The states that were not taken out.
    pub(super) fn into_rest(self) -> impl Iterator<Item = (P::State, Cost)> {
        let Self { order, mut costs } = self;
        order.into_iter().filter_map(move |state| costs.remove_entry(&state))
    }
}

fn find_goal<P: StateSpace>(
    space: &P,
    heuristic: &impl Heuristic<P>,
    start: &P::State,
) -> Option<P::State> {
    // The heuristic's updates are under suspicion, so each state is evaluated from scratch.
    let guide = |state: &P::State| heuristic.evaluate(space, state).cost;
    let control = Control::new().with_node_limit(HUNT_NODES).with_memory_limit(HUNT_BYTES);
    let outcome = Greedy::new().search(space, &guide, start, &control);
    Some(outcome.moves()?.iter().fold(start.clone(), |state, &mv| space.child(&state, mv)))
}

/// The only predecessors that forward moves can show.
fn neighbours_that_lead_back<P: StateSpace>(space: &P, state: &P::State) -> Vec<(P::State, Cost)> {
    let with_way_back = |child: P::State| {
        let ways_back = space.moves(&child).filter(|&mv| space.child(&child, mv) == *state);
        let cost = ways_back.map(|mv| space.cost(&child, mv)).min()?;
        Some((child, cost))
    };
    space.moves(state).map(|mv| space.child(state, mv)).filter_map(with_way_back).collect()
}
