//! What counts as one move.

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveMetric {
    /// Any power of a generator: `R`, `R2` and `R'`.
    #[default]
    Powers,
    /// A generator or its inverse, unless it is [one-way](crate::Puzzle::is_one_way): `R2` is two moves.
    Steps,
}

taquin_text::named!(MoveMetric, "a metric": Powers = "powers", Steps = "steps");
