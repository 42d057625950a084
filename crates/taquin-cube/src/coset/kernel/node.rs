//! A node of the search, and the choice of the end at which it grows.

use super::choices::{Choices, End, LastTurn, MovePruning};
use crate::{Cube, Turn};

/// What is left to solve between the two ends of a solution. Its arrays are indexed by [`End`].
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// The cube and its inverse.
    pub(super) cubes: [Cube; 2],
    /// Whether the table would admit each with a turn less.
    pub(super) has_slack: [bool; 2],
    pub(super) last_turns: [LastTurn; 2],
    /// With `turn` and `parent`, the step that made this node. The root's mean nothing.
    pub(super) end: End,
    pub(super) turn: Turn,
    pub(super) parent: u32,
    /// The number of the [prefix](super::prefixes) that it lies under, if the search has any.
    pub(super) prefix: u32,
}

impl Node {
    pub(super) const NO_PREFIX: u32 = u32::MAX;

    pub(super) fn root(start: &Cube) -> Self {
        Self {
            cubes: [*start, start.inverse()],
            has_slack: [true; 2],
            last_turns: [LastTurn::NONE; 2],
            end: End::Near,
            turn: Turn::of_face(0, 1),
            parent: 0,
            prefix: Self::NO_PREFIX,
        }
    }

    /// A bound of 0 does not show this: it holds for the whole subgroup.
    #[inline]
    pub(super) fn is_solved(&self) -> bool {
        self.cubes[0] == Cube::SOLVED
    }

    /// The end that is cheaper to grow, and all the turns that may be added there.
    #[inline(always)]
    pub(super) fn growth(&self, pruning: &MovePruning) -> (End, Choices) {
        const ENDS: [End; 2] = [End::Near, End::Far];
        let choices = ENDS.map(|end| pruning.after(end, self.last_turns[end.index()]));
        // Unless the other cube has slack, half turns fail without a probe, and most faces at
        // their first.
        let [near_probes, far_probes] = ENDS
            .map(|end| choices[end.index()].face_count << u8::from(self.has_slack[end.other()]));
        let end = if far_probes < near_probes { End::Far } else { End::Near };
        (end, choices[end.index()])
    }
}
