//! An instance as people type it: with quotes or without, or as the name of its file.

use std::path::Path;

use taquin::text::markup::printable;

use crate::exit::Failure;
use crate::ranks;

/// What `words` say, by `parse`; or else what is in the file that they name, by `read`.
pub(crate) fn text_or_file<T>(
    words: &[String],
    parse: impl FnOnce(&str) -> Result<T, Failure>,
    read: impl FnOnce(&Path) -> Result<T, Failure>,
) -> Result<T, Failure> {
    // Quoted rows, or quoted boards, are lines. Bare words are what the shell left of one line.
    let are_quoted = words.iter().all(|word| word.trim().contains(char::is_whitespace));
    let failure = match parse(&words.join(if are_quoted { "\n" } else { " " })) {
        Ok(parsed) => return Ok(parsed),
        Err(failure) => failure,
    };
    match words {
        [word] if word == "-" || ranks::of_leader(Path::new(word).exists()) => {
            read(Path::new(word))
        }
        [word] if has_extension(word) => {
            Err(Failure::new(format!("there is no file {}", printable(word))))
        }
        [_, _, ..] if words.iter().all(|word| Path::new(word).is_file()) => Err(Failure::new(
            "give one file at a time, or join them: cat FILE... | taquin COMMAND --file -",
        )),
        _ => Err(failure),
    }
}

fn has_extension(word: &str) -> bool {
    let extension = Path::new(word).extension().and_then(|it| it.to_str());
    extension.is_some_and(|it| !it.is_empty() && it.chars().all(char::is_alphabetic))
}

/// A shell takes the primes of `R U R' U'` for quotes and drops them, which would leave another scramble.
pub(crate) fn refuse_lost_primes(words: &[String]) -> Result<(), Failure> {
    if words.len() > 1 && words.iter().any(|word| word.contains(char::is_whitespace)) {
        return Err(Failure::new("put the whole scramble in double quotes, as in \"R U R' U'\""));
    }
    Ok(())
}
