//! Random solvable boards. The draws are fixed: a seed must give the same boards for ever.

use taquin_board::Board;
use taquin_core::{Control, Meter, Random, Stop};

use crate::{SlidingPuzzle, Tiles};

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
        let mut came_from = None;
        let mut choices = Vec::new();
        for step in 1..=steps {
            if step.is_multiple_of(STEPS_BETWEEN_CHECKS)
                && let Some(meter) = &mut meter
            {
                meter.count(0, STEPS_BETWEEN_CHECKS)?;
            }
            choices.clear();
            choices.extend(self.steps_into(board.blank()).map(|(from, _)| from));
            if choices.len() > 1 {
                choices.retain(|&cell| Some(cell) != came_from);
            }
            let Some(cell) = random.choose(&choices) else { break };
            came_from = Some(board.blank());
            board.move_blank(cell);
        }
        Ok(board)
    }
}
