//! Rows in a CSV file.

use std::io::{Read, Write};

use taquin_core::Error;
use taquin_text::markup::excerpt;
use taquin_text::{ReadError, decode, instances, normalise, sheet};

use super::{Row, iteration_text};
use crate::formulas::{guarded, unguarded, without_mark};

/// Columns are found by name, so later versions may add more. The first tells a result file from
/// other text.
const READ: [&str; 24] = [
    "contestant",
    "problem",
    "id",
    "algorithm",
    "heuristic",
    "settings",
    "length",
    "cost",
    "lower_bound",
    "generated",
    "expanded",
    "seconds",
    "memory",
    "estimate",
    "inversions",
    "optimum",
    "fault",
    "stop",
    "nodes_by_iteration",
    "contestant_name",
    "fingerprint",
    "evaluations",
    "evaluation_calls",
    "evaluation_seconds",
];
/// The first release wrote the first so many.
const RELEASED: usize = 17;
/// These are written for people, and not read back.
const DERIVED: [&str; 2] = ["status", "optimal"];
/// Together these say how a run ended.
const VERDICT: [&str; 3] = ["length", "cost", "lower_bound"];

impl Row {
    /// The rows of a file that a [`RowWriter`] wrote, also after a spreadsheet has saved it.
    pub fn read_all(source: impl Read) -> Result<Vec<Self>, Error> {
        let text = decode(source)?;
        let text = normalise(&text)?;
        if let Some(line) = sheet::short_last_row(&text, READ[0]) {
            let message = "this row is cut short; resume the comparison, or delete the row";
            return Err(ReadError::at(line, message).into());
        }
        Self::of_text(&text)
    }

    /// The rows of a file whose writer may have been killed: all but a last one with no line end.
    pub fn read_finished(source: impl Read) -> Result<Vec<Self>, Error> {
        let text = decode(source)?;
        let text = normalise(&text)?;
        match sheet::whole_rows(&text) {
            "" if text.starts_with(READ[0]) || READ[0].starts_with(&*text) => Ok(Vec::new()),
            whole => Self::of_text(whole),
        }
    }

    fn of_text(text: &str) -> Result<Vec<Self>, Error> {
        let header = sheet::header(text, READ[0]);
        let header = header
            .ok_or_else(|| ReadError::new("this is no result file: it has no contestant column"))?;
        check_columns(&header)?;
        let has_inner_marks = header.iter().any(|field| sheet::is_named(field, "stop"));
        let mut rows = Vec::new();
        sheet::read(text, READ, |fields| {
            Self::parse(fields, has_inner_marks).map(|row| rows.push(row))
        })?;
        Ok(rows)
    }

    fn parse(fields: [&str; READ.len()], has_inner_marks: bool) -> Result<Self, ReadError> {
        let bad = |column: usize| {
            ReadError::new(format!("{} is no value for {}", excerpt(fields[column]), READ[column]))
        };
        let optional = |column: usize| instances::length(fields[column]).map_err(|_| bad(column));
        let whole = |column| optional(column)?.ok_or_else(|| bad(column));
        let text = |column: usize| match has_inner_marks {
            true => unguarded(fields[column]),
            false => without_mark(fields[column]).to_owned(),
        };
        let optional_text = |column| Some(text(column)).filter(|text| !text.is_empty());
        let seconds = |column: usize| {
            let seconds = fields[column].replace(',', ".").parse::<f64>().ok();
            seconds.filter(|seconds| seconds.is_finite()).ok_or_else(|| bad(column))
        };
        Ok(Self {
            contestant: whole(0)?,
            problem: whole(1)?,
            id: text(2),
            algorithm: text(3),
            heuristic: text(4),
            settings: text(5),
            length: optional(6)?,
            cost: optional(7)?,
            lower_bound: optional(8)?,
            generated: whole(9)?,
            expanded: whole(10)?,
            seconds: seconds(11)?,
            memory: whole(12)?,
            estimate: optional(13)?,
            inversions: optional(14)?,
            optimum: optional(15)?,
            fault: optional_text(16),
            stop: optional_text(17),
            iterations: iteration_text::parse(fields[18]).ok_or_else(|| bad(18))?,
            contestant_name: optional_text(19),
            fingerprint: optional_text(20),
            evaluations: optional(21)?,
            evaluation_calls: optional(22)?,
            evaluation_seconds: match optional(23) {
                Ok(None) => None,
                _ => Some(seconds(23)?),
            },
        })
    }
}

/// An empty field has a meaning, so a column that is not found would be misread in silence.
fn check_columns(header: &[String]) -> Result<(), ReadError> {
    let is_known =
        |field: &&String| READ.iter().chain(&DERIVED).any(|name| sheet::is_named(field, name));
    let unknown = header.iter().find(|field| !field.is_empty() && !is_known(field));
    let is_missing = |name: &&&str| !header.iter().any(|field| sheet::is_named(field, name));
    // Other columns may have been deleted, unless an unknown one suggests that they were renamed.
    let needed = if unknown.is_some() { &READ[..RELEASED] } else { &VERDICT[..] };
    let Some(missing) = needed.iter().find(is_missing) else { return Ok(()) };
    let hint =
        unknown.map_or(String::new(), |field| format!("; {} is not a known one", excerpt(field)));
    Err(ReadError::new(format!("the column {missing} is missing{hint}")))
}

/// Writes rows as CSV, each at once, so that a killed job loses none. Text that a spreadsheet
/// would take for a formula gets an apostrophe before it.
#[derive(Debug)]
pub struct RowWriter<W: Write>(csv::Writer<W>);

impl<W: Write> RowWriter<W> {
    /// Writes the header.
    pub fn new(writer: W) -> Result<Self, Error> {
        let mut this = Self::appending(writer);
        this.record([&READ[..6], &DERIVED, &READ[6..]].concat())?;
        Ok(this)
    }

    /// Writes no header, for a file that has the one that [`new`](Self::new) writes.
    pub fn appending(writer: W) -> Self {
        Self(csv::Writer::from_writer(writer))
    }

    /// Writes one row.
    pub fn write(&mut self, row: &Row) -> Result<(), Error> {
        let optional =
            |number: Option<u64>| number.map_or(String::new(), |number| number.to_string());
        self.record([
            row.contestant.to_string(),
            row.problem.to_string(),
            guarded(&row.id),
            guarded(&row.algorithm),
            guarded(&row.heuristic),
            guarded(&row.settings),
            row.status().into(),
            row.is_optimal().to_string(),
            optional(row.length),
            optional(row.cost),
            optional(row.lower_bound),
            row.generated.to_string(),
            row.expanded.to_string(),
            row.seconds.to_string(),
            row.memory.to_string(),
            optional(row.estimate),
            optional(row.inversions),
            optional(row.optimum),
            guarded(row.fault.as_deref().unwrap_or("")),
            guarded(row.stop.as_deref().unwrap_or("")),
            iteration_text::write(&row.iterations),
            guarded(row.contestant_name.as_deref().unwrap_or("")),
            guarded(row.fingerprint.as_deref().unwrap_or("")),
            optional(row.evaluations),
            optional(row.evaluation_calls),
            row.evaluation_seconds.map_or(String::new(), |seconds| seconds.to_string()),
        ])
    }

    fn record(&mut self, fields: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<(), Error> {
        self.0.write_record(fields).map_err(std::io::Error::from)?;
        Ok(self.0.flush()?)
    }
}
