//! Files of scrambles.

use std::io::Read;
use std::str::FromStr;

use taquin_board::internal::sheet;
use taquin_core::Error;
use taquin_cube::internal::{is_position, simplified, undone};
use taquin_cube::{Cube, CubeError, Turn};

use super::lines;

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
        let text = sheet::decode(source)?;
        let text = sheet::normalise(&text)?;
        let mut instances = Vec::new();
        let mut add = |id: &str, cube: &str, length: &str| {
            let cube = Some(cube).filter(|text| !text.is_empty());
            let cube = cube.ok_or_else(|| sheet::error("the scramble is empty"))?;
            instances.push(Self {
                id: sheet::id(id, instances.len() + 1)?,
                length: sheet::length(length)?,
                ..cube.parse().map_err(sheet::error)?
            });
            Ok(())
        };
        let mut read_table = |key| {
            sheet::read(&text, [key, "id", "length"], |[cube, id, length]| add(id, cube, length))
        };
        if !read_table("scramble")? && !read_table("facelets")? {
            for entry in lines::entries(&text) {
                add(entry.id, &entry.cube, "")
                    .map_err(|error| sheet::error_at(entry.line, error))?;
            }
        }
        if instances.is_empty() {
            Err(sheet::error("there is no scramble; one looks like \"R U R' U'\"").into())
        } else {
            Ok(instances)
        }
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
