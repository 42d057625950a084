//! Numbering boards by the blank's cell and the order of the tiles around it.

use taquin_board::{Board, Shape};
use taquin_rank::{EvenPermutations, Permutations};

use crate::tiles::Tiles;

/// 20! is the last factorial that fits in `u64`.
const MOST_CELLS: usize = 20;

#[derive(Debug)]
enum Orders {
    All(Permutations),
    /// Without diagonal steps, the blank's cell fixes the parity of every solvable order.
    OneParity(EvenPermutations),
}

#[derive(Debug)]
pub(crate) struct Ranking {
    shape: Shape,
    orders: Orders,
    /// The orders that are ranked for each cell of the blank.
    count: u64,
    /// The tiles in the goal's order, and each tile's place in that order.
    tiles: Vec<u16>,
    places: [u16; 32],
    /// A bit for each cell of the blank at which a solvable order is odd.
    odd_cells: u32,
}

impl Ranking {
    pub(crate) fn new(goal: &Board, has_both_parities: bool) -> Option<Self> {
        let shape = goal.shape();
        if shape.cells() > MOST_CELLS {
            return None;
        }
        let tiles: Vec<u16> = goal.tiles().iter().copied().filter(|&tile| tile != 0).collect();
        let mut places = [u16::MAX; 32];
        tiles.iter().zip(0..).for_each(|(&tile, place)| places[usize::from(tile)] = place);
        let (orders, count, odd_cells) = if has_both_parities {
            let all = Permutations::new(tiles.len()).ok()?;
            (Orders::All(all), all.count(), 0)
        } else {
            // A vertical step carries a tile past one fewer tiles than there are columns.
            let row = |cell| shape.position(cell).0;
            let passed = |cell| row(cell).abs_diff(row(goal.blank())) * (shape.columns() - 1);
            let odd_cells = (0..shape.cells()).map(|cell| (passed(cell) as u32 % 2) << cell).sum();
            let even = EvenPermutations::new(tiles.len()).ok()?;
            (Orders::OneParity(even), even.count(), odd_cells)
        };
        Some(Self { shape, orders, count, tiles, places, odd_cells })
    }

    /// Where solvable orders are odd, a swap of the first two turns them into even ones, and back.
    #[inline]
    fn match_parity(&self, order: &mut [u16], blank: usize) {
        order.swap(0, (self.odd_cells >> blank & 1) as usize);
    }

    pub(crate) fn size(&self) -> u64 {
        self.count * self.shape.cells() as u64
    }

    #[inline]
    pub(crate) fn rank<T: Tiles>(&self, state: &T) -> Option<u64> {
        let blank = state.blank();
        if blank > self.tiles.len() || !state.could_be(self.shape) {
            return None;
        }
        let mut order = [0; MOST_CELLS];
        let order = &mut order[..self.tiles.len()];
        for (index, place) in order.iter_mut().enumerate() {
            *place = self.places[usize::from(state.tile(index + usize::from(index >= blank))) % 32];
        }
        self.match_parity(order, blank);
        let rank = match self.orders {
            Orders::All(all) => all.rank(order),
            Orders::OneParity(even) => even.rank(order),
        };
        Some(blank as u64 * self.count + rank.ok()?)
    }

    #[inline]
    pub(crate) fn unrank<T: Tiles>(&self, rank: u64) -> Option<T> {
        let blank =
            usize::try_from(rank / self.count).ok().filter(|&cell| cell <= self.tiles.len())?;
        let order = match self.orders {
            Orders::All(all) => all.unrank(rank % self.count),
            Orders::OneParity(even) => even.unrank(rank % self.count),
        };
        let order = &mut *order.ok()?;
        self.match_parity(order, blank);
        let mut tiles = [0; MOST_CELLS];
        for (index, &place) in order.iter().enumerate() {
            tiles[index + usize::from(index >= blank)] = self.tiles[usize::from(place)];
        }
        T::from_tiles(self.shape, &tiles[..=order.len()])
    }
}
