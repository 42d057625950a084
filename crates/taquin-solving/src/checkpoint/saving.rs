//! A proof that pauses when its checkpoint is due, and is written to it.

use std::time::Duration;

use taquin_core::{Control, Cost};
use taquin_search::{Divisible, Outcome, Resumable};

use super::{Progress, Slot};
use crate::mark::Mark;
use crate::solvable::Running;

/// However short the interval, so much work is done between writes.
const SHORTEST_TURN: Duration = Duration::from_millis(10);

pub(crate) struct Saving<'a, M> {
    search: Running<'a, M>,
    slot: Slot,
    guide: Mark,
    has_unstored_work: bool,
}

impl<'a, M> Saving<'a, M> {
    pub(crate) fn new(search: Running<'a, M>, slot: Slot, guide: Mark) -> Self {
        Self { search, slot, guide, has_unstored_work: false }
    }

    /// Returns false if the search has no bookmark.
    fn store(&mut self) -> bool {
        self.has_unstored_work = false;
        let bookmark = self.search.divisible().and_then(|it| it.bookmark());
        bookmark
            .map(|bookmark| self.slot.store(Progress { guide: self.guide.clone(), bookmark }))
            .is_some()
    }
}

impl<M> Resumable for Saving<'_, M> {
    type Move = M;

    /// It may stop before its time limit, and the engine then calls again.
    fn advance(&mut self, control: &Control) -> Outcome<M> {
        let time = self.slot.until_due().max(SHORTEST_TURN);
        let time = time.min(control.time_limit().unwrap_or(time));
        let outcome = self.search.advance(&control.clone().with_time_limit(time));
        self.has_unstored_work = true;
        if self.slot.until_due().is_zero() || control.is_interrupted() {
            if !self.store() {
                control.notify("this search's kernel does not name its steps, so it is not saved");
            }
            if let Err(error) = self.slot.checkpoint.state().write() {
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
