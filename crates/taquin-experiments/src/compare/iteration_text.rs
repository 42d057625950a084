//! A run's iterations as one field of a result file.
//!
//! Each is `bound=generated/expanded`, then `+nodes` if there were dives, and `*` if it was cut
//! short. No spreadsheet takes that for a number, a date or a time.

use taquin_search::Iteration;
use taquin_text::instances;

pub(super) fn write(iterations: &[Iteration]) -> String {
    let word = |iteration: &Iteration| {
        let Iteration { bound, generated, expanded, generated_in_dives, .. } = *iteration;
        let mut word = format!("{bound}={generated}/{expanded}");
        word.extend((generated_in_dives > 0).then(|| format!("+{generated_in_dives}")));
        word.extend((!iteration.is_complete).then_some('*'));
        word
    };
    iterations.iter().map(word).collect::<Vec<_>>().join(" ")
}

pub(super) fn parse(field: &str) -> Option<Vec<Iteration>> {
    // R and pandas may write an empty field as a word such as NA.
    if matches!(instances::length(field), Ok(None)) {
        return Some(Vec::new());
    }
    field.split_whitespace().map(parse_word).collect()
}

fn parse_word(word: &str) -> Option<Iteration> {
    let (bound, counts) = word.strip_suffix('*').unwrap_or(word).split_once('=')?;
    let (counts, dives) = counts.split_once('+').unwrap_or((counts, "0"));
    let (generated, expanded) = counts.split_once('/')?;
    let mut iteration = Iteration::default();
    iteration.bound = bound.parse().ok()?;
    iteration.generated = generated.parse().ok()?;
    iteration.expanded = expanded.parse().ok()?;
    iteration.generated_in_dives = dives.parse().ok()?;
    iteration.is_complete = !word.ends_with('*');
    Some(iteration)
}
