//! The second phase on a large board: finishing it a few cells at a time, band by band.
//!
//! ```text
//! # # # # # # # #      # locked
//! # # # # + + . .      o the group that is due
//! # # # o + + . .      + those that are next
//! # # # + + . . .
//! . . . . . . . .
//! ```
//!
//! The beam follows the learned score, so it minds the tiles that are nearly home and finishes many
//! on its way. A pressure on the group that is due, which grows while it waits, sees to the rest.

use crate::bands::{Bands, Group};
use crate::beam::{Beam, Evaluator, Score};
use crate::descent::LEARNED_WEIGHT;
use crate::forcing::force;
use crate::grid::{self, Cell, Grid};
use crate::model::{Model, Scorer};
use crate::scramble::{Direction, Scramble};
use crate::worker::Worker;

/// The score of a step of the group that is due, where a move is about 20. More would make the
/// beam careless of the other tiles.
const PRESSURE: f64 = 3.0;
/// What that gains with each move that the group waits, and for how many.
const RISE: f64 = 0.2;
const LONGEST_RISE: i32 = 200;
/// Each later group gets this share of the pressure on the one before.
const FADE: f64 = 0.85;
const GROUPS_PRESSED: usize = 9;
/// The share of the pressure that draws the blank to the group.
const PULL: f64 = 0.75;

struct BandScore<'a> {
    scorer: Scorer<'a>,
    is_locked: Vec<bool>,
    /// A state that has not finished these, as the best one has, is dropped.
    just_locked: Vec<Cell>,
    /// The tiles of the group that is due and of those after it, each with the score of a step.
    pressed: Vec<(Cell, i32)>,
    due: usize,
    /// The score of a step between the blank and the nearest tile that is due.
    pull: i32,
}

impl Evaluator for BandScore<'_> {
    const READS_ALL: bool = true;

    /// The pressure on the state.
    #[inline(always)]
    fn shared(&self, grid: &Grid) -> Option<i32> {
        let away = |tile: Cell| grid::distance(grid.cell_of[usize::from(tile)], tile);
        let pressure = self.pressed.iter().map(|&(tile, step)| step * away(tile)).sum();
        self.just_locked.iter().all(|&tile| away(tile) == 0).then_some(pressure)
    }

    #[inline(always)]
    fn evaluate(&self, grid: &mut Grid, from: Cell) -> Option<Score> {
        if self.is_locked[usize::from(from)] {
            return None;
        }
        let moved = grid.tile(from);
        let step = self.pressed.iter().map(|&(tile, step)| if tile == moved { step } else { 0 });
        let farther = grid::distance(grid.blank, moved) - grid::distance(from, moved);
        let to_work = self.pressed[..self.due].iter().map(|&(tile, _)| {
            let cell = if tile == moved { grid.blank } else { grid.cell_of[usize::from(tile)] };
            if cell == tile { i32::MAX } else { grid::distance(cell, from) }
        });
        let to_work = to_work.min().filter(|&distance| distance < i32::MAX).unwrap_or(0);
        let urge = step.sum::<i32>() * farther + self.pull * to_work;
        let score = self.scorer.evaluate(grid, from)?;
        Some(Score { passing: score.passing + urge, ..score })
    }
}

impl BandScore<'_> {
    /// Presses the first of `groups`, which has `waited` so many moves, and the next few less.
    fn press(&mut self, groups: &[Group], waited: i32) {
        let growth = RISE * f64::from(waited.min(LONGEST_RISE));
        let mut step = PRESSURE;
        self.pressed.clear();
        for group in groups.iter().take(GROUPS_PRESSED) {
            group.iter().for_each(|&tile| self.pressed.push((tile, step as i32)));
            step *= FADE;
        }
        self.due = groups[0].len();
        self.pressed[..self.due].iter_mut().for_each(|(_, step)| *step += growth as i32);
        self.pull = ((PRESSURE + growth) * PULL) as i32;
    }
}

/// The steps that the tiles of `group` are from their homes.
fn to_carry(grid: &Grid, group: &Group) -> i32 {
    group.iter().map(|&tile| grid::distance(grid.cell_of[usize::from(tile)], tile)).sum()
}

/// The moves, and the region that is left as a board of its own.
pub(crate) async fn sweep(
    worker: &mut Worker,
    model: &Model,
    start: &Scramble,
) -> (Vec<Direction>, Scramble) {
    let mut bands = Bands::new(start);
    let mut moves = Vec::new();
    let mut score = BandScore {
        scorer: model.scorer(),
        is_locked: vec![false; grid::span(start.shape)],
        just_locked: Vec::new(),
        pressed: Vec::new(),
        due: 0,
        pull: 0,
    };
    let mut beam = Beam::new(start, &score);
    while let Some(groups) = bands.next(beam.best_grid().blank) {
        for (index, group) in groups.iter().enumerate() {
            let grid = beam.best_grid();
            // Well over what forcing would take.
            let patience =
                100 + 8 * to_carry(grid, group) + 2 * grid::distance(grid.blank, group[0]);
            let mut waited = 0;
            while to_carry(beam.best_grid(), group) > 0 {
                score.press(&groups[index..], waited);
                waited += 1;
                if waited > patience || !worker.deepen(&mut beam, &score, LEARNED_WEIGHT).await {
                    let grid = beam.best_grid();
                    let forced = force(grid, &score.is_locked, group);
                    let mut board = grid.scramble();
                    forced.iter().for_each(|&direction| _ = board.slide(direction));
                    moves.extend(beam.into_moves());
                    moves.extend(forced);
                    beam = Beam::new(&board, &score);
                }
                score.just_locked.clear();
            }
            group.iter().for_each(|&cell| score.is_locked[usize::from(cell)] = true);
            score.just_locked.extend(group);
        }
    }
    let rest = beam.best_grid().scramble().cropped(&bands.left);
    moves.extend(beam.into_moves());
    (moves, rest)
}
