//! Depth-first search in batches: expand a slice of one layer into the next, and descend.
//!
//! The stack is explicit, so a walk can pause after any batch, or give part of its work away.
//!
//! ```text
//! frontier   . . . . [a b c]            the job's nodes, in a layer that all threads share
//! level 0    x x x x x x p p p p        x is expanded, p is pending
//! level 1    x x x p p                  the children of level 0's last batch
//! ```

use std::ops::Range;

use rustc_hash::FxHashMap;
use taquin_core::processor::IS_BARE;
use taquin_core::{Expansion, Meter};

use super::jobs::{Job, Member, Path};
use super::pass::{Findings, Pass};
use super::stack::{Node, Sizes, Stack};

/// A small tree is searched in batches of down to a quarter of the kernel's size. That keeps the
/// search close to depth-first, so that it stops soon after the first solution comes within reach.
const NODES_PER_BATCH_SLOT: u64 = 512;
/// A job is split only after this many nodes, since most jobs end sooner than a split pays.
const SPLIT_AFTER: u64 = 32_000;
/// Each path costs its taker a walk down from the start, so a split gives few.
const MOST_PATHS_PER_SPLIT: usize = 32;

/// The size of equal batches of so many `nodes`. A small remainder would start a whole chain of small ones.
#[inline]
pub(crate) fn equal_batch(nodes: usize, most: usize) -> usize {
    if nodes <= most { nodes } else { nodes.div_ceil(nodes.div_ceil(most)) }
}

/// What a walker knows of one layer of its stack.
#[derive(Default)]
struct Level {
    /// The nodes that are still to be expanded.
    pending: Range<usize>,
    most_nodes: usize,
}

/// The start and its children. There may be tens of thousands, and a saved search has a path for
/// each, so they are made once and found by name.
struct Root {
    start: Expansion,
    children: Expansion,
    places: FxHashMap<u32, usize>,
}

/// One thread's job. Every call must be given the same stack, whose layers keep their memory from
/// job to job.
// Walkers lie side by side, and must share no cache line.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Walker {
    /// The number of layers above level 0. It is 0 if the job is a path: the levels then begin with
    /// the start.
    shared: usize,
    /// The job's nodes of the frontier that are still to be expanded.
    frontier: Range<usize>,
    levels: Vec<Level>,
    /// The number of levels in use; the children of the last go into the next.
    used: usize,
    /// Present while the first two levels hold the start and its children for the next path.
    root: Option<Root>,
    bytes: usize,
}

impl Walker {
    /// To be called before it joins what may be another pass.
    pub(super) fn forget_root(&mut self) {
        self.root = None;
    }

    /// Whether its job is unfinished.
    pub(super) fn is_busy(&self) -> bool {
        self.used > 0 || !self.frontier.is_empty()
    }

    /// Takes on `job`, when it is not busy. The frontier is the last of `shared` layers.
    pub(super) fn begin<M>(
        &mut self,
        stack: &mut dyn Stack<M>,
        pass: &Pass,
        shared: usize,
        job: Job,
        found: &mut Findings<M>,
    ) {
        match job {
            Job::Frontier(nodes) => (self.shared, self.frontier, self.root) = (shared, nodes, None),
            Job::Path(path) => match self.retrace(stack, pass, &path) {
                (Some(node), expansion) if node >= expansion.goals => {
                    self.levels[path.len()].pending = node..node + 1;
                    self.used = path.len() + 1;
                }
                // A heuristic whose estimates vary, as a random one's do, has cut the path off this time.
                (_, expansion) => found.next_bound = found.next_bound.min(expansion.next_bound),
            },
        }
    }

    /// Makes the nodes along `path` again. Returns the place of the last, unless it was cut off, and
    /// the latest expansion. They were counted when they were first made.
    fn retrace<M>(
        &mut self,
        stack: &mut dyn Stack<M>,
        pass: &Pass,
        path: &Path,
    ) -> (Option<usize>, Expansion) {
        self.shared = 0;
        self.reserve_level(path.len(), stack.sizes().layer_bytes);
        let mut root = self.root.take();
        let start = root.as_ref().map_or_else(|| stack.plant(pass.bound), |root| root.start);
        let mut expansion = start;
        let mut node = (0..expansion.kept).next();
        for (depth, &name) in (1..).zip(path) {
            let Some(parent) = node.filter(|&node| node >= expansion.goals) else {
                return (None, expansion);
            };
            self.levels[depth - 1].pending = 0..0;
            let mut horizon = pass.horizon(depth);
            horizon.is_retracing = true;
            let known = root.take();
            expansion = match &known {
                Some(root) => root.children,
                None => stack.expand(0, parent..parent + 1, horizon),
            };
            let mut named = (0..expansion.kept).filter_map(|index| {
                Some((stack.step_name(Node { shared: 0, depth, index })?, index))
            });
            node = if depth == 1 {
                let make = || Root { start, children: expansion, places: named.collect() };
                self.root.insert(known.unwrap_or_else(make)).places.get(&name).copied()
            } else {
                named.find(|&(own, _)| own == name).map(|(_, child)| child)
            };
        }
        (node, expansion)
    }

    /// Whether each of `paths` leads to a node within the bound. `stack` must be unused.
    pub(super) fn reaches<M>(stack: &mut dyn Stack<M>, pass: &Pass, paths: &[Path]) -> bool {
        let mut walker = Self::default();
        paths.iter().all(|path| walker.retrace(stack, pass, path).0.is_some())
    }

    /// The solutions at the ends of `goals`, or `None` if one is no solution within the bound.
    /// `stack` must be unused.
    pub(super) fn solutions<M>(
        stack: &mut dyn Stack<M>,
        pass: &Pass,
        goals: &[Path],
    ) -> Option<Findings<M>> {
        let mut walker = Self::default();
        let mut found = Findings::default();
        for path in goals {
            let (node, expansion) = walker.retrace(stack, pass, path);
            let index = node.filter(|&node| node < expansion.goals)?;
            stack.note_solution(Node { shared: 0, depth: path.len(), index }, &mut found);
        }
        Some(found)
    }

    #[inline]
    fn reserve_level(&mut self, level: usize, layer_bytes: usize) {
        while self.levels.len() <= level {
            self.levels.push(Level::default());
            self.bytes += 2 * (size_of::<Level>() + layer_bytes);
        }
    }

    /// Works until its job is done, and splits it whenever another thread is idle. Returns false if
    /// any thread has halted the pass.
    pub(super) fn finish_job<M>(
        &mut self,
        stack: &mut dyn Stack<M>,
        pass: &Pass,
        queue: &Member<'_>,
        meter: &mut Meter<'_>,
        found: &mut Findings<M>,
    ) -> bool {
        while self.is_busy() && !queue.is_closed() {
            self.walk(stack, pass, queue, meter, found);
            if found.halt(pass) {
                queue.close();
            } else if !IS_BARE
                && queue.is_wanted()
                && let Some(jobs) = self.split(stack)
            {
                queue.give(jobs);
            }
        }
        !queue.is_closed()
    }

    /// Works until the job is done, the pass must halt, or a split is due.
    fn walk<M>(
        &mut self,
        stack: &mut dyn Stack<M>,
        pass: &Pass,
        queue: &Member<'_>,
        meter: &mut Meter<'_>,
        found: &mut Findings<M>,
    ) {
        let Sizes { batch, node_bytes, layer_bytes } = stack.sizes();
        let largest = batch.max(1) as u64;
        let batch_size = (pass.expected_nodes / NODES_PER_BATCH_SLOT)
            .clamp(largest.div_ceil(4), largest) as usize;
        let mut generated = 0;
        while !(found.halt(pass)
            || queue.is_closed()
            || (generated >= SPLIT_AFTER && queue.is_wanted()))
        {
            self.reserve_level(self.used, layer_bytes);
            let pending = loop {
                match self.used.checked_sub(1) {
                    Some(last) if self.levels[last].pending.is_empty() => self.used = last,
                    Some(last) => break &mut self.levels[last].pending,
                    None if self.frontier.is_empty() => return,
                    None => break &mut self.frontier,
                }
            };
            let taken = equal_batch(pending.len(), batch_size);
            let batch = pending.start..pending.start + taken;
            pending.start = batch.end;

            let depth = self.shared + self.used;
            let expansion = stack.expand(self.shared, batch, pass.horizon(depth));
            if expansion.stop.is_some() {
                // Its children are not the real ones, so the batch stays pending, as a bookmark must have it.
                pending.start -= taken;
                found.stop = expansion.stop;
                return;
            }
            if expansion.kept > batch_size && pass.orders(depth, &expansion) {
                stack.order(
                    self.shared,
                    depth,
                    expansion.kept,
                    equal_batch(expansion.kept, batch_size),
                );
            }
            let level = &mut self.levels[self.used];
            level.pending = expansion.goals..expansion.kept;
            self.used += 1;
            generated += expansion.generated;

            // A kernel may make room for every child before it drops some.
            let written = expansion.kept.max(expansion.generated as usize);
            self.bytes += written.saturating_sub(level.most_nodes) * node_bytes;
            level.most_nodes = level.most_nodes.max(written);

            stack.note((self.shared, depth), expansion, pass, found);
            let counted = meter.count(taken as u64, expansion.generated);
            found.stop = counted.and_then(|()| meter.hold(self.bytes + found.bytes)).err();
        }
    }

    /// Gives away some of the pending nodes that are nearest to the start, since their subtrees
    /// are the largest. It keeps its deepest level, so it is never left with nothing.
    pub(super) fn split<M>(&mut self, stack: &dyn Stack<M>) -> Option<Vec<Job>> {
        let deepest = self.used.checked_sub(1)?;
        if !self.frontier.is_empty() {
            let given = self.frontier.start + self.frontier.len() / 2..self.frontier.end;
            self.frontier.end = given.start;
            return Some(vec![Job::Frontier(given)]);
        }
        let level = self.levels[..deepest].iter().position(|level| !level.pending.is_empty())?;
        let (shared, pending) = (self.shared, &mut self.levels[level].pending);
        let first_given = pending.end - pending.len().div_ceil(2).min(MOST_PATHS_PER_SPLIT);
        let mut jobs = Vec::new();
        for index in first_given..pending.end {
            jobs.push(Job::Path(stack.path(Node { shared, depth: shared + level, index })?));
        }
        pending.end = first_given;
        Some(jobs)
    }

    /// The nodes of its job that are still to be expanded, deepest first.
    pub(super) fn pending(&self) -> Vec<Node> {
        let shared = self.shared;
        let mut nodes = Vec::new();
        for (level, Level { pending, .. }) in self.levels[..self.used].iter().enumerate().rev() {
            let depth = shared + level;
            nodes.extend(pending.clone().map(|index| Node { shared, depth, index }));
        }
        nodes.extend(self.frontier.clone().map(|index| Node { shared, depth: shared - 1, index }));
        nodes
    }
}
