//! IDA* over several partitions of bit tables. A batch of children meets one partition at a time,
//! and only those that it lets through meet the next.
#![allow(missing_docs)]

use std::ops::Range;

use taquin_board::Board;
use taquin_core::{Cost, Expansion, Horizon, Kernel, prefetch};
use taquin_moves::{BlankMove, Tiles};

use super::automaton::{REJECTED, Transitions};
use super::probes::{self, Child, Probe, Prober, Words};
use super::sums::ONE_IN_EACH;
use super::{MOST_PARTITIONS, PresetHeuristic, Values};
use crate::instructions::Instructions;
use crate::manhattan::kernel::next_bound;

/// Children are numbered in 16 bits.
const MOST_PARENTS: usize = 1 << 12;
/// This leaves room for a bound 126 above the start's estimate, which no search lives to see.
const EVEN: u8 = 64;

#[derive(Clone, Copy, Debug)]
struct Node {
    /// For each sum: `EVEN`, plus half of how far cost plus sum is above the start's estimate.
    excess: u64,
    sequence: u32,
    parent: u32,
    tiles: [u8; 30],
    blank: u8,
    last: u8,
}

#[derive(Debug, Default)]
pub struct Layer {
    nodes: Vec<Node>,
    /// For each partition, the words of each node.
    words: [Vec<Words>; MOST_PARTITIONS],
}

#[derive(Debug, Default)]
pub struct Scratch<'a> {
    children: Vec<Child>,
    alive: Vec<u16>,
    probes: Vec<Probe<'a>>,
    /// For each partition, the one word of each child that is not its parent's.
    changed: [Vec<u64>; MOST_PARTITIONS],
}

#[derive(Debug)]
pub struct PresetKernel<'a> {
    probers: Vec<Prober<'a>>,
    transitions: &'a [Transitions],
    offsets: [u8; 4],
    root: Node,
    root_words: [Words; MOST_PARTITIONS],
    estimate: Cost,
    instructions: Instructions,
    dives: bool,
}

/// The first `len` items, made if they are not there.
#[inline(always)]
fn room<T: Copy>(items: &mut Vec<T>, len: usize, filler: T) -> &mut [T] {
    if items.len() < len {
        items.resize(len, filler);
    }
    &mut items[..len]
}

impl<'a> PresetKernel<'a> {
    /// The kernel, if `start` is solvable. To find `all` solutions it keeps duplicate sequences.
    pub fn new(
        heuristic: &'a PresetHeuristic,
        start: &Board,
        all: bool,
        instructions: Instructions,
    ) -> Option<Self> {
        heuristic.stock.rules.is_solvable(start).filter(|&solvable| solvable)?;
        let (mut root_words, mut values) = <([Words; MOST_PARTITIONS], Values)>::default();
        for ((words, values), partition) in
            root_words.iter_mut().zip(&mut values.0).zip(&heuristic.partitions)
        {
            for ((word, value), table) in words.iter_mut().zip(values).zip(&partition.tables) {
                let position = table.position(start)?;
                *value = table.value(position);
                *word = probes::word(position, *value);
            }
        }
        let totals = heuristic.totals(&values);
        let estimate = *totals.iter().max()?;
        let behind = totals.map(|total| (estimate - total) / 2);
        let excess = behind
            .iter()
            .all(|&half| half <= EVEN.into())
            .then(|| u64::from_le_bytes(behind.map(|half| EVEN - half as u8)))?;
        let (columns, blank) = (start.shape().columns() as u8, start.blank() as u8);
        let tiles = std::array::from_fn(|cell| start.tile(cell) as u8);
        Some(Self {
            probers: heuristic.partitions.iter().map(Prober::new).collect(),
            transitions: if all {
                &heuristic.stock.no_undo
            } else {
                &heuristic.stock.no_duplicates
            }
            .transitions(),
            offsets: [columns.wrapping_neg(), 1u8.wrapping_neg(), 1, columns],
            root: Node { excess, sequence: blank.into(), parent: 0, tiles, blank, last: 0 },
            root_words,
            estimate: estimate.into(),
            instructions,
            dives: true,
        })
    }

    /// Turns dives off, to measure what they buy.
    #[must_use]
    pub fn without_dives(self) -> Self {
        Self { dives: false, ..self }
    }

    /// Makes four children of each parent, and lists those that the automaton allows.
    #[inline(always)]
    fn list(
        &self,
        parents: &[Node],
        bias: u64,
        children: &mut [Child],
        alive: &mut [u16],
    ) -> usize {
        let mut count = 0;
        for ((node, four), parent) in parents.iter().zip(children.as_chunks_mut::<4>().0).zip(0..) {
            let (excess, to) = (node.excess + bias, node.blank);
            let sequences = self.transitions[node.sequence as usize].map(u32::from_le_bytes);
            for (mv, child) in four.iter_mut().enumerate() {
                let from = to.wrapping_add(self.offsets[mv]);
                let tile = node.tiles[usize::from(from).min(29)];
                *child =
                    Child { excess, sequence: sequences[mv], parent, tile, from, to, mv: mv as u8 };
            }
            for (number, sequence) in (4 * parent..).zip(sequences) {
                alive[count] = number;
                count += usize::from(sequence != REJECTED);
            }
        }
        count
    }

    /// Writes the children that are within the bound after the first `written` nodes of `layer`.
    /// Returns how many it kept and made.
    #[inline(always)]
    fn expand_within(
        &self,
        parents: &Layer,
        batch: Range<usize>,
        bias: u64,
        layer: &mut Layer,
        written: usize,
        scratch: &mut Scratch<'a>,
    ) -> (usize, usize) {
        let (nodes, most) = (&parents.nodes[batch.clone()], 4 * batch.len());
        let children = room(&mut scratch.children, most, Child::default());
        let probes = room(&mut scratch.probes, most, Probe::default());
        let mut alive = room(&mut scratch.alive, most, 0);
        let generated = self.list(nodes, bias, children, alive);
        alive = &mut alive[..generated];
        for ((prober, words), changed) in
            self.probers.iter().zip(&parents.words).zip(&mut scratch.changed)
        {
            let kept =
                prober.sift(&words[batch.clone()], children, alive, probes, room(changed, most, 0));
            alive = &mut alive[..kept];
        }

        let end = written + alive.len();
        for (&number, node) in
            alive.iter().zip(&mut room(&mut layer.nodes, end, self.root)[written..])
        {
            let child = &children[usize::from(number)];
            prefetch(self.transitions.as_ptr().wrapping_add(child.sequence as usize));
            *node = nodes[usize::from(child.parent)];
            node.excess = child.excess - bias;
            node.tiles[usize::from(child.to)] = child.tile;
            (node.blank, node.last, node.sequence) = (child.from, child.mv, child.sequence);
            node.parent = batch.start as u32 + u32::from(child.parent);
        }
        let partitions = self
            .probers
            .iter()
            .zip(&scratch.changed)
            .zip(parents.words.iter().zip(&mut layer.words));
        for ((prober, changed), (inherited, words)) in partitions {
            let (changed, inherited) = (&changed[..most], &inherited[batch.clone()]);
            let words = &mut room(words, end, Words::default())[written..];
            for (&number, words) in alive.iter().zip(words) {
                let number = usize::from(number);
                *words = inherited[number / 4];
                words[prober.pattern(children[number].tile)] = changed[number];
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
        *layer = Layer { nodes: vec![self.root], words: self.root_words.map(|words| vec![words]) };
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
        let bias = (u64::from(EVEN) - 1)
            .saturating_sub(horizon.bound.saturating_sub(self.estimate) / 2)
            * ONE_IN_EACH;
        let (mut kept, mut generated) = (0, 0);
        for start in batch.clone().step_by(MOST_PARENTS) {
            let part = start..batch.end.min(start + MOST_PARENTS);
            let counts = self.instructions.run(
                #[inline(always)]
                || self.expand_within(parents, part, bias, children, kept, scratch),
            );
            (kept, generated) = (kept + counts.0, generated + counts.1 as u64);
        }
        // A partition covers every tile, so only a goal survives with no move to spare. No bound
        // is above the optimum, so no goal has one.
        let goals = if horizon.depth as Cost >= horizon.bound { kept } else { 0 };
        Expansion::new(kept, goals, generated, next_bound(horizon.bound, self.estimate))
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
        size_of::<Node>() + self.probers.len() * size_of::<Words>()
    }

    fn batch_size(&self) -> usize {
        128
    }

    fn wants_dives(&self) -> bool {
        self.dives
    }
}
