//! Ever better solutions of one board: round after round, each with wider beams.

use taquin_moves::row_first;

use crate::descent::{LEARNED_WEIGHT, descend, most_moves};
use crate::model::Model;
use crate::roaming::roam;
use crate::scramble::{Direction, Scramble, View};
use crate::sweep::sweep;
use crate::windows::{ExactSolver, Solution};
use crate::worker::Worker;

/// One beam is tried on boards of up to so many cells, or of so short a Manhattan distance.
const DIRECT_CELLS: usize = 144;
const DIRECT_DISTANCE: usize = 600;
/// It is also tried where misplaced tiles are, on average, at most so far from home.
const DIRECT_STEPS_PER_TILE: usize = 3;
/// The first round's width for roaming.
const FIRST_WIDTH: usize = 4;
const GROWTH: usize = 8;
/// A round is paced to use all that is left, if that is between these multiples of the last round.
const PACED_WITHIN: std::ops::Range<f64> = 1.5..100.0;
/// With so many times the last round left, another view is tried at the same width.
const OTHER_VIEW_FROM: f64 = 400.0;
/// The share of a round's nodes that shortening gets, unless the round was the last.
const SHORTENING_SHARE: f64 = 0.05;
/// The share of those that the exact solver gets. It seldom finds what the beams have missed.
const EXACT_SHARE: f64 = 0.01;
const FIRST_STRETCH_WIDTH: usize = 32;

struct Rounds<'a> {
    worker: &'a mut Worker,
    start: &'a Scramble,
    /// The best weights for the board as it is given.
    model: &'a Model,
    is_direct: bool,
    /// Whether one beam has reached the goal. Until then each round falls back on the phases.
    has_descended: bool,
    shortest: usize,
}

/// It ends only if a solution is as short as the Manhattan distance.
pub(crate) async fn improve(
    worker: &mut Worker,
    start: &Scramble,
    model: &Model,
    ida: ExactSolver,
) {
    let is_direct = start.shape.cells() <= DIRECT_CELLS
        || start.manhattan() <= DIRECT_DISTANCE.max(DIRECT_STEPS_PER_TILE * start.misplaced());
    let mut rounds =
        Rounds { worker, start, model, is_direct, has_descended: false, shortest: usize::MAX };
    let mut width = FIRST_WIDTH;
    let mut expected_depths = None;
    let mut views = 0usize;
    rounds.worker.pause().await;
    while rounds.shortest > start.manhattan() {
        let before = rounds.worker.spent();
        rounds.worker.begin_round(width, expected_depths);
        let view = View { is_inverse: views % 2 == 1, is_mirrored: views / 2 % 2 == 1 };
        let moves = rounds.solve(view).await;
        rounds.worker.pause().await;
        let effort = rounds.worker.spent().minus(before);
        let depths = rounds.worker.depths;
        if let Some(moves) = moves {
            let share = if expected_depths.is_some() { 1.0 } else { SHORTENING_SHARE };
            rounds.shorten(moves, ida, share * effort.nodes).await;
        }

        let room = rounds.worker.status.budget.minus(rounds.worker.spent()).over(effort);
        expected_depths = PACED_WITHIN.contains(&room).then_some(depths);
        let is_widest = width >= rounds.worker.widest();
        views = if is_widest || (room >= OTHER_VIEW_FROM && views == 0) { views + 1 } else { 0 };
        width = match room {
            _ if views > 0 || expected_depths.is_some() => width,
            // A game may come back for more, a frame at a time.
            _ if room < PACED_WITHIN.start => 2 * width,
            _ => GROWTH * width,
        };
    }
}

impl Rounds<'_> {
    async fn solve(&mut self, view: View) -> Option<Vec<Direction>> {
        let board = view.of(self.start);
        let fits = (board.shape, board.blank_home()) == (self.model.shape, self.model.blank_home);
        let other = (!fits).then(|| Model::built_in(&board));
        let model = other.as_ref().unwrap_or(self.model);
        let mut moves = None;
        if self.is_direct {
            // A solution that is a little longer than the best may still be shortened below it.
            let most = most_moves(&board).min(self.shortest.saturating_add(2));
            moves = descend(self.worker, model, &board, most, LEARNED_WEIGHT).await;
            self.has_descended |= moves.is_some();
        }
        if !self.has_descended {
            moves = in_phases(self.worker, model, &board).await;
        }
        moves.iter_mut().for_each(|moves| view.restore(moves));
        moves
    }

    /// Offers `moves`, and spends so many `nodes` on shortening them.
    async fn shorten(&mut self, moves: Vec<Direction>, ida: ExactSolver, nodes: f64) {
        self.worker.offer(&moves);
        let mut solution = Solution { start: self.start, moves };
        solution.solve_end(self.worker, ida, EXACT_SHARE * nodes).await;
        let last_node = self.worker.spent().nodes + nodes;
        let mut width = FIRST_STRETCH_WIDTH;
        while self.worker.spent().nodes < last_node && width <= self.worker.widest() {
            self.worker.begin_round(width, None);
            let nodes = last_node - self.worker.spent().nodes;
            solution.solve_stretches(self.worker, nodes).await;
            width *= GROWTH;
        }
        self.shortest = self.shortest.min(solution.moves.len());
    }
}

/// Roams, sweeps, and finishes what is left with one beam or, should that fail, row-first.
async fn in_phases(worker: &mut Worker, model: &Model, start: &Scramble) -> Option<Vec<Direction>> {
    let (roaming, roamed) = roam(worker, start).await;
    let (sweeping, rest) = sweep(worker, model, &roamed).await;
    let model = Model::built_in(&rest);
    let mut last = None;
    for weight in [LEARNED_WEIGHT, GROWTH as f64 * LEARNED_WEIGHT] {
        if last.is_none() {
            last = descend(worker, &model, &rest, most_moves(&rest), weight).await;
        }
    }
    let last = last.or_else(|| {
        let [goal, board] = rest.boards();
        Some(row_first(&goal, &board)?.into_iter().map(|mv| mv as Direction).collect())
    })?;
    Some([roaming, sweeping, last].concat())
}
