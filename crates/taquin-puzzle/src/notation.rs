//! Reading and writing positions.

use std::sync::Arc;

use taquin_core::guard;

use crate::error::{PuzzleError, refuse};
use crate::moves;
use crate::pieces::Piece;
use crate::position::Position;
use crate::puzzle::Puzzle;

impl Puzzle {
    /// Reads a scramble, such as `R U2 F'`, or the piece in each slot, such as `3 1+2 2`.
    pub fn position(&self, text: &str) -> Result<Position, PuzzleError> {
        let is_part_of_list = |symbol: char| {
            symbol.is_ascii_digit()
                || moves::is_separator(symbol)
                || "+-\u{2212}?/[]".contains(symbol)
        };
        if !text.chars().all(is_part_of_list) {
            return self.scrambled(text);
        }
        match (self.scrambled(text), self.listed(text)) {
            (Ok(scrambled), Ok(listed)) if scrambled != listed => {
                refuse!(
                    "this reads both as moves and as pieces; put a list of pieces in [ ], or write a move as 1^1"
                )
            }
            (Ok(scrambled), _) => Ok(scrambled),
            (_, listed) => listed,
        }
    }

    fn listed(&self, text: &str) -> Result<Position, PuzzleError> {
        let sets = &self.rules.layout.sets;
        let groups: Vec<_> = text.split('/').map(Piece::parse_list).collect::<Result<_, _>>()?;
        let fits = groups.iter().map(Vec::len).eq(sets.iter().map(|set| set.slots.len()));
        // With one set, slashes may part the rows of a board.
        if groups.len() > 1 && sets.len() > 1 && !fits {
            let sizes: Vec<_> = sets.iter().map(|set| set.slots.len()).collect();
            refuse!("slashes stand between the sets, which have {sizes:?} pieces");
        }
        let pieces = groups.concat();
        self.counted_from_zero(&pieces).map_or_else(|| self.arranged(&pieces), Ok)
    }

    pub(crate) fn scrambled(&self, text: &str) -> Result<Position, PuzzleError> {
        let mut position = self.goal().clone();
        for word in moves::words(text) {
            if let Some(mv) = self.move_named(word) {
                guard::apply(self, &mut position, mv);
                continue;
            }
            let (permutation, named) = self.rules.vocabulary.resolve(word)?;
            let made_by = if named.is_generator { position.made_by } else { 0 };
            let pieces = self.rules.layout.permuted(position.bytes(), &permutation);
            position = Position { made_by, ..Position::new(&pieces) };
        }
        Ok(Position { scramble: Some(Arc::new(text.into())), ..position })
    }

    /// The position of a list that counts from 0, where the puzzle has no piece 0.
    fn counted_from_zero(&self, pieces: &[Piece]) -> Option<Position> {
        let layout = &self.rules.layout;
        let label = |slot| layout.set_of(slot).label(self.goal().bytes()[slot]);
        let has_zero = (0..layout.slots()).any(|slot| label(slot) == Some(0));
        if has_zero || pieces.iter().all(|piece| piece.label != 0) {
            return None;
        }
        let shifted = pieces.iter().map(|&it| Piece { label: it.label.saturating_add(1), ..it });
        self.arranged(&Vec::from_iter(shifted)).ok()
    }

    /// The position with these `pieces`, which must be the goal's in any order.
    pub(crate) fn arranged(&self, pieces: &[Piece]) -> Result<Position, PuzzleError> {
        let layout = &self.rules.layout;
        if pieces.len() != layout.slots() {
            refuse!("the list has {} pieces, but the puzzle has {}", pieces.len(), layout.slots());
        }
        let encode = |(slot, &piece)| layout.set_of(slot).encode(piece);
        let bytes: Vec<u8> = pieces.iter().enumerate().map(encode).collect::<Result<_, _>>()?;
        if let Some(slot) = self.rules.surplus_piece(&bytes) {
            refuse!("{} has piece {} too often", layout.set_of(slot).name, pieces[slot].label);
        }
        Ok(Position::new(&bytes))
    }

    /// The piece in each slot, as [`position`](Self::position) reads it: `3 1+2 2 / 2 1`.
    pub fn text(&self, position: &Position) -> String {
        let sets = self.rules.layout.sets.iter().map(|set| {
            let piece = |&byte: &u8| match (set.label(byte), set.twist(byte)) {
                (Some(label), None | Some(0)) => label.to_string(),
                (Some(label), Some(twist)) => format!("{label}+{twist}"),
                (None, _) => "?".into(),
            };
            let bytes = position.bytes().get(set.slots.clone()).unwrap_or_default();
            bytes.iter().map(piece).collect::<Vec<_>>().join(" ")
        });
        sets.collect::<Vec<_>>().join(" / ")
    }
}
