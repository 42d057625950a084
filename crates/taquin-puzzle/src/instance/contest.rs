//! The contests' tables of starts: CayleyPy's, and Santa 2023's `puzzles.csv`, in which each row has its
//! own type of puzzle and its own goal.

use taquin_text::markup::excerpt;
use taquin_text::{Listed, instances, sheet};

use super::{PuzzleInstance, Puzzles, Variant};
use crate::error::{PuzzleError, refuse};

const COLUMNS: [&str; 6] = [
    "initial_state",
    "id|initial_state_id",
    "puzzle_type",
    "solution_state",
    "num_wildcards",
    "length",
];

/// Which types of puzzle the rows may have.
#[derive(Clone, Copy)]
pub(super) enum Types<'a> {
    All,
    /// The others are passed over.
    Only(&'a str),
    /// The definition names none, so the rows must agree.
    One,
}

/// `None` if `text` is no such table.
pub(super) fn read(
    text: &str,
    types: Types<'_>,
    puzzles: Puzzles<'_>,
) -> Result<Option<Vec<Listed<PuzzleInstance>>>, PuzzleError> {
    // Where a table has both, the scramble is the start.
    if let Some(header) = sheet::header(text, "scramble") {
        return match header.iter().find(|it| sheet::is_named(it, "solution_state|num_wildcards")) {
            Some(column) => {
                refuse!("the column {column} is not supported beside scramble; give initial_state")
            }
            None => Ok(None),
        };
    }
    let mut all = Vec::new();
    let mut rows = 0;
    let mut first_type = None;
    let filled = |field: &str| (!field.is_empty()).then(|| field.to_owned());
    let has_goals = sheet::header(text, "solution_state").is_some();
    let is_table = sheet::read(text, COLUMNS, |[start, id, name, goal, wildcards, length]| {
        rows += 1;
        let puzzle_type = match types {
            Types::Only(wanted) if !name.is_empty() && name != wanted => return Ok(()),
            Types::One if first_type.get_or_insert_with(|| name.to_owned()) != name => {
                refuse!(
                    "this row has another puzzle_type, {}, but there is only one puzzle",
                    excerpt(name)
                )
            }
            Types::All => filled(name),
            Types::Only(_) | Types::One => None,
        };
        if start.is_empty() || (has_goals && goal.is_empty()) {
            refuse!("the {} is empty", if start.is_empty() { COLUMNS[0] } else { COLUMNS[3] });
        }
        let puzzle = puzzles(&Variant { puzzle_type, goal: filled(goal), metric: None })?;
        let position = match puzzle.stickers() {
            Some(stickers) => puzzle.coloured(stickers, start)?,
            None => puzzle.position(start)?,
        };
        let Ok(wildcards) = instances::length(wildcards) else {
            refuse!("num_wildcards is a whole number, not {}", excerpt(wildcards))
        };
        let wildcards = wildcards.map_or(0, |count| count.try_into().unwrap_or(usize::MAX));
        if wildcards > 0 && puzzle.stickers().is_none() {
            refuse!("num_wildcards needs a puzzle of stickers");
        }
        let instance = PuzzleInstance { wildcards, ..PuzzleInstance::new(&puzzle, position) };
        let mut listed = Listed::new(instances::id(id, rows)?, instance);
        listed.length = instances::length(length)?;
        all.push(listed);
        Ok(())
    })?;
    match types {
        _ if !is_table || !all.is_empty() => Ok(is_table.then_some(all)),
        Types::Only(wanted) => refuse!("there is no row of the type {}", excerpt(wanted)),
        _ => refuse!("there is no initial_state below the header"),
    }
}
