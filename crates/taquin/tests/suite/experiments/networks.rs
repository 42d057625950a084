//! Stand-ins for neural networks, which count their calls and may fail.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use taquin::heuristics::{Batched, MoveValues};
use taquin::{BlankMove, Board, Heuristic, SlidingPuzzle, StateSpace};

pub(crate) const FAILURE: &str = "the heuristic failed: out of memory";
const MOVES: [BlankMove; 4] = [BlankMove::Up, BlankMove::Down, BlankMove::Left, BlankMove::Right];

#[derive(Default)]
pub(crate) struct Network {
    calls: AtomicU64,
    states: AtomicU64,
    /// The calls that succeed, unless all do.
    good_calls: Option<u64>,
}

impl Network {
    pub(crate) fn failing_after(good_calls: u64) -> Self {
        Self { good_calls: Some(good_calls), ..Self::default() }
    }

    pub(crate) fn calls(&self) -> u64 {
        self.calls.load(Relaxed)
    }

    pub(crate) fn states(&self) -> u64 {
        self.states.load(Relaxed)
    }

    fn call(&self, boards: &[Board]) -> Result<(), &'static str> {
        self.states.fetch_add(boards.len() as u64, Relaxed);
        let earlier = self.calls.fetch_add(1, Relaxed);
        if self.good_calls.is_some_and(|good| earlier >= good) {
            Err("out of memory")
        } else {
            Ok(())
        }
    }

    /// The heuristic that gives each board its `value`.
    pub(crate) fn of_states(
        &self,
        value: impl Fn(&Board) -> f64 + Send + Sync,
    ) -> impl Heuristic<SlidingPuzzle, Memo = f32> + Send + Sync {
        Batched::new(move |boards: &[Board]| {
            self.call(boards).map(|()| Vec::from_iter(boards.iter().map(&value)))
        })
    }

    /// The heuristic that gives each legal move its `value`.
    pub(crate) fn of_moves(
        &self,
        puzzle: &SlidingPuzzle,
        value: impl Fn(&Board, BlankMove) -> f64 + Send + Sync,
    ) -> impl Heuristic<SlidingPuzzle, Memo = f32> + Send + Sync {
        MoveValues::new(MOVES, move |boards: &[Board]| {
            let is_legal = |board, mv| puzzle.moves(board).any(|legal| legal == mv);
            let row =
                |board| MOVES.map(|mv| if is_legal(board, mv) { value(board, mv) } else { 0.0 });
            self.call(boards).map(|()| Vec::from_iter(boards.iter().flat_map(row)))
        })
    }
}
