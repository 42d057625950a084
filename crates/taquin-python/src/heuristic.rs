//! A built-in heuristic or a Python function as one type, so that each algorithm is compiled once for a space.

use std::sync::Arc;

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use taquin::heuristics::{Batched, Batching, Children, MoveValues};
use taquin::{Control, Encodable, Error, Estimate, EvaluationError, Heuristic};

use crate::call::Call;
use crate::callback::call_back;
use crate::kinds::{Kind, Move, State};
use crate::request::Function;
use crate::rows::Rows;

type Values<'a, S> = Box<dyn Fn(&[S]) -> Result<Vec<f64>, Error> + Sync + 'a>;

pub(crate) struct AnyHeuristic<'a, K: Kind> {
    source: Source<'a, K>,
    is_admissible: bool,
}

enum Source<'a, K: Kind> {
    BuiltIn(BuiltIn<K>),
    States(Batched<Values<'a, State<K>>>),
    Moves(MoveValues<Move<K>, Values<'a, State<K>>>),
}

/// It has the functions' type of memo, and no use for it.
struct BuiltIn<K: Kind>(Option<Arc<K::Heuristic>>);

impl<K: Kind> Heuristic<K::Space> for BuiltIn<K> {
    type Memo = f32;

    fn evaluate(&self, space: &K::Space, state: &State<K>) -> Estimate<f32> {
        Estimate { cost: self.0.as_ref().map_or(0, |it| it.evaluate(space, state).cost), memo: 0.0 }
    }

    fn is_consistent(&self, space: &K::Space) -> bool {
        self.0.as_ref().is_none_or(|it| it.is_consistent(space))
    }

    fn is_consistent_backwards(&self, space: &K::Space, control: &Control) -> bool {
        self.0.as_ref().is_none_or(|it| it.is_consistent_backwards(space, control))
    }
}

impl<'a, K: Kind> AnyHeuristic<'a, K> {
    /// `None` is for an algorithm that needs no heuristic.
    pub(crate) fn built_in(space: &K::Space, heuristic: Option<Arc<K::Heuristic>>) -> Self {
        let is_admissible = heuristic.as_ref().is_none_or(|it| it.is_admissible(space));
        Self { source: Source::BuiltIn(BuiltIn(heuristic)), is_admissible }
    }

    pub(crate) fn of_function(
        space: &'a K::Space,
        function: &'a Function,
        is_admissible: bool,
        call: &'a Call,
    ) -> Self {
        let values: Values<'a, State<K>> = Box::new(move |states| {
            let (rows, evaluate) = (Rows::of(space, states)?, function.evaluate.clone());
            call.in_python(move |py| {
                let values = call_back(evaluate.bind(py), (rows,))?;
                Ok(values.extract::<PyReadonlyArray1<'_, f64>>()?.as_slice()?.to_vec())
            })
        });
        let source = match function.has_move_values {
            true => Source::Moves(MoveValues::new(space.all_moves(), values)),
            false => Source::States(Batched::new(values)),
        };
        Self { source, is_admissible }
    }
}

macro_rules! forward {
    ($($method:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        fn $method(&self, $($argument: $type),*) -> $result {
            match &self.source {
                Source::BuiltIn(it) => Heuristic::<K::Space>::$method(it, $($argument),*),
                Source::States(it) => Heuristic::<K::Space>::$method(it, $($argument),*),
                Source::Moves(it) => Heuristic::<K::Space>::$method(it, $($argument),*),
            }
        }
    )*};
}

type Estimates = Result<Vec<Estimate<f32>>, EvaluationError>;

impl<K: Kind> Heuristic<K::Space> for AnyHeuristic<'_, K> {
    type Memo = f32;

    forward! {
        evaluate(space: &K::Space, state: &State<K>) -> Estimate<f32>;
        update_batch(space: &K::Space, children: &Children<'_, K::Space>, estimates: &mut [Estimate<f32>]) -> ();
        evaluate_batch(space: &K::Space, states: &[State<K>]) -> Estimates;
        evaluate_moves(space: &K::Space, parents: &[State<K>]) -> Estimates;
        is_consistent(space: &K::Space) -> bool;
        is_consistent_backwards(space: &K::Space, control: &Control) -> bool;
        batching() -> Batching;
        real_value(estimate: Estimate<f32>) -> f64;
        check_evaluations() -> Result<(), EvaluationError>;
    }

    fn is_admissible(&self, _: &K::Space) -> bool {
        self.is_admissible
    }
}
