//! The built-in methods, through the solver.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use taquin::heuristics::{LinearConflict, Manhattan};
use taquin::search::{Learning, Lookahead, RealTime};
use taquin::{
    AlgorithmKind, Board, Cancel, Control, Error, Goal, Random, Settings, Shape, Solver,
    StateSpace, Status, Stop, Suite, replay,
};

fn solver(shape: &str, algorithm: AlgorithmKind, heuristic: &str) -> Solver {
    Solver::new(
        shape.parse().unwrap(),
        &Settings::new().with_algorithm(algorithm).with_heuristic(heuristic.parse().unwrap()),
    )
    .unwrap()
}

fn random_board(solver: &Solver, seed: u64) -> Board {
    solver.scramble(&mut Random::new(seed), &Control::new()).unwrap()
}

#[test]
fn boards_that_trap_other_solvers() {
    for (board, goal, length) in [
        ("0 8 7/6 5 4/3 2 1", "last", Some(28)),
        ("6 8 7/0 5 4/3 2 1", "last", Some(27)),
        ("1 0 2/3 4 5/6 7 8", "first", Some(1)),
        ("1 0 3/2 4 5/6 7 8", "last", None),
        ("1 0 3/2 4 5/6 7 8", "snail", Some(21)),
        ("7 2 4/5 0 6/8 3 1", "last", Some(20)),
        ("7 2 4/5 0 6/8 3 1", "first", Some(26)),
        ("7 2 4/5 0 6/8 3 1", "snail", None),
        ("1 2 3 7/12 8 15 4/13 10 11 5/9 6 14 0", "last", None),
        ("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0", "last", None),
        ("1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12", "last", Some(1)),
        ("1 2 3/4 5 6/7 8 0", "last", Some(0)),
    ] {
        let board: Board = board.parse().unwrap();
        let goal: Goal = goal.parse().unwrap();
        for algorithm in ["auto", "ida", "ida-classic", "astar", "bfs"] {
            for heuristic in [
                "auto",
                "hamming",
                "manhattan",
                "linear-conflict",
                "walking-distance",
                "pdb:1,2,3/4,5",
                "pdb-max:1,2/2,3",
            ] {
                let settings = Settings::new()
                    .with_goal(goal.clone())
                    .with_algorithm(algorithm.parse().unwrap());
                let solver = Solver::new(
                    board.shape(),
                    &settings.with_heuristic(heuristic.parse().unwrap()),
                )
                .unwrap();
                let outcome = solver.solve(&board, &Control::new()).unwrap();
                assert_eq!(outcome.cost(), length, "{board} {algorithm} {heuristic}");
                assert!(outcome.is_optimal() || outcome.status() == Status::Exhausted);
            }
        }
    }
    let error = taquin::solve(&"1 0 3/2 4 5/6 7 8".parse().unwrap()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the board cannot reach the goal, but it can reach the goal snail"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 40, ..Default::default() })]

    #[test]
    fn every_algorithm_replays_and_keeps_its_bounds(
        shape in prop::sample::select(&["2x2", "2x3", "4x2", "3x3"][..]),
        goal in prop::sample::select(Goal::named().collect::<Vec<_>>()),
        weight in 1.0..4.0,
        seed: u64,
    ) {
        let settings = Settings::new().with_goal(goal).with_seed(seed).with_weight(weight);
        let exact = Solver::new(shape.parse().unwrap(), &settings).unwrap();
        let board = random_board(&exact, seed);
        let control = Control::new().with_node_limit(3_000_000);
        let optimum = exact.solve(&board, &control).unwrap().cost().unwrap();
        for &algorithm in AlgorithmKind::ALL {
            let solver = Solver::new(board.shape(), &settings.clone().with_algorithm(algorithm).with_threads(1)).unwrap();
            let [outcome, again] = [(); 2].map(|()| solver.solve(&board, &control).unwrap());
            prop_assert_eq!((outcome.moves(), outcome.counters().generated), (again.moves(), again.counters().generated));
            prop_assert!(outcome.lower_bound() <= optimum);
            match outcome.moves() {
                Some(moves) => prop_assert_eq!(replay(solver.puzzle(), &board, moves).ok(), outcome.cost()),
                None => prop_assert!(matches!(algorithm, AlgorithmKind::RandomWalk | AlgorithmKind::Genetic), "{}", algorithm),
            }
            if algorithm == AlgorithmKind::WeightedAStar {
                prop_assert!(outcome.cost().unwrap() as f64 <= weight * outcome.lower_bound() as f64);
            }
        }
    }
}

#[test]
fn unknown_solvability_is_said_and_never_claimed() {
    let notices = std::sync::Arc::new(std::sync::Mutex::new(Vec::new()));
    let heard = notices.clone();
    let control = Control::new().with_node_limit(200_000).with_progress(move |progress| {
        if let taquin::Progress::Notice(notice) = progress {
            heard.lock().unwrap().push(notice.to_owned());
        }
    });
    // Both moves keep the blank's colour, and neither parity nor a short search sees that.
    let solver = Solver::new(
        "5x5".parse().unwrap(),
        &Settings::new().with_moves("UL,UR,DL,DR".parse().unwrap()),
    )
    .unwrap();
    let mut board = solver.puzzle().random_walk(500, &mut Random::new(1)).tiles().to_vec();
    let movable: Vec<usize> = (0..25).step_by(2).filter(|&cell| board[cell] != 0).collect();
    board.swap(movable[0], movable[1]);
    let outcome =
        solver.solve(&Board::new(solver.puzzle().shape(), board).unwrap(), &control).unwrap();
    assert_eq!(outcome.status(), Status::Stopped(Stop::Nodes));
    assert!(notices.lock().unwrap()[0].contains("not known"));
}

#[test]
fn repeated_lrta_trials_become_optimal() {
    let exact = solver("2x4", AlgorithmKind::Auto, "auto");
    let puzzle = exact.puzzle();
    let control = Control::new();
    let heuristic = Manhattan::new(puzzle);
    for seed in 0..6 {
        let board = puzzle.random_walk(18, &mut Random::new(seed));
        let mut agent =
            RealTime::new(Learning::Lrta, Lookahead::new(1 + seed as usize % 3).unwrap())
                .agent(puzzle, &heuristic);
        let costs: Vec<_> = (0..1500).map(|_| agent.trial(&board, &control).cost()).collect();
        assert_eq!(costs[1490..], [exact.solve(&board, &control).unwrap().cost(); 10]);
    }
}

#[test]
fn every_algorithm_obeys_limits_of_zero() {
    let cancel = Cancel::new();
    cancel.cancel();
    for &algorithm in AlgorithmKind::ALL {
        let solver = solver("5x5", algorithm, "auto");
        let board = random_board(&solver, 1);
        for (control, stop) in [
            (Control::new().with_node_limit(0), Stop::Nodes),
            (Control::new().with_time_limit(Duration::ZERO), Stop::Time),
            (Control::new().with_memory_limit(0), Stop::Memory),
            (Control::new().with_cancel(&cancel), Stop::Cancelled),
        ] {
            let outcome = solver
                .solve(
                    &board,
                    &control.with_node_limit(if stop == Stop::Nodes { 0 } else { 100_000 }),
                )
                .unwrap();
            assert_eq!(outcome.stop(), Some(stop), "{algorithm}");
            assert_eq!(
                outcome.solution().is_some(),
                algorithm == AlgorithmKind::Auto,
                "{algorithm}"
            );
        }
    }
}

#[test]
fn a_stopped_auto_has_an_answer_and_a_true_bound() {
    let solver = Solver::new(
        "5x5".parse().unwrap(),
        &Settings::new().with_goal(Goal::First).with_threads(1),
    )
    .unwrap();
    for (instance, nodes) in
        Suite::KorfFelner50.instances().iter().zip([1, 50, 3000, 100_000, 1_000_000])
    {
        let outcome =
            solver.solve(&instance.board, &Control::new().with_node_limit(nodes)).unwrap();
        assert_eq!(
            replay(solver.puzzle(), &instance.board, outcome.moves().unwrap()).ok(),
            outcome.cost()
        );
        assert!(
            !outcome.is_optimal()
                && outcome.lower_bound() > 50
                && Some(outcome.lower_bound()) <= instance.length
        );
        assert!(outcome.counters().generated < nodes + 2000);
    }
    let large = self::solver("20x20", AlgorithmKind::Auto, "auto");
    let board = random_board(&large, 1);
    let outcome = large.solve(&board, &Control::new().with_node_limit(10_000)).unwrap();
    assert_eq!(replay(large.puzzle(), &board, outcome.moves().unwrap()).ok(), outcome.cost());
}

#[test]
fn hints_that_improve_on_the_last_one_reach_the_goal() {
    let solver = solver("6x6", AlgorithmKind::Auto, "auto");
    let control = Control::new().with_node_limit(3000);
    let mut board = random_board(&solver, 2);
    let mut hint = solver.solve(&board, &control).unwrap().moves().unwrap().to_vec();
    while let Some((&first, rest)) = hint.split_first() {
        board = solver.puzzle().child(&board, first);
        let better = solver.improve(&board, rest, &control).unwrap().moves().unwrap().to_vec();
        assert!(better.len() <= rest.len());
        hint = better;
    }
    assert_eq!(&board, solver.puzzle().goal());
    assert!(matches!(
        solver.improve(&random_board(&solver, 2), &[], &control),
        Err(Error::Replay(_))
    ));
}

#[test]
fn a_scramble_has_the_distance_that_was_asked_for() {
    let mut random = Random::new(1);
    let control = Control::new();
    for (shape, distances) in
        [("3x3", [0, 1, 17, 31]), ("3x4", [0, 1, 22, 41]), ("6x6", [2, 3, 20, 25])]
    {
        let scrambler = solver(shape, AlgorithmKind::Auto, "auto");
        let checker = solver(shape, AlgorithmKind::AStar, "linear-conflict");
        for distance in distances {
            let board = scrambler.scramble_at(distance, &mut random, &control).unwrap();
            assert_eq!(checker.solve(&board, &control).unwrap().cost(), Some(distance));
        }
    }
    let mut refusal = |shape, distance, control| {
        solver(shape, AlgorithmKind::Auto, "auto")
            .scramble_at(distance, &mut random, control)
            .unwrap_err()
    };
    assert!(matches!(refusal("3x3", 32, &control), Error::NoSuchDistance { most: 31, .. }));
    assert!(matches!(refusal("4x4", 81, &control), Error::NoSuchDistance { most: 80, .. }));
    let limited = control.clone().with_node_limit(1000);
    assert!(matches!(
        refusal("5x5", 120, &limited),
        Error::DistanceNotFound { stop: Stop::Nodes, .. }
    ));
}

#[test]
fn misuse_is_an_error() {
    let shape = Shape::new(3, 3).unwrap();
    for settings in [
        Settings::new().with_weight(f64::NAN),
        Settings::new().with_depth(0),
        Settings::new().with_beam_width(0),
        Settings::new().with_algorithm(AlgorithmKind::AStar).with_all_solutions(true),
        Settings::new().with_algorithm(AlgorithmKind::RowFirst).with_moves("U,D".parse().unwrap()),
        Settings::new().with_goal("1 2/3 0".parse::<Board>().unwrap()),
    ] {
        assert!(Solver::new(shape, &settings).is_err());
    }
    let outcome = solver("3x3", AlgorithmKind::Auto, "auto")
        .solve(&"1 2/0 3".parse().unwrap(), &Control::new());
    assert_eq!(outcome.unwrap_err().to_string(), "the board is 2x2, but the goal is 3x3");
    let diagonal = Settings::new().with_moves("U,D,L,R,UL".parse().unwrap());
    assert!(LinearConflict::new(&diagonal.puzzle(shape).unwrap()).is_err());
}
