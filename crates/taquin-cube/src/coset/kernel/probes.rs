//! Looking up many cubes at once.
//!
//! A *probe* is one lookup. It reads memory twice, and the second address depends on the first
//! read: the corners' class, and then the table's word. Each read is prefetched and left alone
//! while other probes are worked on:
//!
//! ```text
//! step n        begin probe n:         rank its corners, and prefetch their class
//!               locate probe n - 8:    read its class, rank its edges, and prefetch its word
//! afterwards    the caller reads the words, in the same order
//! ```

use taquin_core::prefetch;
use taquin_core::vector::Vectors;

use super::candidates::Candidate;
use crate::Cube;
use crate::coset::classes::Membership;
use crate::coset::filter::{Filter, Masks, Word};
use crate::coset::numbering::Numbering;
use crate::coset::table::CosetTable;
use crate::pieces::{AT_HOME, Pieces};

/// How many probes are begun while one waits for its class.
const LEAD: usize = 8;

/// A lookup under way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe<'a> {
    edges: Pieces,
    corners: &'a Membership,
    /// These two are known once it is located.
    word: &'a Word,
    key: u32,
}

impl Probe<'_> {
    const FILLER: Self =
        Self { edges: AT_HOME, corners: &Membership::UNKNOWN, word: &[0; 8], key: 0 };

    /// Whether its cube may be as near as `masks` asks.
    #[inline(always)]
    pub(super) fn meets(&self, masks: &Masks) -> bool {
        masks.admits(u64::from_le_bytes(*self.word), self.key)
    }
}

/// The parts of a [`CosetTable`] that probes read.
#[derive(Clone, Copy, Debug)]
pub(super) struct TableView<'a> {
    numbering: &'a Numbering,
    filter: Filter<'a>,
}

impl<'a> TableView<'a> {
    pub(super) fn new(table: &'a CosetTable) -> Self {
        Self { numbering: &table.numbering, filter: table.filter() }
    }

    /// A probe for the cube of each candidate, with its word on the way from memory.
    #[inline(always)]
    pub(super) fn probe_all<'s>(
        &self,
        vectors: impl Vectors,
        candidates: &[Candidate],
        storage: &'s mut Vec<Probe<'a>>,
        cube_of: impl Fn(&Candidate) -> Cube,
    ) -> &'s [Probe<'a>] {
        if storage.len() < candidates.len() {
            storage.resize(candidates.len(), Probe::FILLER);
        }
        let probes = &mut storage[..candidates.len()];
        for step in 0..candidates.len() + LEAD {
            if let Some(candidate) = candidates.get(step) {
                self.begin(vectors, &cube_of(candidate), &mut probes[step]);
            }
            // In the first steps this wraps round, and finds no probe.
            if let Some(probe) = probes.get_mut(step.wrapping_sub(LEAD)) {
                self.locate(vectors, probe);
            }
        }
        probes
    }

    #[inline(always)]
    fn begin(&self, vectors: impl Vectors, cube: &Cube, probe: &mut Probe<'a>) {
        probe.corners = self.numbering.classes.membership(vectors, &cube.corners);
        probe.edges = cube.edges;
        prefetch(probe.corners);
    }

    #[inline(always)]
    fn locate(&self, vectors: impl Vectors, probe: &mut Probe<'a>) {
        let entry = self.numbering.entry_from(vectors, *probe.corners, &probe.edges);
        probe.word = self.filter.fetch(entry);
        probe.key = entry.key;
    }
}
