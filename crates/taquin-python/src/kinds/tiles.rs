//! Sliding tiles, under the plain rules or others.

use taquin::rules::{Layout, RuledPuzzle, Rules, Slide};
use taquin::{
    BlankMove, Board, BuiltInHeuristic, Control, Cost, Encodable, Error, Goal, Heuristic, Letters,
    Predecessors, Random, Reader, Settings, Shape, SlidingPuzzle, Solver,
};

use super::Kind;
use crate::request::Request;

/// A space of tiles, and the way between its terms and the solver's.
pub(crate) trait TileSpace:
    Encodable<State: Send + Sync, Move: Send + Sync + ToString> + Predecessors + Clone + Send + Sync
{
    fn unpacked<'a>(&'a self, _: &'a Rules) -> &'a (impl Encodable<Move: Sync> + Sync) {
        self
    }

    fn state_of(&self, board: Board) -> Result<Self::State, Error>;
    fn board_of(&self, state: &Self::State) -> Board;
    fn moves_of(&self, steps: &[BlankMove]) -> Vec<Self::Move>;
}

impl<T: taquin::Tiles> TileSpace for SlidingPuzzle<T> {
    fn unpacked<'a>(&'a self, rules: &'a Rules) -> &'a (impl Encodable<Move: Sync> + Sync) {
        rules.puzzle()
    }

    fn state_of(&self, board: Board) -> Result<T, Error> {
        board.check_shape(self.shape())?;
        Ok(T::pack(&board).expect("it has the shape of the goal, which fits"))
    }

    fn board_of(&self, state: &T) -> Board {
        self.board(state).expect("every state here was made by this puzzle")
    }

    fn moves_of(&self, steps: &[BlankMove]) -> Vec<BlankMove> {
        steps.into()
    }
}

impl TileSpace for RuledPuzzle {
    fn state_of(&self, board: Board) -> Result<Layout, Error> {
        Ok(self.layout(&board)?)
    }

    fn board_of(&self, layout: &Layout) -> Board {
        self.board(layout).expect("every layout here was made by this puzzle")
    }

    fn moves_of(&self, steps: &[BlankMove]) -> Vec<Slide> {
        self.metric().slides(steps)
    }
}

pub(crate) struct Tiles<P> {
    pub(crate) space: P,
    pub(crate) rules: Rules,
    pub(crate) settings: Settings,
}

impl<P> Tiles<P> {
    fn solver_for(&self, request: &Request) -> Result<Solver, Error> {
        request.refuse_max_length()?;
        request.refuse_table_memory()?;
        let settings = self.settings.clone().with_method(request.method);
        let settings = settings.with_algorithm(request.algorithm.parse()?);
        Solver::new(self.rules.shape(), &settings.with_heuristic(request.heuristic.parse()?))
    }
}

impl<P: TileSpace> Kind for Tiles<P>
where
    BuiltInHeuristic: Heuristic<P>,
{
    type Space = P;
    type Solver = Solver;
    type Heuristic = BuiltInHeuristic;

    fn space(&self) -> &P {
        &self.space
    }

    fn row_space(&self) -> &(impl Encodable<Move: Sync> + Sync) {
        self.space.unpacked(&self.rules)
    }

    fn shape(&self) -> Option<Shape> {
        Some(self.rules.shape())
    }

    fn solver(&self, request: &Request) -> Result<Option<Solver>, Error> {
        self.solver_for(request).map(Some)
    }

    fn heuristic(&self, request: &Request, control: &Control) -> Result<BuiltInHeuristic, Error> {
        self.solver_for(request)?.heuristic(control)
    }

    fn read(&self, text: &str) -> Result<P::State, Error> {
        self.space.state_of(match self.rules.goal() {
            Goal::Picture(picture) => picture.board(text)?,
            _ => Reader::new().with_shape(self.rules.shape()).board(text)?,
        })
    }

    fn text(&self, state: &P::State) -> String {
        self.rules.goal().text(&self.space.board_of(state))
    }

    fn read_steps(&self, text: &str) -> Result<Vec<BlankMove>, Error> {
        Ok(Letters::Blank.parse(text, self.rules.puzzle().move_set())?)
    }

    fn name(&self, mv: P::Move) -> String {
        mv.to_string()
    }

    fn start(&self, state: &P::State) -> Board {
        self.space.board_of(state)
    }

    fn moves(&self, steps: &[BlankMove]) -> Vec<P::Move> {
        self.space.moves_of(steps)
    }

    fn is_solvable(&self, state: &P::State, _: &Control) -> Result<Option<bool>, Error> {
        Ok(self.rules.puzzle().is_solvable(&self.space.board_of(state)))
    }

    fn random(
        &self,
        solver: &Solver,
        random: &mut Random,
        control: &Control,
    ) -> Result<P::State, Error> {
        self.space.state_of(solver.scramble(random, control)?)
    }

    fn scramble(
        &self,
        solver: &Solver,
        distance: Option<Cost>,
        random: &mut Random,
        control: &Control,
    ) -> Result<String, Error> {
        Ok(self.rules.goal().text(&match distance {
            Some(distance) => solver.scramble_at(distance, random, control)?,
            None => solver.scramble(random, control)?,
        }))
    }

    fn first_estimate(&self, solver: &Solver, board: &Board, control: &Control) -> Option<Cost> {
        solver.estimate(board, control).ok()
    }
}
