//! The nodes under way: a layer for each depth, which holds the children of one batch of the layer before.
//!
//! All lie in one list, and are found by state through chains of nodes with like hashes. A chain runs from
//! its newest node to its oldest, so the node that leaves the stack is always at the head of its own.

use std::ops::Range;

use taquin_core::{Cost, Estimate, StateSpace};

use crate::driver::equal_batch;

/// The end of a chain, and the start's parent.
pub(super) const NONE: usize = usize::MAX;

pub(super) struct Node<P: StateSpace, Memo> {
    pub(super) state: P::State,
    pub(super) hash: u32,
    pub(super) cost: Cost,
    pub(super) estimate: Estimate<Memo>,
    /// `None` for the start.
    pub(super) last: Option<P::Move>,
    pub(super) parent: usize,
}

/// A node, and what the stack knows of it.
pub(super) struct Slot<P: StateSpace, Memo> {
    pub(super) node: Node<P, Memo>,
    /// The nodes that have left the stack from below it.
    pub(super) subtree: u16,
    /// Whether a cheaper path to its state has come since, so that it need not be expanded.
    pub(super) is_superseded: bool,
    next_in_chain: usize,
}

struct Layer {
    first: usize,
    /// Its nodes from here on wait to be expanded.
    waiting: usize,
}

pub(super) struct Stack<'a, P: StateSpace, Memo> {
    space: &'a P,
    slots: Vec<Slot<P, Memo>>,
    layers: Vec<Layer>,
    /// The newest node of each chain. Their number is a power of two.
    heads: Vec<usize>,
    /// What the states own.
    heap_bytes: usize,
}

impl<'a, P: StateSpace, Memo> Stack<'a, P, Memo> {
    pub(super) fn new(space: &'a P) -> Self {
        Self { space, slots: Vec::new(), layers: Vec::new(), heads: vec![NONE], heap_bytes: 0 }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.layers.is_empty()
    }

    pub(super) fn bytes(&self) -> usize {
        let lists = size_of_val(&self.slots[..]) + size_of_val(&self.layers[..]);
        lists + size_of_val(&self.heads[..]) + self.heap_bytes
    }

    pub(super) fn slots(&self) -> &[Slot<P, Memo>] {
        &self.slots
    }

    /// The nodes of the top layer.
    pub(super) fn top(&self) -> &[Slot<P, Memo>] {
        &self.slots[self.layers.last().map_or(0, |layer| layer.first)..]
    }

    /// The places of up to `most` waiting nodes of the top layer, which then wait no more.
    pub(super) fn take_batch(&mut self, most: usize) -> Range<usize> {
        let Some(Layer { waiting, .. }) = self.layers.last_mut() else { return 0..0 };
        let first = *waiting;
        *waiting += equal_batch(self.slots.len() - first, most);
        first..*waiting
    }

    pub(super) fn open_layer(&mut self) {
        self.layers.push(Layer { first: self.slots.len(), waiting: self.slots.len() });
    }

    /// Whether a path to `state` that costs at most `cost` is under way.
    #[inline]
    pub(super) fn rules_out(&self, hash: u32, state: &P::State, cost: Cost) -> bool {
        self.find(hash, state).is_some_and(|place| self.slots[place].node.cost <= cost)
    }

    /// The newest node with `state`, which is also the cheapest.
    #[inline]
    fn find(&self, hash: u32, state: &P::State) -> Option<usize> {
        let mut place = self.heads[self.chain(hash)];
        loop {
            let Slot { node, next_in_chain, .. } = self.slots.get(place)?;
            if node.hash == hash && node.state == *state {
                return Some(place);
            }
            place = *next_in_chain;
        }
    }

    #[inline]
    fn chain(&self, hash: u32) -> usize {
        hash as usize & (self.heads.len() - 1)
    }

    /// Adds `node` to the top layer, unless the stack rules it out.
    #[inline]
    pub(super) fn push(&mut self, node: Node<P, Memo>) {
        if let Some(place) = self.find(node.hash, &node.state) {
            if self.slots[place].node.cost <= node.cost {
                return;
            }
            self.slots[place].is_superseded = true;
        }
        self.heap_bytes += self.space.heap_bytes(&node.state);
        self.slots.push(Slot { node, subtree: 0, is_superseded: false, next_in_chain: NONE });
        if self.slots.len() * 2 > self.heads.len() {
            self.heads = vec![NONE; self.heads.len() * 2];
            (0..self.slots.len()).for_each(|place| self.link(place));
        } else {
            self.link(self.slots.len() - 1);
        }
    }

    #[inline]
    fn link(&mut self, place: usize) {
        let chain = self.chain(self.slots[place].node.hash);
        self.slots[place].next_in_chain = std::mem::replace(&mut self.heads[chain], place);
    }

    /// Removes the top layer, and hands its nodes to `leave`.
    #[inline]
    pub(super) fn close_layer(&mut self, mut leave: impl FnMut(Slot<P, Memo>)) {
        let first = self.layers.pop().map_or(0, |layer| layer.first);
        while self.slots.len() > first
            && let Some(slot) = self.slots.pop()
        {
            let chain = self.chain(slot.node.hash);
            self.heads[chain] = slot.next_in_chain;
            self.heap_bytes -= self.space.heap_bytes(&slot.node.state);
            if let Some(parent) = self.slots.get_mut(slot.node.parent) {
                parent.subtree = parent.subtree.saturating_add(slot.subtree).saturating_add(1);
            }
            leave(slot);
        }
    }

    /// The moves from the start to `node`, whose parent is on the stack.
    pub(super) fn moves_to(&self, node: &Node<P, Memo>) -> Vec<P::Move> {
        let parent = |node: &&Node<P, Memo>| self.slots.get(node.parent).map(|slot| &slot.node);
        let path = std::iter::successors(Some(node), parent);
        let mut moves = Vec::from_iter(path.filter_map(|node| node.last));
        moves.reverse();
        moves
    }
}
