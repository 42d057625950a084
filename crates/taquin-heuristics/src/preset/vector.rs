//! Evaluating a batch of children in one stage, eight at a time, with AVX-512.
//!
//! It makes the lookups of the [scalar evaluator](super::scalar). A lookup is a chain of reads, each at
//! an address that the one before gives:
//!
//! ```text
//!                     .-> window ----> change --> new order ------------.
//! step -> parent's --+                                                   +-> entry
//!          state      '-> two ranks -> record --> first block + region -'
//!
//! find_parents | move_tiles | rank | find_blocks | find_entries | prune
//! ```
//!
//! Each link is one function. It runs over the whole batch, reads at the [`Addresses`] that the one
//! before wrote down, and writes down the next. So the reads within one function are independent,
//! and their cache misses overlap.
//!
//! The eight children of a vector may belong to different patterns. So whatever differs between
//! tables is a vector with a lane for each pattern, from which each child [`pick`]s its own.
//!
//! # Safety
//!
//! Reads have no bounds checks, and the lanes after the last child hold words of an earlier batch.
//! So no address may rely on a step or a state making sense: every index is masked or clamped to
//! its table. Every read takes eight bytes, and [`start_of`] checks that each table has the padding
//! for that. The argument for each address stands where it is made.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    _mm512_mask_add_epi64, _mm512_mask_compress_epi64, _mm512_mask_testn_epi64_mask,
    _mm512_permutex2var_epi8, _mm512_testn_epi64_mask,
};
use std::marker::PhantomData;

use bytemuck::cast;
use taquin_core::prefetch;
use taquin_rank::ColexMasks;

use super::children::{
    Children, Column, Field, LANES, MOST_CHILDREN, PatternState, StageState, Step,
};
use super::lanes::{
    Addresses, Vector, add, all, and, count_ones, get, item, left, min, or, pick, shift_left,
    shift_right, sub, times_low_halves, words, xor,
};
use super::stages::{Slot, Stage};
use super::sums::FAgainstBound;
use crate::blocks::{
    CELL_SLOTS, MOST_CELLS, MOST_TILES, Record, RegionMap, Shift, Window, padding,
};

/// The bits of a cell or a tile, which are below `CELL_SLOTS`.
const CELL_BITS: u32 = CELL_SLOTS.ilog2();
const FROM: Field = Field::new(Step::FROM.lowest, CELL_BITS);
const TO: Field = Field::new(Step::TO.lowest, CELL_BITS);
const TILE: Field = Field::new(Step::TILE.lowest, CELL_BITS);

const LOW_CELLS: usize = ColexMasks::LOW_BITS;
const HIGH_CELLS: usize = ColexMasks::HIGH_BITS;

// Parts of a pattern's state: of its set, and of its order as an index of bits in a block.
const LOW_SET: Field = Field::new(0, LOW_CELLS as u32);
const HIGH_SET: Field = Field::new(LOW_CELLS as u32, HIGH_CELLS as u32);
const BIT_IN_WORD: Field = Field::new(PatternState::ORDER.lowest, 6);
/// Of an order by itself, once it is out of the state.
const WORD_OF_ORDER: Field = Field::new(6, 10);

// Parts of a word that was read at a `Window` or a `Record`; see their pictures. The reciprocal and
// the first block are the low halves, which `times_low_halves` takes by itself.
const WINDOW_VALUES: Field = Field::new(32, 16);
const WINDOW_START: Field = Field::new(48, 16);
const RECORD_MAP: Field = Field::new(32, 16);

const LOW_8: Field = Field::new(0, 8);
const LOW_16: Field = Field::new(0, 16);
const LOW_32: Field = Field::new(0, 32);
const HIGH_32: Field = Field::new(32, 32);

/// The columns that the functions hand on to each other.
#[derive(Debug, Default)]
pub(super) struct Workspace {
    /// The pattern of each child's tile, below 4.
    patterns: Column<u64>,
    /// Each child's blank on its table's board, below `MOST_CELLS`.
    blanks: Column<u64>,
    // The rest hold addresses.
    parents: Column<u64>,
    windows: Column<u64>,
    low_ranks: Column<u64>,
    high_ranks: Column<u64>,
    changes: Column<u64>,
    records: Column<u64>,
    regions: Column<u64>,
    entries: Column<u64>,
}

/// What every link needs: how many vectors the batch fills, and each child's pattern.
#[derive(Clone, Copy)]
struct Batch<'w> {
    vectors: usize,
    patterns: &'w Column<u64>,
}

/// What `move_tiles` leaves to be read.
struct Moved<'w> {
    windows: Addresses<'w, Window>,
    low_ranks: Addresses<'w, u16>,
    high_ranks: Addresses<'w, u32>,
}

/// What `rank` leaves to be read.
struct Ranked<'w> {
    changes: Addresses<'w, u16>,
    records: Addresses<'w, Record>,
}

/// What `find_blocks` leaves to be read.
struct Regions<'w> {
    numbers: Addresses<'w, u8>,
    /// The address of each child's word in the first block of its set.
    in_first_block: &'w mut Column<u64>,
}

/// A stage's tables. Each vector has a lane for each pattern.
#[derive(Debug)]
pub(super) struct VectorEvaluator<'a> {
    /// Its place in its round.
    stage: usize,
    /// Two bits for each tile, the first lowest.
    pattern_of_tile: u64,
    /// For each pattern and each of the puzzle's cells, a byte with the table's cell.
    cells: [Vector; 2],
    sums: Vector,
    last_rank: Vector,
    last_order: Vector,
    block_bytes: Vector,
    // Where the arrays start.
    windows: Vector,
    changes: Vector,
    low_ranks: Vector,
    high_ranks: Vector,
    records: Vector,
    maps: Vector,
    entries: Vector,
    /// The addresses are valid for as long as the tables are borrowed.
    tables: PhantomData<&'a Stage>,
}

/// The exposed address of `items`, at each of whose first `reachable` a whole word can be read.
fn start_of<T>(items: &[T], reachable: usize) -> usize {
    assert!(reachable + padding::<T>() <= items.len(), "a table lacks its padding");
    items.as_ptr().expose_provenance()
}

impl<'a> VectorEvaluator<'a> {
    pub(super) fn new(stage: usize, patterns: &'a Stage) -> Self {
        // Spare lanes repeat the first patterns, so that every lane has a table.
        let table = |lane: usize| &patterns.slots[lane % patterns.slots.len()];
        let each = |value: fn(&Slot) -> usize| {
            let of_pattern = [0, 1, 2, 3].map(|pattern| value(table(pattern)) as u64);
            cast([of_pattern; 2])
        };
        Self {
            stage,
            pattern_of_tile: patterns.slot_of_tile,
            cells: cast([0, 1, 2, 3].map(|pattern| table(pattern).cells())),
            sums: each(|it| it.sums.0 as usize),
            last_rank: each(|it| it.blocks.sets() - 1),
            last_order: each(|it| it.blocks.orders() - 1),
            block_bytes: each(|it| 8 * it.blocks.words()),
            windows: each(|it| start_of(&it.blocks.reorder.windows, Shift::COUNT)),
            changes: each(|it| {
                start_of(&it.blocks.reorder.changes, it.blocks.reorder.reachable_changes())
            }),
            low_ranks: each(|it| start_of(it.blocks.ranks.tables().0, 1 << LOW_CELLS)),
            high_ranks: each(|it| start_of(it.blocks.ranks.tables().1, 1 << HIGH_CELLS)),
            records: each(|it| start_of(&it.blocks.records, it.blocks.sets())),
            maps: each(|it| start_of(&it.blocks.maps, it.blocks.maps.len())),
            entries: each(|it| {
                start_of(it.bytes().as_chunks::<8>().0, it.blocks.bytes() as usize / 8)
            }),
            tables: PhantomData,
        }
    }

    /// Looks up the children, writes their new states, and keeps those that are within the bound.
    #[target_feature(enable = "avx512f,avx512vbmi,avx512vpopcntdq,popcnt")]
    pub(super) fn evaluate(
        &self,
        parents: &[StageState],
        children: &mut Children,
        space: &mut Workspace,
    ) {
        let count = MOST_CHILDREN.min(4 * parents.len()).min(children.len);
        let vectors = count.div_ceil(LANES);
        let steps = &children.steps;
        let states = &mut children.states[self.stage];

        let (batch, parents) =
            self.find_parents(vectors, steps, parents, &mut space.patterns, &mut space.parents);
        let out = [&mut space.windows, &mut space.low_ranks, &mut space.high_ranks];
        let moved = self.move_tiles(batch, steps, parents, states, &mut space.blanks, out);
        let ranked = self.rank(batch, moved, states, [&mut space.changes, &mut space.records]);
        let out = [&mut space.regions, &mut space.entries];
        let regions = self.find_blocks(batch, ranked, states, &space.blanks, out);
        let entries = self.find_entries(batch, regions);
        self.prune(batch, entries, count, children);
    }

    /// Finds the pattern of each child's tile, and that pattern's state in the child's parent.
    #[inline]
    #[target_feature(enable = "avx512f")]
    fn find_parents<'w>(
        &self,
        vectors: usize,
        steps: &Column<Step>,
        parents: &'w [StageState],
        patterns: &'w mut Column<u64>,
        addresses: &'w mut Column<u64>,
    ) -> (Batch<'w>, Addresses<'w, PatternState>) {
        let start = all(start_of(parents, parents.len()) as u64);
        for at in 0..vectors {
            let step = steps.load(at);
            let two_bits = shift_right(all(self.pattern_of_tile), left(get(step, TILE), 1));
            let pattern = and(two_bits, all(3));
            let parent = min(get(step, Step::PARENT), all(parents.len() as u64 - 1));
            patterns.store(at, pattern);
            addresses.store(at, item::<PatternState>(start, or(left(parent, 2), pattern)));
        }
        // SAFETY: `evaluate` counts no vector unless there is a parent. The parent is clamped, and the
        // pattern is one of its four states, each a whole word.
        (Batch { vectors, patterns }, unsafe { Addresses::new(addresses, vectors) })
    }

    /// Writes each child's state with its new set, its parent's order, and a value that has risen.
    /// Finds the window of its shift, and the two parts of its set's rank.
    #[inline]
    #[target_feature(enable = "avx512f,avx512vbmi,avx512vpopcntdq")]
    fn move_tiles<'w>(
        &'w self,
        Batch { vectors, patterns }: Batch<'_>,
        steps: &Column<Step>,
        parents: Addresses<'_, PatternState>,
        states: &mut Column<PatternState>,
        blanks: &mut Column<u64>,
        [windows, low_ranks, high_ranks]: [&'w mut Column<u64>; 3],
    ) -> Moved<'w> {
        let one = all(1);
        for at in 0..vectors {
            let before = parents.read(at);
            let pattern = patterns.load(at);
            let cells = self.cells_in_table(steps.load(at), pattern);
            let blank = get(cells, FROM);
            let from = shift_left(one, blank);
            let to = shift_left(one, get(cells, TO));
            // As `Shift::of_step`: the other tiles on lower cells. `from` and `to` have one bit, so
            // taking 1 away gives the mask of those cells, which also hides the order and the value.
            let place = |cell| count_ones(and(xor(before, from), sub(cell, one)));
            let shift = or(left(place(from), MOST_TILES.ilog2()), place(to));
            let shift = and(shift, all(Shift::COUNT as u64 - 1));
            let state = add(xor(before, xor(from, to)), all(1 << PatternState::VALUE.lowest));
            states.store(at, state);
            blanks.store(at, blank);
            windows.store(at, item::<Window>(pick(self.windows, pattern), shift));
            low_ranks.store(at, item::<u16>(pick(self.low_ranks, pattern), get(state, LOW_SET)));
            high_ranks.store(at, item::<u32>(pick(self.high_ranks, pattern), get(state, HIGH_SET)));
        }
        // SAFETY: the indices are masked to `Shift::COUNT`, `1 << LOW_CELLS` and `1 << HIGH_CELLS`,
        // which are the counts that `start_of` found padded.
        unsafe {
            Moved {
                windows: Addresses::new(windows, vectors),
                low_ranks: Addresses::new(low_ranks, vectors),
                high_ranks: Addresses::new(high_ranks, vectors),
            }
        }
    }

    /// Each step's `from` and `to` on its table's board, in the same two bytes. The other bytes of
    /// a lane mean nothing.
    #[inline]
    #[target_feature(enable = "avx512f,avx512vbmi")]
    fn cells_in_table(&self, step: Vector, pattern: Vector) -> Vector {
        // Each of the two bytes becomes `pattern * CELL_SLOTS + cell`, an index in `self.cells`.
        let cells = and(step, all(FROM.most() << FROM.lowest | TO.most() << TO.lowest));
        let rows = or(left(pattern, FROM.lowest + CELL_BITS), left(pattern, TO.lowest + CELL_BITS));
        _mm512_permutex2var_epi8(self.cells[0], or(cells, rows), self.cells[1])
    }

    /// Finds the change in each child's order, and the record of its set.
    #[inline]
    #[target_feature(enable = "avx512f")]
    fn rank<'w>(
        &'w self,
        Batch { vectors, patterns }: Batch<'_>,
        moved: Moved<'_>,
        states: &Column<PatternState>,
        [changes, records]: [&'w mut Column<u64>; 2],
    ) -> Ranked<'w> {
        for at in 0..vectors {
            let window = moved.windows.read(at);
            let low_rank = get(moved.low_ranks.read(at), LOW_16);
            let high_rank = get(moved.high_ranks.read(at), LOW_32);
            let pattern = patterns.load(at);
            // As `Window::index`.
            let fraction = times_low_halves(window, get(states.load(at), PatternState::ORDER));
            let value = get(times_low_halves(fraction, get(window, WINDOW_VALUES)), HIGH_32);
            let change = add(left(get(window, WINDOW_START), Window::START_UNIT.ilog2()), value);
            let rank = min(add(low_rank, high_rank), pick(self.last_rank, pattern));
            changes.store(at, item::<u16>(pick(self.changes, pattern), change));
            records.store(at, item::<Record>(pick(self.records, pattern), rank));
        }
        // SAFETY: each window is a real one of the child's own table. Whatever the order, a
        // fraction below 1 times its `values` is below them, or 0: so the change is one of the
        // `reachable_changes`. The rank is clamped to the `sets`. `start_of` found both padded.
        unsafe {
            Ranked {
                changes: Addresses::new(changes, vectors),
                records: Addresses::new(records, vectors),
            }
        }
    }

    /// Gives each child's state its new order. Finds the number of its blank's region, and where
    /// its entry would be if that were 0.
    #[inline]
    #[target_feature(enable = "avx512f")]
    fn find_blocks<'w>(
        &'w self,
        Batch { vectors, patterns }: Batch<'_>,
        ranked: Ranked<'_>,
        states: &mut Column<PatternState>,
        blanks: &Column<u64>,
        [regions, in_first_block]: [&'w mut Column<u64>; 2],
    ) -> Regions<'w> {
        for at in 0..vectors {
            let change = ranked.changes.read(at);
            let record = ranked.records.read(at);
            let state = states.load(at);
            let pattern = patterns.load(at);
            let before = get(state, PatternState::ORDER);
            let order = min(get(add(before, change), LOW_16), pick(self.last_order, pattern));
            let map = item::<RegionMap>(pick(self.maps, pattern), get(record, RECORD_MAP));
            let first_block = times_low_halves(record, pick(self.block_bytes, pattern));
            let first_block = add(pick(self.entries, pattern), first_block);
            states.store(at, xor(state, left(xor(before, order), PatternState::ORDER.lowest)));
            regions.store(at, add(map, blanks.load(at)));
            in_first_block.store(at, item::<u64>(first_block, get(order, WORD_OF_ORDER)));
        }
        const { assert!(MOST_CELLS + padding::<u8>() <= size_of::<RegionMap>()) };
        // SAFETY: each record is a real one of the child's own table, so its map exists. The blank
        // came from a table's `cells`, so it is below `MOST_CELLS`, and by the assertion above the
        // rest of the map is its padding.
        Regions { numbers: unsafe { Addresses::new(regions, vectors) }, in_first_block }
    }

    /// Finds the word that has each child's entry, and starts to fetch it.
    #[inline]
    #[target_feature(enable = "avx512f")]
    fn find_entries<'w>(
        &'w self,
        Batch { vectors, patterns }: Batch<'_>,
        Regions { numbers, in_first_block: entries }: Regions<'w>,
    ) -> Addresses<'w, u64> {
        for at in 0..vectors {
            let region = get(numbers.read(at), LOW_8);
            let further = times_low_halves(region, pick(self.block_bytes, patterns.load(at)));
            let entry = add(entries.load(at), further);
            entries.store(at, entry);
            words(entry).iter().for_each(|&entry| prefetch(entry as *const u8));
        }
        // SAFETY: every number in a record's map is that of a region of its set, and the set has a
        // block for each. The order was clamped, so its word is in that block. `start_of` found
        // that the table has all the words of all blocks.
        unsafe { Addresses::new(entries, vectors) }
    }

    /// Reads the entries, corrects the states whose value fell, raises the `f` values of the
    /// others, and keeps those of the first `count` children that are within the bound.
    #[inline]
    #[target_feature(enable = "avx512f,popcnt")]
    fn prune(
        &self,
        Batch { vectors, patterns }: Batch<'_>,
        entries: Addresses<'_, u64>,
        count: usize,
        Children { steps, f_values, states, len }: &mut Children,
    ) {
        const ENTRY: Field = PatternState::ENTRY;
        let states = &mut states[self.stage];
        let place = Step::place(self.stage);
        let mut places = left(cast([0u64, 1, 2, 3, 4, 5, 6, 7]), place.lowest);
        let mut kept = 0;
        for at in 0..vectors {
            let step = or(steps.load(at), places);
            let if_risen = states.load(at);
            let before = f_values.load(at);
            let entry =
                left(shift_right(entries.read(at), get(if_risen, BIT_IN_WORD)), ENTRY.lowest);
            states.store(at, or(get(if_risen, Field::new(0, ENTRY.lowest)), entry));
            // `testn` chooses the lanes that have none of the given bits.
            let rose = _mm512_testn_epi64_mask(xor(if_risen, entry), all(1 << ENTRY.lowest));
            let f = _mm512_mask_add_epi64(before, rose, before, pick(self.sums, patterns.load(at)));
            let present = u8::MAX >> (LANES * (at + 1)).saturating_sub(count);
            let keep = _mm512_mask_testn_epi64_mask(present, f, all(FAgainstBound::TOP_BITS));
            // These end no later than this vector does, so no unread child is overwritten.
            steps.store_from(kept, _mm512_mask_compress_epi64(step, keep, step));
            f_values.store_from(kept, _mm512_mask_compress_epi64(f, keep, f));
            kept += keep.count_ones() as usize;
            places = add(places, all((LANES as u64) << place.lowest));
        }
        *len = kept;
    }
}
