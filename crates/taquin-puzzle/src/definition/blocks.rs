//! The lines and blocks of twsearch's files, which definitions and scrambles share.
//!
//! ```text
//! Move R          a heading
//! CORNERS         a set; one that is left out stays as it is
//! 2 3 1           its pieces
//! 0 1 2           their orientations, which may be left out
//! End
//! ```

use taquin_text::markup::excerpt;

use crate::error::{PuzzleError, refuse};
use crate::pieces::Piece;

/// A line that says something, without its comment.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) number: usize,
    pub(crate) text: &'a str,
    /// What follows its last word with no space between. twsearch takes that for more of the word.
    pub(crate) cut_off: &'a str,
}

impl<'a> Line<'a> {
    pub(crate) fn words(self) -> Vec<&'a str> {
        self.text.split_whitespace().collect()
    }

    fn is_row(self) -> bool {
        self.text.starts_with(|symbol: char| symbol.is_ascii_digit() || "?-".contains(symbol))
    }
}

#[derive(Clone)]
pub(crate) struct Lines<'a>(std::iter::Enumerate<std::str::Lines<'a>>);

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self(text.lines().enumerate())
    }

    /// The lines up to the `End` of the block that `heading` began.
    pub(crate) fn until_end(&mut self, heading: Line<'_>) -> Result<Vec<Line<'a>>, PuzzleError> {
        let mut lines = Vec::new();
        for line in self {
            if line.text == "End" {
                return Ok(lines);
            }
            lines.push(line);
        }
        Err(PuzzleError::new(format!("{} has no End", excerpt(heading.text))).at(heading.number))
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        self.0.find_map(|(index, line)| {
            let line = line.trim_start();
            let text = line.split('#').next()?.split("//").next()?.trim_end();
            let cut_off = line[text.len()..].split(char::is_whitespace).next()?;
            (!text.is_empty()).then_some(Line { number: index + 1, text, cut_off })
        })
    }
}

/// What a block says of one set.
pub(crate) struct Entry {
    pub(crate) set: usize,
    /// Their labels count from 1.
    pub(crate) pieces: Vec<Piece>,
    /// The line of the pieces.
    pub(crate) line: usize,
}

/// Reads the rest of a block whose pieces are numbered from `first_label`, 0 or 1. `sets` has the
/// name, size and orientations of each set.
pub(crate) fn read_block(
    lines: &mut Lines<'_>,
    heading: Line<'_>,
    first_label: u32,
    sets: &[(&str, usize, usize)],
) -> Result<Vec<Entry>, PuzzleError> {
    let lines = lines.until_end(heading)?;
    let mut entries: Vec<Entry> = Vec::new();
    for group in lines.chunk_by(|_, next| next.is_row()) {
        let name = group[0];
        let mistake = |message: String| Err(PuzzleError::new(message).at(name.number));
        let Some(set) = sets.iter().position(|set| set.0 == name.text) else {
            let cause = if name.text.contains(' ') { "a set's name or End" } else { "a set" };
            return mistake(format!("{} is not {cause}", excerpt(name.text)));
        };
        if entries.iter().any(|entry| entry.set == set) {
            return mistake(format!("{} comes twice in this block", name.text));
        }
        let (labels, twists) = match group[1..] {
            [labels] => (labels, None),
            [labels, twists] => (labels, Some(twists)),
            _ => {
                return mistake(format!(
                    "{} needs a row of pieces, and may have one of orientations",
                    name.text
                ));
            }
        };
        let pieces = read_labels(labels, first_label, sets[set]);
        let mut pieces = pieces.map_err(|error| error.at(labels.number))?;
        if let Some(twists) = twists {
            read_twists(twists, &mut pieces, sets[set]).map_err(|error| error.at(twists.number))?;
        }
        entries.push(Entry { set, pieces, line: labels.number });
    }
    Ok(entries)
}

fn row<'a>(line: Line<'a>, name: &str, size: usize) -> Result<Vec<&'a str>, PuzzleError> {
    let words = line.words();
    if words.len() != size {
        refuse!("{name} has {size} pieces, but this row has {} numbers", words.len());
    }
    Ok(words)
}

fn read_labels(
    line: Line<'_>,
    first_label: u32,
    (name, size, _): (&str, usize, usize),
) -> Result<Vec<Piece>, PuzzleError> {
    let piece = |word: &str| match word.parse::<u16>().map(u32::from) {
        Ok(label) if label >= first_label => {
            Ok(Piece { label: label + 1 - first_label, twist: Some(0) })
        }
        _ if word == "?" => refuse!("? for a piece is not supported; give such pieces one number"),
        _ => refuse!("{} is not a piece; here they count from {first_label}", excerpt(word)),
    };
    row(line, name, size)?.into_iter().map(piece).collect()
}

fn read_twists(
    line: Line<'_>,
    pieces: &mut [Piece],
    (name, size, orientations): (&str, usize, usize),
) -> Result<(), PuzzleError> {
    for (piece, word) in pieces.iter_mut().zip(row(line, name, size)?) {
        piece.twist = word.parse().ok().filter(|&twist| twist < orientations);
        if piece.twist.is_none() && word != "?" {
            let most = orientations - 1;
            refuse!("the orientations of {name} go from 0 to {most}, not {}", excerpt(word));
        }
    }
    Ok(())
}
