//! Whatever is read as a definition, in any format, is a puzzle that can be scrambled, described and
//! solved. The text after the first `%` is a file of starts for it, and that after the second lists the
//! allowed moves.
#![no_main]

use std::time::Duration;

use taquin::puzzle::{Definition, PuzzleError, PuzzleInstance, PuzzleSolver};
use taquin::{Control, Random, StateSpace, replay};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut parts = data.splitn(3, |&byte| byte == b'%');
    let Ok(definition) = Definition::read(parts.next().unwrap_or_default()) else { return };
    let starts = parts.next().unwrap_or_default();
    let allowed = parts.next().map(String::from_utf8_lossy);
    let definition = allowed.as_deref().into_iter().fold(definition, Definition::with_moves);
    let control = Control::new().with_node_limit(20_000).with_deadline(Duration::from_millis(50));

    for listed in definition.read_instances(starts).unwrap_or_default().iter().take(2) {
        let PuzzleInstance { puzzle, position, .. } = &listed.start;
        let outcome = PuzzleSolver::new(puzzle).with_threads(1).solve(position, &control).unwrap();
        assert!(outcome.moves().is_none_or(|moves| replay(puzzle, position, moves).is_ok()));
        assert!(listed.start.with_wildcards(outcome).contradiction().is_none());
        let same = puzzle.position(&format!("[{}]", puzzle.text(position)));
        let is_ambiguous = |error: &PuzzleError| error.to_string().contains("reads both as");
        assert!(same.as_ref().map_or_else(is_ambiguous, |same| same == position));
    }

    let Ok(puzzle) = definition.build() else { return };
    let start = puzzle.random_walk(2, &mut Random::new(1));
    let outcome = PuzzleSolver::new(&puzzle).with_threads(1).solve(&start, &control).unwrap();
    assert!(outcome.lower_bound() <= 2 || puzzle.moves(&start).any(|mv| puzzle.is_one_way(mv)));
    assert!(outcome.moves().is_none_or(|moves| replay(&puzzle, &start, moves).is_ok()));

    // As a list, the start has no history that vouches for it.
    if let Ok(same) = puzzle.position(&format!("[{}]", puzzle.text(&start))) {
        assert_ne!(puzzle.is_solvable(&same, &control).ok(), Some(Some(false)));
    }
});
