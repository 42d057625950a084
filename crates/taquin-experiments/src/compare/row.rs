//! One run's result.

use taquin_core::{Cost, Stop};
use taquin_search::Iteration;

use super::settings_text;

/// One contestant's run on one problem.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The problem's place in its list, from 1.
    pub problem: u64,
    /// The contestant's place in the comparison, from 1.
    pub contestant: u64,
    /// The problem's name.
    pub id: String,
    /// The algorithm's name.
    pub algorithm: String,
    /// The heuristic's name.
    pub heuristic: String,
    /// The options and limits.
    pub settings: String,
    /// The solution's moves, if there is one.
    pub length: Option<u64>,
    /// Its cost.
    pub cost: Option<Cost>,
    /// The bound that was proved; `None` if the problem was proved unsolvable.
    pub lower_bound: Option<Cost>,
    /// Nodes generated.
    pub generated: u64,
    /// Nodes expanded.
    pub expanded: u64,
    /// The search's wall time.
    pub seconds: f64,
    /// The most bytes that it held, tables aside.
    pub memory: u64,
    /// The heuristic's value for the start.
    pub estimate: Option<Cost>,
    /// A board's pairs of tiles that are out of order.
    pub inversions: Option<u64>,
    /// The known optimal cost.
    pub optimum: Option<Cost>,
    /// What is wrong: the solution does not replay, the outcome contradicts the optimum, or the
    /// heuristic is not 0 at the goal. A [`Report`](super::Report) adds what other runs refute.
    pub fault: Option<String>,
    /// What cut the search short, if anything did.
    pub stop: Option<String>,
    /// IDA*'s work under each bound.
    pub iterations: Vec<Iteration>,
    /// The name that the user gave the contestant.
    pub contestant_name: Option<String>,
    /// The states that the heuristic was given, if any were [counted](taquin_core::Evaluations).
    pub evaluations: Option<u64>,
    /// The calls that they came in.
    pub evaluation_calls: Option<u64>,
    /// The wall time of those calls.
    pub evaluation_seconds: Option<f64>,
    /// A hash of the start and the rules, which tells problems of one name apart.
    pub(super) fingerprint: Option<String>,
}

impl Row {
    /// Whether the solution was proved optimal.
    pub fn is_optimal(&self) -> bool {
        self.cost.is_some() && self.cost == self.lower_bound
    }

    /// Whether the run ended with neither a solution nor a proof that there is none.
    pub fn is_stopped(&self) -> bool {
        self.cost.is_none() && self.lower_bound.is_some()
    }

    /// `solved`, `stopped` or `unsolvable`.
    pub fn status(&self) -> &'static str {
        match (self.cost, self.lower_bound) {
            (Some(_), _) => "solved",
            (None, Some(_)) => "stopped",
            (None, None) => "unsolvable",
        }
    }

    /// The cost of its solution, unless it has a fault.
    pub(super) fn trusted_cost(&self) -> Option<Cost> {
        self.cost.filter(|_| self.fault.is_none())
    }

    /// Whether a cancel or a deadline ended it, and not its own limits.
    pub(super) fn was_interrupted(&self) -> bool {
        let Some(stop) = &self.stop else {
            // Files of the first release do not say, but with no limit little else could have.
            let has_limits = !settings_text::limits(&self.settings).is_empty();
            return self.is_stopped() && !has_limits && self.fingerprint.is_none();
        };
        [Stop::Cancelled, Stop::Deadline].iter().any(|it| it.to_string() == *stop)
    }
}
