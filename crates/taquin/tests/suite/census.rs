//! Counting the states at each distance.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use taquin::rules::{Costs, SlideMetric};
use taquin::tables::Census;
use taquin::tables::census::{Bitmaps, Classes};
use taquin::*;

fn solver(shape: &str, settings: &Settings) -> Solver {
    Solver::new(shape.parse().unwrap(), settings).unwrap()
}

fn boards(census: &Census<Board>) -> HashSet<Board> {
    census.farthest().iter().cloned().collect()
}

/// A state at a time, by its rank.
fn plain(solver: &Solver) -> Census<Board> {
    let control = Control::new();
    let Some(variant) = solver.rules().variant() else {
        return Census::take(solver.puzzle(), &control).unwrap();
    };
    let census = Census::by_cost(variant, &control).unwrap();
    census.with_farthest(|all| all.iter().map(|it| variant.board(it).unwrap()).collect())
}

#[test]
fn tiles_are_counted_alike_under_all_rules() {
    let picture = Settings::new().with_goal("A A B C/C B D 0".parse::<Picture>().unwrap());
    let mut cases = vec![
        ("2x4", Settings::new()),
        ("4x2", Settings::new().with_goal(Goal::First).with_metric(SlideMetric::Multi)),
        ("2x3", Settings::new().with_costs(Costs::Heavy)),
        ("2x4", picture.clone()),
        ("2x4", picture.with_metric(SlideMetric::Multi)),
    ];
    // Most of these are one-way, and some keep the blank from most cells.
    let goal: Board = "1 0 2/3 4 5".parse().unwrap();
    cases.extend(
        MoveSet::all().map(|it| ("2x3", Settings::new().with_goal(goal.clone()).with_moves(it))),
    );
    for (shape, settings) in cases {
        let solver = solver(shape, &settings.with_threads(1));
        let (expected, found) = (plain(&solver), solver.explore(None, &Control::new()).unwrap());
        assert_eq!(found.distribution(), expected.distribution(), "{:?}", solver.rules());
        assert_eq!(boards(&found), boards(&expected), "{:?}", solver.rules());
        assert!(found.is_complete());
    }
}

/// The counts are OEIS A089484.
#[test]
fn the_first_depths_of_a_large_board_are_reported_as_they_come() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let listener = seen.clone();
    let control = Control::new().with_progress(move |progress| {
        if let Progress::Depth { depth, states, .. } = progress {
            listener.lock().unwrap().push((depth, states));
        }
    });
    let counts = [1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808];
    let census = solver("4x4", &Settings::new()).explore(Some(12), &control).unwrap();
    assert_eq!(census.distribution().counts(), counts);
    assert_eq!((census.is_complete(), census.stop()), (false, None));
    assert_eq!(*seen.lock().unwrap(), Vec::from_iter((0..).zip(counts)));

    // This one changes from hashing to bitmaps on the way, and still reports each depth once.
    seen.lock().unwrap().clear();
    let census = solver("3x3", &Settings::new()).explore(None, &control).unwrap();
    let counts = census.distribution().counts().iter().copied();
    assert_eq!(*seen.lock().unwrap(), Vec::from_iter((0..32).zip(counts)));
    assert_eq!(census.distribution().total(), 181_440);

    let wide = solver("100x100", &Settings::new()).explore(Some(4), &Control::new()).unwrap();
    assert_eq!(wide.distribution().counts(), [1, 2, 4, 10, 26]);
}

#[test]
fn a_limit_leaves_the_depths_that_are_complete() {
    let cancel = Cancel::new();
    cancel.cancel();
    let picture = Settings::new().with_goal("A A B/C B D/E F 0".parse::<Picture>().unwrap());
    for settings in [Settings::new(), picture, Settings::new().with_costs(Costs::Heavy)] {
        let solver = solver("3x3", &settings);
        let whole = solver.explore(None, &Control::new()).unwrap();
        for (control, stop) in [
            (Control::new().with_node_limit(50), Stop::Nodes),
            (Control::new().with_node_limit(50_000), Stop::Nodes),
            (Control::new().with_memory_limit(10_000), Stop::Memory),
            (Control::new().with_cancel(&cancel), Stop::Cancelled),
        ] {
            let census = solver.explore(None, &control).unwrap();
            let counts = census.distribution().counts();
            assert!(!counts.is_empty() && whole.distribution().counts().starts_with(counts));
            assert_eq!((census.stop(), census.is_complete()), (Some(stop), false));
            assert!(census.farthest().is_empty());
        }
    }
}

#[cfg(feature = "puzzle")]
#[test]
fn memory_follows_the_positions_that_can_be_reached() {
    use taquin::puzzle::Definition;
    let ring = Vec::from_iter((1..=70).map(|slot| slot.to_string())).join(" ");
    let definition = Definition::new()
        .with_set("beads", 70, 1)
        .with_goal("beads", &("1 ".repeat(35) + &"2 ".repeat(35)))
        .with_move("R", &format!("({ring})"));
    let control = Control::new().with_memory_limit(1 << 20);
    let census = definition.build().unwrap().explore(None, &control).unwrap();
    assert_eq!((census.distribution().counts(), census.is_complete()), (&[1, 69][..], true));
}

/// The counts are CayleyPy's. The last has cosets of 120 states, and the others of 48 and 60.
#[cfg(feature = "puzzle")]
#[test]
fn puzzles_have_their_published_counts() {
    let burnt =
        [1, 7, 42, 252, 1386, 6230, 24024, 71568, 159326, 222995, 136301, 21951, 1021, 15, 1];
    let topspin = [
        1, 3, 6, 12, 24, 46, 88, 168, 322, 613, 1137, 2095, 3745, 6385, 10697, 17134, 24461, 30412,
        32269, 27633, 17101, 5884, 1112, 92,
    ];
    let pancakes = [1, 9, 72, 575, 3963, 22825, 106461, 377863, 919365, 1309756, 814678, 73232];
    for (name, counts) in
        [("burnt-pancake:7", &burnt[..]), ("topspin:9,4", &topspin), ("pancake:10", &pancakes)]
    {
        let puzzle = taquin::puzzle::Definition::named(name).unwrap().build().unwrap();
        assert_eq!(puzzle.explore(None, &Control::new()).unwrap().distribution().counts(), counts);
    }
}

/// Another crate's classes: each board is its own, and its key is its rank.
struct ByRank(SlidingPuzzle);

impl Classes for ByRank {
    type State = Board;

    fn key_words(&self) -> usize {
        1
    }

    fn largest(&self) -> u64 {
        1
    }

    fn branching(&self) -> usize {
        4
    }

    fn goal(&self) -> Vec<u64> {
        vec![self.0.rank(self.0.goal()).unwrap(), 1]
    }

    fn expand(&self, keys: &[u64], records: &mut Vec<u64>) {
        for board in keys.iter().map(|&rank| self.0.unrank(rank).unwrap()) {
            records.extend(
                self.0.predecessors(&board).flat_map(|(it, _)| [self.0.rank(&it).unwrap(), 1]),
            );
        }
    }

    fn members(&self, key: &[u64]) -> Vec<Board> {
        Vec::from_iter(self.0.unrank(key[0]))
    }
}

#[test]
fn a_puzzle_of_your_own_is_counted_with_bitmaps_or_without() {
    let classes = ByRank(Settings::new().puzzle("2x4".parse().unwrap()).unwrap());
    for bitmaps in [None, Bitmaps::of_ranks(&classes.0)] {
        let census = Census::explore(&classes, bitmaps, None, &Control::new()).unwrap();
        let depths = census.distribution();
        assert_eq!((depths.total(), depths.radius(), census.farthest().len()), (20_160, 36, 1));
    }
}
