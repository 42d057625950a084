//! Each of the modern algorithms against Dijkstra's, on random graphs with one-way edges.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use taquin_core::*;
use taquin_search::*;

use crate::random_graphs::*;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1500, ..Default::default() })]

    #[test]
    fn bidirectional_searches_are_optimal(seed: u64) {
        let random = &mut Random::new(seed);
        let graph = Graph::random(random);
        let start = random.index(graph.size);
        let control = Control::new();
        assert_within(&BidirectionalBfs::new().search(&graph, &Blind, &start, &control), &graph, start, 1.0);

        let onwards = graph.relaxed(random).to_goal();
        let back = graph.relaxed(random).distances_from(start);
        let search = BaeStar::new(Consistent(|&at: &usize| back[at]));
        let heuristic = Consistent(|&at: &usize| onwards[at]);
        assert_within(&search.search(&graph, &heuristic, &start, &control), &graph, start, 1.0);
        let stopped = search.search(&graph, &heuristic, &start, &Control::new().with_node_limit(8));
        prop_assert!(stopped.lower_bound() <= graph.to_goal()[start]);
        // It was made for `start` alone.
        for other in 0..graph.size {
            assert_within(&search.search(&graph, &heuristic, &other, &control), &graph, other, 1.0);
        }

        let onwards = roughened(&graph.to_goal(), random);
        let heuristic = Admissible(|&at: &usize| onwards[at]);
        let back = roughened(&graph.distances_from(start), random);
        let search = BaeStar::new(Admissible(|&at: &usize| back[at]));
        assert_within(&search.search(&graph, &heuristic, &start, &control), &graph, start, 1.0);
        let misled = BaeStar::new(|&at: &usize| at as Cost * 99).search(&graph, &heuristic, &start, &control);
        assert_within(&misled, &graph, start, 1.0);
        for other in 0..graph.size {
            assert_within(&search.search(&graph, &heuristic, &other, &control), &graph, other, 1.0);
        }
    }

    #[test]
    fn bounded_searches_keep_to_their_weight(seed: u64, weight in 1.0..3.0f64) {
        let random = &mut Random::new(seed);
        let graph = Graph::random(random);
        let start = random.index(graph.size);
        let values = roughened(&graph.to_goal(), random);
        let heuristic = Admissible(|&at: &usize| values[at]);
        let any_order = |&at: &usize| at as Cost * 7 % 5;
        let searches: [&dyn Algorithm<_, _>; 4] = [
            &Focal::new(weight).unwrap(),
            &Focal::new(weight).unwrap().with_moves_left(any_order),
            &ExplicitEstimation::new(weight).unwrap(),
            &ExplicitEstimation::new(weight).unwrap().with_moves_left(any_order),
        ];
        for search in searches {
            assert_within(&search.search(&graph, &heuristic, &start, &Control::new()), &graph, start, weight);
        }
    }

    #[test]
    fn weighted_a_star_keeps_to_its_weight_without_reopening(seed: u64, weight in 1.0..3.0f64) {
        let random = &mut Random::new(seed);
        let graph = Graph::random(random);
        let start = random.index(graph.size);
        let search = WeightedAStar::new(weight).unwrap().with_reopening(false);
        let values = graph.relaxed(random).to_goal();
        let outcome = search.search(&graph, &Consistent(|&at: &usize| values[at]), &start, &Control::new());
        assert_within(&outcome, &graph, start, weight);

        // With an inconsistent heuristic the weight does not hold, but the bound must.
        let values = roughened(&graph.to_goal(), random);
        let outcome = search.search(&graph, &Admissible(|&at: &usize| values[at]), &start, &Control::new());
        prop_assert!(outcome.lower_bound() <= graph.to_goal()[start]);
        prop_assert_eq!(outcome.cost().is_some(), graph.to_goal()[start] != DEAD_END);
    }

    #[test]
    fn each_report_of_ara_is_better_and_the_last_is_optimal(seed: u64, weight in 1.0..9.0f64) {
        let random = &mut Random::new(seed);
        let graph = Graph::random(random);
        let start = random.index(graph.size);
        let values = roughened(&graph.to_goal(), random);
        let heuristic = Admissible(|&at: &usize| values[at]);
        let mut costs = Vec::new();
        let last = AraStar::new(weight).unwrap().search_reporting(&graph, &heuristic, &start, &Control::new(), |so_far| {
            assert!(so_far.lower_bound() <= graph.to_goal()[start]);
            costs.push(replay(&graph, &start, so_far.moves().unwrap()).unwrap());
        });
        assert_within(&last, &graph, start, 1.0);
        prop_assert!(costs.is_sorted_by(|earlier, later| earlier > later));
        prop_assert_eq!(costs.last().copied(), last.cost());
    }

    #[test]
    fn pathmax_and_strides_stay_optimal(seed: u64) {
        let random = &mut Random::new(seed);
        let graph = Graph::random(random);
        let start = random.index(graph.size);
        let values = roughened(&graph.to_goal(), random);
        let heuristic = Admissible(|&at: &usize| values[at]);
        let control = Control::new();
        assert_within(&PathmaxAStar::new().search(&graph, &heuristic, &start, &control), &graph, start, 1.0);
        // A search of a tree would not end.
        if graph.to_goal()[start] == DEAD_END {
            return Ok(());
        }
        let searches: [&dyn Algorithm<_, _>; 3] =
            [&PathmaxIda::new(), &BudgetedTreeSearch::new(), &Ida::new().parallel(1).with_strides()];
        for search in searches {
            assert_within(&search.search(&graph, &heuristic, &start, &control), &graph, start, 1.0);
        }
        let all = Ida::new().with_all_solutions(true);
        let mut paused = all.parallel(1).with_strides().begin(&graph, &heuristic, &start);
        while !paused.has_ended() {
            prop_assert!(paused.advance(&Control::new().with_node_limit(5)).lower_bound() <= graph.to_goal()[start]);
        }
        let unbroken = all.search(&graph, &heuristic, &start, &control);
        let strode = paused.advance(&control);
        prop_assert_eq!((strode.solutions(), strode.is_optimal()), (unbroken.solutions(), true));
    }

    #[test]
    fn trials_of_lss_lrta_become_optimal(seed: u64, expansions in 1..6usize) {
        let random = &mut Random::new(seed);
        let graph = Graph::random(random);
        // It may walk where it cannot leave, so those places are marked.
        let distances = graph.to_goal();
        let heuristic = Admissible(|&at: &usize| if distances[at] == DEAD_END { DEAD_END } else { 0 });
        let start = random.index(graph.size);
        let mut agent = LssLrta::new(expansions).unwrap().agent(&graph, &heuristic);
        let costs = Vec::from_iter((0..200).map(|_| agent.trial(&start, &Control::new()).cost().unwrap_or(DEAD_END)));
        prop_assert_eq!(costs[199], distances[start]);
    }

    #[test]
    fn a_series_stays_optimal_as_edges_change(seed: u64) {
        let random = &mut Random::new(seed);
        let mut graph = Graph::random(random);
        let cheapest = Graph { edges: graph.edges.iter().map(|&(from, to, _)| (from, to, 20)).collect(), ..graph };
        let values = roughened(&cheapest.to_goal(), random);
        let heuristic = Admissible(|&at: &usize| values[at]);
        let mut fringe_saving = FringeSavingAStar::new();
        let mut adaptive = AdaptiveAStar::new();
        let mut start = graph.size - 1;
        for _ in 0..20 {
            let mut changed = Vec::new();
            for _ in 0..random.below(4) {
                let edge = random.index(graph.edges.len());
                graph.edges[edge].2 = cost(random);
                changed.push(graph.edges[edge].0);
            }
            start = if random.below(8) == 0 { random.index(graph.size) } else { start };
            let is_cut_short = random.below(8) == 0;
            let control = Control::new().with_node_limit(if is_cut_short { 4 } else { u64::MAX });
            let outcomes = [
                fringe_saving.search(&graph, &heuristic, &start, &changed, &control),
                adaptive.search(&graph, &heuristic, &start, &changed, &control),
            ];
            outcomes.iter().filter(|_| !is_cut_short).for_each(|it| assert_within(it, &graph, start, 1.0));
        }
    }
}

/// A path of `length` edges to the goal, whose costs all differ.
fn chain(length: usize) -> Graph {
    let edges =
        (0..length).flat_map(|at| [(at + 1, at, 1000 + at as Cost), (at, at + 1, DEAD_END)]);
    Graph { size: length + 1, goals: 1, edges: edges.collect() }
}

#[test]
fn budgets_and_strides_do_not_crawl_where_ida_does() {
    let graph = chain(600);
    let expanded = |search: &dyn Algorithm<_, _>| {
        search.search(&graph, &Blind, &600, &Control::new()).counters().expanded
    };
    assert!(expanded(&Ida::new()) > 600 * 600 / 2);
    assert!(expanded(&BudgetedTreeSearch::new()) < 600 * 30);
    assert!(expanded(&Ida::new().parallel(1).with_strides()) < 600 * 8);
}

#[test]
fn a_series_reuses_its_work() {
    let mut graph = chain(100);
    let control = Control::new();
    let mut series = FringeSavingAStar::new();
    assert_eq!(series.search(&graph, &Blind, &100, &[], &control).counters().expanded, 100);
    graph.edges[8].2 = 1;
    assert_eq!(series.search(&graph, &Blind, &100, &[5], &control).counters().expanded, 5);
}
