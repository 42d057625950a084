//! From a pattern's state and a move to its entry, for a vector of children at once.
//!
//! A gather costs as much as twenty other operations, so the tables here are made to need few:
//!
//! - A state carries its set's rank. What a move adds to that depends only on its two cells, on the tiles
//!   between them, and on how many are beyond. So does the order's window, and one read gives both.
//! - A set's record has its regions' numbers in it.
//!
//! The children may belong to patterns of different sizes, so the tables of all sizes lie end to end.

use taquin_core::prefetch;
use taquin_core::vector::{Lanes, Words};
use taquin_tables::TableError;
use taquin_tables::store::Pages;

use super::grid::{Cells, MOST_CELLS, each};
use super::numbering::Blocks;
use super::reorder::{MOST_TILES, PackedWindows};

/// Where one pattern stands on its table's board, in two words.
///
/// ```text
///  31             25 24  0       31         30 29             9 8                0
/// | order, low bits | set |     | value mod 4 | the set's rank | order, high bits |
/// ```
///
/// The value is at the top so that adding 1 to it wraps round. Its upper bit is the table's entry.
pub(crate) type PatternState = [u32; 2];

const SET_BITS: u32 = MOST_CELLS as u32;
const LOW_ORDER_BITS: u32 = 32 - SET_BITS;
const RANK_SHIFT: u32 = 9;
const VALUE_SHIFT: u32 = 30;

/// A step of a tile on its table's board, in 16 bits.
///
/// ```text
///  14         10 9         7 6          2       1                0
/// | higher cell | numbering | lower cell | is sideways | goes to the lower |
/// ```
const MOVE_BITS: u32 = 10;
/// A tile passes up to four cells, since a table's board has at most five columns.
const BETWEEN_BITS: u32 = 4;
/// What a move's outcomes differ in: the tiles that it passes, and how many are beyond.
const OUTCOME_BITS: u32 = BETWEEN_BITS + MOST_TILES.ilog2();

/// A set's record is two pairs of words, each with the regions of up to 13 cells in 3 bits each.
///
/// ```text
///  29            0       31          9 8              0
/// | cells 9 to 0  |     | first block | cells 12 to 10 |
/// ```
const CELLS_IN_PAIR: u32 = 13;
const IN_FIRST_WORD: u32 = 30;
const BLOCK_SHIFT: u32 = 9;

/// The numberings of some sizes of pattern, on one shape.
#[derive(Debug)]
pub(crate) struct Numberings {
    /// Of each numbering: the tiles, the 32-bit words in a block, and where its records begin.
    tiles: Vec<usize>,
    block_words: [u32; MOST_TILES],
    first_records: [u32; MOST_TILES],
    /// By move and by what it passes, two words. One is the window of the order. The other is added to a
    /// state's second word, and in the order's place it has where the blank's region is in a record: its
    /// bit, times 2, plus its pair.
    outcomes: Vec<[u32; 2]>,
    /// On huge pages, since they are read at random.
    records: Pages,
    windows: PackedWindows,
}

impl Numberings {
    /// There must be one of `all` at least. Those of a size that has come before are left out.
    pub(crate) fn new(all: &[&Blocks]) -> Result<Self, TableError> {
        let largest = all.iter().max_by_key(|it| it.tiles).expect("there is a numbering");
        let mut distinct: Vec<&Blocks> = Vec::new();
        for blocks in all {
            if distinct.iter().all(|it| it.tiles != blocks.tiles) {
                distinct.push(blocks);
            }
        }
        let pairs: usize = distinct.iter().map(|it| 2 * it.records.len()).sum();
        let mut this = Self {
            tiles: Vec::new(),
            block_words: [0; _],
            first_records: [0; _],
            outcomes: Vec::new(),
            records: Pages::zeroed(8 * pairs as u64)?,
            windows: largest.reorder.packed(largest.tiles),
        };
        let mut first_record = 0;
        for blocks in distinct {
            this.block_words[this.tiles.len()] = 2 * blocks.words() as u32;
            this.first_records[this.tiles.len()] = first_record as u32;
            this.add_records(blocks, first_record);
            this.add_outcomes(blocks);
            this.tiles.push(blocks.tiles);
            first_record += 2 * blocks.records.len();
        }
        Ok(this)
    }

    fn add_records(&mut self, blocks: &Blocks, first: usize) {
        let pack = |map: &[u8; _]| {
            let mut pairs = [[0; 2]; 2];
            for (cell, &region) in (0..SET_BITS).zip(map) {
                assert!(region < 8, "eight tiles wall off at most eight regions");
                let bit = 3 * (cell % CELLS_IN_PAIR);
                let word =
                    &mut pairs[(cell / CELLS_IN_PAIR) as usize][(bit / IN_FIRST_WORD) as usize];
                *word |= u32::from(region) << (bit % IN_FIRST_WORD);
            }
            pairs
        };
        let maps = Vec::from_iter(blocks.maps.iter().map(pack));
        let records: &mut [[[u32; 2]; 2]] =
            bytemuck::cast_slice_mut(&mut self.records.words_mut()[first..]);
        for (pairs, record) in records.iter_mut().zip(&blocks.records) {
            let first_block = record.first_block << BLOCK_SHIFT;
            *pairs = maps[record.map as usize].map(|[low, high]| [low, high | first_block]);
        }
    }

    /// Each comes from one set that is an example of it.
    fn add_outcomes(&mut self, blocks: &Blocks) {
        // A move that goes nowhere only raises the value.
        let nowhere = [1 << VALUE_SHIFT, 0];
        self.outcomes.resize((self.tiles.len() + 1) << (MOVE_BITS - 3 + OUTCOME_BITS), nowhere);
        let all = blocks.grid.all();
        for from in each(all) {
            for to in each(blocks.grid.neighbours(1 << from)) {
                let (low, high) = (from.min(to), from.max(to));
                let mv = Self::pack_move(self.tiles.len(), from, to) % (1 << MOVE_BITS);
                for outcome in 0..MOST_TILES as u32 * (1 << (high - low - 1)) {
                    let (between, beyond) =
                        (outcome / MOST_TILES as u32, outcome % MOST_TILES as u32);
                    let passed = between.count_ones();
                    let before = (blocks.tiles as u32).checked_sub(1 + passed + beyond);
                    let Some(before) = before.filter(|&before| before <= low) else { continue };
                    let run = |count: u32| (1u64 << count) - 1;
                    let others =
                        run(before) | u64::from(between) << (low + 1) | run(beyond) << (high + 1);
                    if others > u64::from(all) {
                        continue;
                    }
                    let rank = |cell: u32| blocks.ranks.rank(others as Cells | 1 << cell) as u32;
                    let place = |cell| beyond + if cell == low { passed } else { 0 };
                    let region = 2 * 3 * (from % CELLS_IN_PAIR) + from / CELLS_IN_PAIR;
                    let further = rank(to).wrapping_sub(rank(from)) << RANK_SHIFT;
                    self.outcomes[(mv << OUTCOME_BITS | outcome) as usize] = [
                        further.wrapping_add(1 << VALUE_SHIFT | region),
                        self.windows.window(place(from), place(to)),
                    ];
                }
            }
        }
    }

    fn pack_move(numbering: usize, from: u32, to: u32) -> u32 {
        let (low, high) = (from.min(to), from.max(to));
        let is_sideways = u32::from(high - low == 1);
        high << MOVE_BITS
            | (numbering as u32) << 7
            | low << 2
            | is_sideways << 1
            | u32::from(to < from)
    }

    fn numbering(&self, tiles: usize) -> usize {
        self.tiles.iter().position(|&own| own == tiles).expect("each pattern has a numbering")
    }

    /// A step between two neighbouring cells, or from cell 0 to itself, in a pattern of so many `tiles`.
    pub(crate) fn move_of(&self, tiles: usize, from: u8, to: u8) -> u16 {
        Self::pack_move(self.numbering(tiles), from.into(), to.into()) as u16
    }

    /// That of a `set` of this `rank`.
    pub(crate) fn state(set: Cells, rank: usize, order: u16, value: u8) -> PatternState {
        let order = u32::from(order);
        let second = u32::from(value) << VALUE_SHIFT | (rank as u32) << RANK_SHIFT;
        [order << SET_BITS | set, second | order >> LOW_ORDER_BITS]
    }

    /// Its tables, for a loop to keep in registers.
    #[inline(always)]
    pub(crate) fn reader(&self) -> Reader<'_> {
        let Self { block_words, first_records, outcomes, records, windows, .. } = self;
        let (records, changes) = (bytemuck::cast_slice(records.words()), windows.changes());
        Reader {
            block_words: *block_words,
            first_records: *first_records,
            outcomes,
            records,
            changes,
        }
    }
}

/// The steps of a vector of lookups, in their order. A `mv` is in the low 16 bits of its word.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    block_words: [u32; MOST_TILES],
    first_records: [u32; MOST_TILES],
    outcomes: &'a [[u32; 2]],
    records: &'a [[u32; 2]],
    changes: &'a [u32],
}

impl Reader<'_> {
    /// Moves a tile in the set of a state's `first` word. Also gives the index of the outcome.
    #[inline(always)]
    pub(crate) fn move_tile<V: Lanes<N>, const N: usize>(
        first: Words<V, N>,
        mv: Words<V, N>,
    ) -> [Words<V, N>; 2] {
        let (low, high) = (mv.bits(2, 5), mv.bits(MOVE_BITS, 5));
        let beyond = (first.bits(0, SET_BITS) >> high >> 1).count_ones();
        let between = (first & (high.as_bit() - 1)) >> low >> 1;
        let outcome =
            mv.bits(0, MOVE_BITS) << OUTCOME_BITS | between << MOST_TILES.ilog2() | beyond;
        [first ^ low.as_bit() ^ high.as_bit(), outcome]
    }

    /// Gives the second word its new rank, and a value that has risen. Also gives the old order in the low
    /// half of a word and the index of its change in the high, and the index of the record.
    #[inline(always)]
    pub(crate) fn follow<V: Lanes<N>, const N: usize>(
        self,
        [first, second]: [Words<V, N>; 2],
        mv: Words<V, N>,
        outcome: Words<V, N>,
    ) -> [Words<V, N>; 3] {
        let [change, window] = outcome.gather_pairs(self.outcomes);
        let order = (first >> SET_BITS | second << LOW_ORDER_BITS).bits(0, 16);
        let second = (second & u32::MAX << RANK_SHIFT) + change;
        let pair = second.bits(RANK_SHIFT, VALUE_SHIFT - RANK_SHIFT) << 1 | change & 1;
        let record = (mv >> 7).pick(self.first_records) + pair;
        [second, PackedWindows::index(window, order) << 16 | order, record]
    }

    #[inline(always)]
    pub(crate) fn prefetch(self, record: u32) {
        prefetch(self.records.as_ptr().wrapping_add(record as usize));
    }

    /// The new order.
    #[inline(always)]
    pub(crate) fn reorder<V: Lanes<N>, const N: usize>(self, order: Words<V, N>) -> Words<V, N> {
        (order + (order >> 16).gather(self.changes)).bits(0, 16)
    }

    /// The new state, and the 32-bit word of its table that has its entry.
    #[inline(always)]
    pub(crate) fn find_word<V: Lanes<N>, const N: usize>(
        self,
        [first, second]: [Words<V, N>; 2],
        mv: Words<V, N>,
        order: Words<V, N>,
        record: Words<V, N>,
    ) -> ([Words<V, N>; 2], Words<V, N>) {
        let [low, high] = record.gather_pairs(self.records);
        // One of the two shifts is too far, and gives 0.
        let bit = second.bits(1, 6);
        let block = (high >> BLOCK_SHIFT) + (low >> bit | high >> (bit - IN_FIRST_WORD)).bits(0, 3);
        let word = block * (mv >> 7).pick(self.block_words) + (order >> 5);
        let first = first.bits(0, SET_BITS) | order << SET_BITS;
        ([first, second & u32::MAX << RANK_SHIFT | order >> LOW_ORDER_BITS], word)
    }

    /// The entry in each of `words`, as the top bit, given the first word of its state.
    #[inline(always)]
    pub(crate) fn entry<V: Lanes<N>, const N: usize>(
        words: Words<V, N>,
        first: Words<V, N>,
    ) -> Words<V, N> {
        words >> first.bits(SET_BITS, 5) << 31
    }
}
