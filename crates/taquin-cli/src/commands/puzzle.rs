//! `taquin puzzle`.

use std::path::{Path, PathBuf};

use serde_json::json;
use taquin::puzzle::{Definition, Move, MoveMetric, PieceSet, Position, Puzzle, PuzzleSolver};
use taquin::text::Listed;
use taquin::text::markup::printable;
use taquin::{Outcome, StateSpace};

use super::explore;
use crate::arguments::mebibytes;
use crate::batch::{Batch, Job};
use crate::exit::{Exit, Failure};
use crate::files::read_file;
use crate::output::Solved;
use crate::terminal::Terminal;
use crate::typed::{refuse_lost_primes, text_or_file};

/// How many lengths `info` counts the canonical sequences of.
const SEQUENCE_LENGTHS: usize = 6;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Solve scrambles in the fewest moves
    Solve(Solve),
    /// Count the positions at each distance from the goal
    Explore(explore::OfPuzzle),
    /// Show a puzzle's pieces, moves and number of positions
    Info(Rules),
}

#[derive(clap::Args)]
pub(crate) struct Rules {
    /// A .tws file, or one with lines such as A = (1 2 3)(4 5); - reads standard input
    #[arg(long, value_name = "PATH", required_unless_present = "name", conflicts_with = "name")]
    pub(super) definition: Option<PathBuf>,
    /// A built-in puzzle: pancake:N, burnt-pancake:N or topspin:N,K
    #[arg(long)]
    pub(super) name: Option<String>,
    /// What counts as one move: powers (R, R2, R') or steps (R, R'). The default is powers, but
    /// steps for topspin:N,K
    #[arg(long)]
    pub(super) metric: Option<MoveMetric>,
}

impl Rules {
    pub(super) fn puzzle(&self) -> Result<Puzzle, Failure> {
        let build = |given| self.metric.into_iter().fold(given, Definition::with_metric).build();
        match &self.definition {
            Some(path) => read_file(path, |source| build(Definition::read(source)?)),
            None => Ok(build(Definition::named(self.name.as_deref().unwrap_or_default())?)?),
        }
    }

    /// The puzzle, and the positions in `file` or else in `words`.
    pub(super) fn read(
        &self,
        words: &[String],
        file: Option<&Path>,
    ) -> Result<(Puzzle, Vec<Listed<Position>>), Failure> {
        refuse_lost_primes(words)?;
        if [file, self.definition.as_deref()] == [Some(Path::new("-")); 2] {
            return Err(Failure::new(
                "only one of --file and --definition can read standard input",
            ));
        }
        let puzzle = self.puzzle()?;
        let parse = |text: &str| Ok(vec![Listed::new("1", puzzle.position(text)?)]);
        let read = |path: &Path| read_file(path, |source| puzzle.read_instances(source));
        let instances = match file {
            Some(path) => read(path)?,
            None if words.is_empty() => return Err(Failure::new("give a scramble, or --file")),
            None => text_or_file(words, parse, read)?,
        };
        Ok((puzzle, instances))
    }
}

#[derive(clap::Args)]
pub(crate) struct Solve {
    /// Moves, such as "R U2 F'"; or the piece in each slot, such as "3 1+2 2"; or a file of these
    #[arg(
        required_unless_present = "file",
        conflicts_with = "file",
        allow_negative_numbers = true
    )]
    scramble: Vec<String>,
    /// A file with a scramble a line, or a scramble column; - reads standard input
    #[arg(long, value_name = "PATH")]
    file: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    /// The most memory that pruning tables grow to
    #[arg(long, value_name = "MIB", default_value = "1024", value_parser = mebibytes)]
    table_memory: u64,
    #[command(flatten)]
    batch: Batch,
}

pub(crate) fn run(command: Command, terminal: &Terminal) -> Result<Exit, Failure> {
    match command {
        Command::Solve(arguments) => solve(&arguments, terminal),
        Command::Explore(arguments) => explore::run_puzzle(&arguments, terminal),
        Command::Info(rules) => info(&rules.puzzle()?, terminal),
    }
}

fn solve(arguments: &Solve, terminal: &Terminal) -> Result<Exit, Failure> {
    arguments.batch.join_ranks()?;
    let Solve { scramble, file, rules, table_memory, batch } = arguments;
    let (puzzle, instances) = rules.read(scramble, file.as_deref())?;
    batch.claim_files()?;
    let solver = batch.configured(PuzzleSolver::new(&puzzle).with_table_memory(*table_memory));
    let job = |instance: &Listed<Position>| {
        Ok(Job { solver: solver.clone(), start: instance.start.clone(), search: None })
    };
    let report = |Listed { id, length, .. }: &Listed<Position>, _: &_, outcome: Outcome<Move>| {
        let name = &|mv| puzzle.move_name(mv).to_owned();
        Solved { id, outcome: &outcome, name, all: batch.all, of_board: None }
            .print(*length, terminal)
    };
    batch.solve(&instances, terminal, job, report)
}

fn info(puzzle: &Puzzle, terminal: &Terminal) -> Result<Exit, Failure> {
    let goal = puzzle.text(puzzle.goal());
    let moves: Vec<_> = puzzle.moves(puzzle.goal()).collect();
    let names: Vec<&str> = moves.iter().map(|&mv| puzzle.move_name(mv)).collect();
    let size = puzzle.group_size(&terminal.control())?.map(|size| size.to_string());
    let sequences: Vec<f64> = puzzle.canonical_sequences().take(SEQUENCE_LENGTHS).collect();
    let set = |PieceSet { name, pieces, orientations, .. }| json!({ "name": name, "pieces": pieces, "orientations": orientations });
    let object = json!({
        "sets": Vec::from_iter(puzzle.sets().map(set)),
        "goal": goal,
        "metric": puzzle.metric().to_string(),
        "moves": names,
        "orders": Vec::from_iter(moves.iter().map(|&mv| puzzle.order(mv))),
        "group_size": size,
        "sequences": sequences,
    });
    let set = |PieceSet { name, pieces, orientations, .. }| match orientations {
        1 => format!("{pieces} {}", printable(name)),
        _ => format!("{pieces} {} in {orientations} orientations", printable(name)),
    };
    let sequences = Vec::from_iter(sequences.iter().map(f64::to_string));
    let lines = [
        format!("pieces: {}", Vec::from_iter(puzzle.sets().map(set)).join(", ")),
        format!("goal: {goal}"),
        format!("moves, counted as {}: {}", puzzle.metric(), names.join(" ")),
        format!("size of the group: {}", size.as_deref().unwrap_or("too large to work out")),
        format!("sequences of 0, 1, 2 ... moves: {}", sequences.join(" ")),
    ];
    terminal.print(|| object, || lines.join("\n"))?;
    Ok(Exit::Done)
}
