//! The cube's built-in algorithms and heuristics, by name.

/// A built-in heuristic for the cube. It is written and read as the `taquin` command names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CubeHeuristicKind {
    /// No table for a short scramble; then the large table if it is cached, or else the small one.
    #[default]
    Auto,
    /// [`PieceDistance::edges`](crate::PieceDistance::edges).
    Manhattan,
    /// [`KorfTables`](crate::KorfTables).
    Korf,
    /// A [`CosetTable`](crate::CosetTable) of [`CosetSize::Small`](crate::CosetSize::Small).
    PdbSmall,
    /// A [`CosetTable`](crate::CosetTable) of [`CosetSize::Large`](crate::CosetSize::Large).
    PdbLarge,
}

taquin_text::named!(CubeHeuristicKind, "a cube heuristic": Auto = "auto", Manhattan = "manhattan", Korf = "korf", PdbSmall = "pdb-small", PdbLarge = "pdb-large");

/// A way to solve the cube. It is written and read as the `taquin` command names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CubeAlgorithmKind {
    /// Optimal unless it is stopped, and then it has two-phase's answer.
    #[default]
    Auto,
    /// Optimal, with no answer if it is stopped.
    Ida,
    /// Kociemba's: 20 turns in milliseconds, but seldom the fewest.
    TwoPhase,
}

taquin_text::named!(CubeAlgorithmKind, "a cube algorithm": Auto = "auto", Ida = "ida", TwoPhase = "two-phase");

#[cfg(feature = "serde")]
taquin_text::serde_as_text!(CubeAlgorithmKind, CubeHeuristicKind);
