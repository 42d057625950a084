//! Numbering exactly the solvable positions of a puzzle whose pieces all differ.
//!
//! Each is one choice from each level of the group's [`Chain`], and those choices
//! are the digits of its rank.

use smallvec::SmallVec;
use taquin_rank::group::Chain;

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
    chain: Chain,
    /// The bases of the levels in their order, and then the other slots.
    slots: Vec<Slot>,
    byte_of_point: Vec<u8>,
    pub(super) size: u64,
}

impl Members {
    /// `None` if there are too many.
    pub(super) fn new(rules: &Rules, chain: &Chain) -> Option<Self> {
        let size = chain.size()?;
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
        Some(Self { chain: chain.clone(), slots, byte_of_point, size })
    }

    pub(super) fn rank(&self, bytes: &[u8]) -> Option<u64> {
        let mut points = SmallVec::<[u16; 64]>::from_elem(0, self.slots.len());
        let points = points.as_mut_slice();
        for (point, slot) in points.iter_mut().zip(&self.slots) {
            *point = slot.point_of_byte[usize::from(bytes[slot.number])]?;
        }
        let rank = self.chain.rank(0, points)?;
        let mut others = points.iter().zip(&self.slots).skip(self.chain.levels.len());
        others.all(|(&point, slot)| point == slot.point).then_some(rank)
    }

    pub(super) fn unrank(&self, rank: u64, bytes: &mut [u8]) {
        let mut points: SmallVec<[u16; 64]> = self.slots.iter().map(|slot| slot.point).collect();
        self.chain.apply(0..self.chain.levels.len(), rank, &mut points);
        for (slot, point) in self.slots.iter().zip(points) {
            bytes[slot.number] = self.byte_of_point[usize::from(point)];
        }
    }
}
