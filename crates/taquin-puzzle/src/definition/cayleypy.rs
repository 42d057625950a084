//! CayleyPy's JSON: the goal as `central_state`, and `generators` that list their inverses.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use taquin_text::markup::excerpt;

use super::Definition;
use crate::error::{PuzzleError, refuse};
use crate::json::{self, Entries};
use crate::stickers::StickerList;
use crate::vocabulary::is_separator;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    /// Without it, all the stickers differ.
    central_state: Option<Entries<Value>>,
    generators: Entries<Vec<u16>>,
    /// For generators in a list.
    generator_names: Option<Entries<String>>,
    #[serde(rename = "name")]
    _name: Option<IgnoredAny>,
}

pub(super) fn read(text: &str) -> Result<Definition, PuzzleError> {
    let File { central_state, generators: Entries(mut moves), generator_names, .. } =
        json::parse(text)?;
    let is_list = moves.iter().all(|(name, _)| name.is_empty());
    let names: Vec<String> = match generator_names {
        Some(Entries(names)) if is_list && names.len() == moves.len() => {
            names.into_iter().map(|(_, name)| name).collect()
        }
        Some(_) => refuse!("generator_names needs a list of as many generators"),
        None if is_list => (0..moves.len()).map(|number| format!("g{number}")).collect(),
        None => Vec::new(),
    };
    moves.iter_mut().zip(names).for_each(|(entry, name)| entry.0 = name);
    // CayleyPy's own names are such as `(0,1)`, which a scramble would take for two moves.
    moves.iter_mut().for_each(|(name, _)| *name = name.replace(is_separator, "_"));

    let Some((_, first)) = moves.first() else { refuse!("there are no generators") };
    let mut stickers = StickerList::numbered(first.len().min(super::MOST_POINTS + 1), 0, ",");
    if let Some(Entries(colours)) = central_state {
        stickers.names = colours.iter().map(colour).collect::<Result<_, _>>()?;
    }
    Definition::of_lists(stickers, moves)
}

fn colour((key, value): &(String, Value)) -> Result<String, PuzzleError> {
    let is_word = |name: &str| name.chars().all(|it| it.is_alphanumeric() || "_-".contains(it));
    match value {
        _ if !key.is_empty() => refuse!("central_state is a list, not an object"),
        Value::Number(number) if !number.is_f64() => Ok(number.to_string()),
        Value::String(name) if !name.is_empty() && is_word(name) => Ok(name.clone()),
        _ => refuse!("a colour is a whole number or a word, not {}", excerpt(&value.to_string())),
    }
}
