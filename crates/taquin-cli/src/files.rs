//! Reading and writing the user's files. No output may destroy an input.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf, absolute};
use std::sync::Mutex;

use same_file::{Handle, is_same_file};
use taquin::parallel;

use crate::exit::Failure;
use crate::ranks;

const STANDARD_INPUT: &str = "-";

/// All that this command has read, or is to read.
static INPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Reads the file at `path`, or standard input for `-`, naming it in any error.
pub(crate) fn read_file<T, E: Display>(
    path: &Path,
    read: impl FnOnce(&mut dyn Read) -> Result<T, E>,
) -> Result<T, Failure> {
    protect(path);
    if path == Path::new(STANDARD_INPUT) {
        let input = ranks::shared_input(|| Ok(Box::new(std::io::stdin())));
        return read(&mut input.map_err(Failure::new)?).map_err(Failure::new);
    }
    let file = ranks::shared_input(|| Ok(Box::new(File::open(path)?)));
    let mut file = file.map_err(|error| Failure::in_file(path, error))?;
    read(&mut file).map_err(|error| Failure::in_file(path, error))
}

/// Counts `path` as an input.
pub(crate) fn protect(path: &Path) {
    parallel::lock(&INPUTS).push(path.into());
}

/// Whether two paths lead to one file, by any spelling or link. A device or a pipe has nothing to lose,
/// and to open one could block.
pub(crate) fn are_one_file(one: &Path, other: &Path) -> bool {
    if one.exists() {
        one.is_file() && other.is_file() && is_same_file(one, other).unwrap_or(false)
    } else {
        absolute(one).is_ok_and(|one| absolute(other).is_ok_and(|other| one == other))
    }
}

/// Refuses to write to an input. Call it before long work too, so that none is wasted.
pub(crate) fn check_output(path: &Path) -> Result<(), Failure> {
    let is_hit = |input: &PathBuf| match input == Path::new(STANDARD_INPUT) {
        true => path.is_file() && Handle::from_path(path).ok() == Handle::stdin().ok(),
        false => are_one_file(path, input),
    };
    // A helper writes nothing, and its folder may hold other files than the leader's.
    if !ranks::is_helper() && parallel::lock(&INPUTS).iter().any(is_hit) {
        let message = "this command reads that file; give the output another name";
        return Err(Failure::in_file(path, message));
    }
    Ok(())
}

pub(crate) fn write_file(path: &Path, text: &str) -> Result<(), Failure> {
    check_output(path)?;
    fs::write(path, text).map_err(|error| Failure::in_file(path, error))
}
