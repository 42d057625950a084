//! A search in batches, from one pause to the next: the schedule's passes, each a list of jobs.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use taquin_core::{Control, Cost, Counters, Kernel, Meter, Stop};

use super::frontier::Frontier;
use super::jobs::{Job, JobQueue, Path};
use super::pass::{Findings, Pass};
use super::schedule::{Options, Schedule};
use super::stack::Stack;
use super::threads::{self, Work};
use super::tree::{TOP, Tree};
use super::walker::Walker;
use crate::outcome::{Outcome, Solution};

/// A node takes about as long as clearing so many bytes.
const SPARE_BYTES_PER_NODE: u64 = 256;

/// What a kernel is offered before `pass`: as much as the pass can repay, within half of the limit.
fn spare_bytes(pass: &Pass, control: &Control) -> usize {
    let repaid = pass.expected_nodes.saturating_mul(SPARE_BYTES_PER_NODE);
    let allowed = control.memory_limit().unwrap_or(u64::MAX) / 2;
    repaid.min(allowed).try_into().unwrap_or(usize::MAX)
}

/// The best solution that a stride has found.
pub(super) struct Incumbent<M> {
    pub(super) solution: Solution<M>,
    /// That stride's bound, and the solution's path under it.
    pub(super) path: Option<(Cost, Path)>,
}

/// The work units that a search has handed out to helpers, or has accepted as one.
#[derive(Default)]
pub(crate) struct Units {
    pub(crate) helpers: usize,
    /// By number, the jobs of those of the current pass that are not finished.
    pub(crate) outstanding: FxHashMap<u64, Vec<Path>>,
    pub(super) made: u64,
    /// The number of the unit that this search works on.
    pub(super) accepted: Option<u64>,
}

/// The state of a search. Every call must be given the same tree.
pub(crate) struct Driver<M> {
    pub(crate) schedule: Schedule,
    threads: usize,
    /// There is always one.
    pub(super) walkers: Vec<Walker>,
    pub(super) counters: Counters,
    pub(crate) has_ended: bool,
    pub(super) incumbent: Option<Incumbent<M>>,
    // The rest belongs to the current pass, which has no frontier until it begins.
    pub(super) frontier: Option<Frontier>,
    pub(super) jobs: VecDeque<Job>,
    pub(super) found: Findings<M>,
    pub(crate) units: Units,
}

impl<M> Driver<M> {
    pub(crate) fn new(kernel: &impl Kernel, options: Options, threads: usize) -> Self {
        let order = options.dives && kernel.wants_order();
        let options = Options { dives: options.dives && kernel.wants_dives(), order, ..options };
        Self {
            schedule: Schedule::new(options, kernel.is_admissible()),
            threads,
            walkers: vec![Walker::default()],
            counters: Counters::default(),
            has_ended: false,
            incumbent: None,
            frontier: None,
            jobs: VecDeque::new(),
            found: Findings::default(),
            units: Units::default(),
        }
    }

    /// Whether an evaluation has failed. The search cannot go on, but its jobs can still be saved.
    pub(crate) fn has_failed(&self) -> bool {
        self.found.stop == Some(Stop::Failed)
    }

    /// Searches until the end or a limit.
    pub(crate) fn advance(&mut self, tree: &mut dyn Tree<M>, control: &Control) {
        if self.has_ended || self.has_failed() {
            return;
        }
        let mut meter = Meter::resume(control, self.counters);
        let mut kernel_meter = meter.fork();
        self.found.stop = None;
        let is_helper = self.units.accepted.is_some();
        self.has_ended = loop {
            let Some(mut pass) = self.schedule.pass() else { break true };
            // Ordering leaves the smallest subtrees pending, so a helper would have little to give back.
            pass.is_ordered &= !is_helper;
            meter.set_bound(self.schedule.bound);
            if !pass.all {
                self.found.stop =
                    kernel_meter.hold(tree.offer_memory(spare_bytes(&pass, control))).err();
            }
            self.run_pass(tree, &pass, &mut meter);
            if !is_helper && self.schedule.is_in_stride() && self.step_back(meter.counters()) {
                continue;
            } else if !self.units.outstanding.is_empty() && !self.found.halt(&pass) {
                // The rest of the pass is with helpers, so this is a pause.
                self.found.stop = Some(Stop::Time);
            }
            if is_helper || self.found.stop.is_some() || !self.found.solutions.is_empty() {
                break self.found.stop.is_none() || self.found.suffice(&pass);
            }
            self.schedule.advance(std::mem::take(&mut self.found).next_bound, meter.counters());
            self.frontier = None;
        };
        self.counters = meter.counters();
    }

    /// If the pass has found a solution, keeps that, drops the pass, and returns true.
    fn step_back(&mut self, counters: Counters) -> bool {
        let solutions = self.found.solutions.drain(..).enumerate();
        let Some((place, solution)) = solutions.min_by_key(|(_, it)| it.cost()) else {
            return false;
        };
        let path = self.found.goals.get(place).map(|path| (self.schedule.bound, path.clone()));
        self.schedule.step_back(solution.cost(), counters);
        self.incumbent = Some(Incumbent { solution, path });
        self.drop_pass();
        true
    }

    pub(super) fn drop_pass(&mut self) {
        self.units.outstanding.clear();
        self.walkers = vec![Walker::default()];
        self.frontier = None;
        self.jobs.clear();
        self.found = Findings::default();
    }

    /// Goes on with `pass` until it is complete or must halt.
    fn run_pass(&mut self, tree: &mut dyn Tree<M>, pass: &Pass, meter: &mut Meter<'_>) {
        let Self { walkers, found, .. } = self;
        let threads = threads::worth_using(self.threads, pass);
        // Making the start is no work, so a limit of zero still learns the first bound.
        let frontier = self.frontier.get_or_insert_with(|| {
            walkers.truncate(1);
            tree.clear();
            Frontier::start(&mut *tree.stack(TOP), pass, threads * (1 + self.units.helpers), found)
        });
        frontier.deepen(&mut *tree.stack(TOP), pass, meter, found);
        if found.halt(pass) {
            return;
        }
        frontier.make_jobs(&mut self.jobs);
        walkers.resize_with(walkers.len().max(threads), Walker::default);
        let queue = JobQueue::new(std::mem::take(&mut self.jobs));
        let shared = frontier.depth + 1;
        let work = Work { pass, shared, queue: &queue, threads, walkers, meter, found };
        match work.walkers.len() {
            1 => work.alone(&mut *tree.stack(TOP + 1)),
            _ => tree.work_in_parallel(work),
        }
        self.jobs = queue.into_jobs();
    }

    /// A stack that belongs to no walker.
    pub(super) fn unused_stack<'t>(&self, tree: &'t mut dyn Tree<M>) -> Box<dyn Stack<M> + 't> {
        tree.stack(TOP + 1 + self.walkers.len())
    }

    /// The outcome of a search that nobody will resume.
    pub(crate) fn run(mut self, tree: &mut dyn Tree<M>, control: &Control) -> Outcome<M> {
        self.advance(tree, control);
        self.schedule.outcome(self.found, self.incumbent.map(|it| it.solution), self.counters)
    }
}

impl<M: Clone> Driver<M> {
    pub(crate) fn outcome(&self) -> Outcome<M> {
        let incumbent = self.incumbent.as_ref().map(|it| it.solution.clone());
        self.schedule.outcome(self.found.clone(), incumbent, self.counters)
    }
}
