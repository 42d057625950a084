//! What a puzzle tells the engine about itself.

use std::fmt;
use std::time::Duration;

use taquin_core::{Control, Cost};
use taquin_search::{Outcome, ParallelIda, Resumable, Solution};
use taquin_tables::{Cache, TableError};

/// Any search that can be paused.
pub type Running<'a, M> = Box<dyn Resumable<Move = M> + Send + 'a>;

/// A puzzle, with its heuristics and kernels. Most puzzles need only [`Guided`](crate::Guided).
///
/// Only the first two methods are required. Each of the others adds a step to the
/// [engine's policy](crate::Engine).
pub trait Solvable: Send + Sync + 'static {
    /// What is to be solved.
    type Start: Send + Sync + 'static;
    /// The puzzle's move.
    type Move: Clone + Send + 'static;
    /// A heuristic, with its tables.
    type Guide: Send + Sync + 'static;
    /// Why a search cannot begin.
    type Error: From<TableError>
        + From<taquin_core::CheckpointError>
        + fmt::Display
        + Send
        + 'static;

    /// The guide that every search begins with. It is made once, whatever that takes.
    fn guide(&self, cache: &Cache, control: &Control) -> Result<Self::Guide, Self::Error>;

    /// Begins `ida` from `start`, with the fastest kernel for `guide`.
    fn proof<'a>(
        &'a self,
        guide: &'a Self::Guide,
        start: &Self::Start,
        ida: ParallelIda,
    ) -> Running<'a, Self::Move>;

    /// A line of text that names the rules, `start` and the heuristic. It must differ wherever they
    /// do, since it tells a search's [checkpoint](crate::Checkpoint) from another's. With `None` the
    /// search can be neither saved nor shared.
    fn describe(&self, _start: &Self::Start) -> Option<String> {
        None
    }

    /// The `moves` of a solution as numbers, so that a checkpoint can keep what an
    /// [`attempt`](Self::attempt) has found.
    fn encode(&self, _start: &Self::Start, _moves: &[Self::Move]) -> Option<Vec<u32>> {
        None
    }

    /// The reverse of [`encode`](Self::encode). It must check that the moves solve `start`.
    fn decode(&self, _start: &Self::Start, _numbers: &[u32]) -> Option<Solution<Self::Move>> {
        None
    }

    /// Whether it is proved, with little or no search, that `start` has no solution.
    fn is_unsolvable(&self, _start: &Self::Start, _control: &Control) -> Result<bool, Self::Error> {
        Ok(false)
    }

    /// A test of whether `start` has a solution, if that can take long. It is exhausted if there is none,
    /// and otherwise gives up. Its work counts against the limits, of which it gets up to half.
    fn solvability<'a>(&'a self, _start: &Self::Start) -> Option<Running<'a, Self::Move>> {
        None
    }

    /// When to get the [`tables`](Self::tables) that come after `guide`; `None` if none do.
    fn price(&self, _guide: &Self::Guide) -> Option<Price> {
        None
    }

    /// About how long those take to build on one core. It is asked only under a time limit.
    fn build_time(&self, _guide: &Self::Guide) -> Duration {
        Duration::ZERO
    }

    /// A better guide than `guide`, for harder instances. It may have a price in its turn, so that
    /// tables grow by steps.
    ///
    /// They must come through `cache`: the engine first passes one that
    /// [may not build](Cache::without_building), to take what is there already.
    fn tables(
        &self,
        _guide: &Self::Guide,
        _cache: &Cache,
        _control: &Control,
    ) -> Result<Self::Guide, TableError> {
        Err(TableError::Missing)
    }

    /// A solution by a fixed method that takes little time. It is asked for even when a limit or a
    /// cancel has stopped the search, so `control` holds only the deadline.
    fn construct(&self, _start: &Self::Start, _control: &Control) -> Option<Outcome<Self::Move>> {
        None
    }

    /// A search for a good solution without a proof. Each `round`, from 0, should take several
    /// times as long as the one before; or one search may go on finding better solutions. `None`
    /// ends them.
    fn attempt<'a>(
        &'a self,
        _guide: &'a Self::Guide,
        _start: &Self::Start,
        _round: u32,
    ) -> Option<Attempt<'a, Self::Move>> {
        None
    }

    // The rest follow whatever is fastest for taquin's own puzzles, and are no part of the public API.

    /// A proof that remembers states, for rules under which IDA* may go round in circles. It takes over
    /// once IDA* has gone so deep that it is short of memory.
    #[doc(hidden)]
    fn best_first<'a>(
        &'a self,
        _guide: &'a Self::Guide,
        _start: &Self::Start,
    ) -> Option<Running<'a, Self::Move>> {
        None
    }

    /// The work that the proof gets for each unit of the attempts', while the best solution costs
    /// `gap` more than the proved bound. Make it small where a proof is out of reach.
    #[doc(hidden)]
    fn proof_share(&self, _gap: Cost) -> f64 {
        1.0
    }

    /// The number of heuristics that the tables of `guide` allow, if it is worth a long search's
    /// while to try them.
    #[doc(hidden)]
    fn choices(&self, _guide: &Self::Guide) -> usize {
        0
    }

    /// A guide whose [`proof`](Self::proof) searches from the goal to `start`, and turns its solutions
    /// round. That tree may be far smaller, so a long search tries its choices too.
    #[doc(hidden)]
    fn reversed(&self, _guide: &Self::Guide, _start: &Self::Start) -> Option<Self::Guide> {
        None
    }

    /// The greatest of some of the [`choices`](Self::choices).
    #[doc(hidden)]
    fn select(&self, _guide: &Self::Guide, _choices: &[usize]) -> Option<Self::Guide> {
        None
    }
}

/// The nodes to spend without tables. Tables are worth having once as much time has gone without
/// them as they take to get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Price {
    pub(crate) each_search: u64,
    pub(crate) all_searches: u64,
    pub(crate) is_indispensable: bool,
}

impl Price {
    /// Tables are got by a search that has had `each_search` nodes, once the engine's searches
    /// together have had `all_searches`.
    pub fn new(each_search: u64, all_searches: u64) -> Self {
        Self { each_search, all_searches, is_indispensable: false }
    }

    pub(crate) fn for_one_search(self) -> u64 {
        self.all_searches.max(self.each_search)
    }

    /// Makes it an error if the tables cannot be had, as when they do not fit in memory. Otherwise
    /// the search gives notice, and goes on without them.
    #[must_use]
    pub fn indispensable(self) -> Self {
        Self { is_indispensable: true, ..self }
    }
}

/// One round of the search for a solution to fall back on.
pub struct Attempt<'a, M> {
    pub(crate) search: Running<'a, M>,
    pub(crate) most_nodes: u64,
}

impl<'a, M> Attempt<'a, M> {
    /// A search that is dropped after `most_nodes`: a narrow beam can wander for ever, where a
    /// wider one would arrive.
    pub fn new(search: Running<'a, M>, most_nodes: u64) -> Self {
        Self { search, most_nodes }
    }
}

/// The width of a beam for `round`: 16 at first, four times more each round, up to 65,536.
pub fn beam_width(round: u32) -> Option<usize> {
    (round < 7).then(|| 16 << (2 * round))
}

impl<M> fmt::Debug for Attempt<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Attempt").field("most_nodes", &self.most_nodes).finish_non_exhaustive()
    }
}
