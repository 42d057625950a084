//! Grouping rows into boards, under one reading.
//!
//! ```text
//! text  = [count] { [size] [index] board }
//! board = a flat row | the longest run of rows that is a permutation | a column of cells
//! ```

use super::cells::{Cells, has_empty_cell, split_index, words};
use super::readings::Reading;
use super::rows::{Link, Row};
use crate::shape::ONE_BLANK;
use crate::{Board, BoardError, Instance, ReadError, Shape};

/// What one reading makes of the rows.
pub(super) struct Parse {
    pub(super) instances: Vec<Instance>,
    /// Set if a flat list is a permutation but no square, so that its shape is a guess.
    pub(super) needs_size: Option<ReadError>,
}

/// Why a reading fails, and how far it got, so that the likeliest cause is the one reported.
pub(super) struct Fault {
    pub(super) error: ReadError,
    /// The boards read, and whether the next had at least the layout of a board.
    pub(super) progress: (usize, bool),
}

/// A board and the number of rows that it took.
type Found = Result<(Board, usize), Fault>;

pub(super) struct Parser<'a> {
    rows: &'a [Row<'a>],
    reading: Reading,
    shape: Option<Shape>,
    /// The row whose text begins with an index, and the text after that.
    indexed: Option<(usize, &'a str)>,
    /// The first row and the height of the last board that had no size line.
    previous: Option<(usize, usize)>,
    parse: Parse,
}

impl<'a> Parser<'a> {
    pub(super) fn new(rows: &'a [Row<'a>], reading: Reading, shape: Option<Shape>) -> Self {
        let parse = Parse { instances: Vec::new(), needs_size: None };
        Self { rows, reading, shape, indexed: None, previous: None, parse }
    }

    pub(super) fn parse(mut self) -> Result<Parse, Fault> {
        let count =
            self.reading.count.then(|| words(self.rows[0].text).next()?.parse().ok()).flatten();
        if self.reading.count && (count.is_none() || self.rows[1].link < Link::Line) {
            return Err(self.fault(0, false, "this is not a number of boards"));
        }
        let mut at = usize::from(count.is_some());
        while at < self.rows.len() {
            let id = self.take_index(&mut at)?;
            let (board, height) = self.record(at)?;
            self.parse.instances.push(Instance::new(id, board));
            at += height;
        }
        let found = self.parse.instances.len();
        if let Some(count) = count.filter(|&count: &usize| count != found) {
            let message = format!("{count} is neither the size nor the number of boards, {found}");
            return Err(self.fault(0, true, message));
        }
        Ok(self.parse)
    }

    fn fault(&self, at: usize, laid_out: bool, message: impl std::fmt::Display) -> Fault {
        let line = self.rows[at.min(self.rows.len() - 1)].line as usize;
        let progress = (self.parse.instances.len(), laid_out);
        Fault { error: ReadError::at(line, message), progress }
    }

    fn take_index(&mut self, at: &mut usize) -> Result<String, Fault> {
        if !self.reading.index {
            return Ok((self.parse.instances.len() + 1).to_string());
        }
        let row = self.rows[*at];
        let (index, rest) =
            split_index(row.text).ok_or_else(|| self.fault(*at, false, "no index"))?;
        if self.reading.packed && is_packed_board(index) && index.len() == rest.trim().len() {
            return Err(self.fault(*at, false, "this is a board, not an index"));
        }
        let shares_line = self.rows.get(*at + 1).is_some_and(|next| next.line == row.line);
        if words(rest).next().is_some() {
            self.indexed = Some((*at, rest));
        } else if shares_line && !self.reading.packed {
            *at += 1;
        } else {
            return Err(self.fault(*at, false, "no board follows the index"));
        }
        Ok(index.to_owned())
    }

    fn cells(&self, at: usize) -> Result<Cells, Fault> {
        let text =
            self.indexed.filter(|&(row, _)| row == at).map_or(self.rows[at].text, |(_, rest)| rest);
        self.reading.cells(text, None).map_err(|message| {
            self.fault(at, words(text).nth(1).is_some() && !self.reading.packed, message)
        })
    }

    /// How many rows from `at` on are tied no more loosely than by `link`; a few more than a
    /// board can have, at most.
    fn run(&self, at: usize, link: Link) -> usize {
        let below = self.rows[at + 1..].iter().take(Shape::MAX_SIDE);
        1 + below.take_while(|row| row.link <= link).count()
    }

    fn loosest_link(&self) -> Link {
        if self.reading.ignore_gaps { Link::Gap } else { Link::Line }
    }

    fn link_after(&self, at: usize) -> Link {
        self.rows.get(at + 1).map_or(Link::Apart, |next| next.link)
    }

    /// A board, with its size line if it has one.
    fn record(&mut self, at: usize) -> Found {
        let stands_alone = !self.reading.index && self.link_after(at) >= Link::Line;
        let mut size = words(self.rows[at].text).map(str::parse::<usize>);
        let (rows, columns, could_be_tiles) =
            match (stands_alone, size.next(), size.next(), size.next()) {
                (true, Some(Ok(side)), None, _) => {
                    (side, side, self.reading.packed || self.reading.column)
                }
                (true, Some(Ok(rows)), Some(Ok(columns)), None) => (rows, columns, true),
                _ => return self.board(at, self.shape),
            };
        let sized = Shape::new(rows, columns).map_err(|error| self.fault(at, false, error));
        let sized = sized.and_then(|size| {
            size.check_wanted(self.shape).map_err(|message| self.fault(at, false, message))?;
            if at + 1 == self.rows.len() {
                return Err(self.fault(at, false, "no board follows the size"));
            }
            self.board(at + 1, Some(size)).map(|(board, height)| (board, height + 1))
        });
        sized.or_else(|as_size| {
            // With an empty cell for the blank, a row of two may show one number.
            if !could_be_tiles && !self.reading.empty_is_blank {
                return Err(as_size);
            }
            self.board(at, self.shape)
                .map_err(|fault| if as_size.progress.1 { as_size } else { fault })
        })
    }

    fn board(&mut self, at: usize, shape: Option<Shape>) -> Found {
        match self.link_after(at) {
            _ if self.reading.column => self.column(at, shape),
            Link::Slash => self.grid(at, self.run(at, Link::Slash), shape),
            Link::Sibling if self.rows[at].link != Link::Sibling => {
                let as_grid = self.grid(at, self.run(at, Link::Sibling), shape);
                // A list of flat boards repeats each tile in its second row.
                let repeats = || {
                    Ok(self.cells(at)?.tiles.contains(&1) && self.cells(at + 1)?.tiles.contains(&1))
                };
                if as_grid.is_err() && repeats()? {
                    self.flat(at, shape).or(as_grid)
                } else {
                    as_grid
                }
            }
            _ if self.reading.index || self.rows[at].link == Link::Sibling => self.flat(at, shape),
            _ => match shape {
                Some(size) if self.cells(at)?.tiles.len() + 1 < size.cells() => {
                    self.grid(at, self.run(at, self.loosest_link()).min(size.rows()), shape)
                }
                Some(_) => self.flat(at, shape),
                None => self.unsized_board(at),
            },
        }
    }

    fn unsized_board(&mut self, at: usize) -> Found {
        let run = self.run(at, self.loosest_link());
        let first = self.cells(at)?.tiles;
        let touches = self.rows[at].link == Link::Line;
        let before = self.previous.filter(|&(start, height)| touches && start + height == at);
        let last_width = self.parse.instances.last().map(|last| last.board.shape().columns());
        // Grids of one width that touch have one height: otherwise they could be cut in two ways.
        let height = match before
            .filter(|&(_, height)| height > 1 && last_width == Some(first.len()))
        {
            Some((_, height)) => height.min(run),
            None => self.longest_permutation(at, &first, run).unwrap_or_else(|| {
                let looks_flat = first.len() >= 8
                    && first.iter().filter(|&&tile| usize::from(tile) > first.len()).count() < 2;
                match before {
                    Some((_, 1)) => 1,
                    _ if looks_flat => 1,
                    _ if run.is_multiple_of(first.len().max(1)) => first.len().max(1),
                    _ => run,
                }
            }),
        };
        let found = if height == 1 { self.flat(at, None) } else { self.grid(at, height, None) };
        self.previous = Some((at, height));
        found.map_err(|fault| {
            // The top of a faulty grid may be a whole board by chance. Blame the full grid.
            let largest = usize::from(first.iter().copied().max().unwrap_or(0));
            let whole = before
                .filter(|&(_, top)| self.parse.instances.len() == 1 && largest > top * first.len());
            whole.and_then(|(start, top)| self.grid(start, top + run, None).err()).unwrap_or(fault)
        })
    }

    /// The most rows from `at` on, out of `run`, that hold the tiles from 1 up, each once.
    /// `first` is the tiles of row `at`.
    fn longest_permutation(&self, at: usize, first: &[u16], run: usize) -> Option<usize> {
        let mut seen = Vec::new();
        let (mut count, mut width, mut longest) = (0, 0, None);
        for height in 1..=run {
            let below = (height > 1).then(|| self.cells(at + height - 1));
            let Ok(below) = below.transpose() else { break };
            let row = below.as_ref().map_or(first, |cells| &cells.tiles);
            width = width.max(row.len());
            for tile in row.iter().filter(|&&tile| tile != 0).map(|&tile| usize::from(tile)) {
                seen.resize(seen.len().max(tile), false);
                if std::mem::replace(&mut seen[tile - 1], true) {
                    return longest;
                }
                count += 1;
            }
            if count == seen.len() && count >= 3 && count + 1 >= width * height {
                longest = Some(height);
            }
        }
        longest
    }

    /// A board with one cell on each row. Without a shape it reaches to the next empty line.
    fn column(&mut self, at: usize, shape: Option<Shape>) -> Found {
        let most = shape.map_or(Shape::MAX_SIDE.pow(2), Shape::cells);
        let below = self.rows[at + 1..].iter().take(most - 1);
        let height = 1 + below.take_while(|row| row.link <= self.loosest_link()).count();
        let tile = |row| match self.cells(row)?.tiles[..] {
            [tile] => Ok(tile),
            _ => Err(self.fault(row, false, "the other lines have one cell each")),
        };
        let tiles = (at..at + height).map(tile).collect::<Result<_, _>>()?;
        self.list(at, shape, tiles, true).map(|(board, _)| (board, height))
    }

    fn flat(&mut self, at: usize, shape: Option<Shape>) -> Found {
        let row = self.cells(at)?;
        // With an empty cell at each end there is no telling which is the blank.
        let one_open_end = (row.before > 0) != (row.after > 0) && !row.tiles.contains(&0);
        let count = row.tiles.len() + usize::from(one_open_end);
        let may_lack_blank = !row.tiles.contains(&0) && has_empty_cell(self.rows[at].text);
        let may_guess = !may_lack_blank && !self.reading.index;
        self.list(at, shape, row.fitted(count, 0), may_guess)
    }

    /// The board of `tiles`, in `shape` or else a square. Any other shape is only a guess.
    fn list(&mut self, at: usize, shape: Option<Shape>, tiles: Vec<u16>, may_guess: bool) -> Found {
        let count = tiles.len();
        if count > 1 && tiles.iter().all(|&tile| tile == 0) {
            return Err(self.fault(at, false, format!("this row has only blanks{ONE_BLANK}")));
        }
        if let Some(shape) = shape.or_else(|| Shape::square(count)) {
            return self.finish(at, 1, shape, tiles);
        }
        let message = format!("{count} cells make no square; give the size, or put / between rows");
        let fault = self.fault(at, false, message);
        let shapes = (2..=count.isqrt()).filter(|rows| may_guess && count.is_multiple_of(*rows));
        let guess = shapes.filter_map(|rows| Shape::new(rows, count / rows).ok()).next_back();
        match guess.map(|shape| self.finish(at, 1, shape, tiles)) {
            Some(Ok(found)) => {
                self.parse.needs_size.get_or_insert(fault.error);
                Ok(found)
            }
            _ => Err(fault),
        }
    }

    fn grid(&self, at: usize, height: usize, wanted: Option<Shape>) -> Found {
        let rows = self.cells_of_rows(at, height)?;
        let top = rows.iter().take(1 + usize::from(self.reading.empty_is_blank));
        let width = top.map(|row| row.tiles.len()).max().unwrap_or(0);
        self.grid_of_width(at, rows, width, wanted)
    }

    /// What is wrong with the rows from `at` on as a grid of `shape`.
    pub(super) fn error_in(&self, at: usize, shape: Shape) -> Option<ReadError> {
        let width = shape.columns();
        let found = self.cells_of_rows(at, shape.rows()).and_then(|mut rows| {
            // Beside a 0, an empty cell is a second blank.
            let has_two_blanks =
                |row: &&mut Cells| row.may_end_in_blank(width) && row.tiles.contains(&0);
            rows.iter_mut().filter(has_two_blanks).for_each(|row| row.tiles.push(0));
            self.grid_of_width(at, rows, width, None)
        });
        found.err().map(|fault| fault.error)
    }

    fn cells_of_rows(&self, at: usize, height: usize) -> Result<Vec<Cells>, Fault> {
        (at..at + height).map(|row| self.cells(row)).collect()
    }

    fn grid_of_width(
        &self,
        at: usize,
        rows: Vec<Cells>,
        width: usize,
        wanted: Option<Shape>,
    ) -> Found {
        let height = rows.len();
        let margin = rows.iter().map(|row| row.before).min().unwrap_or(0);
        let mut tiles = Vec::with_capacity(rows.iter().map(|row| row.tiles.len()).sum());
        for (index, row) in rows.into_iter().enumerate() {
            let row = row.fitted(width, margin);
            if row.len() != width {
                return Err(self.uneven(at, index, row.len(), width));
            }
            tiles.extend(row);
        }
        let shape = Shape::new(height, width).map_err(|error| self.fault(at, false, error))?;
        shape.check_wanted(wanted).map_err(|message| self.fault(at, true, message))?;
        self.finish(at, height, shape, tiles)
    }

    /// Row `index` of the grid at `at` has `found` cells, where `width` are expected.
    fn uneven(&self, at: usize, index: usize, found: usize, width: usize) -> Fault {
        let third_agrees = || {
            self.link_after(at + 1) <= Link::Line
                && self.cells(at + 2).is_ok_and(|third| third.tiles.len() == found)
        };
        if index == 0 || (index == 1 && third_agrees()) {
            let (first, needed) = if index == 0 { (found, width) } else { (width, found) };
            let hint = if first <= 2 { "; a size is written as 3, or as 3 4" } else { "" };
            let message = format!("row 1 has {first} cells, where {needed} are needed{hint}");
            return self.fault(at, index > 0, message);
        }
        let message = format!("row {} has {found} cells, where {width} are needed", index + 1);
        self.fault(at + index, true, message)
    }

    fn finish(&self, at: usize, height: usize, shape: Shape, mut tiles: Vec<u16>) -> Found {
        if !tiles.contains(&0) && !self.reading.from_zero {
            let blanks = tiles.iter_mut().filter(|tile| usize::from(**tile) == shape.cells());
            blanks.for_each(|tile| *tile = 0);
        }
        Board::new(shape, tiles).map(|board| (board, height)).map_err(|error| match error {
            BoardError::Repeated { row, tile, missing }
            | BoardError::NoSuchTile { row, tile, missing, .. } => {
                let message = match self.reading.from_zero {
                    true => numbered_from_zero(shape, row, tile, missing),
                    false => error.to_string(),
                };
                self.fault(at + row.min(height) - 1, true, message)
            }
            _ => self.fault(at, false, error),
        })
    }
}

/// The message for a wrong `tile`, with the numbers of a text whose first tile is 0.
fn numbered_from_zero(shape: Shape, row: usize, tile: u16, missing: u16) -> String {
    let name = |tile: u16, prefix| match tile.checked_sub(1) {
        Some(number) => format!("{prefix}{number}"),
        None => "the blank".into(),
    };
    let cause = match usize::from(tile) < shape.cells() {
        true => format!("{} appears twice", name(tile, "tile ")),
        false => format!("a {shape} board numbered from 0 has no {}", name(tile, "tile ")),
    };
    format!("row {row}: {cause}; {} is missing", name(missing, ""))
}

/// Whether `index` has each digit of an 8-puzzle once.
fn is_packed_board(index: &str) -> bool {
    index.len() == 9 && ('0'..='8').all(|digit| index.contains(digit))
}
