//! Placements in blocks. A block is a set of occupied cells and the blank's region, and has an
//! entry for each order of the tiles. A move takes a whole block to one other, by one reordering.

mod reorder;
mod sweep;

use taquin_board::Shape;
use taquin_moves::MoveSet;
use taquin_tables::TableError;
use taquin_tables::raw::Pages;

use crate::pattern::Key;
pub(crate) use reorder::Reorder;
pub(crate) use sweep::{Sweep, set_bits};

pub(crate) const MOST_CELLS: usize = 25;
pub(crate) const MOST_TILES: usize = 8;
const LOW_CELLS: usize = 13;

/// Cells, a bit each.
pub(crate) type Cells = u32;

/// For one set: the region of each cell, and at the end the number of its first block.
pub(crate) type Regions = [u8; 32];

#[inline(always)]
pub(crate) fn block_of(regions: &Regions, blank: u32) -> usize {
    u32::from_le_bytes([regions[28], regions[29], regions[30], regions[31]]) as usize
        + usize::from(regions[blank as usize % 32])
}

/// A board's cells as bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    columns: u32,
    all: Cells,
    first_column: Cells,
    dark: Cells,
}

impl Grid {
    pub(crate) fn new(shape: Shape) -> Self {
        let cells_where = |test: fn((usize, usize)) -> bool| {
            (0..shape.cells()).map(|cell| Cells::from(test(shape.position(cell))) << cell).sum()
        };
        Self {
            columns: shape.columns() as u32,
            all: cells_where(|_| true),
            first_column: cells_where(|(_, column)| column == 0),
            dark: cells_where(|(row, column)| (row + column) % 2 == 1),
        }
    }

    #[inline]
    pub(crate) fn neighbours(self, cells: Cells) -> Cells {
        let sideways = (cells & !self.first_column) >> 1 | cells << 1 & !self.first_column;
        (sideways | cells << self.columns | cells >> self.columns) & self.all
    }

    /// The cells that the blank can reach without moving a tile of `set`.
    #[inline]
    pub(crate) fn region(self, set: Cells, blank: u32) -> Cells {
        let (mut region, mut grown) = (0, 1 << blank);
        while grown != region {
            (region, grown) = (grown, grown | self.neighbours(grown) & !set);
        }
        region
    }

    fn regions(self, set: Cells) -> impl Iterator<Item = Cells> {
        let mut free = self.all & !set;
        std::iter::from_fn(move || {
            let region = (free != 0).then(|| self.region(set, free.trailing_zeros()))?;
            free ^= region;
            Some(region)
        })
    }

    /// Each move of a tile changes this.
    #[inline]
    pub(crate) fn parity(self, set: Cells) -> usize {
        (set & self.dark).count_ones() as usize % 2
    }

    /// Each tile of `set` that can step into `region`, as its cell and the cell that it steps to.
    #[inline]
    pub(crate) fn moves(self, set: Cells, region: Cells) -> impl Iterator<Item = (u32, u32)> {
        each(set).flat_map(move |from| {
            each(self.neighbours(1 << from) & region).map(move |to| (from, to))
        })
    }

    /// The sets of `tiles` cells, in the order of their ranks.
    fn sets(self, tiles: usize) -> impl Iterator<Item = Cells> {
        let next = |&set: &Cells| {
            let carried = set + (set & set.wrapping_neg());
            Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
        };
        std::iter::successors(Some((1 << tiles) - 1), next).take_while(move |&set| set <= self.all)
    }
}

#[inline]
pub(crate) fn each(mut cells: Cells) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros())?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// The numbering of the blocks of so many tiles on one shape. Those of even parity come first.
#[derive(Debug)]
pub(crate) struct Blocks {
    pub(crate) grid: Grid,
    tiles: usize,
    /// A set's rank is the sum of a part for its low cells and a part for its high ones.
    low_ranks: Box<[u16; 1 << LOW_CELLS]>,
    high_ranks: Box<[u32; 1 << (MOST_CELLS - LOW_CELLS)]>,
    regions: Pages,
    counts: [usize; 2],
    pub(crate) reorder: Reorder,
}

impl Blocks {
    /// Whether a table can be built in blocks.
    pub(crate) fn suit(key: &Key) -> bool {
        key.additive
            && key.moves == MoveSet::USUAL
            && key.shape.cells() <= MOST_CELLS
            && key.homes.len() <= MOST_TILES
    }

    pub(crate) fn new(shape: Shape, tiles: usize) -> Result<Self, TableError> {
        let grid = Grid::new(shape);
        let mut this = Self {
            grid,
            tiles,
            low_ranks: Box::new([0; _]),
            high_ranks: Box::new([0; _]),
            regions: Pages::zeroed((grid.sets(tiles).count() * size_of::<Regions>()) as u64)?,
            counts: [0; 2],
            reorder: Reorder::new(tiles),
        };
        let records = this.regions.bytes_mut().as_chunks_mut::<32>().0;
        let (mut high, mut high_rank) = (0, 0);
        let mut firsts = Vec::with_capacity(records.len());
        for ((set, record), rank) in grid.sets(tiles).zip(records.iter_mut()).zip(0..) {
            if set >> LOW_CELLS != high {
                (high, high_rank) = (set >> LOW_CELLS, rank);
            }
            this.high_ranks[high as usize] = high_rank;
            this.low_ranks[set as usize % (1 << LOW_CELLS)] = (rank - high_rank) as u16;
            let parity = grid.parity(set);
            firsts.push((parity, this.counts[parity]));
            for (region, number) in grid.regions(set).zip(0..) {
                // Region 0 is there already, and is usually the largest.
                each(if number == 0 { 0 } else { region })
                    .for_each(|cell| record[cell as usize] = number);
                this.counts[parity] += 1;
            }
        }
        for (record, (parity, first)) in records.iter_mut().zip(firsts) {
            record[28..].copy_from_slice(&((parity * this.counts[0] + first) as u32).to_le_bytes());
        }
        Ok(this)
    }

    #[inline(always)]
    pub(crate) fn rank(&self, set: Cells) -> usize {
        let (low, high) = (
            set as usize % self.low_ranks.len(),
            (set as usize >> LOW_CELLS) % self.high_ranks.len(),
        );
        self.high_ranks[high] as usize + usize::from(self.low_ranks[low])
    }

    /// By the rank of the set.
    #[inline]
    pub(crate) fn regions(&self) -> &[Regions] {
        self.regions.bytes().as_chunks().0
    }

    #[inline]
    pub(crate) fn block(&self, set: Cells, blank: u32) -> usize {
        block_of(&self.regions()[self.rank(set)], blank)
    }

    /// The entries in a block.
    #[inline]
    pub(crate) fn orders(&self) -> usize {
        self.reorder.orders()
    }

    /// The words that a block takes at a bit an entry.
    #[inline]
    pub(crate) fn words(&self) -> usize {
        self.orders().div_ceil(64)
    }

    /// The size of a table of a bit an entry.
    pub(crate) fn bytes(&self) -> u64 {
        self.count() as u64 * self.words() as u64 * 8
    }

    fn count(&self) -> usize {
        self.counts[0] + self.counts[1]
    }
}
