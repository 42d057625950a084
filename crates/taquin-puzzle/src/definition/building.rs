//! From a definition to a puzzle.

use taquin_rank::group::Permutation;

use super::{Definition, Effect, Format, MoveDefinition, tws_names};
use crate::error::{PuzzleError, blame, refuse};
use crate::generators::Choice;
use crate::layout::SlotLayout;
use crate::numbering::Numbering;
use crate::pieces::Set;
use crate::puzzle::Puzzle;
use crate::rules::Rules;
use crate::stickers::Stickers;
use crate::vocabulary::{Named, Vocabulary};
use crate::word::{Power, Word};

impl Definition {
    /// The puzzle, or the first mistake in its definition.
    pub fn build(&self) -> Result<Puzzle, PuzzleError> {
        if let Some(mistake) = &self.mistake {
            return Err(mistake.clone());
        }
        let chosen = self.of_chosen_type()?;
        let (layout, goal, numbering) = chosen.pieces(self.colours.as_deref())?;
        let vocabulary =
            chosen.with_inverses_for(self.allowed.as_deref()).vocabulary(&layout, &numbering)?;
        let lists_inverses = self.format == Format::Contest;
        let choice = Choice { vocabulary: &vocabulary, metric: self.metric, lists_inverses };
        let generators = choice.generators(self.allowed.as_deref())?;
        let rules = Rules::new(layout, &goal, numbering, vocabulary, generators, self.metric)?;
        self.check_names(&rules.vocabulary)?;
        Ok(Puzzle::new(rules))
    }

    /// The slots, the bytes of the goal, and how the user tells them.
    fn pieces(
        &self,
        colours: Option<&str>,
    ) -> Result<(SlotLayout, Vec<u8>, Numbering), PuzzleError> {
        if self.moves.is_empty() || (self.sets.is_empty() && self.stickers.is_none()) {
            refuse!("a puzzle needs a set of pieces and a move");
        } else if let Some(list) = &self.stickers {
            let list = colours.map_or_else(|| Ok(list.clone()), |goal| list.coloured(goal))?;
            let moves = self.moves.iter().filter_map(|given| match &given.effect {
                Effect::Stickers(permutation) => Some(permutation),
                _ => None,
            });
            let stickers = Stickers::new(list, &Vec::from_iter(moves))?;
            let (layout, goal) = (stickers.layout().clone(), stickers.solved.clone());
            return Ok((layout, goal, Numbering::Stickers(stickers.into())));
        } else if colours.is_some() {
            refuse!(
                "only a puzzle of stickers takes a goal in colours; this one has sets of pieces. Lines of cycles have stickers if a Group follows them"
            );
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
        let first = u32::from(self.format != Format::KPuzzle);
        Ok((
            SlotLayout::new(sets),
            goal,
            Numbering::Pieces { first, has_cycles: self.format == Format::Cycles },
        ))
    }

    /// A sequence may use any other move. So the sequences come last, each once its moves are known.
    fn vocabulary(
        &self,
        layout: &SlotLayout,
        numbering: &Numbering,
    ) -> Result<Vocabulary, PuzzleError> {
        let is_sequence = |given: &&MoveDefinition| matches!(given.effect, Effect::Sequence(_));
        let (sequences, direct): (Vec<_>, Vec<_>) = self.moves.iter().partition(is_sequence);
        let mut vocabulary = Vocabulary::new(self.format == Format::Tws);
        let mut waiting = [direct, sequences].concat();
        while !waiting.is_empty() {
            let count = waiting.len();
            waiting.retain(|given| given.add_to(&mut vocabulary, layout, numbering).is_err());
            if waiting.len() == count {
                return Err(root_mistake(&waiting, vocabulary, layout.points()));
            }
        }
        Ok(vocabulary)
    }

    fn check_names(&self, vocabulary: &Vocabulary) -> Result<(), PuzzleError> {
        for given in
            self.moves.iter().filter(|_| matches!(self.format, Format::Tws | Format::KPuzzle))
        {
            let named = &vocabulary.named[vocabulary.resolve(&given.name)?.named];
            if self.format == Format::Tws {
                tws_names::check_clash(vocabulary, named).map_err(blame(given.line))?;
            }
            // Once the user has said which moves solutions may use, no name is guessed at.
            if self.allowed.is_none() {
                tws_names::check_rotation(vocabulary, named).map_err(blame(given.line))?;
            }
        }
        Ok(())
    }
}

impl MoveDefinition {
    fn add_to(
        &self,
        vocabulary: &mut Vocabulary,
        layout: &SlotLayout,
        numbering: &Numbering,
    ) -> Result<(), PuzzleError> {
        let (permutation, sequence) = match (&self.effect, numbering) {
            (Effect::Arrivals(changes), _) => (layout.permutation(changes), None),
            (Effect::Stickers(it), Numbering::Stickers(stickers)) => (stickers.on_points(it), None),
            (Effect::Stickers(_), _) => refuse!("{} moves stickers, but there are none", self.name),
            (Effect::Inverse(name), _) => {
                let power = Power { exponent: -1, ..vocabulary.resolve(name)? };
                vocabulary.named[power.named].inverse = Some(vocabulary.named.len());
                (vocabulary.permutation(power), Some(Word::from(power)))
            }
            (Effect::Sequence(text), _) => {
                let word = vocabulary.word(text)?;
                (vocabulary.evaluate(&word, layout.points())?, Some(word))
            }
        };
        let (name, is_generator) = (self.name.clone(), self.is_generator);
        vocabulary.add(Named { name, permutation, is_generator, sequence, inverse: None });
        Ok(())
    }
}

/// Why the `waiting` sequences cannot be resolved. With their names known, one that still fails has a
/// mistake of its own. If none does, they are defined by each other.
fn root_mistake(
    waiting: &[&MoveDefinition],
    mut vocabulary: Vocabulary,
    points: usize,
) -> PuzzleError {
    for given in waiting {
        let (name, permutation) = (given.name.clone(), Permutation::identity(points));
        vocabulary.add(Named {
            name,
            permutation,
            is_generator: false,
            sequence: None,
            inverse: None,
        });
    }
    let own_mistake = |given: &&MoveDefinition| {
        let Effect::Sequence(text) = &given.effect else { return None };
        let mistake =
            vocabulary.word(text).and_then(|it| vocabulary.evaluate(&it, points)).err()?;
        Some(blame(given.line)(mistake.about(&given.name)))
    };
    waiting.iter().find_map(own_mistake).unwrap_or_else(|| {
        let MoveDefinition { name, line, .. } = waiting[0];
        blame(*line)(PuzzleError::new(format!(
            "{name} depends on a move that is defined by itself"
        )))
    })
}
