//! What GAP's parser sees of a file.

/// `text` without comments, prompts and the contents of strings, and with the lines that end in a backslash
/// joined to the next. Each later line keeps its number.
pub(super) fn statements(text: &str) -> String {
    // In a copy of a session, a line with no prompt is GAP's answer.
    let is_session = text.lines().any(|line| line.trim_start().starts_with("gap>"));
    let mut kept = String::with_capacity(text.len());
    let mut is_in_string = false;
    let mut line_ends = 0;
    for mut line in text.lines() {
        if is_session {
            let typed = line.trim_start();
            line = typed.strip_prefix("gap>").or(typed.strip_prefix('>')).unwrap_or("");
        }
        let mut is_continued = false;
        let mut symbols = line.trim_end().chars();
        while let Some(symbol) = symbols.next() {
            match symbol {
                '\\' if symbols.as_str().is_empty() => is_continued = true,
                '\\' if is_in_string => _ = symbols.next(),
                '"' => is_in_string = !is_in_string,
                _ if is_in_string => {}
                '#' => break,
                _ => kept.push(symbol),
            }
            kept.extend((symbol == '"').then_some('"'));
        }
        line_ends += 1;
        if !is_continued {
            kept.extend(std::iter::repeat_n('\n', std::mem::take(&mut line_ends)));
            is_in_string = false;
        }
    }
    kept
}
