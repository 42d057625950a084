//! The usual plots of a comparison. A contestant has the same marker and colour in each.

use std::collections::{HashMap, HashSet};

use taquin_core::Error;

use super::{Measure, Report, Row, Spread, disputes};
use crate::Plot;

fn axis_label(measure: Measure) -> &'static str {
    match measure {
        Measure::Length => "moves",
        Measure::CostOverOptimum => "cost over optimum",
        Measure::Estimate => "first estimate",
        Measure::Generated => "nodes generated",
        Measure::Expanded => "nodes expanded",
        Measure::Seconds => "seconds",
    }
}

/// Effort varies by powers of ten.
fn is_logarithmic(measure: Measure) -> bool {
    matches!(measure, Measure::Generated | Measure::Expanded | Measure::Seconds)
}

fn plot_along(measure: Measure, title: &str, x: &str, y: &str) -> Plot {
    let plot = Plot::new(title, x, y);
    if is_logarithmic(measure) { plot.with_log_x() } else { plot }
}

impl Report {
    /// Adds to `plot` each contestant's runs, at the points that `point` gives. Stopped runs are marked.
    pub fn plot(&self, plot: Plot, point: impl Fn(&Row) -> Option<(f64, f64)>) -> Plot {
        self.contestants().into_iter().zip(self.names()).fold(plot, |plot, (rows, name)| {
            let points = |stopped| {
                rows.iter().filter(move |row| row.is_stopped() == stopped).filter_map(&point)
            };
            plot.with_points(&name, points(false)).with_stopped(points(true))
        })
    }

    /// How many problems each contestant solves if a run may take so much `effort`, such as
    /// [`Measure::Seconds`]. Runs with a fault do not count.
    pub fn plot_solved(&self, effort: Measure) -> Plot {
        let value = self.measuring(effort);
        let problems: HashSet<u64> = self.rows().iter().map(|row| row.problem).collect();
        let title = format!("Problems solved, of {}", problems.len());
        let x = format!("{} for each problem", axis_label(effort));
        let plot = plot_along(effort, &title, &x, "problems solved")
            .with_y_covering([0.0, problems.len() as f64]);
        self.contestants().into_iter().zip(self.names()).fold(plot, |plot, (rows, name)| {
            let solved = rows.iter().filter(|row| row.trusted_cost().is_some());
            let mut efforts: Vec<f64> = solved.filter_map(&value).collect();
            efforts.sort_by(f64::total_cmp);
            plot.with_steps(&name, efforts.into_iter().zip((1..).map(f64::from)))
        })
    }

    /// The `measure` of some contestants' runs against that of another on the same problem.
    ///
    /// `contestants` are indexes into [`summaries`](Self::summaries), and the first gives the x
    /// axis. An empty list stands for all. A point is marked if either run was stopped.
    pub fn plot_versus(&self, contestants: &[usize], measure: Measure) -> Result<Plot, Error> {
        let rows = self.contestants();
        let names = self.names();
        let all: Vec<usize> = (0..rows.len()).collect();
        let chosen = if contestants.is_empty() { &all } else { contestants };
        let is_valid = chosen.len() >= 2 && chosen.iter().all(|index| all.contains(index));
        if !is_valid {
            return Err(Error::Range(format!(
                "a plot of one contestant against another takes two or more of {names:?}"
            )));
        }
        let label = |index: usize| format!("{}: {}", axis_label(measure), names[index]);
        let y = if let [_, only] = *chosen { label(only) } else { axis_label(measure).into() };
        let mut plot = plot_along(measure, "Problem by problem", &label(chosen[0]), &y);
        if is_logarithmic(measure) {
            plot = plot.with_log_y();
        }
        let value = self.measuring(measure);
        let baseline: HashMap<u64, &Row> =
            rows[chosen[0]].iter().map(|row| (row.problem, row)).collect();
        for &index in &chosen[1..] {
            let pairs =
                rows[index].iter().filter_map(|row| Some((*baseline.get(&row.problem)?, row)));
            let points = |stopped: bool| {
                let wanted = pairs.clone().filter(move |(across, up)| {
                    (across.is_stopped() || up.is_stopped()) == stopped
                });
                wanted.filter_map(|(across, up)| value(across).zip(value(up)))
            };
            plot = plot.with_points(&names[index], points(false)).with_stopped(points(true));
            plot = plot.styled_as(index);
        }
        Ok(plot.with_diagonal())
    }

    /// Each contestant's mean cost over optimum against its mean `effort`, on the problems that all
    /// solved. Where no optimum is known, the cheapest solution found stands in. A line joins the
    /// contestants that differ only in their settings.
    pub fn plot_quality(&self, effort: Measure) -> Plot {
        let shared = self.solved_by_all();
        let mut best_costs = self.optima();
        let has_all_optima = shared.iter().all(|problem| best_costs.contains_key(problem));
        for (problem, (_, cost)) in disputes::cheapest(self.rows()) {
            best_costs.entry(problem).or_insert(cost);
        }
        let centre = |rows: &[Row]| {
            let mean = |measure: Measure| {
                let rows = rows.iter().filter(|row| shared.contains(&row.problem));
                let value = |row: &Row| measure.of(row, best_costs.get(&row.problem).copied());
                Spread::of(rows.filter_map(value)).map(|spread| spread.mean)
            };
            mean(effort).zip(mean(Measure::CostOverOptimum))
        };
        let title = format!("Quality against effort (problems solved by all: {})", shared.len());
        let x = format!("mean {}", axis_label(effort));
        let y = format!("mean cost over {}", if has_all_optima { "optimum" } else { "best known" });
        // The axis needs some height even if every solution is optimal.
        let mut plot = plot_along(effort, &title, &x, &y).with_rule(1.0).with_y_covering([1.01]);
        let contestants = self.contestants();
        for (place, (rows, name)) in contestants.iter().zip(self.names()).enumerate() {
            let is_kin = |other: &&&[Row]| {
                other[0].algorithm == rows[0].algorithm && other[0].heuristic == rows[0].heuristic
            };
            let previous = contestants[..place].iter().rfind(is_kin).and_then(|kin| centre(kin));
            if let Some((from, to)) = previous.zip(centre(rows)) {
                plot = plot.with_link(from, to);
            }
            plot = plot.with_points(&name, centre(rows));
        }
        plot
    }

    fn measuring(&self, measure: Measure) -> impl Fn(&Row) -> Option<f64> {
        let optima = self.optima();
        move |row| measure.of(row, optima.get(&row.problem).copied())
    }
}
