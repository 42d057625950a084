//! A board with its goal folded in: each cell holds the number of the cell where its tile belongs.

use std::ops::Range;

use taquin_board::{Board, Shape};
use taquin_moves::{BlankMove, SlidingPuzzle};

/// The blank's four moves as the beams number them; `mv ^ 3` undoes `mv`.
pub(crate) type Direction = u8;

pub(crate) fn blank_move(direction: Direction) -> BlankMove {
    BlankMove::ALL[usize::from(direction)]
}

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    pub(crate) rows: Range<usize>,
    pub(crate) columns: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scramble {
    pub(crate) shape: Shape,
    pub(crate) homes: Vec<u16>,
    pub(crate) blank: usize,
}

impl Scramble {
    pub(crate) fn new(puzzle: &SlidingPuzzle, board: &Board) -> Self {
        let homes = board.tiles().iter().map(|&tile| puzzle.home(tile) as u16).collect();
        Self { shape: board.shape(), homes, blank: board.blank() }
    }

    pub(crate) fn solved(shape: Shape, blank: usize) -> Self {
        Self { shape, homes: (0..shape.cells() as u16).collect(), blank }
    }

    pub(crate) fn blank_home(&self) -> usize {
        self.homes[self.blank].into()
    }

    /// The goal and the board that it stands for.
    pub(crate) fn boards(&self) -> [Board; 2] {
        let blank_home = self.homes[self.blank];
        let tile =
            |&home: &u16| if home == blank_home { 0 } else { home + u16::from(home < blank_home) };
        let board = |homes: &[u16]| Board::new(self.shape, Vec::from_iter(homes.iter().map(tile)));
        [&Self::solved(self.shape, 0).homes, &self.homes]
            .map(|homes| board(homes).expect("the homes are a permutation"))
    }

    pub(crate) fn misplaced(&self) -> usize {
        self.homes.iter().zip(0..).filter(|(home, cell)| *home != cell).count()
    }

    pub(crate) fn manhattan(&self) -> usize {
        let tiles = self.homes.iter().enumerate().filter(|&(cell, _)| cell != self.blank);
        tiles.map(|(cell, &home)| self.shape.distance(cell, home.into())).sum()
    }

    /// Makes a move, unless it would leave the board.
    pub(crate) fn slide(&mut self, direction: Direction) -> bool {
        let (down, right) = blank_move(direction).offset();
        let Some(cell) = self.shape.offset(self.blank, down, right) else { return false };
        self.homes.swap(self.blank, cell);
        self.blank = cell;
        true
    }

    pub(crate) fn is_solved_by(&self, moves: &[Direction]) -> bool {
        let mut board = self.clone();
        moves.iter().all(|&direction| board.slide(direction)) && board.homes.is_sorted()
    }

    /// The cells of `region` as a board of their own. Their tiles must all belong there.
    pub(crate) fn cropped(&self, region: &Region) -> Self {
        let shape = region.shape();
        let within = |cell: usize| {
            let (row, column) = self.shape.position(cell);
            (row - region.rows.start) * shape.columns() + column - region.columns.start
        };
        let row = |row: usize| &self.homes[row * self.shape.columns()..][region.columns.clone()];
        let homes = region.rows.clone().flat_map(row).map(|&home| within(home.into()) as u16);
        Self { shape, homes: homes.collect(), blank: within(self.blank) }
    }
}

impl Region {
    pub(crate) fn shape(&self) -> Shape {
        Shape::new(self.rows.len(), self.columns.len()).expect("a region is at least 2x2")
    }
}

/// Another board whose solutions are as long, but on which a beam makes other mistakes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct View {
    /// The goal is solved towards the start.
    pub(crate) is_inverse: bool,
    /// Rows and columns change places.
    pub(crate) is_mirrored: bool,
}

impl View {
    pub(crate) fn of(self, scramble: &Scramble) -> Scramble {
        let shape = scramble.shape;
        let mirrored = Shape::new(shape.columns(), shape.rows()).expect("the sides are as valid");
        let place = |cell: usize| match shape.position(cell) {
            (row, column) if self.is_mirrored => column * shape.rows() + row,
            _ => cell,
        };
        let ends = |cell: usize| {
            let home = usize::from(scramble.homes[cell]);
            if self.is_inverse { [home, cell] } else { [cell, home] }.map(place)
        };
        let mut homes = scramble.homes.clone();
        (0..shape.cells()).map(ends).for_each(|[cell, home]| homes[cell] = home as u16);
        let shape = if self.is_mirrored { mirrored } else { shape };
        Scramble { shape, homes, blank: ends(scramble.blank)[0] }
    }

    /// Turns a solution of the view into one of the board.
    pub(crate) fn restore(self, moves: &mut [Direction]) {
        // Up and left are 0 and 1; right and down are 2 and 3.
        let change = u8::from(self.is_mirrored) ^ if self.is_inverse { 3 } else { 0 };
        moves.iter_mut().for_each(|direction| *direction ^= change);
        if self.is_inverse {
            moves.reverse();
        }
    }
}

#[cfg(test)]
mod tests {
    use taquin_core::Random;

    use super::*;

    #[test]
    fn a_views_solution_is_restored_to_one_of_the_board() {
        let mut random = Random::new(1);
        let mut board = Scramble::solved(Shape::new(3, 5).unwrap(), 6);
        let walk = (0..100).map(|_| random.index(4) as Direction);
        let mut solution: Vec<_> =
            walk.filter(|&step| board.slide(step)).map(|step| step ^ 3).collect();
        solution.reverse();
        assert!(board.is_solved_by(&solution) && !board.is_solved_by(&solution[1..]));
        for (is_inverse, is_mirrored) in [(false, true), (true, false), (true, true)] {
            // A view undoes itself, so `restore` also gives the view's solution.
            let view = View { is_inverse, is_mirrored };
            let mut moves = solution.clone();
            view.restore(&mut moves);
            assert!(view.of(&board).is_solved_by(&moves), "{view:?}");
            assert_eq!(view.of(&view.of(&board)), board);
        }
    }
}
