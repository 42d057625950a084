//! Proofs that outlive their process.

mod disk;
mod format;
mod lock;
mod saving;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use std::{fs, io};

use taquin_core::clock::Stopwatch;
use taquin_core::{CheckpointError, Cost, parallel};

use format::{Best, Entry};

pub(crate) use format::Progress;
pub(crate) use saving::Saving;

const DEFAULT_INTERVAL: Duration = Duration::from_secs(60);

/// A file that holds the progress of one search, or of several in turn; see
/// [`Search::with_checkpoint`](crate::Search::with_checkpoint).
///
/// It is written at intervals, when a cancel or the deadline stops a proof, and when the last clone
/// and the last search are dropped. A write replaces the whole file at once.
#[derive(Clone, Debug)]
pub struct Checkpoint(Arc<Mutex<State>>);

#[derive(Debug)]
struct State {
    path: PathBuf,
    interval: Duration,
    entries: Vec<Entry>,
    /// How many entries have been given to searches.
    claimed: usize,
    since_write: Stopwatch,
    has_changed: bool,
    _lock: fs::File,
}

impl State {
    fn write(&mut self) -> io::Result<()> {
        // A disk that refuses is not asked again at once.
        self.since_write = Stopwatch::start();
        format::write(&self.path, &self.entries)?;
        self.has_changed = false;
        Ok(())
    }
}

impl Drop for State {
    fn drop(&mut self) {
        if self.has_changed {
            // Whoever wants to hear of a failure calls `save`.
            let _ = self.write();
        }
    }
}

impl Checkpoint {
    /// Reads the checkpoint at `path`. If there is no file, or an empty one, it writes a new one.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, CheckpointError> {
        let path = &disk::resolve(path.as_ref())?;
        let lock = lock::take(path)?;
        let bytes = if path.try_exists()? { fs::read(path)? } else { Vec::new() };
        let entries = match bytes.is_empty() {
            true => format::write(path, &[]).map(|()| Vec::new())?,
            false => format::read(&bytes)?,
        };
        Ok(Self(Arc::new(Mutex::new(State {
            path: path.into(),
            interval: DEFAULT_INTERVAL,
            entries,
            claimed: 0,
            since_write: Stopwatch::start(),
            has_changed: false,
            _lock: lock,
        }))))
    }

    /// The time between writes; by default a minute.
    #[must_use]
    pub fn with_interval(self, interval: Duration) -> Self {
        self.state().interval = interval;
        self
    }

    /// Writes the file now. It has the latest progress of the searches that have ended or been
    /// dropped, and that of the others as of the last interval.
    pub fn save(&self) -> Result<(), CheckpointError> {
        let mut state = self.state();
        if state.has_changed {
            state.write()?;
        }
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        parallel::lock(&self.0)
    }

    /// The next entry, which must be for the search of this `description`, or a new one.
    pub(crate) fn claim(&self, description: String) -> Result<Slot, CheckpointError> {
        let mut state = self.state();
        let place = state.claimed;
        match state.entries.get(place) {
            None => state.entries.push(Entry { search: description, progress: None, best: None }),
            Some(entry) if entry.search == description => {}
            Some(entry) => {
                return Err(CheckpointError::Foreign {
                    found: entry.search.clone(),
                    wanted: description,
                });
            }
        }
        state.claimed += 1;
        Ok(Slot { checkpoint: self.clone(), place })
    }
}

/// One search's entry in a checkpoint.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    checkpoint: Checkpoint,
    place: usize,
}

impl Slot {
    pub(crate) fn path(&self) -> String {
        self.checkpoint.state().path.display().to_string()
    }

    pub(crate) fn progress(&self) -> Option<Progress> {
        self.checkpoint.state().entries[self.place].progress.clone()
    }

    pub(crate) fn best(&self) -> Option<Vec<u32>> {
        self.checkpoint.state().entries[self.place].best.as_ref().map(|it| it.moves.clone())
    }

    /// Keeps a solution, in memory, if it is cheaper than the one in hand.
    pub(crate) fn offer(&self, cost: Cost, encode: impl FnOnce() -> Option<Vec<u32>>) {
        let state = &mut *self.checkpoint.state();
        let best = &mut state.entries[self.place].best;
        if best.as_ref().is_none_or(|best| cost < best.cost)
            && let Some(moves) = encode()
        {
            *best = Some(Best { cost, moves });
            state.has_changed = true;
        }
    }

    /// In memory only.
    fn store(&self, progress: Progress) {
        let mut state = self.checkpoint.state();
        state.entries[self.place].progress = Some(progress);
        state.has_changed = true;
    }

    fn until_due(&self) -> Duration {
        let state = self.checkpoint.state();
        state.interval.saturating_sub(state.since_write.elapsed())
    }
}
