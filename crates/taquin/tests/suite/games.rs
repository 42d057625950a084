//! Checked moves, hints and scrambles by difficulty, held to exhaustive search.

use taquin::rules::{Costs, SlideMetric};
use taquin::tables::DistanceTable;
use taquin::{
    AlgorithmKind, BlankMove, Board, Control, Cost, Error, Hints, Level, MoveError, MoveSet,
    Random, Settings, SlidingPuzzle, Solver, StateSpace,
};

fn solver(shape: &str, settings: Settings) -> Solver {
    Solver::new(shape.parse().unwrap(), &settings.with_threads(1)).unwrap()
}

fn nodes(count: u64) -> Control {
    Control::new().with_node_limit(count)
}

fn optimum(solver: &Solver, board: &Board) -> Cost {
    let outcome = solver.solve(board, &Control::new()).unwrap();
    assert!(outcome.is_optimal());
    outcome.lower_bound()
}

#[test]
fn a_checked_move_is_made_exactly_when_it_is_legal() {
    let mut random = Random::new(1);
    let usual = solver("3x4", Settings::new());
    for moves in MoveSet::all() {
        let puzzle = SlidingPuzzle::new(usual.puzzle().goal().clone(), moves);
        let before = usual.scramble(&mut random, &Control::new()).unwrap();
        for mv in BlankMove::ALL {
            let mut board = before.clone();
            let result = puzzle.try_apply(&mut board, mv);
            assert_eq!(result.is_ok(), puzzle.moves(&before).any(|legal| legal == mv));
            let Ok(slid) = result else {
                assert_eq!(board, before);
                continue;
            };
            assert_eq!(board, puzzle.child(&before, mv));
            assert_eq!([before.tiles()[slid.from], board.tiles()[slid.to]], [slid.tile; 2]);
        }
    }
    let mut other: Board = "1 2 3/4 5 6/7 8 9/10 0 11".parse().unwrap();
    assert_eq!(usual.puzzle().try_apply(&mut other, BlankMove::Up), Err(MoveError::OtherShape));
    assert_eq!(usual.puzzle().moves_for_tap(&other, 9), []);
}

#[test]
fn a_tap_slides_a_line_and_never_wraps_round() {
    let board = "1 2 3/4 5 0/7 8 6".parse().unwrap();
    let taps = |moves: &str| {
        let solver = solver("3x3", Settings::new().with_moves(moves.parse().unwrap()));
        let tap = |cell| solver.puzzle().moves_for_tap(&board, cell);
        Vec::from_iter(
            (0..10).map(|cell| String::from_iter(tap(cell).iter().map(ToString::to_string))),
        )
    };
    assert_eq!(taps("U,D,L,R"), ["", "", "U", "LL", "L", "", "", "", "D", ""]);
    assert_eq!(taps("D,R,UL"), ["", "UL", "", "", "", "", "", "", "D", ""]);
}

#[test]
fn hints_keep_true_bounds_whatever_the_player_does() {
    for settings in [
        Settings::new(),
        Settings::new().with_costs(Costs::Heavy),
        Settings::new().with_metric(SlideMetric::Multi),
        Settings::new().with_moves("U,D,L,R,UL".parse().unwrap()),
    ] {
        let judge = solver("2x4", settings.clone().with_algorithm(AlgorithmKind::AStar));
        let mut hints = Hints::new(solver("2x4", settings));
        let mut random = Random::new(2);
        let mut board = judge.scramble(&mut random, &Control::new()).unwrap();
        for _ in 0..150 {
            let budget = nodes([0, 30, 100_000][random.index(3)]);
            let hint = hints.think(&board, &budget).unwrap();
            assert!(hint.moves().is_some() || judge.puzzle().move_set().has_diagonals());
            let plan = hint.moves().unwrap_or_default();
            assert_eq!(judge.replay(&board, plan).ok(), hint.cost());
            assert!(hint.lower_bound() <= optimum(&judge, &board), "{board}");
            assert_eq!(hint.contradiction(), None);
            for &mv in plan.iter().take(random.index(3)) {
                judge.puzzle().try_apply(&mut board, mv).unwrap();
            }
            for _ in 0..random.index(4) {
                let legal = Vec::from_iter(judge.puzzle().moves(&board));
                board = judge.puzzle().child(&board, random.choose(&legal).unwrap());
            }
        }
    }
}

#[test]
fn following_hints_leaves_less_to_do_and_a_stray_costs_only_its_undoing() {
    let mut hints = Hints::new(solver("6x6", Settings::new()));
    let puzzle = hints.solver().puzzle().clone();
    let mut random = Random::new(3);
    let mut board = puzzle.random_board(&mut random).unwrap();
    let mut most = Cost::MAX;
    while most > 0 {
        let hint = hints.think(&board, &nodes(500)).unwrap();
        assert!(hint.cost().unwrap() <= most);
        let Some(&[next, ..]) = hint.moves() else { break };
        most = hint.cost().unwrap();
        if random.below(10) == 0 {
            for mv in puzzle.moves_for_tap(&board, random.index(36)) {
                puzzle.try_apply(&mut board, mv).unwrap();
                most += 1;
            }
        } else {
            puzzle.try_apply(&mut board, next).unwrap();
            most -= 1;
        }
    }
    assert_eq!(&board, puzzle.goal());
}

#[test]
fn hints_improve_over_frames_and_keep_that_through_an_undo() {
    let mut hints = Hints::new(solver("6x6", Settings::new()));
    let start = hints.solver().puzzle().random_board(&mut Random::new(4)).unwrap();
    let first = hints.think(&start, &nodes(0)).unwrap();
    let last = (0..100).map(|_| hints.think(&start, &nodes(10_000)).unwrap()).last().unwrap();
    let length = last.cost().unwrap();
    assert!(3 * length < 2 * first.cost().unwrap());
    let next = hints.solver().puzzle().child(&start, last.moves().unwrap()[0]);
    assert_eq!(hints.think(&next, &nodes(0)).unwrap().cost(), Some(length - 1));
    assert_eq!(hints.think(&start, &nodes(0)).unwrap().cost(), Some(length));
    assert!(hints.think(&"1 2/3 0".parse().unwrap(), &nodes(0)).is_err());
}

#[cfg(feature = "cube")]
#[test]
fn cube_hints_survive_a_stray_and_end_solved() {
    use taquin::cube::{Cube, CubeAlgorithmKind, CubeHints, CubeSolver, RubiksCube, Turn};

    let solver = CubeSolver::new().with_algorithm(CubeAlgorithmKind::TwoPhase).with_threads(1);
    let mut hints = CubeHints::new(solver);
    let mut random = Random::new(5);
    let mut cube = Cube::random(&mut random);
    let mut most = Cost::MAX;
    for turn_number in 0.. {
        let hint = hints.think(&cube, &nodes(100)).unwrap();
        assert_eq!(taquin::replay(&RubiksCube, &cube, hint.moves().unwrap()).ok(), hint.cost());
        assert!(hint.cost().unwrap() <= most);
        let Some(&[next, ..]) = hint.moves() else { break };
        let is_stray = turn_number % 5 == 4;
        let stray = random.choose(&Vec::from_iter(Turn::all())).unwrap();
        cube = cube.turned(if is_stray { stray } else { next });
        most = if is_stray { hint.cost().unwrap() + 1 } else { hint.cost().unwrap() - 1 };
    }
    assert_eq!(cube, Cube::SOLVED);
}

#[test]
fn a_scramble_lies_in_its_range_and_between_its_bounds() {
    let mut random = Random::new(6);
    for (shape, settings, distances) in [
        ("3x3", Settings::new(), 29..=40),
        ("3x4", Settings::new(), 0..=0),
        ("3x4", Settings::new(), 41..=41),
        ("3x4", Settings::new(), 10..=30),
        ("3x4", Settings::new(), 38..=39),
        ("3x4", Settings::new().with_goal(taquin::Goal::Snail), 31..=31),
        ("3x4", Settings::new().with_moves("U,D,L,R,UL".parse().unwrap()), 14..=16),
        ("3x3", Settings::new().with_costs(Costs::Heavy), 40..=50),
        ("3x3", Settings::new().with_metric(SlideMetric::Multi), 12..=13),
    ] {
        let judge = solver(shape, settings.clone().with_algorithm(AlgorithmKind::IdaClassic));
        let solver = solver(shape, settings);
        for control in [Control::new(), nodes(1 << 40)].iter().cycle().take(6) {
            let scramble =
                solver.scramble_between(distances.clone(), &mut random, control).unwrap();
            let upper = judge.replay(&scramble.board, scramble.solution.moves()).unwrap();
            assert_eq!(upper, scramble.solution.cost());
            assert!((scramble.lower_bound..=upper).contains(&optimum(&judge, &scramble.board)));
            assert!(distances.contains(&scramble.lower_bound) && distances.contains(&upper));
        }
    }
}

#[test]
fn every_level_is_proved_on_every_size_with_no_search() {
    for shape in ["2x2", "2x3", "3x3", "3x4", "4x4", "5x5", "2x20", "10x10", "50x3", "40x40"] {
        let solver = solver(shape, Settings::new());
        for level in [Level::Easy, Level::Medium, Level::Hard] {
            let distances = level.distances(solver.puzzle().shape());
            let scramble =
                solver.scramble_between(distances.clone(), &mut Random::new(7), &nodes(0)).unwrap();
            let upper = solver.replay(&scramble.board, scramble.solution.moves()).unwrap();
            assert!(distances.contains(&scramble.lower_bound), "{level} {shape}");
            assert!(distances.contains(&upper));
        }
    }
}

#[test]
fn levels_count_in_the_mean_manhattan_distance() {
    use taquin::{Heuristic, Ranked, heuristics::Manhattan};

    let puzzle = solver("3x3", Settings::new()).puzzle().clone();
    let table = DistanceTable::build(puzzle.clone(), &Control::new()).unwrap();
    let manhattan = Manhattan::new(&puzzle);
    let boards = (0..puzzle.size().unwrap()).filter_map(|rank| puzzle.unrank(rank));
    let sum: Cost = boards.map(|board| manhattan.evaluate(&puzzle, &board).cost).sum();
    assert_eq!(*Level::Medium.distances(puzzle.shape()).end(), sum / table.distribution().total());
}

#[test]
fn an_unproved_scramble_has_true_bounds_and_an_impossible_one_is_an_error() {
    let large = solver("7x7", Settings::new());
    let scramble = large.scramble_between(200..=204, &mut Random::new(8), &nodes(1000)).unwrap();
    assert_eq!(large.replay(&scramble.board, scramble.solution.moves()), Ok(204));
    assert!((100..200).contains(&scramble.lower_bound));
    for settings in
        [Settings::new().with_costs(Costs::Heavy), Settings::new().with_metric(SlideMetric::Multi)]
    {
        let variant = solver("3x3", settings);
        let scramble = variant.scramble_between(15..=20, &mut Random::new(8), &nodes(1)).unwrap();
        let upper = variant.replay(&scramble.board, scramble.solution.moves()).unwrap();
        assert!(0 < scramble.lower_bound && upper <= 20);
        assert!((scramble.lower_bound..=upper).contains(&optimum(&variant, &scramble.board)));
    }
    let between = |solver: &Solver, distances| {
        solver.scramble_between(distances, &mut Random::new(8), &nodes(100_000))
    };
    let small = solver("4x4", Settings::new());
    assert!(matches!(between(&small, 81..=90), Err(Error::NoSuchDistance { most: 80, .. })));
    assert!(matches!(between(&large, 1500..=1600), Err(Error::DistanceNotFound { .. })));
    assert!(matches!(between(&large, Cost::MAX..=Cost::MAX), Err(Error::DistanceNotFound { .. })));
}

#[test]
fn a_limit_leaves_a_long_walk_as_it_stands_and_a_cancel_is_an_error() {
    let solver = solver("80x80", Settings::new());
    let between = |level: Level, control: &Control| {
        solver.scramble_between(
            level.distances(solver.puzzle().shape()),
            &mut Random::new(9),
            control,
        )
    };
    let scramble = between(Level::Medium, &nodes(1)).unwrap();
    assert_eq!(solver.replay(&scramble.board, scramble.solution.moves()), Ok(131_071));
    assert!((60_000..131_071).contains(&scramble.lower_bound));
    let cancel = taquin::Cancel::new();
    cancel.cancel();
    for level in [Level::Medium, Level::Hard] {
        let result = between(level, &Control::new().with_cancel(&cancel));
        assert!(matches!(result, Err(Error::Stopped(taquin::Stop::Cancelled))));
    }
}

#[test]
fn a_range_from_zero_gives_a_scramble_under_other_rules() {
    let solver = solver("3x3", Settings::new().with_metric(SlideMetric::Multi));
    let distance = |distances, seed| {
        let scramble = solver.scramble_between(distances, &mut Random::new(seed), &Control::new());
        scramble.unwrap().lower_bound
    };
    assert!((0..10).all(|seed| (1..=20).contains(&distance(0..=20, seed))));
    assert_eq!(distance(0..=0, 0), 0);
    let hurried = solver.scramble_between(0..=20, &mut Random::new(0), &nodes(1)).unwrap();
    assert!(!solver.is_solved(&hurried.board));
}

#[test]
fn hints_follow_a_board_that_is_read_from_its_labels() {
    let picture: taquin::Picture =
        "A A A A A/B B B B B/C C C C C/D D D D D/E E E E 0".parse().unwrap();
    let mut hints = Hints::new(solver(
        "5x5",
        Settings::new().with_goal(taquin::Goal::Picture(picture.clone())),
    ));
    let puzzle = hints.solver().puzzle().clone();
    let mut random = Random::new(10);
    let mut board = puzzle.random_board(&mut random).unwrap();
    let mut most = hints.think(&board, &nodes(200_000)).unwrap().cost().unwrap();
    while most > 0 {
        board = picture.board(&picture.text(&board)).unwrap();
        let hint = hints.think(&board, &nodes(0)).unwrap();
        assert!(hint.cost().unwrap() <= most);
        let Some(&[next, ..]) = hint.moves() else { break };
        let is_stray = random.below(5) == 0;
        let stray = random.choose(&Vec::from_iter(puzzle.moves(&board))).unwrap();
        board = puzzle.child(&board, if is_stray { stray } else { next });
        most = if is_stray { hint.cost().unwrap() + 1 } else { hint.cost().unwrap() - 1 };
    }
    assert!(hints.solver().is_solved(&board));
}

#[test]
fn a_solver_judges_a_board_by_its_looks() {
    let swapped = "2 1 3/4 5 6/7 8 0".parse().unwrap();
    let verdict = |goal: &str| {
        let solver =
            solver("3x3", Settings::new().with_goal(goal.parse::<taquin::Goal>().unwrap()));
        (solver.is_solved(&swapped), solver.is_solvable(&swapped))
    };
    assert_eq!(verdict("last"), (false, Some(false)));
    assert_eq!(verdict("A A B/C D E/F G 0"), (true, Some(true)));
    assert_eq!(verdict("A B C/D E F/G G 0"), (false, Some(true)));
}
