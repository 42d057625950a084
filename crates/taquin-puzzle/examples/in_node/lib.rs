//! The cube from its definition, as a WebAssembly module with no imports. `compare.mjs` times it.

use std::hash::{DefaultHasher, Hash, Hasher};

use taquin_core::{Control, Random, replay};
use taquin_puzzle::{Definition, PuzzleAlgorithmKind, PuzzleSolver};

/// Solves some random walks from no tables, and returns a digest of their solutions and node counts.
#[allow(unsafe_code)]
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn solve_walks(seed: u32, walks: u32, length: u32) -> u64 {
    let cube = Definition::new()
        .with_set("corners", 8, 3)
        .with_set("edges", 12, 2)
        .with_move("U", "corners(1 2 3 4) edges(1 2 3 4)")
        .with_move("D", "corners(5 8 7 6) edges(5 8 7 6)")
        .with_move("R", "corners(1+2 4+1 8+2 5+1) edges(1 12 5 9)")
        .with_move("L", "corners(2+1 6+2 7+1 3+2) edges(3 10 7 11)")
        .with_move("F", "corners(1+1 5+2 6+1 2+2) edges(2+1 9+1 6+1 10+1)")
        .with_move("B", "corners(3+1 7+2 8+1 4+2) edges(4+1 11+1 8+1 12+1)");
    let cube = cube.build().unwrap();
    let solver = PuzzleSolver::new(&cube).with_algorithm(PuzzleAlgorithmKind::Ida).with_threads(1);
    let mut random = Random::new(seed.into());
    let mut digest = DefaultHasher::new();
    for _ in 0..walks {
        let start = cube.random_walk(length.into(), &mut random);
        let outcome = solver.solve(&start, &Control::new()).unwrap();
        assert!(outcome.is_optimal());
        assert_eq!(replay(&cube, &start, outcome.moves().unwrap()).ok(), outcome.cost());
        (outcome.moves(), outcome.counters().generated).hash(&mut digest);
    }
    digest.finish()
}
