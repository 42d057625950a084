//! The small tables that update the index of a stored table along a move.

use taquin_core::Control;
use taquin_rank::ColexMasks;

use super::key::Key;
use crate::blocks::{Cells, MOST_CELLS, MOST_TILES, Reorder};

#[derive(Debug)]
pub(super) struct Indexer {
    ranks: ColexMasks,
    pub(super) reorder: Reorder,
}

impl Indexer {
    /// `None` if the board or the pattern is too large.
    pub(super) fn new(key: &Key) -> Option<Self> {
        if key.shape.cells() > MOST_CELLS || key.pieces() > MOST_TILES {
            return None;
        }
        // A diagonal step passes one more cell, and a swap passes the other piece too.
        let further = usize::from(key.moves.has_diagonals()) + usize::from(!key.additive);
        let reorder =
            Reorder::new(key.pieces(), key.shape.columns() + further, &Control::new()).ok()?;
        Some(Self { ranks: ColexMasks::new(key.pieces()), reorder })
    }

    #[inline(always)]
    pub(super) fn index(&self, set: Cells, order: u16) -> usize {
        self.ranks.rank(set) * self.reorder.orders + usize::from(order)
    }
}
