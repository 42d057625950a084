//! KPuzzle JSON.

use taquin_puzzle::Definition;

use crate::definitions::{assert_refused, names, read, solution};

const GEARS: &str = r#"{
  "name": "gears",
  "orbits": [
    {"orbitName": "TEETH", "numPieces": 4, "numOrientations": 3},
    {"orbitName": "HUBS", "numPieces": 2, "numOrientations": 4}
  ],
  "defaultPattern": {
    "TEETH": {"pieces": [0, 1, 2, 2], "orientation": [0, 0, 0, 0]},
    "HUBS": {"pieces": [0, 1], "orientation": [0, 0], "orientationMod": [2, 1]}
  },
  "moves": {
    "S": {
      "TEETH": {"permutation": [1, 2, 0, 3], "orientationDelta": [1, 2, 0, 0]},
      "HUBS": {"permutation": [0, 1], "orientationDelta": [2, 0]}
    },
    "F": {
      "TEETH": {"permutation": [0, 1, 3, 2], "orientationDelta": [0, 0, 0, 0]},
      "HUBS": {"permutation": [1, 0], "orientationDelta": [3, 1]}
    }
  },
  "derivedMoves": {"K": "[J: S']", "J": "[S, F] // a commutator", "Tv": "(S F)2'"}
}"#;

#[test]
fn a_kpuzzle_means_what_its_cycles_do() {
    let same = Definition::new()
        .with_set("teeth", 4, 3)
        .with_set("hubs", 2, 2)
        .with_goal("teeth", "1 2 3 3")
        .with_goal("hubs", "1 2+?")
        .with_move("S", "teeth(2+2 1+1 3)")
        .with_move("F", "teeth(3 4) hubs(1+1 2+1)");
    let base = GEARS.parse::<Definition>().unwrap().with_moves("F,S").build().unwrap();
    assert_eq!(base, same.build().unwrap());
    assert_eq!(names(&base), "S S' F");

    let puzzle = read(GEARS).unwrap();
    assert_eq!(Vec::from_iter(puzzle.generators()), ["S", "F", "J", "K"]);
    let after = |text| puzzle.position(text).unwrap();
    assert_eq!(puzzle.text(&after("S")), "1+1 2+2 0 2 / 0 1");
    assert_eq!(after("K"), after("S F S' F' S' F S F' S'"));
    assert_eq!(after("Tv"), after("F' S' F' S'"));
}

#[test]
fn a_pattern_is_a_start() {
    let puzzle = read(GEARS).unwrap();
    let pattern = r#"{"HUBS": {"pieces": [0, 1], "orientation": [0, 0], "orientationMod": [2, 1]},
        "TEETH": {"pieces": [1, 2, 0, 2], "orientation": [1, 2, 0, 0]}}"#;
    assert_eq!(solution(&puzzle, &puzzle.position(pattern).unwrap()).as_deref(), Some("S'"));
    let two = puzzle.read_instances(format!("{pattern}\n{pattern}").as_bytes()).unwrap();
    assert_eq!((&*two[1].id, Ok(&two[1].start)), ("2", puzzle.position("S").as_ref()));
    let block = puzzle.read_instances("Scramble s\nTEETH\n2 3 1 3\n1 2 0 0\nEnd".as_bytes());
    assert_eq!(block.unwrap()[0].start, two[0].start);
    assert_refused(puzzle.position(&pattern.replace("[2, 1]", "[1, 1]")), "matters");
    assert_refused(
        puzzle.position(&pattern.replace("HUBS", "RIMS")),
        "\"RIMS\", which is not an orbit",
    );
}

#[test]
fn what_cubing_js_passes_over_changes_nothing() {
    let hidden = GEARS.replace("\"Tv\"", "\"S\": \"_\", \"Tv\"");
    let dropped = GEARS.replace("\"F\": {", "\"F\": {\"RIMS\": {\"permutation\": [0]},");
    assert_eq!([read(&hidden), read(&dropped)], [read(GEARS), read(GEARS)]);
    let misspelt = GEARS.replace("\"HUBS\": {\"perm", "\"HUB\": {\"perm");
    assert_refused(read(&misspelt), "\"HUB\", which is not an orbit");
}

#[test]
fn earlier_names_of_the_fields_are_read() {
    let earlier = r#"{"orbits": {"A": {"numPieces": 3, "orientations": 2}},
        "startPieces": {"A": {"permutation": [0, 1, 2], "orientation": [0, 0, 0]}},
        "moves": {"R": {"A": {"permutation": [2, 0, 1], "orientation": [0, 1, 0]}}}}"#;
    assert_eq!(
        read(earlier),
        Definition::new().with_set("a", 3, 2).with_move("R", "(1 2+1 3)").build()
    );
}

#[test]
fn each_mistake_in_a_kpuzzle_is_named() {
    for (right, wrong, cause) in [
        ("\"name\"", "\"bandages\"", "line 2: unknown field `bandages`"),
        ("[1, 2, 0, 3]", "[1, 2, 0, 0]", "it lacks 3"),
        ("[1, 2, 0, 3]", "[1, 2, 0]", "its permutation has 3 numbers"),
        ("[1, 2, 0, 0]", "[1, 3, 0, 0]", "go up to 2"),
        ("[2, 1]", "[2, 0]", "both 2 and 4, which is not supported"),
        ("[2, 1]", "[3, 1]", "does not divide"),
        ("\"F\": {", "\"S\": {", "\"S\" comes twice"),
        ("[S, F]", "[S, Q]", "J: \"Q\" is not a move"),
        ("[S, F]", "[S, K]", "defined by itself"),
        ("[S, F]", "[S F]", "expected a comma or a colon"),
        ("\"numPieces\": 4", "\"numPieces\": 4000000000", "from 1 to 255"),
        ("2'\"}\n}", "2'\"}", "ends too soon"),
    ] {
        assert_refused(read(&GEARS.replace(right, wrong)), cause);
    }
}

#[test]
fn a_twist_may_be_negative_and_the_goal_another_pattern() {
    let definition: taquin_puzzle::Definition = r#"{
        "orbits": [{"orbitName": "DIALS", "numPieces": 2, "numOrientations": 5}],
        "defaultPattern": {"DIALS": {"pieces": [0, 1], "orientation": [0, 0]}},
        "moves": {
            "A": {"DIALS": {"permutation": [0, 1], "orientationDelta": [1, -1]}},
            "B": {"DIALS": {"permutation": [0, 1], "orientationDelta": [0, 1]}}
        }
    }"#
    .parse()
    .unwrap();
    let whole = definition.build().unwrap();
    assert_eq!(whole.text(&whole.position("A").unwrap()), "0+1 1+4");
    let goal = r#"{"DIALS": {"pieces": [0, 1], "orientation": [0, 0], "orientationMod": [0, 1]}}"#;
    let first_dial = definition.clone().with_pattern(goal).build().unwrap();
    assert_eq!(solution(&first_dial, &first_dial.position("A B").unwrap()).as_deref(), Some("A'"));
    assert_refused(definition.with_pattern(&goal.replace("DIALS", "PINS")).build(), "not an orbit");
}
