//! IDA* that pauses, shares and splits its jobs, against IDA* that does none of these.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use taquin_core::{parallel, *};
use taquin_search::{Divisible, *};

/// A tree whose weight is all under one narrow path: only move 0 leads on from the first `STEM`
/// levels, and the other moves end in twigs. Below the stem each node has four children.
struct Lopsided {
    stem_moves: u64,
}

/// Its first level fills the frontier, so all the weight is in one job.
const WIDE: Lopsided = Lopsided { stem_moves: 5000 };
const NARROW: Lopsided = Lopsided { stem_moves: 100 };

const STEM: u32 = 6;
const GOAL_DEPTH: u32 = STEM + 10;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    depth: u32,
    number: u64,
    is_twig: bool,
}

const ROOT: Place = Place { depth: 0, number: 0, is_twig: false };

impl StateSpace for Lopsided {
    type State = Place;
    type Move = u64;
    fn moves(&self, place: &Place) -> impl Iterator<Item = u64> {
        0..match place {
            Place { is_twig: true, .. } => 0,
            Place { depth: ..STEM, .. } => self.stem_moves,
            _ => 4,
        }
    }
    fn apply(&self, place: &mut Place, branch: u64) {
        place.is_twig = place.depth < STEM && branch != 0;
        place.number = place.number * 4 + branch;
        place.depth += 1;
    }
    fn is_goal(&self, place: &Place) -> bool {
        place.depth == GOAL_DEPTH && place.number % 100_003 == 77_777
    }
}

/// The moves of every goal, worked out from its number.
fn every_solution() -> Vec<Vec<u64>> {
    let moves =
        |number: u64| (0..GOAL_DEPTH).rev().map(|digit| number >> (2 * digit) & 3).collect();
    (77_777..1 << (2 * (GOAL_DEPTH - STEM))).step_by(100_003).map(moves).collect()
}

/// It knows the goals' depth, so there is one iteration.
fn depth_left(place: &Place) -> Cost {
    GOAL_DEPTH.saturating_sub(place.depth).into()
}

type Estimator = Admissible<fn(&Place) -> Cost>;
const EXACT_DEPTH: Estimator = Admissible(depth_left);
/// This one takes three iterations, so the last is shared among threads.
const TWO_SHORT: Estimator = Admissible(|place| depth_left(place).saturating_sub(2));

fn sorted_moves(outcome: &Outcome<u64>) -> Vec<Vec<u64>> {
    let mut moves: Vec<_> = outcome.solutions().iter().map(|it| it.moves().to_vec()).collect();
    moves.sort();
    moves
}

fn finish<S: Resumable>(search: &mut S, nodes: u64) -> (Outcome<S::Move>, u64) {
    let slice = Control::new().with_node_limit(nodes);
    let mut calls = 0;
    let mut last_bound = 0;
    loop {
        let outcome = search.advance(&slice);
        calls += 1;
        assert!(outcome.lower_bound() >= last_bound);
        last_bound = outcome.lower_bound();
        if search.has_ended() {
            return (outcome, calls);
        }
        assert_eq!(outcome.stop(), Some(Stop::Nodes));
    }
}

#[test]
fn slices_add_up_to_the_whole_search() {
    for all in [false, true] {
        let ida = Ida::new().with_all_solutions(all);
        let whole = ida.search(&WIDE, &TWO_SHORT, &ROOT, &Control::new());
        for nodes in [0, 1000, 250_000] {
            let mut search = ida.begin(&WIDE, &TWO_SHORT, &ROOT);
            let (sliced, calls) = finish(&mut search, nodes);
            assert!(calls > 1 && sliced.is_optimal() && sliced.stop().is_none());
            assert_eq!(sliced.solutions(), whole.solutions());
            assert_eq!(sliced.counters().generated, whole.counters().generated);
            assert_eq!(search.advance(&Control::new()), sliced);
        }
    }
}

/// The generic kernel, which counts the steps that it is asked to name, or names none.
struct Watched<'a> {
    kernel: GenericKernel<'a, Lopsided, Estimator>,
    names: Option<&'a AtomicU64>,
}

impl<'a> Kernel for Watched<'a> {
    type Move = u64;
    type Layer = <GenericKernel<'a, Lopsided, Estimator> as Kernel>::Layer;
    type Scratch = ();
    fn plant(&self, bound: Cost, layer: &mut Self::Layer) -> Expansion {
        self.kernel.plant(bound, layer)
    }
    fn expand(
        &self,
        parents: &Self::Layer,
        batch: Range<usize>,
        horizon: Horizon,
        children: &mut Self::Layer,
        scratch: &mut (),
    ) -> Expansion {
        self.kernel.expand(parents, batch, horizon, children, scratch)
    }
    fn parent(&self, layer: &Self::Layer, index: usize) -> usize {
        self.kernel.parent(layer, index)
    }
    fn solution(&self, path: &[(&Self::Layer, usize)]) -> (Vec<u64>, Cost) {
        self.kernel.solution(path)
    }
    fn is_admissible(&self) -> bool {
        true
    }
    fn node_bytes(&self) -> usize {
        self.kernel.node_bytes()
    }
    fn step_name(
        &self,
        parents: &Self::Layer,
        children: &Self::Layer,
        index: usize,
    ) -> Option<u32> {
        self.names?.fetch_add(1, Relaxed);
        self.kernel.step_name(parents, children, index)
    }
}

#[test]
fn threads_that_split_and_pause_make_each_node_once() {
    let ida = Ida::new().with_all_solutions(true);
    let alone = ida.search(&WIDE, &TWO_SHORT, &ROOT, &Control::new());
    assert_eq!(sorted_moves(&alone), every_solution());
    let named = AtomicU64::new(0);
    for names in [Some(&named), None] {
        for nodes in [u64::MAX, 300_000, 5000] {
            let kernel = Watched { kernel: GenericKernel::new(&WIDE, &TWO_SHORT, &ROOT), names };
            let (shared, _) =
                parallel::isolated(4, || finish(&mut ida.parallel(0).begin_kernel(kernel), nodes));
            assert_eq!(sorted_moves(&shared), every_solution());
            assert_eq!(shared.counters().generated, alone.counters().generated);
            assert_eq!(shared.iterations(), alone.iterations());
        }
    }
    if parallel::isolated(4, || parallel::thread_count(0)) > 1 {
        let in_solutions = 3 * every_solution().iter().map(Vec::len).sum::<usize>();
        assert!(named.load(Relaxed) > in_solutions as u64, "the one heavy job was never split");
    }
}

#[test]
fn a_search_goes_on_from_the_paths_of_another() {
    let ida = Ida::new().with_all_solutions(true);
    for heuristic in [&EXACT_DEPTH, &TWO_SHORT] {
        let whole = ida.search(&NARROW, heuristic, &ROOT, &Control::new());
        for share in [0.0, 0.03, 0.2, 0.7] {
            let nodes = (whole.counters().generated as f64 * share) as u64;
            let mut first = ida.parallel(0).begin(&NARROW, heuristic, &ROOT);
            parallel::isolated(3, || first.advance(&Control::new().with_node_limit(nodes)));
            let mut second = ida.begin(&NARROW, heuristic, &ROOT);
            assert!(second.restore(&first.bookmark().unwrap()));
            let outcome = second.advance(&Control::new());
            assert!(outcome.is_optimal());
            assert_eq!(sorted_moves(&outcome), every_solution());
            assert_eq!(outcome.counters().generated, whole.counters().generated);
            assert_eq!(outcome.iterations(), whole.iterations());
        }
    }
}

#[test]
fn work_units_lose_no_solution_and_repeat_none() {
    let ida = Ida::new().with_all_solutions(true).parallel(0);
    let slice = Control::new().with_node_limit(40_000);
    for seed in 0..2 {
        let mut random = Random::new(seed);
        let [mut leader, mut helper] = [(); 2].map(|()| ida.begin(&NARROW, &TWO_SHORT, &ROOT));
        leader.set_helpers(1);
        let mut units = 0;
        let outcome = parallel::isolated(3, || {
            loop {
                let outcome = leader.advance(&slice);
                if leader.has_ended() {
                    break outcome;
                }
                let Some(unit) = leader.hand_out(1 + random.index(50)) else { continue };
                units += 1;
                helper.accept(unit);
                helper.advance(&slice);
                leader.settle(helper.report(false).unwrap());
                helper.advance(&slice);
                // The first unit of every other search is lost.
                if units == 1 && seed % 2 == 1 {
                    leader.recall_units();
                } else {
                    leader.settle(helper.report(true).unwrap());
                }
            }
        });
        assert!(units > 1 && outcome.is_optimal());
        assert_eq!(sorted_moves(&outcome), every_solution());
    }
}

/// From 0, move 0 reaches the goal in two steps that cost 5 in all. The others cost 6.
struct Fan;

impl StateSpace for Fan {
    type State = (u32, u32);
    type Move = u32;
    fn moves(&self, &(depth, _): &(u32, u32)) -> impl Iterator<Item = u32> {
        0..[1000, 1, 0][depth as usize]
    }
    fn apply(&self, (depth, branch): &mut (u32, u32), mv: u32) {
        *branch += mv;
        *depth += 1;
    }
    fn is_goal(&self, &(depth, _): &(u32, u32)) -> bool {
        depth == 2
    }
    fn cost(&self, &(depth, branch): &(u32, u32), _: u32) -> Cost {
        if depth == 0 { 1 } else { 4 + Cost::from(branch != 0) }
    }
}

#[test]
fn a_bookmark_keeps_the_least_cost_that_was_cut_off() {
    let mut search = Ida::new().begin(&Fan, &Blind, &(0, 0));
    while !search.has_ended() {
        search.advance(&Control::new().with_node_limit(1));
        let mut other = Ida::new().begin(&Fan, &Blind, &(0, 0));
        assert!(other.restore(&search.bookmark().unwrap()));
        let outcome = other.advance(&Control::new());
        assert_eq!((outcome.cost(), outcome.lower_bound()), (Some(5), 5));
    }
}

#[test]
fn an_upper_bound_ends_a_paused_search() {
    let mut search = Ida::new().begin(&WIDE, &TWO_SHORT, &ROOT);
    search.advance(&Control::new().with_node_limit(10));
    search.set_upper_bound(GOAL_DEPTH.into());
    let outcome = search.advance(&Control::new());
    assert_eq!(
        (outcome.status(), outcome.lower_bound()),
        (Status::Stopped(Stop::GaveUp), GOAL_DEPTH.into())
    );
    assert!(search.has_ended());
}

#[test]
fn a_bound_above_the_cost_proves_nothing_and_says_why() {
    let outcome = Greedy::new().search(
        &Fan,
        &Admissible(|&(depth, _): &(u32, u32)| 50 * Cost::from(2 - depth)),
        &(0, 0),
        &Control::new(),
    );
    assert_eq!(
        (outcome.status(), outcome.lower_bound(), outcome.is_optimal()),
        (Status::Solved, 0, false)
    );
    assert!(
        outcome
            .contradiction()
            .unwrap()
            .to_string()
            .starts_with("no solution was to cost less than 100")
    );
}
