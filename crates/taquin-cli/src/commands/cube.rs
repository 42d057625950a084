//! `taquin cube`.

use std::path::{Path, PathBuf};

use taquin::Outcome;
use taquin::cube::{
    Cube, CubeAlgorithmKind, CubeGoal, CubeHeuristicKind, CubeInstance, CubeReader, CubeSolver,
    Face, RubiksCube, Turn, TurnMetric, random_scramble,
};
use taquin::text::listed;
use taquin::training::Walks;

use crate::arguments::mebibytes;
use crate::batch::{Batch, Job};
use crate::draws::Draws;
use crate::exit::{Exit, Failure};
use crate::files::read_file;
use crate::output::Solved;
use crate::ranks;
use crate::start::Start;
use crate::terminal::Terminal;
use crate::typed::{refuse_lost_primes, text_or_file};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Solve cubes in the fewest turns, or at once in 20
    Solve(Box<Arguments>),
    /// Print turns that lead to a uniformly random cube, or those of a random walk
    Scramble(Draws),
}

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A scramble, such as "R U R' U'"; or 54 facelets; or the 20 pieces of Reid's notation; or a file of these
    #[arg(group = "source")]
    scramble: Vec<String>,
    /// 54 facelets in the order URFDLB, as face or colour letters
    #[arg(long, group = "source", value_name = "TEXT")]
    facelets: Option<String>,
    /// A file with a cube a line, or a scramble column; - reads standard input
    #[arg(long, group = "source", value_name = "PATH")]
    file: Option<PathBuf>,
    /// The built-in suite
    #[arg(long, group = "source", value_parser = ["korf10"], ignore_case = true)]
    suite: Option<String>,
    #[arg(long, default_value_t, help = listed(CubeHeuristicKind::ALL))]
    heuristic: CubeHeuristicKind,
    #[arg(long, default_value_t, help = listed(CubeAlgorithmKind::ALL))]
    algorithm: CubeAlgorithmKind,
    /// half, or quarter, where R2 counts 2
    #[arg(long, default_value_t)]
    metric: TurnMetric,
    /// End two-phase at a solution this short; by default 20, or 30 quarter turns
    #[arg(long, value_name = "TURNS")]
    max_length: Option<u64>,
    /// A cube to reach, as turns or facelets; or the pieces that matter, joined by +: cross, f2l,
    /// pair:FR, eo, co, or names such as UF and UFR
    #[arg(long, default_value = "solved")]
    goal: String,
    /// Read round brackets as turns of the inverse, as fewest-moves solvers write them
    #[arg(long)]
    niss: bool,
    /// The faces that may turn
    #[arg(long, default_value = "URFDLB", value_name = "LETTERS")]
    faces: String,
    /// The most memory for the tables of the heuristic auto
    #[arg(long, value_name = "MIB", value_parser = mebibytes)]
    table_memory: Option<u64>,
    #[command(flatten)]
    batch: Batch,
}

impl Arguments {
    fn reader(&self) -> CubeReader {
        if self.niss { CubeReader::new().with_niss() } else { CubeReader::new() }
    }

    fn solver(&self, goal: CubeGoal) -> Result<CubeSolver, Failure> {
        let letters = self.faces.chars().filter(|&it| !it.is_whitespace() && !",<>".contains(it));
        let faces = letters.map(Face::try_from).collect::<Result<Vec<_>, _>>()?;
        let solver = CubeSolver::new()
            .with_algorithm(self.algorithm)
            .with_heuristic(self.heuristic)
            .with_metric(self.metric);
        let solver = self.max_length.into_iter().fold(solver, CubeSolver::with_max_length);
        let solver = self.table_memory.into_iter().fold(solver, CubeSolver::with_table_memory);
        Ok(solver.with_goal(goal).with_faces(&faces))
    }

    /// Whether the lengths that the source gives are for this very problem.
    fn may_check_lengths(&self, goal: CubeGoal) -> bool {
        let has_every_face = "URFDLB".chars().all(|it| self.faces.to_uppercase().contains(it));
        let is_whole = has_every_face && goal == CubeGoal::default();
        // A file's lengths may be in either metric. The suite's are face turns.
        is_whole && (self.suite.is_none() || self.metric == TurnMetric::Half)
    }
}

pub(crate) fn run(command: Command, terminal: &Terminal) -> Result<Exit, Failure> {
    match command {
        Command::Solve(arguments) => solve(&arguments, terminal),
        Command::Scramble(draws) => scramble(&draws, terminal),
    }
}

fn scramble(draws: &Draws, terminal: &Terminal) -> Result<Exit, Failure> {
    draws.limit_walks(Walks::MOST_STEPS, "")?;
    draws.each(terminal, |draw| {
        let turns = match draw.steps {
            Some(steps) => RubiksCube.scramble(steps as usize, draw.random).collect(),
            None => random_scramble(draw.random),
        };
        let start = || Start::of_cube(&turns.iter().copied().collect());
        let text = match draw.steps {
            // An empty line would be skipped when it is read.
            Some(0) => start().text,
            _ => Vec::from_iter(turns.iter().map(Turn::to_string)).join(" "),
        };
        terminal.print(|| draw.json("scramble", &text, start()), || &text)
    })
}

fn solve(arguments: &Arguments, terminal: &Terminal) -> Result<Exit, Failure> {
    arguments.batch.join_ranks()?;
    let Arguments { scramble, facelets, file, suite, batch, .. } = arguments;
    let reader = arguments.reader();
    let goal = reader.goal(&arguments.goal).map_err(|it| Failure::new(format!("--goal: {it}")))?;
    let mut instances = match facelets {
        Some(text) => vec![CubeInstance::new("1", Cube::from_facelets(text)?)],
        None => instances_by(reader, scramble, file.as_deref(), suite.is_some())?,
    };
    // A piece's name reads as turns too, but as another goal.
    let to_reach = reader.instance(&arguments.goal).ok().filter(|it| goal == it.cube.into());
    tell_of_niss(&instances, to_reach.as_ref(), terminal);
    if let Some(to_reach) = to_reach.filter(|_| goal != CubeGoal::default()) {
        instances = instances.into_iter().map(|it| it.towards(&to_reach)).collect();
    }
    batch.claim_files()?;
    let solver = batch.configured(arguments.solver(goal)?);
    // One cube keeps every thread busy, so it does no harm that they take turns.
    let job = |instance: &CubeInstance| {
        let search = Some(solver.begin_instance(instance)?);
        Ok(Job { solver: solver.clone(), start: instance.cube, search })
    };
    let report = |instance: &CubeInstance, _: &_, outcome: Outcome<Turn>| {
        let CubeInstance { id, cube, length, .. } = instance;
        let name = &|turn: Turn| turn.to_string();
        let solved = Solved { id, outcome: &outcome, name, all: batch.all, of_board: None };
        let length = length.filter(|_| arguments.may_check_lengths(goal));
        solved.print(|| Start::of_cube(cube), length, terminal)
    };
    batch.solve(&instances, terminal, job, report)
}

/// Says once which way round brackets were read, if that matters.
fn tell_of_niss(instances: &[CubeInstance], goal: Option<&CubeInstance>, terminal: &Terminal) {
    let start =
        instances.iter().find(|it| it.may_be_niss).map(|it| format!("instance {:?}", it.id));
    let place = start.or(goal.filter(|it| it.may_be_niss).map(|_| "the goal".into()));
    if let Some(place) = place.filter(|_| !ranks::is_helper()) {
        terminal.tell(&format!(
            "note: the round brackets in {place} were read as a plain group; \
             if they hold turns of the inverse, give --niss"
        ));
    }
}

/// The cubes that were typed, or else those of `file` or of the suite.
pub(super) fn instances(
    words: &[String],
    file: Option<&Path>,
    is_suite: bool,
) -> Result<Vec<CubeInstance>, Failure> {
    instances_by(CubeReader::new(), words, file, is_suite)
}

fn instances_by(
    reader: CubeReader,
    words: &[String],
    file: Option<&Path>,
    is_suite: bool,
) -> Result<Vec<CubeInstance>, Failure> {
    refuse_lost_primes(words)?;
    let read = |path: &Path| read_file(path, |source| reader.read(source));
    match file {
        _ if !words.is_empty() => {
            text_or_file(words, |text| Ok(vec![reader.instance(text)?]), read)
        }
        Some(path) => read(path),
        None if is_suite => Ok(CubeInstance::korf10()),
        None => Err(Failure::new("give a scramble, such as \"R U R' U'\", or --file or --suite")),
    }
}
