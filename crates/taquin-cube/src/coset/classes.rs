//! Numbering cosets. The corners' twists and tetrads fall into 3,393 classes under the cube's 48
//! symmetries. The edges are ranked by slice as the symmetry that reaches the class shows them.

use super::vectors::{Portable, Vectors};
use crate::coordinates::twisted;
use crate::cube::{Cube, FLIPS, Pieces, inverse};
use crate::stickers::{CORNERS, EDGES, Stickers, motion, stickers_of};

pub(super) const CLASSES: usize = 3393;
pub(super) const SLICINGS: usize = 495 * 70;
const SPLITS: usize = 70;
const TWIST_RANKS: usize = 2187;

/// A turn or reflection of the whole cube.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Symmetry {
    /// What it does to the edges, as if it were a move, and the way back.
    pub(super) forth: Pieces,
    pub(super) back: Pieces,
}

/// Where a symmetry takes each sticker of each corner: to which corner, and which of its stickers.
type CornerMotion = [[(u8, u8); 3]; 8];

fn symmetry(number: usize) -> (Symmetry, CornerMotion) {
    let axes = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]][number / 8];
    let motion = motion(|v| {
        std::array::from_fn(
            |axis| if number >> axis & 1 == 0 { v[axes[axis]] } else { -v[axes[axis]] },
        )
    });
    let mut moved = Stickers::solved();
    moved.apply(&motion);
    let forth = moved.pieces(&EDGES).expect("a symmetry maps edges to edges");
    let stickers = CORNERS.map(stickers_of).concat();
    let image = |sticker: usize| {
        stickers.iter().take_while(|&&other| other != motion[stickers[sticker]]).count() as u8
    };
    let corners = std::array::from_fn(|corner| {
        [0, 1, 2].map(|side| image(3 * corner + side)).map(|to| (to / 3, to % 3))
    });
    (Symmetry { forth, back: inverse(&forth, FLIPS) }, corners)
}

/// The corners as they look after the symmetry, with the faces renamed to suit.
fn conjugate(corners: &Pieces, motion: &CornerMotion) -> Pieces {
    let mut image = Cube::SOLVED.corners;
    for (sides, piece) in motion.iter().zip(corners) {
        let ((position, side), (piece, home_side)) =
            (sides[usize::from(piece / 16)], motion[usize::from(piece % 16)][0]);
        image[usize::from(position)] = piece + 16 * ((3 + side - home_side) % 3);
    }
    image
}

#[derive(Debug)]
pub(super) struct Classes {
    /// Some corners of each class.
    pub(super) representatives: Vec<Pieces>,
    /// For each rank of the corners: 64 times its class, plus the symmetry that makes it from the
    /// class's representative.
    entries: Vec<u32>,
    symmetries: [Symmetry; 64],
    /// Bits as the digits of a number in base 3.
    ternary: [u16; 128],
    split_ranks: [u8; 256],
    /// The rank of the edges' slices is the sum of a part for each six positions.
    low_ranks: [u16; 1 << 12],
    high_ranks: [u16; 1 << 12],
}

/// Six positions' slices: the low bit of each, then the high bit of each.
fn slice_counts(half: usize) -> Option<[u32; 3]> {
    let (low, high) = (half % 64, half / 64);
    (low & high == 0).then(|| [6 - half.count_ones(), low.count_ones(), high.count_ones()])
}

impl Classes {
    pub(super) fn new() -> Self {
        let mut this = Self {
            representatives: Vec::new(),
            entries: vec![u32::MAX; TWIST_RANKS * SPLITS],
            symmetries: [Symmetry::default(); _],
            ternary: std::array::from_fn(|bits| {
                (0..7).map(|place| (bits >> place & 1) as u16 * 3u16.pow(place)).sum()
            }),
            split_ranks: [0; _],
            low_ranks: [0; _],
            high_ranks: [0; _],
        };
        let mut halves = std::collections::HashMap::new();
        for (half, counts) in (0..1 << 12).filter_map(|half| Some((half, slice_counts(half)?))) {
            let alike = halves.entry(counts).or_insert(0);
            this.low_ranks[half] = *alike;
            *alike += 1;
        }
        let mut rank = 0;
        for (half, counts) in (0..1 << 12).filter_map(|half| Some((half, slice_counts(half)?))) {
            this.high_ranks[half] = rank;
            rank += halves.get(&counts.map(|count| 4u32.wrapping_sub(count))).unwrap_or(&0);
        }

        let splits: Vec<usize> = (0..256).filter(|split: &usize| split.count_ones() == 4).collect();
        (0..).zip(&splits).for_each(|(rank, &split)| this.split_ranks[split] = rank);
        let (symmetries, motions): (Vec<_>, Vec<_>) = (0..48).map(symmetry).unzip();
        this.symmetries[..48].copy_from_slice(&symmetries);
        for rank in 0..this.entries.len() {
            if this.entries[rank] == u32::MAX {
                // Only its tetrad matters, so one piece stands for all four.
                let tetrads = std::array::from_fn(|place| if place < 8 { 4 * (splits[rank % SPLITS] >> place & 1) } else { place } as u8);
                let corners = twisted(tetrads, 8, (rank / SPLITS) as u32);
                for (motion, entry) in motions.iter().zip(64 * this.representatives.len() as u32..)
                {
                    let image = this.corner_rank(Portable, &conjugate(&corners, motion));
                    this.entries[image] = entry;
                }
                this.representatives.push(corners);
            }
        }
        assert_eq!(this.representatives.len(), CLASSES);
        this
    }

    #[inline(always)]
    fn corner_rank(&self, vectors: impl Vectors, corners: &Pieces) -> usize {
        let twists = self.ternary[vectors.bits(corners, 4) % 128]
            + 2 * self.ternary[vectors.bits(corners, 5) % 128];
        usize::from(twists) * SPLITS + usize::from(self.split_ranks[vectors.bits(corners, 2) % 256])
    }

    /// What [`split`](Self::split) takes. It is apart so that it can be prefetched.
    #[inline(always)]
    pub(super) fn entry(&self, vectors: impl Vectors, corners: &Pieces) -> &u32 {
        &self.entries[self.corner_rank(vectors, corners)]
    }

    #[inline(always)]
    pub(super) fn split(&self, entry: u32) -> (usize, &Symmetry) {
        (entry as usize / 64, &self.symmetries[entry as usize % 64])
    }

    /// From the two halves of the slices, each as [`slice_counts`] reads it.
    #[inline(always)]
    pub(super) fn slicing(&self, low: usize, high: usize) -> usize {
        usize::from(self.low_ranks[low % (1 << 12)])
            + usize::from(self.high_ranks[high % (1 << 12)])
    }

    /// The number of a cube's entry, in a table that knows the flips of `flips` edges.
    #[inline(always)]
    pub(super) fn index(
        &self,
        vectors: impl Vectors,
        entry: u32,
        edges: &Pieces,
        flips: u32,
    ) -> u64 {
        let (class, Symmetry { forth, back }) = self.split(entry);
        let edges = vectors.product(&vectors.product(forth, edges, FLIPS), back, FLIPS);
        let (first, second) = (vectors.bits(&edges, 2), vectors.bits(&edges, 3));
        let slicing = self.slicing((first % 64) | second << 6, (first >> 6 & 63) | second & !63);
        ((class * SLICINGS + slicing) as u64) << flips
            | vectors.bits(&edges, 4) as u64 & ((1 << flips) - 1)
    }
}
