//! What a solver is to do.

use taquin_board::{Goal, Instance, Shape};
use taquin_core::Error;
use taquin_moves::{Costs, MoveSet, Rules, SlideMetric, SlidingPuzzle};
use taquin_solving::{AlgorithmKind, Method};
use taquin_tables::Cache;

use crate::algorithms::{self, RunAlgorithm};
use crate::kinds::HeuristicKind;
use crate::request::Request;
use crate::searches::{MakeSearches, named, variant};
use crate::stuck::{IsStuck, is_stuck};

/// The rules, the method and its options. The default is the blank last, the usual moves, `auto`,
/// all threads, and tables that are kept in memory only.
///
/// With `serde`, each field is named as its setter is, and one that is missing has its default. The
/// cache belongs to a machine, and is left out.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub(crate) request: Request,
    pub(crate) linked: Linked,
    pub(crate) all: bool,
    pub(crate) threads: usize,
    pub(crate) cache: Cache,
}

/// Code that only some settings need. The setter that asks for it also puts it here, so a program that
/// never calls that setter neither compiles nor links it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Linked {
    pub(crate) algorithms: Option<RunAlgorithm>,
    pub(crate) is_stuck: Option<IsStuck>,
    pub(crate) named: Option<MakeSearches>,
    pub(crate) variant: Option<MakeSearches>,
}

macro_rules! setters {
    ($($(#[$doc:meta])* $method:ident($value:ident: $kind:ty) $($field:ident).+ $(, linking $linked:ident = $code:path)*;)*) => {$(
        $(#[$doc])*
        #[inline]
        #[must_use]
        pub fn $method(mut self, $value: $kind) -> Self {
            self.$($field).+ = $value;
            $(self.linked.$linked = Some($code);)*
            self
        }
    )*};
}

impl Settings {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// The arrangement to reach.
    #[must_use]
    pub fn with_goal(mut self, goal: impl Into<Goal>) -> Self {
        if let Goal::Picture(_) = self.request.goal.insert(goal.into()) {
            self.linked.variant = Some(variant::searches);
        }
        self
    }

    /// Whether pattern databases also look up the mirror image. By default the textbook ones do, and
    /// patterns of your own do not.
    #[must_use]
    pub fn with_reflected_patterns(mut self, are_reflected: bool) -> Self {
        self.request.reflection = Some(are_reflected);
        self
    }

    setters! {
        /// Where the blank may step.
        with_moves(moves: MoveSet) request.moves, linking named = named::searches, linking is_stuck = is_stuck;
        /// What counts as one move. A solution is still a list of the blank's steps.
        with_metric(metric: SlideMetric) request.metric, linking variant = variant::searches;
        /// What moving each tile costs.
        with_costs(costs: Costs) request.costs, linking variant = variant::searches;
        /// The heuristic.
        with_heuristic(heuristic: HeuristicKind) request.heuristic, linking named = named::searches;
        /// How to search.
        with_algorithm(algorithm: AlgorithmKind) request.method.kind, linking algorithms = algorithms::run;
        /// The algorithm and all its parameters at once.
        with_method(method: Method) request.method, linking algorithms = algorithms::run;
        /// Whether `astar`, `ida` and `ida-classic` use bidirectional pathmax.
        with_pathmax(pathmax: bool) request.method.pathmax, linking algorithms = algorithms::run;
        /// Whether weighted A* expands a state again if it finds a cheaper path to it, as it does by default.
        with_reopening(reopening: bool) request.method.reopening;
        /// The weight of weighted A*, batch A*, Q*, focal search, EES and ARA*, from 1 to a million; by default 2.
        with_weight(weight: f64) request.method.weight;
        /// The states that beam search keeps at each depth; by default 1,000.
        with_beam_width(beam_width: usize) request.method.beam_width;
        /// The nodes that batch A* and Q* expand at each step; by default 1,000.
        with_batch_size(batch_size: usize) request.method.batch_size;
        /// The most bytes for the table of `ida-transposition`; by default 64 MiB.
        with_transposition_memory(bytes: u64) request.method.transposition_memory;
        /// How far RTA* and LRTA* look ahead, and the expansions of LSS-LRTA*; by default 3.
        with_depth(depth: usize) request.method.depth;
        /// The genetic algorithm's members; by default 200.
        with_population(population: usize) request.method.population;
        /// The generations after which it gives up; by default 1,000.
        with_generations(generations: u64) request.method.generations;
        /// The seed of whatever is random; by default 0.
        with_seed(seed: u64) request.method.seed;
        /// Whether to find every optimal solution. Only `auto`, `ida` and `ida-classic` can.
        with_all_solutions(all: bool) all;
        /// The most threads that a search, a batch or a table's build uses; 0, the default, means all.
        with_threads(threads: usize) threads;
        /// Where tables are kept.
        with_cache(cache: Cache) cache;
    }

    /// The rules for boards of `shape`.
    pub fn rules(&self, shape: Shape) -> Result<Rules, Error> {
        self.request.rules(shape)
    }

    /// Their state space. It is an error if they have slides, costs or repeated tiles, which only their
    /// [`variant`](Rules::variant) holds.
    pub fn puzzle(&self, shape: Shape) -> Result<SlidingPuzzle, Error> {
        let rules = self.rules(shape)?;
        let message = "this is for the plain rules, without slides, costs or repeated tiles";
        rules.variant().map_or(Ok(rules.puzzle().clone()), |_| Err(Error::Conflict(message.into())))
    }

    /// The goal that applies to `instance`, as a board or a picture: its own, or else these settings'. It
    /// is an error if both are given and they differ.
    pub fn goal_of(&self, instance: &Instance) -> Result<Goal, Error> {
        let shape = instance.board.shape();
        let own = instance.goal.as_ref().unwrap_or(self.request.goal()).spelled_out(shape)?;
        let differs = |given: &&Goal| {
            instance.goal.is_some() && given.spelled_out(shape).as_ref() != Ok(&own)
        };
        match self.request.goal.as_ref().filter(differs) {
            Some(given) => Err(Error::Mismatch(format!(
                "instance {:?} has the goal {own}, so {given} cannot be given as well",
                instance.id
            ))),
            None => Ok(own),
        }
    }
}
