//! How much some partitions would shorten a search, without building a table.
//!
//! A pattern's value is its tiles' Manhattan distance plus the detours that they force on each other.
//! Here a *sample* stands for a board: in it each pair of tiles is in conflict or not, by chance. A
//! partition gains a detour from each conflict within its patterns, and several partitions gain the
//! greatest of their gains.
//!
//! Most of a search's nodes are boards where the estimate is low (Korf, Reid and Edelkamp 2001). So the
//! chances are those near the goal, and the samples with least gain count most.

use rustc_hash::FxHashMap;
use taquin_core::Random;
use taquin_moves::SlidingPuzzle;

use crate::blocks::{Cells, Grid};

const SAMPLES: usize = 4096;
/// Real partitions differ less than the samples say, so further ones count for only this share.
const FURTHER_SHARE: f64 = 0.7;

/// By sample, the conflicts within a pattern or a partition.
type Gains = [u8; SAMPLES];

/// The conflicts of one puzzle's tiles.
pub(super) struct Conflicts {
    /// The cells that a pattern must have to know of each, and the samples that have it.
    all: Vec<(Cells, Gains)>,
    by_pattern: FxHashMap<Cells, Gains>,
}

impl Conflicts {
    /// The chances are a least-squares fit to the worths that real tables give, on boards drawn near the
    /// goal. It errs by about 0.1 detours from 3x4 to 5x5, and by 0.17 on 2x7.
    pub(super) fn new(puzzle: &SlidingPuzzle) -> Self {
        let shape = puzzle.shape();
        let blank = 1 << puzzle.home(0);
        // The blank's neighbours decide the last moves.
        let mut chances = vec![(Grid::new(shape).neighbours(blank), 0.41)];
        let (mut rows, mut columns) = (vec![0; shape.rows()], vec![0; shape.columns()]);
        for one in 0..shape.cells() {
            let (row, column) = shape.position(one);
            rows[row] |= 1 << one;
            columns[column] |= 1 << one;
            chances.extend((0..one).map(|other| {
                let (other_row, other_column) = shape.position(other);
                let chance = match (row.abs_diff(other_row), column.abs_diff(other_column)) {
                    (0, 1) | (1, 0) => 0.185,
                    (1, 1 | 2) | (2, 1) => 0.12,
                    (0, 2) | (2, 0) => 0.075,
                    (0, 3) | (3, 0) => 0.05,
                    _ => 0.025,
                };
                (1 << one | 1 << other, chance)
            }));
        }
        // A whole inner row or column is a wall to the blank.
        for lines in [rows, columns] {
            chances.extend(lines[1..lines.len() - 1].iter().map(|line| (line & !blank, 0.165)));
        }
        // On a larger board two tiles meet less often.
        let crowding = (16.0 / shape.cells() as f64).min(2.0);
        let random = &mut Random::new(0);
        let all = chances.into_iter().map(|(cells, chance)| {
            (cells, [(); SAMPLES].map(|()| u8::from(random.fraction() < chance * crowding)))
        });
        Self { all: all.collect(), by_pattern: FxHashMap::default() }
    }

    pub(super) fn judge(&mut self, partition: &[Cells]) -> Judgement {
        let add = |sums: &mut Gains, gains: &Gains| {
            sums.iter_mut().zip(gains).for_each(|(sum, gain)| *sum += gain);
        };
        let mut gains = Box::new([0; _]);
        for &pattern in partition {
            let own = self.by_pattern.entry(pattern).or_insert_with(|| {
                let mut own = [0; _];
                let known = self.all.iter().filter(|(cells, _)| cells & !pattern == 0);
                known.for_each(|(_, samples)| add(&mut own, samples));
                own
            });
            add(&mut gains, own);
        }
        let worth = soft_minimum(&gains);
        Judgement { gains, best_alone: worth, worth }
    }
}

/// What the samples say of some partitions that are looked up together.
#[derive(Clone)]
pub(super) struct Judgement {
    gains: Box<Gains>,
    best_alone: f64,
    /// The detours that they gain. Each saves about three quarters of the nodes.
    pub(super) worth: f64,
}

impl Judgement {
    pub(super) fn with(&self, other: &Self) -> Self {
        let mut gains = self.gains.clone();
        gains.iter_mut().zip(&*other.gains).for_each(|(gain, &other)| *gain = other.max(*gain));
        let best_alone = self.best_alone.max(other.best_alone);
        let worth = best_alone + FURTHER_SHARE * (soft_minimum(&gains) - best_alone);
        Self { gains, best_alone, worth }
    }
}

/// `-ln(mean(e^-gain))`.
fn soft_minimum(gains: &Gains) -> f64 {
    let mut counts = [0u16; 256];
    gains.iter().for_each(|&gain| counts[usize::from(gain)] += 1);
    let sum = counts.iter().rev().fold(0.0, |sum, &it| sum / std::f64::consts::E + f64::from(it));
    -(sum / SAMPLES as f64).ln()
}
