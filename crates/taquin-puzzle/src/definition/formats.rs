//! Telling the formats apart by their text.

use std::str::FromStr;

use serde::de::IgnoredAny;
use taquin_text::{normalise, sheet};

use super::blocks::Lines;
use super::{Definition, cayleypy, cycles, gap_system, kpuzzle, santa, tws};
use crate::error::{PuzzleError, refuse};
use crate::json::{self, Entries};

/// Where the formats differ in more than their syntax.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Format {
    #[default]
    Plain,
    /// Its moves are in cycles, so a start may well be.
    Cycles,
    /// Its names must mean what they do to twsearch.
    Tws,
    /// Its pieces count from 0.
    KPuzzle,
    /// A move has an inverse only if that has a name.
    Contest,
}

impl FromStr for Definition {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let text = normalise(text)?;
        let lines = Lines::new(&text);
        let Some(first) = lines.clone().next() else {
            refuse!("there is no definition, only comments or nothing")
        };
        if matches!(first.text.split_whitespace().next(), Some("Name" | "Set")) {
            // A move in cycles may be called Set.
            let is_move = first.text.starts_with("Set") && first.text.contains('(');
            return if is_move { cycles::read(lines) } else { tws::read(lines) };
        }
        // Lines of cycles may be GAP too. They keep their one set, and so their fingerprint.
        let cycles = first.text.contains('(').then(|| cycles::read(lines.clone()));
        match cycles {
            Some(Ok(definition)) => Ok(definition),
            _ if first.text.starts_with('{') => read_json(&text),
            _ if sheet::header(&text, santa::MOVES_COLUMN).is_some() => santa::read(&text),
            _ if sheet::header(&text, "initial_state").is_some() => {
                refuse!("this is a table of starts; the definition has allowed_moves or generators")
            }
            _ if gap_system::is_its_text(&text) => gap_system::read(&text),
            Some(mistake) => mistake,
            None => tws::read(lines),
        }
    }
}

fn read_json(text: &str) -> Result<Definition, PuzzleError> {
    let fields: Entries<IgnoredAny> = json::parse(text)?;
    if fields.get("orbits").is_some() {
        kpuzzle::read(text)
    } else if fields.get("generators").is_some() {
        cayleypy::read(text)
    } else {
        refuse!(
            "a definition in JSON has orbits, as KPuzzle's does, or generators, as CayleyPy's does"
        )
    }
}
