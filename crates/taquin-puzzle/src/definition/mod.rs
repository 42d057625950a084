//! What the user says of a puzzle: by a builder, in a file, or by the name of a family. Each format
//! has a module, and all fill in one [`Definition`].

pub(crate) mod blocks;
mod building;
mod cayleypy;
mod choices;
mod cycles;
mod families;
mod formats;
mod gap_system;
mod kpuzzle;
mod lists;
mod santa;
mod tws;
mod tws_names;

use std::io::Read;

use taquin_rank::group::Permutation;
use taquin_text::decode;
use taquin_text::markup::excerpt;

use crate::canonical::MOST_GENERATORS;
use crate::error::{PuzzleError, refuse};
use crate::layout::Arrival;
use crate::metric::MoveMetric;
use crate::pieces::Piece;
use crate::stickers::StickerList;
use crate::vocabulary::is_separator;
use formats::Format;
use santa::PuzzleType;

const MOST_IN_A_SET: usize = 255;
/// The limit on slots times orientations, over all the sets; and on stickers.
const MOST_POINTS: usize = 16_384;
/// The limit on generators, rotations and aliases together.
const MOST_NAMES: usize = 2 * MOST_GENERATORS;

/// The pieces and moves of a puzzle, to be [built](Self::build).
///
/// Slots and pieces are numbered from 1 within each set. A mistake is kept until `build`.
#[derive(Clone, Debug, Default)]
pub struct Definition {
    format: Format,
    sets: Vec<SetDefinition>,
    /// In place of sets, where the pieces are still to be found.
    stickers: Option<StickerList>,
    moves: Vec<MoveDefinition>,
    /// In place of all those, where a file has several puzzles.
    types: Vec<PuzzleType>,
    /// The one of them that was chosen.
    pub(crate) puzzle_type: Option<String>,
    /// What replaces the goal of its stickers.
    pub(crate) colours: Option<String>,
    /// The only moves that solutions may use, as a list.
    allowed: Option<String>,
    metric: MoveMetric,
    mistake: Option<PuzzleError>,
}

#[derive(Clone, Debug)]
struct SetDefinition {
    name: String,
    orientations: usize,
    first_slot: usize,
    goal: Vec<Piece>,
    /// Of its goal or, without one, of the set itself.
    line: Option<usize>,
}

#[derive(Clone, Debug)]
struct MoveDefinition {
    name: String,
    effect: Effect,
    is_generator: bool,
    line: Option<usize>,
}

#[derive(Clone, Debug)]
enum Effect {
    /// What arrives in each slot that changes.
    Arrivals(Vec<(usize, Arrival)>),
    /// Other moves, by their names.
    Sequence(String),
    /// For each sticker, the one whose colour it gets.
    Stickers(Permutation),
    /// The inverse of the move with this name.
    Inverse(String),
}

impl Definition {
    /// A definition with no sets and no moves, in the metric [`Powers`](MoveMetric::Powers).
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads twsearch's `.tws` format, a move in cycles on each line, GAP, KPuzzle JSON, CayleyPy's
    /// JSON or Santa 2023's `puzzle_info.csv`. The text tells which. [`str::parse`] takes the same.
    pub fn read(source: impl Read) -> Result<Self, PuzzleError> {
        decode(source)?.parse()
    }

    /// Adds a set of `pieces`, each of which can lie in a slot in `orientations` ways.
    #[must_use]
    pub fn with_set(self, name: &str, pieces: usize, orientations: usize) -> Self {
        self.attempt(|definition| definition.add_set(name, pieces, orientations, None))
    }

    /// Says which piece each slot of a set holds when solved, such as `1 1 2 2 3+1 4+?`. Equal
    /// numbers look alike, `+1` is an orientation, and `+?` means that any will do. Without this,
    /// all the pieces differ and have the orientation 0.
    #[must_use]
    pub fn with_goal(self, set: &str, pieces: &str) -> Self {
        self.attempt(|definition| {
            let index = definition.set_named(set)?;
            definition.sets[index].set_goal(Piece::parse_list(pieces)?, None)
        })
    }

    /// Adds a move in cycle notation: `corners(1 2+1 3 4+2) edges(1 2)(3 4)`.
    ///
    /// The piece in each slot goes to the next slot of its cycle, and `2+1` twists the piece that
    /// arrives in slot 2 by 1. With only one set, its name may be left out.
    #[must_use]
    pub fn with_move(self, name: &str, cycles: &str) -> Self {
        self.attempt(|definition| definition.add_cycles(name, cycles, None))
    }

    /// What counts as one move.
    #[must_use]
    pub fn with_metric(self, metric: MoveMetric) -> Self {
        Self { metric, ..self }
    }

    fn attempt(mut self, change: impl FnOnce(&mut Self) -> Result<(), PuzzleError>) -> Self {
        if self.mistake.is_none() {
            self.mistake = change(&mut self).err();
        }
        self
    }

    fn add_set(
        &mut self,
        name: &str,
        pieces: usize,
        orientations: usize,
        line: Option<usize>,
    ) -> Result<(), PuzzleError> {
        if self.has_stickers() {
            refuse!("a puzzle of stickers takes no sets");
        } else if self.set_named(name).is_ok() {
            refuse!("there are two sets named {}", excerpt(name));
        }
        for (count, what) in [(pieces, "pieces"), (orientations, "orientations")] {
            if !(1..=MOST_IN_A_SET).contains(&count) {
                refuse!("a set has from 1 to {MOST_IN_A_SET} {what}, not {count}");
            }
        }
        let points: usize = self.sets.iter().map(|set| set.goal.len() * set.orientations).sum();
        if points + pieces * orientations > MOST_POINTS {
            refuse!("pieces times orientations, over all sets, exceed the limit of {MOST_POINTS}");
        }
        self.sets.push(SetDefinition {
            name: name.into(),
            orientations,
            first_slot: self.sets.last().map_or(0, |set| set.first_slot + set.goal.len()),
            goal: (1..=pieces as u32).map(|label| Piece { label, twist: Some(0) }).collect(),
            line,
        });
        Ok(())
    }

    fn set_named(&self, name: &str) -> Result<usize, PuzzleError> {
        match self.sets.iter().position(|set| set.name == name) {
            Some(index) => Ok(index),
            None => refuse!("there is no set named {}", excerpt(name)),
        }
    }

    fn add_move(
        &mut self,
        name: &str,
        effect: Effect,
        is_generator: bool,
        line: Option<usize>,
    ) -> Result<(), PuzzleError> {
        let is_reserved = |symbol| is_separator(symbol) || "#^".contains(symbol);
        if name.is_empty() || name.contains(is_reserved) || name.contains(char::is_control) {
            refuse!("{} cannot name a move: use no space and none of , ; \" # ^", excerpt(name));
        } else if name.contains(char::REPLACEMENT_CHARACTER) {
            refuse!("the name {} is not UTF-8; save as UTF-8", excerpt(name));
        } else if self.moves.iter().any(|known| known.name == name) {
            refuse!("there are two moves named {}", excerpt(name));
        }
        let generators = self.moves.iter().filter(|known| known.is_generator).count();
        if self.moves.len() == MOST_NAMES || (is_generator && generators == MOST_GENERATORS) {
            refuse!(
                "the limit is {MOST_GENERATORS} moves; {MOST_NAMES} with rotations and aliases"
            );
        }
        self.moves.push(MoveDefinition { name: name.into(), effect, is_generator, line });
        Ok(())
    }
}

impl SetDefinition {
    fn set_goal(&mut self, goal: Vec<Piece>, line: Option<usize>) -> Result<(), PuzzleError> {
        if goal.len() != self.goal.len() {
            refuse!("{} has {} pieces, not {}", self.name, self.goal.len(), goal.len());
        }
        self.goal = goal;
        self.line = line;
        Ok(())
    }

    /// What it means that slot `to` gets the piece of slot `from`, both counted from 0 in the set.
    fn arrival(&self, from: usize, to: usize, twist: usize) -> (usize, Arrival) {
        (self.first_slot + to, Arrival { source: self.first_slot + from, twist })
    }
}
