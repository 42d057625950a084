//! Any built-in heuristic as one type, so that each algorithm is compiled once for them all.

use std::sync::Arc;

use taquin_core::{Control, Error, Estimate, Heuristic};
use taquin_heuristics::{
    Hamming, LinearConflict, Manhattan, Partitions, Pattern, PatternHeuristic, Preset,
    PresetHeuristic, RuledHeuristic, Textbook, WalkingDistance,
};
use taquin_large::Learned;
use taquin_moves::{BlankMove, Layout, RuledPuzzle, Slide, SlidingPuzzle, Tiles};
use taquin_tables::Cache;

use crate::kinds::HeuristicKind;
use crate::request::Request;

/// The heuristic of a [`Solver`](crate::Solver), for use with any algorithm. It is for the state space
/// that the solver searches: its variant if it has one, or else its plain puzzle. In the other it is 0.
#[derive(Clone, Debug)]
pub struct BuiltInHeuristic(pub(crate) Arc<Kind>);

/// What a [`BuiltInHeuristic`] hands from a parent to its children.
#[derive(Clone, Copy, Debug)]
pub struct BuiltInMemo(Memo);

macro_rules! kinds {
    ($($plain:ident($type:ty),)*) => {
        #[derive(Debug)]
        pub(crate) enum Kind {
            $($plain($type),)*
            Variant(RuledHeuristic),
        }

        #[derive(Clone, Copy, Debug)]
        enum Memo {
            $($plain(<$type as Heuristic<SlidingPuzzle>>::Memo),)*
            None,
        }

        impl<T: Tiles> Heuristic<SlidingPuzzle<T>> for BuiltInHeuristic {
            type Memo = BuiltInMemo;

            fn evaluate(&self, puzzle: &SlidingPuzzle<T>, state: &T) -> Estimate<BuiltInMemo> {
                match &*self.0 {
                    $(Kind::$plain(inner) => {
                        let Estimate { cost, memo } = inner.evaluate(puzzle, state);
                        Estimate { cost, memo: BuiltInMemo(Memo::$plain(memo)) }
                    })*
                    Kind::Variant(_) => Estimate { cost: 0, memo: BuiltInMemo(Memo::None) },
                }
            }

            #[inline]
            fn update(&self, puzzle: &SlidingPuzzle<T>, parent: &T, Estimate { cost, memo }: Estimate<BuiltInMemo>, mv: BlankMove, child: &T) -> Estimate<BuiltInMemo> {
                match (&*self.0, memo.0) {
                    $((Kind::$plain(inner), Memo::$plain(memo)) => {
                        let Estimate { cost, memo } = inner.update(puzzle, parent, Estimate { cost, memo }, mv, child);
                        Estimate { cost, memo: BuiltInMemo(Memo::$plain(memo)) }
                    })*
                    _ => self.evaluate(puzzle, child),
                }
            }

            #[inline]
            fn prefetch(&self, puzzle: &SlidingPuzzle<T>, parent: &T, mv: BlankMove, child: &T) {
                match &*self.0 { $(Kind::$plain(inner) => inner.prefetch(puzzle, parent, mv, child),)* _ => {} }
            }

            fn is_admissible(&self, puzzle: &SlidingPuzzle<T>) -> bool {
                match &*self.0 { $(Kind::$plain(inner) => inner.is_admissible(puzzle),)* _ => false }
            }

            fn is_consistent(&self, puzzle: &SlidingPuzzle<T>) -> bool {
                match &*self.0 { $(Kind::$plain(inner) => inner.is_consistent(puzzle),)* _ => false }
            }
        }
    };
}

kinds! {
    Hamming(Hamming),
    Manhattan(Manhattan),
    LinearConflict(LinearConflict),
    Walking(WalkingDistance),
    Patterns(PatternHeuristic),
    Preset(PresetHeuristic),
    Learned(Learned),
}

impl Heuristic<RuledPuzzle> for BuiltInHeuristic {
    type Memo = ();

    fn evaluate(&self, puzzle: &RuledPuzzle, layout: &Layout) -> Estimate {
        self.of_variant().map_or(0.into(), |inner| inner.evaluate(puzzle, layout))
    }

    #[inline]
    fn update(
        &self,
        puzzle: &RuledPuzzle,
        parent: &Layout,
        estimate: Estimate,
        slide: Slide,
        child: &Layout,
    ) -> Estimate {
        self.of_variant().map_or(estimate, |it| it.update(puzzle, parent, estimate, slide, child))
    }

    fn is_admissible(&self, puzzle: &RuledPuzzle) -> bool {
        self.of_variant().is_some_and(|inner| inner.is_admissible(puzzle))
    }

    fn is_consistent(&self, puzzle: &RuledPuzzle) -> bool {
        self.of_variant().is_some_and(|inner| inner.is_consistent(puzzle))
    }
}

impl From<Kind> for BuiltInHeuristic {
    fn from(kind: Kind) -> Self {
        Self(Arc::new(kind))
    }
}

impl BuiltInHeuristic {
    #[inline]
    pub(crate) fn of_variant(&self) -> Option<&RuledHeuristic> {
        if let Kind::Variant(inner) = &*self.0 { Some(inner) } else { None }
    }

    /// Linear conflict or, where diagonal moves rule that out, Manhattan distance.
    pub(crate) fn without_tables(puzzle: &SlidingPuzzle) -> Self {
        let conflict = LinearConflict::new(puzzle).map(Kind::LinearConflict);
        conflict.unwrap_or_else(|_| Kind::Manhattan(Manhattan::new(puzzle))).into()
    }

    /// The one that `request` names, with whatever tables it needs. `auto` stands for the best with none.
    #[inline]
    pub(crate) fn plain(
        request: &Request,
        puzzle: &SlidingPuzzle,
        cache: &Cache,
        control: &Control,
    ) -> Result<Self, Error> {
        let is_reflected = request.is_reflected();
        let tables = |patterns| {
            let plain = PatternHeuristic::new(patterns, cache, control)?;
            if is_reflected { plain.reflected() } else { Ok(plain) }.map(Kind::Patterns)
        };
        let own = |parts: &[Vec<u16>], pattern: fn(&SlidingPuzzle, &[u16]) -> _| {
            tables(parts.iter().map(|tiles| pattern(puzzle, tiles)).collect::<Result<_, _>>()?)
        };
        let preset =
            |preset| PresetHeuristic::new(puzzle, preset, cache, control).map(Kind::Preset);
        if is_reflected && request.heuristic.has_own_patterns() {
            PatternHeuristic::check_reflection(puzzle)?;
        }
        Ok(Self::from(match &request.heuristic {
            HeuristicKind::Auto => return Ok(Self::without_tables(puzzle)),
            HeuristicKind::Hamming => Kind::Hamming(Hamming),
            HeuristicKind::Manhattan => Kind::Manhattan(Manhattan::new(puzzle)),
            HeuristicKind::LinearConflict => Kind::LinearConflict(LinearConflict::new(puzzle)?),
            HeuristicKind::LinearConflictPairs => {
                Kind::LinearConflict(LinearConflict::pairs(puzzle)?)
            }
            HeuristicKind::WalkingDistance => {
                Kind::Walking(WalkingDistance::build(puzzle, control)?)
            }
            HeuristicKind::PdbSmall => preset(Preset::Small)?,
            HeuristicKind::PdbLarge => preset(Preset::Large)?,
            HeuristicKind::PdbSevenEight => tables(Textbook::SevenEight.patterns(puzzle)?)?,
            HeuristicKind::PdbFourSixes => tables(Textbook::FourSixes.patterns(puzzle)?)?,
            HeuristicKind::PdbSum(parts) => own(parts, Pattern::additive)?,
            HeuristicKind::PdbMax(parts) => own(parts, Pattern::counting_all)?,
            HeuristicKind::ZeroAware(partitions) => {
                let plain = Partitions::new(puzzle, partitions)?;
                let all = if is_reflected { plain.reflected()? } else { plain };
                Kind::Preset(PresetHeuristic::of_partitions(&all, cache, control)?)
            }
            HeuristicKind::Learned => {
                Kind::Learned(Learned::trained(puzzle, request.method.seed, cache, control)?)
            }
        }))
    }

    /// The same for a variant of the rules.
    #[inline]
    pub(crate) fn variant(
        request: &Request,
        puzzle: &RuledPuzzle,
        cache: &Cache,
        control: &Control,
    ) -> Result<Self, Error> {
        let tables =
            |partitions: &[_]| RuledHeuristic::of_partitions(puzzle, partitions, cache, control);
        Ok(Self::from(Kind::Variant(match &request.heuristic {
            HeuristicKind::Hamming => RuledHeuristic::hamming(puzzle),
            HeuristicKind::Manhattan => RuledHeuristic::manhattan(puzzle),
            HeuristicKind::LinearConflict => RuledHeuristic::linear_conflict(puzzle)?,
            HeuristicKind::PdbSmall => RuledHeuristic::small_tables(puzzle, cache, control)?,
            HeuristicKind::PdbLarge => RuledHeuristic::large_tables(puzzle, cache, control)?,
            HeuristicKind::PdbSum(patterns) => tables(std::slice::from_ref(patterns))?,
            HeuristicKind::PdbMax(patterns) => {
                tables(&Vec::from_iter(patterns.iter().map(|it| vec![it.clone()])))?
            }
            HeuristicKind::ZeroAware(partitions) => tables(partitions)?,
            // `auto`. The solver has refused the others.
            _ => RuledHeuristic::linear_conflict(puzzle)
                .unwrap_or_else(|_| RuledHeuristic::manhattan(puzzle)),
        })))
    }
}
