//! What some states show of a heuristic.

use taquin_core::Cost;

/// A heuristic's accuracy at one distance, or at all. Values keep their fractions, and shares are from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AccuracyRow {
    /// The heuristic's name.
    pub heuristic: String,
    /// The exact distance of the states; `None` in the row for all of them.
    pub distance: Option<Cost>,
    /// The number of states.
    pub states: u64,
    /// Those that it wrongly calls dead ends. They are overestimates, but have no value and no error.
    pub dead_ends: u64,
    /// The mean of its values.
    pub mean_value: Option<f64>,
    /// The mean of value less distance, which is negative if it tends to be too low.
    pub mean_error: Option<f64>,
    /// The same without the errors' signs.
    pub mean_absolute_error: Option<f64>,
    /// The share of states whose value is above their distance.
    pub overestimate_share: f64,
    /// The most by which a value is above its distance; 0 if none is.
    pub worst_overestimate: f64,
    /// The share of states whose best move is optimal, if ties are broken at random. The best move has the
    /// least cost plus child's value. States with no optimal move, such as goals, are left out.
    pub optimal_move_share: Option<f64>,
}

/// The sums behind a row.
#[derive(Default)]
pub(super) struct Sums {
    states: u64,
    dead_ends: u64,
    values: f64,
    errors: f64,
    absolute_errors: f64,
    overestimates: u64,
    worst_overestimate: f64,
    choices: u64,
    optimal_choices: f64,
}

impl Sums {
    /// Adds a state. If it has an optimal move, `chance` is that of choosing one.
    pub(super) fn add(&mut self, distance: Cost, value: f64, chance: Option<f64>) {
        let error = value - distance as f64;
        self.states += 1;
        self.overestimates += u64::from(error > 0.0);
        if value.is_finite() {
            self.values += value;
            self.errors += error;
            self.absolute_errors += error.abs();
            self.worst_overestimate = self.worst_overestimate.max(error);
        } else {
            self.dead_ends += 1;
        }
        self.choices += u64::from(chance.is_some());
        self.optimal_choices += chance.unwrap_or(0.0);
    }

    pub(super) fn row(&self, heuristic: &str, distance: Option<Cost>) -> AccuracyRow {
        let mean = |sum: f64, count: u64| (count > 0).then(|| sum / count as f64);
        let with_value = self.states - self.dead_ends;
        AccuracyRow {
            heuristic: heuristic.into(),
            distance,
            states: self.states,
            dead_ends: self.dead_ends,
            mean_value: mean(self.values, with_value),
            mean_error: mean(self.errors, with_value),
            mean_absolute_error: mean(self.absolute_errors, with_value),
            overestimate_share: self.overestimates as f64 / self.states as f64,
            worst_overestimate: self.worst_overestimate,
            optimal_move_share: mean(self.optimal_choices, self.choices),
        }
    }
}
