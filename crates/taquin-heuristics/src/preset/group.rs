//! The lookups of up to 256 children, eight or sixteen at a time.
//!
//! In each *round* every child that is left meets one partition. A lookup is a chain of reads, each at an
//! index that the one before gives:
//!
//! ```text
//!                                        .-> change -> new order ---------.
//! step -> effect -> parent's -> outcome -+                                +-> entry
//!                   state                '-> record -> block of the blank-'
//! ```
//!
//! Each link is a short loop over the whole group, so the processor overlaps the reads of many children.
//! The lanes after the last child hold words of an earlier batch. That is harmless, since a gather stays
//! within its table.

use taquin_core::prefetch;
use taquin_core::vector::{Lanes, Words};

use super::columns::Column;
use super::slots::{Effects, SLOT_SHIFT, SUMS_SHIFT};
use super::sums::{FValues, Membership, SUMS};
use crate::batch::{BYTE_NUMBERS, Step, Steps};
use crate::blocks::{PatternState, Reader};

/// A child's *marks*. Its place is its index when the round began.
///
/// ```text
///  31        24 23               16 11              8 7     0
/// | tight sums | sums that rose    | first partition | place |
/// ```
const TIGHT: u32 = SUMS_SHIFT;
const RISEN: u32 = 16;
const FIRST: u32 = 8;

/// All that a lookup reads.
#[derive(Clone, Copy)]
pub(super) struct Tables<'t, 'a> {
    pub(super) effects: &'t [u32],
    pub(super) parents: &'t [PatternState],
    /// Those of each parent.
    pub(super) memos: usize,
    pub(super) reader: Reader<'t>,
    pub(super) by_slot: &'t [&'a [[u8; 4]]; 256],
}

/// What one round met and found, by each child's place.
#[derive(Clone, Debug, Default)]
struct Round {
    /// As the round before left them.
    marks: Column,
    effects: Column,
    /// The two words of the new state of the slot that the child changes.
    first: Column,
    second: Column,
}

/// Some children of a batch.
#[derive(Debug)]
pub(super) struct Group<'a> {
    /// Those that are still within the bound.
    steps: Column,
    count: usize,
    /// One more than there are partitions, for the last marks.
    rounds: Vec<Round>,
    /// What each link hands on to the next.
    orders: Column,
    indexes: Column,
    entries: [&'a [u8; 4]; BYTE_NUMBERS],
}

impl Default for Group<'_> {
    fn default() -> Self {
        let [steps, orders, indexes] = Default::default();
        Self { steps, count: 0, rounds: Vec::new(), orders, indexes, entries: [&[0; 4]; _] }
    }
}

impl<'a> Group<'a> {
    /// The marks of the children of a parent with these `tight` sums. The first sums are the partitions'.
    #[inline(always)]
    pub(super) fn first_marks(tight: Membership) -> u32 {
        u32::from(tight.0) << TIGHT | tight.0.trailing_zeros() << FIRST
    }

    /// The words of the steps that are left.
    #[inline(always)]
    pub(super) fn steps(&self) -> &[u32] {
        &self.steps.0[..self.count]
    }

    /// Begins with `steps`, and with the `marks` of their parents, for so many `rounds`.
    #[inline(always)]
    pub(super) fn take<const N: usize>(
        &mut self,
        vectors: impl Lanes<N>,
        steps: &[Step],
        marks: &Column,
        rounds: usize,
    ) {
        self.count = steps.len();
        self.steps.0[..self.count].copy_from_slice(bytemuck::cast_slice(steps));
        self.rounds.resize_with(rounds + 1, Round::default);
        let first = &mut self.rounds[0].marks;
        for at in 0..self.count.div_ceil(N) {
            *first.vector(at) = Step::parents(self.steps.load(vectors, at)).gather(&marks.0).lanes;
        }
    }

    /// Moves each child's tile in its partition of this `round`, and starts to fetch its set's record.
    #[inline(always)]
    pub(super) fn find_records<const N: usize>(
        &mut self,
        vectors: impl Lanes<N>,
        round: usize,
        partitions: [u32; SUMS],
        Tables { effects: all_effects, parents, memos, reader, .. }: Tables<'_, 'a>,
    ) {
        let Self { steps, orders, indexes, .. } = self;
        let Round { marks, effects, first, second } = &mut self.rounds[round];
        let each = 0..self.count.min(BYTE_NUMBERS).div_ceil(N);
        for at in each.clone() {
            let partition = (marks.load(vectors, at) >> FIRST).pick(partitions);
            let index = partition + Effects::indexes(steps.load(vectors, at));
            *effects.vector(at) = index.gather(all_effects).lanes;
        }
        for at in each.clone() {
            let slot = effects.load(vectors, at).bits(SLOT_SHIFT, 8);
            let state = (Step::parents(steps.load(vectors, at)) * memos as u32 + slot)
                .gather_pairs(parents);
            [*first.vector(at), *second.vector(at)] = [state[0].lanes, state[1].lanes];
        }
        for at in each.clone() {
            let [moved, outcome] =
                Reader::move_tile(first.load(vectors, at), effects.load(vectors, at));
            [*first.vector(at), *indexes.vector(at)] = [moved.lanes, outcome.lanes];
        }
        for at in each.clone() {
            let state = [first.load(vectors, at), second.load(vectors, at)];
            let [ranked, order, record] =
                reader.follow(state, effects.load(vectors, at), indexes.load(vectors, at));
            [*second.vector(at), *orders.vector(at), *indexes.vector(at)] =
                [ranked.lanes, order.lanes, record.lanes];
        }
        for at in each {
            indexes.vector::<N>(at).iter().for_each(|&record| reader.prefetch(record));
            *orders.vector(at) = reader.reorder(orders.load(vectors, at)).lanes;
        }
    }

    /// Finds each child's entry from its record, and starts to fetch it.
    #[inline(always)]
    pub(super) fn find_entries<const N: usize>(
        &mut self,
        vectors: impl Lanes<N>,
        round: usize,
        Tables { reader, by_slot, .. }: Tables<'_, 'a>,
    ) {
        let Self { orders, indexes, entries, .. } = self;
        let Round { effects, first, second, .. } = &mut self.rounds[round];
        let count = self.count.min(BYTE_NUMBERS);
        for at in 0..count.div_ceil(N) {
            let state = [first.load(vectors, at), second.load(vectors, at)];
            let (order, record) = (orders.load(vectors, at), indexes.load(vectors, at));
            let (state, word) = reader.find_word(state, effects.load(vectors, at), order, record);
            [*first.vector(at), *second.vector(at), *indexes.vector(at)] =
                [state[0].lanes, state[1].lanes, word.lanes];
        }
        for ((entry, effect), &word) in entries[..count].iter_mut().zip(&effects.0).zip(&indexes.0)
        {
            *entry = &by_slot[usize::from((effect >> SLOT_SHIFT) as u8)][word as usize];
            prefetch(*entry);
        }
    }

    /// Reads the entries, corrects the states whose value fell, and closes the gaps that the children
    /// beyond the bound leave.
    #[inline(always)]
    pub(super) fn prune<const N: usize>(&mut self, vectors: impl Lanes<N>, round: usize) {
        let [Round { marks, effects, first, second }, next, ..] = &mut self.rounds[round..] else {
            return;
        };
        let count = self.count.min(BYTE_NUMBERS);
        let mut places = Words::from_fn(vectors, |lane| lane as u32);
        let mut kept = 0;
        for (at, entries) in self.entries.as_chunks::<N>().0[..count.div_ceil(N)].iter().enumerate()
        {
            let words = Words::from_fn(vectors, |lane| u32::from_le_bytes(*entries[lane]));
            // The two possible values are 2 apart, so modulo 4 they differ in just the entry's bit.
            let if_risen = second.load(vectors, at);
            let fell = (Reader::entry(words, first.load(vectors, at)) ^ if_risen) >> 31;
            *second.vector(at) = (if_risen ^ fell << 31).lanes;

            let risen = effects.load(vectors, at) & u32::MAX << TIGHT & (fell - 1);
            let before = marks.load(vectors, at);
            // A difference below zero has its top bit set.
            let keep = ((((risen & before) >> 1) - 1) & (places - count as u32)).top_bits();
            let after = before & u32::MAX << FIRST | risen >> (TIGHT - RISEN) | places;
            // These end no later than this vector does, so no unread step is overwritten.
            let steps = self.steps.load(vectors, at).compress(keep);
            let after = after.compress(keep);
            self.steps.store_from(kept, steps);
            next.marks.store_from(kept, after);
            kept += keep.count_ones() as usize;
            places = places + N as u32;
        }
        self.count = kept;
    }

    /// Gives each child that is left its parent's `memos`, but for its `f` values and one slot in each
    /// partition.
    #[inline(always)]
    pub(super) fn write_memos(
        &self,
        memos: usize,
        parents: &[PatternState],
        children: &mut [PatternState],
    ) {
        let Some(last) = self.rounds.last() else { return };
        for ((child, &step), marks) in
            children.chunks_exact_mut(memos).zip(&self.steps.0).zip(&last.marks.0)
        {
            let parent = &parents[Step::of_word(step).parent() * memos..][..memos];
            child.copy_from_slice(parent);
            let risen = Membership((marks >> RISEN) as u8);
            child[memos - 1] = FValues::from(parent[memos - 1]).raised(risen).into();
        }
        let mut places = Steps::NUMBERS;
        for [Round { effects, first, second, .. }, next] in self.rounds.array_windows().rev() {
            for (child, place) in children.chunks_exact_mut(memos).zip(&mut places) {
                let own = next.marks[*place] as u8;
                *place = own;
                child[usize::from((effects[own] >> SLOT_SHIFT) as u8)] = [first[own], second[own]];
            }
        }
    }
}
