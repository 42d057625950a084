//! A product of moves with its brackets, as GAP writes a word and cubing.js an alg.

mod parser;

use taquin_rank::group::Permutation;

use crate::error::{PuzzleError, refuse};
pub(crate) use parser::{Parser, has_operators};

#[derive(Clone, Debug)]
pub(crate) enum Word {
    Letter(Letter),
    /// The first factor is made first.
    Product(Vec<Word>),
    Power(Box<Word>, i128),
    /// `A B A'`.
    Conjugate(Box<[Word; 2]>),
    /// `A B A' B'`.
    Commutator(Box<[Word; 2]>),
}

#[derive(Clone, Debug)]
pub(crate) enum Letter {
    Move(Power),
    /// Each point's content goes to the next point of its cycle. They are numbered as they were written.
    Cycles(Vec<Vec<usize>>),
}

/// A power of a named permutation, which is given by its place among the names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Power {
    pub(crate) named: usize,
    pub(crate) exponent: i128,
}

impl From<Power> for Word {
    fn from(power: Power) -> Self {
        Self::Letter(Letter::Move(power))
    }
}

impl Word {
    fn inverse(self) -> Self {
        Self::Power(self.into(), -1)
    }

    /// Each letter once, as it was written.
    pub(crate) fn letters(&self) -> Vec<&Letter> {
        match self {
            Self::Letter(letter) => vec![letter],
            Self::Product(factors) => factors.iter().flat_map(Self::letters).collect(),
            Self::Power(base, _) => base.letters(),
            Self::Conjugate(pair) | Self::Commutator(pair) => {
                pair.iter().flat_map(Self::letters).collect()
            }
        }
    }

    /// Its permutation of so many `points`, given that of each letter. Repeats are not written out.
    pub(crate) fn evaluate(
        &self,
        points: usize,
        of_letter: &dyn Fn(&Letter) -> Result<Permutation, PuzzleError>,
    ) -> Result<Permutation, PuzzleError> {
        let value = |word: &Self| word.evaluate(points, of_letter);
        match self {
            Self::Letter(letter) => of_letter(letter),
            Self::Product(factors) => factors
                .iter()
                .try_fold(Permutation::identity(points), |all, next| Ok(all.then(&value(next)?))),
            Self::Power(base, exponent) => Ok(raised(&value(base)?, *exponent)),
            Self::Conjugate(pair) | Self::Commutator(pair) => {
                let (first, second) = (value(&pair[0])?, value(&pair[1])?);
                let conjugate = first.then(&second).then(&first.inverse());
                let is_conjugate = matches!(self, Self::Conjugate(_));
                Ok(if is_conjugate { conjugate } else { conjugate.then(&second.inverse()) })
            }
        }
    }
}

/// The size of `exponent` must fit `u64`.
pub(crate) fn raised(base: &Permutation, exponent: i128) -> Permutation {
    let power = base.power(exponent.unsigned_abs() as u64);
    if exponent < 0 { power.inverse() } else { power }
}

/// The permutation that `cycles` make of so many `points`, which they number from `first`.
pub(crate) fn of_cycles(
    cycles: &[Vec<usize>],
    first: usize,
    points: usize,
) -> Result<Permutation, PuzzleError> {
    let mut sources = vec![None; points];
    if let Some(point) = cycles.iter().flatten().find(|&&it| it < first || it - first >= points) {
        refuse!("the points go from {first} to {}, not {point}", first + points - 1);
    }
    for cycle in cycles {
        for (from, to) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
            if sources[to - first].replace(from - first).is_some() {
                refuse!("{to} comes twice in one permutation; put * between cycles that overlap");
            }
        }
    }
    Ok(sources.into_iter().zip(0..).map(|(source, own)| source.unwrap_or(own)).collect())
}
