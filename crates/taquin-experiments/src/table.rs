//! Tables of results as text, CSV, Markdown and LaTeX. Whatever users wrote stays text in each.

use taquin_text::markup::{latex_text, markdown_text, printable};

use crate::formulas::guarded;

/// A longer cell does not widen its column.
const WIDEST_COLUMN: usize = 100;

/// How a table of results is written. It is read as `text`, `csv`, `markdown` or `latex`.
///
/// CSV has every digit of a number. The others have four. A column's numbers all have exponents if
/// one is below 0.001, or 10,000 or more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Aligned columns.
    #[default]
    Text,
    /// A header and rows, for programs and spreadsheets.
    Csv,
    /// A table with bars, as GitHub and Pandoc read it.
    Markdown,
    /// A `tabular` environment that needs no package. What the others say in a sentence is a comment.
    Latex,
}

impl Format {
    fn text(self, text: &str) -> String {
        match self {
            Self::Text => printable(text),
            Self::Csv => guarded(text),
            Self::Markdown => markdown_text(text),
            Self::Latex => latex_text(text),
        }
    }

    /// A `.tex` file is read into the user's own table, where a sentence would be typeset.
    fn caption(self, text: &str) -> String {
        match self {
            Self::Latex => format!("% {}", printable(text)),
            _ => self.text(text),
        }
    }

    fn number(self, number: Option<f64>, has_exponent: bool) -> String {
        let number = match (self, number.filter(|number| number.is_finite())) {
            (Self::Csv, number) => return number.map_or(String::new(), |it| it.to_string()),
            (Self::Latex, None) => return "--".into(),
            (_, None) => return "-".into(),
            (_, Some(0.0)) => return "0".into(),
            (_, Some(number)) => number,
        };
        let (digits, exponent) = scientific(number);
        match self {
            _ if !has_exponent => format!("{number:.*}", (3 - exponent) as usize),
            Self::Latex => format!(r"${digits}\times10^{{{exponent}}}$"),
            _ => format!("{digits}e{exponent}"),
        }
    }
}

/// Four digits and a power of ten. Rounding comes first, since it may carry into the exponent.
fn scientific(number: f64) -> (String, i32) {
    let rounded = format!("{number:.3e}");
    let (digits, exponent) = rounded.split_once('e').unwrap_or((&rounded, "0"));
    (digits.into(), exponent.parse().unwrap_or(0))
}

taquin_text::named!(Format, "a format": Text = "text", Csv = "csv", Markdown = "markdown", Latex = "latex");

pub(crate) enum Cell {
    Text(String),
    Count(u64),
    /// A part and its whole, such as 97/100.
    OutOf(usize, usize),
    Number(Option<f64>),
}

impl Cell {
    fn needs_exponent(&self) -> bool {
        matches!(*self, Self::Number(Some(number)) if scientific(number).1.abs() > 3)
    }

    fn written_as(&self, format: Format, has_exponent: bool) -> String {
        match self {
            Self::Text(text) => format.text(text),
            Self::Count(count) => count.to_string(),
            Self::OutOf(part, whole) => format!("{part}/{whole}"),
            Self::Number(number) => format.number(*number, has_exponent),
        }
    }
}

pub(crate) struct Table {
    /// A sentence before the table. CSV leaves it out, and in LaTeX it is a comment.
    pub(crate) caption: Option<String>,
    header: Vec<Cell>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    pub(crate) fn new(header: impl IntoIterator<Item: Into<String>>) -> Self {
        let header = header.into_iter().map(|name| Cell::Text(name.into())).collect();
        Self { caption: None, header, rows: Vec::new() }
    }

    /// Adds a row with a cell for each column.
    pub(crate) fn push(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.rows.push(cells.into_iter().collect());
    }

    /// Whole lines. A table with a caption and no rows is only its caption.
    pub(crate) fn written_as(&self, format: Format) -> String {
        let has_exponents = |column| self.rows.iter().any(|row| Cell::needs_exponent(&row[column]));
        let exponents: Vec<bool> = (0..self.header.len()).map(has_exponents).collect();
        let written = |cells: &Vec<Cell>| {
            let cells = cells.iter().zip(&exponents);
            cells.map(|(cell, &has_exponent)| cell.written_as(format, has_exponent)).collect()
        };
        let lines: Vec<Vec<String>> =
            [&self.header].into_iter().chain(&self.rows).map(written).collect();
        let body = match format {
            Format::Csv => return csv(&lines),
            Format::Text => self.aligned(lines, "", "  ", "").concat(),
            Format::Markdown => self.markdown(lines),
            Format::Latex => self.latex(lines),
        };
        match self.caption.as_deref().map(|caption| format.caption(caption)) {
            Some(caption) if self.rows.is_empty() => format!("{caption}\n"),
            Some(caption) => format!("{caption}\n\n{body}"),
            None => body,
        }
    }

    /// Text stands to the left, and numbers to the right.
    fn is_text(&self, column: usize) -> bool {
        self.rows.first().is_none_or(|row| matches!(row[column], Cell::Text(_)))
    }

    fn aligned(&self, lines: Vec<Vec<String>>, start: &str, gap: &str, end: &str) -> Vec<String> {
        let width = |column: usize| {
            let widths = lines.iter().map(|line| line[column].chars().count());
            widths.max().unwrap_or(0).min(WIDEST_COLUMN)
        };
        let widths: Vec<usize> = (0..self.header.len()).map(width).collect();
        let padded = |(column, text): (usize, &String)| match self.is_text(column) {
            true => format!("{text:0$}", widths[column]),
            false => format!("{text:>0$}", widths[column]),
        };
        let joined = |line: &Vec<String>| {
            let cells: Vec<_> = line.iter().enumerate().map(padded).collect();
            format!("{start}{}{end}\n", cells.join(gap))
        };
        lines.iter().map(joined).collect()
    }

    fn markdown(&self, mut lines: Vec<Vec<String>>) -> String {
        let rule = |column| if self.is_text(column) { "---".into() } else { "---:".into() };
        lines.insert(1, (0..self.header.len()).map(rule).collect());
        self.aligned(lines, "| ", " | ", " |").concat()
    }

    fn latex(&self, lines: Vec<Vec<String>>) -> String {
        let side = |column| if self.is_text(column) { 'l' } else { 'r' };
        let columns: String = (0..self.header.len()).map(side).collect();
        let lines = self.aligned(lines, "", " & ", r" \\");
        let header = &lines[0];
        let rows = lines[1..].concat();
        format!(
            "\\begin{{tabular}}{{{columns}}}\n\\hline\n{header}\\hline\n{rows}\\hline\n\\end{{tabular}}\n"
        )
    }
}

fn csv(lines: &[Vec<String>]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for line in lines {
        writer.write_record(line).expect("every row has a cell for each column");
    }
    let bytes = writer.into_inner().expect("writing to memory cannot fail");
    String::from_utf8_lossy(&bytes).into_owned()
}
