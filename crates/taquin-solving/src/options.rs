//! The settings that every solver has.

use taquin_tables::Cache;

/// What an [`Engine`](crate::Engine)'s setters have set, as its puzzle sees it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    pub(crate) cache: Cache,
    /// The most threads for a search or a batch; 0 means all.
    pub threads: usize,
    /// Whether every optimal solution is wanted.
    pub all_solutions: bool,
    /// Whether solutions are looked for beside the proof.
    pub fallback: bool,
    /// Whether counts must depend on neither earlier searches nor what is cached.
    pub repeatable: bool,
}

impl Default for Options {
    fn default() -> Self {
        let cache = Cache::in_memory();
        Self { cache, threads: 0, all_solutions: false, fallback: true, repeatable: false }
    }
}

impl Options {
    /// The most threads for a build; 0 means all. They are the search's, unless the cache
    /// [has its own](Cache::with_build_threads). A comparison's searches have one thread each, but all
    /// wait for the same tables.
    pub fn build_threads(&self) -> usize {
        self.cache.build_threads().unwrap_or(if self.repeatable { 0 } else { self.threads })
    }

    /// Where tables are kept. Its builds use the [`build_threads`](Self::build_threads).
    pub fn cache(&self) -> Cache {
        self.cache.clone().with_build_threads(self.build_threads())
    }
}
