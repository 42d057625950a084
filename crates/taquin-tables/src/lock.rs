//! The lock file on which processes take turns to build a table.
//!
//! Waiting for a holder that is at work is never slower than building the table again. But a
//! holder may also be suspended or hung. So it shows a heartbeat, by lengthening the lock file, and
//! a waiter with limits gives up on one that shows none. A length needs no common clock.
//!
//! The holder removes the file before it lets go. So a lock counts only if its file is still there.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use same_file::Handle;
use taquin_core::{Cancel, Control};

use crate::TableError;
use crate::checks::check_interruption;
use crate::turns::POLL;

const HEARTBEAT: Duration = Duration::from_millis(100);
/// On a busy machine a live holder may miss a few beats.
const LEAST_PATIENCE: Duration = Duration::from_millis(500);

/// A table's lock file. The system releases the lock when the file is closed, even if the process
/// is killed.
pub(crate) struct LockFile {
    path: PathBuf,
    file: File,
    /// Present once the lock is ours.
    heartbeat: Option<Heartbeat>,
}

impl LockFile {
    /// Opens the lock file at `path`, and makes it and its folder if need be.
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        Ok(Self { path: path.into(), file: open_file(path)?, heartbeat: None })
    }

    /// Removes the lock file at `path`, if there is one that nobody holds.
    pub(crate) fn remove_if_free(path: &Path) {
        if let Ok(file) = File::options().write(true).open(path) {
            drop(Self { path: path.into(), file, heartbeat: None });
        }
    }

    fn is_still_there(&self) -> bool {
        let own = self.file.try_clone().and_then(Handle::from_file);
        own.is_ok_and(|own| Handle::from_path(&self.path).is_ok_and(|named| named == own))
    }

    /// Takes the lock if it is free, and says whether it is ours.
    pub(crate) fn try_take(&mut self) -> io::Result<bool> {
        if self.heartbeat.is_none() {
            match self.file.try_lock() {
                Ok(()) if !self.is_still_there() => {
                    self.file = open_file(&self.path)?;
                    return Ok(false);
                }
                Ok(()) => self.heartbeat = Some(Heartbeat::start(self.file.try_clone()?)),
                Err(TryLockError::WouldBlock) => return Ok(false),
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
        Ok(true)
    }

    /// Waits until the lock is ours, or its holder has been silent for longer than `control` can
    /// afford. It fails only on an interruption: a lock that does not work is not waited for.
    pub(crate) fn wait(&mut self, control: &Control) -> Result<(), TableError> {
        let patience = patience(control);
        let mut beats = self.beats();
        let mut last_beat = Instant::now();
        while matches!(self.try_take(), Ok(false)) && last_beat.elapsed() < patience {
            check_interruption(control)?;
            thread::sleep(POLL);
            let latest = self.beats();
            if latest != beats {
                beats = latest;
                last_beat = Instant::now();
            }
        }
        Ok(())
    }

    fn beats(&self) -> u64 {
        self.file.metadata().map_or(0, |metadata| metadata.len())
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        let is_anothers = self.heartbeat.is_none()
            && matches!(self.file.try_lock(), Err(TryLockError::WouldBlock));
        if !is_anothers && self.is_still_there() {
            let _ = fs::remove_file(&self.path);
        }
        // Closing would not do, if a process that was forked meanwhile has the file open too.
        let _ = self.file.unlock();
    }
}

fn open_file(path: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(false).open(path)
}

/// How long a silent holder is waited for. Half of the time to a deadline is kept for the build.
fn patience(control: &Control) -> Duration {
    let limits = [control.time_limit(), control.until_deadline().map(|left| left / 2)];
    limits.into_iter().flatten().min().unwrap_or(Duration::MAX).max(LEAST_PATIENCE)
}

/// A thread that lengthens a file by a byte at each beat, until it is dropped.
struct Heartbeat {
    stop: Cancel,
    /// Where no thread can be had, the worst outcome is that a table is built twice.
    thread: Option<JoinHandle<()>>,
}

impl Heartbeat {
    fn start(file: File) -> Self {
        let stop = Cancel::new();
        let stopped = stop.clone();
        let beat = move || {
            for beats in (1..).take_while(|_| !stopped.is_cancelled()) {
                thread::park_timeout(HEARTBEAT);
                let _ = file.set_len(beats);
            }
        };
        Self { stop, thread: thread::Builder::new().spawn(beat).ok() }
    }
}

impl Drop for Heartbeat {
    /// The lock lasts until the thread has closed its handle too.
    fn drop(&mut self) {
        self.stop.cancel();
        let _ = self.thread.take().inspect(|it| it.thread().unpark()).map(JoinHandle::join);
    }
}
