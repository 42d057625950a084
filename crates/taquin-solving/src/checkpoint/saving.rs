//! A search's entry in a checkpoint, and a proof that pauses when it is due to be written there.

use std::time::Duration;

use taquin_core::{CheckpointError, Control, Cost};
use taquin_search::{Bookmark, Divisible, Outcome, Resumable};

use super::file::Checkpoint;
use super::format::{Best, Progress};
use crate::fingerprint::Fingerprint;
use crate::long::Store;
use crate::search::Search;
use crate::solvable::Running;

/// However short the interval, so much work is done between writes.
const SHORTEST_TURN: Duration = Duration::from_millis(10);

impl<M: Copy + Send + 'static> Search<M> {
    /// Keeps a new search's proof in `checkpoint`, and goes on from what that holds of it. The counters
    /// then include the saved work.
    ///
    /// A checkpoint's searches are told apart by their order, so give it the same ones each time.
    pub fn with_checkpoint(mut self, checkpoint: &Checkpoint) -> Result<Self, CheckpointError> {
        if self.has_begun {
            return Err(CheckpointError::Begun);
        }
        let description = self.task.description().ok_or(CheckpointError::Nameless)?;
        let place = checkpoint.claim(description, &|found| self.task.recognises(found))?;
        self.state.store = Some(Box::new(OwnEntry { checkpoint: checkpoint.clone(), place }));
        Ok(self)
    }
}

#[derive(Clone)]
struct OwnEntry {
    checkpoint: Checkpoint,
    place: usize,
}

impl<M: 'static> Store<M> for OwnEntry {
    fn path(&self) -> String {
        self.checkpoint.state().path.display().to_string()
    }

    fn saved_proof(&self) -> Option<(Fingerprint, Bookmark)> {
        let progress = self.checkpoint.state().entries[self.place].progress.clone()?;
        Some((progress.fingerprint, progress.bookmark))
    }

    fn best(&self) -> Option<Vec<u32>> {
        self.checkpoint.state().entries[self.place].best.as_ref().map(|it| it.moves.clone())
    }

    fn offer(&self, cost: Cost, numbers: &dyn Fn() -> Option<Vec<u32>>) {
        let state = &mut *self.checkpoint.state();
        let best = &mut state.entries[self.place].best;
        if best.as_ref().is_none_or(|best| cost < best.cost)
            && let Some(moves) = numbers()
        {
            *best = Some(Best { cost, moves });
            state.has_changed = true;
        }
    }

    fn saving<'a>(&self, search: Running<'a, M>, fingerprint: Fingerprint) -> Running<'a, M> {
        Box::new(Saving { search, entry: self.clone(), fingerprint, has_unstored_work: false })
    }
}

struct Saving<'a, M> {
    search: Running<'a, M>,
    entry: OwnEntry,
    fingerprint: Fingerprint,
    has_unstored_work: bool,
}

impl<M> Saving<'_, M> {
    /// In memory only. It returns false if the search has no bookmark.
    fn store(&mut self) -> bool {
        self.has_unstored_work = false;
        let Some(bookmark) = self.search.divisible().and_then(|it| it.bookmark()) else {
            return false;
        };
        let progress = Progress { fingerprint: self.fingerprint.clone(), bookmark };
        let mut state = self.entry.checkpoint.state();
        state.entries[self.entry.place].progress = Some(progress);
        state.has_changed = true;
        true
    }
}

impl<M> Resumable for Saving<'_, M> {
    type Move = M;

    /// It may stop before its time limit, and the engine then calls again.
    fn advance(&mut self, control: &Control) -> Outcome<M> {
        let time = self.entry.checkpoint.until_due().max(SHORTEST_TURN);
        let time = time.min(control.time_limit().unwrap_or(time));
        let outcome = self.search.advance(&control.clone().with_time_limit(time));
        self.has_unstored_work = true;
        if self.entry.checkpoint.until_due().is_zero() || control.is_interrupted() {
            if !self.store() {
                control.notify("this search's kernel does not name its steps, so it is not saved");
            }
            if let Err(error) = self.entry.checkpoint.state().write() {
                control.notify(&format!("the checkpoint was not written: {error}; searching on"));
            }
        }
        outcome
    }

    fn has_ended(&self) -> bool {
        self.search.has_ended()
    }

    fn set_upper_bound(&mut self, ceiling: Cost) {
        self.search.set_upper_bound(ceiling);
    }

    fn expect(&mut self, time: Duration, nodes: u64) {
        self.search.expect(time, nodes);
    }

    fn divisible(&mut self) -> Option<&mut dyn Divisible> {
        self.search.divisible()
    }
}

impl<M> Drop for Saving<'_, M> {
    fn drop(&mut self) {
        // A panic may have lost the job that a thread was working on.
        if self.has_unstored_work && !std::thread::panicking() {
            self.store();
        }
    }
}
