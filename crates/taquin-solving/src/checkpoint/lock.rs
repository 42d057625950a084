//! Keeping two writers off one checkpoint, whose writes would mix.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;

use taquin_core::CheckpointError;

/// Locks a file beside `checkpoint`, since each write replaces that itself. The lock lasts until the file
/// is dropped or the process dies. The file stays: removing it could let in two writers at once.
pub(super) fn take(checkpoint: &Path) -> Result<File, CheckpointError> {
    let path = checkpoint.with_added_extension("lock");
    let failure = |source| CheckpointError::Lock { path: path.clone(), source };
    // Windows locks no file that is open only to append. Another user's can be locked for reading.
    let file = match File::options().write(true).create(true).truncate(false).open(&path) {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            File::open(&path).or(Err(error))
        }
        file => file,
    };
    let file = file.map_err(failure)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(CheckpointError::InUse),
        Err(TryLockError::Error(error)) if !has_no_locks(&error) => Err(failure(error)),
        _ => Ok(file),
    }
}

/// Some clusters' file systems have none.
fn has_no_locks(error: &io::Error) -> bool {
    #[cfg(unix)]
    if matches!(error.raw_os_error(), Some(libc::ENOLCK | libc::ENOTSUP)) {
        return true;
    }
    error.kind() == ErrorKind::Unsupported
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_system_without_locks_is_excused() {
        let is_excused = |code| has_no_locks(&io::Error::from_raw_os_error(code));
        assert!([libc::ENOLCK, libc::ENOSYS, libc::EOPNOTSUPP].into_iter().all(is_excused));
        assert!(![libc::EBADF, libc::EACCES, libc::EIO].into_iter().any(is_excused));
    }
}
