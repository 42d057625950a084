//! Linear conflict by a table of rows and columns.
//!
//! A line's penalty depends only on the tiles in it that belong in it. So a line has a *code*, with
//! a digit for each cell: 0 for the blank or another line's tile, or else the place where the tile
//! belongs, from 1. One table gives the penalty of every code, for rows and columns alike.
//!
//! ```text
//! goal    1  2  3  4
//! row     3  9  1  2      code 3 0 1 2 in base 5, lowest first; 3 must step aside
//! ```
//!
//! A tile has a digit only in its home row and its home column, so a move adds to those two codes.

use taquin_board::Shape;
use taquin_moves::SlidingPuzzle;

use crate::batch::Step;
use crate::blocks::{CELL_SLOTS, MOST_CELLS};

/// The table for lines of this many cells takes 2 MiB, and for one more 41 MiB.
const LONGEST_LINE: usize = 7;
/// The rows and columns of any board of up to 25 cells with such lines.
pub(super) const MOST_LINES: usize = 10;

/// Every [`Step::edge`], so that reading by one needs no check.
const EDGES: usize = 256;

/// What a tile's step does to its two home lines.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(super) struct Effect {
    /// The line that it may enter or leave.
    pub(super) crossed_line: u8,
    /// The line that it may go along. It passes no tile there, so that penalty stays.
    pub(super) followed_line: u8,
    // Each of these is added, wrapping round.
    pub(super) crossed_code: u32,
    pub(super) followed_code: u32,
    pub(super) distance: u32,
}

#[derive(Debug)]
pub(super) struct LineTables {
    /// By [`Step::edge`] and tile.
    pub(super) effects: Box<[[Effect; CELL_SLOTS]; EDGES]>,
    /// By code, the extra moves.
    pub(super) penalties: Vec<u8>,
}

/// For the home row and the home column of `tile`: the line's number, and what the tile adds to its
/// code from `cell`. Columns come after the rows.
pub(super) fn shares(rules: &SlidingPuzzle, tile: u16, cell: usize) -> [(u8, u32); 2] {
    let shape = rules.shape();
    let (home_row, home_column) = shape.position(rules.home(tile));
    let (row, column) = shape.position(cell);
    let digit = |home: usize, place: usize| (home as u32 + 1) * base(shape).pow(place as u32);
    let in_row = if row == home_row { digit(home_column, column) } else { 0 };
    let in_column = if column == home_column { digit(home_row, row) } else { 0 };
    [(home_row as u8, in_row), ((shape.rows() + home_column) as u8, in_column)]
}

fn base(shape: Shape) -> u32 {
    shape.rows().max(shape.columns()) as u32 + 1
}

impl Effect {
    fn new(rules: &SlidingPuzzle, tile: u16, from: usize, to: usize) -> Self {
        let shape = rules.shape();
        let before = shares(rules, tile, from);
        let after = shares(rules, tile, to);
        let crossed = usize::from(shape.position(from).0 == shape.position(to).0);
        let followed = 1 - crossed;
        let distance = |cell| shape.distance(cell, rules.home(tile)) as u32;
        Self {
            crossed_line: before[crossed].0,
            followed_line: before[followed].0,
            crossed_code: after[crossed].1.wrapping_sub(before[crossed].1),
            followed_code: after[followed].1.wrapping_sub(before[followed].1),
            distance: distance(to).wrapping_sub(distance(from)),
        }
    }
}

impl LineTables {
    /// `None` if the board or its lines are too large.
    pub(super) fn new(rules: &SlidingPuzzle) -> Option<Self> {
        let shape = rules.shape();
        let base = base(shape) as usize;
        if shape.cells() > MOST_CELLS || base - 1 > LONGEST_LINE {
            return None;
        }
        let mut effects = vec![[Effect::default(); CELL_SLOTS]; EDGES];
        for from in 0..shape.cells() {
            for (to, mv) in rules.steps_into(from) {
                let by_tile = &mut effects[Step::edge_of(to, mv)][..shape.cells()];
                for (effect, tile) in by_tile.iter_mut().zip(0..) {
                    *effect = Effect::new(rules, tile, from, to);
                }
            }
        }
        let mut penalties = vec![0; base.pow(base as u32 - 1)];
        fill(&mut penalties, base, 0, 1, Piles::default(), 0);
        Some(Self { effects: effects.try_into().ok()?, penalties })
    }
}

/// Patience sorting, which finds the longest run in order: each tile goes on the first pile whose
/// top is larger, or else begins a pile. A tile that begins none must step aside.
#[derive(Clone, Copy, Default)]
pub(super) struct Piles {
    /// A bit for the top of each pile.
    tops: u128,
    pub(super) conflicts: u32,
}

impl Piles {
    /// After a tile whose place is the one bit of `bit`; no bit stands for no tile.
    #[inline]
    pub(super) fn with(self, bit: u128) -> Self {
        let larger = self.tops & bit.wrapping_neg();
        Self {
            tops: self.tops ^ (larger & larger.wrapping_neg()) | bit,
            conflicts: self.conflicts + u32::from(larger != 0),
        }
    }
}

/// Writes the penalty of each line that begins as `code` does, below the digit of `weight`. `used`
/// has a bit for each digit so far.
fn fill(penalties: &mut [u8], base: usize, code: usize, weight: usize, piles: Piles, used: u32) {
    if weight == penalties.len() {
        penalties[code] = 2 * piles.conflicts as u8;
        return;
    }
    fill(penalties, base, code, weight * base, piles, used);
    for digit in (1..base).filter(|digit| used >> digit & 1 == 0) {
        let code = code + digit * weight;
        fill(penalties, base, code, weight * base, piles.with(1 << digit), used | 1 << digit);
    }
}
