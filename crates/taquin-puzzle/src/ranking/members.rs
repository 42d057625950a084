//! Numbering exactly the solvable positions of a puzzle whose pieces all differ.
//!
//! Each is one choice from each level of the group's [chain](crate::chain), and those choices
//! are the digits of its rank.

use smallvec::SmallVec;

use crate::chain::Chain;
use crate::layout::Arrival;
use crate::permutation::Permutation;
use crate::rules::Rules;

struct Digit {
    place_of: Vec<Option<u16>>,
    bringing: Vec<Permutation>,
    undoing: Vec<Permutation>,
}

struct Slot {
    number: usize,
    /// Its point of twist 0.
    point: u16,
    /// For each byte that it may hold, the point of the goal that this shows.
    point_of_byte: [Option<u16>; 256],
}

pub(crate) struct Members {
    digits: Vec<Digit>,
    /// The bases of the levels in their order, and then the other slots.
    slots: Vec<Slot>,
    byte_of_point: Vec<u8>,
    size: u64,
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
            for &slot in orbit {
                for point in (0..layout.set_of(slot).orientations).map(|it| layout.point(slot, it))
                {
                    point_of_byte[usize::from(byte_of_point[point])] = Some(point as u16);
                }
            }
            let point = |slot| layout.point(slot, 0) as u16;
            slots.extend(orbit.iter().map(|&it| Slot {
                number: it,
                point: point(it),
                point_of_byte,
            }));
        }
        // A base is the first point that some member moves, so it is one of twist 0.
        let depth =
            |slot: &Slot| chain.levels.iter().position(|it| it.base == usize::from(slot.point));
        slots.sort_by_key(|slot| depth(slot).unwrap_or(usize::MAX));

        let digits = chain.levels.iter().map(|level| Digit {
            place_of: level.place_of.clone(),
            bringing: level.bringing.clone(),
            undoing: level.undoing.clone(),
        });
        Some(Self { digits: digits.collect(), slots, byte_of_point, size })
    }

    pub(super) fn size(&self) -> u64 {
        self.size
    }

    pub(super) fn rank(&self, bytes: &[u8]) -> Option<u64> {
        let mut points = SmallVec::<[u16; 64]>::from_elem(0, self.slots.len());
        let points = points.as_mut_slice();
        for (point, slot) in points.iter_mut().zip(&self.slots) {
            *point = slot.point_of_byte[usize::from(bytes[slot.number])]?;
        }
        let mut rank = 0;
        for (depth, digit) in self.digits.iter().enumerate() {
            let place = digit.place_of[usize::from(points[depth])]?;
            rank = rank * digit.undoing.len() as u64 + u64::from(place);
            let undoing = digit.undoing[usize::from(place)].sources();
            points[depth + 1..].iter_mut().for_each(|point| *point = undoing[usize::from(*point)]);
        }
        let mut others = points.iter().zip(&self.slots).skip(self.digits.len());
        others.all(|(&point, slot)| point == slot.point).then_some(rank)
    }

    pub(super) fn unrank(&self, mut rank: u64, bytes: &mut [u8]) {
        let mut points: SmallVec<[u16; 64]> = self.slots.iter().map(|slot| slot.point).collect();
        for digit in self.digits.iter().rev() {
            let radix = digit.bringing.len() as u64;
            let bringing = digit.bringing[(rank % radix) as usize].sources();
            rank /= radix;
            points.iter_mut().for_each(|point| *point = bringing[usize::from(*point)]);
        }
        for (slot, point) in self.slots.iter().zip(points) {
            bytes[slot.number] = self.byte_of_point[usize::from(point)];
        }
    }
}
