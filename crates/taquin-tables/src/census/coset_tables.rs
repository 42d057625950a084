//! Where each move takes each coset, in two small tables.
//!
//! A chain of stabilisers splits a member of the group into `t · c · h`: a choice `t` from its first levels,
//! `c` from the middle ones and `h` from the last few, which make a subgroup of at most 128 members. The
//! members with one `t` are a *block*, and those with one `t · c` are a coset. A move `m` acts on the left:
//!
//! ```text
//! m · t = t' · s          the table of blocks; s is in the subgroup of the middle and last levels
//! s · c = c' · h'         the table of cosets, which is the same for every block
//! ```
//!
//! So `m` takes all of `t · c · h` to `t' · c' · (h' · h)`. The split is where the two tables together are
//! smallest. For 13 pancakes there are 1.2 million blocks of 42 cosets of 120 stacks.

use std::ops::Range;

use taquin_core::Meter;
use taquin_rank::group::{Chain, Permutation};

use super::counter::{Halt, sum_of_jobs};
use crate::pages::Pages;

/// A coset's bits fit in the table of one byte shuffle.
pub(super) const MOST_IN_COSET: usize = 128;
/// So that an entry of the table of cosets fits in 16 bits.
const MOST_COSETS: u64 = (1 << 16) / MOST_IN_COSET as u64;
const MOST_STATES: u64 = 1 << 44;
const ENTRIES_PER_JOB: usize = 1 << 14;

/// For each node, the node that each move leads to, and what the move does to the group's member.
pub(super) type Graph = Vec<Vec<(usize, Permutation)>>;

/// The group, and how its chain is split. A state is numbered by its node, block, coset and place in that.
pub(super) struct Split {
    /// With each permutation inverted. The states hold inverses, so that moves act on their left.
    graph: Graph,
    chain: Chain,
    /// The levels that choose the coset in a block.
    middle: Range<usize>,
    pub(super) coset_size: usize,
    pub(super) cosets_per_block: usize,
    blocks_per_node: usize,
    points: usize,
    /// The most moves that a node has.
    pub(super) branching: usize,
}

/// Where a move takes a block: the number of `t'` plus 1, or 0 for no move; and the number of `s`.
pub(super) type BlockEntry = [u32; 2];

impl Split {
    /// `None` if the states are far too many for any machine.
    pub(super) fn new(points: usize, mut graph: Graph) -> Option<Self> {
        graph.iter_mut().flatten().for_each(|(_, change)| *change = change.inverse());
        let generators = Vec::from_iter(graph.iter().flatten().map(|(_, change)| change.clone()));
        let chain = Chain::of_at_most(generators, MOST_STATES / graph.len().max(1) as u64)?;
        let below = |level: usize| chain.sizes().skip(level).product::<u64>();
        let last = (0..=chain.levels.len()).find(|&level| below(level) <= MOST_IN_COSET as u64)?;
        let branching = graph.iter().map(Vec::len).max()?.max(1);
        let cosets = |first: usize| below(first) / below(last);
        let blocks = |first: usize| below(0) / below(first) * graph.len() as u64;
        let entries = |&first: &usize| {
            below(first) * cosets(first) + blocks(first).saturating_mul(branching as u64) * 2
        };
        let first = (0..=last).filter(|&it| cosets(it) <= MOST_COSETS).min_by_key(entries)?;
        let blocks = u32::try_from(blocks(first)).ok().filter(|&it| it < u32::MAX)?;
        Some(Self {
            middle: first..last,
            coset_size: below(last) as usize,
            cosets_per_block: cosets(first) as usize,
            blocks_per_node: blocks as usize / graph.len(),
            points,
            branching,
            graph,
            chain,
        })
    }

    pub(super) fn blocks(&self) -> usize {
        self.graph.len() * self.blocks_per_node
    }

    pub(super) fn block_size(&self) -> usize {
        self.cosets_per_block * self.coset_size
    }

    pub(super) fn states(&self) -> u64 {
        self.blocks() as u64 * self.block_size() as u64
    }

    pub(super) fn bytes_of_block_table(&self) -> u64 {
        self.blocks() as u64 * (self.branching * size_of::<BlockEntry>()) as u64
    }

    pub(super) fn bytes_of_coset_table(&self) -> u64 {
        (self.block_size() * self.cosets_per_block * size_of::<u16>()) as u64
    }

    /// The node and the member of the state with this number.
    pub(super) fn state(&self, number: u64) -> (usize, Permutation) {
        let size = self.states() / self.graph.len() as u64;
        ((number / size) as usize, self.member(0, number % size).inverse())
    }

    /// The member with this `rank` among those of the levels from `depth` on.
    fn member(&self, depth: usize, rank: u64) -> Permutation {
        let mut sources = Vec::from_iter((0..self.points).map(|point| point as u16));
        self.chain.apply(depth..self.chain.levels.len(), rank, &mut sources);
        sources.into_iter().map(usize::from).collect()
    }

    /// The images of the bases from `levels.start` on, under the choice `rank` from `levels`.
    fn images(&self, levels: Range<usize>, rank: usize) -> Vec<u16> {
        let bases = self.chain.levels[levels.start..].iter().map(|level| level.base as u16);
        let mut images = Vec::from_iter(bases);
        self.chain.apply(levels, rank as u64, &mut images);
        images
    }

    /// The rank of `left` times the member with these `images`, among those of the levels from `depth` on.
    #[inline]
    fn product(&self, depth: usize, left: &Permutation, images: &[u16]) -> u64 {
        // Each level at least doubles the group.
        let mut product = [0; MOST_STATES.ilog2() as usize];
        let product = &mut product[..images.len()];
        for (product, &image) in product.iter_mut().zip(images) {
            *product = left.sources()[usize::from(image)];
        }
        self.chain.rank(depth, product).expect("a product of members is a member")
    }

    /// For each block, a [`BlockEntry`] for each move.
    pub(super) fn block_table(&self, meter: &mut Meter<'_>) -> Result<Pages, Halt> {
        let mut pages = Pages::zeroed(self.bytes_of_block_table())?;
        let entries: &mut [BlockEntry] = bytemuck::cast_slice_mut(pages.bytes_mut());
        let block_size = self.block_size() as u64;
        fill_rows(entries, self.branching, meter, |block, row| {
            let images = self.images(0..self.middle.start, block % self.blocks_per_node);
            for (entry, (node, change)) in
                row.iter_mut().zip(&self.graph[block / self.blocks_per_node])
            {
                let rank = self.product(0, change, &images);
                let block = node * self.blocks_per_node + (rank / block_size) as usize;
                *entry = [block as u32 + 1, (rank % block_size) as u32];
            }
        })?;
        Ok(pages)
    }

    /// For each `s` and `c`, the number of `c'` times [`MOST_IN_COSET`], plus that of `h'`.
    pub(super) fn coset_table(&self, meter: &mut Meter<'_>) -> Result<Vec<u16>, Halt> {
        let (first, coset_size) = (self.middle.start, self.coset_size as u16);
        let cosets = 0..self.cosets_per_block;
        let cosets = Vec::from_iter(cosets.map(|coset| self.images(self.middle.clone(), coset)));
        let mut entries = vec![0; self.block_size() * cosets.len()];
        fill_rows(&mut entries, cosets.len(), meter, |rank, row| {
            let left = self.member(first, rank as u64);
            for (entry, images) in row.iter_mut().zip(&cosets) {
                let rank = self.product(first, &left, images) as u16;
                *entry = rank / coset_size * MOST_IN_COSET as u16 + rank % coset_size;
            }
        })?;
        Ok(entries)
    }

    /// For each `h`, the number of `h' · h`, where `h'` has the number `left`.
    pub(super) fn products_in_coset(&self, left: usize) -> impl Iterator<Item = usize> {
        let last = self.middle.end..self.chain.levels.len();
        let left = self.member(last.start, left as u64);
        (0..self.coset_size).map(move |right| {
            self.product(last.start, &left, &self.images(last.clone(), right)) as usize
        })
    }
}

fn fill_rows<T: Send>(
    entries: &mut [T],
    row_len: usize,
    meter: &mut Meter<'_>,
    fill: impl Fn(usize, &mut [T]) + Sync,
) -> Result<(), Halt> {
    let rows = ENTRIES_PER_JOB.div_ceil(row_len);
    let jobs = entries.chunks_mut(rows * row_len).enumerate();
    let work = |(job, entries): (usize, &mut [T]), _: &mut Meter<'_>| {
        entries.chunks_mut(row_len).zip(job * rows..).for_each(|(row, number)| fill(number, row));
        Ok(0)
    };
    sum_of_jobs(jobs, meter, work).map(drop)
}
