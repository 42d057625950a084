//! A transposition table takes the proof over where it pays, and a failed evaluation ends the search.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use taquin_core::*;
use taquin_search::Outcome;
use taquin_solving::{Checkpoint, Engine, Guided};

type Place = (u64, u64);

/// A walk on a square, from a corner to the `goal`.
#[derive(Clone, Copy)]
struct Walk {
    side: u64,
    goal: Place,
    /// What a step along the second axis costs.
    sideways: Cost,
    /// Whether it is a binary tree instead, whose places are a depth and a number.
    is_tree: bool,
}

const SQUARE: Walk = Walk { side: 40, goal: (39, 39), sideways: 1, is_tree: false };

impl StateSpace for Walk {
    type State = Place;
    type Move = (i64, i64);
    fn moves(&self, &(x, y): &Place) -> impl Iterator<Item = (i64, i64)> {
        let is_inside = move |&(dx, dy): &(i64, i64)| match self.is_tree {
            true => dx == 0,
            false => x.wrapping_add_signed(dx).max(y.wrapping_add_signed(dy)) < self.side,
        };
        [(0, 1), (0, -1), (1, 0), (-1, 0)].into_iter().filter(is_inside)
    }
    fn apply(&self, (x, y): &mut Place, (dx, dy): (i64, i64)) {
        (*x, *y) = match self.is_tree {
            true => (*x + 1, 2 * *y + u64::from(dy > 0)),
            false => (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)),
        };
    }
    fn is_goal(&self, place: &Place) -> bool {
        *place == self.goal
    }
    fn cost(&self, _: &Place, (dx, _): (i64, i64)) -> Cost {
        if dx == 0 { self.sideways } else { 1 }
    }
}

/// Under a limit the beams would take half of the nodes, so this has none.
fn solve(guided: Guided<Walk, Blind>) -> Outcome<(i64, i64)> {
    Engine::new(guided).with_threads(1).solve((0, 0), &Control::new()).unwrap()
}

fn engine(walk: Walk) -> Engine<Guided<Walk, Blind>> {
    Engine::new(Guided::new(walk, Blind).with_name("walk")).with_threads(1)
}

#[test]
fn it_proves_what_plain_ida_cannot() {
    let control = Control::new().with_node_limit(1_000_000);
    let free_cycles = Walk { sideways: 0, ..SQUARE };
    let no_goal = Walk { goal: (40, 40), ..SQUARE };
    for (walk, distance) in [(SQUARE, 78), (free_cycles, 39), (no_goal, DEAD_END)] {
        for threads in [1, 2] {
            let outcome = engine(walk).with_threads(threads).solve((0, 0), &control).unwrap();
            assert_eq!((outcome.lower_bound(), outcome.stop()), (distance, None));
            let replayed = outcome.moves().map(|moves| replay(&walk, &(0, 0), moves).unwrap());
            assert_eq!(replayed.unwrap_or(DEAD_END), distance);
        }
        let plain = Engine::new(Guided::new(walk, Blind).with_transpositions(None));
        assert!(plain.solve((0, 0), &control).unwrap().lower_bound() < distance);
    }
}

#[test]
fn it_shares_a_memory_limit_with_ida() {
    for walk in [SQUARE, Walk { sideways: 0, ..SQUARE }] {
        let control = Control::new().with_memory_limit(200_000).with_node_limit(20_000_000);
        let outcome = engine(walk).solve((0, 0), &control).unwrap();
        assert!(outcome.is_optimal() && outcome.counters().memory < 300_000, "{outcome:?}");
    }
}

#[test]
fn a_tree_loses_only_the_trials_share_of_the_nodes() {
    let tree = Walk { goal: (20, 0), is_tree: true, ..SQUARE };
    let tried = solve(Guided::new(tree, Blind));
    let plain = solve(Guided::new(tree, Blind).with_transpositions(None));
    assert!(tried.is_optimal() && tried.cost() == Some(20));
    let bounds = |of: &Outcome<_>| Vec::from_iter(of.iterations().iter().map(|it| it.bound));
    assert_eq!(bounds(&tried), bounds(&plain));
    let [tried, plain] = [tried, plain].map(|it| it.counters().generated);
    assert!(plain > 1_000_000 && tried.abs_diff(plain) < plain / 50, "{tried} {plain}");
}

#[test]
fn counts_repeat_and_pauses_lose_nothing() {
    let whole = solve(Guided::new(SQUARE, Blind));
    assert_eq!(solve(Guided::new(SQUARE, Blind)).counters().generated, whole.counters().generated);
    let mut search = engine(SQUARE).begin((0, 0));
    let mut bound = 0;
    let last = (0..2000).find_map(|_| {
        let outcome = search.advance(&Control::new().with_node_limit(1000)).unwrap();
        assert!((bound..=78).contains(&outcome.lower_bound()));
        bound = outcome.lower_bound();
        search.has_ended().then_some(outcome)
    });
    assert!(last.is_some_and(|it| it.is_optimal() && it.cost() == Some(78)));
}

#[test]
fn all_solutions_and_checkpoints_keep_to_plain_ida() {
    let near = Walk { goal: (6, 6), ..SQUARE };
    let all = engine(near).with_all_solutions(true).solve((0, 0), &Control::new()).unwrap();
    assert_eq!(all.solutions().len(), 924, "6 of the 12 steps go one way");

    // Each round begins from the file, and is too short to find the proof alone.
    let folder = tempfile::tempdir().unwrap();
    let round = |nodes| {
        let checkpoint = Checkpoint::open(folder.path().join("search")).unwrap();
        let mut search = engine(near).begin((0, 0)).with_checkpoint(&checkpoint).unwrap();
        search.advance(&Control::new().with_node_limit(nodes)).unwrap()
    };
    assert!(!round(200_000).is_optimal());
    assert!((0..100).any(|_| round(200_000).is_optimal()));
    assert!(round(0).is_optimal());
}

#[test]
fn a_failed_evaluation_is_an_error_whichever_search_meets_it() {
    // It is 0 everywhere, and fails once it has seen so many states.
    let failing = |good: u64| {
        let seen = AtomicU64::new(0);
        Admissible(Batched::new(move |places: &[Place]| {
            let is_good = seen.fetch_add(places.len() as u64, Relaxed) < good;
            is_good.then(|| vec![0; places.len()]).ok_or("no device")
        }))
    };
    let tree = Walk { goal: (40, 0), is_tree: true, ..SQUARE };
    let is_failure = |result: Result<Outcome<_>, Error>| match result {
        Err(Error::Evaluation(error)) => error.cause().to_string() == "no device",
        _ => false,
    };
    // Under this limit the head start ends after 100,000 nodes, and the beams begin.
    let control = Control::new().with_node_limit(1_000_000);
    for good in [0, 1, 100].into_iter().chain((45_000..200_000).step_by(5_000)) {
        let engine = Engine::new(Guided::new(tree, failing(good))).with_threads(1);
        let mut search = engine.begin((0, 0));
        assert!(is_failure(search.advance(&control)), "{good}");
        assert!(search.has_ended());
        assert_eq!(search.advance(&control).unwrap().stop(), Some(Stop::Failed));
        assert!(is_failure(engine.solve((0, 0), &Control::new())));
    }
    let later = Guided::new(tree, Blind).with_tables(Duration::ZERO, move |_, _| Ok(failing(99)));
    assert!(is_failure(Engine::new(later).solve((0, 0), &Control::new())));
}

#[test]
fn a_checkpoint_keeps_the_work_before_a_failure() {
    let tree = Walk { goal: (18, 77_777), is_tree: true, ..SQUARE };
    let folder = tempfile::tempdir().unwrap();
    let advance = |good: u64, nodes: u64| {
        let seen = AtomicU64::new(0);
        let heuristic = Admissible(Batched::new(move |places: &[Place]| {
            let is_good = seen.fetch_add(places.len() as u64, Relaxed) < good;
            is_good.then(|| vec![1; places.len()]).ok_or("no device")
        }));
        let engine =
            Engine::new(Guided::new(tree, heuristic).with_name("tree")).with_fallback(false);
        let checkpoint = Checkpoint::open(folder.path().join("search")).unwrap();
        let mut search = engine.with_threads(1).begin((0, 0)).with_checkpoint(&checkpoint).unwrap();
        search.advance(&Control::new().with_node_limit(nodes))
    };
    // Some of the evaluations go into the search's fingerprint.
    assert!(advance(300_000, u64::MAX).is_err());
    let saved = || advance(u64::MAX, 0).unwrap().counters().generated;
    let before = saved();
    assert!(before > 150_000, "{before}");
    for good in [0, 1000, 100_000, 200_000] {
        assert!(advance(good, u64::MAX).is_err());
        assert!(saved() >= before, "{good}");
    }
    // The work of rounds that fail adds up.
    let last = (0..50).find_map(|_| advance(500_000, u64::MAX).ok()).unwrap();
    assert_eq!((last.cost(), last.is_optimal()), (Some(18), true));
}
