//! Cutting text into rows at line ends, slashes and brackets.

use super::cells::{bare_words, cell, has_empty_cell, is_dash, is_title, words};
use crate::ReadError;

/// A list of grids of rows.
const DEEPEST: usize = 3;

/// How a row stands to the one before, from the closest tie to the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Link {
    /// After a slash: the same board.
    Slash,
    /// Beside it in one outer list: rows of a board, or a list of flat boards.
    Sibling,
    /// On the next line.
    Line,
    /// After an empty line.
    Gap,
    /// Never the same board.
    Apart,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Row<'a> {
    pub(super) text: &'a str,
    pub(super) line: u32,
    pub(super) link: Link,
}

fn is_rule(line: &str) -> bool {
    line.len() > 2 && line.trim() != "-" && line.chars().all(|symbol| "-=+| ".contains(symbol))
}

/// Whether a row of a grid has a blank that is no dash. The last tile of a square may be that.
fn has_other_blank(line: &str) -> bool {
    let square = bare_words(line).count().pow(2);
    let is_blank = |word| cell(word).is_some_and(|it| it == 0 || usize::from(it) == square);
    (square > 0 && has_empty_cell(line))
        || bare_words(line).any(|word| is_blank(word) && !is_dash(word))
}

/// `text` with its comments, rules and titles emptied, and every line where it was.
pub(super) fn data_lines(text: &str) -> String {
    let mut data = String::with_capacity(text.len() + 1);
    let mut begun = false;
    let uncommented = text.lines().map(|line| line.split('#').next().unwrap_or(""));
    let may_have_blank_rows = text.contains("- -") && !uncommented.clone().any(has_other_blank);
    let mut lines = uncommented.peekable();
    let mut above = "";
    while let Some(line) = lines.next() {
        let below = lines.peek().copied().unwrap_or("");
        // A lone B is a blank only in a column of cells.
        let is_heading = || {
            let is_above_row = words(below).nth(1).is_some();
            is_title(line) || (is_above_row && matches!(line.trim(), "B" | "b" | "*"))
        };
        // To drop a row of blanks as a rule could leave a smaller board, with its last tile as the blank.
        let is_as_long = |other| words(other).count() == words(line).count();
        let is_blanks = may_have_blank_rows
            && words(line).all(is_dash)
            && (is_as_long(above) || is_as_long(below));
        above = line;
        if (is_blanks || !is_rule(line)) && (begun || !is_heading()) {
            begun |= words(line).next().is_some();
            // Semicolons between whole rows of cells, as in Matlab, stand for slashes.
            if line.contains(';') && line.split(';').any(|piece| words(piece).nth(1).is_some()) {
                data.push_str(&line.trim_end_matches([';', ' ']).replace(';', "/"));
            } else {
                data.push_str(line);
            }
        }
        data.push('\n');
    }
    data
}

/// The rows of [`data_lines`].
pub(super) fn split(data: &str) -> Result<Vec<Row<'_>>, ReadError> {
    let mut rows: Vec<Row<'_>> = Vec::new();
    let mut open: Vec<(char, usize)> = Vec::new();
    let mut start = 0;
    let mut start_line = 1;
    let mut line = 1;
    let mut link = Link::Apart;
    let mut previous_mark = '\n';
    for (at, mark) in data.match_indices(['\n', '/', '[', ']', '(', ')', '{', '}']) {
        let mark = char::from(mark.as_bytes()[0]);
        let text = &data[start..at];
        line += usize::from(mark == '\n');
        if mark == '\n' && !open.is_empty() {
            continue;
        }
        let filled = words(text).next().is_some();
        if filled {
            let begins_board = mark == '/' && link != Link::Slash;
            let skipped = text.len() - text.trim_start_matches([',', ' ', '\t', '\n']).len();
            let line = (start_line + text[..skipped].matches('\n').count()) as u32;
            rows.push(Row { text, line, link: if begins_board { Link::Apart } else { link } });
            link = if link == Link::Slash { Link::Apart } else { Link::Line };
        }
        match mark {
            '/' if filled || previous_mark != '\n' => link = Link::Slash,
            '\n' if !filled && previous_mark == '\n' => link = link.max(Link::Gap),
            '[' | '(' | '{' => {
                if open.len() == DEEPEST {
                    return Err(ReadError::at(line, "brackets nest at most three deep"));
                }
                if "[({".contains(previous_mark) {
                    link = Link::Apart;
                }
                open.push((mark, line));
            }
            ']' | ')' | '}' => {
                let pair = open.pop().map(|(opener, _)| (opener, mark));
                if !matches!(pair, Some(('[', ']') | ('(', ')') | ('{', '}'))) {
                    return Err(ReadError::at(line, format!("this {mark} closes nothing")));
                }
                if !filled {
                    link = Link::Apart;
                } else if !open.is_empty() && link == Link::Line {
                    link = Link::Sibling;
                }
            }
            _ => {}
        }
        start = at + 1;
        start_line = line;
        previous_mark = mark;
    }
    let Some((mark, line)) = open.pop() else { return Ok(rows) };
    Err(ReadError::at(line, format!("this {mark} is not closed")))
}
