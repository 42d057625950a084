//! An arrangement of tiles.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::mem::replace;
use std::ops::BitOr;

use crate::{BoardError, Shape};

/// A search copies a board for each child. So one of up to so many cells has its tiles in itself, and is copied
/// with no allocation, and in one piece, which a `SmallVec` is not.
const MOST_INLINE: usize = 16;

/// The tiles 1 to n - 1 and a blank, 0, on a rectangle of n cells.
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    /// Its unused places are 0.
    inline: [u16; MOST_INLINE],
    on_heap: Option<Box<[u16]>>,
    shape: Shape,
    blank: u16,
}

impl Board {
    /// The board with `tiles` in its cells, row by row.
    pub fn new(shape: Shape, tiles: impl AsRef<[u16]>) -> Result<Self, BoardError> {
        Self::of_tiles(shape, tiles.as_ref())
    }

    /// Batches read boards by the million, so one of up to 64 cells is checked by a mask of its tiles.
    fn of_tiles(shape: Shape, tiles: &[u16]) -> Result<Self, BoardError> {
        if tiles.len() != shape.cells() {
            return Err(BoardError::CellCount { shape, found: tiles.len() });
        }
        let bit = |&tile: &u16| 1u64.unbounded_shl(tile.into());
        if tiles.iter().map(bit).fold(0, u64::bitor).trailing_ones() as usize == tiles.len() {
            // The blank's cell is as good as random, so a search for it would be mispredicted.
            let blank =
                tiles.iter().zip(0..).map(|(&tile, cell)| cell * u16::from(tile == 0)).sum();
            return Ok(Self::of_checked(shape, tiles, blank));
        }
        let mut seen = vec![false; tiles.len()];
        let mut blank = 0;
        let mut fault = None;
        for (cell, &tile) in tiles.iter().enumerate() {
            if usize::from(tile) >= tiles.len() || replace(&mut seen[usize::from(tile)], true) {
                fault = fault.or(Some((cell / shape.columns() + 1, tile)));
            } else if tile == 0 {
                blank = cell as u16;
            }
        }
        let Some((row, tile)) = fault else {
            return Ok(Self::of_checked(shape, tiles, blank));
        };
        let missing = seen.iter().position(|&is_seen| !is_seen).unwrap_or(0) as u16;
        Err(if usize::from(tile) < tiles.len() {
            BoardError::Repeated { row, tile, missing }
        } else {
            BoardError::NoSuchTile { row, tile, missing, shape }
        })
    }

    fn of_checked(shape: Shape, tiles: &[u16], blank: u16) -> Self {
        let mut inline = [0; MOST_INLINE];
        let fits = inline.get_mut(..tiles.len()).map(|used| used.copy_from_slice(tiles)).is_some();
        Self { inline, on_heap: (!fits).then(|| tiles.into()), shape, blank }
    }

    /// The size.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The tile in each cell, row by row.
    #[inline]
    pub fn tiles(&self) -> &[u16] {
        self.on_heap.as_deref().unwrap_or(&self.inline[..self.shape.cells().min(MOST_INLINE)])
    }

    /// Whether its tiles are on the heap, as those of more than 16 cells are.
    #[inline]
    pub fn is_on_heap(&self) -> bool {
        self.on_heap.is_some()
    }

    /// The blank's cell.
    #[inline]
    pub fn blank(&self) -> usize {
        self.blank.into()
    }

    /// The cell of each tile; entry 0 is the blank's.
    pub fn cells_by_tile(&self) -> Vec<u16> {
        let mut cells = vec![0; self.tiles().len()];
        self.tiles().iter().zip(0..).for_each(|(&tile, cell)| cells[usize::from(tile)] = cell);
        cells
    }

    /// Swaps the blank with the tile in any `cell`. A cell that is off the board changes nothing.
    ///
    /// No rule is checked, so a far cell can make the board unsolvable. For a player's move, use
    /// `SlidingPuzzle::moves_for_tap` and `SlidingPuzzle::try_apply`.
    #[inline]
    pub fn move_blank(&mut self, cell: usize) {
        if cell < self.tiles().len() {
            self.on_heap.as_deref_mut().unwrap_or(&mut self.inline).swap(self.blank.into(), cell);
            self.blank = cell as u16;
        }
    }

    /// The pairs of tiles that stand, row by row, in the other order than in `goal`.
    pub fn inversions(&self, goal: &Board) -> Result<u64, BoardError> {
        self.check_shape(goal.shape)?;
        let homes = goal.cells_by_tile();
        let tiles = self.tiles().iter().filter(|&&tile| tile != 0);
        Ok(taquin_rank::inversions(&Vec::from_iter(tiles.map(|&tile| homes[usize::from(tile)]))))
    }

    /// Fails unless the board has the shape of its goal.
    pub fn check_shape(&self, goal: Shape) -> Result<(), BoardError> {
        (self.shape == goal).then_some(()).ok_or(BoardError::OtherShape { board: self.shape, goal })
    }
}

/// A checkpoint may name its start by this hash, so it must not change.
impl Hash for Board {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.tiles(), self.shape, self.blank).hash(hasher);
    }
}

/// Writes `1 2/3 0`; with `{:#}`, an aligned grid.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = (self.tiles().len() - 1).ilog10() as usize + 1;
        let (width, row_break) = if f.alternate() { (digits, "\n") } else { (0, "/") };
        for (cell, tile) in self.tiles().iter().enumerate() {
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
