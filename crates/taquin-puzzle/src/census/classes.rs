//! Positions in classes: those that a [symmetry](super::symmetries), or inversion, takes to each other.
//!
//! A class is kept as its least position. That is found a slot at a time: only the images that are least so far
//! are looked at in the next slot, so most cost one lookup, and only the winner is made whole.
//!
//! The inverse of a position is as far from the goal if the positions form a group, and each move can be undone.
//! Its neighbours are in other classes than the position's own, so both are expanded.

use rustc_hash::{FxHashMap, FxHashSet};
use taquin_rank::group::Permutation;
use taquin_tables::census::Classes;

use super::backwards::Backwards;
use super::colours::{Colours, recolouring};
use super::symmetries;
use crate::position::Position;
use crate::rules::Rules;
use crate::shuffles::{BLOCK, Block};

/// Every position costs a lookup for each symmetry, and every symmetry a table for each slot.
const MOST_SYMMETRIES: usize = 512;
const MOST_LOOKUPS: usize = 1 << 18;

/// A slot whose byte can change, and its place in a key.
struct Field {
    slot: usize,
    word: usize,
    shift: u32,
    mask: u64,
}

/// The entry of a table for the byte in one slot.
#[derive(Clone, Copy)]
struct Lookup {
    slot: u32,
    table: u32,
}

/// Tables that are stored once each, end to end.
#[derive(Default)]
struct Tables {
    entries: Vec<u16>,
    starts: FxHashMap<Vec<u16>, u32>,
}

impl Tables {
    fn lookup(&mut self, slot: usize, table: Vec<u16>) -> Lookup {
        let table = *self.starts.entry(table).or_insert_with_key(|table| {
            self.entries.extend(table);
            (self.entries.len() - table.len()) as u32
        });
        Lookup { slot: slot as u32, table }
    }

    #[inline]
    fn read(&self, Lookup { slot, table }: Lookup, bytes: &[u8]) -> u16 {
        self.entries[table as usize + usize::from(bytes[slot as usize])]
    }
}

pub(super) struct PositionClasses<'a> {
    goal: &'a Position,
    colours: &'a Colours,
    moves: &'a Backwards,
    fields: Vec<Field>,
    tables: Tables,
    /// The images of a position: one for each symmetry, and as many again of its inverse.
    images: usize,
    /// For each field and image, its byte. They read a position, and then its inverse.
    lookups: Vec<Lookup>,
    /// Where inversion holds: for each colour of the goal, the colour that a position shows there.
    inversion: Option<Vec<Lookup>>,
}

/// What finding the least image needs, kept from one position to the next.
struct Scratch {
    /// A position, and then its inverse.
    bytes: Vec<u8>,
    byte_by_colour: Vec<u8>,
    /// The images that are least so far, and their bytes in the latest field.
    least: Vec<u16>,
    values: Vec<u16>,
}

fn fields(rules: &Rules, colours: &Colours) -> Vec<Field> {
    let layout = &rules.layout;
    let can_change = |&slot: &usize| colours.can_change_in(layout, slot);
    let (mut word, mut used) = (0, 0);
    let place = |slot| {
        let bits = (layout.set_of(slot).bytes().len() - 1).ilog2() + 1;
        if used + bits > u64::BITS {
            (word, used) = (word + 1, 0);
        }
        used += bits;
        Field { slot, word, shift: used - bits, mask: (1 << bits) - 1 }
    };
    (0..layout.slots()).filter(can_change).map(place).collect()
}

impl<'a> PositionClasses<'a> {
    pub(super) fn new(rules: &'a Rules, colours: &'a Colours, moves: &'a Backwards) -> Self {
        let layout = &rules.layout;
        let fields = fields(rules, colours);
        let mut tables = Tables::default();
        let mut lookup = |point: usize, entry: &dyn Fn(usize) -> u16| {
            let table = colours.shown(layout, point).into_iter().map(|it| it.map_or(0, entry));
            tables.lookup(layout.locate(point).source, table.collect())
        };

        let is_reversible = |moves: &&Vec<Permutation>| {
            let all = FxHashSet::from_iter(moves.iter());
            moves.iter().all(|mv| all.contains(&mv.inverse()))
        };
        let inversion = colours.moves_of_colours.as_ref().filter(is_reversible).map(|_| {
            let mut points = vec![0; colours.bytes.len()];
            colours.of_point.iter().enumerate().for_each(|(point, &colour)| points[colour] = point);
            points.into_iter().map(|point| lookup(point, &|colour| colour as u16)).collect()
        });

        let most = (MOST_LOOKUPS / fields.len().max(1)).min(MOST_SYMMETRIES);
        let symmetries = symmetries::find(colours, most);
        // The image shows at each point what the position shows at the point that the symmetry brings there,
        // recoloured so that the goal stays as it is.
        let recolourings = Vec::from_iter(symmetries.iter().map(|symmetry| {
            recolouring(&colours.of_point, symmetry).expect("a symmetry keeps colours").inverse()
        }));
        let mut lookups = Vec::new();
        for field in &fields {
            let first = lookups.len();
            for (symmetry, back) in symmetries.iter().zip(&recolourings) {
                let point = symmetry.of(layout.points_of(field.slot).start);
                lookups.push(lookup(point, &|colour| colours.bytes[back.of(colour)].into()));
            }
            if inversion.is_some() {
                let inverse = rules.goal.bytes().len() as u32;
                lookups.extend_from_within(first..);
                lookups[first + symmetries.len()..].iter_mut().for_each(|it| it.slot += inverse);
            }
        }

        let images = symmetries.len() * (1 + usize::from(inversion.is_some()));
        Self { goal: &rules.goal, colours, moves, fields, tables, images, lookups, inversion }
    }

    fn scratch(&self) -> Scratch {
        Scratch {
            bytes: self.goal.bytes().repeat(2),
            byte_by_colour: vec![0; self.colours.bytes.len()],
            least: vec![0; self.images],
            values: vec![0; self.images],
        }
    }

    /// Puts the position of `key` into the scratch.
    fn unpack(&self, key: &[u64], scratch: &mut Scratch) {
        for &Field { slot, word, shift, mask } in &self.fields {
            scratch.bytes[slot] = (key[word] >> shift & mask) as u8;
        }
    }

    /// Writes the inverse of the scratch's position after it, where inversion holds.
    #[inline]
    fn invert(&self, Scratch { bytes, byte_by_colour, .. }: &mut Scratch) {
        let Some(inversion) = &self.inversion else { return };
        let (position, inverse) = bytes.split_at_mut(self.goal.bytes().len());
        for (&lookup, &byte) in inversion.iter().zip(&self.colours.bytes) {
            byte_by_colour[usize::from(self.tables.read(lookup, position))] = byte;
        }
        for (byte, &colour) in inverse.iter_mut().zip(&self.colours.of_slot) {
            *byte = byte_by_colour[colour];
        }
    }

    /// Adds the record of the class of the scratch's position.
    #[inline]
    fn classify(&self, scratch: &mut Scratch, records: &mut Vec<u64>) {
        self.invert(scratch);
        let Scratch { bytes, least, values, .. } = scratch;
        let first = records.len();
        records.resize(first + self.key_words() + 1, 0);
        let record = &mut records[first..];
        least.iter_mut().zip(0..).for_each(|(image, number)| *image = number);
        let mut tied = self.images;
        for (field, lookups) in self.fields.iter().zip(self.lookups.chunks_exact(self.images)) {
            let mut lowest = self.tables.read(lookups[usize::from(least[0])], bytes);
            if tied > 1 {
                for (value, &image) in values.iter_mut().zip(&least[..tied]) {
                    *value = self.tables.read(lookups[usize::from(image)], bytes);
                    lowest = lowest.min(*value);
                }
                let mut kept = 0;
                for (at, &value) in values[..tied].iter().enumerate() {
                    least[kept] = least[at];
                    kept += usize::from(value == lowest);
                }
                tied = kept;
            }
            record[field.word] |= u64::from(lowest) << field.shift;
        }
        // Each member is the image of equally many.
        record[record.len() - 1] = (self.images / tied) as u64;
    }
}

impl Classes for PositionClasses<'_> {
    type State = Position;

    fn key_words(&self) -> usize {
        self.fields.last().map_or(1, |field| field.word + 1)
    }

    fn largest(&self) -> u64 {
        self.images as u64
    }

    fn branching(&self) -> usize {
        self.moves.moves.len() * (1 + usize::from(self.inversion.is_some()))
    }

    fn goal(&self) -> Vec<u64> {
        let mut record = Vec::new();
        self.classify(&mut self.scratch(), &mut record);
        record
    }

    fn expand(&self, keys: &[u64], records: &mut Vec<u64>) {
        let (mut scratch, width) = (self.scratch(), self.goal.blocks.len());
        let steps = self.moves.steps(1 + usize::from(self.inversion.is_some()));
        let mut parents = vec![Block::default(); 2 * width];
        let mut children = vec![Block::default(); steps.len() * width];
        for key in keys.chunks(self.key_words()) {
            self.unpack(key, &mut scratch);
            self.invert(&mut scratch);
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
        self.invert(&mut scratch);
        let image = |image: usize| {
            let mut bytes = self.goal.bytes().to_vec();
            for (field, lookups) in self.fields.iter().zip(self.lookups.chunks(self.images)) {
                bytes[field.slot] = self.tables.read(lookups[image], &scratch.bytes) as u8;
            }
            bytes
        };
        let mut members = Vec::from_iter((0..self.images).map(image));
        members.sort_unstable();
        members.dedup();
        members.iter().map(|bytes| Position::new(bytes)).collect()
    }
}
