//! Files of scrambles.

pub(crate) mod lines;

use std::io::Read;
use std::str::FromStr;

use taquin_core::Error;

use crate::turn::simplified;
use crate::{Cube, CubeError, CubeReader, Turn};

/// A cube with whatever its source said about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CubeInstance {
    /// Its name in the source, or else its place there, from 1.
    pub id: String,
    /// The start.
    pub cube: Cube,
    /// The optimal number of turns, if the source gave it.
    pub length: Option<u64>,
    /// Turns that solve it: its scramble undone, if it was given by one.
    pub solution: Option<Vec<Turn>>,
    /// Whether its scramble would make another cube [as NISS](CubeReader::with_niss).
    pub may_be_niss: bool,
}

impl CubeInstance {
    /// An instance with no length and no solution.
    pub fn new(id: impl Into<String>, cube: Cube) -> Self {
        Self { id: id.into(), cube, length: None, solution: None, may_be_niss: false }
    }

    /// The ten random cubes of Korf (1997), with their lengths.
    pub fn korf10() -> Vec<Self> {
        Self::read_all(&include_bytes!("korf10.csv")[..]).expect("the built-in suite is tested")
    }

    /// Reads a table with a `scramble` or `facelets` column, and optionally `id` and `length`; or a
    /// cube a line, which may be numbered and timed as in a timer's list. Comments begin with `//`
    /// or `#`.
    pub fn read_all(source: impl Read) -> Result<Vec<Self>, Error> {
        CubeReader::new().read(source)
    }

    /// The same start, for a solver whose goal is the cube of `goal`. Its known turns undo its own
    /// scramble and then make the goal's. It has no length, since that was to the solved cube.
    #[must_use]
    pub fn towards(self, goal: &Self) -> Self {
        let solution = self.solution.zip(goal.solution.as_ref()).map(|(there, back)| {
            simplified(there.into_iter().chain(back.iter().rev().map(|turn| turn.inverse())))
        });
        Self { solution, length: None, ..self }
    }
}

/// Reads one cube in any of [its forms](Cube::from_str). Its id is 1.
impl FromStr for CubeInstance {
    type Err = CubeError;

    fn from_str(text: &str) -> Result<Self, CubeError> {
        CubeReader::new().instance(text)
    }
}
