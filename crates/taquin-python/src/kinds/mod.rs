//! All that differs between tiles, the cube and a defined puzzle.

mod cube;
mod defined;
mod tiles;

use std::hash::Hash;

use taquin::training::MoveCosts;
use taquin::{
    Control, Cost, Encodable, Error, Heuristic, Outcome, Predecessors, Random, Shape, Solve,
    StateSpace,
};

pub(crate) use self::cube::Cubes;
pub(crate) use self::defined::Defined;
pub(crate) use self::tiles::Tiles;
use crate::request::Request;

pub(crate) type State<K> = <<K as Kind>::Space as StateSpace>::State;
pub(crate) type Move<K> = <<K as Kind>::Space as StateSpace>::Move;
pub(crate) type Start<K> = <<K as Kind>::Solver as Solve>::Start;
pub(crate) type Step<K> = <<K as Kind>::Solver as Solve>::Move;

/// A puzzle with its rules.
///
/// Arrays and the user's functions see the states and moves of its space. Its solver takes starts and makes
/// steps, which differ from those only for tiles under other rules.
pub(crate) trait Kind: Send + Sync {
    type Space: Encodable<State: Send + Sync, Move: Send + Sync>
        + Predecessors
        + Clone
        + Send
        + Sync;
    type Solver: Solve<Start: Hash, Move: Sync, Puzzle: MoveCosts> + Clone;
    type Heuristic: Heuristic<Self::Space> + Send + Sync;

    fn space(&self) -> &Self::Space;

    /// A space with the same rows and moves, in whichever form is the quickest to read from a row.
    fn row_space(&self) -> &(impl Encodable<Move: Sync> + Sync) {
        self.space()
    }

    /// That of its boards, if it has any.
    fn shape(&self) -> Option<Shape> {
        None
    }

    /// A state that meets the goal.
    fn goal(&self) -> State<Self> {
        self.space().goals().next().expect("every built-in puzzle has a goal")
    }

    /// Refuses if the space has another goal than the solver.
    fn check_goal(&self) -> Result<(), Error> {
        Ok(())
    }

    /// The solver for `request`; `None` if that names an algorithm that the solver does not run.
    fn solver(&self, request: &Request) -> Result<Option<Self::Solver>, Error>;

    /// The built-in heuristic that `request` names.
    fn heuristic(&self, request: &Request, control: &Control) -> Result<Self::Heuristic, Error>;

    fn read(&self, text: &str) -> Result<State<Self>, Error>;

    /// What [`read`](Self::read) reads as `state`.
    fn text(&self, state: &State<Self>) -> String;

    fn read_steps(&self, text: &str) -> Result<Vec<Step<Self>>, Error>;

    fn name(&self, mv: Move<Self>) -> String;

    fn start(&self, state: &State<Self>) -> Start<Self>;

    fn moves(&self, steps: &[Step<Self>]) -> Vec<Move<Self>>;

    /// `None` if only a search could tell.
    fn is_solvable(&self, state: &State<Self>, control: &Control) -> Result<Option<bool>, Error>;

    /// A state that is drawn evenly from the solvable ones.
    fn random(
        &self,
        solver: &Self::Solver,
        random: &mut Random,
        control: &Control,
    ) -> Result<State<Self>, Error>;

    /// Such a state as people write a scramble. Only tiles take a `distance`.
    fn scramble(
        &self,
        solver: &Self::Solver,
        distance: Option<Cost>,
        random: &mut Random,
        control: &Control,
    ) -> Result<String, Error>;

    /// Solves `state`, whose `text` may tell of a solution.
    fn solve(
        &self,
        solver: &Self::Solver,
        state: &State<Self>,
        _text: Option<&str>,
        control: &Control,
    ) -> Result<Outcome<Step<Self>>, Error> {
        solver.solve(&self.start(state), control)
    }

    /// The estimate that `solver` begins with, where it tells that.
    fn first_estimate(
        &self,
        _solver: &Self::Solver,
        _start: &Start<Self>,
        _control: &Control,
    ) -> Option<Cost> {
        None
    }

    fn names(&self, moves: impl IntoIterator<Item = Move<Self>>) -> Vec<String> {
        moves.into_iter().map(|mv| self.name(mv)).collect()
    }
}
