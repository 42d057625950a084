//! The size of a board, and the ways in which a board can fail to fit one.

use std::fmt;
use std::str::FromStr;

use taquin_text::ReadError;

/// A rectangle with sides from 2 to 128. Cells are numbered row by row, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    rows: u8,
    columns: u8,
}

impl Shape {
    /// The longest side.
    pub const MAX_SIDE: usize = 128;

    /// The shape of `rows` by `columns`.
    pub fn new(rows: usize, columns: usize) -> Result<Self, BoardError> {
        if [rows, columns].iter().all(|side| (2..=Self::MAX_SIDE).contains(side)) {
            Ok(Self { rows: rows as u8, columns: columns as u8 })
        } else {
            Err(BoardError::Sides { rows, columns })
        }
    }

    /// The square with so many cells.
    pub(crate) fn square(cells: usize) -> Option<Self> {
        Self::new(cells.isqrt(), cells.isqrt()).ok().filter(|shape| shape.cells() == cells)
    }

    pub(crate) fn check_wanted(self, wanted: Option<Self>) -> Result<(), String> {
        let other = wanted.filter(|&wanted| wanted != self);
        other.map_or(Ok(()), |wanted| Err(format!("the board is {self}, not {wanted}")))
    }

    /// The height.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The width.
    #[inline]
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// The number of cells, the blank's included.
    #[inline]
    pub fn cells(self) -> usize {
        self.rows() * self.columns()
    }

    /// The row and column of a cell.
    #[inline]
    pub fn position(self, cell: usize) -> (usize, usize) {
        (cell / self.columns(), cell % self.columns())
    }

    /// The cell that lies `down` rows and `right` columns from `cell`, if it is on the board.
    #[inline]
    pub fn offset(self, cell: usize, down: isize, right: isize) -> Option<usize> {
        let (row, column) = self.position(cell);
        let row = row.checked_add_signed(down)?;
        let column = column.checked_add_signed(right)?;
        (row < self.rows() && column < self.columns()).then(|| row * self.columns() + column)
    }

    /// The rows plus the columns between two cells.
    #[inline]
    pub fn distance(self, from: usize, to: usize) -> usize {
        let from = self.position(from);
        let to = self.position(to);
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }
}

/// Writes `ROWSxCOLUMNS`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// Reads `ROWSxCOLUMNS`, or the one side of a square.
impl FromStr for Shape {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), columns.trim().parse()) {
            (Ok(rows), Ok(columns)) => Self::new(rows, columns).map_err(ReadError::new),
            _ => Err(ReadError::new("a size is ROWSxCOLUMNS, such as 3x4")),
        }
    }
}

/// Why some tiles are not a board, or not the board that is needed. Rows count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum BoardError {
    #[error("a board's sides are from 2 to 128, but this one is {rows}x{columns}")]
    Sides { rows: usize, columns: usize },
    #[error("a {shape} board has {} cells, but {found} were given", shape.cells())]
    CellCount { shape: Shape, found: usize },
    #[error("row {row}: {}", self.without_row())]
    Repeated { row: usize, tile: u16, missing: u16 },
    #[error("row {row}: {}", self.without_row())]
    NoSuchTile { row: usize, tile: u16, missing: u16, shape: Shape },
    #[error("the board is {board}, but the goal is {goal}")]
    OtherShape { board: Shape, goal: Shape },
}

impl BoardError {
    /// The message without the board's row, for where that could be taken for a row of an array.
    pub fn without_row(&self) -> String {
        match *self {
            Self::Repeated { tile, missing, .. } => {
                let hint = if tile == 0 { ONE_BLANK } else { "" };
                let (tile, missing) = (name(tile, "tile "), name(missing, ""));
                format!("{tile} appears twice; {missing} is missing{hint}")
            }
            Self::NoSuchTile { tile, missing, shape, .. } => {
                format!("a {shape} board has no tile {tile}; {} is missing", name(missing, ""))
            }
            _ => self.to_string(),
        }
    }
}

/// Ends the message for a second blank, which may be no slip.
pub(crate) const ONE_BLANK: &str = "; several blanks are not supported";

fn name(tile: u16, prefix: &str) -> String {
    if tile == 0 { "the blank".into() } else { format!("{prefix}{tile}") }
}

impl From<BoardError> for taquin_core::Error {
    fn from(error: BoardError) -> Self {
        Self::Input(error.into())
    }
}
