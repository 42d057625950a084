//! Goals: a cube to reach, or the pieces that matter.

use std::fmt;
use std::str::FromStr;

use taquin_core::vector::Portable;

use crate::notation::first_move;
use crate::pieces::{number, orientation};
use crate::positions::is_position;
use crate::scramble::RoundBrackets;
use crate::stickers::{CORNERS, EDGES, is_named};
use crate::turn::LETTERS;
use crate::{Cube, CubeError};

const EXPECTED: &str = "a goal; join any of solved, cross, f2l, pair:FR, eo, co and pieces such as \
                        UF and UFR by +, or give a cube to reach, as facelets or as turns with spaces";

/// What is asked of the corners, or of the edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Demands {
    /// A bit for each piece that must be at home and oriented.
    solved: u16,
    /// Whether the others must be oriented, wherever they are.
    all_oriented: bool,
}

impl Demands {
    fn is_solved(self, piece: u8) -> bool {
        self.solved >> number(piece) & 1 == 1
    }

    fn are_met(self, pieces: &[u8]) -> bool {
        pieces.iter().zip(0..).all(|(&piece, position)| match self.is_solved(piece) {
            true => piece == position,
            false => !self.all_oriented || orientation(piece) == 0,
        })
    }

    /// A number from 1, which the pieces that do not matter share, and an orientation if that matters.
    fn seen(self, piece: u8) -> (u32, Option<u8>) {
        let before = if self.is_solved(piece) { (1 << number(piece)) - 1 } else { u16::MAX };
        let matters = self.all_oriented || self.is_solved(piece);
        ((self.solved & before).count_ones() + 1, matters.then_some(orientation(piece)))
    }
}

/// A cube to reach, or the pieces that a solution must bring home. It is read from any form of a
/// [`Cube`], or from words that `+` joins:
///
/// | word | asks for |
/// | --- | --- |
/// | `UF`, `UFR` and so on | that piece, at home and oriented |
/// | `cross` | the four edges of D |
/// | `pair:FR`, `pair:FL`, `pair:BR`, `pair:BL` | that edge, and the corner under it |
/// | `f2l` | the cross and all four pairs |
/// | `eo` | every edge oriented, so that no quarter turn of F or B is needed |
/// | `co` | every corner with its U or D colour on U or D |
/// | `solved`, the default | every piece |
///
/// `UF` is a piece, and `U F` is two turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CubeGoal {
    corners: Demands,
    edges: Demands,
    /// The inverse of the cube to reach, unless that is solved. Every piece then matters.
    undone: Option<Cube>,
}

impl Default for CubeGoal {
    fn default() -> Self {
        Self {
            corners: Demands { solved: (1 << CORNERS.len()) - 1, all_oriented: true },
            edges: Demands { solved: (1 << EDGES.len()) - 1, all_oriented: true },
            undone: None,
        }
    }
}

/// The goal of reaching `cube`.
impl From<Cube> for CubeGoal {
    fn from(cube: Cube) -> Self {
        Self { undone: (cube != Cube::SOLVED).then(|| cube.inverse()), ..Self::default() }
    }
}

/// One spelling for each goal, which it reads again: the facelets of a cube to reach, or else its
/// corners, `co`, its edges and `eo`.
impl fmt::Display for CubeGoal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(undone) = self.undone {
            return undone.inverse().fmt(f);
        }
        let words_of = |demands: Demands, names: &'static [&'static str], oriented| {
            let pieces = (0..).zip(names).filter(move |&(piece, _)| demands.is_solved(piece));
            pieces.map(|(_, &name)| name).chain(demands.all_oriented.then_some(oriented))
        };
        let all = words_of(self.corners, &CORNERS, "co").chain(words_of(self.edges, &EDGES, "eo"));
        f.pad(&Vec::from_iter(all).join("+"))
    }
}

impl CubeGoal {
    /// Whether `cube` has all that it asks for.
    pub fn is_met(&self, cube: &Cube) -> bool {
        let cube = self.relative(cube);
        self.corners.are_met(&cube.corners[..8]) && self.edges.are_met(&cube.edges[..12])
    }

    /// `cube` with each piece named by its place in the goal. The turns that solve it take `cube` to
    /// the goal, so every search and table for the solved cube serves.
    pub(crate) fn relative(&self, cube: &Cube) -> Cube {
        self.undone.map_or(*cube, |undone| undone.product(Portable, cube))
    }

    pub(crate) fn has_every_piece(&self) -> bool {
        Self { undone: None, ..*self } == Self::default()
    }

    /// What it sees in each position of `cube`: the corners, and then the edges.
    pub(crate) fn seen(&self, cube: &Cube) -> [Vec<(u32, Option<u8>)>; 2] {
        [(self.corners, &cube.corners[..8]), (self.edges, &cube.edges[..12])]
            .map(|(demands, pieces)| pieces.iter().map(|&piece| demands.seen(piece)).collect())
    }

    /// Asks for each piece whose name `is_wanted`. Returns how many there are.
    fn ask_for(&mut self, is_wanted: impl Fn(&str) -> bool) -> u32 {
        let mask = |names: &[&str]| -> u16 {
            (0..).zip(names).filter(|(_, name)| is_wanted(name)).map(|(bit, _)| 1 << bit).sum()
        };
        let corners = mask(&CORNERS);
        let edges = mask(&EDGES);
        self.corners.solved |= corners;
        self.edges.solved |= edges;
        corners.count_ones() + edges.count_ones()
    }

    /// Returns whether `word`, in capitals, is known.
    fn add(&mut self, word: &str) -> bool {
        match (word, word.strip_prefix("PAIR:")) {
            ("SOLVED", _) => self.ask_for(|_| true) > 0,
            ("CROSS", _) => self.ask_for(|name| name.len() == 2 && name.contains('D')) > 0,
            ("F2L", _) => self.ask_for(|name| !name.contains('U')) > 0,
            ("EO", _) => {
                self.edges.all_oriented = true;
                true
            }
            ("CO", _) => {
                self.corners.all_oriented = true;
                true
            }
            (_, Some(edge)) => {
                let corner = format!("D{edge}");
                self.ask_for(|name| is_named(name, edge) || is_named(name, &corner)) == 2
            }
            _ => self.ask_for(|name| is_named(name, word)) == 1,
        }
    }

    pub(crate) fn read(text: &str, brackets: RoundBrackets) -> Result<Self, CubeError> {
        if is_cube(text) {
            Cube::read(text, brackets).map(Self::from)
        } else {
            Self::of_words(text)
        }
    }

    fn of_words(text: &str) -> Result<Self, CubeError> {
        let nothing = Demands { solved: 0, all_oriented: false };
        let mut goal = Self { corners: nothing, edges: nothing, undone: None };
        if words(text).next().is_none() {
            return Err(CubeError::unknown_word(text, EXPECTED));
        }
        if let Some(word) = words(text).find(|word| !goal.add(&word.to_ascii_uppercase())) {
            return Err(CubeError::unknown_word(word, EXPECTED));
        }
        // Goals that ask for the same are equal.
        goal.corners.all_oriented |= goal.corners.solved == Self::default().corners.solved;
        goal.edges.all_oriented |= goal.edges.solved == Self::default().edges.solved;
        Ok(goal)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| it.is_whitespace() || "+,".contains(it)).filter(|word| !word.is_empty())
}

/// Whether `text` is meant as a cube to reach. A piece's name is turns too, so one that is misspelt,
/// such as `UD`, must not pass for them.
fn is_cube(text: &str) -> bool {
    let uncommented = text.split("//").next().unwrap_or(text);
    let asks_for_pieces = |word: &str| {
        let word = word.to_ascii_uppercase();
        let is_like_piece =
            (2..=4).contains(&word.len()) && word.chars().all(|it| LETTERS.contains(it));
        is_like_piece || CubeGoal::default().add(&word)
    };
    let start = uncommented.trim_start_matches(|it: char| it.is_whitespace() || "([".contains(it));
    // A word that is no goal here, such as `F2L-1` or `full`, may begin with a move too.
    let is_word = |after_move: &str| {
        words(uncommented).count() == 1 && after_move.contains(char::is_alphabetic)
    };
    let is_turns = first_move(start).is_some_and(|(_, rest)| !is_word(rest));
    !uncommented.contains('+')
        && (is_position(uncommented) || (is_turns && !words(uncommented).any(asks_for_pieces)))
}

impl FromStr for CubeGoal {
    type Err = CubeError;

    fn from_str(text: &str) -> Result<Self, CubeError> {
        Self::read(text, RoundBrackets::Group)
    }
}
