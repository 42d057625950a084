//! The edges' part of a coset, in one word: the slice and the flip at each of twelve positions.
//!
//! There are two layouts. One is quick to move and the other quick to rank.

use std::ops::BitOr;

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
pub(super) struct Edge(u8);

impl Edge {
    /// The edge with these three bits.
    pub(super) fn from_bits(bits: usize) -> Self {
        Self(bits as u8 & 0b111)
    }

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

/// A layout of the edges. Each position has bits of its own, so `|` puts positions together.
pub(super) trait EdgeWord: Copy + Default + BitOr<Output = Self> {
    /// The word with `edge` at `position`, and zeros elsewhere.
    fn single(position: usize, edge: Edge) -> Self;
}

/// The edges as the build's lists hold them: an [`Edge`] for each position.
///
/// ```text
/// bit   35 34 33      ...   8 7 6        5 4 3        2 1 0
///       position 11   ...   position 2   position 1   position 0
///                           \_____________ triple 0 ___________/
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ListedEdges(u64);

impl ListedEdges {
    /// The values of a [`triple`](Self::triple).
    pub(super) const TRIPLE_VALUES: usize = 1 << 9;

    pub(super) fn of(edges: &Pieces) -> Self {
        let singles = (0..12).map(|position| Self::single(position, Edge::of(edges[position])));
        singles.fold(Self::default(), BitOr::bitor)
    }

    /// The bits of the three positions from `3 * triple` on.
    #[inline(always)]
    pub(super) fn triple(self, triple: usize) -> usize {
        (self.0 >> (9 * triple)) as usize % Self::TRIPLE_VALUES
    }
}

impl EdgeWord for ListedEdges {
    fn single(position: usize, edge: Edge) -> Self {
        Self(u64::from(edge.0) << (3 * position))
    }
}

impl BitOr for ListedEdges {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The edges as the three fields that a key is made from.
///
/// ```text
/// bit   35 ... 24          23 ... 12                 11 ... 0
///       a flip for each    the `Half` of             the `Half` of
///       position           positions 6 to 11         positions 0 to 5
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RankableEdges(u64);

impl RankableEdges {
    #[inline(always)]
    pub(super) fn key(self, slices: &SliceRanks) -> u32 {
        let halves = [Half::new(self.0 as usize), Half::new((self.0 >> 12) as usize)];
        key(slices.rank(halves), (self.0 >> 24) as usize)
    }
}

impl EdgeWord for RankableEdges {
    fn single(position: usize, edge: Edge) -> Self {
        let is_slice_1 = edge.slice() & 1;
        let is_slice_2 = edge.slice() >> 1;
        let in_half = (is_slice_1 | is_slice_2 << 6) << (position % 6);
        Self(in_half << (position / 6 * 12) | u64::from(edge.flip()) << (24 + position))
    }
}

impl BitOr for RankableEdges {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
