//! The batch searches' own speed.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use taquin::cube::{Cube, RubiksCube};
use taquin::heuristics::Batched;
use taquin::search::{BatchAStar, Beam};
use taquin::{
    Algorithm, Control, Counters, Evaluations, Goal, Packable, Random, Settings, SlidingPuzzle,
    StateSpace, Suite,
};

use crate::alternate;

const PARENTS: usize = 1000;
const CHILDREN: u64 = 10_000_000;

fn fifteen() -> SlidingPuzzle {
    Settings::new().with_goal(Goal::First).puzzle("4x4".parse().unwrap()).unwrap()
}

/// Millions of children a second, with a heuristic that costs next to nothing.
pub(crate) fn children() {
    let (puzzle, board) = (fifteen(), Suite::Korf100.instances()[0].board.clone());
    let (packed_puzzle, packed) = puzzle.small(&board).unwrap();
    println!("million children a second: batch-astar, beam with zeros; the same with fractions");
    rates("15-puzzle, packed", &packed_puzzle, &packed);
    rates("15-puzzle, Board", &puzzle, &board);
    rates("cube", &RubiksCube, &Cube::random(&mut Random::new(1)));
}

fn rates<P: StateSpace>(name: &str, space: &P, start: &P::State) {
    // A network's values have fractions, which give the open list many more keys.
    let hash = |seed: u64| BuildHasherDefault::<DefaultHasher>::default().hash_one(seed);
    let fractions = Vec::from_iter((0..1 << 16).map(|seed| (hash(seed) % 4000) as f32 / 1000.0));
    let rate = |is_beam: bool, values: &[f32]| {
        let heuristic = Batched::new(|states: &[P::State]| values[..states.len()].to_vec());
        let control = Control::new().with_node_limit(CHILDREN);
        let (outcome, evaluations) = Evaluations::during(|| match is_beam {
            true => Beam::new(PARENTS).search(space, &heuristic, start, &control),
            false => {
                BatchAStar::new(1.0, PARENTS).unwrap().search(space, &heuristic, start, &control)
            }
        });
        let Counters { generated, expanded, elapsed, .. } = outcome.counters();
        // The first few steps have fewer parents.
        assert!(generated >= CHILDREN && evaluations.calls < expanded / PARENTS as u64 + 20);
        generated as f64 / elapsed.as_secs_f64() / 1e6
    };
    let zeros = vec![0.0; fractions.len()];
    let rates = alternate(&[
        &|| rate(false, &zeros),
        &|| rate(true, &zeros),
        &|| rate(false, &fractions),
        &|| rate(true, &fractions),
    ]);
    println!("{name}: {rates:.1?}");
}
