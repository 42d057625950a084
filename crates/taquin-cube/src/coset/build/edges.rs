//! The edges' part of a coset, in one word: the slice and the flip at each of twelve positions.
//!
//! There are two layouts. One is quick to move and the other quick to rank. In both, each position
//! has bits of its own, so `|` puts positions together.

use crate::coset::numbering::key;
use crate::coset::slices::{Half, SliceRanks};
use crate::pieces::{Pieces, SLICE_BIT, number, orientation};

/// All that a coset knows of the edge in one position.
///
/// ```text
/// bit   2      1 0
///       flip   slice
/// ```
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge(pub(super) u8);

impl Edge {
    /// From its byte in [`Pieces`].
    pub(super) fn of(piece: u8) -> Self {
        Self(number(piece) >> SLICE_BIT | orientation(piece) << 2)
    }

    /// The number of some piece of its slice.
    pub(super) fn piece(self) -> usize {
        (self.slice() << SLICE_BIT) as usize
    }

    /// With its flip changed, if `flip` is 1.
    pub(super) fn flipped(self, flip: u8) -> Self {
        Self(self.0 ^ flip << 2)
    }

    fn slice(self) -> u64 {
        u64::from(self.0 & 0b11)
    }

    pub(super) fn flip(self) -> u8 {
        self.0 >> 2
    }
}

/// The word with `edge` at `position`, as the build's lists hold it: an [`Edge`] for each position.
///
/// ```text
/// bit   35 34 33      ...   8 7 6        5 4 3        2 1 0
///       position 11   ...   position 2   position 1   position 0
///                           \_____________ triple 0 ___________/
/// ```
pub(super) fn listed(position: usize, edge: Edge) -> u64 {
    u64::from(edge.0) << (3 * position)
}

/// All the `edges` as one [`listed`] word.
pub(super) fn all_listed(edges: &Pieces) -> u64 {
    (0..12).fold(0, |word, position| word | listed(position, Edge::of(edges[position])))
}

/// The word with `edge` at `position`, as the three fields that a key is made from.
///
/// ```text
/// bit   35 ... 24          23 ... 12                 11 ... 0
///       a flip for each    the `Half` of             the `Half` of
///       position           positions 6 to 11         positions 0 to 5
/// ```
pub(super) fn rankable(position: usize, edge: Edge) -> u64 {
    let is_slice_1 = edge.slice() & 1;
    let is_slice_2 = edge.slice() >> 1;
    let in_half = (is_slice_1 | is_slice_2 << 6) << (position % 6);
    in_half << (position / 6 * 12) | u64::from(edge.flip()) << (24 + position)
}

/// The key of a [`rankable`] word.
#[inline(always)]
pub(super) fn key_of(word: u64, slices: &SliceRanks) -> u32 {
    let halves = [Half::new(word as usize), Half::new((word >> 12) as usize)];
    key(slices.rank(halves), (word >> 24) as usize)
}
