//! States as numbers, walks and labels.

mod labels;
mod rows;
mod walks;

use taquin::puzzle::{Definition, Puzzle};
use taquin::{SlidingPuzzle, StateSpace};

/// Twists, pieces that look alike, and one whose orientation does not matter.
fn twisted_puzzle() -> Puzzle {
    Definition::new()
        .with_set("corners", 4, 3)
        .with_set("edges", 4, 1)
        .with_goal("corners", "1 2 3 4+?")
        .with_goal("edges", "1 1 2 3")
        .with_move("A", "corners(1+1 2 3+2) edges(1 2 3)")
        .with_move("B", "corners(3 4) edges(3 4)")
        .build()
        .unwrap()
}

/// Two rings that turn one way only, and a swap.
fn one_way_puzzle() -> Puzzle {
    let text = r#"{"central_state": [0, 1, 2, 3, 4, 4], "generators":
        {"a": [1, 2, 3, 0, 4, 5], "b": [0, 1, 2, 4, 5, 3], "s": [1, 0, 2, 3, 4, 5]}}"#;
    let puzzle = text.parse::<Definition>().unwrap().build().unwrap();
    assert!(puzzle.moves(puzzle.goal()).any(|mv| puzzle.is_one_way(mv)));
    puzzle
}

fn tiles(goal: &str, moves: &str) -> SlidingPuzzle {
    SlidingPuzzle::new(goal.parse().unwrap(), moves.parse().unwrap())
}
