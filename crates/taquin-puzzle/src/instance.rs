//! Files of scrambles.

use std::io::Read;

use taquin_text::markup::excerpt;
use taquin_text::{Listed, decode, instances, normalise};

use crate::definition::blocks::{Entry, Line, Lines, read_block};
use crate::error::{PuzzleError, blame, refuse};
use crate::moves::words;
use crate::pieces::Piece;
use crate::position::Position;
use crate::puzzle::Puzzle;

impl Puzzle {
    /// Reads a [position](Self::position) a line; or a table with a `scramble` column, and
    /// optionally `id` and `length`; or twsearch's `Scramble` blocks. Comments begin with `#` or `//`.
    pub fn read_instances(&self, source: impl Read) -> Result<Vec<Listed<Position>>, PuzzleError> {
        let text = decode(source)?;
        let text = normalise(&text)?;
        let is_heading = |line: Line<'_>| {
            matches!(line.words()[..], ["Scramble" | "ScrambleState" | "ScrambleAlg", _])
        };
        let has_end = || Lines::new(&text).any(|line| line.text == "End");
        if Lines::new(&text).next().is_some_and(is_heading) && has_end() {
            let mut lines = Lines::new(&text);
            let mut instances = Vec::new();
            while let Some(heading) = lines.next() {
                instances
                    .push(read_scramble(self, heading, &mut lines).map_err(blame(heading.number))?);
            }
            return Ok(instances);
        }
        let filled = Lines::new(&text).filter(|line| words(line.text).next().is_some());
        let lines = || filled.map(|line| (line.number, "", line.text));
        instances::of_text(&text, &["scramble"], lines, |start| self.position(start))
    }
}

fn read_scramble(
    puzzle: &Puzzle,
    heading: Line<'_>,
    lines: &mut Lines<'_>,
) -> Result<Listed<Position>, PuzzleError> {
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
    Ok(Listed::new(instances::id(id, 0)?, position))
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
