//! Threads taking turns to make one thing, so that the rest wait for it and do not make it again.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use taquin_core::{Control, parallel};

use crate::TableError;
use crate::checks::check_interruption;

/// How often a waiting thread looks at its [`Control`].
pub(crate) const POLL: Duration = Duration::from_millis(2);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Activity {
    #[default]
    Idle,
    Loading,
    Building,
}

/// Whose turn it is. The lock is never held during long work.
#[derive(Debug, Default)]
pub(crate) struct Turns {
    activity: Mutex<Activity>,
    activity_changed: Condvar,
}

impl Turns {
    /// Waits until no other thread has a turn. Without `wait_for_build` it waits only
    /// for a load, and a build makes it fail with [`TableError::Missing`].
    pub(crate) fn take(
        &self,
        wait_for_build: bool,
        control: &Control,
    ) -> Result<Turn<'_>, TableError> {
        let mut activity = parallel::lock(&self.activity);
        while *activity != Activity::Idle {
            if *activity == Activity::Building && !wait_for_build {
                return Err(TableError::Missing);
            }
            check_interruption(control)?;
            let woken = self.activity_changed.wait_timeout(activity, POLL);
            (activity, _) = woken.unwrap_or_else(PoisonError::into_inner);
        }
        *activity = Activity::Loading;
        Ok(Turn(self))
    }

    fn announce(&self, activity: Activity) {
        *parallel::lock(&self.activity) = activity;
        self.activity_changed.notify_all();
    }
}

/// One thread's right to load or build the thing. It ends on drop, so also on a panic.
pub(crate) struct Turn<'a>(&'a Turns);

impl Turn<'_> {
    /// Tells the waiting threads that this turn is a long one.
    pub(crate) fn start_building(&self) {
        self.0.announce(Activity::Building);
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.announce(Activity::Idle);
    }
}
