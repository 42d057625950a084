//! Trying the most promising beginnings first, after Rokicki's nxopt.
//!
//! The last iteration ends at its first solution, so its order matters. The cubes along a solution
//! are nearer to the goal than others, and so they were more often kept in the iteration before.
//! So in a deep search the root's children are all the *prefixes* of some turns. Each is credited
//! with the nodes that are kept deep under it, and the next iteration takes the richest first.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::node::Node;
use crate::TurnMetric;

/// What a kept node is worth, from the table's top distance down. Most at the top are kept in error.
const CREDITS: [u32; 3] = [1, 5, 8];

/// The steps in a prefix. There are 43,254 prefixes of face turns, and 93,840 of quarter turns.
pub(super) fn length(metric: TurnMetric) -> usize {
    match metric {
        TurnMetric::Half => 4,
        TurnMetric::Quarter => 5,
    }
}

#[derive(Debug)]
pub(super) struct Prefixes {
    /// The tree of steps, a layer for each. The last layer's nodes are the prefixes.
    layers: Vec<Vec<Node>>,
    credits: Vec<AtomicU32>,
}

impl Prefixes {
    /// `layers` begins with the root's children.
    pub(super) fn new(mut layers: Vec<Vec<Node>>) -> Self {
        let prefixes = layers.last_mut().map_or(&mut [][..], Vec::as_mut_slice);
        prefixes.iter_mut().zip(0..).for_each(|(node, number)| node.prefix = number);
        Self { credits: prefixes.iter().map(|_| AtomicU32::new(0)).collect(), layers }
    }

    /// The nodes that it takes to make them.
    pub(super) fn node_count(&self) -> usize {
        self.layers.iter().map(Vec::len).sum()
    }

    /// Replaces `children` with the prefixes, as children of the root, the richest first.
    pub(super) fn list(&self, children: &mut Vec<Node>) {
        let credits = self.credits.iter().map(|credit| Reverse(credit.load(Relaxed)));
        let mut order: Vec<_> = credits.zip(0u32..).collect();
        order.sort_unstable();
        let prefixes = &self.layers[self.layers.len() - 1];
        children.clear();
        children.extend(order.iter().map(|&(_, it)| Node { parent: 0, ..prefixes[it as usize] }));
    }

    /// Credits the prefix of each of `nodes`, which were kept this far `below_top`. A race may lose
    /// some credit, which does no harm.
    #[inline]
    pub(super) fn credit(&self, nodes: &[Node], below_top: u8) {
        let amount = CREDITS[usize::from(below_top).min(CREDITS.len() - 1)];
        for node in nodes {
            let credit = &self.credits[node.prefix as usize];
            credit.store(credit.load(Relaxed).saturating_add(amount), Relaxed);
        }
    }

    /// The nodes from the root's child down to the prefix of this `number`.
    pub(super) fn path_to(&self, number: u32) -> Vec<&Node> {
        let mut index = number;
        let upwards = self.layers.iter().rev().map(|layer| {
            let node = &layer[index as usize];
            index = node.parent;
            node
        });
        let mut nodes: Vec<_> = upwards.collect();
        nodes.reverse();
        nodes
    }
}
