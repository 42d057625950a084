//! A coordinate as a state space.

use taquin_core::{Cost, Predecessors, Ranked, StateSpace};

/// A numbering of part of the cube.
pub(crate) trait Coordinate {
    /// The values run from 0 up to this.
    fn count(&self) -> u32;
    /// The solved cube's value.
    fn solved(&self) -> u32;
    /// The value after each turn.
    fn neighbours(&self, value: u32) -> impl Iterator<Item = u32>;
}

/// A coordinate as a state space, for the table builder. Turns can be undone, so a value's
/// predecessors are its successors.
pub(crate) struct Space<C>(pub(crate) C);

impl<C: Coordinate> StateSpace for Space<C> {
    type State = u32;
    /// The value that the turn leads to.
    type Move = u32;

    fn moves(&self, &value: &u32) -> impl Iterator<Item = u32> {
        self.0.neighbours(value)
    }

    fn apply(&self, value: &mut u32, next: u32) {
        *value = next;
    }

    taquin_core::unguarded_child!();

    fn is_goal(&self, &value: &u32) -> bool {
        value == self.0.solved()
    }
}

impl<C: Coordinate> Ranked for Space<C> {
    fn size(&self) -> Option<u64> {
        Some(self.0.count().into())
    }

    fn rank(&self, &value: &u32) -> Option<u64> {
        Some(value.into())
    }

    fn unrank(&self, rank: u64) -> Option<u32> {
        rank.try_into().ok()
    }
}

impl<C: Coordinate> Predecessors for Space<C> {
    fn goals(&self) -> impl Iterator<Item = u32> {
        std::iter::once(self.0.solved())
    }

    fn predecessors(&self, &value: &u32) -> impl Iterator<Item = (u32, Cost)> {
        self.0.neighbours(value).map(|earlier| (earlier, 1))
    }
}
