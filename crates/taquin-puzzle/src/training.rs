//! Training data for any puzzle.

use taquin_experiments::training::MoveCosts;

use crate::solvable::SolvablePuzzle;

impl MoveCosts for SolvablePuzzle {}
