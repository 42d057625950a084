//! Getting all the tables of a recipe.

use std::sync::Arc;

use taquin_board::Board;
use taquin_core::{Automaton, Control};
use taquin_moves::{MoveSet, SlidingPuzzle};
use taquin_tables::store::check_memory;
use taquin_tables::{Cache, TableError};

use super::automaton;
use super::bits::{self, BitTable};
use super::recipe::{Recipe, pattern};
use super::slots::Slot;
use super::sums::{self, Membership, SUMS};
use crate::blocks::{Blocks, Cells, Numberings};
use crate::partition::covers::Partition;
use crate::{HeuristicError, Pattern};

/// What the searches towards every goal share.
#[derive(Debug)]
pub(super) struct Pool {
    pub(super) recipe: Recipe,
    tables: Vec<BitTable>,
    pub(super) numberings: Numberings,
    pub(super) automaton: Arc<Automaton>,
    automaton_bytes: usize,
}

/// The tables of every partition that a search towards one goal may choose.
#[derive(Debug)]
pub(super) struct PresetTables {
    pub(super) pool: Arc<Pool>,
    pub(super) rules: SlidingPuzzle,
    pub(super) choices: Vec<Partition>,
    /// The true goal, if the search runs from there, and the goal of its rules is the start.
    pub(super) origin: Option<Board>,
    /// For each pattern of the choices, by its homes.
    tables: Vec<(Cells, Arc<BitTable>)>,
}

impl Pool {
    /// Takes the tables from `cache`, or builds them and puts them there.
    pub(super) fn new(
        recipe: &Recipe,
        cache: &Cache,
        control: &Control,
    ) -> Result<Self, HeuristicError> {
        // Numbering the blocks and loading the other tables would be work for nothing.
        if !cache.may_build() && !recipe.is_cached(cache) {
            return Err(TableError::Missing.into());
        }
        let patterns = recipe.patterns()?;
        let shape = recipe.puzzle.shape();
        // Patterns of one size share a numbering.
        let mut numberings: Vec<Arc<Blocks>> = Vec::new();
        let mut bytes_to_get = 0;
        for Pattern { key, .. } in &patterns {
            let blocks = match numberings.iter().find(|it| it.tiles == key.homes.len()) {
                Some(known) => known.clone(),
                None => Arc::new(Blocks::new(key.shape, key.homes.len(), control)?),
            };
            bytes_to_get += if cache.has_in_memory(&bits::name(key)) { 0 } else { blocks.bytes() };
            numberings.push(blocks);
        }
        check_memory(bytes_to_get)?;
        let mut tables = Vec::new();
        for (pattern, blocks) in patterns.into_iter().zip(numberings) {
            tables.push(BitTable::new(pattern, blocks, cache, control)?);
        }
        // The tiles that a partition leaves out are numbered as one.
        let one_tile = Blocks::new(tables[0].pattern.key.shape, 1, control)?;
        let all = Vec::from_iter(tables.iter().map(|it| &*it.blocks).chain([&one_tile]));
        let numberings = Numberings::new(&all)?;
        let (automaton, automaton_bytes) =
            automaton::get(shape, recipe.duplicates, cache, control)?;
        let automaton = Arc::new(automaton);
        Ok(Self { recipe: recipe.clone(), tables, numberings, automaton, automaton_bytes })
    }

    pub(super) fn bytes(&self) -> u64 {
        let tables: usize = self.tables.iter().map(|it| it.table.bytes().len()).sum();
        (tables + self.automaton_bytes) as u64
    }
}

impl PresetTables {
    pub(super) fn towards(
        rules: SlidingPuzzle,
        choices: &[Partition],
        pool: Arc<Pool>,
    ) -> Result<Self, HeuristicError> {
        let mut tables: Vec<(Cells, _)> = Vec::new();
        for homes in choices.concat() {
            if tables.iter().all(|&(known, _)| known != homes) {
                let pattern = pattern(&rules, homes)?;
                let shared = pool.tables.iter().find(|it| it.pattern.key == pattern.key);
                let shared = shared.expect("the pool has the tables of every choice");
                tables.push((homes, Arc::new(shared.for_pattern(pattern))));
            }
        }
        Ok(Self { pool, rules, choices: choices.into(), origin: None, tables })
    }

    /// The tables for a search from the goal to `start`, if the pool has enough.
    ///
    /// A search runs one way only. Dividing the bound between both, as BAE* does, saved no nodes on
    /// the 24-puzzle.
    pub(super) fn reversed(&self, start: &Board) -> Option<Self> {
        let Recipe { puzzle, reversed, .. } = &self.pool.recipe;
        let choices = reversed.get(start.blank()).filter(|choices| !choices.is_empty())?;
        let rules = SlidingPuzzle::new(start.clone(), MoveSet::USUAL);
        let tables = Self::towards(rules, choices, self.pool.clone()).ok()?;
        Some(Self { origin: Some(puzzle.goal().clone()), ..tables })
    }

    /// The slots of the partitions at up to eight of these indices in the choices.
    pub(super) fn slots(&self, indices: &[usize]) -> Vec<Vec<Slot>> {
        let chosen = indices.iter().filter_map(|&index| self.choices.get(index));
        let chosen: Vec<_> = chosen.take(SUMS).cloned().collect();
        let mixed = self.pool.recipe.mixes_partitions.then(|| sums::memberships(&chosen));
        let mut partitions = Vec::new();
        for (index, patterns) in chosen.iter().enumerate() {
            let own_sum = Membership::of_partition(index, chosen.len());
            let slots = patterns.iter().enumerate().map(|(place, homes)| {
                let sums = mixed.as_ref().map_or(own_sum, |mixed| mixed[index][place]);
                let table = self.tables.iter().find(|(other, _)| other == homes);
                Slot::of_table(table.expect("each choice has its tables").1.clone(), sums)
            });
            let mut slots = Vec::from_iter(slots);
            slots.extend(Slot::of_rest(&slots, own_sum, &self.rules));
            partitions.push(slots);
        }
        partitions
    }
}
