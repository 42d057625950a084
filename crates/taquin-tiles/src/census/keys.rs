//! Boards packed into words, for the hash table.

use taquin_board::Board;
use taquin_moves::Rules;
use taquin_tables::census::Classes;

use super::paths::{Path, paths};

/// A key has the face in each cell, and each board is a class of its own.
pub(super) struct Keys<'a> {
    pub(super) rules: &'a Rules,
    pub(super) goal: &'a [u16],
    /// By cell, each move into it, backwards.
    pub(super) backwards: Vec<Vec<Path>>,
    branching: usize,
    /// The bits of a cell.
    bits: usize,
}

impl<'a> Keys<'a> {
    pub(super) fn new(rules: &'a Rules) -> Self {
        let goal = rules.variant().map_or(rules.puzzle().goal().tiles(), |it| it.goal().faces());
        let backwards = Vec::from_iter((0..goal.len()).map(|cell| paths(rules, cell, -1)));
        let branching = backwards.iter().map(Vec::len).max().unwrap_or(0);
        let bits = ((goal.len() - 1).ilog2() as usize + 1).next_power_of_two();
        Self { rules, goal, backwards, branching, bits }
    }

    /// A solvable board that shows these `faces`.
    pub(super) fn board(&self, faces: &[u16]) -> Option<Board> {
        let Some(variant) = self.rules.variant() else {
            return Board::new(self.rules.shape(), faces).ok();
        };
        let mut unused = variant.tiles_by_face().to_vec();
        let tiles =
            Vec::from_iter(faces.iter().filter_map(|&face| unused[usize::from(face)].pop()));
        variant.board(&variant.layout(&Board::new(self.rules.shape(), tiles).ok()?).ok()?)
    }

    #[inline]
    pub(super) fn face(&self, key: &[u64], cell: usize) -> u64 {
        (key[cell * self.bits / 64] >> (cell * self.bits % 64)) & ((1 << self.bits) - 1)
    }

    /// Puts `face` into a blank cell, or takes it out.
    #[inline]
    pub(super) fn toggle(&self, key: &mut [u64], cell: usize, face: u64) {
        key[cell * self.bits / 64] ^= face << (cell * self.bits % 64);
    }
}

impl Classes for Keys<'_> {
    type State = Board;

    fn key_words(&self) -> usize {
        (self.goal.len() * self.bits).div_ceil(64)
    }

    fn largest(&self) -> u64 {
        1
    }

    fn branching(&self) -> usize {
        self.branching
    }

    fn goal(&self) -> Vec<u64> {
        let mut record = vec![0; self.key_words()];
        (0..).zip(self.goal).for_each(|(cell, &face)| self.toggle(&mut record, cell, face.into()));
        record.push(1);
        record
    }

    fn expand(&self, keys: &[u64], records: &mut Vec<u64>) {
        for key in keys.chunks(self.key_words()) {
            let blank = (0..self.goal.len()).find(|&cell| self.face(key, cell) == 0);
            let blank = blank.expect("a board has a blank");
            for path in &self.backwards[blank] {
                let first = records.len();
                records.extend_from_slice(key);
                records.push(1);
                for (from, to) in path.steps(blank) {
                    let face = self.face(key, to);
                    self.toggle(&mut records[first..], to, face);
                    self.toggle(&mut records[first..], from, face);
                }
            }
        }
    }

    fn members(&self, key: &[u64]) -> Vec<Board> {
        let faces = (0..self.goal.len()).map(|cell| self.face(key, cell) as u16);
        Vec::from_iter(self.board(&Vec::from_iter(faces)))
    }
}
