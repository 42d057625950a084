//! All the slots of a puzzle, and the points that its permutations act on.
//!
//! A point is a slot with one orientation, like a sticker of a cube. Numbering the points turns a
//! move that twists pieces into a plain permutation.

use std::ops::Range;

use taquin_rank::group::{Permutation, orbits};

use crate::pieces::Set;

/// Where the piece that ends in a slot comes from, and how far it is twisted on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrival {
    pub(crate) source: usize,
    pub(crate) twist: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct SlotLayout {
    pub(crate) sets: Vec<Set>,
    set_of_slot: Vec<usize>,
    first_point: Vec<usize>,
    slot_of_point: Vec<usize>,
}

impl SlotLayout {
    pub(crate) fn new(sets: Vec<Set>) -> Self {
        let mut set_of_slot = Vec::new();
        let mut first_point = Vec::new();
        let mut slot_of_point = Vec::new();
        for (index, set) in sets.iter().enumerate() {
            for slot in set.slots.clone() {
                set_of_slot.push(index);
                first_point.push(slot_of_point.len());
                slot_of_point.extend(std::iter::repeat_n(slot, set.orientations));
            }
        }
        Self { sets, set_of_slot, first_point, slot_of_point }
    }

    pub(crate) fn slots(&self) -> usize {
        self.set_of_slot.len()
    }

    pub(crate) fn points(&self) -> usize {
        self.slot_of_point.len()
    }

    pub(crate) fn set_of(&self, slot: usize) -> &Set {
        &self.sets[self.set_of_slot[slot]]
    }

    /// The points of `slot`, by twist.
    pub(crate) fn points_of(&self, slot: usize) -> Range<usize> {
        self.first_point[slot]..self.first_point[slot] + self.set_of(slot).orientations
    }

    /// The slot and the twist that make up `point`.
    pub(crate) fn locate(&self, point: usize) -> Arrival {
        let source = self.slot_of_point[point];
        Arrival { source, twist: point - self.first_point[source] }
    }

    /// The permutation with these `arrivals`, each with its slot. Other slots keep their pieces.
    pub(crate) fn permutation(&self, arrivals: &[(usize, Arrival)]) -> Permutation {
        let mut sources = Vec::from_iter(0..self.points());
        for &(slot, Arrival { source, twist }) in arrivals {
            let twisted = self.points_of(source).cycle().skip(twist);
            self.points_of(slot).zip(twisted).for_each(|(point, from)| sources[point] = from);
        }
        sources.into_iter().collect()
    }

    pub(crate) fn arrival(&self, permutation: &Permutation, slot: usize) -> Arrival {
        self.locate(permutation.of(self.first_point[slot]))
    }

    /// What `permutation` makes of `pieces`, a slot at a time. [`shuffles`](crate::shuffles) does
    /// the same faster.
    pub(crate) fn permuted(&self, pieces: &[u8], permutation: &Permutation) -> Vec<u8> {
        let arrive = |slot| {
            let Arrival { source, twist } = self.arrival(permutation, slot);
            self.set_of(slot).twisted(pieces[source], twist)
        };
        (0..self.slots()).map(arrive).collect()
    }

    /// What each point shows: the byte of its slot's piece, twisted as the point is. A permutation moves
    /// these as it moves points, and pieces that look alike show the same.
    pub(crate) fn colours(&self, pieces: &[u8]) -> Vec<u8> {
        let colour = |point| {
            let Arrival { source, twist } = self.locate(point);
            self.set_of(source).twisted(pieces[source], twist)
        };
        (0..self.points()).map(colour).collect()
    }

    /// The first slot of `pieces` whose piece its set lacks in `goal`, or has too few of.
    pub(crate) fn surplus_piece(&self, goal: &[u8], pieces: &[u8]) -> Option<usize> {
        self.sets.iter().find_map(|set| {
            let mut left = [0i16; 256];
            goal[set.slots.clone()].iter().for_each(|&it| left[set.kind(it)] += 1);
            set.slots.clone().find(|&slot| {
                let left = &mut left[set.kind(pieces[slot])];
                *left -= 1;
                *left < 0
            })
        })
    }

    /// The slots, in groups between which `generators` carry no piece.
    pub(crate) fn orbits(&self, generators: &[&Permutation]) -> Vec<Vec<usize>> {
        orbits(self.slots(), |slot| generators.iter().map(move |it| self.arrival(it, slot).source))
    }
}
