//! Why a search cannot be saved.

use std::io;
use std::path::PathBuf;

/// Why a checkpoint cannot be used. The file is left as it is.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The file is something else.
    #[error("the file is not a checkpoint")]
    NoCheckpoint,
    /// The file was cut short or altered.
    #[error("the checkpoint is damaged: {0}")]
    Damaged(String),
    /// The file has a format that this version does not know.
    #[error("the checkpoint has format version {0}, which this version of taquin cannot read")]
    Version(u32),
    /// It holds a search of another start, or with other rules or another heuristic.
    #[error("the checkpoint is for another search: {}", difference(found, wanted))]
    Foreign {
        /// The search in the file.
        found: String,
        /// The search that was given it.
        wanted: String,
    },
    /// Another process, or another `Checkpoint` of this one, has the file open.
    #[error("another search is using the checkpoint")]
    InUse,
    /// The file beside it that keeps other searches off cannot be made or locked.
    #[error("its lock file {} cannot be used: {source}", path.display())]
    Lock {
        /// The lock file.
        path: PathBuf,
        /// What went wrong.
        source: io::Error,
    },
    /// The search has no description.
    #[error("this search cannot be saved; that takes auto or ida, and a puzzle with a name")]
    Nameless,
    /// The search has been advanced.
    #[error("a search must be given its checkpoint before it begins")]
    Begun,
    /// Its search had a heuristic that behaves unlike any of those at hand.
    #[error(
        "{checkpoint}: the search in it had other tables than any here; build those, or remove the file to begin anew"
    )]
    OtherTables {
        /// The file.
        checkpoint: String,
    },
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The first parts in which two descriptions differ. A large board's would fill a screen.
fn difference(found: &str, wanted: &str) -> String {
    let parts = |text| str::split(text, "; ").chain(["nothing"]);
    let pair = parts(found).zip(parts(wanted)).find(|(found, wanted)| found != wanted);
    let (found, wanted) = pair.unwrap_or((found, wanted));
    format!("it has \"{found:.160}\" in place of \"{wanted:.160}\"")
}
