//! The states that a search has reached, with the cheapest known path to each.
//!
//! Nodes sit in chunks and the index in many small hash tables. So memory grows in small pieces,
//! and no single step of growth takes long.

use std::hash::Hash;

use hashbrown::HashTable;
use rustc_hash::FxHashMap;
use taquin_core::{Cost, Meter, StateSpace, Stop};

use crate::Solution;
use crate::key::{Key, SHARDS};

const CHUNK: usize = 1 << 12;
/// Stands for a cost that is too large for a node, and is kept beside it.
const LARGE: u32 = u32::MAX;

pub(super) type Id = u32;

pub(super) struct Node<S, M> {
    pub(super) state: S,
    pub(super) last: Option<M>,
    pub(super) closed: bool,
    parent: Id,
    cost: u32,
}

pub(super) struct Store<S, M> {
    chunks: Vec<Vec<Node<S, M>>>,
    shards: Vec<HashTable<Id>>,
    large_costs: FxHashMap<Id, Cost>,
    len: usize,
    node_bytes: usize,
    index_bytes: usize,
}

impl<S: Eq + Hash + Clone, M: Copy> Store<S, M> {
    /// A store whose node 0 is `start`.
    pub(super) fn new<P: StateSpace<State = S, Move = M>>(space: &P, start: &S) -> Self {
        let mut store = Self {
            chunks: Vec::new(),
            shards: (0..SHARDS).map(|_| HashTable::new()).collect(),
            large_costs: FxHashMap::default(),
            len: 0,
            node_bytes: size_of::<Node<S, M>>() + space.heap_bytes(start),
            index_bytes: SHARDS * size_of::<HashTable<Id>>(),
        };
        store.insert(Key::of(start), start.clone(), 0, None, 0);
        store
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn node(&self, id: Id) -> &Node<S, M> {
        &self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }

    #[inline]
    pub(super) fn node_mut(&mut self, id: Id) -> &mut Node<S, M> {
        &mut self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }

    #[inline]
    pub(super) fn cost(&self, id: Id) -> Cost {
        match self.node(id).cost {
            LARGE => self.large_costs[&id],
            cost => cost.into(),
        }
    }

    #[inline]
    pub(super) fn find(&self, key: Key, state: &S) -> Option<Id> {
        self.shards[key.shard()].find(key.0, |&id| self.node(id).state == *state).copied()
    }

    /// Adds a state that [`find`](Self::find) did not find.
    #[inline]
    pub(super) fn insert(
        &mut self,
        key: Key,
        state: S,
        parent: Id,
        last: Option<M>,
        cost: Cost,
    ) -> Id {
        let (id, chunk) = (self.len as Id, self.len / CHUNK);
        if chunk == self.chunks.len() {
            self.chunks.push(Vec::with_capacity(if chunk == 0 { 0 } else { CHUNK }));
        }
        self.chunks[chunk].push(Node { state, last, closed: false, parent, cost: 0 });
        self.len += 1;
        self.set_path(id, parent, last, cost);
        let (chunks, shard) = (&self.chunks, &mut self.shards[key.shard()]);
        let rehash = |&id: &Id| Key::of(&chunks[id as usize / CHUNK][id as usize % CHUNK].state).0;
        if shard.len() == shard.capacity() {
            self.index_bytes -= shard.allocation_size();
            shard.reserve(1, rehash);
            self.index_bytes += shard.allocation_size();
        }
        shard.insert_unique(key.0, id, rehash);
        id
    }

    /// Adds `state` as a child of `parent`, unless it is already here.
    #[inline]
    pub(super) fn insert_new(&mut self, state: S, parent: Id, mv: M, cost: Cost) -> Option<Id> {
        let key = Key::of(&state);
        self.find(key, &state).is_none().then(|| self.insert(key, state, parent, Some(mv), cost))
    }

    /// Records how a node is reached, and opens it.
    #[inline]
    pub(super) fn set_path(&mut self, id: Id, parent: Id, last: Option<M>, cost: Cost) {
        let small = u32::try_from(cost).unwrap_or(LARGE);
        if small == LARGE {
            self.large_costs.insert(id, cost);
        }
        let node = self.node_mut(id);
        (node.parent, node.last, node.cost, node.closed) = (parent, last, small, false);
    }

    /// The moves of a node, less the one straight back, each with its child and that child's cost.
    #[inline]
    pub(super) fn children<P>(&self, space: &P, id: Id) -> impl Iterator<Item = (M, S, Cost)>
    where
        P: StateSpace<State = S, Move = M>,
    {
        let (Node { state, last, .. }, cost) = (self.node(id), self.cost(id));
        let onward =
            space.moves(state).filter(|&mv| last.is_none_or(|last| !space.undoes(last, mv)));
        onward
            .map(move |mv| (mv, space.child(state, mv), cost.saturating_add(space.cost(state, mv))))
    }

    /// Counts an expansion, and checks the limits with `other_bytes` held beside the store.
    #[inline]
    pub(super) fn account(
        &self,
        meter: &mut Meter<'_>,
        generated: usize,
        other_bytes: usize,
    ) -> Result<(), Stop> {
        meter.count(1, generated as u64)?;
        self.hold(meter, other_bytes)
    }

    /// Checks the memory limit with `other_bytes` held beside the store.
    #[inline]
    pub(super) fn hold(&self, meter: &mut Meter<'_>, other_bytes: usize) -> Result<(), Stop> {
        // Half of the ids stay spare, so that no one expansion can use them up.
        if self.len > Id::MAX as usize / 2 {
            return Err(Stop::Memory);
        }
        let large_bytes = self.large_costs.capacity() * 2 * size_of::<(Id, Cost)>();
        meter.hold(self.len * self.node_bytes + self.index_bytes + large_bytes + other_bytes)
    }

    /// The path to a node. An ancestor may have become cheaper since, so the cost is added anew.
    pub(super) fn solution<P: StateSpace<State = S, Move = M>>(
        &self,
        space: &P,
        id: Id,
    ) -> Solution<M> {
        let (mut moves, mut cost, mut node) = (Vec::new(), 0u64, self.node(id));
        while let Some(mv) = node.last {
            node = self.node(node.parent);
            cost = cost.saturating_add(space.cost(&node.state, mv));
            moves.push(mv);
        }
        moves.reverse();
        Solution::new(moves, cost)
    }
}
