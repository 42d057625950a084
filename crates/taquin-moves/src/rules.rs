//! All the rules of a sliding puzzle, in one value.

use taquin_board::{Board, Goal, Shape};
use taquin_core::{Cost, Error, ReplayError, replay};

use crate::{BlankMove, Costs, MoveSet, RuledPuzzle, SlideMetric, SlidingPuzzle};

/// A goal, a move set, a metric and costs. Whatever they are, a start is a [`Board`] and a solution is
/// the blank's steps. A search runs in the [`variant`](Self::variant) if there is one, and otherwise in
/// the faster [`puzzle`](Self::puzzle).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    goal: Goal,
    puzzle: SlidingPuzzle,
    numbered: SlidingPuzzle,
    variant: Option<RuledPuzzle>,
}

impl Rules {
    /// The rules for boards of `shape`. Slides, costs and repeated tiles need the usual four moves.
    pub fn new(
        shape: Shape,
        goal: &Goal,
        moves: MoveSet,
        metric: SlideMetric,
        costs: &Costs,
    ) -> Result<Self, Error> {
        let numbered = SlidingPuzzle::new(goal.board(shape)?, moves);
        let puzzle = match goal {
            Goal::Picture(picture) => SlidingPuzzle::of_picture(picture, moves),
            _ => numbered.clone(),
        };
        let is_variant =
            puzzle.has_alike_tiles() || metric != SlideMetric::Single || *costs != Costs::Unit;
        if is_variant && moves != MoveSet::USUAL {
            return Err(Error::Conflict(format!(
                "slides, costs and repeated tiles need the moves U,D,L,R, not {moves}"
            )));
        }
        let variant =
            is_variant.then(|| RuledPuzzle::new(shape, goal, metric, costs)).transpose()?;
        Ok(Self { goal: goal.spelled_out(shape)?, puzzle, numbered, variant })
    }

    /// The size of the boards.
    pub fn shape(&self) -> Shape {
        self.puzzle.shape()
    }

    /// The goal, as a board or a picture.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The state space of single steps that cost 1.
    pub fn puzzle(&self) -> &SlidingPuzzle {
        &self.puzzle
    }

    /// The same, as if no tiles looked alike.
    pub fn numbered(&self) -> &SlidingPuzzle {
        &self.numbered
    }

    /// The state space of slides, if there are slides as moves, costs or tiles that look alike.
    pub fn variant(&self) -> Option<&RuledPuzzle> {
        self.variant.as_ref()
    }

    /// What counts as one move.
    pub fn metric(&self) -> SlideMetric {
        self.variant().map_or(SlideMetric::Single, RuledPuzzle::metric)
    }

    /// What a step of `tile` costs as a move of its own.
    pub fn cost_of(&self, tile: u16) -> Cost {
        self.variant().map_or(1, |variant| variant.cost_of(tile))
    }

    /// Checks that the blank's `steps` solve `board`, and returns their cost.
    pub fn replay(&self, board: &Board, steps: &[BlankMove]) -> Result<Cost, ReplayError> {
        match self.variant() {
            Some(variant) => variant.replay(board, steps),
            None => replay(&self.numbered, board, steps),
        }
    }

    /// Whether a player would see no difference.
    pub fn look_same(&self, one: &Board, other: &Board) -> bool {
        match self.variant() {
            Some(variant) => {
                one.blank() == other.blank() && variant.layout(one) == variant.layout(other)
            }
            None => one == other,
        }
    }
}
