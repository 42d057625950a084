//! Numbering a puzzle's positions, in whichever of two ways wastes less.

mod arrangements;
mod members;

use taquin_core::Control;

use crate::parts::Groups;
use crate::rules::Rules;
pub(crate) use arrangements::{Arrangements, Tracked};
use members::Members;

pub(crate) enum Ranking {
    /// Quick, but it numbers unsolvable positions too.
    Arrangements(Arrangements),
    Members(Members),
}

impl Ranking {
    /// `None` if both have too many ranks.
    pub(crate) fn new(rules: &Rules, groups: &Groups) -> Option<Self> {
        let all = Arrangements::new(rules, &Tracked::all(rules));
        let chain = (!groups.has_look_alikes).then(|| groups.chain(rules, &Control::new()).ok()?);
        match (all, chain.flatten().and_then(|chain| Members::new(rules, chain))) {
            (Some(all), Some(members)) if all.size / 2 > members.size => {
                Some(Self::Members(members))
            }
            (Some(all), _) => Some(Self::Arrangements(all)),
            (None, members) => members.map(Self::Members),
        }
    }

    pub(crate) fn size(&self) -> u64 {
        match self {
            Self::Arrangements(all) => all.size,
            Self::Members(members) => members.size,
        }
    }

    #[inline]
    pub(crate) fn rank(&self, bytes: &[u8]) -> Option<u64> {
        match self {
            Self::Arrangements(all) => all.rank(bytes),
            Self::Members(members) => members.rank(bytes),
        }
    }

    pub(crate) fn unrank(&self, rank: u64, bytes: &mut [u8]) {
        match self {
            Self::Arrangements(all) => all.unrank(rank, bytes),
            Self::Members(members) => members.unrank(rank, bytes),
        }
    }
}
