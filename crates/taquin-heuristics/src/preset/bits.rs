//! Zero-aware tables in a bit an entry (Clausecker and Reinefeld 2019).
//!
//! A *zero-aware* table has an entry for each region that the blank can be in. Then each move of a
//! pattern's tile changes its value by exactly one: by at most one as the move can be undone, and
//! by at least one as it changes the tiles' parity. A search knows the parent's value `v`, so it
//! need only tell `v - 1` from `v + 1`. Those always differ in bit 1, and that bit is the entry:
//!
//! ```text
//! value   0  1  2  3  4  5  6  7
//! entry   0  0  1  1  0  0  1  1
//! ```
//!
//! The table is its [blocks](crate::blocks) in order, each in whole little-endian 64-bit words with
//! a bit for each order of the tiles.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;
use taquin_core::{Control, prefetch};
use taquin_moves::Tiles;
use taquin_tables::store::{Contents, Pages, Spec, Table, check_memory};
use taquin_tables::{Cache, TableError};

use crate::Pattern;
use crate::blocks::{Blocks, CELL_SLOTS, Cells, Shift, sweep};
use crate::pattern::Key;

/// A placement on the table's board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    pub(super) set: Cells,
    pub(super) order: u16,
    blank: u32,
}

#[derive(Clone, Debug)]
pub(super) struct BitTable {
    pub(super) pattern: Pattern,
    pub(super) blocks: Arc<Blocks>,
    pub(super) table: Arc<Table>,
    /// For each of the puzzle's cells, the table's.
    pub(super) cells: [u8; CELL_SLOTS],
}

/// The value one move on from `value`, given the entry there in the lowest bit of `entry`.
#[inline(always)]
pub(super) fn next_value(value: u64, entry: u64) -> u64 {
    let if_up = value + 1;
    let two_if_down = (if_up ^ entry << 1) & 2;
    if_up.wrapping_sub(two_if_down)
}

pub(super) fn name(key: &Key) -> String {
    key.name("zero-aware bits")
}

fn build(
    blocks: &Blocks,
    key: &Key,
    name: &str,
    control: &Control,
) -> Result<Contents, TableError> {
    // The sweep's frontiers take as much again.
    check_memory(2 * blocks.bytes())?;
    let mut pages = Pages::zeroed(blocks.bytes())?;
    let words = pages.atomic_words();
    let goal = (&key.homes[..], key.blank);
    let distribution = sweep(blocks, goal, name, control, &|block, _, depth, orders| {
        if depth & 2 != 0 {
            for (word, orders) in words[block * orders.len()..].iter().zip(orders) {
                word.store(word.load(Relaxed) | orders.to_le(), Relaxed);
            }
        }
    })?;
    Ok(Contents { pages, distribution })
}

impl BitTable {
    pub(super) fn new(
        pattern: Pattern,
        blocks: Arc<Blocks>,
        cache: &Cache,
        control: &Control,
    ) -> Result<Self, TableError> {
        let spec = Spec { name: name(&pattern.key), bytes: Some(blocks.bytes()) };
        let table =
            cache.get(&spec, control, || build(&blocks, &pattern.key, &spec.name, control))?;
        Ok(Self { cells: pattern.cells_in_table(), pattern, blocks, table })
    }

    /// The same table, for another `pattern` that has its key.
    pub(super) fn for_pattern(&self, pattern: Pattern) -> Self {
        let (blocks, table) = (self.blocks.clone(), self.table.clone());
        Self { cells: pattern.cells_in_table(), pattern, blocks, table }
    }

    /// `None` for another puzzle's board.
    #[inline]
    pub(super) fn position(&self, state: &impl Tiles) -> Option<Position> {
        let (set, order) = self.pattern.set_and_order(state)?;
        let blank = u32::from(*self.cells[..self.pattern.frame.len()].get(state.blank())?);
        (set >> blank & 1 == 0).then_some(Position { set, order, blank })
    }

    /// The byte that has a position's entry, at bit `order % 8`.
    #[inline]
    pub(super) fn byte(&self, Position { set, order, blank }: Position) -> &u8 {
        let block = self.blocks.block(self.blocks.record(set), blank);
        &self.table.bytes()[block * self.blocks.words() * 8 + usize::from(order / 8)]
    }

    #[inline]
    fn entry(&self, position: Position) -> u8 {
        self.byte(position) >> (position.order % 8) & 1
    }

    /// The positions one move away, each with the byte of its entry, which it starts to fetch.
    #[inline]
    fn neighbours(
        &self,
        Position { set, order, blank }: Position,
    ) -> impl Iterator<Item = (Position, &u8)> {
        let grid = self.blocks.grid;
        grid.moves(set, grid.region(set, blank)).map(move |(from, to)| {
            let order = self.blocks.reorder.apply(Shift::of_step(set, from, to), order);
            let next = Position { set: set ^ 1 << from ^ 1 << to, order, blank: from };
            let byte = self.byte(next);
            prefetch(byte);
            (next, byte)
        })
    }
}

/// Among so many neighbours one is usually lower.
const FIRST_NEIGHBOURS: usize = 4;

/// A walk downhill to the goal.
struct Descent<'a> {
    table: &'a BitTable,
    position: Position,
    modulo_four: u8,
    steps: u8,
    has_ended: bool,
    neighbours: SmallVec<[(Position, &'a u8); FIRST_NEIGHBOURS]>,
}

impl<'a> Descent<'a> {
    fn new((table, position): (&'a BitTable, Position)) -> Self {
        let grid = table.blocks.grid;
        let home = table.pattern.key.homes.iter().map(|&cell| 1 << cell).sum();
        let bit_0 = (grid.parity(position.set) ^ grid.parity(home)) as u8;
        let modulo_four = bit_0 + 2 * table.entry(position);
        Self {
            table,
            position,
            modulo_four,
            steps: 0,
            has_ended: false,
            neighbours: SmallVec::new(),
        }
    }

    fn look_around(&mut self) {
        self.neighbours.clear();
        self.neighbours.extend(self.table.neighbours(self.position).take(FIRST_NEIGHBOURS));
    }

    fn step(&mut self) {
        self.modulo_four = (self.modulo_four + 3) % 4;
        let is_lower =
            |&(next, byte): &(Position, &u8)| byte >> (next.order % 8) & 1 == self.modulo_four / 2;
        let others = || self.table.neighbours(self.position).skip(FIRST_NEIGHBOURS).find(is_lower);
        match self.neighbours.iter().copied().find(is_lower).or_else(others) {
            Some((lower, _)) if self.steps < u8::MAX => {
                (self.position, self.steps) = (lower, self.steps + 1)
            }
            _ => self.has_ended = true,
        }
    }
}

/// The whole value of each position, which is the number of steps downhill to the goal. The walks take
/// turns, so that their cache misses overlap.
pub(super) fn values<'a>(
    positions: impl IntoIterator<Item = (&'a BitTable, Position)>,
) -> SmallVec<[u8; 16]> {
    let mut walks = Vec::from_iter(positions.into_iter().map(Descent::new));
    while walks.iter().any(|walk| !walk.has_ended) {
        walks.iter_mut().filter(|walk| !walk.has_ended).for_each(Descent::look_around);
        walks.iter_mut().filter(|walk| !walk.has_ended).for_each(Descent::step);
    }
    walks.iter().map(|walk| walk.steps).collect()
}

#[cfg(test)]
mod tests {
    use taquin_board::Board;
    use taquin_core::StateSpace;
    use taquin_moves::BlankMove::{Down, Left, Right, Up};
    use taquin_moves::{MoveSet, SlidingPuzzle};

    use super::*;

    /// The values come from the plain search in `docs/kernels.md`.
    #[test]
    fn the_manuals_example_has_its_entries_and_values() {
        let mut board: Board = "1 2 3/4 5 0".parse().unwrap();
        let puzzle = SlidingPuzzle::new(board.clone(), MoveSet::USUAL);
        let pattern = Pattern::additive(&puzzle, &[1, 2, 3]).unwrap();
        let control = Control::new();
        let blocks = Arc::new(Blocks::new(pattern.key.shape, 3, &control).unwrap());
        let table = BitTable::new(pattern, blocks, &Cache::in_memory(), &control).unwrap();
        assert_eq!(table.table.contents.distribution.total(), 192);
        assert_eq!(table.table.bytes().len(), 32 * 8);

        let moves = [Up, Left, Left, Down, Right, Up, Left, Down, Right, Right];
        for (mv, value) in moves.into_iter().zip([1, 2, 3, 3, 3, 4, 4, 4, 3, 4]) {
            board = puzzle.child(&board, mv);
            let position = table.position(&board).unwrap();
            assert_eq!(table.entry(position), value >> 1 & 1);
            assert_eq!(values([(&table, position)])[0], value);
        }
    }
}
