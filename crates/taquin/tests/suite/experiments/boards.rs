//! Puzzles, and slow obvious versions of what the library computes.

use taquin::{BlankMove, Board, Cost, Heuristic, Settings, SlidingPuzzle, StateSpace};

/// One of the two 8-puzzles that take 31 moves.
pub(crate) const HARDEST: &str = "8 6 7/2 5 4/3 0 1";

pub(crate) fn puzzle(shape: &str) -> SlidingPuzzle {
    Settings::new().puzzle(shape.parse().unwrap()).unwrap()
}

/// The nodes generated and expanded below `board` within `bound`, going on past any goal.
pub(crate) fn tree_size(
    puzzle: &SlidingPuzzle,
    heuristic: &impl Heuristic<SlidingPuzzle>,
    board: &Board,
    bound: Cost,
) -> (u64, u64) {
    let mut generated = 0;
    let mut expanded = 0;
    let mut stack: Vec<(Board, Cost, Option<BlankMove>)> = vec![(board.clone(), 0, None)];
    while let Some((board, cost, last)) = stack.pop() {
        if cost + heuristic.evaluate(puzzle, &board).cost <= bound {
            expanded += 1;
            for mv in puzzle.moves(&board).filter(|mv| last != Some(mv.opposite())) {
                generated += 1;
                stack.push((puzzle.child(&board, mv), cost + 1, Some(mv)));
            }
        }
    }
    (generated, expanded)
}
