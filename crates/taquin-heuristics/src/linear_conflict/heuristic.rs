//! The heuristic, for any board.

use std::sync::{Arc, OnceLock};

use taquin_board::Shape;
use taquin_core::{Cost, DEAD_END, Estimate, Heuristic};
use taquin_moves::{BlankMove, SlidingPuzzle, Tiles};

use super::lines::{LineTables, Piles};
use crate::{HeuristicError, Manhattan};

/// [`Manhattan`], plus two moves for each tile that must leave its goal row or column to let
/// others pass.
#[derive(Clone, Debug)]
pub struct LinearConflict {
    manhattan: Manhattan,
    shape: Shape,
    /// The row and column of each cell, and of each tile's home. The blank's home is on no line.
    positions: Vec<[u8; 2]>,
    homes: Vec<[u8; 2]>,
    counts_pairs: bool,
    /// Only IDA* needs them.
    tables: Arc<OnceLock<Option<LineTables>>>,
}

const NOWHERE: [u8; 2] = [u8::MAX; 2];

impl LinearConflict {
    /// The consistent form: in each line, the tiles that belong there, less the longest run of
    /// them that is in order.
    pub fn new<T: Tiles>(puzzle: &SlidingPuzzle<T>) -> Result<Self, HeuristicError> {
        if puzzle.move_set().has_diagonals() {
            return Err(HeuristicError::Diagonals { heuristic: "linear conflict" });
        }
        let shape = puzzle.shape();
        let position = |cell| <[usize; 2]>::from(shape.position(cell)).map(|line| line as u8);
        let home = |tile| if tile == 0 { NOWHERE } else { position(puzzle.home(tile as u16)) };
        Ok(Self {
            manhattan: Manhattan::new(puzzle),
            shape,
            positions: (0..shape.cells()).map(position).collect(),
            homes: (0..shape.cells()).map(home).collect(),
            counts_pairs: false,
            tables: Arc::default(),
        })
    }

    /// The form in Qin and Zhang's paper: two moves for each pair that is out of order. It is
    /// **not admissible**, since one tile that steps aside can settle several pairs.
    pub fn pairs<T: Tiles>(puzzle: &SlidingPuzzle<T>) -> Result<Self, HeuristicError> {
        Ok(Self { counts_pairs: true, ..Self::new(puzzle)? })
    }

    pub(super) fn rules(&self) -> &SlidingPuzzle {
        &self.manhattan.rules
    }

    pub(super) fn tables(&self) -> Option<&LineTables> {
        let make = || (!self.counts_pairs).then(|| LineTables::new(self.rules())).flatten();
        self.tables.get_or_init(make).as_ref()
    }

    #[inline]
    fn home(&self, tile: u16) -> [u8; 2] {
        self.homes.get(usize::from(tile)).copied().unwrap_or(NOWHERE)
    }

    /// The extra moves in a row (`axis` 0) or a column (`axis` 1).
    #[inline]
    fn penalty<T: Tiles>(&self, state: &T, axis: usize, line: u8) -> Cost {
        let rows = self.shape.rows();
        let columns = self.shape.columns();
        let first = if axis == 0 { usize::from(line) * columns } else { line.into() };
        let stride = if axis == 0 { 1 } else { columns };
        let len = if axis == 0 { columns } else { rows };
        // For each cell, a bit for the place where its tile belongs in this line, if it does.
        let bits = (0..len).map(|place| {
            let home = self.home(state.tile(first + place * stride));
            u128::from(home[axis] == line) << (home[1 - axis] % 128)
        });
        let conflicts = match self.counts_pairs {
            true => pairs_out_of_order(bits),
            false => bits.fold(Piles::default(), Piles::with).conflicts,
        };
        2 * Cost::from(conflicts)
    }
}

#[inline]
fn pairs_out_of_order(bits: impl Iterator<Item = u128>) -> u32 {
    let mut earlier = 0u128;
    let mut pairs = 0;
    for bit in bits {
        pairs += (earlier & bit.wrapping_neg()).count_ones();
        earlier |= bit;
    }
    pairs
}

impl<T: Tiles> Heuristic<SlidingPuzzle<T>> for LinearConflict {
    type Memo = ();

    fn evaluate(&self, puzzle: &SlidingPuzzle<T>, state: &T) -> Estimate {
        let rows = (0..self.shape.rows()).map(|row| self.penalty(state, 0, row as u8));
        let columns = (0..self.shape.columns()).map(|column| self.penalty(state, 1, column as u8));
        self.manhattan.evaluate(puzzle, state).cost.saturating_add(rows.chain(columns).sum()).into()
    }

    #[inline]
    fn update(
        &self,
        puzzle: &SlidingPuzzle<T>,
        parent: &T,
        estimate: Estimate,
        mv: BlankMove,
        child: &T,
    ) -> Estimate {
        let cost = self.manhattan.update(puzzle, parent, estimate, mv, child).cost;
        // Only the line that the tile belongs in can change, and only as it enters or leaves.
        let axis = usize::from(matches!(mv, BlankMove::Left | BlankMove::Right));
        let line = self.home(parent.tile(child.blank()))[axis];
        let is_on_line =
            |cell: usize| self.positions.get(cell).is_some_and(|position| position[axis] == line);
        if cost == DEAD_END || !(is_on_line(parent.blank()) || is_on_line(child.blank())) {
            return cost.into();
        }
        cost.wrapping_add(self.penalty(child, axis, line))
            .wrapping_sub(self.penalty(parent, axis, line))
            .into()
    }

    fn is_admissible(&self, puzzle: &SlidingPuzzle<T>) -> bool {
        !self.counts_pairs && self.manhattan.is_admissible(puzzle)
    }

    fn is_consistent(&self, puzzle: &SlidingPuzzle<T>) -> bool {
        self.is_admissible(puzzle)
    }
}
