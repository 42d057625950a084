//! The usual plots of a comparison. A contestant has the same marker and colour in each.

use std::collections::HashSet;

use taquin_core::Error;

use super::report::{run_on, solved, solved_among};
use super::{Measure, Report, Row, disputes};
use crate::plot::{Joint, Plot};

/// In a legend, so that a contestant does not seem to have failed.
const NOT_MEASURED: &str = " (not measured in every run)";

fn axis_label(measure: Measure) -> &'static str {
    match measure {
        Measure::Length => "moves",
        Measure::CostOverOptimum => "cost over optimum",
        Measure::Estimate => "first estimate",
        Measure::Generated => "nodes generated",
        Measure::Expanded => "nodes expanded",
        Measure::Seconds => "seconds",
        Measure::Evaluations => "states evaluated",
    }
}

/// Effort varies by powers of ten.
fn is_logarithmic(measure: Measure) -> bool {
    matches!(
        measure,
        Measure::Generated | Measure::Expanded | Measure::Seconds | Measure::Evaluations
    )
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

    /// Each run's nodes against its solution's length.
    pub fn plot_nodes(&self) -> Plot {
        let x = "moves (the lower bound, if stopped)";
        let plot = Plot::new("Nodes against length", x, "nodes generated").with_log_y();
        self.plot(plot, |it| Some((it.length.or(it.lower_bound)? as f64, it.generated as f64)))
    }

    /// How many problems each contestant solves if a run may take so much `effort`, such as
    /// [`Measure::Seconds`]. Runs with a fault do not count.
    pub fn plot_solved(&self, effort: Measure) -> Plot {
        let optima = self.optima();
        let problems: HashSet<u64> = self.rows().iter().map(|row| row.problem).collect();
        let title = format!("Problems solved, of {}", problems.len());
        let x = format!("{} for each problem", axis_label(effort));
        let mut plot = plot_along(effort, &title, &x, "problems solved");
        plot.covered_y = vec![0.0, problems.len() as f64];
        self.contestants().into_iter().zip(self.names()).fold(plot, |plot, (rows, name)| {
            let mut efforts = Vec::from_iter(solved(rows).filter_map(|it| effort.of(it, &optima)));
            efforts.sort_unstable_by(f64::total_cmp);
            let note = if efforts.len() < solved(rows).count() { NOT_MEASURED } else { "" };
            let steps = efforts.into_iter().zip((1..).map(f64::from));
            plot.with_series(&(name + note), Joint::Step, steps.collect())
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
        if chosen.len() < 2 || chosen.iter().any(|&index| index >= rows.len()) {
            return Err(Error::Range(format!(
                "a plot of one contestant against another takes two or more of {names:?}"
            )));
        }
        let label = |index: usize| format!("{}: {}", axis_label(measure), names[index]);
        let y = if let [_, only] = *chosen { label(only) } else { axis_label(measure).into() };
        let mut plot = plot_along(measure, "Problem by problem", &label(chosen[0]), &y);
        plot.has_log_y = plot.has_log_x;
        plot.has_diagonal = true;
        let optima = self.optima();
        for (place, &index) in chosen[1..].iter().enumerate() {
            let points = |stopped: bool| {
                Vec::from_iter(rows[index].iter().filter_map(|up| {
                    let across = run_on(rows[chosen[0]], up.problem)?;
                    let point = measure.of(across, &optima).zip(measure.of(up, &optima));
                    point.filter(|_| (across.is_stopped() || up.is_stopped()) == stopped)
                }))
            };
            plot = plot.with_points(&names[index], points(false)).with_stopped(points(true));
            plot.series[place].style = index;
        }
        Ok(plot)
    }

    /// Each contestant's mean cost over optimum against its mean `effort`, on the problems of the
    /// [spreads](super::Summary::spread). Where no optimum is known, the cheapest solution found stands in.
    /// A line joins the contestants that differ only in their settings.
    pub fn plot_quality(&self, effort: Measure) -> Plot {
        let shared = self.shared_problems();
        let mut best_costs = self.optima();
        let has_all_optima = shared.iter().all(|problem| best_costs.contains_key(problem));
        for (problem, (_, cost)) in disputes::cheapest(self.rows()) {
            best_costs.entry(problem).or_insert(cost);
        }
        let centre = |rows: &[Row]| {
            let mean = |measure: Measure| {
                Some(measure.spread(solved_among(rows, &shared), &best_costs)?.mean)
            };
            mean(effort).zip(mean(Measure::CostOverOptimum))
        };
        let contestants = self.contestants();
        let is_left_out = |rows: &[Row]| solved_among(rows, &shared).next().is_none();
        let all =
            if contestants.iter().any(|rows| is_left_out(rows)) { "all shown" } else { "all" };
        let title = format!("Quality against effort (problems solved by {all}: {})", shared.len());
        let x = format!("mean {}", axis_label(effort));
        let y = format!("mean cost over {}", if has_all_optima { "optimum" } else { "best known" });
        let mut plot = plot_along(effort, &title, &x, &y).with_rule(1.0);
        // The axis needs some height even if every solution is optimal.
        plot.covered_y.push(1.01);
        for (place, (rows, name)) in contestants.iter().zip(self.names()).enumerate() {
            let is_kin = |other: &&&[Row]| {
                other[0].algorithm == rows[0].algorithm && other[0].heuristic == rows[0].heuristic
            };
            let previous =
                contestants[..place].iter().filter(is_kin).rev().find_map(|kin| centre(kin));
            plot.links.extend(previous.zip(centre(rows)).map(<[_; 2]>::from));
            let note = match centre(rows) {
                None if is_left_out(rows) => " (solved none of them)",
                None => NOT_MEASURED,
                Some(_) => "",
            };
            plot = plot.with_points(&(name + note), centre(rows));
        }
        plot
    }
}
