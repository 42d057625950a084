//! From a file's bytes to its text.

use std::borrow::Cow;
use std::io::Read;

use crate::ReadError;

const MOST_BYTES: usize = 128 << 20;

fn check_size(bytes: usize) -> Result<(), ReadError> {
    if bytes <= MOST_BYTES {
        return Ok(());
    }
    Err(ReadError::new(format!("the input is over {} MiB; split it", MOST_BYTES >> 20)))
}

/// The text of a file.
pub fn decode(source: impl Read) -> Result<String, ReadError> {
    let mut bytes = Vec::new();
    source.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(ReadError::new)?;
    check_size(bytes.len())?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// `text` with no byte-order mark, and `\n` at each line's end.
pub fn normalise(text: &str) -> Result<Cow<'_, str>, ReadError> {
    check_size(text.len())?;
    if text.contains('\0') {
        return Err(ReadError::new("this is not text; save it as UTF-8"));
    }
    let text = text.trim_start_matches('\u{feff}');
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    })
}
