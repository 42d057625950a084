//! `taquin puzzle`.

mod info;
mod rules;
mod scramble;
mod solve;

use serde_json::json;
use taquin::Error;
use taquin::puzzle::PuzzleSolver;

use super::explore;
use crate::arguments::Limits;
use crate::draws::Draws;
use crate::exit::{Exit, Failure};
use crate::files::read_file;
use crate::ranks;
use crate::terminal::Terminal;
use crate::typed::{refuse_lost_primes, text_or_file};
pub(crate) use rules::Rules;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Solve scrambles: in the fewest moves if that can be proved, and otherwise in few
    Solve(Box<solve::Solve>),
    /// Print moves that lead to a uniformly random position, or those of a random walk
    Scramble {
        #[command(flatten)]
        draws: Draws,
        #[command(flatten)]
        rules: Rules,
    },
    /// Find fewer moves that do the same as some moves
    Shorten {
        /// Moves, such as "R U2 F'", or a file with them
        #[arg(required = true, value_name = "MOVES", allow_negative_numbers = true)]
        sequence: Vec<String>,
        #[command(flatten)]
        rules: Rules,
        #[command(flatten)]
        limits: Limits,
    },
    /// Count the positions at each distance from the goal
    Explore(explore::OfPuzzle),
    /// Show a puzzle's pieces, moves, number of positions and phases
    Info {
        #[command(flatten)]
        rules: Rules,
        #[command(flatten)]
        subgroups: Subgroups,
    },
}

#[derive(clap::Args)]
pub(crate) struct Subgroups {
    /// The subgroups for the phases, each by its moves, such as "U,D,R2,L2,F2,B2; U2,D2,R2,L2,F2,B2". By
    /// default they are chosen from the moves
    #[arg(long, value_name = "LISTS", allow_hyphen_values = true)]
    pub(crate) subgroups: Option<String>,
}

impl Subgroups {
    pub(crate) fn given_to(&self, solver: PuzzleSolver) -> Result<PuzzleSolver, Error> {
        Ok(self.subgroups.as_deref().into_iter().try_fold(solver, PuzzleSolver::with_subgroups)?)
    }
}

pub(crate) fn run(command: Command, terminal: &Terminal) -> Result<Exit, Failure> {
    match command {
        Command::Solve(arguments) => return solve::run(&arguments, terminal),
        Command::Explore(arguments) => return explore::run_puzzle(&arguments, terminal),
        Command::Info { rules, subgroups } => {
            let puzzle = rules.puzzle()?;
            let solver = subgroups.given_to(PuzzleSolver::new(&puzzle))?;
            return info::run(&puzzle, &solver.with_cache(ranks::cache()), terminal);
        }
        Command::Scramble { draws, rules } => return scramble::run(&draws, &rules, terminal),
        Command::Shorten { sequence, rules, limits } => {
            refuse_lost_primes(&sequence)?;
            let puzzle = rules.puzzle()?;
            let parse = |text: &str| Ok(puzzle.sequence(text)?);
            let read = |path: &_| parse(&read_file(path, |it| taquin::text::decode(it))?);
            let moves = text_or_file(&sequence, parse, read)?;
            terminal.catch_signals();
            let outcome = PuzzleSolver::new(&puzzle).shorten(&moves, &limits.control(terminal))?;
            let shorter = outcome.moves().unwrap_or(&moves);
            let names = Vec::from_iter(shorter.iter().map(|&mv| puzzle.move_name(mv)));
            terminal
                .print(|| json!({ "length": names.len(), "moves": names }), || names.join(" "))?;
        }
    }
    Ok(Exit::Done)
}
