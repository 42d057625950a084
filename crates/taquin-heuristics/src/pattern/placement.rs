//! Numbering placements: by the set of occupied cells, then by the order of the pieces on them.

use taquin_rank::{ColexSubsets, Permutations};
use taquin_tables::TableError;

/// The orders of more pieces cannot be numbered in 64 bits.
const MOST_PIECES: usize = 20;

/// Occupied cells in rising order, and the piece on each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Placement {
    len: usize,
    cells: [u16; MOST_PIECES + 1],
    pieces: [u16; MOST_PIECES + 1],
}

impl Placement {
    /// Adds a piece beyond the others, without a branch.
    #[inline]
    pub(super) fn push_if(&mut self, wanted: bool, cell: u16, piece: u16) {
        let end = self.len.min(MOST_PIECES);
        (self.cells[end], self.pieces[end]) = (cell, piece);
        self.len = end + usize::from(wanted);
    }

    #[inline]
    pub(crate) fn cells(&self) -> &[u16] {
        &self.cells[..self.len]
    }

    #[inline]
    pub(crate) fn pieces(&self) -> &[u16] {
        &self.pieces[..self.len]
    }

    /// The placement with `piece` on `cell`, where there was none.
    #[inline]
    pub(super) fn with(mut self, cell: u16, piece: u16) -> Self {
        (self.cells[self.len], self.pieces[self.len]) = (cell, piece);
        self.len += 1;
        self.settle(self.len - 1);
        self
    }

    /// Moves the piece at `place` to `cell`, swapping with any that is there.
    #[inline]
    pub(super) fn swap_into(&mut self, place: usize, cell: u16) {
        match self.cells().iter().position(|&other| other == cell) {
            Some(other) => self.pieces.swap(place, other),
            None => {
                self.cells[place] = cell;
                self.settle(place);
            }
        }
    }

    #[inline]
    fn settle(&mut self, place: usize) {
        let mut swap_if_wrong = |left: usize| {
            let wrong = self.cells[left] > self.cells[left + 1];
            if wrong {
                self.cells.swap(left, left + 1);
                self.pieces.swap(left, left + 1);
            }
            wrong
        };
        (0..place).rev().all(&mut swap_if_wrong);
        (place..self.len - 1).all(swap_if_wrong);
    }
}

/// Sets are in the order of their bit masks, as in [`Blocks`](crate::blocks::Blocks).
#[derive(Clone, Debug)]
pub(crate) struct PlacementRanking {
    entries: u64,
    sets: ColexSubsets,
    pub(crate) orders: Permutations,
}

impl PlacementRanking {
    pub(super) fn new(cells: usize, pieces: usize) -> Result<Self, TableError> {
        let too_many = |_| TableError::TooManyStates;
        Ok(Self {
            entries: Permutations::partial(cells, pieces).map_err(too_many)?.count(),
            sets: ColexSubsets::new(cells, pieces).map_err(too_many)?,
            orders: Permutations::new(pieces).map_err(too_many)?,
        })
    }

    #[inline]
    pub(super) fn entries(&self) -> u64 {
        self.entries
    }

    /// `None` for the placement of another puzzle's board.
    #[inline(always)]
    pub(super) fn rank(&self, placement: &Placement) -> Option<u64> {
        let set = self.sets.rank(placement.cells());
        Some(self.orders.rank(placement.pieces()).ok()? + set * self.orders.count())
    }

    #[inline]
    pub(super) fn unrank(&self, rank: u64) -> Option<Placement> {
        let pieces = self.orders.unrank(rank % self.orders.count()).ok()?;
        let mut placement = Placement { len: pieces.len(), ..Placement::default() };
        self.sets.unrank(rank / self.orders.count(), &mut placement.cells);
        placement.pieces[..pieces.len()].copy_from_slice(&pieces);
        Some(placement)
    }
}
