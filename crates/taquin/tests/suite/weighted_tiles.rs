//! The traits carry tiles whose moves cost the tile's number.

use taquin::heuristics::{Admissible, Blind};
use taquin::search::{AStar, Ida, IdaClassic};
use taquin::tables::DistanceTable;
use taquin::{
    Algorithm, Audit, BlankMove, Board, Control, Cost, Predecessors, Random, Ranked, Settings,
    SlidingPuzzle, StateSpace, replay,
};

#[derive(Clone)]
struct Heavy(SlidingPuzzle);

impl StateSpace for Heavy {
    type State = Board;
    type Move = BlankMove;

    fn moves(&self, board: &Board) -> impl Iterator<Item = BlankMove> {
        self.0.moves(board)
    }

    fn apply(&self, board: &mut Board, mv: BlankMove) {
        *board = self.0.child(board, mv);
    }

    fn is_goal(&self, board: &Board) -> bool {
        self.0.is_goal(board)
    }

    fn cost(&self, board: &Board, mv: BlankMove) -> Cost {
        board.tiles()[self.0.step(board.blank(), mv).unwrap()].into()
    }

    fn undoes(&self, previous: BlankMove, next: BlankMove) -> bool {
        self.0.undoes(previous, next)
    }
}

impl Ranked for Heavy {
    fn size(&self) -> Option<u64> {
        self.0.size()
    }

    fn rank(&self, board: &Board) -> Option<u64> {
        self.0.rank(board)
    }

    fn unrank(&self, rank: u64) -> Option<Board> {
        self.0.unrank(rank)
    }
}

impl Predecessors for Heavy {
    fn goals(&self) -> impl Iterator<Item = Board> {
        self.0.goals()
    }

    fn predecessors(&self, board: &Board) -> impl Iterator<Item = (Board, Cost)> {
        self.moves(board).map(|mv| (self.child(board, mv), self.cost(board, mv)))
    }
}

#[test]
fn every_optimal_search_finds_the_cheapest_moves() {
    let heavy = Heavy(Settings::new().puzzle("2x4".parse().unwrap()).unwrap());
    let control = Control::new();
    let weighed = |(cell, &tile): (usize, &u16)| {
        Cost::from(tile) * heavy.0.shape().distance(cell, heavy.0.home(tile)) as Cost
    };
    let heuristic = Admissible(|board: &Board| board.tiles().iter().enumerate().map(weighed).sum());
    let audit = Audit::exhaustive(&heavy, &heuristic, &control).unwrap();
    assert_eq!(
        audit.to_string(),
        "20160 states: 0 overestimates, 0 inconsistent moves, 0 wrong updates"
    );
    let table = DistanceTable::build(heavy.clone(), &control).unwrap();
    for seed in 0..20 {
        let board = heavy.0.random_board(&mut Random::new(seed)).unwrap();
        for outcome in [
            AStar::new().search(&heavy, &Blind, &board, &control),
            AStar::new().search(&heavy, &heuristic, &board, &control),
            Ida::new().search(&heavy, &heuristic, &board, &control),
            Ida::new().parallel(2).search(&heavy, &heuristic, &board, &control),
            IdaClassic::new().search(&heavy, &heuristic, &board, &control),
        ] {
            assert!(outcome.is_optimal());
            assert_eq!(
                replay(&heavy, &board, outcome.moves().unwrap()).ok(),
                table.distance(&board)
            );
        }
    }
}
