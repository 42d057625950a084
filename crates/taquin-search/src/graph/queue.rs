//! A queue of open nodes, for searches that order the same nodes in several ways.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use taquin_core::{Cost, DEAD_END, Meter, Stop};

use super::node::Id;
use super::store::Store;

/// How often work that goes through open nodes, but expands none, looks at the limits.
pub(crate) const NODES_BETWEEN_CHECKS: Id = 1024;

/// Gives the least key first and, among equals, the latest node.
///
/// Nothing is removed when a node is closed or gets a cheaper path. Its entry goes stale, and is
/// dropped when it comes to the front.
#[derive(Default)]
pub(crate) struct Queue<K: Ord>(BinaryHeap<(Reverse<K>, Id, Cost)>);

impl<K: Ord + Copy> Queue<K> {
    /// Adds the node `id`, whose path costs `cost`.
    pub(crate) fn push(&mut self, key: K, id: Id, cost: Cost) {
        if self.0.len() == self.0.capacity() {
            // Doubling could overshoot a memory limit by as much again.
            self.0.reserve_exact(16 + self.0.len() / 8);
        }
        self.0.push((Reverse(key), id, cost));
    }

    /// The first node that is still open, with its key.
    pub(crate) fn peek<S: Eq + Hash + Clone, M: Copy>(
        &mut self,
        store: &Store<S, M>,
    ) -> Option<(K, Id)> {
        loop {
            let &(Reverse(key), id, cost) = self.0.peek()?;
            if !store.is_closed(id) && store.cost(id) == cost && cost != DEAD_END {
                return Some((key, id));
            }
            self.0.pop();
        }
    }

    /// Removes the first open node, if its key `is_wanted`.
    pub(crate) fn pop_if<S: Eq + Hash + Clone, M: Copy>(
        &mut self,
        store: &Store<S, M>,
        is_wanted: impl FnOnce(K) -> bool,
    ) -> Option<(K, Id)> {
        let first = self.peek(store).filter(|&(key, _)| is_wanted(key))?;
        self.0.pop();
        Some(first)
    }

    /// Hands the first open nodes to `receive`, while their key `is_wanted`. There may be millions.
    pub(crate) fn pop_while<S: Eq + Hash + Clone, M: Copy>(
        &mut self,
        store: &Store<S, M>,
        meter: &mut Meter<'_>,
        is_wanted: impl Fn(K) -> bool,
        mut receive: impl FnMut(K, Id),
    ) -> Result<(), Stop> {
        loop {
            for _ in 0..NODES_BETWEEN_CHECKS {
                let Some((key, id)) = self.pop_if(store, &is_wanted) else { return Ok(()) };
                receive(key, id);
            }
            meter.check()?;
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<(K, Id, Cost)>()
    }
}
