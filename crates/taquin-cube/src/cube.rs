//! A position of the cube.

use std::fmt;
use std::str::FromStr;

use taquin_core::vector::{Portable, Vectors};
use taquin_core::{OnFirstUse, Random};

use crate::pieces::{AT_HOME, FLIPS, Pieces, TWISTS, inverse, is_odd, orientation, vector_product};
use crate::scramble::RoundBrackets;
use crate::stickers::{CORNERS, EDGES, Stickers, facelet_symbols, turned};
use crate::{CubeError, Turn, positions, scramble};

/// A position of Rubik's cube that turns can solve.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cube {
    pub(crate) corners: Pieces,
    pub(crate) edges: Pieces,
}

/// What each turn does to a solved cube.
pub(crate) static TURNS: OnFirstUse<[Cube; 18]> = OnFirstUse::new(|| {
    std::array::from_fn(|turn| {
        let motion = turned(std::array::from_fn(|it| it), turn / 3, 0..=0, turn % 3 + 1);
        Cube::from_stickers(&Stickers::after(&motion)).expect("a turn gives a legal cube")
    })
});

impl Cube {
    /// The goal.
    pub const SOLVED: Self = Self { corners: AT_HOME, edges: AT_HOME };

    /// The cube as it is held, each colour named by the face whose centre has it.
    fn from_stickers(stickers: &Stickers) -> Result<Self, CubeError> {
        let centred = stickers.named_by_centres();
        Self::checked(centred.pieces(&CORNERS)?, centred.pieces(&EDGES)?)
    }

    pub(crate) fn checked(corners: Pieces, edges: Pieces) -> Result<Self, CubeError> {
        let is_oriented =
            |pieces: Pieces, ways| pieces.into_iter().map(orientation).sum::<u8>() % ways == 0;
        if !is_oriented(corners, 3) {
            Err(CubeError::TwistedCorner)
        } else if !is_oriented(edges, 2) {
            Err(CubeError::FlippedEdge)
        } else if is_odd(&corners[..8]) != is_odd(&edges[..12]) {
            Err(CubeError::SwappedPieces)
        } else {
            Ok(Self { corners, edges })
        }
    }

    /// Reads 54 facelets, face by face in the order URFDLB, each face row by row. Any six letters
    /// will do, since the centres say which face each stands for.
    pub fn from_facelets(text: &str) -> Result<Self, CubeError> {
        Self::from_stickers(&Stickers::parse(text)?)
    }

    pub(crate) fn read(text: &str, brackets: RoundBrackets) -> Result<Self, CubeError> {
        let uncommented = text.split("//").next().filter(|_| !text.trim_end().contains('\n'));
        let stickers = positions::read(uncommented.unwrap_or(text)).unwrap_or_else(|| {
            scramble::stickers_after(text, brackets).or_else(|error| {
                // Many letters for white, orange and green, and only letters, were meant as facelets.
                let is_all_letters = facelet_symbols(text).all(char::is_alphabetic);
                let has_colours =
                    facelet_symbols(text).filter(|it| "WOG".contains(*it)).count() >= 18;
                if is_all_letters && has_colours { Stickers::parse(text) } else { Err(error) }
            })
        });
        Self::from_stickers(&stickers?)
    }

    /// The 54 facelets, as [`from_facelets`](Self::from_facelets) reads them.
    pub fn facelets(&self) -> String {
        Stickers::of(&self.corners, &self.edges).letters()
    }

    /// A cube drawn evenly from all the solvable ones. A seed gives the same one in every version.
    pub fn random(random: &mut Random) -> Self {
        loop {
            let [corners, edges] = [(8, 3), (12, 2)].map(|(count, ways)| {
                let mut pieces = AT_HOME;
                random.shuffle(&mut pieces[..count]);
                pieces[..count]
                    .iter_mut()
                    .for_each(|piece| *piece += 16 * random.below(ways) as u8);
                pieces
            });
            if let Ok(cube) = Self::checked(corners, edges) {
                return cube;
            }
        }
    }

    /// The cube after `turn`.
    #[inline]
    #[must_use]
    pub fn turned(&self, turn: Turn) -> Self {
        self.product(Portable, &TURNS[turn.index()])
    }

    /// The cube after the turns that make `other` from a solved one.
    #[inline(always)]
    pub(crate) fn product(&self, vectors: impl Vectors, other: &Self) -> Self {
        Self {
            corners: vector_product(vectors, &self.corners, &other.corners, TWISTS),
            edges: vector_product(vectors, &self.edges, &other.edges, FLIPS),
        }
    }

    /// The cube that this one's solutions make from a solved cube.
    #[must_use]
    pub fn inverse(&self) -> Self {
        Self { corners: inverse(&self.corners, TWISTS), edges: inverse(&self.edges, FLIPS) }
    }

    /// Whether an odd number of quarter turns make it.
    #[inline]
    pub(crate) fn is_odd(&self) -> bool {
        is_odd(&self.corners[..8])
    }
}

/// Makes the turns on a solved cube.
impl FromIterator<Turn> for Cube {
    fn from_iter<I: IntoIterator<Item = Turn>>(turns: I) -> Self {
        turns.into_iter().fold(Self::SOLVED, |cube, turn| cube.turned(turn))
    }
}

/// Reads 54 facelets, the 20 pieces of Reid's notation, or a scramble.
///
/// A scramble may have wide moves, slice moves, rotations, repeats, commutators, conjugates and
/// `//` comments. The result is the cube as it is held at the end.
impl FromStr for Cube {
    type Err = CubeError;

    fn from_str(text: &str) -> Result<Self, CubeError> {
        Self::read(text, RoundBrackets::Group)
    }
}

/// Writes the [`facelets`](Self::facelets).
impl fmt::Display for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.facelets())
    }
}

impl fmt::Debug for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cube").field(&self.facelets()).finish()
    }
}
