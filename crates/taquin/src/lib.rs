//! Optimal solvers for sliding-tile puzzles and Rubik's cube, on a search engine that takes any
//! puzzle.
//!
//! ```
//! let solution = taquin::solve(&"8 6 7/2 5 4/3 0 1".parse()?)?;
//! assert_eq!(solution.moves().len(), 31);
//! # Ok::<(), taquin::Error>(())
//! ```
//!
//! | to | use |
//! | --- | --- |
//! | solve many boards, with other goals, moves or limits | [`Solver`], [`Settings`], [`Control`] |
//! | make a game | [`SlidingPuzzle::try_apply`], [`Hints`], [`Solver::scramble_between`] |
//! | count slides as moves, give tiles costs, or repeat tiles | [`Settings`], [`Picture`], [`rules`] |
//! | solve a puzzle that is given by its moves | `puzzle` |
//! | write code for any solver | [`Solve`] |
//! | plug in a puzzle | [`StateSpace`], then any algorithm in [`search`] |
//! | give it lazy tables, a fallback, pauses and batches | [`solving`] |
//! | save a long search, or share it with other machines | [`solving::Checkpoint`], [`solving::Cluster`] |
//! | give it a pattern database | [`tables::Abstraction`], [`tables::DistanceTable`] |
//! | write a heuristic, and check it | [`Heuristic`], [`Audit`] |
//! | turn states into numbers, and train a heuristic | [`Encodable`], [`training`], [`Accuracy`] |
//! | search with a neural network | [`heuristics::Batched`], [`search::BatchAStar`] |
//! | write an algorithm | [`Algorithm`], [`search::Meter`] |
//! | compare heuristics and algorithms | [`compare`] |
//! | predict IDA*'s nodes from a heuristic's values | [`prediction`] |
//!
//! The features `threads` and `cache` are on by default. `cube`, `mpi`, `pathology`, `plots`,
//! `puzzle`, `serde` and `web` are not.
#![forbid(unsafe_code)]

pub use taquin_board::{
    Board, BoardError, Goal, Instance, Picture, ReadError, Reader, Shape, Suite,
};
pub use taquin_core::{
    Cancel, Control, Cost, Counters, DEAD_END, Encodable, Error, Estimate, EvaluationError,
    Evaluations, Heuristic, Packable, Predecessors, Progress, Random, Ranked, ReplayError,
    StateSpace, Stop, replay,
};
#[cfg(feature = "cube")]
#[doc(inline)]
pub use taquin_cube as cube;
#[cfg(feature = "plots")]
pub use taquin_experiments::Plot;
pub use taquin_experiments::{
    Accuracy, AccuracyRow, Audit, Counterexample, Findings, Format, compare, prediction, training,
};
pub use taquin_moves::{
    BlankMove, Letters, MoveError, MoveSet, NotationError, Packed16, Packed25, SlidingPuzzle,
    TileMove, Tiles, row_first,
};
#[cfg(feature = "pathology")]
#[doc(inline)]
pub use taquin_pathology as pathology;
#[cfg(feature = "puzzle")]
#[doc(inline)]
pub use taquin_puzzle as puzzle;
pub use taquin_search::{Algorithm, Contradiction, Iteration, Outcome, Solution, Status};
#[doc(inline)]
pub use taquin_solving as solving;
pub use taquin_solving::{AlgorithmKind, Solve, solve_with};
#[doc(inline)]
pub use taquin_tables as tables;
pub use taquin_tiles::{
    Answer, ArrangementGenetic, BuiltInHeuristic, GenerationReport, HeuristicKind, Hints, Level,
    Scramble, Settings, Solver, Solvers, solve, solve_all,
};

/// The algorithms, and what it takes to write one or to tune IDA*'s inner step.
pub mod search {
    pub use taquin_core::vector::Instructions;
    pub use taquin_core::{Automaton, Batch, Evaluated, Pruning};
    pub use taquin_core::{Expansion, GenericKernel, Horizon, Kernel, Meter, Sendable, prefetch};
    pub use taquin_search::*;
}

/// Variants of the rules for tiles: slides as moves, costs, and tiles that look alike.
pub mod rules {
    pub use taquin_heuristics::RuledHeuristic;
    pub use taquin_moves::{Costs, Layout, RuledPuzzle, Rules, Slide, SlideMetric};
}

/// The tile heuristics, and combinators for any puzzle.
pub mod heuristics {
    pub use taquin_core::{
        Additive, Admissible, BatchOutput, Batched, Batching, Blind, Child, Children, Consistent,
        HeuristicValue, Max, MaxOf, MoveValues, Shared, Sum, SumOf,
    };
    pub use taquin_heuristics::{
        Hamming, HeuristicError, LinearConflict, Manhattan, Partitions, Pattern, PatternDatabase,
        PatternHeuristic, Preset, PresetHeuristic, RuledHeuristic, Textbook, WalkingDistance,
        kernels,
    };
    pub use taquin_large::Learned;
}

/// Numberings of permutations, multiset permutations and subsets, for [`Ranked`].
///
/// Each is checked for overflow when it is made. After that, `rank` and `unrank` fail only on an argument that is
/// not in it. Those for inner loops say what they leave unchecked.
pub mod rank {
    pub use taquin_rank::{
        ColexSubsets, EvenPermutations, Items, MultisetDigits, MultisetTable, MyrvoldRuskey,
        Permutations, RankError, Subsets, group, inversions, is_even,
    };
}

/// Files of starts for any puzzle, in the encodings and with the delimiters that taquin takes, and text for messages.
pub mod text {
    pub use taquin_text::{Listed, ReadError, decode, instances, listed, markup};
}

/// Running work on the library's threads, or on fewer. Without the feature `threads`, all runs on the caller's.
pub mod parallel {
    pub use taquin_core::parallel::{Workers, core_count, isolated, lock, map, map_in_order};
}
