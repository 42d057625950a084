//! The cube as a state space, in each metric.

use taquin_core::{
    Batching, Children, Cost, Estimate, EvaluationError, Heuristic, Predecessors, Random,
    StateSpace,
};

use crate::turn::may_follow;
use crate::{Cube, Turn, TurnMetric};

/// The rules of the cube, where any turn of a face costs 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RubiksCube;

impl RubiksCube {
    /// `length` random turns, of which none could be merged with its neighbours. A seed gives the
    /// same ones in every version.
    pub fn scramble(&self, length: usize, random: &mut Random) -> impl Iterator<Item = Turn> {
        (0..length).scan(None, |last, _| {
            *last = random_turn(*last, random);
            *last
        })
    }
}

/// The turn of a scramble that comes after `last`.
fn random_turn(last: Option<Turn>, random: &mut Random) -> Option<Turn> {
    let turns = || RubiksCube.moves_after(&Cube::SOLVED, last);
    turns().nth(random.index(turns().count()))
}

impl StateSpace for RubiksCube {
    type State = Cube;
    type Move = Turn;

    #[inline]
    fn moves(&self, _: &Cube) -> impl Iterator<Item = Turn> {
        Turn::all()
    }

    #[inline]
    fn apply(&self, cube: &mut Cube, turn: Turn) {
        *cube = cube.turned(turn);
    }

    taquin_core::unguarded_child!();

    #[inline]
    fn is_goal(&self, cube: &Cube) -> bool {
        *cube == Cube::SOLVED
    }

    #[inline]
    fn undoes(&self, previous: Turn, next: Turn) -> bool {
        next == previous.inverse()
    }

    #[inline]
    fn may_follow(&self, previous: Turn, next: Turn) -> bool {
        may_follow(previous.face_index(), next.face_index())
    }
}

impl Predecessors for RubiksCube {
    fn goals(&self) -> impl Iterator<Item = Cube> {
        std::iter::once(Cube::SOLVED)
    }

    #[inline]
    fn predecessors(&self, cube: &Cube) -> impl Iterator<Item = (Cube, Cost)> {
        Turn::all().map(|turn| (cube.turned(turn), 1))
    }

    /// A walk makes the turns of a [`scramble`](Self::scramble).
    fn step_back(&self, cube: &mut Cube, next: Option<Turn>, random: &mut Random) -> Option<Turn> {
        let turn = random_turn(next.map(Turn::inverse), random)?;
        *cube = cube.turned(turn);
        Some(turn.inverse())
    }
}

/// The rules of the cube, where a half turn costs 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct QuarterTurnCube;

impl StateSpace for QuarterTurnCube {
    type State = Cube;
    type Move = Turn;

    #[inline]
    fn moves(&self, _: &Cube) -> impl Iterator<Item = Turn> {
        Turn::all()
    }

    #[inline]
    fn apply(&self, cube: &mut Cube, turn: Turn) {
        *cube = cube.turned(turn);
    }

    taquin_core::unguarded_child!();

    #[inline]
    fn is_goal(&self, cube: &Cube) -> bool {
        RubiksCube.is_goal(cube)
    }

    #[inline]
    fn cost(&self, _: &Cube, turn: Turn) -> Cost {
        TurnMetric::Quarter.cost(turn)
    }

    #[inline]
    fn undoes(&self, previous: Turn, next: Turn) -> bool {
        RubiksCube.undoes(previous, next)
    }

    #[inline]
    fn may_follow(&self, previous: Turn, next: Turn) -> bool {
        RubiksCube.may_follow(previous, next)
    }
}

impl Predecessors for QuarterTurnCube {
    fn goals(&self) -> impl Iterator<Item = Cube> {
        std::iter::once(Cube::SOLVED)
    }

    #[inline]
    fn predecessors(&self, cube: &Cube) -> impl Iterator<Item = (Cube, Cost)> {
        Turn::all().map(|turn| (cube.turned(turn), TurnMetric::Quarter.cost(turn)))
    }

    /// The walks are those of [`RubiksCube`], so a half turn is one step.
    fn step_back(&self, cube: &mut Cube, next: Option<Turn>, random: &mut Random) -> Option<Turn> {
        RubiksCube.step_back(cube, next, random)
    }
}

/// A heuristic for [`RubiksCube`] as one for [`QuarterTurnCube`]. No cube needs fewer quarter turns
/// than face turns, and the estimate is rounded up to the parity that all its solutions have.
#[derive(Clone, Debug)]
pub struct InQuarters<H>(pub H);

impl<H: Heuristic<RubiksCube>> Heuristic<QuarterTurnCube> for InQuarters<H> {
    type Memo = ();

    #[inline]
    fn evaluate(&self, _: &QuarterTurnCube, cube: &Cube) -> Estimate {
        TurnMetric::Quarter.next_length(cube, self.0.evaluate(&RubiksCube, cube).cost).into()
    }

    #[inline]
    fn prefetch(&self, _: &QuarterTurnCube, parent: &Cube, turn: Turn, child: &Cube) {
        self.0.prefetch(&RubiksCube, parent, turn, child);
    }

    #[inline(always)]
    fn update_batch(
        &self,
        space: &QuarterTurnCube,
        children: &Children<'_, QuarterTurnCube>,
        estimates: &mut [Estimate],
    ) {
        if self.batching() == Batching::Optional {
            children.iter().for_each(|it| self.prefetch(space, it.parent, it.mv, it.state));
            let pairs = children.iter().zip(estimates);
            return pairs
                .for_each(|(child, estimate)| *estimate = self.evaluate(space, child.state));
        }
        match self.evaluate_batch(space, &Vec::from_iter(children.iter().map(|it| *it.state))) {
            Ok(own) => estimates.copy_from_slice(&own),
            Err(_) => estimates.fill(0.into()),
        }
    }

    fn evaluate_batch(
        &self,
        _: &QuarterTurnCube,
        cubes: &[Cube],
    ) -> Result<Vec<Estimate>, EvaluationError> {
        let in_face_turns = cubes.iter().zip(self.0.evaluate_batch(&RubiksCube, cubes)?);
        Ok(in_face_turns
            .map(|(cube, it)| TurnMetric::Quarter.next_length(cube, it.cost).into())
            .collect())
    }

    /// The parity is each child's own, so values for moves save nothing.
    #[inline]
    fn batching(&self) -> Batching {
        self.0.batching().min(Batching::States)
    }

    #[inline]
    fn check_evaluations(&self) -> Result<(), EvaluationError> {
        self.0.check_evaluations()
    }

    fn is_admissible(&self, _: &QuarterTurnCube) -> bool {
        self.0.is_admissible(&RubiksCube)
    }

    /// Rounding moves two neighbours' estimates at most 2 apart, and by an odd number after a quarter turn.
    fn is_consistent(&self, _: &QuarterTurnCube) -> bool {
        self.0.is_consistent(&RubiksCube)
    }
}
