//! Boards as programs and assignments write them: with goals, names, other blanks and more columns.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use taquin_board::{Board, Reader, Shape};

const HARD: &str = "8 6 7/2 5 4/3 0 1";
const OTHER: &str = "6 4 7/8 5 0/3 2 1";
const SNAIL: &str = "1 2 3/8 0 4/7 6 5";

/// Each instance as "id: board", and " > goal" if it has one.
fn read_with(reader: Reader, text: &str) -> Vec<String> {
    let instances = reader.instances(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let goal = |goal| format!(" > {goal}");
    let describe = |it: taquin_board::Instance| {
        format!("{}: {}{}", it.id, it.board, it.goal.map(goal).unwrap_or_default())
    };
    instances.into_iter().map(describe).collect()
}

fn read(text: &str) -> Vec<String> {
    read_with(Reader::new(), text)
}

fn error(text: &str) -> String {
    Reader::new().instances(text).expect_err(text).to_string()
}

#[test]
fn one_board_in_many_forms() {
    for text in [
        "8 6 7 2 5 4 3 B 1",
        "8 6 7\n2 5 4\n3 * 1",
        "8\t6\t7\n2\t5\t4\n3\t-\t1",
        "Week 2 - hard\n-----\n8 6 7\n2 5 4\n3 \u{2013} 1",
        "- - -\n8 6 7\n2 5 4\n3 0 1\n- - -",
        "| 08 | 06 | 07 |\n| -- | -- | -- |\n| 02 | 05 | 04 |\n| 03 | -- | 01 |",
        "8\n6\n7\n2\n5\n4\n3\n - \n1",
        "8672543-1",
        "8 6 7 2 5 4 3 0 1 - 31",
        "(3x3)8 6 7 2 5 4 3 0 1 ",
        "Board (3x3): 8 6 7/2 5 4/3 0 1",
        r#"{"note": "hard (3x3)", "board": [8, 6, 7, 2, 5, 4, 3, 0, 1]}"#,
        "8,6,7\n2,5,4\n3,,1\n- - -",
        "8 6 7\n2 5 4\n3 9 1\n- - -",
        "8-puzzles (3x3)\n# (3x3)1 2\n(3x3) 8 6 7 2 5 4 3 0 1",
        "A,B,C\n8,6,7\n2,5,4\n3,b,1",
        "[[8, 6, 7], [2, 5, 4], [3, None, 1]]",
        "{7, 5, 6, 1, 4, 3, 2, -1, 0}",
        "7 5 6\n1 4 3\n2 null 0",
        "8\n6\n7\n2\n5\n4\n3\n0\n1\n",
        "3\n8\n6\n7\n2\n5\n4\n3\n_\n1",
        "3 3\n\n7\n\n5\n\n6\n\n1\n\n4\n\n3\n\n2\n\n-1\n\n0",
        "hard = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]",
        "n = 3\nstart = np.array([\n  [8, 6, 7],\n  [2, 5, 4],\n  [3, 0, 1],\n])\n",
        "int tiles[3][3] = {{8, 6, 7}, {2, 5, 4}, {3, 0, 1}};",
        "let board: Vec<u8> = vec![8, 6, 7, 2, 5, 4, 3, 0, 1];",
        "Board: 867254301",
        "Goal: the blank comes last\n8 6 7\n2 5 4\n3 0 1",
        r#"{"tiles": [8, 6, 7, 2, 5, 4, 3, null, 1], "solution": [3, 2, 1, 0], "solved": false}"#,
        r#"{"level": {"data": [[8, 6, 7], [2, 5, 4], [3, 0, 1]], "par": 31}}"#,
        "8,6,7,2,5,4,3,0,1 31",
        "[8, 6, 7, 2, 5, 4, 3, 0, 1] 31 hard",
        "867254301 31",
        "Source: Korf 1985\nGoal: blank last\n8 6 7\n2 5 4\n3 0 1",
        "From: a book\nTo: the class\n8 6 7\n2 5 4\n3 0 1",
        "B\n8 6 7\n2 5 4\n3 0 1",
        r#"{"board": 867254301, "source": "Korf 1985", "solved_at": "2026-01-05"}"#,
        r#"{"board": "867254301", "stats": {"first_moves": [1, 0, 3, 2], "on": "2026-01-05"}}"#,
        "8 6 7/2 5 4/3 0 1 21 31 14196",
        "id,board\n1, \"8,6,7,2,5,4,3,0,1\"",
    ] {
        assert_eq!(read(text), [format!("1: {HARD}")], "{text:?}");
    }
    assert_eq!(read("None 1 2\n3 4 5\n6 7 8"), ["1: 0 1 2/3 4 5/6 7 8"]);
    assert_eq!(read(r#"{"rows": 2, "cols": 3, "board": [1, 2, 3, 4, 0, 5]}"#), ["1: 1 2 3/4 0 5"]);
}

#[test]
fn a_labelled_goal_applies() {
    for text in [
        "Start:\n8 6 7\n2 5 4\n3 0 1\n\nGoal:\n1 2 3\n8 0 4\n7 6 5\n",
        "Goal state\n1 2 3\n8 0 4\n7 6 5\nInitial state\n8 6 7\n2 5 4\n3 0 1",
        "8 6 7\n2 5 4\n3 0 1\nTarget:\n1 2 3\n8 0 4\n7 6 5",
        "from: 867254301\nto:\n1 2 3\n8 0 4\n7 6 5",
        "initialState = [8, 6, 7, 2, 5, 4, 3, 0, 1]\nGOAL_STATE = [1, 2, 3, 8, 0, 4, 7, 6, 5]",
        r#"{"goal": [[1,2,3],[8,0,4],[7,6,5]], "start": "867254301"}"#,
        "Goal: 1 2 3/8 0 4/7 6 5\n8 6 7/2 5 4/3 0 1",
        "goal: 123804765\n867254301",
        "867254301\nThis is the goal state:\n123804765",
        "867254301\nGoal (reach from start):\n123804765",
        r#"{"start": "867254301", "goal": 123804765}"#,
        r#"{"start": "867254301", "finish": "123804765"}"#,
        "board,Goal State\n867254301,123804765",
    ] {
        assert_eq!(read(text), [format!("1: {HARD} > {SNAIL}")], "{text:?}");
    }
    for text in ["goal = snail\n867254301", r#"{"board": "867254301", "goal": {"name": "snail"}}"#]
    {
        assert_eq!(read(text), [format!("1: {HARD} > snail")], "{text:?}");
    }
    let levels = r#"{"goal": "snail", "levels": [{"name": "a", "board": "867254301"},
        {"id": 7, "board": "647850321", "goal": "last"}]}"#;
    assert_eq!(read(levels), [format!("a: {HARD} > snail"), format!("7: {OTHER} > last")]);
    assert!("start: 867254301\ngoal: 123804765".parse::<Board>().is_err());
}

#[test]
fn json_keys_keep_the_order_of_the_text() {
    for text in [
        r#"{"z": "867254301", "a": "647850321"}"#,
        r#"{"z": {"board": "867254301"}, "a": {"board": "647850321"}}"#,
        r#"{"z": "123804765", "a": "647850321", "z": "867254301"}"#,
    ] {
        assert_eq!(read(text), [format!("1: {HARD}"), format!("2: {OTHER}")], "{text}");
    }
    let goals = r#"{"board": "867254301", "goal": {"tiles": "123804765", "name": "last"}}"#;
    assert_eq!(read(goals), [format!("1: {HARD} > {SNAIL}")]);
    assert!(error(r#"{"z": [1, 2, 3, 3], "a": [1, 1, 3, 0]}"#).starts_with("\"z\": row 2"));
}

#[test]
fn boards_come_in_pairs_on_request() {
    let reader = Reader::new().with_goals_next();
    for separators in [["\n", "\n\n"], ["\t", "\n"], [" ", "\n"], [" -> ", "\n"]] {
        let [within, between] = separators;
        let text = format!("{HARD}{within}{SNAIL}{between}{OTHER}{within}{HARD}");
        assert_eq!(
            read_with(reader, &text),
            [format!("1: {HARD} > {SNAIL}"), format!("2: {OTHER} > {HARD}")]
        );
    }
    let refusal = |text: &str| reader.instances(text).unwrap_err().to_string();
    assert_eq!(refusal(&format!("{HARD}\n{SNAIL}\n{OTHER}")), "board 3 has no goal after it");
    assert!(refusal(&format!("{HARD}\n1 2/3 0")).contains("the goal of pair 1"));
    assert!(error("867254301 123804765").contains("two boards"));
    assert_eq!(read_with(reader, "867254301 123804765"), [format!("1: {HARD} > {SNAIL}")]);
}

#[test]
fn further_columns_are_dropped_from_every_line() {
    let text =
        "no tiles estimate length\n4 8 6 7 2 5 4 3 0 1 21 31\n9 6 4 7 8 5 0 3 2 1 21 31 slow";
    assert_eq!(read(text), [format!("4: {HARD}"), format!("9: {OTHER}")]);
    let like_an_index = "1 2 3 4 5 6 7 0 8 1\n1 2 3 4 5 6 0 7 8 2";
    assert_eq!(read(like_an_index), ["1: 1 2 3/4 5 6/7 0 8", "2: 1 2 3/4 5 6/0 7 8"]);
    assert_eq!(read("3\n8\n6\n7\n2\n5\n4\n3\n0\n1\n3\n6\n4\n7\n8\n5\n0\n3\n2\n1").len(), 2);
}

#[test]
fn a_size_before_a_list_has_the_width_first() {
    const WIDE: &str = "3 1 2/0 4 5";
    for text in [
        "(3x2)3 1 2 0 4 5 \r\n",
        "1 (3x2)3 1 2 0 4 5",
        "(3x2)3 1 2 0 4 5 \t1\t0.02s",
        "Start: (3x2)3 1 2 0 4 5",
        "board,note\n(3x2)3 1 2 0 4 5,easy",
        r#"{"board": "(3x2)3 1 2 0 4 5 "}"#,
    ] {
        assert_eq!(read(text), [format!("1: {WIDE}")], "{text:?}");
    }
    let both = "(3x2)3 1 2 0 4 5 \n(2x3)3 1 2 0 4 5 \n";
    assert_eq!(read(both), [format!("1: {WIDE}"), "2: 3 1/2 0/4 5".into()]);
    let pair = read_with(Reader::new().with_goals_next(), "(3x2)3 1 2 0 4 5 (3x2)0 1 2 3 4 5");
    assert_eq!(pair, [format!("1: {WIDE} > 0 1 2/3 4 5")]);
    let tall = Reader::new().with_shape(Shape::new(3, 2).unwrap()).board("(3x2)3 1 2 0 4 5");
    assert_eq!(tall.unwrap_err().to_string(), "the board is 2x3, not 3x2");
}

#[test]
fn a_dash_in_a_goal_is_the_blank_unless_there_is_another() {
    let goal =
        |text| Reader::new().goal(text).map(|it| it.to_string()).map_err(|it| it.to_string());
    assert_eq!(goal("- 1 2/3 4 5").unwrap(), "0 1 2/3 4 5");
    assert_eq!(goal("A B C/D E -").unwrap(), "A B C/D E 0");
    assert_eq!(goal("1 - 2/3 4 0").unwrap(), "1 - 2/3 4 0");
    assert_eq!(goal("X - R/A Y _").unwrap(), "X - R/A Y 0");
    for text in ["1 2 3/4 - -", "A C D/E _ _"] {
        assert!(goal(text).unwrap_err().contains("several blanks are not supported"), "{text}");
    }
}

#[test]
fn refusals_blame_the_cause() {
    for (text, cause) in [
        ("15 -1\n8 6 7\n2 5 4\n3 0 1", "line 1: row 1 has 2 cells"),
        (
            "(define (problem p)\n (:init (at a b)\n (at t1 p1 p1) (at t2 p2 p1) 1 2 3 4 5 6 7))\n)",
            "is not a tile; give boards such as",
        ),
        ("(rules\n  (all (of (these hold)))\n)", "line 1: \"rules\" is not a tile"),
        ("My boards\n[[[[1, 2], [3, 0]]]]", "line 2: brackets nest at most three deep"),
        ("(plan\n  (slide left)\n)", "line 1: \"plan\" is not a tile"),
        ("id\tboard\tnote\na\t1 2/0 3\t\"open\nb\t1 2/3 0\tx", "line 2: a quote opens here"),
        ("id\tboard\tnote\na\t1 2/0 3\t\"open\nb\t1 2/3 0\t\"again", "line 2: a quote opens here"),
        ("id,board,note\na;1 2/0 3;x", "delimiter is ',', but this row's is ';'"),
        ("start: 86725430\ngoal:\n1 2 3\n4 5 6\n7 8 0", "line 1"),
        (
            "Start:\n8 6 7\n2 5 4\n3 0 1\nGoal:\n1 2 3\n4 5 5\n7 8 0",
            "line 7: row 2: tile 5 appears twice",
        ),
        (
            "a = [8, 6, 7, 2, 5, 4, 3, 0, 1]\nb = [8, 6, 7, 2, 5, 4, 3, 0, 3]",
            "line 2: row 3: tile 3",
        ),
        ("start: 867254301\ngoal: 123804765\ngoal: 123456780", "2 goals for 1 starts"),
        (r#"{"board": [1, 2, 3, 3]}"#, "\"board\": row 2: tile 3 appears twice"),
        (r#"{"board": [1, 2, 3, 0]"#, "faulty JSON"),
        ("8\n6\n7\n2\n5\n4\n3\n0\n3", "tile 3 appears twice"),
        ("1 2 3/4 5 6/7 8 0 9", "row 3 has 4 cells"),
        ("1 2 3 4 5 6 7 8 9 10 0 11 31\n1 2 3 4 5 6 7 8 9 0 10 11 32", "give the size"),
        ("123456708 -> 123456078", "two boards"),
        ("Goal:\n123804765\n\n867254301", "several boards follow the goal's label"),
        (r#"[{"board": "867254301"}, {"board": []}]"#, "\"board\": there is no board"),
        (r#"{"a": {"start": "867254301"}, "b": {"goal": "123804765"}}"#, "applies to no board"),
        ("1 2 3/4 5 6/7 0 x", "row 3"),
        ("(3x3)1 2 3 4 5 0", "(3x3) needs a list of 9 cells on its line, but has 6"),
        ("(3x2)1 2 3 4 5 0 6 7 8", "row 2 has 6 cells"),
        ("(3x2)1 2 3 4 5 0\n(3x2)1 2 3 4 4 0", "line 2: row 2: tile 4 appears twice"),
        ("(3x2) 1 2 3 4 5 0", "the width or the height first"),
        ("- 5 1\n2 7 3\n4 - 6", "several blanks are not supported"),
        ("1 2 3\n4 5 -\n6 7 -", "several blanks are not supported"),
        ("1 2 3\n4 5 6\n- - -", "several blanks are not supported"),
        ("1 2 3 4\n5 _ 6 7\n8 _ _ 9\n10 _ 11 12", "several blanks are not supported"),
        ("8 6 7   6 4 7\n2 5 4   8 5 0\n3 0 1   3 2 1", "line 1: these boards stand side by side"),
        (
            "Start    Goal\n1 2 3    1 2 3\n4 0 5 -> 4 5 0",
            "line 2: these boards stand side by side",
        ),
        ("1 2\n3 -\n- -", "several blanks are not supported"),
        ("8-6-7\n2-5-4\n3-0-1", "\"8-6-7\" is not a tile"),
        ("1 2 3  1 2 3 4\n4 5 0  5 6 7 0", "side by side"),
        ("1,2,,3,1,,0,1\n3,0,,0,2,,2,3", "side by side"),
        ("867 647\n254 850\n301 321", "side by side"),
        ("1 2 3 4 5 6 7 8 0 5", "tile 5 appears twice"),
    ] {
        assert!(error(text).contains(cause), "{text:?} gave {:?}", error(text));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, ..Default::default() })]

    /// Near the goal, a board's first cells are often a smaller board.
    #[test]
    fn a_slip_never_leaves_a_smaller_board(
        side in 3..=5usize,
        swaps in prop::collection::vec((0..25usize, 0..25usize), 0..3),
        (place, offset) in (0..25usize, 1..25u16),
        further in prop::sample::select(&["", " 40", " 40 52 123456"][..]),
        between_rows in prop::sample::select(&[" ", ", ", " | ", "\t"][..]),
        lines in 1..3usize,
    ) {
        let cells = side * side;
        let mut tiles = Vec::from_iter(0..cells as u16);
        swaps.into_iter().for_each(|(one, other)| tiles.swap(one % cells, other % cells));
        tiles[place % cells] = (tiles[place % cells] + offset) % cells as u16;
        let row = |row: &[u16]| row.iter().map(u16::to_string).collect::<Vec<_>>().join(" ");
        let line = tiles.chunks(side).map(row).collect::<Vec<_>>().join(between_rows) + further + "\n";
        let shape = Shape::new(side, side).unwrap();
        for instance in Reader::new().instances(&line.repeat(lines)).unwrap_or_default() {
            prop_assert_eq!(&instance.board, &Board::new(shape, &tiles[..]).unwrap(), "{}", line);
        }
    }
}
