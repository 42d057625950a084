//! Every heuristic against the true distances of whole small puzzles.

use taquin_board::{Board, Goal, Shape};
use taquin_core::{Control, Cost, DEAD_END, Heuristic, Random, Ranked, StateSpace};
use taquin_heuristics::{
    Hamming, HeuristicError, LinearConflict, Manhattan, Pattern, PatternDatabase, PatternHeuristic,
    Preset, PresetHeuristic, Textbook, WalkingDistance,
};
use taquin_moves::{MoveSet, Packed16, SlidingPuzzle, Tiles};
use taquin_tables::{Cache, DistanceTable, TableError};

type Small = SlidingPuzzle<Packed16>;

fn puzzle(rows: usize, columns: usize, goal: &Goal, moves: MoveSet) -> SlidingPuzzle {
    SlidingPuzzle::new(goal.board(Shape::new(rows, columns).unwrap()).unwrap(), moves)
}

struct Truth {
    puzzle: Small,
    solvable: Vec<(Packed16, Cost)>,
}

impl Truth {
    fn new(puzzle: &SlidingPuzzle) -> Self {
        let puzzle: Small = puzzle.packed().unwrap();
        let table = DistanceTable::build(puzzle.clone(), &Control::new()).unwrap();
        let entry = |rank| {
            Some((table.distance_at(rank)?, rank))
                .map(|(cost, rank)| (puzzle.unrank(rank).unwrap(), cost))
        };
        Self { solvable: (0..puzzle.size().unwrap()).filter_map(entry).collect(), puzzle }
    }

    /// Checks each claim on every board, and the updates on one board in `stride`.
    fn check(&self, heuristic: &impl Heuristic<Small>, stride: usize) {
        let puzzle = &self.puzzle;
        assert!(heuristic.is_admissible(puzzle));
        for (index, (state, distance)) in self.solvable.iter().enumerate() {
            let estimate = heuristic.evaluate(puzzle, state);
            assert!(
                estimate.cost <= *distance,
                "{:?} with {}",
                puzzle.board(state),
                puzzle.move_set()
            );
            for mv in puzzle.moves(state).filter(|_| index % stride == 0) {
                let child = puzzle.child(state, mv);
                let cost = heuristic.update(puzzle, state, estimate, mv, &child).cost;
                assert_eq!(cost, heuristic.evaluate(puzzle, &child).cost);
                assert!(
                    !heuristic.is_consistent(puzzle) || estimate.cost <= cost.saturating_add(1)
                );
            }
        }
    }
}

fn combined(
    puzzle: &SlidingPuzzle,
    additive: bool,
    parts: &[&[u16]],
    cache: &Cache,
) -> Result<PatternHeuristic, HeuristicError> {
    let pattern = if additive { Pattern::additive } else { Pattern::counting_all };
    let patterns = parts.iter().map(|tiles| pattern(puzzle, tiles)).collect::<Result<_, _>>()?;
    PatternHeuristic::new(patterns, cache, &Control::new())
}

#[test]
fn every_claim_holds_with_the_usual_moves() {
    for (rows, columns) in [(2, 2), (2, 3), (2, 4), (4, 2), (3, 3)] {
        for goal in Goal::named() {
            let puzzle = puzzle(rows, columns, &goal, MoveSet::USUAL);
            let cache = Cache::in_memory();
            let truth = Truth::new(&puzzle);
            let tiles = Vec::from_iter(1..(rows * columns) as u16);
            let (low, high) = tiles.split_at(tiles.len() / 2);
            truth.check(&Hamming, 1);
            truth.check(&Manhattan::new(&puzzle), 1);
            truth.check(&LinearConflict::new(&puzzle).unwrap(), 1);
            truth.check(&WalkingDistance::new(&puzzle).unwrap(), 1);
            truth.check(&combined(&puzzle, false, &[high, &tiles[..2]], &cache).unwrap(), 7);
            let sum = combined(&puzzle, true, &[low, high], &cache).unwrap();
            truth.check(&sum.reflected().unwrap_or(sum), 7);
            truth.check(
                &PresetHeuristic::new(&puzzle, Preset::Small, &cache, &Control::new()).unwrap(),
                31,
            );
        }
    }
}

#[test]
fn every_claim_holds_on_some_move_sets() {
    check_move_sets(13);
}

#[test]
#[ignore = "slow; CI runs it"]
fn every_claim_holds_on_all_255_move_sets() {
    check_move_sets(1);
}

fn check_move_sets(step: usize) {
    let check = |moves: MoveSet| {
        let puzzle = puzzle(3, 3, &Goal::Last, moves);
        let cache = Cache::in_memory();
        let truth = Truth::new(&puzzle);
        truth.check(&Hamming, 101);
        truth.check(&Manhattan::new(&puzzle), 101);
        let sum = combined(&puzzle, true, &[&[1, 2, 4, 5], &[3, 6, 8]], &cache).unwrap();
        truth.check(&sum.reflected().unwrap_or(sum), 101);
        truth.check(&combined(&puzzle, false, &[&[2, 3, 7]], &cache).unwrap(), 101);
        assert_eq!(
            LinearConflict::new(&puzzle).map(|it| truth.check(&it, 101)).is_err(),
            moves.has_diagonals()
        );
        assert_eq!(
            WalkingDistance::new(&puzzle).map(|it| truth.check(&it, 101)).is_err(),
            moves.has_diagonals()
        );
    };
    taquin_core::parallel::map(MoveSet::all().step_by(step), check);
}

#[test]
fn a_pattern_of_every_tile_is_exact_with_one_way_moves() {
    for moves in ["U,D,L,R", "U,L,DR", "D,R,UL,UR"] {
        let puzzle = puzzle(2, 3, &Goal::Snail, moves.parse().unwrap());
        let truth = Truth::new(&puzzle);
        for additive in [true, false] {
            let heuristic =
                combined(&puzzle, additive, &[&[1, 2, 3, 4, 5]], &Cache::in_memory()).unwrap();
            assert!(
                truth
                    .solvable
                    .iter()
                    .all(|(state, cost)| heuristic.evaluate(&truth.puzzle, state).cost == *cost)
            );
            assert_eq!(
                heuristic.tables().next().unwrap().distribution().total(),
                truth.solvable.len() as u64
            );
        }
    }
}

#[test]
fn counting_pairs_overestimates_on_seven_boards() {
    let puzzle = puzzle(3, 3, &Goal::Last, MoveSet::USUAL);
    let truth = Truth::new(&puzzle);
    let pairs = LinearConflict::pairs(&puzzle).unwrap();
    let over = truth
        .solvable
        .iter()
        .filter(|(state, cost)| pairs.evaluate(&truth.puzzle, state).cost > *cost);
    assert_eq!(over.count(), 7);
    assert!(!pairs.is_admissible(&puzzle));
}

#[test]
fn linear_conflict_keeps_the_longest_ordered_run() {
    let puzzle = puzzle(2, 5, &Goal::Last, MoveSet::USUAL);
    let board: Board = "2 4 1 5 3/6 7 8 9 0".parse().unwrap();
    assert_eq!(Manhattan::new(&puzzle).evaluate(&puzzle, &board).cost, 8);
    assert_eq!(LinearConflict::new(&puzzle).unwrap().evaluate(&puzzle, &board).cost, 8 + 2 * 2);
}

#[test]
fn large_boards_update_as_they_evaluate() {
    fn walk(puzzle: &SlidingPuzzle, heuristic: &impl Heuristic<SlidingPuzzle>) {
        let mut random = Random::new(3);
        let mut board = puzzle.random_walk(300, &mut random);
        let mut estimate = heuristic.evaluate(puzzle, &board);
        assert!(estimate.cost <= 300);
        for _ in 0..300 {
            let Some(mv) = random.choose(&puzzle.moves(&board).collect::<Vec<_>>()) else { break };
            let child = puzzle.child(&board, mv);
            estimate = heuristic.update(puzzle, &board, estimate, mv, &child);
            assert_eq!(estimate.cost, heuristic.evaluate(puzzle, &child).cost);
            assert_ne!(estimate.cost, DEAD_END);
            board = child;
        }
    }
    for (rows, columns) in [(6, 7), (2, 128), (128, 3)] {
        let usual = puzzle(rows, columns, &Goal::Snail, MoveSet::USUAL);
        walk(&usual, &LinearConflict::new(&usual).unwrap());
        walk(
            &usual,
            &combined(&usual, true, &[&[1], &[rows as u16]], &Cache::in_memory()).unwrap(),
        );
        let board = usual.random_board(&mut Random::new(1)).unwrap();
        let distances = (0..)
            .zip(board.tiles())
            .filter(|it| *it.1 != 0)
            .map(|(cell, &tile)| usual.shape().distance(cell, usual.home(tile)));
        assert_eq!(
            Manhattan::new(&usual).evaluate(&usual, &board).cost,
            distances.sum::<usize>() as Cost
        );
        let one_way = puzzle(rows, columns, &Goal::Last, "U,L,DR".parse().unwrap());
        walk(&one_way, &Manhattan::new(&one_way));
    }
}

#[test]
fn another_puzzle_gets_no_claim_and_no_panic() {
    fn misuse(heuristic: &impl Heuristic<SlidingPuzzle>) {
        let others = [(2, 2, "U,D,L,R"), (3, 3, "U,D,L,R,UL,DR"), (7, 9, "U,D,L,R")];
        for other in others.map(|(rows, columns, moves)| {
            puzzle(rows, columns, &Goal::Last, moves.parse().unwrap())
        }) {
            assert!(!heuristic.is_admissible(&other) && !heuristic.is_consistent(&other));
            for seed in 0..50 {
                let board = other.random_board(&mut Random::new(seed)).unwrap();
                for mv in other.moves(&board) {
                    let child = other.child(&board, mv);
                    heuristic.prefetch(&other, &board, mv, &child);
                    heuristic.update(
                        &other,
                        &board,
                        heuristic.evaluate(&other, &board),
                        mv,
                        &child,
                    );
                }
            }
        }
    }
    let puzzle = puzzle(3, 3, &Goal::Last, MoveSet::USUAL);
    let cache = Cache::in_memory();
    misuse(&Manhattan::new(&puzzle));
    misuse(&Manhattan::new(&self::puzzle(6, 6, &Goal::Last, MoveSet::USUAL)));
    misuse(&LinearConflict::new(&puzzle).unwrap());
    misuse(&WalkingDistance::new(&puzzle).unwrap());
    misuse(&combined(&puzzle, true, &[&[1, 2], &[7, 8]], &cache).unwrap());
    misuse(&combined(&puzzle, false, &[&[1, 2]], &cache).unwrap());
    misuse(&PresetHeuristic::new(&puzzle, Preset::Small, &cache, &Control::new()).unwrap());
}

#[test]
fn unsound_or_impossible_tables_are_refused_with_the_cause() {
    let small = puzzle(3, 3, &Goal::Last, MoveSet::USUAL);
    let cache = Cache::in_memory();
    let message = |additive, parts: &[&[u16]]| {
        combined(&small, additive, parts, &cache).unwrap_err().to_string()
    };
    assert!(message(true, &[&[1, 2], &[2, 3]]).starts_with("tile 2 is in two patterns"));
    assert!(message(true, &[&[1, 1]]).starts_with("tile 1 appears twice"));
    assert!(message(false, &[&[9]]).ends_with("from 1 to 8, not 9"));
    assert!(message(false, &[&[0]]).ends_with("not 0"));
    assert!(
        message(true, &[]).contains("at least one")
            && message(true, &[&[]]).contains("at least one")
    );
    let tables =
        combined(&small, false, &[&[1], &[2]], &cache).unwrap().tables().cloned().collect();
    assert!(matches!(PatternHeuristic::sum(tables), Err(HeuristicError::NotAdditive)));
    let big = puzzle(5, 5, &Goal::Last, MoveSet::USUAL);
    let huge = combined(&big, true, &[&Vec::from_iter(1..=12)], &cache);
    assert!(matches!(
        huge,
        Err(HeuristicError::Table(TableError::TooLarge { needed: 2_490_952_020_480_000, .. }))
    ));
    assert!(matches!(
        combined(&big, true, &[&Vec::from_iter(1..=24)], &cache),
        Err(HeuristicError::Table(TableError::TooManyStates))
    ));
    assert!(Textbook::SevenEight.patterns(&big).is_err() && WalkingDistance::new(&big).is_err());
    for (rows, columns) in [(4, 4), (3, 5), (2, 6)] {
        assert!(
            WalkingDistance::new(&puzzle(rows, columns, &Goal::Last, MoveSet::USUAL)).is_ok(),
            "{rows}x{columns}"
        );
    }
}

#[test]
fn mirrored_and_relabelled_goals_read_one_file() {
    let pattern = |rows, columns, goal, tiles: &[u16]| {
        Pattern::additive(&puzzle(rows, columns, &goal, MoveSet::USUAL), tiles).unwrap()
    };
    let built =
        |pattern| PatternDatabase::new(pattern, &Cache::in_memory(), &Control::new()).unwrap();
    let mut bytes = Vec::new();
    built(pattern(2, 4, Goal::First, &[1, 2, 5])).write(&mut bytes).unwrap();
    let turned = pattern(4, 2, Goal::Last, &[6, 4, 5]);
    let read = PatternDatabase::read(turned, &bytes[..]).unwrap();
    let truth = Truth::new(&puzzle(4, 2, &Goal::Last, MoveSet::USUAL));
    truth.check(&read, 1);
    assert_eq!(
        read.evaluate(&truth.puzzle, &Packed16::pack(&"1 2/3 0/5 4/7 6".parse().unwrap()).unwrap())
            .cost,
        2
    );
    let foreign = PatternDatabase::read(pattern(2, 4, Goal::First, &[1, 2, 3]), &bytes[..]);
    assert!(matches!(foreign, Err(TableError::Foreign { .. })));
}
