//! From a definition to a puzzle.

use taquin_rank::group::Permutation;

use super::{Definition, Effect, MoveDefinition, tws_names};
use crate::error::{PuzzleError, blame, refuse};
use crate::layout::SlotLayout;
use crate::moves::{self, Named, Vocabulary};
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
            let blame = blame(given.line);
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
                tws_names::check(&rules.vocabulary, &given.name).map_err(blame(given.line))?;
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
                Effect::Arrivals(changes) => (layout.permutation(changes), None),
                Effect::Sequence(text) => {
                    let mut all = Permutation::identity(layout.points());
                    for word in moves::words(text) {
                        all = all.then(&vocabulary.resolve(word).map_err(blame(*line))?.0);
                    }
                    (all, Some(text.clone()))
                }
            };
            let name = name.clone();
            vocabulary.add(Named { name, permutation, is_generator: *is_generator, sequence });
        }
        Ok(vocabulary)
    }
}
