//! Running any algorithm on the smallest form of a state.

use taquin_core::{Control, Counters, Heuristic, Packable, Stop};
use taquin_search::{Algorithm, Outcome};

/// Searches in the form that suits the size of `start`, such as a board in one register, so that neither
/// `algorithm` nor `heuristic` has to name it. A start that is known to be unsolvable is not searched.
pub fn solve_with<P: Packable, A, H>(
    algorithm: &A,
    space: &P,
    heuristic: &H,
    start: &P::State,
    control: &Control,
) -> Outcome<P::Move>
where
    A: Algorithm<P::Small, H> + Algorithm<P::Medium, H> + Algorithm<P, H>,
    H: Heuristic<P::Small> + Heuristic<P::Medium> + Heuristic<P>,
{
    // A packed board has lost its shape, so no algorithm could tell.
    if !space.has_state(start) {
        Outcome::stopped(Stop::ForeignStart, 0, Counters::default())
    } else if space.is_unsolvable(start) {
        Outcome::exhausted(Counters::default())
    } else if let Some((space, start)) = space.small(start) {
        algorithm.search(&space, heuristic, &start, control)
    } else if let Some((space, start)) = space.medium(start) {
        algorithm.search(&space, heuristic, &start, control)
    } else {
        algorithm.search(space, heuristic, start, control)
    }
}
