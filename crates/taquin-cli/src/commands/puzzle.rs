//! `taquin puzzle`.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde_json::json;
use taquin::puzzle::{
    Definition, Instance, Move, MoveMetric, PieceSet, Position, Puzzle, PuzzleSolver,
};
use taquin::text::markup::printable;
use taquin::text::{Listed, decode};
use taquin::{Outcome, StateSpace, parallel};

use super::explore;
use crate::arguments::mebibytes;
use crate::batch::{Batch, Job};
use crate::exit::{Exit, Failure};
use crate::files::read_file;
use crate::output::{Solved, counted};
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

#[derive(clap::Args, Default)]
pub(crate) struct Rules {
    /// A .tws file, GAP, KPuzzle JSON, CayleyPy's JSON, Santa 2023's puzzle_info.csv, or lines such
    /// as A = (1 2 3)(4 5); - reads standard input
    #[arg(long, value_name = "PATH", required_unless_present = "name", conflicts_with = "name")]
    pub(super) definition: Option<PathBuf>,
    /// A built-in puzzle: pancake:N, burnt-pancake:N or topspin:N,K
    #[arg(long)]
    pub(super) name: Option<String>,
    /// What counts as one move: powers (R, R2, R') or steps (R, R'). The default is powers, but
    /// steps for topspin:N,K and the contests' formats
    #[arg(long)]
    pub(super) metric: Option<MoveMetric>,
    /// Let solutions use only these moves and their inverses, such as A,B2
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub(super) moves: Option<String>,
    /// Which puzzle of a puzzle_info.csv, such as cube_3/3/3. Of a puzzles.csv, only its rows are read
    #[arg(long = "type", value_name = "TYPE", conflicts_with = "name")]
    pub(super) puzzle_type: Option<String>,
    /// Another goal, or a file with it: the colour of each sticker, such as "A;A;B;B", or a KPuzzle pattern
    #[arg(long, conflicts_with = "name")]
    pub(super) goal: Option<String>,
}

impl Rules {
    fn chosen_definition(&self) -> Result<Definition, Failure> {
        let given = match &self.definition {
            Some(path) => read_file(path, |source| Definition::read(source))?,
            None => Definition::named(self.name.as_deref().unwrap_or_default())?,
        };
        let given = self.metric.into_iter().fold(given, Definition::with_metric);
        let given = self.moves.as_deref().into_iter().fold(given, Definition::with_moves);
        let given = self.puzzle_type.as_deref().into_iter().fold(given, Definition::with_type);
        let goal = match self.goal.as_deref() {
            None => return Ok(given),
            Some(path) if Path::new(path).is_file() => read_file(Path::new(path), |it| decode(it))?,
            Some(text) => text.into(),
        };
        let is_pattern = goal.trim_start().starts_with('{');
        Ok(if is_pattern { given.with_pattern(&goal) } else { given.with_colours(&goal) })
    }

    /// Whether only the starts, or `--type`, can tell which puzzle is meant.
    fn is_open(&self, definition: &Definition) -> bool {
        self.puzzle_type.is_none() && definition.types().nth(1).is_some()
    }

    fn build(&self, definition: &Definition) -> Result<Puzzle, Failure> {
        definition.build().map_err(|mistake| {
            let hint = if self.is_open(definition) { "; give one with --type" } else { "" };
            match self.definition.as_deref().filter(|&path| path != Path::new("-")) {
                Some(path) => Failure::in_file(path, format!("{mistake}{hint}")),
                None => Failure::new(format!("{mistake}{hint}")),
            }
        })
    }

    pub(super) fn puzzle(&self) -> Result<Puzzle, Failure> {
        self.build(&self.chosen_definition()?)
    }

    /// The starts in `file` or else in `words`, each with its puzzle.
    fn instances(
        &self,
        words: &[String],
        file: Option<&Path>,
    ) -> Result<Vec<Listed<Instance>>, Failure> {
        refuse_lost_primes(words)?;
        if [file, self.definition.as_deref()] == [Some(Path::new("-")); 2] {
            return Err(Failure::new(
                "only one of --file and --definition can read standard input",
            ));
        }
        let definition = self.chosen_definition()?;
        // A mistake in the definition must not be blamed on the file of starts.
        let puzzle = match self.build(&definition) {
            Err(failure) if !self.is_open(&definition) => return Err(failure),
            built => built,
        };
        let parse = |text: &str| {
            let puzzle = puzzle?;
            Ok(vec![Listed::new("1", Instance::new(&puzzle, puzzle.position(text)?))])
        };
        let read = |path: &Path| read_file(path, |source| definition.read_instances(source));
        match file {
            Some(path) => read(path),
            None if words.is_empty() => Err(Failure::new("give a scramble, or --file")),
            None => text_or_file(words, parse, read),
        }
    }

    /// The positions in `file` or else in `words`, and the one puzzle that they must share.
    pub(super) fn read(
        &self,
        words: &[String],
        file: Option<&Path>,
    ) -> Result<(Puzzle, Vec<Listed<Position>>), Failure> {
        let instances = self.instances(words, file)?;
        let mut puzzles = instances.iter().map(|listed| &listed.start.puzzle);
        let first = puzzles.next().filter(|&first| puzzles.all(|other| other == first));
        let Some(puzzle) = first.cloned() else {
            return Err(Failure::new(
                "the starts differ in their type, goal or metric; split the file",
            ));
        };
        let positions = instances.into_iter().map(|listed| listed.try_map(Instance::into_position));
        Ok((puzzle, positions.collect::<Result<_, _>>()?))
    }
}

#[derive(clap::Args)]
pub(crate) struct Solve {
    /// Moves, such as "R U2 F'" or "R*U^-1"; cycles, such as "(1,7)"; the piece in each slot, such as
    /// "3 1+2 2"; or a file of these
    #[arg(
        required_unless_present = "file",
        conflicts_with = "file",
        allow_negative_numbers = true
    )]
    scramble: Vec<String>,
    /// A file with a scramble a line, a scramble column, or a contest's starts; - reads standard input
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
    let instances = rules.instances(scramble, file.as_deref())?;
    batch.claim_files()?;
    if instances.iter().any(|listed| listed.start.wildcards > 0) {
        if batch.all {
            return Err(Failure::new("--all needs an optimum, and none is proved with wildcards"));
        }
        terminal.tell(
            "note: wildcards only end a solution early, so no optimum is claimed with them; \
             the bounds shown during a search are for the exact goal",
        );
    }
    // Only the last solver is kept, so that the tables of many puzzles do not add up.
    let last: Mutex<Option<(Puzzle, Arc<PuzzleSolver>)>> = Mutex::default();
    let job = |Listed { start: Instance { puzzle, position, .. }, .. }: &Listed<Instance>| {
        let mut last = parallel::lock(&last);
        last.take_if(|(known, _)| known != puzzle);
        let (_, solver) = last.get_or_insert_with(|| {
            let solver = PuzzleSolver::new(puzzle).with_table_memory(*table_memory);
            (puzzle.clone(), batch.configured(solver))
        });
        Ok(Job { solver: solver.clone(), start: position.clone(), search: None })
    };
    let report =
        |Listed { id, length, start, .. }: &Listed<Instance>, _: &_, outcome: Outcome<Move>| {
            let outcome = start.with_wildcards(outcome);
            if let Some(depth) = start.max_depth.filter(|&depth| outcome.lower_bound() > depth) {
                terminal.tell(&format!(
                    "warning: instance {id:?} has no solution within its MaxDepth of {depth}"
                ));
            }
            let name = &|mv| start.puzzle.move_name(mv).to_owned();
            Solved { id, outcome: &outcome, name, all: batch.all, of_board: None }
                .print(*length, terminal)
        };
    batch.solve(&instances, terminal, job, report)
}

fn info(puzzle: &Puzzle, terminal: &Terminal) -> Result<Exit, Failure> {
    let goal = puzzle.text(puzzle.goal());
    let moves: Vec<_> = puzzle.moves(puzzle.goal()).collect();
    let names: Vec<&str> = moves.iter().map(|&mv| puzzle.move_name(mv)).collect();
    let generators = Vec::from_iter(puzzle.generators());
    let one_way = moves.iter().filter(|&&mv| puzzle.is_one_way(mv));
    let one_way = Vec::from_iter(one_way.map(|&mv| puzzle.move_name(mv)));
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
        "generators": generators,
        "one_way": one_way,
        "stickers": puzzle.sticker_count(),
    });
    let set = |PieceSet { name, pieces, orientations, .. }| match orientations {
        1 => format!("{pieces} {}", printable(name)),
        _ => format!("{pieces} {} in {orientations} orientations", printable(name)),
    };
    let sequences = Vec::from_iter(sequences.iter().map(f64::to_string));
    let stickers =
        puzzle.sticker_count().map_or(String::new(), |it| format!(", from {it} stickers"));
    let one_way = match one_way.is_empty() {
        true => String::new(),
        false => format!("; one-way: {}", one_way.join(" ")),
    };
    let lines = [
        format!("pieces: {}{stickers}", Vec::from_iter(puzzle.sets().map(set)).join(", ")),
        format!("goal: {}", printable(&goal)),
        format!(
            "{}: {}{one_way}",
            counted(generators.len() as u64, "generator"),
            generators.join(" ")
        ),
        format!("moves, counted as {}: {}", puzzle.metric(), names.join(" ")),
        format!("size of the group: {}", size.as_deref().unwrap_or("too large to work out")),
        format!("sequences of 0, 1, 2 ... moves: {}", sequences.join(" ")),
    ];
    terminal.print(|| object, || lines.join("\n"))?;
    Ok(Exit::Done)
}
