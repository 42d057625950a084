//! Any puzzle's moves as numbers: the place of each among those of its state.

use taquin_core::{StateSpace, guard};

/// `None` if a move is not legal.
pub(crate) fn numbers_of<P: StateSpace>(
    space: &P,
    start: &P::State,
    moves: &[P::Move],
) -> Option<Vec<u32>> {
    let mut state = start.clone();
    let number = |&mv: &P::Move| {
        let place = space.moves(&state).position(|legal| legal == mv)?;
        guard::apply(space, &mut state, mv);
        place.try_into().ok()
    };
    moves.iter().map(number).collect()
}

/// `None` if a number stands for no move.
pub(crate) fn moves_of<P: StateSpace>(
    space: &P,
    start: &P::State,
    numbers: &[u32],
) -> Option<Vec<P::Move>> {
    let mut state = start.clone();
    let mv = |&number: &u32| {
        let mv = space.moves(&state).nth(number as usize)?;
        guard::apply(space, &mut state, mv);
        Some(mv)
    };
    numbers.iter().map(mv).collect()
}
