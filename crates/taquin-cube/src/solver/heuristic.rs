//! A solver's heuristic, for any algorithm.

use taquin_core::{Control, Error, Estimate, Heuristic};
use taquin_solving::Solve;

use super::interface::CubeSolver;
use super::kinds::CubeAlgorithmKind;
use super::solvable::CubeTables;
use crate::{Cube, CubeGoal, QuarterTurnCube, RubiksCube, TurnMetric};

/// The heuristic of a [`CubeSolver`]. It estimates the turns to that solver's goal, in that solver's metric.
/// Clones share the tables.
#[derive(Clone, Debug)]
pub struct CubeHeuristic {
    solver: CubeSolver,
    tables: CubeTables,
}

impl CubeSolver {
    /// The chosen heuristic, with its tables. For `auto` it is the one that searches begin with.
    pub fn heuristic(&self, control: &Control) -> Result<CubeHeuristic, Error> {
        self.check()?;
        if self.engine().puzzle().request.algorithm == CubeAlgorithmKind::TwoPhase {
            return Err(Error::Conflict("two-phase has no heuristic for other searches".into()));
        }
        let tables = self.engine().first_heuristic(control)?.clone();
        Ok(CubeHeuristic { solver: self.clone(), tables })
    }
}

impl CubeHeuristic {
    fn estimate(&self, cube: &Cube) -> Estimate {
        self.solver.engine().puzzle().estimate(&self.tables, cube).into()
    }

    /// Its metric, if it is for the solved cube and all six faces.
    fn metric_of_whole(&self) -> Option<TurnMetric> {
        let request = &self.solver.engine().puzzle().request;
        (request.goal == CubeGoal::default() && request.held.is_empty()).then_some(request.metric)
    }
}

impl Heuristic<RubiksCube> for CubeHeuristic {
    type Memo = ();

    fn evaluate(&self, _: &RubiksCube, cube: &Cube) -> Estimate {
        self.estimate(cube)
    }

    fn is_admissible(&self, _: &RubiksCube) -> bool {
        self.metric_of_whole() == Some(TurnMetric::Half)
    }

    fn is_consistent(&self, cube: &RubiksCube) -> bool {
        self.is_admissible(cube) && self.tables.are_consistent()
    }
}

impl Heuristic<QuarterTurnCube> for CubeHeuristic {
    type Memo = ();

    fn evaluate(&self, _: &QuarterTurnCube, cube: &Cube) -> Estimate {
        self.estimate(cube)
    }

    /// No cube needs fewer quarter turns than face turns.
    fn is_admissible(&self, _: &QuarterTurnCube) -> bool {
        self.metric_of_whole().is_some()
    }

    fn is_consistent(&self, cube: &QuarterTurnCube) -> bool {
        self.is_admissible(cube) && self.tables.are_consistent()
    }
}
