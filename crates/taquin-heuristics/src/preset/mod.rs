//! The tuned pattern databases.

mod automaton;
mod bits;
mod kernel;
mod partitions;

use std::collections::HashMap;
use std::sync::Arc;

use taquin_core::{Control, Cost, Estimate, Heuristic, prefetch};
use taquin_moves::{BlankMove, MoveSet, SlidingPuzzle, Tiles};
use taquin_tables::Cache;
use taquin_tables::raw::{Spec, check_memory};

use crate::blocks::{Blocks, MOST_CELLS};
use crate::{HeuristicError, Pattern};
use automaton::Automaton;
use bits::{BitTable, next_value};
pub use kernel::PresetKernel;
pub use partitions::Recipe;

const MOST_PATTERNS: usize = 4;
const MOST_PARTITIONS: usize = 12;

/// A choice of tables, for the usual moves on up to 25 cells. Which tables it stands for may
/// improve from one version to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// Tables that are built while the user waits.
    Small,
    /// The fastest tables.
    Large,
}

impl Preset {
    /// Whether `cache` holds all of its tables for `puzzle`.
    pub fn is_cached<T: Tiles>(self, puzzle: &SlidingPuzzle<T>, cache: &Cache) -> bool {
        self.entries_to_build(puzzle, cache).is_ok_and(|entries| entries == 0)
    }

    /// The placements in the tables that `cache` lacks, which is what a build's time depends on.
    #[doc(hidden)]
    pub fn entries_to_build<T: Tiles>(
        self,
        puzzle: &SlidingPuzzle<T>,
        cache: &Cache,
    ) -> Result<u64, HeuristicError> {
        let rules = puzzle.unpacked();
        let patterns = patterns(&rules, &self.recipe(&rules)?)?;
        let tables: HashMap<_, _> =
            patterns.iter().flatten().map(|it| (bits::name(&it.key), it.entries())).collect();
        Ok(tables
            .into_iter()
            .filter(|(name, _)| !cache.has(&Spec { name: name.clone(), bytes: None }))
            .map(|(_, entries)| entries)
            .sum())
    }

    #[doc(hidden)]
    pub fn recipe(self, puzzle: &SlidingPuzzle) -> Result<Recipe, HeuristicError> {
        let (shape, moves) = (puzzle.shape(), puzzle.move_set());
        if moves != MoveSet::USUAL {
            Err(HeuristicError::OtherMoves { moves })
        } else if shape.cells() > MOST_CELLS {
            Err(HeuristicError::OtherShape {
                heuristic: "a preset",
                limit: "boards of up to 25 cells",
                shape,
            })
        } else {
            Ok(Recipe::new(self, puzzle))
        }
    }
}

fn patterns(puzzle: &SlidingPuzzle, recipe: &Recipe) -> Result<Vec<Vec<Pattern>>, HeuristicError> {
    let tiles =
        |cells: &[usize]| cells.iter().map(|&cell| puzzle.goal().tile(cell)).collect::<Vec<_>>();
    let partition = |parts: &Vec<Vec<usize>>| {
        parts.iter().map(|cells| Pattern::additive(puzzle, &tiles(cells))).collect()
    };
    recipe.partitions.iter().take(MOST_PARTITIONS).map(partition).collect()
}

/// The greatest of several sums of pattern databases that know the blank's region. It is
/// consistent.
///
/// Its entries hold only the change along a move, so [`evaluate`](Heuristic::evaluate) takes some
/// microseconds and [`update`](Heuristic::update) far less.
#[derive(Clone, Debug)]
pub struct PresetHeuristic {
    rules: SlidingPuzzle,
    partitions: Vec<Vec<BitTable>>,
    no_duplicates: Automaton,
    no_undo: Automaton,
}

/// The value of each pattern of each partition.
#[derive(Clone, Copy, Debug)]
pub struct Values([[u8; MOST_PATTERNS]; MOST_PARTITIONS]);

impl PresetHeuristic {
    /// Takes the tables from `cache`, or builds them on all cores and puts them there.
    pub fn new<T: Tiles>(
        puzzle: &SlidingPuzzle<T>,
        preset: Preset,
        cache: &Cache,
        control: &Control,
    ) -> Result<Self, HeuristicError> {
        let rules = puzzle.unpacked();
        Self::from_recipe(&rules, &preset.recipe(&rules)?, cache, control)
    }

    #[doc(hidden)]
    pub fn from_recipe(
        puzzle: &SlidingPuzzle,
        recipe: &Recipe,
        cache: &Cache,
        control: &Control,
    ) -> Result<Self, HeuristicError> {
        let patterns = patterns(puzzle, recipe)?;
        let (mut numberings, mut sizes) = (HashMap::new(), HashMap::new());
        for key in patterns.iter().flatten().map(|pattern| &pattern.key) {
            let tiles = key.homes.len();
            if !numberings.contains_key(&tiles) {
                numberings.insert(tiles, Arc::new(Blocks::new(key.shape, tiles)?));
            }
            sizes.insert(bits::name(key), numberings[&tiles].bytes());
        }
        check_memory(
            sizes
                .into_iter()
                .filter(|(name, _)| !cache.holds_in_memory(name))
                .map(|(_, bytes)| bytes)
                .sum(),
        )?;
        let table = |pattern: Pattern| {
            let blocks = numberings[&pattern.tiles().len()].clone();
            BitTable::new(pattern, blocks, cache, control)
        };
        Ok(Self {
            rules: puzzle.clone(),
            partitions: patterns
                .into_iter()
                .map(|parts| parts.into_iter().map(table).collect())
                .collect::<Result<_, _>>()?,
            no_duplicates: Automaton::new(puzzle.shape(), recipe.automaton, cache, control)?,
            no_undo: Automaton::new(puzzle.shape(), 2, &Cache::in_memory(), control)?,
        })
    }

    /// The memory that the tables take.
    pub fn bytes(&self) -> u64 {
        let tables: HashMap<_, _> = self
            .partitions
            .iter()
            .flatten()
            .map(|it| (&it.table.name, it.table.bytes().len()))
            .collect();
        (tables.values().sum::<usize>() + size_of_val(self.no_duplicates.transitions())) as u64
    }

    #[inline]
    fn combine(
        &self,
        Values(mut values): Values,
        mut revise: impl FnMut(&BitTable, &mut u8),
    ) -> Estimate<Values> {
        let mut cost = 0;
        for (tables, values) in self.partitions.iter().zip(&mut values) {
            tables.iter().zip(values.iter_mut()).for_each(|(table, value)| revise(table, value));
            cost = values.iter().map(|&value| Cost::from(value)).sum::<Cost>().max(cost);
        }
        Estimate { cost, memo: Values(values) }
    }
}

impl<T: Tiles> Heuristic<SlidingPuzzle<T>> for PresetHeuristic {
    type Memo = Values;

    fn evaluate(&self, _: &SlidingPuzzle<T>, state: &T) -> Estimate<Values> {
        self.combine(Values(Default::default()), |table, value| {
            *value = table.position(state).map_or(0, |position| table.value(position))
        })
    }

    #[inline]
    fn update(
        &self,
        _: &SlidingPuzzle<T>,
        parent: &T,
        estimate: Estimate<Values>,
        _: BlankMove,
        child: &T,
    ) -> Estimate<Values> {
        let tile = parent.tile(child.blank());
        // Find every byte before reading one, so that their cache misses overlap.
        let moved = self.partitions.iter().flatten().filter(|table| table.pattern.feels(tile));
        let mut bytes = [(&0, 0); MOST_PARTITIONS];
        for (slot, table) in bytes.iter_mut().zip(moved) {
            *slot = table
                .position(child)
                .map_or(*slot, |position| (table.byte(position), position.order % 8));
            prefetch(slot.0);
        }
        let mut bits = bytes.into_iter().map(|(byte, place)| u64::from(byte >> place));
        self.combine(estimate.memo, |table, value| {
            if table.pattern.feels(tile) {
                *value = next_value((*value).into(), bits.next().unwrap_or(0)) as u8;
            }
        })
    }

    fn is_admissible(&self, puzzle: &SlidingPuzzle<T>) -> bool {
        self.rules == *puzzle
    }

    fn is_consistent(&self, puzzle: &SlidingPuzzle<T>) -> bool {
        self.rules == *puzzle
    }
}
