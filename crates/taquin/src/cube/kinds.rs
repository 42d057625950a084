//! The cube's built-in algorithms and heuristics, by name.

use std::fmt;
use std::str::FromStr;

use taquin_core::Error;

use crate::names::{by_name, listed};

/// A built-in heuristic for the cube. It is written and read as the `taquin` command names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CubeHeuristicKind {
    /// No table for a short scramble; then the large table if it is cached, or else the small one.
    #[default]
    Auto,
    /// [`PieceDistance::edges`](super::PieceDistance::edges).
    Manhattan,
    /// [`KorfTables`](super::KorfTables).
    Korf,
    /// A [`CosetTable`](super::CosetTable) of [`CosetSize::Small`](super::CosetSize::Small).
    PdbSmall,
    /// A [`CosetTable`](super::CosetTable) of [`CosetSize::Large`](super::CosetSize::Large).
    PdbLarge,
}

impl CubeHeuristicKind {
    const ALL: [Self; 5] =
        [Self::Auto, Self::Manhattan, Self::Korf, Self::PdbSmall, Self::PdbLarge];
}

/// Every name that [`CubeHeuristicKind`] reads, as a phrase.
pub fn heuristic_names() -> String {
    listed(CubeHeuristicKind::ALL.iter())
}

impl fmt::Display for CubeHeuristicKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Manhattan => "manhattan",
            Self::Korf => "korf",
            Self::PdbSmall => "pdb-small",
            Self::PdbLarge => "pdb-large",
        })
    }
}

impl FromStr for CubeHeuristicKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        by_name(&Self::ALL, name, "a cube heuristic", heuristic_names)
    }
}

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

impl CubeAlgorithmKind {
    const ALL: [Self; 3] = [Self::Auto, Self::Ida, Self::TwoPhase];
}

/// Every name that [`CubeAlgorithmKind`] reads, as a phrase.
pub fn algorithm_names() -> String {
    listed(CubeAlgorithmKind::ALL.iter())
}

impl fmt::Display for CubeAlgorithmKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Ida => "ida",
            Self::TwoPhase => "two-phase",
        })
    }
}

impl FromStr for CubeAlgorithmKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        by_name(&Self::ALL, name, "a cube algorithm", algorithm_names)
    }
}

#[cfg(feature = "serde")]
taquin_board::serde_as_text!(CubeAlgorithmKind, CubeHeuristicKind);
