//! The rules, their heuristics and their kernel, against a plain Dijkstra on boards of labels.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use taquin_board::{Board, Goal, Shape};
use taquin_core::*;
use taquin_heuristics::variants::{VariantKernel, VariantPlan, VariantSize};
use taquin_heuristics::{HeuristicError, RuledHeuristic};
use taquin_moves::*;
use taquin_search::{Algorithm, Ida};
use taquin_tables::{Cache, Census};

const CASES: [(&str, &str, &str, &str); 12] = [
    ("2x2", "1 2/2 0", "single", "unit"),
    ("2x2", "last", "multi", "unit"),
    ("2x3", "last", "multi", "unit"),
    ("2x4", "snail", "multi", "unit"),
    ("4x2", "first", "single", "heavy"),
    ("2x4", "last", "single", "inverse"),
    ("2x3", "last", "single", "7,1000003,2,2,90"),
    ("2x4", "1 2 3 4/5 6 6 0", "single", "unit"),
    ("3x3", "A B A/B 0 B/A B A", "multi", "unit"),
    ("3x3", "1 2 3/3 3 1/0 4 4", "single", "heavy"),
    ("3x4", "1 2 x x/x x x x/x x 3 0", "single", "unit"),
    ("3x3", "snail", "multi", "unit"),
];

fn puzzle((shape, goal, metric, costs): (&str, &str, &str, &str)) -> (RuledPuzzle, Goal) {
    let goal: Goal = goal.parse().unwrap();
    let shape: Shape = shape.parse().unwrap();
    (
        RuledPuzzle::new(shape, &goal, metric.parse().unwrap(), &costs.parse().unwrap()).unwrap(),
        goal,
    )
}

/// A board of each look that can reach the goal, and its cost. It uses none of the puzzle's moves.
fn dijkstra(puzzle: &RuledPuzzle, goal: &Goal) -> Vec<(Board, Cost)> {
    let shape = puzzle.shape();
    let mut found = Vec::new();
    let mut seen = HashMap::new();
    let mut due = BinaryHeap::from([Reverse((0, goal.board(shape).unwrap().tiles().to_vec()))]);
    while let Some(Reverse((cost, tiles))) = due.pop() {
        let board = Board::new(shape, tiles).unwrap();
        if seen.insert(goal.text(&board), ()).is_some() {
            continue;
        }
        for (down, right) in [(0, 1), (0, -1), (1, 0), (-1, 0)] {
            let mut next = board.clone();
            while let Some(cell) = shape.offset(next.blank(), down, right) {
                let step = puzzle.cost_of(next.tiles()[cell]);
                next.move_blank(cell);
                due.push(Reverse((cost + step, next.tiles().to_vec())));
                if puzzle.metric() == SlideMetric::Single {
                    break;
                }
            }
        }
        found.push((board, cost));
    }
    found
}

fn heuristics(puzzle: &RuledPuzzle) -> Vec<RuledHeuristic> {
    let cache = Cache::in_memory();
    let control = Control::new();
    let tiles: Vec<u16> = (1..puzzle.shape().cells() as u16).collect();
    let partitions = [2, 3].map(|most| tiles.chunks(most).map(Vec::from).collect());
    let mut all = vec![
        VariantPlan::new(puzzle, VariantSize::Tiny).unwrap().build(&cache, &control).unwrap(),
        RuledHeuristic::of_partitions(puzzle, &partitions, &cache, &control).unwrap(),
        RuledHeuristic::manhattan(puzzle),
        RuledHeuristic::hamming(puzzle),
    ];
    all.extend(RuledHeuristic::linear_conflict(puzzle));
    all
}

#[test]
fn every_heuristic_keeps_its_claims_and_the_kernel_finds_the_optimum() {
    for case in CASES {
        let (puzzle, goal) = puzzle(case);
        let truth = dijkstra(&puzzle, &goal);
        let heuristics = heuristics(&puzzle);
        for (heuristic, number) in heuristics.iter().zip(0..) {
            let is_consistent = heuristic.is_consistent(&puzzle);
            for (board, cost) in truth.iter().step_by(1 + truth.len() / 4000) {
                let layout = puzzle.layout(board).unwrap();
                let estimate = heuristic.evaluate(&puzzle, &layout);
                assert!(estimate.cost <= *cost, "{case:?}, heuristic {number}, {board}");
                for slide in puzzle.moves(&layout) {
                    let child = puzzle.child(&layout, slide);
                    let after = heuristic.evaluate(&puzzle, &child);
                    assert_eq!(heuristic.update(&puzzle, &layout, estimate, slide, &child), after);
                    assert!(
                        !is_consistent || estimate.cost <= after.cost + puzzle.cost(&layout, slide),
                        "{case:?} {number}"
                    );
                }
            }
        }
        let all = Ida::new().with_all_solutions(true).parallel(1).with_strides();
        for (board, cost) in truth.iter().step_by(1 + truth.len() / 5) {
            let layout = puzzle.layout(board).unwrap();
            let kernel = VariantKernel::new(&heuristics[0], &layout).unwrap();
            let tuned = all.search_kernel(&kernel, &Control::new());
            assert_eq!(
                (tuned.cost(), tuned.is_optimal()),
                (Some(*cost), true),
                "{case:?}, {board}"
            );
            assert_eq!(replay(&puzzle, &layout, tuned.moves().unwrap()), Ok(*cost));
            let generic = all.search(&puzzle, &heuristics[0], &layout, &Control::new());
            assert_eq!(tuned.solutions().len(), generic.solutions().len());
        }
    }
}

#[test]
fn ranks_and_solvability_agree_with_the_search() {
    for case in &CASES[..11] {
        let (puzzle, goal) = puzzle(*case);
        let mut is_reached = vec![false; puzzle.size().unwrap() as usize];
        for (board, _) in dijkstra(&puzzle, &goal) {
            is_reached[puzzle.rank(&puzzle.layout(&board).unwrap()).unwrap() as usize] = true;
        }
        for (is_reached, rank) in is_reached.into_iter().zip(0..) {
            let layout = puzzle.unrank(rank).unwrap();
            assert_eq!(puzzle.rank(&layout), Some(rank));
            assert_eq!(puzzle.is_solvable(&layout), is_reached, "{case:?}, {layout:?}");
        }
    }
}

#[test]
fn the_8_puzzle_needs_at_most_24_slides() {
    let census =
        Census::take(&puzzle(("3x3", "last", "multi", "unit")).0, &Control::new()).unwrap();
    assert_eq!((census.distribution().total(), census.distribution().radius()), (181_440, 24));
}

#[test]
fn inverse_costs_are_scaled_to_whole_numbers() {
    let costs = |shape| {
        let (puzzle, _) = puzzle((shape, "last", "single", "inverse"));
        [1, 7, 29].map(|tile| puzzle.cost_of(tile))
    };
    assert_eq!(costs("3x3"), [840, 120, 0]);
    assert_eq!(costs("4x4"), [360_360, 51_480, 0]);
    assert_eq!(costs("6x6"), [5_354_228_880, 764_889_840, 184_628_582]);
}

#[test]
fn a_heuristic_claims_nothing_under_other_rules() {
    let (heavy, _) = puzzle(("3x3", "last", "single", "heavy"));
    let (slides, _) = puzzle(("3x3", "last", "multi", "unit"));
    let heuristic = RuledHeuristic::manhattan(&heavy);
    assert!(!heuristic.is_admissible(&slides) && !heuristic.is_consistent(&slides));
}

#[test]
fn a_refusal_says_what_is_wrong() {
    use HeuristicError::*;
    let refusal = |shape, patterns: &[&[u16]]| {
        let (puzzle, _) = puzzle((shape, "last", "single", "heavy"));
        let partitions = [patterns.iter().map(|tiles| tiles.to_vec()).collect()];
        RuledHeuristic::of_partitions(&puzzle, &partitions, &Cache::in_memory(), &Control::new())
            .unwrap_err()
    };
    assert!(matches!(refusal("3x3", &[&[1, 9]]), NoSuchTile { tile: 9, .. }));
    assert!(matches!(refusal("3x3", &[&[0]]), NoSuchTile { tile: 0, .. }));
    assert!(matches!(refusal("3x3", &[&[2, 2]]), Repeated { tile: 2 }));
    assert!(matches!(refusal("3x3", &[&[1, 2], &[2]]), Overlap { tile: 2 }));
    assert!(matches!(refusal("3x3", &[&[]]), Empty));
    assert!(matches!(refusal("4x4", &[&[1, 2, 3, 4, 5, 6, 7, 8, 9]]), LargePattern { tiles: 9 }));
    assert!(matches!(refusal("6x6", &[&[1]]), OtherShape { .. }));
    let (slides, _) = puzzle(("3x3", "last", "multi", "unit"));
    assert!(matches!(RuledHeuristic::linear_conflict(&slides), Err(Slides { .. })));
}

#[test]
fn dropping_duplicates_keeps_an_optimum() {
    let ida = Ida::new().parallel(2).with_strides();
    let control = Control::new();
    for case in CASES {
        let (puzzle, goal) = puzzle(case);
        let truth = dijkstra(&puzzle, &goal);
        // With so weak a heuristic, most nodes are duplicates.
        let patterns = [vec![vec![1], vec![2]]];
        let weak = RuledHeuristic::of_partitions(&puzzle, &patterns, &Cache::in_memory(), &control)
            .unwrap();
        for (board, cost) in truth.iter().rev().step_by(1 + truth.len() / 6) {
            let layout = puzzle.layout(board).unwrap();
            let kernel = VariantKernel::new(&weak, &layout).unwrap();
            assert_eq!(kernel.offer_memory(1000), 0);
            assert!(kernel.offer_memory(usize::MAX) > 0);
            let outcome = ida.search_kernel(&kernel, &control);
            assert_eq!(
                (outcome.cost(), outcome.is_optimal()),
                (Some(*cost), true),
                "{case:?}, {board}"
            );
            assert_eq!(replay(&puzzle, &layout, outcome.moves().unwrap()), Ok(*cost));
        }
    }
}
