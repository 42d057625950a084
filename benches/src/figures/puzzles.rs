//! Puzzles that are given by their moves, from no tables.

use taquin::puzzle::{Definition, Puzzle, PuzzleSolver};
use taquin::search::Instructions;
use taquin::{Control, Random, replay};

use crate::{alternate, timed};

const SCRAMBLES: usize = 10;

pub(crate) fn cube() -> Definition {
    Definition::new()
        .with_set("corners", 8, 3)
        .with_set("edges", 12, 2)
        .with_move("U", "corners(1 2 3 4) edges(1 2 3 4)")
        .with_move("D", "corners(5 8 7 6) edges(5 8 7 6)")
        .with_move("R", "corners(1+2 4+1 8+2 5+1) edges(1 12 5 9)")
        .with_move("L", "corners(2+1 6+2 7+1 3+2) edges(3 10 7 11)")
        .with_move("F", "corners(1+1 5+2 6+1 2+2) edges(2+1 9+1 6+1 10+1)")
        .with_move("B", "corners(3+1 7+2 8+1 4+2) edges(4+1 11+1 8+1 12+1)")
}

/// The seconds for some walks of `length`, with the tables that they lead to.
fn whole_run(puzzle: &Puzzle, length: u64) -> f64 {
    let solver = PuzzleSolver::new(puzzle).with_threads(1);
    let mut random = Random::new(2026);
    let solve = |_| {
        let start = puzzle.random_walk(length, &mut random);
        let outcome = solver.solve(&start, &Control::new()).unwrap();
        assert!(outcome.is_optimal());
        assert_eq!(replay(puzzle, &start, outcome.moves().unwrap()).ok(), outcome.cost());
    };
    timed(|| (0..SCRAMBLES).for_each(solve)).1
}

pub(crate) fn from_their_moves() {
    let named = |name| (name, Definition::named(name).unwrap(), 1000);
    for (name, definition, length) in [
        ("cube", cube(), 13),
        named("topspin:14,4"),
        named("pancake:40"),
        named("burnt-pancake:16"),
    ] {
        let best = definition.build().unwrap();
        let plain = best.with_instructions(Instructions::PORTABLE);
        let seconds = alternate(&[&|| whole_run(&best, length), &|| whole_run(&plain, length)]);
        println!(
            "{name}, {SCRAMBLES} walks of {length}: {:.3} s; portable {:.3} s",
            seconds[0], seconds[1]
        );
    }
}
