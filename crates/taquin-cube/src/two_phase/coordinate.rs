//! Parts of a cube as small numbers, and the small tables of a phase that solves three such parts.

use taquin_core::{Control, TableError};
use taquin_rank::{MultisetDigits, Permutations, push_digit};
use taquin_tables::store::check_interruption;

use crate::pieces::{SLICE_BIT, number, orientation};
use crate::{Cube, Turn, TurnMetric};

pub(super) const TWIST_COUNT: usize = 2187;
pub(super) const FLIP_COUNT: usize = 2048;
pub(super) const SLICE_COUNT: usize = 495;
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
fn order(pieces: &[u8]) -> usize {
    let count = pieces.len() as u8;
    let downwards = pieces.iter().rev().map(|&piece| count - 1 - number(piece) % count);
    Permutations::rank_unchecked(pieces.len(), downwards) as usize
}

pub(super) const CORNERS: Key = |cube| order(&cube.corners[..8]);
/// The edges of U and D.
pub(super) const EDGES: Key = |cube| order(&cube.edges[..8]);
pub(super) const SLICE: Key = |cube| order(&cube.edges[8..12]);

/// All that a phase must bring to 0. In the first they are the twists, the flips and the slice's
/// places; in the second, three permutations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Coordinates {
    pub(super) corners: u16,
    pub(super) edges: u16,
    pub(super) slice: u16,
}

impl Coordinates {
    /// Those of the first phase.
    pub(super) fn first(cube: &Cube) -> Self {
        let [corners, edges, slice] =
            [twists(cube), flips(cube), slice_places(cube)].map(|it| it as u16);
        Self { corners, edges, slice }
    }

    /// Those of the second.
    #[inline]
    pub(super) fn second(cube: &Cube) -> Self {
        Self { corners: CORNERS(cube) as u16, edges: EDGES(cube) as u16, slice: SLICE(cube) as u16 }
    }
}

/// What each turn does to each value of a [`Key`].
type MoveTable = Vec<[u16; TURN_COUNT]>;

/// The move tables of a phase, and the least costs of solving the slice with the corners and with
/// the edges.
#[derive(Debug)]
pub(super) struct Phase {
    corners: MoveTable,
    edges: MoveTable,
    slice: MoveTable,
    corners_and_slice: Vec<u8>,
    edges_and_slice: Vec<u8>,
}

impl Phase {
    /// Each of `keys` comes with the number of its values under `turns`. No other turn may be looked up.
    pub(super) fn new(
        keys: [(Key, usize); 3],
        turns: &[Turn],
        metric: TurnMetric,
        control: &Control,
    ) -> Result<Self, TableError> {
        let [corners, edges, slice] = keys.map(|(key, count)| {
            let row = |cube: &Cube| {
                let mut row = [0; TURN_COUNT];
                turns.iter().for_each(|&turn| row[turn.index()] = key(&cube.turned(turn)) as u16);
                row
            };
            Vec::from_iter(examples(key, count, turns).iter().map(row))
        });
        // A turn that two cheaper ones make would shorten no distance.
        let has_quarters = |turn: Turn| turns.contains(&Turn::of_face(turn.face_index(), 1));
        let is_step = |&turn: &Turn| metric.cost(turn) == 1 || !has_quarters(turn);
        let steps = Vec::from_iter(turns.iter().copied().filter(is_step));
        let corners_and_slice = distances([&corners, &slice], &steps, metric, control)?;
        let edges_and_slice = distances([&edges, &slice], &steps, metric, control)?;
        Ok(Self { corners, edges, slice, corners_and_slice, edges_and_slice })
    }

    #[inline(always)]
    pub(super) fn after(&self, coordinates: Coordinates, turn: Turn) -> Coordinates {
        Coordinates {
            corners: self.corners[usize::from(coordinates.corners)][turn.index()],
            edges: self.edges[usize::from(coordinates.edges)][turn.index()],
            slice: self.slice[usize::from(coordinates.slice)][turn.index()],
        }
    }

    /// It is 0 only if all three are 0.
    #[inline(always)]
    pub(super) fn lower_bound(&self, Coordinates { corners, edges, slice }: Coordinates) -> u8 {
        let index = |part: u16| usize::from(part) * self.slice.len() + usize::from(slice);
        self.corners_and_slice[index(corners)].max(self.edges_and_slice[index(edges)])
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

/// The least cost of bringing two coordinates to 0 together, with a row for each value of the first.
fn distances(
    [first, second]: [&MoveTable; 2],
    turns: &[Turn],
    metric: TurnMetric,
    control: &Control,
) -> Result<Vec<u8>, TableError> {
    let mut distances = vec![UNSEEN; first.len() * second.len()];
    distances[0] = 0;
    // A turn costs at most 2, so three lists hold all that is still to be expanded.
    let mut due = [vec![(0, 0)], Vec::new(), Vec::new()];
    for distance in 0..UNSEEN - 2 {
        let pairs: Vec<(u16, u16)> = std::mem::take(&mut due[usize::from(distance) % 3]);
        for &turn in turns {
            check_interruption(control)?;
            let farther = distance + metric.cost(turn) as u8;
            for &(one, other) in &pairs {
                let one = first[usize::from(one)][turn.index()];
                let other = second[usize::from(other)][turn.index()];
                let known = &mut distances[usize::from(one) * second.len() + usize::from(other)];
                if farther < *known {
                    *known = farther;
                    due[usize::from(farther) % 3].push((one, other));
                }
            }
        }
    }
    Ok(distances)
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
