//! The first phase on a large board: the blank roams, and brings every tile near its home.
//!
//! The score is the sum of the tiles' squared distances, so the farthest go first and all arrive at
//! about the same time. That alone traps the blank at the rim, where every tile wants to go inwards.
//! So each state heats the cell that its blank is in, and heat counts against a state. It never
//! cools: a trap fills up, and the blank leaves it.

use crate::beam::{Beam, Evaluator, Score};
use crate::grid::{self, Cell, Grid};
use crate::scramble::{Direction, Scramble};
use crate::worker::Worker;

/// The score of a squared step. It is large so that a wide beam's small doses of heat add up.
const UNIT: f64 = 64.0;
/// The heat of one depth, in squared steps for each step of the tiles' mean distance. With a third
/// of it the blank is trapped.
const HEAT: f64 = 3.0;
/// At this mean distance the sweep takes over, since it sees tangles.
const NEAR_ENOUGH: f64 = 2.0;
/// A lap *stalls* unless, since the last that did not, the tiles have gained this many steps for each
/// move of a lap.
const LEAST_GAIN: f64 = 0.1;

struct Roaming {
    heat: Vec<f32>,
}

#[inline(always)]
fn score(tile: Cell, cell: Cell) -> i32 {
    let (down, right) = grid::displacement(cell, tile);
    UNIT as i32 * (down * down + right * right)
}

impl Evaluator for Roaming {
    const READS_ALL: bool = false;

    #[inline(always)]
    fn evaluate(&self, grid: &mut Grid, from: Cell) -> Option<Score> {
        let tile = grid.tile(from);
        let lasting = score(tile, grid.blank) - score(tile, from);
        Some(Score { lasting, passing: self.heat[usize::from(from)] as i32 })
    }
}

/// The moves until the tiles are near home or the blank has stalled too long, and the board then.
pub(crate) async fn roam(worker: &mut Worker, start: &Scramble) -> (Vec<Direction>, Scramble) {
    let cells = start.shape.cells();
    let mut roaming = Roaming { heat: vec![0.0; grid::span(start.shape)] };
    let mut beam = Beam::new(start, &roaming);
    let mut distance = start.manhattan();
    let lap = cells / 2;
    let mut distance_at_last_gain = distance;
    let mut stalled_laps = 0.0;
    loop {
        let mean = distance as f64 / cells as f64;
        // The sweep carries far tiles badly, and on a thin board a trap takes laps to fill. So the
        // farther the tiles are, the longer the blank is given.
        if mean - stalled_laps < NEAR_ENOUGH {
            break;
        }
        let lap_ends = beam.depth + lap;
        while beam.depth < lap_ends && worker.deepen(&mut beam, &roaming, 1.0).await {
            let dose = (UNIT * HEAT * mean / beam.states.len() as f64) as f32;
            beam.states.iter().for_each(|state| roaming.heat[usize::from(state.blank)] += dose);
        }
        distance = beam.best_grid().scramble().manhattan();
        if distance as f64 + LEAST_GAIN * lap as f64 <= distance_at_last_gain as f64 {
            distance_at_last_gain = distance;
            stalled_laps = 0.0;
        } else {
            stalled_laps += 1.0;
        }
        let heats = grid::cells(start.shape).map(|it| roaming.heat[usize::from(it)]);
        let coolest = heats.fold(f32::MAX, f32::min);
        roaming.heat.iter_mut().for_each(|heat| *heat -= coolest);
    }
    let end = beam.best_grid().scramble();
    (beam.into_moves(), end)
}
