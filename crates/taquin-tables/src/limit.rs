//! Keeping a cache's folder from growing for ever.
//!
//! A table that a solver gets of its own accord is *unasked*, and its file's name says so. Only those
//! are ever dropped, the least recently used first. A file's time of change stands for its last use.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::folder::{self, TableFile};
use crate::lock::LockFile;

/// It holds the tables that `auto` builds for the 24-puzzle, the 15-puzzle and the cube together.
pub(crate) const DEFAULT_BYTES: u64 = 2 << 30;
/// No writer is silent for so long.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// The bytes that `TAQUIN_CACHE_LIMIT` allows, or the default; or else what is wrong with it.
pub fn limit_of_user() -> Result<u64, String> {
    let text = std::env::var_os("TAQUIN_CACHE_LIMIT").unwrap_or_default();
    match text.to_string_lossy().trim() {
        "" => Ok(DEFAULT_BYTES),
        text => match text.parse::<f64>() {
            Ok(mebibytes) if mebibytes >= 0.0 => Ok((mebibytes * f64::from(1 << 20)) as u64),
            _ => Err(format!("TAQUIN_CACHE_LIMIT is a number of MiB, 0 or more, not {text:?}")),
        },
    }
}

/// Notes that the table at `path` was used just now, as far as it may.
pub(crate) fn touch(path: &Path) {
    let file = File::options().write(true).open(path);
    let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
}

/// Drops unasked tables until they take at most `bytes`, as far as it may.
pub(crate) fn trim(folder: &Path, bytes: u64) {
    let mut files = folder::list(folder, folder::TABLE).unwrap_or_default();
    files.retain(TableFile::is_unasked);
    let mut total: u64 = files.iter().map(TableFile::bytes).sum();
    while let Some(oldest) = (0..files.len()).min_by_key(|&place| files[place].modified())
        && total > bytes
    {
        let file = files.swap_remove(oldest);
        if file.clone().remove().is_ok() || !file.path().exists() {
            total -= file.bytes();
        }
    }
}

/// Removes what killed processes have left: lock files that nobody holds, and old unfinished files. The
/// folder may be shared, so a name proves nothing: it goes by the headers of tables.
pub(crate) fn tidy(folder: &Path) {
    let files = |extension| folder::list(folder, extension).unwrap_or_default();
    let [tables, unfinished] = [folder::TABLE, folder::UNFINISHED].map(|extension| {
        Vec::from_iter(files(extension).into_iter().filter(|file| file.name().is_some()))
    });
    for file in tables.iter().chain(&unfinished) {
        LockFile::remove_if_free(&folder::lock_path(file.path()));
    }
    for file in unfinished {
        let age = file.modified().and_then(|time| time.elapsed().ok());
        if age.is_some_and(|age| age > ABANDONED_AFTER) {
            let _ = file.remove();
        }
    }
}
