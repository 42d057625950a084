//! The numbers of a run that summaries and plots are about.

use std::fmt;
use std::str::FromStr;

use taquin_core::{Cost, Error};

use super::Row;
use crate::names::{by_name, listed};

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
}

impl Measure {
    pub(super) const ALL: [Self; 6] = [
        Self::Length,
        Self::CostOverOptimum,
        Self::Estimate,
        Self::Generated,
        Self::Expanded,
        Self::Seconds,
    ];

    /// Its value in `row`, whose problem has this `optimum`.
    pub(super) fn of(self, row: &Row, optimum: Option<Cost>) -> Option<f64> {
        match self {
            Self::Length => row.length.map(|length| length as f64),
            Self::CostOverOptimum => match (row.cost?, optimum?) {
                (0, 0) => Some(1.0),
                (_, 0) => None,
                (cost, optimum) => Some(cost as f64 / optimum as f64),
            },
            Self::Estimate => row.estimate.map(|estimate| estimate as f64),
            Self::Generated => Some(row.generated as f64),
            Self::Expanded => Some(row.expanded as f64),
            Self::Seconds => Some(row.seconds),
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Length => "length",
            Self::CostOverOptimum => "cost/optimum",
            Self::Estimate => "estimate",
            Self::Generated => "generated",
            Self::Expanded => "expanded",
            Self::Seconds => "seconds",
        })
    }
}

impl FromStr for Measure {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        by_name(&Self::ALL, name, "a measure", || listed(Self::ALL.iter()))
    }
}
