//! Placements in blocks. A block is a set of occupied cells and the blank's region, and has an
//! entry for each order of the tiles. A move takes a whole block to one other, by one reordering.

mod reorder;
mod sweep;

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use taquin_board::Shape;
use taquin_moves::MoveSet;

use crate::pattern::Key;
pub(crate) use reorder::Reorder;
pub(crate) use sweep::{Sweep, set_bits};

pub(crate) const MOST_CELLS: usize = 25;
pub(crate) const MOST_TILES: usize = 8;
pub(crate) const LOW_CELLS: usize = 13;
const LOW_SETS: usize = 1 << LOW_CELLS;
const HIGH_SETS: usize = 1 << (MOST_CELLS - LOW_CELLS);

/// Cells, a bit each.
pub(crate) type Cells = u32;

/// For one set: the number of its first block, in two halves, and its map of regions. Most sets
/// share a few maps, and a record this small is usually in cache.
pub(crate) type Record = [u16; 3];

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

    /// The largest comes first.
    fn regions(self, set: Cells) -> SmallVec<[Cells; 8]> {
        let (mut free, mut regions) = (self.all & !set, SmallVec::<[Cells; 8]>::new());
        while free != 0 {
            let region = self.region(set, free.trailing_zeros());
            regions.push(region);
            free ^= region;
        }
        regions.sort_by_key(|region| Reverse(region.count_ones()));
        regions
    }

    /// The pairs of cells in `set` that share a side.
    #[inline]
    pub(crate) fn touching(self, set: Cells) -> usize {
        ((set & set << 1 & !self.first_column).count_ones()
            + (set & set << self.columns).count_ones()) as usize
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
    pub(crate) fn sets(self, tiles: usize) -> impl Iterator<Item = Cells> {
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
    /// A set's rank is the sum of a part for its low cells and a part for its high ones. These
    /// and the records are padded, so that a whole word can be read at each.
    pub(crate) low_ranks: [u16; LOW_SETS + 3],
    pub(crate) high_ranks: [u32; HIGH_SETS + 1],
    pub(crate) records: Vec<Record>,
    /// The region of each cell.
    pub(crate) maps: Vec<[u8; 32]>,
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

    pub(crate) fn new(shape: Shape, tiles: usize) -> Self {
        let grid = Grid::new(shape);
        let (mut low_ranks, mut high_ranks, mut counts) = ([0; _], [0; _], [0; 2]);
        let (mut maps, mut map_numbers, mut sets) = (Vec::new(), FxHashMap::default(), Vec::new());
        let (mut high, mut high_rank) = (0, 0);
        for (set, rank) in grid.sets(tiles).zip(0..) {
            if set >> LOW_CELLS != high {
                (high, high_rank) = (set >> LOW_CELLS, rank);
            }
            high_ranks[high as usize] = high_rank;
            low_ranks[set as usize % LOW_SETS] = (rank - high_rank) as u16;
            let (regions, parity, mut map) = (grid.regions(set), grid.parity(set), [0; 32]);
            for (&region, number) in regions.iter().zip(0..).skip(1) {
                each(region).for_each(|cell| map[cell as usize] = number);
            }
            let map = *map_numbers.entry(map).or_insert_with(|| {
                maps.push(map);
                u16::try_from(maps.len() - 1).expect("eight tiles wall off few shapes")
            });
            sets.push((parity, counts[parity], map));
            counts[parity] += regions.len();
        }
        let record = |(parity, number, map): (usize, usize, u16)| {
            let first = parity * counts[0] + number;
            [first as u16, (first >> 16) as u16, map]
        };
        let records = sets.into_iter().map(record).chain([[0; 3]]).collect();
        Self {
            grid,
            tiles,
            low_ranks,
            high_ranks,
            records,
            maps,
            counts,
            reorder: Reorder::new(tiles, shape.columns()),
        }
    }

    #[inline(always)]
    pub(crate) fn rank(&self, set: Cells) -> usize {
        let (low, high) = (set as usize % LOW_SETS, (set as usize >> LOW_CELLS) % HIGH_SETS);
        self.high_ranks[high] as usize + usize::from(self.low_ranks[low])
    }

    #[inline(always)]
    pub(crate) fn record(&self, set: Cells) -> &Record {
        &self.records[self.rank(set)]
    }

    /// The block of a record's set that has the blank in this cell.
    #[inline(always)]
    pub(crate) fn block(&self, &[low, high, map]: &Record, blank: u32) -> usize {
        (usize::from(low) | usize::from(high) << 16)
            + usize::from(self.maps[usize::from(map)][blank as usize % 32])
    }

    #[cfg(target_arch = "x86_64")]
    pub(crate) fn sets(&self) -> usize {
        self.records.len() - 1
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
