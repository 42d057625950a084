//! The boards that a beam has kept lately.

use taquin_core::prefetch;

use crate::grid::Cell;
use crate::scramble::Direction;

const FEWEST_SLOTS: usize = 1 << 12;
const SLOTS_PER_STATE: usize = 4;

/// What a board's hash gains when the blank goes in `direction` and `tile` the other way.
///
/// The hash is the sum over the tiles of a random number times the displacement. So it needs no
/// table, and the goal's is 0.
#[inline(always)]
pub(super) fn hash_change(tile: Cell, direction: Direction) -> u64 {
    const ROW: u64 = 0x2545_f491_4f6c_dd1d;
    const STEPS: [u64; 4] = [ROW, 1, u64::MAX, ROW.wrapping_neg()];
    let product = u128::from(u64::from(tile) ^ 0xa076_1d64_78bd_642f) * 0xe703_7ed1_a0b4_28db;
    let key = ((product >> 64) as u64 ^ product as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (key ^ key >> 29).wrapping_mul(STEPS[usize::from(direction & 3)])
}

/// A new board takes the slot of an older one. So it remembers nearly all of this depth, where two
/// ways round a square meet, and enough of the past to keep a narrow beam from going in circles.
#[derive(Debug, Default)]
pub(super) struct Seen(Vec<u32>);

impl Seen {
    pub(super) fn make_room(&mut self, width: usize) {
        let slots = (SLOTS_PER_STATE * width).next_power_of_two().max(FEWEST_SLOTS);
        if self.0.len() < slots {
            self.0 = vec![1; slots];
        }
    }

    #[inline(always)]
    fn slot(&self, hash: u64) -> usize {
        (hash >> 32) as usize & (self.0.len() - 1)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(self.0.as_ptr().wrapping_add(self.slot(hash)));
    }

    /// Whether the board is new.
    #[inline(always)]
    pub(super) fn insert(&mut self, hash: u64) -> bool {
        let slot = self.slot(hash);
        std::mem::replace(&mut self.0[slot], hash as u32) != hash as u32
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }
}
