//! Random boards that take a solver to find.

use taquin_board::Board;
use taquin_core::{Control, Cost, Random, Ranked, StateSpace, Stop};
use taquin_moves::{MoveSet, SlidingPuzzle};
use taquin_search::Outcome;

use super::{Exact, Solver};
use crate::Error;
use crate::budget::Budget;

/// The greatest distance on each rectangle with the blank's home in a corner (OEIS A151944).
const RADII: [(usize, usize, Cost); 6] =
    [(2, 6, 80), (2, 7, 108), (2, 8, 140), (3, 4, 53), (3, 5, 84), (4, 4, 80)];
/// The walks in a row that may lead no farther before the search gives up.
const PATIENCE: u32 = 300;

/// A board drawn evenly from those whose distance is `wanted`.
fn draw(table: &Exact, wanted: impl Fn(Cost) -> bool, random: &mut Random) -> Option<Board> {
    let count = table
        .distribution()
        .counts()
        .iter()
        .zip(0..)
        .filter(|&(_, distance)| wanted(distance))
        .map(|(count, _)| count)
        .sum();
    let rank = (0..table.bytes())
        .filter(|&rank| table.distance_at(rank).is_some_and(&wanted))
        .nth(random.below(count) as usize)?;
    table.space().board(&table.space().unrank(rank)?)
}

impl Solver {
    /// A board drawn evenly from all the solvable ones. Without the usual four moves, that can be
    /// done only on up to 10 cells.
    pub fn scramble(&self, random: &mut Random, control: &Control) -> Result<Board, Error> {
        let board = match self.puzzle.random_board(random) {
            None => self.exact(control)?.and_then(|table| draw(&table, |_| true, random)),
            board => board,
        };
        board.ok_or_else(|| {
            Error::Setting(format!(
                "with the moves {} it is not known which boards are solvable; scramble by a walk",
                self.puzzle.move_set()
            ))
        })
    }

    /// A random board whose optimal solution has exactly `distance` moves. On up to 10 cells every
    /// such board is as likely as another. The limits apply to the whole hunt.
    pub fn scramble_at(
        &self,
        distance: Cost,
        random: &mut Random,
        control: &Control,
    ) -> Result<Board, Error> {
        let puzzle = &self.puzzle;
        if let Some(table) = self.exact(control)? {
            let most = table.distribution().radius();
            let board = draw(&table, |found| found == distance, random);
            return board.ok_or(Error::NoSuchDistance { distance, most });
        }
        if let Some(most) = known_radius(puzzle).filter(|&most| distance > most) {
            return Err(Error::NoSuchDistance { distance, most });
        }
        // Walk on from the farthest board so far. Once one is too far, follow its solution back.
        let (mut budget, mut farthest, mut failures) =
            (Budget::new(control), (puzzle.goal().clone(), 0), 0);
        while farthest.1 < distance {
            let not_found = |stop| Error::DistanceNotFound { distance, farthest: farthest.1, stop };
            let steps = (distance - farthest.1).clamp(4, 1000) + random.below(4);
            let mut board = SlidingPuzzle::new(farthest.0.clone(), puzzle.move_set())
                .random_walk(steps, random);
            let mut fault = None;
            let outcome = budget.run(1.0, u64::MAX, |control| {
                self.solve(&board, control).unwrap_or_else(|error| {
                    fault = Some(error);
                    Outcome::exhausted(Default::default())
                })
            });
            fault.map_or(Ok(()), Err)?;
            let moves = outcome
                .moves()
                .filter(|_| outcome.is_optimal())
                .ok_or_else(|| not_found(outcome.stop().unwrap_or(Stop::GaveUp)))?;
            let length = moves.len() as Cost;
            failures = if length > farthest.1 { 0 } else { failures + 1 };
            if let Some(stop) = budget
                .stop()
                .or((failures > PATIENCE).then_some(Stop::GaveUp))
                .filter(|_| length < distance)
            {
                return Err(not_found(stop));
            }
            moves
                .iter()
                .take(length.saturating_sub(distance) as usize)
                .for_each(|&mv| puzzle.apply(&mut board, mv));
            if length >= farthest.1 {
                farthest = (board, length);
            }
        }
        Ok(farthest.0)
    }
}

/// A goal with its blank elsewhere is no farther from any board than a corner's radius plus the
/// blank's way to that corner.
fn known_radius(puzzle: &SlidingPuzzle) -> Option<Cost> {
    let (shape, (row, column)) = (puzzle.shape(), puzzle.shape().position(puzzle.home(0)));
    let sides = (shape.rows().min(shape.columns()), shape.rows().max(shape.columns()));
    let (.., radius) = RADII
        .into_iter()
        .find(|&(short, long, _)| (short, long) == sides && puzzle.move_set() == MoveSet::USUAL)?;
    Some(
        radius
            + (row.min(shape.rows() - 1 - row) + column.min(shape.columns() - 1 - column)) as Cost,
    )
}
