//! The rows of one comparison, checked against each other.

use std::cmp::Reverse;
use std::collections::HashMap;

use taquin_core::{Cost, Error};

use super::{Row, disputes, naming};

/// The rows of a comparison, or of all its shards. It is written as the tables of its summaries.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    rows: Vec<Row>,
}

impl Report {
    /// A report on rows in any order, such as those of several shards' files. It is an error if a
    /// run is there twice, or if the rows are from different comparisons.
    ///
    /// A run gets a [fault](Row::fault) if another's solution is cheaper than its lower bound, as
    /// when two contestants claim different optima.
    pub fn new(mut rows: Vec<Row>) -> Result<Self, Error> {
        rows.sort_unstable_by_key(|row| (row.contestant, row.problem));
        check_problems(&rows)?;
        disputes::flag(&mut rows);
        let report = Self { rows };
        report.contestants().into_iter().try_for_each(check_contestant)?;
        Ok(report)
    }

    /// The same report with one of `names` for each contestant, in their order. An empty name
    /// leaves a contestant to be named by its settings.
    pub fn with_names(mut self, names: &[impl AsRef<str>]) -> Result<Self, Error> {
        let present = self.names();
        if names.len() != present.len() {
            return Err(Error::Mismatch(format!(
                "give a name for each of the contestants {present:?}: {}, not {}",
                present.len(),
                names.len()
            )));
        }
        let names = names.iter().map(|name| naming::given(name.as_ref()));
        naming::check_distinct(names.clone().flatten().collect())?;
        for (rows, name) in self.rows.chunk_by_mut(is_same_contestant).zip(names) {
            rows.iter_mut().for_each(|row| row.contestant_name.clone_from(&name));
        }
        Ok(self)
    }

    /// The rows, by contestant and then by problem.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Each contestant's rows.
    pub(super) fn contestants(&self) -> Vec<&[Row]> {
        self.rows.chunk_by(is_same_contestant).collect()
    }

    pub(super) fn names(&self) -> Vec<String> {
        naming::names(&self.contestants())
    }

    /// The numbers of the problems that means are taken over: those that every contestant solved, if there
    /// are any. Otherwise contestants are taken in turn, from the one that solved most, and any that would
    /// leave no problem is passed over. So each has solved all of these problems, or none.
    pub(super) fn shared_problems(&self) -> Vec<u64> {
        let mut contestants = self.contestants();
        contestants.sort_by_cached_key(|rows| Reverse(solved(rows).count()));
        let Some((first, others)) = contestants.split_first() else { return Vec::new() };
        others.iter().fold(solved(first).map(|row| row.problem).collect(), |shared, rows| {
            let fewer = Vec::from_iter(solved_among(rows, &shared).map(|row| row.problem));
            if fewer.is_empty() { shared } else { fewer }
        })
    }

    /// The optimal cost of each problem for which it was given, or proved by a run with no fault.
    pub(super) fn optima(&self) -> HashMap<u64, Cost> {
        let optimum = |row: &Row| {
            let proved = row.trusted_cost().filter(|_| row.is_optimal());
            Some((row.problem, row.optimum.or(proved)?))
        };
        self.rows.iter().filter_map(optimum).collect()
    }
}

/// The run on `problem` among one contestant's `rows`.
pub(super) fn run_on(rows: &[Row], problem: u64) -> Option<&Row> {
    rows.binary_search_by_key(&problem, |row| row.problem).ok().map(|place| &rows[place])
}

pub(super) fn solved(rows: &[Row]) -> impl Iterator<Item = &Row> {
    rows.iter().filter(|row| row.trusted_cost().is_some())
}

/// Those of one contestant's `rows` that solved any of `problems`.
pub(super) fn solved_among<'a>(rows: &'a [Row], problems: &[u64]) -> impl Iterator<Item = &'a Row> {
    let runs = problems.iter().filter_map(|&problem| run_on(rows, problem));
    runs.filter(|row| row.trusted_cost().is_some())
}

fn is_same_contestant(one: &Row, other: &Row) -> bool {
    one.contestant == other.contestant
}

fn check_problems(rows: &[Row]) -> Result<(), Error> {
    let mut ids = HashMap::new();
    let mut fingerprints = HashMap::new();
    for Row { problem, id, fingerprint, .. } in rows {
        let first = *ids.entry(problem).or_insert(id);
        if first != id {
            return Err(Error::Mismatch(format!("problem {problem} is both {first:?} and {id:?}")));
        }
        if fingerprint.as_ref().is_some_and(|it| *fingerprints.entry(problem).or_insert(it) != it) {
            let message = format!("problem {problem}, {id:?}, has two starts or goals");
            return Err(Error::Mismatch(message));
        }
    }
    Ok(())
}

/// `rows` have one contestant's number, and are sorted by problem.
fn check_contestant(rows: &[Row]) -> Result<(), Error> {
    let method = |row: &Row| format!("{} {} {}", row.algorithm, row.heuristic, row.settings);
    let methods = rows.iter().map(method);
    let names = rows.iter().filter_map(|row| row.contestant_name.clone());
    if let Some((one, other)) = two_different(methods).or_else(|| two_different(names)) {
        let number = rows[0].contestant;
        return Err(Error::Mismatch(format!("contestant {number} is both {one:?} and {other:?}")));
    }
    let repeated = rows.windows(2).find(|pair| pair[0].problem == pair[1].problem);
    let Some([row, _]) = repeated else { return Ok(()) };
    Err(Error::Mismatch(format!("the run of {:?} on {:?} is there twice", method(row), row.id)))
}

fn two_different(mut texts: impl Iterator<Item = String>) -> Option<(String, String)> {
    let first = texts.next()?;
    let other = texts.find(|text| *text != first)?;
    Some((first, other))
}
