//! Boards among named fields, such as those of a JSON object or of lines like `goal = ...`.

use std::borrow::Cow;

use taquin_text::instances;
use taquin_text::markup::excerpt;

use super::cells::{bare_words, is_title};
use super::{plain, typos};
use crate::{Goal, Instance, ReadError, Shape};

const START_WORDS: [&str; 8] =
    ["start", "starting", "from", "initial", "init", "begin", "source", "scrambled"];
const GOAL_WORDS: [&str; 7] = ["goal", "target", "end", "final", "finish", "solved", "desired"];
const BOARD_WORDS: [&str; 8] =
    ["board", "boards", "grid", "tiles", "state", "puzzle", "configuration", "position"];

/// What a field's name says of its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Start,
    Goal,
    Board,
    Id,
    Length,
    Size,
    Rows,
    Columns,
    Unknown,
}

/// The words of a name such as `goalState`, `GOAL_STATE` or `Goal 2`, in lower case.
fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (symbol, before) in name.chars().zip(std::iter::once(' ').chain(name.chars())) {
        if symbol.is_uppercase() && before.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if symbol.is_alphabetic() { symbol.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

impl Role {
    pub(super) fn of(name: &str) -> Self {
        let words = words_of(name);
        let first_of = |list: &[&str]| words.iter().position(|word| list.contains(&word.as_str()));
        let is_goal_first = first_of(&GOAL_WORDS)
            .is_some_and(|goal| first_of(&START_WORDS).is_none_or(|start| goal < start));
        let names_goal_board =
            |pair: &[String]| pair[0] == "goal" && BOARD_WORDS.contains(&pair[1].as_str());
        match words.concat().as_str() {
            "id" | "name" => Self::Id,
            "length" => Self::Length,
            "size" | "shape" => Self::Size,
            "rows" | "height" => Self::Rows,
            "columns" | "cols" | "width" => Self::Columns,
            _ if is_goal_first && words.windows(2).any(names_goal_board) => Self::Goal,
            // A longer name is prose, as in "how to read this file".
            _ if words.len() > 4 => Self::Unknown,
            "to" => Self::Goal,
            _ if is_goal_first => Self::Goal,
            _ if first_of(&START_WORDS).is_some() => Self::Start,
            _ if first_of(&BOARD_WORDS).is_some() => Self::Board,
            _ => Self::Unknown,
        }
    }

    /// Whether its value is about a board, and is no board itself.
    pub(super) fn is_fact(self) -> bool {
        matches!(self, Self::Id | Self::Length | Self::Size | Self::Rows | Self::Columns)
    }

    /// Whether `line` is a name by itself, such as `Goal state` or `Puzzle 2`.
    pub(super) fn is_heading(line: &str) -> bool {
        let is_known = |word: &String| {
            START_WORDS.iter().chain(&GOAL_WORDS).chain(&BOARD_WORDS).any(|known| known == word)
        };
        let numbers =
            line.split(|symbol: char| !symbol.is_ascii_digit()).filter(|it| !it.is_empty());
        line.len() < 64
            && line.trim_start().starts_with(char::is_alphabetic)
            && numbers.map(str::len).sum::<usize>() < 4
            && words_of(line).iter().all(is_known)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Field<'a> {
    pub(super) name: &'a str,
    pub(super) role: Role,
    pub(super) value: Cow<'a, str>,
    /// Where the value begins, if that is known.
    pub(super) line: Option<usize>,
}

impl Field<'_> {
    /// Whether it is long enough for a board. A goal may be just a name.
    pub(super) fn may_hold_boards(&self) -> bool {
        let has_digit = |word: &&str| word.contains(|symbol: char| symbol.is_ascii_digit());
        bare_words(&self.value).filter(has_digit).map(str::len).take(4).sum::<usize>() >= 4
            || bare_words(&self.value).filter(has_digit).nth(2).is_some()
    }

    /// Whether its name is so plain that its value must be used, or else be an error.
    pub(super) fn is_binding(&self) -> bool {
        matches!(words_of(self.name).concat().as_str(), "board" | "start" | "goal")
    }

    /// Whether its value is the name of a goal, such as `snail`.
    pub(super) fn is_goal_name(&self) -> bool {
        let value = self.value.trim().trim_matches(['"', '\'']);
        plain::goal(value, &|_| Err(plain::no_board())).is_ok()
    }

    /// A field such as `solved: true` is no goal.
    pub(super) fn is_goal(&self) -> bool {
        self.role == Role::Goal
            && (self.may_hold_boards() || self.is_binding() || self.is_goal_name())
    }

    fn blame(&self, error: ReadError) -> ReadError {
        match self.line {
            Some(line) => error.within(line),
            None => error.without_line().about(excerpt(self.name)),
        }
    }

    fn boards(&self, shape: Option<Shape>) -> Result<Vec<Instance>, ReadError> {
        let found = plain::instances(&self.value, shape).map_err(|error| self.blame(error))?;
        if found.is_empty() && self.must_hold_boards() {
            return Err(self.blame(plain::no_board()));
        }
        Ok(found)
    }

    /// A line such as `Source: a book` is a title, and `Board 1` may head a `Start:`.
    fn must_hold_boards(&self) -> bool {
        match self.line {
            Some(_) => self.role == Role::Start && !self.is_prose(),
            None => self.role != Role::Goal && self.is_binding(),
        }
    }

    /// Whether its value begins with words, on the line of its name.
    pub(super) fn is_prose(&self) -> bool {
        self.value.lines().next().is_some_and(is_title)
    }

    fn goal(&self, shape: Shape) -> Result<Goal, ReadError> {
        let board = |text: &str| plain::only_board(plain::instances(text, Some(shape))?);
        let value = self.value.trim_end().trim_matches(['"', '\'', ' ']);
        plain::goal(value, &board).map_err(|error| self.blame(error))
    }
}

/// The instances among `fields`, which follow `before` others in their text.
pub(super) fn instances(
    fields: &[Field<'_>],
    mut shape: Option<Shape>,
    before: usize,
) -> Result<Vec<Instance>, ReadError> {
    let mut instances: Vec<Instance> = Vec::new();
    let mut goals = Vec::new();
    let mut ids = Vec::new();
    let mut lengths = Vec::new();
    shape = shape.or(stated_shape(fields));
    for field in fields {
        match field.role {
            Role::Id => ids.push(field),
            Role::Length => lengths.push(field),
            _ if field.is_goal() => goals.push(field),
            role if field.must_hold_boards() || (field.may_hold_boards() && role != Role::Size) => {
                instances.extend(field.boards(shape)?)
            }
            _ => {}
        }
    }
    // A goal by itself is wanted as a board.
    if instances.is_empty() && goals.len() == 1 && goals[0].line.is_some() {
        let goal = goals.remove(0);
        instances = goal.boards(shape)?;
        if instances.len() > 1
            && matches!(&words_of(goal.name)[..], [first] | [first, _] if first == "goal")
        {
            let message =
                "several boards follow the goal's label; put \"Start:\" before the starts";
            return Err(goal.blame(ReadError::at(1, message)));
        }
    }
    let count = instances.len();
    if goals.len() > 1 && goals.len() != count {
        let message =
            format!("there are {} goals for {count} starts; give one, or one each", goals.len());
        return Err(ReadError::new(message));
    }
    let mut shared_goals: Vec<(Shape, Goal)> = Vec::new();
    for (place, instance) in instances.iter_mut().enumerate() {
        let own = |fields: &[&'_ Field<'_>]| {
            (fields.len() == count).then(|| fields[place].value.trim().to_owned())
        };
        instance.id = instances::id(&own(&ids).unwrap_or_default(), before + place + 1)?;
        instance.length = own(&lengths).and_then(|length| instances::length(&length).ok()?);
        let shape = instance.board.shape();
        instance.goal = match goals[..] {
            [] => None,
            [shared] => match shared_goals.iter().find(|(known, _)| *known == shape) {
                Some((_, goal)) => Some(goal.clone()),
                None => Some(shared_goals.push_mut((shape, shared.goal(shape)?)).1.clone()),
            },
            _ => Some(goals[place].goal(shape)?),
        };
    }
    Ok(instances)
}

/// The first typo in a grid among `fields`. It is the cause to give when they are refused.
pub(super) fn typo(fields: &[Field<'_>], shape: Option<Shape>) -> Option<ReadError> {
    let shape = shape.or(stated_shape(fields));
    let is_refused = |field: &&Field<'_>| {
        !field.role.is_fact()
            && field.value.contains('\n')
            && plain::instances(&field.value, shape).is_err()
    };
    fields.iter().filter(is_refused).find_map(|it| Some(it.blame(typos::find(&it.value, shape)?)))
}

/// The shape, if the fields state one and the same throughout.
fn stated_shape(fields: &[Field<'_>]) -> Option<Shape> {
    let only = |role| {
        let mut values = fields.iter().filter(|it| it.role == role).map(|it| it.value.trim());
        values.next().filter(|&first| values.all(|other| other == first))
    };
    let side = |role| only(role)?.parse().ok();
    // A lone number could be the side, the cells or the tiles.
    match only(Role::Size).filter(|size| size.contains(['x', 'X', '×'])) {
        Some(size) => size.parse().ok(),
        None => Shape::new(side(Role::Rows)?, side(Role::Columns)?).ok(),
    }
}
