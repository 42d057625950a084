//! The built-in algorithms and heuristics, by name.

use std::fmt;
use std::str::FromStr;

use taquin_core::Error;

use crate::names::{by_name, listed};

macro_rules! algorithms {
    ($($(#[$doc:meta])* $variant:ident $name:literal,)*) => {
        /// A built-in algorithm. It is written and read as the `taquin` command names it.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum AlgorithmKind {
            $($(#[$doc])* $variant,)*
        }

        impl AlgorithmKind {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }

        impl fmt::Display for AlgorithmKind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $name,)* })
            }
        }
    };
}

algorithms! {
    /// IDA* that always has an answer with the usual moves: if it is stopped, it gives the best
    /// solution that quicker methods found.
    #[default]
    Auto "auto",
    /// [`Ida`](crate::search::Ida), on all threads and with a tuned kernel where there is one.
    Ida "ida",
    /// [`IdaClassic`](crate::search::IdaClassic).
    IdaClassic "ida-classic",
    /// [`AStar`](crate::search::AStar).
    AStar "astar",
    /// [`WeightedAStar`](crate::search::WeightedAStar).
    WeightedAStar "weighted-astar",
    /// [`Greedy`](crate::search::Greedy).
    Greedy "greedy",
    /// [`Beam`](crate::search::Beam).
    Beam "beam",
    /// [`Bfs`](crate::search::Bfs).
    Bfs "bfs",
    /// [`Dfs`](crate::search::Dfs).
    Dfs "dfs",
    /// [`RealTime`](crate::search::RealTime) as RTA*.
    Rta "rta",
    /// [`RealTime`](crate::search::RealTime) as LRTA*, for one trial.
    Lrta "lrta",
    /// [`Genetic`](crate::search::Genetic).
    Genetic "ga",
    /// [`row_first`](crate::row_first).
    RowFirst "row-first",
    /// [`RandomWalk`](crate::search::RandomWalk).
    RandomWalk "random-walk",
    /// [`BaeStar`](crate::search::BaeStar). Towards the start it uses no tables.
    Bae "bae",
    /// [`BidirectionalBfs`](crate::search::BidirectionalBfs).
    BidirectionalBfs "bidirectional-bfs",
    /// [`Focal`](crate::search::Focal).
    Focal "focal",
    /// [`ExplicitEstimation`](crate::search::ExplicitEstimation).
    Ees "ees",
    /// [`AraStar`](crate::search::AraStar).
    Ara "ara",
    /// [`BudgetedTreeSearch`](crate::search::BudgetedTreeSearch).
    Bts "bts",
    /// [`LssLrta`](crate::search::LssLrta), for one trial.
    LssLrta "lss-lrta",
}

impl AlgorithmKind {
    /// Whether the choice of heuristic matters to it.
    pub fn is_informed(self) -> bool {
        !matches!(
            self,
            Self::Bfs | Self::BidirectionalBfs | Self::Dfs | Self::RowFirst | Self::RandomWalk
        )
    }

    /// Whether it runs on the solving engine, and so can pause.
    pub(super) fn is_resumable(self) -> bool {
        matches!(self, Self::Auto | Self::Ida)
    }
}

impl FromStr for AlgorithmKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        by_name(Self::ALL, name, "an algorithm", algorithm_names)
    }
}

/// Every name that [`AlgorithmKind`] reads, as a phrase.
pub fn algorithm_names() -> String {
    listed(AlgorithmKind::ALL.iter())
}

/// A built-in heuristic. It is written and read as the `taquin` command names it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HeuristicKind {
    /// For `auto` and `ida`: no table for an easy board, the small preset when it pays, and the
    /// large one if it is cached. For the others, linear conflict or, with diagonals, Manhattan.
    #[default]
    Auto,
    /// [`Hamming`](crate::heuristics::Hamming).
    Hamming,
    /// [`Manhattan`](crate::heuristics::Manhattan).
    Manhattan,
    /// [`LinearConflict`](crate::heuristics::LinearConflict).
    LinearConflict,
    /// [`LinearConflict::pairs`](crate::heuristics::LinearConflict::pairs), which is not admissible.
    LinearConflictPairs,
    /// [`WalkingDistance`](crate::heuristics::WalkingDistance).
    WalkingDistance,
    /// [`Preset::Small`](crate::heuristics::Preset::Small).
    PdbSmall,
    /// [`Preset::Large`](crate::heuristics::Preset::Large).
    PdbLarge,
    /// [`Textbook::SevenEight`](crate::heuristics::Textbook::SevenEight).
    PdbSevenEight,
    /// [`Textbook::FourSixes`](crate::heuristics::Textbook::FourSixes).
    PdbFourSixes,
    /// The sum of [additive](crate::heuristics::Pattern::additive) tables of these tiles.
    PdbSum(Vec<Vec<u16>>),
    /// The maximum of tables that [count every move](crate::heuristics::Pattern::counting_all).
    PdbMax(Vec<Vec<u16>>),
    /// The greatest sum of zero-aware tables over these [`Partitions`](crate::heuristics::Partitions).
    ZeroAware(Vec<Vec<Vec<u16>>>),
    /// [`Learned::trained`](crate::heuristics::Learned::trained), which is not admissible.
    Learned,
}

const NAMED_HEURISTICS: [(HeuristicKind, &str); 11] = [
    (HeuristicKind::Auto, "auto"),
    (HeuristicKind::Hamming, "hamming"),
    (HeuristicKind::Manhattan, "manhattan"),
    (HeuristicKind::LinearConflict, "linear-conflict"),
    (HeuristicKind::LinearConflictPairs, "linear-conflict-pairs"),
    (HeuristicKind::WalkingDistance, "walking-distance"),
    (HeuristicKind::PdbSmall, "pdb-small"),
    (HeuristicKind::PdbLarge, "pdb-large"),
    (HeuristicKind::PdbSevenEight, "pdb-7-8"),
    (HeuristicKind::PdbFourSixes, "pdb-6-6-6-6"),
    (HeuristicKind::Learned, "learned"),
];
/// These are followed by a colon and their patterns.
const SUM: &str = "pdb";
const MAXIMUM: &str = "pdb-max";
const ZERO_AWARE: &str = "zpdb";

/// Every form that [`HeuristicKind`] reads, as a phrase.
pub fn heuristic_names() -> String {
    let with_patterns = [
        format!("{SUM}:1,2,3/4,5,6 (added)"),
        format!("{MAXIMUM}:1,2,3/3,4,5 (maximum)"),
        format!("{ZERO_AWARE}:1,2/3,4;1,3/2,4 (zero-aware; the greatest sum)"),
    ];
    listed(NAMED_HEURISTICS.iter().map(|(_, name)| name.to_string()).chain(with_patterns))
}

impl fmt::Display for HeuristicKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |patterns: &[Vec<u16>]| {
            let tiles = |pattern: &Vec<u16>| {
                pattern.iter().map(u16::to_string).collect::<Vec<_>>().join(",")
            };
            patterns.iter().map(tiles).collect::<Vec<_>>().join("/")
        };
        match self {
            Self::PdbSum(patterns) => f.pad(&format!("{SUM}:{}", written(patterns))),
            Self::PdbMax(patterns) => f.pad(&format!("{MAXIMUM}:{}", written(patterns))),
            Self::ZeroAware(partitions) => {
                let partitions: Vec<_> = partitions.iter().map(|it| written(it)).collect();
                f.pad(&format!("{ZERO_AWARE}:{}", partitions.join(";")))
            }
            _ => f.pad(NAMED_HEURISTICS.iter().find(|(kind, _)| kind == self).ok_or(fmt::Error)?.1),
        }
    }
}

impl FromStr for HeuristicKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let tile = |tile: &str| {
            tile.parse().map_err(|_| {
                Error::Name(format!(
                    "{} is not a tile; patterns look like 1,2,3/4,5,6",
                    taquin_board::internal::sheet::excerpt(tile)
                ))
            })
        };
        let pattern = |tiles: &str| {
            tiles.split([',', ' ']).filter(|tile| !tile.is_empty()).map(tile).collect()
        };
        let patterns = |text: &str| text.split('/').map(pattern).collect::<Result<_, Error>>();
        match name.trim().to_ascii_lowercase().split_once(':') {
            Some((SUM, text)) => patterns(text).map(Self::PdbSum),
            Some((MAXIMUM, text)) => patterns(text).map(Self::PdbMax),
            Some((ZERO_AWARE, text)) => {
                let partitions = text.trim_end_matches([';', ' ']).split(';');
                partitions.map(patterns).collect::<Result<_, _>>().map(Self::ZeroAware)
            }
            _ => {
                let named = NAMED_HEURISTICS.map(|(kind, _)| kind);
                by_name(&named, name, "a heuristic", heuristic_names)
            }
        }
    }
}

#[cfg(feature = "serde")]
taquin_board::serde_as_text!(AlgorithmKind, HeuristicKind);
