//! KPuzzle's patterns, which give a definition its goal and a solver its start.

use serde::Deserialize;
use taquin_text::markup::excerpt;

use crate::error::{PuzzleError, refuse};
use crate::json::{self, Entries};
use crate::pieces::Piece;
use crate::position::Position;
use crate::puzzle::Puzzle;

pub(crate) type Pattern = Entries<OrbitPattern>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an orbit's pieces")]
pub(crate) struct OrbitPattern {
    #[serde(alias = "permutation")]
    pieces: Vec<u16>,
    orientation: Option<Vec<u8>>,
    /// For each piece, how many of its orientations differ; 0 means all.
    orientation_mod: Option<Vec<u8>>,
}

impl Pattern {
    pub(crate) fn orbit(&self, name: &str) -> Result<&OrbitPattern, PuzzleError> {
        self.get(name).map_or_else(|| refuse!("the pattern lacks the orbit {}", excerpt(name)), Ok)
    }
}

impl<T> Entries<T> {
    /// Refuses an entry of `what` that is not for one of the orbits.
    pub(crate) fn check_orbits(
        &self,
        what: &str,
        is_orbit: impl Fn(&str) -> bool,
    ) -> Result<(), PuzzleError> {
        match self.0.iter().find(|(name, _)| !is_orbit(name)) {
            Some((name, _)) => refuse!("{what} has {}, which is not an orbit", excerpt(name)),
            None => Ok(()),
        }
    }
}

/// A list of `field` with a number for each of the pieces of an `orbit`. One that is left out has zeros.
pub(crate) fn per_piece<T: Copy + Into<usize>>(
    list: Option<&[T]>,
    field: &str,
    (orbit, size): (&str, usize),
) -> Result<Vec<usize>, PuzzleError> {
    let Some(list) = list else { return Ok(vec![0; size]) };
    if list.len() != size {
        refuse!("{orbit} has {size} pieces, but its {field} has {} numbers", list.len());
    }
    Ok(list.iter().map(|&number| number.into()).collect())
}

impl OrbitPattern {
    /// How many of an orbit's `orientations` differ, for those of its pieces that have any that do.
    pub(crate) fn modulus(&self, name: &str, orientations: usize) -> Result<usize, PuzzleError> {
        let given = self.orientation_mod.iter().flatten().map(|&it| usize::from(it));
        let moduli = Vec::from_iter(given.map(|it| if it == 0 { orientations } else { it }));
        let most = moduli.iter().copied().max().filter(|&it| it > 1).unwrap_or(orientations);
        if most == 0 || !orientations.is_multiple_of(most) {
            refuse!(
                "the orientationMod {most} of {name} does not divide its {orientations} orientations"
            );
        } else if let Some(other) = moduli.iter().find(|&&it| it != 1 && it != most) {
            refuse!(
                "{name} has an orientationMod of both {other} and {most}, which is not supported"
            );
        }
        Ok(most)
    }

    /// The pieces of a set of some name, size and orientations, with labels from `first_label`.
    pub(crate) fn pieces(
        &self,
        (name, size, orientations): (&str, usize, usize),
        first_label: u32,
    ) -> Result<Vec<Piece>, PuzzleError> {
        let labels = per_piece(Some(&self.pieces), "list of pieces", (name, size))?;
        let twists = per_piece(self.orientation.as_deref(), "orientation", (name, size))?;
        let moduli = per_piece(self.orientation_mod.as_deref(), "orientationMod", (name, size))?;
        let piece = |slot: usize| {
            let twist = match moduli[slot] {
                1 if orientations > 1 => None,
                modulus if modulus == 0 || modulus == orientations => Some(twists[slot]),
                other => {
                    refuse!(
                        "{name} has an orientationMod of {other} here, but not in the defaultPattern"
                    )
                }
            };
            Ok(Piece { label: labels[slot] as u32 + first_label, twist })
        };
        (0..size).map(piece).collect()
    }
}

impl Puzzle {
    pub(crate) fn patterned(&self, text: &str) -> Result<Position, PuzzleError> {
        self.of_pattern(&json::parse(text)?)
    }

    pub(crate) fn of_pattern(&self, pattern: &Pattern) -> Result<Position, PuzzleError> {
        let first_label = self.first_label("a pattern")?;
        pattern.check_orbits("the pattern", |name| self.sets().any(|set| set.name == name))?;
        let mut pieces = Vec::new();
        for set in self.sets() {
            let shape = (set.name, set.pieces, set.orientations);
            pieces.extend(pattern.orbit(set.name)?.pieces(shape, first_label)?);
        }
        self.arranged(&pieces)
    }
}
