//! The lookups of [`probes`](super::probes), eight children at a time, with AVX-512.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m512i, _mm512_add_epi64 as add, _mm512_and_si512 as and, _mm512_mask_add_epi64,
    _mm512_mask_compress_epi64, _mm512_mask_testn_epi64_mask, _mm512_min_epu64 as min,
    _mm512_mul_epu32 as times, _mm512_or_si512 as or, _mm512_permutex2var_epi8,
    _mm512_permutexvar_epi64, _mm512_popcnt_epi64 as count_ones, _mm512_set1_epi64,
    _mm512_sllv_epi64 as shift_left, _mm512_srlv_epi64 as shift_right, _mm512_sub_epi64 as sub,
    _mm512_testn_epi64_mask, _mm512_xor_si512 as xor,
};
use std::marker::PhantomData;

use bytemuck::cast;
use taquin_core::prefetch;

use super::Partition;
use super::bits::BitTable;
use super::probes::{
    Children, Column, MOST_CHILDREN, NUMBER, ORDER_SHIFT, PLACES, TILE, TO, VALUE_SHIFT, Words,
};
use super::sums::ONE_IN_EACH;
use crate::blocks::{LOW_CELLS, MOST_CELLS};

const LANES: usize = 8;

/// Which vectors of the columns are in use.
type Vectors = std::ops::Range<usize>;

/// A partition's tables. Each vector has a lane for each pattern.
#[derive(Debug)]
pub(super) struct VectorProber<'a> {
    stage: usize,
    /// Two bits for each tile.
    patterns: u64,
    /// 32 bytes for each pattern.
    cells: [__m512i; 2],
    sums: __m512i,
    last_set: __m512i,
    last_order: __m512i,
    block_bytes: __m512i,
    // Addresses.
    windows: __m512i,
    changes: __m512i,
    low_ranks: __m512i,
    high_ranks: __m512i,
    records: __m512i,
    maps: __m512i,
    entries: __m512i,
    tables: PhantomData<&'a BitTable>,
}

#[inline]
#[target_feature(enable = "avx512f")]
fn all(value: u64) -> __m512i {
    _mm512_set1_epi64(value as i64)
}

#[inline]
#[target_feature(enable = "avx512f")]
fn left(values: __m512i, by: u32) -> __m512i {
    shift_left(values, all(by.into()))
}

#[inline]
#[target_feature(enable = "avx512f")]
fn bits(values: __m512i, lowest: u32, count: u32) -> __m512i {
    and(shift_right(values, all(lowest.into())), all(u64::MAX >> (64 - count)))
}

/// The words at the addresses in one vector of a column. Eight plain loads are faster than the
/// gather instruction, on some processors several times.
///
/// # Safety
///
/// Eight bytes must be readable at each address.
#[inline]
#[target_feature(enable = "avx512f")]
unsafe fn gather(addresses: &Column, at: usize) -> __m512i {
    // SAFETY: the caller vouches for each address, and `address` exposed its provenance.
    let read = |address: u64| unsafe { (address as *const u64).read_unaligned() };
    cast(addresses.as_chunks::<LANES>().0[at].map(read))
}

#[inline(always)]
fn load(column: &Column, at: usize) -> __m512i {
    cast(column.as_chunks::<LANES>().0[at])
}

#[inline(always)]
fn store(column: &mut Column, at: usize, values: __m512i) {
    column.as_chunks_mut::<LANES>().0[at] = cast(values);
}

fn address<T>(items: &[T]) -> usize {
    items.as_ptr().expose_provenance()
}

impl<'a> VectorProber<'a> {
    pub(super) fn new(stage: usize, partition: &'a Partition) -> Self {
        let table = |lane: usize| &*partition.tables[lane % partition.tables.len()];
        let each = |value: fn(&BitTable) -> usize| {
            cast::<[u64; LANES], _>(std::array::from_fn(|lane| value(table(lane)) as u64))
        };
        Self {
            stage,
            patterns: (0..32).map(|tile| (partition.pattern_of(tile) as u64) << (2 * tile)).sum(),
            cells: cast([0, 1, 2, 3].map(|pattern| table(pattern).cells)),
            sums: cast([partition.sums; 2]),
            last_set: each(|it| it.blocks.sets() - 1),
            last_order: each(|it| it.blocks.orders() - 1),
            block_bytes: each(|it| 8 * it.blocks.words()),
            windows: each(|it| address(&it.blocks.reorder.windows)),
            changes: each(|it| address(&it.blocks.reorder.changes)),
            low_ranks: each(|it| address(&it.blocks.low_ranks)),
            high_ranks: each(|it| address(&it.blocks.high_ranks)),
            records: each(|it| address(&it.blocks.records)),
            maps: each(|it| address(&it.blocks.maps)),
            entries: each(|it| address(it.table.bytes())),
            tables: PhantomData,
        }
    }

    /// Writes the children's words as they are if their values go up. Leaves in the first of
    /// `addresses` those of the words that hold their entries.
    ///
    /// Each loop reads at the addresses that the one before wrote. Whatever the steps and the
    /// parents hold, those are within their tables.
    #[inline]
    #[target_feature(enable = "avx512f,avx512vbmi,avx512vpopcntdq")]
    fn aim(&self, vectors: Vectors, parents: &[Words], children: &mut Children<'_>) {
        let Children {
            steps,
            words,
            addresses: [first, second, third],
            spare: [patterns, blanks],
            ..
        } = children;
        let (words, one) = (&mut words[self.stage], all(1));
        let own = |pattern, lanes| _mm512_permutexvar_epi64(pattern, lanes);
        for at in vectors.clone() {
            let step = load(steps, at);
            let pattern = bits(shift_right(all(self.patterns), left(bits(step, TILE, 5), 1)), 0, 2);
            let parent = min(bits(step, NUMBER + 2, 6), all(parents.len() as u64 - 1));
            store(patterns, at, pattern);
            store(
                first,
                at,
                add(all(address(parents) as u64), left(or(left(parent, 2), pattern), 3)),
            );
        }
        for at in vectors.clone() {
            // SAFETY: each is one of the four words of a parent.
            let (word, pattern) = (unsafe { gather(first, at) }, load(patterns, at));
            let both =
                or(and(load(steps, at), all(0x1f1f)), or(left(pattern, 5), left(pattern, 5 + TO)));
            let cells = _mm512_permutex2var_epi8(self.cells[0], both, self.cells[1]);
            let blank = bits(cells, 0, 5);
            let (from, to) = (shift_left(one, blank), shift_left(one, bits(cells, TO, 5)));
            let place = |cell| count_ones(and(xor(word, from), sub(cell, one)));
            let kind = bits(or(left(place(from), 3), place(to)), 0, 6);
            let word = add(xor(word, xor(from, to)), all(1 << VALUE_SHIFT));
            let (low, high) = (LOW_CELLS as u32, (MOST_CELLS - LOW_CELLS) as u32);
            store(words, at, word);
            store(blanks, at, blank);
            store(first, at, add(own(pattern, self.windows), left(kind, 3)));
            store(second, at, add(own(pattern, self.low_ranks), left(bits(word, 0, low), 1)));
            store(third, at, add(own(pattern, self.high_ranks), left(bits(word, low, high), 2)));
        }
        for at in vectors.clone() {
            // SAFETY: each table has an entry for each value of the bits that index it, and is padded.
            let (window, low, high) =
                unsafe { (gather(first, at), gather(second, at), gather(third, at)) };
            let (order, pattern) = (bits(load(words, at), ORDER_SHIFT, 16), load(patterns, at));
            let digits = bits(times(times(window, order), bits(window, 32, 16)), 32, 32);
            let change = add(left(bits(window, 48, 16), 3), digits);
            let rank = min(add(bits(low, 0, 16), bits(high, 0, 32)), own(pattern, self.last_set));
            store(first, at, add(own(pattern, self.changes), left(change, 1)));
            store(second, at, add(own(pattern, self.records), add(left(rank, 2), left(rank, 1))));
        }
        for at in vectors.clone() {
            // SAFETY: the digits are 0 or below their window's number of values, and the rank is
            // that of a set. The changes and the records are padded.
            let (change, record) = unsafe { (gather(first, at), gather(second, at)) };
            let (word, pattern) = (load(words, at), load(patterns, at));
            let before = bits(word, ORDER_SHIFT, 16);
            let order = min(bits(add(before, change), 0, 16), own(pattern, self.last_order));
            let region = or(left(bits(record, 32, 16), 5), load(blanks, at));
            let block =
                add(own(pattern, self.entries), times(record, own(pattern, self.block_bytes)));
            store(words, at, xor(word, left(xor(before, order), ORDER_SHIFT)));
            store(first, at, add(block, left(bits(order, 6, 10), 3)));
            store(second, at, add(own(pattern, self.maps), region));
        }
        for at in vectors {
            // SAFETY: a record names a map, which has 32 bytes; a table's cells are below 25.
            let region = bits(unsafe { gather(second, at) }, 0, 8);
            let entry =
                add(load(first, at), times(region, own(load(patterns, at), self.block_bytes)));
            store(first, at, entry);
            cast::<_, [u64; LANES]>(entry).iter().for_each(|&entry| prefetch(entry as *const u8));
        }
    }

    /// As [`Prober::sift`](super::probes::Prober::sift).
    #[target_feature(enable = "avx512f,avx512vbmi,avx512vpopcntdq,popcnt")]
    pub(super) fn sift(&self, parents: &[Words], children: &mut Children<'_>) {
        let count = MOST_CHILDREN.min(4 * parents.len()).min(children.len);
        let vectors = 0..count.div_ceil(LANES);
        self.aim(vectors.clone(), parents, children);
        let Children {
            steps,
            excess,
            words,
            addresses: [entries, ..],
            spare: [patterns, _],
            len,
            ..
        } = children;
        let (words, shift) = (&mut words[self.stage], PLACES + 8 * self.stage as u32);
        let (mut kept, mut places) = (0, left(cast([0u64, 1, 2, 3, 4, 5, 6, 7]), shift));
        for at in vectors {
            let (step, word, before) =
                (or(load(steps, at), places), load(words, at), load(excess, at));
            // SAFETY: each is a word, at a valid order, in a block that a record and its map named.
            let entry = unsafe { gather(entries, at) };
            let top = left(shift_right(entry, bits(word, ORDER_SHIFT, 6)), 63);
            store(words, at, or(bits(word, 0, 63), top));
            let rose = _mm512_testn_epi64_mask(xor(word, top), all(1 << 63));
            let sums = _mm512_permutexvar_epi64(load(patterns, at), self.sums);
            let sums = _mm512_mask_add_epi64(before, rose, before, sums);
            let present = u8::MAX >> (LANES * (at + 1)).saturating_sub(count);
            let keep = _mm512_mask_testn_epi64_mask(present, sums, all(ONE_IN_EACH << 7));
            for (column, values) in [(&mut *steps, step), (&mut *excess, sums)] {
                let front =
                    cast::<_, [u64; LANES]>(_mm512_mask_compress_epi64(values, keep, values));
                column[kept..][..LANES].copy_from_slice(&front);
            }
            kept += keep.count_ones() as usize;
            places = add(places, all((LANES as u64) << shift));
        }
        *len = kept;
    }
}
