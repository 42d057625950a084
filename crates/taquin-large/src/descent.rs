//! A beam that follows the learned score all the way to the goal.

use crate::beam::{Beam, Evaluator, Score};
use crate::grid::{self, Cell, Grid};
use crate::model::{Model, Scorer};
use crate::scramble::{Direction, Scramble};
use crate::worker::Worker;

/// A beam on the learned score is so many times as wide: it gains more by that, and is shorter.
pub(crate) const LEARNED_WEIGHT: f64 = 4.0;

impl Evaluator for Scorer<'_> {
    const READS_ALL: bool = true;

    #[inline(always)]
    fn evaluate(&self, grid: &mut Grid, from: Cell) -> Option<Score> {
        // The entry of the blank's cell is free, and the child has the tile there.
        grid.code_at[usize::from(grid.blank)] = grid::near_code(grid.blank, grid.tile(from));
        Some(Score { lasting: self.change(grid, from), passing: self.passing(grid, from) })
    }
}

/// A beam that needs more moves than this has lost its way.
pub(crate) fn most_moves(start: &Scramble) -> usize {
    2 * start.manhattan() + 2 * start.shape.cells().min(100) + 30
}

/// A solution of at most `most_moves`, if the beam finds one. `weight` is as for [`Worker::deepen`].
pub(crate) async fn descend(
    worker: &mut Worker,
    model: &Model,
    start: &Scramble,
    most_moves: usize,
    weight: f64,
) -> Option<Vec<Direction>> {
    let scorer = model.scorer();
    let mut beam = Beam::new(start, &scorer);
    while !beam.is_solved() {
        if beam.depth >= most_moves || !worker.deepen(&mut beam, &scorer, weight).await {
            return None;
        }
    }
    Some(beam.into_moves())
}

#[cfg(test)]
mod tests {
    use taquin_board::Shape;
    use taquin_core::Random;

    use super::*;
    use crate::grid::STEPS;
    use crate::model::weights::Weights;

    #[test]
    fn a_childs_score_is_the_change_of_the_whole_score() {
        let mut random = Random::new(1);
        for (rows, columns, blank_home) in [(2, 2, 3), (2, 7, 4), (6, 6, 35), (9, 13, 50)] {
            let shape = Shape::new(rows, columns).unwrap();
            let model = Model::shared(Weights::built_in(), shape, blank_home);
            let scorer = model.scorer();
            let mut grid = Grid::new(&Scramble::solved(shape, blank_home));
            let mut lasting = scorer.score(&grid) - scorer.passing(&grid, grid.blank);
            for _ in 0..3000 {
                let direction = random.index(4);
                let from = grid.blank.wrapping_add(STEPS[direction]);
                if grid.is_on_board(from) {
                    let score = scorer.evaluate(&mut grid, from).unwrap();
                    grid.slide(direction as Direction, true);
                    lasting += score.lasting;
                    let from_scratch = scorer.score(&Grid::new(&grid.scramble()));
                    assert_eq!(lasting + score.passing, from_scratch);
                }
            }
        }
    }
}
