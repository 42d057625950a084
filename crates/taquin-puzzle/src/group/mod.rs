//! The group that a puzzle's moves generate: its size, and which positions can be solved.

mod solvability;

use std::fmt;
use std::sync::Mutex;
use std::time::Duration;

use num_bigint::BigUint;
use taquin_core::{Control, Meter, StateSpace};
use taquin_tables::TableError;
use taquin_tables::store::check_interruption;

use crate::chain::Chain;
use crate::layout::SlotLayout;
use crate::parts::Part;
use crate::position::Position;
use crate::puzzle::Puzzle;
use crate::reachable::Reachable;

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

/// The groups of a puzzle and of its parts. Each is worked out when it is first needed.
pub(crate) struct Groups {
    whole: Option<Part>,
    /// A position is unsolvable if any of these parts is.
    parts: Vec<Part>,
    pub(crate) has_look_alikes: bool,
    /// It is begun where the groups leave a position open.
    reachable: Mutex<Option<Reachable>>,
}

impl Groups {
    pub(crate) fn new(layout: &SlotLayout, orbits: &[Vec<usize>], goal: &[u8]) -> Self {
        let is_distinct = |&orbit: &usize| {
            let set = layout.set_of(orbits[orbit][0]);
            let mut is_seen = [false; 256];
            orbits[orbit].iter().map(|&slot| goal[slot]).all(|piece| {
                let is_new = !std::mem::replace(&mut is_seen[set.kind(piece)], true);
                is_new && (set.orientations == 1 || set.twist(piece).is_some())
            })
        };
        let all = 0..orbits.len();
        let distinct: Vec<usize> = all.clone().filter(is_distinct).collect();
        let has_look_alikes = distinct.len() < orbits.len();
        let together = Some(distinct).filter(|distinct| distinct.len() > 1);
        let parts = all.clone().map(|orbit| vec![orbit]).chain(together);
        let parts = parts.filter(|chosen| chosen.len() < orbits.len());
        Self {
            whole: Part::new(layout, orbits, all.collect()),
            parts: parts.filter_map(|chosen| Part::new(layout, orbits, chosen)).collect(),
            has_look_alikes,
            reachable: Mutex::new(None),
        }
    }
}

impl Puzzle {
    /// The chain is kept like a table, so it heeds no limit, but only an interruption.
    pub(crate) fn chain(&self, control: &Control) -> Result<Option<&Chain>, TableError> {
        let Some(whole) = &self.rules.groups.whole else { return Ok(None) };
        let control = &control.clone().with_time_limit(Duration::MAX).with_node_limit(u64::MAX);
        let chain = whole.chain(self, &mut Meter::start(control));
        chain.map(Some).or_else(|_| check_interruption(control).map(|()| None))
    }

    /// Whether its own moves made `position` from the goal.
    pub(crate) fn is_scrambled_goal(&self, position: &Position) -> bool {
        position.made_by == self.rules.fingerprint || self.is_goal(position)
    }

    /// The size of the group of the moves. Unless pieces look alike, that is the number of solvable
    /// positions. It is `None` above 600 pieces, each counted once for each orientation.
    ///
    /// It fails only if `control` interrupts it.
    pub fn group_size(&self, control: &Control) -> Result<Option<GroupSize>, TableError> {
        Ok(self.chain(control)?.map(|chain| GroupSize(chain.sizes().product())))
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
