//! What a user may choose once a definition is read: its type, its goal and the moves to allow.

use std::borrow::Cow;

use taquin_text::listed;
use taquin_text::markup::{excerpt, printable};

use super::Definition;
use crate::error::{PuzzleError, refuse};

/// A message lists at most so many types.
const SHOWN: usize = 40;

impl Definition {
    /// Lets solutions use only the moves of a list such as `A,B2`. Scrambles may still use the others.
    ///
    /// Each becomes a generator, so it brings its inverse, and its powers if those are the metric.
    /// A rotation may be among them.
    #[must_use]
    pub fn with_moves(self, list: &str) -> Self {
        Self { allowed: Some(list.into()), ..self }
    }

    /// The types of puzzle in Santa 2023's `puzzle_info.csv`. Other formats have none.
    pub fn types(&self) -> impl Iterator<Item = &str> {
        self.types.iter().map(|it| &*it.name)
    }

    /// Chooses one of the [`types`](Self::types), such as `cube_3/3/3`.
    #[must_use]
    pub fn with_type(self, name: &str) -> Self {
        Self { puzzle_type: Some(name.into()), ..self }
    }

    /// Gives a puzzle of stickers another goal: the colour of each, such as `A;A;B;B`.
    #[must_use]
    pub fn with_colours(self, goal: &str) -> Self {
        Self { colours: Some(goal.into()), ..self }
    }

    /// Gives it another goal: a KPuzzle [pattern](Self::with_pattern) if `goal` is JSON, or else its
    /// [colours](Self::with_colours).
    #[must_use]
    pub fn with_goal_text(self, goal: &str) -> Self {
        if goal.trim_start().starts_with('{') {
            self.with_pattern(goal)
        } else {
            self.with_colours(goal)
        }
    }

    pub(super) fn has_stickers(&self) -> bool {
        self.stickers.is_some() || !self.types.is_empty()
    }

    /// The definition that has the pieces and moves: itself, or that of the chosen type.
    pub(super) fn of_chosen_type(&self) -> Result<Cow<'_, Self>, PuzzleError> {
        let names = || {
            let more = if self.types.len() > SHOWN { " ..." } else { "" };
            listed(&Vec::from_iter(self.types().take(SHOWN).map(printable))) + more
        };
        let chosen = match (&self.puzzle_type, &self.types[..]) {
            (None, []) => return Ok(Cow::Borrowed(self)),
            (Some(_), []) => {
                refuse!("only a contest's table of allowed_moves has types to choose from")
            }
            (None, [only]) => only,
            (None, _) => refuse!("there are several puzzles here; choose the type: {}", names()),
            (Some(name), types) => match types.iter().find(|it| it.name == *name) {
                Some(chosen) => chosen,
                None => {
                    refuse!("{} is not a type of puzzle; these are: {}", excerpt(name), names())
                }
            },
        };
        chosen.definition().map(Cow::Owned)
    }
}
