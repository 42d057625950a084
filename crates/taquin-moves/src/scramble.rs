//! Random solvable boards. The draws are fixed: a seed must give the same boards for ever.

use taquin_board::Board;
use taquin_core::{Control, Meter, Random, Stop};

use crate::move_set::moves_in;
use crate::{BlankMove, SlidingPuzzle, Tiles};

/// So many steps take under a millisecond, and are made whatever the limits.
const STEPS_BETWEEN_CHECKS: u64 = 1 << 15;

impl<T: Tiles> SlidingPuzzle<T> {
    /// A board drawn evenly from all the solvable ones, or `None` if the move set lacks one of
    /// the usual four moves, so that parity does not tell which those are.
    pub fn random_board(&self, random: &mut Random) -> Option<Board> {
        if !self.move_set().has_usual() {
            return None;
        }
        let mut tiles = self.goal().tiles().to_vec();
        loop {
            random.shuffle(&mut tiles);
            let board = Board::new(self.shape(), &tiles[..]).ok()?;
            // Where tiles look alike, the boards of one parity have every look equally often.
            if self.move_set().has_diagonals() || self.has_goals_parity(&board) {
                return Some(board);
            }
        }
    }

    /// The end of a random walk back from the goal, so solvable in at most `steps` moves.
    ///
    /// The walk steps straight back only where it must. It ends early if no move leads in.
    pub fn random_walk(&self, steps: u64, random: &mut Random) -> Board {
        self.random_walk_within(steps, random, &Control::new()).expect("there is no limit")
    }

    /// As [`random_walk`](Self::random_walk), unless `control` stops it. Each step counts as a node.
    pub fn random_walk_within(
        &self,
        steps: u64,
        random: &mut Random,
        control: &Control,
    ) -> Result<Board, Stop> {
        let mut meter = (steps >= STEPS_BETWEEN_CHECKS).then(|| Meter::start(control));
        let mut board = self.goal().clone();
        let mut next = None;
        for step in 1..=steps {
            if step.is_multiple_of(STEPS_BETWEEN_CHECKS)
                && let Some(meter) = &mut meter
            {
                meter.count(0, STEPS_BETWEEN_CHECKS)?;
            }
            next = self.step_blank_back(&mut board, next, random);
            if next.is_none() {
                break;
            }
        }
        Ok(board)
    }

    /// [`Predecessors::step_back`](taquin_core::Predecessors::step_back), in place and for a board in any form.
    #[inline]
    pub(crate) fn step_blank_back(
        &self,
        board: &mut impl Tiles,
        next: Option<BlankMove>,
        random: &mut Random,
    ) -> Option<BlankMove> {
        let blank = board.blank();
        let mut choices = self.steps_into(blank).fold(0u8, |mask, (_, mv)| mask | 1 << mv as u8);
        if let Some(next) = next.filter(|_| choices.count_ones() > 1) {
            choices &= !(1 << next.opposite() as u8);
        }
        let mv = moves_in(choices).nth(random.index(choices.count_ones() as usize))?;
        let (rows, columns) = mv.offset();
        board.move_blank(
            blank.wrapping_add_signed(-rows * self.shape().columns() as isize - columns),
        );
        Some(mv)
    }
}
