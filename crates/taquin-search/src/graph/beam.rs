//! Beam search.

use taquin_core::{Control, Cost, DEAD_END, Estimate, Heuristic, Meter, StateSpace, Stop};

use super::open::Open;
use super::store::{Id, Store};
use crate::key::Key;
use crate::{Algorithm, Outcome, first_bound};

/// Breadth-first search that keeps only the most promising states of each depth, and never
/// returns to a state that it has kept. It may give up on a solvable state.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    width: usize,
}

impl Beam {
    /// A beam that keeps `width` states a depth, and at least one.
    pub fn new(width: usize) -> Self {
        Self { width: width.max(1) }
    }
}

/// A child that is not stored unless it makes the cut.
struct Candidate<M, Memo> {
    parent: Id,
    mv: M,
    cost: Cost,
    estimate: Estimate<Memo>,
}

impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for Beam {
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        let mut meter = Meter::start(control);
        let mut store = Store::new(space, start);
        let ending = self.find_goal(space, heuristic, &mut store, &mut meter);
        let lower_bound = first_bound(space, heuristic, start);
        match ending {
            Ok(goal) => Outcome::solved(store.solution(space, goal), lower_bound, meter.counters()),
            Err(stop) => store.end(space, Outcome::stopped(stop, lower_bound, meter.counters())),
        }
    }
}

impl Beam {
    fn find_goal<P: StateSpace, H: Heuristic<P>>(
        &self,
        space: &P,
        heuristic: &H,
        store: &mut Store<P::State, P::Move>,
        meter: &mut Meter<'_>,
    ) -> Result<Id, Stop> {
        if space.is_goal(&store.node(0).state) {
            return Ok(0);
        }
        let mut beam = vec![(0, heuristic.evaluate(space, &store.node(0).state))];
        beam.retain(|(_, estimate)| estimate.cost != DEAD_END);
        while !beam.is_empty() {
            let mut ranked = Open::new();
            let beam_bytes = size_of_val(&beam[..]);
            for (parent, estimate) in beam.drain(..) {
                let (mut generated, mut goal) = (0, None);
                for (mv, child, cost) in store.children(space, parent) {
                    generated += 1;
                    let estimate =
                        heuristic.update(space, &store.node(parent).state, estimate, mv, &child);
                    if space.is_goal(&child) {
                        goal = Some((mv, child, cost));
                    } else if estimate.cost != DEAD_END {
                        ranked.push(
                            cost.saturating_add(estimate.cost),
                            Candidate { parent, mv, cost, estimate },
                        );
                    }
                }
                let counted = store.account(meter, generated, beam_bytes + ranked.bytes());
                if let Some((mv, child, cost)) = goal {
                    return Ok(store.insert(Key::of(&child), child, parent, Some(mv), cost));
                }
                counted?;
            }
            while let Some((_, Candidate { parent, mv, cost, estimate })) =
                ranked.pop().filter(|_| beam.len() < self.width)
            {
                let child = space.child(&store.node(parent).state, mv);
                beam.extend(store.insert_new(child, parent, mv, cost).map(|id| (id, estimate)));
                // A wide beam takes long to fill, and grows the store as it does.
                if beam.len() % 64 == 0 {
                    meter.check()?;
                    store.hold(meter, size_of_val(&beam[..]) + ranked.bytes())?;
                }
            }
        }
        Err(Stop::GaveUp)
    }
}
