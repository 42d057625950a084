//! Short solutions: that there always is one, and what its bound says.

use taquin_core::{Cancel, Control, Error, Random, StateSpace, Stop, replay};
use taquin_puzzle::{
    Definition, Move, Position, Puzzle, PuzzleAlgorithmKind, PuzzleHints, PuzzleSolver, ShortMethod,
};
use taquin_search::Status;
use taquin_tables::Cache;

use crate::model::{Model, sample};

fn named(name: &str) -> Puzzle {
    Definition::named(name).unwrap().build().unwrap()
}

/// Each row and each column of a square goes round.
fn torus(side: usize) -> Puzzle {
    let line = |first: usize, step: usize| {
        String::from_iter((0..side).map(|it| format!("{} ", 1 + first + it * step)))
    };
    let with_lines = |definition: Definition, it: usize| {
        let definition =
            definition.with_move(&format!("R{it}x"), &format!("({})", line(it * side, 1)));
        definition.with_move(&format!("C{it}x"), &format!("({})", line(it, side)))
    };
    (0..side).fold(Definition::new().with_set("tiles", side * side, 1), with_lines).build().unwrap()
}

fn after(puzzle: &Puzzle, moves: &[Move]) -> Position {
    moves.iter().fold(puzzle.goal().clone(), |position, &mv| puzzle.child(&position, mv))
}

/// A random position, as its pieces alone.
fn random_start(puzzle: &Puzzle, seed: u64) -> Position {
    let moves = PuzzleSolver::new(puzzle).scramble(&mut Random::new(seed), &Control::new());
    puzzle.position(&puzzle.text(&after(puzzle, &moves.unwrap()))).unwrap()
}

fn nodes(count: u64) -> Control {
    Control::new().with_node_limit(count)
}

#[test]
fn every_method_solves_what_can_be_solved_and_no_more() {
    let mut optimal = [0; 4];
    for (model, mut random) in Model::small(30) {
        let (puzzle, distances) = (&model.puzzle, model.distances());
        for (&method, optimal) in ShortMethod::ALL.iter().zip(&mut optimal) {
            let solver = PuzzleSolver::new(puzzle).with_algorithm(PuzzleAlgorithmKind::Phases);
            let solver = solver.with_short_methods(&[method]).with_threads(1 + random.index(2));
            for (state, distance) in sample(&distances, 2) {
                let start = model.position(state);
                let outcome = solver.solve(&start, &nodes(300_000)).unwrap();
                let cost = replay(puzzle, &start, outcome.moves().unwrap()).unwrap();
                assert!(outcome.cost() == Some(cost) && outcome.lower_bound() <= distance);
                *optimal += usize::from(cost == distance);
            }
            let state = model.shuffled(&mut random);
            let outcome = solver.solve(&model.position(&state), &nodes(300_000)).unwrap();
            assert_eq!(outcome.status() == Status::Solved, distances.contains_key(&state));
        }
    }
    assert!(optimal.iter().all(|&count| count >= 30), "{optimal:?}");
}

#[test]
fn a_search_that_is_stopped_at_once_has_a_solution() {
    let cancel = Cancel::new();
    cancel.cancel();
    let at_once = [
        nodes(0),
        Control::new().with_cancel(&cancel),
        Control::new().with_memory_limit(1).with_node_limit(100_000),
    ];
    for puzzle in [named("pancake:200"), named("burnt-pancake:40"), named("topspin:30,4"), torus(7)]
    {
        let start = random_start(&puzzle, 1);
        for control in &at_once {
            let outcome = PuzzleSolver::new(&puzzle).solve(&start, control).unwrap();
            assert_eq!(replay(&puzzle, &start, outcome.moves().unwrap()).ok(), outcome.cost());
        }
        let proof = PuzzleSolver::new(&puzzle).with_algorithm(PuzzleAlgorithmKind::Ida);
        assert_eq!(proof.solve(&start, &nodes(0)).unwrap().status(), Status::Stopped(Stop::Nodes));
    }
}

#[test]
fn pancakes_have_a_solution_even_at_the_deadline() {
    let at_once = Control::new().with_deadline(std::time::Duration::ZERO);
    for (name, most) in
        [("pancake:255", 2 * 255), ("burnt-pancake:60", 3 * 60), ("burnt-pancake:3", 9)]
    {
        let puzzle = named(name);
        for seed in 0..5 {
            let start = puzzle.random_walk(1000 + seed, &mut Random::new(seed));
            let outcome = PuzzleSolver::new(&puzzle).solve(&start, &at_once).unwrap();
            assert!(replay(&puzzle, &start, outcome.moves().unwrap()).unwrap() <= most);
        }
    }
}

#[test]
fn a_proof_that_is_out_of_reach_still_takes_its_cached_tables() {
    let (folder, puzzle) = (tempfile::tempdir().unwrap(), torus(5));
    let solver = |cache: &Cache| {
        PuzzleSolver::new(&puzzle).with_table_memory(32 << 20).with_cache(cache.clone())
    };
    let ida = solver(&Cache::in_folder(folder.path())).with_algorithm(PuzzleAlgorithmKind::Ida);
    ida.prepare(&Control::new()).unwrap();
    let cache = Cache::in_folder(folder.path());
    // No call has the time to build any.
    let mut search = solver(&cache).begin(&random_start(&puzzle, 6)).unwrap();
    let brief = Control::new().with_time_limit(std::time::Duration::from_millis(2));
    (0..40).for_each(|_| drop(search.advance(&brief).unwrap()));
    let files = cache.files().unwrap();
    let largest =
        files.iter().filter(|it| it.name().unwrap().contains("hashed")).max_by_key(|it| it.bytes());
    assert!(cache.has_in_memory(largest.unwrap().name().unwrap()));
}

#[test]
fn a_paused_search_gets_shorter_and_its_bound_stays_true() {
    let puzzle = torus(5);
    let start = random_start(&puzzle, 2);
    let mut search = PuzzleSolver::new(&puzzle)
        .with_threads(1)
        .with_table_memory(1 << 24)
        .begin(&start)
        .unwrap();
    let outcomes = Vec::from_iter((0..25).map(|_| search.advance(&nodes(1_000_000)).unwrap()));
    assert!(outcomes.is_sorted_by(|earlier, later| earlier.cost() >= later.cost()));
    let last = &outcomes[outcomes.len() - 1];
    assert!(last.cost() < outcomes[0].cost() && last.cost() <= Some(35), "{last:?}");
    assert!(last.lower_bound() >= 3 && !last.is_optimal() && last.contradiction().is_none());
}

#[test]
fn with_no_limit_a_proof_that_is_out_of_reach_is_given_up() {
    let puzzle = named("topspin:30,4");
    let (notices, received) = std::sync::mpsc::channel();
    let control = Control::new().with_progress(move |progress| {
        if let taquin_core::Progress::Notice(text) = progress {
            notices.send(text.to_owned()).unwrap();
        }
    });
    let outcome = PuzzleSolver::new(&puzzle)
        .with_table_memory(1 << 20)
        .solve(&random_start(&puzzle, 3), &control)
        .unwrap();
    assert_eq!((outcome.status(), outcome.stop()), (Status::Solved, Some(Stop::Time)));
    assert_eq!(received.try_iter().filter(|it| it.contains("within reach")).count(), 1);
}

#[test]
fn hints_lead_to_the_goal_of_a_large_puzzle() {
    let puzzle = torus(6);
    let (mut hints, mut position) =
        (PuzzleHints::new(PuzzleSolver::new(&puzzle)), random_start(&puzzle, 4));
    let mut left = u64::MAX;
    while !puzzle.is_goal(&position) {
        let hint = hints.think(&position, &nodes(50_000)).unwrap();
        assert!(hint.cost().unwrap() < std::mem::replace(&mut left, hint.cost().unwrap()));
        position = puzzle.child(&position, hint.moves().unwrap()[0]);
    }
}

#[test]
fn prepared_tables_are_found_by_another_solver() {
    let (folder, puzzle) = (tempfile::tempdir().unwrap(), torus(5));
    let solver = || {
        let solver =
            PuzzleSolver::new(&puzzle).with_algorithm(PuzzleAlgorithmKind::Phases).with_threads(1);
        solver.with_table_memory(24 << 20).with_cache(Cache::in_folder(folder.path()))
    };
    solver().prepare(&Control::new()).unwrap();
    let files = || Cache::in_folder(folder.path()).files().unwrap();
    assert!(files().len() > 1 && files().iter().map(|it| it.bytes()).sum::<u64>() < 13 << 20);
    let cosets: f64 =
        solver().phases(&Control::new()).unwrap().iter().map(|it| it.cosets).product();
    let even_orders: f64 = (3..=25).map(f64::from).product();
    assert!((cosets / even_orders - 1.0).abs() < 1e-6);

    let reader = solver();
    reader.solve(&random_start(&puzzle, 5), &nodes(2_000_000)).unwrap();
    let cache = taquin_solving::Solve::engine(&reader).options().cache();
    let in_use = files().into_iter().filter(|it| cache.has_in_memory(it.name().unwrap()));
    assert!(in_use.count() > 0);
}

#[test]
fn a_shortened_sequence_moves_every_piece_alike() {
    let puzzle = torus(4);
    let solver = PuzzleSolver::new(&puzzle);
    let shortened = |text: &str| {
        let moves = puzzle.sequence(text).unwrap();
        let outcome = solver.shorten(&moves, &nodes(2_000_000)).unwrap();
        assert_eq!(after(&puzzle, outcome.moves().unwrap()), puzzle.position(text).unwrap());
        outcome.cost().unwrap()
    };
    assert_eq!(shortened("R0x R1x R0x'"), 1);
    // This commutator cycles three pieces.
    assert_eq!(shortened("C2x [R0x, C0x]3"), 1);
    assert!(shortened("[R0x, C0x]2 C1x") <= 5);
    assert_eq!(shortened(""), 0);
    assert!(puzzle.sequence("(1,2)").is_err());
    let foreign = named("pancake:99").sequence("F99").unwrap();
    assert!(matches!(solver.shorten(&foreign, &Control::new()), Err(Error::Mismatch(_))));
}

#[test]
fn subgroups_must_lie_in_one_another() {
    let solver = PuzzleSolver::new(&torus(4));
    let refusal = |text| solver.clone().with_subgroups(text).unwrap_err().to_string();
    assert!(refusal("R0x,C0x2; C0x").contains("number 2 has a move"));
    assert!(refusal("R0x,Z").contains('Z') && refusal(" ; ").contains("one or more"));
    let large = PuzzleSolver::new(&named("pancake:200")).with_subgroups("F2");
    assert!(large.unwrap_err().to_string().contains("128 powers"));
}
