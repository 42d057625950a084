//! The problems and the contestants of each kind of puzzle.

use taquin::compare::{Comparison, Problem, Report};
use taquin::cube::{
    CubeAlgorithmKind, CubeGoal, CubeHeuristicKind, CubeInstance, CubeSolver, RubiksCube,
    TurnMetric,
};
use taquin::puzzle::{
    Gap, Puzzle, PuzzleAlgorithmKind, PuzzleHeuristic, PuzzleHeuristicKind, PuzzleSolver,
};
use taquin::solving::{IfSolvable, Method};
use taquin::text::Listed;
use taquin::{AlgorithmKind, Control, Error, HeuristicKind, Letters};

use super::arguments::Arguments;
use super::json::print_run;
use crate::commands::{cube, puzzle};
use crate::exit::Failure;
use crate::output::{OfBoard, in_slides};
use crate::ranks;
use crate::start::Start;
use crate::terminal::Terminal;

pub(super) fn tiles(arguments: &Arguments, terminal: &Terminal) -> Result<Report, Failure> {
    let Arguments { boards, rules, contestants, tuning, .. } = arguments;
    let methods = contestants.methods::<HeuristicKind>(tuning)?;
    let (instances, settings) = boards.read(rules)?;
    let problems = instances.iter().map(|instance| Problem::of_instance(instance, &settings));
    let problems = problems.collect::<Result<Vec<_>, _>>()?;
    let comparison = contestants.enter(methods, |comparison, (method, heuristic)| {
        comparison
            .with_built_in(&tuning.with_heuristic(settings.clone().with_method(method), &heuristic))
    })?;
    tuning.tell_ignored(&contestants.algorithms()?, &contestants.heuristics()?, terminal);
    let metric = rules.metric()?;
    arguments.compared(comparison, &problems, terminal, |row, outcome| {
        let instance = &instances[row.problem as usize - 1];
        let (board, goal) = (&instance.board, &settings.goal_of(instance)?);
        let of_board =
            OfBoard { board, goal, has_costs: rules.has_costs(), letters: Letters::Blank };
        let start =
            Start::of_board(board, &settings.clone().with_goal(goal.clone()).rules(board.shape())?);
        print_run(
            row,
            &in_slides(outcome, metric),
            &|mv| mv.to_string(),
            start,
            Some(of_board),
            terminal,
        )
    })
}

pub(super) fn cubes(arguments: &Arguments, terminal: &Terminal) -> Result<Report, Failure> {
    let Arguments { boards, rules, contestants, .. } = arguments;
    if boards.suite.as_ref().is_some_and(|it| !it.trim().eq_ignore_ascii_case("korf10")) {
        return Err(Failure::new("the cube's only suite is korf10"));
    }
    let metric = rules.metric()?;
    let goal = rules.goal.as_deref().map_or(Ok(CubeGoal::default()), str::parse)?;
    let heuristics = contestants.heuristics()?;
    let mut all = Vec::new();
    for algorithm in contestants.algorithms::<CubeAlgorithmKind>()? {
        let heuristics = match algorithm {
            CubeAlgorithmKind::TwoPhase => vec![CubeHeuristicKind::Auto],
            _ => heuristics.clone(),
        };
        for heuristic in heuristics {
            let sizes = contestants.table_sizes(heuristic == CubeHeuristicKind::Auto);
            all.extend(sizes.into_iter().map(|size| (algorithm, heuristic, size)));
        }
    }
    contestants.check_table_sizes(all.iter().map(|(.., (bytes, _))| bytes))?;
    let comparison =
        contestants.enter(all, |comparison, (algorithm, heuristic, (bytes, word))| {
            let solver = CubeSolver::new().with_algorithm(algorithm).with_heuristic(heuristic);
            let solver = solver.with_metric(metric).with_goal(goal).with_cache(ranks::cache());
            let solver = bytes.into_iter().fold(solver, CubeSolver::with_table_memory);
            let comparison =
                comparison.with_solver(&algorithm.to_string(), &heuristic.to_string(), solver)?;
            Ok(comparison.with_options(&format!("metric={metric}{word}")))
        })?;

    // A file's lengths may be in either metric. The suite's are face turns.
    let has_optima =
        goal == CubeGoal::default() && (boards.suite.is_none() || metric == TurnMetric::Half);
    let problem = |CubeInstance { id, cube, length, .. }| {
        let description = format!("{} > {goal} metric={metric}", cube.facelets());
        let problem = Problem::new(id, RubiksCube, cube).with_description(&description);
        length.filter(|_| has_optima).into_iter().fold(problem, Problem::with_optimum)
    };
    let instances = cube::instances(&boards.board, boards.file.as_deref(), boards.suite.is_some())?;
    let problems = Vec::from_iter(instances.into_iter().map(problem));
    arguments.compared(comparison, &problems, terminal, |row, outcome| {
        let start = Start::of_cube(problems[row.problem as usize - 1].start());
        print_run(row, outcome, &|turn| turn.to_string(), start, None, terminal)
    })
}

pub(super) fn definition(arguments: &Arguments, terminal: &Terminal) -> Result<Report, Failure> {
    let Arguments { boards, contestants, tuning, .. } = arguments;
    let rules = puzzle::Rules {
        definition: arguments.definition.clone(),
        name: arguments.puzzle.clone(),
        metric: arguments.rules.metric.as_deref().map(str::parse).transpose()?,
        ..puzzle::Rules::default()
    };
    let (puzzle, instances) = rules.read(&boards.board, boards.file.as_deref())?;
    let has_tables = Gap::new(&puzzle).is_none();
    let mut all = Vec::new();
    for (method, heuristic) in contestants.methods::<PuzzleHeuristicKind>(tuning)? {
        let heuristic =
            if method.kind.is_informed() { heuristic } else { PuzzleHeuristicKind::None };
        let sizes = contestants.table_sizes(has_tables && heuristic == PuzzleHeuristicKind::Auto);
        all.extend(sizes.into_iter().map(|size| (method, heuristic, size)));
    }
    contestants.check_table_sizes(all.iter().map(|(.., (bytes, _))| bytes))?;
    let control = arguments.limits.control(terminal);
    let comparison = contestants.enter(all, |comparison, (method, heuristic, (bytes, word))| {
        let options = Vec::from_iter(method.parameters()).join(" ");
        let options = options + &word + if method.pathmax { " pathmax" } else { "" };
        Ok(enter(comparison, &puzzle, method, heuristic, bytes, &control)?
            .with_options(options.trim()))
    })?;
    tuning.tell_ignored(&contestants.algorithms()?, &[HeuristicKind::Auto], terminal);

    let problem = |Listed { id, start, length, .. }| {
        let description = format!("{} in {:016x}", puzzle.text(&start), puzzle.fingerprint());
        let problem = Problem::new(id, puzzle.clone(), start).with_description(&description);
        length.into_iter().fold(problem, Problem::with_optimum)
    };
    let problems = Vec::from_iter(instances.into_iter().map(problem));
    arguments.compared(comparison, &problems, terminal, |row, outcome| {
        let start = Start::of_position(problems[row.problem as usize - 1].start(), &puzzle);
        print_run(row, outcome, &|mv| puzzle.move_name(mv).into(), start, None, terminal)
    })
}

/// Adds one contestant for a defined puzzle, with tables of at most `bytes`.
fn enter<'a>(
    comparison: Comparison<'a, Puzzle>,
    puzzle: &'a Puzzle,
    method: Method,
    heuristic: PuzzleHeuristicKind,
    bytes: Option<u64>,
    control: &Control,
) -> Result<Comparison<'a, Puzzle>, Error> {
    let (kind, name) = (&method.kind.to_string(), &heuristic.to_string());
    let Some(algorithm) = method.algorithm(false)? else {
        if !method.runs_on_engine() {
            return Err(Error::Conflict(format!("{kind} is for sliding tiles")));
        } else if heuristic == PuzzleHeuristicKind::None {
            return Err(Error::Conflict(format!("{kind} always has tables; use ida-classic")));
        }
        let algorithm = match method.kind {
            AlgorithmKind::Auto => PuzzleAlgorithmKind::Auto,
            _ => PuzzleAlgorithmKind::Ida,
        };
        let solver = PuzzleSolver::new(puzzle).with_algorithm(algorithm);
        let solver = bytes.into_iter().fold(solver, PuzzleSolver::with_table_memory);
        return comparison.with_solver(kind, name, solver.with_cache(ranks::cache()));
    };
    let heuristic = PuzzleHeuristic::new(puzzle, heuristic, bytes, &ranks::cache(), control)?;
    Ok(comparison.with(kind, IfSolvable::new(algorithm, Puzzle::is_solvable), name, heuristic))
}
