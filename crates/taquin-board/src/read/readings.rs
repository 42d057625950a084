//! The ways in which the same rows may be read.

use super::cells::{Cells, has_empty_cell, words};
use super::rows::{Link, Row};

/// One answer to each question that the text leaves open. It holds for the whole text.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reading {
    /// The first row is the number of boards.
    pub(super) count: bool,
    /// Each board has an index before it, on its line.
    pub(super) index: bool,
    /// Each symbol is a cell.
    pub(super) packed: bool,
    /// An empty cell is the blank, rather than padding.
    pub(super) empty_is_blank: bool,
    /// An empty line does not end a board.
    pub(super) ignore_gaps: bool,
    /// The tiles are numbered from 0, and the blank is -1 or null.
    pub(super) from_zero: bool,
    /// Each line has one cell.
    pub(super) column: bool,
}

impl Reading {
    /// The cells of a row. A word that is no tile is `stray`, or else an error.
    pub(super) fn cells(self, text: &str, stray: Option<u16>) -> Result<Cells, String> {
        match self.packed {
            true => Cells::packed(text),
            false => Cells::spaced(text, self.empty_is_blank, self.from_zero, stray),
        }
    }

    /// The usual readings that can differ on `rows`, plainest first.
    pub(super) fn usual(rows: &[Row<'_>]) -> Vec<Self> {
        let has_gaps = rows.iter().any(|row| row.link == Link::Gap);
        let has_empty_cells = rows.iter().any(|row| has_empty_cell(row.text));
        let starts_alone = rows.len() > 1 && words(rows[0].text).nth(1).is_none();
        let mut readings = Vec::new();
        for bits in 0..32 {
            let [ignore_gaps, empty_is_blank, count, index, packed] =
                [0, 1, 2, 3, 4].map(|bit| bits >> bit & 1 == 1);
            let reading =
                Self { ignore_gaps, empty_is_blank, count, index, packed, ..Self::default() };
            let matters = (has_gaps || !ignore_gaps)
                && (has_empty_cells && !packed || !empty_is_blank)
                && (starts_alone || !count);
            readings.extend(matters.then_some(reading));
        }
        readings
    }

    /// The readings in which to look for a grid with a typo, likeliest first.
    pub(super) fn of_grids(rows: &[Row<'_>]) -> Vec<Self> {
        let all = [Self::usual(rows), Self::unusual(rows)].concat();
        let mut readings = Vec::new();
        for kind in [(false, true), (false, false), (true, true), (true, false)] {
            let of_kind = all.iter().filter(|it| (it.from_zero, it.empty_is_blank) == kind);
            readings.extend(of_kind.filter(|it| !it.ignore_gaps && !it.index && !it.column));
        }
        readings
    }

    /// The readings to try when no usual one stands.
    pub(super) fn unusual(rows: &[Row<'_>]) -> Vec<Self> {
        let is_lone = |row: &&Row<'_>| words(row.text).nth(1).is_none();
        // Size lines may have two numbers.
        let has_column = 2 * rows.iter().filter(is_lone).count() > rows.len().max(6);
        let mut readings = Vec::new();
        for usual in Self::usual(rows).into_iter().filter(|it| !it.packed && !it.empty_is_blank) {
            for (from_zero, column) in [(false, true), (true, false), (true, true)] {
                if !column || (has_column && !usual.index) {
                    readings.push(Self { from_zero, column, ..usual });
                }
            }
        }
        readings
    }
}
