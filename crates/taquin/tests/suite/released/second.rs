//! Files that the second release, f509c6f, wrote must keep their meaning.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};
use taquin::compare::{Row, RowWriter};
use taquin::cube::{Cube, CubeAlgorithmKind, CubeHeuristicKind, CubeSolver, Turn};
use taquin::puzzle::{Definition, PuzzleSolver};
use taquin::rules::Costs;
use taquin::solving::{Checkpoint, Search};
use taquin::tables::Cache;
use taquin::{
    AlgorithmKind, BlankMove, Board, Control, Cost, Goal, Outcome, Progress, Random, Settings,
    Solver, Status, Stop,
};

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/f509c6f").join(name)
}

#[test]
fn a_result_file_keeps_its_settings_and_iterations() {
    let text = fs::read_to_string(released("results.csv")).unwrap();
    let rows = Row::read_all(text.as_bytes()).unwrap();
    let [stopped, _, _, weighted] = &rows[..] else { panic!("{rows:?}") };
    assert_eq!(weighted.settings, "moves=U,D,L,R weight=1.5 node-limit=5000");
    assert_eq!([weighted.cost, weighted.lower_bound], [Some(31), Some(24)]);
    let iterations = stopped.iterations.iter().map(|it| (it.bound, it.generated));
    assert!(iterations.eq([(21, 5), (23, 64), (25, 383), (27, 3259), (29, 1288)]));

    let mut written = Vec::new();
    let mut writer = RowWriter::new(&mut written).unwrap();
    rows.iter().for_each(|row| writer.write(row).unwrap());
    drop(writer);
    let written = String::from_utf8(written).unwrap();
    assert_eq!(written.lines().count(), text.lines().count());
    for (now, then) in written.lines().zip(text.lines()) {
        assert!(now.starts_with(then), "{now}");
    }
}

/// The value under `key`, which must be written as it was, but for settings that have come since.
fn read<T: Serialize + DeserializeOwned>(key: &str) -> T {
    let texts: Value = serde_json::from_slice(&fs::read(released("serde.json")).unwrap()).unwrap();
    let value: T = from_value(texts[key].clone()).unwrap();
    let mut written = json!(value);
    let objects = written.as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut);
    let is_later =
        |field: &str| ["reopening", "batch_size", "transposition_memory"].contains(&field);
    objects.for_each(|object| object.retain(|field, _| !is_later(field)));
    assert_eq!(written, texts[key]);
    value
}

#[test]
fn serde_texts_are_read_and_written_as_they_were() {
    let [usual, other]: [Settings; 2] = read("settings");
    assert_eq!(json!(usual), json!(Settings::new()));
    assert_eq!(other.puzzle("2x2".parse().unwrap()).unwrap().goal().to_string(), "0 1/2 3");

    let [solved, stopped, unsolvable]: [Outcome<BlankMove>; 3] = read("outcomes");
    assert!(solved.is_optimal() && solved.cost() == Some(6) && solved.solutions().len() == 2);
    assert_eq!((stopped.stop(), stopped.lower_bound()), (Some(Stop::Nodes), 29));
    assert_eq!(unsolvable.status(), Status::Exhausted);

    let (mut random, next): (Random, u64) = read("generator");
    assert_eq!(random.below(1 << 40), next);
    let (cube, turns): (Cube, Vec<Turn>) = read("cube");
    assert_eq!(cube, Cube::from_iter(turns));
}

/// The search must take up the work that is in the file, and end at the `optimum`. Tells whether it began
/// the iteration anew.
fn resume<M: Copy + Send>(
    name: &str,
    search: Search<M>,
    (nodes, bound): (u64, Cost),
    optimum: Cost,
) -> bool {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::copy(released("checkpoints").join(name), &path).unwrap();
    let mut search = search.with_checkpoint(&Checkpoint::open(&path).unwrap()).unwrap();
    let is_rewound = Arc::new(AtomicBool::new(false));
    let heard = is_rewound.clone();
    let control = Control::new().with_node_limit(0).with_progress(move |progress| {
        heard.fetch_or(
            matches!(progress, Progress::Notice(it) if it.contains("begins anew")),
            Relaxed,
        );
    });
    let saved = search.advance(&control).unwrap();
    assert_eq!(saved.lower_bound(), bound, "{name}");
    assert!(saved.counters().generated >= nodes, "{name}");
    let outcome = search.advance(&Control::new()).unwrap();
    assert!(outcome.is_optimal() && outcome.cost() == Some(optimum), "{name}");
    is_rewound.load(Relaxed)
}

fn begin(board: &str, heuristic: &str, settings: Settings) -> Search<BlankMove> {
    let board: Board = board.parse().unwrap();
    let settings = settings.with_heuristic(heuristic.parse().unwrap());
    Solver::new(board.shape(), &settings).unwrap().begin(&board).unwrap()
}

#[test]
fn checkpoints_of_every_kernel_go_on() {
    let ida = Settings::new().with_algorithm(AlgorithmKind::Ida);
    let search = begin("7 0 6 11/1 10 5 8/3 2 4 9", "zpdb:1,2,3/4,5,6/7,8,9", ida);
    assert!(!resume("zero-aware.txt", search, (100_000, 34), 38));

    // Its tables are the release's too.
    let cache = Cache::in_folder(released("tables")).without_building();
    let heavy = Settings::new().with_costs(Costs::Heavy).with_cache(cache);
    let search = begin("8 6 7/2 5 4/3 0 1", "pdb:1,2,3/4,5,6", heavy);
    assert!(!resume("heavy.txt", search, (800, 116), 136));

    let solver = CubeSolver::new().with_algorithm(CubeAlgorithmKind::Ida);
    let solver = solver.with_heuristic(CubeHeuristicKind::Manhattan);
    resume(
        "cube.txt",
        solver.begin(&"R U F' L2 D B' R2 U' F".parse().unwrap()).unwrap(),
        (30_000, 9),
        9,
    );

    let puzzle = Definition::named("topspin:12,4").unwrap().build().unwrap();
    let start = puzzle.position("5 8 2 4 3 6 1 10 9 7 11 12").unwrap();
    resume("topspin.txt", PuzzleSolver::new(&puzzle).begin(&start).unwrap(), (793, 26), 27);
}

/// The release searched the plain tree with these heuristics, and now an automaton prunes it.
#[test]
fn a_checkpoint_of_a_plain_tree_keeps_its_bound_and_its_solution() {
    let board = "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15";
    let settings = Settings::new().with_goal(Goal::First);
    let search = begin(board, "linear-conflict", settings.clone());
    assert!(resume("conflict.txt", search, (1_200, 39), 45));

    // A search that had ended is not made again.
    let search = begin(board, "manhattan", settings.with_algorithm(AlgorithmKind::Ida));
    assert!(!resume("solved.txt", search, (262_000, 45), 45));
}

/// Its jobs are prefixes by their numbers among all, of which the cube's symmetries now leave few.
#[test]
fn a_checkpoint_of_a_symmetric_cube_keeps_its_bound() {
    let solver =
        CubeSolver::new().with_algorithm(CubeAlgorithmKind::Ida).with_table_memory(4 << 20);
    solver.prepare(&Control::new()).unwrap();
    let cube = "L U B' U' R L' B R' F B' D R D' F'".parse().unwrap();
    assert!(resume("symmetric-cube.txt", solver.begin(&cube).unwrap(), (1_750_000, 13), 14));
}

#[test]
fn the_tables_of_a_release_are_never_dropped() {
    let files = Cache::in_folder(released("tables")).files().unwrap();
    assert_eq!(Vec::from_iter(files.iter().map(|file| file.is_unasked())), [false; 2]);
    files.iter().for_each(|file| file.verify().unwrap());
}
