//! What a puzzle tells the engine about itself.

use std::fmt;
use std::time::Duration;

use taquin_core::{
    Control, Cost, Error, EvaluationError, ReplayError, StateSpace, TableError, replay,
};
use taquin_search::{Beam, Outcome, ParallelIda, Resumable};
use taquin_tables::Cache;

use crate::options::Options;
use crate::takeover::Takeover;

/// Any search that can be paused.
pub type Running<'a, M> = Box<dyn Resumable<Move = M> + Send + 'a>;

/// A puzzle, with its heuristics and kernels. Most puzzles need only [`Guided`](crate::Guided).
///
/// Only the first three methods are required. The others refine the rules, or add a step to the
/// [engine's policy](crate::Engine).
pub trait Solvable: Send + Sync + 'static {
    /// What is to be solved.
    type Start: Clone + Eq + Send + Sync + 'static;
    /// The puzzle's move.
    type Move: Copy + Eq + Send + 'static;
    /// A heuristic, with its tables.
    type Heuristic: Send + Sync + 'static;

    /// Which moves are legal, and what they do.
    fn space(&self) -> &impl StateSpace<State = Self::Start, Move = Self::Move>;

    /// The heuristic that every search begins with. It is made once, whatever that takes.
    fn heuristic(&self, options: &Options, control: &Control) -> Result<Self::Heuristic, Error>;

    /// Begins `ida` from `start`, with the fastest kernel for `heuristic`.
    fn proof<'a>(
        &'a self,
        heuristic: &'a Self::Heuristic,
        start: &Self::Start,
        ida: ParallelIda,
        options: &Options,
    ) -> Running<'a, Self::Move>;

    // The rules.

    /// Refuses settings that do not go together.
    fn check(&self, _options: &Options) -> Result<(), Error> {
        Ok(())
    }

    /// Refuses a start that belongs to another puzzle.
    fn check_start(&self, start: &Self::Start) -> Result<(), Error> {
        let foreign = || Error::Mismatch("the start is not a state of this puzzle".into());
        self.space().has_state(start).then_some(()).ok_or_else(foreign)
    }

    /// Checks that `moves` solve `start`, and returns their cost. Override it if the goal or the costs
    /// are not those of the [`space`](Self::space).
    fn replay(&self, start: &Self::Start, moves: &[Self::Move]) -> Result<Cost, ReplayError> {
        replay(self.space(), start, moves)
    }

    /// The error of an evaluation that [failed](taquin_core::Heuristic::check_evaluations), if one has. It ends
    /// the search.
    fn check_evaluations(&self, _heuristic: &Self::Heuristic) -> Result<(), EvaluationError> {
        Ok(())
    }

    /// A line of text that names the rules, `start` and the heuristic. It must differ wherever they
    /// do, since it tells a search's checkpoint from another's. With `None` the search can be neither
    /// saved nor shared.
    fn describe(&self, _start: &Self::Start) -> Option<String> {
        None
    }

    /// Whether a checkpoint's `description` is that of `start`, perhaps as an earlier release put it.
    fn recognises(&self, start: &Self::Start, description: &str) -> bool {
        self.describe(start).is_some_and(|own| own == description)
    }

    // Whether there is a solution.

    /// Whether it is proved, with little or no search, that `start` has no solution.
    fn is_unsolvable(
        &self,
        _start: &Self::Start,
        _options: &Options,
        _control: &Control,
    ) -> Result<bool, Error> {
        Ok(false)
    }

    /// A test of whether `start` has a solution, if that can take long. It is exhausted if there is none,
    /// and otherwise gives up. Its work counts against the limits, of which it gets up to half.
    fn solvability<'a>(&'a self, _start: &Self::Start) -> Option<Running<'a, Self::Move>> {
        None
    }

    // Better heuristics.

    /// When to get the [`tables`](Self::tables) that come after `heuristic`; `None` if none do.
    fn price(&self, _heuristic: &Self::Heuristic, _options: &Options) -> Option<Price> {
        None
    }

    /// About how long those take to build on one core. It is asked only under a time limit, or for a proof
    /// that is [out of reach](Self::proof_nodes).
    fn build_time(&self, _heuristic: &Self::Heuristic, _options: &Options) -> Duration {
        Duration::ZERO
    }

    /// A better heuristic than `heuristic`, for harder instances. It may have a price in its turn, so
    /// that tables grow by steps.
    ///
    /// They must come through `cache`: the engine first passes one that
    /// [may not build](Cache::without_building), to take what is there already.
    fn tables(
        &self,
        _heuristic: &Self::Heuristic,
        _cache: &Cache,
        _options: &Options,
        _control: &Control,
    ) -> Result<Self::Heuristic, TableError> {
        Err(TableError::Missing)
    }

    /// The number of heuristics that the tables of `heuristic` allow, if it is worth a long search's
    /// while to try which suit its start.
    fn choices(&self, _heuristic: &Self::Heuristic) -> usize {
        0
    }

    /// The greatest of some of the [`choices`](Self::choices).
    fn select(&self, _heuristic: &Self::Heuristic, _choices: &[usize]) -> Option<Self::Heuristic> {
        None
    }

    /// A heuristic whose [`proof`](Self::proof) searches from the goal to `start`, and turns its
    /// solutions round. That tree may be far smaller, so a long search tries its choices too.
    fn reversed(
        &self,
        _heuristic: &Self::Heuristic,
        _start: &Self::Start,
    ) -> Option<Self::Heuristic> {
        None
    }

    /// A proof that remembers states, for rules under which IDA* may go round in circles, or reach a state by
    /// many paths. It takes over only in a search for one solution that has a fallback.
    fn takeover<'a>(
        &'a self,
        _heuristic: &'a Self::Heuristic,
        _start: &Self::Start,
    ) -> Option<Takeover<'a, Self::Move>> {
        None
    }

    /// Gets now whatever tables the [attempts](Self::attempt) have of their own.
    fn prepare(&self, _options: &Options, _control: &Control) -> Result<(), Error> {
        Ok(())
    }

    // Solutions to fall back on.

    /// A solution by a fixed method that takes little time. It is asked for even when a limit or a
    /// cancel has stopped the search, so `control` holds only the deadline and an abort.
    fn construct(&self, _start: &Self::Start, _control: &Control) -> Option<Outcome<Self::Move>> {
        None
    }

    /// A search for a good solution without a proof. Each `round`, from 0, should take several
    /// times as long as the one before; or one search may go on finding better solutions. `None`
    /// ends them.
    fn attempt<'a>(
        &'a self,
        _heuristic: &'a Self::Heuristic,
        _start: &Self::Start,
        _round: u32,
        _options: &Options,
    ) -> Option<Attempt<'a, Self::Move>> {
        None
    }

    /// The work that the proof gets for each unit of the attempts', while the best solution costs
    /// `gap` more than the proved bound. Make it small where a proof is out of reach.
    fn proof_share(&self, _gap: Cost) -> f64 {
        1.0
    }

    /// About how many nodes it takes, with the best tables, to prove that nothing is cheaper than `cost`. That
    /// is [`DEAD_END`](taquin_core::DEAD_END) while there is no solution.
    ///
    /// While this is far more than the limits allow, the proof gets little time and small tables, whatever its
    /// [share](Self::proof_share). With no limit the search then pauses after a few seconds, and gives notice.
    fn proof_nodes(&self, _cost: Cost) -> Option<f64> {
        None
    }

    /// `control`, with limits of its own if it has none and no proof would ever end. They apply to
    /// `solve` with a fallback, and to hints.
    fn limited(&self, control: &Control) -> Control {
        control.clone()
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

    /// The same attempt with its search wrapped, as by [`translated`](crate::translated).
    pub fn map<N>(self, wrap: impl FnOnce(Running<'a, M>) -> Running<'a, N>) -> Attempt<'a, N> {
        Attempt::new(wrap(self.search), self.most_nodes)
    }

    /// The beam of `round`, which `begin` starts: 16 states wide at first, and four times wider each
    /// round, up to 65,536. It is dropped after `nodes_per_state` for each state of its width.
    pub fn beam(
        round: u32,
        nodes_per_state: u64,
        begin: impl FnOnce(Beam) -> Running<'a, M>,
    ) -> Option<Self> {
        let width = (round < 7).then(|| 16 << (2 * round))?;
        Some(Self::new(begin(Beam::new(width)), width as u64 * nodes_per_state))
    }
}

impl<M> fmt::Debug for Attempt<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Attempt").field("most_nodes", &self.most_nodes).finish_non_exhaustive()
    }
}
