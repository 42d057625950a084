//! Searches that are saved, or shared between ranks, against unbroken ones.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use taquin::rules::{Costs, SlideMetric};
use taquin::solving::{Checkpoint, CheckpointError};
use taquin::*;
use tempfile::tempdir;

/// Korf's instance 12.
const KORF_12: &str = "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15";

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(16),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// One for each kernel and kind of costs, with a shape that gives it some work.
fn kinds() -> Vec<(&'static str, Settings)> {
    let ida = |heuristic: &str| {
        Settings::new()
            .with_algorithm(AlgorithmKind::Ida)
            .with_heuristic(heuristic.parse().unwrap())
    };
    vec![
        ("3x4", ida("manhattan")),
        ("3x4", ida("linear-conflict")),
        ("3x4", ida("zpdb:1,2,3/4,5,6/7,8,9")),
        ("3x4", Settings::new().with_heuristic(HeuristicKind::Manhattan)),
        ("3x3", ida("manhattan").with_costs(Costs::Heavy)),
        ("3x3", ida("manhattan").with_costs(Costs::Inverse)),
        ("3x3", ida("manhattan").with_metric(SlideMetric::Multi)),
        ("3x3", ida("hamming").with_moves("U,D,L,R,UL".parse().unwrap())),
    ]
}

fn answer(outcome: &Outcome<BlankMove>, all: bool) -> (Option<Cost>, bool, Vec<String>) {
    let listed = outcome.solutions().iter().filter(|_| all);
    let mut solutions: Vec<_> = listed.map(|it| format!("{:?}", it.moves())).collect();
    solutions.sort();
    (outcome.cost(), outcome.is_optimal(), solutions)
}

/// As a new process would: nothing is kept but the file.
fn go_on(path: &Path, settings: &Settings, board: &Board, nodes: u64) -> Outcome<BlankMove> {
    let checkpoint = Checkpoint::open(path).unwrap();
    let search = Solver::new(board.shape(), settings).unwrap().begin(board).unwrap();
    let mut search = search.with_checkpoint(&checkpoint).unwrap();
    search.advance(&Control::new().with_node_limit(nodes)).unwrap()
}

/// The leader's outcome.
fn shared(
    ranks: usize,
    path: Option<&Path>,
    settings: &Settings,
    board: &Board,
    control: &Control,
) -> Outcome<BlankMove> {
    thread::scope(|scope| {
        let run = |cluster: solving::Cluster| {
            let search = Solver::new(board.shape(), settings).unwrap().begin(board).unwrap();
            let mut search = search.with_cluster(&cluster).unwrap();
            if let Some(path) = path.filter(|_| cluster.is_leader()) {
                search = search.with_checkpoint(&Checkpoint::open(path).unwrap()).unwrap();
            }
            search.advance(control).unwrap()
        };
        let mut clusters = taquin::solving::Cluster::in_one_process(ranks);
        for helper in clusters.split_off(1) {
            scope.spawn(move || assert_eq!(run(helper).cost(), None));
        }
        run(clusters.remove(0))
    })
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn a_search_that_is_stopped_anywhere_ends_as_an_unbroken_one(
        (shape, settings) in proptest::sample::select(kinds()),
        all: bool,
        seed: u64,
        stops in proptest::collection::vec((0.0..0.4, 1..4usize), 1..8),
    ) {
        let settings = settings.with_all_solutions(all);
        let solver = Solver::new(shape.parse().unwrap(), &settings).unwrap();
        let board = solver.puzzle().random_walk(150, &mut Random::new(seed));
        let unbroken = solver.solve(&board, &Control::new()).unwrap();
        let folder = tempdir().unwrap();
        let path = folder.path().join("search");
        let mut bound = 0;
        for (share, threads) in stops {
            let nodes = (share * unbroken.counters().generated as f64) as u64;
            let so_far = go_on(&path, &settings.clone().with_threads(threads), &board, nodes);
            prop_assert!(bound <= so_far.lower_bound() && Some(so_far.lower_bound()) <= unbroken.cost());
            bound = so_far.lower_bound();
        }
        let resumed = go_on(&path, &settings, &board, u64::MAX);
        prop_assert_eq!(answer(&resumed, all), answer(&unbroken, all));
        prop_assert_eq!(solver.replay(&board, resumed.moves().unwrap()).ok(), unbroken.cost());
    }
}

fn plain_ida() -> Settings {
    let settings = Settings::new().with_goal(Goal::First).with_algorithm(AlgorithmKind::Ida);
    settings.with_heuristic(HeuristicKind::Manhattan).with_threads(1)
}

#[test]
fn saved_work_is_not_done_again() {
    let settings = plain_ida().with_all_solutions(true);
    let board = KORF_12.parse().unwrap();
    let folder = tempdir().unwrap();
    let whole = go_on(&folder.path().join("whole"), &settings, &board, u64::MAX);
    let tenth = whole.counters().generated / 10;
    let path = folder.path().join("parts");
    for _ in 0..11 {
        go_on(&path, &settings, &board, tenth);
    }
    let last = go_on(&path, &settings, &board, tenth);
    assert_eq!(answer(&last, true), answer(&whole, true));
    assert!(last.stop().is_none() && last.counters().generated < 11 * tenth);
}

#[test]
fn a_process_that_dies_leaves_its_last_interval() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("search");
    let board = &Suite::Korf100.instances()[87].board;
    let checkpoint = Checkpoint::open(&path).unwrap().with_interval(Duration::ZERO);
    let search = Solver::new(board.shape(), &plain_ida()).unwrap().begin(board).unwrap();
    let mut search = search.with_checkpoint(&checkpoint).unwrap();
    let lost = search.advance(&Control::new().with_node_limit(3_000_000)).unwrap();
    assert!(matches!(Checkpoint::open(&path), Err(CheckpointError::InUse)));
    let left = folder.path().join("left");
    fs::copy(&path, &left).unwrap();
    let resumed = go_on(&left, &plain_ida(), board, 0);
    assert_eq!(resumed.lower_bound(), lost.lower_bound());
    assert!(resumed.counters().generated >= 2_900_000);
}

#[test]
fn the_best_solution_is_kept() {
    let auto = plain_ida().with_algorithm(AlgorithmKind::Auto);
    let board = &Suite::Korf100.instances()[0].board;
    for settings in [auto.clone(), auto.with_costs(Costs::Heavy)] {
        let folder = tempdir().unwrap();
        let path = folder.path().join("search");
        let first = go_on(&path, &settings, board, 0);
        let better = go_on(&path, &settings, board, 1_000_000);
        assert!(better.cost() < first.cost());
        assert_eq!(go_on(&path, &settings, board, 0).solutions(), better.solutions());
    }
}

#[test]
fn a_checkpoint_of_format_1_goes_on() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("search");
    fs::write(&path, include_str!("../released/f509c6f/checkpoints/manhattan.txt")).unwrap();
    let settings = plain_ida().with_all_solutions(true);
    let board = KORF_12.parse().unwrap();
    assert_eq!(go_on(&path, &settings, &board, 0).lower_bound(), 45);
    let unbroken = go_on(&folder.path().join("new"), &settings, &board, u64::MAX);
    assert_eq!(answer(&go_on(&path, &settings, &board, u64::MAX), true), answer(&unbroken, true));
}

#[test]
fn a_damaged_file_is_refused_and_left() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("search");
    go_on(&path, &plain_ida(), &KORF_12.parse().unwrap(), 20_000);
    let good = fs::read_to_string(&path).unwrap();
    let refusal = |text: &str| {
        fs::write(&path, text).unwrap();
        let error = Checkpoint::open(&path).unwrap_err();
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
        error
    };
    for length in (17..good.len() - 1).step_by(7) {
        assert!(matches!(refusal(&good[..length]), CheckpointError::Damaged(_)), "{length}");
    }
    let altered = good.replacen("\"next_bound\":", "\"next_bound\":1", 1);
    assert!(matches!(refusal(&altered), CheckpointError::Damaged(_)));
    assert!(matches!(refusal(&good.replacen(" 1 ", " 2 ", 1)), CheckpointError::Version(2)));
    assert!(matches!(refusal(KORF_12), CheckpointError::NoCheckpoint));
    fs::write(&path, good.replace('\n', "\r\n")).unwrap();
    assert!(Checkpoint::open(&path).is_ok());
}

#[test]
fn another_search_is_refused() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("search");
    let board: Board = KORF_12.parse().unwrap();
    go_on(&path, &plain_ida(), &board, 20_000);
    let good = fs::read(&path).unwrap();
    let others = [
        (plain_ida(), Suite::Korf100.instances()[0].board.clone()),
        (plain_ida().with_goal(Goal::Snail), board.clone()),
        (plain_ida().with_heuristic(HeuristicKind::LinearConflict), board.clone()),
        (plain_ida().with_moves("U,D,L,R,UL".parse().unwrap()), board.clone()),
        (plain_ida().with_costs(Costs::Heavy), board.clone()),
        (plain_ida().with_metric(SlideMetric::Multi), board.clone()),
        (plain_ida().with_all_solutions(true), board),
    ];
    let mut descriptions = BTreeSet::new();
    for (settings, board) in &others {
        let search = Solver::new(board.shape(), settings).unwrap().begin(board).unwrap();
        match search.with_checkpoint(&Checkpoint::open(&path).unwrap()) {
            Err(CheckpointError::Foreign { wanted, .. }) => descriptions.insert(wanted),
            other => panic!("{settings:?}: {other:?}"),
        };
        assert_eq!(fs::read(&path).unwrap(), good);
    }
    assert_eq!(descriptions.len(), others.len());
}

/// Only a search of over two million nodes chooses its partitions. Each has its length by `ida-classic`, and
/// whether it is then searched from the goal.
const CHOOSING: [(&str, u64, bool); 2] = [
    ("3 5 17 8 1 12/13 11 6 15 2 9/14 10 4 16 7 0", 79, true),
    ("17 4 15 14 12 7/3 13 8 11 1 10/6 9 2 16 0 5", 74, false),
];

#[test]
#[ignore = "slow; CI runs it"]
fn a_proof_goes_on_with_the_partitions_and_direction_that_it_chose() {
    let settings = plain_ida().with_heuristic(HeuristicKind::PdbSmall);
    let settings = &settings.with_cache(tables::Cache::in_memory());
    let solver = Solver::new("3x6".parse().unwrap(), settings).unwrap();
    solver.prepare(&Control::new()).unwrap();
    for (board, length, is_reversed) in CHOOSING {
        let board = board.parse().unwrap();
        let unbroken = solver.solve(&board, &Control::new()).unwrap();
        assert!(unbroken.is_optimal() && unbroken.cost() == Some(length));
        let folder = tempdir().unwrap();
        let path = folder.path().join("search");
        assert!(!go_on(&path, settings, &board, 2_900_000).is_optimal());
        let saved = fs::read_to_string(&path).unwrap();
        assert!(saved.contains(&format!("\"is_reversed\":{is_reversed}")));
        let resumed = shared(2, Some(&path), settings, &board, &Control::new());
        assert_eq!(answer(&resumed, false), answer(&unbroken, false));
        for outcome in [unbroken, resumed] {
            assert_eq!(solver.replay(&board, outcome.moves().unwrap()).ok(), Some(length));
        }
    }
}

/// Long enough that the helpers join in.
fn long_cases() -> Vec<(Settings, Board)> {
    let instances = Suite::Korf100.instances();
    vec![
        (plain_ida(), instances[1].board.clone()),
        (plain_ida().with_heuristic(HeuristicKind::LinearConflict), instances[4].board.clone()),
        (plain_ida().with_costs(Costs::Heavy), instances[11].board.clone()),
    ]
}

#[test]
fn ranks_find_what_one_process_does() {
    for (settings, board) in long_cases() {
        for (all, ranks, threads) in [(false, 2, 2), (true, 4, 1)] {
            let settings = settings.clone().with_all_solutions(all).with_threads(threads);
            let alone =
                Solver::new(board.shape(), &settings).unwrap().solve(&board, &Control::new());
            let together = shared(ranks, None, &settings, &board, &Control::new());
            assert_eq!(answer(&together, all), answer(&alone.unwrap(), all));
        }
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn ranks_keep_a_limit_and_go_on_in_other_numbers() {
    for (settings, board) in long_cases() {
        let settings = settings.with_all_solutions(true);
        let solver = Solver::new(board.shape(), &settings).unwrap();
        let alone = solver.solve(&board, &Control::new()).unwrap();
        let folder = tempdir().unwrap();
        let path = folder.path().join("search");
        let nodes = alone.counters().generated / 3;
        let third = Control::new().with_node_limit(nodes);
        let first = shared(3, Some(&path), &settings, &board, &third);
        assert_eq!(first.stop(), Some(Stop::Nodes));
        assert!(first.counters().generated.abs_diff(nodes) < 100_000 + nodes / 50);
        let brief = Control::new().with_time_limit(Duration::from_millis(40));
        shared(2, Some(&path), &settings, &board, &brief);
        let last = shared(4, Some(&path), &settings, &board, &Control::new());
        assert_eq!(answer(&last, true), answer(&alone, true));
    }
}
