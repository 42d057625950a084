//! What each contestant's rows add up to.

use super::report::{run_on, solved, solved_among};
use super::{Measure, Report, Row, Spread};

/// One contestant's results.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The algorithm's name.
    pub algorithm: String,
    /// The heuristic's name.
    pub heuristic: String,
    /// The runs.
    pub runs: usize,
    /// Those that found a solution, and have no fault.
    pub solved: usize,
    /// Those that proved it optimal.
    pub optimal: usize,
    /// Those with a [fault](Row::fault).
    pub faults: usize,
    /// Over all its runs.
    pub nodes_per_second: Option<f64>,
    /// The mean branching of the uniform trees that have a solution's depth and its run's nodes.
    pub branching: Option<f64>,
    /// Its nodes over the baseline's, on the problems that both solved.
    pub node_ratio: Option<f64>,
    /// Its time over the baseline's, likewise.
    pub time_ratio: Option<f64>,
    /// The user's name for the contestant, or else its algorithm, its heuristic and the settings
    /// that tell it from the others.
    pub name: String,
    /// The mean size of its heuristic's batches, over all its runs whose evaluations were counted.
    pub evaluations_per_call: Option<f64>,
    /// The share of those runs' time that the evaluations took, from 0 to 1.
    pub evaluation_share: Option<f64>,
    /// The number of problems that its [spreads](Self::spread) are over. They are the same problems for each
    /// contestant that has any.
    pub shared_problems: usize,
    spreads: [Option<Spread>; Measure::ALL.len()],
}

impl Summary {
    /// `measure` over the problems that all contestants solved, if it is known for any of them.
    ///
    /// Where there is no such problem, the contestants that solved fewer are left out until there is. Those
    /// have no spreads.
    pub fn spread(&self, measure: Measure) -> Option<Spread> {
        self.spreads[measure as usize]
    }
}

impl Report {
    /// One for each contestant. The baseline is the first that solved anything.
    pub fn summaries(&self) -> Vec<Summary> {
        let contestants = self.contestants();
        let shared = self.shared_problems();
        let baseline = contestants.iter().find(|rows| solved(rows).next().is_some());
        let baseline = baseline.copied().unwrap_or_default();
        let optima = self.optima();
        let summary = |(rows, name): (&&[Row], String)| {
            let spread = |measure: Measure| measure.spread(solved_among(rows, &shared), &optima);
            let branchings = solved(rows).filter_map(branching).collect();
            Summary {
                algorithm: rows[0].algorithm.clone(),
                heuristic: rows[0].heuristic.clone(),
                runs: rows.len(),
                solved: solved(rows).count(),
                optimal: solved(rows).filter(|row| row.is_optimal()).count(),
                faults: rows.iter().filter(|row| row.fault.is_some()).count(),
                nodes_per_second: ratio_of_sums(rows.iter().map(|row| (nodes(row), row.seconds))),
                branching: Spread::of(branchings).map(|it| it.mean),
                node_ratio: against(baseline, rows, nodes),
                time_ratio: against(baseline, rows, |row| row.seconds),
                name,
                evaluations_per_call: ratio_of_sums(rows.iter().filter_map(states_and_calls)),
                evaluation_share: ratio_of_sums(rows.iter().filter_map(evaluating_and_whole)),
                shared_problems: solved_among(rows, &shared).count(),
                spreads: std::array::from_fn(|place| spread(Measure::ALL[place])),
            }
        };
        contestants.iter().zip(self.names()).map(summary).collect()
    }
}

fn nodes(row: &Row) -> f64 {
    row.generated as f64
}

fn states_and_calls(row: &Row) -> Option<(f64, f64)> {
    Some((row.evaluations? as f64, row.evaluation_calls? as f64))
}

/// An algorithm may evaluate the start before its clock runs, which must not make a share above 1.
fn evaluating_and_whole(row: &Row) -> Option<(f64, f64)> {
    row.evaluation_seconds.map(|evaluating| (evaluating, row.seconds.max(evaluating)))
}

fn ratio_of_sums(pairs: impl Iterator<Item = (f64, f64)>) -> Option<f64> {
    let (top, bottom) = pairs.fold((0.0, 0.0), |sums, pair| (sums.0 + pair.0, sums.1 + pair.1));
    Some(top / bottom).filter(|ratio| ratio.is_finite())
}

/// The `effort` of `rows` over that of the `baseline`'s solved runs, on the problems of both.
fn against(baseline: &[Row], rows: &[Row], effort: fn(&Row) -> f64) -> Option<f64> {
    let theirs = |row: &Row| run_on(baseline, row.problem).filter(|it| it.trusted_cost().is_some());
    let pair = |row: &Row| Some((effort(row), effort(theirs(row)?)));
    ratio_of_sums(solved(rows).filter_map(pair))
}

/// The b for which 1 + b + ... + b^length is the run's nodes.
fn branching(row: &Row) -> Option<f64> {
    let length = row.length.filter(|&length| length > 0)? as f64;
    let mut low = 1.0;
    let mut high = nodes(row).max(1.0);
    for _ in 0..100 {
        let middle = (low + high) / 2.0;
        let is_low = (f64::powf(middle, length + 1.0) - 1.0) / (middle - 1.0) < nodes(row);
        (low, high) = if is_low { (middle, high) } else { (low, middle) };
    }
    Some(low)
}
