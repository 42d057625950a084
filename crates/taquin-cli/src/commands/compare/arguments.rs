//! The options of `taquin compare`, and a comparison of any puzzle under them.

use std::fs::File;
use std::path::PathBuf;

use clap::ArgGroup;
use taquin::compare::{Comparison, Problem, Report, Row, RowWriter};
use taquin::{Outcome, StateSpace, Stop};

use super::contestants::Contestants;
use super::json::merged_json;
use super::outputs::Outputs;
use crate::arguments::{Limits, Tuning};
use crate::exit::Failure;
use crate::files::{check_output, read_file};
use crate::result_file;
use crate::rules::{Boards, Rules};
use crate::terminal::Terminal;

#[derive(clap::Args)]
#[command(
    after_help = "--weight, --beam-width, --batch-size, --transposition-memory and --depth take lists such as 1.5,2,3: a contestant for each value.",
    group = ArgGroup::new("other").conflicts_with_all(["moves", "costs", "size", "reflection", "no_reflection"])
)]
pub(crate) struct Arguments {
    #[command(flatten)]
    pub(super) boards: Boards,
    /// Run nothing, but summarise the CSV files of earlier runs or shards
    #[arg(long, group = "source", value_name = "PATH", num_args = 1..)]
    pub(super) merge: Vec<PathBuf>,
    /// The instances are Rubik's cubes. --goal and --metric are then those of `cube solve`, and the
    /// suite is korf10
    #[arg(long, group = "other", conflicts_with = "Tuning")]
    pub(super) cube: bool,
    /// The instances are scrambles of this puzzle, as for `puzzle solve`, whose --metric applies
    #[arg(long, group = "other", value_name = "PATH", conflicts_with_all = ["goal", "suite"])]
    pub(super) definition: Option<PathBuf>,
    /// The same for a built-in puzzle: pancake:N, burnt-pancake:N or topspin:N,K
    #[arg(long, group = "other", value_name = "NAME", conflicts_with_all = ["goal", "suite"])]
    pub(super) puzzle: Option<String>,
    #[command(flatten)]
    pub(super) rules: Rules,
    #[command(flatten)]
    pub(super) contestants: Contestants,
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
    pub(super) outputs: Outputs,
    #[command(flatten)]
    pub(super) tuning: Tuning,
    #[command(flatten)]
    pub(super) limits: Limits,
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    text.split_once('/')
        .and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()))
        .ok_or("give two numbers, such as 2/8")
}

impl Arguments {
    fn writer(
        &self,
        earlier: &[Row],
        terminal: &Terminal,
    ) -> Result<Option<RowWriter<File>>, Failure> {
        let Some(path) = &self.csv else { return Ok(None) };
        let writer = result_file::open(path, self.resume.then_some(earlier), terminal);
        writer.map(Some).map_err(|error| Failure::in_file(path, error))
    }

    pub(super) fn merged(&self, terminal: &Terminal) -> Result<Report, Failure> {
        let read = |path: &PathBuf| read_file(path, |source| Row::read_all(source));
        let rows = self.merge.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        self.outputs.check(self.csv.as_deref())?;
        let mut report = Report::new(rows.concat())?;
        if !self.contestants.name.is_empty() {
            report = report.with_names(&self.contestants.name)?;
        }
        if let Some(mut writer) = self.writer(&[], terminal)? {
            report.rows().iter().try_for_each(|row| writer.write(row))?;
        }
        for row in report.rows().iter().filter(|_| terminal.is_json()) {
            terminal.print(|| merged_json(row), String::new)?;
        }
        Ok(report)
    }

    /// Runs `comparison`, and writes its rows. With `--json`, `print` gets each run too.
    pub(super) fn compared<P: StateSpace<State: Sync> + Sync>(
        &self,
        comparison: Comparison<'_, P>,
        problems: &[Problem<P>],
        terminal: &Terminal,
        print: impl Fn(&Row, &Outcome<P::Move>) -> Result<(), Failure> + Sync,
    ) -> Result<Report, Failure> {
        self.outputs.check(self.csv.as_deref())?;
        self.csv.iter().try_for_each(|path| check_output(path))?;
        let (index, count) = self.shard;
        let mut comparison =
            comparison.with_threads(self.limits.threads).with_shard(index, count)?;
        match self.csv.as_ref().filter(|_| self.resume) {
            Some(path) => {
                comparison = comparison.with_earlier_rows(result_file::finished_rows(path)?)
            }
            None => self.outputs.check_versus(comparison.contestant_count())?,
        }
        // The file is opened with the first row, so that a refused run leaves an earlier one alone.
        let open = || self.writer(&comparison.earlier_rows(), terminal);
        let has_files = self.csv.is_some() || self.outputs.paths().next().is_some();
        let mut writer = None;
        let mut failure = None;
        terminal.catch_signals();
        let report = comparison.run(problems, &self.limits.control(terminal), |row, outcome| {
            let mut record = || -> Result<(), Failure> {
                writer = writer.take().map_or_else(open, |writer| Ok(Some(writer)))?;
                writer.iter_mut().try_for_each(|writer| writer.write(row))?;
                if terminal.is_json() {
                    print(row, outcome)?;
                }
                // With no reader and no file to write, there is no point in going on.
                if terminal.is_closed() && !has_files {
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
