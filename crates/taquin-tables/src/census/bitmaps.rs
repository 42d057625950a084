//! The counters that have bits for every state, and when they are worth them.

use std::fmt;

use taquin_core::vector::Instructions;
use taquin_core::{Control, Predecessors, Ranked};
use taquin_rank::group::Permutation;

use super::coset_tables::Split;
use super::cosets::Cosets;
use super::counter::Counter;
use super::numbering::{Numbering, OneByOne};
use super::ranks::Ranks;
use crate::TableError;
use crate::checks::check_memory;

/// Hashing a child takes about as long as a pass over so many states, by cosets and by ranks.
const STATES_PER_CHILD: [u64; 2] = [1 << 12, 1 << 8];
/// The first depths are hashed unless the last of them has a child for so many states. Then the hash table
/// is about as large as the bitmaps.
const STATES_PER_LAST_CHILD: f64 = 128.0;
/// With classes of this size, hashing beats ranking every state, and is kept to so many classes.
const LARGE_CLASS: u64 = 8;
const MOST_LARGE_CLASSES: u64 = 1 << 24;

type Begin<'a, S> = Box<dyn FnOnce() -> Result<Box<dyn Counter<S> + 'a>, TableError> + 'a>;

/// A way to count a puzzle in about two bits for each of its states. Nothing large is allocated until
/// [`Census::explore`](super::Census::explore) turns to it.
pub struct Bitmaps<'a, S> {
    states: u64,
    bytes: u64,
    by_ranks: bool,
    begin: Begin<'a, S>,
}

impl<'a, S: 'a> Bitmaps<'a, S> {
    /// For a space that is ranked a state at a time; `None` if it has no size.
    pub fn of_ranks<P>(space: &'a P) -> Option<Self>
    where
        P: Ranked<State = S> + Predecessors + Sync,
    {
        OneByOne::new(space).ok().map(Self::of_numbering)
    }

    /// For a puzzle that ranks its states in batches.
    pub fn of_numbering(numbering: impl Numbering<State = S> + 'a) -> Self {
        let states = numbering.size();
        let begin: Begin<'a, S> = Box::new(|| Ok(Box::new(Ranks::new(numbering)?)));
        Self { states, bytes: states.div_ceil(4), by_ranks: true, begin }
    }

    /// For a puzzle whose pieces all differ, which is counted many states at once. `None` if it has over 2^44
    /// states.
    ///
    /// A state is a node, such as the blank's cell, and a permutation of some `points`. `moves` lists for each node the node
    /// that each move leads to, and the permutation that it makes [then](Permutation::then). The goal is node 0
    /// with the identity. A puzzle whose moves are always legal has only that node.
    ///
    /// # Panics
    ///
    /// A census may panic if a move leads to no node, or if a permutation has other than `points` points.
    pub fn of_group(
        points: usize,
        moves: Vec<Vec<(usize, Permutation)>>,
        state_of: impl Fn(usize, &Permutation) -> S + 'a,
        instructions: Instructions,
    ) -> Option<Self> {
        let split = Split::new(points, moves)?;
        let states = split.states();
        let cosets = Cosets::new(split, Box::new(state_of), instructions);
        let bytes = cosets.bytes();
        Some(Self { states, bytes, by_ranks: false, begin: Box::new(|| Ok(Box::new(cosets))) })
    }
}

impl<'a, S> Bitmaps<'a, S> {
    /// Fails if they would not fit in the machine, or in the limit of `control`.
    pub fn check_room(&self, control: &Control) -> Result<(), TableError> {
        match control.memory_limit() {
            Some(free) if free < self.bytes => {
                Err(TableError::TooLarge { needed: self.bytes, free })
            }
            _ => check_memory(self.bytes),
        }
    }

    /// Whether they should take over from a hash table whose next depth takes so many `children`, and whose
    /// last would take `growth` times that.
    pub(super) fn are_quicker(&self, children: u64, growth: f64, largest_class: u64) -> bool {
        let classes_win = self.by_ranks
            && largest_class >= LARGE_CLASS
            && self.states / largest_class <= MOST_LARGE_CLASSES;
        children > self.states / STATES_PER_CHILD[usize::from(self.by_ranks)]
            && children as f64 * growth >= self.states as f64 / STATES_PER_LAST_CHILD
            && !classes_win
    }

    pub(super) fn states(&self) -> u64 {
        self.states
    }

    pub(super) fn begin(self) -> Result<Box<dyn Counter<S> + 'a>, TableError> {
        (self.begin)()
    }
}

impl<S> fmt::Debug for Bitmaps<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bitmaps({} states in {} bytes)", self.states, self.bytes)
    }
}
