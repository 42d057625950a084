//! Estimates that earlier searches have raised.

use taquin_core::{Cost, Estimate, EvaluationError, Heuristic, StateSpace, Stop};

use crate::graph::{START, Store};
use crate::key::Key;
use crate::outcome::Outcome;

/// A value for some states. A [`Store`] holds them, as the costs of its nodes.
pub(crate) struct LearnedValues<P: StateSpace>(pub(crate) Option<Store<P::State, P::Move>>);

impl<P: StateSpace> LearnedValues<P> {
    pub(crate) fn get(&self, state: &P::State) -> Option<Cost> {
        let store = self.0.as_ref()?;
        Some(store.cost(store.id_of(state)?))
    }

    pub(crate) fn set(&mut self, space: &P, state: &P::State, value: Cost) -> Result<(), Stop> {
        let store = self.0.get_or_insert_with(|| Store::new(space, state));
        let key = Key::of(state);
        store.check_room()?;
        let id = store
            .find(key, state)
            .unwrap_or_else(|| store.insert(key, state.clone(), START, None, 0));
        store.set_path(id, START, None, value);
        Ok(())
    }

    /// As [`Store::end`].
    pub(crate) fn end(self, space: &P, outcome: Outcome<P::Move>) -> Outcome<P::Move> {
        self.0.into_iter().fold(outcome, |outcome, store| store.end(space, outcome))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, Store::bytes)
    }
}

/// The greater of a heuristic's estimate and the learned value.
pub(crate) struct Informed<'a, P: StateSpace, H>(pub(crate) &'a H, pub(crate) &'a LearnedValues<P>);

impl<P: StateSpace, H: Heuristic<P>> Heuristic<P> for Informed<'_, P, H> {
    type Memo = ();

    fn evaluate(&self, space: &P, state: &P::State) -> Estimate {
        self.0.evaluate(space, state).cost.max(self.1.get(state).unwrap_or(0)).into()
    }

    fn check_evaluations(&self) -> Result<(), EvaluationError> {
        self.0.check_evaluations()
    }
}
