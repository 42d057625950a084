//! The solver and its tables.

use std::collections::BTreeSet;

use taquin_core::vector::Instructions;
use taquin_core::{Blind, Cancel, Control, Heuristic, Random, Ranked, StateSpace, Stop, replay};
use taquin_puzzle::{Definition, Gap, Move, MoveMetric, PruningTables, Puzzle, PuzzleSolver};
use taquin_search::{Algorithm, Ida, Status};
use taquin_tables::{Cache, DistanceTable};

use crate::model::{Model, sample};

fn named(name: &str) -> Puzzle {
    Definition::named(name).unwrap().build().unwrap()
}

#[test]
fn lengths_agree_with_exhaustive_search() {
    let control = Control::new();
    for (model, mut random) in Model::small(80) {
        let distances = model.distances();
        let puzzle = if random.index(2) == 0 {
            model.puzzle.with_instructions(Instructions::PORTABLE)
        } else {
            model.puzzle.clone()
        };
        let solver = PuzzleSolver::new(&puzzle).with_threads(1 + random.index(2));
        for (state, distance) in sample(&distances, 12) {
            let start = model.position(state);
            let outcome = solver.solve(&start, &control).unwrap();
            assert!(outcome.is_optimal());
            assert_eq!(replay(&puzzle, &start, outcome.moves().unwrap()), Ok(distance));
            if distance <= 4 {
                assert_eq!(
                    Ida::new().search(&puzzle, &Blind, &start, &control).cost(),
                    Some(distance)
                );
            }
        }
        let state = model.shuffled(&mut random);
        let outcome = solver.solve(&model.position(&state), &control).unwrap();
        assert_eq!(outcome.cost(), distances.get(&state).copied());
        assert_eq!(outcome.status() == Status::Exhausted, !distances.contains_key(&state));
    }
}

/// The least of the sequences that swapping neighbours which commute makes of `moves`.
fn in_order(puzzle: &Puzzle, moves: &[Move]) -> Vec<Move> {
    let mut seen = BTreeSet::new();
    let mut open = vec![moves.to_vec()];
    while let Some(moves) = open.pop() {
        if seen.insert(moves.clone()) {
            for at in (1..moves.len()).filter(|&at| puzzle.commute(moves[at - 1], moves[at])) {
                open.push(moves.clone());
                open.last_mut().unwrap().swap(at - 1, at);
            }
        }
    }
    seen.pop_first().unwrap()
}

#[test]
fn all_solutions_are_every_shortest_one_but_for_the_order_of_moves_that_commute() {
    let control = Control::new();
    let puzzle = Definition::new()
        .with_set("beads", 8, 1)
        .with_move("A", "(1 2 3)")
        .with_move("B", "(3 4 5)")
        .with_move("C", "(5 6 7)")
        .with_move("D", "(7 8)")
        .with_move("E", "(8 1)")
        .build()
        .unwrap();
    let table = DistanceTable::build(puzzle.clone(), &control).unwrap();
    let solver = PuzzleSolver::new(&puzzle).with_all_solutions(true);
    let mut random = Random::new(5);
    for _ in 0..20 {
        let start = puzzle.random_walk(9, &mut random);
        let mut paths = vec![(start.clone(), Vec::new())];
        for left in (0..table.distance(&start).unwrap()).rev() {
            let longer = paths.iter().flat_map(|(position, moves)| {
                puzzle
                    .moves(position)
                    .map(|mv| (puzzle.child(position, mv), [&moves[..], &[mv]].concat()))
            });
            paths = longer.filter(|(child, _)| table.distance(child) == Some(left)).collect();
        }
        let expected: BTreeSet<_> =
            paths.iter().map(|(_, moves)| in_order(&puzzle, moves)).collect();
        let outcome = solver.solve(&start, &control).unwrap();
        let mut found: Vec<_> = outcome.solutions().iter().map(|it| it.moves().to_vec()).collect();
        found.sort();
        assert_eq!(found, Vec::from_iter(expected));
    }
}

#[test]
fn tables_keep_to_their_memory_and_never_overestimate() {
    let control = Control::new();
    let puzzle = named("topspin:9,4");
    let exact = DistanceTable::build(puzzle.clone(), &control).unwrap();
    for bytes in [0, 100, 5_000, 30_000, 100_000] {
        let tables = PruningTables::new(&puzzle, bytes, &Cache::in_memory(), &control).unwrap();
        assert!(tables.bytes() <= bytes.max(8));
        let solver = PuzzleSolver::new(&puzzle).with_table_memory(bytes);
        for rank in (0..puzzle.size().unwrap()).step_by(7) {
            let position = puzzle.unrank(rank).unwrap();
            let Some(distance) = exact.distance(&position) else { continue };
            assert!(tables.evaluate(&puzzle, &position).cost <= distance);
            if rank % 2500 == 0 {
                assert_eq!(solver.solve(&position, &control).unwrap().cost(), Some(distance));
            }
        }
    }
}

#[test]
fn large_tables_are_cached_under_the_rules_and_not_their_names() {
    let folder = tempfile::tempdir().unwrap();
    let files_after = |names: [&str; 2], metric| {
        let puzzle = Definition::new()
            .with_set("beads", 16, 1)
            .with_move(names[0], "(1 2 3 4 5 6 7 8 9)")
            .with_move(names[1], "(8 9 10 11 12 13 14 15 16)")
            .with_metric(metric);
        let cache = Cache::in_folder(folder.path());
        PruningTables::new(&puzzle.build().unwrap(), 3 << 20, &cache, &Control::new()).unwrap();
        let modified = |path: &std::path::Path| path.metadata().unwrap().modified().unwrap();
        Vec::from_iter(cache.files().unwrap().iter().map(|file| modified(file.path())))
    };
    let first = files_after(["L", "R"], MoveMetric::Powers);
    assert!(!first.is_empty());
    assert_eq!(files_after(["left", "right"], MoveMetric::Powers), first);
    assert!(files_after(["L", "R"], MoveMetric::Steps).len() > first.len());
}

#[test]
fn a_paused_search_goes_on_to_the_same_length() {
    let puzzle = named("topspin:11,4");
    let start = puzzle.random_walk(500, &mut Random::new(2));
    let length = PuzzleSolver::new(&puzzle).solve(&start, &Control::new()).unwrap().cost().unwrap();
    let cancel = Cancel::new();
    cancel.cancel();
    let mut search = PuzzleSolver::new(&puzzle).begin(&start).unwrap();
    assert_eq!(
        search.advance(&Control::new().with_cancel(&cancel)).unwrap().stop(),
        Some(Stop::Cancelled)
    );
    let slice = Control::new().with_node_limit(3000);
    while !search.has_ended() {
        assert!(search.advance(&slice).unwrap().lower_bound() <= length);
    }
    assert_eq!(search.advance(&slice).unwrap().cost(), Some(length));
}

#[test]
fn another_puzzles_position_is_refused() {
    let foreign = named("topspin:40,4").position("F R").unwrap();
    for name in ["topspin:9,4", "topspin:41,4", "pancake:9"] {
        let refusal = PuzzleSolver::new(&named(name)).solve(&foreign, &Control::new());
        assert!(matches!(refusal, Err(taquin_core::Error::Mismatch(_))));
    }
}

#[test]
fn pancakes_are_known_by_their_moves() {
    let stack = Definition::new().with_set("s", 4, 1).with_goal("s", "7 3 9 4");
    let some_flips = stack.with_move("a", "(1 4)(2 3)").with_move("b", "(1 2)");
    assert!(Gap::new(&some_flips.build().unwrap()).is_none());
    let puzzle = some_flips.with_move("c", "(1 3)").build().unwrap();
    let gaps =
        |text| Gap::new(&puzzle).unwrap().evaluate(&puzzle, &puzzle.position(text).unwrap()).cost;
    assert_eq!(["7 3 9 4", "4 9 3 7", "3 4 7 9"].map(gaps), [0, 1, 4]);
    assert!(Gap::new(&named("topspin:4,2")).is_none());
}

#[test]
fn no_answer_is_longer_than_its_scramble() {
    let at_once = Control::new().with_node_limit(0);
    for (model, mut random) in Model::small(40) {
        let puzzle = &model.puzzle;
        let moves = Vec::from_iter(puzzle.moves(puzzle.goal()));
        let scramble = Vec::from_iter((0..12).filter_map(|_| random.choose(&moves)));
        let text = puzzle.scramble_text(&scramble);
        let start = puzzle.position(&text).unwrap();
        let outcome = PuzzleSolver::new(puzzle).solve(&start, &at_once).unwrap();
        let cost = replay(puzzle, &start, outcome.moves().unwrap()).unwrap();
        assert!(outcome.cost() == Some(cost) && cost <= scramble.len() as u64, "{text}");
    }
}

#[test]
fn the_test_of_solvability_obeys_a_node_limit_and_goes_on() {
    let puzzle = named("topspin:41,4");
    let swapped = String::from_iter([2, 1].into_iter().chain(3..=41).map(|it| format!("{it} ")));
    let start = puzzle.position(&swapped).unwrap();
    let brief = Control::new().with_node_limit(200);
    assert_eq!(puzzle.is_solvable(&start, &brief).unwrap(), None);

    let mut search = PuzzleSolver::new(&puzzle).with_threads(1).begin(&start).unwrap();
    let first = search.advance(&brief).unwrap();
    assert!(first.stop() == Some(Stop::Nodes) && first.counters().generated < 1000);
    // Both moves are even.
    let last = search.advance(&Control::new().with_node_limit(100_000_000)).unwrap();
    assert_eq!(last.status(), Status::Exhausted);
}
