//! Scrambles of a wanted difficulty.

use std::ops::RangeInclusive;

use taquin_board::{Board, Shape};
use taquin_core::{Control, Cost, Error, Heuristic, Random, StateSpace, Stop, guard};
use taquin_heuristics::Manhattan;
use taquin_moves::{BlankMove, Packed16, Tiles, row_first_while};
use taquin_search::{Outcome, Solution};
use taquin_solving::{Budget, Playable, Solvable, Solve};

use super::climb::Climb;
use super::distance::{PATIENCE, draw, known_radius};
use crate::setup::Exact;
use crate::solver::Solver;

/// No walk is begun for a distance of more than this many times a shuffled board's Manhattan distance.
const OUT_OF_REACH: Cost = 8;
/// A walk that has not gained a Manhattan distance in this many times as many steps never will.
const WALK_SLACK: Cost = 4;

/// How hard a scramble is for its size. It is written and read as `easy`, `medium` or `hard`.
///
/// Levels count in M, the mean Manhattan distance of a shuffled board: 14 on 3x3, 37 on 4x4, and 76
/// on 5x5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// Over a quarter of M moves, up to half.
    Easy,
    /// Over half of M, up to M.
    Medium,
    /// Over M, as nearly every shuffled board is.
    Hard,
}

impl Level {
    /// The level's distances on `shape`, for [`Solver::scramble_between`]. They are meant for the
    /// usual rules.
    pub fn distances(self, shape: Shape) -> RangeInclusive<Cost> {
        let shuffled = mean_manhattan(shape);
        match self {
            Self::Easy => shuffled / 4 + 1..=shuffled / 2,
            Self::Medium => shuffled / 2 + 1..=shuffled,
            Self::Hard => shuffled + 1..=Cost::MAX,
        }
    }
}

/// Two random places in a line of n are (n² - 1) / 3n apart on average.
fn mean_manhattan(shape: Shape) -> Cost {
    let rows = shape.rows() as Cost;
    let columns = shape.columns() as Cost;
    let cells = rows * columns;
    (cells - 1) * (columns * (rows * rows - 1) + rows * (columns * columns - 1)) / (3 * cells)
}

taquin_text::named!(Level, "a level": Easy = "easy", Medium = "medium", Hard = "hard");

#[cfg(feature = "serde")]
taquin_text::serde_as_text!(Level);

/// A board, and what is known of its distance from the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Scramble {
    /// The board.
    pub board: Board,
    /// No solution costs less.
    pub lower_bound: Cost,
    /// The cheapest solution known, whose cost is the upper bound.
    pub solution: Solution<BlankMove>,
}

impl Solver {
    /// A random board whose distance from the goal is among `distances`, such as a [`Level`]'s.
    ///
    /// The scramble's solution never costs more than the range allows. If `control` ends the work
    /// first, its lower bound is short of the range, and the board may be easier than was asked.
    /// The seed fixes the board, unless a limit cuts a search short. It is an error if no board near
    /// the range is found.
    ///
    /// On up to 10 cells every board in the range is as likely as another. On up to 25 cells, a range
    /// that is narrow or far above a shuffled board's Manhattan distance can take long with no limit. So can
    /// any range with slides, costs or repeated tiles. On more cells, a `control` with no limit gets that
    /// of `auto`: 3 seconds or 200 million nodes. A hard board is solved row by row whatever the limits;
    /// only a cancel or a deadline ends that.
    ///
    /// ```
    /// use taquin_core::{Control, Random};
    /// use taquin_tiles::{Level, Settings, Solver};
    ///
    /// let shape = "6x6".parse()?;
    /// let solver = Solver::new(shape, &Settings::new())?;
    /// let distances = Level::Medium.distances(shape);
    /// let scramble = solver.scramble_between(distances.clone(), &mut Random::new(1), &Control::new())?;
    /// assert!(distances.contains(&scramble.lower_bound) && distances.contains(&scramble.solution.cost()));
    /// # Ok::<(), taquin_core::Error>(())
    /// ```
    #[inline]
    pub fn scramble_between(
        &self,
        distances: RangeInclusive<Cost>,
        random: &mut Random,
        control: &Control,
    ) -> Result<Scramble, Error> {
        let (least, most) = distances.clone().into_inner();
        let control = &self.engine().puzzle().limited(control);
        if distances.is_empty() {
            Err(Error::Range(format!("no distance is from {least} to {most}")))
        } else if self.rules().variant().is_some() {
            // A walk ends at the first board in its range, and the goal is no scramble.
            let least = least.max(most.min(1));
            match self.wander(least..=most, random, control) {
                Ok((board, solution)) => {
                    Ok(Scramble { board, lower_bound: solution.cost(), solution })
                }
                Err(Error::DistanceNotFound { stop: Stop::Time | Stop::Nodes, .. }) => {
                    self.unproved(least, most, random, control)
                }
                Err(error) => Err(error),
            }
        } else if let Some(table) = self.exact(control)? {
            let radius = table.distribution().radius();
            let board = draw(table, |distance| distances.contains(&distance), random);
            let board = board.ok_or(Error::NoSuchDistance { distance: least, most: radius })?;
            let solution = descent(table, &board);
            Ok(Scramble { board, lower_bound: solution.cost(), solution })
        } else if let Some(radius) =
            known_radius(self.rules().numbered()).filter(|&radius| least > radius)
        {
            Err(Error::NoSuchDistance { distance: least, most: radius })
        } else if let Some(scramble) = self.shuffled_into(&distances, random, control)? {
            Ok(scramble)
        } else {
            self.climb_into(least, most, random, control)
        }
    }

    /// A shuffled board, if the range has no end and about every other one is proved to lie in it.
    #[inline]
    fn shuffled_into(
        &self,
        distances: &RangeInclusive<Cost>,
        random: &mut Random,
        control: &Control,
    ) -> Result<Option<Scramble>, Error> {
        let puzzle = self.rules().numbered();
        let hard = Level::Hard.distances(puzzle.shape());
        let takes_hard = distances.contains(hard.start()) && distances.contains(hard.end());
        if !takes_hard || puzzle.move_set().has_diagonals() {
            return Ok(None);
        }
        let manhattan = Manhattan::new(puzzle);
        while let Some(board) = puzzle.random_board(random) {
            let lower_bound = manhattan.evaluate(puzzle, &board).cost;
            if distances.contains(&lower_bound) {
                let moves = row_first_while(puzzle.goal(), &board, |_| !control.is_interrupted());
                let stopped = || Error::Stopped(control.interruption().unwrap_or(Stop::GaveUp));
                let moves = moves.ok_or_else(stopped)?;
                let cost = moves.len() as Cost;
                let solution = Solution::new(moves, cost);
                return Ok(Some(Scramble { board, lower_bound, solution }));
            }
        }
        Ok(None)
    }

    /// Climbs away from the goal. If that leaves the distance in doubt, a search looks for a
    /// *shortcut*, a solution of less than `least`, and the climb goes on for as long as there is one.
    #[inline]
    fn climb_into(
        &self,
        least: Cost,
        most: Cost,
        random: &mut Random,
        control: &Control,
    ) -> Result<Scramble, Error> {
        let not_found =
            |farthest, stop| Error::DistanceNotFound { distance: least, farthest, stop };
        let shuffled = mean_manhattan(self.rules().numbered().shape());
        if least > OUT_OF_REACH * shuffled {
            return Err(not_found(0, Stop::GaveUp));
        }
        // Boards spread over the range, as far as a climb gets with ease.
        let aim = least + random.below(shuffled.clamp(least, most) - least + 1);
        let longest = most.min(WALK_SLACK * aim);
        let mut budget = Budget::new(control);
        let mut climb = Climb::from_goal(self.rules().numbered());
        let mut best_shortcut: Option<Cost> = None;
        let mut farthest_proved = 0;
        let mut failures = 0;
        let lower_bound = loop {
            let is_whole = climb.walk(aim, longest, random, control)?;
            if climb.manhattan >= least || !is_whole {
                break climb.manhattan;
            } else if let Some((stop, shortcut)) = budget.stop().zip(best_shortcut) {
                // If some board was under half the distance, the range is taken to be out of reach.
                match 2 * shortcut >= least {
                    true => break climb.manhattan,
                    false => return Err(not_found(farthest_proved, stop)),
                }
            }
            let outcome = self.solve_below(&climb.board, least, &mut budget)?;
            let Some(shortcut) = outcome.solution().filter(|found| found.cost() < least) else {
                break outcome.lower_bound().clamp(climb.manhattan, least);
            };
            climb.take_shortcut(shortcut.moves());
            best_shortcut = Some(shortcut.cost().min(best_shortcut.unwrap_or(Cost::MAX)));
            failures = if outcome.lower_bound() > farthest_proved { 0 } else { failures + 1 };
            farthest_proved = farthest_proved.max(outcome.lower_bound());
            if failures > PATIENCE {
                return Err(not_found(farthest_proved, Stop::GaveUp));
            }
        };
        let solution = Solution::new(climb.solution(), climb.length());
        Ok(Scramble { board: climb.board, lower_bound, solution })
    }

    /// Under other rules, a climb whose steps cost no more than `most`, with the heuristic's bound.
    #[inline]
    fn unproved(
        &self,
        least: Cost,
        most: Cost,
        random: &mut Random,
        control: &Control,
    ) -> Result<Scramble, Error> {
        let dearest = most.min(least.saturating_mul(WALK_SLACK));
        let longest = dearest.min(OUT_OF_REACH * mean_manhattan(self.rules().numbered().shape()));
        let mut climb = Climb::from_goal(self.rules().numbered());
        climb.walk(Cost::MAX, longest, random, control)?;
        let way_back = climb.solution();
        let mut board = climb.board;
        let mut cost = self.engine().puzzle().most_cost(&board, &way_back);
        let mut moves = &way_back[..];
        while let Some((&first, rest)) = moves.split_first().filter(|_| cost > dearest) {
            cost -=
                self.rules().cost_of(self.rules().numbered().try_apply(&mut board, first)?.tile);
            moves = rest;
        }
        let solution = Solution::new(moves.to_vec(), self.replay(&board, moves)?);
        Ok(Scramble { lower_bound: self.estimate(&board, control)?, board, solution })
    }

    /// Looks for the best solution that costs less than `ceiling`. If it has one after half of the
    /// budget, it leaves the rest for the next board.
    #[inline]
    fn solve_below(
        &self,
        board: &Board,
        ceiling: Cost,
        budget: &mut Budget,
    ) -> Result<Outcome<BlankMove>, Error> {
        let mut search = self.search(board, true).with_upper_bound(ceiling);
        let half = budget.control_for_share(0.5, u64::MAX);
        let outcome = budget.run(|_| search.advance(&half))?;
        if outcome.cost().is_some_and(|cost| cost < ceiling) || search.has_ended() {
            return Ok(outcome);
        }
        search.reset_counters();
        budget.run(|rest| search.advance(rest))
    }
}

/// An optimal solution of `board`, which `table` has a distance for.
#[inline]
fn descent(table: &Exact, board: &Board) -> Solution<BlankMove> {
    let puzzle = table.space();
    let mut state = Packed16::pack(board).expect("a board with a table is small");
    let mut moves = Vec::new();
    let step_down = |state: &Packed16| {
        let nearer = table.distance(state)?.checked_sub(1)?;
        puzzle.moves(state).find(|&mv| table.distance(&puzzle.child(state, mv)) == Some(nearer))
    };
    while let Some(mv) = step_down(&state) {
        guard::apply(puzzle, &mut state, mv);
        moves.push(mv);
    }
    let cost = moves.len() as Cost;
    Solution::new(moves, cost)
}
