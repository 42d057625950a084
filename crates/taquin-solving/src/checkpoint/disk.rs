//! Replacing a file so that a crash leaves the old one or the new.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The file that `path` leads to, which need not exist. Replacing that keeps a symbolic link to it.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    match fs::metadata(&path) {
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a plain file")),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => Ok(path),
    }
}

pub(super) fn replace(path: &Path, text: &str) -> io::Result<()> {
    let unfinished = path.with_added_extension("part");
    write_new(&unfinished, text, path).map_err(|error| {
        io::Error::new(error.kind(), format!("{}: {error}", unfinished.display()))
    })?;
    fs::rename(unfinished, path)?;
    path.parent().map_or(Ok(()), sync_folder)
}

/// Writes a file that nobody can read who cannot read `model`.
fn write_new(path: &Path, text: &str, model: &Path) -> io::Result<()> {
    // What a killed process left may be another user's, or a link.
    let _ = fs::remove_file(path);
    let mut file = File::create_new(path)?;
    if let Ok(model) = fs::metadata(model) {
        // Some file systems have no permissions.
        let _ = file.set_permissions(model.permissions());
    }
    file.write_all(text.as_bytes())?;
    file.sync_all()
}

/// Until then a crash could undo the renaming. Windows cannot open a folder, and some file systems
/// cannot sync one.
fn sync_folder(folder: &Path) -> io::Result<()> {
    use ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
            Ok(())
        }
        synced => synced,
    }
}
