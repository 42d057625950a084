//! The permutations that a definition named, and their powers as scrambles write them.

use rustc_hash::FxHashMap;
use taquin_rank::group::Permutation;
use taquin_text::APOSTROPHES;
use taquin_text::markup::excerpt;

use crate::error::{PuzzleError, refuse};
use crate::word::{self, Letter, Parser, Power, Word};

/// A permutation that the definition named.
#[derive(Clone, Debug)]
pub(crate) struct Named {
    pub(crate) name: String,
    pub(crate) permutation: Permutation,
    /// Whether solutions may use it, unless other moves are chosen. Otherwise only scrambles may.
    pub(crate) is_generator: bool,
    /// The earlier names that it stands for, if it was defined by them.
    pub(crate) sequence: Option<Word>,
    /// The place of its inverse, if that has a name of its own.
    pub(crate) inverse: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Vocabulary {
    pub(crate) named: Vec<Named>,
    by_name: FxHashMap<String, usize>,
    longest_name: usize,
    /// Whether `R12` may be `R1` twice, as it is to twsearch.
    is_tws: bool,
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
    pub(crate) fn new(is_tws: bool) -> Self {
        Self { is_tws, ..Self::default() }
    }

    pub(crate) fn add(&mut self, named: Named) {
        self.longest_name = self.longest_name.max(named.name.len());
        self.by_name.insert(named.name.clone(), self.named.len());
        self.named.push(named);
    }

    pub(crate) fn generators(&self) -> impl Iterator<Item = &Named> {
        self.named.iter().filter(|named| named.is_generator)
    }

    pub(crate) fn permutation(&self, Power { named, exponent }: Power) -> Permutation {
        word::raised(&self.named[named].permutation, exponent)
    }

    /// The permutation of a word that has no cycles.
    pub(crate) fn evaluate(&self, word: &Word, points: usize) -> Result<Permutation, PuzzleError> {
        word.evaluate(points, &|letter| match letter {
            Letter::Move(power) => Ok(self.permutation(*power)),
            Letter::Cycles(_) => refuse!("cycles cannot stand among these moves"),
        })
    }

    /// Reads moves in a row or, failing that, a word with brackets and operators.
    pub(crate) fn word(&self, text: &str) -> Result<Word, PuzzleError> {
        match words(text).map(|word| self.resolve(word).map(Word::from)).collect() {
            Err(_) if word::has_operators(text) => Parser::whole(text, &|name| self.resolve(name)),
            row => row.map(Word::Product),
        }
    }

    /// What a word such as `R2'` stands for.
    pub(crate) fn resolve(&self, word: &str) -> Result<Power, PuzzleError> {
        self.parse(word).ok_or_else(|| self.unknown(word))
    }

    pub(crate) fn parse(&self, word: &str) -> Option<Power> {
        let plain_word = word.replace(APOSTROPHES, "'");
        [word, &plain_word].into_iter().find_map(|word| {
            // The longest name wins, so a move that is itself called R2 is never R twice.
            self.splits(word).find_map(|(named, suffix)| {
                let runs_on = ends_in_digit(&self.named[named].name)
                    && suffix.starts_with(|symbol: char| symbol.is_ascii_digit());
                let exponent = exponent(suffix)?;
                (!runs_on || self.twsearch_base(word) == Some(named))
                    .then_some(Power { named, exponent })
            })
        })
    }

    /// Each name that `word` begins with, from the longest, and what follows it.
    fn splits<'a>(&self, word: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
        (1..=word.len().min(self.longest_name)).rev().filter_map(|length| {
            let (name, suffix) = word.split_at_checked(length)?;
            Some((*self.by_name.get(name)?, suffix))
        })
    }

    /// The first name that twsearch would call a power of `word`.
    fn twsearch_base(&self, word: &str) -> Option<usize> {
        let splits = self.splits(word).filter(|_| self.is_tws);
        let bases =
            splits.filter(|&(it, suffix)| twsearch_exponent(&self.named[it], suffix).is_some());
        bases.map(|(named, _)| named).min_by_key(|&it| (!self.named[it].is_generator, it))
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

    /// `R`, `R2`, `R2'` or `R'`; with `^` before the number where that would be misread. An inverse that
    /// has a name goes by that.
    pub(crate) fn name_of(&self, Power { named, exponent }: Power) -> String {
        let (named, prime) = match self.named[named].inverse {
            _ if exponent > 0 => (named, ""),
            Some(inverse) => (inverse, ""),
            None => (named, "'"),
        };
        let (name, count) = (&self.named[named].name, exponent.unsigned_abs());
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

fn exponent(suffix: &str) -> Option<i128> {
    let count = suffix.strip_suffix('\'').unwrap_or(suffix);
    let digits = count.strip_prefix('^').unwrap_or(if count.is_empty() { "1" } else { count });
    let size = digits.parse::<u64>().ok().filter(|_| !digits.starts_with(['+', '0']))?;
    Some(i128::from(size) * if count.len() < suffix.len() { -1 } else { 1 })
}

/// twsearch names the powers up to half a turn `R2`, `R3` and so on, and the rest `R'`, `R2'`.
pub(crate) fn twsearch_exponent(base: &Named, suffix: &str) -> Option<i128> {
    let is_its_spelling = !suffix.starts_with('^') && !matches!(suffix, "1" | "1'");
    let exponent = exponent(suffix).filter(|_| is_its_spelling)?;
    let most = (base.permutation.order()? - u64::from(exponent < 0)) / 2;
    (exponent.abs() <= most.into()).then_some(exponent)
}
