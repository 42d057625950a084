//! A paused search, in terms that hold for any threads and on any processor.
//!
//! Jobs and solutions alike are paths, so a bookmark is plain numbers whatever the puzzle.

use std::collections::HashSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use taquin_core::{Cost, Counters, Kernel};

use super::frontier::Trunk;
use super::jobs::{Job, Path};
use super::pass::{Findings, Pass};
use super::passes::{Driver, Kept};
use super::schedule::Schedule;
use super::tree;
use super::walker::{Ground, Walker};

/// All that a paused search must remember. Its fields' names are part of the checkpoint format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bookmark {
    schedule: Schedule,
    /// The least cost that the finished jobs cut off. Without it, the next bound could be too high,
    /// and an optimum false.
    next_bound: Cost,
    /// The solutions of the current pass.
    goals: Vec<Path>,
    /// The bound of the stride that found the best solution so far, and its path.
    kept: Option<(Cost, Path)>,
    generated: u64,
    expanded: u64,
    elapsed: Duration,
    /// What is left of the current pass, or `None` if that has not begun.
    jobs: Option<Vec<Path>>,
}

impl Bookmark {
    /// The work that it stands for.
    pub fn counters(&self) -> Counters {
        let mut counters = Counters::default();
        counters.generated = self.generated;
        counters.expanded = self.expanded;
        counters.elapsed = self.elapsed;
        counters
    }
}

impl<K: Kernel> Driver<K> {
    /// `None` if the kernel does not name its steps.
    pub(crate) fn bookmark(&self, kernel: &K) -> Option<Bookmark> {
        let mut goals = self.found.named_goals()?;
        let jobs = match self.trunk.as_ref().and(self.schedule.pass()) {
            None => None,
            Some(_) if self.has_ended => Some(Vec::new()),
            Some(_) => {
                let mut jobs = self.unfinished_paths(kernel)?;
                self.add_lent_jobs(&mut jobs, &mut goals);
                Some(jobs)
            }
        };
        let kept = match &self.kept {
            Some(kept) => Some(kept.trail.clone()?),
            None => None,
        };
        let Counters { generated, expanded, elapsed, .. } = self.counters;
        let schedule = self.schedule.clone();
        let next_bound = self.found.next_bound;
        Some(Bookmark { schedule, next_bound, goals, kept, generated, expanded, elapsed, jobs })
    }

    /// A lent job counts as not begun. So the parts that have come back of it are left out.
    fn add_lent_jobs(&self, jobs: &mut Vec<Path>, goals: &mut Vec<Path>) {
        let lent: HashSet<&[u32]> = self.loans.lent.values().flatten().map(Vec::as_slice).collect();
        let is_below_lent =
            |path: &[u32]| (0..path.len()).any(|depth| lent.contains(&path[..depth]));
        if !lent.is_empty() {
            jobs.retain(|path| !lent.contains(&path[..]));
            jobs.extend(lent.iter().map(|path| path.to_vec()));
            jobs.retain(|path| !is_below_lent(path));
            goals.retain(|path| !is_below_lent(path));
        }
    }

    /// What is left of the pass, the lent jobs aside.
    pub(crate) fn unfinished_paths(&self, kernel: &K) -> Option<Vec<Path>> {
        let trunk = self.trunk.as_ref()?;
        let ground = Ground { kernel, pass: &self.schedule.current_pass(), trunk: &trunk.layers };
        let mut jobs = vec![Job::Leaves(trunk.leaves.clone())];
        for walker in self.crew.paused.iter().chain([&self.crew.own]) {
            jobs.extend(walker.unfinished(&ground)?);
        }
        self.paths_of(kernel, jobs.iter().chain(&self.jobs))
    }

    pub(crate) fn paths_of<'j>(
        &self,
        kernel: &K,
        jobs: impl Iterator<Item = &'j Job>,
    ) -> Option<Vec<Path>> {
        let layers = &self.trunk.as_ref()?.layers;
        let mut paths = Vec::new();
        for job in jobs {
            match job {
                Job::Path(path) => paths.push(path.clone()),
                Job::Leaves(leaves) => {
                    for leaf in leaves.clone() {
                        paths.push(tree::path(kernel, layers.iter(), leaf)?);
                    }
                }
            }
        }
        Some(paths)
    }

    /// Forgets its own progress, and takes up that of `bookmark`. It does nothing, and gives `None`,
    /// unless every path there leads to a node of this kernel's.
    pub(crate) fn restore(&mut self, kernel: &K, bookmark: &Bookmark) -> Option<()> {
        let mut schedule = self.schedule.clone();
        schedule.adopt(&bookmark.schedule);
        let pass = schedule.current_pass();
        let found = Walker::solutions(kernel, &pass, &bookmark.goals)?;
        let jobs = bookmark.jobs.as_deref();
        Walker::reaches(kernel, &pass, jobs.unwrap_or_default()).then_some(())?;
        self.kept = match &bookmark.kept {
            Some((bound, path)) => {
                let stride = Pass { bound: *bound, ..pass };
                let mut found = Walker::solutions(kernel, &stride, std::slice::from_ref(path))?;
                Some(Kept { solution: found.solutions.pop()?, trail: bookmark.kept.clone() })
            }
            None => None,
        };
        self.take_up(schedule, jobs.map(Vec::from));
        self.found = Findings { next_bound: bookmark.next_bound, ..found };
        self.counters = bookmark.counters();
        Some(())
    }

    /// Drops its own pass for that of `schedule`, of which `jobs` are left, if it has begun.
    pub(crate) fn take_up(&mut self, schedule: Schedule, jobs: Option<Vec<Path>>) {
        self.drop_pass();
        self.schedule = schedule;
        self.has_ended = false;
        self.trunk = jobs.is_some().then(Trunk::bare);
        self.jobs = jobs.into_iter().flatten().map(Job::Path).collect();
    }
}
