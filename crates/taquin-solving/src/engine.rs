//! The engine: a puzzle with its tables and options.

use std::fmt;
use std::sync::Arc;

use taquin_core::{Control, Error};
use taquin_search::Outcome;

use crate::options::Options;
use crate::search::Search;
use crate::solvable::Solvable;
use crate::stages::SharedTables;
use crate::task::Task;

/// An optimal solver for one puzzle. It keeps its tables, and can be shared between threads. Clones
/// share their tables.
///
/// A search takes these steps, as far as its puzzle supplies them:
///
/// 1. It asks whether the start is known to be unsolvable.
/// 2. It tries the proof without tables, which settles an easy start. Then it takes the tables if they
///    are cached. It builds them if the call's time covers that twice, and its node limit is above
///    their [`Price`](crate::Price). Tables that grow by steps repeat this.
/// 3. The proof gets a head start. Then the puzzle constructs a solution.
/// 4. Ever longer attempts at a better solution take turns with the proof, until the proved bound
///    meets the best solution. A long proof first tries which heuristics suit its start. One that is
///    [out of reach](Solvable::proof_nodes) leaves nearly all the time to the attempts.
///
/// At any step, a search that remembers states may [take the proof over](Solvable::takeover).
///
/// It has the methods of [`Solve`](crate::Solve). Its own `begin` and `solve` take the start by value.
pub struct Engine<P: Solvable> {
    shared: Arc<SharedTables<P>>,
    pub(crate) options: Options,
}

impl<P: Solvable> Engine<P> {
    /// An engine with a fallback, all threads, and tables that are kept in memory only.
    pub fn new(puzzle: P) -> Self {
        Self { shared: Arc::new(SharedTables::new(puzzle)), options: Options::default() }
    }

    /// The same options for another puzzle, which begins without tables.
    #[must_use]
    pub fn with_puzzle(self, puzzle: P) -> Self {
        Self { options: self.options, ..Self::new(puzzle) }
    }

    /// Whether to look for solutions beside the proof, so that a stopped search has an answer.
    #[must_use]
    pub fn with_fallback(mut self, fallback: bool) -> Self {
        self.options.fallback = fallback;
        self
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &P {
        &self.shared.puzzle
    }

    /// What its setters have set.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The heuristic that every search begins with.
    pub fn first_heuristic(&self, control: &Control) -> Result<&P::Heuristic, Error> {
        Ok(&self.shared.first(&self.options, control)?.heuristic)
    }

    /// The heuristic that a hard start would end with. It builds or loads all its tables.
    pub(crate) fn best_heuristic(&self, control: &Control) -> Result<&P::Heuristic, Error> {
        let Self { shared, options } = self;
        let mut stage = shared.first(options, control)?;
        while shared.puzzle.price(&stage.heuristic, options).is_some() {
            stage = shared.next(stage, &options.cache(), options, control)?;
        }
        Ok(&stage.heuristic)
    }

    /// A search that does no work until it is [advanced](Search::advance). Bad settings, or the start
    /// of another puzzle, are an error then.
    pub fn begin(&self, start: P::Start) -> Search<P::Move> {
        Search::new(Task { shared: self.shared.clone(), options: self.options.clone(), start })
    }

    /// Searches until there is a proof, or `control` stops it.
    pub fn solve(&self, start: P::Start, control: &Control) -> Result<Outcome<P::Move>, Error> {
        let limited = self.options.fallback.then(|| self.puzzle().limited(control));
        self.begin(start).advance(limited.as_ref().unwrap_or(control))
    }
}

impl<P: Solvable> Clone for Engine<P> {
    fn clone(&self) -> Self {
        Self { shared: self.shared.clone(), options: self.options.clone() }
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
