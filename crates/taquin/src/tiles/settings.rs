//! What a solver is to do.

use taquin_board::{Board, BoardError, Goal, Instance, Shape};
use taquin_core::Error;
use taquin_moves::{Costs, MoveSet, RuledPuzzle, SlideMetric, SlidingPuzzle};
use taquin_search::{Lookahead, WeightedAStar};
use taquin_tables::Cache;

use super::{AlgorithmKind, HeuristicKind};

/// The rules, the method and its options. The default is the blank last, the usual moves, `auto`,
/// all threads, and tables that are kept in memory only.
///
/// With `serde`, each field is named as its setter is, and one that is missing has its default. The
/// cache belongs to a machine, and is left out.
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
pub struct Settings {
    goal: Option<Goal>,
    pub(super) moves: MoveSet,
    metric: SlideMetric,
    costs: Costs,
    pub(super) pathmax: bool,
    pub(crate) algorithm: AlgorithmKind,
    pub(crate) heuristic: HeuristicKind,
    pub(super) reflection: bool,
    pub(super) reflected_patterns: bool,
    #[cfg_attr(feature = "serde", serde(rename = "all_solutions"))]
    pub(super) all: bool,
    pub(super) weight: f64,
    pub(super) beam_width: usize,
    pub(super) depth: usize,
    pub(super) population: usize,
    pub(super) generations: u64,
    pub(super) seed: u64,
    pub(super) threads: usize,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) cache: Cache,
    /// Whether counts must depend on neither earlier searches nor the cache, as in a comparison.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) repeatable: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            goal: None,
            moves: MoveSet::USUAL,
            metric: SlideMetric::Single,
            costs: Costs::Unit,
            pathmax: false,
            algorithm: AlgorithmKind::Auto,
            heuristic: HeuristicKind::Auto,
            reflection: true,
            reflected_patterns: false,
            all: false,
            weight: 2.0,
            beam_width: 1000,
            depth: 3,
            population: 200,
            generations: 1000,
            seed: 0,
            threads: 0,
            cache: Cache::in_memory(),
            repeatable: false,
        }
    }
}

macro_rules! setters {
    ($($(#[$doc:meta])* $method:ident($field:ident: $kind:ty);)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $method(self, $field: $kind) -> Self {
            Self { $field, ..self }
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
    pub fn with_goal(self, goal: impl Into<Goal>) -> Self {
        Self { goal: Some(goal.into()), ..self }
    }

    setters! {
        /// Where the blank may step.
        with_moves(moves: MoveSet);
        /// What counts as one move. A solution is still a list of the blank's steps.
        with_metric(metric: SlideMetric);
        /// What moving each tile costs.
        with_costs(costs: Costs);
        /// Whether `astar`, `ida` and `ida-classic` use bidirectional pathmax.
        with_pathmax(pathmax: bool);
        /// How to search.
        with_algorithm(algorithm: AlgorithmKind);
        /// What guides the search.
        with_heuristic(heuristic: HeuristicKind);
        /// Whether the textbook tables also look up the mirror image; by default they do.
        with_reflection(reflection: bool);
        /// Whether patterns of your own also look up the mirror image; by default they do not.
        with_reflected_patterns(reflected_patterns: bool);
        /// Whether to find every optimal solution. Only `auto`, `ida` and `ida-classic` can.
        with_all_solutions(all: bool);
        /// The weight of weighted A*, focal search, EES and ARA*, from 1 to a million; by default 2.
        with_weight(weight: f64);
        /// The states that beam search keeps at each depth; by default 1,000.
        with_beam_width(beam_width: usize);
        /// How far RTA* and LRTA* look ahead, and the expansions of LSS-LRTA*; by default 3.
        with_depth(depth: usize);
        /// The genetic algorithm's members; by default 200.
        with_population(population: usize);
        /// The generations after which it gives up; by default 1,000.
        with_generations(generations: u64);
        /// The seed of whatever is random; by default 0.
        with_seed(seed: u64);
        /// The most threads that a search uses; 0, the default, means all. Builds use every core.
        with_threads(threads: usize);
        /// Where tables are kept.
        with_cache(cache: Cache);
    }

    /// The rules for boards of `shape`. It is an error if only a
    /// [`ruled_puzzle`](Self::ruled_puzzle) can hold them.
    pub fn puzzle(&self, shape: Shape) -> Result<SlidingPuzzle, Error> {
        match self.ruled_puzzle(shape)? {
            Some(_) => Err(plain_rules_only()),
            None => self.plain_puzzle(shape),
        }
    }

    /// The rules for boards of `shape` if they have slides, costs or tiles that look alike, or else
    /// `None`.
    pub fn ruled_puzzle(&self, shape: Shape) -> Result<Option<RuledPuzzle>, Error> {
        let has_alike = matches!(self.goal(), Goal::Picture(it) if it.groups().iter().any(|alike| alike.len() > 1));
        if !has_alike && self.other_rules().next().is_none() {
            return Ok(None);
        } else if self.moves != MoveSet::USUAL {
            return Err(Error::Conflict(format!(
                "slides, costs and repeated tiles need the moves U,D,L,R, not {}",
                self.moves
            )));
        }
        Ok(Some(RuledPuzzle::new(shape, self.goal(), self.metric, &self.costs)?))
    }

    /// Which moves are legal, whatever they cost and whichever tiles look alike.
    pub(crate) fn plain_puzzle(&self, shape: Shape) -> Result<SlidingPuzzle, Error> {
        Ok(SlidingPuzzle::new(self.goal().board(shape)?, self.moves))
    }

    pub(super) fn goal(&self) -> &Goal {
        self.goal.as_ref().unwrap_or(&Goal::Last)
    }

    /// The metric and the costs as a result file has them, unless they are the usual ones.
    pub(crate) fn other_rules(&self) -> impl Iterator<Item = String> {
        let metric =
            (self.metric != SlideMetric::Single).then(|| format!("metric={}", self.metric));
        metric
            .into_iter()
            .chain((self.costs != Costs::Unit).then(|| format!("costs={}", self.costs)))
    }

    /// The goal that applies to `instance`: its own, or else these settings'. It is an error if
    /// both are given and they differ.
    ///
    /// A picture's labels are not in it; [`labelled_goal_of`](Self::labelled_goal_of) keeps them.
    pub fn goal_of(&self, instance: &Instance) -> Result<Board, Error> {
        Ok(self.labelled_goal_of(instance)?.board(instance.board.shape())?)
    }

    /// The same goal, as a board or a picture.
    pub fn labelled_goal_of(&self, instance: &Instance) -> Result<Goal, Error> {
        let shape = instance.board.shape();
        let own = spelled_out(instance.goal.as_ref().unwrap_or(self.goal()), shape)?;
        let differs = |given: &&Goal| {
            instance.goal.is_some() && spelled_out(given, shape).as_ref() != Ok(&own)
        };
        match self.goal.as_ref().filter(differs) {
            Some(given) => Err(Error::Mismatch(format!(
                "instance {:?} has the goal {own}, so {given} cannot be given as well",
                instance.id
            ))),
            None => Ok(own),
        }
    }

    /// Whether it runs on the solving engine, and so can pause.
    pub(super) fn is_resumable(&self) -> bool {
        self.algorithm.is_resumable() && !self.pathmax
    }

    fn weighted(&self) -> Result<WeightedAStar, Error> {
        WeightedAStar::new(self.weight).ok_or_else(|| {
            Error::Range(format!("the weight is from 1 to a million, not {}", self.weight))
        })
    }

    pub(super) fn lookahead(&self) -> Result<Lookahead, Error> {
        Lookahead::new(self.depth).ok_or_else(|| Error::Range("the depth is at least 1".into()))
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        use AlgorithmKind::{AStar, Auto, Ida, IdaClassic, RowFirst};
        self.weighted().and(self.lookahead())?;
        Err(Error::Conflict(if self.beam_width == 0 || self.population == 0 {
            "a beam's width and a population are at least 1".into()
        } else if self.all && !matches!(self.algorithm, Auto | Ida | IdaClassic) {
            format!("{} cannot find all solutions; use auto, ida or ida-classic", self.algorithm)
        } else if self.pathmax && (self.all || !matches!(self.algorithm, AStar | Ida | IdaClassic))
        {
            "pathmax is for one solution, by astar, ida or ida-classic".into()
        } else if self.algorithm == RowFirst && self.moves != MoveSet::USUAL {
            format!("row-first needs the moves U,D,L,R, not {}", self.moves)
        } else {
            return Ok(());
        }))
    }
}

/// `goal` as a picture or a board of `shape`, so that equal goals compare equal.
pub(super) fn spelled_out(goal: &Goal, shape: Shape) -> Result<Goal, BoardError> {
    let board = goal.board(shape)?;
    Ok(if matches!(goal, Goal::Picture(_)) { goal.clone() } else { board.into() })
}

pub(super) fn plain_rules_only() -> Error {
    Error::Conflict("this is for the plain rules, without slides, costs or repeated tiles".into())
}
