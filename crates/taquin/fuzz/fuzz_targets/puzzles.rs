//! Whatever is read as a definition is a puzzle that can be scrambled, described and solved. The
//! text after the first `%` is a file of scrambles for it.
#![no_main]

use std::time::Duration;

use taquin::{Control, Random, replay};
use taquin::puzzle::{Definition, PuzzleSolver};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut parts = data.splitn(2, |&byte| byte == b'%');
    let definition = Definition::read(parts.next().unwrap_or_default());
    let Ok(puzzle) = definition.and_then(|definition| definition.build()) else { return };
    let start = puzzle.random_walk(2, &mut Random::new(1));
    let control = Control::new().with_node_limit(20_000).with_deadline(Duration::from_millis(50));
    let outcome = PuzzleSolver::new(&puzzle).with_threads(1).solve(&start, &control).unwrap();
    assert!(outcome.lower_bound() <= 2);
    assert!(outcome.moves().is_none_or(|moves| replay(&puzzle, &start, moves).is_ok()));

    let scrambles = puzzle.read_instances(parts.next().unwrap_or_default());
    for instance in scrambles.unwrap_or_default().iter().take(2) {
        let _ = puzzle.is_solvable(&instance.start, &control);
    }
    // As a list, the start has no history that vouches for it.
    if let Ok(same) = puzzle.position(&format!("[{}]", puzzle.text(&start))) {
        assert_ne!(puzzle.is_solvable(&same, &control).ok(), Some(Some(false)));
    }
});
