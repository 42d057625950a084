//! Reading cubes, files and goals, with a choice of what round brackets mean.

use std::io::Read;
use std::str::FromStr;

use taquin_core::Error;
use taquin_text::{decode, instances, normalise};

use crate::instances::lines;
use crate::positions::is_position;
use crate::scramble::{RoundBrackets, undone};
use crate::turn::simplified;
use crate::{Cube, CubeError, CubeGoal, CubeInstance};

/// Reads what `str::parse` and [`CubeInstance::read_all`] do, and on request NISS.
///
/// ```
/// use taquin_cube::CubeReader;
///
/// let instance = CubeReader::new().with_niss().instance("R (U F)")?;
/// assert_eq!(instance.cube, "F' U' R".parse()?);
/// # Ok::<(), taquin_cube::CubeError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct CubeReader {
    brackets: RoundBrackets,
}

impl CubeReader {
    /// A reader for which round brackets only group turns.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads round brackets as turns of the inverse cube, as fewest-moves solvers write them.
    #[must_use]
    pub fn with_niss(self) -> Self {
        Self { brackets: RoundBrackets::Niss }
    }

    /// One cube in any of [its forms](Cube#impl-FromStr-for-Cube). Its id is 1.
    pub fn instance(&self, text: &str) -> Result<CubeInstance, CubeError> {
        let mut instance = CubeInstance::new("1", Cube::read(text, self.brackets)?);
        if !is_position(text) {
            instance.solution = undone(text, self.brackets).map(simplified);
            instance.may_be_niss = text.contains('(')
                && Cube::read(text, RoundBrackets::Niss).is_ok_and(|it| it != instance.cube);
        }
        Ok(instance)
    }

    /// The cubes of a file, as [`CubeInstance::read_all`] describes it.
    pub fn read(&self, source: impl Read) -> Result<Vec<CubeInstance>, Error> {
        let text = decode(source)?;
        let text = normalise(&text)?;
        let lines = || lines::entries(&text);
        let parse = |text: &str| self.instance(text);
        let listed = instances::of_text(&text, &["scramble", "facelets"], lines, parse)?;
        let instances =
            listed.into_iter().map(|it| CubeInstance { id: it.id, length: it.length, ..it.start });
        Ok(instances.collect())
    }

    /// The pieces that matter, or the cube to reach.
    pub fn goal(&self, text: &str) -> Result<CubeGoal, CubeError> {
        CubeGoal::read(text, self.brackets)
    }
}

impl CubeInstance {
    /// The ten random cubes of Korf (1997), with their lengths.
    pub fn korf10() -> Vec<Self> {
        Self::read_all(&include_bytes!("instances/korf10.csv")[..])
            .expect("the built-in suite is tested")
    }

    /// Reads a table with a `scramble` or `facelets` column, and optionally `id` and `length`; or a
    /// cube a line, which may be numbered and timed as in a timer's list. Comments begin with `//`
    /// or `#`.
    pub fn read_all(source: impl Read) -> Result<Vec<Self>, Error> {
        CubeReader::new().read(source)
    }
}

/// Reads one cube in any of [its forms](Cube::from_str). Its id is 1.
impl FromStr for CubeInstance {
    type Err = CubeError;

    fn from_str(text: &str) -> Result<Self, CubeError> {
        CubeReader::new().instance(text)
    }
}
