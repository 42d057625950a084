//! The tables that spreadsheets save as text.

use crate::{ReadError, quotes};

const DELIMITERS: [u8; 4] = *b"\t;,|";

/// Whether `field` is one of the `names`, which `|` separates. Letter case does not matter, nor do
/// spaces, underscores and hyphens between words.
pub fn is_named(field: &str, names: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|it| !b" _-".contains(it)).map(|it| it.to_ascii_lowercase())
    }
    let field = field.trim().trim_matches('"').trim();
    field.starts_with(char::is_alphabetic)
        && names.split('|').any(|name| letters(field).eq(letters(name)))
}

/// The fields of the header that [`read`] would find by the column `key`.
pub fn header(text: &str, key: &str) -> Option<Vec<String>> {
    let (_, table, delimiter) = find_header(text, key)?;
    Some(records(table, delimiter).headers().ok()?.iter().map(str::to_owned).collect())
}

/// The line of a last row that has no line end, and fewer fields than the header.
pub fn short_last_row(text: &str, key: &str) -> Option<usize> {
    let (_, table, delimiter) = find_header(text, key).filter(|_| !text.ends_with('\n'))?;
    let mut reader = records(table, delimiter);
    let columns = reader.headers().ok()?.len();
    let last = reader.records().last()?.ok()?;
    (last.len() < columns && !last.as_slice().is_empty()).then(|| text.lines().count())
}

/// `text` up to its last line end that is not inside quotes.
pub fn whole_rows(text: &str) -> &str {
    let mut end = 0;
    let mut is_quoted = false;
    for (at, byte) in text.bytes().enumerate() {
        is_quoted ^= byte == b'"';
        if byte == b'\n' && !is_quoted {
            end = at + 1;
        }
    }
    &text[..end]
}

fn records(table: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).flexible(true).trim(csv::Trim::All).from_reader(table.as_bytes())
}

/// The other delimiter that would give a row of one field as many as the header has.
fn other_delimiter(record: &csv::StringRecord, header: &csv::StringRecord) -> Option<char> {
    let is_unsplit = record.len() == 1 && header.len() > 1;
    let fits = |&other: &char| is_unsplit && record.as_slice().split(other).count() == header.len();
    DELIMITERS.map(char::from).into_iter().find(fits)
}

/// If some line of `text` is a header with the first of `columns`, hands `each` the fields of
/// every later row, and returns true. An absent column gives empty fields.
pub fn read<const N: usize>(
    text: &str,
    columns: [&str; N],
    mut each: impl FnMut([&str; N]) -> Result<(), ReadError>,
) -> Result<bool, ReadError> {
    read_rows(text, &columns, &mut |fields| each(std::array::from_fn(|place| fields[place])))
}

type EachRow<'a> = &'a mut dyn FnMut(&[&str]) -> Result<(), ReadError>;

fn read_rows(text: &str, columns: &[&str], each: EachRow<'_>) -> Result<bool, ReadError> {
    let Some((header_line, table, delimiter)) = find_header(text, columns[0]) else {
        return Ok(false);
    };
    let table = quotes::checked(table, delimiter).map_err(|error| error.within(header_line))?;
    let mut reader = records(&table, delimiter);
    let header = reader.headers().map_err(ReadError::new)?.clone();
    let places =
        Vec::from_iter(columns.iter().map(|name| header.iter().position(|it| is_named(it, name))));
    let repeated = |name: &&&str| header.iter().filter(|field| is_named(field, name)).count() > 1;
    if let Some(name) = columns.iter().find(repeated).and_then(|names| names.split('|').next()) {
        return Err(ReadError::at(header_line, format!("two columns are named {name}")));
    }
    let delimiter = char::from(delimiter);
    let mut record = csv::StringRecord::new();
    while reader.read_record(&mut record).map_err(ReadError::new)? {
        // A record's position is before the empty lines that the reader skipped.
        let line = record.position().map_or(0, |start| {
            let skipped = table.bytes().skip(start.byte() as usize).take_while(|&b| b == b'\n');
            header_line + start.line() as usize - 1 + skipped.count()
        });
        let fields =
            Vec::from_iter(places.iter().map(|it| it.and_then(|it| record.get(it)).unwrap_or("")));
        let result = if record.iter().all(str::is_empty) || record == header {
            Ok(())
        } else if record.iter().skip(header.len()).any(|field| !field.is_empty()) {
            Err(ReadError::new(format!(
                "more fields than the header has; quote any that hold {delimiter:?}"
            )))
        } else {
            each(&fields).map_err(|error| match other_delimiter(&record, &header) {
                Some(other) => ReadError::new(format!(
                    "the header's delimiter is {delimiter:?}, but this row's is {other:?}; use one"
                )),
                None => error,
            })
        };
        // An id may begin with #, so only a row that is no instance is taken for a comment.
        let has_digit = || fields[0].contains(|symbol: char| symbol.is_ascii_digit());
        let may_be_comment =
            record.as_slice().starts_with('#') && (fields[0].starts_with('#') || !has_digit());
        if !may_be_comment {
            result.map_err(|error| ReadError::at(line, error))?;
        }
    }
    Ok(true)
}

/// The header's line number, the text from there on, and the delimiter.
fn find_header<'a>(text: &'a str, key: &str) -> Option<(usize, &'a str, u8)> {
    let mut rest = text;
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        // Most lines of a large file have no letters.
        let has_letters = line.bytes().any(|byte| byte.is_ascii_alphabetic());
        let holds_key =
            |&by: &u8| has_letters && line.split(char::from(by)).any(|field| is_named(field, key));
        if let Some(delimiter) = DELIMITERS.into_iter().find(holds_key) {
            return Some((number, rest, delimiter));
        }
        rest = &rest[line.len()..];
    }
    None
}
