//! The cells of one row.

use taquin_text::markup::excerpt;

use crate::Shape;

/// Between two of these, nothing is an empty cell.
pub(super) const DELIMITERS: [char; 3] = [',', ';', '\t'];
const MOST_CELLS: usize = Shape::MAX_SIDE * Shape::MAX_SIDE;

fn is_space(symbol: char) -> bool {
    // Most symbols are digits.
    !symbol.is_ascii_digit()
        && (symbol.is_whitespace() || matches!(symbol, '"' | '\'' | '|' | ':' | '\u{feff}'))
}

fn is_separator(symbol: char) -> bool {
    is_space(symbol) || DELIMITERS.contains(&symbol)
}

/// The words of some text. Dozens of loops read them, and share the code for that.
#[derive(Clone)]
pub(super) struct Words<'a> {
    rest: &'a str,
    ends_at_brackets: bool,
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    #[inline(never)]
    fn next(&mut self) -> Option<&'a str> {
        let is_bracket = |symbol| matches!(symbol, '/' | '(' | ')' | '[' | ']' | '{' | '}');
        let mut start = 0;
        for (at, symbol) in self.rest.char_indices() {
            // Most symbols are digits or plain spaces.
            let is_gap = !symbol.is_ascii_digit()
                && (symbol == ' '
                    || is_separator(symbol)
                    || (self.ends_at_brackets && is_bracket(symbol)));
            if is_gap && start < at {
                let word = &self.rest[start..at];
                self.rest = &self.rest[at + symbol.len_utf8()..];
                return Some(word);
            } else if is_gap {
                start = at + symbol.len_utf8();
            }
        }
        Some(&std::mem::take(&mut self.rest)[start..]).filter(|word| !word.is_empty())
    }
}

/// The words of a row.
pub(super) fn words(text: &str) -> Words<'_> {
    Words { rest: text, ends_at_brackets: false }
}

/// Where `word`, which is a slice of `text`, begins in it.
pub(super) fn offset_in(text: &str, word: &str) -> usize {
    word.as_ptr().addr() - text.as_ptr().addr()
}

/// The first word of a row and the text after its delimiter, if that word is a number.
pub(super) fn split_index(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_separator);
    let (index, rest) = text.split_once(is_separator).unwrap_or((text, ""));
    let index = index.strip_suffix('.').unwrap_or(index);
    (!index.is_empty() && index.bytes().all(|byte| byte.is_ascii_digit())).then_some((index, rest))
}

/// What programs write for the blank when their tiles begin with 0.
fn is_absence(word: &str) -> bool {
    ["-1", "\u{2212}1", "null", "none", "nil"].iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// A hyphen, or what a word processor makes of one. In a grid of wide cells it may be doubled.
pub(super) fn is_dash(word: &str) -> bool {
    matches!(word, "-" | "--" | "\u{2013}" | "\u{2014}" | "\u{2212}")
}

/// Blanks that a title may hold too, as `A B C` does.
fn is_wordy_blank(word: &str) -> bool {
    matches!(word, "B" | "b" | "*")
        || is_dash(word)
        || (word.starts_with(['n', 'N']) && is_absence(word))
}

fn number(word: &str) -> Option<u16> {
    // A spreadsheet column with an empty cell is often saved with decimals.
    word.parse().ok().or_else(|| word.strip_suffix(".0")?.parse().ok())
}

/// A word's tile, with 0 for the blank.
pub(super) fn cell(word: &str) -> Option<u16> {
    let is_blank =
        || matches!(word, "_" | "__" | "x" | "X" | ".") || is_wordy_blank(word) || is_absence(word);
    number(word).or_else(|| is_blank().then_some(0))
}

/// As [`cell`], where the first tile is called 0.
fn cell_from_zero(word: &str) -> Option<u16> {
    if is_absence(word) { Some(0) } else { number(word)?.checked_add(1) }
}

/// The message for a word that is no [`cell`].
pub(super) fn not_a_tile(word: &str) -> String {
    let word = excerpt(word);
    format!("{word} is not a tile; give a number, or for the blank 0, _, -, x, *, B, -1 or null")
}

/// The words of a line, whatever brackets and slashes stand between them.
pub(super) fn bare_words(line: &str) -> Words<'_> {
    Words { rest: line, ends_at_brackets: true }
}

/// Whether a line is a title, as opposed to a row with a slip in it.
pub(super) fn is_title(line: &str) -> bool {
    if bare_words(line).all(|word| cell(word).is_some()) {
        return false;
    }
    let mut cells = 0;
    let mut others = 0;
    let mut prose = false;
    let mut labels = true;
    for word in bare_words(line) {
        let letters = word.chars().filter(|symbol| symbol.is_alphabetic()).count();
        let digits = word.chars().filter(char::is_ascii_digit).count();
        let is_cell = cell(word).is_some() && !is_wordy_blank(word);
        if is_cell || word.starts_with("0x") || word.starts_with("0X") {
            cells += 1;
        } else {
            others += 1;
            prose |= letters > digits.max(1);
            labels &= word.starts_with(char::is_alphabetic) && digits <= 2;
        }
    }
    (prose && cells <= others + 1 && cells < 4)
        || (prose && cells * 2 <= others)
        || (labels && cells == 0 && others > 0)
}

/// The one bad word of a line that was skipped as a title or a comment, if the line is really the
/// top row of a grid, whose other rows make a board of `shape` by chance.
pub(super) fn slip(line: &str, shape: Shape) -> Option<&str> {
    let next_row = shape.cells()..shape.cells() + shape.columns();
    let (mut tiles, mut other) = (0, None);
    for word in words(line).take(Shape::MAX_SIDE + 2) {
        if cell(word).is_some_and(|tile| next_row.contains(&tile.into())) {
            tiles += 1;
        } else if other.replace(word).is_some() {
            return None;
        }
    }
    other.filter(|&word| tiles >= 2 && tiles + 1 == shape.columns() && word != "#")
}

/// Whether a row has a cell with nothing in it.
pub(super) fn has_empty_cell(text: &str) -> bool {
    text.split(DELIMITERS).any(|field| field.chars().all(is_space))
}

/// A row's cells, with 0 for the blank.
#[derive(Debug, Default)]
pub(super) struct Cells {
    /// From the first cell that is not empty to the last.
    pub(super) tiles: Vec<u16>,
    /// The empty cells before and after those, where an empty cell may be the blank.
    pub(super) before: usize,
    pub(super) after: usize,
}

impl Cells {
    /// Reads a row with a word for each cell. A word that is no tile is `stray`, or else an error.
    pub(super) fn spaced(
        text: &str,
        empty_is_blank: bool,
        from_zero: bool,
        stray: Option<u16>,
    ) -> Result<Self, String> {
        let delimiters =
            |gap: &str| if empty_is_blank { gap.matches(DELIMITERS).count() } else { 0 };
        let mut tiles = Vec::with_capacity(text.len().min(64) / 2 + 1);
        let (mut before, mut end) = (0, 0);
        for word in words(text) {
            let start = offset_in(text, word);
            // After a word, the first delimiter only ends it.
            let empty = delimiters(&text[end..start]).saturating_sub(usize::from(end > 0));
            if tiles.len() + empty >= MOST_CELLS {
                return Err(format!("a board has at most {MOST_CELLS} cells"));
            } else if end == 0 {
                before = empty;
            } else if empty > 0 {
                tiles.resize(tiles.len() + empty, 0);
            }
            let tile = if from_zero { cell_from_zero(word) } else { cell(word) };
            tiles.push(tile.or(stray).ok_or_else(|| not_a_tile(word))?);
            end = start + word.len();
        }
        let after = delimiters(&text[end..]) + usize::from(empty_is_blank && end == 0);
        Ok(Self { tiles, before, after })
    }

    /// Reads a row that is one word, with a symbol for each cell.
    pub(super) fn packed(text: &str) -> Result<Self, String> {
        let mut words = words(text);
        let word = words.next().unwrap_or("");
        let digits = word.strip_prefix("0x").or(word.strip_prefix("0X"));
        let (symbols, radix) = digits.map_or((word, 10), |digits| (digits, 16));
        let tile = |symbol: char| match symbol.to_digit(radix) {
            Some(digit) => Some(digit as u16),
            None => cell(symbol.encode_utf8(&mut [0; 4])),
        };
        // Several hyphens join cells or rows, and are no blanks.
        let is_packed =
            word.len() <= 18 && word.find('-') == word.rfind('-') && words.next().is_none();
        let tiles = if is_packed { symbols.chars().map(tile).collect() } else { None };
        let mut tiles: Vec<u16> = tiles.ok_or_else(|| {
            format!("{} is not a row of tiles, such as 8 6 7 or 867", excerpt(text.trim()))
        })?;
        // A program that prints a 64-bit board as a number drops a leading blank.
        if radix == 16 && tiles.len() == 15 && !tiles.contains(&0) {
            tiles.insert(0, 0);
        }
        Ok(Self { tiles, ..Self::default() })
    }

    /// Whether an empty cell at either end would make it `width` cells.
    pub(super) fn may_end_in_blank(&self, width: usize) -> bool {
        self.tiles.len() + 1 == width && self.before + self.after > 0
    }

    /// The row as `width` cells, taking an empty cell at one end for the blank if it is one short.
    /// `margin` is the number of empty cells that start every row.
    pub(super) fn fitted(mut self, width: usize, margin: usize) -> Vec<u16> {
        if self.tiles.len() + 1 == width && !self.tiles.contains(&0) {
            if self.before > margin {
                self.tiles.insert(0, 0);
            } else if self.after > 0 {
                self.tiles.push(0);
            }
        }
        self.tiles
    }
}
