//! An exact table of the moves that some of the pieces need.

use std::sync::Arc;

use taquin_core::{Cost, DEAD_END, Predecessors, Ranked, StateSpace, guard};
use taquin_tables::Distribution;
use taquin_tables::store::{Table, UNREACHED};

use crate::moves::Move;
use crate::position::Position;
use crate::puzzle::Puzzle;
use crate::ranking::{Arrangements, Tracked};

/// Some of a puzzle's pieces. Its positions are the puzzle's, but it ranks only those pieces.
#[derive(Clone, Debug)]
pub(super) struct Projection {
    puzzle: Puzzle,
    arrangements: Arrangements,
    /// Which of the pieces, in the order of [`Projection::cover`].
    pub(super) kinds: std::ops::Range<usize>,
    /// Whether it has every piece, and so gives true distances.
    pub(super) is_whole: bool,
}

impl Projection {
    /// Projections of up to `entries` each, which track the pieces of the largest orbits first.
    pub(super) fn cover(puzzle: &Puzzle, entries: u64) -> impl Iterator<Item = Self> {
        let orbit_size = |tracked: &Tracked| puzzle.rules.orbits[tracked.orbit].len();
        let mut all = Tracked::all(&puzzle.rules);
        all.sort_by_key(|tracked| std::cmp::Reverse(orbit_size(tracked)));
        let mut first = 0;
        std::iter::from_fn(move || {
            while first < all.len() {
                let fit = |end| {
                    let arrangements = Arrangements::new(&puzzle.rules, &all[first..end])?;
                    (arrangements.size <= entries).then_some((arrangements, end))
                };
                let Some((arrangements, end)) = (first + 1..=all.len()).map_while(fit).last()
                else {
                    first += 1;
                    continue;
                };
                let kinds = std::mem::replace(&mut first, end)..end;
                let is_whole = kinds.len() == all.len();
                return Some(Self { puzzle: puzzle.clone(), arrangements, kinds, is_whole });
            }
            None
        })
    }

    pub(super) fn entries(&self) -> u64 {
        self.arrangements.size
    }
}

impl StateSpace for Projection {
    type State = Position;
    type Move = Move;

    fn moves(&self, position: &Position) -> impl Iterator<Item = Move> {
        self.puzzle.moves(position)
    }

    fn apply(&self, position: &mut Position, mv: Move) {
        guard::apply(&self.puzzle, position, mv);
    }

    fn is_goal(&self, position: &Position) -> bool {
        self.rank(position) == self.rank(self.puzzle.goal())
    }
}

impl Predecessors for Projection {
    fn goals(&self) -> impl Iterator<Item = Position> {
        self.puzzle.goals()
    }

    #[inline]
    fn predecessors(&self, position: &Position) -> impl Iterator<Item = (Position, Cost)> {
        self.puzzle.predecessors(position)
    }
}

impl Ranked for Projection {
    fn size(&self) -> Option<u64> {
        Some(self.entries())
    }

    #[inline]
    fn rank(&self, position: &Position) -> Option<u64> {
        self.arrangements.rank(position.bytes())
    }

    fn unrank(&self, rank: u64) -> Option<Position> {
        let mut position = Position::new(self.puzzle.goal().bytes());
        self.arrangements.unrank(rank, position.bytes_mut());
        Some(position)
    }
}

/// A projection with its distances.
#[derive(Clone, Debug)]
pub(crate) struct ProjectionTable {
    pub(super) projection: Projection,
    pub(super) table: Arc<Table>,
}

impl ProjectionTable {
    /// Where the entry of a position is, which this starts to load.
    #[inline]
    pub(crate) fn locate(&self, position: &[u8]) -> usize {
        let index =
            self.projection.arrangements.rank(position).map_or(usize::MAX, |it| it as usize);
        taquin_core::prefetch(self.table.bytes().as_ptr().wrapping_add(index));
        index
    }

    #[inline]
    pub(crate) fn distance_at(&self, index: usize) -> Cost {
        let entry = self.table.bytes().get(index).filter(|&&entry| entry != UNREACHED);
        entry.map_or(DEAD_END, |&entry| entry.into())
    }

    pub(super) fn distribution(&self) -> &Distribution {
        &self.table.contents.distribution
    }
}
