//! The ways in which the same rows may be read, and the choice among them.

use super::cells::{has_empty_cell, words};
use super::grammar::{Fault, Parser};
use super::rows::{Link, Row};
use crate::{Instance, ReadError, Shape};

/// One answer to each question that the text leaves open. It holds for the whole text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    /// The first row is the number of boards.
    pub(super) count: bool,
    /// Each board has an index before it, on its line.
    pub(super) index: bool,
    /// Each symbol is a cell.
    pub(super) packed: bool,
    /// An empty cell is the blank, rather than padding.
    pub(super) empty_is_blank: bool,
    /// An empty line ends a board.
    pub(super) gaps_end_boards: bool,
}

impl Reading {
    /// The readings that can differ on `rows`, plainest first.
    fn all(rows: &[Row<'_>]) -> impl Iterator<Item = Self> {
        let has_gaps = rows.iter().any(|row| row.link == Link::Gap);
        let has_empty_cells = rows.iter().any(|row| has_empty_cell(row.text));
        let starts_alone = rows.len() > 1 && words(rows[0].text).nth(1).is_none();
        (0..32).filter_map(move |bits| {
            let [ignore_gaps, empty_is_blank, count, index, packed] =
                [0, 1, 2, 3, 4].map(|bit| bits >> bit & 1 == 1);
            let matters = (has_gaps || !ignore_gaps)
                && (has_empty_cells && !packed || !empty_is_blank)
                && (starts_alone || !count);
            matters.then_some(Self {
                count,
                index,
                packed,
                empty_is_blank,
                gaps_end_boards: !ignore_gaps,
            })
        })
    }
}

/// What one reading makes of the rows.
pub(super) struct Parse {
    pub(super) instances: Vec<Instance>,
    /// Set if a flat list is a permutation but no square, so that its shape is a guess.
    pub(super) needs_size: Option<ReadError>,
}

impl Parse {
    fn describe(&self, reading: Reading, place: usize) -> String {
        let Some(Instance { id, board, .. }) = self.instances.get(place) else {
            return "nothing".into();
        };
        let index = if reading.index { format!("the index {id} and ") } else { String::new() };
        match self.needs_size {
            Some(_) => format!("{index}a list of {} cells", board.shape().cells()),
            None if board.shape().cells() > 36 => format!("{index}a {} board", board.shape()),
            None => format!("{index}the board {board}"),
        }
    }
}

/// The instances of the only reading that stands.
pub(super) fn read(rows: &[Row<'_>], shape: Option<Shape>) -> Result<Vec<Instance>, ReadError> {
    let mut standing: Option<(Reading, Parse)> = None;
    let mut furthest: Option<Fault> = None;
    for reading in Reading::all(rows) {
        match (Parser::new(rows, reading, shape).parse(), &standing) {
            (Err(fault), _) => {
                if furthest.as_ref().is_none_or(|best| fault.progress > best.progress) {
                    furthest = Some(fault);
                }
            }
            (Ok(parse), None) => standing = Some((reading, parse)),
            (Ok(other), Some((first_reading, first))) => {
                let board =
                    |parse: &'_ Parse, at: usize| parse.instances.get(at).map(|i| i.board.clone());
                let mut places = 0..first.instances.len().max(other.instances.len());
                if let Some(place) = places.find(|&at| board(first, at) != board(&other, at)) {
                    return Err(ReadError::new(format!(
                        "board {} can be read in two ways: as {}, or as {}; \
                         give the size, or write it with 0 for the blank and / between rows",
                        place + 1,
                        first.describe(*first_reading, place),
                        other.describe(reading, place),
                    )));
                }
            }
        }
    }
    match (standing, furthest) {
        (Some((_, Parse { needs_size: Some(error), .. })), _)
        | (None, Some(Fault { error, .. })) => Err(error),
        (Some((_, parse)), _) => Ok(parse.instances),
        (None, None) => Ok(Vec::new()),
    }
}
