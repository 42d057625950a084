//! From a definition to a puzzle.

use super::{Definition, Effect, MoveDefinition, tws_names};
use crate::error::{PuzzleError, refuse};
use crate::layout::{Arrival, SlotLayout};
use crate::moves::{self, Named, Vocabulary};
use crate::permutation::Permutation;
use crate::pieces::Set;
use crate::puzzle::Puzzle;
use crate::rules::Rules;

impl Definition {
    /// The puzzle, or the first mistake in its definition.
    pub fn build(&self) -> Result<Puzzle, PuzzleError> {
        if let Some(mistake) = &self.mistake {
            return Err(mistake.clone());
        } else if self.sets.is_empty() || self.moves.is_empty() {
            refuse!("a puzzle needs a set of pieces and a move");
        }
        let mut sets = Vec::new();
        let mut goal = Vec::new();
        for given in &self.sets {
            let blame = |error: PuzzleError| error.at(given.line);
            let set = Set::new(&given.name, given.first_slot, given.orientations, &given.goal);
            let set = set.map_err(blame)?;
            for &piece in &given.goal {
                goal.push(set.encode(piece).map_err(blame)?);
            }
            sets.push(set);
        }
        let layout = SlotLayout::new(sets);
        let vocabulary = self.vocabulary(&layout)?;
        let rules = Rules::new(layout, &goal, vocabulary, self.metric)?;
        if self.is_tws {
            for given in &self.moves {
                tws_names::check(&rules.vocabulary, &given.name).map_err(|it| it.at(given.line))?;
            }
        }
        Ok(Puzzle::new(rules))
    }

    /// A sequence may use any move that is given directly, and any earlier sequence. So the
    /// sequences come last.
    fn vocabulary(&self, layout: &SlotLayout) -> Result<Vocabulary, PuzzleError> {
        let is_sequence = |given: &&MoveDefinition| matches!(given.effect, Effect::Sequence(_));
        let (sequences, direct): (Vec<_>, Vec<_>) = self.moves.iter().partition(is_sequence);
        let mut vocabulary = Vocabulary::default();
        for MoveDefinition { name, effect, is_generator, line } in
            direct.into_iter().chain(sequences)
        {
            let (permutation, sequence) = match effect {
                Effect::Arrivals(changes) => (of_arrivals(layout, changes), None),
                Effect::Sequence(text) => {
                    let permutation = of_sequence(layout, &vocabulary, text);
                    (permutation.map_err(|error| error.at(*line))?, Some(text.clone()))
                }
            };
            let name = name.clone();
            vocabulary.add(Named { name, permutation, is_generator: *is_generator, sequence });
        }
        Ok(vocabulary)
    }
}

fn of_arrivals(layout: &SlotLayout, changes: &[(usize, Arrival)]) -> Permutation {
    let mut arrivals: Vec<_> =
        (0..layout.slots()).map(|source| Arrival { source, twist: 0 }).collect();
    changes.iter().for_each(|&(slot, arrival)| arrivals[slot] = arrival);
    layout.permutation(&arrivals)
}

fn of_sequence(
    layout: &SlotLayout,
    vocabulary: &Vocabulary,
    text: &str,
) -> Result<Permutation, PuzzleError> {
    moves::words(text).try_fold(Permutation::identity(layout.points()), |so_far, word| {
        let (next, _) = vocabulary.resolve(word).ok_or_else(|| vocabulary.unknown(word))?;
        Ok(so_far.then(&next))
    })
}
