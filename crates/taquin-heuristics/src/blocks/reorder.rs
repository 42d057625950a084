//! How a move changes the order in which the tiles stand, cell by cell.
//!
//! A tile that passes some others changes only their digits of the order's rank. So a small table
//! for that window of digits serves every order, and stays in the processor's first cache.

use taquin_rank::Permutations;

use super::{Cells, MOST_TILES};

pub(super) const KINDS: usize = MOST_TILES * MOST_TILES;

/// The digits that one kind of move changes.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Window {
    /// 2^32 over the number of values of these digits and all lower ones, rounded up.
    reciprocal: u32,
    /// The number of values of these digits; 0 if there are none.
    values: u16,
    /// An eighth of where their changes start.
    start: u16,
}

#[derive(Debug)]
pub(crate) struct Reorder {
    orders: usize,
    pub(crate) windows: [Window; KINDS],
    /// What to add to a rank, wrapping round. A whole word can be read at each.
    pub(crate) changes: Vec<u16>,
}

impl Reorder {
    /// For a tile that passes fewer than `columns` others.
    pub(super) fn new(tiles: usize, columns: usize) -> Self {
        let ranking = Permutations::new(tiles).expect("a block has at most eight tiles");
        let factorial = |n: usize| (1..=n as u64).product::<u64>();
        let (mut windows, mut changes) = ([Window::default(); KINDS], vec![0; 8]);
        for (from, to) in (0..tiles).flat_map(|from| (0..tiles).map(move |to| (from, to))) {
            if !(1..columns).contains(&from.abs_diff(to)) {
                continue;
            }
            let (span, unit) =
                (factorial(tiles - from.min(to)), factorial(tiles - 1 - from.max(to)));
            windows[from * MOST_TILES + to] = Window {
                reciprocal: (1u64 << 32).div_ceil(span) as u32,
                values: (span / unit) as u16,
                start: (changes.len() / 8) as u16,
            };
            changes.extend((0..span).step_by(unit as usize).map(|rank| {
                let mut order = ranking.unrank(rank).expect("it is below the count").to_vec();
                let tile = order.remove(from);
                order.insert(to, tile);
                ranking.rank(&order).expect("it is a permutation").wrapping_sub(rank) as u16
            }));
            changes.resize((changes.len() + 3).next_multiple_of(8), 0);
        }
        Self { orders: ranking.count() as usize, windows, changes }
    }

    #[inline]
    pub(super) fn orders(&self) -> usize {
        self.orders
    }

    /// The kind of reordering, below `KINDS`, when a tile of `set` steps between two cells.
    #[inline(always)]
    pub(crate) fn kind(set: Cells, from: u32, to: u32) -> usize {
        let place = |cell: u32| ((set ^ 1 << from) & ((1 << cell) - 1)).count_ones() as usize;
        (place(from) * MOST_TILES + place(to)) % KINDS
    }

    /// The rounding of the reciprocal is too small to matter, as 8! squared is below 2^32.
    #[inline(always)]
    pub(crate) fn apply(&self, kind: usize, order: u16) -> u16 {
        let Window { reciprocal, values, start } = self.windows[kind];
        let digits = (u64::from(reciprocal.wrapping_mul(order.into())) * u64::from(values)) >> 32;
        order.wrapping_add(self.changes[8 * usize::from(start) + digits as usize])
    }

    /// For each kind, every order's new rank; nothing for a kind that changes none.
    pub(super) fn rows(&self) -> [Vec<u16>; KINDS] {
        std::array::from_fn(|kind| {
            let orders = if self.windows[kind].values == 0 { 0 } else { self.orders as u16 };
            (0..orders).map(|order| self.apply(kind, order)).collect()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_gives_the_rank_of_the_new_order() {
        let (ranking, reorder) = (Permutations::new(8).unwrap(), Reorder::new(8, 12));
        for rank in 0..ranking.count() {
            for kind in 0..KINDS {
                let mut order = ranking.unrank(rank).unwrap().to_vec();
                let tile = order.remove(kind / MOST_TILES);
                order.insert(kind % MOST_TILES, tile);
                assert_eq!(Ok(reorder.apply(kind, rank as u16).into()), ranking.rank(&order));
            }
        }
    }
}
