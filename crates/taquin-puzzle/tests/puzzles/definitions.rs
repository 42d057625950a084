//! Reading definitions, scrambles and positions.

use taquin_core::{Control, StateSpace};
use taquin_puzzle::{Definition, MoveMetric, Position, Puzzle, PuzzleError, PuzzleSolver};

const TWS: &str = "# Two wheels.
Name Wheels

Set BEADS 5 3
Set PEGS 3 1

Solved
BEADS
1 2 3 4 4
0 0 0 ? ?
End

Move L
BEADS
3 1 2 4 5
1 0 2 0 0
End

MoveSequence R y L y
MoveAlias Both L R

MoveTransformation y
BEADS
4 3 2 1 0
0 1 0 2 0
PEGS
2 1 0
End
";

pub(crate) fn read(text: &str) -> Result<Puzzle, PuzzleError> {
    Definition::read(text.as_bytes())?.build()
}

pub(crate) fn names(puzzle: &Puzzle) -> String {
    Vec::from_iter(puzzle.moves(puzzle.goal()).map(|mv| puzzle.move_name(mv))).join(" ")
}

/// A shortest solution; `None` if there is proved to be none.
pub(crate) fn solution(puzzle: &Puzzle, start: &Position) -> Option<String> {
    let outcome = PuzzleSolver::new(puzzle).with_threads(1).solve(start, &Control::new()).unwrap();
    assert_eq!(outcome.is_optimal(), outcome.status() != taquin_search::Status::Exhausted);
    Some(Vec::from_iter(outcome.moves()?.iter().map(|&mv| puzzle.move_name(mv))).join(" "))
}

#[track_caller]
pub(crate) fn assert_refused<T: std::fmt::Debug>(result: Result<T, PuzzleError>, cause: &str) {
    let error = result.expect_err(cause).to_string();
    assert!(error.contains(cause), "{error:?} lacks {cause:?}");
}

#[test]
fn a_tws_file_means_what_its_cycles_do() {
    let puzzle = read(TWS).unwrap();
    let same = Definition::new()
        .with_set("beads", 5, 3)
        .with_set("pegs", 3, 1)
        .with_goal("beads", "1 2 3 4+? 4+?")
        .with_move("L", "beads(1+2 2+1 3)")
        .with_move("R", "beads(5+2 4 3+1)");
    assert_eq!(puzzle, same.build().unwrap());
    assert_eq!(names(&puzzle), "L L' R R'");
    let after = |moves| puzzle.text(&puzzle.position(moves).unwrap());
    assert_eq!(after("L"), "3+2 1+1 2 4 4 / 1 2 3");
    assert_eq!(after("Both2'"), after("R' L' R\u{2019}, L^2"));
    let rotated = puzzle.position("y").unwrap();
    assert_eq!(puzzle.is_solvable(&rotated, &Control::new()).unwrap(), Some(false));
}

#[test]
fn a_file_as_editors_save_it_is_the_same_puzzle() {
    let clean = read(TWS).unwrap();
    for text in [
        format!("\u{feff}{}", TWS.replace('\n', "\r\n")),
        TWS.replace('\n', "\r"),
        TWS.replace(' ', "\t").replace('\n', "  # note\n  "),
    ] {
        assert_eq!(read(&text), Ok(clean.clone()));
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{TWS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Definition::read(&utf16[..]).unwrap().build(), Ok(clean));
    assert_eq!(read("a := (1,2,3)(4,5);\nb: (1 4)"), read("A = (1 2 3) (4 5)\n\nB=(4 1)\n"));
}

#[test]
fn each_mistake_is_named_with_its_line() {
    for (right, wrong, line, cause) in [
        ("3 1 2 4 5", "3 1 1 4 5", 15, "not a permutation of BEADS: it lacks 2"),
        ("3 1 2 4 5", "3 1 2 4 6", 15, "it lacks 5"),
        ("3 1 2 4 5", "3 1 2 4", 15, "5 pieces, but this row has 4"),
        ("3 1 2 4 5", "2 0 1 3 4", 15, "count from 1"),
        ("1 0 2 0 0", "1 0 3 0 0", 16, "from 0 to 2"),
        ("1 0 2 0 0", "1 0 ? 0 0", 15, "cannot be ?"),
        ("0 0 0 ? ?", "0 0 0 0 ?", 9, "some pieces 4"),
        ("1 2 3 4 4", "1 2 3 ? ?", 9, "? for a piece is not supported"),
        ("PEGS\n2", "PINS\n2", 26, "\"PINS\" is not a set"),
        ("2 0 0\nEnd", "2 0 0", 18, "a set's name or End"),
        ("2 1 0\nEnd", "2 1 0", 22, "has no End"),
        ("Set PEGS 3 1", "Set PEGS 256 1", 5, "from 1 to 255 pieces"),
        ("Set PEGS 3 1", "Set BEADS 3 1", 5, "two sets"),
        ("Set PEGS 3 1", "Set PEGS 3", 5, "Set takes"),
        ("Set PEGS 3 1", "Set PEGS 3 1\nSet MANY 100 3", 6, "the limit is 255"),
        ("Alias Both", "Alias L", 20, "two moves"),
        ("y L y", "y Q y", 19, "\"Q\" is not a move"),
        ("MoveAlias Both L R", "Illegal BEADS 1 2", 20, "the feature Illegal is not supported"),
        ("MoveAlias Both L R", "Mvoe Both", 20, "is not a command"),
    ] {
        let error = read(&TWS.replace(right, wrong)).unwrap_err();
        assert!(
            error.line() == Some(line) && error.to_string().contains(cause),
            "{wrong}: {error}"
        );
    }
    for (text, cause) in [
        ("", "no definition"),
        ("A = (1 2)\nB = (1 2", "line 2: \"(1 2\" is not a cycle"),
        ("A = (1 2)(2 3)", "slot 2 comes twice"),
        ("A = (0 1)", "slots 1 to 1, not 0"),
        ("A = (1 2)\nB = (1 300)", "line 2: a set has from 1 to 255"),
        ("A = (1 2)\nB =", "line 2: B has no cycle"),
        ("A = (1)", "no move changes anything"),
        ("Set A 3 1", "needs a set of pieces and a move"),
    ] {
        assert!(read(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn a_move_of_great_order_needs_the_metric_of_steps() {
    let mut slots = 1..;
    let cycle = |length| {
        format!("({})", String::from_iter(slots.by_ref().take(length).map(|it| format!("{it} "))))
    };
    let cycles: String = [2, 3, 5, 7, 11, 13].map(cycle).concat();
    let definition = Definition::new().with_set("s", 41, 1).with_move("A", &cycles);
    assert!(definition.build().unwrap_err().to_string().contains("over 4096 moves"));
    let puzzle = definition.with_metric(MoveMetric::Steps).build().unwrap();
    assert_eq!(puzzle.order(puzzle.move_named("A'").unwrap()), Some(30_030));
}

#[test]
fn every_move_has_a_name_that_reads_back_as_it() {
    let puzzle = read("R = (1 2 3 4 5)\nR2 = (5 6 7 8)\nR' = (1 8)").unwrap();
    assert_eq!(names(&puzzle), "R R^2 R^2' R^1' R2 R2^2 R2' R'");
    for mv in puzzle.moves(puzzle.goal()) {
        assert_eq!(puzzle.position(puzzle.move_name(mv)), Ok(puzzle.child(puzzle.goal(), mv)));
    }
    let stack = Definition::named("burnt-pancake:3").unwrap().build().unwrap();
    assert!(stack.position("F13").is_err());
}

#[test]
fn a_list_must_hold_the_puzzles_pieces() {
    let stack = Definition::named("Burnt-Pancake: 3").unwrap().build().unwrap();
    assert_eq!(stack.position("[-2, -1, 3]"), stack.position("F2"));
    assert_eq!(stack.position("1+1 0+1 2"), stack.position("F2"));
    for (text, cause) in [
        ("1 2", "has 2 pieces"),
        ("1 2 2", "piece 2 too often"),
        ("1 2 4", "no piece 4"),
        ("1 2 3+2", "up to 1"),
    ] {
        assert!(stack.position(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn a_list_that_could_be_misread_is_refused() {
    let numbered = read("Name1 = (1 2)\n1 = (1 2)\n2 = (2 3)\n3 = (1 3)").unwrap();
    assert!(numbered.position("1 2 3").unwrap_err().to_string().contains("both"));
    assert_eq!(numbered.position("[1 2 3]").as_ref(), Ok(numbered.goal()));
    assert!(read(TWS).unwrap().position("1 2 3 4 / 4 1 2 3").is_err());
}

#[test]
fn an_empty_scramble_is_a_line_of_a_file() {
    let puzzle = Definition::named("pancake:4").unwrap().build().unwrap();
    let text = |moves| puzzle.scramble_text(&puzzle.read_moves(moves).unwrap());
    assert_eq!([text(""), text("F2 F3")], ["1 2 3 4", "F2 F3"]);
}

#[test]
fn scrambles_come_as_lines_tables_or_blocks() {
    let puzzle = read(TWS).unwrap();
    let read = |text: &str| puzzle.read_instances(text.as_bytes());
    let expected = ["L", "L R'"].map(|moves| puzzle.position(moves).unwrap());
    for (text, ids) in [
        ("# two\r\n3+2 1+1 2 4 4 / 1 2 3\r\n\r\n\"L R'\" // last", ["1", "2"]),
        ("id;Scramble;length\na;L;1\nb;L R';2\n", ["a", "b"]),
        ("Scramble a\nBEADS\n3 1 2 4 4\n2 1 0 ? ?\nEnd\nScrambleAlg b\nL\nR'\nEnd", ["a", "b"]),
    ] {
        let found = read(text).unwrap().into_iter().map(|instance| (instance.id, instance.start));
        assert!(found.eq(ids.map(String::from).into_iter().zip(expected.clone())), "{text}");
    }
    assert_eq!(read("scramble\nL\nQ").unwrap_err().line(), Some(3));
    assert!(read("L\n\nLR").unwrap_err().to_string().starts_with("line 3: \"LR\" is not a move"));
    assert!(read("# none").is_err());
}

#[test]
fn what_twsearch_could_read_otherwise_is_refused_by_name() {
    let with_moves = |moves: [(&str, &str); 2]| {
        let block = |(name, pieces)| format!("Move {name}\nA\n{pieces}\nEnd\n");
        read(&format!("Set A 6 1\nSolved\nEnd\n{}", moves.map(block).concat()))
    };
    let (turn, swap) = ("2 3 4 1 5 6", "1 2 3 4 6 5");
    for (moves, culprit) in [
        ([("F#", turn), ("S", swap)], "\"F#\" cannot be a name"),
        ([("R1", turn), ("R12", swap)], "R12 is also"),
        ([("x", turn), ("a", swap)], "x has the name of a rotation"),
    ] {
        let error = with_moves(moves).unwrap_err().to_string();
        assert!(error.contains(culprit), "{error}");
    }
    for moves in [
        [("F # a note", turn), ("S", swap)],
        [("R1", swap), ("R12", turn)],
        [("R", turn), ("R2", "3 4 1 2 5 6")],
    ] {
        with_moves(moves).unwrap();
    }

    let named_x = "Set A 4 1\nSolved\nEnd\nMove x\nA\n2 3 1 4\nEnd\nMove a\nA\n1 2 4 3\nEnd\n";
    for (more, is_rotation) in
        [("MoveAlias w x a", false), ("MoveSequence w x a", false), ("MoveSequence w x a x'", true)]
    {
        assert_eq!(read(&format!("{named_x}{more}")).is_ok(), is_rotation, "{more}");
    }

    let twisted = "Set A 3 1\nSet B 2 2\nSolved\nB\n1 2\n1 0\nEnd\nMove R\nA\n2 3 1\nEnd\n";
    let puzzle = read(twisted).unwrap();
    let instances =
        |sets: &str| puzzle.read_instances(format!("Scramble s\n{sets}End\n").as_bytes());
    let error = instances("A\n2 3 1\n").unwrap_err().to_string();
    assert!(error.contains("the set B is left out"), "{error}");
    assert_eq!(instances("B\n1 2\n1 0\n").unwrap()[0].start, *puzzle.goal());
}
