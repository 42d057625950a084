//! The `taquin` command: arguments in, text out.

mod arguments;
mod batch;
mod commands;
mod draws;
mod examples;
mod exit;
mod files;
mod output;
mod ranks;
mod result_file;
mod rules;
mod signals;
mod start;
mod steps;
mod terminal;
mod typed;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use taquin::tables::limit_of_user;

use commands::{
    check, compare, cube, explore, move_sets, pathology, predict, puzzle, scramble, solve, tables,
};
use exit::{Exit, Failure};
use terminal::Terminal;

/// Solves sliding-tile puzzles, Rubik's cube and other permutation puzzles optimally, and compares
/// search methods.
#[derive(Parser)]
#[command(
    name = "taquin",
    version,
    after_help = "Exit status: 0 all done; 1 some instance has no solution; \
    2 bad input or another error; 3 a limit stopped some search without a solution.\n\
    TAQUIN_CACHE names the folder for tables. TAQUIN_CACHE_LIMIT is the MiB there for those that \
    were not asked for by name; by default 2048."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Solve sliding-tile boards
    Solve(Box<solve::Arguments>),
    /// Replay moves, and say whether they solve a board
    Check(check::Arguments),
    /// Print random solvable boards
    Scramble(scramble::Arguments),
    /// Run algorithms and heuristics side by side
    Compare(Box<compare::Arguments>),
    /// Predict IDA*'s nodes from a heuristic's values, and measure them
    Predict(predict::Arguments),
    /// Count the boards at each distance from the goal
    Explore(explore::Arguments),
    /// List the 255 move sets of the 3x3 board
    MoveSets(move_sets::Arguments),
    /// Measure whether deeper lookahead chooses worse moves
    Pathology(pathology::Arguments),
    /// Rubik's cube
    #[command(subcommand)]
    Cube(cube::Command),
    /// Any permutation puzzle, from its moves
    #[command(subcommand)]
    Puzzle(puzzle::Command),
    /// Manage the cache of tables
    #[command(subcommand)]
    Tables(tables::Command),
    /// Print a script that completes commands and options in a shell
    Completions {
        /// The shell that will load it
        shell: clap_complete::Shell,
    },
}

fn completions(shell: clap_complete::Shell, terminal: &Terminal) -> Result<Exit, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "taquin", &mut script);
    let script = String::from_utf8_lossy(&script);
    terminal.print(|| serde_json::json!({ "script": script }), || script.trim_end())?;
    Ok(Exit::Done)
}

fn run(command: Command, terminal: &Terminal) -> Result<Exit, Failure> {
    match command {
        Command::Solve(arguments) => solve::run(*arguments, terminal),
        Command::Check(arguments) => check::run(arguments, terminal),
        Command::Scramble(arguments) => scramble::run(arguments, terminal),
        Command::Compare(arguments) => compare::run(*arguments, terminal),
        Command::Predict(arguments) => predict::run(arguments, terminal),
        Command::Explore(arguments) => explore::run(arguments, terminal),
        Command::MoveSets(arguments) => move_sets::run(arguments, terminal),
        Command::Pathology(arguments) => pathology::run(arguments, terminal),
        Command::Cube(command) => cube::run(command, terminal),
        Command::Puzzle(command) => puzzle::run(command, terminal),
        Command::Tables(command) => tables::run(command, terminal),
        Command::Completions { shell } => completions(shell, terminal),
    }
}

fn main() -> ExitCode {
    let matches = examples::with_examples(Arguments::command())
        .get_matches_from(std::env::args_os().map(arguments::shielded));
    let Arguments { command, json } =
        Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let terminal = Terminal::new(json);
    let result = limit_of_user().map_err(Failure::new).and_then(|_| run(command, &terminal));
    terminal.clear();
    let exit = match result {
        // Rank 0 meets the same faults, and speaks for all.
        _ if ranks::is_helper() => Exit::Done,
        Ok(exit) => exit,
        Err(Failure { message, exit }) => {
            terminal.tell(&format!("error: {message}"));
            exit
        }
    };
    ranks::leave();
    signals::end_if_signalled();
    exit.into()
}
