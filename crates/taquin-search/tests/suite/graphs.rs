//! Every algorithm on small weighted directed graphs, against Bellman and Ford's distances.

use std::cell::RefCell;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use taquin_core::*;
use taquin_search::*;

/// Edges from, to and cost. A move is an edge's index; the last vertex is the goal.
#[derive(Clone, Debug)]
struct Graph(usize, Vec<(usize, usize, Cost)>);

impl StateSpace for Graph {
    type State = usize;
    type Move = usize;
    fn moves(&self, &at: &usize) -> impl Iterator<Item = usize> {
        (0..self.1.len()).filter(move |&edge| self.1[edge].0 == at)
    }
    fn apply(&self, at: &mut usize, edge: usize) {
        *at = self.1[edge].1;
    }
    fn is_goal(&self, &at: &usize) -> bool {
        at == self.0 - 1
    }
    fn has_state(&self, &at: &usize) -> bool {
        at < self.0
    }
    fn cost(&self, _: &usize, edge: usize) -> Cost {
        self.1[edge].2
    }
}

impl Graph {
    fn distances(&self) -> Vec<Cost> {
        let mut distances = vec![DEAD_END; self.0];
        distances[self.0 - 1] = 0;
        for _ in 0..self.0 {
            for &(from, to, cost) in &self.1 {
                distances[from] = distances[from].min(distances[to].saturating_add(cost));
            }
        }
        distances
    }
}

/// Any heuristic as one type, so that each algorithm is compiled once for a space.
struct Erased<S> {
    value: Box<dyn Fn(&S) -> Cost + Sync>,
    is_admissible: bool,
    is_consistent: bool,
}

fn erased<P: StateSpace + Clone + Sync + 'static>(
    space: &P,
    heuristic: impl Heuristic<P> + Sync + 'static,
) -> Erased<P::State> {
    let space = space.clone();
    Erased {
        is_admissible: heuristic.is_admissible(&space),
        is_consistent: heuristic.is_consistent(&space),
        value: Box::new(move |state| heuristic.evaluate(&space, state).cost),
    }
}

impl<P: StateSpace> Heuristic<P> for Erased<P::State> {
    type Memo = ();
    fn evaluate(&self, _: &P, state: &P::State) -> Estimate {
        (self.value)(state).into()
    }
    fn is_admissible(&self, _: &P) -> bool {
        self.is_admissible
    }
    fn is_consistent(&self, _: &P) -> bool {
        self.is_consistent
    }
}

type Boxed<P, H> = Box<dyn Algorithm<P, H>>;

fn optimal<P, H>() -> Vec<Boxed<P, H>>
where
    P: StateSpace<State: Send + Sync, Move: Send + Sync> + Sync,
    H: Heuristic<P, Memo: Send + Sync> + Sync,
{
    vec![
        Box::new(AStar::new()),
        Box::new(Ida::new()),
        Box::new(IdaClassic::new()),
        Box::new(Ida::new().parallel(0)),
        Box::new(Ida::new().parallel(0).with_strides()),
        Box::new(PathmaxAStar::new()),
        Box::new(PathmaxIda::new()),
        Box::new(TranspositionIda::new(1 << 16)),
        Box::new(BudgetedTreeSearch::new()),
        Box::new(AraStar::new(3.0).unwrap()),
    ]
}

fn others<P: StateSpace, H: Heuristic<P>>() -> Vec<Boxed<P, H>> {
    let lookahead = Lookahead::new(2).unwrap();
    vec![
        Box::new(Bfs::new()),
        Box::new(Dfs::new()),
        Box::new(Greedy::new()),
        Box::new(WeightedAStar::new(1.5).unwrap()),
        Box::new(Beam::new(2)),
        Box::new(BatchAStar::new(1.5, 3).unwrap()),
        Box::new(QStar::new(1.5, 3).unwrap()),
        Box::new(RandomWalk::new(1)),
        Box::new(Genetic::new().with_population(8).with_generations(u64::MAX)),
        Box::new(RealTime::new(Learning::Rta, lookahead)),
        Box::new(RealTime::new(Learning::Lrta, lookahead)),
        Box::new(LssLrta::new(3).unwrap()),
        Box::new(Focal::new(1.5).unwrap()),
        Box::new(ExplicitEstimation::new(1.5).unwrap()),
    ]
}

#[test]
fn an_inconsistent_heuristic_still_gives_the_optimum() {
    let graph = Graph(4, vec![(0, 1, 3), (1, 2, 3), (2, 3, 3), (0, 2, 8), (0, 3, 10)]);
    let heuristic = erased(&graph, Admissible(|&at: &usize| [9, 6, 0, 0][at]));
    for algorithm in optimal() {
        let outcome = algorithm.search(&graph, &heuristic, &0, &Control::new());
        assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(9), true));
    }
    let watched = Watched(&graph, RefCell::default());
    let heuristic = Admissible(|&at: &usize| [9, 6, 0, 0][at]);
    let outcome = AStar::new().begin(&watched, &heuristic, &0).advance(&Control::new());
    assert_eq!(watched.1.take(), [0, 2, 1, 2], "C is reopened");
    assert_eq!(outcome.cost(), Some(9));

    let once = WeightedAStar::new(1.0).unwrap().with_reopening(false);
    let outcome = once.search(&watched, &heuristic, &0, &Control::new());
    assert_eq!(watched.1.take(), [0, 2, 1]);
    assert_eq!((outcome.cost(), outcome.lower_bound()), (Some(10), 9));
}

/// A graph that lists the vertices that are expanded.
struct Watched<'a>(&'a Graph, RefCell<Vec<usize>>);

impl StateSpace for Watched<'_> {
    type State = usize;
    type Move = usize;
    fn moves(&self, at: &usize) -> impl Iterator<Item = usize> {
        self.1.borrow_mut().push(*at);
        self.0.moves(at)
    }
    fn apply(&self, at: &mut usize, edge: usize) {
        *at = self.0.child(at, edge);
    }
    fn is_goal(&self, at: &usize) -> bool {
        self.0.is_goal(at)
    }
    fn cost(&self, at: &usize, edge: usize) -> Cost {
        self.0.cost(at, edge)
    }
}

#[test]
fn a_closure_proves_nothing() {
    let graph = Graph(3, vec![(0, 1, 1), (1, 2, 1)]);
    for algorithm in optimal() {
        assert_eq!(
            algorithm
                .search(&graph, &erased(&graph, |_: &usize| 0), &0, &Control::new())
                .lower_bound(),
            0
        );
    }
    for algorithm in optimal().into_iter().chain(others()) {
        let outcome = algorithm.search(
            &graph,
            &erased(&graph, |_: &usize| DEAD_END),
            &0,
            &Control::new().with_node_limit(99),
        );
        assert_ne!(outcome.status(), Status::Exhausted);
    }
}

#[test]
fn a_foreign_start_is_refused_before_the_heuristic_sees_it() {
    let graph = Graph(3, vec![(0, 1, 1), (1, 2, 1)]);
    let heuristic = erased(&graph, Admissible(|&at: &usize| [2, 1, 0][at]));
    let control = Control::new();
    let mut foreign = 7;

    let mut outcomes = Vec::new();
    for algorithm in others() {
        outcomes.push(algorithm.search(&graph, &heuristic, &foreign, &control));
    }
    outcomes.push(AStar::new().search(&graph, &heuristic, &foreign, &control));
    outcomes.push(AStar::new().begin(&graph, &heuristic, &foreign).advance(&control));
    outcomes.push(Beam::new(2).begin(&graph, &heuristic, &foreign).advance(&control));
    for outcome in outcomes {
        assert_eq!(outcome.status(), Status::Stopped(Stop::ForeignStart));
        assert_eq!(outcome.lower_bound(), 0);
    }

    let lookahead = Lookahead::new(2).unwrap();
    let best_moves = lookahead.best_moves(&graph, &heuristic, &foreign, &control);
    assert_eq!(best_moves, Err(Stop::ForeignStart));
    let mut agent = RealTime::new(Learning::Rta, lookahead).agent(&graph, &heuristic);
    assert_eq!(agent.step(&mut foreign, &control), Err(Stop::ForeignStart));
    assert_eq!(replay(&graph, &foreign, &[]), Err(ReplayError::ForeignStart));
}

#[test]
fn a_start_that_is_a_proved_dead_end_is_not_searched() {
    let graph = Graph(3, vec![(0, 1, 1), (1, 0, 1)]);
    let heuristic = erased(&graph, Admissible(|&at: &usize| [DEAD_END, 0, 0][at]));
    let guided: [Boxed<_, _>; 4] = [
        Box::new(AStar::new()),
        Box::new(Beam::new(2)),
        Box::new(Genetic::new()),
        Box::new(RealTime::new(Learning::Lrta, Lookahead::new(1).unwrap())),
    ];
    for algorithm in guided {
        let outcome = algorithm.search(&graph, &heuristic, &0, &Control::new().with_node_limit(99));
        assert_eq!(outcome.status(), Status::Exhausted);
        assert_eq!(outcome.counters().generated, 1);
    }
}

/// A binary tree with no goal, or a path to one far away.
#[derive(Clone)]
struct Endless(u64, u64);

impl StateSpace for Endless {
    type State = u64;
    type Move = u64;
    fn moves(&self, _: &u64) -> impl Iterator<Item = u64> {
        1..=self.0
    }
    fn apply(&self, at: &mut u64, branch: u64) {
        *at = at.wrapping_mul(self.0 * 2 - 1).wrapping_add(branch);
    }
    fn is_goal(&self, &at: &u64) -> bool {
        at == self.1
    }
}

#[test]
fn every_algorithm_obeys_every_limit() {
    let cancel = Cancel::new();
    cancel.cancel();
    let space = Endless(2, u64::MAX);
    for algorithm in optimal().into_iter().chain(others()) {
        for (control, stop) in [
            (Control::new().with_node_limit(0), Stop::Nodes),
            (Control::new().with_node_limit(100_000), Stop::Nodes),
            (Control::new().with_time_limit(Duration::from_millis(5)), Stop::Time),
            (Control::new().with_memory_limit(0), Stop::Memory),
            (Control::new().with_cancel(&cancel), Stop::Cancelled),
        ] {
            let outcome = algorithm.search(&space, &erased(&space, Blind), &0, &control);
            assert_eq!(outcome.status(), Status::Stopped(stop));
            assert!(
                control
                    .node_limit()
                    .is_none_or(|limit| outcome.counters().generated <= limit * 2 + 9)
            );
        }
    }
}

#[test]
fn focal_search_stops_while_a_whole_level_enters_its_focus() {
    let cancel = Cancel::new();
    let entered = std::sync::atomic::AtomicU64::new(0);
    // With no weight and no estimates, each level of the tree enters at once.
    let early_in_a_level = (1 << 14) + 100;
    let moves_left = |_: &u64| {
        if entered.fetch_add(1, std::sync::atomic::Ordering::Relaxed) == early_in_a_level {
            cancel.cancel();
        }
        0
    };
    let focal = Focal::new(1.0).unwrap().with_moves_left(Admissible(moves_left));
    let control = Control::new().with_cancel(&cancel);
    let outcome = focal.search(&Endless(2, u64::MAX), &Blind, &0, &control);
    assert_eq!(outcome.status(), Status::Stopped(Stop::Cancelled));
    assert!(entered.into_inner() < early_in_a_level + 2000);
}

#[test]
fn a_deep_solution_needs_no_call_stack() {
    let space = Endless(1, 300_000);
    let heuristic = erased(&space, Admissible(|at: &u64| 300_000u64.saturating_sub(*at)));
    for algorithm in optimal().into_iter().chain(others().into_iter().take(6)) {
        assert_eq!(algorithm.search(&space, &heuristic, &0, &Control::new()).cost(), Some(300_000));
    }
}

/// A large graph of one-way edges that lead anywhere and cost from 1 to 4. The goal is 0.
struct Tangle(Vec<[(usize, Cost); 3]>);

impl StateSpace for Tangle {
    type State = usize;
    type Move = (usize, Cost);
    fn moves(&self, &at: &usize) -> impl Iterator<Item = (usize, Cost)> {
        self.0[at].into_iter()
    }
    fn apply(&self, at: &mut usize, (to, _): (usize, Cost)) {
        *at = to;
    }
    fn is_goal(&self, &at: &usize) -> bool {
        at == 0
    }
    fn cost(&self, _: &usize, (_, cost): (usize, Cost)) -> Cost {
        cost
    }
}

impl Tangle {
    fn new(size: usize) -> Self {
        let mut random = Random::new(1);
        let mut edge = |_| (random.index(size), 1 + random.below(4));
        Self((0..size).map(|_| [0; 3].map(&mut edge)).collect())
    }
}

#[test]
fn a_beam_finds_the_same_however_its_work_is_divided() {
    let graph = Tangle::new(5000);
    let heuristic = |&at: &usize| at as Cost % 7;
    let mut solved = 0;
    for (start, width) in [1, 3, 64, 200, 5000].into_iter().cycle().take(20).enumerate() {
        let beam = Beam::new(width);
        let whole = beam.search(&graph, &heuristic, &start, &Control::new());
        solved += usize::from(whole.status() == Status::Solved);
        for nodes in [1, 10, 1000] {
            let control = Control::new().with_node_limit(nodes);
            let mut search = beam.begin(&graph, &heuristic, &start);
            let last = (0..20_000).find_map(|_| {
                let outcome = search.advance(&control);
                search.has_ended().then_some(outcome)
            });
            let last = last.expect("each call makes progress");
            assert_eq!((last.status(), last.solution()), (whole.status(), whole.solution()));
            let counts =
                |counters: Counters| (counters.generated, counters.expanded, counters.memory);
            assert_eq!(counts(last.counters()), counts(whole.counters()));
            assert_eq!(search.advance(&control), last);
        }
    }
    assert!((5..20).contains(&solved), "both endings are covered: {solved}");
}

#[test]
fn a_beam_moves_between_threads_and_gives_up_at_its_ceiling() {
    let space = Endless(1, 100);
    let heuristic = Admissible(|at: &u64| 100 - at);
    for (ceiling, cost) in [(100, None), (101, Some(100))] {
        let mut search = Beam::new(4).begin(&space, &heuristic, &0);
        search.set_upper_bound(ceiling);
        let finish = move || search.advance(&Control::new());
        let outcome = std::thread::scope(|scope| scope.spawn(finish).join().unwrap());
        assert_eq!((outcome.cost(), outcome.lower_bound()), (cost, 100));
    }
}

#[test]
fn a_large_search_stays_optimal_while_children_wait() {
    const SIZE: usize = 400_000;
    let graph = Tangle::new(SIZE);
    let mut distances = vec![DEAD_END; SIZE];
    distances[0] = 0;
    for _ in 0..40 {
        for (from, edges) in graph.0.iter().enumerate().skip(1) {
            let through = edges.map(|(to, cost)| distances[to].saturating_add(cost));
            distances[from] = through.into_iter().min().unwrap();
        }
    }
    let inconsistent = Admissible(|&at: &usize| distances[at].min(at as Cost % 5));
    let control = Control::new();
    let mut largest = 0;
    for (start, &distance) in distances.iter().enumerate().take(12) {
        let mut search = AStar::new().begin(&graph, &inconsistent, &start);
        let outcome = search.advance(&control);
        assert_eq!((outcome.cost(), outcome.lower_bound()), (Some(distance), distance));
        assert_eq!(replay(&graph, &start, outcome.moves().unwrap()), Ok(distance));
        largest = largest.max(search.stored());
    }
    assert!(largest > 200_000, "{largest}");
}

fn graphs() -> impl Strategy<Value = (Graph, Vec<u64>)> {
    (2..8usize, prop::sample::select(&[1, 1 << 40][..])).prop_flat_map(|(size, scale)| {
        let edge = (0..size, 0..size, (1..6u64).prop_map(move |cost| cost * scale));
        let graph = prop::collection::vec(edge, 0..16).prop_map(move |edges| Graph(size, edges));
        (graph, prop::collection::vec(0..=4u64, size))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 500, ..Default::default() })]

    #[test]
    fn no_algorithm_claims_more_than_is_true((graph, quarters) in graphs()) {
        let distances = graph.distances();
        let best = distances[0];
        let heuristic = erased(&graph, Admissible(move |&at: &usize| match distances[at] {
            DEAD_END if quarters[at] > 1 => DEAD_END,
            DEAD_END => 0,
            distance => distance * quarters[at] / 4,
        }));
        let control = Control::new().with_node_limit(if best == DEAD_END { 2000 } else { 1 << 22 });
        for algorithm in optimal() {
            let outcome = algorithm.search(&graph, &heuristic, &0, &control);
            prop_assert_eq!(outcome.cost().filter(|_| outcome.is_optimal()).unwrap_or(DEAD_END), best);
        }
        for algorithm in optimal().into_iter().chain(others()) {
            let outcome = algorithm.search(&graph, &heuristic, &0, &Control::new().with_node_limit(2000));
            prop_assert!(outcome.lower_bound() <= best);
            prop_assert_eq!(outcome.moves().map(|moves| replay(&graph, &0, moves).unwrap()), outcome.cost());
        }
        let weighted = WeightedAStar::new(1.5).unwrap().search(&graph, &heuristic, &0, &control);
        prop_assert_eq!(weighted.status() == Status::Exhausted, best == DEAD_END);
        prop_assert!(weighted.cost().is_none_or(|cost| cost * 2 <= weighted.lower_bound() * 3));
    }
}
