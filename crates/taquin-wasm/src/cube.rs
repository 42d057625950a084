//! Rubik's cube.

use std::convert::identity;

use taquin::cube::{self, Cube, CubeAlgorithmKind, CubeHints, Turn, TurnMetric, random_scramble};
use taquin::{Control, Cost};
use wasm_bindgen::prelude::*;

use crate::search::{Search, hint};
use crate::seed::Seed;
use crate::values::{Thrown, from_js_or_default, moves_text, text, verdict};

/// Solves Rubik's cube. A cube is a scramble such as "R U R' F2", 54 facelets, or Reid's 20 pieces.
#[wasm_bindgen]
#[derive(Debug)]
pub struct CubeSolver {
    hints: CubeHints,
}

#[derive(Default, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct CubeSettings {
    algorithm: Option<CubeAlgorithmKind>,
    metric: Option<TurnMetric>,
    max_length: Option<Cost>,
}

#[wasm_bindgen]
impl CubeSolver {
    /// By default it finds at most 20 face turns, by two-phase.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "CubeSettings")] settings: Option<JsValue>,
    ) -> Thrown<Self> {
        let settings: CubeSettings = from_js_or_default("settings", settings)?;
        let solver = cube::CubeSolver::new()
            .with_algorithm(settings.algorithm.unwrap_or(CubeAlgorithmKind::TwoPhase))
            .with_metric(settings.metric.unwrap_or_default());
        let solver =
            settings.max_length.into_iter().fold(solver, cube::CubeSolver::with_max_length);
        Ok(Self { hints: CubeHints::new(solver) })
    }

    /// Builds now the tables that many cubes, or a hard one, would need.
    pub fn prepare(&self) -> Thrown<()> {
        Ok(self.hints.solver().prepare(&Control::new())?)
    }

    /// Solves `cube`. If no limit is given, it is 10 seconds.
    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn solve(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] cube: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Limits")] limits: Option<JsValue>,
    ) -> Thrown<JsValue> {
        self.begin(cube)?.finish(limits)
    }

    /// A search for `cube`, to be advanced a step at a time.
    pub fn begin(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] cube: JsValue,
    ) -> Thrown<Search> {
        Ok(Search::new(
            self.hints.solver().begin_instance(&text("cube", &cube)?.parse()?)?,
            identity,
        ))
    }

    /// Thinks about the player's `cube`, by default for 4 ms. The hint is the first of the moves.
    /// Calls add up, survive a player who strays or undoes, and never lead in circles.
    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn hint(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] cube: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Limits")] limits: Option<JsValue>,
    ) -> Thrown<JsValue> {
        hint(&mut self.hints, &read(&cube)?, limits, identity)
    }

    /// Whether the face turns `moves` solve `cube`.
    #[wasm_bindgen(unchecked_return_type = "Verdict")]
    pub fn check(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] cube: JsValue,
        #[wasm_bindgen(unchecked_param_type = "string | string[]")] moves: JsValue,
    ) -> Thrown<JsValue> {
        verdict(self.hints.solver().replay(&read(&cube)?, &turns(&moves)?))
    }

    /// The 54 facelets of `cube` after the face turns `moves`, in the order URFDLB.
    pub fn play(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] cube: JsValue,
        #[wasm_bindgen(unchecked_param_type = "string | string[]")] moves: JsValue,
    ) -> Thrown<String> {
        Ok(turns(&moves)?.into_iter().fold(read(&cube)?, |cube, turn| cube.turned(turn)).facelets())
    }

    /// Turns that lead to a uniformly random cube. A `seed`, which is a whole number, fixes them.
    pub fn scramble(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "number | bigint")] seed: Option<JsValue>,
    ) -> Thrown<String> {
        let turns = random_scramble(&mut Seed::read(seed)?.random());
        Ok(Vec::from_iter(turns.iter().map(Turn::to_string)).join(" "))
    }
}

fn read(cube: &JsValue) -> Thrown<Cube> {
    Ok(text("cube", cube)?.parse()?)
}

fn turns(moves: &JsValue) -> Thrown<Vec<Turn>> {
    Ok(moves_text(moves)?.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
}
