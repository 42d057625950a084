//! A beam search that copies no board.
//!
//! The states of a beam are close kin. So each is stored as its last 64 moves, and they are kept in
//! the order of their family tree. One board walks from each to the next, undoing and making a few
//! moves. When a move is 64 deep, the best state's is taken for good, and states that disagree are
//! dropped. Memory is then a few dozen bytes a state, whatever the board's size or the depth.
//!
//! A depth has two phases: [`expand`](Beam::expand) scores the children, a slab at a time and on
//! all threads, and [`select`](Beam::select) keeps the best that are new.

mod expansion;
mod seen;
pub(crate) mod trail;

use std::sync::Mutex;

use taquin_core::parallel;

use crate::grid::{self, Grid};
use crate::scramble::{Direction, Scramble};
use expansion::Child;
use seen::{Seen, hash_change};
use trail::{Cursor, State, TRAIL_MOVES, Trail};

pub(crate) use expansion::{Evaluator, Expander, Score};

/// The states that a thread expands in one go.
const CHUNK: usize = 1024;
const CHUNKS_PER_THREAD: usize = 8;
/// The rank that a child must beat is found from about this many.
const SAMPLE: usize = 512;
/// The most that a beam holds for each state of its width.
pub(crate) const BYTES_PER_STATE: usize = 3 * size_of::<State>() + 4 * size_of::<Child>() + 32;

#[derive(Debug)]
pub(crate) struct Beam {
    cursor: Cursor,
    /// Whether its evaluator reads all of the grid, so that all must be kept up.
    keeps_all: bool,
    pub(crate) states: Vec<State>,
    /// The index of the goal if it is among the states, or else of the best.
    best: usize,
    pub(crate) depth: usize,
    /// The moves that are older than the trails.
    settled: Vec<Direction>,
    /// Those of each chunk of the states that has been expanded.
    children: Vec<Vec<Child>>,
    expanded_chunks: usize,
    seen: Seen,
    next_states: Vec<State>,
    sample: Vec<i32>,
}

impl Beam {
    /// Every later call must be given the same kind of `evaluator`.
    pub(crate) fn new(start: &Scramble, evaluator: &dyn Expander) -> Self {
        let grid = Grid::new(start);
        let hash_of = |(tile, cell)| {
            let (down, right) = grid::displacement(cell, tile);
            let times =
                |count: i32, direction| hash_change(tile, direction).wrapping_mul(count as u64);
            times(down, 0).wrapping_add(times(right, 1))
        };
        let hash = grid.tiles().map(hash_of).fold(0, u64::wrapping_add);
        Self {
            states: vec![State { hash, blank: grid.blank, ..State::default() }],
            cursor: Cursor { grid, trail: Trail::default() },
            keeps_all: evaluator.reads_all(),
            best: 0,
            depth: 0,
            settled: Vec::new(),
            children: Vec::new(),
            expanded_chunks: 0,
            seen: Seen::default(),
            next_states: Vec::new(),
            sample: Vec::new(),
        }
    }

    pub(crate) fn is_expanded(&self) -> bool {
        self.expanded_chunks * CHUNK >= self.states.len()
    }

    /// Scores the children of the next slab of states. Returns the number of each.
    pub(crate) fn expand(&mut self, evaluator: &dyn Expander, threads: usize) -> (usize, usize) {
        let first = self.expanded_chunks;
        // Large slabs repay the call for helpers. Alone, small ones keep a limit more closely.
        let slab = if threads > 1 { CHUNKS_PER_THREAD * threads } else { 1 };
        let end = self.states.len().div_ceil(CHUNK).min(first + slab);
        self.children.resize_with(end.max(self.children.len()), Vec::new);
        self.expanded_chunks = end;
        let states = &self.states[first * CHUNK..self.states.len().min(end * CHUNK)];
        let is_start = self.depth == 0;
        let jobs = Mutex::new(states.chunks(CHUNK).zip(&mut self.children[first..end]));
        let work = |cursor: &mut Cursor| {
            for (states, children) in std::iter::from_fn(|| parallel::lock(&jobs).next()) {
                // The lists' lengths lie side by side, so each thread works on a list of its own.
                *children = evaluator.expand(cursor, states, is_start, std::mem::take(children));
            }
        };
        let helpers = (threads - 1).min((end - first) / 3);
        let spare = (helpers > 0).then(|| self.cursor.clone());
        let help = || spare.iter().for_each(|cursor| work(&mut cursor.clone()));
        parallel::with_helpers(helpers, help, || work(&mut self.cursor));
        (states.len(), self.children[first..end].iter().map(Vec::len).sum())
    }

    /// Goes a move deeper, with about `width` states. Returns false if none has a child.
    pub(crate) fn select(&mut self, width: usize) -> bool {
        let oldest = self.states[self.best].trail.before(TRAIL_MOVES - 1);
        let threshold = self.threshold(width);
        self.list_children(threshold, oldest, width + width / 4);
        self.drop_seen(width);
        if self.next_states.is_empty() {
            // Better to come back to a board than to give up.
            self.list_children(i32::MAX, oldest, width);
        }
        let Some(&last) = self.next_states.last() else { return false };

        self.cursor.go_to(last.trail.parent(oldest), self.keeps_all);
        self.cursor.advance(last.trail.before(0), self.keeps_all);
        self.settled.extend((self.depth >= TRAIL_MOVES).then_some(oldest));
        self.depth += 1;
        self.expanded_chunks = 0;
        // The cursor is at the last state, so the next walk goes the other way.
        self.states.clear();
        self.states.extend(self.next_states.iter().rev());
        let merit =
            |&(_, state): &(usize, &State)| if state.hash == 0 { i32::MIN } else { state.rank };
        self.best = self.states.iter().enumerate().min_by_key(merit).map_or(0, |(index, _)| index);
        true
    }

    /// The rank that about `width` children are within.
    fn threshold(&mut self, width: usize) -> i32 {
        let children = &self.children[..self.expanded_chunks];
        let count: usize = children.iter().map(Vec::len).sum();
        if count <= width {
            return i32::MAX;
        }
        // Siblings come in threes, so the stride is no multiple of 3.
        let stride = count / SAMPLE / 3 * 3 + 1;
        self.sample.clear();
        for chunk in children {
            self.sample.extend(chunk.iter().step_by(stride).map(|child| child.rank));
        }
        let index = (width * self.sample.len() / count).saturating_sub(1);
        *self.sample.select_nth_unstable(index).1
    }

    /// Lists up to `most` children within `threshold` whose `oldest` move is the one to be settled.
    fn list_children(&mut self, threshold: i32, oldest: Direction, most: usize) {
        // Scores are kept near zero, so that they cannot overflow.
        let base = self.states[self.best].lasting;
        self.next_states.clear();
        let mut within = Vec::new();
        for (parents, children) in self.states.chunks(CHUNK).zip(&self.children) {
            within.resize(children.len(), 0u16);
            let mut count = 0;
            for (child, index) in children.iter().zip(0..) {
                within[count] = index;
                let agrees =
                    parents[usize::from(child.parent)].trail.before(TRAIL_MOVES - 1) == oldest;
                count += usize::from((child.rank <= threshold) & agrees);
            }
            self.next_states.extend(within[..count].iter().map(|&index| {
                let Child { rank, lasting, parent, tile, blank, direction } =
                    children[usize::from(index)];
                let parent = &parents[usize::from(parent)];
                let hash = parent.hash.wrapping_add(hash_change(tile, direction));
                let trail = parent.trail.then(direction);
                State { trail, hash, lasting: lasting - base, rank, blank }
            }));
        }
        // Only ties make so many.
        let mut surplus = self.next_states.len().saturating_sub(most);
        if surplus > 0 {
            self.next_states.retain(|state| {
                let is_dropped = surplus > 0 && state.rank == threshold;
                surplus -= usize::from(is_dropped);
                !is_dropped
            });
        }
    }

    fn drop_seen(&mut self, width: usize) {
        const AHEAD: usize = 16;
        self.seen.make_room(width);
        let states = self.next_states.as_mut_slice();
        let mut kept = 0;
        for index in 0..states.len() {
            self.seen.prefetch(states[(index + AHEAD).min(states.len() - 1)].hash);
            let state = states[index];
            states[kept] = state;
            kept += usize::from(self.seen.insert(state.hash) | (state.hash == 0));
        }
        self.next_states.truncate(kept);
    }

    /// The best state's board, as far as that is kept up.
    pub(crate) fn best_grid(&mut self) -> &Grid {
        self.cursor.go_to(self.states[self.best].trail, self.keeps_all);
        &self.cursor.grid
    }

    pub(crate) fn is_solved(&mut self) -> bool {
        self.states[self.best].hash == 0
            && self.best_grid().tiles().all(|(tile, cell)| tile == cell)
    }

    /// The moves from the start to the best state.
    pub(crate) fn into_moves(self) -> Vec<Direction> {
        let trail = self.states[self.best].trail;
        let mut moves = self.settled;
        for age in (0..self.depth.min(TRAIL_MOVES)).rev() {
            moves.push(trail.before(age));
        }
        moves
    }

    pub(crate) fn bytes(&self) -> usize {
        let states = self.states.capacity() + self.next_states.capacity();
        let children = self.children.len() * self.children.first().map_or(0, Vec::capacity);
        states * size_of::<State>()
            + children * size_of::<Child>()
            + self.seen.bytes()
            + self.settled.capacity()
            + self.cursor.grid.bytes()
    }
}
