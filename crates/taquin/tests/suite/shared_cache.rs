//! Puzzles with different rules share a cache, and none gets another's table.

use taquin::heuristics::{Pattern, PatternDatabase};
use taquin::search::Ida;
use taquin::tables::{Cache, DistanceTable, TableError};
use taquin::{
    Algorithm, Board, Control, Goal, Heuristic, MoveSet, Random, Ranked, Settings, SlidingPuzzle,
};

fn eight(moves: &str) -> SlidingPuzzle {
    Settings::new().with_moves(moves.parse().unwrap()).puzzle("3x3".parse().unwrap()).unwrap()
}

#[test]
fn a_distance_table_is_not_trusted_by_its_name() {
    let five_moves = eight("U,D,L,R,UL");
    let all_moves = eight("U,D,L,R,UL,UR,DL,DR");
    let board: Board = "8 6 7/2 5 4/3 0 1".parse().unwrap();
    let cache = Cache::in_memory();
    let control = Control::new();

    let first = DistanceTable::cached(five_moves, "eight", &cache, &control).unwrap();
    let second = DistanceTable::cached(all_moves.clone(), "eight", &cache, &control).unwrap();
    let outcome = Ida::new().search(&all_moves, &second, &board, &control);
    assert!(outcome.is_optimal() && outcome.cost() == Some(17));

    let mut bytes = Vec::new();
    first.write("eight", &mut bytes).unwrap();
    let read = DistanceTable::read(all_moves, "eight", &bytes[..]);
    assert!(matches!(read, Err(TableError::OtherRules)));
}

/// These tables are trusted by name, so the name must hold all that the entries depend on.
#[test]
fn a_pattern_databases_name_tells_all_rules_apart() {
    let shared = Cache::in_memory();
    let control = Control::new();
    let mut random = Random::new(1);
    let mut in_use = Vec::new();
    let move_sets = Vec::from_iter(MoveSet::all().step_by(50).chain([MoveSet::USUAL]));
    for _ in 0..150 {
        let goal = Goal::named().nth(random.below(3) as usize).unwrap();
        let settings =
            Settings::new().with_goal(goal).with_moves(random.choose(&move_sets).unwrap());
        let shape = random.choose(&["2x3", "3x2"]).unwrap();
        let puzzle = settings.puzzle(shape.parse().unwrap()).unwrap();
        let tiles = random.choose(&[[1, 2], [1, 3], [4, 5]]).unwrap();
        let kind = [Pattern::additive, Pattern::counting_all][random.below(2) as usize];
        let [from_shared, own] = [&shared, &Cache::in_memory()].map(|cache| {
            PatternDatabase::new(kind(&puzzle, &tiles).unwrap(), cache, &control).unwrap()
        });
        for board in (0..puzzle.size().unwrap()).filter_map(|rank| puzzle.unrank(rank)) {
            assert_eq!(from_shared.evaluate(&puzzle, &board), own.evaluate(&puzzle, &board));
        }
        in_use.push(from_shared);
    }
}

#[cfg(feature = "cache")]
#[test]
fn preparing_keeps_the_tables_that_a_search_has_got() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::in_folder(folder.path());
    let unasked = || cache.files().unwrap().iter().filter(|file| file.is_unasked()).count();
    let settings = Settings::new().with_cache(cache.clone());
    let solver = taquin::Solver::new("3x4".parse().unwrap(), &settings).unwrap();
    solver.solve(&"0 3 2 1/8 7 6 5/4 11 10 9".parse().unwrap(), &Control::new()).unwrap();
    assert!(unasked() > 0);
    solver.prepare(&Control::new()).unwrap();
    assert_eq!(unasked(), 0);
}
