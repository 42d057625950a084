//! Listing the solvable positions, by breadth-first search from the goal, where they are few.

use std::collections::VecDeque;

use bitvec::vec::BitVec;
use rustc_hash::FxHashSet;
use taquin_core::{Meter, Ranked, Stop};
use twox_hash::XxHash3_64;

use crate::position::Position;
use crate::rules::Rules;

/// The search goes to its end if the arrangements, or the members of the group, are at most so many.
const MOST_ENUMERATED: u64 = 1 << 22;
/// Otherwise the positions may still be few. It gives up after making so many bytes of them, which
/// takes some tenths of a second.
const MOST_BYTES_ON_CHANCE: u64 = 64 << 20;

enum Seen {
    Ranks(BitVec),
    /// Of 128 bits, so that no two positions share one.
    Hashes(FxHashSet<[u64; 2]>),
}

fn hash(position: &Position) -> [u64; 2] {
    [1, 2].map(|seed| XxHash3_64::oneshot_with_seed(seed, position.bytes()))
}

impl Seen {
    fn contains(&self, puzzle: &impl Ranked<State = Position>, position: &Position) -> bool {
        match self {
            Self::Ranks(bits) => puzzle.rank(position).is_some_and(|rank| bits[rank as usize]),
            Self::Hashes(hashes) => hashes.contains(&hash(position)),
        }
    }

    /// Returns whether it is new.
    fn insert(&mut self, puzzle: &impl Ranked<State = Position>, position: &Position) -> bool {
        match self {
            Self::Ranks(bits) => {
                puzzle.rank(position).is_some_and(|it| !bits.replace(it as usize, true))
            }
            Self::Hashes(hashes) => hashes.insert(hash(position)),
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Ranks(bits) => bits.len() / 8,
            Self::Hashes(hashes) => hashes.capacity() * size_of::<[u64; 2]>(),
        }
    }
}

/// The search, as far as it has come.
pub(crate) struct Reachable {
    seen: Seen,
    /// The pieces of each position that is still to be expanded.
    open: VecDeque<u8>,
    slots: usize,
    /// How many more children it may make.
    children_left: u64,
}

impl Reachable {
    pub(crate) fn new(
        puzzle: &impl Ranked<State = Position>,
        rules: &Rules,
        group_size: Option<u64>,
    ) -> Self {
        let is_few = |count: &u64| *count <= MOST_ENUMERATED;
        let ranks = puzzle.size().filter(is_few);
        let mut seen = match ranks {
            Some(ranks) => Seen::Ranks(BitVec::repeat(false, ranks as usize)),
            None => Seen::Hashes(FxHashSet::default()),
        };
        let goal = &rules.goal;
        seen.insert(puzzle, goal);
        let on_chance = MOST_BYTES_ON_CHANCE / goal.bytes().len() as u64;
        let children_left = ranks.or(group_size.filter(is_few)).map_or(on_chance, |_| u64::MAX);
        let slots = rules.layout.slots();
        Self { seen, open: goal.bytes()[..slots].to_vec().into(), slots, children_left }
    }

    /// The answer for `position`, if the search has come to one. `Some(None)` means that it has given up.
    pub(crate) fn verdict(
        &self,
        puzzle: &impl Ranked<State = Position>,
        position: &Position,
    ) -> Option<Option<bool>> {
        let is_seen = self.seen.contains(puzzle, position);
        match is_seen || self.open.is_empty() {
            true => Some(Some(is_seen)),
            false => (self.children_left == 0).then_some(None),
        }
    }

    /// Expands one position, while there is no verdict.
    pub(crate) fn step(
        &mut self,
        puzzle: &impl Ranked<State = Position>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let slots = self.slots;
        let position = Position::new(&Vec::from_iter(self.open.drain(..slots)));
        for child in puzzle.moves(&position).map(|mv| puzzle.child(&position, mv)) {
            if self.seen.insert(puzzle, &child) {
                self.open.extend(&child.bytes()[..slots]);
            }
        }
        let children = puzzle.moves(&position).count() as u64;
        self.children_left = self.children_left.saturating_sub(children);
        meter.count(1, children)?;
        meter.hold(self.seen.bytes() + self.open.capacity())
    }
}
