//! The two ways to count turns.

use taquin_core::Cost;

use crate::{Cube, Turn};

/// What a half turn costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TurnMetric {
    /// Any turn of a face counts 1, as in [`RubiksCube`](crate::RubiksCube).
    #[default]
    Half,
    /// `R2` counts 2, as in [`QuarterTurnCube`](crate::QuarterTurnCube).
    Quarter,
}

impl TurnMetric {
    /// What `turn` counts.
    #[inline]
    pub fn cost(self, turn: Turn) -> Cost {
        1 + Cost::from(self == Self::Quarter && turn.quarters() == 2)
    }

    /// The turns that count 1. They make all the others.
    pub(crate) fn steps(self) -> impl Iterator<Item = Turn> + Clone {
        Turn::all().filter(move |&turn| self.cost(turn) == 1)
    }

    /// Whether the step `next` may come right after the step `previous`. Of all the ways to write
    /// one thing, such as `U D` and `D U`, or `R R` and `R' R'`, this allows one.
    pub(crate) fn may_follow(self, previous: Turn, next: Turn) -> bool {
        let makes_half_turn = self == Self::Quarter && previous == next && next.quarters() == 1;
        makes_half_turn || crate::turn::may_follow(previous.face_index(), next.face_index())
    }

    /// The least length, from `bound` up, that a solution of `cube` can have. A quarter turn swaps
    /// an odd number of corners, so every solution has the parity of their permutation.
    #[inline]
    pub(crate) fn next_length(self, cube: &Cube, bound: Cost) -> Cost {
        match self {
            Self::Half => bound,
            Self::Quarter => bound.saturating_add((bound % 2) ^ Cost::from(cube.is_odd())),
        }
    }

    /// As table names say it.
    pub(crate) fn unit(self) -> &'static str {
        match self {
            Self::Half => "face turns",
            Self::Quarter => "quarter turns",
        }
    }
}

taquin_text::named!(TurnMetric, "a metric": Half = "half", Quarter = "quarter");
