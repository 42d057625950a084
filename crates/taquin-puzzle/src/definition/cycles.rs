//! Cycle notation: `corners(1 2+1 3 4+2) edges(1 2)(3 4)`.

use taquin_text::markup::excerpt;

use super::blocks::Lines;
use super::{Definition, Effect, Format};
use crate::error::{PuzzleError, blame, refuse};
use crate::pieces::Piece;

/// Each cycle: the name of its set, empty if none came before it; and its stops, whose labels are
/// slots from 1.
fn cycles(text: &str) -> Result<Vec<(&str, Vec<Piece>)>, PuzzleError> {
    let mut cycles = Vec::new();
    let mut set = "";
    let mut rest = text.trim_end_matches([';', ',', ' ', '\t']);
    while !rest.is_empty() {
        let parts = rest.split_once('(').and_then(|(name, it)| Some((name, it.split_once(')')?)));
        let Some((name, (stops, after))) = parts else {
            refuse!("{} is not a cycle, which looks like (1 2 3)", excerpt(rest.trim()));
        };
        let name = name.trim().trim_matches([',', ':']).trim();
        if !name.is_empty() {
            set = name;
        }
        if stops.contains(['-', '\u{2212}', '?', '/']) {
            refuse!("a cycle holds slots such as 2, or 2+1 with a twist, not {}", excerpt(stops));
        }
        cycles.push((set, Piece::parse_list(stops)?));
        rest = after;
    }
    Ok(cycles)
}

impl Definition {
    pub(super) fn add_cycles(
        &mut self,
        name: &str,
        text: &str,
        line: Option<usize>,
    ) -> Result<(), PuzzleError> {
        let mut changes = Vec::new();
        if !text.contains('(') {
            refuse!("{name} has no cycle; one looks like (1 2 3), and () changes nothing");
        }
        for (set, stops) in cycles(text)? {
            let set = match (set, &self.sets[..]) {
                ("", [only]) => only,
                ("", _) => refuse!("in {name}, put the name of a set before its cycles"),
                _ => &self.sets[self.set_named(set)?],
            };
            let slot = |stop: &Piece| match stop.label as usize {
                slot if (1..=set.goal.len()).contains(&slot) => Ok(slot - 1),
                slot => refuse!("{} has the slots 1 to {}, not {slot}", set.name, set.goal.len()),
            };
            for (from, to) in stops.iter().zip(stops.iter().cycle().skip(1)) {
                let twist = to.twist.unwrap_or(0);
                if twist >= set.orientations {
                    let most = set.orientations - 1;
                    refuse!("the orientations of {} go up to {most}, not {twist}", set.name);
                }
                let change = set.arrival(slot(from)?, slot(to)?, twist);
                if changes.iter().any(|&(slot, _)| slot == change.0) {
                    refuse!("{name} is not a permutation: slot {} comes twice", to.label);
                }
                changes.push(change);
            }
        }
        if self.format == Format::Plain {
            self.format = Format::Cycles;
        }
        self.add_move(name, Effect::Arrivals(changes), true, line)
    }
}

/// Reads lines such as `A = (1 2 3)(4 5)`. The one set has as many pieces as they mention.
pub(super) fn read(lines: Lines<'_>) -> Result<Definition, PuzzleError> {
    let mut moves = Vec::new();
    let mut largest = (1, None);
    for line in lines {
        let Some((name, text)) = line.text.split_once([':', '=']) else {
            return Err(PuzzleError::at(line.number, "a move looks like A = (1 2 3)(4 5)"));
        };
        let text = text.trim_start_matches('=');
        let slots =
            cycles(text).map_err(blame(line.number))?.into_iter().flat_map(|(_, stops)| stops);
        largest = slots.map(|stop| (stop.label, Some(line.number))).fold(largest, Ord::max);
        moves.push((name.trim(), text, line.number));
    }
    let (pieces, line) = largest;
    let mut definition = Definition::new();
    definition.add_set("pieces", pieces as usize, 1, line).map_err(blame(line))?;
    for (name, text, line) in moves {
        definition.add_cycles(name, text, Some(line)).map_err(blame(line))?;
    }
    Ok(definition)
}
