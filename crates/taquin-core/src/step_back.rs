//! One step of a random walk away from the goal.

use crate::{Random, StateSpace};

/// How much a step is to be avoided. A walk takes one of the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Waste {
    None,
    /// A tree search would not try it, as with a second turn of one face.
    Pruned,
    /// It goes straight back, or changes nothing.
    NoProgress,
}

/// [`Predecessors::step_back`](crate::Predecessors::step_back), for a puzzle that can list the `steps` into
/// `state` itself: each predecessor, with its move.
pub fn step_back_among<P: StateSpace + ?Sized>(
    space: &P,
    state: &mut P::State,
    steps: Vec<(P::State, P::Move)>,
    next: Option<P::Move>,
    random: &mut Random,
) -> Option<P::Move> {
    let came_from = next.map(|next| space.child(state, next));
    let waste = |(earlier, mv): &(P::State, P::Move)| {
        if earlier == state || Some(earlier) == came_from.as_ref() {
            Waste::NoProgress
        } else if next.is_some_and(|next| !space.may_follow(*mv, next)) {
            Waste::Pruned
        } else {
            Waste::None
        }
    };
    let least = steps.iter().map(waste).min()?;
    let mut choices = steps;
    choices.retain(|step| waste(step) == least);
    let (earlier, mv) = choices.swap_remove(random.index(choices.len()));
    *state = earlier;
    Some(mv)
}
