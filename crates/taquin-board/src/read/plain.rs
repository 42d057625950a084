//! Text that has nothing but boards, titles and comments.

use taquin_text::markup::excerpt;

use super::{cells, choice, rows};
use crate::{Board, Goal, Instance, ReadError, Shape};

const EXAMPLE: &str = "\"8 6 7/2 5 4/3 0 1\"";

/// Any number of instances.
pub(super) fn instances(text: &str, shape: Option<Shape>) -> Result<Vec<Instance>, ReadError> {
    let is_one_line = !text.trim_end().contains('\n');
    read(text, shape).map_err(|error| if is_one_line { error.without_line() } else { error })
}

fn read(text: &str, shape: Option<Shape>) -> Result<Vec<Instance>, ReadError> {
    let data = rows::data_lines(text);
    // In text of another kind, brackets go wrong only because its first lines pass for titles.
    let titles_are_at_fault = || is_balanced(text) && !is_balanced(&data);
    let foreign =
        || foreign_word(&data).or_else(|| foreign_word(text).filter(|_| titles_are_at_fault()));
    let rows = rows::split(&data).map_err(|error| foreign().unwrap_or(error))?;
    let instances = choice::read(&rows, shape)?;
    let above = rows.first().and_then(|row| (row.line as usize).checked_sub(2));
    let slip = above.zip(instances.first()).and_then(|(line, first)| {
        Some((line, cells::slip(text.lines().nth(line)?, first.board.shape())?))
    });
    match slip {
        Some((line, word)) => Err(ReadError::at(line + 1, cells::not_a_tile(word))),
        None => Ok(instances),
    }
}

fn is_balanced(text: &str) -> bool {
    text.matches(['(', '[', '{']).count() == text.matches([')', ']', '}']).count()
}

fn foreign_word(data: &str) -> Option<ReadError> {
    let is_foreign =
        |word: &&str| word.starts_with(char::is_alphabetic) && cells::cell(word).is_none();
    data.lines().zip(1..).find_map(|(line, number)| {
        let word = excerpt(cells::bare_words(line).find(is_foreign)?);
        let message = format!(
            "{word} is not a tile; give boards such as {EXAMPLE}, as grids, lists, JSON or a table"
        );
        Some(ReadError::at(number, message))
    })
}

pub(super) fn no_board() -> ReadError {
    ReadError::new(format!("there is no board; one looks like {EXAMPLE}"))
}

/// The board of the only instance.
pub(super) fn only_board(instances: Vec<Instance>) -> Result<Board, ReadError> {
    match <[_; 1]>::try_from(instances) {
        Ok([instance]) => Ok(instance.board),
        Err(all) if all.is_empty() => Err(no_board()),
        Err(all) => Err(ReadError::new(format!("one board is needed, not {}", all.len()))),
    }
}

/// A goal's name, in any letter case, or else what `board` reads.
pub(super) fn goal(
    text: &str,
    board: &dyn Fn(&str) -> Result<Board, ReadError>,
) -> Result<Goal, ReadError> {
    if text.contains(|symbol: char| symbol.is_ascii_digit()) {
        return board(text).map(Goal::Board);
    }
    let text = text.trim();
    Goal::named().find(|goal| goal.to_string().eq_ignore_ascii_case(text)).ok_or_else(|| {
        let text = excerpt(text);
        ReadError::new(format!("{text} is not a goal; give last, first, snail or a board"))
    })
}
