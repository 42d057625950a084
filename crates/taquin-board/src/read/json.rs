//! Boards inside JSON objects: one object, a list of them, or one a line.

use serde_json::Deserializer;
use taquin_text::markup::excerpt;

use super::cells::{bare_words, cell};
use super::fields::{self, Field, Role};
use super::json_value::Value;
use crate::{Instance, ReadError, Shape};

/// The instances, or `None` if `text` does not begin with an object. Bare lists are plain text.
pub(super) fn read(text: &str, shape: Option<Shape>) -> Option<Result<Vec<Instance>, ReadError>> {
    let inside = text.trim_start().trim_start_matches('[').trim_start().strip_prefix('{')?;
    let (_, after_key) = inside.trim_start().strip_prefix('"')?.split_once('"')?;
    after_key.trim_start().starts_with(':').then(|| {
        let mut instances = Vec::new();
        for value in Deserializer::from_str(text).into_iter() {
            let value = value.map_err(|error| ReadError::new(format!("faulty JSON: {error}")))?;
            collect(&value, &Outer::default(), shape, &mut instances)?;
        }
        Ok(instances)
    })
}

fn has_objects(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_objects),
        _ => matches!(value, Value::Object(_)),
    }
}

/// What an object's outer objects have said.
#[derive(Default)]
struct Outer<'a> {
    /// Their goal and size.
    fields: Vec<Field<'a>>,
    /// Where a key says which value is the board, other lists are no boards: they may be its solution.
    has_board: bool,
}

/// Adds the instances in `value`.
fn collect<'a>(
    value: &'a Value,
    outer: &Outer<'a>,
    shape: Option<Shape>,
    instances: &mut Vec<Instance>,
) -> Result<(), ReadError> {
    if let Value::Array(items) = value {
        return items.iter().try_for_each(|item| collect(item, outer, shape, instances));
    }
    let Value::Object(object) = value else { return Ok(()) };
    let mut fields = fields_of(object);
    // The command's own JSON has each board under both names.
    let place_of = |name| fields.iter().position(|it| it.name == name);
    if let Some((board, start)) = place_of("board").zip(place_of("start"))
        && fields[board].value == fields[start].value
    {
        fields.remove(start);
    }
    let is_board =
        |it: &Field<'_>| matches!(it.role, Role::Start | Role::Board) && it.may_hold_boards();
    let has_board = outer.has_board || fields.iter().any(is_board);
    if has_board || object.iter().any(|(_, value)| has_objects(value)) {
        fields.retain(|it| it.role != Role::Unknown);
    }
    let own_goal = fields.iter().find(|it| it.is_goal()).map(|it| it.name);
    let unstated = outer.fields.iter().filter(|it| fields.iter().all(|own| own.role != it.role));
    fields.extend(unstated.cloned().collect::<Vec<_>>());
    let before = instances.len();
    let own = fields::instances(&fields, shape, before);
    instances.extend(own.map_err(|error| fields::typo(&fields, shape).unwrap_or(error))?);

    fields.retain(|it| matches!(it.role, Role::Goal | Role::Size | Role::Rows | Role::Columns));
    let outer = Outer { fields, has_board };
    let mut inner =
        object.iter().filter(|(name, value)| has_objects(value) && Role::of(name) != Role::Goal);
    inner.try_for_each(|(_, value)| collect(value, &outer, shape, instances))?;
    let Some(name) = own_goal.filter(|_| instances.len() == before) else { return Ok(()) };
    let message = "this goal applies to no board; put it in the board's object, or an outer one";
    Err(ReadError::new(message).about(excerpt(name)))
}

fn fields_of(object: &[(String, Value)]) -> Vec<Field<'_>> {
    object.iter().filter_map(|(name, value)| field(name, value)).collect()
}

/// Whether `text` could be tiles, as a date or a title cannot.
fn is_numeric(text: &str) -> bool {
    let is_packed =
        |word: &str| word.chars().all(|it| it.is_ascii_hexdigit() || "xX_.*".contains(it));
    bare_words(text).all(|word| cell(word).is_some() || is_packed(word))
}

fn field<'a>(name: &'a str, value: &'a Value) -> Option<Field<'a>> {
    let role = Role::of(name);
    let holding = |value| Field { name, role, value, line: None };
    let is_fact = role.is_fact();
    match value {
        Value::String(text) => Some(holding(text.into()))
            .filter(|it| is_fact || it.is_binding() || it.is_goal_name() || is_numeric(text)),
        // `"goal": {"tiles": ...}`
        Value::Object(inner) if role == Role::Goal => {
            let goal =
                fields_of(inner).into_iter().find(|it| it.may_hold_boards() || it.is_goal_name());
            let unread = || Some(holding(value.to_text().into())).filter(Field::is_binding);
            goal.map(|it| holding(it.value)).or_else(unread)
        }
        _ if has_objects(value) => None,
        Value::Array(_) => Some(holding(value.to_text().into())),
        // An 8-puzzle may be packed in a number, which loses a leading 0.
        Value::Number(_) => Some(holding(value.to_text().into()))
            .filter(|it| is_fact || (it.is_binding() && matches!(it.value.len(), 8 | 9))),
        _ => None,
    }
}
