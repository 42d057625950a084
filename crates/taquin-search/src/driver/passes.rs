//! A search in batches, from one pause to the next: the schedule's passes, each a list of jobs.

use std::collections::VecDeque;

use taquin_core::{Control, Cost, Counters, Kernel, Meter, Stop};

use super::frontier::Trunk;
use super::jobs::{Job, JobQueue, Path};
use super::pass::{Findings, Pass};
use super::schedule::{Aims, Schedule};
use super::threads::{self, Crew, Shift, Staffing};
use super::walker::{Ground, Walker};
use super::work_units::Loans;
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
pub(crate) struct Kept<M> {
    pub(crate) solution: Solution<M>,
    /// That stride's bound, and the solution's path under it.
    pub(crate) trail: Option<(Cost, Path)>,
}

/// The state of a search. Every call must be given the same kernel.
pub(crate) struct Driver<K: Kernel> {
    pub(crate) schedule: Schedule,
    threads: usize,
    staffing: Staffing<K>,
    pub(crate) crew: Crew<K>,
    pub(crate) counters: Counters,
    pub(crate) has_ended: bool,
    pub(crate) kept: Option<Kept<K::Move>>,
    // The rest belongs to the current pass, which has no trunk until it begins.
    pub(crate) trunk: Option<Trunk<K::Layer>>,
    pub(crate) jobs: VecDeque<Job>,
    pub(crate) found: Findings<K::Move>,
    pub(crate) loans: Loans,
}

impl<K: Kernel> Driver<K> {
    pub(crate) fn new(kernel: &K, aims: Aims, threads: usize, staffing: Staffing<K>) -> Self {
        let aims = Aims { dives: aims.dives && kernel.wants_dives(), ..aims };
        Self {
            schedule: Schedule::new(aims, kernel.is_admissible()),
            threads,
            staffing,
            crew: Crew { own: Walker::new(), paused: Vec::new() },
            counters: Counters::default(),
            has_ended: false,
            kept: None,
            trunk: None,
            jobs: VecDeque::new(),
            found: Findings::default(),
            loans: Loans::default(),
        }
    }

    /// Searches until the end or a limit.
    pub(crate) fn advance(&mut self, kernel: &K, control: &Control) {
        if self.has_ended {
            return;
        }
        let mut meter = Meter::resume(control, self.counters);
        let mut kernel_meter = meter.fork();
        self.found.stop = None;
        self.has_ended = loop {
            let Some(pass) = self.schedule.pass() else { break true };
            meter.set_bound(self.schedule.bound());
            if !pass.all {
                self.found.stop =
                    kernel_meter.hold(kernel.offer_memory(spare_bytes(&pass, control))).err();
            }
            self.sweep(kernel, &pass, &mut meter);
            let is_borrower = self.loans.borrowed.is_some();
            if !is_borrower && self.schedule.is_in_stride() && self.step_back(meter.counters()) {
                continue;
            } else if !self.loans.lent.is_empty() && !self.found.halt(&pass) {
                // The rest of the pass is lent out, so this is a pause.
                self.found.stop = Some(Stop::Time);
            }
            if is_borrower || self.found.stop.is_some() || !self.found.solutions.is_empty() {
                break self.found.stop.is_none() || self.found.suffice(&pass);
            }
            self.schedule.advance(std::mem::take(&mut self.found).next_bound, meter.counters());
            self.trunk = None;
        };
        self.counters = meter.counters();
    }

    /// If the pass has found a solution, keeps that, drops the pass, and returns true.
    fn step_back(&mut self, counters: Counters) -> bool {
        let solutions = self.found.solutions.drain(..).enumerate();
        let Some((place, solution)) = solutions.min_by_key(|(_, it)| it.cost()) else {
            return false;
        };
        let trail = self.found.goals.get(place).map(|path| (self.schedule.bound(), path.clone()));
        self.schedule.step_back(solution.cost(), counters);
        self.kept = Some(Kept { solution, trail });
        self.drop_pass();
        true
    }

    pub(crate) fn drop_pass(&mut self) {
        self.loans.lent.clear();
        self.crew = Crew { own: Walker::new(), paused: Vec::new() };
        self.trunk = None;
        self.jobs.clear();
        self.found = Findings::default();
    }

    /// Goes on with `pass` until it is complete or must halt.
    fn sweep(&mut self, kernel: &K, pass: &Pass, meter: &mut Meter<'_>) {
        let threads = threads::worth_using(self.threads, pass);
        // Planting the start is no work, so a limit of zero still learns the first bound.
        let takers = threads * (1 + self.loans.borrowers);
        let trunk =
            self.trunk.get_or_insert_with(|| Trunk::plant(kernel, pass, takers, &mut self.found));
        trunk.grow(kernel, pass, meter, &mut self.found);
        if self.found.halt(pass) {
            return;
        }
        trunk.deal(&mut self.jobs);
        let queue = JobQueue::new(std::mem::take(&mut self.jobs));
        let ground = Ground { kernel, pass, trunk: &trunk.layers };
        let shift = Shift { ground, queue: &queue, threads };
        (self.staffing)(&shift, &mut self.crew, meter, &mut self.found);
        self.jobs = queue.into_jobs();
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub(crate) fn lower_ceiling(&mut self, ceiling: Cost) {
        self.schedule.lower_ceiling(ceiling);
    }

    pub(crate) fn into_outcome(self) -> Outcome<K::Move> {
        self.schedule.outcome(self.found, self.kept.map(|it| it.solution), self.counters)
    }
}

impl<K: Kernel<Move: Clone>> Driver<K> {
    pub(crate) fn outcome(&self) -> Outcome<K::Move> {
        let kept = self.kept.as_ref().map(|it| it.solution.clone());
        self.schedule.outcome(self.found.clone(), kept, self.counters)
    }
}
