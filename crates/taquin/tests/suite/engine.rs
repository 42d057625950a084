//! Tiles and the cube on the solving engine: pauses, deadlines, and results that repeat.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use taquin::compare::{Comparison, Problem};
use taquin::heuristics::{Admissible, Manhattan};
use taquin::search::{Greedy, Ida, IdaClassic};
use taquin::{
    Algorithm, AlgorithmKind, Board, Control, Error, Goal, HeuristicKind, Random, Settings, Solver,
    StateSpace, Status, Stop, Suite, replay,
};

fn solver(shape: &str, settings: Settings) -> Solver {
    Solver::new(shape.parse().unwrap(), &settings.with_threads(1)).unwrap()
}

fn random_board(solver: &Solver, seed: u64) -> Board {
    solver.scramble(&mut Random::new(seed), &Control::new()).unwrap()
}

#[test]
fn solvers_and_searches_can_change_threads() {
    fn shareable<T: Send + Sync + UnwindSafe + RefUnwindSafe>(_: &T) {}
    let solver = solver("3x3", Settings::new());
    shareable(&solver);
    let mut search = solver.begin(&"8 6 7/2 5 4/3 0 1".parse().unwrap()).unwrap();
    drop(solver);
    search.advance(&Control::new().with_node_limit(10)).unwrap();
    let outcome = std::thread::spawn(move || search.advance(&Control::new()).unwrap());
    assert_eq!(outcome.join().unwrap().cost(), Some(31));
}

#[test]
fn many_short_calls_of_improve_do_what_one_long_call_does() {
    let solver = solver("6x6", Settings::new());
    let board = random_board(&solver, 2);
    let at_once = solver.solve(&board, &Control::new().with_node_limit(4_000_000)).unwrap();
    let slice = Control::new().with_node_limit(20_000);
    let mut best = solver.solve(&board, &slice).unwrap();
    assert!(best.cost() > at_once.cost());
    for _ in 0..200 {
        best = solver.improve(&board, best.moves().unwrap(), &slice).unwrap();
        let nodes = best.counters().generated;
        assert!((20_000..26_000).contains(&nodes), "{nodes}");
    }
    assert!(best.cost() <= at_once.cost(), "{:?} against {:?}", best.cost(), at_once.cost());
    assert_eq!(replay(solver.puzzle(), &board, best.moves().unwrap()).ok(), best.cost());
}

#[test]
fn a_paused_search_proves_the_published_length() {
    for algorithm in [AlgorithmKind::Auto, AlgorithmKind::Ida] {
        let solver =
            solver("4x4", Settings::new().with_goal(Goal::First).with_algorithm(algorithm));
        let instance = &Suite::Korf100.instances()[11];
        let mut search = solver.begin(&instance.board).unwrap();
        let mut calls = 0;
        while !search.has_ended() {
            let so_far = search.advance(&Control::new().with_node_limit(2_000)).unwrap();
            assert!(Some(so_far.lower_bound()) <= instance.length);
            assert_eq!(
                so_far.cost().is_some(),
                algorithm == AlgorithmKind::Auto || search.has_ended()
            );
            calls += 1;
        }
        let outcome = search.advance(&Control::new()).unwrap();
        assert!(calls > 10 && outcome.is_optimal() && outcome.cost() == instance.length);
    }
    let astar = solver("2x2", Settings::new().with_algorithm(AlgorithmKind::AStar));
    assert!(matches!(astar.begin(astar.puzzle().goal()), Err(Error::Conflict(_))));
}

#[test]
fn a_deadline_ends_a_build_and_leaves_an_answer() {
    for algorithm in [AlgorithmKind::Auto, AlgorithmKind::Ida, AlgorithmKind::AStar] {
        let settings =
            Settings::new().with_algorithm(algorithm).with_heuristic(HeuristicKind::PdbSmall);
        let solver = solver("5x5", settings);
        let control = Control::new().with_deadline(Duration::from_millis(20));
        let outcome = solver.solve(&random_board(&solver, 1), &control).unwrap();
        assert_eq!(outcome.stop(), Some(Stop::Deadline));
        assert_eq!(outcome.solution().is_some(), algorithm == AlgorithmKind::Auto);
    }
}

#[test]
fn a_passed_deadline_stops_even_the_construction_of_a_large_solution() {
    let solver = solver("100x100", Settings::new());
    let mut search = solver.begin(&random_board(&solver, 1)).unwrap();
    let late = search.advance(&Control::new().with_deadline(Duration::ZERO)).unwrap();
    assert_eq!(late.status(), Status::Stopped(Stop::Deadline));
    assert_eq!(
        search.advance(&Control::new().with_node_limit(0)).unwrap().status(),
        Status::Solved
    );
}

#[test]
fn a_seed_fixes_a_scramble_whatever_proves_its_distance() {
    let boards = |algorithm: &str, heuristic: &str| {
        let settings = Settings::new().with_algorithm(algorithm.parse().unwrap());
        let solver = solver("3x4", settings.with_heuristic(heuristic.parse().unwrap()));
        let mut random = Random::new(1);
        [(); 40].map(|()| solver.scramble_at(28, &mut random, &Control::new()).unwrap())
    };
    let first = boards("auto", "auto");
    for (algorithm, heuristic) in
        [("ida", "pdb-small"), ("astar", "manhattan"), ("ida-classic", "linear-conflict")]
    {
        assert_eq!(boards(algorithm, heuristic), first, "{algorithm} with {heuristic}");
    }
}

#[test]
fn a_runs_counts_do_not_depend_on_the_runs_before_it() {
    let settings = Settings::new().with_goal(Goal::First);
    let problem = |instance| Problem::of_instance(instance, &settings).unwrap();
    let instances = Suite::Korf100.instances();
    let problems: Vec<_> = instances[..6].iter().map(problem).collect();
    let last_count = |comparison: Comparison<'_, _>| {
        let comparison = comparison.with_threads(1).with_built_in(&settings).unwrap();
        let report = comparison.run(&problems, &Control::new(), |_, _| Ok(())).unwrap();
        report.rows().last().map(|row| (row.problem, row.generated))
    };
    assert_eq!(
        last_count(Comparison::new()),
        last_count(Comparison::new().with_shard(6, 6).unwrap())
    );
}

#[test]
fn a_comparison_flags_a_refuted_bound() {
    let puzzle = Settings::new().puzzle("3x3".parse().unwrap()).unwrap();
    let too_high = Admissible(|board: &Board| 1000 * u64::from(!puzzle.is_goal(board)));
    let near = Problem::new("near", puzzle.clone(), "1 2 3/4 5 6/7 0 8".parse().unwrap());
    let comparison = Comparison::new().with("greedy", Greedy::new(), "too high", too_high);
    let report = comparison.run(&[near], &Control::new(), |_, _| Ok(())).unwrap();
    let row = &report.rows()[0];
    assert!(!row.is_optimal() && row.fault.as_ref().unwrap().contains("not admissible"));
}

#[test]
fn ida_gives_no_verdict_on_a_board_of_another_shape() {
    let puzzle = Settings::new().puzzle("3x4".parse().unwrap()).unwrap();
    let manhattan = Manhattan::new(&puzzle);
    let board: Board = "1 2 3/4 5 6/7 8 9/10 0 11".parse().unwrap();
    let control = Control::new();
    for outcome in [
        Ida::new().search(&puzzle, &manhattan, &board, &control),
        Ida::new().parallel(0).search(&puzzle, &manhattan, &board, &control),
        IdaClassic::new().search(&puzzle, &manhattan, &board, &control),
        taquin::solve_with(&Ida::new(), &puzzle, &manhattan, &board, &control),
    ] {
        assert_eq!(outcome.status(), Status::Stopped(Stop::ForeignStart));
    }
}

#[cfg(feature = "cube")]
#[test]
fn a_cube_search_pauses_too() {
    let solver =
        taquin::cube::CubeSolver::new().with_algorithm("ida".parse().unwrap()).with_threads(1);
    let cube = "R U F' D2 L B' U2".parse().unwrap();
    let whole = solver.solve(&cube, &Control::new()).unwrap();
    let mut search = solver.begin(&cube).unwrap();
    let first = search.advance(&Control::new().with_node_limit(100)).unwrap();
    assert_eq!(first.status(), Status::Stopped(Stop::Nodes));
    let rest = search.advance(&Control::new()).unwrap();
    assert_eq!((rest.cost(), rest.counters().generated), (Some(7), whole.counters().generated));
}

#[test]
fn seeds_give_the_boards_that_the_release_gave() {
    let solver = solver("4x4", Settings::new());
    let mut random = Random::new(1);
    let boards = [(); 8].map(|()| solver.scramble_at(30, &mut random, &Control::new()).unwrap());
    assert_eq!(boards[0].to_string(), "0 6 2 11/1 5 14 4/9 10 8 7/13 15 12 3");
    // The release gave this one only when it searched with tables.
    assert_eq!(boards[7].to_string(), "5 1 3 6/9 0 4 2/11 12 15 8/13 7 10 14");
}

#[test]
fn auto_has_a_bound_even_with_an_inadmissible_heuristic() {
    let solver = solver("3x3", Settings::new().with_heuristic(HeuristicKind::LinearConflictPairs));
    let solve = |board: &str| solver.solve(&board.parse().unwrap(), &Control::new()).unwrap();
    assert!(solve("1 2 3/4 5 6/7 0 8").is_optimal());
    assert_eq!(solve("8 6 7/2 5 4/3 0 1").lower_bound(), 21);
}
