//! The one board on which a beam makes and unmakes its moves.
//!
//! Rows are 256 cells apart whatever the board's width, with a margin all round. So a neighbour is
//! at a fixed offset, none is out of bounds, and a tile's displacement is one subtraction. A tile is
//! named by its home cell.

use taquin_board::Shape;

use crate::codes::{self, NEAR, NOWHERE};
use crate::scramble::{Direction, Scramble};

pub(crate) type Cell = u16;

pub(crate) const STRIDE: usize = 256;
pub(crate) const MARGIN: usize = 3;
/// What each [`Direction`] adds to the blank's cell.
pub(crate) const STEPS: [Cell; 4] = [offset(-1, 0), offset(0, -1), offset(0, 1), offset(1, 0)];
/// The tile of each cell of the margin.
const WALL: Cell = 0;

/// What is added to a cell, wrapping round, to go so far.
pub(crate) const fn offset(down: i32, right: i32) -> Cell {
    (down * STRIDE as i32 + right) as Cell
}

/// The rows and columns from `home` to `cell`.
#[inline(always)]
pub(crate) fn displacement(cell: Cell, home: Cell) -> (i32, i32) {
    (i32::from(cell >> 8) - i32::from(home >> 8), i32::from(cell & 255) - i32::from(home & 255))
}

#[inline(always)]
pub(crate) fn distance(cell: Cell, other: Cell) -> i32 {
    let (down, right) = displacement(cell, other);
    down.abs() + right.abs()
}

/// By the high byte of the difference of two cells, from `-NEAR - 1` to `NEAR`, and by its low byte. Rows
/// beyond those would repeat them.
static NEAR_CODES: [[u8; STRIDE]; 2 * NEAR as usize + 2] = {
    let mut table = [[0; STRIDE]; _];
    let mut place = 0;
    while place < table.len() * STRIDE {
        // A step to the left borrows from the high byte.
        let right = place as i8 as i32;
        let down = (place / STRIDE) as i32 - NEAR - 1 + (right < 0) as i32;
        table[place / STRIDE][place % STRIDE] = codes::encode((down, right), NEAR) as u8;
        place += 1;
    }
    table
};

/// The near [code](codes) of the tile of `home` when it is in `cell`.
#[inline(always)]
pub(crate) fn near_code(cell: Cell, home: Cell) -> u8 {
    let [low, high] = cell.wrapping_sub(home).to_le_bytes();
    let row = i32::from(high as i8).clamp(-NEAR - 1, NEAR) + NEAR + 1;
    NEAR_CODES[row as usize][usize::from(low)]
}

pub(crate) fn cell_at((row, column): (usize, usize)) -> Cell {
    ((row + MARGIN) * STRIDE + column + MARGIN) as Cell
}

/// Every cell of a board, in the order of a [`Scramble`].
pub(crate) fn cells(shape: Shape) -> impl Iterator<Item = Cell> {
    let columns = shape.columns() as Cell;
    let mut next = cell_at((0, 0));
    (0..shape.cells()).map(move |_| {
        let cell = next;
        let ends_row = cell % STRIDE as Cell == MARGIN as Cell + columns - 1;
        next += if ends_row { STRIDE as Cell + 1 - columns } else { 1 };
        cell
    })
}

/// The length of an array with a place for each cell, the margin included.
pub(crate) fn span(shape: Shape) -> usize {
    (shape.rows() + 2 * MARGIN) * STRIDE
}

/// The entries for the blank's cell and the blank's home are not kept up.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) shape: Shape,
    pub(crate) blank: Cell,
    pub(crate) blank_home: Cell,
    pub(crate) tile_at: Vec<Cell>,
    pub(crate) cell_of: Vec<Cell>,
    /// The [code](codes) of the tile in each cell, and that of each tile.
    pub(crate) code_at: Vec<u8>,
    pub(crate) code_of: Vec<u8>,
}

impl Grid {
    pub(crate) fn new(scramble: &Scramble) -> Self {
        let shape = scramble.shape;
        let mut grid = Self {
            shape,
            blank: cell_at(shape.position(scramble.blank)),
            blank_home: cell_at(shape.position(scramble.blank_home())),
            tile_at: vec![WALL; span(shape)],
            cell_of: vec![WALL; span(shape)],
            code_at: vec![NOWHERE; span(shape)],
            code_of: vec![NOWHERE; span(shape)],
        };
        for (cell, &home) in cells(shape).zip(&scramble.homes) {
            grid.put(cell_at(shape.position(home.into())), cell);
        }
        grid.code_of[usize::from(grid.blank_home)] = NOWHERE;
        grid
    }

    pub(crate) fn scramble(&self) -> Scramble {
        let number = |cell: Cell| {
            let (row, column) = displacement(cell, cell_at((0, 0)));
            row as usize * self.shape.columns() + column as usize
        };
        let home = |cell| if cell == self.blank { self.blank_home } else { self.tile(cell) };
        let homes = cells(self.shape).map(|cell| number(home(cell)) as u16).collect();
        Scramble { shape: self.shape, homes, blank: number(self.blank) }
    }

    /// Each tile, and its cell.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (Cell, Cell)> {
        cells(self.shape).filter(|&cell| cell != self.blank).map(|cell| (self.tile(cell), cell))
    }

    #[inline(always)]
    pub(crate) fn tile(&self, cell: Cell) -> Cell {
        self.tile_at[usize::from(cell)]
    }

    #[inline(always)]
    pub(crate) fn is_on_board(&self, cell: Cell) -> bool {
        self.tile(cell) != WALL
    }

    #[inline(always)]
    fn put(&mut self, tile: Cell, cell: Cell) {
        let code = near_code(cell, tile);
        self.tile_at[usize::from(cell)] = tile;
        self.cell_of[usize::from(tile)] = cell;
        self.code_at[usize::from(cell)] = code;
        self.code_of[usize::from(tile)] = code;
    }

    /// Without `all`, only `tile_at` is kept up.
    #[inline(always)]
    pub(crate) fn slide(&mut self, direction: Direction, all: bool) {
        let from = self.blank.wrapping_add(STEPS[usize::from(direction & 3)]);
        if all {
            self.put(self.tile(from), self.blank);
        } else {
            self.tile_at[usize::from(self.blank)] = self.tile(from);
        }
        self.blank = from;
    }

    pub(crate) fn bytes(&self) -> usize {
        2 * (size_of_val(&self.tile_at[..]) + self.code_at.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_has_the_code_of_every_displacement() {
        for (down, right) in (0..codes::count(127)).map(|code| codes::decode(code, 127)) {
            let code = near_code(offset(down, right), 0);
            assert_eq!(usize::from(code), codes::encode((down, right), NEAR));
        }
    }
}
