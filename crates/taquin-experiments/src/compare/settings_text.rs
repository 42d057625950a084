//! A row's `settings`: words such as `weight=2`, first the contestant's options and then the limits.

use taquin_core::Control;

const LIMITS: [&str; 3] = ["time-limit", "node-limit", "memory-limit"];

/// `options`, followed by the limits of `control`.
pub(super) fn write(options: &str, control: &Control) -> String {
    let values = [
        control.time_limit().map(|time| time.as_secs_f64().to_string()),
        control.node_limit().map(|nodes| nodes.to_string()),
        control.memory_limit().map(|bytes| (bytes as f64 / f64::from(1 << 20)).to_string()),
    ];
    let limits =
        LIMITS.iter().zip(values).filter_map(|(key, value)| Some(format!("{key}={}", value?)));
    let words = options.split_whitespace().map(str::to_owned).chain(limits);
    words.collect::<Vec<_>>().join(" ")
}

/// What a word sets: `weight` for `weight=2`.
pub(super) fn key(word: &str) -> &str {
    word.split_once('=').map_or(word, |(key, _)| key)
}

pub(super) fn options(settings: &str) -> impl Iterator<Item = &str> {
    settings.split_whitespace().filter(|word| !LIMITS.contains(&key(word)))
}

pub(super) fn limits(settings: &str) -> Vec<&str> {
    settings.split_whitespace().filter(|word| LIMITS.contains(&key(word))).collect()
}

/// The word for the move set. Only built-in contestants have one.
pub(super) fn moves(settings: &str) -> Option<&str> {
    settings.split_whitespace().find(|word| key(word) == "moves")
}
