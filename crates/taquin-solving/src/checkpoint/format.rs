//! The checkpoint file, which `docs/long-searches.md` defines: a line with the version and a
//! checksum, and then JSON.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};
use taquin_core::{CheckpointError, Cost};
use taquin_search::Bookmark;
use twox_hash::XxHash3_64;

use super::disk;
use crate::fingerprint::Fingerprint;

const MAGIC: &str = "taquin-checkpoint";
const VERSION: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Entry {
    /// Its description.
    pub(super) search: String,
    pub(super) progress: Option<Progress>,
    pub(super) best: Option<Best>,
}

/// The cheapest solution so far, whoever found it.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Best {
    pub(super) cost: Cost,
    pub(super) moves: Vec<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Progress {
    #[serde(rename = "guide")]
    pub(super) fingerprint: Fingerprint,
    pub(super) bookmark: Bookmark,
}

fn checksum(body: &str) -> String {
    format!("{:016x}", XxHash3_64::oneshot(body.as_bytes()))
}

#[inline]
pub(super) fn read(bytes: &[u8]) -> Result<Vec<Entry>, CheckpointError> {
    let damaged = |fault: &str| CheckpointError::Damaged(fault.into());
    let text = String::from_utf8_lossy(bytes);
    let rest = text.strip_prefix(MAGIC).ok_or(CheckpointError::NoCheckpoint)?;
    let (header, body) = rest.split_once('\n').ok_or_else(|| damaged("it ends early"))?;
    let mut words = header.split_whitespace();
    match words.next().and_then(|version| version.parse().ok()) {
        Some(VERSION) => {}
        Some(other) => return Err(CheckpointError::Version(other)),
        None => return Err(damaged("it has no version")),
    }
    // A copy may have other line endings.
    let body = body.trim_end();
    if words.next() != Some(&checksum(body)) {
        return Err(damaged("its checksum is wrong"));
    }
    serde_json::from_str(body).map_err(|error| damaged(&error.to_string()))
}

#[inline]
pub(super) fn write(path: &Path, entries: &[Entry]) -> io::Result<()> {
    let body = serde_json::to_string(entries)?;
    disk::replace(path, &format!("{MAGIC} {VERSION} {}\n{body}\n", checksum(&body)))
}
