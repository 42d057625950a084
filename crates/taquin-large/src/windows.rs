//! Shortening a solution by solving stretches of it again.
//!
//! A stretch of moves is a small puzzle of its own, on the cells that the blank visits: its goal is
//! the board at the stretch's end. That follows from the moves alone, whatever the board's size.

use std::ops::Range;

use taquin_board::{Board, Shape};
use taquin_core::{Control, Cost};
use taquin_heuristics::LinearConflict;
use taquin_moves::{BlankMove, MoveSet, SlidingPuzzle};
use taquin_search::Resumable;

use crate::descent::descend;
use crate::model::Model;
use crate::scramble::{Direction, Region, Scramble, blank_move};
use crate::worker::Worker;

const STRETCH_MOVES: usize = 64;
/// A stretch that is not this much longer than its Manhattan distance is seldom shortened.
const LEAST_SLACK: usize = 6;
/// The exact solver takes ever longer ends of the solution, by this many moves.
const END_GROWTH: usize = 8;
const EXACT_SLICE_NODES: u64 = 2000;

/// Begins a search for a cheapest solution below a cost.
pub(crate) type ExactSolver = for<'a> fn(
    &'a SlidingPuzzle,
    &'a LinearConflict,
    &Board,
    Cost,
) -> Box<dyn Resumable<Move = BlankMove> + Send + 'a>;

/// A solution that is being shortened.
pub(crate) struct Solution<'a> {
    pub(crate) start: &'a Scramble,
    pub(crate) moves: Vec<Direction>,
}

/// Where the blank was before it made `moves` and came to `cell`, at each step backwards.
fn way_back(moves: &[Direction], cell: (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
    moves.iter().rev().scan(cell, |(row, column), &direction| {
        let (down, right) = blank_move(direction).offset();
        *row = row.wrapping_add_signed(-down);
        *column = column.wrapping_add_signed(-right);
        Some((*row, *column))
    })
}

/// The puzzle that `moves` solve, if they leave the blank in `end`. It has a cell to spare all round.
fn stretch(shape: Shape, moves: &[Direction], end: (usize, usize)) -> Scramble {
    let around = |line: usize, length: usize| line.saturating_sub(1)..length.min(line + 2);
    let joined =
        |one: Range<usize>, other: Range<usize>| one.start.min(other.start)..one.end.max(other.end);
    let mut region =
        Region { rows: around(end.0, shape.rows()), columns: around(end.1, shape.columns()) };
    for (row, column) in way_back(moves, end) {
        region.rows = joined(region.rows, around(row, shape.rows()));
        region.columns = joined(region.columns, around(column, shape.columns()));
    }
    let blank = (end.0 - region.rows.start) * region.columns.len() + end.1 - region.columns.start;
    let mut scramble = Scramble::solved(region.shape(), blank);
    moves.iter().rev().for_each(|&direction| _ = scramble.slide(direction ^ 3));
    scramble
}

impl Solution<'_> {
    fn blank_home(&self) -> (usize, usize) {
        self.start.shape.position(self.start.blank_home())
    }

    /// Solves overlapping stretches with the learned beam, until `most_nodes` are spent.
    /// It begins at the end, where the tangles are.
    pub(crate) async fn solve_stretches(&mut self, worker: &mut Worker, most_nodes: f64) {
        let last_node = worker.spent().nodes + most_nodes;
        let mut end = self.moves.len();
        let mut blank = self.blank_home();
        while end > STRETCH_MOVES / 2 && worker.spent().nodes < last_node {
            let first = end.saturating_sub(STRETCH_MOVES);
            let puzzle = stretch(self.start.shape, &self.moves[first..end], blank);
            worker.count(0, (end - first) as u64, 0).await;
            if end - first >= puzzle.manhattan() + LEAST_SLACK {
                let model = Model::built_in(&puzzle);
                let shorter = descend(worker, &model, &puzzle, end - first - 2, 1.0).await;
                if let Some(shorter) = shorter {
                    self.moves = [&self.moves[..first], &shorter, &self.moves[end..]].concat();
                    end = first + shorter.len();
                    worker.offer(&self.moves);
                }
            }
            let next_end = end.saturating_sub(STRETCH_MOVES / 2);
            blank = way_back(&self.moves[next_end..end], blank).last().unwrap_or(blank);
            end = next_end;
        }
    }

    /// Solves ever longer ends exactly, until `nodes` are spent.
    pub(crate) async fn solve_end(&mut self, worker: &mut Worker, solver: ExactSolver, nodes: f64) {
        let last_node = worker.spent().nodes + nodes;
        let slice = Control::new().with_node_limit(EXACT_SLICE_NODES);
        for length in (3 * END_GROWTH..self.moves.len() + END_GROWTH).step_by(END_GROWTH) {
            let first = self.moves.len().saturating_sub(length);
            let [goal, board] =
                stretch(self.start.shape, &self.moves[first..], self.blank_home()).boards();
            let puzzle = SlidingPuzzle::new(goal, MoveSet::USUAL);
            let Ok(heuristic) = LinearConflict::new(&puzzle) else { return };
            let mut search =
                solver(&puzzle, &heuristic, &board, (self.moves.len() - first) as Cost);
            while !search.has_ended() {
                if worker.spent().nodes >= last_node {
                    return;
                }
                if let Some(shorter) = search.advance(&slice).moves() {
                    self.moves.truncate(first);
                    self.moves.extend(shorter.iter().map(|&mv| mv as Direction));
                    worker.offer(&self.moves);
                }
                worker.count(0, EXACT_SLICE_NODES, 0).await;
            }
        }
    }
}
