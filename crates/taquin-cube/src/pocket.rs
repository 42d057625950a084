//! The 2x2x2 cube.

use taquin_core::{Control, Cost, Predecessors, Ranked, SelfAbstraction, StateSpace};

use crate::Turn;
use crate::coordinates::{Coordinate, Corners};
use crate::turn::may_follow;

/// The 2x2x2 cube, small enough to enumerate: 3,674,160 states. One corner is held still, so the
/// moves are the nine turns of U, R and F.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PocketCube(Corners<7>);

/// A position of the [`PocketCube`]. The default is the solved one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PocketState(u32);

impl PocketCube {
    /// Builds the move tables, in some milliseconds.
    pub fn new() -> Self {
        Self(Corners::new(&Control::new()).expect("nothing interrupts a new control"))
    }
}

impl Default for PocketCube {
    fn default() -> Self {
        Self::new()
    }
}

impl StateSpace for PocketCube {
    type State = PocketState;
    type Move = Turn;

    #[inline]
    fn moves(&self, _: &PocketState) -> impl Iterator<Item = Turn> {
        Turn::all().take(Corners::<7>::TURN_COUNT)
    }

    #[inline]
    fn apply(&self, state: &mut PocketState, turn: Turn) {
        state.0 = self.0.neighbours(state.0).nth(turn.index()).unwrap_or(state.0);
    }

    taquin_core::unguarded_child!();

    #[inline]
    fn is_goal(&self, state: &PocketState) -> bool {
        *state == PocketState::default()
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

impl SelfAbstraction for PocketCube {}

impl Ranked for PocketCube {
    fn size(&self) -> Option<u64> {
        Some(self.0.count().into())
    }

    #[inline]
    fn rank(&self, state: &PocketState) -> Option<u64> {
        Some(state.0.into())
    }

    #[inline]
    fn unrank(&self, rank: u64) -> Option<PocketState> {
        (rank < u64::from(self.0.count())).then_some(PocketState(rank as u32))
    }
}

impl Predecessors for PocketCube {
    fn goals(&self) -> impl Iterator<Item = PocketState> {
        std::iter::once(PocketState::default())
    }

    #[inline]
    fn predecessors(&self, state: &PocketState) -> impl Iterator<Item = (PocketState, Cost)> {
        self.0.neighbours(state.0).map(|earlier| (PocketState(earlier), 1))
    }
}
