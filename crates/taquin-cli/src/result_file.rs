//! The file of `compare --csv`. Nothing that it held is ever lost.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use taquin::Error;
use taquin::compare::{Row, RowWriter};
use taquin::text::markup::printable;

use crate::exit::Failure;
use crate::terminal::Terminal;

/// Whether there is something to lose. A device or a pipe has nothing.
fn has_contents(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// The whole rows of an earlier attempt; none if there was none.
pub(crate) fn finished_rows(path: &Path) -> Result<Vec<Row>, Failure> {
    let read = || Row::read_finished(File::open(path)?);
    let rows = if has_contents(path) { read() } else { Ok(Vec::new()) };
    rows.map_err(|error| Failure::in_file(path, error))
}

/// A writer for `path`. When it is resumed, it goes on after the `earlier` rows.
pub(crate) fn open(
    path: &Path,
    earlier: Option<&[Row]>,
    terminal: &Terminal,
) -> Result<RowWriter<File>, Error> {
    if has_contents(path) {
        if let Some(rows) = earlier {
            let mut start = Vec::new();
            write(&mut start, rows)?;
            // The rest is then only what is to be run again. Otherwise someone has edited the file.
            if fs::read(path)?.starts_with(&start) {
                let mut file = File::options().write(true).open(path)?;
                file.set_len(start.len() as u64)?;
                file.seek(SeekFrom::End(0))?;
                return Ok(RowWriter::appending(file));
            }
        }
        let names = [path.to_owned(), keep_copy(path)?].map(|it| printable(&it.to_string_lossy()));
        terminal.tell(&format!("note: the earlier {} is kept as {}", names[0], names[1]));
    }
    write(File::create(path)?, earlier.unwrap_or_default())
}

/// Gives the file the faults that showed only when all its `rows` were held against each other.
pub(crate) fn add_faults(path: &Path, rows: &[Row]) -> Result<(), Failure> {
    let faults = |rows: &[Row]| rows.iter().filter(|row| row.fault.is_some()).count();
    if faults(rows) == 0 || !has_contents(path) || faults(&finished_rows(path)?) >= faults(rows) {
        return Ok(());
    }
    let rewrite = || -> Result<(), Error> {
        let copy = keep_copy(path)?;
        write(File::create(path)?, rows)?;
        Ok(fs::remove_file(copy)?)
    };
    rewrite().map_err(|error| Failure::in_file(path, error))
}

fn write<W: io::Write>(target: W, rows: &[Row]) -> Result<RowWriter<W>, Error> {
    let mut writer = RowWriter::new(target)?;
    rows.iter().try_for_each(|row| writer.write(row))?;
    Ok(writer)
}

/// Copies `runs.csv` to the first free name like `runs.csv.1.bak`, which `*.csv` does not match.
fn keep_copy(path: &Path) -> io::Result<PathBuf> {
    let mut number = 1u64;
    loop {
        let copy = path.with_added_extension(format!("{number}.bak"));
        match File::create_new(&copy) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            file => return io::copy(&mut File::open(path)?, &mut file?).map(|_| copy),
        }
    }
}
