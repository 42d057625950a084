//! Scrambles, with their repeats, inverses, commutators and conjugates.
//!
//! ```text
//! sequence = { move | group [count] [prime] } [length note]
//! group    = "(" sequence ")" | "[" sequence { ":" sequence } [ "," sequence ] "]"
//! ```
//!
//! In NISS, round brackets hold turns of the inverse cube instead. To turn the inverse of `N` by `I`
//! gives `N' I`, whose inverse is `I' N`. So all such turns, undone, come before the others.
//!
//! Each part is kept as what it does to the stickers, and a repeat is a power of that. Only a
//! scramble of modest length is also written out, so that it can be undone.

use std::mem::{replace, take};

use crate::error::{MOST_GROUPS, MOST_MOVES};
use crate::notation::{Move, after_gap, first_move, is_separator, place_of, take_prime, unknown};
use crate::stickers::{Motion, Stickers, turned};
use crate::turn::LETTERS;
use crate::{CubeError, Turn};

/// What may follow the number in a length note such as `(18f*)` or `(20 HTM)`.
const UNITS: [&str; 13] =
    ["", "f", "q", "h", "s", "htm", "ftm", "qtm", "stm", "etm", "move", "moves", "turns"];

/// A scramble of more face turns than this is not undone.
const MOST_TURNS: usize = 10_000;

const NISS_GROUP: &str =
    "in NISS, round brackets hold turns of the inverse; write a group as [R U]2 or [R U]'";

/// What round brackets mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum RoundBrackets {
    #[default]
    Group,
    Niss,
}

/// What some moves do, and how many they are when written out.
#[derive(Clone)]
struct Sequence {
    motion: Motion,
    moves: u64,
    /// Face turns that do the same around the centres, each named by where its centre was at first.
    /// `None` if they are too many.
    turns: Option<Vec<Turn>>,
}

impl Default for Sequence {
    fn default() -> Self {
        Self { motion: std::array::from_fn(|sticker| sticker), moves: 0, turns: Some(Vec::new()) }
    }
}

impl Sequence {
    fn push(&mut self, mv: Move) {
        // To turn the middle layer is to turn the whole cube, and the other layers back.
        let share =
            |layer| i32::from(mv.layers.contains(&layer)) - i32::from(mv.layers.contains(&1));
        let turn = |face, share: i32| match (share * mv.quarters as i32).rem_euclid(4) {
            0 => None,
            quarters => Some(Turn::of_face(face, quarters as usize)),
        };
        self.append(turn(mv.face, share(0)).into_iter().chain(turn((mv.face + 3) % 6, -share(2))));
        self.motion = turned(self.motion, mv.face, mv.layers, mv.quarters);
        self.moves = self.moves.saturating_add(1);
    }

    /// Notes `turns` that are named as the cube is held now.
    fn append(&mut self, turns: impl Iterator<Item = Turn>) {
        let first_face =
            |now| (0..6).take_while(|&face| carried(&self.motion, face) != now).count();
        if let Some(own) = &mut self.turns {
            own.extend(turns.map(|turn| renamed(turn, first_face)));
        }
        self.turns.take_if(|own| own.len() > MOST_TURNS);
    }

    fn then(mut self, next: &Self) -> Self {
        match &next.turns {
            Some(turns) => self.append(turns.iter().copied()),
            None => self.turns = None,
        }
        self.motion = self.motion.map(|place| next.motion[place]);
        self.moves = self.moves.saturating_add(next.moves);
        self
    }

    fn inverse(&self) -> Self {
        let mut motion = self.motion;
        (0..).zip(self.motion).for_each(|(sticker, place)| motion[place] = sticker);
        let undo = |turn: &Turn| renamed(turn.inverse(), |face| carried(&self.motion, face));
        let turns = self.turns.as_ref().map(|turns| turns.iter().rev().map(undo).collect());
        Self { motion, moves: self.moves, turns }
    }

    fn repeated(&self, times: u64) -> Self {
        if times <= 1 {
            return if times == 0 { Self::default() } else { self.clone() };
        }
        let half = self.repeated(times / 2);
        half.clone().then(&half).then(&self.repeated(times % 2))
    }
}

/// The face to which `motion` takes the centre of `face`.
fn carried(motion: &Motion, face: usize) -> usize {
    motion[9 * face + 4] / 9
}

fn renamed(turn: Turn, new_face: impl Fn(usize) -> usize) -> Turn {
    Turn::of_face(new_face(turn.face_index()), turn.index() % 3 + 1)
}

/// A bracket that is open.
#[derive(Default)]
struct Group<'a> {
    /// The text from the bracket on.
    text: &'a str,
    /// The parts before each `:`.
    setup: Sequence,
    /// The part before the `,`.
    first: Option<Sequence>,
    last: Sequence,
}

impl Group<'_> {
    fn is_square(&self) -> bool {
        self.text.starts_with('[')
    }

    fn value(self) -> Sequence {
        let Self { setup, first, last, .. } = self;
        let inner = match first {
            Some(first) => first.clone().then(&last).then(&first.inverse()).then(&last.inverse()),
            None => last,
        };
        setup.clone().then(&inner).then(&setup.inverse())
    }
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    current: Group<'a>,
    outer: Vec<Group<'a>>,
    /// In NISS, the turns of the inverse so far.
    on_inverse: Option<Sequence>,
}

/// The stickers of a solved cube after `scramble`.
pub(crate) fn stickers_after(
    scramble: &str,
    brackets: RoundBrackets,
) -> Result<Stickers, CubeError> {
    Ok(Stickers::after(&parse(scramble, brackets)?.motion))
}

/// The face turns that undo `scramble`, of the cube as it is held afterwards. `None` if it is no scramble,
/// or a very long one.
pub(crate) fn undone(scramble: &str, brackets: RoundBrackets) -> Option<Vec<Turn>> {
    parse(scramble, brackets).ok()?.inverse().turns
}

fn parse(text: &str, brackets: RoundBrackets) -> Result<Sequence, CubeError> {
    let on_inverse = (brackets == RoundBrackets::Niss).then(Sequence::default);
    Parser { text, rest: text, current: Group::default(), outer: Vec::new(), on_inverse }.parse()
}

impl Parser<'_> {
    fn parse(mut self) -> Result<Sequence, CubeError> {
        loop {
            let before = self.rest;
            self.rest = after_gap(before, |symbol| is_separator(symbol) && !"(),".contains(symbol));
            if self.rest.is_empty() || (self.rest.len() < before.len() && is_length_note(self.rest))
            {
                break;
            }
            self.step()?;
        }
        // Round brackets only help the eye, unless something follows them.
        while let Some(outer) = self.outer.pop() {
            if self.current.is_square() {
                return Err(self.fault(self.current.text, "this [ is not closed"));
            } else if self.on_inverse.is_some() {
                return Err(self.fault(self.current.text, "this ( is not closed"));
            }
            self.current = Group { last: outer.last.then(&self.current.last), ..outer };
        }
        let all = self.on_inverse.unwrap_or_default().inverse().then(&self.current.last);
        Some(all).filter(|all| all.moves <= MOST_MOVES).ok_or(CubeError::TooLong)
    }

    fn fault(&self, at: &str, cause: &'static str) -> CubeError {
        CubeError::Grouping { place: place_of(at, self.text), cause }
    }

    /// Reads one move or mark.
    fn step(&mut self) -> Result<(), CubeError> {
        let here = self.rest;
        if let Some((mv, rest)) = first_move(here) {
            self.rest = rest;
            self.current.last.push(mv);
            return Ok(());
        }
        if let Some(mv) = old_rotation(here) {
            return Err(bracketed_move(&mv, place_of(here, self.text)));
        }
        let is_niss = self.on_inverse.is_some();
        let mut symbols = here.chars();
        let mark = symbols.next();
        self.rest = symbols.as_str();
        let group = &mut self.current;
        match (mark, group.is_square()) {
            (Some('(' | '['), _) if self.outer.len() == MOST_GROUPS => {
                return Err(CubeError::TooLong);
            }
            (Some('('), _) if is_niss && !self.outer.is_empty() => {
                return Err(self.fault(here, NISS_GROUP));
            }
            (Some('(' | '['), _) => {
                self.outer.push(replace(group, Group { text: here, ..Group::default() }))
            }
            (Some(',' | ':'), true) if group.first.is_some() => {
                return Err(self.fault(here, "a commutator has two parts, as in [R, U]"));
            }
            (Some(','), true) => group.first = Some(take(&mut group.last)),
            (Some(':'), true) => group.setup = take(&mut group.setup).then(&take(&mut group.last)),
            (Some(']'), true) => self.close()?,
            (Some(')'), false) if !is_niss => self.close()?,
            (Some(')'), false) if !self.outer.is_empty() => self.close_inverse()?,
            (Some(']' | ')'), _) => return Err(self.fault(here, "this bracket closes nothing")),
            (Some(','), false) => {}
            _ => return Err(unknown(here, self.text)),
        }
        Ok(())
    }

    fn close(&mut self) -> Result<(), CubeError> {
        let Some(outer) = self.outer.pop() else {
            // A stray round bracket does no harm, unless it is to be repeated.
            return match count(self.rest) {
                Some(_) => Err(self.fault(self.rest, "no bracket opens what this repeats")),
                None => Ok(()),
            };
        };
        let mut value = replace(&mut self.current, outer).value();
        let is_inverse = take_prime(&mut self.rest);
        if let Some((times, rest)) = count(self.rest) {
            value = value.repeated(times);
            self.rest = rest;
        } else if self.rest.trim_start_matches(' ').starts_with("x3") {
            return Err(
                self.fault(self.rest, "x3 may be a repeat or a rotation; write (R U)3 or x'")
            );
        }
        if is_inverse || take_prime(&mut self.rest) {
            value = value.inverse();
        }
        self.current.last = take(&mut self.current.last).then(&value);
        Ok(())
    }

    /// Ends a round bracket of NISS. A count or a prime after it shows that a group was meant.
    fn close_inverse(&mut self) -> Result<(), CubeError> {
        if count(self.rest).is_some() || take_prime(&mut self.rest) {
            return Err(self.fault(self.current.text, NISS_GROUP));
        }
        let turns = replace(&mut self.current, self.outer.pop().unwrap_or_default()).last;
        self.on_inverse = self.on_inverse.take().map(|before| before.then(&turns));
        Ok(())
    }
}

/// The count that `text` begins with, after a closing bracket, and the text after it. After a
/// space, `x2` is a rotation.
fn count(text: &str) -> Option<(u64, &str)> {
    let signed = text.trim_start_matches(' ');
    let unsigned = signed.strip_prefix(['x', 'X', '*', '×', '^']);
    let may_be_rotation = signed.len() < text.len() && signed.starts_with(['x', 'X']);
    let number = match unsigned {
        Some(number) if !signed.starts_with(['x', 'X']) => number.trim_start_matches(' '),
        Some(number) => number,
        None => text,
    };
    let rest = number.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let digits = Some(&number[..number.len() - rest.len()]).filter(|digits| !digits.is_empty())?;
    let times = digits.parse().unwrap_or(u64::MAX);
    (times > 3 || !may_be_rotation).then_some((times, rest))
}

/// The move in the brackets that `text` begins with, if it is like `[r]`. Older competition rules
/// wrote the rotation x so.
fn old_rotation(text: &str) -> Option<Move> {
    let inside = text.strip_prefix('[')?.trim_start();
    let (mv, rest) = first_move(inside)?;
    let is_small = inside.starts_with(['u', 'r', 'f', 'd', 'l', 'b']);
    (is_small && rest.trim_start().starts_with(']')).then_some(mv)
}

/// The error for an [`old_rotation`], with a sure spelling for each of its meanings.
fn bracketed_move(&Move { face, quarters, .. }: &Move, place: usize) -> CubeError {
    let amounts = ["", "2", "'"];
    // A rotation goes the way of U, R or F.
    let about_axis = if face < 3 { quarters } else { 4 - quarters };
    let rotation = [["y", "x", "z"][face % 3], amounts[about_axis - 1]].concat();
    let wide = [&LETTERS[face..=face], "w", amounts[quarters - 1]].concat();
    CubeError::BracketedMove { place, rotation, wide }
}

/// Whether all that is left is a note such as `(18f)`, `(18f*, 24q)` or `[20 HTM]`.
fn is_length_note(text: &str) -> bool {
    let Some(inside) = text.strip_prefix(['(', '[']) else { return false };
    if !inside.starts_with(|symbol: char| symbol.is_ascii_digit()) {
        return false;
    }
    let is_length = |length: &str| {
        let length = length.trim().trim_end_matches('*');
        let unit = length.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        unit != length && UNITS.iter().any(|known| known.eq_ignore_ascii_case(unit.trim()))
    };
    inside.split_once([')', ']']).is_some_and(|(note, after)| {
        note.split([',', '/']).all(is_length) && after_gap(after, is_separator).is_empty()
    })
}

pub(crate) fn without_length_note(text: &str) -> &str {
    let note = text.rfind(['(', '[']).filter(|&at| is_length_note(&text[at..]));
    &text[..note.unwrap_or(text.len())]
}
