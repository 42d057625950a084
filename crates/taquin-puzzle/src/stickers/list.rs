//! The stickers as a definition gives them, and which of them look alike.

use rustc_hash::FxHashMap;

use super::together::IsomorphicOrbits;
use crate::error::{PuzzleError, refuse};
use crate::position::Colour;
use crate::vocabulary::is_separator;

#[derive(Clone, Debug)]
pub(crate) struct StickerList {
    /// What each sticker shows when solved. Those with one name look alike.
    pub(crate) names: Vec<String>,
    /// GAP's `ip`: lists of stickers that look alike, whatever their names.
    pub(crate) alike: Option<Vec<Vec<usize>>>,
    /// The number that the format gives the first sticker.
    pub(crate) first_number: usize,
    /// What the format writes between colours.
    pub(crate) separator: &'static str,
}

/// The colours of a list such as `A;B;A`, `[0, 1, 0]` or `['A', 'B']`.
pub(super) fn colour_names(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|symbol| is_separator(symbol) || "[]/".contains(symbol));
    words.map(|word| word.trim_matches('\'')).filter(|word| !word.is_empty())
}

impl StickerList {
    /// So many stickers, each of which shows its own number.
    pub(crate) fn numbered(count: usize, first_number: usize, separator: &'static str) -> Self {
        let names = (first_number..).take(count).map(|number| number.to_string()).collect();
        Self { names, alike: None, first_number, separator }
    }

    /// The same stickers, with the goal that `text` lists.
    pub(crate) fn coloured(&self, text: &str) -> Result<Self, PuzzleError> {
        let (given, count) = (colour_names(text).count(), self.names.len());
        if given != count {
            refuse!("the goal has {given} stickers, but the moves have {count}");
        }
        Ok(Self { names: colour_names(text).map(String::from).collect(), alike: None, ..*self })
    }

    /// The colour of each sticker when solved.
    pub(super) fn goal(&self, classes: &[IsomorphicOrbits]) -> Result<Vec<Colour>, PuzzleError> {
        match &self.alike {
            Some(lists) => goal_of_lists(self.names.len(), lists, classes),
            None => {
                let mut firsts = FxHashMap::default();
                Ok(self
                    .names
                    .iter()
                    .zip(0..)
                    .map(|(it, own)| *firsts.entry(it).or_insert(own))
                    .collect())
            }
        }
    }
}

/// cubing.js lists only one point of each piece, since the others follow it. So two points that are in no
/// list look alike if they are in one orbit, and the listed points that move with them do.
fn goal_of_lists(
    count: usize,
    lists: &[Vec<usize>],
    classes: &[IsomorphicOrbits],
) -> Result<Vec<Colour>, PuzzleError> {
    let mut listed = vec![None; count];
    for list in lists {
        let first = list.iter().min().map(|&first| first as Colour);
        for &point in list {
            if std::mem::replace(&mut listed[point], first).is_some() {
                refuse!("ip has the point {} twice", point + 1);
            }
        }
    }
    let mut goal = Vec::from_iter(listed.iter().zip(0..).map(|(it, own)| it.unwrap_or(own)));
    for IsomorphicOrbits { orbits, automorphisms } in classes {
        let mut places_by_look: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for place in 0..orbits[0].len() {
            let partners =
                automorphisms.iter().flat_map(|map| orbits.iter().map(|it| it[map[place]]));
            let look = Vec::from_iter(partners.map(|point| listed[point]));
            if look.iter().all(Option::is_none) {
                refuse!(
                    "ip leaves out the point {} and all that move with it, which may mean that it differs from \
                     the others or that it does not matter; list it",
                    orbits[0][place] + 1
                );
            }
            places_by_look.entry(look).or_default().push(place);
        }
        for (orbit, places) in
            orbits.iter().flat_map(|it| places_by_look.values().map(move |all| (it, all)))
        {
            let unlisted = || places.iter().map(|&at| orbit[at]).filter(|&it| listed[it].is_none());
            let first = unlisted().min().unwrap_or(0) as Colour;
            unlisted().for_each(|point| goal[point] = first);
        }
    }
    Ok(goal)
}
