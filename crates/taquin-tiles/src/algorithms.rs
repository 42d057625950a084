//! The algorithms that do not run on the engine.
//!
//! Each is compiled for every form of a board. So the functions that name them are `#[inline]`, and only
//! a program that chooses an algorithm compiles them.

use taquin_board::Board;
use taquin_core::{Control, Error, Estimate, Heuristic, StateSpace};
use taquin_large::ShortSearch;
use taquin_moves::{BlankMove, Costs, MoveSet, RuledPuzzle, Slide, SlidingPuzzle, Tiles};
use taquin_search::{Algorithm, BaeStar, Outcome, Resumable};
use taquin_solving::{AnyAlgorithm, Options, solve_with};

use crate::heuristic::{BuiltInHeuristic, Kind};
use crate::kinds::HeuristicKind;
use crate::request::Request;
use crate::searches::Searches;
use crate::searches::batched::Patterns;
use crate::searches::variant::in_steps;
use crate::setup::Setup;

/// A solvable board, and all that it is searched with.
pub(crate) struct Search<'a> {
    pub(crate) setup: &'a Setup,
    /// `None` is BAE*, which needs a second heuristic.
    pub(crate) algorithm: Option<AnyAlgorithm>,
    /// `None` if the algorithm is blind.
    pub(crate) searches: Option<&'a dyn Searches>,
    pub(crate) board: &'a Board,
    pub(crate) options: &'a Options,
    pub(crate) control: &'a Control,
}

pub(crate) type RunAlgorithm = fn(Search<'_>) -> Result<Outcome<BlankMove>, Error>;

#[inline]
pub(crate) fn run(search: Search<'_>) -> Result<Outcome<BlankMove>, Error> {
    let unused = BuiltInHeuristic::from(Kind::Hamming(taquin_heuristics::Hamming));
    let heuristic = search.searches.map_or(&unused, Searches::heuristic);
    match search.setup.rules.variant() {
        Some(variant) => {
            Ok(in_steps(search.setup, search.board, &search.in_variant(variant, heuristic)?))
        }
        None => search.in_plain(heuristic),
    }
}

impl Search<'_> {
    #[inline]
    fn in_plain(&self, heuristic: &BuiltInHeuristic) -> Result<Outcome<BlankMove>, Error> {
        let &Self { setup, board, options, control, .. } = self;
        let Request { moves, method, .. } = setup.request;
        let puzzle = setup.puzzle();
        let Some(algorithm) = &self.algorithm else {
            let backwards = MoveSet::new(moves.iter().map(BlankMove::opposite));
            let reversed =
                &SlidingPuzzle::new(board.clone(), backwards.expect("there are as many"));
            let to_start = &BuiltInHeuristic::plain(
                &self.without_tables(),
                reversed,
                &options.cache(),
                control,
            )?;
            return Ok(solve_with(
                &BaeOnTiles { reversed, to_start },
                puzzle,
                heuristic,
                board,
                control,
            ));
        };
        let tuned = match (algorithm, &*heuristic.0) {
            // Manhattan is so cheap that choosing among heuristics at each node would show.
            (AnyAlgorithm::IdaClassic(classic), Kind::Manhattan(manhattan)) => {
                Some(solve_with(classic, puzzle, manhattan, board, control))
            }
            (AnyAlgorithm::AStar(a_star), Kind::Manhattan(manhattan)) => {
                Some(solve_with(a_star, puzzle, manhattan, board, control))
            }
            (AnyAlgorithm::IdaClassic(classic), Kind::Patterns(tables)) => {
                let direct = self.searches.and_then(Searches::direct_tables);
                Patterns { tables, direct }.classic(classic, puzzle, board, control)
            }
            (AnyAlgorithm::Beam(_), Kind::Learned(learned)) if moves == MoveSet::USUAL => {
                let mut beam =
                    ShortSearch::beam(learned, board, options.threads, method.beam_width);
                Some(beam.advance(control))
            }
            _ => None,
        };
        Ok(tuned.unwrap_or_else(|| solve_with(algorithm, puzzle, heuristic, board, control)))
    }

    #[inline]
    fn in_variant(
        &self,
        puzzle: &RuledPuzzle,
        heuristic: &BuiltInHeuristic,
    ) -> Result<Outcome<Slide>, Error> {
        let &Self { setup, board, options, control, .. } = self;
        let start = &puzzle.layout(board)?;
        let second = |request: &Request, puzzle: &RuledPuzzle| {
            BuiltInHeuristic::variant(request, puzzle, &options.cache(), control)
        };
        let counting = || {
            let counting = RuledPuzzle::new(
                puzzle.shape(),
                setup.rules.goal(),
                puzzle.metric(),
                &Costs::Unit,
            )?;
            let mut request = self.without_tables();
            if request.heuristic == HeuristicKind::Hamming {
                request.heuristic = HeuristicKind::Auto;
            }
            Ok::<_, Error>((second(&request, &counting)?, counting))
        };
        Ok(match self.algorithm.clone() {
            None => {
                let reversed = puzzle.towards(board)?;
                let to_start = second(&self.without_tables(), &reversed)?;
                BaeStar::new(Borrowed(&reversed, &to_start))
                    .search(puzzle, heuristic, start, control)
            }
            // These are led by the moves that are left, whatever they cost.
            Some(AnyAlgorithm::Focal(focal)) if puzzle.has_costs() => {
                let (steps, counting) = counting()?;
                let focal = focal.with_moves_left(Borrowed(&counting, &steps));
                focal.search(puzzle, heuristic, start, control)
            }
            Some(AnyAlgorithm::ExplicitEstimation(ees)) if puzzle.has_costs() => {
                let (steps, counting) = counting()?;
                let ees = ees.with_moves_left(Borrowed(&counting, &steps));
                ees.search(puzzle, heuristic, start, control)
            }
            Some(algorithm) => algorithm.search(puzzle, heuristic, start, control),
        })
    }

    /// The request for a second heuristic, which is made for each board and so has no tables.
    fn without_tables(&self) -> Request {
        let own = &self.setup.request.heuristic;
        let is_cheap = matches!(own, HeuristicKind::Hamming | HeuristicKind::Manhattan);
        Request {
            heuristic: if is_cheap { own.clone() } else { HeuristicKind::Auto },
            ..Request::default()
        }
    }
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
    to_start: &'a BuiltInHeuristic,
}

impl<T: Tiles> Algorithm<SlidingPuzzle<T>, BuiltInHeuristic> for BaeOnTiles<'_> {
    fn search(
        &self,
        puzzle: &SlidingPuzzle<T>,
        heuristic: &BuiltInHeuristic,
        start: &T,
        control: &Control,
    ) -> Outcome<BlankMove> {
        let reversed = self.reversed.packed().expect("the start fits this form");
        BaeStar::new(Borrowed(&reversed, self.to_start)).search(puzzle, heuristic, start, control)
    }
}
