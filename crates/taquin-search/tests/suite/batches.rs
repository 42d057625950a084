//! The batch searches: their guarantees against Dijkstra's algorithm, and their calls of the heuristic.

use std::cell::RefCell;
use std::sync::{Arc, Mutex};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use taquin_core::*;
use taquin_search::*;

use crate::random_graphs::*;

/// A graph in which some edges may cost nothing, and some more than a float can tell from its neighbours.
fn graph(random: &mut Random) -> Graph {
    let mut graph = Graph::random(random);
    let free_one_in = [4, 1000][random.index(2)];
    let edges = graph.edges.iter_mut();
    edges.filter(|_| random.below(free_one_in) == 0).for_each(|edge| edge.2 = 0);
    if random.below(4) == 0 {
        graph.edges.iter_mut().step_by(3).for_each(|edge| edge.2 = edge.2.saturating_add(1 << 56));
    }
    graph
}

fn perimeter(graph: &Graph, random: &mut Random) -> Perimeter<Graph> {
    Perimeter::build(graph.clone(), random.below(150), &Control::new()).unwrap()
}

fn batched(values: &[Cost]) -> impl Heuristic<Graph> {
    Batched::new(|states: &[usize]| Vec::from_iter(states.iter().map(|&at| values[at])))
}

/// Each edge has its cost plus its own one of `values`.
fn move_values(graph: &Graph, values: Vec<Cost>) -> impl Heuristic<Graph> {
    let row =
        Vec::from_iter(graph.edges.iter().zip(values).map(|(edge, it)| edge.2.saturating_add(it)));
    MoveValues::new(0..row.len(), move |states: &[usize]| row.repeat(states.len()))
}

/// Checks the outcome of each search, with and without `perimeter`, and that limits leave true bounds.
fn check_each<H: Heuristic<Graph>>(
    (graph, heuristic, start): (&Graph, &H, usize),
    (weight, batch_size): (f64, usize),
    perimeter: &Perimeter<Graph>,
    check: impl Fn(&Outcome<usize>),
) {
    let a_star = BatchAStar::new(weight, batch_size).unwrap();
    let q_star = QStar::new(weight, batch_size).unwrap();
    let searches: [&dyn Algorithm<Graph, H>; 4] =
        [&a_star, &q_star, &a_star.with_perimeter(perimeter), &q_star.with_perimeter(perimeter)];
    for search in searches {
        check(&search.search(graph, heuristic, &start, &Control::new()));
        for nodes in [3, 9, 20] {
            let outcome =
                search.search(graph, heuristic, &start, &Control::new().with_node_limit(nodes));
            assert_true(&outcome, graph, start);
        }
    }
}

/// Whatever it claims is so.
#[track_caller]
fn assert_true(outcome: &Outcome<usize>, graph: &Graph, start: usize) {
    assert!(outcome.lower_bound() <= graph.to_goal()[start] && outcome.contradiction().is_none());
    assert_eq!(outcome.moves().map(|moves| replay(graph, &start, moves).unwrap()), outcome.cost());
}

fn weights() -> impl Strategy<Value = f64> {
    prop_oneof![Just(1.0), 1.0..3.0]
}

/// No graph has more than 116 edges, so these are all the sizes that differ.
fn batch_sizes() -> impl Strategy<Value = usize> {
    prop_oneof![1..6usize, 1..120usize, Just(usize::MAX)]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1500, ..Default::default() })]

    #[test]
    fn a_perimeter_has_the_exact_distances_within_its_radius(seed: u64, radius in 0..200u64) {
        let graph = graph(&mut Random::new(seed));
        let perimeter = Perimeter::build(graph.clone(), radius, &Control::new()).unwrap();
        let within = Vec::from_iter(graph.to_goal().into_iter().map(|it| (it <= radius).then_some(it)));
        prop_assert_eq!(perimeter.state_count(), within.iter().flatten().count());
        prop_assert_eq!(Vec::from_iter((0..graph.size).map(|at| perimeter.distance(&at))), within);
    }

    #[test]
    fn they_keep_to_their_weight_at_every_batch_size(seed: u64, settings in (weights(), batch_sizes())) {
        let random = &mut Random::new(seed);
        let graph = &graph(random);
        let (start, perimeter) = (random.index(graph.size), &perimeter(graph, random));
        let check = |outcome: &Outcome<usize>| assert_within(outcome, graph, start, settings.0);
        let distances = graph.to_goal();
        let values = roughened(&distances, random);
        check_each((graph, &Admissible(|&at: &usize| values[at]), start), settings, perimeter, check);
        check_each((graph, &Admissible(batched(&values)), start), settings, perimeter, check);
        let after_each_edge = Vec::from_iter(graph.edges.iter().map(|edge| distances[edge.1]));
        let by_moves = Admissible(move_values(graph, roughened(&after_each_edge, random)));
        check_each((graph, &by_moves, start), settings, perimeter, check);
        // The older searches take such a heuristic too.
        check(&AStar::new().search(graph, &by_moves, &start, &Control::new()));
        check(&TranspositionIda::new(1 << 16).search(graph, &by_moves, &start, &Control::new()));
        if distances[start] != DEAD_END {
            assert_true(&Ida::new().search(graph, &by_moves, &start, &Control::new().with_node_limit(999)), graph, start);
        }
    }

    #[test]
    fn a_heuristic_that_overestimates_leads_to_no_false_claim(seed: u64, settings in (weights(), batch_sizes())) {
        let random = &mut Random::new(seed);
        let graph = &graph(random);
        let (start, perimeter) = (random.index(graph.size), &perimeter(graph, random));
        let mut values = Vec::from_iter((0..graph.size).map(|_| random.below(500)));
        check_each((graph, &batched(&values), start), settings, perimeter, |outcome| {
            assert_true(outcome, graph, start);
            assert_eq!(outcome.status() == Status::Exhausted, graph.to_goal()[start] == DEAD_END);
            assert_eq!(outcome.stop(), None);
        });
        values[random.index(graph.size)] = DEAD_END;
        check_each((graph, &batched(&values), start), settings, perimeter, |it| assert_true(it, graph, start));
    }

    #[test]
    fn a_beam_goes_the_same_way_however_it_evaluates(seed: u64, width in 1..40usize) {
        let random = &mut Random::new(seed);
        let graph = &graph(random);
        let (start, control) = (random.index(graph.size), &Control::new());
        let values = roughened(&graph.to_goal(), random);
        let beam = Beam::new(width);
        let plain = beam.search(graph, &|&at: &usize| values[at], &start, control);
        assert_true(&plain, graph, start);
        let by_moves = move_values(graph, graph.edges.iter().map(|edge| values[edge.1]).collect());
        let others = [beam.search(graph, &batched(&values), &start, control), beam.search(graph, &by_moves, &start, control)];
        // With values for moves, a start's own value is not asked for.
        if values[start] != DEAD_END {
            prop_assert!(others.iter().all(|other| other.solution() == plain.solution()));
        }

        let perimeter = perimeter(graph, random);
        let sooner = beam.with_perimeter(&perimeter).search(graph, &batched(&values), &start, control);
        assert_true(&sooner, graph, start);
        if let Some(distance) = perimeter.distance(&start) {
            prop_assert_eq!((sooner.cost(), sooner.is_optimal()), (Some(distance), true));
        }
        if width >= graph.size {
            prop_assert_eq!(sooner.cost().is_some(), graph.to_goal()[start] != DEAD_END);
        }
    }

    #[test]
    fn combined_heuristics_give_a_batch_what_they_give_each_state(seed: u64) {
        let random = &mut Random::new(seed);
        let graph = &graph(random);
        let tables = [(); 3].map(|()| Vec::from_iter((0..graph.size).map(|_| random.below(99))));
        let value = |table: &Vec<Cost>, at: usize| if at < graph.goals { 0 } else { table[at] };
        let own = |at| tables.iter().map(move |table| value(table, at));
        let parts = || tables.each_ref().map(|table| batched(table));
        let [first, second, third] = parts();
        check_batches(graph, &Max(Shared(&first), Shared(&second)), 2, |at| own(at).take(2).max().unwrap());
        check_batches(graph, &Sum(first, Sum(second, third)), 3, |at| own(at).sum());
        check_batches(graph, &MaxOf::from(parts()), 3, |at| own(at).max().unwrap());
        check_batches(graph, &SumOf::from(parts()).remembering::<2>(), 3, |at| own(at).sum());
    }
}

/// Each way to ask for a batch gives the `expected` costs, in so many `calls`.
fn check_batches<H: Heuristic<Graph>>(
    graph: &Graph,
    heuristic: &H,
    calls: u64,
    expected: impl Fn(usize) -> Cost,
) {
    let states = Vec::from_iter(0..graph.size);
    let estimates = heuristic.evaluate_batch(graph, &states).unwrap();
    let costs = |all: Vec<Estimate<H::Memo>>| Vec::from_iter(all.iter().map(|it| it.cost));
    assert_eq!(costs(estimates.clone()), Vec::from_iter(states.iter().map(|&at| expected(at))));

    let mut batch = Batch::new();
    let mut of_children = Vec::new();
    for (at, estimate) in states.iter().zip(estimates) {
        batch.add_parent(*at, estimate);
        for mv in graph.moves(at) {
            batch.add_child(mv, graph.child(at, mv), 0);
            of_children.push(expected(graph.child(at, mv)));
        }
    }
    let (result, made) = Evaluations::during(|| batch.evaluate(graph, heuristic));
    assert_eq!((result.is_ok(), made.calls), (true, calls));
    assert_eq!(costs(batch.drain().map(|child| child.estimate).collect()), of_children);
    assert_eq!(costs(heuristic.evaluate_moves(graph, &states).unwrap()), of_children);
}

/// A tree whose states each have ten children. The goal is the leftmost at a depth of six.
struct Digits;

impl StateSpace for Digits {
    type State = u64;
    type Move = u64;
    fn moves(&self, _: &u64) -> impl Iterator<Item = u64> {
        0..10
    }
    fn apply(&self, number: &mut u64, digit: u64) {
        *number = 10 * *number + digit;
    }
    fn is_goal(&self, &number: &u64) -> bool {
        number == 1_000_000
    }
}

#[test]
fn a_step_is_one_call() {
    let sizes = RefCell::new(Vec::new());
    let zeros = |each: usize| {
        let sizes = &sizes;
        move |states: &[u64]| {
            sizes.borrow_mut().push(states.len());
            vec![0u8; each * states.len()]
        }
    };
    let (by_states, by_moves) = (Batched::new(zeros(1)), MoveValues::new(0..10, zeros(10)));
    let control = Control::new().with_node_limit(25_000);
    let (a_star, beam) = (BatchAStar::new(1.0, 1000).unwrap(), Beam::new(1000));
    for search in [&a_star as &dyn Algorithm<_, _>, &beam] {
        let (_, made) = Evaluations::during(|| search.search(&Digits, &by_states, &1, &control));
        assert_eq!(sizes.take(), [1, 10, 100, 1000, 10_000, 10_000]);
        assert_eq!((made.calls, made.states), (6, 21_111));
    }
    for search in [&a_star as &dyn Algorithm<_, _>, &beam] {
        search.search(&Digits, &by_moves, &1, &control);
        assert_eq!(sizes.take(), [1, 1, 10, 100, 1000, 1000]);
    }
    let control = Control::new().with_node_limit(2500);
    QStar::new(1.0, 1000).unwrap().search(&Digits, &by_moves, &1, &control);
    assert_eq!(sizes.take(), [1, 10, 100, 1000, 1000]);

    // Other heuristics are counted by the search.
    let (_, made) = Evaluations::during(|| a_star.search(&Digits, &Blind, &1, &control));
    assert_eq!((made.calls, made.states), (4, 1111));
    let q_star = QStar::new(1.0, 1000).unwrap();
    let (_, made) = Evaluations::during(|| q_star.search(&Digits, &Blind, &1, &control));
    assert_eq!((made.calls, made.states), (5, 21_110));
}

#[test]
fn fractions_decide_between_states_of_one_whole_estimate() {
    // Only the fraction shows the way, which is by the digit 0.
    let value =
        |number: &u64| if number.to_string().trim_end_matches('0') == "1" { 5.2 } else { 5.3 };
    let heuristic = Batched::new(|states: &[u64]| Vec::<f32>::from_iter(states.iter().map(value)));
    let heuristic = Max(Blind, heuristic);
    let searches: [&dyn Algorithm<_, _>; 3] =
        [&Beam::new(1), &BatchAStar::new(100.0, 1).unwrap(), &QStar::new(100.0, 1).unwrap()];
    for search in searches {
        let outcome = search.search(&Digits, &heuristic, &1, &Control::new().with_node_limit(99));
        assert_eq!((outcome.cost(), outcome.counters().expanded), (Some(6), 6));
    }
}

#[test]
fn values_below_zero_are_zero_and_infinity_is_a_dead_end() {
    let heuristic = Batched::new(|_: &[u64]| vec![-3.5, 2.75, f64::INFINITY, 9.0]);
    let estimates = heuristic.evaluate_batch(&Digits, &[1, 2, 3, 1_000_000]).unwrap();
    assert_eq!(Vec::from_iter(estimates.iter().map(|it| it.cost)), [0, 2, DEAD_END, 0]);
    let values = estimates.into_iter().map(|it| Heuristic::<Digits>::real_value(&heuristic, it));
    assert_eq!(Vec::from_iter(values), [0.0, 2.75, f64::INFINITY, 0.0]);
}

#[test]
fn a_perimeter_of_other_rules_is_left_out_with_a_notice() {
    let graph = |cost| Graph { size: 2, goals: 1, edges: vec![(1, 0, cost), (0, 1, cost)] };
    let perimeter = Perimeter::build(graph(9), 20, &Control::new()).unwrap();
    let notices = Arc::new(Mutex::new(0));
    let seen = notices.clone();
    let control = Control::new().with_progress(move |it| {
        *seen.lock().unwrap() += u32::from(matches!(it, Progress::Notice(_)))
    });
    let search = BatchAStar::new(1.0, 5).unwrap().with_perimeter(&perimeter);
    let outcome = search.search(&graph(2), &Blind, &1, &control);
    assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(2), true));
    assert_eq!(*notices.lock().unwrap(), 1);

    let limited = Perimeter::build(graph(9), 20, &Control::new().with_node_limit(1));
    assert!(matches!(limited, Err(Error::Stopped(Stop::Nodes))));
}
