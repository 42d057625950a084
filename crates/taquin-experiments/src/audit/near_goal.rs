//! The states nearest a goal. A random sample all but never has them, and they show an
//! overestimate best, since their true costs are small and cheap to find.

use std::collections::{BTreeMap, HashSet};

use taquin_core::{Batched, Batching, Control, Cost, EvaluationError, Heuristic, StateSpace};
use taquin_search::{Algorithm, Beam, Greedy, Outcome};

use crate::batches::parents_in_batch;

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

/// Up to `count` states around the goal that a search reaches from `start`, if any, nearest
/// first. Each has a cost that is no lower than its true one.
pub(super) fn surroundings<P: StateSpace>(
    space: &P,
    heuristic: &impl Heuristic<P>,
    start: Option<&P::State>,
    count: usize,
) -> Vec<(P::State, Cost)> {
    let goal = start.and_then(|start| {
        let outcome = hunt(space, heuristic, start);
        Some(outcome.moves()?.iter().fold(start.clone(), |state, &mv| space.child(&state, mv)))
    });
    nearest::<P>(goal.into_iter(), |state| neighbours_that_lead_back(space, state), count)
}

/// The heuristic's updates are under suspicion, so each state is evaluated from scratch.
fn hunt<P: StateSpace>(
    space: &P,
    heuristic: &impl Heuristic<P>,
    start: &P::State,
) -> Outcome<P::Move> {
    let control = Control::new().with_node_limit(HUNT_NODES).with_memory_limit(HUNT_BYTES);
    if heuristic.batching() == Batching::Optional {
        let estimate = |state: &P::State| heuristic.evaluate(space, state).cost;
        return Greedy::new().search(space, &estimate, start, &control);
    }
    let values = Batched::new(|states: &[P::State]| -> Result<Vec<f64>, EvaluationError> {
        let estimates = heuristic.evaluate_batch(space, states)?;
        Ok(estimates.into_iter().map(|it| heuristic.real_value(it)).collect())
    });
    Beam::new(parents_in_batch(space, heuristic, start)).search(space, &values, start, &control)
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
