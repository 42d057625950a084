//! Accuracy against distance. A heuristic has the same marker and colour in each plot.

use super::{Accuracy, AccuracyRow};
use crate::Plot;

const DISTANCE: &str = "exact distance";

impl Accuracy {
    /// Adds to `plot` a line for each heuristic: the `figure` of each of its rows against the row's distance.
    pub fn plot(&self, plot: Plot, figure: impl Fn(&AccuracyRow) -> Option<f64>) -> Plot {
        let point = |row: &AccuracyRow| Some((row.distance? as f64, figure(row)?));
        let heuristics = self.rows.chunk_by(|one, other| one.heuristic == other.heuristic);
        heuristics.fold(plot, |plot, rows| {
            plot.with_line(&rows[0].heuristic, rows.iter().filter_map(point))
        })
    }

    /// The mean value at each distance. A perfect heuristic lies on the diagonal.
    pub fn plot_values(&self) -> Plot {
        let mut plot = Plot::new("Value against distance", DISTANCE, "mean value");
        plot.has_diagonal = true;
        self.plot(plot, |row| row.mean_value)
    }

    /// The mean absolute error at each distance.
    pub fn plot_errors(&self) -> Plot {
        let mut plot = Plot::new("Error against distance", DISTANCE, "mean absolute error");
        plot.covered_y.push(0.0);
        self.plot(plot, |row| row.mean_absolute_error)
    }

    /// The share of states that are overestimated, at each distance.
    pub fn plot_overestimates(&self) -> Plot {
        self.plot_share("How often the value is too high", |row| Some(row.overestimate_share))
    }

    /// The share of states whose best move is optimal, at each distance.
    pub fn plot_optimal_moves(&self) -> Plot {
        self.plot_share("How often the best move is optimal", |row| row.optimal_move_share)
    }

    fn plot_share(&self, title: &str, share: fn(&AccuracyRow) -> Option<f64>) -> Plot {
        let mut plot = Plot::new(title, DISTANCE, "share of states");
        // The middle gets the axis its fractions, even if every share is 0 or 1.
        plot.covered_y = vec![0.0, 0.5, 1.0];
        self.plot(plot, share)
    }
}
