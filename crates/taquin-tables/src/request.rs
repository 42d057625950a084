//! How a cache gets a table: from memory, or else from its folder, or else by a build.

#[cfg(feature = "cache")]
use std::path::Path;
use std::sync::Arc;

use taquin_core::{Control, parallel};

use crate::TableError;
use crate::checks::check_interruption;
use crate::slot::Slot;
use crate::table::{Contents, Spec, Table};
use crate::turns::Turn;

/// Fails unless a table that was found under the wanted name is the wanted table.
pub(crate) type Check<'a> = &'a dyn Fn(&Table) -> Result<(), TableError>;

/// It is boxed, so that a request is compiled once for all kinds of table.
pub(crate) type Build<'a> = Box<dyn FnOnce() -> Result<Contents, TableError> + Send + 'a>;

/// One caller's wish for one table.
pub(crate) struct Request<'a> {
    pub(crate) spec: &'a Spec,
    pub(crate) check: Check<'a>,
    pub(crate) control: &'a Control,
    pub(crate) slot: &'a Slot,
    pub(crate) may_build: bool,
    pub(crate) threads: usize,
    #[cfg(feature = "cache")]
    pub(crate) folder: Option<&'a Path>,
    #[cfg(feature = "cache")]
    pub(crate) must_save: bool,
    #[cfg(feature = "cache")]
    pub(crate) is_unasked: bool,
    /// The most bytes for the files of unasked tables.
    #[cfg(feature = "cache")]
    pub(crate) limit: u64,
}

impl<'a> Request<'a> {
    pub(crate) fn fulfil(&self, build: Build<'_>) -> Result<Arc<Table>, TableError> {
        let turn = self.take_turn()?;
        #[cfg(feature = "cache")]
        self.keep_if_asked()?;
        if let Some(table) = self.find_in_memory()? {
            return Ok(table);
        }
        #[cfg(feature = "cache")]
        if let Some(folder) = self.folder {
            return self.load_or_build(folder, turn, build);
        }
        Ok(self.slot.share(self.build(&turn, build)?))
    }

    fn take_turn(&self) -> Result<Turn<'a>, TableError> {
        self.slot.turns.take(self.may_build, self.control)
    }

    fn find_in_memory(&self) -> Result<Option<Arc<Table>>, TableError> {
        for table in self.slot.tables() {
            if self.spec.allows_length(table.bytes().len() as u64) && (self.check)(&table).is_ok() {
                return Ok(Some(table));
            }
            check_interruption(self.control)?;
        }
        Ok(None)
    }

    fn build(&self, turn: &Turn<'_>, build: Build<'_>) -> Result<Table, TableError> {
        if !self.may_build {
            return Err(TableError::Missing);
        }
        turn.start_building();
        check_interruption(self.control)?;
        let contents = parallel::isolated(self.threads, build)?;
        self.control.report_table(&self.spec.name, 1, 1);
        Ok(Table { name: self.spec.name.clone(), contents })
    }
}

#[cfg(feature = "cache")]
use crate::{
    folder::{self, Stamp},
    limit,
    lock::LockFile,
};

/// What a look in the folder gives, unless it ends the request with an error.
#[cfg(feature = "cache")]
enum Found {
    Table(Table),
    Unusable(TableError),
    Nothing,
}

#[cfg(feature = "cache")]
impl<'a> Request<'a> {
    fn load_or_build(
        &self,
        folder: &Path,
        mut turn: Turn<'a>,
        build: Build<'_>,
    ) -> Result<Arc<Table>, TableError> {
        let locate = || folder::path_of(folder, &self.spec.name, self.is_unasked);
        let path = locate();
        let first_seen = Stamp::of(&path);
        let mut found = self.find_in_folder(&path)?;
        if let Found::Table(table) = found {
            return Ok(self.slot.share(table));
        }
        if !self.may_build {
            return Err(TableError::Missing);
        }

        let mut lock = LockFile::open(&folder::lock_path(&path));
        if let Ok(lock) = &mut lock
            && matches!(lock.try_take(), Ok(false))
        {
            // The threads behind this one may have less patience, so it waits out of turn.
            drop(turn);
            self.notify(format_args!("waiting for another process to build {}", path.display()));
            lock.wait(self.control)?;
            turn = self.take_turn()?;
            if let Some(table) = self.find_in_memory()? {
                return Ok(table);
            }
        }
        // Whoever held the lock may have written the table meanwhile.
        self.keep_if_asked()?;
        let path = locate();
        if Stamp::of(&path) != first_seen {
            found = self.find_in_folder(&path)?;
        }
        match found {
            Found::Table(table) => return Ok(self.slot.share(table)),
            Found::Unusable(why) => {
                self.notify(format_args!("{}: {why}; rebuilding it", path.display()));
            }
            Found::Nothing => {}
        }

        let table = self.build(&turn, build)?;
        if let Err(why) = self.save(&table, folder, &path, lock) {
            let failure = format!("the table could not be saved in {}: {why}", folder.display());
            if self.must_save {
                check_interruption(self.control)?;
                return Err(TableError::Unsaved { reason: failure });
            }
            self.control.notify(&failure);
        }
        Ok(self.slot.share(table))
    }

    /// A folder that cannot be changed drops no table either.
    fn keep_if_asked(&self) -> Result<(), TableError> {
        let Some(folder) = self.folder.filter(|_| !self.is_unasked) else { return Ok(()) };
        match folder::keep(folder, &self.spec.name) {
            Err(why) if self.must_save => {
                let reason = format!("the table could not be kept in {}: {why}", folder.display());
                Err(TableError::Unsaved { reason })
            }
            _ => Ok(()),
        }
    }

    fn find_in_folder(&self, path: &Path) -> Result<Found, TableError> {
        let table = match folder::load(path, self.spec, &self.slot.damage, self.control) {
            Ok(table) => table,
            Err(error @ TableError::TooLarge { .. }) => return Err(error),
            Err(TableError::Io(_)) if !path.exists() => return Ok(Found::Nothing),
            Err(why) => return self.unusable(why),
        };
        if let Err(why) = (self.check)(&table) {
            return self.unusable(why);
        }
        if let Some(folder) = self.folder.filter(|_| folder::is_unasked(path)) {
            limit::touch(path);
            limit::trim(folder, self.limit);
        }
        Ok(Found::Table(table))
    }

    /// An interrupted load or check says nothing about the file.
    fn unusable(&self, why: TableError) -> Result<Found, TableError> {
        check_interruption(self.control).map(|()| Found::Unusable(why))
    }

    fn save(
        &self,
        table: &Table,
        folder: &Path,
        path: &Path,
        lock: std::io::Result<LockFile>,
    ) -> Result<(), TableError> {
        // The lock only spares work. Some file systems have none, and its file may be another user's.
        let mut lock = lock.ok();
        if lock.as_mut().is_some_and(|lock| lock.try_take().unwrap_or(false)) {
            folder::remove_unfinished(path);
        }
        limit::tidy(folder);
        if folder::is_unasked(path) {
            let bytes = table.bytes().len() as u64;
            let room = self.limit.checked_sub(bytes);
            limit::trim(folder, room.unwrap_or(self.limit));
            room.ok_or_else(|| TableError::Unsaved {
                reason: format!(
                    "it takes {} MiB, and the cache's limit is {} (TAQUIN_CACHE_LIMIT)",
                    bytes.div_ceil(1 << 20),
                    self.limit >> 20
                ),
            })?;
        }
        folder::save(table, path, self.control)?;
        // Other processes may have saved theirs meanwhile.
        limit::trim(folder, self.limit);
        self.slot.damage.forget();
        Ok(())
    }

    fn notify(&self, notice: std::fmt::Arguments<'_>) {
        self.control.notify(&notice.to_string());
    }
}
