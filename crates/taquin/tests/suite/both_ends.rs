//! BAE* and its heuristic from the start, with tables.

use taquin::heuristics::{Blind, Consistent, Manhattan, Pattern, PatternHeuristic};
use taquin::search::BaeStar;
use taquin::tables::{Cache, DistanceTable};
use taquin::{Algorithm, Board, Control, Heuristic, MoveSet, Ranked, SlidingPuzzle, replay};

fn table(goal: &Board, moves: MoveSet) -> DistanceTable<SlidingPuzzle> {
    DistanceTable::build(SlidingPuzzle::new(goal.clone(), moves), &Control::new()).unwrap()
}

#[test]
fn a_table_from_any_start_leads_to_no_false_proof() {
    let control = Control::new();
    let goal: Board = "1 2 3/4 5 0".parse().unwrap();
    // With one-way moves, the distance to the start is not the distance from it.
    for moves in ["U,D,L,R", "U,D,L,R,UL", "U,L,DR"] {
        let moves: MoveSet = moves.parse().unwrap();
        let truth = table(&goal, moves);
        let puzzle = truth.space();
        let of_another = BaeStar::new(table(&"4 5 0/1 2 3".parse().unwrap(), moves));
        for start in (0..puzzle.size().unwrap()).step_by(7).filter_map(|it| puzzle.unrank(it)) {
            for search in [&of_another, &BaeStar::new(table(&start, moves))] {
                let outcome = search.search(puzzle, &Blind, &start, &control);
                assert_eq!(outcome.cost(), truth.distance(&start), "{start} with {moves}");
                if let Some(moves) = outcome.moves() {
                    assert!(outcome.is_optimal());
                    assert_eq!(replay(puzzle, &start, moves).ok(), outcome.cost());
                }
            }
        }
    }
}

#[test]
fn a_table_that_is_made_for_each_start_is_trusted() {
    let control = Control::new();
    let puzzle = SlidingPuzzle::new("1 2 3 4/5 6 7 0".parse().unwrap(), MoveSet::USUAL);
    let search = BaeStar::for_each_start(|_: &SlidingPuzzle, start: &Board, _: &Control| {
        Some(table(start, MoveSet::USUAL))
    });
    let manhattan = Manhattan::new(&puzzle);
    for start in ["0 7 2 1/4 3 6 5", "0 7 1 2/3 4 6 5"] {
        let start: Board = start.parse().unwrap();
        let outcome = search.search(&puzzle, &manhattan, &start, &control);
        let table = table(&start, MoveSet::USUAL);
        let values = |board: &Board| table.distance(board).unwrap();
        let trusted =
            BaeStar::new(Consistent(values)).search(&puzzle, &manhattan, &start, &control);
        let doubted = BaeStar::new(values).search(&puzzle, &manhattan, &start, &control);
        assert!(outcome.is_optimal() && outcome.cost() == doubted.cost());
        assert_eq!(outcome.counters().expanded, trusted.counters().expanded);
        assert!(outcome.counters().expanded < doubted.counters().expanded);
    }
}

#[test]
fn a_pattern_database_of_one_way_moves_is_not_trusted_backwards() {
    let control = Control::new();
    for (moves, is_trusted) in [("U,D,L,R", true), ("U,D,L,R,UL", false)] {
        let puzzle = SlidingPuzzle::new("1 2 3/4 5 0".parse().unwrap(), moves.parse().unwrap());
        let patterns = vec![Pattern::counting_all(&puzzle, &[1, 2]).unwrap()];
        let tables = PatternHeuristic::new(patterns, &Cache::in_memory(), &control).unwrap();
        assert!(tables.is_consistent(&puzzle));
        assert_eq!(tables.is_consistent_backwards(&puzzle, &control), is_trusted);
    }
}
