//! Positions in classes: each with its [images](super::images).
//!
//! A class is kept as the image that differs most from the goal, comparing slot by slot. Only the images that lead
//! so far are looked at in the next slot, so most cost a lookup or two, and only the winner is made whole. Near
//! the goal many would stay level for long, so a slot is passed over if all that it can come from are solved.
//!
//! The neighbours of a position's inverse are in other classes than its own, so both are expanded.

use rustc_hash::FxHashMap;
use taquin_tables::census::Classes;

use super::backwards::Backwards;
use super::colours::Colours;
use super::images::{Images, Lookup};
use crate::position::Position;
use crate::rules::Rules;
use crate::shuffles::{BLOCK, Block};

/// A slot whose byte can change, and its place in a key. That holds the bits in which it differs from the goal.
struct Field {
    slot: usize,
    solved: u8,
    /// The place of its list of `sources`.
    sources: usize,
    word: usize,
    shift: u32,
    mask: u64,
}

pub(super) struct PositionClasses<'a> {
    /// The goal's bytes, twice: it is its own inverse.
    solved: Vec<u8>,
    colours: usize,
    moves: &'a Backwards,
    images: Images<'a>,
    fields: Vec<Field>,
    /// Lists of the bytes that a field is read from in any image.
    sources: Vec<Vec<usize>>,
}

/// What choosing an image needs, kept from one position to the next.
struct Scratch {
    /// A position, and then its inverse.
    bytes: Vec<u8>,
    by_colour: Vec<u8>,
    are_solved: Vec<bool>,
    /// The images that lead so far, and their differences in the latest field.
    leaders: Vec<u16>,
    differences: Vec<u8>,
}

impl<'a> PositionClasses<'a> {
    pub(super) fn new(rules: &Rules, colours: &'a Colours, moves: &'a Backwards) -> Self {
        let (layout, solved) = (&rules.layout, rules.goal.bytes().repeat(2));
        let slots = (0..layout.slots()).filter(|&slot| colours.can_change_in(layout, slot));
        let slots = Vec::from_iter(slots);
        let images = Images::new(rules, colours, &slots);

        let (mut sources, mut places) = (Vec::new(), FxHashMap::default());
        let (mut word, mut used) = (0, 0);
        let field = |(&slot, lookups): (&usize, &[Lookup])| {
            let mut read = Vec::from_iter(lookups.iter().map(|lookup| lookup.slot as usize));
            read.sort_unstable();
            read.dedup();
            let sources = *places.entry(read).or_insert_with_key(|read: &Vec<usize>| {
                sources.push(read.clone());
                sources.len() - 1
            });
            let bits = (layout.set_of(slot).bytes().len() - 1).ilog2() + 1;
            if used + bits > u64::BITS {
                (word, used) = (word + 1, 0);
            }
            used += bits;
            Field {
                slot,
                solved: solved[slot],
                sources,
                word,
                shift: used - bits,
                mask: (1 << bits) - 1,
            }
        };
        let fields = slots.iter().zip(images.lookups()).map(field).collect();
        Self { solved, colours: colours.bytes.len(), moves, images, fields, sources }
    }

    fn scratch(&self) -> Scratch {
        Scratch {
            bytes: self.solved.clone(),
            by_colour: vec![0; self.colours],
            are_solved: vec![false; self.sources.len()],
            leaders: vec![0; self.images.count],
            differences: vec![0; self.images.count],
        }
    }

    /// Puts the position of `key`, and its inverse, into the scratch.
    fn unpack(&self, key: &[u64], scratch: &mut Scratch) {
        for &Field { slot, solved, word, shift, mask, .. } in &self.fields {
            scratch.bytes[slot] = (key[word] >> shift & mask) as u8 ^ solved;
        }
        self.images.invert(&mut scratch.bytes, &mut scratch.by_colour);
    }

    /// Adds the record of the class of the scratch's position.
    #[inline]
    fn classify(&self, scratch: &mut Scratch, records: &mut Vec<u64>) {
        let Scratch { bytes, by_colour, are_solved, leaders, differences } = scratch;
        self.images.invert(bytes, by_colour);
        for (are_solved, sources) in are_solved.iter_mut().zip(&self.sources) {
            *are_solved = sources.iter().all(|&at| bytes[at] == self.solved[at]);
        }
        let first = records.len();
        records.resize(first + self.key_words() + 1, 0);
        let record = &mut records[first..];
        leaders.iter_mut().zip(0..).for_each(|(image, number)| *image = number);
        let mut tied = self.images.count;
        for (field, lookups) in self.fields.iter().zip(self.images.lookups()) {
            if tied > 1 && are_solved[field.sources] {
                continue;
            }
            let difference =
                |image| self.images.read(lookups[usize::from(image)], bytes) ^ field.solved;
            let mut most = difference(leaders[0]);
            if tied > 1 {
                for (own, &image) in differences.iter_mut().zip(&leaders[..tied]) {
                    *own = difference(image);
                    most = most.max(*own);
                }
                if most > 0 {
                    let mut kept = 0;
                    for (at, &own) in differences[..tied].iter().enumerate() {
                        leaders[kept] = leaders[at];
                        kept += usize::from(own == most);
                    }
                    tied = kept;
                }
            }
            record[field.word] |= u64::from(most) << field.shift;
        }
        // Each member is the image of equally many.
        record[record.len() - 1] = (self.images.count / tied) as u64;
    }

    /// A position and, where inversion holds, its inverse.
    fn parents(&self) -> usize {
        1 + usize::from(self.images.has_inversion())
    }
}

impl Classes for PositionClasses<'_> {
    type State = Position;

    fn key_words(&self) -> usize {
        self.fields.last().map_or(1, |field| field.word + 1)
    }

    fn largest(&self) -> u64 {
        self.images.count as u64
    }

    fn branching(&self) -> usize {
        self.moves.moves.len() * self.parents()
    }

    fn goal(&self) -> Vec<u64> {
        let mut record = Vec::new();
        self.classify(&mut self.scratch(), &mut record);
        record
    }

    fn expand(&self, keys: &[u64], records: &mut Vec<u64>) {
        let (mut scratch, width) = (self.scratch(), self.solved.len() / 2 / BLOCK);
        let steps = self.moves.steps(self.parents());
        let mut parents = vec![Block::default(); 2 * width];
        let mut children = vec![Block::default(); steps.len() * width];
        for key in keys.chunks(self.key_words()) {
            self.unpack(key, &mut scratch);
            bytemuck::cast_slice_mut(&mut parents).copy_from_slice(&scratch.bytes);
            self.moves.shuffles.make(&parents, &steps, &mut children);
            for child in children.chunks(width) {
                scratch.bytes[..width * BLOCK].copy_from_slice(bytemuck::cast_slice(child));
                self.classify(&mut scratch, records);
            }
        }
    }

    fn members(&self, key: &[u64]) -> Vec<Position> {
        let mut scratch = self.scratch();
        self.unpack(key, &mut scratch);
        let image = |image: usize| {
            let mut bytes = self.solved[..self.solved.len() / 2].to_vec();
            for (field, lookups) in self.fields.iter().zip(self.images.lookups()) {
                bytes[field.slot] = self.images.read(lookups[image], &scratch.bytes);
            }
            bytes
        };
        let mut members = Vec::from_iter((0..self.images.count).map(image));
        members.sort_unstable();
        members.dedup();
        members.iter().map(|bytes| Position::new(bytes)).collect()
    }
}
