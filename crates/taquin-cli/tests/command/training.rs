//! Walks, and the starts in JSON, as training data.

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::running::{run, run_in};

/// Pipes walks into `solve`, and then its starts. `family` ends with `|` unless it is empty.
fn check_pipe(family: &str, size: &str, rules: &str, longest: u64) -> Vec<Value> {
    let cache = tempdir().unwrap();
    let scramble = format!("{family}scramble{size}{rules}|--walk|0-{longest}|--count|40|--seed|3");
    let lines = run(&scramble, "").out;
    let walks = run(&format!("{scramble}|--json"), "");
    let solve = |input: &str| {
        let solved = run_in(cache.path(), &format!("{family}solve|-{rules}|--json"), input);
        assert_eq!((solved.status, solved.err.as_str()), (Some(0), ""), "{scramble}\n{input}");
        solved
    };
    let solved = solve(&lines);
    assert_eq!(solved.column("optimal"), json!(vec![true; 40]));
    let objects = walks.json();
    let starts = Vec::from_iter(objects.iter().map(|it| it["start"].as_str().unwrap()));
    let again = solve(&starts.join("\n"));
    for field in ["start", "pieces"] {
        assert_eq!(solved.column(field), walks.column(field), "{scramble}");
        assert_eq!(again.column(field), walks.column(field), "{scramble}");
    }
    assert_eq!(again.column("cost"), solved.column("cost"));
    for (walk, solved) in objects.iter().zip(solved.json()) {
        assert!(walk["pieces"][0].is_u64());
        assert!(solved["length"].as_u64().unwrap() <= walk["walk"].as_u64().unwrap());
    }
    for steps in [0, longest] {
        assert!(objects.iter().any(|it| it["walk"] == steps), "{scramble}");
    }
    objects
}

#[test]
fn walks_of_every_puzzle_are_solved_through_a_pipe() {
    check_pipe("", "|--size|3x4", "", 8);
    check_pipe("", "|--size|2x3", "|--goal|A A B/B C 0", 8);
    check_pipe("cube|", "", "", 5);
    check_pipe("puzzle|", "", "|--name|burnt-pancake:5", 5);
    check_pipe("puzzle|", "", "|--name|topspin:8,4", 5);
    let folder = tempdir().unwrap();
    for (name, definition) in [
        ("one-way.json", r#"{"generators": {"a": [1, 2, 3, 0, 4], "b": [0, 1, 3, 4, 2]}}"#),
        ("numbers.txt", "1 = (1 2)\n2 = (2 3)\n3 = (1 2 3)"),
    ] {
        let path = folder.path().join(name);
        std::fs::write(&path, definition).unwrap();
        check_pipe("puzzle|", "", &format!("|--definition|{}", path.display()), 5);
    }
}

#[test]
fn solve_reads_the_json_of_boards_as_one_instance_a_line() {
    let walks = run("scramble|--size|3x3|--walk|5-9|--count|3|--json", "");
    let solved = run("solve|-|--json", &walks.out);
    assert_eq!(solved.column("start"), walks.column("board"));
    assert_eq!(run("solve|-|--json", &solved.out).column("id"), json!(["1", "2", "3"]));
}

#[test]
fn uniform_scrambles_have_their_starts_too() {
    let turns = &run("cube|scramble|--json", "").json()[0];
    let cube: taquin::cube::Cube = turns["scramble"].as_str().unwrap().parse().unwrap();
    assert_eq!(
        (&turns["start"], &turns["pieces"]),
        (&json!(cube.facelets()), &json!(cube.pieces()))
    );
    let flips = run("puzzle|scramble|--name|pancake:6|--count|3|--json", "");
    let lines = run("puzzle|scramble|--name|pancake:6|--count|3", "").out;
    let solved = run("puzzle|solve|-|--name|pancake:6|--json", &lines);
    assert_eq!(solved.column("start"), flips.column("start"));
}

#[test]
fn a_bad_range_of_walks_is_refused() {
    for command in ["scramble|--size|3x3", "cube|scramble", "puzzle|scramble|--name|pancake:4"] {
        for (range, fault) in [
            ("5-3", "as in 3-5"),
            ("-", "such as 1-40"),
            ("5-", "both ends"),
            ("-5", "both ends"),
            ("1-2-3", "such as 1-40"),
            ("0-18446744073709551615", "too many"),
            ("99999999999999999999", "too many"),
        ] {
            let refused = run(&format!("{command}|--walk|{range}"), "");
            assert_eq!((refused.status, refused.out.as_str()), (Some(2), ""), "{command} {range}");
            assert!(refused.err.contains(fault), "{}", refused.err);
        }
    }
    assert_eq!(run("scramble|--size|3x3|--walk|3|--distance|3", "").status, Some(2));
}

#[test]
fn a_scramble_that_is_the_goal_is_not_lost_in_a_pipe() {
    let scrambles = run("puzzle|scramble|--name|pancake:3|--count|60", "");
    let solved = run("puzzle|solve|--name|pancake:3|-|--json", &scrambles.out).json();
    assert!(solved.len() == 60 && solved.iter().any(|it| it["length"] == 0));
}

#[test]
fn a_comparison_has_the_start_of_any_puzzle() {
    for (solve, compare, start) in [
        ("solve", "compare", "1 2 3/4 5 6/0 7 8"),
        ("cube|solve", "compare|--cube", "R U"),
        ("puzzle|solve|--name|pancake:5", "compare|--puzzle|pancake:5", "3 2 1 4 5"),
    ] {
        let [solved, compared] =
            [solve, compare].map(|it| run(&format!("{it}|{start}|--json"), ""));
        assert!(compared.json()[0]["start"].is_string());
        for field in ["start", "pieces"] {
            assert_eq!(compared.column(field), solved.column(field));
        }
    }
}

#[test]
fn the_batch_searches_and_the_transposition_table_take_their_settings() {
    let methods = "--algorithm|batch-astar|--algorithm|qstar|--algorithm|ida-transposition";
    let settings = "--weight|1|--batch-size|1,50|--transposition-memory|0.5";
    let compared =
        run(&format!("compare|8 6 7/2 5 4/3 0 1|{methods}|{settings}|--threads|1|--json"), "");
    assert_eq!(compared.column("cost"), json!(vec![31; 5]));
    assert_eq!(compared.column("optimal"), json!(vec![true; 5]));
    let runs = compared.json();
    assert_eq!(runs[1]["settings"], "moves=U,D,L,R weight=1 batch-size=50");
    assert_eq!(runs[4]["settings"], "moves=U,D,L,R transposition-memory=0.5");
    let calls = |run: usize| runs[run]["evaluation_calls"].as_u64().unwrap();
    assert!(calls(0) > 20 * calls(1) && calls(2) > 20 * calls(3));

    let heavy =
        "solve|8 6 7/2 5 4/3 0 1|--costs|heavy|--algorithm|weighted-astar|--weight|9|--json";
    let expanded =
        |option: &str| run(&format!("{heavy}{option}"), "").json()[0]["expanded"].as_u64();
    assert!(expanded("|--no-reopening") < expanded(""));
}
