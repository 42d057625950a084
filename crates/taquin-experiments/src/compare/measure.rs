//! The numbers of a run that summaries and plots are about.

use std::collections::HashMap;

use taquin_core::Cost;

use super::{Row, Spread};

/// Something that is measured in each run. It is written and read as a summary's column names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// The solution's moves.
    Length,
    /// The solution's cost over the optimum, where that was given or some contestant proved it.
    CostOverOptimum,
    /// The heuristic's value for the start.
    Estimate,
    /// Nodes generated.
    Generated,
    /// Nodes expanded.
    Expanded,
    /// The search's wall time.
    Seconds,
    /// The states that the heuristic was given, where those were [counted](taquin_core::Evaluations).
    Evaluations,
}

impl Measure {
    /// Its value in `row`, given the `optima` of the problems.
    pub(super) fn of(self, row: &Row, optima: &HashMap<u64, Cost>) -> Option<f64> {
        match self {
            Self::Length => row.length.map(|length| length as f64),
            Self::CostOverOptimum => match (row.cost?, *optima.get(&row.problem)?) {
                (0, 0) => Some(1.0),
                (_, 0) => None,
                (cost, optimum) => Some(cost as f64 / optimum as f64),
            },
            Self::Estimate => row.estimate.map(|estimate| estimate as f64),
            Self::Generated => Some(row.generated as f64),
            Self::Expanded => Some(row.expanded as f64),
            Self::Seconds => Some(row.seconds),
            Self::Evaluations => row.evaluations.map(|states| states as f64),
        }
    }

    /// Its spread over `runs`. Evaluations have none if some search was not counted, as in an older file.
    pub(super) fn spread<'a>(
        self,
        runs: impl Iterator<Item = &'a Row>,
        optima: &HashMap<u64, Cost>,
    ) -> Option<Spread> {
        let mut values = Vec::new();
        for row in runs {
            match self.of(row, optima) {
                None if self == Self::Evaluations && row.expanded > 0 => return None,
                value => values.extend(value),
            }
        }
        Spread::of(values)
    }
}

taquin_text::named!(Measure, "a measure": Length = "length", CostOverOptimum = "cost/optimum", Estimate = "estimate", Generated = "generated", Expanded = "expanded", Seconds = "seconds", Evaluations = "evaluations");
