//! A report's summaries, laid out as tables.

use std::fmt;

use super::{Measure, Report, Spread, Summary};
use crate::Format;
use crate::table::{Cell, Table};

/// A name, and how to read it from a spread.
type Statistic = (&'static str, fn(Spread) -> Option<f64>);

/// People get the first few, and programs all.
const STATISTICS: [Statistic; 7] = [
    ("mean", |spread| Some(spread.mean)),
    ("sd", |spread| spread.deviation),
    ("median", |spread| Some(spread.median)),
    ("min", |spread| Some(spread.least)),
    ("q1", |spread| Some(spread.lower_quartile)),
    ("q3", |spread| Some(spread.upper_quartile)),
    ("max", |spread| Some(spread.greatest)),
];
const STATISTICS_FOR_PEOPLE: usize = 3;

impl Report {
    /// The summaries in `format`: a table of counts and ratios, and one of means and spreads. As
    /// CSV they are one table, with a row for each contestant.
    pub fn written_as(&self, format: Format) -> String {
        let summaries = self.summaries();
        if format == Format::Csv {
            return everything(&summaries).written_as(format);
        }
        [overview(&summaries), spreads(&summaries)].map(|it| it.written_as(format)).join("\n")
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.written_as(Format::Text).trim_end())
    }
}

fn rates(summary: &Summary) -> [Cell; 4] {
    [summary.nodes_per_second, summary.branching, summary.node_ratio, summary.time_ratio]
        .map(Cell::Number)
}

fn evaluation_rates(summary: &Summary) -> [Cell; 2] {
    [summary.evaluations_per_call, summary.evaluation_share].map(Cell::Number)
}

fn statistic_cell(summary: &Summary, measure: Measure, (_, read): Statistic) -> Cell {
    Cell::Number(summary.spread(measure).and_then(read))
}

fn overview(summaries: &[Summary]) -> Table {
    let counts = ["contestant", "solved", "optimal", "faults"];
    let mut header = [counts, ["nodes/s", "branching", "x nodes", "x time"]].concat();
    let has_evaluations =
        summaries.iter().any(|it| it.evaluations_per_call.or(it.evaluation_share).is_some());
    if has_evaluations {
        header.extend(["evaluations/call", "evaluation share"]);
    }
    let mut table = Table::new(header);
    for summary in summaries {
        let cells = [
            Cell::Text(summary.name.clone()),
            Cell::OutOf(summary.solved, summary.runs),
            Cell::Count(summary.optimal as u64),
            Cell::Count(summary.faults as u64),
        ];
        let evaluations = evaluation_rates(summary).into_iter().filter(|_| has_evaluations);
        table.push(cells.into_iter().chain(rates(summary)).chain(evaluations));
    }
    table
}

fn spreads(summaries: &[Summary]) -> Table {
    let shared = summaries.iter().map(|it| it.shared_problems).max().unwrap_or(0);
    let has_evaluations = summaries.iter().any(|it| it.spread(Measure::Evaluations).is_some());
    let measures =
        || Measure::ALL.iter().copied().filter(|&it| it != Measure::Evaluations || has_evaluations);
    let names = measures().map(|measure| measure.to_string());
    let header = ["statistic".into(), "contestant".into()].into_iter().chain(names);
    let mut table = Table::new(header);
    table.caption = Some(caption(summaries, shared));
    for statistic in STATISTICS.into_iter().take(STATISTICS_FOR_PEOPLE).filter(|_| shared > 0) {
        for (place, summary) in summaries.iter().enumerate() {
            let heading = if place == 0 { statistic.0 } else { "" };
            let names = [heading, &summary.name].map(|name| Cell::Text(name.into()));
            let values = measures().map(|measure| statistic_cell(summary, measure, statistic));
            table.push(names.into_iter().chain(values));
        }
    }
    table
}

/// How many of the problems that its spreads are over have a known optimum.
fn with_optimum(summary: &Summary) -> usize {
    summary.spread(Measure::CostOverOptimum).map_or(0, |spread| spread.count)
}

fn caption(summaries: &[Summary], shared: usize) -> String {
    let problems = match shared {
        0 => return "No contestant solved any problem.".into(),
        1 => "the one problem".into(),
        _ => format!("the {shared} problems"),
    };
    let optima = match summaries.iter().map(with_optimum).max().unwrap_or(0) {
        known if known == shared => String::new(),
        0 => " (no optimum is known)".into(),
        known => format!(" (the optimum is known for {known})"),
    };
    let left_out = summaries.iter().filter(|it| it.shared_problems == 0);
    let left_out = Vec::from_iter(left_out.map(|it| it.name.as_str())).join(" and ");
    let but = if left_out.is_empty() { "" } else { " but " };
    format!("Over {problems} that all contestants{but}{left_out} solved{optima}:")
}

fn everything(summaries: &[Summary]) -> Table {
    let solved_by_all = summaries.iter().map(|it| it.shared_problems).min().unwrap_or(0);
    let statistics = || {
        Measure::ALL.iter().flat_map(|&measure| STATISTICS.map(|statistic| (measure, statistic)))
    };
    let header = [
        &["name", "algorithm", "heuristic"][..],
        &["runs", "solved", "optimal", "faults", "solved_by_all", "with_optimum"],
        &["nodes_per_second", "branching", "node_ratio", "time_ratio"],
    ];
    let columns = statistics().map(|(measure, (name, _))| format!("{measure}_{name}"));
    let columns = columns.map(|column| column.replace('/', "_over_"));
    // Later columns go last, so that those of a release keep their places.
    let later = ["evaluations_per_call", "evaluation_share", "shared_problems"].map(String::from);
    let mut table =
        Table::new(header.concat().into_iter().map(String::from).chain(columns).chain(later));
    for summary in summaries {
        let Summary { name, algorithm, heuristic, runs, solved, optimal, faults, .. } = summary;
        let names = [name, algorithm, heuristic].map(|name| Cell::Text(name.clone()));
        let counts = [*runs, *solved, *optimal, *faults, solved_by_all, with_optimum(summary)];
        let counts = counts.map(|count| Cell::Count(count as u64));
        let values =
            statistics().map(|(measure, statistic)| statistic_cell(summary, measure, statistic));
        let later = evaluation_rates(summary)
            .into_iter()
            .chain([Cell::Count(summary.shared_problems as u64)]);
        table
            .push(names.into_iter().chain(counts).chain(rates(summary)).chain(values).chain(later));
    }
    table
}
