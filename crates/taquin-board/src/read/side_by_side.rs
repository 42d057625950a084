//! Finding grids that stand side by side, in text that has been refused.
//!
//! They are not read, since the second is as often the first one's goal as another start.

use super::cells::words;
use super::columns::cut;
use super::{plain, rows};
use crate::{ReadError, Shape};

/// Each width is tried on the lines, so they must be short.
const LONGEST_LINE: usize = 4096;

/// The refusal, if the first lines of `text` begin with one grid and end with another.
pub(super) fn find(text: &str) -> Option<ReadError> {
    let data = rows::data_lines(text);
    let is_row = |line: &&str| line.len() <= LONGEST_LINE && words(line).nth(1).is_some();
    let above = data.lines().position(|line| is_row(&line))?;
    let lines = || data.lines().skip(above).take_while(is_row).take(Shape::MAX_SIDE);
    let are_grids = |part: &dyn Fn(&str) -> &str| {
        let text = lines().fold(String::new(), |text, line| text + part(line) + "\n");
        let boards = plain::instances(&text, None).unwrap_or_default();
        !boards.is_empty() && 2 * boards.len() <= lines().count()
    };
    let fewest = lines().map(|line| words(line).count()).min()?;
    // An arrow, or further grids, may stand between the first and the last.
    let is_width = |width| {
        are_grids(&|line| cut(line, width).0)
            && (are_grids(&|line| cut(line, width).1)
                || are_grids(&|line| cut(line, words(line).count() - width).1))
    };
    (1..=Shape::MAX_SIDE.min(fewest / 2)).any(is_width).then(|| {
        ReadError::at(above + 1, "these boards stand side by side; put them one below another")
    })
}
