//! Evaluating a batch of children by bit tables.
//!
//! A move raises a sum's `f` or leaves it. So a child is beyond the bound just if a pattern's value
//! rises in a sum that is *tight*: at the bound in its parent. No child's `f` is made unless it is kept,
//! and the first partition that a child meets is one that can drop it.
//!
//! A batch is two [groups](super::group) that take turns. Each one's records, and then its entries, arrive
//! from memory while the other finds its own.
//!
//! Recent lookups are not remembered. On the 24-puzzle 65,536 of them would serve 75% of the reads,
//! but those are the reads that the processor's cache makes cheap anyway.

use taquin_board::Board;
use taquin_core::vector::{Instructions, Lanes, Vectors};
use taquin_core::{Cost, Horizon};
use taquin_moves::SlidingPuzzle;

use super::columns::Column;
use super::group::{Group, Tables};
use super::heuristic::PresetHeuristic;
use super::slots::Slot;
use super::sums::{self, FValues};
use crate::automata::Automata;
use crate::batch::{BatchEvaluator, BatchKernel, MOST_STEPS, Steps};
use crate::blocks::PatternState;

/// A batch of up to so many children is one group.
const FEW: usize = 48;

/// The evaluator of a [`PresetHeuristic`]. A node's memos are the state of each slot, and last of all
/// its `f` values.
#[derive(Debug)]
pub struct PresetEvaluator<'a> {
    heuristic: &'a PresetHeuristic,
    /// By slot.
    tables: Box<[&'a [[u8; 4]]; 256]>,
    memos: usize,
    start_estimate: Cost,
    #[cfg(target_arch = "x86_64")]
    instructions: Instructions,
}

/// One thread's working space.
#[derive(Debug, Default)]
pub struct PresetFindings<'a> {
    groups: [Group<'a>; 2],
    /// By parent, the marks that its children begin with.
    marks: Column,
}

impl PresetHeuristic {
    /// Its IDA* kernel, if `start` is solvable.
    pub fn kernel(
        &self,
        start: &Board,
        instructions: Instructions,
    ) -> Option<BatchKernel<PresetEvaluator<'_>>> {
        let tables = &*self.tables;
        let start = match &tables.origin {
            Some(origin) => (start == tables.rules.goal()).then_some(origin)?,
            None => start,
        };
        let evaluator = PresetEvaluator {
            heuristic: self,
            tables: Box::new(std::array::from_fn(|slot| {
                self.slots.get(slot).map_or(&[][..], |it| it.words())
            })),
            memos: self.slots.len() + 1,
            start_estimate: 0,
            #[cfg(target_arch = "x86_64")]
            instructions,
        };
        let automata = Automata::with(tables.pool.recipe.duplicates, tables.pool.automaton.clone());
        let kernel = BatchKernel::with_automata(evaluator, start, automata, instructions)?;
        Some(kernel.reversed_if(tables.origin.is_some()))
    }
}

impl<'a> PresetEvaluator<'a> {
    /// Keeps the `steps` that stay within the bound, `N` at a time.
    #[inline(always)]
    fn look_up<const N: usize>(
        &self,
        vectors: impl Lanes<N>,
        parents: &[PatternState],
        steps: &mut Steps,
        horizon: Horizon,
        findings: &mut PresetFindings<'a>,
    ) {
        let PresetFindings { groups, marks } = findings;
        let (memos, effects) = (self.memos, &self.heuristic.effects);
        let rises = horizon.bound.saturating_sub(self.start_estimate) / 2;
        for (marks, memos_of_parent) in marks.0.iter_mut().zip(parents.chunks_exact(memos)) {
            let tight = FValues::from(memos_of_parent[memos - 1]).tight(rises);
            *marks = Group::first_marks(tight);
        }
        let count = steps.len();
        let half = if count <= FEW { count } else { (count / 2).next_multiple_of(N) };
        let (first, second) = steps.all().split_at(half);
        for (group, steps) in groups.iter_mut().zip([first, second]) {
            group.take(vectors, steps, marks, effects.rounds.len());
        }

        let reader = self.heuristic.tables.pool.numberings.reader();
        let tables =
            Tables { effects: &effects.table, parents, memos, reader, by_slot: &self.tables };
        let in_use = 1 + usize::from(half < count);
        for round in 0..=effects.rounds.len() {
            let partitions = effects.rounds.get(round);
            for group in &mut groups[..in_use] {
                if round > 0 {
                    group.prune(vectors, round - 1);
                }
                if let Some(&partitions) = partitions {
                    group.find_records(vectors, round, partitions, tables);
                }
            }
            if partitions.is_some() {
                for group in &mut groups[..in_use] {
                    group.find_entries(vectors, round, tables);
                }
            }
        }
        steps.replace(0, groups[0].steps());
        steps.replace(groups[0].steps().len(), groups[1].steps());
    }
}

impl<'a> BatchEvaluator for PresetEvaluator<'a> {
    type Memo = PatternState;
    type Findings = PresetFindings<'a>;

    const MOST_CHILDREN: usize = MOST_STEPS;

    fn rules(&self) -> &SlidingPuzzle {
        &self.heuristic.tables.rules
    }

    #[inline(always)]
    fn memos(&self) -> usize {
        self.memos
    }

    fn start(&mut self, board: &Board) -> Option<(Cost, Vec<PatternState>)> {
        let slots = &self.heuristic.slots;
        let found = Slot::look_up(slots, self.rules(), board)?;
        let totals =
            sums::totals(found.iter().zip(slots).map(|(&(_, value), slot)| (value, slot.sums)));
        let estimate = *totals.iter().max()?;
        let mut memos = Vec::from_iter(found.iter().map(|&(state, _)| state));
        memos.push(FValues::of_start(totals, estimate)?.into());
        self.start_estimate = estimate.into();
        Some((self.start_estimate, memos))
    }

    fn distance(&self, memos: &[PatternState]) -> usize {
        FValues::from(memos[self.memos - 1]).total()
    }

    #[inline(always)]
    fn evaluate(
        &self,
        vectors: impl Vectors,
        parents: &[PatternState],
        steps: &mut Steps,
        horizon: Horizon,
        findings: &mut PresetFindings<'a>,
    ) {
        #[cfg(target_arch = "x86_64")]
        if let Some(lanes) = self.instructions.sixteen_lanes() {
            return lanes.run(
                #[inline(always)]
                || self.look_up(lanes, parents, steps, horizon, findings),
            );
        }
        self.look_up(vectors, parents, steps, horizon, findings);
    }

    #[inline(always)]
    fn update(
        &self,
        parents: &[PatternState],
        _: &mut Steps,
        findings: &PresetFindings<'a>,
        children: &mut [PatternState],
    ) {
        let (first, second) = children.split_at_mut(findings.groups[0].steps().len() * self.memos);
        for (group, children) in findings.groups.iter().zip([first, second]) {
            // The presets' sizes get copies that need no call.
            match self.memos {
                5 => group.write_memos(5, parents, children),
                7 => group.write_memos(7, parents, children),
                13 => group.write_memos(13, parents, children),
                memos => group.write_memos(memos, parents, children),
            }
        }
    }
}
