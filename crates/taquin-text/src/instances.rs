//! Lists of instances, of any puzzle.

use std::fmt::Display;
use std::io::Read;

use crate::markup::excerpt;
use crate::{ReadError, decode, normalise, sheet};

/// A start, with whatever its source said about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listed<T> {
    /// Its name in the source, or else its place there, from 1.
    pub id: String,
    /// The start.
    pub start: T,
    /// The optimal number of moves, if the source gave it.
    pub length: Option<u64>,
}

impl<T> Listed<T> {
    /// An instance with no length.
    pub fn new(id: impl Into<String>, start: T) -> Self {
        Self { id: id.into(), start, length: None }
    }

    /// The same entry, with what `convert` makes of its start. An error names the instance.
    pub fn try_map<U>(
        self,
        convert: impl FnOnce(T) -> Result<U, ReadError>,
    ) -> Result<Listed<U>, ReadError> {
        let Self { id, start, length } = self;
        let start = convert(start).map_err(|it| it.about(format!("instance {}", excerpt(&id))))?;
        Ok(Listed { id, start, length })
    }
}

/// Reads a table that has one of the `columns`, and optionally `id` and `length`; or else a start a
/// line, with comments that begin with `#` or `//`. `parse` reads one start.
pub fn read<T, E: Display>(
    source: impl Read,
    columns: &[&str],
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Vec<Listed<T>>, ReadError> {
    let text = decode(source)?;
    let text = normalise(&text)?;
    let lines = || {
        let lines = text.lines().map(uncommented).zip(1..);
        lines.filter(|(line, _)| !line.trim().is_empty()).map(|(line, number)| (number, "", line))
    };
    of_text(&text, columns, lines, parse)
}

/// As [`read`], for a puzzle that finds its starts in `text` itself if that is no table. `lines` gives
/// each with its line's number, and its id or an empty one.
pub fn of_text<'a, T, E: Display, L: IntoIterator<Item = (usize, &'a str, impl AsRef<str>)>>(
    text: &str,
    columns: &[&str],
    lines: impl FnOnce() -> L,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Vec<Listed<T>>, ReadError> {
    let what = columns.first().unwrap_or(&"start");
    let mut instances = Vec::new();
    let mut add = |[start, name, moves]: [&str; 3]| {
        if start.is_empty() {
            return Err(ReadError::new(format!("the {what} is empty")));
        }
        let (id, length) = (id(name, instances.len() + 1)?, length(moves)?);
        instances.push(Listed { id, length, start: parse(start).map_err(ReadError::new)? });
        Ok(())
    };
    let mut tables =
        columns.iter().map(|column| sheet::read(text, [column, "id", "length"], &mut add));
    if tables.find(|is_table| *is_table != Ok(false)).transpose()?.is_none() {
        for (line, id, start) in lines() {
            add([start.as_ref(), id, ""]).map_err(|error| ReadError::at(line, error))?;
        }
    }
    if instances.is_empty() {
        Err(ReadError::new(format!("there is no {what}")))
    } else {
        Ok(instances)
    }
}

/// `line` up to its comment.
pub fn uncommented(line: &str) -> &str {
    line.split('#').next().unwrap_or("").split("//").next().unwrap_or("")
}

/// An instance's name: its `id` field, or else its place in the file.
pub fn id(field: &str, place: usize) -> Result<String, ReadError> {
    if field.contains(char::REPLACEMENT_CHARACTER) {
        let id = excerpt(field);
        return Err(ReadError::new(format!("the id {id} is not UTF-8; save as UTF-8")));
    }
    Ok(if field.is_empty() { place.to_string() } else { field.to_owned() })
}

/// A `length` field. It may be empty, or say that there is no length.
pub fn length(field: &str) -> Result<Option<u64>, ReadError> {
    let absent =
        ["", "-", "?", "unsolvable", "unknown", "na", "n/a", "#n/a", "null", "none", "nan"];
    if absent.iter().any(|word| word.eq_ignore_ascii_case(field)) {
        return Ok(None);
    }
    // A spreadsheet may write 31 as 3.1E+01, 31.0 or 31,00. Three zeros could be thousands.
    if let Some(number) = scientific(field) {
        return Ok(Some(number));
    }
    let whole = match field.split_once(['.', ',']) {
        Some((whole, "0" | "00")) => whole,
        _ => field,
    };
    let error = |_| ReadError::new(format!("the length {} is not a whole number", excerpt(field)));
    whole.parse().map(Some).map_err(error)
}

/// A whole number such as `3.1E+01`. Reading it as a float would round it, and add 13 KB to the npm package.
fn scientific(field: &str) -> Option<u64> {
    let (mantissa, exponent) = field.split_once("E+")?;
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
    [whole, fraction].concat().parse::<u64>().ok()?.checked_mul(10_u64.checked_pow(zeros)?)
}
