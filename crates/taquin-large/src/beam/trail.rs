//! A state as its last 64 moves, and a board that walks from one state to another.

use crate::grid::{Cell, Grid};
use crate::scramble::Direction;

pub(crate) const TRAIL_MOVES: usize = 64;

/// Two bits a move, the latest lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, packed(8))]
pub(crate) struct Trail(u128);

impl Trail {
    #[inline(always)]
    pub(crate) fn then(self, direction: Direction) -> Self {
        Self(self.0 << 2 | u128::from(direction))
    }

    /// The trail before the latest move, which began with `oldest`.
    pub(crate) fn parent(self, oldest: Direction) -> Self {
        Self(self.0 >> 2 | u128::from(oldest) << (2 * TRAIL_MOVES - 2))
    }

    /// The move that was made `age` moves before the latest.
    #[inline(always)]
    pub(crate) fn before(self, age: usize) -> Direction {
        (self.0 >> (2 * age)) as u8 & 3
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct State {
    pub(crate) trail: Trail,
    pub(super) hash: u64,
    pub(super) lasting: i32,
    pub(crate) rank: i32,
    pub(crate) blank: Cell,
}

/// A board, and the state that it shows.
#[derive(Clone, Debug)]
pub(crate) struct Cursor {
    pub(crate) grid: Grid,
    pub(crate) trail: Trail,
}

impl Cursor {
    /// Goes to another state of the same depth, by way of their last common ancestor. `all` is as
    /// for [`Grid::slide`].
    #[inline(always)]
    pub(crate) fn go_to(&mut self, target: Trail, all: bool) {
        let apart = (u128::BITS - (self.trail.0 ^ target.0).leading_zeros()).div_ceil(2) as usize;
        let mut undone = self.trail.0;
        for _ in 0..apart {
            self.grid.slide(!undone as u8, all);
            undone >>= 2;
        }
        for age in (0..apart).rev() {
            self.grid.slide(target.before(age), all);
        }
        self.trail = target;
    }

    pub(crate) fn advance(&mut self, direction: Direction, all: bool) {
        self.grid.slide(direction, all);
        self.trail = self.trail.then(direction);
    }
}
