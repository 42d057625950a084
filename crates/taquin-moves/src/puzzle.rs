//! The rules of a sliding-tile puzzle.

use std::sync::Arc;

use taquin_board::{Board, Picture, Shape};
use taquin_core::{
    Cost, Predecessors, Pruning, Random, Ranked, SelfAbstraction, Sendable, StateSpace,
};

use crate::alike::AlikeTiles;
use crate::duplicates::Duplicates;
use crate::move_set::{BlankMove, MoveSet, moves_in};
use crate::ranking::Ranking;
use crate::tiles::{Tiles, allocated_bytes};

/// A goal and a move set: a [`StateSpace`] whose states are boards in the form `T`.
#[derive(Clone, Debug)]
pub struct SlidingPuzzle<T = Board> {
    rules: Arc<Shared>,
    goal: T,
    offsets: [isize; 8],
    /// The start of `rules.exits`, where a packed search finds it without a pointer or a check.
    first_exits: [u8; 32],
    /// Kept here for the same reason.
    has_alike_tiles: bool,
}

#[derive(Debug)]
struct Shared {
    goal: Board,
    moves: MoveSet,
    /// The goal cell of each tile.
    homes: Vec<u16>,
    /// For each cell, a bit for each move by which the blank may leave it.
    exits: Vec<u8>,
    ranking: Option<Ranking>,
    alike: Option<AlikeTiles>,
}

impl SlidingPuzzle {
    /// The puzzle of reaching `goal` by `moves`.
    pub fn new(goal: Board, moves: MoveSet) -> Self {
        Self::with_alike(goal, moves, None)
    }

    /// The puzzle of reaching any board that looks like `picture`. The built-in heuristics go by the
    /// tiles' numbers, so where some look alike they are not admissible; those of `taquin::rules` are.
    pub fn of_picture(picture: &Picture, moves: MoveSet) -> Self {
        Self::with_alike(picture.goal().clone(), moves, AlikeTiles::of(picture))
    }

    fn with_alike(goal: Board, moves: MoveSet, alike: Option<AlikeTiles>) -> Self {
        let shape = goal.shape();
        let exits_of = |cell| {
            let stays_on =
                |mv: &BlankMove| shape.offset(cell, mv.offset().0, mv.offset().1).is_some();
            moves.iter().filter(stays_on).fold(0, |mask, mv| mask | 1 << mv as u8)
        };
        let exits: Vec<u8> = (0..shape.cells()).map(exits_of).collect();
        let mut first_exits = [0; _];
        first_exits.iter_mut().zip(&exits).for_each(|(first, &exits)| *first = exits);
        let offsets =
            BlankMove::ALL.map(|mv| mv.offset().0 * shape.columns() as isize + mv.offset().1);
        let homes = goal.cells_by_tile();
        let has_alike_tiles = alike.is_some();
        let ranking = Ranking::new(&goal, has_alike_tiles || moves.has_diagonals());
        let rules = Arc::new(Shared { goal: goal.clone(), moves, homes, exits, ranking, alike });
        Self { rules, goal, offsets, first_exits, has_alike_tiles }
    }
}

impl<T: Tiles> SlidingPuzzle<T> {
    /// The same puzzle with states in the form `U`, if its boards fit.
    pub fn packed<U: Tiles>(&self) -> Option<SlidingPuzzle<U>> {
        U::pack(self.goal()).map(|goal| self.with_goal(goal))
    }

    /// The same puzzle with [`Board`]s for states.
    pub fn unpacked(&self) -> SlidingPuzzle {
        self.with_goal(self.goal().clone())
    }

    /// As [`unpacked`](Self::unpacked), but every tile must end in the cell of its own number.
    pub fn numbered(&self) -> SlidingPuzzle {
        match self.has_alike_tiles {
            true => SlidingPuzzle::new(self.goal().clone(), self.move_set()),
            false => self.unpacked(),
        }
    }

    fn with_goal<U>(&self, goal: U) -> SlidingPuzzle<U> {
        let Self { offsets, first_exits, has_alike_tiles, .. } = *self;
        SlidingPuzzle { rules: self.rules.clone(), goal, offsets, first_exits, has_alike_tiles }
    }

    /// Whether some two tiles look alike, as they may in a [picture](SlidingPuzzle::of_picture).
    #[inline]
    pub fn has_alike_tiles(&self) -> bool {
        self.has_alike_tiles
    }

    /// It takes its own copy, so that a search can keep the original in registers.
    #[cold]
    pub(crate) fn looks_solved(&self, state: impl Tiles) -> bool {
        let alike = self.rules.alike.as_ref();
        state.could_be(self.shape()) && alike.is_some_and(|it| it.look_same(&state, self.goal()))
    }

    /// A state as a [`Board`], or `None` if it is not of this puzzle's size.
    pub fn board(&self, state: &T) -> Option<Board> {
        let tiles = (0..self.shape().cells()).map(|cell| state.tile(cell));
        let board = Board::new(self.shape(), Vec::from_iter(tiles)).ok();
        board.filter(|board| T::pack(board).as_ref() == Some(state))
    }

    /// The arrangement to reach, or one of them if tiles look alike.
    #[inline]
    pub fn goal(&self) -> &Board {
        &self.rules.goal
    }

    /// The steps that the blank may take.
    #[inline]
    pub fn move_set(&self) -> MoveSet {
        self.rules.moves
    }

    /// The size of the boards.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.goal().shape()
    }

    /// The cell where `tile` belongs; 0 if there is no such tile.
    #[inline]
    pub fn home(&self, tile: u16) -> usize {
        self.rules.homes.get(usize::from(tile)).copied().unwrap_or(0).into()
    }

    /// Where `mv` takes a blank that is in `cell`, if it is legal there.
    #[inline]
    pub fn step(&self, cell: usize, mv: BlankMove) -> Option<usize> {
        let exits = self.rules.exits.get(cell)?;
        (exits >> mv as u8 & 1 == 1).then(|| cell.wrapping_add_signed(self.offsets[mv as usize]))
    }

    /// Each cell from which the blank can step to `cell`, with that step.
    #[inline]
    pub fn steps_into(&self, cell: usize) -> impl Iterator<Item = (usize, BlankMove)> {
        moves_in(u8::MAX).filter_map(move |mv| {
            let from = cell.wrapping_add_signed(-self.offsets[mv as usize]);
            self.step(from, mv).map(|_| (from, mv))
        })
    }

    #[inline]
    fn exits(&self, state: &T) -> u8 {
        if T::MAX_CELLS <= self.first_exits.len() {
            self.first_exits[state.blank() % self.first_exits.len()]
        } else {
            self.rules.exits.get(state.blank()).copied().unwrap_or(0)
        }
    }
}

/// Puzzles are equal if their goals and move sets are, whatever the form of their states.
impl<T: Tiles, U: Tiles> PartialEq<SlidingPuzzle<U>> for SlidingPuzzle<T> {
    fn eq(&self, other: &SlidingPuzzle<U>) -> bool {
        self.move_set() == other.move_set()
            && self.goal() == other.goal()
            && self.rules.alike == other.rules.alike
    }
}

impl<T: Tiles> Eq for SlidingPuzzle<T> {}

impl<T: Tiles> StateSpace for SlidingPuzzle<T> {
    type State = T;
    type Move = BlankMove;

    #[inline]
    fn moves(&self, state: &T) -> impl Iterator<Item = BlankMove> {
        moves_in(self.exits(state))
    }

    /// Unchecked, for searches: an illegal move corrupts the board. For a player's move, use
    /// [`try_apply`](SlidingPuzzle::try_apply).
    #[inline]
    fn apply(&self, state: &mut T, mv: BlankMove) {
        state.move_blank(state.blank().wrapping_add_signed(self.offsets[mv as usize]));
    }

    taquin_core::unguarded_child!();

    #[inline]
    fn is_goal(&self, state: &T) -> bool {
        *state == self.goal || (self.has_alike_tiles && self.looks_solved(state.clone()))
    }

    /// A packed board does not know its shape, so only its number of cells is checked.
    #[inline]
    fn has_state(&self, state: &T) -> bool {
        state.could_be(self.shape())
    }

    #[inline]
    fn undoes(&self, previous: BlankMove, next: BlankMove) -> bool {
        next == previous.opposite()
    }

    #[inline]
    fn moves_after(
        &self,
        state: &T,
        previous: Option<BlankMove>,
    ) -> impl Iterator<Item = BlankMove> {
        // Plain arithmetic, where `opposite` would compile to a jump table.
        let back = previous.map_or(8, |mv| mv as u32) ^ 3;
        moves_in(self.exits(state) & !((1u32 << back) as u8))
    }

    fn pruning(&self, start: &T) -> Option<Pruning> {
        Some(Pruning::new(Duplicates::new(self)?.automaton(), start.blank() as u32))
    }

    #[inline]
    fn move_number(&self, mv: BlankMove) -> usize {
        mv as usize
    }

    #[inline]
    fn heap_bytes(&self, _: &T) -> usize {
        if std::mem::needs_drop::<T>() && self.goal().is_on_heap() {
            allocated_bytes(self.goal().tiles())
        } else {
            0
        }
    }

    fn sendable(&self) -> Option<Sendable<T>> {
        Some(Sendable::default())
    }
}

/// Boards of up to 20 cells have ranks. Without diagonal steps or tiles that look alike, only those
/// of the goal's parity do.
impl<T: Tiles> Ranked for SlidingPuzzle<T> {
    fn size(&self) -> Option<u64> {
        self.rules.ranking.as_ref().map(Ranking::size)
    }

    #[inline]
    fn rank(&self, state: &T) -> Option<u64> {
        self.rules.ranking.as_ref()?.rank(state)
    }

    #[inline]
    fn unrank(&self, rank: u64) -> Option<T> {
        self.rules.ranking.as_ref()?.unrank(rank)
    }
}

impl<T: Tiles> SelfAbstraction for SlidingPuzzle<T> {}

impl<T: Tiles> Predecessors for SlidingPuzzle<T> {
    fn goals(&self) -> impl Iterator<Item = T> {
        let others = self.rules.alike.iter().flat_map(|alike| alike.rearrangements(self.goal()));
        std::iter::once(self.goal.clone()).chain(others.filter_map(|board| T::pack(&board)))
    }

    #[inline]
    fn predecessors(&self, state: &T) -> impl Iterator<Item = (T, Cost)> {
        self.steps_into(state.blank()).map(|(from, _)| {
            let mut earlier = state.clone();
            earlier.move_blank(from);
            (earlier, 1)
        })
    }

    #[inline]
    fn step_back(
        &self,
        state: &mut T,
        next: Option<BlankMove>,
        random: &mut Random,
    ) -> Option<BlankMove> {
        self.step_blank_back(state, next, random)
    }
}
