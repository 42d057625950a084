//! Training data: rows of children, walks and labels.

use std::hash::Hash;

use taquin::cube::{Cube, CubeHeuristicKind, CubeSolver, RubiksCube};
use taquin::puzzle::Definition;
use taquin::tables::Cache;
use taquin::training::{self, MoveCosts, Walks};
use taquin::{Control, Encodable, Packed16, Predecessors, Random, Settings, Solve, parallel};

use crate::{median, prepared, settings, timed};

const PARENTS: usize = 1_000_000;

/// The children of a million states, as bytes, on one thread.
pub(crate) fn rows() {
    let tiles = Settings::new().puzzle("4x4".parse().unwrap()).unwrap();
    let pancakes = Definition::named("pancake:12").unwrap().build().unwrap();
    parallel::isolated(1, || {
        children("15-puzzle", &tiles);
        children("15-puzzle, packed", &tiles.packed::<Packed16>().unwrap());
        children("cube", &RubiksCube);
        children("12 pancakes", &pancakes);
    });
}

fn children<P>(name: &str, space: &P)
where
    P: Encodable<State: Send + Sync, Move: Send + Sync> + Predecessors + Sync,
{
    let walks = Walks::new(PARENTS, 20..=20);
    let (walks, walking) = timed(|| walks.generate(space, &Control::new()).unwrap());
    let states = Vec::from_iter(walks.into_iter().map(|walk| walk.state));
    let mut rows = vec![0u8; PARENTS * space.row_len()];
    training::write_rows(space, &states, &mut rows).unwrap();
    let (read, reading) = timed(|| training::read_rows(space, &rows, &Control::new()).unwrap());
    assert!(read == states);

    let moves = space.all_moves().count();
    let mut children = vec![0u8; moves * rows.len()];
    let mut is_legal = vec![false; moves * PARENTS];
    let mut write = || training::write_children(space, &states, &mut children, &mut is_legal);
    let times = [(); 4].map(|()| timed(|| write().unwrap()).1);
    let millions = is_legal.iter().filter(|&&is_legal| is_legal).count() as f64 / 1e6;
    println!(
        "{name}: millions a second: {:.0} children into a new array, {:.0} into a used one; \
         {:.1} rows read; {:.0} steps of walks",
        millions / times[0],
        millions / median(times[1..].to_vec()),
        PARENTS as f64 / 1e6 / reading,
        20.0 * PARENTS as f64 / 1e6 / walking,
    );
}

/// Labels a second, on one thread, with the tables in hand.
pub(crate) fn labels() {
    let solver = prepared("4x4", &settings("auto", "auto"));
    of_walks("15-puzzle, walks of 1 to 20", solver.puzzle(), &solver, Walks::new(100_000, 1..=20));
    of_walks("15-puzzle, walks of 1 to 60", solver.puzzle(), &solver, Walks::new(20_000, 1..=60));

    let mut random = Random::new(0);
    let boards = Vec::from_iter((0..500).flat_map(|_| solver.puzzle().random_board(&mut random)));
    let control = Control::new();
    let (distances, alone) = timed(|| training::distances(&solver, &boards, &control).unwrap());
    let (labels, with_moves) = timed(|| training::labels(&solver, &boards, &control).unwrap());
    let pairs = labels.into_iter().zip(distances);
    pairs.for_each(|(label, distance)| assert_eq!(label.unwrap().distance, distance.unwrap()));
    report("15-puzzle, random boards", boards.len(), alone, with_moves);
}

/// Distances on all cores, with the default settings. `benches/python.py` reads the last three words.
pub(crate) fn distances() {
    let solver = prepared("4x4", &Settings::new().with_cache(Cache::of_user()));
    let control = Control::new();
    let walks =
        Walks::new(100_000, 40..=40).with_seed(1).generate(solver.puzzle(), &control).unwrap();
    let boards = Vec::from_iter(walks.into_iter().map(|walk| walk.state));
    let (distances, seconds) = timed(|| training::distances(&solver, &boards, &control).unwrap());
    let total: u64 = distances.into_iter().map(Result::unwrap).sum();
    println!("the sum of {} distances, and their time: {total} {seconds:.3} s", boards.len());
}

/// As [`labels`], for the cube.
pub(crate) fn cube_labels() {
    let solver = CubeSolver::new().with_heuristic(CubeHeuristicKind::PdbSmall);
    let solver = solver.with_threads(1).with_cache(Cache::of_user().with_build_threads(0));
    solver.prepare(&Control::new()).unwrap();
    // The first search makes the kernel's own small tables.
    solver.solve(&Cube::SOLVED, &Control::new()).unwrap();
    of_walks("cube, walks of 1 to 12", &RubiksCube, &solver, Walks::new(5_000, 1..=12));
}

fn of_walks<P, S>(name: &str, space: &P, solver: &S, walks: Walks)
where
    P: Predecessors<State = S::Start, Move = S::Move> + Sync,
    S: Solve<Start: Hash, Move: Sync, Puzzle: MoveCosts>,
{
    let control = Control::new();
    let (distances, alone) = timed(|| {
        let walks = parallel::isolated(1, || walks.generate(space, &control).unwrap());
        training::distances_of_walks(solver, &walks, &control).unwrap()
    });
    let (labelled, with_moves) = timed(|| walks.labelled(space, solver, &control).unwrap());
    assert!(labelled.labels.iter().map(|label| &label.distance).eq(&distances));
    report(name, distances.len(), alone, with_moves);
}

fn report(name: &str, count: usize, alone: f64, with_moves: f64) {
    let [alone, with_moves] = [alone, with_moves].map(|seconds| count as f64 / seconds);
    println!("{name}: {alone:.0} distances a second, {with_moves:.0} with optimal moves");
}
