//! Keeping text from becoming a formula in a spreadsheet.
//!
//! An apostrophe before a cell's first symbol does that. But a spreadsheet may split a CSV file at
//! semicolons or tabs, and then does not see our quotes. So any of those may begin a cell too.

/// What begins a formula, and the mark itself.
const GUARDED: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];
const CELL_ENDS: [char; 4] = [';', '\t', '\n', '\r'];

pub(crate) fn guarded(text: &str) -> String {
    let guard = |cell: &str| match cell.trim_start_matches([' ', '"']).starts_with(GUARDED) {
        true => format!("'{cell}"),
        false => cell.to_owned(),
    };
    text.split_inclusive(CELL_ENDS).map(guard).collect()
}

pub(crate) fn unguarded(field: &str) -> String {
    field.split_inclusive(CELL_ENDS).map(without_mark).collect()
}

/// Files with no `stop` column have a mark only at the start of a field.
pub(crate) fn without_mark(field: &str) -> &str {
    field.strip_prefix('\'').unwrap_or(field)
}
