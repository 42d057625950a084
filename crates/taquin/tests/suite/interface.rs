//! Every solver behind the one interface.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use taquin::compare::{Comparison, Problem};
use taquin::cube::{
    CubeAlgorithmKind, CubeHeuristic, CubeHeuristicKind, CubeSolver, Face, InQuarters,
    QuarterTurnCube, RubiksCube, TurnMetric,
};
use taquin::heuristics::{Blind, Manhattan};
use taquin::puzzle::{Definition, Puzzle, PuzzleSolver};
use taquin::rules::Costs;
use taquin::search::Bfs;
use taquin::solving::{Checkpoint, CheckpointError, Engine, Guided, Hints, Playable, Solvable};
use taquin::tables::Cache;
use taquin::training::Walk;
use taquin::{
    AlgorithmKind, Audit, Board, Cancel, Control, Cost, Error, Heuristic, HeuristicKind, Progress,
    Random, Settings, Solve, Solver, StateSpace, Status, Stop,
};

const HARDEST: &str = "8 6 7/2 5 4/3 0 1";

fn tiles(settings: &Settings) -> Solver {
    Solver::new("3x3".parse().unwrap(), settings).unwrap()
}

fn cube() -> CubeSolver {
    CubeSolver::new().with_heuristic(CubeHeuristicKind::Manhattan)
}

fn topspin(tokens: usize) -> Puzzle {
    Definition::named(&format!("topspin:{tokens},4")).unwrap().build().unwrap()
}

fn own() -> Engine<impl Playable<Start = Board, Move = taquin::BlankMove>> {
    let rules = Settings::new().puzzle("3x3".parse().unwrap()).unwrap();
    let manhattan = Manhattan::new(&rules);
    Engine::new(Guided::new(rules, manhattan))
}

/// Each way to ask must give `optimum`.
fn serves<S: Solve<Puzzle: Playable>>(solver: S, start: S::Start, optimum: Cost) {
    let control = Control::new();
    let solver = Arc::new(solver.with_threads(1).with_cache(Cache::in_memory()));
    solver.prepare(&control).unwrap();
    let outcome = solver.solve(&start, &control).unwrap();
    assert!(outcome.is_optimal());
    assert_eq!(solver.replay(&start, outcome.moves().unwrap()), Ok(optimum));

    let mut search = solver.begin(&start).unwrap();
    assert!(search.offer(&[]).is_err());
    search.offer(outcome.moves().unwrap()).unwrap();
    assert_eq!(search.advance(&Control::new().with_node_limit(0)).unwrap().cost(), Some(optimum));

    let mut costs = Vec::new();
    let receive = |_: &_, outcome: taquin::Outcome<_>| {
        costs.push(outcome.cost());
        ControlFlow::Continue(())
    };
    solver.solve_all(&[start.clone(), start.clone()], &control, receive).unwrap();
    assert_eq!(costs, [Some(optimum); 2]);

    // A player strays by a move. The hint knows the way back before it has searched at all.
    let space = solver.engine().puzzle().space();
    let mut hints = Hints::<S>::new(solver.clone());
    let plan = hints.think(&start, &control).unwrap();
    let other = space.moves(&start).find(|mv| Some(mv) != plan.moves().unwrap().first()).unwrap();
    let strayed = space.child(&start, other);
    let hint = hints.think(&strayed, &Control::new().with_node_limit(0)).unwrap();
    assert_eq!(solver.replay(&strayed, hint.moves().unwrap()).ok(), hint.cost());
    assert!(hint.moves().unwrap().len() <= plan.moves().unwrap().len() + 1);
    let true_cost = solver.solve(&strayed, &control).unwrap().cost().unwrap();
    assert!((1..=true_cost).contains(&hint.lower_bound()));
}

#[test]
fn every_solver_prepares_solves_pauses_batches_and_hints() {
    serves(tiles(&Settings::new()), HARDEST.parse().unwrap(), 31);
    serves(tiles(&Settings::new().with_costs(Costs::Heavy)), HARDEST.parse().unwrap(), 136);
    serves(own(), HARDEST.parse().unwrap(), 31);
    serves(cube(), "R U F' D2 L".parse().unwrap(), 5);

    let puzzle = topspin(6);
    let start = puzzle.position("2 1 3 4 5 6").unwrap();
    let optimum = taquin::Algorithm::search(&Bfs::new(), &puzzle, &Blind, &start, &Control::new());
    serves(PuzzleSolver::new(&puzzle), start, optimum.cost().unwrap());
}

/// The error of each call that takes a start.
fn refusals<S: Solve>(solver: &S, start: &S::Start) -> [Option<Error>; 3] {
    let control = Control::new();
    let starts = std::slice::from_ref(start);
    [
        solver.begin(start).err(),
        solver.solve(start, &control).err(),
        solver.solve_all(starts, &control, |_, _| ControlFlow::Continue(())).err(),
    ]
}

#[test]
fn every_call_refuses_settings_that_clash_and_starts_of_other_puzzles() {
    fn clash<S: Solve>(solver: S, start: S::Start) {
        assert!(solver.check().is_ok());
        let solver = solver.with_all_solutions(true);
        let others = [solver.check().err(), solver.prepare(&Control::new()).err()];
        for error in refusals(&solver, &start).into_iter().chain(others) {
            assert!(matches!(error, Some(Error::Conflict(_))), "{error:?}");
        }
    }
    clash(tiles(&Settings::new().with_algorithm(AlgorithmKind::AStar)), HARDEST.parse().unwrap());
    clash(CubeSolver::new().with_algorithm(CubeAlgorithmKind::TwoPhase), "R".parse().unwrap());

    let small = "1 2/3 0".parse().unwrap();
    let foreign = [
        refusals(&tiles(&Settings::new()), &small),
        refusals(&own(), &small),
        refusals(&PuzzleSolver::new(&topspin(6)), topspin(40).goal()),
    ];
    for error in foreign.into_iter().flatten() {
        assert!(matches!(error, Some(Error::Mismatch(_))), "{error:?}");
    }
}

#[test]
fn errors_have_kinds_and_keep_their_causes() {
    assert!(matches!("fast".parse::<AlgorithmKind>(), Err(Error::Name(_))));
    let light = Settings::new().with_weight(0.5);
    assert!(matches!(Solver::new("3x3".parse().unwrap(), &light), Err(Error::Range(_))));
    let typo = taquin::Reader::new().instances("1 2/3 0\n1 2/2 0").unwrap_err();
    let Error::Input(cause) = typo.into() else { panic!("a typo is a fault of the input") };
    assert_eq!(cause.downcast_ref::<taquin::ReadError>().unwrap().line(), Some(2));
}

#[test]
fn a_cubes_replay_has_its_solvers_goal_faces_and_metric() {
    let replay = |solver: CubeSolver, turns: &str| {
        let turns = Vec::from_iter(turns.split(' ').map(|turn| turn.parse().unwrap()));
        solver.replay(&"U R2".parse().unwrap(), &turns)
    };
    assert_eq!(replay(CubeSolver::new().with_metric("quarter".parse().unwrap()), "R2 U'"), Ok(3));
    assert_eq!(replay(CubeSolver::new(), "R2"), Err(taquin::ReplayError::NotSolved));
    assert_eq!(replay(CubeSolver::new().with_goal("eo".parse().unwrap()), "R2"), Ok(1));
    let one_face = CubeSolver::new().with_faces(&[Face::Right]);
    assert_eq!(replay(one_face, "R2 U'"), Err(taquin::ReplayError::Illegal(1)));
}

#[test]
fn threads_bound_a_build_unless_its_cache_has_its_own() {
    let threads_of_build = |threads, cache: Cache| {
        let seen = Arc::new(AtomicUsize::new(usize::MAX));
        let rules = Settings::new().puzzle("2x2".parse().unwrap()).unwrap();
        let record = seen.clone();
        let puzzle = Guided::new(rules, Blind).with_tables(Duration::ZERO, move |cache, _| {
            record.store(cache.build_threads().unwrap(), SeqCst);
            Ok(Blind)
        });
        Engine::new(puzzle)
            .with_threads(threads)
            .with_cache(cache)
            .prepare(&Control::new())
            .unwrap();
        seen.load(SeqCst)
    };
    assert_eq!(threads_of_build(3, Cache::in_memory()), 3);
    assert_eq!(threads_of_build(1, Cache::in_memory().with_build_threads(0)), 0);
}

#[test]
fn a_checkpoint_ignores_a_reflection_that_makes_no_difference() {
    let folder = tempfile::tempdir().unwrap();
    let begin = |settings: &Settings| {
        let checkpoint = Checkpoint::open(folder.path().join("search")).unwrap();
        let mut search = tiles(settings).begin(&HARDEST.parse().unwrap()).unwrap();
        search = search.with_checkpoint(&checkpoint)?;
        search.advance(&Control::new().with_node_limit(100)).unwrap();
        Ok(())
    };
    let own = Settings::new().with_heuristic(HeuristicKind::PdbSum(vec![vec![1, 2, 3]]));
    begin(&own).unwrap();
    begin(&own.clone().with_reflected_patterns(false)).unwrap();
    for other in [own.clone().with_reflected_patterns(true), own.with_all_solutions(true)] {
        assert!(matches!(begin(&other), Err(CheckpointError::Foreign { .. })));
    }
}

#[test]
fn solvers_of_the_cube_are_compared_and_a_wrong_optimum_is_flagged() {
    let problem = |id, optimum| {
        Problem::new(id, RubiksCube, "R U F' D2".parse().unwrap()).with_optimum(optimum)
    };
    let report = Comparison::new()
        .with_solver("ida", "manhattan", cube().with_algorithm(CubeAlgorithmKind::Ida))
        .unwrap()
        .with("bfs", Bfs::new(), "none", Blind)
        .run(&[problem("right", 4), problem("wrong", 5)], &Control::new(), |_, _| Ok(()))
        .unwrap();
    let rows = report.rows().iter().map(|row| (row.cost, row.fault.is_some()));
    assert_eq!(Vec::from_iter(rows), [(Some(4), false), (Some(4), true)].repeat(2));
}

#[test]
fn a_batch_reports_each_search() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let heard = reports.clone();
    let control = Control::new().with_progress(move |progress| {
        if let Progress::Searches { done, total, .. } = progress {
            heard.lock().unwrap().push((done, total));
        }
    });
    let starts = ["R", "U F", "D2"].map(|turns| turns.parse().unwrap());
    cube().solve_all(&starts, &control, |_, _| ControlFlow::Continue(())).unwrap();
    assert_eq!(*reports.lock().unwrap(), [(1, 3), (2, 3), (3, 3)]);
}

#[test]
fn a_cube_solvers_heuristic_is_admissible_only_for_its_rules() {
    let control = Control::new();
    let of = |solver: CubeSolver| solver.heuristic(&control).unwrap();
    let verdicts =
        |it: &CubeHeuristic| [it.is_admissible(&RubiksCube), it.is_admissible(&QuarterTurnCube)];
    let (half, quarter) = (of(cube()), of(cube().with_metric(TurnMetric::Quarter)));
    assert_eq!([verdicts(&half), verdicts(&quarter)], [[true, true], [false, true]]);
    assert!(half.is_consistent(&RubiksCube) && !quarter.is_consistent(&RubiksCube));
    for heuristic in [&half, &quarter] {
        assert!(heuristic.is_consistent(&QuarterTurnCube));
        let random = &mut Random::new(0);
        let walk = |steps| Walk::random(&QuarterTurnCube, steps, random).unwrap().state;
        // A step may be a half turn.
        let walks = (0..40).map(walk).zip((0..).step_by(2));
        assert!(Audit::sampled(&QuarterTurnCube, heuristic, walks).is_clean());
    }
    assert!(InQuarters(half.clone()).is_consistent(&QuarterTurnCube));
    assert!(!InQuarters(quarter.clone()).is_consistent(&QuarterTurnCube));
    let start = "R2".parse().unwrap();
    assert_eq!([&half, &quarter].map(|it| it.evaluate(&RubiksCube, &start).cost), [1, 2]);
    for (goal, estimate) in [("R2", 0), ("R2 U", 1), ("UF", 0), ("UR", 1)] {
        let other = of(CubeSolver::new().with_goal(goal.parse().unwrap()));
        assert_eq!(
            (other.evaluate(&RubiksCube, &start).cost, verdicts(&other)),
            (estimate, [false; 2])
        );
    }
    let two_phase = CubeSolver::new().with_algorithm(CubeAlgorithmKind::TwoPhase);
    assert!(matches!(two_phase.heuristic(&control), Err(Error::Conflict(_))));
}

#[test]
fn a_definitions_heuristics_pass_an_audit() {
    let pancakes = Definition::named("pancake:6").unwrap().build().unwrap();
    for (puzzle, other) in [(&pancakes, &topspin(6)), (&topspin(6), &pancakes)] {
        let (solver, control) =
            (PuzzleSolver::new(puzzle).with_table_memory(1 << 20), Control::new());
        let heuristic = solver.heuristic(&control).unwrap();
        assert!(heuristic.is_admissible(puzzle) && !heuristic.is_admissible(other));
        assert_eq!(heuristic.is_consistent(puzzle), puzzle == &pancakes);
        assert!(!heuristic.is_consistent(other));
        assert!(Audit::exhaustive(puzzle, &heuristic, &control).unwrap().is_clean());
        let start = puzzle.random_walk(1, &mut Random::new(0));
        assert_eq!(heuristic.evaluate(puzzle, &start).cost, 1);
    }
}

#[test]
fn only_an_abort_ends_the_construction_of_a_solution() {
    let (puzzle, cancel) = (topspin(20), Cancel::new());
    let start = puzzle.random_walk(200, &mut Random::new(0));
    cancel.cancel();
    let solve = |control| PuzzleSolver::new(&puzzle).solve(&start, &control).unwrap();
    assert_eq!(
        solve(Control::new().with_abort(&cancel)).status(),
        Status::Stopped(Stop::Cancelled)
    );
    assert_eq!(solve(Control::new().with_cancel(&cancel)).status(), Status::Solved);
}
