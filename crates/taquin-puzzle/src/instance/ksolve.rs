//! The files of scrambles of twsearch, and of ksolve, which has options between them.

use taquin_text::markup::excerpt;
use taquin_text::{Listed, instances};

use super::{PuzzleInstance, Puzzles, Variant};
use crate::definition::blocks::{Entry, Line, Lines, read_block};
use crate::error::{PuzzleError, blame, refuse};
use crate::metric::MoveMetric;
use crate::pieces::Piece;
use crate::position::Position;
use crate::puzzle::Puzzle;

const BLOCKS: [&str; 4] = ["Scramble", "ScrambleState", "StartState", "ScrambleAlg"];
const UNSUPPORTED: [&str; 2] = ["MoveLimits", "RandomScramble"];

pub(super) fn is_its_file(text: &str) -> bool {
    let has_end = || Lines::new(text).any(|line| line.text == "End");
    Lines::new(text).next().is_some_and(|line| match line.words()[..] {
        [command, _] if BLOCKS.contains(&command) => has_end(),
        ["CPOS" | "MaxDepth" | "Slack" | "QTM" | "HTM", ..] => true,
        [command, ..] => UNSUPPORTED.contains(&command),
        [] => false,
    })
}

/// An option holds for the scrambles after it.
pub(super) fn read(
    text: &str,
    mut puzzle: Puzzle,
    puzzles: Puzzles<'_>,
) -> Result<Vec<Listed<PuzzleInstance>>, PuzzleError> {
    let mut lines = Lines::new(text);
    let mut all = Vec::new();
    let mut max_depth = None;
    while let Some(line) = lines.next() {
        let blame = blame(line.number);
        let mistake = |message: &str| Err(PuzzleError::at(line.number, message));
        match line.words()[..] {
            [option @ ("QTM" | "HTM")] => {
                let metric = if option == "QTM" { MoveMetric::Steps } else { MoveMetric::Powers };
                puzzle = puzzles(&Variant { metric: Some(metric), ..Variant::default() })
                    .map_err(blame)?;
            }
            ["MaxDepth", depth] if depth.parse::<u64>().is_ok() => max_depth = depth.parse().ok(),
            ["MaxDepth", ..] => return mistake("MaxDepth takes a whole number"),
            ["Slack", "0"] => {}
            ["Slack", ..] => return mistake("the option Slack is not supported, unless it is 0"),
            _ => {
                let (id, position) = read_scramble(&puzzle, line, &mut lines).map_err(blame)?;
                let id = instances::id(id, all.len() + 1).map_err(blame)?;
                all.push(Listed::new(
                    id,
                    PuzzleInstance { max_depth, ..PuzzleInstance::new(&puzzle, position) },
                ));
            }
        }
    }
    if all.is_empty() {
        refuse!("there is no scramble");
    }
    Ok(all)
}

fn read_scramble<'a>(
    puzzle: &Puzzle,
    heading: Line<'a>,
    lines: &mut Lines<'_>,
) -> Result<(&'a str, Position), PuzzleError> {
    Ok(match heading.words()[..] {
        ["Scramble", id] => (id, read_state(puzzle, heading, lines, 1)?),
        ["ScrambleState" | "StartState", id] => (id, read_state(puzzle, heading, lines, 0)?),
        ["ScrambleAlg", id] => {
            let moves: Vec<&str> = lines.until_end(heading)?.iter().map(|line| line.text).collect();
            (id, puzzle.scrambled(&moves.join(" "))?)
        }
        ["CPOS", digits] => ("", read_compact(puzzle, digits)?),
        [command, ..] if UNSUPPORTED.contains(&command) => {
            refuse!("the option {command} is not supported")
        }
        _ => refuse!(
            "{} is not Scramble, ScrambleState, StartState or ScrambleAlg with a name, nor CPOS or an option",
            excerpt(heading.text)
        ),
    })
}

fn goal_pieces(puzzle: &Puzzle) -> Result<Vec<Piece>, PuzzleError> {
    Piece::parse_list(&puzzle.pieces_text(puzzle.goal()))
}

fn read_state(
    puzzle: &Puzzle,
    heading: Line<'_>,
    lines: &mut Lines<'_>,
    first_label: u32,
) -> Result<Position, PuzzleError> {
    let own_first = puzzle.first_label("this block")?;
    let mut all = goal_pieces(puzzle)?;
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
        let slots = &mut all[puzzle.rules.layout.sets[set].slots.clone()];
        for (slot, piece) in slots.iter_mut().zip(pieces) {
            *slot = Piece { label: piece.label - 1 + own_first, ..piece };
        }
    }
    puzzle.arranged(&all)
}

/// Each slot is `piece * orientations + twist` in base 62, with two digits where one might not do.
/// A piece is its label's place among those of its set.
fn read_compact(puzzle: &Puzzle, text: &str) -> Result<Position, PuzzleError> {
    const DIGITS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    puzzle.first_label("CPOS")?;
    let sets = &puzzle.rules.layout.sets;
    let width = |values: usize| if values <= DIGITS.len() { 1 } else { 2 };
    let length: usize =
        puzzle.sets().map(|it| it.pieces * width(it.pieces * it.orientations)).sum();
    let digits: Option<Vec<usize>> = text.chars().map(|symbol| DIGITS.find(symbol)).collect();
    let Some(digits) = digits.filter(|digits| digits.len() == length) else {
        refuse!("CPOS takes {length} letters and digits for this puzzle")
    };
    let mut digits = digits.into_iter();
    let mut pieces = goal_pieces(puzzle)?;
    for set in sets {
        let slots = &mut pieces[set.slots.clone()];
        let mut labels = Vec::from_iter(slots.iter().map(|piece| piece.label));
        labels.sort_unstable();
        labels.dedup();
        for slot in slots {
            let digits = digits.by_ref().take(width(set.slots.len() * set.orientations));
            let value = digits.fold(0, |value, digit| value * DIGITS.len() + digit);
            let Some(&label) = labels.get(value / set.orientations) else {
                refuse!("CPOS has the value {value}, which is no piece of {}", set.name)
            };
            *slot = Piece { label, twist: Some(value % set.orientations) };
        }
    }
    puzzle.arranged(&pieces)
}
