//! Positions as rows of numbers.

use taquin_core::{Encodable, Error, StateSpace};

use crate::canonical::Step;
use crate::error::{PuzzleError, refuse};
use crate::moves::Move;
use crate::position::Position;
use crate::puzzle::Puzzle;
use crate::shuffles::Block;
use crate::stickers::StickerRows;

impl Puzzle {
    fn position_from_values(&self, values: &[u16]) -> Result<Position, PuzzleError> {
        let layout = &self.rules.layout;
        if values.len() != layout.slots() {
            refuse!("the puzzle has {} pieces, but {} were given", layout.slots(), values.len());
        }
        let mut position = Position::new(self.goal().bytes());
        for (slot, (byte, &value)) in position.bytes_mut().iter_mut().zip(values).enumerate() {
            let set = layout.set_of(slot);
            let Some(piece) = u8::try_from(value).ok().filter(|it| set.bytes().contains(it)) else {
                let (name, most) = (&set.name, set.bytes().end - 1);
                refuse!(
                    "place {slot} holds {value}, but the numbers of {name} go from 0 to {most}"
                );
            };
            *byte = piece;
        }
        if let Some(slot) = self.rules.surplus_piece(position.bytes()) {
            let (name, value) = (&layout.set_of(slot).name, position.bytes()[slot]);
            refuse!("place {slot} holds {value}, but {name} then has that piece too often");
        }
        Ok(position)
    }

    #[inline]
    fn sticker_rows(&self) -> Option<&StickerRows> {
        self.stickers()?.rows.as_ref()
    }

    fn position_from_stickers(
        &self,
        rows: &StickerRows,
        row: &[u16],
    ) -> Result<Position, PuzzleError> {
        let mut position = Position::new(self.goal().bytes());
        rows.read(row, position.bytes_mut())?;
        if let Some(place) = self.rules.surplus_piece(position.bytes()).map(|slot| rows.place(slot))
        {
            refuse!("place {place} holds {}, which the row then has too often", row[place]);
        }
        Ok(position)
    }

    #[inline]
    fn write_row(&self, bytes: &[u8], row: &mut [u16]) {
        match self.sticker_rows() {
            Some(rows) => rows.write(bytes, row),
            None => row.iter_mut().zip(bytes).for_each(|(place, &byte)| *place = byte.into()),
        }
    }
}

/// A row has what is in each slot, [set](Puzzle::sets) after set. Within a set, pieces that look alike are of one
/// kind. The `k` kinds whose orientation matters are numbered from 0, in the order of their labels, and a slot holds
/// `kind + k * twist`. The other kinds follow, from `k * orientations`. So the pancakes `3 1 2` are `[2, 0, 1]`.
///
/// But if the definition has stickers that all move, each by itself, a row is the colour of each, numbered from 0 in
/// the colours' order.
///
/// `decode` takes the goal's pieces in any order and orientation; whether moves can solve them is for
/// [`is_solvable`](Puzzle::is_solvable) to say. Stickers that do not make up the puzzle's pieces give a row that
/// `decode` refuses. Every move is legal in every position.
impl Encodable for Puzzle {
    #[inline]
    fn row_len(&self) -> usize {
        self.rules.layout.slots()
    }

    fn value_count(&self) -> usize {
        let of_pieces =
            || self.rules.layout.sets.iter().map(|set| set.bytes().len()).max().unwrap_or(0);
        self.sticker_rows().map_or_else(of_pieces, |rows| rows.colours)
    }

    #[inline]
    fn encode(&self, position: &Position, row: &mut [u16]) {
        self.write_row(position.bytes(), row);
    }

    fn decode(&self, row: &[u16]) -> Result<Position, Error> {
        Ok(match self.sticker_rows().filter(|_| row.len() == self.row_len()) {
            Some(rows) => self.position_from_stickers(rows, row)?,
            None => self.position_from_values(row)?,
        })
    }

    fn all_moves(&self) -> impl Iterator<Item = Move> {
        self.moves(self.goal())
    }

    #[inline]
    fn apply_to_row(&self, parent: &Position, mv: Move, row: &mut [u16]) {
        // Most of the time of a small child goes into making a `Position` of it.
        let mut blocks = [Block::default(); 2];
        let Some(child) = blocks.get_mut(..parent.blocks.len()) else {
            return self.encode(&self.child(parent, mv), row);
        };
        self.shuffles.make(&parent.blocks, &[Step { mv: mv.0, ..Step::default() }], child);
        self.write_row(bytemuck::cast_slice(child), row);
    }
}
