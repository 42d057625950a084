//! Solvability, ranks, scrambles and row-first, against exhaustive search and replay.

use std::collections::HashSet;

use taquin_board::{Board, Goal, Shape};
use taquin_core::{Predecessors, Random, Ranked, ReplayError, StateSpace, replay};
use taquin_moves::{BlankMove::*, *};
use taquin_rank::Permutations;

fn every_board(shape: Shape) -> impl Iterator<Item = Board> {
    let all = Permutations::new(shape.cells()).unwrap();
    (0..all.count()).map(move |rank| Board::new(shape, &all.unrank(rank).unwrap()[..]).unwrap())
}

fn solvable_boards(puzzle: &SlidingPuzzle) -> HashSet<Board> {
    let mut found = HashSet::from([puzzle.goal().clone()]);
    let mut stack = vec![puzzle.goal().clone()];
    while let Some(board) = stack.pop() {
        for (earlier, _) in puzzle.predecessors(&board) {
            assert!(puzzle.moves(&earlier).any(|mv| puzzle.child(&earlier, mv) == board));
            if found.insert(earlier.clone()) {
                stack.push(earlier);
            }
        }
    }
    found
}

fn shuffled(shape: Shape, random: &mut Random) -> Board {
    let mut tiles = Vec::from_iter(0..shape.cells() as u16);
    random.shuffle(&mut tiles);
    Board::new(shape, tiles).unwrap()
}

#[test]
fn with_the_usual_moves_exactly_the_reachable_boards_are_solvable_and_ranked() {
    let mut random = Random::new(1);
    for shape in ["2x2", "2x3", "2x4", "4x2", "3x3"].map(|size| size.parse::<Shape>().unwrap()) {
        for goal in [Goal::Last.board(shape).unwrap(), shuffled(shape, &mut random)] {
            let puzzle = SlidingPuzzle::new(goal, MoveSet::USUAL);
            let solvable = solvable_boards(&puzzle);
            let packed = puzzle.packed::<Packed16>().unwrap();
            assert_eq!(puzzle.size(), Some(solvable.len() as u64));
            for board in every_board(shape) {
                let reachable = solvable.contains(&board);
                assert_eq!(puzzle.is_solvable(&board), Some(reachable));
                let rank = packed.rank(&Packed16::pack(&board).unwrap());
                assert_eq!(rank.and_then(|rank| puzzle.unrank(rank)), reachable.then_some(board));
            }
        }
    }
}

#[test]
fn no_move_set_gets_a_wrong_verdict() {
    for shape in ["2x2", "2x3", "3x2"].map(|size| size.parse::<Shape>().unwrap()) {
        for moves in MoveSet::all() {
            let puzzle = SlidingPuzzle::new(Goal::Snail.board(shape).unwrap(), moves);
            let solvable = solvable_boards(&puzzle);
            for board in every_board(shape) {
                assert_ne!(
                    puzzle.is_solvable(&board),
                    Some(!solvable.contains(&board)),
                    "{moves} {board}"
                );
            }
            assert!(solvable.contains(&puzzle.random_walk(30, &mut Random::new(2))));
        }
    }
}

#[test]
fn a_board_of_another_shape_gets_no_verdict() {
    let mut random = Random::new(5);
    let shapes = ["2x2", "2x3", "3x2", "3x4", "4x3", "4x4", "2x8", "4x6", "5x5", "6x6"];
    let shapes = shapes.map(|size| size.parse::<Shape>().unwrap());
    for shape in shapes {
        let puzzle = SlidingPuzzle::new(Goal::Last.board(shape).unwrap(), MoveSet::USUAL);
        for other in shapes.repeat(50) {
            let board = shuffled(other, &mut random);
            assert_eq!(puzzle.has_state(&board), other == shape);
            if other != shape {
                assert_eq!(puzzle.is_solvable(&board), None);
                assert_eq!(replay(&puzzle, &board, &[]), Err(ReplayError::ForeignStart));
                assert_eq!(row_first(puzzle.goal(), &board), None);
            }
            let same_cells = other.cells() == shape.cells();
            if let Some((packed, state)) = puzzle.packed().zip(Packed16::pack(&board)) {
                assert_eq!(packed.has_state(&state), same_cells, "{board} as {shape}");
            }
            if let Some((packed, state)) = puzzle.packed().zip(Packed25::pack(&board)) {
                assert_eq!(packed.has_state(&state), same_cells, "{board} as {shape}");
            }
        }
    }
}

#[test]
fn packed_boards_move_as_plain_ones_do() {
    let mut random = Random::new(3);
    let puzzle = SlidingPuzzle::new(
        shuffled("5x5".parse().unwrap(), &mut random),
        MoveSet::all().last().unwrap(),
    );
    let packed = puzzle.packed::<Packed25>().unwrap();
    assert!(puzzle.packed::<Packed16>().is_none());
    let mut board = puzzle.goal().clone();
    let mut state = Packed25::pack(puzzle.goal()).unwrap();
    for _ in 0..2000 {
        let mv = random.choose(&Vec::from_iter(packed.moves(&state))).unwrap();
        board = puzzle.child(&board, mv);
        state = packed.child(&state, mv);
        assert_eq!(packed.board(&state).as_ref(), Some(&board));
    }
}

#[test]
fn row_first_solves_every_shape_and_goal() {
    let mut random = Random::new(4);
    let sides = (2..=12).flat_map(|rows| (2..=12).map(move |columns| (rows, columns)));
    for (rows, columns) in sides.chain([(2, 128), (128, 3)]) {
        for _ in 0..if rows * columns <= 20 { 400 } else { 6 } {
            let shape = Shape::new(rows, columns).unwrap();
            let puzzle = SlidingPuzzle::new(shuffled(shape, &mut random), MoveSet::USUAL);
            let board = shuffled(shape, &mut random);
            let solved = row_first(puzzle.goal(), &board)
                .map(|moves| replay(&puzzle, &board, &moves).unwrap());
            assert_eq!(
                Some(solved.is_some()),
                puzzle.is_solvable(&board),
                "{board} to {}",
                puzzle.goal()
            );
        }
    }
}

#[test]
fn a_seed_gives_the_same_scramble_for_ever() {
    let puzzle =
        SlidingPuzzle::new(Goal::Last.board("4x4".parse().unwrap()).unwrap(), MoveSet::USUAL);
    assert_eq!(
        puzzle.random_board(&mut Random::new(0)).unwrap().to_string(),
        "11 9 7 2/8 13 0 1/10 3 14 15/12 6 4 5"
    );
    assert_eq!(
        puzzle.random_walk(50, &mut Random::new(7)).to_string(),
        "6 8 0 3/1 5 7 4/9 2 13 11/14 15 10 12"
    );
}

#[test]
fn move_lists_read_as_people_type_them() {
    let usual = MoveSet::USUAL;
    let all = MoveSet::all().last().unwrap();
    for text in ["RRDL", "r2dl", "R, R, D, L", "R2 DL1 R0U0", "['R', 'R', 'D', 'L']"] {
        assert_eq!(
            Letters::Blank.parse(text, usual).unwrap(),
            [Right, Right, Down, Left],
            "{text}"
        );
    }
    assert_eq!(Letters::Tile.parse("UL2 d", all).unwrap(), [DownRight, DownRight, Up]);
    assert_eq!(Letters::Blank.parse("UL", usual).unwrap(), [Up, Left]);
    assert_eq!(Letters::Blank.parse("UL", all).unwrap(), [UpLeft]);
    assert!(matches!(Letters::Blank.parse("UL DRR", all), Err(NotationError::Ambiguous(_))));
    assert_eq!(Letters::Blank.parse("R99999999999999999999", usual), Err(NotationError::TooLong));
    for text in ["R'", "Ré", "2R", "UX"] {
        assert!(
            matches!(Letters::Blank.parse(text, usual), Err(NotationError::Unknown(_))),
            "{text}"
        );
    }
}

#[test]
fn moves_may_be_words() {
    let parse = |text: &str, set: &str| Letters::Blank.parse(text, set.parse().unwrap());
    assert_eq!(parse("Right\nDOWN, left2 ↑", "U,D,L,R"), parse("RDLLU", "U,D,L,R"));
    assert_eq!(parse("up", "U,D,L,R"), Ok(vec![BlankMove::Up]));
    assert_eq!(parse("up-left", "U,D,L,R"), Ok(vec![BlankMove::Up, BlankMove::Left]));
    assert_eq!(parse("UpLeft down", "U,D,UL"), Ok(vec![BlankMove::UpLeft, BlankMove::Down]));
    assert!(parse("up-left down", "U,D,L,UL").is_err() && parse("upward", "U,D,L,R").is_err());
}
