//! What the [symmetries](super::symmetries), and inversion, make of a position: a table lookup for each byte.
//!
//! The inverse of a position is as far from the goal if the positions form a group, and each move can be undone.

use rustc_hash::{FxHashMap, FxHashSet};
use taquin_rank::group::Permutation;

use super::colours::{Colours, recolouring};
use super::symmetries;
use crate::rules::Rules;

/// Every position costs a lookup for each symmetry, and every symmetry a table for each slot.
const MOST_SYMMETRIES: usize = 512;
const MOST_LOOKUPS: usize = 1 << 18;

/// The entry of a table for the byte in one slot.
#[derive(Clone, Copy)]
pub(super) struct Lookup {
    pub(super) slot: u32,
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

/// They are read from the bytes of a position, followed by those of its inverse.
pub(super) struct Images<'a> {
    colours: &'a Colours,
    tables: Tables,
    /// One for each symmetry, and as many again of the inverse.
    pub(super) count: usize,
    /// For each of the slots that were asked for, its byte in each image.
    lookups: Vec<Lookup>,
    /// Where inversion holds: for each colour of the goal, the colour that a position shows there.
    inversion: Option<Vec<Lookup>>,
}

impl<'a> Images<'a> {
    pub(super) fn new(rules: &Rules, colours: &'a Colours, slots: &[usize]) -> Self {
        let layout = &rules.layout;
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

        let most = (MOST_LOOKUPS / slots.len().max(1)).min(MOST_SYMMETRIES);
        let symmetries = symmetries::find(colours, most);
        // The image shows at each point what the position shows at the point that the symmetry brings there,
        // recoloured so that the goal stays as it is.
        let recolourings = Vec::from_iter(symmetries.iter().map(|symmetry| {
            recolouring(&colours.of_point, symmetry).expect("a symmetry keeps colours").inverse()
        }));
        let mut lookups = Vec::new();
        for &slot in slots {
            let first = lookups.len();
            for (symmetry, back) in symmetries.iter().zip(&recolourings) {
                let point = symmetry.of(layout.points_of(slot).start);
                lookups.push(lookup(point, &|colour| colours.bytes[back.of(colour)].into()));
            }
            if inversion.is_some() {
                let inverse = rules.goal.bytes().len() as u32;
                lookups.extend_from_within(first..);
                lookups[first + symmetries.len()..].iter_mut().for_each(|it| it.slot += inverse);
            }
        }

        let count = symmetries.len() * (1 + usize::from(inversion.is_some()));
        Self { colours, tables, count, lookups, inversion }
    }

    pub(super) fn has_inversion(&self) -> bool {
        self.inversion.is_some()
    }

    /// For each slot in turn, how to read its byte in each image.
    #[inline]
    pub(super) fn lookups(&self) -> impl Iterator<Item = &[Lookup]> {
        self.lookups.chunks_exact(self.count)
    }

    #[inline]
    pub(super) fn read(&self, lookup: Lookup, bytes: &[u8]) -> u8 {
        self.tables.read(lookup, bytes) as u8
    }

    /// Writes the inverse of the position in the first half of `bytes` to the second, where inversion holds.
    /// `by_colour` is room for a byte for each colour.
    #[inline]
    pub(super) fn invert(&self, bytes: &mut [u8], by_colour: &mut [u8]) {
        let Some(inversion) = &self.inversion else { return };
        let (position, inverse) = bytes.split_at_mut(bytes.len() / 2);
        for (&lookup, &byte) in inversion.iter().zip(&self.colours.bytes) {
            by_colour[usize::from(self.tables.read(lookup, position))] = byte;
        }
        for (byte, &colour) in inverse.iter_mut().zip(&self.colours.of_slot) {
            *byte = by_colour[colour];
        }
    }
}
