//! Judging a heuristic that proves nothing, against exact distances.

mod measuring;
#[cfg(feature = "plots")]
mod plots;
mod row;
mod tables;

use std::fmt;

use taquin_core::{Control, Error, Heuristic, StateSpace};

use crate::Format;
use crate::training::Labelled;
pub use row::AccuracyRow;

/// How near some heuristics come to exact distances, how often they overestimate, and how often their best
/// moves are optimal. It is written as a table, with the heuristics side by side at each distance.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Accuracy {
    rows: Vec<AccuracyRow>,
}

impl Accuracy {
    /// A report on no heuristic yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Measures `heuristic` on `sample`, in batches, and adds its rows under `name`. It obeys a cancel and
    /// a deadline.
    ///
    /// It is an error if an evaluation fails, the name is taken, the sample is empty, or a label cannot be
    /// true of `space`.
    pub fn with<P: StateSpace>(
        mut self,
        name: &str,
        space: &P,
        heuristic: &impl Heuristic<P>,
        sample: &[Labelled<P::State, P::Move>],
        control: &Control,
    ) -> Result<Self, Error> {
        if self.overall(name).is_some() {
            return Err(Error::Conflict(format!("two heuristics have the name {name:?}")));
        }
        self.rows.extend(measuring::rows(name, space, heuristic, sample, control)?);
        Ok(self)
    }

    /// For each heuristic in turn, a row for each distance from the least, and then one for all its states.
    pub fn rows(&self) -> &[AccuracyRow] {
        &self.rows
    }

    /// The row for all the states of the heuristic with this `name`.
    pub fn overall(&self, name: &str) -> Option<&AccuracyRow> {
        self.rows.iter().find(|row| row.heuristic == name && row.distance.is_none())
    }

    /// The table in `format`. CSV has the [rows](Self::rows) in their order, with their fields' names.
    pub fn written_as(&self, format: Format) -> String {
        let table = match format {
            Format::Csv => tables::for_programs(&self.rows),
            _ => tables::for_people(&self.rows),
        };
        table.written_as(format)
    }
}

impl fmt::Display for Accuracy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.written_as(Format::Text).trim_end())
    }
}
