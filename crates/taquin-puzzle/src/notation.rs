//! Reading and writing positions.

use std::sync::Arc;

use taquin_core::guard;

use crate::error::{PuzzleError, refuse};
use crate::layout::Arrival;
use crate::moves::Move;
use crate::numbering::Numbering;
use crate::pieces::Piece;
use crate::position::{Origin, Position};
use crate::puzzle::Puzzle;
use crate::rules::Rules;
use crate::stickers::Stickers;
use crate::vocabulary::{is_separator, words};
use crate::word::{self, Letter, Word};

impl Puzzle {
    /// Reads any of these:
    ///
    /// - a scramble, such as `R U2 F'`, `[R, U]2`, `R*U^-1` or `f0.-r1`;
    /// - a permutation in cycles, such as `(1,7)(2,3)`;
    /// - the piece in each slot, such as `3 1+2 2`, or a KPuzzle pattern in JSON;
    /// - the colour of each sticker, if the definition has stickers.
    pub fn position(&self, text: &str) -> Result<Position, PuzzleError> {
        let is_part_of_list = |symbol: char| {
            symbol.is_ascii_digit() || is_separator(symbol) || "+-\u{2212}?/[]".contains(symbol)
        };
        let listed = match self.stickers() {
            Some(stickers) if stickers.is_list(text) => self.coloured(stickers, text),
            None if text.chars().all(is_part_of_list) => self.position_of_pieces(text),
            _ if text.trim_start().starts_with('{') => {
                return self.scrambled(text).or_else(|_| self.patterned(text));
            }
            _ => return self.scrambled(text),
        };
        match (self.after_moves(text), listed) {
            (Ok(scrambled), Ok(listed)) if scrambled != listed => {
                refuse!(
                    "this reads both as moves and as pieces; put a list of pieces in [ ], or write a move as 1^1"
                )
            }
            (Ok(scrambled), _) => Ok(scrambled),
            (_, listed) => listed,
        }
    }

    #[inline]
    pub(crate) fn stickers(&self) -> Option<&Stickers> {
        match &self.rules.numbering {
            Numbering::Stickers(stickers) => Some(stickers),
            Numbering::Pieces { .. } => None,
        }
    }

    /// How many stickers its definition has, if that gave stickers and not pieces.
    pub fn sticker_count(&self) -> Option<usize> {
        self.stickers().map(Stickers::len)
    }

    /// The label of a set's first piece, for the formats that list `what` by sets.
    pub(crate) fn first_label(&self, what: &str) -> Result<u32, PuzzleError> {
        match self.rules.numbering {
            Numbering::Pieces { first, .. } => Ok(first),
            Numbering::Stickers(_) => refuse!("{what} lists pieces, but this puzzle has stickers"),
        }
    }

    pub(crate) fn coloured(
        &self,
        stickers: &Stickers,
        text: &str,
    ) -> Result<Position, PuzzleError> {
        Ok(stickers.position(stickers.parse(text)?))
    }

    /// Reads only the piece in each slot, such as `3 1+2 2 / 2 1`. For a definition of stickers, those are the
    /// pieces that were found.
    pub fn position_of_pieces(&self, text: &str) -> Result<Position, PuzzleError> {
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
        match self.after_moves(text) {
            Err(_) if word::has_operators(text) => {
                let word = self.rules.vocabulary.word(text)?;
                let is_own = word.letters().into_iter().all(|it| self.rules.generates(it));
                let made_by = if is_own { self.rules.fingerprint } else { 0 };
                let position = self.after_word(&word)?;
                let origin = position.origin.clone().or_else(|| scramble(text));
                Ok(Position { made_by, origin, ..position })
            }
            position => position,
        }
    }

    /// The position after moves in a row.
    fn after_moves(&self, text: &str) -> Result<Position, PuzzleError> {
        let rules = &self.rules;
        let mut position = self.goal().clone();
        for word in words(text) {
            if let Some(mv) = self.move_named(word) {
                guard::apply(self, &mut position, mv);
                continue;
            }
            let power = rules.vocabulary.resolve(word)?;
            let made_by = if rules.generates(&Letter::Move(power)) { position.made_by } else { 0 };
            let pieces =
                rules.layout.permuted(position.bytes(), &rules.vocabulary.permutation(power));
            position = Position { made_by, ..Position::new(&pieces) };
        }
        Ok(Position { origin: scramble(text), ..position })
    }

    /// Python writes a list as `(3, 1, 2)`. So where the definition has no cycles, one cycle of all the
    /// slots is more likely that.
    fn could_be_tuple(&self, word: &Word) -> bool {
        let (has_cycles, size) = match &self.rules.numbering {
            Numbering::Pieces { has_cycles, .. } => (*has_cycles, self.rules.layout.slots()),
            Numbering::Stickers(stickers) => (stickers.counts_from_one(), stickers.len()),
        };
        let Word::Letter(Letter::Cycles(cycles)) = word else { return false };
        !has_cycles && matches!(&cycles[..], [only] if only.len() == size)
    }

    fn after_word(&self, word: &Word) -> Result<Position, PuzzleError> {
        if self.could_be_tuple(word) {
            refuse!(
                "this reads both as a cycle and as a list; put a list in [ ], or () after a cycle"
            );
        }
        let Rules { layout, vocabulary, goal, .. } = &*self.rules;
        // Cycles may part the stickers of a piece, so then the word must act on the stickers.
        if let Some(stickers) = self.stickers() {
            let whole = word.evaluate(stickers.len(), &|letter| match letter {
                Letter::Move(power) => Ok(stickers.of_points(&vocabulary.permutation(*power))),
                Letter::Cycles(cycles) => stickers.of_cycles(cycles),
            })?;
            return Ok(stickers.position(stickers.permuted_goal(&whole)));
        }
        let whole = word.evaluate(layout.points(), &|letter| match letter {
            Letter::Move(power) => Ok(vocabulary.permutation(*power)),
            Letter::Cycles(_) if layout.sets.len() > 1 => {
                refuse!("a start in cycles needs a puzzle of one set; list the pieces instead")
            }
            Letter::Cycles(cycles) => {
                let first = self.first_label("a cycle")? as usize;
                let slots = word::of_cycles(cycles, first, layout.slots())?;
                let arrival = |slot| (slot, Arrival { source: slots.of(slot), twist: 0 });
                Ok(layout.permutation(&Vec::from_iter((0..layout.slots()).map(arrival))))
            }
        })?;
        Ok(Position::new(&layout.permuted(goal.bytes(), &whole)))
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

    /// The piece in each slot, as [`position`](Self::position) reads it: `3 1+2 2 / 2 1`. If the
    /// definition has stickers, it is the colour of each.
    pub fn text(&self, position: &Position) -> String {
        match self.stickers() {
            Some(stickers) => stickers.text(position),
            None => self.pieces_text(position),
        }
    }

    /// Its [`text`](Self::text), in square brackets where it would otherwise read as moves too, as it may if
    /// those have numbers for names.
    pub fn unambiguous_text(&self, position: &Position) -> String {
        let text = self.text(position);
        if self.position(&text).is_ok() { text } else { format!("[{text}]") }
    }

    /// The names of `moves`. For none it is the goal's text, since an empty line would be skipped.
    pub fn scramble_text(&self, moves: &[Move]) -> String {
        match moves {
            [] => self.unambiguous_text(self.goal()),
            _ => Vec::from_iter(moves.iter().map(|&mv| self.move_name(mv))).join(" "),
        }
    }

    pub(crate) fn pieces_text(&self, position: &Position) -> String {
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

fn scramble(text: &str) -> Option<Arc<Origin>> {
    Some(Arc::new(Origin::Scramble(text.into())))
}
