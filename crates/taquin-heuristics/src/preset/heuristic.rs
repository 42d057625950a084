//! A preset as an ordinary heuristic, which any algorithm can ask about one board at a time.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;
use taquin_board::Board;
use taquin_core::{Control, Cost, Estimate, Heuristic, prefetch};
use taquin_moves::{BlankMove, SlidingPuzzle, Tiles};
use taquin_tables::{Cache, TableError};

use super::bits::{BitTable, next_value, values};
use super::partitions::Partitions;
use super::recipe::{Preset, Recipe, check_suits};
use super::slots::{Effects, Slot};
use super::sums::{self, Membership, SUMS};
use super::tables::{Pool, PresetTables};
use crate::HeuristicError;

const REMEMBERED: usize = 16;

/// The greatest of several sums of pattern databases that know the blank's region. It is
/// consistent. Clones share their tables.
///
/// Its entries hold only the change along a move, so [`evaluate`](Heuristic::evaluate) takes some
/// microseconds and [`update`](Heuristic::update) far less.
#[derive(Clone, Debug)]
pub struct PresetHeuristic {
    pub(super) tables: Arc<PresetTables>,
    /// Those of one partition after another.
    pub(super) slots: Vec<Slot>,
    pub(super) effects: Effects,
    /// The slots' tables, and the sums that each is in.
    patterns: Vec<(Arc<BitTable>, Membership)>,
}

/// The values of the first patterns. Any others are found anew for each state.
#[derive(Clone, Copy, Debug, Default)]
pub struct PresetMemo([u8; REMEMBERED]);

impl PresetHeuristic {
    /// Takes the tables from `cache`, or builds them on all cores and puts them there.
    pub fn new<T: Tiles>(
        puzzle: &SlidingPuzzle<T>,
        preset: Preset,
        cache: &Cache,
        control: &Control,
    ) -> Result<Self, HeuristicError> {
        let puzzle = puzzle.numbered();
        check_suits(&puzzle)?;
        if !cache.may_build() && !Recipe::may_be_cached(&puzzle, cache) {
            return Err(TableError::Missing.into());
        }
        Recipe::new(preset, &puzzle)?.build(cache, control)
    }

    /// As [`new`](Self::new), with partitions of your own. It has the presets' kernel.
    pub fn of_partitions(
        partitions: &Partitions,
        cache: &Cache,
        control: &Control,
    ) -> Result<Self, HeuristicError> {
        Recipe::of_partitions(&partitions.puzzle, partitions.homes.clone()).build(cache, control)
    }

    /// The memory that the tables take.
    pub fn bytes(&self) -> u64 {
        self.tables.pool.bytes()
    }

    /// The number of partitions that a search may choose among. A user's own are all looked up.
    pub fn choices(&self) -> usize {
        if self.tables.pool.recipe.mixes_partitions { self.tables.choices.len() } else { 0 }
    }

    /// The heuristic of up to eight of the [`choices`](Self::choices), over the same tables.
    #[must_use]
    pub fn select(&self, choices: &[usize]) -> Self {
        Self::of_choices(self.tables.clone(), choices)
    }

    /// The heuristic of the way from the goal to `start`, with choices of its own. Its kernel
    /// searches that way, and turns the solutions round.
    pub fn reversed(&self, start: &Board) -> Option<Self> {
        self.tables.reversed(start).map(Self::of_first_choices)
    }

    fn of_first_choices(tables: PresetTables) -> Self {
        let first = Vec::from_iter(0..tables.pool.recipe.in_use);
        Self::of_choices(Arc::new(tables), &first)
    }

    fn of_choices(tables: Arc<PresetTables>, choices: &[usize]) -> Self {
        let partitions = tables.slots(choices);
        let effects = Effects::new(&partitions, &tables.rules, &tables.pool.numberings);
        let slots = partitions.concat();
        let patterns = slots.iter().filter_map(|it| Some((it.table.clone()?, it.sums))).collect();
        Self { tables, slots, effects, patterns }
    }

    /// The values of the patterns at `places`. They end early for a board of another shape.
    fn values(&self, state: &impl Tiles, places: Range<usize>) -> SmallVec<[u8; REMEMBERED]> {
        let tables = self.patterns.iter().take(places.end).skip(places.start);
        values(tables.map_while(|(table, _)| Some((&**table, table.position(state)?))))
    }

    /// The estimate of `state`, given the values of the remembered patterns.
    #[inline]
    fn combine(&self, state: &impl Tiles, memo: PresetMemo) -> Estimate<PresetMemo> {
        let count = self.patterns.len();
        let others = (count > REMEMBERED).then(|| self.values(state, REMEMBERED..count));
        let values = memo.0.into_iter().chain(others.into_iter().flatten());
        let totals = sums::totals(values.zip(self.patterns.iter().map(|&(_, sums)| sums)));
        Estimate { cost: totals.into_iter().max().map_or(0, Cost::from), memo }
    }
}

impl Recipe {
    /// Takes the tables from `cache`, or builds them on all cores and puts them there.
    pub fn build(
        &self,
        cache: &Cache,
        control: &Control,
    ) -> Result<PresetHeuristic, HeuristicError> {
        let pool = Arc::new(Pool::new(self, cache, control)?);
        let tables = PresetTables::towards(self.puzzle.clone(), &self.partitions, pool)?;
        Ok(PresetHeuristic::of_first_choices(tables))
    }
}

impl<T: Tiles> Heuristic<SlidingPuzzle<T>> for PresetHeuristic {
    type Memo = PresetMemo;

    fn evaluate(&self, _: &SlidingPuzzle<T>, state: &T) -> Estimate<PresetMemo> {
        let mut memo = PresetMemo::default();
        let values = self.values(state, 0..REMEMBERED);
        memo.0[..values.len()].copy_from_slice(&values);
        self.combine(state, memo)
    }

    #[inline]
    fn update(
        &self,
        _: &SlidingPuzzle<T>,
        parent: &T,
        estimate: Estimate<PresetMemo>,
        _: BlankMove,
        child: &T,
    ) -> Estimate<PresetMemo> {
        let tile = parent.tile(child.blank());
        let mut memo = estimate.memo;
        let remembered = self.patterns.iter().take(REMEMBERED).enumerate();
        // Find every byte before reading one, so that their cache misses overlap.
        let mut reads = SmallVec::<[_; SUMS]>::new();
        for (place, (table, _)) in remembered.filter(|(_, (table, _))| table.pattern.feels(tile)) {
            if let Some(position) = table.position(child) {
                let byte = table.byte(position);
                prefetch(byte);
                reads.push((place, byte, position.order % 8));
            }
        }
        for (place, byte, bit) in reads {
            memo.0[place] = next_value(memo.0[place].into(), (byte >> bit).into()) as u8;
        }
        self.combine(child, memo)
    }

    fn is_admissible(&self, puzzle: &SlidingPuzzle<T>) -> bool {
        self.tables.rules == *puzzle
    }

    fn is_consistent(&self, puzzle: &SlidingPuzzle<T>) -> bool {
        self.tables.rules == *puzzle
    }
}
