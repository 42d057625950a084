//! Walks from the goal.

use std::collections::HashSet;
use std::fmt::Debug;

use taquin::cube::{Cube, PocketCube, QuarterTurnCube, RubiksCube};
use taquin::training::{Walk, Walks};
use taquin::{
    Board, Cancel, Control, Cost, Error, MoveSet, Predecessors, Random, SlidingPuzzle, StateSpace,
    Stop, parallel, replay,
};

use super::{one_way_puzzle, tiles, twisted_puzzle};

/// A puzzle that has only what the traits require, and so takes the default steps.
struct Plain<P>(P);

impl<P: StateSpace> StateSpace for Plain<P> {
    type State = P::State;
    type Move = P::Move;

    fn moves(&self, state: &P::State) -> impl Iterator<Item = P::Move> {
        self.0.moves(state)
    }

    fn apply(&self, state: &mut P::State, mv: P::Move) {
        *state = self.0.child(state, mv);
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }
}

impl<P: Predecessors> Predecessors for Plain<P> {
    fn goals(&self) -> impl Iterator<Item = P::State> {
        self.0.goals()
    }

    fn predecessors(&self, state: &P::State) -> impl Iterator<Item = (P::State, Cost)> {
        self.0.predecessors(state)
    }
}

fn check_walks<P>(space: &P) -> Vec<Walk<P::State, P::Move>>
where
    P: Predecessors<State: Debug + Send + Sync, Move: Send> + Sync,
{
    let walks = Walks::new(150, 3..=9).with_seed(5).generate(space, &Control::new()).unwrap();
    assert_eq!(HashSet::from_iter(walks.iter().map(Walk::length)), HashSet::<_>::from_iter(3..=9));
    for walk in &walks {
        assert!(replay(space, &walk.state, &walk.solution).is_ok(), "{:?}", walk.state);
        let mut path = vec![walk.state.clone()];
        walk.solution.iter().for_each(|&mv| path.push(space.child(&path[path.len() - 1], mv)));
        for three in path.windows(3) {
            let is_progress = |state: &P::State| !three[1..].contains(state);
            let is_forced = !space.predecessors(&three[1]).any(|(state, _)| is_progress(&state));
            assert!(is_progress(&three[0]) || is_forced, "{three:?}");
        }
    }
    walks
}

#[test]
fn walks_are_solved_by_their_way_back_and_do_not_step_straight_back() {
    check_walks(&tiles("1 2 3/4 5 6/7 8 0", "U,D,L,R"));
    check_walks(&tiles("1 2 3/4 5 6/7 8 0", "U,L,DR,R,D"));
    check_walks(&Plain(tiles("1 2 3/4 5 0", "U,D,L,R")));
    check_walks(&twisted_puzzle());
    check_walks(&one_way_puzzle());
    let pocket = check_walks(&PocketCube::new()).into_iter().map(|walk| walk.solution);
    let cubes = [check_walks(&RubiksCube), check_walks(&QuarterTurnCube)].concat();
    for turns in cubes.into_iter().map(|walk| walk.solution).chain(pocket) {
        assert!(turns.windows(2).all(|two| two[0].face() != two[1].face()), "{turns:?}");
    }
}

#[test]
fn walks_of_tiles_and_cubes_are_their_scrambles() {
    let goal: Board = "1 2 3/4 0 5/6 7 8".parse().unwrap();
    for (moves, seed) in MoveSet::all().zip(0..) {
        let puzzle = SlidingPuzzle::new(goal.clone(), moves);
        let walk = Walk::random(&puzzle, 12, &mut Random::new(seed)).unwrap();
        assert_eq!(walk.state, puzzle.random_walk(12, &mut Random::new(seed)));
        assert_eq!(Walk::random(&Plain(puzzle), 12, &mut Random::new(seed)).unwrap(), walk);
    }
    let walk = Walk::random(&RubiksCube, 30, &mut Random::new(4)).unwrap();
    assert_eq!(walk.state, Cube::from_iter(RubiksCube.scramble(30, &mut Random::new(4))));
}

#[test]
fn a_seed_alone_fixes_the_walks() {
    let puzzle = tiles("1 2 3/4 5 6/7 8 0", "U,D,L,R");
    let made = |count, seed, threads| {
        let walks = Walks::new(count, 1..=30).with_seed(seed);
        parallel::isolated(threads, || walks.generate(&puzzle, &Control::new()).unwrap())
    };
    let walks = made(1000, 7, 1);
    assert_eq!(made(1000, 7, 4), walks);
    assert_eq!(made(300, 7, 2), walks[..300]);
    assert_ne!(made(300, 8, 2), walks[..300]);
    // They must never change.
    let ends = [0, 999].map(|place| walks[place].state.to_string());
    assert_eq!(ends, ["1 2 0/4 5 3/7 8 6", "0 2 3/1 5 6/4 7 8"]);
    assert!((14_500..16_500).contains(&walks.iter().map(Walk::length).sum::<usize>()));
}

#[test]
fn bad_ranges_and_a_cancel_are_errors() {
    let made = |walks: Walks, control: &Control| walks.generate(&RubiksCube, control);
    let (five, three) = (5, 3);
    for (count, lengths) in [(1, five..=three), (1, 0..=u64::MAX), (usize::MAX, 1..=2)] {
        assert!(matches!(made(Walks::new(count, lengths), &Control::new()), Err(Error::Range(_))));
    }
    assert_eq!(made(Walks::new(0, 1..=2), &Control::new()).unwrap(), []);
    let cancel = Cancel::new();
    cancel.cancel();
    let cancelled = made(Walks::new(1000, 1..=2), &Control::new().with_cancel(&cancel));
    assert!(matches!(cancelled, Err(Error::Stopped(Stop::Cancelled))));
}
