//! Rubik's cube.

use taquin::cube::{
    Cube, CubeAlgorithmKind, CubeGoal, CubeHeuristic, CubeInstance, CubeSolver, Turn, TurnMetric,
    random_scramble,
};
use taquin::tables::Cache;
use taquin::{Control, Cost, Encodable, Error, Heuristic, Outcome, Predecessors, Random};

use super::Kind;
use crate::request::Request;

/// `P` is the space of the metric.
pub(crate) struct Cubes<P> {
    pub(crate) space: P,
    pub(crate) metric: TurnMetric,
    pub(crate) goal: CubeGoal,
    pub(crate) cache: Cache,
}

impl<P> Cubes<P> {
    fn with_heuristic(&self, request: &Request) -> Result<CubeSolver, Error> {
        let solver = CubeSolver::new().with_metric(self.metric).with_goal(self.goal);
        Ok(solver.with_heuristic(request.heuristic.parse()?).with_cache(self.cache.clone()))
    }
}

impl<P> Kind for Cubes<P>
where
    P: Encodable<State = Cube, Move = Turn> + Predecessors + Clone + Send + Sync,
    CubeHeuristic: Heuristic<P>,
{
    type Space = P;
    type Solver = CubeSolver;
    type Heuristic = CubeHeuristic;

    fn space(&self) -> &P {
        &self.space
    }

    /// A goal that the solved cube does not meet is written as the cube to reach.
    fn goal(&self) -> Cube {
        Cube::from_facelets(&self.goal.to_string()).unwrap_or(Cube::SOLVED)
    }

    fn check_goal(&self) -> Result<(), Error> {
        let conflict = "walks, functions, judging and the generic algorithms need the goal solved; \
                        for another, define a Puzzle";
        (self.goal == CubeGoal::default())
            .then_some(())
            .ok_or_else(|| Error::Conflict(conflict.into()))
    }

    fn solver(&self, request: &Request) -> Result<Option<CubeSolver>, Error> {
        let Some(algorithm) = request.among(CubeAlgorithmKind::ALL)? else { return Ok(None) };
        let solver = self.with_heuristic(request)?.with_algorithm(algorithm);
        let solver = request.max_length.into_iter().fold(solver, CubeSolver::with_max_length);
        Ok(Some(request.table_bytes.into_iter().fold(solver, CubeSolver::with_table_memory)))
    }

    fn heuristic(&self, request: &Request, control: &Control) -> Result<CubeHeuristic, Error> {
        request.refuse_table_memory()?;
        self.with_heuristic(request)?.heuristic(control)
    }

    fn read(&self, text: &str) -> Result<Cube, Error> {
        Ok(text.parse()?)
    }

    fn text(&self, cube: &Cube) -> String {
        cube.facelets()
    }

    /// Only face turns, since what a slice or a rotation does depends on how the cube is held.
    fn read_steps(&self, text: &str) -> Result<Vec<Turn>, Error> {
        Ok(text.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
    }

    fn name(&self, turn: Turn) -> String {
        turn.to_string()
    }

    fn start(&self, cube: &Cube) -> Cube {
        *cube
    }

    fn moves(&self, turns: &[Turn]) -> Vec<Turn> {
        turns.into()
    }

    /// A cube that is not solvable is not read.
    fn is_solvable(&self, _: &Cube, _: &Control) -> Result<Option<bool>, Error> {
        Ok(Some(true))
    }

    fn random(&self, _: &CubeSolver, random: &mut Random, _: &Control) -> Result<Cube, Error> {
        Ok(Cube::random(random))
    }

    fn scramble(
        &self,
        _: &CubeSolver,
        _: Option<Cost>,
        random: &mut Random,
        control: &Control,
    ) -> Result<String, Error> {
        // It makes two-phase's small tables if there are none, and then heeds no cancel.
        CubeSolver::new()
            .with_algorithm(CubeAlgorithmKind::TwoPhase)
            .with_table_memory(0)
            .prepare(control)?;
        Ok(self.names(random_scramble(random)).join(" "))
    }

    fn solve(
        &self,
        solver: &CubeSolver,
        cube: &Cube,
        text: Option<&str>,
        control: &Control,
    ) -> Result<Outcome<Turn>, Error> {
        match text {
            Some(text) => solver.begin_instance(&text.parse::<CubeInstance>()?)?.advance(control),
            None => solver.solve(cube, control),
        }
    }
}
