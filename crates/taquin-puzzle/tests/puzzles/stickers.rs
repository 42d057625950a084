//! Stickers as pieces, and one-way moves, against the model that has neither.

use taquin_core::{Control, Heuristic, Predecessors, StateSpace};
use taquin_puzzle::{Definition, PruningTables, PuzzleSolver};
use taquin_tables::{Cache, DistanceTable};

use crate::definitions::{assert_refused, read, solution};
use crate::sticker_model::{StickerModel, moved, text};

#[test]
fn pieces_move_and_print_as_their_stickers_do() {
    for (model, mut random) in StickerModel::all(300) {
        let puzzle = &model.puzzle;
        let (mut stickers, mut position) = (model.goal.clone(), puzzle.goal().clone());
        let moves = Vec::from_iter(puzzle.moves(&position));
        for _ in 0..20 {
            let mv = random.choose(&moves).unwrap();
            let child = puzzle.child(&position, mv);
            assert!(puzzle.predecessors(&child).any(|(it, _)| it == position));
            let back = puzzle.inverse(mv);
            assert_eq!(puzzle.undoes(mv, back), !puzzle.is_one_way(mv));
            (stickers, position) = (moved(&stickers, model.list(puzzle.move_name(mv))), child);
            assert_eq!(puzzle.text(&position), text(&stickers));
            assert_eq!(model.position(&stickers), position);
        }
    }
}

#[test]
fn answers_are_those_of_breadth_first_search_on_stickers() {
    let control = Control::new();
    let (mut one_way, mut unsolvable) = (0, 0);
    for (model, mut random) in StickerModel::all(80) {
        let puzzle = &model.puzzle;
        one_way += usize::from(puzzle.moves(puzzle.goal()).any(|mv| puzzle.is_one_way(mv)));
        let distances = model.distances();
        let mut all = Vec::from_iter(distances.keys());
        all.sort();
        let exact = DistanceTable::build(puzzle.clone(), &control).unwrap();
        let tables = PruningTables::new(puzzle, 1 << 12, &Cache::in_memory(), &control).unwrap();
        for round in 0..12 {
            let mut stickers = random.choose(&all).unwrap().clone();
            if round % 2 == 1 {
                let count = stickers.len();
                stickers.swap(random.index(count), random.index(count));
            }
            let (start, distance) = (model.position(&stickers), distances.get(&stickers).copied());
            assert_eq!(puzzle.text(&start), text(&stickers));
            assert_eq!(exact.distance(&start), distance);
            assert!(distance.is_none_or(|it| tables.evaluate(puzzle, &start).cost <= it));
            unsolvable += usize::from(distance.is_none());
            let found = solution(puzzle, &start);
            let names = found.as_ref().map(|it| Vec::from_iter(it.split_whitespace()));
            assert_eq!(names.as_ref().map(|it| it.len() as u64), distance);
            let end =
                names.map(|it| it.iter().fold(stickers, |at, name| moved(&at, model.list(name))));
            assert!(end.is_none_or(|it| it == model.goal));
        }
    }
    assert!(one_way > 25 && unsolvable > 100, "{one_way} {unsolvable}");
}

#[test]
fn a_stopped_search_undoes_one_way_moves_by_repeating_them() {
    let shift = Vec::from_iter((1..20).chain([0]));
    let swap = Vec::from_iter([1, 0].into_iter().chain(2..20));
    let puzzle = read(&format!(r#"{{"generators": {{"L": {shift:?}, "X": {swap:?}}}}}"#)).unwrap();
    let start = puzzle.position("X L3 X L5 X L2 X L7 X L").unwrap();
    let control = Control::new().with_node_limit(100);
    let outcome = PuzzleSolver::new(&puzzle).solve(&start, &control).unwrap();
    assert_eq!(outcome.cost(), Some(5 * 20 - 18 + 5));
    assert!(taquin_core::replay(&puzzle, &start, outcome.moves().unwrap()).is_ok());
}

/// The slices of a cube of some `size`, as CayleyPy would list them.
fn cube(size: i32) -> Definition {
    let layers = || (0..size).map(|layer| 2 * layer + 1 - size);
    let mut places = Vec::new();
    for (axis, side) in [0, 1, 2].into_iter().flat_map(|axis| [(axis, size), (axis, -size)]) {
        for (row, column) in layers().flat_map(|row| layers().map(move |column| (row, column))) {
            let mut place = [side, row, column];
            place.rotate_right(axis);
            places.push(place);
        }
    }
    let mut moves = Vec::new();
    for (axis, layer) in (0..3).flat_map(|axis| layers().map(move |layer| (axis, layer))) {
        let source = |&(mut place): &[i32; 3]| {
            if place[axis].clamp(1 - size, size - 1) == layer {
                let (first, second) = ((axis + 1) % 3, (axis + 2) % 3);
                (place[first], place[second]) = (place[second], -place[first]);
            }
            places.iter().position(|&it| it == place).unwrap()
        };
        moves.push(Vec::from_iter(places.iter().map(source)));
    }
    let colours = Vec::from_iter((0..6 * size * size).map(|sticker| sticker / (size * size)));
    format!(r#"{{"central_state": {colours:?}, "generators": {moves:?}}}"#).parse().unwrap()
}

#[test]
fn a_cubes_stickers_become_its_pieces() {
    let shapes = |size| {
        let puzzle = cube(size).build().unwrap();
        let mut shapes = Vec::from_iter(puzzle.sets().map(|set| (set.pieces, set.orientations)));
        shapes.sort_unstable();
        shapes
    };
    // Opposite centres move together.
    assert_eq!(shapes(3), [(3, 2), (8, 3), (12, 2)]);
    assert_eq!(shapes(4), [(8, 3), (24, 1), (24, 1)]);
    assert_eq!(shapes(10), [vec![(8, 3)], vec![(24, 1); 20]].concat());
    let pocket = cube(2).with_moves("g0,g2,g4").build().unwrap();
    let size = pocket.group_size(&Control::new()).unwrap().unwrap();
    assert_eq!(size.to_u128(), Some(3_674_160));
}

#[test]
fn pancakes_are_known_by_their_stickers_too() {
    let flips = r#"{"generators": {"a": [1, 0, 2, 3], "b": [2, 1, 0, 3]}}"#;
    let puzzle = read(flips).unwrap();
    assert!(taquin_puzzle::Gap::new(&puzzle).is_some());
    assert_eq!(solution(&puzzle, &puzzle.position("2,1,0,3").unwrap()).as_deref(), Some("b"));
    assert_eq!(solution(&puzzle, &puzzle.position("3,1,2,0").unwrap()), None);
    for (list, cause) in
        [("0,1,2", "3 stickers"), ("0,1,2,2", "more often"), ("0,1,2,7", "no sticker \"7\"")]
    {
        assert_refused(puzzle.position(list), cause);
    }
    assert_refused(puzzle.position("(2, 1, 0, 3)"), "both as a cycle and as a list");
}
