//! Partial goals and fewer faces. The cube is then just another puzzle that is given by its moves.

use std::time::Duration;

use taquin_core::{Control, Error};
use taquin_puzzle::internal::Description;
use taquin_puzzle::{Definition, Move, MoveMetric, Position, PruningTables, Puzzle};
use taquin_search::{Outcome, ParallelIda, Solution};
use taquin_solving::internal::translated;
use taquin_solving::{Price, Running, Solvable};
use taquin_tables::{Cache, TableError};

use super::request::{ALL_FACES, Request};
use super::two_phase::any_solution;
use crate::goal::seen_by;
use crate::turn::merged;
use crate::{Cube, CubeGoal, Face, Turn, TurnMetric};

const SETS: [&str; 2] = ["corners", "edges"];

#[derive(Debug)]
pub(super) struct PartOfCube {
    request: Request,
    puzzle: Puzzle,
    description: Description,
}

/// The pieces that `goal` sees in each set of `cube`, with `unknown` for an orientation that does not
/// matter.
fn pieces(goal: &CubeGoal, cube: &Cube, unknown: &str) -> [String; 2] {
    let word = |(label, orientation): (u32, Option<u8>)| match orientation {
        Some(orientation) => format!("{label}+{orientation} "),
        None => format!("{label}{unknown} "),
    };
    seen_by(goal, cube).map(|set| set.into_iter().map(word).collect())
}

/// The cycles of `turn`, as a [`Definition`] writes them.
fn cycles(turn: Turn) -> String {
    let sets = seen_by(&CubeGoal::default(), &Cube::from_iter([turn]));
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
    pub(super) fn new(request: Request) -> Self {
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
        Self { description: Description::new(&puzzle, request.table_bytes), request, puzzle }
    }

    fn in_turns<'a>(&'a self, search: Running<'a, Move>) -> Running<'a, Turn> {
        let turn =
            |&mv: &Move| self.puzzle.move_name(mv).parse().expect("moves are named as turns");
        let in_turns = move |it: &Solution<Move>| {
            Solution::new(merged(it.moves().iter().map(turn)), it.cost())
        };
        translated(search, move |outcome| outcome.map_solutions(in_turns))
    }

    fn position(&self, cube: &Cube) -> Position {
        let text = pieces(&self.request.goal, cube, "").join("/ ");
        self.puzzle.position(&text).expect("a cube has the pieces of its goal")
    }
}

impl Solvable for PartOfCube {
    type Start = Cube;
    type Move = Turn;
    type Guide = PruningTables;
    type Error = Error;

    fn guide(&self, cache: &Cache, control: &Control) -> Result<PruningTables, Error> {
        self.request.check()?;
        Ok(self.description.guide(cache, control)?)
    }

    fn proof<'a>(
        &'a self,
        tables: &'a PruningTables,
        cube: &Cube,
        ida: ParallelIda,
    ) -> Running<'a, Turn> {
        self.in_turns(self.description.proof(tables, &self.position(cube), ida))
    }

    fn describe(&self, cube: &Cube) -> Option<String> {
        self.description.describe(&self.position(cube))
    }

    fn is_unsolvable(&self, _: &Cube, _: &Control) -> Result<bool, Error> {
        self.request.check().map(|()| false)
    }

    /// With every face, any cube can be solved.
    fn solvability<'a>(&'a self, cube: &Cube) -> Option<Running<'a, Turn>> {
        self.request.held.first()?;
        Some(self.in_turns(self.description.solvability(&self.position(cube))?))
    }

    fn price(&self, tables: &PruningTables) -> Option<Price> {
        self.description.price(tables)
    }

    fn build_time(&self, tables: &PruningTables) -> Duration {
        self.description.build_time(tables)
    }

    fn tables(
        &self,
        tables: &PruningTables,
        cache: &Cache,
        control: &Control,
    ) -> Result<PruningTables, TableError> {
        self.description.tables(tables, cache, control)
    }

    /// A solution of the whole cube, as far as it takes to meet the goal.
    fn construct(&self, cube: &Cube, control: &Control) -> Option<Outcome<Turn>> {
        let Request { metric, held, .. } = &self.request;
        let whole = held.is_empty().then(|| any_solution(cube, *metric, control))?;
        let part = whole.moves().and_then(|turns| self.request.solution(cube, turns));
        Some(Outcome::new(Vec::from_iter(part), 0, whole.stop(), whole.counters()))
    }
}
