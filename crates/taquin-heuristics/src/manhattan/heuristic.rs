//! The sum of each tile's own shortest path home.

use std::collections::VecDeque;

use taquin_core::{Cost, DEAD_END, Estimate, Heuristic};
use taquin_moves::{BlankMove, MoveSet, SlidingPuzzle, Tiles};

const UNREACHABLE: u16 = u16::MAX;
const SMALL: usize = 32;

/// The steps that each tile would need on an empty board, added up. With the usual moves that is
/// the Manhattan distance. It is consistent for every move set.
#[derive(Clone, Debug)]
pub struct Manhattan {
    pub(crate) rules: SlidingPuzzle,
    /// By tile and cell, on boards of up to `SMALL` cells.
    pub(crate) steps: Box<[[u16; SMALL]; SMALL]>,
    /// On larger boards, by the rows and columns from a tile's home, counted from the middle of a
    /// grid twice the board's size. A path may leave the board there, which only lowers a value.
    by_displacement: Vec<u16>,
}

/// The steps from each cell of a grid to `home`, for a tile that moves against the blank.
fn steps_to(home: usize, rows: usize, columns: usize, moves: MoveSet) -> Vec<u16> {
    let mut steps = vec![UNREACHABLE; rows * columns];
    steps[home] = 0;
    let mut queue = VecDeque::from([home]);
    while let Some(cell) = queue.pop_front() {
        for (down, right) in moves.iter().map(BlankMove::offset) {
            let row = (cell / columns).wrapping_add_signed(down);
            let column = (cell % columns).wrapping_add_signed(right);
            if row < rows && column < columns && steps[row * columns + column] == UNREACHABLE {
                steps[row * columns + column] = steps[cell] + 1;
                queue.push_back(row * columns + column);
            }
        }
    }
    steps
}

impl Manhattan {
    /// The heuristic for `puzzle`'s goal and moves.
    pub fn new<T: Tiles>(puzzle: &SlidingPuzzle<T>) -> Self {
        let shape = puzzle.shape();
        let moves = puzzle.move_set();
        let mut steps = Box::new([[0; SMALL]; SMALL]);
        let mut by_displacement = Vec::new();
        if shape.cells() <= SMALL {
            for tile in 1..shape.cells() {
                let to_home =
                    steps_to(puzzle.home(tile as u16), shape.rows(), shape.columns(), moves);
                steps[tile][..shape.cells()].copy_from_slice(&to_home);
            }
        } else {
            let rows = 2 * shape.rows() - 1;
            let columns = 2 * shape.columns() - 1;
            by_displacement = steps_to(rows * columns / 2, rows, columns, moves);
        }
        Self { rules: puzzle.numbered(), steps, by_displacement }
    }

    #[inline]
    fn steps<T: Tiles>(&self, tile: u16, cell: usize) -> u16 {
        if T::MAX_CELLS <= SMALL || self.by_displacement.is_empty() {
            return self.steps[usize::from(tile) % SMALL][cell % SMALL];
        }
        let shape = self.rules.shape();
        let widen = |cell: usize| cell + shape.position(cell).0 * (shape.columns() - 1);
        let index = self.by_displacement.len() / 2 + widen(cell) - widen(self.rules.home(tile));
        self.by_displacement.get(index).copied().filter(|_| tile != 0).unwrap_or(0)
    }
}

impl<T: Tiles> Heuristic<SlidingPuzzle<T>> for Manhattan {
    type Memo = ();

    fn evaluate(&self, _: &SlidingPuzzle<T>, state: &T) -> Estimate {
        let steps = (0..self.rules.shape().cells()).map(|cell| {
            match self.steps::<T>(state.tile(cell), cell) {
                UNREACHABLE => DEAD_END,
                steps => steps.into(),
            }
        });
        steps.fold(0, Cost::saturating_add).into()
    }

    #[inline]
    fn update(
        &self,
        _: &SlidingPuzzle<T>,
        parent: &T,
        estimate: Estimate,
        _: BlankMove,
        child: &T,
    ) -> Estimate {
        let from = child.blank();
        let to = parent.blank();
        let tile = parent.tile(from);
        match (self.steps::<T>(tile, from), self.steps::<T>(tile, to)) {
            (_, UNREACHABLE) => DEAD_END.into(),
            (before, after) => {
                estimate.cost.wrapping_add(after.into()).wrapping_sub(before.into()).into()
            }
        }
    }

    fn is_admissible(&self, puzzle: &SlidingPuzzle<T>) -> bool {
        self.rules == *puzzle
    }

    fn is_consistent(&self, puzzle: &SlidingPuzzle<T>) -> bool {
        self.rules == *puzzle
    }
}
