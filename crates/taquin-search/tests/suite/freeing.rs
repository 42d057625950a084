//! Which thread drops the states of a search that is told to stop.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

use taquin_core::*;
use taquin_search::*;

const STATES: usize = 200_000;

// Only one test may use these.
static ALIVE: AtomicUsize = AtomicUsize::new(0);
static DROPPED_ELSEWHERE: AtomicUsize = AtomicUsize::new(0);
thread_local!(static IS_SEARCHING: Cell<bool> = const { Cell::new(false) });

#[derive(PartialEq, Eq, Hash)]
struct Counted(u64);

impl Counted {
    fn new(number: u64) -> Self {
        ALIVE.fetch_add(1, SeqCst);
        Self(number)
    }
}

impl Clone for Counted {
    fn clone(&self) -> Self {
        Self::new(self.0)
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        DROPPED_ELSEWHERE.fetch_add(usize::from(!IS_SEARCHING.get()), SeqCst);
        ALIVE.fetch_sub(1, SeqCst);
    }
}

/// A path with no end, which cancels the search that has gone far enough.
struct Path {
    is_sendable: bool,
    cancel: Cancel,
}

impl StateSpace for Path {
    type State = Counted;
    type Move = ();
    fn moves(&self, _: &Counted) -> impl Iterator<Item = ()> {
        std::iter::once(())
    }
    fn apply(&self, at: &mut Counted, (): ()) {
        at.0 += 1;
        if at.0 == STATES as u64 {
            self.cancel.cancel();
        }
    }
    fn is_goal(&self, _: &Counted) -> bool {
        false
    }
    fn sendable(&self) -> Option<Sendable<Counted>> {
        self.is_sendable.then(Sendable::default)
    }
}

#[test]
fn every_state_is_dropped_once_and_only_sendable_ones_elsewhere() {
    let algorithms: [&dyn Algorithm<Path, Blind>; 5] = [
        &AStar::new(),
        &Bfs::new(),
        &Dfs::new(),
        &Beam::new(1),
        &RealTime::new(Learning::Lrta, Lookahead::new(1).unwrap()),
    ];
    IS_SEARCHING.set(true);
    for algorithm in algorithms {
        for is_sendable in [false, true] {
            let path = Path { is_sendable, cancel: Cancel::new() };
            let control = Control::new().with_cancel(&path.cancel);
            let outcome = algorithm.search(&path, &Blind, &Counted::new(0), &control);
            assert_eq!(outcome.stop(), Some(Stop::Cancelled));

            let began = Instant::now();
            while ALIVE.load(SeqCst) != 0 {
                assert!(began.elapsed() < Duration::from_secs(60), "states have leaked");
                std::thread::sleep(Duration::from_millis(1));
            }
            let elsewhere = DROPPED_ELSEWHERE.swap(0, SeqCst);
            if !is_sendable {
                assert_eq!(elsewhere, 0);
            } else if cfg!(feature = "threads") {
                assert!(elsewhere >= STATES - 1, "{elsewhere}");
            }
        }
    }
}

/// A binary tree whose states borrow, and so are neither `Send` nor `'static`.
struct Borrowing<'a>(&'a Cancel);

impl<'a> StateSpace for Borrowing<'a> {
    type State = (u64, *const &'a Cancel);
    type Move = u64;
    fn moves(&self, _: &Self::State) -> impl Iterator<Item = u64> {
        0..2
    }
    fn apply(&self, (at, _): &mut Self::State, branch: u64) {
        *at = *at * 2 + branch;
        if *at == STATES as u64 {
            self.0.cancel();
        }
    }
    fn is_goal(&self, _: &Self::State) -> bool {
        false
    }
}

#[test]
fn states_with_no_destructor_need_no_bounds() {
    let cancel = Cancel::new();
    let tree = Borrowing(&cancel);
    let control = Control::new().with_cancel(&cancel);
    let outcome = Bfs::new().search(&tree, &Blind, &(1, &raw const tree.0), &control);
    assert_eq!(outcome.stop(), Some(Stop::Cancelled));
    assert!(outcome.counters().generated >= STATES as u64);
}
