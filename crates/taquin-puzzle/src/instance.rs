//! Files of scrambles.

use std::io::Read;

use taquin_board::internal::sheet::{self, excerpt};

use crate::definition::blocks::{Entry, Line, Lines, read_block};
use crate::error::{PuzzleError, refuse};
use crate::pieces::Piece;
use crate::position::Position;
use crate::puzzle::Puzzle;

/// A position with whatever its source said about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PuzzleInstance {
    /// Its name in the source, or else its place there, from 1.
    pub id: String,
    /// The start.
    pub position: Position,
    /// The optimal number of moves, if the source gave it.
    pub length: Option<u64>,
}

impl PuzzleInstance {
    /// An instance with no length.
    pub fn new(id: impl Into<String>, position: Position) -> Self {
        Self { id: id.into(), position, length: None }
    }

    /// Reads a [position](Puzzle::position) a line; or a table with a `scramble` column, and
    /// optionally `id` and `length`; or twsearch's `Scramble` blocks. Comments begin with `#` or `//`.
    pub fn read_all(puzzle: &Puzzle, source: impl Read) -> Result<Vec<Self>, PuzzleError> {
        let text = sheet::decode(source)?;
        let text = sheet::normalise(&text)?;
        let is_heading = |line: Line<'_>| {
            matches!(line.words()[..], ["Scramble" | "ScrambleState" | "ScrambleAlg", _])
        };
        let has_end = || Lines::new(&text).any(|line| line.text == "End");
        let instances = if Lines::new(&text).next().is_some_and(is_heading) && has_end() {
            read_blocks(puzzle, &text)?
        } else if let Some(instances) = read_table(puzzle, &text)? {
            instances
        } else {
            read_lines(puzzle, &text)?
        };
        if instances.is_empty() {
            refuse!("there is no scramble");
        }
        Ok(instances)
    }
}

fn read_lines(puzzle: &Puzzle, text: &str) -> Result<Vec<PuzzleInstance>, PuzzleError> {
    let filled = Lines::new(text).filter(|line| crate::moves::words(line.text).next().is_some());
    let read = |(line, place): (Line<'_>, usize)| {
        let position = puzzle.position(line.text).map_err(|error| error.at(line.number))?;
        Ok(PuzzleInstance::new(place.to_string(), position))
    };
    filled.zip(1..).map(read).collect()
}

/// `None` if the text is no table.
fn read_table(puzzle: &Puzzle, text: &str) -> Result<Option<Vec<PuzzleInstance>>, PuzzleError> {
    let mut instances = Vec::new();
    let is_table = sheet::read(text, ["scramble", "id", "length"], |[scramble, id, length]| {
        if scramble.is_empty() {
            return Err(sheet::error("the scramble is empty"));
        }
        instances.push(PuzzleInstance {
            id: sheet::id(id, instances.len() + 1)?,
            position: puzzle.position(scramble).map_err(sheet::error)?,
            length: sheet::length(length)?,
        });
        Ok(())
    })?;
    Ok(is_table.then_some(instances))
}

fn read_blocks(puzzle: &Puzzle, text: &str) -> Result<Vec<PuzzleInstance>, PuzzleError> {
    let mut lines = Lines::new(text);
    let mut instances = Vec::new();
    while let Some(heading) = lines.next() {
        let instance = read_one_block(puzzle, heading, &mut lines);
        instances.push(instance.map_err(|error| error.at(heading.number))?);
    }
    Ok(instances)
}

fn read_one_block(
    puzzle: &Puzzle,
    heading: Line<'_>,
    lines: &mut Lines<'_>,
) -> Result<PuzzleInstance, PuzzleError> {
    let (id, position) = match heading.words()[..] {
        ["Scramble", id] => (id, read_state(puzzle, heading, lines, 1)?),
        ["ScrambleState", id] => (id, read_state(puzzle, heading, lines, 0)?),
        ["ScrambleAlg", id] => {
            let moves: Vec<&str> = lines.until_end(heading)?.iter().map(|line| line.text).collect();
            (id, puzzle.scrambled(&moves.join(" "))?)
        }
        _ => refuse!(
            "{} is not Scramble, ScrambleState or ScrambleAlg with a name",
            excerpt(heading.text)
        ),
    };
    Ok(PuzzleInstance::new(sheet::id(id, 0)?, position))
}

fn read_state(
    puzzle: &Puzzle,
    heading: Line<'_>,
    lines: &mut Lines<'_>,
    first_label: u32,
) -> Result<Position, PuzzleError> {
    let mut all = Piece::parse_list(&puzzle.text(puzzle.goal()))?;
    let sets: Vec<_> = puzzle.sets().map(|set| (set.name, set.pieces, set.orientations)).collect();
    let entries = read_block(lines, heading, first_label, &sets)?;
    for (place, set) in puzzle.rules.layout.sets.iter().enumerate() {
        let is_twisted = all[set.slots.clone()].iter().any(|piece| piece.twist > Some(0));
        if is_twisted && entries.iter().all(|entry| entry.set != place) {
            refuse!(
                "the set {} is left out, which may mean solved or, as in twsearch, with every orientation 0; list it",
                set.name
            );
        }
    }
    for Entry { set, pieces, .. } in entries {
        all[puzzle.rules.layout.sets[set].slots.clone()].copy_from_slice(&pieces);
    }
    puzzle.arranged(&all)
}
