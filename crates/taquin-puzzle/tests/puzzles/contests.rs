//! The files of Santa 2023 and of CayleyPy.

use taquin_core::{Control, StateSpace};
use taquin_puzzle::{Definition, MoveMetric, PuzzleSolver};
use taquin_search::Status;

use crate::definitions::{assert_refused, names, read, solution};

const INFO: &str = r#"puzzle_type,allowed_moves
ring_5,"{'s': [1, 2, 3, 4, 0]}"
pair_3/2,"{'u0': [1, 2, 0, 3], 'w': [0, 1, 3, 2]}"
"#;
const HEADER: &str = "id,puzzle_type,solution_state,initial_state,num_wildcards\n";

#[test]
fn each_row_is_solved_for_its_own_type_and_goal() {
    let rows = format!(
        "{HEADER}7,ring_5,A;B;B;B;B,B;A;B;B;B,0\n8,pair_3/2,N0;N1;N2;N3,N1;N2;N3;N0,0\n9,ring_5,B;B;A;B;B,B;A;B;B;B,0\n"
    );
    let info: Definition = INFO.parse().unwrap();
    let solved = |info: &Definition| {
        let all = info.read_instances(rows.as_bytes()).unwrap().into_iter();
        Vec::from_iter(all.map(|it| {
            format!("{}: {}", it.id, solution(&it.start.puzzle, &it.start.position).unwrap())
        }))
    };
    assert_eq!(solved(&info), ["7: s", "8: w -u0", "9: -s"]);
    assert_eq!(solved(&info.clone().with_type("ring_5")), ["7: s", "9: -s"]);

    assert_refused(info.build(), "choose the type: ring_5, pair_3/2");
    assert_refused(
        info.read_instances(rows.replace("8,pair", "8,trio").as_bytes()),
        "line 3: \"trio_3/2\"",
    );
    let ring = info.clone().with_type("ring_5").with_colours("A;B;B;B;B").build().unwrap();
    assert_refused(
        ring.read_instances(rows.as_bytes()),
        "line 3: this row has another puzzle_type",
    );

    let pair = info.with_type("pair_3/2").build().unwrap();
    assert_eq!(names(&pair), "u0 -u0 w");
    assert_eq!(pair.text(&pair.position("u0.-w").unwrap()), "1;2;3;0");
}

#[test]
fn wildcards_leave_no_false_claim() {
    let outcome = |row: &str| {
        let all = INFO
            .parse::<Definition>()
            .unwrap()
            .read_instances(format!("{HEADER}0,{row}").as_bytes());
        let instance = all.unwrap().remove(0).start;
        let exact = PuzzleSolver::new(&instance.puzzle).solve(&instance.position, &Control::new());
        let outcome = instance.with_wildcards(exact.unwrap());
        assert_ne!(outcome.status(), Status::Exhausted);
        (outcome.cost(), outcome.lower_bound())
    };
    assert_eq!(outcome("ring_5,A;B;C;D;E,B;A;C;D;E,2"), (Some(0), 0));
    assert_eq!(outcome("ring_5,A;B;C;D;E,E;B;A;C;D,2"), (None, 1));
    assert_eq!(outcome("ring_5,A;B;C;D;E,C;D;E;A;B,2"), (Some(2), 1));
    assert_eq!(outcome("pair_3/2,A;B;C;D,B;D;A;C,2"), (Some(1), 1));
}

#[test]
fn a_generator_is_one_way_unless_its_inverse_is_listed() {
    let with = |more: &str| {
        let text = format!(
            r#"{{"central_state": [0, 0, 1, 2], "generators": {{"up": [1, 2, 3, 0]{more}}}}}"#
        );
        text.parse::<Definition>().unwrap()
    };
    let undone = |definition: Definition| {
        let puzzle = definition.build().unwrap();
        let starts =
            puzzle.read_instances("initial_state_id,initial_state\n5,\"0,1,2,0\"".as_bytes());
        let start = starts.unwrap().remove(0);
        assert_eq!(start.id, "5");
        solution(&puzzle, &start.start).unwrap()
    };
    assert_eq!(undone(with("")), "up up up");
    assert_eq!(undone(with("").with_metric(MoveMetric::Powers)), "up3");
    assert_eq!(undone(with(r#", "down": [3, 0, 1, 2]"#)), "down");
    assert_eq!(undone(with(r#", "-up": [3, 0, 1, 2]"#).with_moves("-up")), "-up");
    assert_refused(with("").with_moves("up'").build(), "up is one-way");

    let (one_way, two_way) =
        (with("").build().unwrap(), with(r#", "-up": [3, 0, 1, 2]"#).build().unwrap());
    assert_ne!(one_way.fingerprint(), two_way.fingerprint());
    assert!(one_way.moves(one_way.goal()).all(|mv| one_way.is_one_way(mv)));
    assert_eq!(Vec::from_iter(one_way.canonical_sequences()), [1.0; 4]);
}

#[test]
fn each_mistake_in_a_contests_file_is_named() {
    for (text, cause) in [
        (r#"{"generators": {"a": [1, 1]}}"#, "\"a\": the list is not a permutation"),
        (
            r#"{"central_state": [0], "generators": {"a": [1, 0]}}"#,
            "2 stickers, but the puzzle has 1",
        ),
        (r#"{"central_state": [0.5, 1], "generators": {"a": [1, 0]}}"#, "not \"0.5\""),
        (r#"{"generators": {"a": [1, 0]}, "costs": [2]}"#, "unknown field `costs`"),
        (r#"{"generators": {}}"#, "no generators"),
        (r#"{"moves": 1}"#, "has orbits"),
        ("puzzle_type,allowed_moves\nt,\"{'a': [1, 0}\"", "t: expected"),
        (HEADER, "a table of starts"),
    ] {
        assert_refused(read(text), cause);
    }
}

#[test]
fn an_inverse_with_a_name_of_its_own_is_allowed_only_if_it_is_listed() {
    let text = r#"{"generators": {"L": [1, 2, 3, 0], "R": [3, 0, 1, 2], "(0,1)": [1, 0, 2, 3]}}"#;
    let undone = |allowed, scramble| {
        let puzzle = text.parse::<Definition>().unwrap().with_moves(allowed).build().unwrap();
        solution(&puzzle, &puzzle.position(scramble).unwrap()).unwrap()
    };
    assert_eq!([undone("L", "L"), undone("R", "R"), undone("L,R", "L")], ["L L L", "R R R", "R"]);
    assert_eq!([undone("L", "R"), undone("(0_1)", "(0_1)")], ["L", "(0_1)"]);
}

#[test]
fn a_scramble_goes_before_an_initial_state_and_takes_no_goal() {
    let puzzle = Definition::named("pancake:4").unwrap().build().unwrap();
    let both = puzzle.read_instances("id,scramble,initial_state\n1,F2 F3,".as_bytes()).unwrap();
    assert_eq!(both[0].start, puzzle.position("F2 F3").unwrap());
    let refused = puzzle.read_instances("scramble,solution_state\nF2,2 1 3 4".as_bytes());
    assert!(refused.unwrap_err().to_string().contains("solution_state is not supported"));
}
