//! An exact table round the goal, in which a search can end (Dillenburg and Nelson 1994).

use std::fmt;

use taquin_core::{Control, Cost, DEAD_END, Error, Meter, Predecessors, StateSpace, Stop};

use super::node::Id;
use super::open::Open;
use super::store::Store;
use crate::key::Key;
use crate::outcome::Solution;

/// Every state within some cost of a goal, with its cheapest way there.
///
/// A search that meets one of them is done. That spares it the last steps, and any errors that its heuristic
/// makes near the goal. One perimeter serves any number of searches and threads.
pub struct Perimeter<P: StateSpace> {
    space: P,
    radius: Cost,
    /// `None` if there are no goals.
    store: Option<Store<P::State, P::Move>>,
}

impl<P: Predecessors + PartialEq> Perimeter<P> {
    /// The states whose distance is at most `radius`. The limits of `control` apply as to a search.
    pub fn build(space: P, radius: Cost, control: &Control) -> Result<Self, Error> {
        let radius = radius.min(DEAD_END - 2);
        let mut store = Store::backward(&space);
        let grown = store.iter_mut().try_for_each(|store| grow(&space, store, radius, control));
        grown.map(|()| Self { space, radius, store }).map_err(Error::Stopped)
    }
}

/// Dijkstra's algorithm, backwards.
fn grow<P: Predecessors>(
    space: &P,
    store: &mut Store<P::State, P::Move>,
    radius: Cost,
    control: &Control,
) -> Result<(), Stop> {
    let meter = &mut Meter::start(control);
    let mut open = Open::new();
    for goal in space.goals() {
        store.reach_backward(goal, None, 0).into_iter().for_each(|id| open.push(0, id));
        store.count_expansion(meter, 1, open.bytes())?;
    }
    while let Some((distance, id)) = open.pop() {
        if !store.close(id) {
            continue;
        }
        let state = store.state(id).clone();
        let mut generated = 0;
        for (earlier, step) in space.predecessors(&state) {
            let cost = step.saturating_add(distance);
            generated += 1;
            if cost <= radius
                && let Some(earlier) = store.reach_backward(earlier, Some(id), cost)
            {
                open.push(cost, earlier);
            }
        }
        store.count_expansion(meter, generated, open.bytes())?;
    }
    Ok(())
}

impl<P: StateSpace> Perimeter<P> {
    /// The cost from `state` to a goal, or `None` if that is more than the radius.
    pub fn distance(&self, state: &P::State) -> Option<Cost> {
        let store = self.store.as_ref()?;
        Some(store.cost(store.id_of(state)?))
    }

    /// The number of states in it.
    pub fn state_count(&self) -> usize {
        self.store.as_ref().map_or(0, Store::len)
    }

    /// The memory that they take.
    pub fn bytes(&self) -> u64 {
        self.store.as_ref().map_or(0, Store::bytes) as u64
    }
}

impl<P: StateSpace> fmt::Debug for Perimeter<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Perimeter");
        fields
            .field("radius", &self.radius)
            .field("states", &self.state_count())
            .finish_non_exhaustive()
    }
}

/// A batch search that ends in a [`Perimeter`]. One that was built for other rules is left out, with a notice.
pub struct WithPerimeter<'a, A, P: StateSpace> {
    pub(super) algorithm: A,
    pub(super) perimeter: &'a Perimeter<P>,
}

impl<'a, A, P: StateSpace + PartialEq> WithPerimeter<'a, A, P> {
    pub(super) fn target(&self, space: &P, control: &Control) -> Target<'a, P> {
        let is_own = self.perimeter.space == *space;
        if !is_own {
            control.notify(
                "the perimeter was built for other rules or another goal, so it is left out",
            );
        }
        Target(is_own.then_some(self.perimeter))
    }
}

impl<A: Clone, P: StateSpace> Clone for WithPerimeter<'_, A, P> {
    fn clone(&self) -> Self {
        Self { algorithm: self.algorithm.clone(), perimeter: self.perimeter }
    }
}

impl<A: fmt::Debug, P: StateSpace> fmt::Debug for WithPerimeter<'_, A, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("WithPerimeter").field(&self.algorithm).field(self.perimeter).finish()
    }
}

/// Where a search ends: in a perimeter if it has one, or else at a goal.
pub(super) struct Target<'a, P: StateSpace>(Option<&'a Perimeter<P>>);

impl<P: StateSpace> Target<'_, P> {
    pub(super) const GOAL: Self = Self(None);

    #[inline]
    fn store(&self) -> Option<&Store<P::State, P::Move>> {
        self.0?.store.as_ref()
    }

    /// Starts to load what [`distance`](Self::distance) will read for each of `keys`.
    #[inline]
    pub(super) fn prefetch(&self, keys: impl IntoIterator<Item = Key>) {
        if let Some(store) = self.store() {
            keys.into_iter().for_each(|key| store.prefetch_key_of_group(key));
        }
    }

    /// The cost from `state` to a goal, if the search ends there.
    #[inline]
    pub(super) fn distance(&self, space: &P, state: &P::State) -> Option<Cost> {
        match self.0 {
            Some(perimeter) => perimeter.distance(state),
            None => space.is_goal(state).then_some(0),
        }
    }

    /// No other state is nearer to a goal than this.
    #[inline]
    pub(super) fn least_beyond(&self) -> Cost {
        self.0.map_or(0, |perimeter| perimeter.radius + 1)
    }

    /// The solution through the node `id` of a search's `store`, which has a [`distance`](Self::distance).
    pub(super) fn solution(
        &self,
        space: &P,
        store: &Store<P::State, P::Move>,
        id: Id,
    ) -> Option<Solution<P::Move>> {
        let first_half = store.solution(space, id);
        let Some(own) = self.store() else { return Some(first_half) };
        own.finish(space, &first_half, own.id_of(store.state(id))?)
    }
}
