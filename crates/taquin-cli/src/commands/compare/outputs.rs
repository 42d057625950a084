//! The summary and the plots.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use taquin::Format;
use taquin::compare::{Measure, Report};

use crate::exit::Failure;
use crate::files::{are_one_file, check_output, write_file};
use crate::result_file;
use crate::terminal::Terminal;

#[derive(clap::Args)]
#[command(next_help_heading = "Summary and plots")]
pub(super) struct Outputs {
    /// How the summary is printed: text, csv, markdown or latex
    #[arg(long, default_value_t)]
    format: Format,
    /// Repeatable: write the summary to a .csv, .md, .tex or .txt file
    #[arg(long, value_name = "PATH", value_parser = summary_file)]
    summary: Vec<(PathBuf, Format)>,
    /// Write an SVG plot of nodes against length
    #[arg(long, value_name = "PATH")]
    plot: Option<PathBuf>,
    /// Write an SVG plot of the problems solved against effort
    #[arg(long, value_name = "PATH")]
    plot_solved: Option<PathBuf>,
    /// Write an SVG plot of one contestant's effort against another's, problem by problem
    #[arg(long, value_name = "PATH")]
    plot_versus: Option<PathBuf>,
    /// Write an SVG plot of solution quality against effort
    #[arg(long, value_name = "PATH")]
    plot_quality: Option<PathBuf>,
    /// The contestants of --plot-versus, by their places in the summary [default: all]
    #[arg(long, value_name = "X,Y", value_delimiter = ',', requires = "plot_versus")]
    versus: Vec<NonZero<usize>>,
    /// What counts as effort: seconds, generated, expanded, evaluations, or another column of the summary
    #[arg(long, value_name = "MEASURE", default_value_t = Measure::Seconds)]
    effort: Measure,
}

fn summary_file(text: &str) -> Result<(PathBuf, Format), &'static str> {
    let path = PathBuf::from(text);
    let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("csv") => Format::Csv,
        Some("md") => Format::Markdown,
        Some("tex") => Format::Latex,
        Some("txt") => Format::Text,
        _ => return Err("end the name in .csv, .md, .tex or .txt"),
    };
    Ok((path, format))
}

impl Outputs {
    pub(super) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        let plots = [&self.plot, &self.plot_solved, &self.plot_versus, &self.plot_quality];
        self.summary.iter().map(|(path, _)| path).chain(plots.into_iter().flatten())
    }

    /// Refuses, before any run, to write over inputs or results, or to write two things to one file.
    pub(super) fn check(&self, csv: Option<&Path>) -> Result<(), Failure> {
        let mut taken = Vec::from_iter(csv);
        for path in self.paths() {
            if taken.iter().any(|other| are_one_file(path, other)) {
                return Err(Failure::in_file(path, "this file is named for two outputs"));
            }
            check_has_no_rows(path)?;
            check_output(path)?;
            taken.push(path);
        }
        Ok(())
    }

    /// Refuses, before any run, a plot that so many contestants cannot give.
    pub(super) fn check_versus(&self, contestants: usize) -> Result<(), Failure> {
        let needed = self.versus.iter().map(|place| place.get()).fold(2, usize::max);
        if self.plot_versus.is_some() && contestants < needed {
            return Err(Failure::new(format!(
                "--plot-versus needs {needed} contestants, and there are {contestants}"
            )));
        }
        Ok(())
    }

    /// Gives every output that it can, and then the first failure.
    pub(super) fn write(&self, report: &Report, terminal: &Terminal) -> Result<(), Failure> {
        let versus: Vec<usize> = self.versus.iter().map(|place| place.get() - 1).collect();
        let plots = [
            (&self.plot, Ok(report.plot_nodes())),
            (&self.plot_solved, Ok(report.plot_solved(self.effort))),
            (&self.plot_versus, report.plot_versus(&versus, self.effort)),
            (&self.plot_quality, Ok(report.plot_quality(self.effort))),
        ];
        let mut results = Vec::new();
        for (path, plot) in plots {
            results.extend(path.as_ref().map(|path| save(path, &plot?.to_svg())));
        }
        for (path, format) in &self.summary {
            results.push(save(path, &report.written_as(*format)));
        }
        results.push(terminal.heading(report.written_as(self.format).trim_end()));
        results.into_iter().collect()
    }
}

fn check_has_no_rows(path: &Path) -> Result<(), Failure> {
    match result_file::finished_rows(path).is_ok_and(|rows| !rows.is_empty()) {
        true => Err(Failure::in_file(path, "this file holds results; give another name")),
        false => Ok(()),
    }
}

/// By now a link or another spelling of the path may lead to the new results.
fn save(path: &Path, text: &str) -> Result<(), Failure> {
    check_has_no_rows(path)?;
    write_file(path, text)
}
