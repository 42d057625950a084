//! Scoring the children of some states.
//!
//! A plain beam would copy a state's board for each child, make the move, and score the whole copy.
//! Each of those takes time in proportion to the board. Three observations remove them.
//!
//! 1. A score is a sum of terms, and a move changes only those of the tile that slides. So a child's
//!    sum is its parent's plus a change, which is read off the *parent's* board. No child is made.
//! 2. Some terms depend on where the blank is, and every move replaces all of them. Taking the old
//!    ones away would double their cost. So they are left out of the running sum, the *lasting*
//!    score, and added afresh for each child as its *passing* score.
//! 3. Neighbours in the beam differ only in their last few moves. So one board, the [`Cursor`], shows
//!    each parent in turn, by undoing and making those.
//!
//! A parent whose lasting score is 100 has a child whose move takes 16 off its tile's terms, and
//! whose blank's terms come to 5. The child competes with a *rank* of 100 - 16 + 5 = 89, and hands 84
//! on to its own children.
//!
//! A [`Direction`] is two bits, and `direction ^ 3` is its opposite. So `last ^ 0`, `last ^ 1` and
//! `last ^ 2` are just the three moves that do not undo `last`.

use taquin_core::vector::Instructions;

use super::trail::{Cursor, State};
use crate::grid::{Cell, Grid, STEPS};
use crate::scramble::Direction;

/// A child's score. Lower is better.
#[derive(Clone, Copy)]
pub(crate) struct Score {
    /// What it adds to its parent's score, and hands on to its own children.
    pub(crate) lasting: i32,
    /// What counts at this depth only.
    pub(crate) passing: i32,
}

/// What leads a beam. Its methods should be `#[inline(always)]`.
pub(crate) trait Evaluator: Sync {
    /// Whether it reads more of the grid than `tile_at`.
    const READS_ALL: bool;

    /// The part of the passing score that all the children of a state share. `None` drops the state.
    #[inline(always)]
    fn shared(&self, _: &Grid) -> Option<i32> {
        Some(0)
    }

    /// The score if the tile in `from` slides into the blank; `None` if it may not.
    fn evaluate(&self, grid: &mut Grid, from: Cell) -> Option<Score>;
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Child {
    pub(super) rank: i32,
    pub(super) lasting: i32,
    /// Within its chunk of the beam.
    pub(super) parent: u16,
    pub(super) tile: Cell,
    pub(super) blank: Cell,
    pub(super) direction: Direction,
}

/// An [`Evaluator`] with its inner loop, so that the rest of a beam is compiled once for all.
pub(crate) trait Expander: Sync {
    fn reads_all(&self) -> bool;

    /// The children of `states`, in a list that is used again.
    fn expand(
        &self,
        cursor: &mut Cursor,
        states: &[State],
        is_start: bool,
        children: Vec<Child>,
    ) -> Vec<Child>;
}

impl<E: Evaluator> Expander for E {
    fn reads_all(&self) -> bool {
        E::READS_ALL
    }

    fn expand(
        &self,
        cursor: &mut Cursor,
        states: &[State],
        is_start: bool,
        mut children: Vec<Child>,
    ) -> Vec<Child> {
        children.clear();
        Instructions::best().run(
            #[inline(always)]
            || {
                for (state, parent) in states.iter().zip(0..) {
                    cursor.go_to(state.trail, E::READS_ALL);
                    let grid = &mut cursor.grid;
                    let Some(shared) = self.shared(grid) else { continue };
                    for turn in 0..if is_start { 4 } else { 3 } {
                        let direction = state.trail.before(0) ^ turn;
                        let blank = grid.blank.wrapping_add(STEPS[usize::from(direction & 3)]);
                        if grid.is_on_board(blank)
                            && let Some(score) = self.evaluate(grid, blank)
                        {
                            let lasting = state.lasting + score.lasting;
                            let rank = lasting + shared + score.passing;
                            let tile = grid.tile(blank);
                            children.push(Child { rank, lasting, parent, tile, blank, direction });
                        }
                    }
                }
            },
        );
        children
    }
}
