//! Depth-first search in batches: expand a slice of one layer into the next, and descend.
//!
//! The stack is explicit, so a walk can pause after any batch, or give part of its work away.
//!
//! ```text
//! trunk      . . . . [a b c]            the job's leaves; the trunk is shared
//! level 0    x x x x x x p p p p        x is expanded, p is pending
//! level 1    x x x p p                  the children of level 0's last batch
//! ```

use std::ops::Range;

use rustc_hash::FxHashMap;
use taquin_core::{Expansion, Horizon, Kernel, Meter};

use super::jobs::{Job, Path};
use super::pass::{Findings, Pass};
use super::tree;

/// A small tree is searched in batches of down to a quarter of the kernel's size. That keeps the
/// search close to depth-first, so that it stops soon after the first solution comes within reach.
const NODES_PER_BATCH_SLOT: u64 = 512;
/// Each path costs its taker a walk down from the start, so a split gives few.
const MOST_PATHS_PER_SPLIT: usize = 32;

/// What all the walkers of a pass look at.
pub(crate) struct Ground<'a, K: Kernel> {
    pub(crate) kernel: &'a K,
    pub(crate) pass: &'a Pass,
    pub(crate) trunk: &'a [K::Layer],
}

#[derive(Default)]
struct Level<L> {
    nodes: L,
    /// The nodes that are still to be expanded.
    pending: Range<usize>,
    most_nodes: usize,
}

/// The start and its children. There may be tens of thousands, and a saved search has a path for
/// each, so they are made once and found by name.
struct Opening {
    planted: Expansion,
    children: Expansion,
    places: FxHashMap<u32, usize>,
}

/// One thread's job and stack. The layers are kept between jobs, to keep their memory.
pub(crate) struct Walker<K: Kernel> {
    /// The trunk's leaves that are still to be expanded, or `None` if the job is a path. The
    /// levels then begin with the start.
    leaves: Option<Range<usize>>,
    levels: Vec<Level<K::Layer>>,
    /// The number of levels in use; the children of the last go into the next.
    used: usize,
    /// Present while the first two levels hold the start and its children for the next path.
    opening: Option<Opening>,
    scratch: K::Scratch,
    bytes: usize,
}

impl<K: Kernel> Walker<K> {
    pub(crate) fn new() -> Self {
        let scratch = K::Scratch::default();
        Self { leaves: None, levels: Vec::new(), used: 0, opening: None, scratch, bytes: 0 }
    }

    /// To be called before it joins what may be another pass.
    pub(crate) fn forget_opening(&mut self) {
        self.opening = None;
    }

    /// Whether its job is unfinished.
    pub(crate) fn is_busy(&self) -> bool {
        self.used > 0 || self.leaves.as_ref().is_some_and(|leaves| !leaves.is_empty())
    }

    /// Takes on `job`, when it is not busy.
    pub(crate) fn begin(
        &mut self,
        ground: &Ground<'_, K>,
        job: Job,
        found: &mut Findings<K::Move>,
    ) {
        match job {
            Job::Leaves(leaves) => {
                self.leaves = Some(leaves);
                self.forget_opening();
            }
            Job::Path(path) => self.descend(ground, &path, found),
        }
    }

    /// Makes the nodes along `path` again. Returns the place of the last, unless it was cut off, and
    /// the latest expansion. They were counted when they were first made.
    fn retrace(&mut self, kernel: &K, pass: &Pass, path: &Path) -> (Option<usize>, Expansion) {
        self.leaves = None;
        self.reserve_level(path.len());
        let mut opening = self.opening.take();
        let planted = match &opening {
            Some(opening) => opening.planted,
            None => kernel.plant(pass.bound, &mut self.levels[0].nodes),
        };
        let mut expansion = planted;
        let mut node = (0..expansion.kept).next();
        for (depth, &name) in (1..).zip(path) {
            let Some(parent) = node.filter(|&node| node >= expansion.goals) else {
                return (None, expansion);
            };
            let [above, level] = &mut self.levels[depth - 1..=depth] else { break };
            above.pending = 0..0;
            let mut horizon = Horizon::new(depth, pass.bound_at(depth));
            horizon.is_retracing = true;
            let known = opening.take();
            expansion = known.as_ref().map(|it| it.children).unwrap_or_else(|| {
                let batch = parent..parent + 1;
                kernel.expand(&above.nodes, batch, horizon, &mut level.nodes, &mut self.scratch)
            });
            let mut named = (0..expansion.kept).filter_map(|child| {
                Some((kernel.step_name(&above.nodes, &level.nodes, child)?, child))
            });
            node = if depth == 1 {
                let make = || Opening { planted, children: expansion, places: named.collect() };
                self.opening.insert(known.unwrap_or_else(make)).places.get(&name).copied()
            } else {
                named.find(|&(own, _)| own == name).map(|(_, child)| child)
            };
        }
        (node, expansion)
    }

    /// Leaves the node at the end of `path` pending.
    fn descend(&mut self, ground: &Ground<'_, K>, path: &Path, found: &mut Findings<K::Move>) {
        match self.retrace(ground.kernel, ground.pass, path) {
            (Some(node), expansion) if node >= expansion.goals => {
                self.levels[path.len()].pending = node..node + 1;
                self.used = path.len() + 1;
            }
            // A heuristic whose estimates vary, as a random one's do, has cut the path off this time.
            (_, expansion) => found.next_bound = found.next_bound.min(expansion.next_bound),
        }
    }

    /// Whether each of `paths` leads to a node within the bound.
    pub(crate) fn reaches(kernel: &K, pass: &Pass, paths: &[Path]) -> bool {
        let mut walker = Self::new();
        paths.iter().all(|path| walker.retrace(kernel, pass, path).0.is_some())
    }

    /// The solutions at the ends of `goals`, or `None` if one is no solution within the bound.
    pub(crate) fn solutions(kernel: &K, pass: &Pass, goals: &[Path]) -> Option<Findings<K::Move>> {
        let mut walker = Self::new();
        let mut found = Findings::default();
        for path in goals {
            let (node, expansion) = walker.retrace(kernel, pass, path);
            let goal = node.filter(|&node| node < expansion.goals)?;
            tree::add_solution(kernel, walker.layers(&[], path.len() + 1), goal, &mut found);
        }
        Some(found)
    }

    #[inline]
    fn reserve_level(&mut self, level: usize) {
        while self.levels.len() <= level {
            self.levels.push(Level::default());
            self.bytes += 2 * size_of::<Level<K::Layer>>();
        }
    }

    /// The part of the trunk that lies above the levels.
    fn above<'t>(&self, trunk: &'t [K::Layer]) -> &'t [K::Layer] {
        if self.leaves.is_some() { trunk } else { &[] }
    }

    /// Works until the job is done, the pass must halt, or `is_called_away` says so. That is told
    /// the nodes generated in this call.
    pub(crate) fn walk(
        &mut self,
        ground: &Ground<'_, K>,
        meter: &mut Meter<'_>,
        found: &mut Findings<K::Move>,
        is_called_away: impl Fn(u64) -> bool,
    ) {
        let Ground { kernel, pass, trunk } = *ground;
        let trunk = self.above(trunk);
        let largest = kernel.batch_size().max(1) as u64;
        let batch_size = (pass.expected_nodes / NODES_PER_BATCH_SLOT)
            .clamp(largest.div_ceil(4), largest) as usize;
        let node_bytes = kernel.node_bytes();
        let mut generated = 0;
        while !found.halt(pass) && !is_called_away(generated) {
            self.reserve_level(self.used);
            let (above, below) = self.levels.split_at_mut(self.used);
            let (parents, pending) = match (above.last_mut(), trunk.last(), &mut self.leaves) {
                (Some(level), ..) => (&level.nodes, &mut level.pending),
                (None, Some(layer), Some(leaves)) => (layer, leaves),
                _ => return,
            };
            if pending.start == pending.end {
                let Some(shallower) = self.used.checked_sub(1) else { return };
                self.used = shallower;
                continue;
            }
            // Equal batches, since a small remainder would start a whole chain of small batches.
            let taken = pending.len().div_ceil(pending.len().div_ceil(batch_size));
            let batch = pending.start..pending.start + taken;
            pending.start = batch.end;

            let depth = trunk.len() + self.used;
            let horizon = Horizon::new(depth, pass.bound_at(depth));
            let level = &mut below[0];
            let expansion =
                kernel.expand(parents, batch, horizon, &mut level.nodes, &mut self.scratch);
            level.pending = expansion.goals..expansion.kept;
            self.used += 1;
            generated += expansion.generated;

            // A kernel may make room for every child before it drops some.
            let written = expansion.kept.max(expansion.generated as usize);
            self.bytes += written.saturating_sub(level.most_nodes) * node_bytes;
            level.most_nodes = level.most_nodes.max(written);

            tree::harvest(kernel, self.layers(trunk, self.used), expansion, pass, found);
            let counted = meter.count(taken as u64, expansion.generated);
            found.stop = counted.and_then(|()| meter.hold(self.bytes + found.bytes)).err();
        }
    }

    /// The layers from the start down through the first `levels` levels.
    fn layers<'a>(
        &'a self,
        trunk: &'a [K::Layer],
        levels: usize,
    ) -> impl DoubleEndedIterator<Item = &'a K::Layer> + Clone {
        self.above(trunk).iter().chain(self.levels[..levels].iter().map(|level| &level.nodes))
    }

    /// Gives away some of the pending nodes that are nearest to the start, since their subtrees
    /// are the largest. It keeps its deepest level, so it is never left with nothing.
    pub(crate) fn split(&mut self, ground: &Ground<'_, K>) -> Option<Vec<Job>> {
        let deepest = self.used.checked_sub(1)?;
        if let Some(leaves) = self.leaves.as_mut().filter(|leaves| leaves.start < leaves.end) {
            let given = leaves.start + leaves.len() / 2..leaves.end;
            leaves.end = given.start;
            return Some(vec![Job::Leaves(given)]);
        }
        let level = self.levels[..deepest].iter().position(|level| !level.pending.is_empty())?;
        let pending = self.levels[level].pending.clone();
        let first_given = pending.end - pending.len().div_ceil(2).min(MOST_PATHS_PER_SPLIT);
        let paths = self.paths(ground, level, first_given..pending.end)?;
        self.levels[level].pending.end = first_given;
        Some(paths.into_iter().map(Job::Path).collect())
    }

    fn paths(
        &self,
        ground: &Ground<'_, K>,
        level: usize,
        nodes: Range<usize>,
    ) -> Option<Vec<Path>> {
        let layers = self.layers(ground.trunk, level + 1);
        nodes.map(|node| tree::path(ground.kernel, layers.clone(), node)).collect()
    }

    /// All that is left of its job, deepest first.
    pub(crate) fn unfinished(&self, ground: &Ground<'_, K>) -> Option<Vec<Job>> {
        let mut jobs = Vec::new();
        for level in (0..self.used).rev() {
            let paths = self.paths(ground, level, self.levels[level].pending.clone())?;
            jobs.extend(paths.into_iter().map(Job::Path));
        }
        jobs.extend(self.leaves.clone().map(Job::Leaves));
        Some(jobs)
    }
}
