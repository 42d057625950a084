//! Slides, costs and pictures, through the solver.

use taquin::compare::{Comparison, Problem};
use taquin::rules::{Costs, SlideMetric};
use taquin::*;

fn slides() -> Settings {
    Settings::new().with_metric(SlideMetric::Multi)
}

fn picture(text: &str) -> (Picture, Settings) {
    let picture: Picture = text.parse().unwrap();
    (picture.clone(), Settings::new().with_goal(picture))
}

/// A solvable board under each kind of rules.
fn cases() -> Vec<(Settings, Board)> {
    let (picture, alike) = picture("A A B/C B 0");
    let board: Board = "4 1 5/0 3 2".parse().unwrap();
    vec![
        (Settings::new(), board.clone()),
        (slides(), board.clone()),
        (Settings::new().with_costs(Costs::Heavy), board.clone()),
        (Settings::new().with_costs(Costs::Inverse), board),
        (alike.clone(), picture.board("B A 0/A C B").unwrap()),
        (alike.with_metric(SlideMetric::Multi), picture.board("A A B/B C 0").unwrap()),
    ]
}

#[test]
fn every_algorithm_works_under_every_rule() {
    use AlgorithmKind::*;
    let control = Control::new().with_node_limit(5_000_000);
    for (settings, board) in cases() {
        let solver = |settings: Settings| Solver::new(board.shape(), &settings).unwrap();
        let solve = |settings| solver(settings).solve(&board, &control).unwrap();
        let best = solve(settings.clone().with_algorithm(BidirectionalBfs)).cost().unwrap();
        let plain = AlgorithmKind::ALL.iter().map(|&algorithm| (algorithm, false));
        for (algorithm, pathmax) in plain.chain([(AStar, true), (Ida, true)]) {
            let outcome = solve(settings.clone().with_algorithm(algorithm).with_pathmax(pathmax));
            let replayed = solver(settings.clone()).replay(&board, outcome.moves().unwrap());
            assert_eq!(replayed.ok(), outcome.cost(), "{algorithm}");
            assert!(outcome.lower_bound() <= best && outcome.cost() >= Some(best), "{algorithm}");
            match algorithm {
                Auto | Ida | IdaClassic | AStar | Bae | Ara | Bts => {
                    assert!(outcome.is_optimal(), "{algorithm}")
                }
                WeightedAStar | Focal | Ees => {
                    assert!(outcome.cost() <= Some(2 * outcome.lower_bound()))
                }
                _ => {}
            }
        }
    }
}

#[test]
fn bae_is_optimal_with_one_way_moves() {
    let settings = Settings::new().with_moves("U,R,DL,L".parse().unwrap());
    let solver = |algorithm| {
        Solver::new("3x3".parse().unwrap(), &settings.clone().with_algorithm(algorithm)).unwrap()
    };
    let [bae, bfs] = [AlgorithmKind::Bae, AlgorithmKind::Bfs].map(solver);
    for seed in 0..20 {
        let board = bae.puzzle().random_walk(25, &mut Random::new(seed));
        let outcome = bae.solve(&board, &Control::new()).unwrap();
        assert_eq!(outcome.cost(), bfs.solve(&board, &Control::new()).unwrap().cost());
        assert!(outcome.is_optimal());
    }
}

#[test]
fn a_pair_of_alike_tiles_makes_a_swap_solvable() {
    let solve = |goal, board| {
        let (picture, settings) = picture(goal);
        let solver = Solver::new(picture.goal().shape(), &settings).unwrap();
        solver.solve(&picture.board(board).unwrap(), &Control::new()).unwrap().status()
    };
    assert_eq!(
        solve("R A T E/Y O U R/M I N D/P A L 0", "R A T E/Y O U R/M I N D/P L A 0"),
        Status::Solved
    );
    assert_eq!(solve("C A T/D O 0", "A C T/D O 0"), Status::Exhausted);
}

#[test]
fn a_stopped_search_of_a_large_board_has_an_answer() {
    let (_, stripes) =
        picture("1 1 1 1 1 1/2 2 2 2 2 2/3 3 3 3 3 3/4 4 4 4 4 4/5 5 5 5 5 5/6 6 6 6 6 0");
    for settings in [slides(), Settings::new().with_costs(Costs::Inverse), stripes] {
        let solver = Solver::new("6x6".parse().unwrap(), &settings).unwrap();
        let board = solver.scramble(&mut Random::new(1), &Control::new()).unwrap();
        let outcome = solver.solve(&board, &Control::new().with_node_limit(50_000)).unwrap();
        assert_eq!(solver.replay(&board, outcome.moves().unwrap()).ok(), outcome.cost());
        assert!((1..outcome.cost().unwrap()).contains(&outcome.lower_bound()));
    }
}

#[test]
fn a_scramble_has_the_cost_that_was_asked_for() {
    for (settings, cost) in [(slides(), 17), (Settings::new().with_costs(Costs::Heavy), 77)] {
        let solver = Solver::new("3x3".parse().unwrap(), &settings).unwrap();
        let board = solver.scramble_at(cost, &mut Random::new(1), &Control::new()).unwrap();
        assert_eq!(solver.solve(&board, &Control::new()).unwrap().cost(), Some(cost));
    }
}

#[test]
fn a_comparison_counts_in_the_metric() {
    let instance = Instance::new("a", "0 1 2/4 5 3/7 8 6".parse().unwrap());
    for (settings, expected) in
        [(slides(), (2, 2)), (Settings::new().with_costs(Costs::Heavy), (4, 12))]
    {
        let problems = [Problem::of_instance(&instance, &settings).unwrap()];
        let run = |settings| {
            Comparison::new().with_built_in(settings).unwrap().run(
                &problems,
                &Control::new(),
                |_, _| Ok(()),
            )
        };
        let report = run(&settings).unwrap();
        let row = &report.rows()[0];
        assert_eq!((row.length.zip(row.cost), &row.fault), (Some(expected), &None));
        assert!(run(&Settings::new()).is_err());
    }
}

#[test]
fn settings_that_cannot_hold_are_refused() {
    let board: Board = "1 2 3/4 0 5".parse().unwrap();
    let solve =
        |settings: Settings| Solver::new(board.shape(), &settings)?.solve(&board, &Control::new());
    for (settings, cause) in [
        (slides().with_costs(Costs::Heavy), "each slide costs 1"),
        (slides().with_heuristic(HeuristicKind::LinearConflict), "not slides"),
        (slides().with_heuristic(HeuristicKind::WalkingDistance), "plain rules"),
        (slides().with_moves("U,L,DR".parse().unwrap()), "U,D,L,R"),
        (Settings::new().with_costs(Costs::List(vec![1, 2])), "5 different tiles"),
        (Settings::new().with_costs(Costs::List(vec![1, 2, 0, 4, 5])), "not 0"),
        (picture("A B C/D E 0").1.with_costs(Costs::Heavy), "numbered tiles"),
        (Settings::new().with_pathmax(true), "pathmax"),
        (
            slides().with_heuristic("pdb:1,2".parse().unwrap()).with_reflected_patterns(true),
            "reflected",
        ),
    ] {
        let message = solve(settings).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(slides().puzzle(board.shape()).is_err());
    for text in ["1/2,1/3,1", "1,2,,3", "0.5,1"] {
        assert!(text.parse::<Costs>().is_err(), "{text}");
    }
    assert_eq!("[1, 2 3;4]".parse::<Costs>().unwrap(), Costs::List(vec![1, 2, 3, 4]));
}

#[test]
fn pictures_are_read_as_people_write_them() {
    let (picture, _) = picture("B A T/A X _");
    for text in [
        "T A B/A 0 X",
        "TAB/A_X",
        "T,A,B,A,,X",
        "T\tA\tB\r\nA\t\tX\r\n",
        "[['T','A','B'], ['A','_','X']]",
        "# one\nT;A;B;;\nA;;X;;",
    ] {
        assert_eq!(picture.text(&picture.board(text).unwrap()), "T A B/A 0 X", "{text}");
    }
    for (text, cause) in [
        ("T A B/Q 0 X", "no tile \"Q\""),
        ("T T B/A 0 X", "more often"),
        ("T A/B A/0 X", "2 cells"),
        ("T A B", "ends after"),
    ] {
        let message = picture.board(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(picture.to_string().parse::<Goal>(), Ok(picture.into()));

    let top_row: Picture = "1 2 3/x x x/x x 0".parse().unwrap();
    assert_eq!(top_row.text(&top_row.board("8 6 7/2 5 4/3 0 1").unwrap()), "x x x/2 x x/3 0 1");
    assert_eq!("1 2 3/x ? x/? ? 0".parse(), Ok(top_row.clone()));
    assert_eq!(top_row.board("08 06 07/02 05 04/03 00 01"), top_row.board("867/254/301"));
    assert!(top_row.board("8 6 7/2 5 4/3 9 1").unwrap_err().to_string().contains("the blank"));
    let table = Reader::new().instances("board,goal\n2 2/1 0,1 2/2 0\n").unwrap();
    assert_eq!(table[0].goal.as_ref().unwrap().text(&table[0].board), "2 2/1 0");
}

#[test]
fn a_label_stays_text_in_an_animation() {
    let (picture, settings) = picture("<b> &/& 0");
    let solver = Solver::new(picture.goal().shape(), &settings).unwrap();
    let svg = solver.animate(picture.goal(), &[], "").unwrap();
    assert!(svg.contains(">&lt;b&gt;</text>") && svg.contains(">&amp;</text>"));
}

#[test]
fn the_solvers_puzzle_knows_that_tiles_look_alike() {
    let control = Control::new();
    for goal in ["A A B/C B 0", "A A/B 0", "A B/C 0", "A B A/0 C D"] {
        let (picture, settings) = picture(goal);
        let solver = Solver::new(picture.goal().shape(), &settings).unwrap();
        let puzzle = solver.puzzle();
        let truth = tables::DistanceTable::build(puzzle.clone(), &control).unwrap();
        let mut random = Random::new(2);
        for _ in 0..40 {
            let mut tiles = picture.goal().tiles().to_vec();
            random.shuffle(&mut tiles);
            let board = Board::new(puzzle.shape(), tiles).unwrap();
            let cost = solver.solve(&board, &control).unwrap().cost();
            assert_eq!(truth.distance(&board), cost, "{board} for {goal}");
            assert_ne!(puzzle.is_solvable(&board), Some(cost.is_none()), "{board} for {goal}");
            assert_eq!(puzzle.is_goal(&board), cost == Some(0));
        }
    }
}

#[test]
fn cheap_tiles_beside_dear_ones_take_little_memory() {
    let control = Control::new().with_memory_limit(200 << 20).with_node_limit(200_000_000);
    let costs: Costs = "1,1,1,10000000,10000000".parse().unwrap();
    let settings = Settings::new().with_costs(costs).with_threads(1);
    let board: Board = "4 5 0/1 2 3".parse().unwrap();
    let solve = |settings: &Settings| {
        Solver::new(board.shape(), settings).unwrap().solve(&board, &control).unwrap()
    };
    let expected = solve(&settings.clone().with_algorithm(AlgorithmKind::AStar));
    // The first has exact costs; the second goes over to A*.
    for heuristic in [HeuristicKind::Auto, HeuristicKind::Manhattan] {
        let outcome = solve(&settings.clone().with_heuristic(heuristic));
        assert!(outcome.is_optimal() && outcome.cost() == expected.cost());
        assert!(outcome.counters().memory < 100 << 20, "{:?}", outcome.counters());
    }
    let by_ida = solve(&settings.with_algorithm(AlgorithmKind::Ida));
    assert!(by_ida.is_optimal() && by_ida.cost() == expected.cost());
}
