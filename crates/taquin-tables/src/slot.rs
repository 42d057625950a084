//! What the threads that share a cache know about one table, and whose turn it is to get it.

use std::sync::{Arc, Condvar, Mutex, PoisonError, Weak};
use std::time::Duration;

use taquin_core::{Control, parallel};

use crate::TableError;
use crate::checks::check_interruption;
use crate::table::Table;

/// How often a waiting thread looks at its [`Control`].
pub(crate) const POLL: Duration = Duration::from_millis(2);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Activity {
    #[default]
    Idle,
    Loading,
    Building,
}

/// One table's place in a cache. Its locks are never held during long work.
#[derive(Debug, Default)]
pub(crate) struct Slot {
    /// There are several only if different rules share the name.
    tables: Mutex<Vec<Weak<Table>>>,
    #[cfg(feature = "cache")]
    pub(crate) damage: crate::folder::KnownDamage,
    activity: Mutex<Activity>,
    activity_changed: Condvar,
}

impl Slot {
    /// The tables of this name that are in use.
    pub(crate) fn tables(&self) -> Vec<Arc<Table>> {
        parallel::lock(&self.tables).iter().filter_map(Weak::upgrade).collect()
    }

    /// Waits until no other thread is getting the table. Without `wait_for_build` it waits only
    /// for a load, and a build makes it fail with [`TableError::Missing`].
    pub(crate) fn take_turn(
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

/// One thread's right to load or build a slot's table. It ends on drop, so also on a panic.
pub(crate) struct Turn<'a>(&'a Slot);

impl Turn<'_> {
    /// Tells the waiting threads that this turn is a long one.
    pub(crate) fn start_building(&self) {
        self.0.announce(Activity::Building);
    }

    /// Offers `table` to the other threads for as long as it is in use.
    pub(crate) fn share(&self, table: Table) -> Arc<Table> {
        let table = Arc::new(table);
        let mut tables = parallel::lock(&self.0.tables);
        tables.retain(|table| table.strong_count() > 0);
        tables.push(Arc::downgrade(&table));
        table
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.announce(Activity::Idle);
    }
}
