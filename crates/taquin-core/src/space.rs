//! The state trait and its optional capabilities.

use std::hash::Hash;

use crate::automaton::Pruning;
use crate::random::Random;
use crate::sendable::Sendable;
use crate::step_back::step_back_among;

/// The cost of a move or of a path. Scale fractional costs to whole numbers.
pub type Cost = u64;

/// The rules of a puzzle. Moves may be one-way.
pub trait StateSpace {
    /// A position. Search copies states and never undoes a move, so keep this small.
    type State: Clone + Eq + Hash;
    /// The name of a move.
    type Move: Copy + Eq;

    /// The moves that are legal in `state`, always in the same order.
    fn moves(&self, state: &Self::State) -> impl Iterator<Item = Self::Move>;

    /// Makes one of the [`moves`](Self::moves) of `state`. It need not check that `mv` is among
    /// them, and another move may corrupt the state. [`replay`](crate::replay()) does check.
    fn apply(&self, state: &mut Self::State, mv: Self::Move);

    /// Whether `state` is solved.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Whether `state` is a state of this puzzle at all, solvable or not. Override it if the type
    /// also holds the states of other puzzles, such as boards of another size. A search refuses
    /// any other start with [`Stop::ForeignStart`](crate::Stop::ForeignStart).
    #[inline]
    fn has_state(&self, _state: &Self::State) -> bool {
        true
    }

    /// The cost of making `mv` in `state`.
    #[inline]
    fn cost(&self, _state: &Self::State, _mv: Self::Move) -> Cost {
        1
    }

    /// Whether `next` always leads straight back to the state before `previous`.
    #[inline]
    fn undoes(&self, _previous: Self::Move, _next: Self::Move) -> bool {
        false
    }

    /// Whether a tree search need try `next` after `previous`.
    ///
    /// Some cheapest solution of every state must obey the rule. Searches that detect duplicate
    /// states use only [`undoes`](Self::undoes), as the two kinds of pruning can clash.
    #[inline]
    fn may_follow(&self, previous: Self::Move, next: Self::Move) -> bool {
        !self.undoes(previous, next)
    }

    /// The [`moves`](Self::moves) that [`may_follow`](Self::may_follow) `previous`, in order.
    /// Override it only to give the same list faster.
    #[inline]
    fn moves_after(
        &self,
        state: &Self::State,
        previous: Option<Self::Move>,
    ) -> impl Iterator<Item = Self::Move> {
        self.moves(state).filter(move |&next| previous.is_none_or(|mv| self.may_follow(mv, next)))
    }

    /// An automaton that rejects longer sequences than [`may_follow`](Self::may_follow) can, for batched
    /// IDA* from `start`. Some cheapest solution must pass both. With it that search also
    /// [dives](crate::Kernel::wants_dives).
    fn pruning(&self, _start: &Self::State) -> Option<Pruning> {
        None
    }

    /// The number of `mv` in that automaton, which is below 8.
    #[inline]
    fn move_number(&self, _mv: Self::Move) -> usize {
        0
    }

    /// The state that `mv` leads to. Prefer it to [`apply`](Self::apply) in a loop: Rust 1.95 can
    /// miscompile one that reverses part of a small state again and again, and this guards against that.
    #[inline]
    #[allow(clippy::disallowed_methods, reason = "this is the guard")]
    fn child(&self, state: &Self::State, mv: Self::Move) -> Self::State {
        let mut child = state.clone();
        self.apply(&mut child, mv);
        std::hint::black_box(&mut child);
        child
    }

    /// The bytes that a state owns on the heap, so that memory limits can count them.
    #[inline]
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// `Some(Sendable::default())` lets another thread drop the states of a large search that is
    /// cancelled or out of time, so that it returns at once. Only a state with a destructor needs it.
    fn sendable(&self) -> Option<Sendable<Self::State>> {
        None
    }
}

/// A space whose states are numbered, so that a table can hold a value for each.
pub trait Ranked: StateSpace {
    /// The number of ranks, or `None` if that exceeds `u64`.
    fn size(&self) -> Option<u64>;

    /// The state's own number below [`size`](Self::size). Only a state that cannot reach a goal
    /// may have none.
    fn rank(&self, state: &Self::State) -> Option<u64>;

    /// The state of a rank, or `None` if the rank is unused.
    fn unrank(&self, rank: u64) -> Option<Self::State>;
}

/// A space that can be walked backwards from its goals.
pub trait Predecessors: StateSpace {
    /// Every goal state.
    fn goals(&self) -> impl Iterator<Item = Self::State>;

    /// Every state with a move to `state`, and the cost of that move.
    fn predecessors(&self, state: &Self::State) -> impl Iterator<Item = (Self::State, Cost)>;

    /// Takes `state` to a random predecessor, and returns the move that leads back; `None` if there is none.
    /// In a walk from the goal, `next` is what the step before returned.
    ///
    /// It does not step straight back, stay where it is, or make a pair of moves that
    /// [`may_follow`](StateSpace::may_follow) prunes, unless nothing else is left. The default tries the
    /// moves of every predecessor, so override it if they are many.
    fn step_back(
        &self,
        state: &mut Self::State,
        next: Option<Self::Move>,
        random: &mut Random,
    ) -> Option<Self::Move> {
        let with_move = |(earlier, cost)| {
            let leads_on =
                |&mv: &_| self.cost(&earlier, mv) == cost && self.child(&earlier, mv) == *state;
            let mv = self.moves(&earlier).find(leads_on)?;
            Some((earlier, mv))
        };
        let steps = self.predecessors(state).filter_map(with_move).collect();
        step_back_among(self, state, steps, next, random)
    }
}

/// Makes a puzzle an `Abstraction` of itself, so that its own table of distances is a heuristic for it. The
/// table is admissible for every puzzle that is equal to the one that it was built for.
///
/// Leave it out if one type stands for both a puzzle and its patterns, and implement `Abstraction` instead.
pub trait SelfAbstraction: Ranked + Predecessors + PartialEq {}
