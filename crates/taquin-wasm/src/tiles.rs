//! Sliding tiles.

use std::convert::identity;
use std::time::Duration;

use serde::Serialize;
use taquin::{
    BlankMove, Board, Control, Cost, Goal, Hints, Letters, Level, Reader, Settings, Shape, Solvers,
    TileMove,
};
use wasm_bindgen::prelude::*;

use crate::limits::control_within;
use crate::search::{Search, hint};
use crate::seed::Seed;
use crate::values::{Thrown, field, from_js, from_js_or_default, moves_text, text, to_js, verdict};

/// A scramble's bounds are worth this much of a wait, unless the caller says otherwise.
const SCRAMBLE_TIME: Duration = Duration::from_secs(1);

/// Solves sliding-tile boards of any size. It keeps the tables that it builds.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Solver {
    solvers: Solvers,
    hints: Option<Hints>,
}

/// The other algorithms cannot pause, and would only make the module larger.
#[derive(Default, serde::Deserialize)]
struct EngineSettings(#[serde(deserialize_with = "Settings::deserialize_for_engine")] Settings);

#[derive(Default, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct ScrambleOptions {
    level: Option<Level>,
    distances: Option<(Cost, Cost)>,
    /// It is read apart, to be given back in the same type.
    #[serde(rename = "seed")]
    _seed: Option<u64>,
}

#[derive(Serialize)]
struct Scramble {
    board: String,
    lower_bound: Cost,
    upper_bound: Option<Cost>,
}

#[derive(Serialize)]
struct Described<'a> {
    text: String,
    rows: usize,
    columns: usize,
    tiles: &'a [u16],
}

#[derive(Serialize)]
struct Played<'a> {
    board: Described<'a>,
    slid: Vec<TileMove>,
    solved: bool,
}

#[wasm_bindgen]
impl Solver {
    /// By default it takes boards to the goal with the blank last, by the usual moves.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "Settings")] settings: Option<JsValue>,
    ) -> Thrown<Self> {
        let EngineSettings(settings) = from_js_or_default("settings", settings)?;
        Ok(Self { solvers: Solvers::new(&settings)?, hints: None })
    }

    /// Reads a board as people write it: "1 2/3 0", a grid, a JSON list and so on. A flat list that is
    /// not square needs its `size`, such as "2x3".
    #[wasm_bindgen(unchecked_return_type = "Board")]
    pub fn read(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] board: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "string")] size: Option<JsValue>,
    ) -> Thrown<JsValue> {
        let shape = size.as_ref().map(shape).transpose()?;
        to_js(&self.described(&self.board_of_shape(&board, shape)?))
    }

    /// The solved board of this `size`.
    #[wasm_bindgen(unchecked_return_type = "Board")]
    pub fn goal(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] size: JsValue,
    ) -> Thrown<JsValue> {
        to_js(&self.described(&self.solvers.goal().board(shape(&size)?)?))
    }

    /// Whether `board` can reach the goal, by parity. It is undefined if only a search could tell, as
    /// with some other `moves`.
    #[wasm_bindgen(js_name = isSolvable)]
    pub fn is_solvable(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] board: JsValue,
    ) -> Thrown<Option<bool>> {
        let board = self.board(&board)?;
        Ok(self.solvers.of_shape(board.shape())?.is_solvable(&board))
    }

    /// The name of another goal that `board` can reach, such as "snail", if there is one.
    #[wasm_bindgen(js_name = reachableGoal)]
    pub fn reachable_goal(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] board: JsValue,
    ) -> Thrown<Option<String>> {
        let board = self.board(&board)?;
        let goal = self.solvers.of_shape(board.shape())?.reachable_goal(&board);
        Ok(goal.map(|goal| goal.to_string()))
    }

    /// Builds now the tables that a hard board of this `size` would need. A search with short limits
    /// builds none, but takes these up. For "4x4" they are 33 MiB, and for "5x5" 1 GiB.
    pub fn prepare(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] size: JsValue,
    ) -> Thrown<()> {
        Ok(self.solvers.of_shape(shape(&size)?)?.prepare(&Control::new())?)
    }

    /// Solves `board`: optimally, unless a limit comes first. If none is given, it is 10 seconds.
    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn solve(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] board: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Limits")] limits: Option<JsValue>,
    ) -> Thrown<JsValue> {
        self.begin(board)?.finish(limits)
    }

    /// A search for `board`, to be advanced a step at a time.
    pub fn begin(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] board: JsValue,
    ) -> Thrown<Search> {
        let board = self.board(&board)?;
        Ok(Search::new(self.solvers.of_shape(board.shape())?.begin(&board)?, identity))
    }

    /// Thinks about the player's `board`, by default for 4 ms. The hint is the first of the moves,
    /// which are cut to 100 at most; the cost is that of them all.
    /// Calls add up, survive a player who strays or undoes, and never lead in circles.
    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn hint(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] board: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Limits")] limits: Option<JsValue>,
    ) -> Thrown<JsValue> {
        let board = self.board(&board)?;
        let solver = self.solvers.of_shape(board.shape())?;
        self.hints.take_if(|hints| hints.solver().puzzle().shape() != board.shape());
        hint(self.hints.get_or_insert_with(|| Hints::new(solver)), &board, limits, identity)
    }

    /// Whether the blank's `moves` solve `board`.
    #[wasm_bindgen(unchecked_return_type = "Verdict")]
    pub fn check(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] board: JsValue,
        #[wasm_bindgen(unchecked_param_type = "string | string[]")] moves: JsValue,
    ) -> Thrown<JsValue> {
        let board = self.board(&board)?;
        let solver = self.solvers.of_shape(board.shape())?;
        verdict(solver.replay(&board, &steps(&solver, &moves)?))
    }

    /// Makes the blank's `moves`. It throws if one is illegal.
    #[wasm_bindgen(unchecked_return_type = "Played")]
    pub fn play(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] board: JsValue,
        #[wasm_bindgen(unchecked_param_type = "string | string[]")] moves: JsValue,
    ) -> Thrown<JsValue> {
        let mut board = self.board(&board)?;
        let solver = self.solvers.of_shape(board.shape())?;
        let make = |mv| solver.puzzle().try_apply(&mut board, mv);
        let slid = steps(&solver, &moves)?.into_iter().map(make).collect::<Result<Vec<_>, _>>()?;
        let solved = solver.is_solved(&board);
        to_js(&Played { board: self.described(&board), slid, solved })
    }

    /// The blank's moves that slide the tile in `cell`, and those between the two. There are none
    /// unless they are in line.
    #[wasm_bindgen(js_name = movesForTap, unchecked_return_type = "string[]")]
    pub fn moves_for_tap(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] board: JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] cell: JsValue,
    ) -> Thrown<JsValue> {
        let board = self.board(&board)?;
        let solver = self.solvers.of_shape(board.shape())?;
        to_js(&solver.puzzle().moves_for_tap(&board, from_js("cell", &cell)?))
    }

    /// A random solvable board of a `size` such as "4x4". By default it takes a second at most to
    /// prove that the board is as hard as was asked.
    #[wasm_bindgen(unchecked_return_type = "Scramble")]
    pub fn scramble(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] size: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "ScrambleOptions")] options: Option<JsValue>,
        #[wasm_bindgen(unchecked_optional_param_type = "Limits")] limits: Option<JsValue>,
    ) -> Thrown<JsValue> {
        let shape = shape(&size)?;
        let seed = Seed::read(options.as_ref().and_then(|options| field(options, "seed")))?;
        let options: ScrambleOptions = from_js_or_default("options", options)?;
        let control = control_within(limits, SCRAMBLE_TIME)?;
        let mut random = seed.random();
        let solver = self.solvers.of_shape(shape)?;
        let distances = match (options.level, options.distances) {
            (Some(_), Some(_)) => return Err(JsError::new("give a level or distances, not both")),
            (Some(level), _) => Some(level.distances(shape)),
            (_, distances) => distances.map(|(least, most)| least..=most),
        };
        let (board, lower_bound, upper_bound) = match distances {
            Some(distances) => {
                let scramble = solver.scramble_between(distances, &mut random, &control)?;
                (scramble.board, scramble.lower_bound, Some(scramble.solution.cost()))
            }
            None => (solver.scramble(&mut random, &control)?, 0, None),
        };
        let board = self.solvers.goal().text(&board);
        Ok(seed.added_to(to_js(&Scramble { board, lower_bound, upper_bound })?))
    }
}

impl Solver {
    fn board(&self, value: &JsValue) -> Thrown<Board> {
        self.board_of_shape(value, None)
    }

    fn board_of_shape(&self, value: &JsValue, shape: Option<Shape>) -> Thrown<Board> {
        let text = text("board", value)?;
        let board = match self.solvers.goal() {
            Goal::Picture(picture) => picture.board(&text)?,
            _ => shape.into_iter().fold(Reader::new(), Reader::with_shape).board(&text)?,
        };
        shape.map(|shape| board.check_shape(shape)).transpose()?;
        Ok(board)
    }

    fn described<'a>(&self, board: &'a Board) -> Described<'a> {
        let (text, shape) = (self.solvers.goal().text(board), board.shape());
        Described { text, rows: shape.rows(), columns: shape.columns(), tiles: board.tiles() }
    }
}

fn shape(size: &JsValue) -> Thrown<Shape> {
    Ok(text("size", size)?.parse()?)
}

fn steps(solver: &taquin::Solver, moves: &JsValue) -> Thrown<Vec<BlankMove>> {
    Ok(Letters::Blank.parse(&moves_text(moves)?, solver.puzzle().move_set())?)
}
