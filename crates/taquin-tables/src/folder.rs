//! The cache's folder: one file a table, written whole or not at all.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use etcetera::BaseStrategy;
use taquin_core::{Control, parallel};
use twox_hash::XxHash3_64;

use crate::format::{Opened, WRONG_CHECKSUM};
use crate::lock::LockFile;
use crate::table::{Spec, Table};
use crate::{Distribution, TableError};

// The extensions of the kinds of file.
pub(crate) const TABLE: &str = "taquin";
pub(crate) const UNFINISHED: &str = "part";
const LOCK: &str = "lock";
/// That of a table which nobody asked for by name. Other tables have only the last part.
const UNASKED: &str = "auto.taquin";

/// A table file in a cache's folder.
#[derive(Clone, Debug)]
pub struct TableFile {
    path: PathBuf,
    bytes: u64,
    modified: Option<SystemTime>,
    header: Option<(String, Distribution)>,
}

impl TableFile {
    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file's size.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Whether a solver got it of its own accord, so that the [limit](crate::Cache::with_limit) may drop it.
    pub fn is_unasked(&self) -> bool {
        is_unasked(&self.path)
    }

    pub(crate) fn modified(&self) -> Option<SystemTime> {
        self.modified
    }

    /// What the table is for, unless its header is damaged.
    pub fn name(&self) -> Option<&str> {
        self.header.as_ref().map(|(name, _)| name.as_str())
    }

    /// How its values are spread, unless its header is damaged.
    pub fn distribution(&self) -> Option<&Distribution> {
        self.header.as_ref().map(|(_, distribution)| distribution)
    }

    /// Reads the whole file, and checks it against its checksum and its file name.
    pub fn verify(&self) -> Result<(), TableError> {
        let file = open(&self.path)?;
        let own = PathBuf::from(file_name(&file.name));
        if !self.path.ends_with(&own) && !self.path.ends_with(own.with_extension(UNASKED)) {
            return Err(TableError::Damaged("its file name is not that of the table in it"));
        }
        file.verify()
    }

    /// Deletes the file.
    pub fn remove(self) -> Result<(), TableError> {
        fs::remove_file(&self.path)?;
        LockFile::remove_if_free(&lock_path(&self.path));
        Ok(())
    }
}

/// The folder that `TAQUIN_CACHE` names, or else `taquin` in the platform's cache folder.
pub(crate) fn of_user() -> Option<PathBuf> {
    let named = std::env::var_os("TAQUIN_CACHE").filter(|folder| !folder.is_empty());
    let platform = || etcetera::base_strategy::choose_native_strategy().ok();
    named.map(PathBuf::from).or_else(|| Some(platform()?.cache_dir().join("taquin")))
}

/// The files in `folder` that have `extension`.
pub(crate) fn list(folder: &Path, extension: &str) -> Result<Vec<TableFile>, TableError> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        if path.extension().is_some_and(|found| found == extension) && is_ours(&path) {
            let header = open(&path).ok().map(|file| (file.name, file.distribution));
            // Another process may have renamed an unfinished file meanwhile.
            let Ok(metadata) = entry.metadata() else { continue };
            let Stamp { bytes, modified } = Stamp::new(metadata);
            files.push(TableFile { path, bytes, modified, header });
        }
    }
    Ok(files)
}

/// Other programs leave `.part` files too, and the folder may be shared with them. Ours begin with
/// a table's file name, which ends in its hash.
fn is_ours(path: &Path) -> bool {
    is_hashed(path) || path.extension().is_some_and(|extension| extension == TABLE)
}

fn is_hashed(path: &Path) -> bool {
    let hash = table_stem(path).rsplit('-').next().unwrap_or("");
    hash.len() == 16 && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
}

/// What a table's file shares with its unfinished ones.
fn table_stem(path: &Path) -> &str {
    path.file_prefix().and_then(|stem| stem.to_str()).unwrap_or("")
}

/// Where the table of this name is or, if it is not there yet, where it goes.
pub(crate) fn path_of(folder: &Path, name: &str, is_unasked: bool) -> PathBuf {
    let kept = folder.join(file_name(name));
    let unasked = kept.with_extension(UNASKED);
    if !kept.exists() && (is_unasked || unasked.exists()) { unasked } else { kept }
}

/// Makes the table of this name one that was asked for, if it is in `folder`.
pub(crate) fn keep(folder: &Path, name: &str) -> io::Result<()> {
    let path = path_of(folder, name, false);
    match is_unasked(&path).then(|| fs::rename(&path, folder.join(file_name(name)))) {
        Some(Err(error)) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}

pub(crate) fn is_unasked(path: &Path) -> bool {
    is_hashed(path) && path.ends_with(format!("{}.{UNASKED}", table_stem(path)))
}

/// The file on which builders of the table at `path` take turns.
pub(crate) fn lock_path(path: &Path) -> PathBuf {
    path.with_file_name(format!("{}.{LOCK}", table_stem(path)))
}

/// The start of the name, for people, and its hash.
fn file_name(name: &str) -> String {
    let words =
        name.split(|symbol: char| !symbol.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let start = words.take(4).collect::<Vec<_>>().join("-").to_ascii_lowercase();
    format!("{start:.40}-{:016x}.{TABLE}", XxHash3_64::oneshot(name.as_bytes()))
}

/// What tells a file from the one that replaces it, without reading either.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().map(Self::new)
    }

    fn new(metadata: fs::Metadata) -> Self {
        Self { bytes: metadata.len(), modified: metadata.modified().ok() }
    }
}

/// The file whose entries were last found to be altered. Only reading them all shows that, so it
/// is worth remembering.
#[derive(Debug, Default)]
pub(crate) struct KnownDamage(Mutex<Option<Stamp>>);

impl KnownDamage {
    fn remember(&self, stamp: Stamp) {
        *parallel::lock(&self.0) = Some(stamp);
    }

    pub(crate) fn forget(&self) {
        *parallel::lock(&self.0) = None;
    }

    fn is_in(&self, stamp: Stamp) -> bool {
        *parallel::lock(&self.0) == Some(stamp)
    }
}

type OpenedFile = Opened<BufReader<File>>;

fn open(path: &Path) -> Result<OpenedFile, TableError> {
    Opened::new(BufReader::new(File::open(path)?))
}

/// Opens the file of `spec`, with every check that needs no pass over its entries.
fn open_as(
    path: &Path,
    spec: &Spec,
    damage: &KnownDamage,
) -> Result<(OpenedFile, Stamp), TableError> {
    let file = File::open(path)?;
    let stamp = Stamp::new(file.metadata()?);
    let file = Opened::new(BufReader::new(file))?;
    file.check_is(spec)?;
    file.check_length(stamp.bytes)?;
    if damage.is_in(stamp) { Err(TableError::Damaged(WRONG_CHECKSUM)) } else { Ok((file, stamp)) }
}

/// Whether a [`load`] can be expected to succeed.
pub(crate) fn seems_whole(path: &Path, spec: &Spec, damage: &KnownDamage) -> bool {
    open_as(path, spec, damage).is_ok()
}

pub(crate) fn load(
    path: &Path,
    spec: &Spec,
    damage: &KnownDamage,
    control: &Control,
) -> Result<Table, TableError> {
    let (file, stamp) = open_as(path, spec, damage)?;
    let loaded = file.into_table(control);
    if let Err(TableError::Damaged(_)) = loaded {
        damage.remember(stamp);
    }
    loaded
}

/// Each writer has an unfinished file of its own, and the rename is atomic. So it needs no lock.
pub(crate) fn save(table: &Table, path: &Path, control: &Control) -> Result<(), TableError> {
    let random = RandomState::new().hash_one(());
    let unfinished = path.with_file_name(format!("{}.{random:x}.{UNFINISHED}", table_stem(path)));
    let file = File::create_new(&unfinished)?;
    if let Err(error) = table.write_under(&table.name, &file, control) {
        // Removing an open file is quick. Its space is freed when it is closed, which is not.
        let _ = fs::remove_file(&unfinished);
        parallel::drop_elsewhere(file);
        return Err(error);
    }
    drop(file);
    Ok(fs::rename(&unfinished, path).inspect_err(|_| drop(fs::remove_file(&unfinished)))?)
}

/// Removes what killed writers left of the table at `path`, as far as it may.
pub(crate) fn remove_unfinished(path: &Path) {
    let files = path.parent().and_then(|folder| list(folder, UNFINISHED).ok());
    for file in files.into_iter().flatten() {
        if table_stem(&file.path) == table_stem(path) {
            let _ = file.remove();
        }
    }
}
