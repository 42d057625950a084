//! Numbering boards by the blank's cell and the order of the tiles around it.

use taquin_board::Board;
use taquin_core::Ranked;
use taquin_rank::{EvenPermutations, Permutations};

use crate::{MoveSet, SlidingPuzzle, Tiles};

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
    orders: Orders,
    count: u64,
    /// The tiles in the goal's order, and each tile's place in that order.
    tiles: Vec<u16>,
    places: [u16; 32],
    /// A bit for each cell of the blank at which a solvable order is odd.
    odd_cells: u32,
}

impl Ranking {
    pub(crate) fn new(goal: &Board, moves: MoveSet) -> Option<Self> {
        let shape = goal.shape();
        if shape.cells() > MOST_CELLS {
            return None;
        }
        let tiles: Vec<u16> = goal.tiles().iter().copied().filter(|&tile| tile != 0).collect();
        let mut places = [u16::MAX; 32];
        tiles.iter().zip(0..).for_each(|(&tile, place)| places[usize::from(tile)] = place);
        if moves.has_diagonals() {
            let all = Permutations::new(tiles.len()).ok()?;
            return Some(Self {
                orders: Orders::All(all),
                count: all.count(),
                tiles,
                places,
                odd_cells: 0,
            });
        }
        // A vertical step carries a tile past one fewer tiles than there are columns.
        let row = |cell| shape.position(cell).0;
        let passed = |cell| row(cell).abs_diff(row(goal.blank())) * (shape.columns() - 1);
        let odd_cells = (0..shape.cells()).map(|cell| (passed(cell) as u32 % 2) << cell).sum();
        let even = EvenPermutations::new(tiles.len()).ok()?;
        Some(Self {
            orders: Orders::OneParity(even),
            count: even.count(),
            tiles,
            places,
            odd_cells,
        })
    }

    #[inline]
    fn match_parity(&self, order: &mut [u16], blank: usize) {
        order.swap(0, (self.odd_cells >> blank & 1) as usize);
    }
}

/// Boards of up to 20 cells have ranks. Without diagonal steps, only those of the goal's parity do.
impl<T: Tiles> Ranked for SlidingPuzzle<T> {
    fn size(&self) -> Option<u64> {
        Some(self.rules.ranking.as_ref()?.count * self.shape().cells() as u64)
    }

    #[inline]
    fn rank(&self, state: &T) -> Option<u64> {
        let (ranking, blank) = (self.rules.ranking.as_ref()?, state.blank());
        if blank > ranking.tiles.len() || !state.could_be(self.shape()) {
            return None;
        }
        let mut order = [0; MOST_CELLS];
        let order = &mut order[..ranking.tiles.len()];
        for (index, place) in order.iter_mut().enumerate() {
            *place =
                ranking.places[usize::from(state.tile(index + usize::from(index >= blank))) % 32];
        }
        ranking.match_parity(order, blank);
        let rank = match ranking.orders {
            Orders::All(all) => all.rank(order),
            Orders::OneParity(even) => even.rank(order),
        };
        Some(blank as u64 * ranking.count + rank.ok()?)
    }

    #[inline]
    fn unrank(&self, rank: u64) -> Option<T> {
        let ranking = self.rules.ranking.as_ref()?;
        let blank = usize::try_from(rank / ranking.count)
            .ok()
            .filter(|&cell| cell <= ranking.tiles.len())?;
        let order = match ranking.orders {
            Orders::All(all) => all.unrank(rank % ranking.count),
            Orders::OneParity(even) => even.unrank(rank % ranking.count),
        };
        let order = &mut *order.ok()?;
        ranking.match_parity(order, blank);
        let mut tiles = [0; MOST_CELLS];
        for (index, &place) in order.iter().enumerate() {
            tiles[index + usize::from(index >= blank)] = ranking.tiles[usize::from(place)];
        }
        T::from_tiles(self.shape(), &tiles[..=order.len()])
    }
}
