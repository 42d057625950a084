//! One set of pieces, and the byte that stands for each of them in a position.
//!
//! Pieces that look alike are of one kind. The kinds whose orientation matters come first:
//!
//! ```text
//! oriented kind k, twisted by t     t * oriented_kinds + k         below the modulus
//! the j-th other kind               modulus + j
//! ```
//!
//! So a move twists a piece by one addition modulo `oriented_kinds * orientations`, and leaves the
//! bytes from the modulus up alone.

use std::ops::Range;

use taquin_text::markup::excerpt;

use crate::error::{PuzzleError, refuse};

/// A piece as the user writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub(crate) label: u32,
    /// `None` if its orientation does not matter.
    pub(crate) twist: Option<usize>,
}

impl Piece {
    /// Reads `3`, `3+1`, `3+?` or `-3`, which is `3+1`.
    fn parse(word: &str) -> Option<Self> {
        let (label, twist) = match (word.strip_prefix(['-', '\u{2212}']), word.split_once('+')) {
            (Some(label), _) => (label, Some(1)),
            (_, Some((label, "?"))) => (label, None),
            (_, Some((label, twist))) => (label, Some(twist.parse().ok()?)),
            _ => (word, Some(0)),
        };
        Some(Self { label: label.parse().ok()?, twist })
    }

    /// Reads a list of pieces, with any slashes, commas and brackets.
    pub(crate) fn parse_list(text: &str) -> Result<Vec<Self>, PuzzleError> {
        let words = text.split(|symbol: char| symbol.is_whitespace() || "/,;[]\"".contains(symbol));
        let parse = |word| match Self::parse(word) {
            Some(piece) => Ok(piece),
            None => {
                refuse!("{} is not a piece; one looks like 3, or 3+1 if twisted", excerpt(word))
            }
        };
        words.filter(|word| !word.is_empty()).map(parse).collect()
    }
}

/// Pieces that moves exchange among some slots.
#[derive(Clone, Debug)]
pub(crate) struct Set {
    pub(crate) name: String,
    pub(crate) slots: Range<usize>,
    pub(crate) orientations: usize,
    /// The label of each kind.
    labels: Vec<u32>,
    /// It is also what a twist of 1 adds to a byte.
    pub(crate) oriented_kinds: usize,
}

impl Set {
    /// The set that holds `goal` when it is solved, from `first_slot` on.
    pub(crate) fn new(
        name: &str,
        first_slot: usize,
        orientations: usize,
        goal: &[Piece],
    ) -> Result<Self, PuzzleError> {
        let labels_of = |oriented: bool| {
            let is_wanted =
                |piece: &&Piece| (orientations > 1 && piece.twist.is_some()) == oriented;
            let mut labels: Vec<u32> = goal.iter().filter(is_wanted).map(|it| it.label).collect();
            labels.sort_unstable();
            labels.dedup();
            labels
        };
        let oriented = labels_of(true);
        let others = labels_of(false);
        if let Some(label) = oriented.iter().find(|label| others.contains(label)) {
            refuse!("in {name}, some pieces {label} have an orientation and some have ?");
        }
        let looks = oriented.len() * orientations + others.len();
        if looks > usize::from(u8::MAX) {
            refuse!("{name} has {looks} different pieces and orientations; the limit is 255");
        }
        Ok(Self {
            name: name.into(),
            slots: first_slot..first_slot + goal.len(),
            orientations,
            oriented_kinds: oriented.len(),
            labels: [oriented, others].concat(),
        })
    }

    pub(crate) fn modulus(&self) -> usize {
        self.oriented_kinds * self.orientations
    }

    /// Every byte that stands for a piece.
    pub(crate) fn bytes(&self) -> Range<u8> {
        0..(self.modulus() + self.labels.len() - self.oriented_kinds) as u8
    }

    pub(crate) fn kind(&self, byte: u8) -> usize {
        match usize::from(byte).checked_sub(self.modulus()) {
            Some(other) => self.oriented_kinds + other,
            None => usize::from(byte) % self.oriented_kinds,
        }
    }

    /// `None` if the piece's orientation does not matter.
    pub(crate) fn twist(&self, byte: u8) -> Option<usize> {
        (usize::from(byte) < self.modulus()).then(|| usize::from(byte) / self.oriented_kinds)
    }

    /// The same piece, twisted by `twist` more.
    pub(crate) fn twisted(&self, byte: u8, twist: usize) -> u8 {
        match self.twist(byte) {
            Some(_) => ((usize::from(byte) + twist * self.oriented_kinds) % self.modulus()) as u8,
            None => byte,
        }
    }

    /// The byte of an untwisted piece of `kind`.
    pub(crate) fn byte_of(&self, kind: usize) -> u8 {
        kind.checked_sub(self.oriented_kinds).map_or(kind, |other| self.modulus() + other) as u8
    }

    pub(crate) fn label(&self, byte: u8) -> Option<u32> {
        self.labels.get(self.kind(byte)).copied()
    }

    pub(crate) fn encode(&self, piece: Piece) -> Result<u8, PuzzleError> {
        let Self { name, orientations, .. } = self;
        let label = piece.label;
        let Some(kind) = self.labels.iter().position(|&known| known == label) else {
            refuse!("{name} has no piece {label}");
        };
        match piece.twist {
            Some(twist) if twist >= *orientations => {
                refuse!("the orientations of {name} go up to {}, not {twist}", orientations - 1)
            }
            None if kind < self.oriented_kinds => {
                refuse!("the orientation of piece {label} of {name} matters, so it cannot be ?")
            }
            twist => Ok(self.twisted(self.byte_of(kind), twist.unwrap_or(0))),
        }
    }
}
