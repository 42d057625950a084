//! Lines that go on after their boards, with lengths, node counts or notes.
//!
//! Every line is cut after the same number of words. The danger is a larger board with a slip in
//! it, whose first cells make a board by chance. So a cut needs evidence that the rest is no tiles.

use std::ops::Range;

use super::cells::{bare_words, cell, is_dash, offset_in, words};
use super::{plain, rows};
use crate::{Instance, ReadError, Shape};

const MOST_FURTHER_WORDS: usize = 32;
/// Each cut is tried on the first line, so that line must be short.
const MOST_WORDS: usize = 1 << 15;

/// The instances, or `None` if the text has no such columns. With `pairs`, a second board on a line
/// is an instance too.
pub(super) fn read(
    text: &str,
    shape: Option<Shape>,
    pairs: bool,
) -> Option<Result<Vec<Instance>, ReadError>> {
    let data = rows::data_lines(text);
    let lines = || data.lines().filter(|line| words(line).next().is_some());
    let first = lines().next()?;
    let count = Some(words(first).take(MOST_WORDS).count()).filter(|&count| count < MOST_WORDS)?;
    let cells_of = |text: &str| {
        let board = plain::instances(text, shape).and_then(plain::only_board).ok()?;
        Some(board.shape().cells())
    };
    // If it begins and ends alike, what passes for an index and a board may be a board and a length.
    if cells_of(first).is_some() && words(first).next() != words(first).last() {
        return None;
    }
    let has_several = lines().nth(1).is_some();
    let mut found: Option<(usize, Result<Vec<Instance>, ReadError>)> = None;
    let mut oblong = None;
    for kept in (count.saturating_sub(MOST_FURTHER_WORDS).max(1)..count).rev() {
        let (board, rest) = cut(first, kept);
        let Some(cells) = cells_of(board) else {
            if found.is_none() && shape.is_none() && is_oblong_list(board) {
                oblong = oblong.or(Some(board));
            }
            continue;
        };
        if found.as_ref().is_some_and(|&(larger, _)| cells < larger) {
            break;
        }
        // An arrow or a word may stand between two boards.
        let second =
            (kept..count).find(|&at| cells > 4 && cells_of(cut(first, at).1) == Some(cells));
        if let Some(second) = second {
            return Some(match pairs {
                true => as_pairs(&data, kept, second, shape),
                false => Err(ReadError::new(
                    "a line has two boards; if the second is the goal, give the goal \"next\"",
                )),
            });
        }
        let has_evidence = (cells > 4 || shape.is_some())
            && (is_marked(first, kept) || has_several || has_no_tile(rest, count))
            && !lines().any(|line| goes_on_with_tiles(cut(line, kept), cells));
        if !has_evidence {
            continue;
        } else if let Some(larger) = oblong {
            return Some(plain::instances(larger, None));
        }
        match (plain::instances(&rewrite(&data, &|line| cut(line, kept).0), shape), &found) {
            (Ok(_), Some((_, Ok(_)))) => {
                return Some(Err(ReadError::new(
                    "the first number of a line could be an index or a tile; \
                     put / between the board's rows",
                )));
            }
            (Err(_), Some(_)) => {}
            (result, _) => found = Some((cells, result)),
        }
    }
    found.map(|(_, result)| result)
}

fn word_span(line: &str, place: usize) -> Option<Range<usize>> {
    let word = words(line).nth(place)?;
    Some(offset_in(line, word)..offset_in(line, word) + word.len())
}

/// The first `kept` words of `line`, and the rest.
pub(super) fn cut(line: &str, kept: usize) -> (&str, &str) {
    line.split_at(word_span(line, kept - 1).map_or(line.len(), |span| span.end))
}

/// `data` with each line replaced by a part of it.
fn rewrite(data: &str, part: &dyn Fn(&str) -> &str) -> String {
    data.lines().fold(String::new(), |text, line| text + part(line) + "\n")
}

/// The start is the first `kept` words of a line, and the goal all after the first `second`.
fn as_pairs(
    data: &str,
    kept: usize,
    second: usize,
    shape: Option<Shape>,
) -> Result<Vec<Instance>, ReadError> {
    let starts = plain::instances(&rewrite(data, &|line| cut(line, kept).0), shape)?;
    let goals = plain::instances(&rewrite(data, &|line| cut(line, second).1), shape)?;
    if starts.len() != goals.len() {
        return Err(ReadError::new("some lines have two boards, and some have one"));
    }
    Ok(starts.into_iter().zip(goals).flat_map(<[_; 2]>::from).collect())
}

/// Whether the line itself shows where its board ends: by a bracket, by a separator that is not
/// between its cells, or because the board is one word.
fn is_marked(line: &str, kept: usize) -> bool {
    let Some(last) = word_span(line, kept - 1) else { return false };
    let marks_before = |place: usize| {
        let gap = word_span(line, place.checked_sub(1)?)?.end..word_span(line, place)?.start;
        Some(line[gap].replace(' ', ""))
    };
    line[last.clone()].ends_with([']', ')', '}'])
        || (kept <= 2 && last.len() >= 9)
        || (kept > 2 && marks_before(kept - 1) != marks_before(kept))
}

/// Whether there are two more words at least, one of which cannot be a tile of `count` cells.
fn has_no_tile(rest: &str, count: usize) -> bool {
    // After a whole board, a dash is a missing figure.
    let is_no_tile =
        |word| is_dash(word) || cell(word).is_none_or(|tile| usize::from(tile) > count);
    bare_words(rest).nth(1).is_some() && bare_words(rest).any(is_no_tile)
}

/// Whether `text` is a board that only lacks its size, with or without an index.
fn is_oblong_list(text: &str) -> bool {
    (0..2).any(|index| {
        let count = bare_words(text).skip(index).count();
        let is_permutation = different_tiles(bare_words(text).skip(index), 0..count) == count;
        is_permutation && count > 4 && (2..count).any(|rows| count.is_multiple_of(rows))
    })
}

/// Whether `rest` has tiles that a larger board would have after the `cells` cells of `board`.
fn goes_on_with_tiles((board, rest): (&str, &str), cells: usize) -> bool {
    let has_blank = |text| bare_words(text).take(MOST_WORDS).any(|word| cell(word) == Some(0));
    let is_spaced = bare_words(board).nth(cells - 1).is_some();
    if has_blank(rest) && is_spaced && !has_blank(board) {
        return true;
    }
    let further = bare_words(rest).take(MOST_WORDS).count();
    let words = || bare_words(rest).take(MOST_WORDS);
    let larger = different_tiles(words(), cells..cells + further + 1);
    let is_tile = |word| cell(word).is_some_and(|tile| usize::from(tile) <= cells + further);
    larger >= 3 || (larger == 2 && words().all(is_tile))
}

/// How many of the tiles in `range` are among `words`.
fn different_tiles<'a>(words: impl Iterator<Item = &'a str>, range: Range<usize>) -> usize {
    let mut seen = vec![false; range.len()];
    let tiles = words.filter_map(cell).map(usize::from).filter(|tile| range.contains(tile));
    tiles.filter(|tile| !std::mem::replace(&mut seen[tile - range.start], true)).count()
}
