//! Text whose parts have labels: `Start:`, `goal = `, or a heading such as `Goal state`.

use super::cells::{bare_words, cell, offset_in};
use super::fields::{Field, Role};
use super::plain;

/// A longer text before a colon is prose.
const LONGEST_LABEL: usize = 80;

/// A line's label, and the text after it.
fn label(line: &str) -> Option<(&str, &str)> {
    let line = line.split('#').next().unwrap_or("");
    if !line.trim_start_matches([' ', '\t', '"', '\'', '-']).starts_with(char::is_alphabetic) {
        return None;
    }
    // In `let board: [u8; 9] = ...` the colon is part of the label.
    let assignment = line.split_once('=');
    let heading =
        line.split_once(':').filter(|(name, _)| !bare_words(name).all(|word| cell(word).is_some()));
    let bare = Role::is_heading(line).then(|| line.split_at(line.len()));
    assignment.or(heading).or(bare).filter(|(name, _)| name.len() <= LONGEST_LABEL)
}

/// `value` without the code before its first bracket, such as `vec!` or `np.array`.
fn without_constructor(value: &str) -> &str {
    let is_code = |symbol: char| symbol.is_ascii_alphabetic() || " _.:!".contains(symbol);
    let rest = value.trim_start_matches(is_code).trim_start_matches("[]");
    if rest.starts_with(['[', '(', '{']) { rest } else { value }
}

/// Four cells could be the first row of a grid.
fn is_whole_board(value: &str) -> bool {
    let board = plain::instances(without_constructor(value), None).and_then(plain::only_board);
    board.is_ok_and(|board| board.shape().cells() > 4)
}

/// A field for each label, whose value reaches to the next. What has no label has no name.
pub(super) fn fields(text: &str) -> Vec<Field<'_>> {
    let mut fields = Vec::new();
    let mut name = "";
    let mut start = 0;
    let mut first_line = 1;
    let mut close = |name, value: std::ops::Range<usize>, line| {
        let value = without_constructor(&text[value]).into();
        fields.push(Field { name, role: Role::of(name), value, line: Some(line) });
    };
    for (line, number) in text.lines().zip(1..) {
        let Some((label, value)) = label(line) else { continue };
        close(name, start..offset_in(text, line), first_line);
        name = label;
        start = offset_in(text, value);
        first_line = number;
        let is_one_line = match Role::of(label) {
            role if role.is_fact() => !value.contains('['),
            // What follows a whole goal is a start.
            Role::Goal if is_whole_board(value) => true,
            // A setting such as `n = 3` is no part of the grid below it.
            _ => !value.contains(['[', '(', '{']) && bare_words(value).count() == 1,
        };
        if is_one_line {
            close(name, start..start + value.len(), number);
            name = "";
            start += value.len();
        }
    }
    close(name, start..text.len(), first_line);
    fields
}

/// Whether `text` states a goal, so that it cannot be a plain list of boards. A label that is
/// followed by prose may be a title, as in `Goal: the blank comes last`.
pub(super) fn has_goal(text: &str) -> bool {
    if !text.lines().filter_map(label).any(|(name, _)| Role::of(name) == Role::Goal) {
        return false;
    }
    fields(text).iter().any(|field| match field.role {
        Role::Start => !field.is_prose(),
        Role::Goal => field.is_goal_name() || (field.may_hold_boards() && !field.is_prose()),
        _ => false,
    })
}

/// Whether `text` has a label that is surely one, and no title.
pub(super) fn has_sure_label(text: &str) -> bool {
    let is_sure = |line: &str, name: &str| line.contains('=') || Role::of(name) != Role::Unknown;
    text.lines().any(|line| label(line).is_some_and(|(name, _)| is_sure(line, name)))
}
