//! The top of the tree. It is searched breadth-first once a pass, and its deepest nodes, the
//! frontier, are the first jobs.

use std::collections::VecDeque;
use std::ops::Range;

use taquin_core::Meter;

use super::jobs::{Job, Path};
use super::pass::{Findings, Pass};
use super::stack::{Node, Stack};
use super::tree::{TOP, Tree};

/// Many small jobs even out the load, so that few need to be split.
const MOST_JOBS_PER_THREAD: u64 = 1024;
const FEWEST_JOBS_PER_THREAD: u64 = 8;
/// A job should be large enough to fill its batches.
const NODES_PER_JOB: u64 = 50_000;
const SUBTREES_PER_JOB: usize = 8;
/// Tuned kernels hold a parent's index in few bits.
const MOST_JOBS: u64 = 1 << 14;

/// The default has no nodes, for a pass whose jobs are all paths.
#[derive(Default)]
pub(super) struct Frontier {
    pub(super) depth: usize,
    /// The nodes at that depth that are neither expanded nor made into jobs.
    pub(super) nodes: Range<usize>,
    wanted_nodes: usize,
    bytes: usize,
}

impl Frontier {
    /// The start alone. That is all the frontier that one thread needs.
    pub(super) fn start<M>(
        top: &mut dyn Stack<M>,
        pass: &Pass,
        threads: usize,
        found: &mut Findings<M>,
    ) -> Self {
        let start = top.plant(pass.bound);
        top.note((0, 0), start, pass, found);
        let for_all_threads = |jobs: u64| (jobs * threads as u64).min(MOST_JOBS);
        let jobs = (pass.expected_nodes / NODES_PER_JOB)
            .clamp(for_all_threads(FEWEST_JOBS_PER_THREAD), for_all_threads(MOST_JOBS_PER_THREAD));
        Self {
            depth: 0,
            nodes: start.goals..start.kept,
            wanted_nodes: if threads == 1 { 1 } else { jobs as usize * SUBTREES_PER_JOB },
            bytes: top.sizes().node_bytes,
        }
    }

    /// Goes deeper until there are nodes enough or none, or the pass must halt.
    pub(super) fn deepen<M>(
        &mut self,
        top: &mut dyn Stack<M>,
        pass: &Pass,
        meter: &mut Meter<'_>,
        found: &mut Findings<M>,
    ) {
        while (1..self.wanted_nodes).contains(&self.nodes.len()) && !found.halt(pass) {
            let expanded = self.nodes.len() as u64;
            let expansion = top.expand(0, self.nodes.clone(), pass.horizon(self.depth + 1));
            if expansion.stop.is_some() {
                found.stop = expansion.stop;
                return;
            }
            self.depth += 1;
            if expansion.kept >= self.wanted_nodes && pass.orders(self.depth, &expansion) {
                top.order(0, self.depth, expansion.kept, SUBTREES_PER_JOB);
            }
            self.nodes = expansion.goals..expansion.kept;
            self.bytes += expansion.kept * top.sizes().node_bytes;
            top.note((0, self.depth), expansion, pass, found);
            let counted = meter.count(expanded, expansion.generated);
            found.stop = counted.and_then(|()| meter.hold(self.bytes + found.bytes)).err();
        }
    }

    /// Adds the paths of `job` to `paths`. `None` if the kernel does not name its steps.
    pub(super) fn add_paths<M>(
        &self,
        tree: &dyn Tree<M>,
        job: &Job,
        paths: &mut Vec<Path>,
    ) -> Option<()> {
        match job {
            Job::Path(path) => paths.push(path.clone()),
            Job::Frontier(nodes) => {
                for index in nodes.clone() {
                    paths.push(tree.path(TOP, Node { shared: 0, depth: self.depth, index })?);
                }
            }
        }
        Some(())
    }

    /// Turns its nodes into `jobs`.
    pub(super) fn make_jobs(&mut self, jobs: &mut VecDeque<Job>) {
        let nodes = std::mem::take(&mut self.nodes);
        let size = (nodes.len() * SUBTREES_PER_JOB).div_ceil(self.wanted_nodes.max(1)).max(1);
        for first in nodes.clone().step_by(size) {
            jobs.push_back(Job::Frontier(first..nodes.end.min(first + size)));
        }
    }
}
