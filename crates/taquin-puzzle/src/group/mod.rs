//! The group that a puzzle's moves generate: its size, and which positions can be solved.

mod solvability;

use std::fmt;

use num_bigint::BigUint;
use taquin_core::{Control, Meter, StateSpace};
use taquin_tables::TableError;
use taquin_tables::store::check_interruption;

use crate::position::Position;
use crate::puzzle::Puzzle;

pub(crate) use solvability::Solvability;

/// The number of different permutations that a puzzle's moves make. It prints in full.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GroupSize(BigUint);

impl GroupSize {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        (&self.0).try_into().ok()
    }
}

impl fmt::Display for GroupSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Puzzle {
    /// Whether its own moves made `position` from the goal.
    pub(crate) fn is_scrambled_goal(&self, position: &Position) -> bool {
        position.made_by == self.rules.fingerprint || self.is_goal(position)
    }

    /// The size of the group of the moves. Unless pieces look alike, that is the number of solvable
    /// positions. It is `None` above 600 pieces, each counted once for each orientation.
    ///
    /// It fails only if `control` interrupts it.
    pub fn group_size(&self, control: &Control) -> Result<Option<GroupSize>, TableError> {
        let chain = self.groups.chain(&self.rules, control)?;
        Ok(chain.map(|chain| GroupSize(chain.sizes().product())))
    }

    /// Whether the moves can solve `position`. It is `None` if that is unknown, as it can be where
    /// pieces look alike, where [`group_size`](Self::group_size) is, for another puzzle's position,
    /// or if a limit of `control` is reached first. The next call goes on with the work on the group.
    ///
    /// It fails only if `control` interrupts it.
    pub fn is_solvable(
        &self,
        position: &Position,
        control: &Control,
    ) -> Result<Option<bool>, TableError> {
        let verdict = Solvability::new(self, position).decide(&mut Meter::start(control));
        verdict.or_else(|_| check_interruption(control).map(|()| None))
    }
}
