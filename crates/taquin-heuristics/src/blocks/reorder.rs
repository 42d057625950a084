//! How a move changes the order in which the tiles stand, cell by cell.
//!
//! A step sideways changes no order. A step up or down takes one tile past those in the cells
//! between. An order is stored as its lexicographic rank, which has a digit for each place: how
//! many later tiles are smaller. Only the digits from the tile's old place to its new one change,
//! and how they change depends on no other digit. With six tiles:
//!
//! ```text
//! place    0    1   2   3   4   5      The tile at place 1 goes to place 3.
//! values   6  [ 5   4   3 ] 2   1      The window has 5 * 4 * 3 = 60 values.
//! weight  120   24  6   2   1   1      Its value is rank % 120 / 2.
//! ```
//!
//! So a table with a change for each value of that *window* serves every order, and is small enough
//! to stay in the processor's first cache.

use std::hint::select_unpredictable;

use taquin_core::Control;
use taquin_core::vector::{Lanes, Words};
use taquin_rank::Permutations;
use taquin_tables::TableError;

use super::grid::Cells;
use crate::interruption::check_now_and_then;

pub(crate) const MOST_TILES: usize = 8;

/// The places in the order that a moving tile leaves and takes.
///
/// ```text
///  5    3 2  0
/// | from | to |
/// ```
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shift(pub(super) usize);

impl Shift {
    pub(crate) const COUNT: usize = MOST_TILES * MOST_TILES;

    #[inline(always)]
    fn new(from: usize, to: usize) -> Self {
        Self((from * MOST_TILES + to) % Self::COUNT)
    }

    /// The shift when a tile of `set` steps between two cells.
    #[inline(always)]
    pub(crate) fn of_step(set: Cells, from: u32, to: u32) -> Self {
        Self::between(set, 1 << from, 1 << to)
    }

    /// The same, given each cell as its bit. A tile's place is the number of others in lower cells.
    #[inline(always)]
    pub(crate) fn between(set: Cells, from: Cells, to: Cells) -> Self {
        Self::new(below(set, from), below(set ^ from, to))
    }

    /// The two shifts when the piece on `from` changes cells with whatever is on `to`. It goes to
    /// its new place first, and then any piece that was there goes to its old one.
    #[inline(always)]
    pub(crate) fn of_swap(set: Cells, from: Cells, to: Cells) -> [Self; 2] {
        let is_taken = set & to != 0;
        let old_place = below(set, from);
        let new_place = below(set, to) - usize::from((from < to) & !is_taken);
        let pushed_aside = below(set ^ from, to) + usize::from(to < from);
        let second = select_unpredictable(is_taken, pushed_aside, old_place);
        [Self::new(old_place, new_place), Self::new(second, old_place)]
    }
}

/// How many of `set` are lower than the one `cell`.
#[inline(always)]
fn below(set: Cells, cell: Cells) -> usize {
    (set & (cell - 1)).count_ones() as usize
}

/// The digits that one shift changes.
///
/// ```text
///  63   48 47    32 31          0
/// | start | values | reciprocal |
/// ```
///
/// A shift that changes nothing is all zeros, and so finds the first change, which is 0.
#[derive(Clone, Copy, Debug, Default)]
struct Window {
    /// 2^32 over the *span*, rounded up. The span is the number of values of these digits and all
    /// lower ones together.
    reciprocal: u32,
    /// The number of values of these digits.
    values: u16,
    /// Where their changes start, in units of [`Window::START_UNIT`].
    start: u16,
}

impl Window {
    /// Counting in these lets 16 bits reach all the changes.
    const START_UNIT: usize = 8;

    /// The index of the change for `order`, found with no division.
    ///
    /// The low 32 bits of `order * reciprocal` are the fraction `order % span / span`. Times
    /// `values`, its whole part is the window's value. The rounding of the reciprocal is too small
    /// to matter, as 8! squared is below 2^32.
    #[inline(always)]
    fn index(self, order: u16) -> usize {
        let fraction = self.reciprocal.wrapping_mul(order.into());
        let value = (u64::from(fraction) * u64::from(self.values)) >> 32;
        Self::START_UNIT * usize::from(self.start) + value as usize
    }
}

/// The windows and changes of every shift of so many tiles.
#[derive(Debug)]
pub(crate) struct Reorder {
    pub(crate) orders: usize,
    windows: [Window; Shift::COUNT],
    /// What to add to a rank, wrapping round.
    changes: Vec<u16>,
}

impl Reorder {
    /// For a tile that passes fewer than `reach` others.
    pub(crate) fn new(tiles: usize, reach: usize, control: &Control) -> Result<Self, TableError> {
        let orders_of = |tiles| Permutations::new(tiles).expect("a block has at most eight tiles");
        let ranking = orders_of(tiles);
        let mut windows = [Window::default(); Shift::COUNT];
        let mut changes = vec![0];
        for pair in 0..tiles * tiles {
            let (from, to) = (pair / tiles, pair % tiles);
            if !(1..reach).contains(&from.abs_diff(to)) {
                continue;
            }
            let span = orders_of(tiles - from.min(to)).count();
            let lowest_weight = orders_of(tiles - 1 - from.max(to)).count();
            changes.resize(changes.len().next_multiple_of(Window::START_UNIT), 0);
            windows[Shift::new(from, to).0] = Window {
                reciprocal: (1u64 << 32).div_ceil(span) as u32,
                values: (span / lowest_weight) as u16,
                start: (changes.len() / Window::START_UNIT) as u16,
            };
            for rank in (0..span).step_by(lowest_weight as usize) {
                check_now_and_then(changes.len(), control)?;
                let mut order = ranking.unrank(rank).expect("it is below the count").to_vec();
                let tile = order.remove(from);
                order.insert(to, tile);
                let new_rank = ranking.rank(&order).expect("it is a permutation");
                changes.push(new_rank.wrapping_sub(rank) as u16);
            }
        }
        Ok(Self { orders: ranking.count() as usize, windows, changes })
    }

    /// The same for vectors. It must be for so many `tiles`, and a reach of at most 5.
    pub(super) fn packed(&self, tiles: usize) -> PackedWindows {
        let mut windows = [0; Shift::COUNT];
        for (from, to) in (0..tiles).flat_map(|from| (0..tiles).map(move |to| (from, to))) {
            let Window { values, start, .. } = self.windows[Shift::new(from, to).0];
            let start = Window::START_UNIT as u32 * u32::from(start);
            assert!(
                values < 1 << 13 && start + u32::from(values) < 1 << 16,
                "a table's board has at most five columns"
            );
            let [from, to] = [tiles - 1 - from, tiles - 1 - to];
            windows[Shift::new(from, to).0] =
                start << 16 | u32::from(values) << 3 | from.max(to) as u32;
        }
        PackedWindows { windows, changes: self.changes.iter().map(|&it| it.into()).collect() }
    }

    /// The rank of an order after `shift`.
    #[inline(always)]
    pub(crate) fn apply(&self, shift: Shift, order: u16) -> u16 {
        order.wrapping_add(self.changes[self.windows[shift.0].index(order)])
    }

    /// Every order's rank after `shift`; nothing if it changes none.
    pub(super) fn row(&self, shift: Shift) -> Vec<u16> {
        let orders = if self.windows[shift.0].values == 0 { 0 } else { self.orders as u16 };
        (0..orders).map(|order| self.apply(shift, order)).collect()
    }
}

/// A [`Reorder`] for eight orders at once. Its shifts count places from the last, and so it serves any
/// fewer tiles too. Each window is a word:
///
/// ```text
///  31   16 15     3 2                   0
/// | start | values | its highest place  |
/// ```
#[derive(Debug)]
pub(super) struct PackedWindows {
    windows: [u32; Shift::COUNT],
    changes: Vec<u32>,
}

impl PackedWindows {
    /// By a window's highest place, as [`Window::reciprocal`].
    const RECIPROCALS: [u32; MOST_TILES] = {
        let (mut reciprocals, mut place, mut span) = ([0; _], 1, 1);
        while place < MOST_TILES {
            span *= place as u64 + 1;
            reciprocals[place] = (1u64 << 32).div_ceil(span) as u32;
            place += 1;
        }
        reciprocals
    };

    /// That of a tile that has so many after it, before it moves and afterwards.
    pub(super) fn window(&self, from: u32, to: u32) -> u32 {
        self.windows[Shift::new(from as usize, to as usize).0]
    }

    /// What to add to an order, in the low 16 bits.
    #[inline(always)]
    pub(super) fn changes(&self) -> &[u32] {
        &self.changes
    }

    /// As [`Window::index`], with the fraction rounded up to 19 bits so that the product fits.
    #[inline(always)]
    pub(super) fn index<V: Lanes<N>, const N: usize>(
        window: Words<V, N>,
        order: Words<V, N>,
    ) -> Words<V, N> {
        let fraction = ((order * window.pick(Self::RECIPROCALS)) >> 13) + 1;
        (window >> 16) + ((fraction * window.bits(3, 13)) >> 19)
    }
}

#[cfg(test)]
mod tests {
    use taquin_core::vector::Portable;

    use super::*;

    #[test]
    fn the_packed_windows_serve_every_size() {
        let control = Control::new();
        let packed = Reorder::new(MOST_TILES, 5, &control).unwrap().packed(MOST_TILES);
        for tiles in 1..=MOST_TILES {
            let reorder = Reorder::new(tiles, 5, &control).unwrap();
            for (from, to) in (0..tiles).flat_map(|from| (0..tiles).map(move |to| (from, to))) {
                let window = packed.window((tiles - 1 - from) as u32, (tiles - 1 - to) as u32);
                for order in 0..reorder.orders as u16 {
                    let [window, before] =
                        [window, order.into()].map(|it| Words::new(Portable, [it; 8]));
                    let expected = reorder.apply(Shift::new(from, to), order);
                    let change = PackedWindows::index(window, before).gather(packed.changes());
                    assert_eq!((before + change).lanes[0] as u16, expected);
                }
            }
        }
    }

    #[test]
    fn a_window_gives_the_rank_of_the_new_order() {
        let ranking = Permutations::new(8).unwrap();
        let reorder = Reorder::new(8, 12, &Control::new()).unwrap();
        for rank in 0..ranking.count() {
            for (from, to) in (0..8).flat_map(|from| (0..8).map(move |to| (from, to))) {
                let mut order = ranking.unrank(rank).unwrap().to_vec();
                let tile = order.remove(from);
                order.insert(to, tile);
                let found = reorder.apply(Shift::new(from, to), rank as u16);
                assert_eq!(Ok(found.into()), ranking.rank(&order));
            }
        }
    }
}
