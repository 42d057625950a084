//! Sums and maxima of pattern databases.

use taquin_core::{Control, Cost, Estimate, Heuristic};
use taquin_moves::{BlankMove, SlidingPuzzle, Tiles};
use taquin_tables::store::check_memory;
use taquin_tables::{Cache, TableError};

use super::database::{cost_of, spec};
use super::{Pattern, PatternDatabase};
use crate::HeuristicError;
use crate::partition::check::check_partition;
use crate::symmetry::Symmetry;

const REMEMBERED: usize = 16;

/// The greatest of some sums of [`PatternDatabase`]s.
#[derive(Clone, Debug)]
pub struct PatternHeuristic {
    pub(super) sums: Vec<Vec<PatternDatabase>>,
}

/// The entries of the first tables. Any others are read anew for each state.
#[derive(Clone, Copy, Debug)]
pub struct Entries([u8; REMEMBERED]);

/// Fails unless `patterns` can be added up, if it `adds`, or else can have their maximum taken.
fn check(patterns: &[Pattern], adds: bool) -> Result<(), HeuristicError> {
    let rules = &patterns.first().ok_or(HeuristicError::Empty)?.rules;
    if patterns.iter().any(|pattern| pattern.rules != *rules) {
        return Err(HeuristicError::Mixed);
    }
    if !adds {
        return Ok(());
    }
    if patterns.iter().any(|pattern| !pattern.key.additive) {
        return Err(HeuristicError::NotAdditive);
    }
    let tiles = Vec::from_iter(patterns.iter().map(|pattern| pattern.tiles().to_vec()));
    check_partition(rules.shape(), &tiles, usize::MAX)
}

/// The size of the distinct tables that are not in memory yet.
fn bytes_to_get(patterns: &[Pattern], cache: &Cache) -> u64 {
    let is_first = |place: usize| patterns[..place].iter().all(|it| it.key != patterns[place].key);
    let distinct = (0..patterns.len()).filter(|&place| is_first(place)).map(|it| &patterns[it]);
    let missing = distinct.filter(|pattern| !cache.has_in_memory(&spec(pattern).name));
    missing.fold(0, |sum, pattern| sum.saturating_add(pattern.entries()))
}

impl PatternHeuristic {
    /// The sum of [additive](Pattern::additive) tables with no tile in common.
    pub fn sum(tables: Vec<PatternDatabase>) -> Result<Self, HeuristicError> {
        Self::of_tables(tables, true)
    }

    /// The maximum of any tables.
    pub fn max(tables: Vec<PatternDatabase>) -> Result<Self, HeuristicError> {
        Self::of_tables(tables, false)
    }

    fn of_tables(tables: Vec<PatternDatabase>, adds: bool) -> Result<Self, HeuristicError> {
        check(&Vec::from_iter(tables.iter().map(|table| table.pattern.clone())), adds)?;
        let per_sum = if adds { tables.len() } else { 1 };
        Ok(Self { sums: tables.chunks(per_sum).map(Vec::from).collect() })
    }

    /// Takes from `cache`, or builds, the sum of additive patterns or else the maximum of patterns
    /// that count every move. It checks them all before it builds the first.
    pub fn new(
        patterns: Vec<Pattern>,
        cache: &Cache,
        control: &Control,
    ) -> Result<Self, HeuristicError> {
        let adds = patterns.iter().any(|pattern| pattern.key.additive);
        check(&patterns, adds)?;
        // Loading the other tables would be work for nothing.
        if !cache.may_build() && !patterns.iter().all(|pattern| cache.has(&spec(pattern))) {
            return Err(TableError::Missing.into());
        }
        check_memory(bytes_to_get(&patterns, cache))?;
        let mut tables = Vec::new();
        for pattern in patterns {
            tables.push(PatternDatabase::new(pattern, cache, control)?);
        }
        Self::of_tables(tables, adds)
    }

    /// Also looks up the board's mirror image, in the same tables, and takes the greater value.
    pub fn reflected(&self) -> Result<Self, HeuristicError> {
        let symmetry = Symmetry::reflection(self.rules())?;
        let mut sums = self.sums.clone();
        for mut sum in self.sums.iter().cloned() {
            for table in &mut sum {
                table.pattern = table.pattern.mirrored(symmetry)?;
            }
            sums.push(sum);
        }
        Ok(Self { sums })
    }

    /// Fails if tables for `puzzle` cannot be [reflected](Self::reflected), so that none is built
    /// in vain.
    pub fn check_reflection(puzzle: &SlidingPuzzle) -> Result<(), HeuristicError> {
        Symmetry::reflection(puzzle).map(drop)
    }

    /// The tables, with their mirror images if it is [reflected](Self::reflected).
    pub fn tables(&self) -> impl Iterator<Item = &PatternDatabase> {
        self.sums.iter().flatten()
    }

    pub(super) fn rules(&self) -> &SlidingPuzzle {
        &self.sums[0][0].pattern.rules
    }

    #[inline]
    fn combine(
        &self,
        state: &impl Tiles,
        mut memo: Entries,
        changed: impl Fn(&Pattern) -> bool,
    ) -> Estimate<Entries> {
        let mut remembered = memo.0.iter_mut();
        let mut cost = 0;
        for sum in &self.sums {
            let entries = sum.iter().map(|table| match remembered.next() {
                Some(entry) if changed(&table.pattern) => {
                    *entry = *table.entry(state);
                    *entry
                }
                Some(entry) => *entry,
                None => *table.entry(state),
            });
            cost = entries.map(cost_of).fold(0, Cost::saturating_add).max(cost);
        }
        Estimate { cost, memo }
    }
}

impl<T: Tiles> Heuristic<SlidingPuzzle<T>> for PatternHeuristic {
    type Memo = Entries;

    fn evaluate(&self, _: &SlidingPuzzle<T>, state: &T) -> Estimate<Entries> {
        self.combine(state, Entries([0; REMEMBERED]), |_| true)
    }

    #[inline]
    fn update(
        &self,
        _: &SlidingPuzzle<T>,
        parent: &T,
        estimate: Estimate<Entries>,
        _: BlankMove,
        child: &T,
    ) -> Estimate<Entries> {
        let tile = parent.tile(child.blank());
        self.combine(child, estimate.memo, |pattern| pattern.feels(tile))
    }

    #[inline]
    fn prefetch(&self, puzzle: &SlidingPuzzle<T>, parent: &T, mv: BlankMove, child: &T) {
        self.tables().for_each(|table| table.prefetch(puzzle, parent, mv, child));
    }

    fn is_admissible(&self, puzzle: &SlidingPuzzle<T>) -> bool {
        self.sums[0][0].is_admissible(puzzle)
    }

    fn is_consistent(&self, puzzle: &SlidingPuzzle<T>) -> bool {
        self.tables().all(|table| table.is_consistent(puzzle))
    }

    fn is_consistent_backwards(&self, puzzle: &SlidingPuzzle<T>, control: &Control) -> bool {
        self.tables().all(|table| table.is_consistent_backwards(puzzle, control))
    }
}
