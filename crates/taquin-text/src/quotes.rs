//! The two things about quotes that a CSV parser passes over in silence.

use std::borrow::Cow;

use crate::ReadError;

/// `table` without the spaces before an opening quote, which would make it plain text. It is an
/// error if a quote is not closed, since that would swallow the later rows.
pub(crate) fn checked(table: &str, delimiter: u8) -> Result<Cow<'_, str>, ReadError> {
    let borders = [char::from(delimiter), '\n'];
    let mut tidied = String::new();
    let mut copied = 0;
    let mut at = 0;
    while let Some(quote) = table[at..].find('"').map(|found| at + found) {
        at = quote + 1;
        let before = table[..quote].trim_end_matches(' ');
        if !before.is_empty() && !before.ends_with(borders) {
            continue;
        }
        let ends_field = |end: usize| {
            let after = table[end..].trim_start_matches(' ');
            after.is_empty() || after.starts_with(borders)
        };
        let is_sound = |&end: &usize| ends_field(end) || !table[quote..end].contains('\n');
        let Some(end) = end_of_quote(table, at).filter(is_sound) else {
            let line = 1 + table[..quote].matches('\n').count();
            return Err(ReadError::at(line, "a quote opens here, and is not closed"));
        };
        at = end;
        if before.len() < quote {
            tidied.push_str(&table[copied..before.len()]);
            copied = quote;
        }
    }
    Ok(if copied == 0 { table.into() } else { (tidied + &table[copied..]).into() })
}

/// The place after the first quote from `at` on that is not doubled.
fn end_of_quote(table: &str, mut at: usize) -> Option<usize> {
    loop {
        at += table[at..].find('"')? + 1;
        if !table[at..].starts_with('"') {
            return Some(at);
        }
        at += 1;
    }
}
