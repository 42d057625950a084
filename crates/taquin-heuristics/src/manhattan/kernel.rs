//! IDA* with Manhattan distance on up to 16 cells, several boards to a vector.
#![allow(missing_docs)]

use std::ops::Range;

use taquin_board::Board;
use taquin_core::{Cost, Expansion, Heuristic, Horizon, Kernel};
use taquin_moves::{BlankMove, MoveSet, SlidingPuzzle};

use super::{Manhattan, lanes};
use crate::instructions::Instructions;

// A node's facts, from the lowest bit: four times the blank's cell, a bit for the move that would
// step back, the estimate, and the parent's index.
pub(super) const BLANK_MASK: u64 = 0x3f;
pub(super) const BACK_SHIFT: u64 = 8;
pub(super) const ESTIMATE_SHIFT: u64 = 16;
pub(super) const ESTIMATE_MASK: u64 = 0xffff << ESTIMATE_SHIFT;
pub(super) const PARENT_SHIFT: u64 = 32;
/// Room after a layer's nodes for a whole vector to be read or written.
const PADDING: usize = 8;

#[derive(Debug, Default)]
pub struct Layer {
    /// Four bits a cell.
    pub(super) boards: Vec<u64>,
    pub(super) facts: Vec<u64>,
}

/// Tables of sixteen nibbles, read by shifting. Rows come before columns.
#[derive(Debug)]
pub(super) struct Nibbles {
    pub(super) line_of_cell: [u64; 2],
    pub(super) home_line_of_tile: [u64; 2],
    /// For each move, the bit that a left shift by four times the cell brings to the top.
    pub(super) legal: [u64; 4],
    /// Four times the change in the blank's cell.
    pub(super) offsets: [u64; 4],
}

#[derive(Debug)]
pub struct ManhattanKernel {
    nibbles: Nibbles,
    instructions: Instructions,
    board: u64,
    blank: u64,
    estimate: Cost,
}

fn nibbles(values: impl DoubleEndedIterator<Item = usize>) -> u64 {
    values.rev().fold(0, |word, value| word << 4 | value as u64)
}

impl ManhattanKernel {
    /// The kernel, if the board is small and solvable, and the moves are the usual ones.
    pub fn new(puzzle: &SlidingPuzzle, start: &Board, instructions: Instructions) -> Option<Self> {
        let shape = puzzle.shape();
        if shape.cells() > 16
            || puzzle.move_set() != MoveSet::USUAL
            || !puzzle.is_solvable(start)?
        {
            return None;
        }
        let cells = || 0..shape.cells();
        let line = |axis: usize, cell| <[usize; 2]>::from(shape.position(cell))[axis];
        let moves = [0, 1, 2, 3].map(|index| BlankMove::ALL[index]);
        let tables = Nibbles {
            line_of_cell: [0, 1].map(|axis| nibbles(cells().map(|cell| line(axis, cell)))),
            home_line_of_tile: [0, 1]
                .map(|axis| nibbles(cells().map(|tile| line(axis, puzzle.home(tile as u16))))),
            legal: moves.map(|mv| {
                nibbles(cells().map(|cell| puzzle.step(cell, mv).is_some().into())).reverse_bits()
            }),
            offsets: moves
                .map(|mv| (4 * (mv.offset().0 * shape.columns() as isize + mv.offset().1)) as u64),
        };
        Some(Self {
            nibbles: tables,
            instructions,
            board: nibbles(start.tiles().iter().map(|&tile| tile.into())),
            blank: start.blank() as u64,
            estimate: Manhattan::new(puzzle).evaluate(puzzle, start).cost,
        })
    }
}

/// The least cost above `bound` with the parity that every solution has.
pub(crate) fn next_bound(bound: Cost, first_estimate: Cost) -> Cost {
    bound.saturating_add(2 - (bound ^ first_estimate) % 2).max(first_estimate)
}

impl Kernel for ManhattanKernel {
    type Move = BlankMove;
    type Layer = Layer;
    type Scratch = ();

    fn plant(&self, bound: Cost, layer: &mut Layer) -> Expansion {
        layer.boards = vec![self.board; 1 + PADDING];
        layer.facts = vec![(4 * self.blank) | self.estimate << ESTIMATE_SHIFT; 1 + PADDING];
        let (kept, goals) = (self.estimate <= bound, self.estimate == 0);
        Expansion::new(kept.into(), goals.into(), 0, next_bound(bound, self.estimate))
    }

    fn expand(
        &self,
        parents: &Layer,
        batch: Range<usize>,
        horizon: Horizon,
        children: &mut Layer,
        _: &mut (),
    ) -> Expansion {
        let room = 4 * batch.len() + PADDING;
        if children.boards.len() < room {
            children.boards.resize(room, 0);
            children.facts.resize(room, 0);
        }
        let next_bound = next_bound(horizon.bound, self.estimate);
        // A parent is no goal, so it has a move to spare. No bound is above the optimum, so a goal
        // has none.
        let limit = horizon.bound.saturating_sub(horizon.depth as Cost).min(0x7fff);
        let (kept, generated) =
            lanes::expand(self.instructions, &self.nibbles, parents, batch, limit, children);
        Expansion::new(kept, if limit == 0 { kept } else { 0 }, generated, next_bound)
    }

    fn parent(&self, layer: &Layer, index: usize) -> usize {
        (layer.facts[index] >> PARENT_SHIFT) as usize
    }

    fn solution(&self, path: &[(&Layer, usize)]) -> (Vec<BlankMove>, Cost) {
        let step_back =
            |&(layer, index): &(&Layer, usize)| (layer.facts[index] >> BACK_SHIFT).trailing_zeros();
        let moves =
            path[1..].iter().map(|node| BlankMove::ALL[step_back(node) as usize].opposite());
        (moves.collect(), path.len() as Cost - 1)
    }

    fn is_admissible(&self) -> bool {
        true
    }

    fn node_bytes(&self) -> usize {
        2 * size_of::<u64>()
    }

    fn batch_size(&self) -> usize {
        512
    }
}
