//! Handing jobs out to helpers: searches of the same start in other processes.
//!
//! The leader keeps the schedule, and a pass is complete only when every work unit is finished. Until
//! then it keeps a copy of each, so a bookmark loses nothing and needs no word from a helper.

use taquin_core::{Cost, Counters, DEAD_END};

use super::jobs::{Job, Path};
use super::pass::Findings;
use super::passes::Driver;
use super::schedule::Schedule;
use super::tree::{TOP, Tree};
use super::walker::Walker;

/// A helper that is asked for work splits off so many jobs, and gives half. With fewer, the last
/// large job of a pass would trickle out, one message at a time, to hundreds of idle helpers.
const JOBS_SPLIT_FOR_LEADER: usize = 128;

/// Some jobs of one pass.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WorkUnit {
    /// No other unit of its search has it.
    pub number: u64,
    schedule: Schedule,
    jobs: Vec<Path>,
}

/// What a helper sends back.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WorkReport {
    number: u64,
    /// Whether the helper has put the unit down. Otherwise it only gives up some jobs.
    pub is_final: bool,
    jobs: Vec<Path>,
    goals: Vec<Path>,
    next_bound: Cost,
    /// The nodes since the report before.
    pub generated: u64,
    expanded: u64,
}

impl<M> Driver<M> {
    /// Gives up at most `most` jobs, and no more than a fair share of them. Walkers split their own
    /// until `wanted` jobs wait.
    fn spare_jobs(
        &mut self,
        tree: &mut dyn Tree<M>,
        wanted: usize,
        most: usize,
    ) -> Option<Vec<Path>> {
        self.schedule.pass().filter(|_| !self.has_ended)?;
        let frontier = self.frontier.as_ref()?;
        while self.jobs.len() < wanted {
            let before = self.jobs.len();
            for (number, walker) in (TOP + 1..).zip(&mut self.walkers) {
                self.jobs.extend(walker.split(&*tree.stack(number)).unwrap_or_default());
            }
            if self.jobs.len() == before {
                break;
            }
        }
        if self.jobs.is_empty() {
            return None;
        }
        // Shares that shrink towards the end of a pass let everybody finish together.
        let fair = self.jobs.len() / (2 * (1 + self.units.helpers));
        let count = fair.min(most).max(1);
        let mut paths = Vec::new();
        self.jobs.range(..count).try_for_each(|job| frontier.add_paths(tree, job, &mut paths))?;
        self.jobs.drain(..count);
        Some(paths)
    }

    pub(crate) fn hand_out(
        &mut self,
        tree: &mut dyn Tree<M>,
        most_jobs: usize,
    ) -> Option<WorkUnit> {
        let jobs = (self.units.helpers > 0).then(|| self.spare_jobs(tree, 1, most_jobs))??;
        self.units.made += 1;
        self.units.outstanding.insert(self.units.made, jobs.clone());
        Some(WorkUnit { number: self.units.made, schedule: self.schedule.clone(), jobs })
    }

    /// Whether all that is left of the pass is with helpers.
    pub(crate) fn is_waiting(&self) -> bool {
        self.jobs.is_empty()
            && !self.walkers.iter().any(Walker::is_busy)
            && !self.units.outstanding.is_empty()
            && !self.found.suffice(&self.schedule.current_pass())
    }

    pub(crate) fn settle(&mut self, tree: &mut dyn Tree<M>, report: WorkReport) {
        self.counters.generated += report.generated;
        self.counters.expanded += report.expanded;
        // Otherwise its pass has been dropped.
        let Some(jobs) = self.units.outstanding.remove(&report.number) else { return };
        let pass = self.schedule.current_pass();
        let found = Walker::solutions(&mut *self.unused_stack(tree), &pass, &report.goals);
        match found {
            Some(found) => {
                self.found.merge(Findings { next_bound: report.next_bound, ..found });
                self.units.outstanding.extend((!report.is_final).then_some((report.number, jobs)));
                self.jobs.extend(report.jobs.into_iter().map(Job::Path));
            }
            // The helper's tree is not this one's, as with a random heuristic. So go on alone.
            None => {
                self.units.helpers = 0;
                self.units.outstanding.insert(report.number, jobs);
                self.recall_units(tree);
            }
        }
    }

    pub(crate) fn recall_units(&mut self, tree: &mut dyn Tree<M>) {
        // A bookmark counts every unit as not begun. If its paths lead nowhere, the pass begins anew.
        if self.bookmark(tree).and_then(|bookmark| self.restore(tree, &bookmark)).is_none() {
            self.drop_pass();
        }
    }

    pub(crate) fn accept(&mut self, unit: WorkUnit) {
        self.take_up(self.schedule.continuing(&unit.schedule), Some(unit.jobs));
        self.units.accepted = Some(unit.number);
        // The leader has counted the start.
        self.counters = Counters::default();
        self.counters.generated = 1;
    }

    /// `None` if it has accepted no unit, or the kernel does not name its steps.
    pub(crate) fn report(&mut self, tree: &mut dyn Tree<M>, is_final: bool) -> Option<WorkReport> {
        let number = self.units.accepted?;
        let (jobs, goals, next_bound) = if is_final {
            let jobs = if self.has_ended { Vec::new() } else { self.unfinished_paths(tree)? };
            (jobs, self.found.named_goals()?, self.found.next_bound)
        } else {
            let jobs = self.spare_jobs(tree, JOBS_SPLIT_FOR_LEADER, usize::MAX);
            (jobs.unwrap_or_default(), Vec::new(), DEAD_END)
        };
        let generated = std::mem::replace(&mut self.counters.generated, 1) - 1;
        let expanded = std::mem::take(&mut self.counters.expanded);
        Some(WorkReport { number, is_final, jobs, goals, next_bound, generated, expanded })
    }
}
