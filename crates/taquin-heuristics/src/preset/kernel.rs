//! IDA* over several partitions of bit tables.
//!
//! A batch of children meets one partition at a time, and only those that it lets through meet the
//! next. Each meeting is three loops, so that every read was prefetched a whole loop earlier.
#![allow(missing_docs)]

use std::ops::Range;

use taquin_board::Board;
use taquin_core::{Cost, Expansion, Horizon, Kernel, prefetch};
use taquin_moves::{BlankMove, Tiles};

use super::automaton::{REJECTED, Transitions};
use super::bits::{BitTable, next_value};
use super::{MOST_PATTERNS, PresetHeuristic};
use crate::blocks::{Blocks, Regions, Reorder, block_of};
use crate::instructions::Instructions;
use crate::manhattan::kernel::next_bound;

// A pattern's word holds its set of cells, their order, and its value. The values of a partition's
// words can be added without masking.
const ORDER_SHIFT: u32 = 28;
const VALUE_SHIFT: u32 = 48;
const SET_MASK: u64 = (1 << ORDER_SHIFT) - 1;

type Words = [u64; MOST_PATTERNS];

#[inline(always)]
fn total(words: &Words) -> u64 {
    words.iter().sum::<u64>() >> VALUE_SHIFT
}

#[derive(Clone, Copy, Debug)]
struct Node {
    tiles: [u8; 25],
    blank: u8,
    last: u8,
    sequence: u32,
    parent: u32,
}

#[derive(Debug, Default)]
pub struct Layer {
    nodes: Vec<Node>,
    /// For each node, one for each partition.
    words: Vec<Words>,
}

/// A child that is not written out unless every partition lets it through.
#[derive(Clone, Copy, Debug, Default)]
struct Child {
    parent: u32,
    sequence: u32,
    /// Its place among the batch's children.
    number: u32,
    tile: u8,
    from: u8,
    to: u8,
    mv: u8,
}

/// A lookup on its way: first to the set's regions, then to the entry's byte.
#[derive(Clone, Copy, Debug)]
struct Probe<'a> {
    regions: &'a Regions,
    byte: &'a u8,
    /// The new set and order, with the parent's value.
    word: u64,
    /// The parent's values in the other patterns.
    others: u16,
    pattern: u8,
    blank: u8,
}

#[derive(Debug, Default)]
pub struct Scratch<'a> {
    children: Vec<Child>,
    probes: Vec<Probe<'a>>,
    /// The changed word of each child, partition by partition.
    changed: Vec<u64>,
}

/// A table, with each part one pointer away.
#[derive(Debug)]
struct Lookup<'a> {
    cells: [u8; 32],
    blocks: &'a Blocks,
    regions: &'a [Regions],
    bytes: &'a [u8],
    block_bytes: usize,
}

#[derive(Debug)]
struct Partition<'a> {
    pattern_of_tile: [u8; 32],
    lookups: [Lookup<'a>; MOST_PATTERNS],
}

impl<'a> Partition<'a> {
    fn new(tables: &'a [BitTable]) -> Self {
        let pattern_of = |tile| tables.iter().position(|table| table.pattern.feels(tile as u16));
        let lookup = |pattern: usize| {
            let BitTable { blocks, table, cells, .. } = &tables[pattern % tables.len()];
            Lookup {
                cells: *cells,
                blocks,
                regions: blocks.regions(),
                bytes: table.bytes(),
                block_bytes: 8 * blocks.words(),
            }
        };
        Self {
            pattern_of_tile: std::array::from_fn(|tile| pattern_of(tile).unwrap_or(0) as u8),
            lookups: std::array::from_fn(lookup),
        }
    }

    #[inline(always)]
    fn pattern(&self, child: &Child) -> usize {
        usize::from(self.pattern_of_tile[usize::from(child.tile) % 32]) % MOST_PATTERNS
    }

    #[inline(always)]
    fn begin_probe(&self, child: &Child, words: &Words) -> Probe<'a> {
        let pattern = self.pattern(child);
        let (lookup, word) = (&self.lookups[pattern], words[pattern]);
        let [from, to] =
            [child.from, child.to].map(|cell| u32::from(lookup.cells[usize::from(cell) % 32]) % 32);
        let (set, value) = ((word & SET_MASK) as u32, word >> VALUE_SHIFT);
        let order =
            lookup.blocks.reorder.apply(Reorder::kind(set, from, to), (word >> ORDER_SHIFT) as u16);
        let set = set ^ 1 << from ^ 1 << to;
        let regions = &lookup.regions[lookup.blocks.rank(set)];
        prefetch(regions);
        Probe {
            regions,
            byte: &regions[0],
            word: u64::from(set) | u64::from(order) << ORDER_SHIFT | value << VALUE_SHIFT,
            others: (total(words) - value) as u16,
            pattern: pattern as u8,
            blank: from as u8,
        }
    }

    #[inline(always)]
    fn aim_probe(&self, probe: &mut Probe<'a>) {
        let lookup = &self.lookups[usize::from(probe.pattern) % MOST_PATTERNS];
        let order = usize::from((probe.word >> ORDER_SHIFT) as u16);
        probe.byte = &lookup.bytes
            [block_of(probe.regions, probe.blank.into()) * lookup.block_bytes + order / 8];
        prefetch(probe.byte);
    }
}

#[derive(Debug)]
pub struct PresetKernel<'a> {
    partitions: Vec<Partition<'a>>,
    transitions: &'a [Transitions],
    offsets: [u8; 4],
    root: Node,
    root_words: Vec<Words>,
    estimate: Cost,
    instructions: Instructions,
    dives: bool,
}

impl<'a> PresetKernel<'a> {
    /// The kernel, if `start` is solvable. To find `all` solutions it keeps duplicate sequences.
    pub fn new(
        heuristic: &'a PresetHeuristic,
        start: &Board,
        all: bool,
        instructions: Instructions,
    ) -> Option<Self> {
        heuristic.rules.is_solvable(start).filter(|&solvable| solvable)?;
        let mut root_words = vec![Words::default(); heuristic.partitions.len()];
        for (words, tables) in root_words.iter_mut().zip(&heuristic.partitions) {
            for (word, table) in words.iter_mut().zip(tables) {
                let position = table.position(start)?;
                let value = instructions.run(
                    #[inline(always)]
                    || table.value(position),
                );
                *word = u64::from(position.set)
                    | u64::from(position.order) << ORDER_SHIFT
                    | u64::from(value) << VALUE_SHIFT;
            }
        }
        let (columns, blank) = (start.shape().columns() as u8, start.blank() as u8);
        Some(Self {
            partitions: heuristic.partitions.iter().map(|tables| Partition::new(tables)).collect(),
            transitions: if all { &heuristic.no_undo } else { &heuristic.no_duplicates }
                .transitions(),
            offsets: [columns.wrapping_neg(), 1u8.wrapping_neg(), 1, columns],
            root: Node {
                tiles: std::array::from_fn(|cell| start.tile(cell) as u8),
                blank,
                last: 0,
                sequence: blank.into(),
                parent: 0,
            },
            estimate: root_words.iter().map(total).max()?,
            root_words,
            instructions,
            dives: true,
        })
    }

    /// Turns dives off, to count nodes or to measure what they buy.
    #[must_use]
    pub fn without_dives(self) -> Self {
        Self { dives: false, ..self }
    }

    /// Lists the children that the automaton allows, and returns their number.
    #[inline(always)]
    fn list(&self, parents: &Layer, batch: Range<usize>, children: &mut Vec<Child>) -> usize {
        if children.len() <= 4 * batch.len() {
            children.resize(4 * batch.len() + 1, Child::default());
        }
        let (children, mut count) = (&mut children[..], 0);
        for (node, parent) in parents.nodes[batch.clone()].iter().zip(batch.start as u32..) {
            let transitions = &self.transitions[node.sequence as usize];
            for (mv, (&next, offset)) in (0..).zip(transitions.iter().zip(self.offsets)) {
                let (sequence, from) = (u32::from_le_bytes(next), node.blank.wrapping_add(offset));
                let tile = node.tiles[usize::from(from).min(24)];
                children[count] = Child {
                    parent,
                    sequence,
                    number: count as u32,
                    tile,
                    from,
                    to: node.blank,
                    mv,
                };
                count += usize::from(sequence != REJECTED);
            }
        }
        count
    }

    /// Writes the children whose estimate is at most `limit`. Returns how many it kept and made.
    #[inline(always)]
    fn expand_within(
        &self,
        parents: &Layer,
        batch: Range<usize>,
        limit: u64,
        layer: &mut Layer,
        scratch: &mut Scratch<'a>,
    ) -> (usize, usize) {
        let Scratch { children, probes, changed } = scratch;
        let (generated, stride) = (self.list(parents, batch, children), self.partitions.len());
        if changed.len() < generated * stride {
            changed.resize(generated * stride, 0);
        }
        if probes.len() < generated {
            probes.resize(
                generated,
                Probe { regions: &[0; 32], byte: &0, word: 0, others: 0, pattern: 0, blank: 0 },
            );
        }
        let (mut alive, changed, parent_words) =
            (&mut children[..generated], &mut changed[..], &parents.words[..]);
        for (index, partition) in self.partitions.iter().enumerate() {
            let probes = &mut probes[..alive.len()];
            for (probe, child) in probes.iter_mut().zip(&*alive) {
                *probe = partition
                    .begin_probe(child, &parent_words[child.parent as usize * stride + index]);
            }
            for probe in probes.iter_mut() {
                partition.aim_probe(probe);
            }
            let mut kept = 0;
            for (place, probe) in probes.iter().enumerate() {
                let bit = u64::from(*probe.byte) >> ((probe.word >> ORDER_SHIFT) % 8);
                let (value, child) = (next_value(probe.word >> VALUE_SHIFT, bit), alive[place]);
                changed[child.number as usize * stride + index] =
                    probe.word & ((1 << VALUE_SHIFT) - 1) | value << VALUE_SHIFT;
                alive[kept] = child;
                kept += usize::from(value.wrapping_add(probe.others.into()) <= limit);
            }
            alive = &mut alive[..kept];
        }

        if layer.nodes.len() < alive.len() {
            layer.nodes.resize(alive.len(), self.root);
            layer.words.resize(alive.len() * stride, Words::default());
        }
        for ((child, node), words) in
            alive.iter().zip(&mut layer.nodes).zip(layer.words.chunks_exact_mut(stride))
        {
            let parent = child.parent as usize;
            prefetch(self.transitions.as_ptr().wrapping_add(child.sequence as usize));
            *node = parents.nodes[parent];
            node.tiles[usize::from(child.to)] = child.tile;
            (node.blank, node.last, node.sequence, node.parent) =
                (child.from, child.mv, child.sequence, child.parent);
            let inherited = parent_words[parent * stride..][..stride]
                .iter()
                .zip(&changed[child.number as usize * stride..][..stride]);
            for ((words, partition), (inherited, &changed)) in
                words.iter_mut().zip(&self.partitions).zip(inherited)
            {
                *words = *inherited;
                words[partition.pattern(child)] = changed;
            }
        }
        (alive.len(), generated)
    }
}

impl<'a> Kernel for PresetKernel<'a> {
    type Move = BlankMove;
    type Layer = Layer;
    type Scratch = Scratch<'a>;

    fn plant(&self, bound: Cost, layer: &mut Layer) -> Expansion {
        (layer.nodes, layer.words) = (vec![self.root], self.root_words.clone());
        Expansion::new(
            (self.estimate <= bound).into(),
            (self.estimate == 0).into(),
            0,
            next_bound(bound, self.estimate),
        )
    }

    fn expand(
        &self,
        parents: &Layer,
        batch: Range<usize>,
        horizon: Horizon,
        children: &mut Layer,
        scratch: &mut Scratch<'a>,
    ) -> Expansion {
        // A partition covers every tile, so only a goal has the estimate 0.
        let limit = horizon.bound.saturating_sub(horizon.depth as Cost);
        let (kept, generated) = self.instructions.run(
            #[inline(always)]
            || self.expand_within(parents, batch, limit, children, scratch),
        );
        Expansion::new(
            kept,
            if limit == 0 { kept } else { 0 },
            generated as u64,
            next_bound(horizon.bound, self.estimate),
        )
    }

    fn parent(&self, layer: &Layer, index: usize) -> usize {
        layer.nodes[index].parent as usize
    }

    fn solution(&self, path: &[(&Layer, usize)]) -> (Vec<BlankMove>, Cost) {
        let moves = path[1..]
            .iter()
            .map(|&(layer, index)| BlankMove::ALL[usize::from(layer.nodes[index].last)]);
        (moves.collect(), path.len() as Cost - 1)
    }

    fn is_admissible(&self) -> bool {
        true
    }

    fn node_bytes(&self) -> usize {
        size_of::<Node>() + self.partitions.len() * size_of::<Words>()
    }

    fn batch_size(&self) -> usize {
        128
    }

    fn wants_dives(&self) -> bool {
        self.dives
    }
}
