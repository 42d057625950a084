//! Finding the grid with a typo in it, in text that has been refused.
//!
//! The grammar ends a grid where its rows make a permutation, so a typo makes it cut the text in the
//! wrong places and blame the pieces. Here the rows are grouped so that the fewest cells are wrong.

use std::collections::VecDeque;
use std::mem::replace;

use super::cells::{Cells, bare_words, cell, words};
use super::grammar::Parser;
use super::readings::Reading;
use super::rows::{self, Link, Row};
use crate::{ReadError, Shape};

/// With more wrong cells, some rows are no longer surely one grid.
const MOST_WRONG: usize = 2;
/// Stands for a word that is no tile.
const STRAY: u16 = u16::MAX;

/// The first typo in `text`, if the text would be boards but for its typos.
pub(super) fn find(text: &str, shape: Option<Shape>) -> Option<ReadError> {
    // On one line, slashes and brackets leave no doubt where a grid ends.
    if !text.trim_end().contains('\n') {
        return None;
    }
    let data = rows::data_lines(text);
    let with_top_row = with_last_title(text, &data);
    let mut least = (usize::MAX, 0);
    let mut typo = None;
    for rows in with_top_row.iter().chain([&data]).filter_map(|data| rows::split(data).ok()) {
        for reading in Reading::of_grids(&rows) {
            if let Some(best) = group(&rows, reading, shape, least) {
                let parser = Parser::new(&rows, reading, shape);
                least = best.cost();
                typo = best.first_faulty.and_then(|(top, size)| parser.error_in(top, size));
            }
        }
    }
    typo
}

/// `data` with the last title that has a cell put back: a stray word can make a title of a top row.
fn with_last_title(text: &str, data: &str) -> Option<String> {
    let skipped = data.lines().take_while(|line| words(line).next().is_none()).count();
    let has_cell = |(_, line): &(usize, &str)| bare_words(line).any(|word| cell(word).is_some());
    let (above, title) = text.lines().take(skipped).enumerate().filter(has_cell).last()?;
    let below = data.splitn(above + 2, '\n').last()?;
    Some(format!("{}{title}\n{below}", "\n".repeat(above)))
}

/// A way to group the rows up to some row into boards.
#[derive(Clone, Copy, Default)]
struct Grouping {
    wrong: usize,
    /// What decides between equally wrong groupings: a row that is too long, or a board of another
    /// shape than the one before, is the less likely.
    oddities: usize,
    boards: usize,
    last_shape: Option<Shape>,
    /// The top row and the shape of the first grid with a wrong cell.
    first_faulty: Option<(usize, Shape)>,
}

impl Grouping {
    fn followed_by(self, top: usize, board: Candidate) -> Self {
        let Candidate { shape, wrong, surplus, .. } = board;
        let changes_shape = self.last_shape.is_some_and(|last| last != shape);
        Self {
            wrong: self.wrong + wrong,
            oddities: self.oddities + surplus + usize::from(changes_shape),
            boards: self.boards + 1,
            last_shape: Some(shape),
            first_faulty: self.first_faulty.or((wrong > 0).then_some((top, shape))),
        }
    }

    fn cost(self) -> (usize, usize) {
        (self.wrong, self.oddities)
    }
}

/// Some rows that are a board, or nearly one.
#[derive(Clone, Copy)]
struct Candidate {
    /// The rows that it takes: one, if it is a flat list.
    height: usize,
    shape: Shape,
    wrong: usize,
    surplus: usize,
}

/// The grouping of all `rows` of least cost, if that is below `bound`.
fn group(
    rows: &[Row<'_>],
    reading: Reading,
    shape: Option<Shape>,
    bound: (usize, usize),
) -> Option<Grouping> {
    let mut window = Window { rows, reading, first: 0, cells: VecDeque::new() };
    // The best grouping of the rows above `at`, then of those and one more, and so on.
    let mut by_end = VecDeque::from([Some(Grouping::default())]);
    for at in usize::from(reading.count).. {
        let Some(above) = by_end.pop_front()?.filter(|it| it.cost() < bound) else { continue };
        if at == rows.len() {
            // A count that does not hold may be the size of a grid that lacks a row.
            let count_holds = || words(rows[0].text).next()?.parse().ok();
            let holds = !reading.count || above.wrong == 0 || count_holds() == Some(above.boards);
            return holds.then_some(above);
        }
        window.advance_to(at);
        let size = size_line(rows, at).filter(|&size| shape.is_none_or(|shape| shape == size));
        for (top, wanted) in size.map(|_| (at + 1, size)).into_iter().chain([(at, shape)]) {
            let fits = |it: &Candidate| {
                let holds = |size: Shape| it.height == 1 && it.shape.cells() == size.cells();
                wanted.is_none_or(|size| it.shape == size || holds(size))
            };
            for board in window.boards(top).into_iter().filter(fits) {
                let next = above.followed_by(top, board);
                let place = top + board.height - (at + 1);
                by_end.resize(by_end.len().max(place + 1), None);
                let best = by_end[place].get_or_insert(next);
                if (next.cost(), next.boards) < (best.cost(), best.boards) {
                    *best = next;
                }
            }
        }
    }
    None
}

fn size_line(rows: &[Row<'_>], at: usize) -> Option<Shape> {
    rows.get(at + 1).filter(|next| next.link >= Link::Line)?;
    let sides: Option<Vec<_>> = words(rows[at].text).take(3).map(|it| it.parse().ok()).collect();
    match sides?[..] {
        [side] => Shape::new(side, side).ok(),
        [height, width] => Shape::new(height, width).ok(),
        _ => None,
    }
}

/// The cells of the rows from `first` on, each read once however many grids it is tried in.
struct Window<'a> {
    rows: &'a [Row<'a>],
    reading: Reading,
    first: usize,
    cells: VecDeque<Cells>,
}

impl Window<'_> {
    fn advance_to(&mut self, at: usize) {
        self.cells.drain(..self.cells.len().min(at - self.first));
        self.first = at;
    }

    /// A row that cannot be read, or is past the end, has no cells.
    fn cells(&mut self, at: usize) -> &Cells {
        for row in self.first + self.cells.len()..=at {
            let cells = self.rows.get(row).map(|row| self.reading.cells(row.text, Some(STRAY)));
            self.cells.push_back(cells.and_then(Result::ok).unwrap_or_default());
        }
        &self.cells[at - self.first]
    }

    /// The boards that may begin at row `top`. If that row is faulty, the next has the width.
    fn boards(&mut self, top: usize) -> Vec<Candidate> {
        let [first, second] = [top, top + 1].map(|row| self.cells(row).tiles.len());
        let mut boards = self.grids(top, first);
        if second != first {
            boards.extend(self.grids(top, second));
        }
        if let Some(shape) = Shape::square(first) {
            let mut tally = Tally::new(first, self.reading);
            tally.add(self.cells(top));
            boards.extend(Some(tally.candidate(1, shape)).filter(|flat| flat.wrong == 0));
        }
        boards
    }

    fn grids(&mut self, top: usize, width: usize) -> Vec<Candidate> {
        let mut grids = Vec::new();
        let mut tally = Tally::new(width, self.reading);
        let rows = self.rows;
        let slash_follows = |at: usize| rows.get(at + 1).is_some_and(|it| it.link == Link::Slash);
        for (at, height) in (top..rows.len()).zip(1..=Shape::MAX_SIDE) {
            let cells = self.cells(at);
            // Before a slash, a further cell may be an index.
            let leeway = usize::from(!slash_follows(at) && rows[at].link != Link::Slash);
            let fits = !cells.tiles.is_empty() && cells.tiles.len().abs_diff(width) <= leeway;
            if !fits || tally.unusable > MOST_WRONG || (at > top && rows[at].link == Link::Apart) {
                break;
            }
            tally.add(cells);
            // Fewer than a row's cells, so that a line that does not belong is not taken in.
            if let Ok(shape) = Shape::new(height, width)
                && tally.wrong() <= MOST_WRONG.min(width - 1).min(shape.cells() / 4)
                && !slash_follows(at)
            {
                grids.push(tally.candidate(height, shape));
            }
        }
        grids
    }
}

/// How far some rows of one width are from a permutation.
struct Tally {
    width: usize,
    reading: Reading,
    seen: Vec<bool>,
    cells: usize,
    /// The different tiles that a board of so many cells has.
    right: usize,
    /// The cells beyond the width.
    surplus: usize,
    /// The cells that no further row can make right.
    unusable: usize,
}

impl Tally {
    fn new(width: usize, reading: Reading) -> Self {
        let seen = vec![false; width.max(Shape::MAX_SIDE * width.min(Shape::MAX_SIDE)) + 1];
        Self { width, reading, seen, cells: 0, right: 0, surplus: 0, unusable: 0 }
    }

    fn add(&mut self, row: &Cells) {
        self.right += self.seen.iter().skip(self.cells).take(self.width).filter(|it| **it).count();
        self.cells += self.width;
        self.surplus += row.tiles.len().saturating_sub(self.width);
        let blank = row.may_end_in_blank(self.width).then_some(0);
        for tile in row.tiles.iter().copied().chain(blank).map(usize::from) {
            match self.seen.get_mut(tile).map(|seen| replace(seen, true)) {
                Some(false) => self.right += usize::from(tile < self.cells),
                _ => self.unusable += 1,
            }
        }
    }

    fn candidate(&self, height: usize, shape: Shape) -> Candidate {
        Candidate { height, shape, wrong: self.wrong(), surplus: self.surplus }
    }

    fn wrong(&self) -> usize {
        let has_numbered_blank =
            !self.reading.from_zero && !self.seen[0] && self.seen.get(self.cells) == Some(&true);
        self.cells + self.surplus - self.right - usize::from(has_numbered_blank)
    }
}
