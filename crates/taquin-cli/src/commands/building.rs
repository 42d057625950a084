//! `taquin tables build`.

use std::path::PathBuf;

use serde_json::json;
use taquin::cube::{CubeAlgorithmKind, CubeSolver};
use taquin::puzzle::{PuzzleAlgorithmKind, PuzzleSolver};
use taquin::rules::Costs;
use taquin::tables::Cache;
use taquin::{Control, MoveSet, Shape, Solver};

use super::puzzle::{self, Subgroups};
use crate::arguments::mebibytes;
use crate::exit::Failure;
use crate::rules::Rules;
use crate::terminal::Terminal;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("puzzle").required(true).args(["size", "cube", "definition", "name"]))]
#[command(mut_arg("subgroups", |it| it.conflicts_with_all(["size", "cube"])))]
pub(crate) struct Build {
    /// The boards' shape
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    size: Option<Shape>,
    /// Build for Rubik's cube, whose --metric is half or quarter
    #[arg(long, conflicts_with_all = ["goal", "moves", "costs"])]
    cube: bool,
    /// Build for the puzzle of this file, as puzzle solve reads it
    #[arg(long, value_name = "PATH", conflicts_with_all = ["heuristic", "costs"])]
    definition: Option<PathBuf>,
    /// Build for a built-in puzzle, as puzzle solve names it
    #[arg(long, conflicts_with_all = ["heuristic", "costs", "goal"])]
    name: Option<String>,
    /// With --definition: as for puzzle solve
    #[arg(long = "type", value_name = "TYPE", conflicts_with_all = ["size", "cube", "name"])]
    puzzle_type: Option<String>,
    #[command(flatten)]
    subgroups: Subgroups,
    /// As for solve, or for cube solve; by default pdb-small
    #[arg(long)]
    heuristic: Option<String>,
    /// As for cube solve; or for a definition phases (the default), or ida for the proof's tables
    #[arg(long, conflicts_with = "size")]
    algorithm: Option<String>,
    /// With --cube: a table of this size, instead of a named one. For a definition: as for puzzle solve
    #[arg(long, value_name = "MIB", value_parser = mebibytes, conflicts_with = "size")]
    table_memory: Option<u64>,
    /// The seed that learned is trained from; or random, to draw and print one
    #[arg(long, default_value_t = 0, value_parser = crate::arguments::seed)]
    seed: u64,
    /// Threads; 0 means one a core
    #[arg(long, default_value_t = 0)]
    threads: usize,
    /// As for solve, or for puzzle solve
    #[arg(long, allow_negative_numbers = true)]
    goal: Option<String>,
    /// As for solve, or for puzzle solve
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,
    /// As for solve, cube solve or puzzle solve
    #[arg(long)]
    metric: Option<String>,
    /// As for solve
    #[arg(long, default_value_t)]
    costs: Costs,
}

/// What `text` says, or else `default`.
fn parsed<T: std::str::FromStr<Err: Into<Failure>>>(
    text: &Option<String>,
    default: T,
) -> Result<T, Failure> {
    text.as_deref().map_or(Ok(default), str::parse).map_err(Into::into)
}

impl Build {
    pub(crate) fn run(&self, cache: Cache, terminal: &Terminal) -> Result<(), Failure> {
        if cache.folder().is_none() {
            return Err(Failure::new("there is no cache folder; name one in TAQUIN_CACHE"));
        }
        let cache = cache.with_required_saving().with_build_threads(self.threads);
        terminal.catch_signals();
        let control = terminal.control();
        let heuristic = match self.size {
            Some(shape) => self.of_tiles(shape, cache.clone(), &control)?,
            None if self.cube => self.of_cube(cache.clone(), &control)?,
            None => return self.of_definition(cache, terminal),
        };
        if !cache.was_consulted() {
            terminal.tell(&format!("note: {heuristic} has no table to save for this puzzle"));
        }
        terminal.print(|| json!({ "heuristic": heuristic }), || format!("{heuristic} is ready"))
    }

    /// It gives the heuristic's name.
    fn of_tiles(&self, shape: Shape, cache: Cache, control: &Control) -> Result<&str, Failure> {
        let heuristic = self.heuristic.as_deref().unwrap_or("pdb-small");
        let moves = parsed(&self.moves, MoveSet::default())?;
        let rules = Rules {
            goal: self.goal.clone(),
            moves,
            metric: self.metric.clone(),
            costs: self.costs.clone(),
        };
        let settings = rules.settings(Some(shape))?.with_cache(cache).with_seed(self.seed);
        Solver::new(shape, &settings.with_heuristic(heuristic.parse()?))?.prepare(control)?;
        Ok(heuristic)
    }

    fn of_cube(&self, cache: Cache, control: &Control) -> Result<&str, Failure> {
        let algorithm = parsed(&self.algorithm, CubeAlgorithmKind::default())?;
        let is_chosen = algorithm == CubeAlgorithmKind::TwoPhase || self.table_memory.is_some();
        let heuristic =
            self.heuristic.as_deref().unwrap_or(if is_chosen { "auto" } else { "pdb-small" });
        let solver = CubeSolver::new().with_algorithm(algorithm).with_cache(cache);
        let solver = solver.with_metric(parsed(&self.metric, Default::default())?);
        let solver = solver.with_heuristic(heuristic.parse()?);
        self.table_memory
            .into_iter()
            .fold(solver, CubeSolver::with_table_memory)
            .prepare(control)?;
        Ok(heuristic)
    }

    fn of_definition(&self, cache: Cache, terminal: &Terminal) -> Result<(), Failure> {
        let rules = puzzle::Rules {
            definition: self.definition.clone(),
            name: self.name.clone(),
            metric: self.metric.as_deref().map(str::parse).transpose()?,
            moves: self.moves.clone(),
            puzzle_type: self.puzzle_type.clone(),
            goal: self.goal.clone(),
        };
        let algorithm = parsed(&self.algorithm, PuzzleAlgorithmKind::Phases)?;
        let solver =
            PuzzleSolver::new(&rules.puzzle()?).with_algorithm(algorithm).with_cache(cache);
        let solver = self.table_memory.into_iter().fold(solver, PuzzleSolver::with_table_memory);
        let solver = self.subgroups.given_to(solver)?;
        solver.prepare(&terminal.control())?;
        if algorithm == PuzzleAlgorithmKind::Phases
            && solver.phases(&terminal.control())?.is_empty()
        {
            terminal.tell("note: this puzzle has no phases, and the other methods save no tables");
        }
        let fields = || json!({ "algorithm": algorithm.to_string() });
        terminal.print(fields, || format!("the tables of {algorithm} are ready"))
    }
}
