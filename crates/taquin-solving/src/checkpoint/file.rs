//! A checkpoint and its entries.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use std::{fs, io};

use taquin_core::clock::Stopwatch;
use taquin_core::{CheckpointError, parallel};

use super::format::{self, Entry};
use super::{disk, lock};

const DEFAULT_INTERVAL: Duration = Duration::from_secs(60);

/// A file that holds the progress of one search, or of several in turn; see
/// [`Search::with_checkpoint`](crate::Search::with_checkpoint).
///
/// It is written at intervals, when a cancel or the deadline stops a proof, and when the last clone
/// and the last search are dropped. A write replaces the whole file at once.
#[derive(Clone, Debug)]
pub struct Checkpoint(Arc<Mutex<State>>);

#[derive(Debug)]
pub(super) struct State {
    pub(super) path: PathBuf,
    interval: Duration,
    pub(super) entries: Vec<Entry>,
    /// How many entries have been given to searches.
    claimed: usize,
    since_write: Stopwatch,
    pub(super) has_changed: bool,
    _lock: fs::File,
}

impl State {
    #[inline]
    pub(super) fn write(&mut self) -> io::Result<()> {
        // A disk that refuses is not asked again at once.
        self.since_write = Stopwatch::start();
        format::write(&self.path, &self.entries)?;
        self.has_changed = false;
        Ok(())
    }
}

impl Drop for State {
    #[inline]
    fn drop(&mut self) {
        if self.has_changed {
            // Whoever wants to hear of a failure calls `save`.
            let _ = self.write();
        }
    }
}

impl Checkpoint {
    /// Reads the checkpoint at `path`. If there is no file, or an empty one, it writes a new one.
    #[inline]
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
    #[inline]
    pub fn save(&self) -> Result<(), CheckpointError> {
        let mut state = self.state();
        if state.has_changed {
            state.write()?;
        }
        Ok(())
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        parallel::lock(&self.0)
    }

    /// The place of the next entry, which must be a new one or `is_own`.
    pub(super) fn claim(
        &self,
        description: String,
        is_own: &dyn Fn(&str) -> bool,
    ) -> Result<usize, CheckpointError> {
        let mut state = self.state();
        let place = state.claimed;
        match state.entries.get(place).map(|entry| &entry.search) {
            None => state.entries.push(Entry { search: description, progress: None, best: None }),
            Some(found) if is_own(found) => {}
            Some(found) => {
                return Err(CheckpointError::Foreign { found: found.clone(), wanted: description });
            }
        }
        state.claimed += 1;
        Ok(place)
    }

    pub(super) fn until_due(&self) -> Duration {
        let state = self.state();
        state.interval.saturating_sub(state.since_write.elapsed())
    }
}
