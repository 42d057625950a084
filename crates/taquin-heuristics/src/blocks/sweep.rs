//! Breadth-first search over blocks, in a bit an entry.
//!
//! Moves are reversible, so a neighbour of an entry at depth `d - 1` is at depth `d - 2`, `d - 1`
//! or `d`. Each move changes the parity of the set, which rules out `d - 1`. That leaves
//!
//! ```text
//! frontier(d) = neighbours(frontier(d - 1)) without frontier(d - 2)
//! ```
//!
//! The blocks of one parity hold the even depths, and the others the odd ones. So one bit for each
//! entry holds both frontiers, and depth `d` overwrites depth `d - 2`. Each block gathers its own
//! entries from its neighbours, which needs no queue, no lock and no record of the earlier depths.

use taquin_core::vector::Instructions;
use taquin_core::{Control, parallel, prefetch};
use taquin_tables::store::{Pages, check_interruption};
use taquin_tables::{Distribution, TableError};

use super::grid::Cells;
use super::numbering::Blocks;
use super::reorder::Shift;
use crate::interruption::check_now_and_then;

const WORDS_PER_JOB: usize = 1 << 14;
/// A block takes time even if it has few words.
const MOST_BLOCKS_PER_JOB: usize = 1 << 12;

/// Visits the index of each bit that is set.
#[inline(always)]
pub(crate) fn set_bits(words: &[u64], mut visit: impl FnMut(usize)) {
    for (index, &word) in words.iter().enumerate() {
        let mut word = word;
        while word != 0 {
            visit(index * 64 + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

/// A move into a block.
///
/// ```text
///  31                                  6 5     0
/// | the block of the other side it left | shift |
/// ```
#[derive(Clone, Copy)]
struct Edge(u32);

impl Edge {
    fn new(source: usize, shift: Shift) -> Self {
        Self((source * Shift::COUNT + shift.0) as u32)
    }

    #[inline(always)]
    fn source(self) -> usize {
        self.0 as usize / Shift::COUNT
    }

    #[inline(always)]
    fn shift(self) -> Shift {
        Shift(self.0 as usize % Shift::COUNT)
    }
}

/// The blocks of one parity, numbered from 0, and the moves into them.
struct Graph {
    /// The number, among all blocks, of its first.
    first_block: usize,
    sets: Vec<Cells>,
    edges: Vec<Edge>,
    /// Where each block's edges start, and then where the last one's end.
    edge_starts: Vec<u32>,
}

impl Graph {
    fn new(blocks: &Blocks, parity: usize, control: &Control) -> Result<Self, TableError> {
        let grid = blocks.grid;
        let other_first = blocks.first_of_parity(1 - parity);
        let mut sets = Vec::with_capacity(blocks.counts[parity]);
        let mut edges = Vec::new();
        let mut edge_starts = vec![0];
        for set in grid.sets(blocks.tiles).filter(|&set| grid.parity(set) == parity) {
            for region in grid.regions(set) {
                check_now_and_then(sets.len(), control)?;
                // Each move out of the block, reversed, is a move into it.
                grid.moves(set, region).for_each(|(from, to)| {
                    let other = set ^ 1 << from ^ 1 << to;
                    let source = blocks.block(blocks.record(other), from) - other_first;
                    edges.push(Edge::new(source, Shift::of_step(other, to, from)));
                });
                sets.push(set);
                edge_starts.push(edges.len() as u32);
            }
        }
        Ok(Self { first_block: blocks.first_of_parity(parity), sets, edges, edge_starts })
    }

    #[inline(always)]
    fn edges_into(&self, block: usize) -> &[Edge] {
        &self.edges[self.edge_starts[block] as usize..self.edge_starts[block + 1] as usize]
    }
}

/// How many of one block's entries have been met.
#[derive(Clone, Copy, Default)]
struct Counts {
    /// If this is 0 the block's bits are stale, and stand for no entries. That saves clearing them.
    in_frontier: u16,
    reached: u16,
}

/// The search's state for the blocks of one parity.
struct Side {
    graph: Graph,
    /// The entries at the latest depth of this parity.
    frontier: Pages,
    counts: Vec<Counts>,
}

impl Side {
    fn new(blocks: &Blocks, parity: usize, control: &Control) -> Result<Self, TableError> {
        let count = blocks.counts[parity];
        Ok(Self {
            graph: Graph::new(blocks, parity, control)?,
            frontier: Pages::zeroed((count * blocks.words() * 8) as u64)?,
            counts: vec![Counts::default(); count],
        })
    }
}

/// One thread's space for finding the neighbours of a frontier in one block.
struct Gatherer<'a> {
    /// By shift, each order's new rank; nothing if it changes none.
    rows: &'a [Vec<u16>],
    /// The result, a bit for each order.
    neighbours: Vec<u64>,
    /// A byte for each order, as scattered stores are faster than scattered changes to bits.
    flags: Vec<u8>,
    sources: Vec<(&'a [u64], Shift)>,
}

impl<'a> Gatherer<'a> {
    const FLAG: u8 = 0x80;

    fn new(rows: &'a [Vec<u16>], words: usize) -> Self {
        Self { rows, neighbours: vec![0; words], flags: vec![0; 64 * words], sources: Vec::new() }
    }

    /// The entries that `edges` reach from the frontier of the other side, if it has any there.
    #[inline(always)]
    fn gather(&mut self, edges: &[Edge], from: &'a Side) -> Option<&[u64]> {
        self.find_sources(edges, from);
        if self.sources.is_empty() {
            return None;
        }
        self.follow_sources();
        self.collect_flags();
        Some(&self.neighbours)
    }

    /// Lists the neighbouring blocks that have a frontier, and starts to fetch them.
    #[inline(always)]
    fn find_sources(&mut self, edges: &[Edge], from: &'a Side) {
        let words = self.neighbours.len();
        self.sources.clear();
        for edge in edges {
            if from.counts[edge.source()].in_frontier != 0 {
                let source = &from.frontier.words()[edge.source() * words..][..words];
                source.iter().step_by(8).take(4).for_each(|word| prefetch(word));
                self.sources.push((source, edge.shift()));
            }
        }
    }

    /// A move that keeps the order carries whole words. Any other sets a flag for each entry.
    #[inline(always)]
    fn follow_sources(&mut self) {
        self.neighbours.fill(0);
        let flags = &mut self.flags[..];
        for &(source, shift) in &self.sources {
            match &self.rows[shift.0][..] {
                [] => self.neighbours.iter_mut().zip(source).for_each(|(word, new)| *word |= new),
                row => set_bits(source, |order| flags[usize::from(row[order])] = Self::FLAG),
            }
        }
    }

    /// Turns the flags into bits, and clears them for the next block.
    #[inline(always)]
    fn collect_flags(&mut self) {
        for (word, flags) in self.neighbours.iter_mut().zip(self.flags.as_chunks_mut::<64>().0) {
            *word |= top_bits(&std::mem::replace(flags, [0; 64]));
        }
    }
}

/// The top bit of each byte. No other bit may be set.
#[inline(always)]
fn top_bits(bytes: &[u8; 64]) -> u64 {
    /// A one at every seventh place. It copies the top bit of byte `n` to bit `56 + n`.
    const SPREAD: u64 = 0x0002_0408_1020_4081;
    let pack = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(SPREAD) >> 56;
    let eights = bytes.as_chunks().0.iter().enumerate();
    eights.fold(0, |word, (index, eight)| word | pack(eight) << (8 * index))
}

/// Takes a block, its set, a depth, and a bit for each of its orders at that depth.
type Visit<'a> = &'a (dyn Fn(usize, Cells, usize, &[u64]) + Sync);

/// What the jobs of one depth share.
struct Pass<'a> {
    blocks: &'a Blocks,
    rows: &'a [Vec<u16>],
    from: &'a Side,
    into: &'a Graph,
    depth: usize,
    visit: Visit<'a>,
}

impl Pass<'_> {
    /// Takes the blocks from `first` on, whose frontiers and counts these are, two depths further.
    /// Returns the entries that it found.
    #[inline(always)]
    fn advance(&self, first: usize, frontiers: &mut [u64], counts: &mut [Counts]) -> u64 {
        let words = self.blocks.words();
        let mut gatherer = Gatherer::new(self.rows, words);
        let blocks = frontiers.chunks_mut(words).zip(counts.iter_mut()).zip(first..);
        for ((frontier, counts), block) in blocks {
            let stale = if std::mem::take(&mut counts.in_frontier) == 0 { u64::MAX } else { 0 };
            if usize::from(counts.reached) < self.blocks.orders()
                && let Some(neighbours) = gatherer.gather(self.into.edges_into(block), self.from)
            {
                // The formula above: `old` is frontier(d - 2), unless it is stale and so empty.
                for (old, new) in frontier.iter_mut().zip(neighbours) {
                    *old = new & (!*old | stale);
                }
                counts.in_frontier =
                    frontier.iter().map(|word| word.count_ones()).sum::<u32>() as u16;
                counts.reached += counts.in_frontier;
                let number = self.into.first_block + block;
                (self.visit)(number, self.into.sets[block], self.depth, frontier);
            }
        }
        counts.iter().map(|counts| u64::from(counts.in_frontier)).sum()
    }
}

/// Searches from the goal, whose tiles and blank are in `homes` and `blank`, and visits every entry.
/// No two threads visit blocks of one number at once.
pub(crate) fn sweep(
    blocks: &Blocks,
    (homes, blank): (&[usize], usize),
    name: &str,
    control: &Control,
    visit: Visit<'_>,
) -> Result<Distribution, TableError> {
    let set = homes.iter().map(|&cell| 1 << cell).sum();
    let parity = blocks.grid.parity(set);
    let mut sides = parallel::map(0..2, |side| Side::new(blocks, parity ^ side, control));
    let [mut from, mut to] = [sides.remove(0)?, sides.remove(0)?];
    let mut rows = Vec::new();
    for shift in 0..Shift::COUNT {
        check_interruption(control)?;
        rows.push(blocks.reorder.row(Shift(shift)));
    }

    let words = blocks.words();
    let goal = blocks.block(blocks.record(set), blank as u32);
    let on_its_side = goal - from.graph.first_block;
    let orders = &mut from.frontier.words_mut()[on_its_side * words..][..words];
    // Tiles are numbered by their homes, so the goal's order has rank 0.
    orders[0] = 1;
    visit(goal, set, 0, orders);
    from.counts[on_its_side] = Counts { in_frontier: 1, reached: 1 };

    let instructions = Instructions::best();
    let per_job = MOST_BLOCKS_PER_JOB.min(WORDS_PER_JOB / words);
    let mut by_depth = vec![1];
    while by_depth.last() != Some(&0) {
        let depth = by_depth.len();
        let pass = Pass { blocks, rows: &rows, from: &from, into: &to.graph, depth, visit };
        let frontiers = to.frontier.words_mut().chunks_mut(per_job * words);
        let jobs = frontiers.zip(to.counts.chunks_mut(per_job)).enumerate();
        let jobs = jobs.take_while(|_| !control.is_interrupted());
        let found = parallel::map(jobs, |(job, (frontiers, counts))| {
            instructions.run(
                #[inline(always)]
                || pass.advance(job * per_job, frontiers, counts),
            )
        });
        check_interruption(control)?;
        by_depth.push(found.iter().sum());
        let entries = (blocks.count() * blocks.orders()) as u64;
        control.report_table(name, by_depth.iter().sum(), entries);
        (from, to) = (to, from);
    }
    Ok(Distribution::new(by_depth))
}
