//! `taquin compare`.

mod contestants;
mod outputs;

use std::fs::File;
use std::path::PathBuf;

use taquin::compare::{Comparison, Problem, Report, Row, RowWriter};
use taquin::{Iteration, Stop};

use crate::arguments::{Limits, Tuning};
use crate::exit::{Exit, Failure};
use crate::files::{check_output, read_file};
use crate::output::{OfBoard, Solved, in_slides};
use crate::result_file;
use crate::rules::{Boards, Rules};
use crate::terminal::Terminal;
use contestants::Contestants;
use outputs::Outputs;

#[derive(clap::Args)]
#[command(
    after_help = "--weight, --beam-width and --depth take lists such as 1.5,2,3: a contestant for each value."
)]
pub(crate) struct Arguments {
    #[command(flatten)]
    boards: Boards,
    /// Run nothing, but summarise the CSV files of earlier runs or shards
    #[arg(long, group = "source", value_name = "PATH", num_args = 1..)]
    merge: Vec<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    contestants: Contestants,
    /// Write a row for each run, as it finishes; an earlier file is kept under another name
    #[arg(long, value_name = "PATH")]
    csv: Option<PathBuf>,
    /// Do only the runs that the CSV file lacks; new contestants join those that it has
    #[arg(long, requires = "csv", conflicts_with = "merge")]
    resume: bool,
    /// Do only share I of N, counting from 1 or from 0
    #[arg(long, value_name = "I/N", value_parser = shard, default_value = "1/1")]
    shard: (usize, usize),
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    tuning: Tuning,
    #[command(flatten)]
    limits: Limits,
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    text.split_once('/')
        .and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()))
        .ok_or("give two numbers, such as 2/8")
}

impl Arguments {
    /// With no reader and no file to write, there is no point in going on.
    fn is_unread(&self, terminal: &Terminal) -> bool {
        terminal.is_closed() && self.csv.is_none() && self.outputs.paths().next().is_none()
    }

    fn writer(
        &self,
        earlier: &[Row],
        terminal: &Terminal,
    ) -> Result<Option<RowWriter<File>>, Failure> {
        let open =
            |path: &PathBuf| result_file::open(path, self.resume.then_some(earlier), terminal);
        self.csv.as_ref().map(open).transpose()
    }

    fn merged(&self, terminal: &Terminal) -> Result<Report, Failure> {
        let rows = self
            .merge
            .iter()
            .map(|path| read_file(path, |source| Row::read_all(source)))
            .collect::<Result<Vec<_>, _>>()?;
        self.outputs.check(self.csv.as_deref())?;
        let report = self.contestants.name(Report::new(rows.concat())?)?;
        if let Some(mut writer) = self.writer(&[], terminal)? {
            report.rows().iter().try_for_each(|row| writer.write(row))?;
        }
        for row in report.rows().iter().filter(|_| terminal.is_json()) {
            terminal.print(|| merged_json(row), String::new)?;
        }
        Ok(report)
    }

    fn compared(&self, terminal: &Terminal) -> Result<Report, Failure> {
        let (instances, settings) = self.boards.read(&self.rules)?;
        self.outputs.check(self.csv.as_deref())?;
        self.csv.iter().try_for_each(|path| check_output(path))?;
        let problems = instances
            .iter()
            .map(|instance| Problem::of_instance(instance, &settings))
            .collect::<Result<Vec<_>, _>>()?;
        let goals = instances
            .iter()
            .map(|it| settings.labelled_goal_of(it))
            .collect::<Result<Vec<_>, _>>()?;
        let metric = self.rules.metric()?;
        let comparison = Comparison::new()
            .with_threads(self.limits.threads)
            .with_shard(self.shard.0, self.shard.1)?;
        let mut comparison = self.contestants.enter(comparison, &settings, &self.tuning)?;
        self.contestants.tell_ignored(&self.tuning, terminal);
        if let Some(path) = self.csv.as_ref().filter(|_| self.resume) {
            comparison = comparison.with_earlier_rows(result_file::finished_rows(path)?);
        }
        if !self.resume {
            self.outputs
                .check_versus(self.contestants.settings_of_each(&settings, &self.tuning)?.len())?;
        }
        // The file is opened with the first row, so that a refused run leaves an earlier one alone.
        let open = || self.writer(&comparison.earlier_rows(), terminal);
        let mut writer = None;
        let mut failure = None;
        terminal.catch_signals();
        let report = comparison.run(&problems, &self.limits.control(terminal), |row, outcome| {
            let print = || {
                let place = row.problem as usize - 1;
                let of_board = OfBoard {
                    board: &instances[place].board,
                    goal: &goals[place],
                    has_costs: self.rules.has_costs(),
                    letters: taquin::Letters::Blank,
                };
                let outcome = &in_slides(outcome, metric);
                let solved = Solved {
                    id: &row.id,
                    outcome,
                    name: &|mv| mv.to_string(),
                    all: false,
                    of_board: Some(of_board),
                };
                let mut object = solved.json();
                add_contestant(&mut object.fields, row);
                terminal.print(|| object, String::new)
            };
            let mut record = || -> Result<(), Failure> {
                writer = writer.take().map_or_else(open, |writer| Ok(Some(writer)))?;
                writer.iter_mut().try_for_each(|writer| writer.write(row))?;
                if terminal.is_json() {
                    print()?;
                }
                if self.is_unread(terminal) {
                    terminal.cancel();
                }
                Ok(())
            };
            record().map_err(|error| {
                failure = Some(error);
                taquin::Error::Stopped(Stop::Cancelled)
            })
        });
        let report = failure.map_or_else(|| Ok(report?), Err)?;
        if writer.is_none() {
            open()?;
        }
        if let Some(path) = &self.csv {
            result_file::add_faults(path, report.rows())?;
        }
        Ok(report)
    }
}

fn add_contestant(object: &mut serde_json::Value, row: &Row) {
    let iteration = |it: &Iteration| {
        serde_json::json!({
            "bound": it.bound,
            "generated": it.generated,
            "expanded": it.expanded,
            "generated_in_dives": it.generated_in_dives,
            "complete": it.is_complete,
        })
    };
    object["algorithm"] = row.algorithm.as_str().into();
    object["heuristic"] = row.heuristic.as_str().into();
    object["settings"] = row.settings.as_str().into();
    object["contestant_name"] = row.contestant_name.as_deref().into();
    object["iterations"] = row.iterations.iter().map(iteration).collect();
}

/// A file has no moves.
fn merged_json(row: &Row) -> serde_json::Value {
    let mut object = serde_json::json!({
        "id": row.id, "status": row.status(),
        "length": row.length, "cost": row.cost, "optimal": row.is_optimal(), "lower_bound": row.lower_bound, "generated": row.generated,
        "expanded": row.expanded, "seconds": row.seconds,
    });
    add_contestant(&mut object, row);
    object
}

pub(crate) fn run(arguments: Arguments, terminal: &Terminal) -> Result<Exit, Failure> {
    let report = if arguments.merge.is_empty() {
        arguments.compared(terminal)
    } else {
        arguments.merged(terminal)
    }?;
    let is_interrupted = arguments.limits.control(terminal).is_interrupted();
    let written = arguments.outputs.write(&report, terminal);
    let exit_of = |row: &Row| match &row.fault {
        Some(fault) => {
            terminal.tell(&format!(
                "error: instance {:?} with {:?} and {:?}: {}",
                row.id,
                row.algorithm,
                row.heuristic,
                taquin::text::markup::printable(fault)
            ));
            Exit::Error
        }
        None if row.is_stopped() => Exit::Stopped,
        None => row.cost.map_or(Exit::NoSolution, |_| Exit::Done),
    };
    let interrupted = is_interrupted.then_some(Exit::Stopped);
    let exit = report.rows().iter().map(exit_of).chain(interrupted).max().unwrap_or(Exit::Done);
    written.map(|()| exit)
}
