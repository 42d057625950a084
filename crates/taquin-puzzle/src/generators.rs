//! Which of a definition's moves solutions may use.

use taquin_rank::group::Permutation;

use crate::canonical::MOST_GENERATORS;
use crate::error::{PuzzleError, refuse};
use crate::metric::MoveMetric;
use crate::vocabulary::{Vocabulary, words};
use crate::word::{Letter, Power};

#[derive(Clone, Debug)]
pub(crate) struct Generator {
    /// Its exponent is positive, and is 1 unless the user chose a move such as `B2`.
    pub(crate) power: Power,
    pub(crate) permutation: Permutation,
    /// Whether the definition lacks its inverse.
    pub(crate) is_one_way: bool,
}

impl Generator {
    /// How often it must be made to make `power`, if that is plainly a power of it.
    pub(crate) fn times(&self, Power { named, exponent }: Power) -> Option<i128> {
        let own = self.power;
        (named == own.named && exponent % own.exponent == 0).then(|| exponent / own.exponent)
    }
}

/// How the generators follow from the names.
pub(crate) struct Choice<'a> {
    pub(crate) vocabulary: &'a Vocabulary,
    pub(crate) metric: MoveMetric,
    /// Whether a move has an inverse only if that has a name too.
    pub(crate) lists_inverses: bool,
}

impl Choice<'_> {
    /// Those of a list such as `A,B2`, or else the definition's own. Their order is the definition's.
    pub(crate) fn generators(&self, allowed: Option<&str>) -> Result<Vec<Generator>, PuzzleError> {
        let powers = match allowed {
            Some(list) => self.listed(list).map_err(|error| error.about("the allowed moves"))?,
            None => (0..self.vocabulary.named.len())
                .filter(|&named| self.vocabulary.named[named].is_generator)
                .map(|named| Power { named, exponent: 1 })
                .collect(),
        };
        let mut generators: Vec<Generator> = Vec::new();
        for power in powers {
            let is_covered = |earlier: &Generator| match earlier.times(power) {
                Some(times) => times == 1 || self.metric == MoveMetric::Powers,
                None => false,
            };
            if generators.iter().any(is_covered) {
                continue;
            } else if generators.len() == MOST_GENERATORS {
                refuse!("the limit is {MOST_GENERATORS} allowed moves");
            }
            let permutation = self.vocabulary.permutation(power);
            let is_one_way =
                self.lacks_inverse(power.named) && permutation != permutation.inverse();
            generators.push(Generator { power, permutation, is_one_way });
        }
        Ok(generators)
    }

    fn lacks_inverse(&self, named: usize) -> bool {
        self.lists_inverses && self.vocabulary.named[named].inverse.is_none()
    }

    fn listed(&self, list: &str) -> Result<Vec<Power>, PuzzleError> {
        let mut powers: Vec<_> = words(list).map(|it| self.least(it)).collect::<Result<_, _>>()?;
        if powers.is_empty() {
            refuse!("give one or more, such as A,B2");
        }
        powers.retain(|power| power.exponent > 0);
        powers.sort_unstable();
        Ok(powers)
    }

    /// The least power that allows the same as `word`: a move brings its inverse, if it has one.
    fn least(&self, word: &str) -> Result<Power, PuzzleError> {
        let Power { named, exponent } = self.vocabulary.resolve(word)?;
        let all = &self.vocabulary.named;
        let named = all.iter().position(|it| it.inverse == Some(named)).unwrap_or(named);
        let order = i128::from(all[named].permutation.order().unwrap_or(u64::MAX));
        let forwards = exponent.rem_euclid(order);
        if !self.lacks_inverse(named) {
            return Ok(Power { named, exponent: forwards.min(order - forwards) });
        } else if exponent < 0 && order > 2 {
            refuse!("{} is one-way", all[named].name);
        }
        Ok(Power { named, exponent: forwards })
    }
}

/// The letters that are sure to be in the group of some generators.
pub(crate) struct Generated {
    /// For each name, whether all of its powers are.
    names: Vec<bool>,
}

impl Generated {
    pub(crate) fn new(vocabulary: &Vocabulary, generators: &[Generator]) -> Self {
        let mut generated = Self { names: Vec::new() };
        for (named, it) in vocabulary.named.iter().enumerate() {
            let has = |letter: &Letter| generated.has(letter, generators);
            let is_generated = has(&Letter::Move(Power { named, exponent: 1 }))
                || it.sequence.as_ref().is_some_and(|word| word.letters().into_iter().all(has));
            generated.names.push(is_generated);
        }
        generated
    }

    pub(crate) fn has(&self, letter: &Letter, generators: &[Generator]) -> bool {
        let Letter::Move(power) = *letter else { return false };
        self.names.get(power.named) == Some(&true)
            || generators.iter().any(|generator| generator.times(power).is_some())
    }
}
