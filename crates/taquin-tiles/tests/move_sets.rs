//! The solver against whole tables of distances. The other tests of it are in `taquin`, which is not optimised.

use taquin_board::Board;
use taquin_core::{Control, Random, parallel};
use taquin_moves::{MoveSet, Packed16, Tiles};
use taquin_search::Status;
use taquin_solving::AlgorithmKind;
use taquin_tables::DistanceTable;
use taquin_tiles::{Settings, Solver};

#[test]
fn some_move_sets_are_solved_exactly_on_nine_cells() {
    check_move_sets(50);
}

#[test]
#[ignore = "slow; CI runs it"]
fn every_move_set_is_solved_exactly_on_nine_cells() {
    check_move_sets(1);
}

fn check_move_sets(step: usize) {
    let sets = Vec::from_iter(MoveSet::all().zip(0..).step_by(step));
    parallel::map(sets.into_iter(), |(moves, seed)| {
        let settings = Settings::new().with_moves(moves);
        let control = Control::new();
        let mut random = Random::new(seed);
        let algorithm =
            [AlgorithmKind::Auto, AlgorithmKind::AStar, AlgorithmKind::Ida][seed as usize % 3];
        let solver =
            Solver::new("3x3".parse().unwrap(), &settings.with_algorithm(algorithm)).unwrap();
        let table =
            DistanceTable::build(solver.puzzle().packed::<Packed16>().unwrap(), &control).unwrap();
        for round in 0..4 {
            let mut tiles = Vec::from_iter(0..9);
            random.shuffle(&mut tiles);
            let board = if round == 0 {
                solver.puzzle().random_walk(9, &mut random)
            } else {
                Board::new(solver.puzzle().shape(), tiles).unwrap()
            };
            let outcome = solver.solve(&board, &control).unwrap();
            let distance = table.distance(&Tiles::pack(&board).unwrap());
            assert_eq!(outcome.cost(), distance, "{board} with {moves}");
            assert!(outcome.is_optimal() || outcome.status() == Status::Exhausted);
        }
    });
}
