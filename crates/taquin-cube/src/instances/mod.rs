//! Files of scrambles.

pub(crate) mod lines;

use crate::turn::simplified;
use crate::{Cube, Turn};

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
    /// Whether its scramble would make another cube [as NISS](crate::CubeReader::with_niss).
    pub may_be_niss: bool,
}

impl CubeInstance {
    /// An instance with no length and no solution.
    pub fn new(id: impl Into<String>, cube: Cube) -> Self {
        Self { id: id.into(), cube, length: None, solution: None, may_be_niss: false }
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
