//! A search that JavaScript advances.

use std::fmt;

use serde::Serialize;
use taquin::{Control, Outcome, Solution, Solve, solving};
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
trait AnySearch {
    fn advance(&mut self, control: &Control) -> Thrown<JsValue>;
    fn has_ended(&self) -> bool;
}

impl fmt::Debug for dyn AnySearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnySearch").field("has_ended", &self.has_ended()).finish()
    }
}

/// A search, and what turns each of its moves into that move's name.
impl<M: Copy + Send, N: Serialize, F: Fn(M) -> N> AnySearch for (solving::Search<M>, F) {
    fn advance(&mut self, control: &Control) -> Thrown<JsValue> {
        described(&self.0.advance(control)?, usize::MAX, &self.1)
    }

    fn has_ended(&self) -> bool {
        self.0.has_ended()
    }
}

/// `outcome`, with the names of the first `most_moves` of each solution.
fn described<M: Copy, N: Serialize>(
    outcome: &Outcome<M>,
    most_moves: usize,
    name: impl Fn(M) -> N,
) -> Thrown<JsValue> {
    let names = |moves: &[M]| moves.iter().take(most_moves).map(|&mv| name(mv)).collect();
    to_js(&outcome.map_solutions(|whole| Solution::new(names(whole.moves()), whole.cost())))
}

impl Search {
    pub(crate) fn new<M: Copy + Send, N: Serialize>(
        search: solving::Search<M>,
        name: impl Fn(M) -> N + 'static,
    ) -> Self {
        Self(Box::new((search, name)))
    }

    /// Its outcome within `limits`, or within the usual time if none is given.
    pub(crate) fn finish(mut self, limits: Option<JsValue>) -> Thrown<JsValue> {
        self.0.advance(&control_within(limits, SOLVE_TIME)?)
    }
}

/// What `hints` make of `position` within `limits`, with the first of its moves.
pub(crate) fn hint<S: Solve<Puzzle: solving::Playable>, N: Serialize>(
    hints: &mut solving::Hints<S>,
    position: &S::Start,
    limits: Option<JsValue>,
    name: impl Fn(S::Move) -> N,
) -> Thrown<JsValue> {
    described(&hints.think(position, &control_within(limits, HINT_TIME)?)?, HINT_MOVES, name)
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
