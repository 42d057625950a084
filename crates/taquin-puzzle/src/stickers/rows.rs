//! The rows of numbers of a puzzle whose every sticker is a piece by itself.
//!
//! A row of its pieces would be as long as its file's list of stickers, and the one could be taken for the
//! other. So the row is that list, with the colours numbered from 0 in their order.

use super::set::StickerSet;
use crate::error::{PuzzleError, refuse};
use crate::position::Colour;

pub(crate) struct StickerRows {
    slots: Vec<Slot>,
    sets: Vec<SetColours>,
    pub(crate) colours: usize,
}

struct Slot {
    sticker: usize,
    set: usize,
}

struct SetColours {
    /// The colour's number for each byte, or `u16::MAX` if that is no piece.
    numbers: [u16; 256],
    bytes: Vec<Option<u8>>,
}

impl StickerRows {
    /// `solved` has the byte of each slot in the `goal`, whose colours are indices of `names`.
    pub(super) fn new(
        sets: &[StickerSet],
        solved: &[u8],
        goal: &[Colour],
        names: &[String],
    ) -> Option<Self> {
        if solved.len() != goal.len() {
            return None;
        }
        // Numbers come first, by value, and then words.
        let key = |&colour: &Colour| {
            let name = &names[usize::from(colour)];
            (name.parse::<i64>().map_err(|_| name), colour)
        };
        let mut order = Vec::from_iter(goal.iter().map(key));
        order.sort_unstable();
        order.dedup();

        let of_set = |(set, it): (usize, &StickerSet)| {
            it.stickers.clone().into_iter().map(move |sticker| Slot { sticker, set })
        };
        let slots = Vec::from_iter(sets.iter().enumerate().flat_map(of_set));
        let empty = |_| SetColours { numbers: [u16::MAX; 256], bytes: vec![None; order.len()] };
        let mut sets = Vec::from_iter(sets.iter().map(empty));
        for (slot, &byte) in slots.iter().zip(solved) {
            let number = order.partition_point(|it| *it < key(&goal[slot.sticker]));
            sets[slot.set].numbers[usize::from(byte)] = number as u16;
            sets[slot.set].bytes[number] = Some(byte);
        }
        Some(Self { slots, sets, colours: order.len() })
    }

    #[inline]
    pub(crate) fn write(&self, bytes: &[u8], row: &mut [u16]) {
        for (slot, &byte) in self.slots.iter().zip(bytes) {
            if let Some(place) = row.get_mut(slot.sticker) {
                *place = self.sets[slot.set].numbers[usize::from(byte)];
            }
        }
    }

    /// Fills `bytes` from `row`, which has a number for each sticker.
    pub(crate) fn read(&self, row: &[u16], bytes: &mut [u8]) -> Result<(), PuzzleError> {
        for (&Slot { sticker, set }, byte) in self.slots.iter().zip(bytes) {
            let (number, most) = (row[sticker], self.colours - 1);
            *byte = match self.sets[set].bytes.get(usize::from(number)) {
                Some(&Some(byte)) => byte,
                Some(None) => {
                    refuse!("place {sticker} holds {number}, which no move can bring there")
                }
                None => {
                    refuse!("place {sticker} holds {number}, but the colours go from 0 to {most}")
                }
            };
        }
        Ok(())
    }

    /// The place in a row of the piece in `slot`.
    pub(crate) fn place(&self, slot: usize) -> usize {
        self.slots[slot].sticker
    }
}
