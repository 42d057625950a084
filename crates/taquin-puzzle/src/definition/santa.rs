//! `puzzle_info.csv` of Kaggle's Santa 2023: a row for each type of puzzle, with its moves as a Python
//! dictionary. Each move has an inverse, `-f0`, that the file leaves out. The goals are in `puzzles.csv`.

use std::sync::Arc;

use taquin_rank::group::Permutation;
use taquin_text::markup::{excerpt, printable};
use taquin_text::sheet;

use super::lists::check_permutation;
use super::{Definition, MOST_POINTS};
use crate::error::{PuzzleError, refuse};
use crate::json::{self, Entries};
use crate::stickers::StickerList;

pub(super) const MOVES_COLUMN: &str = "allowed_moves";
const MOST_TYPES: usize = 4096;

/// Its moves are read only if it is chosen, since those of a large cube take megabytes.
#[derive(Clone, Debug)]
pub(super) struct PuzzleType {
    pub(super) name: String,
    moves: Arc<str>,
    /// Through a pointer, so that a program that reads no such file links no JSON.
    parse: fn(&Self) -> Result<Definition, PuzzleError>,
}

pub(super) fn read(text: &str) -> Result<Definition, PuzzleError> {
    let mut types: Vec<PuzzleType> = Vec::new();
    sheet::read(text, [MOVES_COLUMN, "puzzle_type"], |[moves, name]| {
        if name.is_empty() || moves.is_empty() {
            refuse!("a row needs both a puzzle_type and its {MOVES_COLUMN}");
        } else if types.iter().any(|known| known.name == name) {
            refuse!("the type {} comes twice", excerpt(name));
        } else if types.len() == MOST_TYPES {
            refuse!("there are over {MOST_TYPES} types, the limit");
        }
        types.push(PuzzleType { name: name.into(), moves: moves.into(), parse: PuzzleType::parse });
        Ok(())
    })?;
    if types.is_empty() {
        refuse!("there is no type of puzzle below the header");
    }
    Ok(Definition { types, ..Definition::of_contest() })
}

impl PuzzleType {
    /// Its stickers all differ until it is given a goal.
    pub(super) fn definition(&self) -> Result<Definition, PuzzleError> {
        (self.parse)(self).map_err(|error| error.without_line().about(printable(&self.name)))
    }

    fn parse(&self) -> Result<Definition, PuzzleError> {
        let given: Entries<Vec<u16>> = json::parse(&double_quoted(&self.moves))?;
        let Some((_, first)) = given.0.first() else { refuse!("there are no moves") };
        let stickers = StickerList::numbered(first.len().min(MOST_POINTS + 1), 0, ";");
        let mut inverses = Vec::new();
        for (name, sources) in &given.0 {
            let inverse = name.strip_prefix('-').map_or_else(|| format!("-{name}"), String::from);
            if given.get(&inverse).is_none() && check_permutation(sources).is_ok() {
                let permutation = Permutation::from_iter(sources.iter().map(|&it| it.into()));
                inverses.push((inverse, permutation.inverse().sources().to_vec()));
            }
        }
        Definition::of_lists(stickers, [given.0, inverses].concat())
    }
}

/// Python puts a string in single quotes, unless it holds one.
fn double_quoted(dictionary: &str) -> String {
    let mut is_in_double_quotes = false;
    let swap = |symbol| {
        is_in_double_quotes ^= symbol == '"';
        if symbol == '\'' && !is_in_double_quotes { '"' } else { symbol }
    };
    dictionary.chars().map(swap).collect()
}
