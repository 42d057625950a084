//! `taquin puzzle solve`.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use taquin::puzzle::{
    Move, Puzzle, PuzzleAlgorithmKind, PuzzleHeuristic, PuzzleHeuristicKind, PuzzleInstance,
    PuzzleSolver, ShortMethod,
};
use taquin::solving::IfSolvable;
use taquin::text::{Listed, listed};
use taquin::{Algorithm, AlgorithmKind, Control, Error, HeuristicKind, Outcome, parallel};

use super::{Rules, Subgroups};
use crate::arguments::{Tuning, mebibytes};
use crate::batch::{Batch, Job};
use crate::exit::{Exit, Failure};
use crate::output::Solved;
use crate::ranks;
use crate::start::Start;
use crate::terminal::Terminal;

#[derive(clap::Args)]
// Only the tiles' tables have a mirror image.
#[command(mut_arg("reflection", |it| it.hide(true)), mut_arg("no_reflection", |it| it.hide(true)))]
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
    /// auto: always a solution, and a proof if one is within reach; ida: the proof alone; phases: a short
    /// solution and no proof; or a generic one of solve's, such as astar or beam
    #[arg(long, default_value = "auto")]
    algorithm: String,
    /// auto, phases: look for short solutions only by these of words, phases, insertions and beam
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    methods: Vec<ShortMethod>,
    #[command(flatten)]
    subgroups: Subgroups,
    /// The most memory that the proof's tables grow to, by default 1024; those of the phases take up to half
    /// as much. A generic algorithm's are built at once, by default of 64
    #[arg(long, value_name = "MIB", value_parser = mebibytes)]
    table_memory: Option<u64>,
    #[command(flatten)]
    batch: Batch,
    #[command(flatten)]
    tuning: Tuning,
}

/// An algorithm of the solver's, or else a generic one.
fn algorithm(name: &str) -> Result<Result<PuzzleAlgorithmKind, AlgorithmKind>, Error> {
    let is_for_tiles =
        |kind: &AlgorithmKind| matches!(kind, AlgorithmKind::Bae | AlgorithmKind::RowFirst);
    let generic = || name.parse().ok().filter(|kind| !is_for_tiles(kind));
    name.parse().map(Ok).or_else(|mistake: Error| {
        let others = AlgorithmKind::ALL.iter().filter(|kind| !is_for_tiles(kind));
        let others = others.filter(|kind| kind.to_string().parse::<PuzzleAlgorithmKind>().is_err());
        let mistake = || Error::Name(format!("{mistake}, {}", listed(&Vec::from_iter(others))));
        generic().map(Err).ok_or_else(mistake)
    })
}

/// Only the last is kept, so that the tables of many puzzles do not add up.
struct Last<T>(Mutex<Option<(Puzzle, Arc<T>)>>);

impl<T> Last<T> {
    fn get(
        &self,
        puzzle: &Puzzle,
        make: impl FnOnce() -> Result<Arc<T>, Error>,
    ) -> Result<Arc<T>, Error> {
        let mut last = parallel::lock(&self.0);
        match last.take().filter(|(known, _)| known == puzzle) {
            Some(kept) => Ok(last.insert(kept).1.clone()),
            None => Ok(last.insert((puzzle.clone(), make()?)).1.clone()),
        }
    }
}

pub(super) fn run(arguments: &Solve, terminal: &Terminal) -> Result<Exit, Failure> {
    arguments.batch.join_ranks()?;
    let Solve { scramble, file, rules, methods, subgroups, table_memory, batch, tuning, .. } =
        arguments;
    let algorithm = algorithm(&arguments.algorithm)?;
    let kind = algorithm.map_or_else(
        |generic| generic,
        |own| match own {
            PuzzleAlgorithmKind::Ida => AlgorithmKind::Ida,
            _ => AlgorithmKind::Auto,
        },
    );
    let is_short = matches!(algorithm, Ok(PuzzleAlgorithmKind::Auto | PuzzleAlgorithmKind::Phases));
    if !is_short && (!methods.is_empty() || subgroups.subgroups.is_some()) {
        return Err(Failure::new(
            "--methods and --subgroups are for the algorithms auto and phases",
        ));
    }
    let method = tuning.method(kind)?;
    let generic = method.algorithm(batch.all)?;
    tuning.tell_ignored(&[kind], &[HeuristicKind::Auto], terminal);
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
    let report = |Listed { id, length, start, .. }: &Listed<PuzzleInstance>,
                  outcome: Outcome<Move>| {
        let outcome = start.with_wildcards(outcome);
        if let Some(depth) = start.max_depth.filter(|&depth| outcome.lower_bound() > depth) {
            terminal.tell(&format!(
                "warning: instance {id:?} has no solution within its MaxDepth of {depth}"
            ));
        }
        let name = &|mv| start.puzzle.move_name(mv).to_owned();
        Solved { id, outcome: &outcome, name, all: batch.all, of_board: None }.print(
            || Start::of_position(&start.position, &start.puzzle),
            *length,
            terminal,
        )
    };
    if let Some(generic) = generic {
        let generic = IfSolvable::new(generic, Puzzle::is_solvable);
        let heuristic =
            if kind.is_informed() { PuzzleHeuristicKind::Auto } else { PuzzleHeuristicKind::None };
        let last = Last(Mutex::default());
        let search = |listed: &Listed<PuzzleInstance>, control: &Control| {
            let PuzzleInstance { puzzle, position, .. } = &listed.start;
            let make = || {
                PuzzleHeuristic::new(puzzle, heuristic, *table_memory, &ranks::cache(), control)
                    .map(Arc::new)
            };
            Ok(generic.search(puzzle, &*last.get(puzzle, make)?, position, control))
        };
        return batch.search(&instances, terminal, search, report);
    }
    let last = Last(Mutex::default());
    let job = |listed: &Listed<PuzzleInstance>| {
        let PuzzleInstance { puzzle, position, .. } = &listed.start;
        let make = || {
            let solver = PuzzleSolver::new(puzzle).with_algorithm(algorithm.unwrap_or_default());
            let solver = table_memory.iter().copied().fold(solver, PuzzleSolver::with_table_memory);
            let solver =
                if methods.is_empty() { solver } else { solver.with_short_methods(methods) };
            Ok(batch.configured(subgroups.given_to(solver)?))
        };
        Ok(Job { solver: last.get(puzzle, make)?, start: position.clone(), search: None })
    };
    batch.solve(&instances, terminal, job, |instance, _, outcome| report(instance, outcome))
}
