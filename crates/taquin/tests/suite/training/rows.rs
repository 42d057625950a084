//! States as rows of numbers.

use std::collections::HashSet;
use std::fmt::Debug;
use std::time::Duration;

use taquin::cube::{Cube, CubeError, PocketCube, PocketState, QuarterTurnCube, RubiksCube, Turn};
use taquin::puzzle::Definition;
use taquin::rules::{Costs, RuledPuzzle, SlideMetric};
use taquin::training::{Walks, read_rows, write_children, write_children_of_rows, write_rows};
use taquin::{
    Control, Encodable, Error, Goal, Packed16, Packed25, Predecessors, Random, Settings, StateSpace,
};

use super::{one_way_puzzle, tiles, twisted_puzzle};

fn row_of<P: Encodable>(space: &P, state: &P::State) -> Vec<u16> {
    let mut row = vec![u16::MAX; space.row_len()];
    space.encode(state, &mut row);
    row
}

fn refusal<P: Encodable<State: Debug>>(space: &P, row: &[u16]) -> String {
    let error = space.decode(row).unwrap_err();
    assert!(matches!(error, Error::Input(_)), "{error:?}");
    error.to_string()
}

/// Holds the batches to one state and one move at a time.
fn check_rows<P>(space: &P, count: usize)
where
    P: Encodable<State: Debug + Send + Sync, Move: Send + Sync> + Predecessors + Sync,
{
    let walks = Walks::new(count, 0..=12).generate(space, &Control::new()).unwrap();
    let states = Vec::from_iter(walks.into_iter().map(|walk| walk.state));
    let (len, moves) = (space.row_len(), Vec::from_iter(space.all_moves()));
    let mut rows = vec![0u16; count * len];
    write_rows(space, &states, &mut rows).unwrap();
    assert!(rows.iter().all(|&value| usize::from(value) < space.value_count()));
    assert_eq!(read_rows(space, &rows, &Control::new()).unwrap(), states);

    let mut children = vec![0u8; rows.len() * moves.len()];
    let mut is_legal = vec![false; count * moves.len()];
    write_children(space, &states, &mut children, &mut is_legal).unwrap();
    let mut of_rows = (vec![0u16; children.len()], vec![false; is_legal.len()]);
    write_children_of_rows(space, &rows, &mut of_rows.0, &mut of_rows.1, &Control::new()).unwrap();
    assert!(of_rows == (Vec::from_iter(children.iter().map(|&it| it.into())), is_legal.clone()));
    let mut found = children.chunks(len).zip(is_legal);
    let mut random = Random::new(1);
    for state in &states {
        for &mv in &moves {
            let is_legal = space.moves(state).any(|it| it == mv);
            let child = if is_legal { space.child(state, mv) } else { state.clone() };
            let (row, is_marked) = found.next().unwrap();
            assert_eq!(is_marked, is_legal);
            assert!(row.iter().map(|&it| u16::from(it)).eq(row_of(space, &child)), "{state:?}");
        }
        // A damaged row is refused, or is that of another state.
        let mut row = row_of(space, state);
        row[random.index(len)] = random.index(space.value_count() + 2) as u16;
        if let Ok(other) = space.decode(&row) {
            assert!(space.has_state(&other) && row_of(space, &other) == row);
        }
        assert!(space.decode(&row[1..]).is_err() && space.decode(&[]).is_err());
    }
}

#[test]
fn rows_and_children_agree_with_states_and_moves() {
    let fifteen = Settings::new().puzzle("4x4".parse().unwrap()).unwrap();
    // Enough for several jobs.
    check_rows(&fifteen, 5000);
    check_rows(&fifteen.packed::<Packed16>().unwrap(), 100);
    check_rows(&fifteen.packed::<Packed25>().unwrap(), 100);
    check_rows(&tiles("1 2 3/4 5 0", "U,L,DR,UR"), 100);
    // The largest board that a mask checks, and the smallest that it does not.
    for shape in ["8x8", "5x13"] {
        check_rows(&Settings::new().puzzle(shape.parse().unwrap()).unwrap(), 300);
    }
    check_rows(&RubiksCube, 400);
    check_rows(&QuarterTurnCube, 20);
    check_rows(&PocketCube::new(), 100);
    check_rows(&twisted_puzzle(), 100);
    check_rows(&one_way_puzzle(), 100);
    check_rows(&Definition::named("burnt-pancake:40").unwrap().build().unwrap(), 30);
    let picture = Goal::Picture("A A B C/B C C 0/A B B D".parse().unwrap());
    let shape = "3x4".parse().unwrap();
    let slides = RuledPuzzle::new(shape, &picture, SlideMetric::Multi, &Costs::Unit).unwrap();
    assert_eq!(slides.all_moves().count(), 2 + 3 + 3 + 2);
    check_rows(&slides, 100);
}

#[test]
fn layouts_are_as_documented() {
    let board = "3 1 2/0 4 5".parse().unwrap();
    let puzzle = tiles("1 2 3/4 5 0", "U,D,L,R");
    assert_eq!(row_of(&puzzle, &board), [3, 1, 2, 0, 4, 5]);
    assert_eq!(Vec::from_iter(puzzle.all_moves().map(|mv| mv.to_string())), ["U", "L", "R", "D"]);

    assert_eq!(Cube::SOLVED.pieces().to_vec(), Vec::from_iter((0..8).chain(0..12)));
    // F takes UFL to URF, with its U colour on R, and FL to UF, with its F colour on F.
    let front = "F".parse::<Cube>().unwrap().pieces();
    assert_eq!((front[0], front[8]), (4 + 8, 9 + 12));

    let pancakes = Definition::named("pancake:3").unwrap().build().unwrap();
    let mut row = [0; 3];
    pancakes.encode(&pancakes.position("[3 1 2]").unwrap(), &mut row);
    assert_eq!(row, [2, 0, 1]);
    let twisted = twisted_puzzle();
    let position = twisted.position("4 2+1 1+2 3 / 3 1 2 1").unwrap();
    let mut row = [0; 8];
    twisted.encode(&position, &mut row);
    assert_eq!(row, [9, 1 + 3, 2 * 3, 2, 2, 0, 1, 0]);
    assert_eq!(twisted.decode(&row).unwrap(), position);
    assert_eq!(twisted.value_count(), 10);
}

#[test]
fn cubes_come_back_from_their_pieces() {
    let mut random = Random::new(3);
    for _ in 0..200 {
        let cube = Cube::random(&mut random);
        assert_eq!(Cube::from_pieces(&cube.pieces()).unwrap(), cube);
    }
    // The 2x2x2 is the corners of a cube whose U, R and F turn.
    let pocket = PocketCube::new();
    let (mut cube, mut state) = (Cube::SOLVED, PocketState::default());
    let mut seen = HashSet::new();
    for _ in 0..200 {
        let turn = Turn::all().nth(random.index(9)).unwrap();
        (cube, state) = (cube.turned(turn), pocket.child(&state, turn));
        assert_eq!(state.pieces(), cube.pieces()[..8]);
        assert_eq!(PocketState::from_pieces(&cube.pieces()[..8]).unwrap(), state);
        seen.insert(state);
    }
    assert!(seen.len() > 100);
}

#[test]
fn a_row_that_is_no_state_is_refused_by_its_fault() {
    let changed = |changes: &[(usize, u16)]| {
        let mut row = row_of(&RubiksCube, &Cube::SOLVED);
        changes.iter().for_each(|&(place, value)| row[place] = value);
        row
    };
    for (row, fault) in [
        (vec![0; 19], "19 were given"),
        (changed(&[(1, 24)]), "position ULB holds 24"),
        (changed(&[(19, 267)]), "position BL holds 267"),
        (changed(&[(9, 12)]), "UF appears twice"),
        (changed(&[(0, 8)]), "twisted"),
        (changed(&[(8, 12)]), "flipped"),
        (changed(&[(0, 1), (1, 0)]), "swapped"),
    ] {
        assert!(refusal(&RubiksCube, &row).contains(fault), "{fault}");
    }
    let Err(Error::Input(cause)) = RubiksCube.decode(&changed(&[(0, 8)])) else { panic!() };
    assert_eq!(cause.downcast_ref(), Some(&CubeError::TwistedCorner));

    let pocket = PocketCube::new();
    assert!(refusal(&pocket, &[0, 1, 2, 3, 4, 5, 7, 6]).contains("held still"));
    assert!(refusal(&pocket, &[8, 1, 2, 3, 4, 5, 6, 7]).contains("twisted"));
    let board = tiles("1 2/3 0", "U,D,L,R");
    assert!(refusal(&board, &[1, 1, 3, 0]).contains("tile 1 appears twice"));
    assert!(refusal(&board, &[1, 2, 4, 0]).contains("no tile 4"));
    let twisted = twisted_puzzle();
    assert!(refusal(&twisted, &[0, 1, 2, 9, 0, 0, 1, 3]).contains("edges go from 0 to 2"));
    assert!(refusal(&twisted, &[0, 3, 2, 9, 0, 0, 1, 2]).contains("too often"));
}

#[test]
fn batches_refuse_arrays_that_do_not_fit() {
    let small = tiles("1 2/3 0", "U,D,L,R");
    let goals = [small.goal().clone()];
    let message = |result: Result<(), Error>| result.unwrap_err().to_string();
    assert!(message(write_rows(&small, &goals, &mut [0u8; 5])).contains("shape [1, 4]"));
    let children = write_children(&small, &goals, &mut [0f32; 16], &mut [false; 3]);
    assert!(message(children).contains("legal moves"));
    let other = ["1 2 3/4 5 0".parse().unwrap()];
    assert!(message(write_rows(&small, &other, &mut [0u8; 4])).contains("not of this puzzle"));
    let large = Settings::new().puzzle("17x17".parse().unwrap()).unwrap();
    let narrow = write_rows(&large, &[large.goal().clone()], &mut [0u8; 289]);
    assert!(message(narrow).contains("u8 cannot hold"));

    let read = |rows: &[i64]| message(read_rows(&small, rows, &Control::new()).map(drop));
    assert!(read(&[1, 2, 3, 0, 1]).contains("whole rows of 4"));
    assert_eq!(read(&[1, 2, 3, 0, 1, 2, -3, 0]), "row 1: no piece has the number -3");
    assert!(read(&[1, 2, 2, 0]).starts_with("row 0: tile 2 appears twice"));
    assert_eq!(read_rows::<_, u8>(&small, &[], &Control::new()).unwrap(), []);

    let (row, late) = ([1u8, 2, 3, 0], Control::new().with_deadline(Duration::ZERO));
    assert!(message(read_rows(&small, &row, &late).map(drop)).ends_with("deadline"));
    let children = write_children_of_rows(&small, &row, &mut [0; 16], &mut [false; 4], &late);
    assert!(message(children).ends_with("deadline"));
}

#[test]
fn single_stickers_keep_their_places_and_the_order_of_their_colours() {
    // The moves make two sets, of the even places and of the odd ones.
    let moves =
        r#"{"a": [2, 1, 4, 3, 0, 5, 6], "b": [0, 3, 2, 5, 4, 1, 6], "c": [6, 3, 2, 1, 4, 5, 0]}"#;
    for (colours, goal) in [
        ("[2, 1, 0, 3, 2, 1, 0]", [2, 1, 0, 3, 2, 1, 0]),
        (r#"[10, "B", 9, "A", 10, "B", -1]"#, [2, 4, 1, 3, 2, 4, 0]),
    ] {
        let text = format!(r#"{{"central_state": {colours}, "generators": {moves}}}"#);
        let puzzle = text.parse::<Definition>().unwrap().build().unwrap();
        assert_eq!(row_of(&puzzle, puzzle.goal()), goal);
        let turned = [2, 1, 4, 3, 0, 5, 6].map(|source| goal[source]);
        assert_eq!(row_of(&puzzle, &puzzle.position("a").unwrap()), turned);
        check_rows(&puzzle, 100);

        let changed = |place: usize, number| {
            let mut row = goal;
            row[place] = number;
            refusal(&puzzle, &row)
        };
        assert!(changed(1, goal[0]).contains("place 1 holds 2, which no move can bring there"));
        assert!(changed(1, 5).contains("the colours go from 0 to"));
        assert!(changed(1, 3).contains("holds 3, which the row then has too often"));
    }
}
