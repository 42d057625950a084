//! Positions by their ranks, in batches, for puzzles whose pieces look alike.

use taquin_core::TableError;
use taquin_rank::{MultisetTable, pop_digit, push_digit};
use taquin_tables::census::Numbering;

use super::backwards::Backwards;
use super::colours::Colours;
use crate::position::Position;
use crate::rules::Rules;
use crate::shuffles::Block;

/// Every way to place and twist the pieces within their orbits. Each orbit is one digit of the rank.
pub(super) struct OrbitRanks<'a> {
    rules: &'a Rules,
    moves: &'a Backwards,
    orbits: Vec<(&'a [usize], MultisetTable)>,
    size: u64,
}

impl<'a> OrbitRanks<'a> {
    /// `None` if there are too many.
    pub(super) fn new(rules: &'a Rules, colours: &Colours, moves: &'a Backwards) -> Option<Self> {
        let (mut orbits, mut size) = (Vec::new(), 1u64);
        let is_moved = |slots: &&Vec<usize>| colours.can_change_in(&rules.layout, slots[0]);
        for slots in rules.orbits.iter().filter(is_moved) {
            let set = rules.layout.set_of(slots[0]);
            let kinds = Vec::from_iter(set.bytes().map(|byte| set.kind(byte)));
            let mut counts = vec![0; kinds.len()];
            slots.iter().for_each(|&slot| counts[set.kind(rules.goal.bytes()[slot])] += 1);
            let table = MultisetTable::new(&counts, &kinds)?;
            size = size.checked_mul(table.count())?;
            orbits.push((&slots[..], table));
        }
        Some(Self { rules, moves, orbits, size })
    }

    #[inline]
    fn rank(&self, bytes: &[u8]) -> u64 {
        self.orbits.iter().fold(0, |rank, (slots, table)| {
            push_digit(rank, table.count(), table.rank(slots.iter().map(|&slot| bytes[slot])))
        })
    }

    /// The positions of `ranks`, end to end.
    fn unrank(&self, ranks: &[u64]) -> Vec<Block> {
        let mut positions = self.rules.goal.blocks.repeat(ranks.len());
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut positions);
        let (width, mut ranks) = (self.rules.goal.bytes().len(), ranks.to_vec());
        for (slots, table) in self.orbits.iter().rev() {
            let digits = ranks.iter_mut().map(|rank| pop_digit(rank, table.count()));
            table.unrank(digits, |position, place, byte| {
                bytes[position * width + slots[place]] = byte
            });
        }
        positions
    }
}

impl Numbering for OrbitRanks<'_> {
    type State = Position;

    fn size(&self) -> u64 {
        self.size
    }

    fn goals(&self) -> Result<Vec<u64>, TableError> {
        Ok(vec![self.rank(self.rules.goal.bytes())])
    }

    fn expand(&self, ranks: &[u64], earlier: &mut Vec<u64>) -> Result<(), TableError> {
        let (width, steps) = (self.rules.goal.blocks.len(), self.moves.steps(ranks.len()));
        let mut children = vec![Block::default(); steps.len() * width];
        self.moves.shuffles.make(&self.unrank(ranks), &steps, &mut children);
        earlier.extend(children.chunks(width).map(|it| self.rank(bytemuck::cast_slice(it))));
        Ok(())
    }

    fn state(&self, rank: u64) -> Option<Position> {
        Some(Position::new(bytemuck::cast_slice(&self.unrank(&[rank]))))
    }
}
