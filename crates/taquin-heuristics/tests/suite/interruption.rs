//! Builds that are called off, and caches that may not build.

use std::time::Duration;

use taquin_board::Goal;
use taquin_core::{Cancel, Control};
use taquin_heuristics::kernels::Recipe;
use taquin_heuristics::{
    HeuristicError, Pattern, PatternDatabase, PatternHeuristic, Preset, PresetHeuristic,
    WalkingDistance,
};
use taquin_moves::{MoveSet, SlidingPuzzle};
use taquin_tables::{Cache, TableError};

fn usual(shape: &str) -> SlidingPuzzle {
    SlidingPuzzle::new(Goal::Last.board(shape.parse().unwrap()).unwrap(), MoveSet::USUAL)
}

fn table_error<T>(result: Result<T, HeuristicError>) -> TableError {
    match result.err() {
        Some(HeuristicError::Table(error)) => error,
        other => panic!("expected a table's error, not {other:?}"),
    }
}

fn cancelled() -> Control {
    let cancel = Cancel::new();
    cancel.cancel();
    Control::new().with_cancel(&cancel)
}

/// A preset, a table that is built in blocks, and one that is not.
fn builds(cache: &Cache, control: impl Fn() -> Control) -> [TableError; 3] {
    let puzzle = usual("3x4");
    let own = |pattern: Result<_, _>| PatternHeuristic::new(vec![pattern?], cache, &control());
    [
        table_error(PresetHeuristic::new(&puzzle, Preset::Small, cache, &control())),
        table_error(own(Pattern::additive(&puzzle, &[1, 2, 3]))),
        table_error(own(Pattern::counting_all(&puzzle, &[1, 2, 3]))),
    ]
}

#[test]
fn every_build_stops_at_a_cancel_and_at_the_deadline() {
    let late = || Control::new().with_deadline(Duration::ZERO);
    let cache = Cache::in_memory();
    assert!(builds(&cache, cancelled).iter().all(|error| matches!(error, TableError::Cancelled)));
    assert!(builds(&cache, late).iter().all(|error| matches!(error, TableError::Deadline)));
    let walking = |control| table_error(WalkingDistance::build(&usual("4x4"), &control));
    assert!(matches!(walking(cancelled()), TableError::Cancelled));
    assert!(matches!(walking(late()), TableError::Deadline));
}

#[test]
fn a_build_that_has_begun_stops_and_leaves_no_table() {
    let cancels_on_progress = || {
        let cancel = Cancel::new();
        Control::new().with_cancel(&cancel).with_progress(move |_| cancel.cancel())
    };
    let cache = Cache::in_memory();
    let errors = builds(&cache, cancels_on_progress);
    assert!(errors.iter().all(|error| matches!(error, TableError::Cancelled)));
    let errors = builds(&cache.without_building(), Control::new);
    assert!(errors.iter().all(|error| matches!(error, TableError::Missing)));
}

/// Any preparation would notice the cancel first.
#[test]
fn a_missing_table_is_reported_before_any_preparation() {
    let cache = Cache::in_memory().without_building();
    assert!(builds(&cache, cancelled).iter().all(|error| matches!(error, TableError::Missing)));
    let recipe = Recipe::new(Preset::Large, &usual("5x5")).unwrap();
    assert!(matches!(table_error(recipe.build(&cache, &cancelled())), TableError::Missing));
    // This one is also far too large for memory.
    let huge = Pattern::additive(&usual("6x6"), &[1, 2, 3, 4, 5, 6, 7, 8, 9]).unwrap();
    let sum = PatternHeuristic::new(vec![huge.clone()], &cache, &Control::new());
    assert!(matches!(table_error(sum), TableError::Missing));
    assert!(matches!(
        PatternDatabase::new(huge, &cache, &Control::new()),
        Err(TableError::Missing)
    ));
    let unsuited = PresetHeuristic::new(&usual("6x6"), Preset::Small, &cache, &Control::new());
    assert!(matches!(unsuited, Err(HeuristicError::OtherShape { .. })));
}

#[test]
fn a_cache_that_may_not_build_gives_the_tables_that_it_has() {
    let puzzle = usual("3x3");
    let control = Control::new();
    let preset = |cache: &Cache| PresetHeuristic::new(&puzzle, Preset::Small, cache, &control);
    let own = |cache: &Cache| {
        PatternHeuristic::new(vec![Pattern::additive(&puzzle, &[1, 2])?], cache, &control)
    };
    let cache = Cache::in_memory();
    let built = preset(&cache).unwrap();
    let _in_use = own(&cache).unwrap();
    assert_eq!(preset(&cache.without_building()).unwrap().bytes(), built.bytes());
    assert_eq!(own(&cache.without_building()).unwrap().tables().count(), 1);
}
