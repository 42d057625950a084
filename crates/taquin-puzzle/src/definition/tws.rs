//! The `.tws` format of Rokicki's twsearch.

use taquin_text::markup::excerpt;

use super::blocks::{Entry, Line, Lines, read_block};
use super::tws_names::is_rotation;
use super::{Definition, Effect, Format};
use crate::error::{PuzzleError, blame, refuse};

/// Commands of twsearch and of its forerunner ksolve that change what a solution is.
const UNSUPPORTED: [&str; 8] = [
    "Illegal",
    "Ignore",
    "Block",
    "ForbiddenPairs",
    "ForbiddenGroups",
    "MoveLimits",
    "Multiplicators",
    "SwizzleSet",
];

pub(super) fn read(lines: Lines<'_>) -> Result<Definition, PuzzleError> {
    let definition = Definition { format: Format::Tws, ..Definition::new() };
    let mut reader = Reader { lines, definition, has_goal: false };
    while let Some(line) = reader.lines.next() {
        reader.command(line).map_err(blame(line.number))?;
    }
    Ok(reader.definition)
}

struct Reader<'a> {
    lines: Lines<'a>,
    definition: Definition,
    has_goal: bool,
}

impl Reader<'_> {
    fn command(&mut self, line: Line<'_>) -> Result<(), PuzzleError> {
        let number = Some(line.number);
        match line.words()[..] {
            ["Name", ..] => Ok(()),
            ["Move" | "MoveTransformation" | "MoveSequence" | "MoveAlias" | "Set", name]
                if !line.cut_off.is_empty() =>
            {
                let whole = excerpt(&format!("{name}{}", line.cut_off));
                refuse!(
                    "{whole} cannot be a name here, since # and // begin comments; rename it, or put a space before the comment"
                )
            }
            ["Set", name, pieces, orientations] => match (pieces.parse(), orientations.parse()) {
                _ if !name.starts_with(|it: char| it.is_alphabetic() || it == '_') => {
                    refuse!("a set's name begins with a letter, unlike {}", excerpt(name))
                }
                (Ok(pieces), Ok(orientations)) => {
                    self.definition.add_set(name, pieces, orientations, number)
                }
                _ => refuse!("a set's pieces and orientations are whole numbers"),
            },
            ["Set", ..] => refuse!("Set takes a name, a number of pieces and one of orientations"),
            ["Solved"] => self.goal(line, 1),
            ["StartState"] => self.goal(line, 0),
            ["Move", name] => self.direct_move(name, line, 1),
            ["MoveTransformation", name] => self.direct_move(name, line, 0),
            [command @ ("MoveSequence" | "MoveAlias"), name, ref moves @ ..]
                if !moves.is_empty() =>
            {
                let is_generator = command == "MoveSequence" && !is_rotation(name);
                let effect = Effect::Sequence(moves.join(" "));
                self.definition.add_move(name, effect, is_generator, number)
            }
            [command @ ("Solved" | "StartState"), ..] => {
                refuse!("{command} stands alone on its line")
            }
            [command @ ("Move" | "MoveTransformation"), ..] => refuse!("{command} takes one name"),
            [command @ ("MoveSequence" | "MoveAlias"), ..] => {
                refuse!("{command} takes a name and some moves")
            }
            [command, ..] if UNSUPPORTED.contains(&command) => {
                refuse!("the feature {command} is not supported")
            }
            _ => refuse!("{} is not a command, such as Set, Solved or Move", excerpt(line.text)),
        }
    }

    fn block(&mut self, heading: Line<'_>, first_label: u32) -> Result<Vec<Entry>, PuzzleError> {
        let sets =
            self.definition.sets.iter().map(|it| (&*it.name, it.goal.len(), it.orientations));
        read_block(&mut self.lines, heading, first_label, &Vec::from_iter(sets))
    }

    fn goal(&mut self, heading: Line<'_>, first_label: u32) -> Result<(), PuzzleError> {
        if std::mem::replace(&mut self.has_goal, true) {
            refuse!("the solved position is given twice");
        }
        let entries = self.block(heading, first_label)?;
        entries.into_iter().try_for_each(|Entry { set, pieces, line }| {
            self.definition.sets[set].set_goal(pieces, Some(line))
        })
    }

    /// `Move` counts from 1, and lists each twist under the slot that its piece leaves.
    /// `MoveTransformation` counts from 0, and lists it under the slot where the piece arrives.
    fn direct_move(
        &mut self,
        name: &str,
        heading: Line<'_>,
        first_label: u32,
    ) -> Result<(), PuzzleError> {
        let mut changes = Vec::new();
        for Entry { set, pieces, line } in self.block(heading, first_label)? {
            let set = &self.definition.sets[set];
            let mistake = |message: String| Err(PuzzleError::at(line, message));
            let sources: Vec<usize> = pieces.iter().map(|piece| piece.label as usize - 1).collect();
            if let Some(missing) = (0..sources.len()).find(|slot| !sources.contains(slot)) {
                let missing = missing + first_label as usize;
                let set = &set.name;
                return mistake(format!(
                    "{name} is not a permutation of {set}: it lacks {missing}"
                ));
            }
            for (slot, &source) in sources.iter().enumerate() {
                let Some(twist) = pieces[if first_label == 1 { source } else { slot }].twist else {
                    return mistake(format!("a move's orientation cannot be ?, as in {name}"));
                };
                changes.push(set.arrival(source, slot, twist));
            }
        }
        let effect = Effect::Arrivals(changes);
        self.definition.add_move(name, effect, !is_rotation(name), Some(heading.number))
    }
}
