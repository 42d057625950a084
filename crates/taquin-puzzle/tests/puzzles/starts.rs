//! Files of starts from twsearch and ksolve, lists with indexes, and the choice of moves.

use taquin_core::Control;
use taquin_puzzle::{Definition, MoveMetric, PuzzleSolver};

use crate::definitions::{assert_refused, names, read, solution};

const DIALS: &str = "Set D 7 2
Solved
End
Move A1
D
2 3 4 5 6 1 7
End
Move B
D
1 2 3 4 5 7 6
0 0 0 0 0 1 1
End
Move Sv
D
1 2 3 4 5 6 7
1 0 0 0 0 0 0
End
";

fn dials() -> Definition {
    DIALS.parse().unwrap()
}

#[test]
fn twsearchs_names_and_blocks_are_read() {
    let puzzle = read(&format!("{DIALS}MoveSequence P Q B\nMoveSequence Q A12 B")).unwrap();
    let after = |text| puzzle.position(text).unwrap();
    assert_eq!(after("P"), after("A1 A1 B B"));
    assert_eq!(after("A12'"), after("A1^4"));
    assert_refused(puzzle.position("A14"), "not a move");
    assert_refused(
        read(&format!("{DIALS}MoveSequence P Q\nMoveSequence Q P")),
        "line 18: P depends",
    );

    let file = "CPOS 02468DB\nStartState s\nD\n0 1 2 3 4 6 5\n0 0 0 0 0 1 1\nEnd";
    let starts = puzzle.read_instances(file.as_bytes()).unwrap();
    assert_eq!([&starts[0].start, &starts[1].start], [&after("B"); 2]);
    assert_refused(puzzle.read_instances("CPOS 02468D".as_bytes()), "takes 7");
    assert_refused(puzzle.read_instances("CPOS 02468Dz".as_bytes()), "no piece of D");
}

#[test]
fn ksolves_options_are_honoured_or_refused() {
    let scramble = "ScrambleAlg s\nA13\nEnd\n";
    let file = format!("Slack 0\n{scramble}QTM\nMaxDepth 2\n{scramble}HTM\n{scramble}");
    let all = dials().read_instances(file.as_bytes()).unwrap().into_iter().map(|it| it.start);
    let found = all.map(|it| (solution(&it.puzzle, &it.position).unwrap(), it.max_depth));
    let expected = [("A1^3", None), ("A1 A1 A1", Some(2)), ("A1^3", Some(2))];
    assert_eq!(Vec::from_iter(found), expected.map(|(moves, depth)| (moves.to_owned(), depth)));
    assert_refused(
        dials().build().unwrap().read_instances(file.as_bytes()),
        "line 5: the file asks",
    );
    for option in ["Slack 2", "MoveLimits", "RandomScramble r"] {
        let cause = format!("{} is not supported", option.split(' ').next().unwrap());
        assert_refused(dials().read_instances(format!("{option}\n{scramble}").as_bytes()), &cause);
    }
}

#[test]
fn a_list_may_have_an_index_before_it() {
    let stack = Definition::named("pancake:3").unwrap().build().unwrap();
    let listed = |text: &str| {
        let all = stack.read_instances(text.as_bytes())?.into_iter();
        Ok(Vec::from_iter(all.map(|it| format!("{}={}", it.id, stack.text(&it.start)))))
    };
    for text in ["0 2 1 3 \n1 3 1 2", "0:  1 0 2\n1 : 2 0 1", "0,2,1,3\n1,3,1,2", "0: F2\n1: F2 F3"]
    {
        assert_eq!(listed(text), Ok(vec!["0=2 1 3".to_owned(), "1=3 1 2".to_owned()]), "{text}");
    }
    // These are stacks of four.
    assert_refused(listed("0 2 1 3\n1 0 3 2"), "has 4 pieces");
    assert_refused(listed("4 2 1 3"), "has 4 pieces");
}

#[test]
fn solutions_use_only_the_allowed_moves() {
    let only = |moves, metric| dials().with_metric(metric).with_moves(moves).build();
    let puzzle = only("B, A12", MoveMetric::Powers).unwrap();
    assert_eq!(names(&puzzle), "A1^2 A1^2' B");
    assert_eq!(solution(&puzzle, &puzzle.position("A1 A1 B").unwrap()).unwrap(), "B A1^2'");
    assert_eq!(solution(&puzzle, &puzzle.position("A1").unwrap()), None);
    assert_eq!(names(&only("A1,A1',A12", MoveMetric::Powers).unwrap()), "A1 A1^2 A1^3 A1^2' A1'");
    assert_eq!(names(&only("A13,A1,Sv", MoveMetric::Steps).unwrap()), "A1 A1' A1^3 Sv");
    assert_eq!(only("B,A1", MoveMetric::Powers), dials().build());
    assert_refused(only("A1,C", MoveMetric::Powers), "the allowed moves: \"C\" is not a move");
    assert_refused(only("", MoveMetric::Powers), "one or more");
}

#[test]
fn a_word_is_undone_without_a_search() {
    let ring = Definition::named("topspin:30,6").unwrap().build().unwrap();
    let start = ring.position("([F, R3] [R2: F])3' * (F*R^-7)^2").unwrap();
    let outcome =
        PuzzleSolver::new(&ring).solve(&start, &Control::new().with_node_limit(100)).unwrap();
    assert!(outcome.cost().is_some_and(|cost| cost <= 3 * 13 + 16));
    // Repeats are never written out.
    let nested = format!("{}F R{}", "(".repeat(30), ")18446744073709551615".repeat(30));
    let start = ring.position(&nested).unwrap();
    PuzzleSolver::new(&ring).solve(&start, &Control::new().with_node_limit(100)).unwrap();
}
