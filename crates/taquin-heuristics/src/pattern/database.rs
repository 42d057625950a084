//! One pattern's table.

use std::io::{Read, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use taquin_core::{Control, Cost, DEAD_END, Estimate, Heuristic, prefetch};
use taquin_moves::{BlankMove, MoveSet, SlidingPuzzle, Tiles};
use taquin_tables::store::{Contents, Pages, SATURATED, Spec, Table, UNREACHED, byte_contents};
use taquin_tables::{Cache, Distribution, TableError};

use super::indexer::Indexer;
use super::{Key, Pattern, abstract_space};
use crate::blocks::{Blocks, MOST_CELLS, MOST_TILES, set_bits, sweep};

/// The cost of taking a [`Pattern`]'s tiles home from each placement. It is an admissible
/// heuristic by itself; [`PatternHeuristic`](crate::PatternHeuristic) combines several.
#[derive(Clone, Debug)]
pub struct PatternDatabase {
    pub(super) pattern: Pattern,
    table: Arc<Table>,
    /// Only IDA* needs it. Mirror images share it, as they do the table.
    indexer: Arc<OnceLock<Option<Indexer>>>,
}

pub(super) fn spec(pattern: &Pattern) -> Spec {
    let kind = if pattern.key.additive { "additive bytes" } else { "all-moves bytes" };
    Spec { name: pattern.key.name(kind), bytes: Some(pattern.entries()) }
}

/// Whether a table can be built in blocks, which is far faster.
fn suits_blocks(key: &Key) -> bool {
    key.additive
        && key.moves == MoveSet::USUAL
        && key.shape.cells() <= MOST_CELLS
        && key.homes.len() <= MOST_TILES
}

fn build_in_blocks(
    pattern: &Pattern,
    name: &str,
    control: &Control,
) -> Result<Contents, TableError> {
    let key = &pattern.key;
    let mut pages = Pages::filled(pattern.entries(), UNREACHED, control)?;
    let entries = pages.atomic_bytes();
    let blocks = Blocks::new(key.shape, key.homes.len(), control)?;
    sweep(&blocks, (&key.homes, key.blank), name, control, &|_, set, depth, orders| {
        let of_set = &entries[blocks.ranks.rank(set) * blocks.orders()..][..blocks.orders()];
        let depth = depth.min(SATURATED.into()) as u8;
        // An earlier depth may have come from another region of the blank.
        set_bits(orders, |at| of_set[at].store(of_set[at].load(Relaxed).min(depth), Relaxed));
    })?;
    byte_contents(pages, control)
}

impl PatternDatabase {
    /// Takes the table from `cache`, or builds it on all cores and puts it there.
    pub fn new(pattern: Pattern, cache: &Cache, control: &Control) -> Result<Self, TableError> {
        let spec = spec(&pattern);
        let build =
            if suits_blocks(&pattern.key) { build_in_blocks } else { abstract_space::build };
        let table = cache.get(&spec, control, || build(&pattern, &spec.name, control))?;
        Ok(Self { pattern, table, indexer: Arc::default() })
    }

    /// Loads, from a file or from bytes, what [`write`](Self::write) stored for this pattern.
    pub fn read(pattern: Pattern, reader: impl Read) -> Result<Self, TableError> {
        let table = Arc::new(Table::read(&spec(&pattern), reader)?);
        Ok(Self { pattern, table, indexer: Arc::default() })
    }

    /// Stores the table.
    pub fn write(&self, writer: impl Write) -> Result<(), TableError> {
        self.table.write(&self.table.name, writer)
    }

    /// The tiles, and the table's size.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The entries with each value, and their mean.
    pub fn distribution(&self) -> &Distribution {
        &self.table.contents.distribution
    }

    pub(super) fn indexer(&self) -> Option<&Indexer> {
        self.indexer.get_or_init(|| Indexer::new(&self.pattern.key)).as_ref()
    }

    pub(super) fn entries(&self) -> &[u8] {
        self.table.bytes()
    }

    #[inline(always)]
    pub(super) fn entry(&self, state: &impl Tiles) -> &u8 {
        let rank = self.pattern.ranking.rank(&self.pattern.placement(state));
        rank.and_then(|rank| self.table.bytes().get(rank as usize)).unwrap_or(&0)
    }
}

#[inline]
pub(super) fn cost_of(entry: u8) -> Cost {
    if entry == UNREACHED { DEAD_END } else { entry.into() }
}

impl<T: Tiles> Heuristic<SlidingPuzzle<T>> for PatternDatabase {
    type Memo = ();

    #[inline]
    fn evaluate(&self, _: &SlidingPuzzle<T>, state: &T) -> Estimate {
        cost_of(*self.entry(state)).into()
    }

    #[inline]
    fn update(
        &self,
        puzzle: &SlidingPuzzle<T>,
        parent: &T,
        estimate: Estimate,
        _: BlankMove,
        child: &T,
    ) -> Estimate {
        if self.pattern.feels(parent.tile(child.blank())) {
            self.evaluate(puzzle, child)
        } else {
            estimate
        }
    }

    #[inline]
    fn prefetch(&self, _: &SlidingPuzzle<T>, parent: &T, _: BlankMove, child: &T) {
        // Ranking twice pays only where the read would miss the cache.
        const CACHED_ENTRIES: u64 = 32 << 20;
        if self.pattern.entries() > CACHED_ENTRIES && self.pattern.feels(parent.tile(child.blank()))
        {
            prefetch(self.entry(child));
        }
    }

    fn is_admissible(&self, puzzle: &SlidingPuzzle<T>) -> bool {
        self.pattern.rules == *puzzle
    }

    /// The least cost over the blank's cells can drop by more than one in a move.
    fn is_consistent(&self, puzzle: &SlidingPuzzle<T>) -> bool {
        !self.pattern.key.additive && self.is_admissible(puzzle)
    }

    fn is_consistent_backwards(&self, puzzle: &SlidingPuzzle<T>, _: &Control) -> bool {
        let moves = puzzle.move_set();
        self.is_consistent(puzzle) && moves.iter().all(|mv| moves.contains(mv.opposite()))
    }
}

#[cfg(test)]
mod tests {
    use taquin_board::{Goal, Shape};
    use taquin_core::Random;

    use super::*;

    #[test]
    fn both_builders_give_the_same_table() {
        let mut random = Random::new(1);
        for (rows, columns, size) in [
            (2, 2, 1),
            (2, 2, 3),
            (2, 4, 5),
            (3, 3, 4),
            (3, 3, 8),
            (3, 4, 5),
            (4, 4, 4),
            (5, 5, 3),
            (2, 12, 3),
        ] {
            for goal in Goal::named() {
                let puzzle = SlidingPuzzle::new(
                    goal.board(Shape::new(rows, columns).unwrap()).unwrap(),
                    MoveSet::USUAL,
                );
                let mut tiles = Vec::from_iter(1..(rows * columns) as u16);
                random.shuffle(&mut tiles);
                let pattern = Pattern::additive(&puzzle, &tiles[..size]).unwrap();
                let [fast, slow] = [build_in_blocks, abstract_space::build]
                    .map(|build| build(&pattern, "", &Control::new()).unwrap());
                assert!(fast.pages.bytes() == slow.pages.bytes(), "{pattern:?}");
            }
        }
    }
}
