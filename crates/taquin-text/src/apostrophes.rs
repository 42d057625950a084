//! The symbols that stand for the `'` of an inverse move.

/// What keyboards, word processors and web pages put for `'`.
#[rustfmt::skip]
pub const APOSTROPHES: &[char] = &[
    '\'', '`', '\u{b4}', // the apostrophe, and the grave and acute accents
    '\u{2018}', '\u{2019}', '\u{201b}', // curly quotes
    '\u{2032}', '\u{2035}', // primes
    '\u{2b9}', '\u{2bb}', '\u{2bc}', '\u{2bd}', '\u{2c8}', '\u{2ca}', '\u{2cb}', // modifier letters
    '\u{374}', '\u{384}', '\u{1fbd}', '\u{1fbf}', '\u{1ffd}', // Greek
    '\u{55a}', '\u{5f3}', '\u{a78c}', // Armenian, Hebrew, and the saltillo
    '\u{ff07}', '\u{ff40}', // full width
];

/// What they put for `''`. It is no inverse: some authors mean two turns by it.
pub const DOUBLE_APOSTROPHES: &[char] =
    &['"', '\u{201c}', '\u{201d}', '\u{2033}', '\u{2ba}', '\u{2ee}', '\u{ff02}'];
