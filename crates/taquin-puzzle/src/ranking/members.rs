//! Numbering exactly the solvable positions of a puzzle whose pieces all differ.
//!
//! Each is one choice from each level of the group's [`Chain`], and those choices
//! are the digits of its rank.

use smallvec::SmallVec;
use taquin_rank::group::{Chain, Level};
use taquin_rank::pop_digit;

use crate::layout::Arrival;
use crate::rules::Rules;

struct Slot {
    number: usize,
    /// Its point of twist 0.
    point: u16,
    /// For each byte that it may hold, the point of the goal that this shows.
    point_of_byte: [Option<u16>; 256],
}

pub(crate) struct Members {
    levels: Vec<Level>,
    /// The bases of the levels in their order, and then the other slots.
    slots: Vec<Slot>,
    byte_of_point: Vec<u8>,
    pub(super) size: u64,
}

impl Members {
    /// `None` if there are too many.
    pub(super) fn new(rules: &Rules, chain: &Chain) -> Option<Self> {
        let size = chain.sizes().try_fold(1, u64::checked_mul)?;
        let layout = &rules.layout;
        let byte_of = |Arrival { source, twist }| {
            layout.set_of(source).twisted(rules.goal.bytes()[source], twist)
        };
        let byte_of_point: Vec<u8> =
            (0..layout.points()).map(|point| byte_of(layout.locate(point))).collect();

        let mut slots = Vec::new();
        for orbit in &rules.orbits {
            let mut point_of_byte = [None; 256];
            for point in orbit.iter().flat_map(|&slot| layout.points_of(slot)) {
                point_of_byte[usize::from(byte_of_point[point])] = Some(point as u16);
            }
            for &number in orbit {
                slots.push(Slot {
                    number,
                    point: layout.points_of(number).start as u16,
                    point_of_byte,
                });
            }
        }
        // A base is the first point that some member moves, so it is one of twist 0.
        for (depth, level) in chain.levels.iter().enumerate() {
            let base = slots.iter().position(|slot| usize::from(slot.point) == level.base)?;
            slots.swap(depth, base);
        }
        Some(Self { levels: chain.levels.clone(), slots, byte_of_point, size })
    }

    pub(super) fn rank(&self, bytes: &[u8]) -> Option<u64> {
        let mut points = SmallVec::<[u16; 64]>::from_elem(0, self.slots.len());
        let points = points.as_mut_slice();
        for (point, slot) in points.iter_mut().zip(&self.slots) {
            *point = slot.point_of_byte[usize::from(bytes[slot.number])]?;
        }
        let mut rank = 0;
        for (depth, level) in self.levels.iter().enumerate() {
            let place = level.place_of[usize::from(points[depth])]?;
            rank = rank * level.undoing.len() as u64 + u64::from(place);
            let undoing = level.undoing[usize::from(place)].sources();
            points[depth + 1..].iter_mut().for_each(|point| *point = undoing[usize::from(*point)]);
        }
        let mut others = points.iter().zip(&self.slots).skip(self.levels.len());
        others.all(|(&point, slot)| point == slot.point).then_some(rank)
    }

    pub(super) fn unrank(&self, mut rank: u64, bytes: &mut [u8]) {
        let mut points: SmallVec<[u16; 64]> = self.slots.iter().map(|slot| slot.point).collect();
        for level in self.levels.iter().rev() {
            let place = pop_digit(&mut rank, level.bringing.len() as u64);
            let bringing = level.bringing[place as usize].sources();
            points.iter_mut().for_each(|point| *point = bringing[usize::from(*point)]);
        }
        for (slot, point) in self.slots.iter().zip(points) {
            bytes[slot.number] = self.byte_of_point[usize::from(point)];
        }
    }
}
