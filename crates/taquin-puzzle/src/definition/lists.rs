//! Moves as the contests give them: lists of stickers, with `new[i] = old[list[i]]`.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use taquin_rank::group::Permutation;
use taquin_text::markup::excerpt;

use super::{Definition, Effect, Format, MOST_POINTS};
use crate::error::{PuzzleError, refuse};
use crate::metric::MoveMetric;
use crate::stickers::StickerList;
use crate::vocabulary::words;

/// Refuses `sources` unless they are the numbers from 0 in some order.
pub(super) fn check_permutation(sources: &[u16]) -> Result<(), PuzzleError> {
    let mut is_seen = vec![false; sources.len()];
    for &source in sources.iter().filter(|&&it| usize::from(it) < sources.len()) {
        is_seen[usize::from(source)] = true;
    }
    match is_seen.iter().position(|&it| !it) {
        Some(missing) => {
            refuse!(
                "the list is not a permutation of 0 to {}: it lacks {missing}",
                sources.len() - 1
            )
        }
        None => Ok(()),
    }
}

impl Definition {
    /// A contest's puzzle. A move that undoes an earlier one is taken for its inverse.
    pub(super) fn of_lists(
        stickers: StickerList,
        mut moves: Vec<(String, Vec<u16>)>,
    ) -> Result<Self, PuzzleError> {
        let count = stickers.names.len();
        if !(1..=MOST_POINTS).contains(&count) {
            refuse!("a puzzle has from 1 to {MOST_POINTS} stickers, not {count}");
        }
        let mut definition = Self { stickers: Some(stickers), ..Self::of_contest() };
        // Sorted keys put -L before L, which would make L the inverse.
        moves.sort_by_key(|(name, _)| name.starts_with('-'));
        let mut awaited: FxHashMap<Permutation, Vec<String>> = FxHashMap::default();
        for (name, sources) in moves {
            if sources.len() != count {
                let (name, size) = (excerpt(&name), sources.len());
                refuse!("the move {name} has {size} stickers, but the puzzle has {count}");
            }
            check_permutation(&sources)
                .map_err(|it| it.about(format!("the move {}", excerpt(&name))))?;
            let permutation = Permutation::from_iter(sources.into_iter().map(usize::from));
            // Two moves that do the same are still two, unless one is named as the other's inverse.
            let is_involution = permutation == permutation.inverse();
            let unpaired = awaited.entry(permutation.clone()).or_default();
            let by_name = unpaired.iter().position(|it| are_named_as_inverses(it, &name));
            match by_name.or((!is_involution && !unpaired.is_empty()).then_some(0)) {
                Some(place) => {
                    definition.add_move(
                        &name,
                        Effect::Inverse(unpaired.remove(place)),
                        false,
                        None,
                    )?;
                }
                None => {
                    awaited.entry(permutation.inverse()).or_default().push(name.clone());
                    definition.add_move(&name, Effect::Stickers(permutation), true, None)?;
                }
            }
        }
        Ok(definition)
    }

    /// The same, but an inverse that has an unrelated name is a move of its own unless both are `allowed`.
    pub(super) fn with_inverses_for(&self, allowed: Option<&str>) -> Cow<'_, Self> {
        let Some(allowed) = allowed else { return Cow::Borrowed(self) };
        let is_allowed = |name: &str| words(allowed).any(|word| word == name);
        let mut parted = self.clone();
        for given in &mut parted.moves {
            if let Effect::Inverse(base) = &given.effect
                && !are_named_as_inverses(base, &given.name)
                && !(is_allowed(base) && is_allowed(&given.name))
                && let Some(base) = self.moves.iter().find(|it| it.name == *base)
                && let Effect::Stickers(permutation) = &base.effect
            {
                (given.effect, given.is_generator) =
                    (Effect::Stickers(permutation.inverse()), true);
            }
        }
        Cow::Owned(parted)
    }

    pub(super) fn of_contest() -> Self {
        Self { format: Format::Contest, metric: MoveMetric::Steps, ..Self::new() }
    }
}

fn are_named_as_inverses(one: &str, other: &str) -> bool {
    let inverts =
        |name: &str, base| name.strip_prefix('-').or(name.strip_suffix('\'')) == Some(base);
    inverts(one, other) || inverts(other, one)
}
