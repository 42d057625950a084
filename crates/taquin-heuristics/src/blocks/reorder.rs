//! How a move changes the order in which the tiles stand, cell by cell.

use taquin_rank::Permutations;

use super::{Cells, MOST_TILES};

/// Rows that map each order's rank to its rank after one tile has passed some others.
#[derive(Debug)]
pub(crate) struct Reorder {
    orders: usize,
    /// Where each kind's row starts. The identity is at 0.
    starts: [u32; MOST_TILES * MOST_TILES],
    ranks: Vec<u16>,
}

impl Reorder {
    pub(super) fn new(tiles: usize) -> Self {
        let ranking = Permutations::new(tiles).expect("a block has at most eight tiles");
        let orders = ranking.count() as usize;
        // Swapping two neighbours changes only their two digits of the rank.
        let swap = |left: usize| {
            let (radix, unit) = (tiles - left, (1..tiles - left - 1).product::<usize>());
            let swapped = |rank: usize| {
                let (first, second) =
                    (rank / (unit * (radix - 1)) % radix, rank / unit % (radix - 1));
                let (new_first, new_second) =
                    if first > second { (second, first - 1) } else { (second + 1, first) };
                (rank + (new_first * (radix - 1) + new_second) * unit
                    - (first * (radix - 1) + second) * unit) as u16
            };
            (0..orders).map(swapped).collect::<Vec<u16>>()
        };
        let swaps: Vec<_> = (0..tiles - 1).map(swap).collect();
        let mut this = Self { orders, starts: [0; _], ranks: (0..orders as u16).collect() };
        for from in 0..tiles {
            let forwards = (from + 1..tiles).map(|to| (to - 1, to));
            for (before, to) in forwards.chain((0..from).rev().map(|to| (to + 1, to))) {
                let (earlier, start) =
                    (this.starts[from * MOST_TILES + before] as usize, this.ranks.len());
                this.starts[from * MOST_TILES + to] = start as u32;
                this.ranks.extend_from_within(earlier..earlier + orders);
                this.ranks[start..]
                    .iter_mut()
                    .for_each(|rank| *rank = swaps[before.min(to)][usize::from(*rank)]);
            }
        }
        this
    }

    #[inline]
    pub(super) fn orders(&self) -> usize {
        self.orders
    }

    /// The kind of reordering, below 64, when a tile of `set` steps between two cells.
    #[inline(always)]
    pub(crate) fn kind(set: Cells, from: u32, to: u32) -> usize {
        let place = |cell: u32| ((set ^ 1 << from) & ((1 << cell) - 1)).count_ones() as usize;
        (place(from) * MOST_TILES + place(to)) % (MOST_TILES * MOST_TILES)
    }

    #[inline(always)]
    pub(crate) fn apply(&self, kind: usize, order: u16) -> u16 {
        self.ranks[self.starts[kind] as usize + usize::from(order)]
    }

    /// `None` for the identity.
    #[inline]
    pub(super) fn row(&self, kind: usize) -> Option<&[u16]> {
        Some(self.starts[kind] as usize)
            .filter(|&start| start != 0)
            .map(|start| &self.ranks[start..][..self.orders])
    }
}
