//! Evaluating a batch of children in one stage, a child at a time.
//!
//! A lookup makes two reads that may miss the cache, and the second's address depends on the first:
//! the record of the new set, then the entry. So it is cut into three steps. Each prefetches what
//! the next will read, and other children's steps fill the wait:
//!
//! ```text
//! move_tile(child) ... 12 children ... find_entry(child) ... the rest of the batch ... prune(child)
//! ```
//!
//! Recent lookups are not remembered. On the 24-puzzle 65,536 of them would serve 75% of the reads,
//! but those are the reads that the processor's cache makes cheap anyway.

use std::hint::select_unpredictable;

use taquin_core::prefetch;

use super::children::{Children, Field, MOST_CHILDREN, MOST_SLOTS, PatternState, StageState, Step};
use super::stages::Stage;
use super::sums::Membership;
use crate::blocks::{Blocks, CELL_SLOTS, Record, Shift};

/// How many lookups are begun between a lookup's first read and its second.
const LEAD: usize = 12;

/// For each child, what has been prefetched.
#[derive(Debug)]
pub(super) struct Pending<'a> {
    records: [&'a Record; MOST_CHILDREN],
    entries: [&'a u8; MOST_CHILDREN],
}

impl Default for Pending<'_> {
    fn default() -> Self {
        Self { records: [&Record::ZERO; _], entries: [&0; _] }
    }
}

/// A table, with each part one pointer away.
#[derive(Debug)]
#[repr(align(128))]
struct Lookup<'a> {
    cells: [u8; CELL_SLOTS],
    blocks: &'a Blocks,
    bytes: &'a [u8],
    block_bytes: usize,
    sums: Membership,
    pattern: usize,
}

impl Lookup<'_> {
    /// One of a step's cells, on the table's board.
    #[inline(always)]
    fn cell(&self, step: Step, field: Field) -> u32 {
        u32::from(self.cells[step.get(field) % CELL_SLOTS]) % CELL_SLOTS as u32
    }
}

/// A stage's tables, by tile.
#[derive(Debug)]
pub(super) struct ScalarEvaluator<'a> {
    lookups: [Lookup<'a>; CELL_SLOTS],
    /// Its place in its round.
    stage: usize,
}

impl<'a> ScalarEvaluator<'a> {
    pub(super) fn new(stage: usize, patterns: &'a Stage) -> Self {
        let lookups = std::array::from_fn(|tile| {
            let pattern = (patterns.slot_of_tile >> (2 * tile)) as usize % MOST_SLOTS;
            let slot = &patterns.slots[pattern];
            Lookup {
                cells: slot.cells(),
                blocks: &slot.blocks,
                bytes: slot.bytes(),
                block_bytes: 8 * slot.blocks.words(),
                sums: slot.sums,
                pattern,
            }
        });
        Self { lookups, stage }
    }

    #[inline(always)]
    fn lookup(&self, step: Step) -> &Lookup<'a> {
        &self.lookups[step.get(Step::TILE) % CELL_SLOTS]
    }

    /// The pattern that a step's tile is in.
    #[inline(always)]
    pub(super) fn pattern(&self, step: Step) -> usize {
        self.lookup(step).pattern % MOST_SLOTS
    }

    /// Looks up the children, writes their new states, and keeps those that are within the bound.
    #[inline(always)]
    pub(super) fn evaluate(
        &self,
        parents: &[StageState],
        children: &mut Children,
        Pending { records, entries }: &mut Pending<'a>,
    ) {
        let count = MOST_CHILDREN.min(children.len);
        let steps = &children.steps;
        let states = &mut children.states[self.stage];
        for place in 0..count {
            (records[place], states[place]) = self.move_tile(steps[place], parents);
            if let Some(earlier) = place.checked_sub(LEAD) {
                entries[earlier] =
                    self.find_entry(steps[earlier], records[earlier], states[earlier]);
            }
        }
        for place in count.saturating_sub(LEAD)..count {
            entries[place] = self.find_entry(steps[place], records[place], states[place]);
        }
        self.prune(&entries[..count], children);
    }

    /// The record of a child's set, and its state as if its value rose.
    #[inline(always)]
    fn move_tile(&self, step: Step, parents: &[StageState]) -> (&'a Record, PatternState) {
        let lookup = self.lookup(step);
        let before = parents[step.get(Step::PARENT)][self.pattern(step)];
        let from = lookup.cell(step, Step::FROM);
        let to = lookup.cell(step, Step::TO);
        let shift = Shift::of_step(before.set(), from, to);
        let order = lookup.blocks.reorder.apply(shift, before.order());
        let set = before.set() ^ 1 << from ^ 1 << to;
        let record = lookup.blocks.record(set);
        prefetch(record);
        (record, PatternState::new(set, order, before.value() + 1))
    }

    /// The byte that has a child's entry. The child's blank is where its tile came from.
    #[inline(always)]
    fn find_entry(&self, step: Step, record: &Record, state: PatternState) -> &'a u8 {
        let lookup = self.lookup(step);
        let block = lookup.blocks.block(record, lookup.cell(step, Step::FROM));
        let entry = &lookup.bytes[block * lookup.block_bytes + usize::from(state.order()) / 8];
        prefetch(entry);
        entry
    }

    /// Reads the entries. Each child is written after the last that was kept, and counted only if
    /// it is within the bound, so that no branch depends on an entry.
    #[inline(always)]
    fn prune(&self, entries: &[&u8], children: &mut Children) {
        let Children { steps, f_values, states, len } = children;
        let states = &mut states[self.stage];
        let mut kept = 0;
        for (place, &&entry) in entries.iter().enumerate() {
            let step = steps[place];
            let (state, rose) = states[place].corrected(entry);
            let sums = select_unpredictable(rose, self.lookup(step).sums.0, 0);
            let f = f_values[place].raised(Membership(sums));
            states[place] = state;
            steps[kept % MOST_CHILDREN] = step.with(Step::place(self.stage), place);
            f_values[kept % MOST_CHILDREN] = f;
            kept += usize::from(f.is_within_bound());
        }
        *len = kept;
    }
}
