//! A scramble as moves. Backwards, it is a solution that takes no search.

use crate::error::{PuzzleError, refuse};
use crate::moves::Move;
use crate::puzzle::Puzzle;
use crate::sequence::Run;
use crate::word::{Letter, Power, Word};

/// A scramble that comes to more words or moves than this is not undone.
const MOST_MOVES: usize = 1_000_000;

impl Puzzle {
    /// The moves of a text such as `R U2 [F, R]`, with the powers of a generator merged wherever only moves
    /// that commute with it stand between them.
    pub fn sequence(&self, text: &str) -> Result<Vec<Move>, PuzzleError> {
        match self.expanded(&self.rules.vocabulary.word(text)?, 1) {
            Some(moves) => Ok(moves),
            None => {
                refuse!("give only moves that solutions may use, and at most {MOST_MOVES} of them")
            }
        }
    }

    /// The moves of a solution or a player's turns. Plain names are taken as they stand, so `R R` counts two.
    /// Any other text is read as a [`sequence`](Self::sequence).
    pub fn read_moves(&self, text: &str) -> Result<Vec<Move>, PuzzleError> {
        let named =
            text.split_whitespace().map(|name| self.move_named(name)).collect::<Option<_>>();
        named.map_or_else(|| self.sequence(text), Ok)
    }

    /// The moves that undo `scramble`. `None` if it has cycles or a move that solutions may not use, or is
    /// too long.
    pub(crate) fn undone(&self, scramble: &str) -> Option<Vec<Move>> {
        self.expanded(&self.rules.vocabulary.word(scramble).ok()?, -1)
    }

    fn expanded(&self, word: &Word, exponent: i128) -> Option<Vec<Move>> {
        let mut powers = Vec::new();
        // The words that are still to be made, the next one last, each with its exponent.
        let mut words = vec![(word, exponent)];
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
        self.moves_of(powers, MOST_MOVES)
    }

    /// `None` if `power` is no power of a generator.
    fn append_power(&self, powers: &mut Vec<Run>, power: Power) -> Option<()> {
        let mut generators = self.rules.generators.iter().enumerate();
        let (generator, times) = generators.find_map(|(at, it)| Some((at, it.times(power)?)))?;
        let times = times.rem_euclid(self.generator_order(generator).into()) as u64;
        self.append_run(powers, Run { generator, times });
        Some(())
    }
}
