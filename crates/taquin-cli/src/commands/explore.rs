//! `taquin explore` and `taquin puzzle explore`.

use std::sync::{Arc, Mutex};

use serde_json::json;
use taquin::tables::{Census, TableError};
use taquin::{Control, Error, Progress, Shape, Solver, parallel};

use crate::arguments::Limits;
use crate::exit::{Exit, Failure};
use crate::rules::Rules;
use crate::terminal::Terminal;

const STATES_SHOWN: usize = 20;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The boards' shape
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    size: Shape,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    extent: Extent,
}

#[derive(clap::Args)]
pub(crate) struct OfPuzzle {
    #[command(flatten)]
    rules: super::puzzle::Rules,
    #[command(flatten)]
    extent: Extent,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
struct Extent {
    /// Count no further than this distance
    #[arg(long, value_name = "N")]
    max_depth: Option<u64>,
    #[command(flatten)]
    limits: Limits,
}

pub(crate) fn run(arguments: Arguments, terminal: &Terminal) -> Result<Exit, Failure> {
    let solver = Solver::new(arguments.size, &arguments.rules.settings(Some(arguments.size))?)?;
    let can_go_part_way = solver.rules().variant().is_none_or(|variant| !variant.has_costs());
    let explore = |depth, control: &Control| {
        solver.explore(depth, control).map_err(|error| match error {
            Error::Table(TableError::TooLarge { .. } | TableError::TooManyStates)
                if can_go_part_way =>
            {
                Failure::new(format!("{error}; --max-depth counts the first depths"))
            }
            error => error.into(),
        })
    };
    arguments.extent.count(explore, |board| solver.goal().text(board), terminal)
}

pub(super) fn run_puzzle(arguments: &OfPuzzle, terminal: &Terminal) -> Result<Exit, Failure> {
    let puzzle = arguments.rules.puzzle()?;
    let explore = |depth, control: &Control| Ok(puzzle.explore(depth, control)?);
    arguments.extent.count(explore, |position| puzzle.text(position), terminal)
}

impl Extent {
    fn count<S: Send>(
        &self,
        explore: impl FnOnce(Option<u64>, &Control) -> Result<Census<S>, Failure> + Send,
        describe: impl Fn(&S) -> String,
        terminal: &Terminal,
    ) -> Result<Exit, Failure> {
        terminal.catch_signals();
        let unwritten = Arc::new(Mutex::new(Ok(())));
        let (rows, fault) = (terminal.clone(), unwritten.clone());
        let control = self.limits.control(terminal).with_progress(move |progress| match progress {
            Progress::Depth { depth, states, .. } => {
                if let failure @ Err(_) = print_depth(depth, states, &rows) {
                    *parallel::lock(&fault) = failure;
                }
            }
            _ => rows.show(progress),
        });
        let census = parallel::isolated(self.limits.threads, || explore(self.max_depth, &control))?;
        std::mem::replace(&mut *parallel::lock(&unwritten), Ok(()))?;
        print_summary(&census, describe, terminal)?;
        Ok(if census.stop().is_none() || terminal.is_closed() { Exit::Done } else { Exit::Stopped })
    }
}

fn print_depth(depth: u64, states: u64, terminal: &Terminal) -> Result<(), Failure> {
    if depth == 0 {
        terminal.heading("depth        states")?;
    }
    if states > 0 {
        terminal.heading(&format!("{depth:5}  {states:>12}"))?;
    }
    if terminal.is_closed() {
        terminal.cancel();
    }
    Ok(())
}

fn print_summary<S>(
    census: &Census<S>,
    describe: impl Fn(&S) -> String,
    terminal: &Terminal,
) -> Result<(), Failure> {
    let depths = census.distribution();
    let farthest = Vec::from_iter(census.farthest().iter().map(describe));
    let (states, deepest, mean) = (depths.total(), depths.radius(), depths.mean());
    let plain = || match census.stop() {
        Some(stop) => format!("{states} states to depth {deepest}; stopped ({stop})"),
        None if !census.is_complete() => format!("{states} states to depth {deepest}"),
        None => {
            let shown = &farthest[..farthest.len().min(STATES_SHOWN)];
            let (count, all) = (shown.len(), depths.counts().last().unwrap_or(&0));
            let summary = format!("{states} states, radius {deepest}, mean {mean:.2}");
            format!("{summary}\nfarthest, {count} of {all}:\n{}", shown.join("\n"))
        }
    };
    let object = || {
        json!({
            "states": states,
            "radius": census.is_complete().then_some(deepest),
            "depths": depths.counts(),
            "farthest": farthest,
            "complete": census.is_complete(),
            "stop": census.stop().map(|stop| stop.to_string()),
        })
    };
    terminal.print(object, plain)
}
