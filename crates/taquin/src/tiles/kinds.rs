//! The built-in algorithms and heuristics, by name.

use std::fmt;
use std::str::FromStr;

use taquin_core::Error;
use taquin_text::markup::excerpt;
use taquin_text::{listed, place_of_name};

/// A built-in algorithm. It is written and read as the `taquin` command names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AlgorithmKind {
    /// IDA* that always has an answer with the usual moves: if it is stopped, it gives the best
    /// solution that quicker methods found.
    #[default]
    Auto,
    /// [`Ida`](crate::search::Ida), on all threads and with a tuned kernel where there is one.
    Ida,
    /// [`IdaClassic`](crate::search::IdaClassic).
    IdaClassic,
    /// [`AStar`](crate::search::AStar).
    AStar,
    /// [`WeightedAStar`](crate::search::WeightedAStar).
    WeightedAStar,
    /// [`Greedy`](crate::search::Greedy).
    Greedy,
    /// [`Beam`](crate::search::Beam).
    Beam,
    /// [`Bfs`](crate::search::Bfs).
    Bfs,
    /// [`Dfs`](crate::search::Dfs).
    Dfs,
    /// [`RealTime`](crate::search::RealTime) as RTA*.
    Rta,
    /// [`RealTime`](crate::search::RealTime) as LRTA*, for one trial.
    Lrta,
    /// [`Genetic`](crate::search::Genetic).
    Genetic,
    /// [`row_first`](crate::row_first).
    RowFirst,
    /// [`RandomWalk`](crate::search::RandomWalk).
    RandomWalk,
    /// [`BaeStar`](crate::search::BaeStar). Towards the start it uses no tables.
    Bae,
    /// [`BidirectionalBfs`](crate::search::BidirectionalBfs).
    BidirectionalBfs,
    /// [`Focal`](crate::search::Focal).
    Focal,
    /// [`ExplicitEstimation`](crate::search::ExplicitEstimation).
    Ees,
    /// [`AraStar`](crate::search::AraStar).
    Ara,
    /// [`BudgetedTreeSearch`](crate::search::BudgetedTreeSearch).
    Bts,
    /// [`LssLrta`](crate::search::LssLrta), for one trial.
    LssLrta,
}

taquin_text::named!(AlgorithmKind, "an algorithm":
    Auto = "auto",
    Ida = "ida",
    IdaClassic = "ida-classic",
    AStar = "astar",
    WeightedAStar = "weighted-astar",
    Greedy = "greedy",
    Beam = "beam",
    Bfs = "bfs",
    Dfs = "dfs",
    Rta = "rta",
    Lrta = "lrta",
    Genetic = "ga",
    RowFirst = "row-first",
    RandomWalk = "random-walk",
    Bae = "bae",
    BidirectionalBfs = "bidirectional-bfs",
    Focal = "focal",
    Ees = "ees",
    Ara = "ara",
    Bts = "bts",
    LssLrta = "lss-lrta",
);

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

/// Every name that [`AlgorithmKind`] reads, as a phrase.
pub fn algorithm_names() -> String {
    listed(AlgorithmKind::ALL)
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
const WITH_PATTERNS: &str = "pdb:1,2,3/4,5,6 (added), pdb-max:1,2,3/3,4,5 (maximum), \
    zpdb:1,2/3,4;1,3/2,4 (zero-aware; the greatest sum)";

/// Every form that [`HeuristicKind`] reads, as a phrase.
pub fn heuristic_names() -> String {
    format!("{}, {WITH_PATTERNS}", listed(&NAMED_HEURISTICS.map(|(_, name)| name)))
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
                    excerpt(tile)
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
                match place_of_name(&NAMED_HEURISTICS.map(|(_, name)| name), name, "a heuristic") {
                    Ok(place) => Ok(NAMED_HEURISTICS[place].0.clone()),
                    Err(error) => Err(Error::Name(format!("{error}, {WITH_PATTERNS}"))),
                }
            }
        }
    }
}

#[cfg(feature = "serde")]
taquin_text::serde_as_text!(AlgorithmKind, HeuristicKind);
