//! A scramble, backwards: a solution that takes no search.

use crate::metric::MoveMetric;
use crate::moves::Move;
use crate::puzzle::Puzzle;
use crate::word::{Letter, Power, Word};

/// A scramble that comes to more words or moves than this is not undone.
const MOST_MOVES: usize = 1_000_000;
/// A power is merged with one that is at most so far before it.
const MOST_PASSED: usize = 16;

/// A generator, by its first move, and how often it is made: from 1 to below its order.
type Run = (Move, u64);

impl Puzzle {
    /// The moves that undo `scramble`, with the powers of a generator merged wherever only moves that
    /// commute with it stand between them. `None` if it has cycles or a move that solutions may not
    /// use, or is too long.
    pub(crate) fn undone(&self, scramble: &str) -> Option<Vec<Move>> {
        let scramble = self.rules.vocabulary.word(scramble).ok()?;
        let mut powers = Vec::new();
        // The words that are still to be made, the next one last, each with its exponent.
        let mut words = vec![(&scramble, -1)];
        // Each word counts as it is put there and as it is taken.
        let mut allowed = 2 * MOST_MOVES;
        while let Some((word, exponent)) = words.pop() {
            allowed = allowed.checked_sub(1)?;
            let factors = match word {
                Word::Letter(Letter::Cycles(_)) => return None,
                Word::Letter(Letter::Move(Power { named, exponent: own })) => {
                    let power = Power { named: *named, exponent: own.checked_mul(exponent)? };
                    if self.append_power(&mut powers, power).is_none() {
                        let sequence = self.rules.vocabulary.named[*named].sequence.as_ref()?;
                        words.push((sequence, power.exponent));
                    }
                    continue;
                }
                Word::Power(base, own) => {
                    words.push((base, own.checked_mul(exponent)?));
                    continue;
                }
                Word::Product(factors) => Vec::from_iter(factors.iter().map(|it| (it, 1))),
                Word::Conjugate(pair) => vec![(&pair[0], 1), (&pair[1], 1), (&pair[0], -1)],
                Word::Commutator(it) => vec![(&it[0], 1), (&it[1], 1), (&it[0], -1), (&it[1], -1)],
            };
            for _ in 0..exponent.unsigned_abs() {
                allowed = allowed.checked_sub(factors.len().max(1))?;
                match exponent > 0 {
                    true => words.extend(factors.iter().rev()),
                    false => words.extend(factors.iter().map(|&(word, sign)| (word, -sign))),
                }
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

    /// `None` if `power` is no power of a generator.
    fn append_power(&self, powers: &mut Vec<Run>, power: Power) -> Option<()> {
        let mut generators = self.rules.generators.iter().enumerate();
        let (generator, times) = generators.find_map(|(at, it)| Some((at, it.times(power)?)))?;
        let actions = &self.rules.actions;
        let first = actions.partition_point(|action| action.generator < generator);
        // One that changes nothing has no move.
        if actions.get(first).is_some_and(|action| action.generator == generator) {
            self.append(powers, Move(first as u16), times)?;
        }
        Some(())
    }

    fn append(&self, powers: &mut Vec<Run>, first: Move, exponent: i128) -> Option<()> {
        let order = i128::from(self.order(first)?);
        let mut exponent = exponent % order;
        let passed = powers.iter().rev().take(MOST_PASSED);
        let mut passed = passed.take_while(|&&(other, _)| self.commute(first, other));
        if let Some(distance) = passed.position(|&(other, _)| other == first) {
            exponent += i128::from(powers.remove(powers.len() - 1 - distance).1);
        }
        let times = exponent.rem_euclid(order) as u64;
        powers.extend((times > 0).then_some((first, times)));
        Some(())
    }

    /// A move, and how often it is made.
    fn spelled(&self, (first, times): Run) -> Option<(Move, u64)> {
        let backwards = self.order(first)? - times;
        Some(match self.metric() {
            MoveMetric::Powers => (Move(first.0 + (times - 1) as u16), 1),
            MoveMetric::Steps if times <= backwards || self.is_one_way(first) => (first, times),
            MoveMetric::Steps => (self.inverse(first), backwards),
        })
    }
}
