//! How a definition numbers what is in a position.

use crate::stickers::Stickers;

/// How the user's files tell the pieces of a position.
pub(crate) enum Numbering {
    /// By their labels, in which the first piece of a set is this.
    Pieces {
        first: u32,
        /// Whether the moves were given in cycles.
        has_cycles: bool,
    },
    Stickers(Box<Stickers>),
}
