//! Searches with one-bit tables, and the presets that the heuristic `auto` turns to for a hard board.

use std::sync::OnceLock;
use std::time::Duration;

use taquin_board::Board;
use taquin_core::vector::Instructions;
use taquin_core::{Control, TableError};
use taquin_heuristics::kernels::Recipe;
use taquin_heuristics::{HeuristicError, Preset, PresetHeuristic};
use taquin_moves::{BlankMove, SlidingPuzzle};
use taquin_search::ParallelIda;
use taquin_solving::{Options, Price, Running};
use taquin_tables::Cache;

use super::interface::{EASY_NODES, Searches};
use crate::heuristic::{BuiltInHeuristic, Kind};
use crate::setup::Setup;

/// A preset's build takes about this long for each placement, on one core.
const NANOSECONDS_PER_PLACEMENT: u64 = 25;

struct OneBit(BuiltInHeuristic);

pub(crate) fn searches(preset: PresetHeuristic) -> Box<dyn Searches> {
    Box::new(OneBit(Kind::Preset(preset).into()))
}

/// The tables of `searches`, if they are of one bit an entry.
pub(crate) fn of(searches: &dyn Searches) -> Option<&PresetHeuristic> {
    if let Kind::Preset(preset) = &*searches.heuristic().0 { Some(preset) } else { None }
}

impl Searches for OneBit {
    fn heuristic(&self) -> &BuiltInHeuristic {
        &self.0
    }

    fn proof<'a>(
        &'a self,
        setup: &'a Setup,
        board: &Board,
        ida: ParallelIda,
        _: &Options,
    ) -> Running<'a, BlankMove> {
        let preset = of(self).expect("it is made with one-bit tables");
        match preset.kernel(board, Instructions::best()) {
            Some(kernel) => Box::new(ida.begin_kernel(kernel)),
            None => Box::new(ida.begin(setup.puzzle(), preset, board)),
        }
    }
}

pub(super) struct Presets {
    puzzle: SlidingPuzzle,
    // Choosing partitions takes longer than a short search, so it is done once, and only on demand.
    small: OnceLock<Option<Recipe>>,
    large: OnceLock<Option<Recipe>>,
}

impl Presets {
    /// `None` if no preset would help.
    pub(super) fn new(puzzle: &SlidingPuzzle) -> Option<Self> {
        let would_help = (11..=25).contains(&puzzle.shape().cells());
        would_help.then(|| Self {
            puzzle: puzzle.clone(),
            small: OnceLock::new(),
            large: OnceLock::new(),
        })
    }

    fn recipe(&self, preset: Preset) -> Option<&Recipe> {
        let recipe = if preset == Preset::Large { &self.large } else { &self.small };
        recipe.get_or_init(|| Recipe::new(preset, &self.puzzle).ok()).as_ref()
    }

    pub(super) fn price(&self, cache: &Cache) -> Price {
        Price::new(EASY_NODES, patience(self.puzzle.shape().cells(), cache))
    }

    /// That of the small preset's missing tables; the large one is never built unasked.
    pub(super) fn build_time(&self, cache: &Cache) -> Duration {
        let placements = self.recipe(Preset::Small).map_or(0, |it| it.placements_to_build(cache));
        Duration::from_nanos(placements * NANOSECONDS_PER_PLACEMENT)
    }

    /// The large preset if it is cached and fits in memory, or else the small one.
    pub(super) fn get(
        &self,
        cache: &Cache,
        options: &Options,
        control: &Control,
    ) -> Result<PresetHeuristic, TableError> {
        if !options.repeatable {
            match self.get_one(Preset::Large, &cache.without_building(), control) {
                Err(TableError::Missing | TableError::TooLarge { .. }) => {}
                large => return large,
            }
        }
        self.get_one(Preset::Small, cache, control)
    }

    fn get_one(
        &self,
        preset: Preset,
        cache: &Cache,
        control: &Control,
    ) -> Result<PresetHeuristic, TableError> {
        let is_cached = || {
            Recipe::may_be_cached(&self.puzzle, cache)
                && self.recipe(preset).is_some_and(|recipe| recipe.is_cached(cache))
        };
        if !cache.may_build() && !is_cached() {
            return Err(TableError::Missing);
        }
        match self.recipe(preset).map(|recipe| recipe.build(cache, control)) {
            Some(Ok(heuristic)) => Ok(heuristic),
            Some(Err(HeuristicError::Table(error))) => Err(error),
            _ => Err(TableError::Missing),
        }
    }
}

/// The nodes that take about as long as getting the tables. Tables that outlive the process pay
/// sooner. It does not matter whether they are there yet, so that counts repeat from run to run.
fn patience(cells: usize, cache: &Cache) -> u64 {
    match (cells <= 16, cache.has_folder()) {
        (true, true) => 10_000_000,
        (true, false) => 120_000_000,
        (false, true) => 150_000_000,
        (false, false) => 1_500_000_000,
    }
}
