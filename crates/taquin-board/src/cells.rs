//! Where a board keeps its tiles.
//!
//! A search copies a board for each child. So one that is small enough to solve optimally has its tiles in
//! itself, and is copied with no allocation, and whole, which a `SmallVec` is not.

const MOST_INLINE: usize = 25;

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Cells {
    /// The cells past the count are 0.
    Inline {
        count: u8,
        tiles: [u16; MOST_INLINE],
    },
    OnHeap(Box<[u16]>),
}

impl Cells {
    pub(crate) fn new(given: Box<[u16]>) -> Self {
        let mut tiles = [0; MOST_INLINE];
        let Some(used) = tiles.get_mut(..given.len()) else { return Self::OnHeap(given) };
        used.copy_from_slice(&given);
        Self::Inline { count: given.len() as u8, tiles }
    }

    #[inline]
    pub(crate) fn as_slice(&self) -> &[u16] {
        match self {
            Self::Inline { count, tiles } => &tiles[..usize::from(*count).min(MOST_INLINE)],
            Self::OnHeap(tiles) => tiles,
        }
    }

    #[inline]
    pub(crate) fn as_mut_slice(&mut self) -> &mut [u16] {
        match self {
            Self::Inline { count, tiles } => &mut tiles[..usize::from(*count).min(MOST_INLINE)],
            Self::OnHeap(tiles) => tiles,
        }
    }
}
