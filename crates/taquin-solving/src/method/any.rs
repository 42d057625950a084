//! Any of the algorithms that need only a state space and a heuristic, as one type.

use taquin_core::{Blind, Control, Error, Heuristic, Predecessors};
use taquin_search::{
    AStar, Algorithm, AraStar, BatchAStar, Beam, Bfs, BidirectionalBfs, BudgetedTreeSearch, Dfs,
    ExplicitEstimation, Focal, Genetic, Greedy, IdaClassic, Learning, Lookahead, LssLrta, Outcome,
    PathmaxAStar, PathmaxIda, QStar, RandomWalk, RealTime, TranspositionIda, WeightedAStar,
};

use super::kind::AlgorithmKind as Kind;
use super::parameters::Method;

macro_rules! any_algorithm {
    (informed: $($informed:ident),*; blind: $($blind:ident),*) => {
        /// An algorithm that was chosen at run time, by [`Method::algorithm`].
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "each holds the algorithm of its name")]
        pub enum AnyAlgorithm {
            $($informed($informed),)*
            $($blind($blind),)*
        }

        impl<P: Predecessors, H: Heuristic<P>> Algorithm<P, H> for AnyAlgorithm {
            fn search(&self, space: &P, heuristic: &H, start: &P::State, control: &Control) -> Outcome<P::Move> {
                match self {
                    $(Self::$informed(it) => it.search(space, heuristic, start, control),)*
                    $(Self::$blind(it) => it.search(space, &Blind, start, control),)*
                }
            }
        }
    };
}

any_algorithm! {
    informed: AStar, PathmaxAStar, WeightedAStar, Greedy, Beam, Focal, ExplicitEstimation, AraStar,
        IdaClassic, PathmaxIda, BudgetedTreeSearch, RealTime, LssLrta, Genetic, BatchAStar, QStar, TranspositionIda;
    blind: Bfs, BidirectionalBfs, Dfs, RandomWalk
}

impl Method {
    /// The algorithm, which is to find `all` optimal solutions or one. It is an error if a parameter is
    /// out of range, or the settings do not go together.
    ///
    /// It is `None` for those that need more of a puzzle: the engine's own, `bae` and `row-first`.
    pub fn algorithm(&self, all: bool) -> Result<Option<AnyAlgorithm>, Error> {
        use AnyAlgorithm as Any;
        let Self { kind, pathmax, weight, beam_width, batch_size, depth, population, .. } = *self;
        let seed = self.seed;
        let no_weight = || Error::Range(format!("the weight is from 1 to a million, not {weight}"));
        let no_depth = || Error::Range("the depth is at least 1".into());
        let weighted = WeightedAStar::new(weight).ok_or_else(no_weight)?;
        let lookahead = Lookahead::new(depth).ok_or_else(no_depth)?;
        if beam_width == 0 || batch_size == 0 || population == 0 {
            let message = "a beam's width, a batch's size and a population are at least 1";
            return Err(Error::Range(message.into()));
        } else if all && !matches!(kind, Kind::Auto | Kind::Ida | Kind::IdaClassic) {
            let message = format!("{kind} cannot find all solutions; use auto, ida or ida-classic");
            return Err(Error::Conflict(message));
        } else if pathmax && (all || !matches!(kind, Kind::AStar | Kind::Ida | Kind::IdaClassic)) {
            let message = "pathmax is for one solution, by astar, ida or ida-classic";
            return Err(Error::Conflict(message.into()));
        }
        let real_time =
            |learning| Any::RealTime(RealTime::new(learning, lookahead).with_seed(seed));
        Ok(Some(match kind {
            Kind::AStar if pathmax => Any::PathmaxAStar(PathmaxAStar::new()),
            Kind::Ida | Kind::IdaClassic if pathmax => Any::PathmaxIda(PathmaxIda::new()),
            Kind::IdaClassic => Any::IdaClassic(IdaClassic::new().with_all_solutions(all)),
            Kind::IdaTransposition => {
                Any::TranspositionIda(TranspositionIda::new(self.transposition_memory))
            }
            Kind::AStar => Any::AStar(AStar::new()),
            Kind::WeightedAStar => Any::WeightedAStar(weighted.with_reopening(self.reopening)),
            Kind::BatchAStar => {
                Any::BatchAStar(BatchAStar::new(weight, batch_size).ok_or_else(no_weight)?)
            }
            Kind::QStar => Any::QStar(QStar::new(weight, batch_size).ok_or_else(no_weight)?),
            Kind::Greedy => Any::Greedy(Greedy::new()),
            Kind::Beam => Any::Beam(Beam::new(beam_width)),
            Kind::Rta => real_time(Learning::Rta),
            Kind::Lrta => real_time(Learning::Lrta),
            Kind::LssLrta => Any::LssLrta(LssLrta::new(depth).ok_or_else(no_depth)?),
            Kind::Focal => Any::Focal(Focal::new(weight).ok_or_else(no_weight)?),
            Kind::Ees => {
                Any::ExplicitEstimation(ExplicitEstimation::new(weight).ok_or_else(no_weight)?)
            }
            Kind::Ara => Any::AraStar(AraStar::new(weight).ok_or_else(no_weight)?),
            Kind::Bts => Any::BudgetedTreeSearch(BudgetedTreeSearch::new()),
            Kind::Genetic => Any::Genetic(
                Genetic::new()
                    .with_population(population)
                    .with_generations(self.generations)
                    .with_seed(seed),
            ),
            Kind::Bfs => Any::Bfs(Bfs::new()),
            Kind::BidirectionalBfs => Any::BidirectionalBfs(BidirectionalBfs::new()),
            Kind::Dfs => Any::Dfs(Dfs::new()),
            Kind::RandomWalk => Any::RandomWalk(RandomWalk::new(seed)),
            Kind::Auto | Kind::Ida | Kind::Bae | Kind::RowFirst => return Ok(None),
        }))
    }
}
