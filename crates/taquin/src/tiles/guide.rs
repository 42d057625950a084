//! Any built-in heuristic as one type, so that each algorithm is compiled once for them all.

use std::sync::Arc;

use taquin_core::{Control, Error, Estimate, Heuristic};
use taquin_heuristics::kernels::{check_reflection, walking_distance};
use taquin_heuristics::{
    Hamming, LinearConflict, Manhattan, Partitions, Pattern, PatternHeuristic, Preset,
    PresetHeuristic, Textbook, WalkingDistance,
};
use taquin_large::Learned;
use taquin_moves::{BlankMove, SlidingPuzzle, Tiles};

use super::options::has_own_patterns;
use super::{HeuristicKind, Settings};

macro_rules! guides {
    ($($variant:ident($kind:ty),)*) => {
        #[derive(Debug)]
        pub(super) enum Guide {
            $($variant($kind),)*
        }

        #[derive(Clone, Copy, Debug)]
        pub(super) enum Memo {
            $($variant(<$kind as Heuristic<SlidingPuzzle>>::Memo),)*
        }

        impl<T: Tiles> Heuristic<SlidingPuzzle<T>> for Guide {
            type Memo = Memo;

            fn evaluate(&self, puzzle: &SlidingPuzzle<T>, state: &T) -> Estimate<Memo> {
                match self {
                    $(Self::$variant(inner) => {
                        let Estimate { cost, memo } = inner.evaluate(puzzle, state);
                        Estimate { cost, memo: Memo::$variant(memo) }
                    })*
                }
            }

            #[inline]
            fn update(&self, puzzle: &SlidingPuzzle<T>, parent: &T, Estimate { cost, memo }: Estimate<Memo>, mv: BlankMove, child: &T) -> Estimate<Memo> {
                match (self, memo) {
                    $((Self::$variant(inner), Memo::$variant(memo)) => {
                        let Estimate { cost, memo } = inner.update(puzzle, parent, Estimate { cost, memo }, mv, child);
                        Estimate { cost, memo: Memo::$variant(memo) }
                    })*
                    _ => self.evaluate(puzzle, child),
                }
            }

            #[inline]
            fn prefetch(&self, puzzle: &SlidingPuzzle<T>, parent: &T, mv: BlankMove, child: &T) {
                match self { $(Self::$variant(inner) => inner.prefetch(puzzle, parent, mv, child),)* }
            }

            fn is_admissible(&self, puzzle: &SlidingPuzzle<T>) -> bool {
                match self { $(Self::$variant(inner) => inner.is_admissible(puzzle),)* }
            }

            fn is_consistent(&self, puzzle: &SlidingPuzzle<T>) -> bool {
                match self { $(Self::$variant(inner) => inner.is_consistent(puzzle),)* }
            }
        }
    };
}

guides! {
    Hamming(Hamming),
    Manhattan(Manhattan),
    LinearConflict(LinearConflict),
    Walking(WalkingDistance),
    Patterns(PatternHeuristic),
    Preset(PresetHeuristic),
    Learned(Learned),
}

impl Guide {
    /// Linear conflict or, where diagonal moves rule that out, Manhattan distance.
    pub(super) fn without_tables(puzzle: &SlidingPuzzle) -> Self {
        let conflict = LinearConflict::new(puzzle).map(Self::LinearConflict);
        conflict.unwrap_or_else(|_| Self::Manhattan(Manhattan::new(puzzle)))
    }

    /// Builds or loads whatever tables `kind` needs. `auto` stands for the best with none.
    pub(super) fn new(
        kind: &HeuristicKind,
        puzzle: &SlidingPuzzle,
        settings: &Settings,
        control: &Control,
    ) -> Result<Self, Error> {
        let tables = |patterns, is_reflected| {
            let plain = PatternHeuristic::new(patterns, &settings.cache, control)?;
            if is_reflected { plain.reflected() } else { Ok(plain) }
        };
        let own = |parts: &[Vec<u16>], pattern: fn(&SlidingPuzzle, &[u16]) -> _| {
            let patterns = parts.iter().map(|tiles| pattern(puzzle, tiles));
            tables(patterns.collect::<Result<_, _>>()?, settings.reflected_patterns)
        };
        let textbook = |book: Textbook| tables(book.patterns(puzzle)?, settings.reflection);
        let preset = |preset| PresetHeuristic::new(puzzle, preset, &settings.cache, control);
        if settings.reflected_patterns && has_own_patterns(kind) {
            check_reflection(puzzle)?;
        }
        Ok(match kind {
            HeuristicKind::Auto => Self::without_tables(puzzle),
            HeuristicKind::LinearConflict => Self::LinearConflict(LinearConflict::new(puzzle)?),
            HeuristicKind::Learned if !puzzle.move_set().has_usual() => {
                return Err(Error::Conflict(format!("{kind} needs the moves U,D,L,R")));
            }
            HeuristicKind::Learned => {
                Self::Learned(Learned::trained(puzzle, settings.seed, &settings.cache, control)?)
            }
            HeuristicKind::Hamming => Self::Hamming(Hamming),
            HeuristicKind::Manhattan => Self::Manhattan(Manhattan::new(puzzle)),
            HeuristicKind::LinearConflictPairs => {
                Self::LinearConflict(LinearConflict::pairs(puzzle)?)
            }
            HeuristicKind::WalkingDistance => Self::Walking(walking_distance(puzzle, control)?),
            HeuristicKind::PdbSmall => Self::Preset(preset(Preset::Small)?),
            HeuristicKind::PdbLarge => Self::Preset(preset(Preset::Large)?),
            HeuristicKind::PdbSevenEight => Self::Patterns(textbook(Textbook::SevenEight)?),
            HeuristicKind::PdbFourSixes => Self::Patterns(textbook(Textbook::FourSixes)?),
            HeuristicKind::PdbSum(parts) => Self::Patterns(own(parts, Pattern::additive)?),
            HeuristicKind::PdbMax(parts) => Self::Patterns(own(parts, Pattern::counting_all)?),
            HeuristicKind::ZeroAware(partitions) => {
                let plain = Partitions::new(puzzle, partitions)?;
                let all = if settings.reflected_patterns { plain.reflected()? } else { plain };
                Self::Preset(PresetHeuristic::of_partitions(&all, &settings.cache, control)?)
            }
        })
    }
}

/// The heuristic of a [`Solver`](super::Solver), for use with any algorithm.
#[derive(Clone, Debug)]
pub struct BuiltInHeuristic(pub(super) Arc<Guide>);

/// What a [`BuiltInHeuristic`] hands from a parent to its children.
#[derive(Clone, Copy, Debug)]
pub struct Carried(Memo);

fn carried(Estimate { cost, memo }: Estimate<Memo>) -> Estimate<Carried> {
    Estimate { cost, memo: Carried(memo) }
}

impl<T: Tiles> Heuristic<SlidingPuzzle<T>> for BuiltInHeuristic {
    type Memo = Carried;

    fn evaluate(&self, puzzle: &SlidingPuzzle<T>, state: &T) -> Estimate<Carried> {
        carried(self.0.evaluate(puzzle, state))
    }

    #[inline]
    fn update(
        &self,
        puzzle: &SlidingPuzzle<T>,
        parent: &T,
        Estimate { cost, memo }: Estimate<Carried>,
        mv: BlankMove,
        child: &T,
    ) -> Estimate<Carried> {
        carried(self.0.update(puzzle, parent, Estimate { cost, memo: memo.0 }, mv, child))
    }

    #[inline]
    fn prefetch(&self, puzzle: &SlidingPuzzle<T>, parent: &T, mv: BlankMove, child: &T) {
        self.0.prefetch(puzzle, parent, mv, child);
    }

    fn is_admissible(&self, puzzle: &SlidingPuzzle<T>) -> bool {
        self.0.is_admissible(puzzle)
    }

    fn is_consistent(&self, puzzle: &SlidingPuzzle<T>) -> bool {
        self.0.is_consistent(puzzle)
    }
}
