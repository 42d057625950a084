//! The states that a search has reached, with the cheapest known path to each.
//!
//! Textbook A* has one hash map from a state to its parent and cost. When such a map doubles, it
//! needs three times its memory and stops the search for seconds, so no limit could be kept. Here
//! the map is split in two, and both halves grow in small pieces:
//!
//! - the [nodes](super::node) sit in chunks of a fixed size, in the order that they came;
//! - the [index](super::index) leads from a state's hash to its node's number.
//!
//! Everything else, such as a queue entry or a child's link, names a node by that number.

use std::hash::Hash;
use std::mem;

use rustc_hash::FxHashMap;
use taquin_core::{Cost, Meter, StateSpace, Stop, freeing, parallel, prefetch};

use super::index::Index;
use super::node::{ID_LIMIT, Id, Link, Node, START};
use crate::key::Key;
use crate::outcome::{Outcome, Solution};

const NODES_PER_CHUNK: usize = 1 << 12;
/// So many chunks take a few milliseconds to free.
const QUICKLY_FREED_CHUNKS: usize = 16;
/// Some numbers stay spare, so that no one expansion can use them up.
const MOST_NODES: usize = ID_LIMIT as usize / 8 * 7;
/// Memory is counted for this many nodes at a time, so that the meter is seldom troubled.
const NODES_PER_COUNT: usize = 16;

/// Few lookups read more lines of the index than this.
const LINES_OF_A_LOOKUP: usize = 4;
/// Where many loads are under way at once, a line that is seldom read only holds up the others.
const LINES_IN_A_GROUP: usize = 2;

/// How a search ended: at a goal, with nothing open, or at a limit.
pub(crate) type Ending = Result<Option<Id>, Stop>;

pub(crate) struct Store<S, M> {
    chunks: Vec<Vec<Node<S, M>>>,
    index: Index,
    /// The costs that do not fit in their nodes.
    large_costs: FxHashMap<Id, Cost>,
    len: usize,
    /// A node's size, with what its state owns on the heap.
    node_bytes: usize,
}

/// Nodes, one at a time.
impl<S: Eq + Hash + Clone, M: Copy> Store<S, M> {
    /// A store whose node [`START`] is `start`.
    pub(crate) fn new<P: StateSpace<State = S, Move = M>>(space: &P, start: &S) -> Self {
        let mut store = Self {
            chunks: Vec::new(),
            index: Index::new(),
            large_costs: FxHashMap::default(),
            len: 0,
            node_bytes: size_of::<Node<S, M>>() + space.heap_bytes(start),
        };
        store.insert(Key::of(start), start.clone(), START, None, 0);
        store
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    fn node(&self, id: Id) -> &Node<S, M> {
        &self.chunks[id as usize / NODES_PER_CHUNK][id as usize % NODES_PER_CHUNK]
    }

    #[inline]
    pub(crate) fn state(&self, id: Id) -> &S {
        &self.node(id).0
    }

    #[inline]
    fn link(&self, id: Id) -> &Link<M> {
        &self.node(id).1
    }

    #[inline]
    fn link_mut(&mut self, id: Id) -> &mut Link<M> {
        &mut self.chunks[id as usize / NODES_PER_CHUNK][id as usize % NODES_PER_CHUNK].1
    }

    /// The cost of a node's path.
    #[inline]
    pub(crate) fn cost(&self, id: Id) -> Cost {
        self.link(id).cost().unwrap_or_else(|| self.large_cost(id))
    }

    #[cold]
    fn large_cost(&self, id: Id) -> Cost {
        self.large_costs[&id]
    }

    /// The node of `state`, whose key is `key`.
    #[inline]
    pub(crate) fn find(&self, key: Key, state: &S) -> Option<Id> {
        self.index.find(key, |id| self.state(id) == state)
    }

    pub(crate) fn id_of(&self, state: &S) -> Option<Id> {
        self.find(Key::of(state), state)
    }

    /// The first node that [`find`](Self::find) would compare with, without reading that node.
    /// If there is none, the state is new.
    #[inline]
    pub(crate) fn probable_match(&self, key: Key) -> Option<Id> {
        self.index.find(key, |_| true)
    }

    /// Starts to load the part of the index that [`find`](Self::find) will read.
    #[inline]
    pub(crate) fn prefetch_key(&self, key: Key) {
        self.index.prefetch(key, LINES_OF_A_LOOKUP);
    }

    /// The same for one of dozens of keys in a row.
    #[inline]
    pub(crate) fn prefetch_key_of_group(&self, key: Key) {
        self.index.prefetch(key, LINES_IN_A_GROUP);
    }

    #[inline]
    pub(crate) fn prefetch_node(&self, id: Id) {
        // A node may lie across two cache lines.
        let node = std::ptr::from_ref(self.node(id));
        prefetch(node);
        prefetch(node.wrapping_add(1).cast::<u8>().wrapping_sub(1));
    }

    /// Adds a state that [`find`](Self::find) did not find, as an open node.
    #[inline]
    pub(crate) fn insert(
        &mut self,
        key: Key,
        state: S,
        parent: Id,
        last: Option<M>,
        cost: Cost,
    ) -> Id {
        self.index.insert(key, self.len as Id);
        self.push(state, parent, last, cost)
    }

    /// The node that `state` has already, or else `Err` with a new one, which is open and has this path.
    #[inline]
    pub(crate) fn find_or_insert(
        &mut self,
        key: Key,
        state: &S,
        parent: Id,
        mv: M,
        cost: Cost,
    ) -> Result<Id, Id> {
        let Self { chunks, index, len, .. } = self;
        let has_state = |id: Id| {
            chunks[id as usize / NODES_PER_CHUNK][id as usize % NODES_PER_CHUNK].0 == *state
        };
        index
            .find_or_insert(key, has_state, *len as Id)
            .ok_or_else(|| self.push(state.clone(), parent, Some(mv), cost))
    }

    /// Adds the node that the index has just been told of.
    #[inline]
    fn push(&mut self, state: S, parent: Id, last: Option<M>, cost: Cost) -> Id {
        let id = self.len as Id;
        let chunk = self.len / NODES_PER_CHUNK;
        if chunk == self.chunks.len() {
            // The first chunk grows as it fills, so that a small search stays small.
            self.chunks.push(Vec::with_capacity(if chunk == 0 { 0 } else { NODES_PER_CHUNK }));
        }
        let link = self.open_link(id, parent, last, cost);
        self.chunks[chunk].push((state, link));
        self.len += 1;
        id
    }

    /// Adds `state` as a child of `parent`, unless it is already here.
    #[inline]
    pub(crate) fn insert_new(&mut self, state: S, parent: Id, mv: M, cost: Cost) -> Option<Id> {
        let key = Key::of(&state);
        self.find(key, &state).is_none().then(|| self.insert(key, state, parent, Some(mv), cost))
    }

    /// Records how a node is reached, and opens it.
    #[inline]
    pub(crate) fn set_path(&mut self, id: Id, parent: Id, last: Option<M>, cost: Cost) {
        *self.link_mut(id) = self.open_link(id, parent, last, cost);
    }

    /// A link for the node `id`. A cost that does not fit in it is put aside.
    #[inline]
    fn open_link(&mut self, id: Id, parent: Id, last: Option<M>, cost: Cost) -> Link<M> {
        let link = Link::open(parent, last, cost);
        if link.cost().is_none() {
            self.large_costs.insert(id, cost);
        }
        link
    }

    /// Closes a node, and says whether it was open.
    #[inline]
    pub(crate) fn close(&mut self, id: Id) -> bool {
        self.link_mut(id).close()
    }

    #[inline]
    pub(crate) fn is_closed(&self, id: Id) -> bool {
        self.link(id).is_closed()
    }

    /// A node's parent, and the move from it.
    #[inline]
    pub(crate) fn last_step(&self, id: Id) -> (Id, Option<M>) {
        (self.link(id).parent(), self.link(id).last)
    }
}

/// Steps and paths.
impl<S: Eq + Hash + Clone, M: Copy> Store<S, M> {
    /// The moves of a node, less the one straight back, each with its child and that child's cost.
    #[inline]
    pub(crate) fn children<P>(&self, space: &P, id: Id) -> impl Iterator<Item = (M, S, Cost)>
    where
        P: StateSpace<State = S, Move = M>,
    {
        let (state, link) = self.node(id);
        let cost = self.cost(id);
        let goes_onward = |&mv: &M| link.last.is_none_or(|last| !space.undoes(last, mv));
        space
            .moves(state)
            .filter(goes_onward)
            .map(move |mv| (mv, space.child(state, mv), cost.saturating_add(space.cost(state, mv))))
    }

    /// The path to a node. An ancestor may have become cheaper since, so the cost is added anew.
    pub(crate) fn solution<P>(&self, space: &P, mut id: Id) -> Solution<M>
    where
        P: StateSpace<State = S, Move = M>,
    {
        let mut moves = Vec::new();
        let mut cost: Cost = 0;
        while let (parent, Some(mv)) = self.last_step(id) {
            id = parent;
            cost = cost.saturating_add(space.cost(self.state(id), mv));
            moves.push(mv);
        }
        moves.reverse();
        Solution::new(moves, cost)
    }

    /// The outcome of a search. Its `bound` and its dead ends can be trusted only if its heuristic
    /// `is_admissible`.
    #[cold]
    pub(crate) fn outcome(
        &self,
        space: &impl StateSpace<State = S, Move = M>,
        ended: Ending,
        bound: Cost,
        is_admissible: bool,
        meter: &Meter<'_>,
    ) -> Outcome<M> {
        let bound = if is_admissible { bound } else { 0 };
        let is_all_closed = || self.chunks.iter().flatten().all(|(_, link)| link.is_closed());
        let counters = meter.counters();
        match ended {
            Ok(Some(goal)) => Outcome::solved(self.solution(space, goal), bound, counters),
            Ok(None) if is_admissible || is_all_closed() => Outcome::exhausted(counters),
            Ok(None) => Outcome::stopped(Stop::GaveUp, bound, counters),
            Err(stop) => Outcome::stopped(stop, bound, counters),
        }
    }
}

/// Limits and memory.
impl<S, M: Copy> Store<S, M> {
    /// Counts an expansion, and checks the limits with `other_bytes` held beside the store.
    #[inline]
    pub(crate) fn count_expansion(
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
    pub(crate) fn hold(&self, meter: &mut Meter<'_>, other_bytes: usize) -> Result<(), Stop> {
        self.check_room()?;
        meter.hold(self.bytes() + other_bytes)
    }

    /// Checks that there are numbers left for more nodes.
    #[inline]
    pub(crate) fn check_room(&self) -> Result<(), Stop> {
        if self.len > MOST_NODES { Err(Stop::Memory) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        let nodes_rounded_up = self.len | (NODES_PER_COUNT - 1);
        // Twice, for the old and the new table while the map grows.
        let large_cost_bytes = 2 * self.large_costs.capacity() * size_of::<(Id, Cost)>();
        nodes_rounded_up * self.node_bytes + self.index.bytes() + large_cost_bytes
    }

    /// Ends a search with `outcome`. Freeing takes up to a tenth as long as the search did, which
    /// is too long for one whose caller will wait no more.
    pub(crate) fn end<P>(mut self, space: &P, outcome: Outcome<M>) -> Outcome<M>
    where
        P: StateSpace<State = S, Move = M>,
    {
        if matches!(outcome.stop(), Some(Stop::Time | Stop::Deadline | Stop::Cancelled)) {
            self.free_elsewhere(space);
        }
        outcome
    }

    /// Leaves the bulk of a large store to another thread. The store is then fit only to drop.
    pub(crate) fn free_elsewhere<P: StateSpace<State = S, Move = M>>(&mut self, space: &P) {
        if self.chunks.len() > QUICKLY_FREED_CHUNKS {
            parallel::drop_elsewhere(mem::replace(&mut self.index, Index::new()));
            freeing::drop_states_elsewhere(mem::take(&mut self.chunks), space.sendable());
        }
    }
}
