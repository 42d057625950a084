//! Definitions in GAP.

use taquin_core::{Control, Ranked};
use taquin_puzzle::Puzzle;
use taquin_tables::DistanceTable;

use crate::definitions::{assert_refused, names, read, solution};

fn positions(puzzle: &Puzzle) -> usize {
    let table = DistanceTable::build(puzzle.clone(), &Control::new()).unwrap();
    let all = (0..puzzle.size().unwrap()).filter_map(|rank| puzzle.unrank(rank));
    all.filter(|it| table.distance(it).is_some()).count()
}

#[test]
fn every_way_to_write_a_group_gives_the_same_puzzle() {
    let plain = read("a = (1 2 3 4 5)\nb = (4 6)").unwrap();
    for text in [
        "Group((1,2,3,4,5),(4,6))",
        "G := Group(\n  ( 1, 2, 3,\n  4, 5),\n  ( 4, 6) );; # two\nSize(G);",
        "a := (1,2,3,4,5);; b := (4,6);;",
        "(1,2,3,\n4,5)\n(4,6)",
        "(1 2 3 4 5),\n\n(4 6)\n",
        "gap> a := (1,2,3,4,5);;\ngap> b := (4,6);;\ngap> a*b;",
        "a := (1,2,3,4,5);\nb := (4,6);\nspare := (1,2);\nSize(Group(a, b));",
        "a := (1,2,3,\\\n4,5);\nb := (4,6);\nspare := (1,2);\nG := Gro\\\nup([a, b]);",
        "moves := [ PermList([2,3,4,5,1]), (4,6), ];",
        "Print(\"#;)\\\"\\n\"); s := (1,2); Group(s*(1,3)*(1,4)*(1,5), (1,6)^(1,4));",
        "gap> G := Group(Concatenation([(5,4,3,2,1)^-1], [(4,6)]));\nGroup([ (1,2,3,4,5), (4,6) ])\ngap> Size(G);\n720",
    ] {
        assert_eq!(read(text), Ok(plain.clone()), "{text}");
    }
    let named = read("b := (4,6); G := Group((1,2,3), b);").unwrap();
    assert_eq!(names(&named), "g1 g1' b");
}

#[test]
fn products_act_from_the_right() {
    let puzzle = read("a := (1,2,3);; b := (3,4);; Group(a, b);").unwrap();
    let after = |text| puzzle.position(text).unwrap();
    assert_eq!(puzzle.text(&after("a")), "3 1 2 4");
    for (word, cycles) in [
        ("a*b", "(1,2,4,3)"),
        ("a^-1 * b", "(1,4,3,2)"),
        ("a^b", "(1,2,4)"),
        ("b/a", "(1,3,4,2)"),
        ("(a*b)^(-2)", "(1,4)(2,3)"),
        ("Comm(a, b)", "(1,3,4)"),
        ("Inverse(a)*(1,2)", "(1,3)"),
        ("a^0", "()"),
    ] {
        assert_eq!(after(word), after(cycles), "{word}");
    }
    assert_eq!(solution(&puzzle, &after("(1,2,4,3)")).as_deref(), Some("b a'"));
}

#[test]
fn ip_lists_one_point_of_each_piece() {
    // Three pieces of two points, which can be exchanged and flipped in every way.
    let with = |ip: &str| {
        read(&format!("A:=(1,3,5)(2,4,6);\nB:=(1,4,2,3);\nC:=(1,2);\nGen:=[A,B,C];\nip:={ip};"))
    };
    let distinct = with("[[1],[3],[5]]").unwrap();
    assert_eq!((positions(&distinct), distinct.text(distinct.goal())), (48, "1 2 3 4 5 6".into()));
    assert_eq!(solution(&distinct, &distinct.position("(2,4)").unwrap()), None);

    let alike = with("[[1,5],[3]]").unwrap();
    assert_eq!((positions(&alike), alike.text(alike.goal())), (24, "1 2 3 4 1 2".into()));
    assert_eq!(alike.position("(1,5)(2,6)").as_ref(), Ok(alike.goal()));
    assert_eq!(alike.position("5 6 3 4 1 2").as_ref(), Ok(alike.goal()));
    assert_eq!(positions(&with("[[1,2],[3],[5]]").unwrap()), 24);

    assert_refused(with("[[1],[3]]"), "leaves out the point 5");
    assert_refused(with("[[1,3],[3,5]]"), "the point 3 twice");
}

#[test]
fn what_is_not_understood_is_refused_by_name() {
    let long_cycle = Vec::from_iter((1..=256).map(|it| it.to_string())).join(",");
    for (text, cause) in [
        ("a := (1,2);\nG := SymmetricGroup(5);", "line 2: \"SymmetricGroup\" is not supported"),
        ("G := Group((1,2));\nH := Group((1,3));", "several groups"),
        ("G := Group((1,2)(2,3));", "2 comes twice"),
        ("G := Group((0,1));", "not 0"),
        ("G := Group((1,2),\n(3,4);", "line 2: expected a comma or )"),
        ("G := Group((1,2))\nH := G;", "expected ;"),
        ("a := (1,2,3);\nb := (3,4,5", "line 2: the cycle with 3 is not closed"),
        (
            "a := (1,2,3)\nb := (3,4);\nGroup(a, b);",
            "line 2: the statement before this lacks its ;",
        ),
        ("G := Group(a);", "\"a\" is not supported"),
        ("G := Group(PermList([2,2]));", "each of the numbers"),
        ("G := Group(());", "no move changes"),
        ("G := Group((1,20000));", "limit of 16384"),
        (&format!("Group(({long_cycle}))"), "limit for an orbit"),
        (&format!("a := {}", "(".repeat(100_000)), "nested"),
        (&format!("a := {}", "[".repeat(100_000)), "nested"),
    ] {
        assert_refused(read(text), cause);
    }
}
