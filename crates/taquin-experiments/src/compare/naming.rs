//! What contestants are called in tables and plots.

use taquin_core::Error;

use super::{Row, settings_text};

/// A user's name as a result file gives it back.
pub(super) fn given(name: &str) -> Option<String> {
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}

pub(super) fn check_distinct(names: Vec<String>) -> Result<(), Error> {
    match (0..names.len()).find(|&place| names[..place].contains(&names[place])) {
        Some(place) => Err(Error::Conflict(format!("two contestants are both {:?}", names[place]))),
        None => Ok(()),
    }
}

/// A different name for each of `contestants`, given as their rows.
pub(super) fn names(contestants: &[&[Row]]) -> Vec<String> {
    let firsts: Vec<&Row> = contestants.iter().map(|rows| &rows[0]).collect();
    let name = |rows: &&[Row]| {
        let given = rows.iter().find_map(|row| row.contestant_name.clone());
        given.unwrap_or_else(|| by_settings(&rows[0], &firsts))
    };
    let names: Vec<String> = contestants.iter().map(name).collect();
    let distinct = |(name, row): (&String, &Row)| {
        let is_shared = names.iter().filter(|other| *other == name).count() > 1;
        if is_shared { format!("{name} ({})", row.contestant) } else { name.clone() }
    };
    names.iter().zip(firsts).map(distinct).collect()
}

/// The algorithm, the heuristic, and the settings in which it differs from any of `all`.
fn by_settings(row: &Row, all: &[&Row]) -> String {
    let differs = |word: &str, other: &Row| {
        let mut their_words = other.settings.split_whitespace();
        match their_words.find(|theirs| settings_text::key(theirs) == settings_text::key(word)) {
            Some(theirs) => theirs != word,
            // Another algorithm simply has no such option.
            None => other.algorithm == row.algorithm,
        }
    };
    let telling =
        row.settings.split_whitespace().filter(|word| all.iter().any(|other| differs(word, other)));
    let words = [row.algorithm.as_str(), row.heuristic.as_str()].into_iter().chain(telling);
    words.collect::<Vec<_>>().join(" ")
}
