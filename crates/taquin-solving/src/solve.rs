//! The one interface of every solver.

use std::ops::ControlFlow;

use taquin_core::{Control, Cost, Error, ReplayError};
use taquin_search::Outcome;
use taquin_tables::Cache;

use crate::batch::solve_in_order;
use crate::engine::Engine;
use crate::search::Search;
use crate::solvable::Solvable;

/// A solver of tiles, of the cube, of a defined puzzle or of your own. Each keeps its tables, and can be
/// shared between threads. It has these methods without the trait too, so import that only to write
/// code for any puzzle.
///
/// Settings that do not go together, and a start of another puzzle, are refused by every call before it
/// does any work. That a start has no solution, or that a limit was reached, is an outcome.
pub trait Solve: Sized + Send + Sync {
    /// What is to be solved.
    type Start: Clone + Eq + Send + Sync + 'static;
    /// The puzzle's move.
    type Move: Copy + Eq + Send + 'static;
    /// The puzzle, as the engine sees it.
    type Puzzle: Solvable<Start = Self::Start, Move = Self::Move>;

    /// The engine that it runs on.
    fn engine(&self) -> &Engine<Self::Puzzle>;

    /// The same, for the setters.
    fn engine_mut(&mut self) -> &mut Engine<Self::Puzzle>;

    /// The most threads that a search, a batch or a table's build uses; 0, the default, means all.
    #[must_use]
    fn with_threads(mut self, threads: usize) -> Self {
        self.engine_mut().options.threads = threads;
        self
    }

    /// Where tables are kept; by default in memory only.
    #[must_use]
    fn with_cache(mut self, cache: Cache) -> Self {
        self.engine_mut().options.cache = cache;
        self
    }

    /// Whether to find every optimal solution. Moves that commute come in one order only.
    #[must_use]
    fn with_all_solutions(mut self, all: bool) -> Self {
        self.engine_mut().options.all_solutions = all;
        self
    }

    /// Whether a search's counts must depend on neither the searches before it nor the cache, as in a
    /// comparison. Each then tries 100,000 nodes without tables, and goes on with them whatever its
    /// limits. Builds use every core.
    #[must_use]
    fn with_repeatable_counts(mut self, repeatable: bool) -> Self {
        self.engine_mut().options.repeatable = repeatable;
        self
    }

    /// Refuses now the settings that any other call would.
    fn check(&self) -> Result<(), Error> {
        self.engine().puzzle().check(self.engine().options())
    }

    /// Builds or loads now the tables that a hard start would need. The cache keeps them for good.
    fn prepare(&self, control: &Control) -> Result<(), Error> {
        self.check()?;
        self.engine().best_heuristic(control)?;
        self.engine().puzzle().prepare(self.engine().options(), control)?;
        // A search may have got some of them before, of its own accord.
        self.engine().options.cache.keep_those_in_use();
        Ok(())
    }

    /// A search for `start` that a limit only pauses. It does no work until it is advanced.
    fn begin(&self, start: &Self::Start) -> Result<Search<Self::Move>, Error> {
        self.check()?;
        self.engine().puzzle().check_start(start)?;
        Ok(self.engine().begin(start.clone()))
    }

    /// Searches until there is a proof, or `control` stops it.
    fn solve(&self, start: &Self::Start, control: &Control) -> Result<Outcome<Self::Move>, Error> {
        self.engine().solve(start.clone(), control)
    }

    /// Solves `starts` in parallel, and hands each outcome to `receive` in their order, as soon as
    /// it can. Threads that run out of starts help with those that are left.
    ///
    /// The limits apply to each start. After a cancel, the deadline or a break from `receive`, no
    /// further start is begun.
    fn solve_all(
        &self,
        starts: &[Self::Start],
        control: &Control,
        mut receive: impl FnMut(&Self::Start, Outcome<Self::Move>) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        self.check()?;
        starts.iter().try_for_each(|start| self.engine().puzzle().check_start(start))?;
        let solve = |start: &_| self.solve(start, control);
        solve_in_order(starts, self.engine().options.threads, control, solve, &mut receive)
    }

    /// Checks that `moves` solve `start`, and returns their cost under this solver's rules.
    fn replay(&self, start: &Self::Start, moves: &[Self::Move]) -> Result<Cost, ReplayError> {
        self.engine().puzzle().replay(start, moves)
    }
}

/// Inside the `impl` of a type that implements [`Solve`], gives it the trait's methods as its own, so
/// that its users need no import. The crate must depend on `taquin-core`, `taquin-search` and
/// `taquin-tables`.
#[doc(hidden)]
#[macro_export]
macro_rules! solver_methods {
    ($start:ty, $move:ty) => {
        $crate::solver_methods!($start, $move, but_solve_and_begin);

        /// Searches until there is a proof, or `control` stops it. That there is no solution is an
        /// outcome, not an error.
        pub fn solve(
            &self,
            start: &$start,
            control: &taquin_core::Control,
        ) -> Result<taquin_search::Outcome<$move>, taquin_core::Error> {
            $crate::Solve::solve(self, start, control)
        }

        /// A search for `start` that a limit only pauses.
        pub fn begin(&self, start: &$start) -> Result<$crate::Search<$move>, taquin_core::Error> {
            $crate::Solve::begin(self, start)
        }
    };
    ($start:ty, $move:ty, but_solve_and_begin) => {
        /// The most threads that a search, a batch or a table's build uses; 0 means all.
        #[must_use]
        pub fn with_threads(self, threads: usize) -> Self {
            $crate::Solve::with_threads(self, threads)
        }

        /// Where tables are kept.
        #[must_use]
        pub fn with_cache(self, cache: taquin_tables::Cache) -> Self {
            $crate::Solve::with_cache(self, cache)
        }

        /// Whether to find every optimal solution. Moves that commute come in one order only.
        #[must_use]
        pub fn with_all_solutions(self, all: bool) -> Self {
            $crate::Solve::with_all_solutions(self, all)
        }

        /// Whether counts must depend on neither earlier searches nor the cache.
        #[must_use]
        pub fn with_repeatable_counts(self, repeatable: bool) -> Self {
            $crate::Solve::with_repeatable_counts(self, repeatable)
        }

        /// Refuses now the settings that any other call would.
        pub fn check(&self) -> Result<(), taquin_core::Error> {
            $crate::Solve::check(self)
        }

        /// Builds or loads now the tables that a hard start would need.
        pub fn prepare(&self, control: &taquin_core::Control) -> Result<(), taquin_core::Error> {
            $crate::Solve::prepare(self, control)
        }

        /// Solves `starts` in parallel, and hands each outcome to `receive` in their order. The limits
        /// apply to each start.
        pub fn solve_all(
            &self,
            starts: &[$start],
            control: &taquin_core::Control,
            receive: impl FnMut(&$start, taquin_search::Outcome<$move>) -> std::ops::ControlFlow<()>
            + Send,
        ) -> Result<(), taquin_core::Error> {
            $crate::Solve::solve_all(self, starts, control, receive)
        }

        /// Checks that `moves` solve `start`, and returns their cost under this solver's rules.
        pub fn replay(
            &self,
            start: &$start,
            moves: &[$move],
        ) -> Result<taquin_core::Cost, taquin_core::ReplayError> {
            $crate::Solve::replay(self, start, moves)
        }
    };
}

impl<P: Solvable> Solve for Engine<P> {
    type Start = P::Start;
    type Move = P::Move;
    type Puzzle = P;

    fn engine(&self) -> &Self {
        self
    }

    fn engine_mut(&mut self) -> &mut Self {
        self
    }
}

impl<P: Solvable> Engine<P> {
    solver_methods!(P::Start, P::Move, but_solve_and_begin);
}
