//! What a game saves with `serde`.

use serde_json::{from_str, from_value, json, to_string, to_value};
use taquin::{
    AlgorithmKind, BlankMove, Control, Counters, Outcome, Random, Settings, Solution, Solver, Stop,
};

#[test]
fn a_saved_generator_goes_on_where_it_was() {
    let mut random = Random::new(7);
    random.shuffle(&mut [0; 121]);
    assert_eq!(to_value(&random).unwrap(), json!("7+120"));
    let mut loaded: Random = from_str("\"7+120\"").unwrap();
    assert_eq!(loaded.below(u64::MAX), random.below(u64::MAX));
    assert!(from_str::<Random>("\"7\"").is_err());
}

#[test]
fn every_kind_of_outcome_comes_back_equal() {
    let solve = |board: &str, settings: Settings, nodes| {
        let solver = Solver::new("3x3".parse().unwrap(), &settings).unwrap();
        solver.solve(&board.parse().unwrap(), &Control::new().with_node_limit(nodes)).unwrap()
    };
    let hard = "8 6 7/2 5 4/3 0 1";
    let refuted = Outcome::solved(Solution::new(vec![BlankMove::Up], 1), 5, Counters::default());
    for outcome in [
        solve(hard, Settings::new(), 10),
        solve(hard, Settings::new().with_all_solutions(true), u64::MAX),
        solve(hard, Settings::new().with_algorithm(AlgorithmKind::Bfs), 10),
        solve("2 1 3/4 5 6/7 8 0", Settings::new(), 10),
        Outcome::stopped(Stop::ForeignStart, 0, Counters::default()),
        refuted,
    ] {
        assert_eq!(from_str::<Outcome<BlankMove>>(&to_string(&outcome).unwrap()).unwrap(), outcome);
    }
}

#[test]
fn a_damaged_outcome_is_never_optimal_or_unsolvable() {
    let stopped = json!({
        "status": "stopped", "optimal": false, "lower_bound": 3, "stop": "time limit",
        "generated": 9, "expanded": 4, "seconds": 0.5,
    });
    let load = from_value::<Outcome<BlankMove>>;
    assert_eq!(load(stopped.clone()).unwrap().stop(), Some(Stop::Time));
    for (field, value) in [
        ("lower_bound", json!(null)),
        ("optimal", json!(true)),
        ("moves", json!(["U"])),
        ("refuted_bound", json!(9)),
        ("seconds", json!(-1)),
    ] {
        let mut damaged = stopped.clone();
        damaged[field] = value;
        assert!(load(damaged).is_err(), "{field}");
    }
}

#[test]
fn settings_are_saved_by_their_names() {
    let saved = json!({
        "goal": "A A/B 0", "moves": "U,D,L,R", "metric": "multi", "costs": "heavy", "pathmax": true,
        "algorithm": "weighted-astar", "heuristic": "pdb:1,2/3", "reflection": true,
        "reflected_patterns": true, "all_solutions": true, "weight": 1.5, "beam_width": 7, "depth": 4,
        "population": 9, "generations": 11, "seed": 12, "threads": 1, "reopening": false,
        "batch_size": 13, "transposition_memory": 14,
    });
    assert_eq!(to_value(from_value::<Settings>(saved.clone()).unwrap()).unwrap(), saved);
    let first: Settings = from_value(json!({ "goal": "first" })).unwrap();
    let puzzle = first.puzzle("2x2".parse().unwrap()).unwrap();
    assert_eq!(puzzle.goal().to_string(), "0 1/2 3");
    assert!(from_value::<Settings>(json!({ "gaol": "first" })).is_err());
}

#[test]
fn of_two_stored_reflections_the_one_for_the_heuristic_is_kept() {
    for (heuristic, field) in [("pdb-7-8", "reflection"), ("pdb:1,2/3", "reflected_patterns")] {
        for (textbook, own) in [(false, false), (false, true), (true, false), (true, true)] {
            let saved = json!({ "heuristic": heuristic, "reflection": textbook, "reflected_patterns": own });
            let again = to_value(from_value::<Settings>(saved.clone()).unwrap()).unwrap();
            assert_eq!(again[field], saved[field], "{saved}");
        }
    }
}

#[test]
fn loaded_settings_run_their_algorithm() {
    let saved = json!({ "algorithm": "astar", "heuristic": "manhattan", "costs": "heavy" });
    let solve = |settings: Settings| {
        let board = "1 2 3/4 5 6/0 7 8".parse()?;
        taquin::Solver::new("3x3".parse()?, &settings)?.solve(&board, &taquin::Control::new())
    };
    assert_eq!(solve(from_value(saved.clone()).unwrap()).unwrap().cost(), Some(15));
    let refused = solve(Settings::deserialize_for_engine(saved).unwrap());
    assert!(matches!(refused, Err(taquin::Error::Conflict(_))));
}

#[cfg(feature = "cube")]
#[test]
fn cubes_and_turns_are_saved_as_text() {
    use taquin::cube::{Cube, Turn};

    let turns: Solution<Turn> =
        from_value(json!({ "moves": ["R", "U'", "F2"], "cost": 3 })).unwrap();
    assert_eq!(Cube::from_iter(turns.moves().iter().copied()), "R U' F2".parse().unwrap());
    let cube = Cube::random(&mut Random::new(1));
    assert_eq!(to_value(cube).unwrap(), json!(cube.facelets()));
    assert_eq!(from_value::<Cube>(json!(cube.facelets())).unwrap(), cube);
}
