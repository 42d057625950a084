//! Counting a group a coset at a time, in two bits a state.
//!
//! Where all pieces differ, renaming some of them changes nothing about what a move does. So a move takes a
//! whole coset of up to 128 states to another, and only permutes its bits; see [`coset_tables`](super::coset_tables).
//! A byte shuffle does that for 32 states at once, and no single state is ever ranked or made.
//!
//! One bitmap has the states within `d` moves of the goal. A pass writes those within `d + 1` to the other:
//! the states that were there, and those with a move to one. Each thread reads anywhere but writes only its
//! own blocks, so nothing is locked. Blocks that are full, or whose neighbours gained nothing, are skipped.

use taquin_core::vector::{Instructions, Vectors};
use taquin_core::{Meter, prefetch, with_vectors};
use taquin_rank::group::Permutation;

use super::coset_tables::{BlockEntry, MOST_IN_COSET, Split};
use super::counter::{Counter, Halt, MOST_FARTHEST, sum_of_jobs};
use crate::pages::Pages;

/// A coset is always read as this many bytes, so a bitmap is padded.
const READ: usize = MOST_IN_COSET / 8;
const LANES: usize = 32;
const CACHE_LINE: usize = 64;
const BYTES_PER_JOB: usize = 1 << 16;

pub(super) type StateOf<'a, S> = Box<dyn Fn(usize, &Permutation) -> S + 'a>;

/// For each of 32 states, the byte and the bit in it of the state that a move takes it to.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Shuffle {
    bytes: [u8; LANES],
    bits: [u8; LANES],
}

#[derive(Clone, Copy, Default)]
struct BlockState {
    has_grown: bool,
    is_full: bool,
}

struct Bitmap {
    bits: Pages,
    blocks: Vec<BlockState>,
}

struct Tables {
    blocks: Pages,
    cosets: Vec<u16>,
    /// For each `h'`, as many as a coset needs.
    shuffles: Vec<Shuffle>,
    /// The states within the latest depth, and within the one before.
    bitmaps: [Bitmap; 2],
}

pub(super) struct Cosets<'a, S> {
    split: Split,
    state_of: StateOf<'a, S>,
    instructions: Instructions,
    tables: Option<Tables>,
    counted: u64,
    /// By their numbers.
    farthest: Vec<u64>,
}

impl Split {
    fn coset_bytes(&self) -> usize {
        self.coset_size.div_ceil(8)
    }

    fn block_bytes(&self) -> usize {
        self.cosets_per_block * self.coset_bytes()
    }

    fn bitmap_bytes(&self) -> u64 {
        self.blocks() as u64 * self.block_bytes() as u64 + READ as u64
    }

    fn shuffles(&self) -> Vec<Shuffle> {
        let vectors = self.coset_size.div_ceil(LANES);
        let mut shuffles = vec![Shuffle::default(); MOST_IN_COSET * vectors];
        for (left, shuffles) in shuffles.chunks_mut(vectors).take(self.coset_size).enumerate() {
            for (state, product) in self.products_in_coset(left).enumerate() {
                shuffles[state / LANES].bytes[state % LANES] = (product / 8) as u8;
                shuffles[state / LANES].bits[state % LANES] = 1 << (product % 8);
            }
        }
        shuffles
    }

    /// With the goal alone in the latest bitmap.
    fn tables(&self, meter: &mut Meter<'_>) -> Result<Tables, Halt> {
        let bitmap = || {
            let blocks = vec![BlockState::default(); self.blocks()];
            Pages::zeroed(self.bitmap_bytes()).map(|bits| Bitmap { bits, blocks })
        };
        let mut latest = bitmap()?;
        latest.bits.bytes_mut()[0] = 1;
        latest.blocks[0].has_grown = true;
        Ok(Tables {
            bitmaps: [latest, bitmap()?],
            blocks: self.block_table(meter)?,
            cosets: self.coset_table(meter)?,
            shuffles: self.shuffles(),
        })
    }
}

impl<'a, S> Cosets<'a, S> {
    pub(super) fn new(split: Split, state_of: StateOf<'a, S>, instructions: Instructions) -> Self {
        Self { split, state_of, instructions, tables: None, counted: 0, farthest: vec![0] }
    }
}

impl<S> Counter<S> for Cosets<'_, S> {
    fn deepen(&mut self, meter: &mut Meter<'_>) -> Result<Option<u64>, Halt> {
        let (split, instructions) = (&self.split, self.instructions);
        if self.counted == split.states() {
            return Ok(None);
        } else if self.counted == 0 {
            self.counted = 1;
            return Ok(Some(1));
        }
        let tables = self.tables.take().map_or_else(|| split.tables(meter), Ok)?;
        let Tables { blocks, cosets, shuffles, bitmaps } = self.tables.insert(tables);
        let [known, next] = bitmaps;
        let blocks = bytemuck::cast_slice(blocks.bytes());
        let pass = &Pass { split, blocks, cosets, shuffles, known };

        let per_job = BYTES_PER_JOB.div_ceil(split.block_bytes());
        let bits = next.bits.bytes_mut().chunks_mut(per_job * split.block_bytes());
        let jobs = next.blocks.chunks_mut(per_job).zip(bits).enumerate();
        let count = sum_of_jobs(jobs, meter, |(job, (states, bits)), meter| {
            let first = job * per_job;
            let count = with_vectors!(instructions, |it| match split.coset_size.div_ceil(LANES) {
                1 => pass.run::<1>(it, first, states, bits),
                2 => pass.run::<2>(it, first, states, bits),
                3 => pass.run::<3>(it, first, states, bits),
                _ => pass.run::<4>(it, first, states, bits),
            });
            // The nodes that a search of single states would make.
            meter.count(count, count * split.branching as u64)?;
            Ok(count)
        })?;
        if count == 0 {
            return Ok(None);
        }
        self.farthest = pass.new_states(next).take(MOST_FARTHEST).collect();
        self.counted += count;
        bitmaps.swap(0, 1);
        Ok(Some(count))
    }

    fn farthest(&self) -> Vec<S> {
        let states = self.farthest.iter().map(|&number| self.split.state(number));
        states.map(|(node, member)| (self.state_of)(node, &member)).collect()
    }

    fn bytes(&self) -> u64 {
        let split = &self.split;
        let states = (split.blocks() as u64) * size_of::<BlockState>() as u64;
        2 * (split.bitmap_bytes() + states)
            + split.bytes_of_block_table()
            + split.bytes_of_coset_table()
    }
}

/// What a pass reads.
struct Pass<'a> {
    split: &'a Split,
    blocks: &'a [BlockEntry],
    cosets: &'a [u16],
    shuffles: &'a [Shuffle],
    known: &'a Bitmap,
}

/// A block that a move leads to, and the row of the table of cosets for that move.
type Neighbour<'a> = (&'a [u8], &'a [u16]);

#[inline(always)]
fn read(bits: &[u8], at: usize) -> [u8; READ] {
    bits[at..at + READ].try_into().expect("the slice has that length")
}

impl<'a> Pass<'a> {
    /// The bits of a block, with room for the last coset's read.
    #[inline(always)]
    fn bits_of(&self, block: usize) -> &'a [u8] {
        let bytes = self.split.block_bytes();
        &self.known.bits.bytes()[block * bytes..][..bytes + READ]
    }

    /// Lists the neighbours that `block` may gain from, and begins to fetch them.
    #[inline(always)]
    fn list_neighbours(&self, block: usize, neighbours: &mut Vec<Neighbour<'a>>) {
        let Split { branching, cosets_per_block: cosets, .. } = *self.split;
        neighbours.clear();
        if self.known.blocks.get(block).is_none_or(|state| state.is_full) {
            return;
        }
        for &[other, row] in &self.blocks[block * branching..][..branching] {
            if other > 0 && self.known.blocks[other as usize - 1].has_grown {
                let bits = self.bits_of(other as usize - 1);
                bits.iter().step_by(CACHE_LINE).for_each(|byte| prefetch(byte));
                neighbours.push((bits, &self.cosets[row as usize * cosets..][..cosets]));
            }
        }
    }

    /// Writes the blocks from `first` on, which hold the depth before last, and counts their new states.
    #[inline(always)]
    fn run<const VECTORS: usize>(
        &self,
        vectors: impl Vectors,
        first: usize,
        states: &mut [BlockState],
        bits: &mut [u8],
    ) -> u64 {
        let bytes = self.split.block_bytes();
        let (mut neighbours, mut upcoming) = (Vec::new(), Vec::new());
        let mut grown = vec![0; bytes + READ];
        let mut count = 0;
        self.list_neighbours(first, &mut upcoming);
        for ((block, state), bits) in (first..).zip(states).zip(bits.chunks_exact_mut(bytes)) {
            std::mem::swap(&mut neighbours, &mut upcoming);
            self.list_neighbours(block + 1, &mut upcoming);
            let (known, before) = (self.bits_of(block), self.known.blocks[block]);
            *state = BlockState { has_grown: false, ..before };
            if !neighbours.is_empty() {
                let (new, is_full) = self.grow::<VECTORS>(vectors, known, &neighbours, &mut grown);
                *state = BlockState { has_grown: new > 0, is_full };
                count += u64::from(new);
                bits.copy_from_slice(&grown[..bytes]);
            } else if before.has_grown {
                bits.copy_from_slice(&known[..bytes]);
            }
        }
        count
    }

    /// Writes one block to `grown`. Returns its number of new states, and whether it is full.
    #[inline(always)]
    fn grow<const VECTORS: usize>(
        &self,
        vectors: impl Vectors,
        known: &[u8],
        neighbours: &[Neighbour<'_>],
        grown: &mut [u8],
    ) -> (u32, bool) {
        let shuffles: &[[Shuffle; VECTORS]; MOST_IN_COSET] =
            self.shuffles.as_chunks().0.try_into().expect("there is a row for each member");
        let bytes = self.split.coset_bytes();
        let full = u128::MAX >> (MOST_IN_COSET - self.split.coset_size);
        let (mut count, mut common) = (0, full);
        for coset in 0..self.split.cosets_per_block {
            let mut bits = u128::from_le_bytes(read(known, coset * bytes)) & full;
            if bits != full {
                // A byte for each state, which is not 0 if it has a move to a known one.
                let mut hits = [[0; LANES]; VECTORS];
                for &(block, row) in neighbours {
                    let entry = usize::from(row[coset]);
                    let other = read(block, entry / MOST_IN_COSET * bytes);
                    for (hits, shuffle) in hits.iter_mut().zip(&shuffles[entry % MOST_IN_COSET]) {
                        let picked = vectors.shuffle(other, shuffle.bytes);
                        *hits = vectors.or(*hits, vectors.and(picked, shuffle.bits));
                    }
                }
                let mut reached = 0;
                for (at, &hits) in hits.iter().enumerate() {
                    reached |= u128::from(vectors.nonzero_mask(hits)) << (at * LANES);
                }
                count += (reached & !bits).count_ones();
                bits |= reached;
            }
            common &= bits;
            // What lies past the coset is written over by the next.
            grown[coset * bytes..][..READ].copy_from_slice(&bits.to_le_bytes());
        }
        (count, common == full)
    }

    /// The numbers of the states that `next` has gained.
    fn new_states(&self, next: &Bitmap) -> impl Iterator<Item = u64> {
        let coset_size = self.split.coset_size;
        let (bytes, block_bytes) = (self.split.coset_bytes(), self.split.block_bytes());
        let (old, new) = (self.known.bits.bytes(), next.bits.bytes());
        let blocks = (0..next.blocks.len()).filter(|&block| next.blocks[block].has_grown);
        let places = blocks.flat_map(move |block| block * block_bytes..(block + 1) * block_bytes);
        places.filter(|&at| old[at] != new[at]).flat_map(move |at| {
            let first = (at / bytes) as u64 * coset_size as u64 + (at % bytes * 8) as u64;
            (0..8)
                .filter(move |bit| (old[at] ^ new[at]) >> bit & 1 == 1)
                .map(move |bit| first + bit)
        })
    }
}
