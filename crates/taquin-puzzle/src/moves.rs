//! The moves that a search makes, derived from the generators, and the names of all of them.

use rustc_hash::FxHashMap;
use taquin_rank::group::Permutation;
use taquin_text::markup::excerpt;

use crate::error::{PuzzleError, refuse};

pub(crate) const MOST_MOVES: usize = 4096;
/// The limit on moves times points, which bounds the memory that a puzzle's rules take.
const MOST_ENTRIES: usize = 1 << 22;
const APOSTROPHES: [char; 5] = ['\'', '\u{2019}', '\u{2032}', '\u{b4}', '`'];

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveMetric {
    /// Any power of a generator: `R`, `R2` and `R'`.
    #[default]
    Powers,
    /// A generator or its inverse: `R2` is two moves.
    Steps,
}

taquin_text::named!(MoveMetric, "a metric": Powers = "powers", Steps = "steps");

/// A move of one [`Puzzle`](crate::Puzzle), which knows its [name](crate::Puzzle::move_name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(pub(crate) u16);

/// A permutation that the definition named.
#[derive(Clone, Debug)]
pub(crate) struct Named {
    pub(crate) name: String,
    pub(crate) permutation: Permutation,
    /// Whether solutions may use it. Otherwise only scrambles may.
    pub(crate) is_generator: bool,
    /// The scramble that it stands for, if it was defined by one.
    pub(crate) sequence: Option<String>,
}

/// The named permutations, and their powers as scrambles write them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Vocabulary {
    pub(crate) named: Vec<Named>,
    by_name: FxHashMap<String, usize>,
    longest_name: usize,
}

/// The words of a scramble.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

pub(crate) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ",;\"".contains(symbol)
}

fn ends_in_digit(name: &str) -> bool {
    name.ends_with(|symbol: char| symbol.is_ascii_digit())
}

impl Vocabulary {
    pub(crate) fn add(&mut self, named: Named) {
        self.longest_name = self.longest_name.max(named.name.len());
        self.by_name.insert(named.name.clone(), self.named.len());
        self.named.push(named);
    }

    pub(crate) fn generators(&self) -> impl Iterator<Item = &Named> {
        self.named.iter().filter(|named| named.is_generator)
    }

    /// Those that turn the whole puzzle: neither generators, nor short for other names.
    pub(crate) fn rotations(&self) -> impl Iterator<Item = &Named> {
        self.named.iter().filter(|named| !named.is_generator && named.sequence.is_none())
    }

    /// The permutation that a word such as `R2'` stands for, and the name that it is a power of.
    pub(crate) fn resolve(&self, word: &str) -> Result<(Permutation, &Named), PuzzleError> {
        let (named, exponent) = self.parse(word).ok_or_else(|| self.unknown(word))?;
        let power = named.permutation.power(exponent.unsigned_abs() as u64);
        Ok((if exponent < 0 { power.inverse() } else { power }, named))
    }

    /// The name that `word` is a power of, and the exponent.
    pub(crate) fn parse(&self, word: &str) -> Option<(&Named, i128)> {
        let plain_word = word.replace(APOSTROPHES, "'");
        [word, &plain_word].into_iter().find_map(|word| {
            // The longest name wins, so a move that is itself called R2 is never R twice.
            (1..=word.len().min(self.longest_name)).rev().find_map(|length| {
                let (name, suffix) = word.split_at_checked(length)?;
                let named = &self.named[*self.by_name.get(name)?];
                Some((named, exponent(named, suffix)?))
            })
        })
    }

    fn unknown(&self, word: &str) -> PuzzleError {
        const SHOWN: usize = 12;
        let names: Vec<&str> = self.generators().take(SHOWN).map(|named| &*named.name).collect();
        let more = if self.generators().nth(SHOWN).is_some() { " ..." } else { "" };
        let (word, names) = (excerpt(word), names.join(" "));
        PuzzleError::new(format!(
            "{word} is not a move; these are, with spaces between: {names}{more}"
        ))
    }

    /// `R`, `R2`, `R2'` or `R'`; with `^` before the number where that would be misread.
    fn name_of_power(&self, name: &str, count: u64, is_inverse: bool) -> String {
        let prime = if is_inverse { "'" } else { "" };
        let plain =
            if count == 1 { format!("{name}{prime}") } else { format!("{name}{count}{prime}") };
        let is_taken = |length| plain.get(..length).is_some_and(|it| self.by_name.contains_key(it));
        let is_clear = !(name.len() + 1..=plain.len()).any(is_taken);
        if is_clear && (count == 1 || !ends_in_digit(name)) {
            return plain;
        }
        format!("{name}^{count}{prime}")
    }
}

fn exponent(named: &Named, suffix: &str) -> Option<i128> {
    let count = suffix.strip_suffix('\'').unwrap_or(suffix);
    let digits = match count.strip_prefix('^') {
        Some(digits) => digits,
        None if count.is_empty() => "1",
        None if ends_in_digit(&named.name) => return None,
        None => count,
    };
    let size = digits.parse::<u64>().ok().filter(|_| !digits.starts_with(['+', '0']))?;
    Some(i128::from(size) * if count.len() < suffix.len() { -1 } else { 1 })
}

/// What a [`Move`] is.
#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub(crate) name: String,
    pub(crate) permutation: Permutation,
    /// The place among the generators of the one that it is a power of.
    pub(crate) generator: usize,
    pub(crate) inverse: Move,
    /// The most times in a row that a shortest solution need make it.
    pub(crate) longest_run: u64,
}

/// Every move that counts 1 in `metric`, a generator at a time.
pub(crate) fn actions(
    vocabulary: &Vocabulary,
    metric: MoveMetric,
) -> Result<Vec<Action>, PuzzleError> {
    let mut actions = Vec::new();
    for (generator, Named { name, permutation, .. }) in vocabulary.generators().enumerate() {
        let order = permutation.order().unwrap_or(u64::MAX);
        let count = match metric {
            MoveMetric::Powers => order - 1,
            MoveMetric::Steps => (order - 1).min(2),
        };
        let most = MOST_MOVES.min(MOST_ENTRIES / permutation.sources().len());
        if count > (most - actions.len()) as u64 {
            refuse!("with {name} there are over {most} moves in the metric {metric}, the limit");
        }
        let last = actions.len() + count as usize;
        for index in 0..count {
            // The later half are the inverses of the earlier half, in reverse.
            let is_inverse = index >= count.div_ceil(2);
            let exponent = if is_inverse { count - index } else { index + 1 };
            let power = permutation.power(exponent);
            actions.push(Action {
                name: vocabulary.name_of_power(name, exponent, is_inverse),
                permutation: if is_inverse { power.inverse() } else { power },
                generator,
                inverse: Move((last - 1 - index as usize) as u16),
                longest_run: match metric {
                    MoveMetric::Powers => 1,
                    // Half way round is as far forwards as backwards, so only one way is needed.
                    MoveMetric::Steps => (order - u64::from(is_inverse)) / 2,
                },
            });
        }
    }
    Ok(actions)
}
