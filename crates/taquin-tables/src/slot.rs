//! What the threads that share a cache know about one table.

use std::sync::{Arc, Mutex, Weak};

use taquin_core::parallel;

use crate::table::Table;
use crate::turns::Turns;

/// One table's place in a cache.
#[derive(Debug, Default)]
pub(crate) struct Slot {
    /// There are several only if different rules share the name.
    tables: Mutex<Vec<Weak<Table>>>,
    #[cfg(feature = "cache")]
    pub(crate) damage: crate::folder::KnownDamage,
    pub(crate) turns: Turns,
}

impl Slot {
    /// The tables of this name that are in use.
    pub(crate) fn tables(&self) -> Vec<Arc<Table>> {
        parallel::lock(&self.tables).iter().filter_map(Weak::upgrade).collect()
    }

    /// Offers `table` to the other threads for as long as it is in use.
    pub(crate) fn share(&self, table: Table) -> Arc<Table> {
        let table = Arc::new(table);
        let mut tables = parallel::lock(&self.tables);
        tables.retain(|table| table.strong_count() > 0);
        tables.push(Arc::downgrade(&table));
        table
    }
}
