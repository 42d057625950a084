//! The corners' part of a coset, up to symmetry.
//!
//! A coset knows the corners' twists, and their *split*: which four positions hold the second
//! tetrad.
//!
//! ```text
//! rank = twists * 70 + split
//!        |             the split's place among the bytes with four bits set
//!        seven twists as digits in base 3; they decide the eighth
//! ```
//!
//! The 48 symmetries sort these 153,090 ranks into 3,393 *classes*. The least rank of a class is
//! its *representative*. A table gives each rank's class, and a symmetry that makes that rank from
//! the representative.

use taquin_core::vector::{Portable, Vectors};
use taquin_core::{Control, TableError};
use taquin_tables::store::check_interruption;

use crate::coordinates::twisted;
use crate::pieces::{AT_HOME, ORIENTATION_BIT, Pieces, TETRAD_BIT};
use crate::symmetry::{EdgeSymmetry, SYMMETRIES, Symmetry};

pub(super) const CLASSES: usize = 3393;
const SPLITS: usize = 70;
const TWIST_RANKS: usize = 2187;
/// The values of a [`Membership`]'s six bits of symmetry.
const SYMMETRY_SLOTS: usize = 64;

/// How some corners stand to their class.
///
/// ```text
/// bit   17 ... 6   5 ... 0
///       class      the symmetry that makes them from its representative
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Membership(u32);

impl Membership {
    /// Of no class: what a slot holds before it is filled.
    pub(super) const UNKNOWN: Self = Self(u32::MAX);

    fn new(class: usize, symmetry: usize) -> Self {
        Self((class * SYMMETRY_SLOTS + symmetry) as u32)
    }

    #[inline(always)]
    pub(super) fn class(self) -> usize {
        self.0 as usize / SYMMETRY_SLOTS
    }

    #[inline(always)]
    fn symmetry(self) -> usize {
        self.0 as usize % SYMMETRY_SLOTS
    }
}

/// Ranks corners from three masks of their bits, with no loop over the pieces.
#[derive(Debug)]
struct CornerRanks {
    /// Seven bits, read as the digits of a number in base 3.
    ternary: [u16; 128],
    /// For a bit at each position of the second tetrad, the split's rank.
    split_ranks: [u8; 256],
    /// The reverse of that.
    splits: [u8; SPLITS],
}

impl CornerRanks {
    fn new() -> Self {
        let ternary = std::array::from_fn(|bits| {
            (0..7).map(|place| (bits >> place & 1) as u16 * 3u16.pow(place)).sum()
        });
        let mut split_ranks = [0; 256];
        let mut splits = [0; SPLITS];
        for (rank, split) in (0..=u8::MAX).filter(|split| split.count_ones() == 4).enumerate() {
            split_ranks[usize::from(split)] = rank as u8;
            splits[rank] = split;
        }
        Self { ternary, split_ranks, splits }
    }

    #[inline(always)]
    fn rank(&self, vectors: impl Vectors, corners: &Pieces) -> usize {
        let twisted_once = vectors.bit_mask(*corners, ORIENTATION_BIT) % 128;
        let twisted_twice = vectors.bit_mask(*corners, ORIENTATION_BIT + 1) % 128;
        let twists = self.ternary[twisted_once] + 2 * self.ternary[twisted_twice];
        let split = self.split_ranks[vectors.bit_mask(*corners, TETRAD_BIT) % 256];
        usize::from(twists) * SPLITS + usize::from(split)
    }

    /// Some corners of this rank. Only its tetrad matters, so one piece stands for all four.
    fn unrank(&self, rank: usize) -> Pieces {
        let split = self.splits[rank % SPLITS];
        let mut corners = AT_HOME;
        for (position, corner) in corners[..8].iter_mut().enumerate() {
            *corner = (split >> position & 1) << TETRAD_BIT;
        }
        twisted(corners, 8, (rank / SPLITS) as u32)
    }
}

/// The class of any corners, and the way to its representative.
#[derive(Debug)]
pub(super) struct Classes {
    ranks: CornerRanks,
    /// By rank. It takes 600 KB, too much for the nearest caches.
    memberships: Vec<Membership>,
    /// The corners that stand for each class.
    pub(super) representatives: Vec<Pieces>,
    /// Padded, so that an index needs no check.
    symmetries: [EdgeSymmetry; SYMMETRY_SLOTS],
}

impl Classes {
    /// Each rank that has no class yet begins one, which all its conjugates join.
    pub(super) fn new(control: &Control) -> Result<Self, TableError> {
        let mut symmetries = [EdgeSymmetry::default(); SYMMETRY_SLOTS];
        let mut corner_symmetries = Vec::new();
        for (number, on_edges) in symmetries[..SYMMETRIES].iter_mut().enumerate() {
            check_interruption(control)?;
            let Symmetry { corners, edges } = Symmetry::new(number);
            *on_edges = edges;
            corner_symmetries.push(corners);
        }

        let ranks = CornerRanks::new();
        let mut memberships = vec![Membership::UNKNOWN; TWIST_RANKS * SPLITS];
        let mut representatives = Vec::new();
        for rank in 0..memberships.len() {
            if memberships[rank] == Membership::UNKNOWN {
                check_interruption(control)?;
                let corners = ranks.unrank(rank);
                for (number, symmetry) in corner_symmetries.iter().enumerate() {
                    let image = ranks.rank(Portable, &symmetry.conjugate(&corners));
                    memberships[image] = Membership::new(representatives.len(), number);
                }
                representatives.push(corners);
            }
        }
        assert_eq!(representatives.len(), CLASSES);
        Ok(Self { ranks, memberships, representatives, symmetries })
    }

    /// It is a reference so that it can be prefetched, and read later.
    #[inline(always)]
    pub(super) fn membership(&self, vectors: impl Vectors, corners: &Pieces) -> &Membership {
        &self.memberships[self.ranks.rank(vectors, corners)]
    }

    /// What the symmetry of `membership` does to the edges.
    #[inline(always)]
    pub(super) fn symmetry(&self, membership: Membership) -> &EdgeSymmetry {
        &self.symmetries[membership.symmetry()]
    }
}
