//! Numbering a puzzle's positions, in whichever of two ways wastes less.

mod arrangements;
mod members;

use taquin_core::{Control, Ranked};

use crate::position::Position;
use crate::puzzle::Puzzle;
pub(crate) use arrangements::{Arrangements, Tracked};
use members::Members;

pub(crate) enum Ranking {
    /// Quick, but it numbers unsolvable positions too.
    Arrangements(Arrangements),
    Members(Members),
}

impl Puzzle {
    fn ranking(&self) -> Option<&Ranking> {
        let choose = || {
            let has_look_alikes = self.rules.groups.has_look_alikes;
            let chain = (!has_look_alikes).then(|| self.chain(&Control::new()).ok()?).flatten();
            let members = chain.and_then(|chain| Members::new(self, chain));
            match (Arrangements::new(self, &Tracked::all(self)), members) {
                (Some(all), Some(members)) if all.size() / 2 > members.size() => {
                    Some(Ranking::Members(members))
                }
                (Some(all), _) => Some(Ranking::Arrangements(all)),
                (None, members) => members.map(Ranking::Members),
            }
        };
        self.rules.ranking.get_or_init(choose).as_ref()
    }
}

impl Ranked for Puzzle {
    fn size(&self) -> Option<u64> {
        Some(match self.ranking()? {
            Ranking::Arrangements(all) => all.size(),
            Ranking::Members(members) => members.size(),
        })
    }

    #[inline]
    fn rank(&self, position: &Position) -> Option<u64> {
        if position.blocks.len() != self.shuffles.width() {
            return None;
        }
        match self.ranking()? {
            Ranking::Arrangements(all) => all.rank(position.bytes()),
            Ranking::Members(members) => members.rank(position.bytes()),
        }
    }

    fn unrank(&self, rank: u64) -> Option<Position> {
        self.size().filter(|&size| rank < size)?;
        let mut position = Position::new(self.goal().bytes());
        match self.ranking()? {
            Ranking::Arrangements(all) => all.unrank(rank, position.bytes_mut()),
            Ranking::Members(members) => members.unrank(rank, position.bytes_mut()),
        }
        Some(position)
    }
}
