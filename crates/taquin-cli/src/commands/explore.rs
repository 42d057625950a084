//! `taquin explore`.

use serde_json::json;
use taquin::tables::{Census, TableError};
use taquin::{Packed25, Shape, Solver, parallel};

use crate::exit::{Exit, Failure};
use crate::rules::Rules;
use crate::terminal::Terminal;

const BOARDS_SHOWN: usize = 20;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The boards' shape
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    size: Shape,
    #[command(flatten)]
    rules: Rules,
    /// Threads; 0 means one a core
    #[arg(long, default_value_t = 0)]
    threads: usize,
}

pub(crate) fn run(arguments: Arguments, terminal: &Terminal) -> Result<Exit, Failure> {
    let solver = Solver::new(arguments.size, &arguments.rules.settings(Some(arguments.size))?)?;
    let control = terminal.control();
    if let Some(puzzle) = solver.rules().variant() {
        let take = if puzzle.has_costs() { Census::by_cost } else { Census::take };
        let census = parallel::isolated(arguments.threads, || take(puzzle, &control))?;
        return print(&census, |state| Some(solver.goal().text(&puzzle.board(state)?)), terminal);
    }
    let puzzle = solver.puzzle().packed::<Packed25>().ok_or(TableError::TooManyStates)?;
    let census = parallel::isolated(arguments.threads, || Census::take(&puzzle, &control))?;
    print(&census, |state| Some(solver.goal().text(&puzzle.board(state)?)), terminal)
}

#[derive(clap::Args)]
pub(crate) struct OfPuzzle {
    #[command(flatten)]
    rules: super::puzzle::Rules,
    /// Threads; 0 means one a core
    #[arg(long, default_value_t = 0)]
    threads: usize,
}

pub(super) fn run_puzzle(arguments: &OfPuzzle, terminal: &Terminal) -> Result<Exit, Failure> {
    let puzzle = arguments.rules.puzzle()?;
    if taquin::Ranked::size(&puzzle).is_none() {
        return Err(Failure::new(
            "the positions cannot be numbered: there are over 2^64, or pieces look alike in an orbit of over 64 slots",
        ));
    }
    let census =
        parallel::isolated(arguments.threads, || Census::take(&puzzle, &terminal.control()))?;
    print(&census, |position| Some(puzzle.text(position)), terminal)
}

fn print<S>(
    census: &Census<S>,
    describe: impl Fn(&S) -> Option<String>,
    terminal: &Terminal,
) -> Result<Exit, Failure> {
    let depths = census.distribution();
    let farthest: Vec<String> = census.farthest().iter().filter_map(describe).collect();
    let (states, radius, mean) = (depths.total(), depths.radius(), depths.mean());
    let plain = || {
        let mut text = "depth        states\n".to_owned();
        for (depth, count) in depths.counts().iter().enumerate().filter(|(_, count)| **count > 0) {
            text += &format!("{depth:5}  {count:>12}\n");
        }
        text += &format!("{states} states, radius {radius}, mean {mean:.2}\n");
        let shown = &farthest[..farthest.len().min(BOARDS_SHOWN)];
        let of = depths.counts().last().unwrap_or(&0);
        format!("{text}farthest, {} of {of}:\n{}", shown.len(), shown.join("\n"))
    };
    terminal.print(|| json!({ "states": states, "radius": radius, "depths": depths.counts(), "farthest": farthest }), plain)?;
    Ok(Exit::Done)
}
