//! The top of the tree. It is grown breadth-first once a pass, and its leaves are the first jobs.

use std::collections::VecDeque;
use std::ops::Range;

use taquin_core::{Horizon, Kernel, Meter};

use super::jobs::Job;
use super::pass::{Findings, Pass};
use super::tree;

/// Many small jobs even out the load, so that few need to be split.
const MOST_JOBS_PER_THREAD: u64 = 1024;
const FEWEST_JOBS_PER_THREAD: u64 = 8;
/// A job should be large enough to fill its batches.
const NODES_PER_JOB: u64 = 50_000;
const LEAVES_PER_JOB: usize = 8;
/// Tuned kernels hold a parent's index in few bits.
const MOST_JOBS: u64 = 1 << 14;

pub(crate) struct Trunk<L> {
    pub(crate) layers: Vec<L>,
    /// The nodes of the last layer that are neither expanded nor dealt out as jobs.
    pub(crate) leaves: Range<usize>,
    wanted_leaves: usize,
    bytes: usize,
}

impl<L: Default> Trunk<L> {
    /// The start alone. That is all the trunk that one thread needs.
    pub(crate) fn plant<K: Kernel<Layer = L>>(
        kernel: &K,
        pass: &Pass,
        threads: usize,
        found: &mut Findings<K::Move>,
    ) -> Self {
        let mut layers = vec![L::default()];
        let planted = kernel.plant(pass.bound, &mut layers[0]);
        tree::harvest(kernel, layers.iter(), planted, pass, found);
        let for_all_threads = |jobs: u64| (jobs * threads as u64).min(MOST_JOBS);
        let jobs = (pass.expected_nodes / NODES_PER_JOB)
            .clamp(for_all_threads(FEWEST_JOBS_PER_THREAD), for_all_threads(MOST_JOBS_PER_THREAD));
        Self {
            layers,
            leaves: planted.goals..planted.kept,
            wanted_leaves: if threads == 1 { 1 } else { jobs as usize * LEAVES_PER_JOB },
            bytes: kernel.node_bytes(),
        }
    }

    /// A trunk with no leaves, for a pass whose jobs are all paths.
    pub(crate) fn bare() -> Self {
        Self { layers: Vec::new(), leaves: 0..0, wanted_leaves: 0, bytes: 0 }
    }

    /// Adds layers until there are leaves enough or none, or the pass must halt.
    pub(crate) fn grow<K: Kernel<Layer = L>>(
        &mut self,
        kernel: &K,
        pass: &Pass,
        meter: &mut Meter<'_>,
        found: &mut Findings<K::Move>,
    ) {
        let mut scratch = None;
        while (1..self.wanted_leaves).contains(&self.leaves.len()) && !found.halt(pass) {
            let depth = self.layers.len();
            let expanded = self.leaves.len() as u64;
            let mut children = L::default();
            let expansion = kernel.expand(
                &self.layers[depth - 1],
                self.leaves.clone(),
                Horizon::new(depth, pass.bound_at(depth)),
                &mut children,
                scratch.get_or_insert_with(K::Scratch::default),
            );
            self.layers.push(children);
            self.leaves = expansion.goals..expansion.kept;
            self.bytes += expansion.kept * kernel.node_bytes();
            tree::harvest(kernel, self.layers.iter(), expansion, pass, found);
            let counted = meter.count(expanded, expansion.generated);
            found.stop = counted.and_then(|()| meter.hold(self.bytes + found.bytes)).err();
        }
    }

    /// Turns the leaves into `jobs`.
    pub(crate) fn deal(&mut self, jobs: &mut VecDeque<Job>) {
        let leaves = std::mem::take(&mut self.leaves);
        let size = (leaves.len() * LEAVES_PER_JOB).div_ceil(self.wanted_leaves.max(1)).max(1);
        let job = |first: usize| Job::Leaves(first..leaves.end.min(first + size));
        jobs.extend(leaves.clone().step_by(size).map(job));
    }
}
