//! The built-in heuristics, by name.

use std::fmt;
use std::str::FromStr;

use taquin_core::Error;
use taquin_text::markup::excerpt;
use taquin_text::{listed, place_of_name};

/// A built-in heuristic. It is written and read as the `taquin` command names it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HeuristicKind {
    /// For `auto` and `ida`: no table for an easy board, the small preset when it pays, and the
    /// large one if it is cached. For the others, linear conflict or, with diagonals, Manhattan.
    #[default]
    Auto,
    /// [`Hamming`](taquin_heuristics::Hamming).
    Hamming,
    /// [`Manhattan`](taquin_heuristics::Manhattan).
    Manhattan,
    /// [`LinearConflict`](taquin_heuristics::LinearConflict).
    LinearConflict,
    /// [`LinearConflict::pairs`](taquin_heuristics::LinearConflict::pairs), which is not admissible.
    LinearConflictPairs,
    /// [`WalkingDistance`](taquin_heuristics::WalkingDistance).
    WalkingDistance,
    /// [`Preset::Small`](taquin_heuristics::Preset::Small).
    PdbSmall,
    /// [`Preset::Large`](taquin_heuristics::Preset::Large).
    PdbLarge,
    /// [`Textbook::SevenEight`](taquin_heuristics::Textbook::SevenEight).
    PdbSevenEight,
    /// [`Textbook::FourSixes`](taquin_heuristics::Textbook::FourSixes).
    PdbFourSixes,
    /// The sum of [additive](taquin_heuristics::Pattern::additive) tables of these tiles.
    PdbSum(Vec<Vec<u16>>),
    /// The maximum of tables that [count every move](taquin_heuristics::Pattern::counting_all).
    PdbMax(Vec<Vec<u16>>),
    /// The greatest sum of zero-aware tables over these [`Partitions`](taquin_heuristics::Partitions).
    ZeroAware(Vec<Vec<Vec<u16>>>),
    /// [`Learned::trained`](taquin_large::Learned::trained), which is not admissible.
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

impl HeuristicKind {
    /// Every form that it reads, as a phrase.
    pub fn names() -> String {
        format!("{}, {WITH_PATTERNS}", listed(&NAMED_HEURISTICS.map(|(_, name)| name)))
    }

    /// Whether it is a published partition, whose mirror image is looked up by default.
    pub fn is_textbook(&self) -> bool {
        matches!(self, Self::PdbSevenEight | Self::PdbFourSixes)
    }

    /// Whether it lists its patterns, whose mirror image is looked up only if that is asked for.
    pub fn has_own_patterns(&self) -> bool {
        matches!(self, Self::PdbSum(_) | Self::PdbMax(_) | Self::ZeroAware(_))
    }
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
taquin_text::serde_as_text!(HeuristicKind);
