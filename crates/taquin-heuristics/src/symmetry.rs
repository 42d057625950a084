//! The eight ways to turn or flip a rectangle.

use taquin_board::Shape;
use taquin_moves::{BlankMove, MoveSet, SlidingPuzzle};

use crate::blocks::{Cells, each};
use crate::error::HeuristicError;

/// Flips, followed by a transposition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    /// Whether rows become columns.
    pub(crate) transposes: bool,
    flips_rows: bool,
    flips_columns: bool,
}

impl Symmetry {
    /// The identity comes first, and the plain transposition second.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            transposes: bits & 1 != 0,
            flips_rows: bits & 2 != 0,
            flips_columns: bits & 4 != 0,
        })
    }

    /// Those that keep the shape, the blank's home and the moves, the identity first. Tiles can
    /// always be renamed to suit.
    pub(crate) fn of(puzzle: &SlidingPuzzle) -> impl Iterator<Item = Self> {
        let shape = puzzle.shape();
        let blank = puzzle.home(0);
        let moves = puzzle.move_set();
        Self::all().filter(move |it| {
            (it.shape(shape), it.cell(shape, blank), it.moves(moves)) == (shape, blank, moves)
        })
    }

    /// The one by which a heuristic is reflected.
    pub(crate) fn reflection(puzzle: &SlidingPuzzle) -> Result<Self, HeuristicError> {
        Self::of(puzzle).nth(1).ok_or(HeuristicError::NoReflection)
    }

    /// The first that keeps `shape`, and takes the cell `from` to the cell `to`.
    pub(crate) fn taking(shape: Shape, from: usize, to: usize) -> Option<Self> {
        Self::all().find(|it| it.shape(shape) == shape && it.cell(shape, from) == to)
    }

    pub(crate) fn shape(self, shape: Shape) -> Shape {
        Shape::new(shape.columns(), shape.rows()).ok().filter(|_| self.transposes).unwrap_or(shape)
    }

    /// Where a cell of `shape` goes.
    pub(crate) fn cell(self, shape: Shape, cell: usize) -> usize {
        let (row, column) = shape.position(cell);
        let row = if self.flips_rows { shape.rows() - 1 - row } else { row };
        let column = if self.flips_columns { shape.columns() - 1 - column } else { column };
        if self.transposes { column * shape.rows() + row } else { row * shape.columns() + column }
    }

    /// Where some cells of `shape` go.
    pub(crate) fn cells(self, shape: Shape, cells: Cells) -> Cells {
        each(cells).map(|cell| 1 << self.cell(shape, cell as usize)).sum()
    }

    /// The tile whose home is the image of the home of `tile`.
    pub(crate) fn tile(self, puzzle: &SlidingPuzzle, tile: u16) -> u16 {
        puzzle.goal().tiles()[self.cell(puzzle.shape(), puzzle.home(tile))]
    }

    pub(crate) fn moves(self, moves: MoveSet) -> MoveSet {
        let image = |mv: BlankMove| {
            let (down, right) = mv.offset();
            let down = if self.flips_rows { -down } else { down };
            let right = if self.flips_columns { -right } else { right };
            let offset = if self.transposes { (right, down) } else { (down, right) };
            BlankMove::ALL.into_iter().find(|other| other.offset() == offset)
        };
        MoveSet::new(moves.iter().filter_map(image)).unwrap_or(moves)
    }
}
