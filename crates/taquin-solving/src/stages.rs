//! The tables that an engine's searches share: a chain of ever better heuristics, each got once.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use taquin_core::{Control, Error, TableError};
use taquin_tables::Cache;
use taquin_tables::store::Lazy;

use crate::options::Options;
use crate::solvable::{Price, Solvable};

pub(crate) struct SharedTables<P: Solvable> {
    pub(crate) puzzle: P,
    first: Lazy<Stage<P::Heuristic>>,
}

/// A heuristic, and the way to the next better one.
pub(crate) struct Stage<H> {
    pub(crate) heuristic: H,
    // A search that may not build waits for another's load, but not for its build. So each of the
    // two has a queue of its own.
    loaded: Lazy<Stage<H>>,
    built: Lazy<Stage<H>>,
    /// What all searches have spent with this heuristic.
    nodes: AtomicU64,
}

impl<H> Stage<H> {
    fn new(heuristic: H) -> Self {
        Self {
            heuristic,
            loaded: Lazy::default(),
            built: Lazy::default(),
            nodes: AtomicU64::new(0),
        }
    }

    pub(crate) fn next_in_hand(&self) -> Option<&Self> {
        self.loaded.get().or(self.built.get()).map(Arc::as_ref)
    }

    pub(crate) fn best_in_hand(&self) -> &Self {
        self.next_in_hand().map_or(self, Self::best_in_hand)
    }

    /// The nodes that the next search should try before it asks for a better heuristic.
    pub(crate) fn patience(&self, price: Price) -> u64 {
        price.all_searches.saturating_sub(self.nodes.load(Relaxed)).max(price.each_search)
    }

    pub(crate) fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }
}

impl<P: Solvable> SharedTables<P> {
    pub(crate) fn new(puzzle: P) -> Self {
        Self { puzzle, first: Lazy::default() }
    }

    pub(crate) fn first(
        &self,
        options: &Options,
        control: &Control,
    ) -> Result<&Stage<P::Heuristic>, Error> {
        let make = || self.puzzle.heuristic(options, control).map(Stage::new);
        self.first.get_or_make(control, make).map(Arc::as_ref)
    }

    /// The stages that have been got so far.
    pub(crate) fn in_hand(&self) -> impl Iterator<Item = &Stage<P::Heuristic>> {
        std::iter::successors(self.first.get().map(Arc::as_ref), |stage| stage.next_in_hand())
    }

    /// The stage after `stage`: from `cache` or, if it is not there and the cache may build, from a build.
    pub(crate) fn next<'a>(
        &self,
        stage: &'a Stage<P::Heuristic>,
        cache: &Cache,
        options: &Options,
        control: &Control,
    ) -> Result<&'a Stage<P::Heuristic>, TableError> {
        if let Some(next) = stage.next_in_hand() {
            return Ok(next);
        }
        let get = |lazy: &'a Lazy<_>, cache: &Cache| {
            let make = || self.puzzle.tables(&stage.heuristic, cache, options, control);
            lazy.get_or_make(control, || make().map(Stage::new)).map(Arc::as_ref)
        };
        match get(&stage.loaded, &cache.without_building()) {
            Err(TableError::Missing) if cache.may_build() => get(&stage.built, cache),
            loaded => loaded,
        }
    }
}
