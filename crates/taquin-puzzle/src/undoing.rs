//! A scramble, backwards: a solution that takes no search.

use crate::moves::{self, Move, MoveMetric};
use crate::puzzle::Puzzle;

/// A scramble that comes to more words or moves than this is not undone.
const MOST_MOVES: usize = 1_000_000;
/// A power is merged with one that is at most so far before it.
const MOST_PASSED: usize = 16;

/// A generator, by its first move, and how often it is made: from 1 to below its order.
type Power = (Move, u64);

impl Puzzle {
    /// The moves that undo `scramble`, with the powers of a generator merged wherever only moves that
    /// commute with it stand between them. `None` if it has a rotation, or is too long.
    pub(crate) fn undone(&self, scramble: &str) -> Option<Vec<Move>> {
        let vocabulary = &self.rules.vocabulary;
        let mut powers = Vec::new();
        // The words that are still to be undone, the next one last, each with a factor for its exponent.
        let mut words = Vec::from_iter(moves::words(scramble).map(|word| (word, -1)));
        let mut allowed = MOST_MOVES;
        while let Some((word, factor)) = words.pop() {
            let (named, exponent) = vocabulary.parse(word)?;
            let exponent = factor * exponent;
            if named.is_generator {
                // One that changes nothing has no move.
                if let Some(first) = self.move_named(&named.name) {
                    self.append(&mut powers, first, exponent)?;
                }
                continue;
            }
            let mut alias = Vec::from_iter(moves::words(named.sequence.as_ref()?));
            if exponent > 0 {
                alias.reverse();
            }
            for _ in 0..exponent.unsigned_abs() {
                allowed = allowed.checked_sub(alias.len().max(1))?;
                words.extend(alias.iter().map(|&word| (word, exponent.signum())));
            }
        }
        let mut moves = Vec::new();
        for power in powers {
            let (mv, times) = self.spelled(power)?;
            (times <= (MOST_MOVES - moves.len()) as u64).then_some(())?;
            moves.extend((0..times).map(|_| mv));
        }
        Some(moves)
    }

    fn append(&self, powers: &mut Vec<Power>, first: Move, mut exponent: i128) -> Option<()> {
        let passed = powers.iter().rev().take(MOST_PASSED);
        let mut passed = passed.take_while(|&&(other, _)| self.commute(first, other));
        if let Some(distance) = passed.position(|&(other, _)| other == first) {
            exponent += i128::from(powers.remove(powers.len() - 1 - distance).1);
        }
        let times = exponent.rem_euclid(self.order(first)?.into()) as u64;
        powers.extend((times > 0).then_some((first, times)));
        Some(())
    }

    /// A move, and how often it is made.
    fn spelled(&self, (first, times): Power) -> Option<(Move, u64)> {
        let backwards = self.order(first)? - times;
        Some(match self.metric() {
            MoveMetric::Powers => (Move(first.0 + (times - 1) as u16), 1),
            MoveMetric::Steps if times <= backwards => (first, times),
            MoveMetric::Steps => (self.inverse(first), backwards),
        })
    }
}
