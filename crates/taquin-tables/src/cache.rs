//! Building each table once.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use taquin_core::{Control, parallel};

use crate::TableError;
use crate::request::{Build, Check, Request};
use crate::slot::Slot;
use crate::table::{Contents, Spec, Table};

#[cfg(feature = "cache")]
use std::path::{Path, PathBuf};

#[cfg(feature = "cache")]
use crate::folder::{self, TableFile};
#[cfg(feature = "cache")]
use crate::limit;

/// Where tables are kept. A cache and its clones share each table for as long as it is in use.
/// With a folder, tables also outlive the process.
#[derive(Clone, Debug, Default)]
pub struct Cache {
    #[cfg(feature = "cache")]
    folder: Option<PathBuf>,
    in_use: Arc<Mutex<HashMap<String, Arc<Slot>>>>,
    never_builds: bool,
    threads: Option<usize>,
    #[cfg(feature = "cache")]
    must_save: bool,
    /// `None` stands for the default.
    #[cfg(feature = "cache")]
    limit: Option<u64>,
    #[cfg_attr(not(feature = "cache"), expect(dead_code))]
    is_unasked: bool,
}

impl Cache {
    /// A cache that never touches the disk.
    pub fn in_memory() -> Self {
        Self::default()
    }

    /// A view of the same cache that gives only the tables that are in memory or in the folder.
    ///
    /// Where a table would have to be built or rebuilt, or another thread or process is still
    /// building it, it fails at once with [`TableError::Missing`]. It does wait for a thread that
    /// is loading the table.
    #[must_use]
    pub fn without_building(&self) -> Self {
        Self { never_builds: true, ..self.clone() }
    }

    /// A view of the same cache whose builds use at most `threads` threads; 0 means one a core. By default
    /// a solver's builds use its own threads, and other builds every core.
    #[must_use]
    pub fn with_build_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Whether its tables outlive the process.
    pub fn has_folder(&self) -> bool {
        #[cfg(feature = "cache")]
        return self.folder.is_some();
        #[cfg(not(feature = "cache"))]
        false
    }

    /// What [`with_build_threads`](Self::with_build_threads) has set.
    pub fn build_threads(&self) -> Option<usize> {
        self.threads
    }

    /// Whether it builds the tables that it lacks, as all do but those from
    /// [`without_building`](Self::without_building).
    pub fn may_build(&self) -> bool {
        !self.never_builds
    }

    fn slot(&self, name: &str) -> Arc<Slot> {
        parallel::lock(&self.in_use).entry(name.into()).or_default().clone()
    }

    /// Like `get`, for a name that may not say all: a table that fails `check` is passed over.
    pub(crate) fn get_checked(
        &self,
        spec: &Spec,
        check: Check<'_>,
        control: &Control,
        build: Build<'_>,
    ) -> Result<Arc<Table>, TableError> {
        let request = Request {
            spec,
            check,
            control,
            slot: &self.slot(&spec.name),
            may_build: self.may_build(),
            threads: self.threads.unwrap_or(0),
            #[cfg(feature = "cache")]
            folder: self.folder(),
            #[cfg(feature = "cache")]
            must_save: self.must_save,
            #[cfg(feature = "cache")]
            is_unasked: self.is_unasked && !self.must_save,
            #[cfg(feature = "cache")]
            limit: self.limit(),
        };
        request.fulfil(build)
    }
}

/// For those who define a kind of table; see [`store`](crate::store).
impl Cache {
    /// Whether the table is in memory, or has a file with the right header and length in which no
    /// load has found damage. The entries are not read.
    pub fn has(&self, spec: &Spec) -> bool {
        let slot = self.slot(&spec.name);
        if slot.tables().iter().any(|table| spec.allows_length(table.bytes().len() as u64)) {
            return true;
        }
        #[cfg(feature = "cache")]
        if let Some(folder) = self.folder() {
            let path = folder::path_of(folder, &spec.name, false);
            return folder::seems_whole(&path, spec, &slot.damage);
        }
        false
    }

    /// Whether the table is in use, so that getting it takes no more memory.
    pub fn has_in_memory(&self, name: &str) -> bool {
        !self.slot(name).tables().is_empty()
    }

    /// A view of the same cache, for tables that a solver gets of its own accord.
    #[must_use]
    pub fn unasked(&self) -> Self {
        Self { is_unasked: true, ..self.clone() }
    }

    /// Makes every table that is in use one that was asked for, as far as the folder allows.
    pub fn keep_those_in_use(&self) {
        #[cfg(feature = "cache")]
        if let Some(folder) = self.folder() {
            let slots = parallel::lock(&self.in_use).clone();
            for (name, _) in slots.iter().filter(|(_, slot)| !slot.tables().is_empty()) {
                // A folder that cannot be changed drops no table either.
                let _ = folder::keep(folder, name);
            }
        }
    }

    /// Whether anything has asked about a table.
    pub fn was_consulted(&self) -> bool {
        !parallel::lock(&self.in_use).is_empty()
    }

    /// The table, from memory, from the folder or from `build`.
    pub fn get(
        &self,
        spec: &Spec,
        control: &Control,
        build: impl FnOnce() -> Result<Contents, TableError> + Send,
    ) -> Result<Arc<Table>, TableError> {
        self.get_checked(spec, &|_| Ok(()), control, Box::new(build))
    }
}

#[cfg(feature = "cache")]
impl Cache {
    /// A cache that keeps tables in `folder`, which is made when it is first needed.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..Self::in_memory() }
    }

    /// The cache that the `taquin` command uses: the folder that `TAQUIN_CACHE` names, or else
    /// `taquin` in the platform's cache folder. With neither, it is in memory. `TAQUIN_CACHE_LIMIT`,
    /// if it is a number, gives its [limit](Self::with_limit) in MiB.
    pub fn of_user() -> Self {
        let cache = folder::of_user().map_or_else(Self::in_memory, Self::in_folder);
        Self { limit: limit::limit_of_user().ok(), ..cache }
    }

    /// The most bytes for the files of tables that solvers get of their own accord; by default 2 GiB.
    /// The least recently used are dropped first. Tables that were named or prepared do not count, and
    /// are never dropped.
    #[must_use]
    pub fn with_limit(self, bytes: u64) -> Self {
        Self { limit: Some(bytes), ..self }
    }

    /// The [limit](Self::with_limit), in bytes.
    pub fn limit(&self) -> u64 {
        self.limit.unwrap_or(limit::DEFAULT_BYTES)
    }

    /// Makes it an error, and not just a notice, if a new table cannot be saved in the folder. All its
    /// tables then count as asked for.
    #[must_use]
    pub fn with_required_saving(self) -> Self {
        Self { must_save: true, ..self }
    }

    /// The folder, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The table files in the folder, by file name.
    pub fn files(&self) -> Result<Vec<TableFile>, TableError> {
        self.list(folder::TABLE)
    }

    /// The files that killed processes left half written, and any that are being written now.
    pub fn unfinished_files(&self) -> Result<Vec<TableFile>, TableError> {
        self.list(folder::UNFINISHED)
    }

    fn list(&self, extension: &str) -> Result<Vec<TableFile>, TableError> {
        let folder = self.folder().filter(|folder| folder.exists());
        let mut files = folder.map_or(Ok(Vec::new()), |folder| folder::list(folder, extension))?;
        files.sort_unstable_by(|one, other| one.path().cmp(other.path()));
        Ok(files)
    }
}
