//! `taquin move-sets`.

use serde_json::json;
use taquin::pathology::{Landscape, Statistics};
use taquin::{Control, MoveSet, Packed16, SlidingPuzzle, parallel};

use crate::exit::{Exit, Failure};
use crate::terminal::Terminal;

/// Games with fewer states are too small for their traits to mean much, and the paper leaves them out.
const LARGE_GAME: u64 = 181_440;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Threads; 0 means one a core
    #[arg(long, default_value_t = 0)]
    threads: usize,
}

fn statistics(moves: MoveSet) -> Result<Statistics, Failure> {
    let puzzle = SlidingPuzzle::new("1 2 3/4 5 6/7 8 0".parse()?, moves);
    Ok(Landscape::new(puzzle.packed::<Packed16>().expect("nine cells fit"), &Control::new())?
        .statistics())
}

fn print(moves: MoveSet, it: Statistics, terminal: &Terminal) -> Result<(), Failure> {
    let traits = [Some(it.branching), Some(it.all_optimal), it.similarity]
        .map(|value| value.filter(|_| it.states >= LARGE_GAME));
    let names: Vec<String> = moves.iter().map(|mv| mv.to_string()).collect();
    terminal.print(
        || json!({ "moves": names, "states": it.states, "radius": it.radius, "branching": traits[0], "all_optimal": traits[1], "similarity": traits[2] }),
        || format!("{moves:19} {:7} {:7}{}", it.states, it.radius, traits.iter().flatten().map(|value| format!("{value:12.4}")).collect::<String>()),
    )
}

pub(crate) fn run(arguments: Arguments, terminal: &Terminal) -> Result<Exit, Failure> {
    terminal.heading("moves                states  radius   branching all optimal  similarity")?;
    let mut result = Ok(Exit::Done);
    let measure = |moves| (moves, parallel::isolated(1, || statistics(moves)));
    let receive = |(moves, found): (MoveSet, Result<Statistics, Failure>)| {
        result = found.and_then(|found| print(moves, found, terminal)).map(|()| Exit::Done);
        result.is_ok() && !terminal.is_closed()
    };
    let all = Vec::from_iter(MoveSet::all()).into_iter();
    parallel::isolated(arguments.threads, || {
        parallel::map_in_order(parallel::Workers::Idle, all, measure, receive)
    });
    result
}
