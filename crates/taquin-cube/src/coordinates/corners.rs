//! The corners as a number.
//!
//! ```text
//! value = order * 3^(N - 1) + twists
//!         |                   the twists as digits in base 3, the first position's lowest
//!         the lexicographic rank of the N corners' permutation
//! ```
//!
//! The twists add up to a multiple of 3, so the last is left out. What a turn does to the order
//! does not depend on the twists, nor the other way round, so two small move tables serve.

use taquin_core::{Control, TableError};
use taquin_rank::Permutations;
use taquin_tables::store::check_interruption;

use super::space::Coordinate;
use crate::cube::TURNS;
use crate::pieces::{AT_HOME, Pieces, TWISTS, number, orientation, oriented, product};

/// `corners`, which are untwisted, with the first `count` twisted as `rank` says.
pub(crate) fn twisted(mut corners: Pieces, count: usize, rank: u32) -> Pieces {
    let mut total = 0;
    for (position, corner) in (0..).zip(&mut corners[..count - 1]) {
        let twist = (rank / 3u32.pow(position) % 3) as u8;
        *corner = oriented(*corner, twist);
        total += twist;
    }
    corners[count - 1] = oriented(corners[count - 1], (3 - total % 3) % 3);
    corners
}

/// The order and twists of the first `N` corners, under the turns that leave the others alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Corners<const N: usize> {
    /// A row for each order: the order after each turn.
    order_turns: Vec<u16>,
    /// A row for each rank of the twists: their rank after each turn.
    twist_turns: Vec<u16>,
}

impl<const N: usize> Corners<N> {
    const TWIST_COUNT: u32 = 3u32.pow(N as u32 - 1);
    /// The last corner is the one that U, R and F do not move.
    pub(crate) const TURN_COUNT: usize = if N == 8 { 18 } else { 9 };

    /// Builds the move tables.
    pub(crate) fn new(control: &Control) -> Result<Self, TableError> {
        let mut order_turns = Vec::new();
        for rank in 0..Self::orders().count() {
            check_interruption(control)?;
            let values = Self::values_after_turns(Self::in_order(rank));
            order_turns.extend(values.map(|value| (value / Self::TWIST_COUNT) as u16));
        }
        let mut twist_turns = Vec::new();
        for rank in 0..Self::TWIST_COUNT {
            let values = Self::values_after_turns(twisted(AT_HOME, N, rank));
            twist_turns.extend(values.map(|value| (value % Self::TWIST_COUNT) as u16));
        }
        Ok(Self { order_turns, twist_turns })
    }

    /// Inlined, this is a constant, and ranking with it unrolls.
    #[inline(always)]
    fn orders() -> Permutations {
        Permutations::partial(N, N).expect("a cube has few corners")
    }

    /// Untwisted corners in the order of `rank`.
    fn in_order(rank: u64) -> Pieces {
        let order = Self::orders().unrank(rank).expect("the rank is in range");
        std::array::from_fn(|place| order.get(place).map_or(place as u8, |&piece| piece as u8))
    }

    fn values_after_turns(corners: Pieces) -> impl Iterator<Item = u32> {
        let turns = TURNS[..Self::TURN_COUNT].iter();
        turns.map(move |turn| Self::rank(&product(&corners, &turn.corners, TWISTS)))
    }

    /// The value of a cube's corners.
    #[inline]
    pub(crate) fn rank(corners: &Pieces) -> u32 {
        let order: [u16; N] = std::array::from_fn(|place| number(corners[place]).into());
        let twists = corners[..N - 1].iter().map(|&piece| u32::from(orientation(piece)));
        let twists = twists.rev().fold(0, |rank, twist| 3 * rank + twist);
        Self::orders().rank(&order).unwrap_or(0) as u32 * Self::TWIST_COUNT + twists
    }

    /// The corners that have this `value`.
    pub(crate) fn unrank(value: u32) -> Pieces {
        twisted(Self::in_order((value / Self::TWIST_COUNT).into()), N, value % Self::TWIST_COUNT)
    }

    /// The value after the turn of this index.
    #[inline]
    pub(crate) fn turned(&self, value: u32, turn: usize) -> u32 {
        let after =
            |turns: &[u16], rank: u32| u32::from(turns[rank as usize * Self::TURN_COUNT + turn]);
        after(&self.order_turns, value / Self::TWIST_COUNT) * Self::TWIST_COUNT
            + after(&self.twist_turns, value % Self::TWIST_COUNT)
    }
}

impl<const N: usize> Coordinate for Corners<N> {
    fn count(&self) -> u32 {
        (self.order_turns.len() / Self::TURN_COUNT) as u32 * Self::TWIST_COUNT
    }

    fn solved(&self) -> u32 {
        0
    }

    #[inline]
    fn neighbours(&self, value: u32) -> impl Iterator<Item = u32> {
        let row =
            |rank: u32| rank as usize * Self::TURN_COUNT..(rank as usize + 1) * Self::TURN_COUNT;
        let orders = &self.order_turns[row(value / Self::TWIST_COUNT)];
        let twists = &self.twist_turns[row(value % Self::TWIST_COUNT)];
        let pairs = orders.iter().zip(twists);
        pairs.map(|(&order, &twist)| u32::from(order) * Self::TWIST_COUNT + u32::from(twist))
    }
}
