//! Instances that take turns, each perhaps saved in a checkpoint or shared between ranks.

use std::path::PathBuf;
use std::time::Duration;

use taquin::solving::{Checkpoint, CheckpointError, Search};
use taquin::{Control, Error, Outcome, parallel};

use crate::arguments::{Limits, seconds};
use crate::exit::{Exit, Failure};
use crate::terminal::Terminal;
use crate::{files, ranks};

#[derive(clap::Args)]
#[command(next_help_heading = "Long searches")]
pub(crate) struct LongSearches {
    /// Save the search in this file as it goes. The same command goes on from there
    #[arg(long, value_name = "PATH")]
    checkpoint: Option<PathBuf>,
    /// The time between saves; by default 60
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "checkpoint", allow_negative_numbers = true)]
    checkpoint_every: Option<Duration>,
    /// Share each search among the ranks of mpirun. Rank 0 reads and prints
    #[arg(long)]
    mpi: bool,
}

impl LongSearches {
    pub(crate) fn are_wanted(&self) -> bool {
        self.checkpoint.is_some() || self.mpi
    }

    /// It must come before any file is read.
    pub(crate) fn join_ranks(&self) -> Result<(), Failure> {
        if self.mpi { ranks::join() } else { Ok(()) }
    }

    /// Once the instances are read, refuses a checkpoint whose writes would destroy them, and keeps other
    /// outputs off it.
    pub(crate) fn claim_files(&self) -> Result<(), Failure> {
        let Some(path) = &self.checkpoint else { return Ok(()) };
        files::check_output(path)?;
        let target = path.canonicalize().unwrap_or_else(|_| path.clone());
        files::check_output(&target.with_added_extension("part"))?;
        files::protect(path);
        Ok(())
    }

    fn failure(&self, error: CheckpointError) -> Failure {
        match &self.checkpoint {
            Some(path) => Failure::in_file(path, error),
            None => Failure::new(error),
        }
    }

    /// Solves `instances` one after another. `begin` gives an instance's search, and what `report`
    /// needs beside its outcome.
    pub(crate) fn solve_in_turn<I: Sync, M: Clone + 'static, E: Into<Error> + 'static, C>(
        &self,
        instances: &[I],
        limits: &Limits,
        terminal: &Terminal,
        begin: impl Fn(&I) -> Result<(Search<M, E>, C), Failure> + Sync,
        report: impl Fn(&I, C, Outcome<M>) -> Result<Exit, Failure> + Sync,
    ) -> Result<Exit, Failure> {
        // A dry run, so that an algorithm that cannot be saved leaves no file behind.
        instances.first().map(&begin).transpose()?;
        let path = self.checkpoint.as_ref().filter(|_| !ranks::is_helper());
        let checkpoint = path.map(Checkpoint::open).transpose().map_err(|it| self.failure(it))?;
        let checkpoint = checkpoint
            .map(|it| self.checkpoint_every.into_iter().fold(it, Checkpoint::with_interval));
        let control = limits.control(terminal);
        terminal.catch_signals();
        let exit = parallel::isolated(limits.threads, || {
            instances.iter().enumerate().try_fold(Exit::Done, |worst, (place, instance)| {
                if terminal.is_closed() || (place > 0 && control.is_interrupted()) {
                    return Ok(Exit::Stopped);
                }
                let (search, context) = begin(instance)?;
                let outcome = self.finish(search, checkpoint.as_ref(), &control)?;
                Ok(if ranks::is_helper() {
                    worst
                } else {
                    worst.max(report(instance, context, outcome)?)
                })
            })
        });
        checkpoint.iter().try_for_each(Checkpoint::save).map_err(|it| self.failure(it))?;
        exit
    }

    fn finish<M: Clone + 'static, E: Into<Error> + 'static>(
        &self,
        mut search: Search<M, E>,
        checkpoint: Option<&Checkpoint>,
        control: &Control,
    ) -> Result<Outcome<M>, Failure> {
        if let Some(checkpoint) = checkpoint {
            search = search.with_checkpoint(checkpoint).map_err(|it| self.failure(it))?;
        }
        let shared = ranks::with_cluster(|cluster| match cluster {
            Some(cluster) => search.with_cluster(cluster),
            None => Ok(search),
        });
        Ok(shared?.advance(control)?)
    }
}
