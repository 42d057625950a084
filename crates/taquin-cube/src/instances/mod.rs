//! Files of scrambles.

mod lines;

use std::io::Read;
use std::str::FromStr;

use taquin_core::Error;
use taquin_text::{decode, instances, normalise};

use crate::positions::is_position;
use crate::scramble::undone;
use crate::turn::simplified;
use crate::{Cube, CubeError, Turn};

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
}

impl CubeInstance {
    /// An instance with no length and no solution.
    pub fn new(id: impl Into<String>, cube: Cube) -> Self {
        Self { id: id.into(), cube, length: None, solution: None }
    }

    /// The ten random cubes of Korf (1997), with their lengths.
    pub fn korf10() -> Vec<Self> {
        Self::read_all(&include_bytes!("korf10.csv")[..]).expect("the built-in suite is tested")
    }

    /// Reads a table with a `scramble` or `facelets` column, and optionally `id` and `length`; or a
    /// cube a line, which may be numbered and timed as in a timer's list. Comments begin with `//`
    /// or `#`.
    pub fn read_all(source: impl Read) -> Result<Vec<Self>, Error> {
        let text = decode(source)?;
        let text = normalise(&text)?;
        let lines = || lines::entries(&text);
        let listed = instances::of_text(&text, &["scramble", "facelets"], lines, str::parse)?;
        let instances =
            listed.into_iter().map(|it| Self { id: it.id, length: it.length, ..it.start });
        Ok(instances.collect())
    }
}

/// Reads one cube in any of [its forms](Cube::from_str). Its id is 1.
impl FromStr for CubeInstance {
    type Err = CubeError;

    fn from_str(text: &str) -> Result<Self, CubeError> {
        let instance = Self::new("1", text.parse()?);
        let solution = (!is_position(text)).then(|| undone(text)).flatten().map(simplified);
        Ok(Self { solution, ..instance })
    }
}
