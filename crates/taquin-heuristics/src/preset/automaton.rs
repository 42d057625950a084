//! An automaton that rejects move sequences with a shorter, or alphabetically earlier, twin
//! (Taylor and Korf 1993). The first of the cheapest solutions contains no such sequence.
//!
//! Two sequences are *twins* if they start from one cell and leave every tile in the same place.
//! Each cell of the blank is taken on its own, since a twin may leave the board elsewhere.
//!
//! A breadth-first search in alphabetical order meets the best of any twins first, and keeps those
//! in a trie. The automaton then looks for the others as a string matcher looks for words: its
//! state is the longest end of the path so far that could still grow into one of them.
//!
//! The kernel has no transposition table as well: at most 13% of the 24-puzzle's nodes are duplicates.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use taquin_board::Shape;
use taquin_core::Control;
use taquin_moves::BlankMove;
use taquin_tables::store::{Contents, Pages, Spec, Table};
use taquin_tables::{Cache, Distribution, TableError};

use crate::interruption::check_now_and_then;

/// The transition of a move that is illegal or redundant.
pub(super) const REJECTED: u32 = u32::MAX;

/// Where each of the four moves leads from one state, as a little-endian `u32`.
pub(super) type Transitions = [[u8; 4]; 4];

pub(super) fn spec(shape: Shape, length: usize) -> Spec {
    let name = format!("{shape} automaton; moves U,D,L,R; duplicates of up to {length} moves");
    Spec { name, bytes: None }
}

/// A sequence with no redundant part. It names others by their indices in the trie.
struct Sequence {
    /// The sequence without its last move.
    prefix: u32,
    /// The sequence without its first move.
    suffix: u32,
    next: [u32; 4],
    /// Whether it begins some shortest redundant sequence, and so must be remembered.
    is_state: bool,
}

/// For each cell, the cell that its tile started in.
///
/// ```text
///  124   120       9      5 4      0
/// | cell 24 | ... | cell 1 | cell 0 |
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Origins(u128);

impl Origins {
    fn unmoved(cells: usize) -> Self {
        Self((0..cells).map(|cell| (cell as u128) << (5 * cell)).sum())
    }

    fn swapped(self, one: usize, other: usize) -> Self {
        let difference = (self.0 >> (5 * one) ^ self.0 >> (5 * other)) & 31;
        Self(self.0 ^ difference << (5 * one) ^ difference << (5 * other))
    }
}

/// What a sequence does: where the blank starts and ends, and where the tiles go.
#[derive(Clone, Copy)]
struct Effect {
    start: usize,
    blank: usize,
    origins: Origins,
}

impl Effect {
    fn then(self, shape: Shape, mv: BlankMove) -> Option<Self> {
        let blank = shape.offset(self.blank, mv.offset().0, mv.offset().1)?;
        Some(Self { blank, origins: self.origins.swapped(self.blank, blank), ..self })
    }
}

/// The sequences of up to `length` moves that have no redundant part, shortest first. The first
/// are those of no moves, one for each cell.
fn trie(shape: Shape, length: usize, control: &Control) -> Result<Vec<Sequence>, TableError> {
    let cells = shape.cells();
    let origins = Origins::unmoved(cells);
    let next = [REJECTED; 4];
    let mut trie = Vec::new();
    let mut level = Vec::new();
    for cell in 0..cells {
        trie.push(Sequence { prefix: cell as u32, suffix: REJECTED, next, is_state: true });
        level.push(Effect { start: cell, blank: cell, origins });
    }
    let mut seen = vec![FxHashSet::from_iter([origins]); cells];
    for _ in 0..length {
        let first = trie.len() - level.len();
        for (index, effect) in (first..).zip(std::mem::take(&mut level)) {
            check_now_and_then(index, control)?;
            for mv in 0..4 {
                let Some(longer) = effect.then(shape, BlankMove::ALL[mv]) else { continue };
                let suffix = if index < cells {
                    longer.blank as u32
                } else {
                    trie[trie[index].suffix as usize].next[mv]
                };
                // It ends in a shorter redundant sequence, which is rejected already.
                if suffix == REJECTED {
                    continue;
                }
                if seen[longer.start].insert(longer.origins) {
                    trie[index].next[mv] = trie.len() as u32;
                    let prefix = index as u32;
                    trie.push(Sequence { prefix, suffix, next, is_state: false });
                    level.push(longer);
                } else {
                    remember_prefixes(&mut trie, index);
                }
            }
        }
    }
    Ok(trie)
}

/// Makes states of a sequence and of all that it begins with.
fn remember_prefixes(trie: &mut [Sequence], mut index: usize) {
    while !std::mem::replace(&mut trie[index].is_state, true) {
        index = trie[index].prefix as usize;
    }
}

fn build(shape: Shape, length: usize, control: &Control) -> Result<Contents, TableError> {
    let trie = trie(shape, length, control)?;
    // Each sequence stands for its longest suffix that is a state.
    let mut states = Vec::with_capacity(trie.len());
    let mut count = 0;
    for sequence in &trie {
        check_now_and_then(states.len(), control)?;
        states.push(if sequence.is_state { count } else { states[sequence.suffix as usize] });
        count += u32::from(sequence.is_state);
    }
    let mut pages = Pages::zeroed(u64::from(count) * size_of::<Transitions>() as u64)?;
    let targets =
        trie.iter().filter(|sequence| sequence.is_state).flat_map(|sequence| sequence.next);
    for (bytes, next) in pages.bytes_mut().as_chunks_mut().0.iter_mut().zip(targets) {
        *bytes = states.get(next as usize).unwrap_or(&REJECTED).to_le_bytes();
    }
    Ok(Contents { pages, distribution: Distribution::default() })
}

/// Takes the automaton from `cache`, or builds it. With a `length` of 2 it rejects only the step
/// straight back.
pub(super) fn get(
    shape: Shape,
    length: usize,
    cache: &Cache,
    control: &Control,
) -> Result<Arc<Table>, TableError> {
    cache.get(&spec(shape, length), control, || build(shape, length, control))
}

/// Those of each state. The state of no moves is the blank's cell.
pub(super) fn transitions(automaton: &Table) -> &[Transitions] {
    automaton.bytes().as_chunks().0.as_chunks().0
}
