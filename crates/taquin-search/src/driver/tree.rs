//! Reading a stack of layers, in which each node knows only the index of its parent.

use taquin_core::{Expansion, Kernel};

use super::jobs::Path;
use super::pass::{Findings, Pass};

/// The nodes from the start down to node `index` of the last of `layers`.
fn lineage<'l, K: Kernel<Layer: 'l>>(
    kernel: &K,
    layers: impl DoubleEndedIterator<Item = &'l K::Layer>,
    mut index: usize,
) -> Vec<(&'l K::Layer, usize)> {
    let mut nodes = Vec::new();
    for layer in layers.rev() {
        nodes.push((layer, index));
        index = kernel.parent(layer, index);
    }
    nodes.reverse();
    nodes
}

/// The path to node `index` of the last of `layers`, if the kernel names its steps.
pub(crate) fn path<'l, K: Kernel<Layer: 'l>>(
    kernel: &K,
    layers: impl DoubleEndedIterator<Item = &'l K::Layer>,
    index: usize,
) -> Option<Path> {
    let nodes = lineage(kernel, layers, index);
    let steps = nodes.iter().zip(&nodes[1..]);
    steps
        .map(|(&(parents, _), &(children, child))| kernel.step_name(parents, children, child))
        .collect()
}

/// Notes the goals and the cut-off of the `expansion` that wrote the last of `layers`.
#[inline]
pub(crate) fn harvest<'l, K: Kernel<Layer: 'l>>(
    kernel: &K,
    layers: impl DoubleEndedIterator<Item = &'l K::Layer> + Clone,
    expansion: Expansion,
    pass: &Pass,
    found: &mut Findings<K::Move>,
) {
    found.next_bound = found.next_bound.min(expansion.next_bound);
    let wanted = if pass.all { expansion.goals } else { expansion.goals.min(1) };
    (0..wanted).for_each(|goal| add_solution(kernel, layers.clone(), goal, found));
}

/// Notes the solution that ends in node `goal` of the last of `layers`.
#[cold]
pub(crate) fn add_solution<'l, K: Kernel<Layer: 'l>>(
    kernel: &K,
    layers: impl DoubleEndedIterator<Item = &'l K::Layer> + Clone,
    goal: usize,
    found: &mut Findings<K::Move>,
) {
    let (moves, cost) = kernel.solution(&lineage(kernel, layers.clone(), goal));
    found.add(moves, cost);
    path(kernel, layers, goal).into_iter().for_each(|path| found.add_goal(path));
}
