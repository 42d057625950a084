//! Partial goals and fewer faces. The cube is then just another puzzle that is given by its moves.

use taquin_core::{Cost, Heuristic};
use taquin_puzzle::{
    Definition, Move, MoveMetric, Position, PruningTables, Puzzle, SolvablePuzzle,
};
use taquin_search::{Outcome, Solution};
use taquin_solving::{Running, Solvable, translated};

use super::request::Request;
use crate::turn::{ALL_FACES, merged};
use crate::{Cube, CubeGoal, Face, Turn, TurnMetric};

const SETS: [&str; 2] = ["corners", "edges"];

/// What only a cube with fewer faces asks of its puzzle. A program that never holds a face links none of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct FewerFaces {
    with_short_solutions: fn(SolvablePuzzle) -> SolvablePuzzle,
    pub(super) solvability: for<'a> fn(&'a SolvablePuzzle, &Position) -> Option<Running<'a, Move>>,
    pub(super) proof_nodes: fn(&SolvablePuzzle, Cost) -> Option<f64>,
}

impl FewerFaces {
    pub(super) const CALLS: Self = Self {
        with_short_solutions: SolvablePuzzle::with_short_solutions,
        solvability: |puzzle, position| puzzle.solvability(position),
        proof_nodes: SolvablePuzzle::proof_nodes,
    };
}

#[derive(Debug)]
pub(super) struct PartOfCube {
    goal: CubeGoal,
    puzzle: Puzzle,
    pub(super) solvable: SolvablePuzzle,
}

/// The pieces that `goal` sees in each set of `cube`, with `unknown` for an orientation that does not
/// matter.
fn pieces(goal: &CubeGoal, cube: &Cube, unknown: &str) -> [String; 2] {
    let word = |(label, orientation): (u32, Option<u8>)| match orientation {
        Some(orientation) => format!("{label}+{orientation} "),
        None => format!("{label}{unknown} "),
    };
    goal.seen(cube).map(|set| set.into_iter().map(word).collect())
}

/// The cycles of `turn`, as a [`Definition`] writes them.
fn cycles(turn: Turn) -> String {
    let sets = CubeGoal::default().seen(&Cube::from_iter([turn]));
    let cycle = |(name, set): (&&str, &Vec<(u32, Option<u8>)>)| {
        let slots = || (1..).zip(set);
        let destination = |slot| slots().find(|(_, (piece, _))| *piece == slot);
        let first = slots().find(|(slot, (piece, _))| piece != slot);
        let four = std::iter::successors(first, |&(slot, _)| destination(slot)).take(4);
        let words = four.map(|(slot, (_, twist))| format!("{slot}+{} ", twist.unwrap_or(0)));
        format!("{name}({}) ", words.collect::<String>())
    };
    SETS.iter().zip(&sets).map(cycle).collect()
}

impl PartOfCube {
    pub(super) fn new(request: &Request) -> Self {
        let [corners, edges] = pieces(&request.goal, &Cube::SOLVED, "+?");
        let metric =
            if request.metric == TurnMetric::Half { MoveMetric::Powers } else { MoveMetric::Steps };
        let sets = Definition::new()
            .with_set(SETS[0], 8, 3)
            .with_set(SETS[1], 12, 2)
            .with_goal(SETS[0], &corners)
            .with_goal(SETS[1], &edges)
            .with_metric(metric);
        // A puzzle needs a move. If no face may turn, the request's check says so later.
        let may_turn = |face: &Face| !request.held.contains(face) || request.held.len() == 6;
        let turns = ALL_FACES.into_iter().filter(may_turn).filter_map(|face| Turn::new(face, 1));
        let definition =
            turns.fold(sets, |it, turn| it.with_move(&turn.to_string(), &cycles(turn)));
        let puzzle = definition.build().expect("the cube's definition is valid");
        let solvable = SolvablePuzzle::new(&puzzle, request.table_bytes);
        let calls = request.fewer_faces.filter(|_| !request.held.is_empty());
        let solvable =
            calls.into_iter().fold(solvable, |it, calls| (calls.with_short_solutions)(it));
        Self { goal: request.goal, puzzle, solvable }
    }

    pub(super) fn in_turns<'a>(&'a self, search: Running<'a, Move>) -> Running<'a, Turn> {
        translated(search, move |outcome| self.outcome_in_turns(&outcome))
    }

    pub(super) fn outcome_in_turns(&self, outcome: &Outcome<Move>) -> Outcome<Turn> {
        let turn =
            |&mv: &Move| self.puzzle.move_name(mv).parse().expect("moves are named as turns");
        outcome.map_solutions(|it| Solution::new(merged(it.moves().iter().map(turn)), it.cost()))
    }

    pub(super) fn estimate(&self, tables: &PruningTables, cube: &Cube) -> Cost {
        tables.evaluate(&self.puzzle, &self.position(cube)).cost
    }

    pub(super) fn position(&self, cube: &Cube) -> Position {
        let text = pieces(&self.goal, cube, "").join("/ ");
        self.puzzle.position_of_pieces(&text).expect("a cube has the pieces of its goal")
    }
}
