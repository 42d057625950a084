//! Which algorithm a board is handed to.

use taquin_board::{Board, Goal};
use taquin_core::{
    Blind, Control, Counters, Error, Estimate, Heuristic, StateSpace, Stop, TableError,
};
use taquin_heuristics::RuledHeuristic;
use taquin_large::ShortSearch;
use taquin_moves::{BlankMove, Costs, MoveSet, RuledPuzzle, SlidingPuzzle, Tiles};
use taquin_search::{
    AStar, Algorithm, AraStar, BaeStar, Beam, Bfs, BidirectionalBfs, BudgetedTreeSearch, Dfs,
    ExplicitEstimation, Focal, Genetic, Greedy, IdaClassic, Learning, LssLrta, Outcome,
    PathmaxAStar, PathmaxIda, RandomWalk, RealTime, Resumable, WeightedAStar,
};
use taquin_solving::internal::EngineParts;
use taquin_solving::{Engine, Solvable};

use super::description::SlidingTiles;
use super::guide::Guide;
use super::ruled::{RuledTiles, without_tables};
use super::{AlgorithmKind as Kind, HeuristicKind, solve_with};

const CHECKED: &str = "the solver checks its settings";

/// The algorithms that need nothing but `$settings`. `$run` is a macro that takes one, and `blind` if
/// it wants no heuristic. An algorithm is generic in the state, so no closure could take it.
macro_rules! by_settings {
    ($settings:expr, $run:ident) => {{
        let settings = $settings;
        let real_time = |learning| {
            settings.lookahead().map(|it| RealTime::new(learning, it).with_seed(settings.seed))
        };
        match settings.algorithm {
            Kind::AStar if settings.pathmax => $run!(PathmaxAStar::new()),
            Kind::Ida | Kind::IdaClassic if settings.pathmax => $run!(PathmaxIda::new()),
            Kind::IdaClassic => $run!(IdaClassic::new().with_all_solutions(settings.all)),
            Kind::AStar => $run!(AStar::new()),
            Kind::WeightedAStar => $run!(WeightedAStar::new(settings.weight).expect(CHECKED)),
            Kind::Greedy => $run!(Greedy::new()),
            Kind::Beam => $run!(Beam::new(settings.beam_width)),
            Kind::Rta => $run!(real_time(Learning::Rta)?),
            Kind::Lrta => $run!(real_time(Learning::Lrta)?),
            Kind::LssLrta => $run!(LssLrta::new(settings.depth).expect(CHECKED)),
            Kind::Focal => $run!(Focal::new(settings.weight).expect(CHECKED)),
            Kind::Ees => $run!(ExplicitEstimation::new(settings.weight).expect(CHECKED)),
            Kind::Ara => $run!(AraStar::new(settings.weight).expect(CHECKED)),
            Kind::Bts => $run!(BudgetedTreeSearch::new()),
            Kind::Genetic => $run!(
                Genetic::new()
                    .with_population(settings.population)
                    .with_generations(settings.generations)
                    .with_seed(settings.seed)
            ),
            Kind::Bfs => $run!(Bfs::new(), blind),
            Kind::BidirectionalBfs => $run!(BidirectionalBfs::new(), blind),
            Kind::Dfs => $run!(Dfs::new(), blind),
            Kind::RandomWalk => $run!(RandomWalk::new(settings.seed), blind),
            Kind::Auto | Kind::Ida | Kind::Bae | Kind::RowFirst => {
                unreachable!("these need more than settings")
            }
        }
    }};
}

/// A heuristic with the puzzle that it is made for, so that it can serve in another: one whose goal is
/// the start, or whose moves each cost 1.
struct Borrowed<'a, P, H>(&'a P, &'a H);

impl<P: StateSpace, H: Heuristic<P>> Heuristic<P> for Borrowed<'_, P, H> {
    type Memo = ();

    fn evaluate(&self, _: &P, state: &P::State) -> Estimate {
        self.1.evaluate(self.0, state).cost.into()
    }

    fn is_admissible(&self, _: &P) -> bool {
        self.1.is_admissible(self.0)
    }

    fn is_consistent(&self, _: &P) -> bool {
        self.1.is_consistent(self.0)
    }
}

/// BAE*, which makes its second heuristic when it knows the form of the states.
struct BaeOnTiles<'a> {
    reversed: &'a SlidingPuzzle,
    to_start: &'a Guide,
}

impl<T: Tiles> Algorithm<SlidingPuzzle<T>, Guide> for BaeOnTiles<'_> {
    fn search(
        &self,
        puzzle: &SlidingPuzzle<T>,
        guide: &Guide,
        start: &T,
        control: &Control,
    ) -> Outcome<BlankMove> {
        let reversed = self.reversed.packed().expect("the start fits this form");
        BaeStar::new(Borrowed(&reversed, self.to_start)).search(puzzle, guide, start, control)
    }
}

/// Any algorithm that does not run on the engine, under the plain rules.
pub(super) fn plain(
    engine: &Engine<SlidingTiles>,
    board: &Board,
    control: &Control,
) -> Result<Outcome<BlankMove>, Error> {
    let tiles = engine.puzzle();
    let SlidingTiles { puzzle, settings, .. } = tiles;
    if tiles.is_unsolvable(board, control)? {
        return Ok(Outcome::exhausted(Counters::default()));
    }
    macro_rules! run {
        ($algorithm:expr) => {
            solve_with(&$algorithm, puzzle, &**engine.guide(control)?, board, control)
        };
        ($algorithm:expr, blind) => {
            solve_with(&$algorithm, puzzle, &Blind, board, control)
        };
    }
    let guide = settings.algorithm.is_informed().then(|| engine.guide(control)).transpose()?;
    let classic = IdaClassic::new().with_all_solutions(settings.all);
    // Nothing tuned has pathmax.
    Ok(match (settings.algorithm, guide.map(|guide| &**guide).filter(|_| !settings.pathmax)) {
        // Manhattan is so cheap that choosing among heuristics at each node would show.
        (Kind::IdaClassic, Some(Guide::Manhattan(it))) => {
            solve_with(&classic, puzzle, it, board, control)
        }
        (Kind::AStar, Some(Guide::Manhattan(it))) => {
            solve_with(&AStar::new(), puzzle, it, board, control)
        }
        (Kind::IdaClassic, Some(guide)) => {
            let tuned =
                tiles.patterns(guide).and_then(|it| it.classic(&classic, puzzle, board, control));
            tuned.unwrap_or_else(|| solve_with(&classic, puzzle, guide, board, control))
        }
        (Kind::Beam, Some(Guide::Learned(learned))) if settings.moves == MoveSet::USUAL => {
            ShortSearch::beam(learned, board, settings.threads, settings.beam_width)
                .advance(control)
        }
        (Kind::Bae, _) => {
            let backwards = MoveSet::new(settings.moves.iter().map(BlankMove::opposite))
                .expect("there are as many");
            let reversed = SlidingPuzzle::new(board.clone(), backwards);
            let to_start = match settings.heuristic {
                HeuristicKind::Hamming | HeuristicKind::Manhattan => {
                    Guide::new(&settings.heuristic, &reversed, settings, control)?
                }
                _ => Guide::without_tables(&reversed),
            };
            run!(BaeOnTiles { reversed: &reversed, to_start: &to_start })
        }
        (Kind::RowFirst, _) => tiles.row_first(board, control, 0),
        _ => by_settings!(settings, run),
    })
}

/// The same under other rules, whose goal is `goal`.
pub(super) fn ruled(
    engine: &Engine<RuledTiles>,
    goal: &Goal,
    board: &Board,
    control: &Control,
) -> Result<Outcome<BlankMove>, Error> {
    let tiles = engine.puzzle();
    let puzzle = &tiles.puzzle;
    let settings = tiles.settings();
    if tiles.is_unsolvable(board, control)? {
        return Ok(Outcome::exhausted(Counters::default()));
    }
    let start = tiles.layout(board);
    macro_rules! run {
        ($algorithm:expr) => {
            $algorithm.search(puzzle, &engine.guide(control)?.heuristic, &start, control)
        };
        ($algorithm:expr, blind) => {
            $algorithm.search(puzzle, &Blind, &start, control)
        };
    }
    let outcome = match settings.algorithm {
        Kind::Focal | Kind::Ees if puzzle.has_costs() => {
            let counting = RuledPuzzle::new(puzzle.shape(), goal, puzzle.metric(), &Costs::Unit)?;
            let steps = match settings.heuristic {
                HeuristicKind::Manhattan => RuledHeuristic::manhattan(&counting),
                _ => without_tables(&counting),
            };
            let moves_left = Borrowed(&counting, &steps);
            match settings.algorithm {
                Kind::Focal => {
                    run!(Focal::new(settings.weight).expect(CHECKED).with_moves_left(moves_left))
                }
                _ => run!(
                    ExplicitEstimation::new(settings.weight)
                        .expect(CHECKED)
                        .with_moves_left(moves_left)
                ),
            }
        }
        Kind::Bae => {
            let reversed = puzzle.towards(board)?;
            let to_start = match settings.heuristic {
                HeuristicKind::Hamming => RuledHeuristic::hamming(&reversed),
                HeuristicKind::Manhattan => RuledHeuristic::manhattan(&reversed),
                _ => without_tables(&reversed),
            };
            run!(BaeStar::new(Borrowed(&reversed, &to_start)))
        }
        Kind::RowFirst => return Ok(tiles.row_first(board, control)),
        _ => by_settings!(settings, run),
    };
    Ok(tiles.in_steps(board, &outcome))
}

/// A cancel or the deadline during a build is a stopped search, not an error.
pub(crate) fn unless_interrupted<M>(
    result: Result<Outcome<M>, Error>,
) -> Result<Outcome<M>, Error> {
    let stop = match result {
        Err(Error::Table(TableError::Cancelled)) => Stop::Cancelled,
        Err(Error::Table(TableError::Deadline)) => Stop::Deadline,
        result => return result,
    };
    Ok(Outcome::stopped(stop, 0, Counters::default()))
}
