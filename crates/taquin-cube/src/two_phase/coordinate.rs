//! Parts of a cube as small numbers, and the distances of two such parts together.

use taquin_core::Control;
use taquin_rank::{MultisetDigits, Permutations, push_digit};
use taquin_tables::TableError;
use taquin_tables::store::check_interruption;

use crate::pieces::{SLICE_BIT, number, orientation};
use crate::{Cube, Turn, TurnMetric};

const TURN_COUNT: usize = 18;
const UNSEEN: u8 = u8::MAX;

/// The number of a cube's part. Its value after a turn must depend only on its value before.
pub(super) type Key = fn(&Cube) -> usize;

#[inline]
fn orientations(pieces: &[u8], radix: u64) -> usize {
    pieces.iter().fold(0, |rank, &piece| push_digit(rank, radix, orientation(piece).into()))
        as usize
}

/// The corners' twists, as seven digits in base 3.
pub(super) fn twists(cube: &Cube) -> usize {
    orientations(&cube.corners[..7], 3)
}

/// The edges' flips, as eleven bits.
pub(super) fn flips(cube: &Cube) -> usize {
    orientations(&cube.edges[..11], 2)
}

/// Which four positions hold the middle slice's edges, as one of 495 numbers. At home they give 0.
pub(super) fn slice_places(cube: &Cube) -> usize {
    let is_of_slice = |piece| u64::from(number(piece) >> SLICE_BIT == 2);
    let from_the_end =
        cube.edges[..12].iter().fold(0, |mask, &piece| mask << 1 | is_of_slice(piece));
    MultisetDigits::new(12).rank(4, from_the_end).expect("the slice has four edges") as usize
}

/// The rank of the permutation of the corners, of the edges of U and D, or of those of the slice. It
/// is read from the end, with the numbers counted downwards, so pieces in order give 0.
#[inline]
pub(super) fn order(pieces: &[u8]) -> usize {
    let count = pieces.len() as u8;
    let downwards = pieces.iter().rev().map(|&piece| count - 1 - number(piece) % count);
    Permutations::rank_unchecked(pieces.len(), downwards) as usize
}

/// What each turn does to a [`Key`], whose values are those that some turns reach from 0.
#[derive(Debug)]
pub(super) struct Coordinate {
    after: Vec<[u16; TURN_COUNT]>,
}

impl Coordinate {
    /// `key` must have `count` values under `turns`. No other turn may be looked up.
    pub(super) fn new(key: Key, count: usize, turns: &[Turn]) -> Self {
        let row = |cube: &Cube| {
            let mut row = [0; TURN_COUNT];
            turns.iter().for_each(|&turn| row[turn.index()] = key(&cube.turned(turn)) as u16);
            row
        };
        Self { after: examples(key, count, turns).iter().map(row).collect() }
    }

    pub(super) fn count(&self) -> usize {
        self.after.len()
    }

    #[inline(always)]
    pub(super) fn after(&self, value: u16, turn: Turn) -> u16 {
        self.after[usize::from(value)][turn.index()]
    }
}

/// A cube for each of the `count` values of `key`.
pub(super) fn examples(key: Key, count: usize, turns: &[Turn]) -> Vec<Cube> {
    let mut examples = vec![None; count];
    let mut found = vec![Cube::SOLVED];
    examples[key(&Cube::SOLVED)] = Some(Cube::SOLVED);
    let mut next = 0;
    while found.len() < count {
        for &turn in turns {
            let cube = found[next].turned(turn);
            if examples[key(&cube)].replace(cube).is_none() {
                found.push(cube);
            }
        }
        next += 1;
    }
    examples.into_iter().flatten().collect()
}

/// The least cost of bringing two coordinates to 0 together.
#[derive(Debug)]
pub(super) struct PairDistances {
    distances: Vec<u8>,
    second_count: usize,
}

impl PairDistances {
    pub(super) fn new(
        pair: [&Coordinate; 2],
        turns: &[Turn],
        metric: TurnMetric,
        control: &Control,
    ) -> Result<Self, TableError> {
        let [first, second] = pair;
        let second_count = second.count();
        let mut distances = vec![UNSEEN; first.count() * second_count];
        distances[0] = 0;
        // A turn costs at most 2, so three lists hold all that is still to be expanded.
        let mut due = [vec![(0, 0)], Vec::new(), Vec::new()];
        for distance in 0..UNSEEN - 2 {
            let pairs = std::mem::take(&mut due[usize::from(distance) % 3]);
            for &turn in turns {
                check_interruption(control)?;
                let farther = distance + metric.cost(turn) as u8;
                for &(one, other) in &pairs {
                    let next = (first.after(one, turn), second.after(other, turn));
                    let known =
                        &mut distances[usize::from(next.0) * second_count + usize::from(next.1)];
                    if farther < *known {
                        *known = farther;
                        due[usize::from(farther) % 3].push(next);
                    }
                }
            }
        }
        Ok(Self { distances, second_count })
    }

    #[inline(always)]
    pub(super) fn of(&self, first: u16, second: u16) -> u8 {
        self.distances[usize::from(first) * self.second_count + usize::from(second)]
    }
}

#[cfg(test)]
mod tests {
    use taquin_rank::Permutations;

    use super::*;
    use crate::pieces::{AT_HOME, ORIENTATION_BIT, Pieces};

    /// The first `count` in some order and orientations, which `seed` chooses.
    fn mixed(count: usize, radix: u64, seed: u64) -> Pieces {
        let orders = Permutations::new(count).unwrap();
        let order = orders.unrank(seed * 1_000_003 % orders.count()).unwrap();
        let mut pieces = AT_HOME;
        for (piece, &item) in pieces.iter_mut().zip(&order[..]) {
            *piece = item as u8 | (((seed >> item) % radix) as u8) << ORIENTATION_BIT;
        }
        pieces
    }

    /// Stored tables are indexed by them.
    #[test]
    fn the_coordinates_keep_their_values() {
        let values = (0..5000).flat_map(|seed| {
            let cube = Cube { corners: mixed(8, 3, seed), edges: mixed(12, 2, seed) };
            let slice = order(&mixed(4, 1, seed).map(|piece| piece + 8)[..4]);
            [twists(&cube), flips(&cube), slice_places(&cube), order(&cube.corners[..8]), slice]
        });
        let hash = values.fold(0u64, |hash, it| hash.wrapping_mul(1_000_003) ^ it as u64);
        assert_eq!(hash, 0x2cfbb68135b8e16a);
    }
}
