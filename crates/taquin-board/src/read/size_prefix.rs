//! Boards as HOG2 prints them: `(3x2)1 2 0 3 4 5`, with the width first.
//!
//! Each is written again with slashes between its rows, and so may stand wherever a board may.

use std::borrow::Cow;

use super::cells::{cell, is_title, offset_in, words};
use crate::{ReadError, Shape};

/// `text` with each such board in rows, and every line where it was.
pub(super) fn in_rows(text: &str) -> Result<Cow<'_, str>, ReadError> {
    if first_prefix(text).is_none() {
        return Ok(text.into());
    }
    let mut rewritten = String::with_capacity(text.len());
    for (line, number) in text.lines().zip(1..) {
        let data = line.split('#').next().unwrap_or("");
        let mut rest = data;
        while let Some((before, shape, cells)) = first_prefix(rest) {
            match rows(shape, cells) {
                Ok((rows, after)) => {
                    rewritten.extend([before, " ", &rows]);
                    rest = after;
                }
                // Such as `15-puzzles (4x4)`.
                Err(_) if is_title(data) => break,
                Err(cause) => {
                    let (width, height) = (shape.columns(), shape.rows());
                    return Err(ReadError::at(number, format!("({width}x{height}) {cause}")));
                }
            }
        }
        rewritten.extend([&line[offset_in(line, rest)..], "\n"]);
    }
    Ok(rewritten.into())
}

/// The first size in round brackets that stands before a board, between the text before it and after it.
/// Elsewhere it is part of a label or a note.
fn first_prefix(text: &str) -> Option<(&str, Shape, &str)> {
    text.match_indices('(').find_map(|(at, _)| {
        let (width, rest) = number_before('x', &text[at + 1..])?;
        let (height, rest) = number_before(')', rest)?;
        let begins_line = text[..at]
            .trim_end_matches([' ', '\t'])
            .chars()
            .next_back()
            .is_none_or(|it| it == '\n');
        let cells = if begins_line { rest.trim_start_matches([' ', '\t']) } else { rest };
        cells.starts_with(|symbol: char| symbol.is_ascii_digit()).then_some(())?;
        Some((&text[..at], Shape::new(height, width).ok()?, rest))
    })
}

/// The number that `text` begins with, and the text after the `mark` that must follow it.
fn number_before(mark: char, text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest.strip_prefix(mark)?))
}

/// The board that `text` begins with, in rows, and the text after it.
fn rows(shape: Shape, text: &str) -> Result<(String, &str), String> {
    let mut rows = String::new();
    let (mut found, mut end) = (0, 0);
    for word in words(text).take_while(|word| cell(word).is_some()).take(shape.cells()) {
        rows.extend([if found > 0 && found % shape.columns() == 0 { "/" } else { " " }, word]);
        found += 1;
        end = offset_in(text, word) + word.len();
    }
    if found < shape.cells() {
        Err(format!("needs a list of {} cells on its line, but has {found}", shape.cells()))
    } else if shape.rows() != shape.columns() && text.starts_with(char::is_whitespace) {
        // HOG2 leaves no space, and people put the rows first.
        Err("may give the width or the height first; drop it, and put / between rows".into())
    } else {
        Ok((rows, &text[end..]))
    }
}
