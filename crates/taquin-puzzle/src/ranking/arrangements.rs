//! Numbering every way to place and twist some kinds of pieces within their orbits.
//!
//! Kind by kind, the slots that it takes among those still free are one digit of the rank. The
//! twists of the tracked pieces, slot by slot, are the rest.

use taquin_core::vector::Instructions;
use taquin_rank::{MultisetDigits, pop_digit, push_digit};

use crate::rules::Rules;

/// Placing more kinds than this would overflow the rank, since 21! does.
const MOST_KINDS: usize = 20;
/// The two last masks: of the pieces that fill the slots left over, and of those of other orbits.
const FILLER: u8 = MOST_KINDS as u8;
const STRAY: u8 = FILLER + 1;

/// The pieces of one kind in one orbit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tracked {
    pub(crate) orbit: usize,
    kind: usize,
}

impl Tracked {
    /// Every kind of every orbit, in the order of their first slots in the goal.
    pub(crate) fn all(rules: &Rules) -> Vec<Self> {
        let mut all = Vec::new();
        for (orbit, slots) in rules.orbits.iter().enumerate() {
            let first = all.len();
            for &slot in slots {
                let kind = rules.layout.set_of(slot).kind(rules.goal.bytes()[slot]);
                let tracked = Self { orbit, kind };
                if !all[first..].contains(&tracked) {
                    all.push(tracked);
                }
            }
        }
        all
    }
}

/// What a byte means to the rank.
#[derive(Clone, Copy, Debug)]
struct Meaning {
    /// The place of its kind among those that are placed, or `FILLER` or `STRAY`.
    mask: u8,
    twist: u8,
    /// The number of twists that are told apart.
    twists: u8,
}

#[derive(Clone, Copy, Debug)]
struct PlacedKind {
    byte: u8,
    count: usize,
    /// The number of ways to place it.
    radix: u64,
}

#[derive(Clone, Debug)]
struct Orbit {
    slots: Vec<usize>,
    meanings: [Meaning; 256],
    placed: Vec<PlacedKind>,
    filler: u8,
    twist_step: u8,
    /// The number of ways to twist its tracked pieces.
    twistings: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Arrangements {
    orbits: Vec<Orbit>,
    pub(crate) size: u64,
    instructions: Instructions,
}

impl Arrangements {
    /// `None` if there are too many, or an orbit is too large. Kinds of one orbit must be adjacent.
    pub(crate) fn new(rules: &Rules, tracked: &[Tracked]) -> Option<Self> {
        let orbits = tracked.chunk_by(|one, next| one.orbit == next.orbit);
        let orbits: Vec<Orbit> = orbits.map(|it| Orbit::new(rules, it)).collect::<Option<_>>()?;
        let mut radices = orbits
            .iter()
            .flat_map(|it| it.placed.iter().map(|kind| kind.radix).chain([it.twistings]));
        let size = radices.try_fold(1, u64::checked_mul)?;
        Some(Self { orbits, size, instructions: Instructions::best() })
    }

    /// `None` if some piece is in the wrong orbit.
    #[inline]
    pub(crate) fn rank(&self, bytes: &[u8]) -> Option<u64> {
        self.instructions.run(
            #[inline(always)]
            || {
                let mut rank = 0;
                for orbit in &self.orbits {
                    rank = orbit.push_digits(rank, bytes)?;
                }
                Some(rank)
            },
        )
    }

    /// Arranges the tracked orbits of `bytes`. Pieces that are not tracked all become one of them.
    pub(crate) fn unrank(&self, mut rank: u64, bytes: &mut [u8]) {
        self.orbits.iter().rev().for_each(|orbit| orbit.pop_digits(&mut rank, bytes));
    }
}

impl Orbit {
    fn new(rules: &Rules, tracked: &[Tracked]) -> Option<Self> {
        let slots = Some(&rules.orbits[tracked[0].orbit])
            .filter(|it| it.len() <= MultisetDigits::MOST_PLACES)?;
        let set = rules.layout.set_of(slots[0]);
        let goal: Vec<usize> = slots.iter().map(|&it| set.kind(rules.goal.bytes()[it])).collect();
        let count = |kind: usize| goal.iter().filter(|&&other| other == kind).count();
        let tracked: Vec<usize> = tracked.iter().map(|it| it.kind).collect();

        // With every kind tracked, the commonest needs no digit: it takes the slots that are left.
        let commonest = || tracked.iter().max_by_key(|&&kind| count(kind));
        let filler = *goal.iter().find(|kind| !tracked.contains(kind)).or_else(commonest)?;
        let kinds: Vec<usize> = tracked.iter().copied().filter(|&kind| kind != filler).collect();
        if kinds.len() > MOST_KINDS {
            return None;
        }
        let mut free = slots.len();
        let place = |&kind: &usize| {
            let radix = MultisetDigits::radix(free, count(kind));
            free -= count(kind);
            PlacedKind { byte: set.byte_of(kind), count: count(kind), radix }
        };

        let mut meanings = [Meaning { mask: STRAY, twist: 0, twists: 1 }; 256];
        for byte in set.bytes().filter(|&byte| goal.contains(&set.kind(byte))) {
            let kind = set.kind(byte);
            let twist = set.twist(byte).filter(|_| tracked.contains(&kind));
            meanings[usize::from(byte)] = Meaning {
                mask: kinds.iter().position(|&it| it == kind).map_or(FILLER, |place| place as u8),
                twist: twist.unwrap_or(0) as u8,
                twists: twist.map_or(1, |_| set.orientations as u8),
            };
        }
        let twists = |&kind: &usize| u64::from(meanings[usize::from(set.byte_of(kind))].twists);
        Some(Self {
            slots: slots.clone(),
            placed: kinds.iter().map(place).collect(),
            filler: set.byte_of(filler),
            twist_step: set.oriented_kinds as u8,
            twistings: goal.iter().map(twists).try_fold(1, u64::checked_mul)?,
            meanings,
        })
    }

    #[inline(always)]
    fn push_digits(&self, mut rank: u64, bytes: &[u8]) -> Option<u64> {
        let mut masks = [0u64; STRAY as usize + 1];
        let mut twisting = 0u64;
        for (index, &slot) in self.slots.iter().enumerate() {
            let Meaning { mask, twist, twists } = self.meanings[usize::from(bytes[slot])];
            masks[usize::from(mask)] |= 1 << index;
            twisting = push_digit(twisting, twists.into(), twist.into());
        }
        let mut digits = MultisetDigits::new(self.slots.len());
        for (kind, mask) in self.placed.iter().zip(masks) {
            rank = push_digit(rank, kind.radix, digits.rank(kind.count, mask)?);
        }
        (masks[usize::from(STRAY)] == 0).then(|| push_digit(rank, self.twistings, twisting))
    }

    fn pop_digits(&self, rank: &mut u64, bytes: &mut [u8]) {
        let mut twisting = pop_digit(rank, self.twistings);
        let mut digits = [0; MOST_KINDS];
        for (digit, kind) in digits.iter_mut().zip(&self.placed).rev() {
            *digit = pop_digit(rank, kind.radix);
        }
        self.slots.iter().for_each(|&slot| bytes[slot] = self.filler);
        let mut places = MultisetDigits::new(self.slots.len());
        for (&digit, kind) in digits.iter().zip(&self.placed) {
            places.unrank(kind.count, digit, |index| bytes[self.slots[index]] = kind.byte);
        }
        for &slot in self.slots.iter().rev().filter(|_| self.twistings > 1) {
            let twists = self.meanings[usize::from(bytes[slot])].twists;
            bytes[slot] += pop_digit(&mut twisting, twists.into()) as u8 * self.twist_step;
        }
    }
}

#[cfg(test)]
mod tests {
    use taquin_core::Ranked;

    /// Stored tables are indexed by them.
    #[test]
    fn the_ranks_keep_their_order() {
        let definition = crate::Definition::new()
            .with_set("beads", 7, 3)
            .with_set("pegs", 4, 2)
            .with_goal("beads", "1 2 2 3 4+? 4+? 4+?")
            .with_move("L", "beads(1+2 2+1 3 4) pegs(1+1 2)")
            .with_move("R", "beads(4+2 5 6+1 7) pegs(2 3 4)");
        let puzzle = definition.build().unwrap();
        let mut hash = 0u64;
        for rank in (0..puzzle.size().unwrap()).step_by(9973) {
            let position = puzzle.unrank(rank).unwrap();
            assert_eq!(puzzle.rank(&position), Some(rank));
            for byte in puzzle.text(&position).bytes() {
                hash = hash.wrapping_mul(1_000_003).wrapping_add(byte.into());
            }
        }
        assert_eq!(hash, 0xf7088797fbdd65fa);
    }
}
