//! Puzzles that are given by their moves.

use js_sys::{JSON, Object, Reflect};
use taquin::puzzle::{self, Definition, Move, Position, Puzzle, PuzzleHints};
use taquin::{Control, StateSpace};
use wasm_bindgen::prelude::*;

use crate::limits::{SOLVE_TIME, control_within};
use crate::search::{Search, hint};
use crate::seed::Seed;
use crate::values::{Thrown, field, from_js, from_js_or_default, moves_text, verdict};

/// Solves a puzzle that is given by its moves. A position is a scramble or an alg such as "[R, U]2 F'", a
/// KPuzzle pattern, or the piece in each slot.
#[wasm_bindgen]
#[derive(Debug)]
pub struct PuzzleSolver {
    puzzle: Puzzle,
    hints: PuzzleHints,
}

#[derive(Default, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct PuzzleSettings {
    algorithm: Option<String>,
    metric: Option<String>,
    table_memory: Option<u64>,
    moves: Option<String>,
    goal: Option<String>,
}

impl PuzzleSettings {
    fn read(given: Option<JsValue>) -> Thrown<Self> {
        let Some(given) = given.as_ref().and_then(Object::try_from) else {
            return from_js_or_default("settings", given);
        };
        // These two take several forms, so a copy has them as text.
        let copy = Object::assign(&Object::new(), given);
        let moves = field(given, "moves").as_ref().map(moves_text).transpose()?;
        let goal = field(given, "goal").map(|goal| json_text("goal", &goal)).transpose()?;
        for (key, text) in [("moves", moves), ("goal", goal)] {
            // Setting a field of a plain object cannot fail.
            let _ = Reflect::set(&copy, &key.into(), &text.into());
        }
        from_js("settings", &copy)
    }
}

#[wasm_bindgen]
impl PuzzleSolver {
    /// `definition` is KPuzzle JSON, as an object or as text. It may also be the text of a `.tws`, GAP or
    /// CayleyPy file, lines of cycles, or a family such as "pancake:8".
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "string | object")] definition: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "PuzzleSettings")] settings: Option<JsValue>,
    ) -> Thrown<Self> {
        let settings = PuzzleSettings::read(settings)?;
        let (moves, goal) = (settings.moves, settings.goal);
        let metric = settings.metric.as_deref().map(str::parse).transpose()?;
        let algorithm = settings.algorithm.as_deref().map(str::parse).transpose()?;

        let definition = read_definition(&json_text("definition", &definition)?)?;
        let definition = metric.into_iter().fold(definition, Definition::with_metric);
        let definition = moves.as_deref().into_iter().fold(definition, Definition::with_moves);
        let definition = goal.as_deref().into_iter().fold(definition, Definition::with_goal_text);
        let puzzle = definition.build()?;
        let solver =
            puzzle::PuzzleSolver::new(&puzzle).with_algorithm(algorithm.unwrap_or_default());
        let solver =
            settings.table_memory.into_iter().fold(solver, puzzle::PuzzleSolver::with_table_memory);
        Ok(Self { puzzle, hints: PuzzleHints::new(solver) })
    }

    /// Builds now the tables that many positions, or a hard one, would need.
    pub fn prepare(&self) -> Thrown<()> {
        Ok(self.hints.solver().prepare(&Control::new())?)
    }

    /// Solves `position`: optimally if a proof is within the limits, and otherwise in few moves. If no limit
    /// is given, it is 10 seconds.
    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn solve(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string | object")] position: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Limits")] limits: Option<JsValue>,
    ) -> Thrown<JsValue> {
        self.begin(position)?.finish(limits)
    }

    /// A search for `position`, to be advanced a step at a time.
    pub fn begin(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string | object")] position: JsValue,
    ) -> Thrown<Search> {
        Ok(Search::new(self.hints.solver().begin(&self.position(&position)?)?, self.namer()))
    }

    /// Thinks about the player's `position`, by default for 4 ms. The hint is the first of the moves.
    /// Calls add up, survive a player who strays or undoes, and never lead in circles.
    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn hint(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string | object")] position: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Limits")] limits: Option<JsValue>,
    ) -> Thrown<JsValue> {
        let (position, name) = (self.position(&position)?, self.namer());
        hint(&mut self.hints, &position, limits, name)
    }

    /// Whether `moves` solve `position`.
    #[wasm_bindgen(unchecked_return_type = "Verdict")]
    pub fn check(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string | object")] position: JsValue,
        #[wasm_bindgen(unchecked_param_type = "string | string[]")] moves: JsValue,
    ) -> Thrown<JsValue> {
        verdict(self.hints.solver().replay(&self.position(&position)?, &self.moves(&moves)?))
    }

    /// The piece in each slot after `moves`, as a text that the other calls read.
    pub fn play(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string | object")] position: JsValue,
        #[wasm_bindgen(unchecked_param_type = "string | string[]")] moves: JsValue,
    ) -> Thrown<String> {
        let (start, moves) = (self.position(&position)?, self.moves(&moves)?);
        let position = moves.into_iter().fold(start, |at, mv| self.puzzle.child(&at, mv));
        Ok(self.puzzle.unambiguous_text(&position))
    }

    /// Moves that lead to a uniformly random position. A `seed`, which is a whole number, fixes them. If no
    /// limit is given, it is 10 seconds.
    pub fn scramble(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "number | bigint")] seed: Option<JsValue>,
        #[wasm_bindgen(unchecked_optional_param_type = "Limits")] limits: Option<JsValue>,
    ) -> Thrown<String> {
        let control = control_within(limits, SOLVE_TIME)?;
        let moves = self.hints.solver().scramble(&mut Seed::read(seed)?.random(), &control)?;
        Ok(self.puzzle.scramble_text(&moves))
    }
}

impl PuzzleSolver {
    fn position(&self, value: &JsValue) -> Thrown<Position> {
        Ok(self.puzzle.position(&json_text("position", value)?)?)
    }

    fn moves(&self, value: &JsValue) -> Thrown<Vec<Move>> {
        Ok(self.puzzle.read_moves(&moves_text(value)?)?)
    }

    fn namer(&self) -> impl Fn(Move) -> String + use<> {
        let puzzle = self.puzzle.clone();
        move |mv| puzzle.move_name(mv).into()
    }
}

/// No file format is one word without brackets, as a family's name is.
fn read_definition(text: &str) -> Thrown<Definition> {
    let is_name = !text.trim().contains(|it: char| it.is_whitespace() || "({[".contains(it));
    Ok(if is_name { Definition::named(text.trim())? } else { text.parse()? })
}

/// A string as it is, or an object as JSON. A `KPattern` of cubing.js stands for its data.
fn json_text(name: &str, value: &JsValue) -> Thrown<String> {
    let value = &field(value, "patternData").unwrap_or_else(|| value.clone());
    let json = || JSON::stringify(value).ok().filter(|_| value.is_object())?.as_string();
    let refusal = || JsError::new(&format!("{name}: give a string or a plain object"));
    value.as_string().or_else(json).ok_or_else(refusal)
}
