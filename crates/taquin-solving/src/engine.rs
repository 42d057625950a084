//! The engine, and its settings.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use taquin_core::Control;
use taquin_search::Outcome;
use taquin_tables::Cache;

use crate::batch;
use crate::ledger::Ledger;
use crate::policy::{Options, Task};
use crate::search::Search;
use crate::solvable::Solvable;
use crate::stock::Stock;

/// An optimal solver for one puzzle. It keeps its tables, and can be shared between threads.
///
/// A search takes these steps, as far as its puzzle supplies them:
///
/// 1. It asks whether the start is known to be unsolvable.
/// 2. It tries the proof without tables, which settles an easy start.
/// 3. It takes the tables if they are cached. It builds them if the call's time covers that twice,
///    and its node limit is above their [`Price`](crate::Price). Tables that grow by steps
///    repeat this and the step before.
/// 4. The proof gets a head start. Then the puzzle constructs a solution.
/// 5. Ever longer attempts at a better solution take turns with the proof, until the proved bound
///    meets the best solution. A long proof first tries which heuristics suit its start.
pub struct Engine<P: Solvable> {
    stock: Arc<Stock<P>>,
    options: Options,
}

impl<P: Solvable> Engine<P> {
    /// An engine with a fallback, all threads, and tables that are kept in memory only.
    pub fn new(puzzle: P) -> Self {
        let options = Options {
            cache: Cache::in_memory(),
            threads: 0,
            all: false,
            fallback: true,
            repeatable: false,
        };
        Self { stock: Arc::new(Stock::new(puzzle)), options }
    }

    /// Where tables are kept.
    #[must_use]
    pub fn with_cache(mut self, cache: Cache) -> Self {
        self.options.cache = cache;
        self
    }

    /// The most threads that a search or a batch uses; 0 means all. Builds use every core.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.options.threads = threads;
        self
    }

    /// Whether to find every optimal solution.
    #[must_use]
    pub fn with_all_solutions(mut self, all: bool) -> Self {
        self.options.all = all;
        self
    }

    /// Whether to look for solutions beside the proof, so that a stopped search has an answer.
    #[must_use]
    pub fn with_fallback(mut self, fallback: bool) -> Self {
        self.options.fallback = fallback;
        self
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &P {
        &self.stock.puzzle
    }

    /// Builds or loads now the tables that a hard start would need. The cache keeps them for good.
    pub fn prepare(&self, control: &Control) -> Result<(), P::Error> {
        let cache = &self.options.cache;
        let mut stage = self.stock.first(cache, control)?;
        while self.puzzle().price(&stage.guide).is_some() {
            stage = self.stock.next(stage, cache, control, true)?;
        }
        // A search may have got some of them before, of its own accord.
        cache.keep_those_in_use();
        Ok(())
    }

    /// A search that does no work until it is [advanced](Search::advance).
    pub fn begin(&self, start: P::Start) -> Search<P::Move, P::Error> {
        Search::new(Task {
            stock: self.stock.clone(),
            options: self.options.clone(),
            start,
            ledger: Ledger::new(self.options.all),
        })
    }

    /// Searches until there is a proof, or `control` stops it.
    pub fn solve(&self, start: P::Start, control: &Control) -> Result<Outcome<P::Move>, P::Error> {
        self.begin(start).advance(control)
    }

    /// Solves `starts` in parallel, and hands each outcome to `receive` in their order, as soon as
    /// it can. Threads that run out of starts help with those that are left.
    ///
    /// The limits apply to each start. After a cancel, the deadline or a break from `receive`, no
    /// further start is begun.
    pub fn solve_all(
        &self,
        starts: &[P::Start],
        control: &Control,
        mut receive: impl FnMut(&P::Start, Outcome<P::Move>) -> ControlFlow<()> + Send,
    ) -> Result<(), P::Error>
    where
        P::Start: Clone,
    {
        let solve = |place: usize| Ok((place, self.solve(starts[place].clone(), control)?));
        let receive = |(place, outcome): (usize, _)| receive(&starts[place], outcome);
        batch::in_order(0..starts.len(), self.options.threads, control, solve, receive)
    }
}

/// What taquin's own solvers need of an engine besides.
pub trait EngineParts<P: Solvable> {
    /// The same settings for another puzzle.
    fn with_puzzle<Q: Solvable>(self, puzzle: Q) -> Engine<Q>;

    /// Whether a search's counts must depend on neither the searches before it nor the cache.
    /// Each then tries 100,000 nodes without tables, and goes on with them whatever its limits.
    #[must_use]
    fn with_repeatable_counts(self, repeatable: bool) -> Self;

    /// The guide that every search begins with.
    fn guide(&self, control: &Control) -> Result<&Arc<P::Guide>, P::Error>;
}

impl<P: Solvable> EngineParts<P> for Engine<P> {
    fn with_puzzle<Q: Solvable>(self, puzzle: Q) -> Engine<Q> {
        Engine { stock: Arc::new(Stock::new(puzzle)), options: self.options }
    }

    fn with_repeatable_counts(mut self, repeatable: bool) -> Self {
        self.options.repeatable = repeatable;
        self
    }

    fn guide(&self, control: &Control) -> Result<&Arc<P::Guide>, P::Error> {
        Ok(&self.stock.first(&self.options.cache, control)?.guide)
    }
}

/// Clones share their tables.
impl<P: Solvable> Clone for Engine<P> {
    fn clone(&self) -> Self {
        Self { stock: self.stock.clone(), options: self.options.clone() }
    }
}

impl<P: Solvable + fmt::Debug> fmt::Debug for Engine<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("puzzle", self.puzzle())
            .field("options", &self.options)
            .finish()
    }
}
