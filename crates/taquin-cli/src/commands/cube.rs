//! `taquin cube`.

use std::path::{Path, PathBuf};

use serde_json::json;
use taquin::cube::{
    Cube, CubeAlgorithmKind, CubeGoal, CubeHeuristicKind, CubeInstance, CubeSolver, Face, Turn,
    TurnMetric, algorithm_names as cube_algorithm_names, heuristic_names as cube_heuristic_names,
    random_scramble,
};
use taquin::{Outcome, Random};

use crate::arguments::{Limits, mebibytes};
use crate::exit::{Exit, Failure};
use crate::files::read_file;
use crate::long::LongSearches;
use crate::output::Solved;
use crate::ranks;
use crate::terminal::Terminal;
use crate::typed::{refuse_lost_primes, text_or_file};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Solve cubes in the fewest turns, or at once in 20
    Solve(Box<Arguments>),
    /// Print turns that lead to a uniformly random cube
    Scramble {
        /// The number of scrambles
        #[arg(long, default_value_t = 1)]
        count: u64,
        /// The same seed gives the same cubes; or random, to draw and print one
        #[arg(long, default_value_t = 0, value_parser = crate::arguments::seed)]
        seed: u64,
    },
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
    #[arg(long, default_value_t, help = cube_heuristic_names())]
    heuristic: CubeHeuristicKind,
    #[arg(long, default_value_t, help = cube_algorithm_names())]
    algorithm: CubeAlgorithmKind,
    /// half, or quarter, where R2 counts 2
    #[arg(long, default_value_t)]
    metric: TurnMetric,
    /// End two-phase at a solution this short; by default 20, or 30 quarter turns
    #[arg(long, value_name = "TURNS")]
    max_length: Option<u64>,
    /// The pieces that matter, joined by +: cross, f2l, pair:FR, eo, co, or names such as UF and UFR
    #[arg(long, default_value = "solved")]
    goal: CubeGoal,
    /// The faces that may turn
    #[arg(long, default_value = "URFDLB", value_name = "LETTERS")]
    faces: String,
    /// The most memory for the tables of the heuristic auto
    #[arg(long, value_name = "MIB", value_parser = mebibytes)]
    table_memory: Option<u64>,
    /// Find every optimal solution
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    long: LongSearches,
}

impl Arguments {
    fn solver(&self) -> Result<CubeSolver, Failure> {
        let letters = self.faces.chars().filter(|&it| !it.is_whitespace() && !",<>".contains(it));
        let faces = letters.map(Face::try_from).collect::<Result<Vec<_>, _>>()?;
        let solver = CubeSolver::new()
            .with_algorithm(self.algorithm)
            .with_heuristic(self.heuristic)
            .with_metric(self.metric)
            .with_all_solutions(self.all)
            .with_cache(ranks::cache());
        let solver = self.max_length.into_iter().fold(solver, CubeSolver::with_max_length);
        let solver = self.table_memory.into_iter().fold(solver, CubeSolver::with_table_memory);
        Ok(solver.with_goal(self.goal).with_faces(&faces))
    }

    /// Whether the lengths that the source gives are for this very problem.
    fn may_check_lengths(&self) -> bool {
        let has_every_face = "URFDLB".chars().all(|it| self.faces.to_uppercase().contains(it));
        let is_whole = has_every_face && self.goal == CubeGoal::default();
        // A file's lengths may be in either metric. The suite's are face turns.
        is_whole && (self.suite.is_none() || self.metric == TurnMetric::Half)
    }
}

pub(crate) fn run(command: Command, terminal: &Terminal) -> Result<Exit, Failure> {
    match command {
        Command::Solve(arguments) => solve(&arguments, terminal),
        Command::Scramble { count, seed } => scramble(count, seed, terminal),
    }
}

fn scramble(count: u64, seed: u64, terminal: &Terminal) -> Result<Exit, Failure> {
    let mut random = Random::new(seed);
    for index in (1..=count).take_while(|_| !terminal.is_closed()) {
        let turns: Vec<String> = random_scramble(&mut random).iter().map(Turn::to_string).collect();
        let text = turns.join(" ");
        terminal.print(|| json!({ "id": index.to_string(), "scramble": text }), || text.clone())?;
    }
    Ok(Exit::Done)
}

fn solve(arguments: &Arguments, terminal: &Terminal) -> Result<Exit, Failure> {
    arguments.long.join_ranks()?;
    refuse_lost_primes(&arguments.scramble)?;
    let read = |path: &Path| read_file(path, |source| CubeInstance::read_all(source));
    let instances = match arguments {
        Arguments { scramble, .. } if !scramble.is_empty() => {
            text_or_file(scramble, |text| Ok(vec![text.parse()?]), read)?
        }
        Arguments { facelets: Some(text), .. } => {
            vec![CubeInstance::new("1", Cube::from_facelets(text)?)]
        }
        Arguments { file: Some(path), .. } => read(path)?,
        Arguments { suite: Some(_), .. } => CubeInstance::korf10(),
        _ => {
            return Err(Failure::new(
                "give a scramble, such as \"R U R' U'\", or --facelets, --file or --suite",
            ));
        }
    };
    arguments.long.claim_files()?;
    let solver = arguments.solver()?;
    let begin = |instance: &CubeInstance| Ok((solver.begin_instance(instance), ()));
    let report = |instance: &CubeInstance, (), outcome: Outcome<Turn>| {
        let solved = Solved {
            id: &instance.id,
            outcome: &outcome,
            name: &|turn: Turn| turn.to_string(),
            all: arguments.all,
            of_board: None,
        };
        solved.print(instance.length.filter(|_| arguments.may_check_lengths()), terminal)
    };
    // One cube keeps every thread busy, so cubes always take turns.
    arguments.long.solve_in_turn(&instances, &arguments.limits, terminal, begin, report)
}
