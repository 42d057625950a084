//! What an engine's searches share: the puzzle and its guides, each got once.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use taquin_core::{Control, parallel};
use taquin_tables::store::Lazy;
use taquin_tables::{Cache, TableError};

use crate::budget::Budget;
use crate::solvable::{Price, Solvable};

pub(crate) struct Stock<P: Solvable> {
    pub(crate) puzzle: P,
    first: Lazy<Stage<P::Guide>>,
}

/// A guide, and the way to the next better one.
pub(crate) struct Stage<G> {
    pub(crate) guide: Arc<G>,
    // A search that may not build waits for another's load, but not for its build. So each of the
    // two has a queue of its own.
    loaded: Lazy<Stage<G>>,
    built: Lazy<Stage<G>>,
    /// What all searches have spent with this guide.
    nodes: AtomicU64,
}

impl<G> Stage<G> {
    fn new(guide: G) -> Self {
        Self {
            guide: Arc::new(guide),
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

    /// The nodes that the next search should try before it asks for a better guide.
    pub(crate) fn patience(&self, price: Price) -> u64 {
        price.all_searches.saturating_sub(self.nodes.load(Relaxed)).max(price.each_search)
    }

    pub(crate) fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }
}

impl<P: Solvable> Stock<P> {
    pub(crate) fn new(puzzle: P) -> Self {
        Self { puzzle, first: Lazy::default() }
    }

    pub(crate) fn first(
        &self,
        cache: &Cache,
        control: &Control,
    ) -> Result<&Stage<P::Guide>, P::Error> {
        let make = || self.puzzle.guide(cache, control).map(Stage::new);
        self.first.get_or_make(control, make).map(Arc::as_ref)
    }

    /// The stage after `stage`, from `cache` or, if it is not there and it `may_build`, from a build.
    pub(crate) fn next<'a>(
        &self,
        stage: &'a Stage<P::Guide>,
        cache: &Cache,
        control: &Control,
        may_build: bool,
    ) -> Result<&'a Stage<P::Guide>, TableError> {
        if let Some(next) = stage.next_in_hand() {
            return Ok(next);
        }
        let get = |cache: &Cache| self.puzzle.tables(&stage.guide, cache, control).map(Stage::new);
        match stage.loaded.get_or_make(control, || get(&cache.without_building())) {
            Err(TableError::Missing) if may_build => {
                stage.built.get_or_make(control, || get(cache))
            }
            loaded => loaded,
        }
        .map(Arc::as_ref)
    }

    /// Whether the limits would cover the next build twice, and leave a search that is worth it.
    pub(crate) fn affords_build(&self, guide: &P::Guide, price: Price, budget: &Budget) -> bool {
        let build_time = || self.puzzle.build_time(guide) / parallel::core_count() as u32;
        budget.control().node_limit().is_none_or(|limit| limit > price.for_one_search())
            && budget.time_until_stop().is_none_or(|left| left / 2 >= build_time())
    }
}
