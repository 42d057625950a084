//! Random boards that take a solver to find.

use std::ops::RangeInclusive;

use taquin_board::Board;
use taquin_core::{Control, Cost, Error, Random, Ranked, StateSpace, Stop, guard};
use taquin_moves::{BlankMove, MoveSet, SlidingPuzzle};
use taquin_search::Solution;
use taquin_solving::{Budget, Solvable, Solve};

use crate::setup::Exact;
use crate::solver::Solver;

/// The greatest distance on each rectangle with the blank's home in a corner (OEIS A151944).
const RADII: [(usize, usize, Cost); 6] =
    [(2, 6, 80), (2, 7, 108), (2, 8, 140), (3, 4, 53), (3, 5, 84), (4, 4, 80)];
/// The walks in a row that may lead no farther before the search gives up.
pub(super) const PATIENCE: u32 = 300;

/// A board drawn evenly from those whose distance is `wanted`.
#[inline]
pub(super) fn draw(
    table: &Exact,
    wanted: impl Fn(Cost) -> bool,
    random: &mut Random,
) -> Option<Board> {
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
    #[inline]
    pub(super) fn exact(&self, control: &Control) -> Result<Option<&Exact>, Error> {
        Ok(self.setup().exact(self.engine().options(), control)?.map(|table| &**table))
    }

    /// A board drawn evenly from all the solvable ones. Without the usual four moves, that can be
    /// done only on up to 10 cells.
    #[inline]
    pub fn scramble(&self, random: &mut Random, control: &Control) -> Result<Board, Error> {
        let board = match self.rules().numbered().random_board(random) {
            None => self.exact(control)?.and_then(|table| draw(table, |_| true, random)),
            board => board,
        };
        board.ok_or_else(|| {
            Error::Conflict(format!(
                "with the moves {} it is not known which boards are solvable; scramble by a walk",
                self.rules().numbered().move_set()
            ))
        })
    }

    /// A random board whose optimal solution has exactly `distance` moves. On up to 10 cells every
    /// such board is as likely as another. The limits apply to the whole hunt. With costs, `distance`
    /// is a cost.
    #[inline]
    pub fn scramble_at(
        &self,
        distance: Cost,
        random: &mut Random,
        control: &Control,
    ) -> Result<Board, Error> {
        let puzzle = self.rules().numbered();
        if self.rules().variant().is_some() {
            return Ok(self.wander(distance..=distance, random, control)?.0);
        }
        if let Some(table) = self.exact(control)? {
            let most = table.distribution().radius();
            let board = draw(table, |found| found == distance, random);
            return board.ok_or(Error::NoSuchDistance { distance, most });
        }
        if let Some(most) = known_radius(puzzle).filter(|&most| distance > most) {
            return Err(Error::NoSuchDistance { distance, most });
        }
        self.hunt(distance, random, control)
    }

    /// Walks on, a few steps at a time, and takes back a walk that leads nearer or too far. A step may
    /// cost anything, so it cannot be told beforehand which board will fit.
    #[inline]
    pub(super) fn wander(
        &self,
        distances: RangeInclusive<Cost>,
        random: &mut Random,
        control: &Control,
    ) -> Result<(Board, Solution<BlankMove>), Error> {
        let (distance, most) = distances.into_inner();
        let mut budget = Budget::new(control);
        let mut board = self.rules().numbered().goal().clone();
        let mut best = Solution::new(Vec::new(), 0);
        let mut farthest = 0;
        let mut failures = 0;
        while best.cost() < distance {
            let not_found = |stop| Error::DistanceNotFound { distance, farthest, stop };
            let next = SlidingPuzzle::new(board.clone(), MoveSet::USUAL)
                .random_walk(1 + random.below(8), random);
            let outcome = budget.run(|rest| {
                self.search(&next, false).advance(&self.engine().puzzle().limited(rest))
            })?;
            let stop = budget.stop().or((failures > 10 * PATIENCE).then_some(Stop::GaveUp));
            let Some(found) = outcome.solution().filter(|_| outcome.is_optimal() && stop.is_none())
            else {
                return Err(not_found(stop.or(outcome.stop()).unwrap_or(Stop::GaveUp)));
            };
            failures += 1;
            // Now and then it goes nearer after all, to leave a board that has no way on.
            if found.cost() <= most && (found.cost() >= best.cost() || random.below(8) == 0) {
                board = next;
                best = found.clone();
            }
            if best.cost() > farthest {
                farthest = best.cost();
                failures = 0;
            }
        }
        Ok((board, best))
    }

    /// Walks on from the farthest board so far. Once one is too far, steps back from it.
    #[inline]
    fn hunt(&self, distance: Cost, random: &mut Random, control: &Control) -> Result<Board, Error> {
        let puzzle = self.rules().numbered();
        let mut budget = Budget::new(control);
        let mut farthest_board = puzzle.goal().clone();
        let mut farthest = 0;
        let mut failures = 0;
        while farthest < distance {
            let not_found = |stop| Error::DistanceNotFound { distance, farthest, stop };
            let steps = (distance - farthest).clamp(4, 1000) + random.below(4);
            let mut board = SlidingPuzzle::new(farthest_board.clone(), puzzle.move_set())
                .random_walk(steps, random);
            let outcome = budget.run(|control| self.solve(&board, control))?;
            let Some(solution) = outcome.moves().filter(|_| outcome.is_optimal()) else {
                return Err(not_found(outcome.stop().unwrap_or(Stop::GaveUp)));
            };
            let length = solution.len() as Cost;
            if length >= distance {
                let mut solution = solution.to_vec();
                while solution.len() as Cost > distance {
                    self.step_back(&mut board, &mut solution, &mut budget, not_found)?;
                }
                return Ok(board);
            }
            failures = if length > farthest { 0 } else { failures + 1 };
            if let Some(stop) = budget.stop().or((failures > PATIENCE).then_some(Stop::GaveUp)) {
                return Err(not_found(stop));
            }
            if length >= farthest {
                farthest_board = board;
                farthest = length;
            }
        }
        Ok(farthest_board)
    }

    /// Makes the first of the puzzle's moves that brings `board` nearer to the goal, and keeps
    /// `solution` optimal for it. Following `solution` itself would not do: which of several a
    /// search finds depends on its tables and the processor, and a seed must fix the board.
    #[inline]
    fn step_back(
        &self,
        board: &mut Board,
        solution: &mut Vec<BlankMove>,
        budget: &mut Budget,
        not_found: impl Fn(Stop) -> Error,
    ) -> Result<(), Error> {
        let puzzle = self.rules().numbered();
        let distance = solution.len() as Cost;
        let known_move = solution.remove(0);
        let earlier_moves: Vec<_> =
            puzzle.moves(board).take_while(|&mv| mv != known_move).collect();
        for mv in earlier_moves {
            let child = puzzle.child(board, mv);
            let mut search = self.search(&child, false).with_upper_bound(distance);
            let outcome = budget.run(|control| search.advance(control))?;
            if let Some(moves) = outcome.moves().filter(|moves| moves.len() == solution.len()) {
                *board = child;
                *solution = moves.to_vec();
                return Ok(());
            } else if outcome.lower_bound() < distance {
                return Err(not_found(outcome.stop().unwrap_or(Stop::GaveUp)));
            }
        }
        guard::apply(puzzle, board, known_move);
        Ok(())
    }
}

/// A goal with its blank elsewhere is no farther from any board than a corner's radius plus the
/// blank's way to that corner.
pub(super) fn known_radius(puzzle: &SlidingPuzzle) -> Option<Cost> {
    let shape = puzzle.shape();
    let (row, column) = shape.position(puzzle.home(0));
    let sides = (shape.rows().min(shape.columns()), shape.rows().max(shape.columns()));
    let (.., radius) = RADII
        .into_iter()
        .find(|&(short, long, _)| (short, long) == sides && puzzle.move_set() == MoveSet::USUAL)?;
    Some(
        radius
            + (row.min(shape.rows() - 1 - row) + column.min(shape.columns() - 1 - column)) as Cost,
    )
}
