//! A guard against a fault in the optimiser.
//!
//! Rust 1.95 can miscompile a loop that changes one small state again and again. With a move such
//! as `stack[..count].reverse()` inlined, it keeps some bytes of the state in registers from one
//! turn of the loop to the next, while other moves change the same bytes in memory. The loop then
//! ends in a state that the moves do not lead to. `optimised.rs` in the tests of `taquin-search`
//! shows it.
//!
//! So the libraries make a user's moves only through [`apply`] and [`StateSpace::child`], which has
//! the same guard. `crates/clippy.toml` forbids the direct call.

use crate::StateSpace;

/// Makes `mv`, and then has the compiler write all of `state` to memory and read it afresh.
#[inline(always)]
#[allow(clippy::disallowed_methods, reason = "this is the guard")]
pub fn apply<P: StateSpace + ?Sized>(space: &P, state: &mut P::State, mv: P::Move) {
    space.apply(state, mv);
    std::hint::black_box(state);
}

/// Implements [`StateSpace::child`] with no guard, so that a state stays in registers. It
/// is for taquin's own spaces, whose moves reverse no slice and are checked by their tests.
#[macro_export]
macro_rules! unguarded_child {
    () => {
        #[inline]
        #[allow(clippy::disallowed_methods, clippy::clone_on_copy)]
        fn child(&self, state: &Self::State, mv: Self::Move) -> Self::State {
            let mut child = state.clone();
            self.apply(&mut child, mv);
            child
        }
    };
}
