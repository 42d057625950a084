//! The size of a board.

use std::{fmt, str::FromStr};

use crate::{BoardError, ReadError};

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
        let (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
        (row < self.rows() && column < self.columns()).then(|| row * self.columns() + column)
    }

    /// The rows plus the columns between two cells.
    #[inline]
    pub fn distance(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.position(from), self.position(to));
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
