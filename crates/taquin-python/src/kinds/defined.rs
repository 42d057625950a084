//! A puzzle that is given by its moves.

use taquin::puzzle::{
    Move, Position, Puzzle, PuzzleAlgorithmKind, PuzzleHeuristic, PuzzleHeuristicKind, PuzzleSolver,
};
use taquin::tables::Cache;
use taquin::{Control, Cost, Error, Random, StateSpace};

use super::Kind;
use crate::request::Request;

pub(crate) struct Defined {
    pub(crate) puzzle: Puzzle,
    pub(crate) cache: Cache,
}

impl Kind for Defined {
    type Space = Puzzle;
    type Solver = PuzzleSolver;
    type Heuristic = PuzzleHeuristic;

    fn space(&self) -> &Puzzle {
        &self.puzzle
    }

    fn solver(&self, request: &Request) -> Result<Option<PuzzleSolver>, Error> {
        let Some(algorithm) = request.among(PuzzleAlgorithmKind::ALL)? else { return Ok(None) };
        request.refuse_max_length()?;
        if request.heuristic.parse::<PuzzleHeuristicKind>()? != PuzzleHeuristicKind::Auto {
            return Err(Error::Conflict(format!("{algorithm} always has tables; use ida-classic")));
        }
        let solver = PuzzleSolver::new(&self.puzzle)
            .with_algorithm(algorithm)
            .with_cache(self.cache.clone());
        Ok(Some(request.table_bytes.into_iter().fold(solver, PuzzleSolver::with_table_memory)))
    }

    fn heuristic(&self, request: &Request, control: &Control) -> Result<PuzzleHeuristic, Error> {
        PuzzleHeuristic::new(
            &self.puzzle,
            request.heuristic.parse()?,
            request.table_bytes,
            &self.cache,
            control,
        )
    }

    fn read(&self, text: &str) -> Result<Position, Error> {
        Ok(self.puzzle.position(text)?)
    }

    fn text(&self, position: &Position) -> String {
        self.puzzle.unambiguous_text(position)
    }

    fn read_steps(&self, text: &str) -> Result<Vec<Move>, Error> {
        Ok(self.puzzle.read_moves(text)?)
    }

    fn name(&self, mv: Move) -> String {
        self.puzzle.move_name(mv).into()
    }

    fn start(&self, position: &Position) -> Position {
        position.clone()
    }

    fn moves(&self, moves: &[Move]) -> Vec<Move> {
        moves.into()
    }

    fn is_solvable(&self, position: &Position, control: &Control) -> Result<Option<bool>, Error> {
        Ok(self.puzzle.is_solvable(position, control)?)
    }

    fn random(
        &self,
        solver: &PuzzleSolver,
        random: &mut Random,
        control: &Control,
    ) -> Result<Position, Error> {
        let moves = solver.scramble(random, control)?;
        Ok(moves
            .into_iter()
            .fold(self.puzzle.goal().clone(), |position, mv| self.puzzle.child(&position, mv)))
    }

    fn scramble(
        &self,
        solver: &PuzzleSolver,
        _: Option<Cost>,
        random: &mut Random,
        control: &Control,
    ) -> Result<String, Error> {
        Ok(self.puzzle.scramble_text(&solver.scramble(random, control)?))
    }
}
