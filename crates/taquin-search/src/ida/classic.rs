//! Depth-first search, one child at a time.

use taquin_core::{Cost, DEAD_END, Estimate, Heuristic, Meter, StateSpace};

use super::driver::{Findings, Pass};

/// A child that is yet to be made: the depth of its parent, and its move.
type Pending<M> = (usize, M);

struct Frame<S, M, Memo> {
    state: S,
    cost: Cost,
    estimate: Estimate<Memo>,
    last: Option<M>,
}

pub(super) fn sweep<P: StateSpace, H: Heuristic<P>>(
    space: &P,
    heuristic: &H,
    start: &P::State,
    pass: &Pass,
    meter: &mut Meter<'_>,
) -> Findings<P::Move> {
    let mut found = Findings::new();
    let (bound, mut next_bound) = (pass.bound.min(DEAD_END - 1), DEAD_END);
    let frame_bytes = 2 * size_of::<Frame<P::State, P::Move, H::Memo>>() + space.heap_bytes(start);
    // Both stacks are on the heap, so that no depth can overflow the call stack.
    let mut path: Vec<Frame<P::State, P::Move, H::Memo>> = Vec::new();
    let mut pending: Vec<Pending<P::Move>> = Vec::new();
    let estimate = heuristic.evaluate(space, start);
    let (mut node, mut generated) =
        (Frame { state: start.clone(), cost: 0, estimate, last: None }, 0);
    loop {
        let total = node.cost.saturating_add(node.estimate.cost);
        if total > bound {
            next_bound = next_bound.min(total);
        } else if space.is_goal(&node.state) {
            found.add(
                path.iter().chain([&node]).filter_map(|frame| frame.last).collect(),
                node.cost,
            );
            if !pass.all {
                break;
            }
        } else {
            let first = pending.len();
            pending.extend(space.moves_after(&node.state, node.last).map(|mv| (path.len(), mv)));
            pending[first..].reverse();
            path.push(node);
            let bytes = path.len() * frame_bytes + found.bytes;
            let counted = meter.count(1, std::mem::take(&mut generated));
            if let Err(stop) = counted.and_then(|()| meter.hold(bytes)) {
                found.stop = Some(stop);
                break;
            }
        }
        let Some((depth, mv)) = pending.pop() else { break };
        path.truncate(depth + 1);
        let parent = &path[depth];
        let state = space.child(&parent.state, mv);
        let estimate = heuristic.update(space, &parent.state, parent.estimate, mv, &state);
        let cost = parent.cost.saturating_add(space.cost(&parent.state, mv));
        (node, generated) = (Frame { state, cost, estimate, last: Some(mv) }, generated + 1);
    }
    // The sweep is over, so a limit can wait for the next one.
    let _ = meter.count(0, generated);
    Findings { next_bound, ..found }
}
