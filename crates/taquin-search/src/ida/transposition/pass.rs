//! A depth-first pass within a bound, a batch of parents at a time.

use std::ops::Range;

use taquin_core::{Batch, Cost, Heuristic, Meter, StateSpace, Stop};

use super::stack::{NONE, Node, Slot, Stack};
use super::table::Table;
use crate::driver::Findings;
use crate::key::Key;
use crate::outcome::Solution;

/// The parents of a batch take at most about this many bytes.
const BATCH_BYTES: usize = 16 << 10;
/// Under a memory limit, a batch takes at most this part of what the stack may still have.
const BATCHES_IN_LIMIT: usize = 128;

/// A child that waits for its bucket to load.
struct PrefetchedChild<P: StateSpace> {
    state: P::State,
    hash: u32,
    cost: Cost,
    mv: P::Move,
    parent: usize,
}

/// The pass under way, and the table that all passes share.
pub(super) struct TablePass<'a, P: StateSpace, H: Heuristic<P>> {
    space: &'a P,
    heuristic: &'a H,
    start: P::State,
    /// It is empty between passes.
    stack: Stack<'a, P, H::Memo>,
    table: Table<'a, P>,
    most_table_bytes: usize,
    /// The most that all but the table have taken at once.
    working_bytes: usize,
    children: Vec<PrefetchedChild<P>>,
    batch: Batch<P, H::Memo>,
    /// The hash and the parent of each child in `batch`.
    origins: Vec<(u32, usize)>,
    found: Findings<P::Move>,
}

fn saturated(bytes: u64) -> usize {
    bytes.try_into().unwrap_or(usize::MAX)
}

impl<'a, P: StateSpace, H: Heuristic<P>> TablePass<'a, P, H> {
    pub(super) fn new(space: &'a P, heuristic: &'a H, start: &P::State, table_bytes: u64) -> Self {
        Self {
            space,
            heuristic,
            start: start.clone(),
            stack: Stack::new(space),
            table: Table::new(space),
            most_table_bytes: saturated(table_bytes),
            working_bytes: 0,
            children: Vec::new(),
            batch: Batch::new(),
            origins: Vec::new(),
            found: Findings::default(),
        }
    }

    /// Searches within `bound` up to the first solution. After a stop, the next call goes on with the same pass.
    pub(super) fn run(
        &mut self,
        bound: Cost,
        memory_limit: Option<u64>,
        meter: &mut Meter<'_>,
    ) -> Result<Findings<P::Move>, Stop> {
        let limit = memory_limit.map_or(usize::MAX, saturated);
        if self.stack.is_empty() {
            self.plant(bound)?;
        }
        while !self.stack.is_empty() {
            let parents = self.stack.take_batch(self.batch_size(limit));
            if parents.is_empty() || !self.found.solutions.is_empty() {
                self.close_layer(limit, meter);
                continue;
            }
            let (expanded, generated) = self.make_children(parents);
            let admitted = self.admit_children(bound);
            let counted = meter.count(expanded, generated);
            admitted?;
            self.table.shrink_to(self.room(limit));
            let held = meter.hold(self.working_bytes + self.table.bytes());
            if self.found.solutions.is_empty() {
                counted.and(held)?;
            }
        }
        Ok(std::mem::take(&mut self.found))
    }

    pub(super) fn free_elsewhere(self) {
        self.table.free_elsewhere();
    }

    fn plant(&mut self, bound: Cost) -> Result<(), Stop> {
        let state = self.start.clone();
        let (hash, estimate) = (hash_of(&state), self.heuristic.evaluate(self.space, &state));
        self.heuristic.check_evaluations()?;
        self.table.begin_pass();
        self.stack.open_layer();
        let start = Node { state, hash, cost: 0, estimate, last: None, parent: NONE };
        admit(self.space, start, bound, &mut self.stack, &mut self.found);
        Ok(())
    }

    fn batch_size(&self, limit: usize) -> usize {
        let node_bytes = size_of::<Slot<P, H::Memo>>() + self.space.heap_bytes(&self.start);
        let wanted = self.heuristic.batching().parents_or(BATCH_BYTES / node_bytes);
        // Half of a limit is left for the table, and for paths that go on a node at a time.
        let spare = (limit / 2).saturating_sub(self.stack.bytes());
        wanted.min(spare / BATCHES_IN_LIMIT / node_bytes).max(1)
    }

    /// Returns the nodes that it expanded and generated.
    #[inline]
    fn make_children(&mut self, parents: Range<usize>) -> (u64, u64) {
        let Self { space, stack, table, children, .. } = self;
        let mut expanded = 0;
        let slots = stack.slots()[parents.clone()].iter().zip(parents);
        for (Slot { node, .. }, parent) in slots.filter(|(slot, _)| !slot.is_superseded) {
            expanded += 1;
            for mv in space.moves(&node.state) {
                if node.last.is_none_or(|last| !space.undoes(last, mv)) {
                    let state = space.child(&node.state, mv);
                    let hash = hash_of(&state);
                    table.prefetch(hash);
                    let cost = node.cost.saturating_add(space.cost(&node.state, mv));
                    children.push(PrefetchedChild { state, hash, cost, mv, parent });
                }
            }
        }
        (expanded, children.len() as u64)
    }

    /// Evaluates the children that are not ruled out, and makes a layer of those within `bound`.
    ///
    /// A child that is ruled out does not count as cut off. So once every state has been reached, there is no
    /// next bound.
    #[inline]
    fn admit_children(&mut self, bound: Cost) -> Result<(), Stop> {
        let Self { space, heuristic, stack, table, children, batch, origins, found, .. } = self;
        let children_bytes = size_of_val(&children[..]);
        for PrefetchedChild { state, hash, cost, mv, parent } in children.drain(..) {
            if stack.rules_out(hash, &state, cost) || table.rules_out(hash, &state, cost) {
                continue;
            }
            if origins.last().is_none_or(|&(_, last)| last != parent) {
                let node = &stack.slots()[parent].node;
                batch.add_parent(node.state.clone(), node.estimate);
            }
            batch.add_child(mv, state, cost);
            origins.push((hash, parent));
        }
        let batch_bytes = children_bytes + batch.bytes(space) + size_of_val(&origins[..]);
        batch.evaluate(space, *heuristic)?;
        stack.open_layer();
        for (child, (hash, parent)) in batch.drain().zip(origins.drain(..)) {
            let (cost, estimate, last) = (child.cost, child.estimate, Some(child.mv));
            let node = Node { state: child.state, hash, cost, estimate, last, parent };
            admit(*space, node, bound, stack, found);
        }
        self.working_bytes = self.working_bytes.max(self.stack.bytes() + batch_bytes);
        Ok(())
    }

    /// Moves the top layer to the table.
    #[inline]
    fn close_layer(&mut self, limit: usize, meter: &mut Meter<'_>) {
        if let Some((buckets, bytes)) = self.table.growth_within(self.room(limit)) {
            match meter.hold(self.working_bytes + bytes) {
                Ok(()) => self.table.resize(buckets),
                // The machine has no more to give.
                Err(_) => self.most_table_bytes = self.table.bytes(),
            }
        }
        let Self { stack, table, .. } = self;
        stack.top().iter().for_each(|slot| table.prefetch(slot.node.hash));
        stack.close_layer(|Slot { node, subtree, .. }| {
            table.record(node.hash, node.state, node.cost, subtree);
        });
    }

    /// The bytes that the table may take.
    fn room(&self, limit: usize) -> usize {
        self.most_table_bytes.min(limit.saturating_sub(self.working_bytes))
    }
}

#[inline]
fn hash_of(state: &impl std::hash::Hash) -> u32 {
    Key::of(state).fingerprint()
}

/// Cuts `node` off, or takes it as the solution, or puts it on the stack.
#[inline]
fn admit<P: StateSpace, Memo>(
    space: &P,
    node: Node<P, Memo>,
    bound: Cost,
    stack: &mut Stack<'_, P, Memo>,
    found: &mut Findings<P::Move>,
) {
    let total = node.cost.saturating_add(node.estimate.cost);
    if total > bound {
        found.next_bound = found.next_bound.min(total);
    } else if !space.is_goal(&node.state) {
        stack.push(node);
    } else if found.solutions.first().is_none_or(|best| node.cost < best.cost()) {
        found.solutions = vec![Solution::new(stack.moves_to(&node), node.cost)];
    }
}
