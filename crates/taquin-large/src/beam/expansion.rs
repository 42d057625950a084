//! Scoring the children of some states.

use taquin_core::processor::with_best_instructions;

use super::State;
use super::trail::Cursor;
use crate::grid::{Cell, Grid, STEPS};
use crate::scramble::Direction;

/// A child's score. Lower is better.
#[derive(Clone, Copy)]
pub(crate) struct Verdict {
    /// What it adds to its parent's score, and hands on to its own children.
    pub(crate) lasting: i32,
    /// What counts at this depth only.
    pub(crate) passing: i32,
}

/// What leads a beam. Its methods should be `#[inline(always)]`.
pub(crate) trait Guide: Sync {
    /// Whether it reads more of the grid than `tile_at`.
    const READS_ALL: bool;
    /// What the children of a state share.
    type Survey;

    /// `None` drops the state.
    fn survey(&self, grid: &Grid) -> Option<Self::Survey>;

    /// The score if the tile in `from` slides into the blank; `None` if it may not.
    fn judge(&self, grid: &mut Grid, survey: &Self::Survey, from: Cell) -> Option<Verdict>;
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Child {
    pub(super) rank: i32,
    pub(super) lasting: i32,
    /// Within its chunk of the beam.
    pub(super) parent: u16,
    pub(super) tile: Cell,
    pub(super) blank: Cell,
    pub(super) direction: Direction,
}

impl Cursor {
    #[inline(always)]
    pub(super) fn follow<G: Guide>(&mut self, state: &State) {
        if G::READS_ALL {
            self.go_to::<true>(state.trail)
        } else {
            self.go_to::<false>(state.trail)
        }
    }

    /// The children of `states`, in a list that is used again.
    pub(super) fn expand<G: Guide>(
        &mut self,
        guide: &G,
        states: &[State],
        is_start: bool,
        mut children: Vec<Child>,
    ) -> Vec<Child> {
        children.clear();
        with_best_instructions(
            #[inline(always)]
            || {
                for (state, parent) in states.iter().zip(0..) {
                    self.follow::<G>(state);
                    let grid = &mut self.grid;
                    let Some(survey) = guide.survey(grid) else { continue };
                    // The way back is `last ^ 3`, so it comes last.
                    for turn in 0..if is_start { 4 } else { 3 } {
                        let direction = state.trail.before(0) ^ turn;
                        let blank = grid.blank.wrapping_add(STEPS[usize::from(direction & 3)]);
                        if grid.is_on_board(blank)
                            && let Some(verdict) = guide.judge(grid, &survey, blank)
                        {
                            let lasting = state.lasting + verdict.lasting;
                            let rank = lasting + verdict.passing;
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
