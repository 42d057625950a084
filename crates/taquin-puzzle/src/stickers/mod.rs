//! A puzzle that is given as one list of stickers, but is searched as pieces.
//!
//! The stickers that move [`together`] make up the pieces of a [`set`], so a cube's 54 stickers take 23
//! bytes. This module translates between the two, so that the user sees only stickers.

mod list;
mod rows;
mod set;
mod together;

use rustc_hash::FxHashMap;
use taquin_rank::group::Permutation;
use taquin_text::markup::excerpt;

use crate::error::{PuzzleError, refuse};
use crate::layout::SlotLayout;
use crate::position::{Colour, Origin, Position};
use crate::word;
pub(crate) use list::StickerList;
use list::colour_names;
pub(crate) use rows::StickerRows;
use set::StickerSet;

pub(crate) struct Stickers {
    list: StickerList,
    goal: Vec<Colour>,
    colours_by_name: FxHashMap<String, Colour>,
    sets: Vec<StickerSet>,
    /// The stickers that no move changes. A position has no bytes for them.
    fixed: Vec<usize>,
    /// For each of the others, its point.
    points: Vec<usize>,
    layout: SlotLayout,
    /// The bytes of the goal.
    pub(crate) solved: Vec<u8>,
    pub(crate) rows: Option<StickerRows>,
}

impl Stickers {
    /// Finds the pieces that `moves` keep whole.
    pub(crate) fn new(list: StickerList, moves: &[&Permutation]) -> Result<Self, PuzzleError> {
        let count = list.names.len();
        let classes = together::find(count, moves)?;
        if classes.is_empty() {
            refuse!("no move changes anything");
        }
        let goal = list.goal(&classes)?;
        let (mut sets, mut piece_sets, mut solved) = (Vec::new(), Vec::new(), Vec::new());
        for (class, number) in classes.iter().zip(1..) {
            let name = if classes.len() == 1 { "pieces".into() } else { format!("orbit{number}") };
            let (set, pieces) = StickerSet::new(class, &goal, &name, solved.len())?;
            solved.extend(set.bytes(&goal).flatten());
            sets.push(set);
            piece_sets.push(pieces);
        }
        let mut points = vec![None; count];
        for (point, stickers) in by_point(&sets).enumerate() {
            stickers.iter().for_each(|&sticker| points[sticker] = Some(point));
        }
        Ok(Self {
            colours_by_name: list.names.iter().cloned().zip(goal.iter().copied()).collect(),
            fixed: (0..count).filter(|&sticker| points[sticker].is_none()).collect(),
            points: points.into_iter().map(Option::unwrap_or_default).collect(),
            layout: SlotLayout::new(piece_sets),
            rows: StickerRows::new(&sets, &solved, &goal, &list.names),
            list,
            goal,
            sets,
            solved,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.goal.len()
    }

    /// GAP does, and the contests do not.
    pub(crate) fn counts_from_one(&self) -> bool {
        self.list.first_number == 1
    }

    pub(crate) fn layout(&self) -> &SlotLayout {
        &self.layout
    }

    /// What one of the moves does to the points.
    pub(crate) fn on_points(&self, of_stickers: &Permutation) -> Permutation {
        by_point(&self.sets).map(|stickers| self.points[of_stickers.of(stickers[0])]).collect()
    }

    /// What a permutation of the points does to the stickers.
    pub(crate) fn of_points(&self, of_points: &Permutation) -> Permutation {
        let all = Vec::from_iter(by_point(&self.sets));
        let mut sources = Vec::from_iter(0..self.len());
        for (point, stickers) in all.iter().enumerate() {
            stickers
                .iter()
                .zip(all[of_points.of(point)])
                .for_each(|(&to, &from)| sources[to] = from);
        }
        sources.into_iter().collect()
    }

    pub(crate) fn of_cycles(&self, cycles: &[Vec<usize>]) -> Result<Permutation, PuzzleError> {
        word::of_cycles(cycles, self.list.first_number, self.len())
    }

    pub(crate) fn permuted_goal(&self, permutation: &Permutation) -> Vec<Colour> {
        (0..self.len()).map(|sticker| self.goal[permutation.of(sticker)]).collect()
    }

    /// Whether `text` is meant for a list of colours, be it right or wrong.
    pub(crate) fn is_list(&self, text: &str) -> bool {
        let is_colour =
            |it: &&str| self.colours_by_name.contains_key(*it) || it.parse::<u64>().is_ok();
        let (known, count) =
            (colour_names(text).filter(is_colour).count(), colour_names(text).count());
        let is_nearly = count == self.len() && 2 * known > count && !text.contains(['(', '*', '^']);
        (count > 0 && known == count) || is_nearly
    }

    /// The colours of a list, which must be the goal's in any order.
    pub(crate) fn parse(&self, text: &str) -> Result<Vec<Colour>, PuzzleError> {
        let count = colour_names(text).count();
        if count != self.len() {
            refuse!("the list has {count} stickers, but the puzzle has {}", self.len());
        }
        let mut left = vec![0; count];
        self.goal.iter().for_each(|&colour| left[usize::from(colour)] += 1);
        let colour = |name| match self.colours_by_name.get(name) {
            Some(&colour) if left[usize::from(colour)] > 0 => {
                left[usize::from(colour)] -= 1;
                Ok(colour)
            }
            Some(_) => refuse!("the list has {} more often than the goal", excerpt(name)),
            None => refuse!("the goal has no sticker {}", excerpt(name)),
        };
        colour_names(text).map(colour).collect()
    }

    /// The position that shows `colours`. If no pieces could, it has none and is unsolvable.
    pub(crate) fn position(&self, colours: Vec<Colour>) -> Position {
        let bytes: Option<Vec<u8>> = self.sets.iter().flat_map(|set| set.bytes(&colours)).collect();
        let are_fixed = self.fixed.iter().all(|&sticker| colours[sticker] == self.goal[sticker]);
        match bytes.filter(|it| are_fixed && self.layout.surplus_piece(&self.solved, it).is_none())
        {
            Some(bytes) => Position::new(&bytes),
            None => Position::without_pieces(self.solved.len(), colours),
        }
    }

    /// `None` for another puzzle's position.
    fn colours(&self, position: &Position) -> Option<Vec<Colour>> {
        if let Some(Origin::Stickers(colours)) = position.origin.as_deref() {
            return (colours.len() == self.len()).then(|| colours.clone());
        }
        let mut colours = self.goal.clone();
        let mut bytes = position.bytes().iter().copied();
        self.sets.iter().try_for_each(|set| set.paint(&mut bytes, &mut colours))?;
        Some(colours)
    }

    /// How many stickers of `position` differ from the goal's.
    pub(crate) fn misplaced(&self, position: &Position) -> Option<usize> {
        Some(self.colours(position)?.iter().zip(&self.goal).filter(|(it, goal)| it != goal).count())
    }

    pub(crate) fn is_goal(&self, text: &str) -> bool {
        self.parse(text).is_ok_and(|colours| colours == self.goal)
    }

    pub(crate) fn text(&self, position: &Position) -> String {
        let name = |&colour: &Colour| &*self.list.names[usize::from(colour)];
        let names = self.colours(position).map(|colours| Vec::from_iter(colours.iter().map(name)));
        names.unwrap_or_else(|| vec!["?"; self.len()]).join(self.list.separator)
    }
}

/// The stickers on each point.
fn by_point(sets: &[StickerSet]) -> impl Iterator<Item = &[usize]> {
    sets.iter().flat_map(|set| set.stickers.chunks(set.orbits))
}
