//! Reading pictures, and their boards.
//!
//! Other text is read in every way that could make a permutation. Labels give no such check, so here
//! there is one way: lines and slashes end rows, and a board is as many cells as its picture has.

use std::collections::HashMap;
use std::str::FromStr;

use taquin_text::markup::excerpt;
use taquin_text::normalise;

use super::{cells, plain};
use crate::shape::ONE_BLANK;
use crate::{Board, Instance, Picture, ReadError, Shape};

/// In a goal, these stand for any tile that it does not name.
const WILDCARDS: [&str; 3] = ["?", "x", "X"];

/// The rows of `text` with their lines' numbers. An empty field is an empty word. A row of one word
/// has a symbol for each cell.
fn rows(text: &str) -> Vec<(usize, Vec<&str>)> {
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim_start().starts_with('#'));
    let mut rows = Vec::new();
    for (line, number) in lines {
        let is_bracketed = line.contains(['[', ']', '(', ')', '{', '}']);
        for row in line.split(['/', '[', ']', '(', ')', '{', '}']) {
            // Between brackets, a comma at either end only joins rows.
            let row = if is_bracketed { row.trim().trim_matches(',') } else { row };
            let mut words = Vec::new();
            for field in row.split(cells::DELIMITERS) {
                let before = words.len();
                words.extend(cells::words(field));
                words.extend((words.len() == before).then_some(""));
            }
            if let [word] = words[..] {
                words = word.split_inclusive(|_| true).collect();
            }
            if words.iter().any(|word| !word.is_empty()) {
                rows.push((number, words.into_iter().map(without_leading_zeros).collect()));
            }
        }
    }
    rows
}

fn without_leading_zeros(word: &str) -> &str {
    match word.trim_start_matches('0') {
        digits if digits.parse::<u64>().is_ok() => digits,
        _ => word,
    }
}

/// The symbols that are wildcards among `labels`.
fn wildcards<'a>(mut labels: impl Iterator<Item = &'a str>) -> &'static [&'static str] {
    let is_of_letters = labels.any(|it| it.parse::<u64>().is_err() && !WILDCARDS.contains(&it));
    if is_of_letters { &WILDCARDS[..1] } else { &WILDCARDS[..] }
}

fn is_blank(word: &str) -> bool {
    word.is_empty() || cells::cell(word) == Some(0)
}

/// A flat list takes `shape`, or else is square.
pub(super) fn picture(text: &str, shape: Option<Shape>) -> Result<Picture, ReadError> {
    let text = normalise(text)?;
    let rows = rows(&text);
    let words: Vec<&str> = rows.iter().flat_map(|(_, words)| words.iter().copied()).collect();
    let columns = rows.first().map_or(0, |(_, words)| words.len());
    if rows.iter().any(|(_, words)| words.len() != columns) {
        return Err(ReadError::new("the goal's rows differ in length"));
    }
    let side = columns.isqrt();
    let shape = match shape.filter(|shape| shape.cells() == columns) {
        _ if rows.len() > 1 => Shape::new(rows.len(), columns).map_err(ReadError::new)?,
        Some(shape) => shape,
        None if side * side == columns => Shape::new(side, side).map_err(ReadError::new)?,
        None => {
            let message = format!("a list of {columns} cells needs its size, or / between rows");
            return Err(ReadError::new(message));
        }
    };
    // Beside a 0, a B is a letter.
    let is_letter = |word: &str| word.starts_with(char::is_alphabetic);
    let has_plain_blank = words.iter().any(|word| is_blank(word) && !is_letter(word));
    // So is a dash.
    let is_hyphenated =
        words.iter().any(|it| is_blank(it) && !is_letter(it) && !cells::is_dash(it));
    let is_label = |word: &&str| {
        !is_blank(word)
            || (has_plain_blank && is_letter(word))
            || (is_hyphenated && cells::is_dash(word))
    };
    let wildcards = wildcards(words.iter().copied().filter(is_label));
    let first_wildcard = words.iter().copied().filter(is_label).find(|it| wildcards.contains(it));
    let label = |word| if wildcards.contains(&word) { first_wildcard } else { Some(word) };
    let labels: Vec<Option<&str>> =
        words.iter().map(|&word| Some(word).filter(is_label).and_then(label)).collect();
    match labels.iter().filter(|label| label.is_none()).count() {
        1 => Picture::new(shape, &labels).map_err(ReadError::new),
        0 => Err(ReadError::new("a goal needs a blank, such as 0 or _")),
        blanks => Err(ReadError::new(format!("the goal has {blanks} blanks{ONE_BLANK}"))),
    }
}

impl Picture {
    /// The one board in `text`, which must have this picture's tiles.
    pub fn board(&self, text: &str) -> Result<Board, ReadError> {
        plain::only_board(self.grids(&normalise(text)?)?)
    }

    pub(super) fn grids(&self, text: &str) -> Result<Vec<Instance>, ReadError> {
        let shape = self.goal().shape();
        let is_one_line = !text.trim_end().contains('\n');
        let fault = |line, message| {
            if is_one_line { ReadError::new(message) } else { ReadError::at(line, message) }
        };
        let mut instances = Vec::new();
        let mut cells = Vec::new();
        let mut last_line = 0;
        for (line, mut words) in rows(text) {
            let is_whole =
                |length| length == shape.columns() || (length == shape.cells() && cells.is_empty());
            // A spreadsheet may pad its rows.
            while !is_whole(words.len()) && words.pop_if(|word| word.is_empty()).is_some() {}
            if !is_whole(words.len()) {
                let message = format!("a row has {} cells, but the goal is {shape}", words.len());
                return Err(fault(line, message));
            }
            cells.extend(words);
            last_line = line;
            if cells.len() == shape.cells() {
                let board =
                    self.numbered(&std::mem::take(&mut cells)).map_err(|it| fault(line, it))?;
                instances.push(Instance::new((instances.len() + 1).to_string(), board));
            }
        }
        if !cells.is_empty() {
            let message =
                format!("a board ends after {} cells, but the goal is {shape}", cells.len());
            return Err(fault(last_line, message));
        }
        Ok(instances)
    }

    /// The board whose cells have the labels `words`.
    fn numbered(&self, words: &[&str]) -> Result<Board, String> {
        let mut unused: HashMap<&str, Vec<u16>> = HashMap::new();
        for tile in (0..words.len() as u16).rev() {
            unused.entry(self.label(tile)).or_default().push(tile);
        }
        let wildcards = wildcards(unused.keys().copied());
        let wildcard = wildcards.iter().copied().find(|it| unused.contains_key(it));
        let take = |&word: &&str| {
            let label = match word {
                _ if unused.contains_key(word) => Some(word),
                _ if is_blank(word) => Some("0"),
                _ => wildcard,
            };
            let tiles = label.and_then(|label| unused.get_mut(label));
            let tiles = tiles.ok_or_else(|| format!("the goal has no tile {}", excerpt(word)))?;
            tiles.pop().ok_or_else(|| match label == wildcard {
                _ if label == Some("0") => format!("the blank appears twice{ONE_BLANK}"),
                true => "the board has more unnamed tiles than the goal has wildcards, so it lacks the blank or a named tile".into(),
                false => format!("the board has {} more often than the goal", excerpt(word)),
            })
        };
        let tiles: Vec<u16> = words.iter().map(take).collect::<Result<_, _>>()?;
        Board::new(self.goal().shape(), tiles).map_err(|error| error.to_string())
    }
}

/// Reads rows of labels, such as `C A T/D O 0`, or a square list.
impl FromStr for Picture {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        picture(text, None)
    }
}
