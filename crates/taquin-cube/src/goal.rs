//! Goals in which only some pieces matter.

use std::fmt;
use std::str::FromStr;

use crate::pieces::{number, orientation};
use crate::stickers::{CORNERS, EDGES, is_named};
use crate::{Cube, CubeError};

const EXPECTED: &str =
    "a goal; join any of solved, cross, f2l, pair:FR, eo, co and pieces such as UF and UFR by +";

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

/// The pieces that a solution must bring home. It is read from words that `+` joins:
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CubeGoal {
    corners: Demands,
    edges: Demands,
}

impl Default for CubeGoal {
    fn default() -> Self {
        Self {
            corners: Demands { solved: (1 << CORNERS.len()) - 1, all_oriented: true },
            edges: Demands { solved: (1 << EDGES.len()) - 1, all_oriented: true },
        }
    }
}

/// One spelling for each goal, which it reads again: its corners, `co`, its edges and `eo`.
impl fmt::Display for CubeGoal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = |demands: Demands, names: &'static [&'static str], oriented| {
            let pieces = (0..).zip(names).filter(move |&(piece, _)| demands.is_solved(piece));
            pieces.map(|(_, &name)| name).chain(demands.all_oriented.then_some(oriented))
        };
        let all = words(self.corners, &CORNERS, "co").chain(words(self.edges, &EDGES, "eo"));
        f.pad(&Vec::from_iter(all).join("+"))
    }
}

impl CubeGoal {
    /// Whether `cube` has all that it asks for.
    pub fn is_met(&self, cube: &Cube) -> bool {
        self.corners.are_met(&cube.corners[..8]) && self.edges.are_met(&cube.edges[..12])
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
}

impl FromStr for CubeGoal {
    type Err = CubeError;

    fn from_str(text: &str) -> Result<Self, CubeError> {
        let nothing = Demands { solved: 0, all_oriented: false };
        let mut goal = Self { corners: nothing, edges: nothing };
        let words = text.split(|it: char| it.is_whitespace() || "+,".contains(it));
        let mut words = words.filter(|word| !word.is_empty()).peekable();
        if words.peek().is_none() {
            return Err(CubeError::unknown_word(text, EXPECTED));
        }
        if let Some(word) = words.find(|word| !goal.add(&word.to_ascii_uppercase())) {
            return Err(CubeError::unknown_word(word, EXPECTED));
        }
        // Goals that ask for the same are equal.
        goal.corners.all_oriented |= goal.corners.solved == Self::default().corners.solved;
        goal.edges.all_oriented |= goal.edges.solved == Self::default().edges.solved;
        Ok(goal)
    }
}
