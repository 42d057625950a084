//! Random graphs with one-way edges, and their distances by Dijkstra's algorithm.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use taquin_core::*;
use taquin_search::*;

/// Edges from, to and cost. A move is an edge's index, and `DEAD_END` marks one that is absent.
/// Edges `2n` and `2n + 1` are opposite. The vertices below `goals` are the goals.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Graph {
    pub(crate) size: usize,
    pub(crate) goals: usize,
    pub(crate) edges: Vec<(usize, usize, Cost)>,
}

impl StateSpace for Graph {
    type State = usize;
    type Move = usize;
    fn moves(&self, &at: &usize) -> impl Iterator<Item = usize> {
        (0..self.edges.len())
            .filter(move |&edge| self.edges[edge].0 == at && self.edges[edge].2 != DEAD_END)
    }
    fn apply(&self, at: &mut usize, edge: usize) {
        *at = self.edges[edge].1;
    }
    fn is_goal(&self, &at: &usize) -> bool {
        at < self.goals
    }
    fn cost(&self, _: &usize, edge: usize) -> Cost {
        self.edges[edge].2
    }
    fn undoes(&self, previous: usize, next: usize) -> bool {
        previous ^ 1 == next
    }
}

impl Predecessors for Graph {
    fn goals(&self) -> impl Iterator<Item = usize> {
        0..self.goals
    }
    fn predecessors(&self, &at: &usize) -> impl Iterator<Item = (usize, Cost)> {
        self.edges
            .iter()
            .filter(move |edge| edge.1 == at && edge.2 != DEAD_END)
            .map(|edge| (edge.0, edge.2))
    }
}

pub(crate) fn cost(random: &mut Random) -> Cost {
    if random.below(4) == 0 { DEAD_END } else { 20 + random.below(60) }
}

impl Graph {
    pub(crate) fn random(random: &mut Random) -> Self {
        let size = 4 + random.index(26);
        let mut edges = Vec::new();
        for _ in 0..size + random.index(size) {
            let ends = (random.index(size), random.index(size));
            edges.extend([(ends.0, ends.1, cost(random)), (ends.1, ends.0, cost(random))]);
        }
        Self { size, goals: 1 + random.index(2), edges }
    }

    fn dijkstra(&self, ends: impl Iterator<Item = usize>) -> Vec<Cost> {
        let mut distances = vec![DEAD_END; self.size];
        let mut due: BinaryHeap<_> = ends.map(|end| Reverse((0, end))).collect();
        while let Some(Reverse((distance, at))) = due.pop() {
            if distance < distances[at] {
                distances[at] = distance;
                due.extend(
                    self.predecessors(&at).map(|(from, cost)| Reverse((distance + cost, from))),
                );
            }
        }
        distances
    }

    pub(crate) fn to_goal(&self) -> Vec<Cost> {
        self.dijkstra(self.goals())
    }

    pub(crate) fn distances_from(&self, start: usize) -> Vec<Cost> {
        let edges = self.edges.iter().map(|&(from, to, cost)| (to, from, cost)).collect();
        Self { edges, ..*self }.dijkstra([start].into_iter())
    }

    /// Every edge is there, and none is dearer. So its distances are consistent estimates.
    pub(crate) fn relaxed(&self, random: &mut Random) -> Self {
        let edges =
            self.edges.iter().map(|&(from, to, cost)| (from, to, random.below(cost.min(80) + 1)));
        Self { edges: edges.collect(), ..*self }
    }
}

/// Admissible, but far from consistent.
pub(crate) fn roughened(distances: &[Cost], random: &mut Random) -> Vec<Cost> {
    distances.iter().map(|&distance| [0, distance / 2, distance][random.index(3)]).collect()
}

#[track_caller]
pub(crate) fn assert_within(outcome: &Outcome<usize>, graph: &Graph, start: usize, weight: f64) {
    let best = graph.to_goal()[start];
    assert_eq!(outcome.status() == Status::Exhausted, best == DEAD_END);
    if best != DEAD_END {
        assert_eq!(replay(graph, &start, outcome.moves().unwrap()).ok(), outcome.cost());
        assert!(outcome.lower_bound() <= best && outcome.contradiction().is_none());
        assert!(outcome.cost().unwrap() as f64 <= weight * outcome.lower_bound() as f64);
    }
}
