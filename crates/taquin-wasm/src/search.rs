//! A search that JavaScript advances.

use std::fmt::Debug;

use serde::Serialize;
use taquin::{Control, Solution, Solve, solving};
use wasm_bindgen::prelude::*;

use crate::limits::{HINT_TIME, SOLVE_TIME, control, control_within};
use crate::values::{Thrown, to_js};

/// A large board's whole solution would take frames to hand over.
const HINT_MOVES: usize = 100;

/// A search that a limit only pauses. Call `free` when you are done with it.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Search(Box<dyn AnySearch>);

/// A search of any puzzle.
trait AnySearch: Debug {
    fn advance(&mut self, control: &Control) -> Thrown<JsValue>;
    fn has_ended(&self) -> bool;
}

impl<M: Copy + Send + Serialize> AnySearch for solving::Search<M> {
    fn advance(&mut self, control: &Control) -> Thrown<JsValue> {
        to_js(&self.advance(control)?)
    }

    fn has_ended(&self) -> bool {
        self.has_ended()
    }
}

impl Search {
    pub(crate) fn new<M: Copy + Send + Serialize>(search: solving::Search<M>) -> Self {
        Self(Box::new(search))
    }

    /// Its outcome within `limits`, or within the usual time if none is given.
    pub(crate) fn finish(mut self, limits: Option<JsValue>) -> Thrown<JsValue> {
        self.0.advance(&control_within(limits, SOLVE_TIME)?)
    }
}

/// What `hints` make of `position` within `limits`, with the first of its moves.
pub(crate) fn hint<S: Solve<Puzzle: solving::Playable, Move: Serialize>>(
    hints: &mut solving::Hints<S>,
    position: &S::Start,
    limits: Option<JsValue>,
) -> Thrown<JsValue> {
    let outcome = hints.think(position, &control_within(limits, HINT_TIME)?)?;
    let start = |moves: &[S::Move]| moves.iter().copied().take(HINT_MOVES).collect();
    to_js(&outcome.map_solutions(|whole| Solution::new(start(whole.moves()), whole.cost())))
}

#[wasm_bindgen]
impl Search {
    /// Goes on until it ends or a limit is reached. The outcome has the best solution and the bound so
    /// far, and counts all the work since the beginning.
    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn advance(
        &mut self,
        #[wasm_bindgen(unchecked_optional_param_type = "Limits")] limits: Option<JsValue>,
    ) -> Thrown<JsValue> {
        self.0.advance(&control(limits)?)
    }

    /// Whether more work would change nothing.
    #[wasm_bindgen(getter, js_name = hasEnded)]
    pub fn has_ended(&self) -> bool {
        self.0.has_ended()
    }
}
