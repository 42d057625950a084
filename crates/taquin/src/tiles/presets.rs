//! The tables that the heuristic `auto` turns to for a hard board.

use std::sync::OnceLock;
use std::time::Duration;

use taquin_core::Control;
use taquin_heuristics::kernels::{Recipe, may_be_cached};
use taquin_heuristics::{HeuristicError, Preset, PresetHeuristic};
use taquin_moves::{MoveSet, SlidingPuzzle};
use taquin_solving::Price;
use taquin_tables::{Cache, TableError};

use super::{HeuristicKind, Settings};

/// A preset's build takes about this long for each placement, on one core.
const NANOSECONDS_PER_PLACEMENT: u64 = 25;
/// A board that takes fewer nodes than this never waits for tables.
const EASY_NODES: u64 = 10_000;

#[derive(Debug)]
pub(super) struct Presets {
    puzzle: SlidingPuzzle,
    cache: Cache,
    pub(super) price: Price,
    may_use_large: bool,
    // Choosing partitions takes longer than a short search, so it is done once, and only on demand.
    small: OnceLock<Option<Recipe>>,
    large: OnceLock<Option<Recipe>>,
}

impl Presets {
    /// `None` if the settings name another method, or no preset would help.
    pub(super) fn new(puzzle: &SlidingPuzzle, settings: &Settings) -> Option<Self> {
        let cells = puzzle.shape().cells();
        let would_help = settings.moves == MoveSet::USUAL && (11..=25).contains(&cells);
        let is_asked_for =
            settings.algorithm.is_resumable() && settings.heuristic == HeuristicKind::Auto;
        (would_help && is_asked_for).then(|| Self {
            puzzle: puzzle.clone(),
            cache: settings.cache.clone(),
            price: Price::new(EASY_NODES, patience(cells, &settings.cache)),
            may_use_large: !settings.repeatable,
            small: OnceLock::new(),
            large: OnceLock::new(),
        })
    }

    fn recipe(&self, preset: Preset) -> Option<&Recipe> {
        let recipe = if preset == Preset::Large { &self.large } else { &self.small };
        recipe.get_or_init(|| Recipe::new(preset, &self.puzzle).ok()).as_ref()
    }

    /// That of the small preset's missing tables; the large one is never built unasked.
    pub(super) fn build_time(&self) -> Duration {
        let placements =
            self.recipe(Preset::Small).map_or(0, |recipe| recipe.placements_to_build(&self.cache));
        Duration::from_nanos(placements * NANOSECONDS_PER_PLACEMENT)
    }

    /// The large preset if it is cached and fits in memory, or else the small one.
    pub(super) fn get(
        &self,
        cache: &Cache,
        control: &Control,
    ) -> Result<PresetHeuristic, TableError> {
        if self.may_use_large {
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
            may_be_cached(self.puzzle.shape(), cache)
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
    #[cfg(feature = "cache")]
    let are_lasting = cache.folder().is_some();
    #[cfg(not(feature = "cache"))]
    let are_lasting = {
        _ = cache;
        false
    };
    match (cells <= 16, are_lasting) {
        (true, true) => 10_000_000,
        (true, false) => 120_000_000,
        (false, true) => 150_000_000,
        (false, false) => 1_500_000_000,
    }
}
