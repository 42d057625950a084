//! Files that the first release, 8ff6ec0, wrote must keep their meaning.

use std::fs;
use std::path::{Path, PathBuf};

use taquin::compare::{Report, Row, RowWriter};

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/8ff6ec0").join(name)
}

#[test]
fn a_result_file_is_read() {
    let rows = Row::read_all(fs::File::open(released("results.csv")).unwrap()).unwrap();
    let [stopped, greedy, unsolvable, _, faulty, _] = &rows[..] else { panic!("{rows:?}") };

    assert_eq!([greedy.problem, greedy.contestant], [1, 2]);
    assert_eq!(
        [&greedy.id, &greedy.algorithm, &greedy.heuristic],
        ["=hardest", "greedy", "manhattan"]
    );
    assert_eq!(greedy.settings, "moves=U,D,L,R node-limit=5000");
    assert_eq!([greedy.length, greedy.cost, greedy.lower_bound], [45, 45, 21].map(Some));
    assert_eq!([greedy.generated, greedy.expanded, greedy.memory], [108, 66, 17_102]);
    assert_eq!(greedy.seconds, 0.000068612);
    assert_eq!([greedy.estimate, greedy.inversions, greedy.optimum], [21, 24, 31].map(Some));
    assert!(!greedy.is_optimal() && greedy.fault.is_none());

    assert!(stopped.is_stopped() && stopped.lower_bound == Some(29));
    assert_eq!(unsolvable.id, "odd, swapped");
    assert_eq!([unsolvable.cost, unsolvable.lower_bound], [None, None]);
    assert_eq!(faulty.fault.as_deref(), Some("2 is below the known optimum, 4"));

    let summaries = Report::new(rows).unwrap().summaries();
    let counts = summaries.iter().map(|it| [it.runs, it.solved, it.optimal, it.faults]);
    // A run with a fault counts as neither solved nor optimal.
    assert_eq!(Vec::from_iter(counts), [[3, 0, 0, 1], [3, 1, 0, 1]]);
}

#[test]
fn a_result_file_keeps_its_released_columns() {
    let text = fs::read_to_string(released("results.csv")).unwrap();
    let mut written = Vec::new();
    let mut writer = RowWriter::new(&mut written).unwrap();
    Row::read_all(text.as_bytes()).unwrap().iter().for_each(|row| writer.write(row).unwrap());
    drop(writer);
    let written = String::from_utf8(written).unwrap();
    assert_eq!(written.lines().count(), text.lines().count());
    for (now, then) in written.lines().zip(text.lines()) {
        assert!(now.starts_with(&format!("{then},")), "{now}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn serde_texts_are_read_and_written_as_they_were() {
    use serde_json::{Value, from_value, json};
    use taquin::{BlankMove, Board, Goal, Instance, MoveSet, Shape};

    let texts: Value = serde_json::from_slice(&fs::read(released("serde.json")).unwrap()).unwrap();
    macro_rules! check {
        ($key:literal, $kind:ty, $value:expr) => {
            assert_eq!(from_value::<$kind>(texts[$key].clone()).unwrap(), $value);
            assert_eq!(json!($value), texts[$key]);
        };
    }

    let board = Board::new(Shape::new(3, 3).unwrap(), [8, 6, 7, 2, 5, 4, 3, 0, 1]).unwrap();
    let small = Board::new(Shape::new(2, 2).unwrap(), [1, 2, 0, 3]).unwrap();
    let goals = [Goal::Last, Goal::First, Goal::Snail, Goal::Board(small.clone())];
    let one_way = MoveSet::new([BlankMove::Up, BlankMove::DownRight]).unwrap();
    let move_sets = [MoveSet::USUAL, MoveSet::new(BlankMove::ALL).unwrap(), one_way];
    let mut hardest = Instance::new("hardest", board.clone());
    hardest.goal = Some(Goal::Last);
    hardest.length = Some(31);
    let instances = [hardest, Instance::new("bare", small)];

    check!("board", Board, board);
    check!("shape", Shape, Shape::new(3, 4).unwrap());
    check!("goals", Vec<Goal>, goals);
    check!("moves", Vec<BlankMove>, BlankMove::ALL);
    check!("move_sets", Vec<MoveSet>, move_sets);
    check!("instances", Vec<Instance>, instances);
}

#[cfg(feature = "cache")]
mod tables {
    use taquin::heuristics::{Pattern, PatternDatabase, Preset, PresetHeuristic};
    use taquin::tables::{Cache, DistanceTable};
    use taquin::{Control, Goal, HeuristicKind, Ranked, Settings, SlidingPuzzle, Solver};

    use super::*;

    /// It never builds, so whatever it gives was loaded.
    fn released_cache() -> Cache {
        Cache::in_folder(released("tables")).without_building()
    }

    fn puzzle(shape: &str, settings: Settings) -> SlidingPuzzle {
        settings.puzzle(shape.parse().unwrap()).unwrap()
    }

    fn eight() -> SlidingPuzzle {
        puzzle("3x3", Settings::new())
    }

    fn patterns() -> [Pattern; 2] {
        let diagonal =
            Settings::new().with_goal(Goal::First).with_moves("U,D,L,R,UL".parse().unwrap());
        [
            Pattern::additive(&eight(), &[1, 2, 3]).unwrap(),
            Pattern::counting_all(&puzzle("3x3", diagonal), &[1, 2]).unwrap(),
        ]
    }

    #[test]
    fn a_distance_table_is_loaded() {
        let five = puzzle("2x3", Settings::new());
        let control = Control::new();
        let built = DistanceTable::build(five.clone(), &control).unwrap();
        let cached = DistanceTable::cached(five.clone(), "five", &released_cache(), &control);
        let file = fs::File::open(released("tables/five-1c198c5ba936fdea.taquin")).unwrap();
        for table in [cached, DistanceTable::read(five.clone(), "five", file)] {
            let table = table.unwrap();
            assert_eq!([table.distribution().total(), table.distribution().radius()], [360, 21]);
            for rank in 0..five.size().unwrap() {
                assert_eq!(table.distance_at(rank), built.distance_at(rank));
            }
        }
    }

    #[test]
    fn pattern_databases_are_loaded() {
        for (pattern, mean) in patterns().into_iter().zip(["6.556", "9.712"]) {
            let table = PatternDatabase::new(pattern, &released_cache(), &Control::new()).unwrap();
            assert_eq!(table.distribution().total(), 504);
            assert_eq!(format!("{:.3}", table.distribution().mean()), mean);
        }
    }

    #[test]
    fn a_presets_tables_and_automaton_are_loaded() {
        let control = Control::new();
        let settings =
            Settings::new().with_heuristic(HeuristicKind::PdbSmall).with_cache(released_cache());
        let solver = Solver::new(eight().shape(), &settings).unwrap();
        let outcome = solver.solve(&"8 6 7/2 5 4/3 0 1".parse().unwrap(), &control).unwrap();
        assert!(outcome.is_optimal() && outcome.cost() == Some(31));
    }

    /// A name stands for one layout for good, so a build must give the very same file.
    #[test]
    fn tables_are_written_as_they_were() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::in_folder(folder.path());
        let control = Control::new();
        DistanceTable::cached(puzzle("2x3", Settings::new()), "five", &cache, &control).unwrap();
        PresetHeuristic::new(&eight(), Preset::Small, &cache, &control).unwrap();
        for pattern in patterns() {
            PatternDatabase::new(pattern, &cache, &control).unwrap();
        }
        let files = released_cache().files().unwrap();
        assert_eq!(files.len(), 6);
        for file in files {
            file.verify().unwrap();
            let rebuilt = fs::read(folder.path().join(file.path().file_name().unwrap())).unwrap();
            assert!(rebuilt == fs::read(file.path()).unwrap(), "{:?}", file.name());
        }
    }
}
