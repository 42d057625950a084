//! The results of experiments, as Python's values.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use taquin::compare::{self, Measure, Row, RowWriter, Summary};
use taquin::{Accuracy, AccuracyRow, Format};

use crate::errors::raised;

/// A dictionary of some fields of `$of`, and of other values.
macro_rules! record {
    ($py:expr, $of:expr; $($field:ident $(= $value:expr)?),* $(,)?) => {{
        let record = PyDict::new($py);
        $(record.set_item(stringify!($field), record!(@value $of, $field $(, $value)?))?;)*
        record
    }};
    (@value $of:expr, $field:ident) => { &$of.$field };
    (@value $of:expr, $field:ident, $value:expr) => { $value };
}

type Records<'py> = PyResult<Vec<Bound<'py, PyDict>>>;

#[pyclass(frozen)]
#[derive(Debug)]
pub(crate) struct Report(pub(crate) compare::Report);

#[pymethods]
impl Report {
    #[new]
    fn read(file: &[u8]) -> PyResult<Self> {
        Row::read_all(file).and_then(compare::Report::new).map(Self).map_err(raised)
    }

    fn file(&self) -> PyResult<Vec<u8>> {
        let mut file = Vec::new();
        let write =
            |mut writer: RowWriter<_>| self.0.rows().iter().try_for_each(|row| writer.write(row));
        RowWriter::new(&mut file).and_then(write).map_err(raised)?;
        Ok(file)
    }

    fn rows<'py>(&self, py: Python<'py>) -> Records<'py> {
        let summaries = self.0.summaries();
        let by_contestant = self.0.rows().chunk_by(|one, next| one.contestant == next.contestant);
        let named = by_contestant
            .zip(&summaries)
            .flat_map(|(rows, it)| rows.iter().map(|row| (row, &it.name)));
        let record = |(row, name): (&Row, &String)| {
            Ok(record!(py, row;
                contestant, contestant_name = name, problem, id, algorithm, heuristic, settings, status = row.status(),
                optimal = row.is_optimal(), length, cost, lower_bound, generated, expanded, seconds, memory,
                estimate, optimum, fault, stop, evaluations, evaluation_calls, evaluation_seconds,
            ))
        };
        named.map(record).collect()
    }

    fn summaries<'py>(&self, py: Python<'py>) -> Records<'py> {
        let record = |summary: &Summary| {
            let record = record!(py, summary;
                name, algorithm, heuristic, runs, solved, optimal, faults, nodes_per_second, branching,
                node_ratio, time_ratio, evaluations_per_call, evaluation_share, shared_problems,
            );
            for &measure in Measure::ALL {
                let name = format!("{measure}_mean").replace('/', "_over_");
                record.set_item(name, summary.spread(measure).map(|it| it.mean))?;
            }
            Ok(record)
        };
        self.0.summaries().iter().map(record).collect()
    }

    fn table(&self, format: &str) -> PyResult<String> {
        Ok(self.0.written_as(format.parse().map_err(raised)?))
    }

    fn plot_nodes(&self) -> String {
        self.0.plot_nodes().to_svg()
    }

    fn plot_solved(&self, effort: &str) -> PyResult<String> {
        Ok(self.0.plot_solved(measure(effort)?).to_svg())
    }

    fn plot_versus(&self, effort: &str) -> PyResult<String> {
        Ok(self.0.plot_versus(&[], measure(effort)?).map_err(raised)?.to_svg())
    }

    fn plot_quality(&self, effort: &str) -> PyResult<String> {
        Ok(self.0.plot_quality(measure(effort)?).to_svg())
    }
}

fn measure(name: &str) -> PyResult<Measure> {
    name.parse().map_err(raised)
}

/// The fields of Python's `Accuracy`. It is small, so every table and plot is made at once.
pub(crate) fn accuracy<'py>(py: Python<'py>, accuracy: &Accuracy) -> PyResult<Bound<'py, PyDict>> {
    let row = |row: &AccuracyRow| {
        Ok(record!(py, row;
            heuristic, distance, states, mean_value, mean_error, mean_absolute_error, overestimate_share,
            worst_overestimate, optimal_move_share, dead_ends,
        ))
    };
    let tables = PyDict::new(py);
    for &format in Format::ALL {
        tables.set_item(format.to_string(), accuracy.written_as(format))?;
    }
    let plots = record!(py, accuracy;
        values = accuracy.plot_values().to_svg(),
        errors = accuracy.plot_errors().to_svg(),
        overestimates = accuracy.plot_overestimates().to_svg(),
        optimal_moves = accuracy.plot_optimal_moves().to_svg(),
    );
    let rows = |is_overall| -> Records<'py> {
        accuracy.rows().iter().filter(|it| it.distance.is_none() == is_overall).map(row).collect()
    };
    Ok(
        record!(py, accuracy; rows = rows(false)?, summary = rows(true)?, _tables = tables, _plots = plots),
    )
}
