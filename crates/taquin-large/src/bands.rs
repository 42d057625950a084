//! The order in which a sweep finishes the cells of a large board.
//!
//! Bands are cut off until only a small region around the blank's home is left. A band is taken a
//! cell at a time, but its last two lines in pairs: a single cell there would be a dead end.
//!
//! ```text
//! 1 4 7 10 13 13
//! 2 5 8 11 14 14
//! 3 6 9 12 15 15
//! ```

use crate::grid::{self, Cell};
use crate::scramble::{Region, Scramble};

/// A thicker band leaves fewer rims, along which tiles are dear to move.
const THICKNESS: usize = 5;
/// One beam finishes a region with no longer side.
const LAST_SIDE: usize = 8;

/// One cell, or the two at the end of a line.
pub(crate) type Group = Vec<Cell>;

pub(crate) struct Bands {
    /// What has not been cut off.
    pub(crate) left: Region,
    blank_home: (usize, usize),
}

impl Bands {
    pub(crate) fn new(board: &Scramble) -> Self {
        let left = Region { rows: 0..board.shape.rows(), columns: 0..board.shape.columns() };
        Self { left, blank_home: board.shape.position(board.blank_home()) }
    }

    /// The groups of the next band, from the end that is nearer to `blank`.
    pub(crate) fn next(&mut self, blank: Cell) -> Option<Vec<Group>> {
        let Region { rows, columns } = &mut self.left;
        let is_of_rows = rows.len() >= columns.len();
        let (across, along, kept) = match is_of_rows {
            true => (rows, columns, self.blank_home.0),
            false => (columns, rows, self.blank_home.1),
        };
        if across.len() <= LAST_SIDE {
            return None;
        }
        let is_from_start = kept - across.start >= across.end - 1 - kept;
        let beside_home = (kept - across.start).max(across.end - 1 - kept);
        let thickness = THICKNESS.min(beside_home);
        let cut = |_| if is_from_start { across.next() } else { across.next_back() };
        let lines: Vec<usize> = (0..thickness).filter_map(cut).collect();

        let cell =
            |line, place| grid::cell_at(if is_of_rows { (line, place) } else { (place, line) });
        let away = |place| grid::distance(cell(lines[0], place), blank);
        let mut places: Vec<usize> = along.clone().collect();
        if away(along.start) > away(along.end - 1) {
            places.reverse();
        }
        let (singles, &pair) = places.split_last_chunk::<2>()?;
        let mut groups = Vec::new();
        for &place in singles {
            lines.iter().for_each(|&line| groups.push(vec![cell(line, place)]));
        }
        lines.iter().for_each(|&line| groups.push(pair.map(|place| cell(line, place)).into()));
        Some(groups)
    }
}
