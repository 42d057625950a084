//! The searches, as the `taquin` crate calls them.

use std::time::Duration;

use taquin_board::{Board, Goal, Shape};
use taquin_core::{Cancel, Control, Cost, Heuristic, Random, StateSpace, Stop, replay};
use taquin_heuristics::{LinearConflict, Manhattan};
use taquin_large::{Learned, ShortSearch};
use taquin_moves::{BlankMove, MoveSet, SlidingPuzzle};
use taquin_search::{Algorithm, Ida, Outcome, Resumable};
use taquin_tables::{Cache, TableError};

fn puzzle(shape: &str, goal: Goal) -> SlidingPuzzle {
    SlidingPuzzle::new(goal.board(shape.parse().unwrap()).unwrap(), MoveSet::USUAL)
}

fn with_random_goal(shape: Shape, random: &mut Random) -> SlidingPuzzle {
    let mut tiles: Vec<u16> = (0..shape.cells() as u16).collect();
    random.shuffle(&mut tiles);
    SlidingPuzzle::new(Board::new(shape, tiles).unwrap(), MoveSet::USUAL)
}

fn nodes(limit: u64) -> Control {
    Control::new().with_node_limit(limit)
}

fn length(puzzle: &SlidingPuzzle, board: &Board, outcome: &Outcome<BlankMove>) -> Cost {
    let moves = outcome.moves().unwrap_or_else(|| panic!("no solution of {board}"));
    assert_eq!(replay(puzzle, board, moves).ok(), outcome.cost());
    assert_eq!(outcome.lower_bound(), 0);
    moves.len() as Cost
}

fn anytime(puzzle: &SlidingPuzzle, board: &Board, most_nodes: u64) -> Cost {
    let mut search = ShortSearch::anytime(&Learned::built_in(puzzle), board, 1);
    search.expect(Duration::MAX, most_nodes);
    length(puzzle, board, &search.advance(&nodes(most_nodes)))
}

fn manhattan(puzzle: &SlidingPuzzle, board: &Board) -> Cost {
    Manhattan::new(puzzle).evaluate(puzzle, board).cost
}

#[test]
fn every_shape_and_goal_is_solved() {
    let mut random = Random::new(1);
    let small = (2..=6).flat_map(|rows| (2..=6).map(move |columns| (rows, columns)));
    let large = [(2, 40), (90, 2), (3, 60), (128, 3), (9, 9), (9, 17), (14, 13), (5, 33), (21, 16)];
    for (rows, columns) in small.chain(large) {
        for _ in 0..2 {
            let puzzle = with_random_goal(Shape::new(rows, columns).unwrap(), &mut random);
            let board = puzzle.random_board(&mut random).unwrap();
            let mut search = ShortSearch::anytime(&Learned::built_in(&puzzle), &board, 1);
            let slices = std::iter::repeat_with(|| search.advance(&nodes(20_000)));
            let outcome = slices.take(1000).find(|outcome| outcome.solution().is_some());
            length(&puzzle, &board, &outcome.unwrap_or_else(|| panic!("{board} is not solved")));
        }
    }
}

#[test]
fn solutions_are_short() {
    let mut random = Random::new(2);
    for (shape, most_nodes) in [("7x7", 400_000), ("10x10", 1_500_000), ("20x20", 3_000_000)] {
        let puzzle = puzzle(shape, Goal::Last);
        let board = puzzle.random_board(&mut random).unwrap();
        let ratio = anytime(&puzzle, &board, most_nodes) as f64 / manhattan(&puzzle, &board) as f64;
        assert!(ratio < 1.75, "{shape}: {ratio}");
    }
}

#[test]
fn the_blank_is_not_trapped_on_a_thin_board() {
    let mut random = Random::new(5);
    for shape in ["3x50", "4x100", "100x4"] {
        let puzzle = puzzle(shape, Goal::Last);
        let board = puzzle.random_board(&mut random).unwrap();
        let ratio = anytime(&puzzle, &board, 3_000_000) as f64 / manhattan(&puzzle, &board) as f64;
        assert!(ratio < 2.5, "{shape}: {ratio}");
    }
}

#[test]
fn a_light_scramble_gets_a_solution_about_as_short_as_its_walk() {
    let mut random = Random::new(3);
    for shape in ["10x10", "40x40"] {
        let puzzle = puzzle(shape, Goal::Snail);
        for _ in 0..4 {
            assert!(anytime(&puzzle, &puzzle.random_walk(100, &mut random), 500_000) <= 120);
        }
    }
}

#[test]
fn small_boards_come_out_optimal() {
    let puzzle = puzzle("3x3", Goal::First);
    let conflict = LinearConflict::new(&puzzle).unwrap();
    let mut random = Random::new(4);
    for _ in 0..10 {
        let board = puzzle.random_board(&mut random).unwrap();
        let optimal = Ida::new().search(&puzzle, &conflict, &board, &Control::new()).cost();
        assert_eq!(Some(anytime(&puzzle, &board, 300_000)), optimal);
    }
}

#[test]
fn the_goal_needs_no_move() {
    let puzzle = puzzle("30x30", Goal::Last);
    let mut search = ShortSearch::anytime(&Learned::built_in(&puzzle), puzzle.goal(), 1);
    assert_eq!(search.advance(&Control::new()).cost(), Some(0));
    assert!(search.has_ended());
}

#[test]
fn a_beam_is_the_same_in_slices_and_on_threads() {
    let puzzle = puzzle("5x6", Goal::Last);
    let board = puzzle.random_board(&mut Random::new(5)).unwrap();
    let begin = |threads| ShortSearch::beam(&Learned::built_in(&puzzle), &board, threads, 5000);
    let whole = begin(1).advance(&Control::new());
    length(&puzzle, &board, &whole);
    assert_eq!(begin(2).advance(&Control::new()).moves(), whole.moves());

    let mut sliced = begin(1);
    let mut last = sliced.advance(&nodes(10_000));
    assert_eq!(last.stop(), Some(Stop::Nodes));
    while !sliced.has_ended() {
        last = sliced.advance(&nodes(100_000));
    }
    assert_eq!(last.moves(), whole.moves());
    assert_eq!(last.counters().generated, whole.counters().generated);
}

#[test]
fn a_beam_narrows_to_fit_a_memory_limit() {
    let puzzle = puzzle("5x5", Goal::Last);
    let board = puzzle.random_board(&mut Random::new(6)).unwrap();
    let mut search = ShortSearch::beam(&Learned::built_in(&puzzle), &board, 1, usize::MAX);
    length(&puzzle, &board, &search.advance(&Control::new().with_memory_limit(1 << 20)));
}

#[test]
fn the_estimate_is_near_the_length_and_updates_exactly() {
    let mut random = Random::new(7);
    for (rows, columns) in [(2, 2), (2, 9), (5, 5), (7, 4), (12, 12)] {
        let puzzle = with_random_goal(Shape::new(rows, columns).unwrap(), &mut random);
        let learned = Learned::built_in(&puzzle);
        assert!(!learned.is_admissible(&puzzle));
        assert_eq!(learned.evaluate(&puzzle, puzzle.goal()).cost, 0);
        let mut board = puzzle.random_board(&mut random).unwrap();
        let mut estimate = learned.evaluate(&puzzle, &board);
        for _ in 0..200 {
            let moves: Vec<_> = puzzle.moves(&board).collect();
            let mv = random.choose(&moves).unwrap();
            let child = puzzle.child(&board, mv);
            estimate = learned.update(&puzzle, &board, estimate, mv, &child);
            assert_eq!(estimate.cost, learned.evaluate(&puzzle, &child).cost);
            board = child;
        }
        if rows == 5 {
            let ratio = estimate.cost as f64 / anytime(&puzzle, &board, 200_000) as f64;
            assert!((0.6..1.5).contains(&ratio), "{ratio}");
        }
    }
}

#[test]
fn training_depends_on_the_seed_alone() {
    let puzzle = puzzle("3x4", Goal::Last);
    let estimates = |seed, threads| {
        let cache = Cache::in_memory().with_build_threads(threads);
        let learned = Learned::trained_for(12, &puzzle, seed, &cache, &Control::new()).unwrap();
        let mut random = Random::new(8);
        let boards = std::iter::repeat_with(|| puzzle.random_board(&mut random).unwrap());
        boards.take(200).map(|board| learned.evaluate(&puzzle, &board).cost).collect::<Vec<_>>()
    };
    assert_eq!(estimates(0, 1), estimates(0, 2));
    assert_ne!(estimates(0, 2), estimates(1, 2));
}

#[test]
fn training_can_be_cancelled_and_is_not_begun_for_a_quick_answer() {
    let puzzle = puzzle("7x7", Goal::Last);
    let cancel = Cancel::new();
    cancel.cancel();
    let trained =
        Learned::trained(&puzzle, 0, &Cache::in_memory(), &Control::new().with_cancel(&cancel));
    assert!(matches!(trained, Err(TableError::Cancelled)));

    let board = puzzle.random_board(&mut Random::new(9)).unwrap();
    let at_once = Learned::cached(&puzzle, 0, &Cache::in_memory(), &Control::new());
    let built_in = Learned::built_in(&puzzle);
    assert_eq!(at_once.evaluate(&puzzle, &board).cost, built_in.evaluate(&puzzle, &board).cost);
}
