//! IDA* with a transposition table against Dijkstra's, at every size of table.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use taquin_core::*;
use taquin_search::*;

/// From no entry, through a few buckets, to room for all.
const SIZES: [u64; 8] = [0, 1, 100, 200, 500, 2000, 1 << 20, u64::MAX];

/// A graph's costs are from one of these lists. With the last three, a long path may be as cheap as a short one.
const COSTS: [&[Cost]; 6] =
    [&[1], &[1, 2, 3, 50], &[17, 23, 29, 31, 37, 41], &[0, 1], &[0], &[0, 1, 1 << 56]];

/// A move is an edge's number, and edges `2n` and `2n + 1` are opposite. The goal is vertex 0.
struct Graph {
    /// For each vertex: each edge's number, its end and its cost.
    edges: Vec<Vec<(usize, usize, Cost)>>,
}

impl StateSpace for Graph {
    type State = usize;
    type Move = (usize, usize, Cost);
    fn moves(&self, &at: &usize) -> impl Iterator<Item = Self::Move> {
        self.edges[at].iter().copied()
    }
    fn apply(&self, at: &mut usize, (_, to, _): Self::Move) {
        *at = to;
    }
    fn is_goal(&self, &at: &usize) -> bool {
        at == 0
    }
    fn has_state(&self, &at: &usize) -> bool {
        at < self.edges.len()
    }
    fn cost(&self, _: &usize, (.., cost): Self::Move) -> Cost {
        cost
    }
    fn undoes(&self, previous: Self::Move, next: Self::Move) -> bool {
        previous.0 ^ 1 == next.0
    }
    /// The search must not ask, since this kind of pruning clashes with a table.
    fn may_follow(&self, _: Self::Move, _: Self::Move) -> bool {
        false
    }
}

impl Graph {
    /// It has one-way edges, loops, parallel edges and often no way to the goal.
    fn random(size: usize, lists: &[&[Cost]], random: &mut Random) -> Self {
        let costs = lists[random.index(lists.len())];
        let mut edges = vec![Vec::new(); size];
        for pair in 0..size + random.index(size) {
            let ends = [random.index(size), random.index(size)];
            for side in (0..2).take(1 + random.index(3)) {
                let cost = random.choose(costs).unwrap();
                edges[ends[side]].push((2 * pair + side, ends[1 - side], cost));
            }
        }
        Self { edges }
    }

    /// A square whose cells are joined to their neighbours. With the goal walled in, there is no solution.
    fn grid(side: usize, is_walled: bool) -> Self {
        let mut edges = vec![Vec::new(); side * side];
        let across = (0..side * side).filter(|at| at % side > 0).map(|at| (at - 1, at));
        let down = (side..side * side).map(|at| (at - side, at));
        for (pair, (from, to)) in across.chain(down).enumerate() {
            if from != 0 || !is_walled {
                edges[from].push((2 * pair, to, 1));
                edges[to].push((2 * pair + 1, from, 1));
            }
        }
        Self { edges }
    }

    fn dijkstra(&self) -> Vec<Cost> {
        let mut into = vec![Vec::new(); self.edges.len()];
        for (from, edges) in self.edges.iter().enumerate() {
            edges.iter().for_each(|&(_, to, cost)| into[to].push((from, cost)));
        }
        let mut distances = vec![DEAD_END; into.len()];
        let mut due = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((distance, at))) = due.pop() {
            if distance < distances[at] {
                distances[at] = distance;
                due.extend(into[at].iter().map(|&(from, cost)| Reverse((distance + cost, from))));
            }
        }
        distances
    }
}

/// Admissible, but far from consistent.
fn roughened(distances: &[Cost], random: &mut Random) -> Vec<Cost> {
    let rough = |&distance: &Cost| match random.index(4) {
        0 | 1 => 0,
        2 => distance / 2,
        _ => distance,
    };
    distances.iter().map(rough).collect()
}

/// Every heuristic of a graph is of this one type, so that the search is compiled once.
fn listed(values: &[Cost]) -> impl Heuristic<Graph> {
    Admissible(|&at: &usize| values[at])
}

#[track_caller]
fn assert_exact(outcome: &Outcome<(usize, usize, Cost)>, graph: &Graph, start: usize, best: Cost) {
    assert_eq!((outcome.lower_bound(), outcome.stop()), (best, None));
    assert_eq!(outcome.cost().unwrap_or(DEAD_END), best);
    assert_eq!(outcome.moves().map(|moves| replay(graph, &start, moves).unwrap()), outcome.cost());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, ..Default::default() })]

    #[test]
    fn it_is_exact_at_every_size_however_its_work_is_divided(seed: u64) {
        let random = &mut Random::new(seed);
        let graph = Graph::random(2 + random.index(24), &COSTS, random);
        let start = random.index(graph.edges.len());
        let distances = graph.dijkstra();
        let values = roughened(&distances, random);
        let heuristic = listed(&values);
        for bytes in SIZES {
            // The tighter limit makes batches of one.
            let control = Control::new().with_memory_limit([10_000, 1 << 30][random.index(2)]);
            let whole = TranspositionIda::new(bytes).search(&graph, &heuristic, &start, &control);
            assert_exact(&whole, &graph, start, distances[start]);

            let mut search = TranspositionIda::new(bytes).begin(&graph, &heuristic, &start);
            let mut bound = 0;
            let last = loop {
                let outcome = search.advance(&control.clone().with_node_limit(random.below(20)));
                prop_assert!((bound..=distances[start]).contains(&outcome.lower_bound()));
                bound = outcome.lower_bound();
                if search.has_ended() {
                    break outcome;
                }
            };
            prop_assert_eq!(last.solution(), whole.solution());
            prop_assert_eq!(last.iterations(), whole.iterations());
            prop_assert_eq!(last.counters().generated, whole.counters().generated);
            prop_assert_eq!(search.advance(&control), last);
        }
    }

    #[test]
    fn a_ceiling_ends_it_only_when_nothing_is_cheaper(seed: u64) {
        let random = &mut Random::new(seed);
        let graph = Graph::random(20, &COSTS, random);
        let distances = graph.dijkstra();
        let (best, values) = (distances[1], roughened(&distances, random));
        let heuristic = listed(&values);
        let ceiling = best.saturating_add(random.below(3)).saturating_sub(1).max(1);
        let mut search = TranspositionIda::new(500).begin(&graph, &heuristic, &1);
        search.advance(&Control::new().with_node_limit(random.below(50)));
        search.set_upper_bound(ceiling);
        let outcome = search.advance(&Control::new());
        prop_assert!(search.has_ended());
        prop_assert!((ceiling.min(best)..=best).contains(&outcome.lower_bound()));
        prop_assert!(best >= ceiling || outcome.cost() == Some(best));
    }
}

#[test]
fn it_is_exact_while_its_table_grows_overflows_and_shrinks() {
    for seed in 0..30 {
        let random = &mut Random::new(seed);
        let graph = Graph::random(2000, &COSTS[..3], random);
        let distances = graph.dijkstra();
        // A weak heuristic, so that the search has more states than the table.
        let values = Vec::from_iter(roughened(&distances, random).iter().map(|it| it / 4));
        let heuristic = listed(&values);
        let solvable = (0..2000).filter(|&at| distances[at] != DEAD_END);
        let start = solvable.max_by_key(|&at| distances[at]).unwrap();
        for bytes in [5000, 1 << 20] {
            let mut search = TranspositionIda::new(bytes).begin(&graph, &heuristic, &start);
            let last = (0..10_000).find_map(|_| {
                let limit = 10_000 + random.below(100_000);
                let outcome =
                    search.advance(&Control::new().with_node_limit(300).with_memory_limit(limit));
                search.has_ended().then_some(outcome)
            });
            assert_exact(&last.expect("it ends"), &graph, start, distances[start]);
        }
    }
}

#[test]
fn a_table_that_holds_the_space_proves_it_unsolvable_in_a_few_sweeps() {
    let (graph, values) = (Graph::grid(100, true), vec![0; 10_000]);
    let control = Control::new().with_node_limit(1_000_000);
    let outcome = TranspositionIda::default().search(&graph, &listed(&values), &9999, &control);
    assert_eq!(outcome.status(), Status::Exhausted);
    // The table is only as large as the search needs.
    assert!(outcome.counters().memory < 2 << 20, "{:?}", outcome.counters());
    let iterations = outcome.iterations();
    assert!(iterations.is_sorted_by(|a, b| a.bound < b.bound));
    assert!((9999..11_000).contains(&iterations.last().unwrap().expanded));
    let generated: u64 = iterations.iter().map(|it| it.generated).sum();
    assert_eq!(generated + 1, outcome.counters().generated);
}

#[test]
fn it_claims_nothing_without_an_admissible_heuristic_or_a_start_of_its_puzzle() {
    let (ida, control) = (TranspositionIda::default(), Control::new());
    let unproved = |_: &usize| 0;
    let solved = ida.search(&Graph::grid(4, false), &unproved, &15, &control);
    assert_eq!((solved.cost(), solved.lower_bound()), (Some(6), 0));
    let walled = Graph::grid(4, true);
    for (start, stop) in [(15, Stop::GaveUp), (16, Stop::ForeignStart)] {
        assert_eq!(
            ida.search(&walled, &unproved, &start, &control).status(),
            Status::Stopped(stop)
        );
    }
}

#[test]
fn a_failed_evaluation_ends_it() {
    let graph = Graph::grid(10, false);
    for good_calls in [0, 1, 2, 10] {
        let calls = AtomicUsize::new(0);
        let heuristic = Admissible(Batched::new(|states: &[usize]| {
            let is_good = calls.fetch_add(1, Relaxed) < good_calls;
            is_good.then(|| vec![0; states.len()]).ok_or("no device")
        }));
        let mut search = TranspositionIda::default().begin(&graph, &heuristic, &99);
        assert_eq!(search.advance(&Control::new()).status(), Status::Stopped(Stop::Failed));
        assert!(search.has_ended());
    }
}

/// The bytes that all [`Heavy`] states own, and the most that they have.
static OWNED: [AtomicUsize; 2] = [AtomicUsize::new(0), AtomicUsize::new(0)];

/// A cell of a grid that counts as owning more, the nearer it is to the goal.
#[derive(PartialEq, Eq, Hash)]
struct Heavy(usize);

impl Heavy {
    fn new(at: usize) -> Self {
        let heavy = Self(at);
        OWNED[1].fetch_max(OWNED[0].fetch_add(heavy.bytes(), Relaxed) + heavy.bytes(), Relaxed);
        heavy
    }

    fn bytes(&self) -> usize {
        2000 - self.0
    }
}

impl Clone for Heavy {
    fn clone(&self) -> Self {
        Self::new(self.0)
    }
}

impl Drop for Heavy {
    fn drop(&mut self) {
        OWNED[0].fetch_sub(self.bytes(), Relaxed);
    }
}

struct HeavyGrid(Graph);

impl StateSpace for HeavyGrid {
    type State = Heavy;
    type Move = (usize, usize, Cost);
    fn moves(&self, state: &Heavy) -> impl Iterator<Item = Self::Move> {
        self.0.moves(&state.0)
    }
    fn apply(&self, state: &mut Heavy, (_, to, _): Self::Move) {
        *state = Heavy::new(to);
    }
    fn is_goal(&self, state: &Heavy) -> bool {
        state.0 == 0
    }
    fn heap_bytes(&self, state: &Heavy) -> usize {
        state.bytes()
    }
}

#[test]
fn a_memory_limit_shrinks_the_table_and_counts_what_states_own() {
    const LIMIT: u64 = 1_200_000;
    let space = HeavyGrid(Graph::grid(36, false));
    let run = |control: Control| {
        OWNED[1].store(0, Relaxed);
        let outcome =
            TranspositionIda::default().search(&space, &Blind, &Heavy::new(1295), &control);
        assert!(outcome.is_optimal() && outcome.cost() == Some(70), "{outcome:?}");
        (outcome.counters().memory, OWNED[1].load(Relaxed) as u64)
    };
    let (held, owned) = run(Control::new());
    assert!(held > LIMIT && owned > LIMIT);
    let (held, owned) = run(Control::new().with_memory_limit(LIMIT));
    assert!(held <= LIMIT && (LIMIT / 2..LIMIT + LIMIT / 50).contains(&owned), "{held} {owned}");
}
