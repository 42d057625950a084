//! Lending jobs to searches of the same start in other processes.
//!
//! The lender keeps the schedule, and a pass is complete only when every loan is back. Until then it
//! keeps a copy of each, so a bookmark loses nothing and needs no word from a borrower.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use taquin_core::{Cost, Counters, DEAD_END, Kernel};

use super::jobs::{Job, Path};
use super::pass::Findings;
use super::passes::Driver;
use super::schedule::Schedule;
use super::walker::{Ground, Walker};

/// A borrower that is asked for work splits off so many jobs, and gives half. With fewer, the last
/// large job of a pass would trickle out, one message at a time, to hundreds of idle borrowers.
const STOCK_FOR_LENDER: usize = 128;

#[derive(Debug, Default)]
pub(crate) struct Loans {
    pub(crate) borrowers: usize,
    /// By number, those of the current pass that are not back.
    pub(crate) lent: BTreeMap<u64, Vec<Path>>,
    made: u64,
    /// The number of the loan that this search works on.
    pub(crate) borrowed: Option<u64>,
}

/// Some jobs of one pass.
#[derive(Debug, Serialize, Deserialize)]
pub struct WorkUnit {
    /// No other loan of its search has it.
    pub number: u64,
    schedule: Schedule,
    jobs: Vec<Path>,
}

/// What a borrower sends back.
#[derive(Debug, Serialize, Deserialize)]
pub struct WorkReport {
    number: u64,
    /// Whether the borrower has put the loan down. Otherwise it only gives up some jobs.
    pub is_final: bool,
    jobs: Vec<Path>,
    goals: Vec<Path>,
    next_bound: Cost,
    /// The nodes since the report before.
    pub generated: u64,
    expanded: u64,
}

impl<K: Kernel> Driver<K> {
    /// Gives up at most `most` jobs, and no more than a fair share of them. Walkers split their own
    /// until `stock` jobs wait.
    fn spare_jobs(&mut self, kernel: &K, stock: usize, most: usize) -> Option<Vec<Path>> {
        let pass = self.schedule.pass().filter(|_| !self.has_ended)?;
        while self.jobs.len() < stock {
            let Some(trunk) = &self.trunk else { break };
            let ground = Ground { kernel, pass: &pass, trunk: &trunk.layers };
            let walkers = self.crew.paused.iter_mut().chain([&mut self.crew.own]);
            let jobs = Vec::from_iter(walkers.filter_map(|walker| walker.split(&ground)).flatten());
            if jobs.is_empty() {
                break;
            }
            self.jobs.extend(jobs);
        }
        if self.jobs.is_empty() {
            return None;
        }
        // Shares that shrink towards the end of a pass let everybody finish together.
        let fair = self.jobs.len() / (2 * (1 + self.loans.borrowers));
        let count = fair.min(most).max(1);
        let paths = self.paths_of(kernel, self.jobs.range(..count))?;
        self.jobs.drain(..count);
        Some(paths)
    }

    pub(crate) fn hand_out(&mut self, kernel: &K, most_jobs: usize) -> Option<WorkUnit> {
        let jobs = (self.loans.borrowers > 0).then(|| self.spare_jobs(kernel, 1, most_jobs))??;
        self.loans.made += 1;
        self.loans.lent.insert(self.loans.made, jobs.clone());
        Some(WorkUnit { number: self.loans.made, schedule: self.schedule.clone(), jobs })
    }

    /// Whether all that is left of the pass is lent out.
    pub(crate) fn is_waiting(&self) -> bool {
        let has_work =
            !self.jobs.is_empty() || self.crew.own.is_busy() || !self.crew.paused.is_empty();
        !has_work
            && !self.loans.lent.is_empty()
            && !self.found.suffice(&self.schedule.current_pass())
    }

    pub(crate) fn settle(&mut self, kernel: &K, report: WorkReport) {
        self.counters.generated += report.generated;
        self.counters.expanded += report.expanded;
        // Otherwise its pass has been dropped.
        let Some(lent) = self.loans.lent.remove(&report.number) else { return };
        match Walker::solutions(kernel, &self.schedule.current_pass(), &report.goals) {
            Some(found) => {
                self.found.merge(Findings { next_bound: report.next_bound, ..found });
                self.loans.lent.extend((!report.is_final).then_some((report.number, lent)));
                self.jobs.extend(report.jobs.into_iter().map(Job::Path));
            }
            // The borrower's tree is not this one's, as with a random heuristic. So go on alone.
            None => {
                self.loans.borrowers = 0;
                self.loans.lent.insert(report.number, lent);
                self.recall_units(kernel);
            }
        }
    }

    pub(crate) fn recall_units(&mut self, kernel: &K) {
        // A bookmark counts every loan as not begun. If its paths lead nowhere, the pass begins anew.
        if self.bookmark(kernel).and_then(|bookmark| self.restore(kernel, &bookmark)).is_none() {
            self.drop_pass();
        }
    }

    pub(crate) fn accept(&mut self, loan: WorkUnit) {
        let mut schedule = self.schedule.clone();
        schedule.adopt(&loan.schedule);
        self.take_up(schedule, Some(loan.jobs));
        self.loans.borrowed = Some(loan.number);
        // The lender has counted the start.
        self.counters = Counters::default();
        self.counters.generated = 1;
    }

    /// `None` if nothing is borrowed, or the kernel does not name its steps.
    pub(crate) fn report(&mut self, kernel: &K, is_final: bool) -> Option<WorkReport> {
        let number = self.loans.borrowed?;
        let (jobs, goals, next_bound) = if is_final {
            let jobs = if self.has_ended { Vec::new() } else { self.unfinished_paths(kernel)? };
            (jobs, self.found.named_goals()?, self.found.next_bound)
        } else {
            (
                self.spare_jobs(kernel, STOCK_FOR_LENDER, usize::MAX).unwrap_or_default(),
                Vec::new(),
                DEAD_END,
            )
        };
        let generated = std::mem::replace(&mut self.counters.generated, 1) - 1;
        let expanded = std::mem::take(&mut self.counters.expanded);
        Some(WorkReport { number, is_final, jobs, goals, next_bound, generated, expanded })
    }
}
