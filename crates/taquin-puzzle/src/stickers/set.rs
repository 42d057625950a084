//! Isomorphic orbits of stickers as one set of pieces.
//!
//! An automorphism of order `k` parts an orbit into cycles of `k` places. Each cycle is a slot, and its
//! places are the slot's points: a move takes a cycle onto a cycle, turned by some twist. A piece is known
//! by its *look*, the colours on those points in all the orbits.

use rustc_hash::FxHashMap;

use super::together::IsomorphicOrbits;
use crate::error::PuzzleError;
use crate::pieces::{Piece, Set};
use crate::position::Colour;

pub(super) struct StickerSet {
    /// Slot by slot and point by point, a sticker of each orbit.
    pub(super) stickers: Vec<usize>,
    pub(super) orbits: usize,
    orientations: usize,
    bytes_by_look: FxHashMap<Vec<Colour>, u8>,
    looks_by_byte: FxHashMap<u8, Vec<Colour>>,
}

impl StickerSet {
    /// The stickers of `class` in as few pieces as the colours of `goal` allow, and the set of those.
    pub(super) fn new(
        class: &IsomorphicOrbits,
        goal: &[Colour],
        name: &str,
        first_slot: usize,
    ) -> Result<(Self, Set), PuzzleError> {
        let mut maps = Vec::from_iter(&class.automorphisms);
        maps.sort_by_cached_key(|map| std::cmp::Reverse(cycle(map, 0).count()));
        let candidates = maps.into_iter().map(|map| Self::by_cycles(class, map));
        let (mut this, pieces) = candidates
            .filter_map(|it| it.pieces(goal).map(|pieces| (it, pieces)))
            .next()
            .expect("the identity gives pieces of one orientation");
        let set = Set::new(name, first_slot, this.orientations, &pieces)?;
        for (look, piece) in Vec::from_iter(this.looks(goal)).into_iter().zip(pieces) {
            let byte = set.encode(piece)?;
            for twist in 0..this.orientations {
                let (look, byte) = (this.twisted(&look, twist), set.twisted(byte, twist));
                this.bytes_by_look.insert(look.clone(), byte);
                this.looks_by_byte.insert(byte, look);
            }
        }
        Ok((this, set))
    }

    fn by_cycles(class: &IsomorphicOrbits, map: &[usize]) -> Self {
        let firsts = (0..map.len()).filter(|&place| cycle(map, place).all(|other| other >= place));
        let places = firsts.flat_map(|first| cycle(map, first));
        Self {
            stickers: places.flat_map(|at| class.orbits.iter().map(move |it| it[at])).collect(),
            orbits: class.orbits.len(),
            orientations: cycle(map, 0).count(),
            bytes_by_look: FxHashMap::default(),
            looks_by_byte: FxHashMap::default(),
        }
    }

    fn slots(&self) -> impl Iterator<Item = &[usize]> {
        self.stickers.chunks(self.orientations * self.orbits)
    }

    fn looks(&self, colours: &[Colour]) -> impl Iterator<Item = Vec<Colour>> {
        self.slots().map(|slot| slot.iter().map(|&sticker| colours[sticker]).collect())
    }

    fn twisted(&self, look: &[Colour], twist: usize) -> Vec<Colour> {
        let (front, back) = look.split_at(twist * self.orbits);
        [back, front].concat()
    }

    /// The piece in each slot of `goal`. `None` if one looks the same in some of its orientations but not
    /// in all, which a set cannot hold.
    fn pieces(&self, goal: &[Colour]) -> Option<Vec<Piece>> {
        let mut known = FxHashMap::default();
        let mut pieces = Vec::new();
        for (look, label) in self.looks(goal).zip(1..) {
            if !known.contains_key(&look) {
                let is_plain = self.twisted(&look, 1) == look;
                for twist in 0..if is_plain { 1 } else { self.orientations } {
                    let piece = Piece { label, twist: (!is_plain).then_some(twist) };
                    known.insert(self.twisted(&look, twist), piece).is_none().then_some(())?;
                }
            }
            pieces.push(known[&look]);
        }
        Some(pieces)
    }

    /// The byte of each slot, or `None` where its stickers make no piece.
    pub(super) fn bytes(&self, colours: &[Colour]) -> impl Iterator<Item = Option<u8>> {
        self.looks(colours).map(|look| self.bytes_by_look.get(&look).copied())
    }

    /// Colours its stickers as the next of `bytes` show; `None` if those are no pieces of it.
    pub(super) fn paint(
        &self,
        bytes: &mut impl Iterator<Item = u8>,
        colours: &mut [Colour],
    ) -> Option<()> {
        for slot in self.slots() {
            let look = self.looks_by_byte.get(&bytes.next()?)?;
            slot.iter().zip(look).for_each(|(&sticker, &colour)| colours[sticker] = colour);
        }
        Some(())
    }
}

/// The places that `map` leads through from `first`, until it is back there.
fn cycle(map: &[usize], first: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(first), move |&place| Some(map[place]).filter(|&it| it != first))
}
