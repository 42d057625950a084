//! The 2x2x2 cube.

use taquin_core::{
    Control, Cost, Encodable, Error, Predecessors, Ranked, SelfAbstraction, StateSpace,
};

use crate::coordinates::{Coordinate, Corners};
use crate::encoding::{VALUES, arranged, invalid, value};
use crate::pieces::{AT_HOME, orientation};
use crate::stickers::CORNERS;
use crate::turn::may_follow;
use crate::{CubeError, Turn};

/// The 2x2x2 cube, small enough to enumerate: 3,674,160 states. One corner is held still, so the
/// moves are the nine turns of U, R and F.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PocketCube(Corners<7>);

/// A position of the [`PocketCube`]. The default is the solved one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PocketState(u32);

impl PocketState {
    /// What is in each position, as in the first 8 of a [cube's pieces](crate::Cube::pieces). The last is
    /// the corner that is held still, so it is always 7.
    pub fn pieces(&self) -> [u8; 8] {
        let corners = Corners::<7>::unrank(self.0);
        std::array::from_fn(|position| value(corners[position], 8))
    }

    /// The state with these [`pieces`](Self::pieces), if turns can solve it.
    pub fn from_pieces(pieces: &[u8]) -> Result<Self, Error> {
        Self::from_values(pieces)
    }

    fn from_values(values: &[impl Copy + Into<u16>]) -> Result<Self, Error> {
        if values.len() != CORNERS.len() {
            let found = values.len();
            return Err(invalid(format!("a 2x2x2 cube has 8 pieces, but {found} were given")));
        }
        let corners = arranged(values.iter().map(|&value| value.into()), &CORNERS)?;
        if corners[7] != AT_HOME[7] {
            Err(invalid("the corner DBL is held still, so the last number must be 7".into()))
        } else if corners.into_iter().map(orientation).sum::<u8>() % 3 != 0 {
            Err(CubeError::TwistedCorner.into())
        } else {
            Ok(Self(Corners::<7>::rank(&corners)))
        }
    }
}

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

/// A row is the state's [`pieces`](PocketState::pieces). The moves are the first nine of [`Turn::all`].
impl Encodable for PocketCube {
    fn row_len(&self) -> usize {
        CORNERS.len()
    }

    fn value_count(&self) -> usize {
        VALUES.into()
    }

    fn encode(&self, state: &PocketState, row: &mut [u16]) {
        row.iter_mut().zip(state.pieces()).for_each(|(place, value)| *place = value.into());
    }

    fn decode(&self, row: &[u16]) -> Result<PocketState, Error> {
        PocketState::from_values(row)
    }

    fn all_moves(&self) -> impl Iterator<Item = Turn> {
        Turn::all().take(Corners::<7>::TURN_COUNT)
    }
}
