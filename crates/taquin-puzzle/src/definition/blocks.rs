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

use crate::error::{PuzzleError, blame, refuse};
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
        Err(PuzzleError::at(heading.number, format!("{} has no End", excerpt(heading.text))))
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
        let Line { text: name, number, .. } = group[0];
        let mistake = |message: String| Err(PuzzleError::at(number, message));
        let Some(set) = sets.iter().position(|set| set.0 == name) else {
            let cause = if name.contains(' ') { "a set's name or End" } else { "a set" };
            return mistake(format!("{} is not {cause}", excerpt(name)));
        };
        if entries.iter().any(|entry| entry.set == set) {
            return mistake(format!("{name} comes twice in this block"));
        } else if !(2..=3).contains(&group.len()) {
            return mistake(format!(
                "{name} needs a row of pieces, and may have one of orientations"
            ));
        }
        let (_, size, orientations) = sets[set];
        let line = group[1].number;
        let labels = row(group[1], name, size)?.into_iter().map(|word| piece(word, first_label));
        let mut pieces: Vec<Piece> = labels.collect::<Result<_, _>>().map_err(blame(line))?;
        if let Some(&twists) = group.get(2) {
            for (piece, word) in pieces.iter_mut().zip(row(twists, name, size)?) {
                piece.twist = twist(word, name, orientations).map_err(blame(twists.number))?;
            }
        }
        entries.push(Entry { set, pieces, line });
    }
    Ok(entries)
}

fn row<'a>(line: Line<'a>, name: &str, size: usize) -> Result<Vec<&'a str>, PuzzleError> {
    let words = line.words();
    if words.len() != size {
        let message = format!("{name} has {size} pieces, but this row has {} numbers", words.len());
        return Err(PuzzleError::at(line.number, message));
    }
    Ok(words)
}

fn piece(word: &str, first_label: u32) -> Result<Piece, PuzzleError> {
    match word.parse::<u16>().ok().and_then(|label| u32::from(label).checked_sub(first_label)) {
        Some(place) => Ok(Piece { label: place + 1, twist: Some(0) }),
        _ if word == "?" => refuse!("? for a piece is not supported; give such pieces one number"),
        _ => refuse!("{} is not a piece; here they count from {first_label}", excerpt(word)),
    }
}

fn twist(word: &str, name: &str, orientations: usize) -> Result<Option<usize>, PuzzleError> {
    let most = orientations - 1;
    match word.parse() {
        Ok(twist) if twist <= most => Ok(Some(twist)),
        _ if word == "?" => Ok(None),
        _ => refuse!("the orientations of {name} go from 0 to {most}, not {}", excerpt(word)),
    }
}
