//! Searches that ignore the heuristic.

use taquin_core::{Blind, Control, Cost, DEAD_END, Heuristic, Meter, StateSpace};

use super::node::START;
use super::store::Store;
use crate::algorithm::{Algorithm, refusal};
use crate::outcome::Outcome;

/// Breadth-first search. It finds the fewest moves, and calls them optimal when every move that it
/// saw had the same cost.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Bfs;

impl Bfs {
    /// The algorithm.
    pub fn new() -> Self {
        Self
    }
}

impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for Bfs {
    fn search(&self, space: &P, _: &H, start: &P::State, control: &Control) -> Outcome<P::Move> {
        if let Some(outcome) = refusal(space, &Blind, start) {
            return outcome;
        }
        let mut meter = Meter::start(control);
        let mut store = Store::new(space, start);
        let mut depth: Cost = 0;
        let mut layer_end = 1;
        let mut cheapest_move = DEAD_END;
        let mut children = Vec::new();
        // The store is the queue. A goal counts only when its turn comes: by then every shorter
        // path has been extended, so no cheaper move can be hiding on the way to another goal.
        for id in START.. {
            if id as usize == store.len() {
                break;
            } else if id as usize == layer_end {
                depth += 1;
                layer_end = store.len();
                meter.set_bound(depth);
            }
            let lower_bound = depth.saturating_mul(cheapest_move).min(DEAD_END - 1);
            if space.is_goal(store.state(id)) {
                return Outcome::solved(store.solution(space, id), lower_bound, meter.counters());
            }
            children.extend(store.children(space, id));
            let generated = children.len();
            let cost_here = store.cost(id);
            for (mv, child, cost) in children.drain(..) {
                cheapest_move = cheapest_move.min(cost - cost_here);
                store.insert_new(child, id, mv, cost);
            }
            if let Err(stop) = store.count_expansion(&mut meter, generated, 0) {
                return store.end(space, Outcome::stopped(stop, lower_bound, meter.counters()));
            }
        }
        Outcome::exhausted(meter.counters())
    }
}

/// Depth-first search that visits no state twice. It is complete on a finite space, and its
/// solutions may be very long.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Dfs;

impl Dfs {
    /// The algorithm.
    pub fn new() -> Self {
        Self
    }
}

impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for Dfs {
    fn search(&self, space: &P, _: &H, start: &P::State, control: &Control) -> Outcome<P::Move> {
        if let Some(outcome) = refusal(space, &Blind, start) {
            return outcome;
        }
        let mut meter = Meter::start(control);
        let mut store = Store::new(space, start);
        let mut stack = vec![START];
        let mut ended = Ok(space.is_goal(start).then_some(START));
        let mut children = Vec::new();
        while ended == Ok(None)
            && let Some(id) = stack.pop()
        {
            children.extend(store.children(space, id));
            let generated = children.len();
            let mut goal = None;
            for (mv, child, cost) in children.drain(..).rev() {
                let is_goal = space.is_goal(&child);
                let child = store.insert_new(child, id, mv, cost);
                goal = child.filter(|_| is_goal).or(goal);
                stack.extend(child);
            }
            let counted = store.count_expansion(&mut meter, generated, size_of_val(&stack[..]));
            ended = if goal.is_some() { Ok(goal) } else { counted.map(|()| None) };
        }
        let outcome = store.outcome(space, ended, 0, true, &meter);
        store.end(space, outcome)
    }
}
