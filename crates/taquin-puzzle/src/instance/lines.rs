//! A start a line, perhaps after an index; or a table with a `scramble` column.

use rustc_hash::FxHashSet;
use taquin_text::{Listed, instances};

use crate::definition::blocks::{Line, Lines};
use crate::error::PuzzleError;
use crate::position::Position;
use crate::puzzle::Puzzle;
use crate::vocabulary::{is_separator, words};

pub(super) fn read(puzzle: &Puzzle, text: &str) -> Result<Vec<Listed<Position>>, PuzzleError> {
    let filled = Lines::new(text).filter(|line| words(line.text).next().is_some());
    let lines = || {
        let has_indexes = have_indexes(puzzle, filled.clone());
        filled.map(move |Line { number, text, .. }| {
            let parts = if has_indexes { text.split_once(is_separator) } else { None };
            let (id, start) = parts.or_else(|| labelled(puzzle, text)).unwrap_or(("", text));
            (number, id, start.trim())
        })
    };
    instances::of_text(text, &["scramble"], lines, |start| puzzle.position(start))
}

/// The two parts of `7: 3 1 2`, unless the colon belongs to a move.
fn labelled<'a>(puzzle: &Puzzle, line: &'a str) -> Option<(&'a str, &'a str)> {
    let (id, start) = line.split_once(':')?;
    let id = id.trim_end();
    let is_id = !id.is_empty() && id.chars().all(|it| it.is_alphanumeric() || "_-".contains(it));
    (is_id && puzzle.rules.vocabulary.parse(words(line).next()?).is_none()).then_some((id, start))
}

/// Whether every line is a list with one more number before it, and no two of those are equal.
///
/// `0 2 1 3` could also be a start of the next larger puzzle, so some line must rule that out.
fn have_indexes<'a>(puzzle: &Puzzle, lines: impl Iterator<Item = Line<'a>>) -> bool {
    let size = puzzle.sticker_count().unwrap_or(puzzle.rules.layout.slots());
    let mut indexes = FxHashSet::default();
    let mut may_be_larger = true;
    for Line { text, .. } in lines {
        let items = Vec::from_iter(words(text).filter(|&word| word != "/").take(size + 2));
        let is_index = |word: &str| word.parse::<u64>().is_ok_and(|index| indexes.insert(index));
        if items.len() != size + 1
            || !text.split(is_separator).next().is_some_and(is_index)
            || puzzle.rules.vocabulary.parse(items[0]).is_some()
        {
            return false;
        }
        let numbers =
            items.iter().filter_map(|it| it.trim_start_matches('-').parse::<usize>().ok());
        let numbers = FxHashSet::from_iter(numbers);
        may_be_larger &=
            (0..=1).any(|first| (first..=first + size).all(|it| numbers.contains(&it)));
    }
    !may_be_larger
}
