//! Users' text, made safe to show.

/// The start of some user's text, quoted for a message.
pub fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(24).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

/// `text` on one line. Control characters, and others that XML forbids, become spaces.
pub fn printable(text: &str) -> String {
    text.replace(
        |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

/// `text` for the content of an XML element.
pub fn xml_text(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// `text` for a cell of a Markdown table.
pub fn markdown_text(text: &str) -> String {
    let escape = |symbol| r"\`*_[]<>|&~#$^@:".contains(symbol).then_some('\\');
    printable(text).chars().flat_map(|symbol| escape(symbol).into_iter().chain([symbol])).collect()
}

/// `text` for a cell of a LaTeX table.
pub fn latex_text(text: &str) -> String {
    let text: String = printable(text).chars().map(latex_symbol).collect();
    // Two hyphens would be set as a dash. Twice, since the pairs in a longer run overlap.
    text.replace("--", "-{}-").replace("--", "-{}-")
}

fn latex_symbol(symbol: char) -> String {
    match symbol {
        '\\' => r"\textbackslash{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '<' => r"\textless{}".into(),
        '>' => r"\textgreater{}".into(),
        '"' => r#"\texttt{"}"#.into(),
        '|' => r"\textbar{}".into(),
        '{' | '}' | '$' | '&' | '#' | '_' | '%' => format!(r"\{symbol}"),
        // At the start of a row, these would belong to the line break before it.
        '[' | '*' => format!("{{{symbol}}}"),
        _ => symbol.into(),
    }
}
