//! Getting all the tables of a recipe.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use taquin_board::Board;
use taquin_core::Control;
use taquin_moves::{MoveSet, SlidingPuzzle};
use taquin_tables::store::check_memory;
use taquin_tables::{Cache, TableError};

use super::automaton::Automaton;
use super::bits::{self, BitTable};
use super::recipe::{Recipe, pattern};
use super::stages::{Slot, Stage};
use super::sums::{self, Membership, SUMS};
use crate::blocks::{Blocks, Cells};
use crate::partition::covers::Partition;
use crate::pattern::Key;
use crate::{HeuristicError, Pattern};

/// What the searches towards every goal share.
#[derive(Debug)]
pub(super) struct Pool {
    pub(super) recipe: Recipe,
    by_key: HashMap<Key, BitTable>,
    one_tile: Arc<Blocks>,
    pub(super) no_duplicates: Automaton,
    /// For searches that want all solutions.
    pub(super) no_undo: Automaton,
}

/// The tables of every partition that a search towards one goal may choose.
#[derive(Debug)]
pub(super) struct PresetTables {
    pub(super) pool: Arc<Pool>,
    pub(super) rules: SlidingPuzzle,
    pub(super) choices: Vec<Partition>,
    /// The true goal, if the search runs from there, and the goal of its rules is the start.
    pub(super) origin: Option<Board>,
    by_homes: HashMap<Cells, Arc<BitTable>>,
}

/// By a number of tiles, the numbering that the patterns of that size share.
type Numberings = HashMap<usize, Arc<Blocks>>;

fn numberings(patterns: &[Pattern], control: &Control) -> Result<Numberings, TableError> {
    let mut numberings = Numberings::new();
    for Pattern { key, .. } in patterns {
        if let Entry::Vacant(slot) = numberings.entry(key.homes.len()) {
            slot.insert(Arc::new(Blocks::new(key.shape, key.homes.len(), control)?));
        }
    }
    Ok(numberings)
}

/// The size of the tables that are not in memory yet.
fn bytes_to_get(patterns: &[Pattern], numberings: &Numberings, cache: &Cache) -> u64 {
    let missing = patterns.iter().filter(|it| !cache.holds_in_memory(&bits::name(&it.key)));
    missing.map(|it| numberings[&it.key.homes.len()].bytes()).sum()
}

impl Pool {
    /// Takes the tables from `cache`, or builds them and puts them there.
    fn new(recipe: &Recipe, cache: &Cache, control: &Control) -> Result<Self, HeuristicError> {
        // Numbering the blocks and loading the other tables would be work for nothing.
        if !cache.may_build() && !recipe.is_cached(cache) {
            return Err(TableError::Missing.into());
        }
        let patterns = recipe.patterns()?;
        let numberings = numberings(&patterns, control)?;
        check_memory(bytes_to_get(&patterns, &numberings, cache))?;
        let mut by_key = HashMap::new();
        for pattern in patterns {
            let blocks = numberings[&pattern.tiles().len()].clone();
            by_key.insert(pattern.key.clone(), BitTable::new(pattern, blocks, cache, control)?);
        }
        let shape = recipe.puzzle.shape();
        Ok(Self {
            recipe: recipe.clone(),
            by_key,
            one_tile: Arc::new(Blocks::new(shape, 1, control)?),
            no_duplicates: Automaton::new(shape, recipe.automaton, cache, control)?,
            no_undo: Automaton::new(shape, 2, &Cache::in_memory(), control)?,
        })
    }

    pub(super) fn bytes(&self) -> u64 {
        let tables: usize = self.by_key.values().map(|it| it.table.bytes().len()).sum();
        (tables + size_of_val(self.no_duplicates.transitions())) as u64
    }
}

impl PresetTables {
    pub(super) fn new(
        recipe: &Recipe,
        cache: &Cache,
        control: &Control,
    ) -> Result<Self, HeuristicError> {
        let pool = Arc::new(Pool::new(recipe, cache, control)?);
        Self::towards(recipe.puzzle.clone(), &recipe.partitions, pool)
    }

    fn towards(
        rules: SlidingPuzzle,
        choices: &[Partition],
        pool: Arc<Pool>,
    ) -> Result<Self, HeuristicError> {
        let mut by_homes = HashMap::new();
        for &homes in choices.iter().flatten() {
            if let Entry::Vacant(slot) = by_homes.entry(homes) {
                let pattern = pattern(&rules, homes)?;
                slot.insert(Arc::new(pool.by_key[&pattern.key].for_pattern(pattern)));
            }
        }
        Ok(Self { pool, rules, choices: choices.into(), origin: None, by_homes })
    }

    /// The tables for a search from the goal to `start`, if the pool has enough.
    pub(super) fn reversed(&self, start: &Board) -> Option<Self> {
        let Recipe { puzzle, reversed, .. } = &self.pool.recipe;
        let choices = reversed.get(start.blank()).filter(|choices| !choices.is_empty())?;
        let rules = SlidingPuzzle::new(start.clone(), MoveSet::USUAL);
        let tables = Self::towards(rules, choices, self.pool.clone()).ok()?;
        Some(Self { origin: Some(puzzle.goal().clone()), ..tables })
    }

    pub(super) fn mixes_partitions(&self) -> bool {
        self.pool.recipe.mixes_partitions
    }

    /// The stages of the partitions at up to eight of these indices in the choices.
    pub(super) fn stages(&self, indices: &[usize]) -> Vec<Stage> {
        let chosen = indices.iter().filter_map(|&index| self.choices.get(index));
        let chosen: Vec<_> = chosen.take(SUMS).cloned().collect();
        let mixed = self.mixes_partitions().then(|| sums::memberships(&chosen));
        let mut stages = Vec::new();
        for (index, patterns) in chosen.iter().enumerate() {
            let own_sum = Membership::of_partition(index, chosen.len());
            let slots = patterns.iter().enumerate().map(|(place, homes)| {
                let sums = mixed.as_ref().map_or(own_sum, |mixed| mixed[index][place]);
                Slot::of_table(self.by_homes[homes].clone(), sums)
            });
            stages.extend(Stage::of_partition(
                slots.collect(),
                own_sum,
                &self.rules,
                &self.pool.one_tile,
            ));
        }
        stages
    }
}
