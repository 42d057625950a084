//! Loops that apply a user's moves, against a fault in the optimiser; see
//! `taquin_core::guard`. Only an optimised build can fail, as the workspace's test
//! profile is. `--release` checks the profile that dependents use.

use std::hint::black_box;

use taquin_core::*;
use taquin_search::*;

/// The pancakes of the manual. The fault needs `reverse` to be inlined, on a small array.
struct Pancakes<const N: usize>;

impl<const N: usize> StateSpace for Pancakes<N> {
    type State = [u8; N];
    type Move = usize;

    fn moves(&self, _: &[u8; N]) -> impl Iterator<Item = usize> {
        2..=N
    }
    fn apply(&self, stack: &mut [u8; N], count: usize) {
        stack[..count].reverse();
    }
    fn is_goal(&self, stack: &[u8; N]) -> bool {
        stack.is_sorted()
    }
}

fn gaps<const N: usize>(stack: &[u8; N]) -> Cost {
    stack.windows(2).filter(|two| two[0].abs_diff(two[1]) > 1).count() as Cost
}

/// The stack after `flips`, worked out with no `reverse` and nothing in place.
fn flipped(stack: &[u8], flips: &[usize]) -> Vec<u8> {
    flips.iter().fold(stack.to_vec(), |stack, &count| {
        let source = |place| if place < count { count - 1 - place } else { place };
        black_box((0..stack.len()).map(|place| stack[source(place)]).collect())
    })
}

fn stacks<const N: usize>() -> impl Iterator<Item = [u8; N]> {
    let mut random = Random::new(1);
    (0..10).map(move |_| {
        let mut stack = std::array::from_fn(|size| size as u8);
        random.shuffle(&mut stack);
        stack
    })
}

fn assert_solves<const N: usize>(name: &str, solve: impl Fn(&[u8; N]) -> Vec<usize>) {
    for start in stacks() {
        let flips = solve(&start);
        assert!(flipped(&start, &flips).is_sorted(), "{name} does not sort {start:?}");
        let replayed = replay(&Pancakes, &start, &flips);
        assert_eq!(replayed, Ok(flips.len() as Cost), "{name}'s solution of {start:?}");
    }
}

fn assert_searches<const N: usize>(
    name: &str,
    algorithm: impl Algorithm<Pancakes<N>, fn(&[u8; N]) -> Cost>,
) {
    assert_solves(name, |start| {
        let control = Control::new().with_node_limit(10_000_000);
        let outcome = algorithm.search(&Pancakes, &(gaps as _), start, &control);
        outcome.moves().unwrap_or_else(|| panic!("{name} does not solve {start:?}")).to_vec()
    });
}

fn assert_every_loop_is_right<const N: usize>() {
    let real_time = RealTime::new(Learning::Lrta, Lookahead::new(2).unwrap());
    assert_searches::<N>("A*", AStar::new());
    assert_searches::<N>("IDA*", Ida::new());
    assert_searches::<N>("classic IDA*", IdaClassic::new());
    assert_searches::<N>("a beam", Beam::new(50));
    assert_searches::<N>("a random walk", RandomWalk::new(1));
    assert_searches::<N>("a genetic search", Genetic::new());
    assert_searches::<N>("LRTA*", real_time);
    for start in stacks::<N>() {
        let flips = black_box(vec![N, 2, N - 1, 3, N, 2, N]);
        let end = flips.iter().fold(start, |stack, &count| Pancakes.child(&stack, count));
        assert_eq!(end[..], flipped(&start, &flips));
    }
    assert_solves::<N>("an agent's steps", |start| {
        let control = Control::new();
        let mut agent = real_time.agent(&Pancakes, &gaps);
        let mut stack = *start;
        std::iter::from_fn(|| agent.step(&mut stack, &control).unwrap()).take(1_000_000).collect()
    });
}

#[test]
fn replay_accepts_the_solution_in_the_manual() {
    let flips = black_box(vec![5, 2, 4, 3, 6, 4, 6]);
    let start = [3, 5, 1, 4, 0, 2];
    assert!(flipped(&start, &flips).is_sorted());
    assert_eq!(replay(&Pancakes, &start, &flips), Ok(7));
    assert_eq!(replay(&Pancakes, &start, &flips[..6]), Err(ReplayError::NotSolved));
}

#[test]
fn every_loop_keeps_track_of_a_small_state() {
    assert_every_loop_is_right::<4>();
    assert_every_loop_is_right::<6>();
}
