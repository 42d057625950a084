//! An arrangement of tiles.

use std::{fmt, str::FromStr};

use bitvec::bitvec;

use crate::{ReadError, Reader, Shape};

/// The tiles 1 to n - 1 and a blank, 0, on a rectangle of n cells.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    tiles: Box<[u16]>,
    shape: Shape,
    blank: u16,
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
    #[error("row {row}: {} appears twice; {} is missing", name(*tile, "tile "), name(*missing, ""))]
    Repeated { row: usize, tile: u16, missing: u16 },
    #[error("row {row}: a {shape} board has no tile {tile}; {} is missing", name(*missing, ""))]
    NoSuchTile { row: usize, tile: u16, missing: u16, shape: Shape },
    #[error("the board is {board}, but the goal is {goal}")]
    OtherShape { board: Shape, goal: Shape },
}

fn name(tile: u16, prefix: &str) -> String {
    if tile == 0 { "the blank".into() } else { format!("{prefix}{tile}") }
}

impl Board {
    /// The board with `tiles` in its cells, row by row.
    pub fn new(shape: Shape, tiles: impl Into<Box<[u16]>>) -> Result<Self, BoardError> {
        let tiles = tiles.into();
        if tiles.len() != shape.cells() {
            return Err(BoardError::CellCount { shape, found: tiles.len() });
        }
        let (mut seen, mut blank, mut fault) = (bitvec![0; tiles.len()], 0, None);
        for (cell, &tile) in tiles.iter().enumerate() {
            if usize::from(tile) >= tiles.len() || seen.replace(tile.into(), true) {
                fault = fault.or(Some((cell / shape.columns() + 1, tile)));
            } else if tile == 0 {
                blank = cell as u16;
            }
        }
        let Some((row, tile)) = fault else { return Ok(Self { tiles, shape, blank }) };
        let missing = seen.first_zero().unwrap_or(0) as u16;
        Err(if usize::from(tile) < tiles.len() {
            BoardError::Repeated { row, tile, missing }
        } else {
            BoardError::NoSuchTile { row, tile, missing, shape }
        })
    }

    /// The size.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The tile in each cell, row by row.
    #[inline]
    pub fn tiles(&self) -> &[u16] {
        &self.tiles
    }

    /// The blank's cell.
    #[inline]
    pub fn blank(&self) -> usize {
        self.blank.into()
    }

    /// The cell of each tile; entry 0 is the blank's.
    pub fn cells_by_tile(&self) -> Vec<u16> {
        let mut cells = vec![0; self.tiles.len()];
        self.tiles.iter().zip(0..).for_each(|(&tile, cell)| cells[usize::from(tile)] = cell);
        cells
    }

    /// Swaps the blank with the tile in any `cell`. A cell that is off the board changes nothing.
    #[inline]
    pub fn move_blank(&mut self, cell: usize) {
        if cell < self.tiles.len() {
            self.tiles.swap(self.blank.into(), cell);
            self.blank = cell as u16;
        }
    }

    /// The pairs of tiles that stand, row by row, in the other order than in `goal`.
    pub fn inversions(&self, goal: &Board) -> Result<u64, BoardError> {
        self.check_shape(goal.shape)?;
        let homes = goal.cells_by_tile();
        let tiles = self.tiles.iter().filter(|&&tile| tile != 0);
        Ok(taquin_rank::inversions(
            &tiles.map(|&tile| homes[usize::from(tile)]).collect::<Vec<_>>(),
        ))
    }

    /// Fails unless the board has the shape of its goal.
    pub fn check_shape(&self, goal: Shape) -> Result<(), BoardError> {
        if self.shape == goal {
            Ok(())
        } else {
            Err(BoardError::OtherShape { board: self.shape, goal })
        }
    }
}

/// Writes `1 2/3 0`; with `{:#}`, an aligned grid.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = (self.tiles.len() - 1).ilog10() as usize + 1;
        let (width, row_break) = if f.alternate() { (digits, "\n") } else { (0, "/") };
        for (cell, tile) in self.tiles.iter().enumerate() {
            let separator = match self.shape.position(cell) {
                (0, 0) => "",
                (_, 0) => row_break,
                _ => " ",
            };
            write!(f, "{separator}{tile:width$}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Board").field(&self.to_string()).finish()
    }
}

/// Reads one board in any form that [`Reader`] knows.
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::new().board(text)
    }
}
