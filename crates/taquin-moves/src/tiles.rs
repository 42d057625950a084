//! The forms in which a search holds a board.
//!
//! A packed board is one word, with a field of 4 or 5 bits for each cell, and the blank's cell
//! beside it. The blank's field is 0, so a move is two exclusive ors.
//!
//! ```text
//! 3 1 2/0 4 5    | 0 ... 0 | 5 | 4 | 0 | 2 | 1 | 3 |    blank: 3
//!                     cell:  5   4   3   2   1   0
//! ```

use std::{fmt::Debug, hash::Hash};

use taquin_board::{Board, Shape};

mod sealed {
    use taquin_board::Shape;

    /// What only this crate asks of a form of board. Other crates cannot name it, and so cannot
    /// implement [`Tiles`](super::Tiles).
    pub trait Sealed: Sized {
        /// The board of `shape` with `tiles`, which must be a permutation, if it fits.
        fn from_tiles(shape: Shape, tiles: &[u16]) -> Option<Self>;

        /// Whether this may be a board of `shape`. A packed one knows only its number of cells.
        fn could_be(&self, shape: Shape) -> bool;
    }
}

/// A board as a search state: a [`Board`] itself, or a packed form of a small one.
///
/// Code that is generic over `T: Tiles` gets whichever form suits the board's size.
pub trait Tiles: Clone + Eq + Hash + Debug + Send + Sync + sealed::Sealed + 'static {
    /// The largest board that fits.
    const MAX_CELLS: usize;

    /// `board` in this form, if it fits.
    fn pack(board: &Board) -> Option<Self>;

    /// The tile in `cell`; 0 for the blank. It is unspecified for a cell that is off the board.
    fn tile(&self, cell: usize) -> u16;

    /// The blank's cell.
    fn blank(&self) -> usize;

    /// Swaps the blank with the tile in any `cell` of the board, however far. For a player's move, use
    /// [`SlidingPuzzle::try_apply`](crate::SlidingPuzzle::try_apply).
    fn move_blank(&mut self, cell: usize);
}

/// What a copy of `tiles` takes on the heap, with the allocator's header and rounding.
#[inline]
pub(crate) fn allocated_bytes(tiles: &[u16]) -> usize {
    (size_of_val(tiles) + 8).next_multiple_of(16)
}

impl sealed::Sealed for Board {
    fn from_tiles(shape: Shape, tiles: &[u16]) -> Option<Self> {
        Self::new(shape, tiles).ok()
    }

    #[inline]
    fn could_be(&self, shape: Shape) -> bool {
        self.shape() == shape
    }
}

impl Tiles for Board {
    const MAX_CELLS: usize = 128 * 128;

    fn pack(board: &Board) -> Option<Self> {
        Some(board.clone())
    }

    #[inline]
    fn tile(&self, cell: usize) -> u16 {
        self.tiles().get(cell).copied().unwrap_or(0)
    }

    #[inline]
    fn blank(&self) -> usize {
        self.blank()
    }

    #[inline]
    fn move_blank(&mut self, cell: usize) {
        self.move_blank(cell);
    }
}

macro_rules! packed {
    ($(#[$doc:meta])* $name:ident, $word:ty, cells: $cells:expr, bits: $bits:expr) => {
        $(#[$doc])*
        // Without padding, so that a stored search node is as small as it can be.
        #[derive(Clone, Copy, Debug)]
        #[repr(C, packed)]
        pub struct $name {
            fields: $word,
            blank: u8,
        }

        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                ({ self.fields }) == { other.fields }
            }
        }

        impl Eq for $name {}

        impl Hash for $name {
            #[inline]
            fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
                { self.fields }.hash(hasher);
            }
        }

        impl sealed::Sealed for $name {
            #[inline]
            fn from_tiles(_: Shape, tiles: &[u16]) -> Option<Self> {
                let append = |fields: $word, &tile: &u16| fields << $bits | <$word>::from(tile);
                let blank = tiles.iter().position(|&tile| tile == 0)? as u8;
                (tiles.len() <= $cells).then(|| Self { fields: tiles.iter().rev().fold(0, append), blank })
            }

            #[inline]
            fn could_be(&self, shape: Shape) -> bool {
                // The fields beyond the last cell are zero. The last cell's is zero only if it
                // holds the blank.
                let fields_in_use = (<$word>::BITS - self.fields.leading_zeros()).div_ceil($bits);
                shape.cells() == (fields_in_use as usize).max(usize::from(self.blank) + 1)
            }
        }

        impl Tiles for $name {
            const MAX_CELLS: usize = $cells;

            fn pack(board: &Board) -> Option<Self> {
                sealed::Sealed::from_tiles(board.shape(), board.tiles())
            }

            #[inline]
            fn tile(&self, cell: usize) -> u16 {
                self.fields.wrapping_shr((cell as u32).wrapping_mul($bits)) as u16 % (1 << $bits)
            }

            #[inline]
            fn blank(&self) -> usize {
                self.blank.into()
            }

            #[inline]
            fn move_blank(&mut self, cell: usize) {
                let tile = <$word>::from(self.tile(cell));
                self.fields ^= tile.wrapping_shl((cell as u32).wrapping_mul($bits))
                    ^ tile.wrapping_shl(u32::from(self.blank) * $bits);
                self.blank = cell as u8;
            }
        }
    };
}

packed!(
    /// A board of up to 16 cells in 64 bits.
    Packed16, u64, cells: 16, bits: 4
);
packed!(
    /// A board of up to 25 cells in 128 bits.
    Packed25, u128, cells: 25, bits: 5
);
