//! The learned score as a heuristic for any algorithm, and where its weights come from.

use std::sync::Arc;

use taquin_core::{Control, Cost, Estimate, Heuristic, StateSpace};
use taquin_moves::{BlankMove, SlidingPuzzle, Tiles};
use taquin_tables::store::{Spec, Table};
use taquin_tables::{Cache, TableError};

use crate::codes::NOWHERE;
use crate::grid::{self, Cell, Grid};
use crate::model::Model;
use crate::model::blocks::{PARTNERS, ROW, SURROUNDINGS, WeightLayout};
use crate::model::weights::Weights;
use crate::scramble::Scramble;
use crate::training;

/// A larger board's own weights would take too long to train, and it keeps the built-in ones.
const MOST_TRAINED_CELLS: usize = 100;

/// An estimate of the moves that a board needs, learned from what pairs of tiles cost each other.
///
/// It is not admissible, and it suits the usual four moves. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Learned {
    pub(crate) puzzle: SlidingPuzzle,
    pub(crate) model: Arc<Model>,
    goal_score: i32,
}

impl Learned {
    /// With the weights that ship with the crate, which serve every size and goal.
    pub fn built_in(puzzle: &SlidingPuzzle) -> Self {
        Self::new(puzzle, Model::shared(Weights::built_in(), puzzle.shape(), puzzle.goal().blank()))
    }

    /// With weights of the board's own, from `cache` or else trained, which takes some
    /// minutes. They depend only on the shape, the blank's home and `seed`. A board of over 100 cells
    /// gets the built-in ones.
    pub fn trained(
        puzzle: &SlidingPuzzle,
        seed: u64,
        cache: &Cache,
        control: &Control,
    ) -> Result<Self, TableError> {
        Self::trained_for(training::own_rounds(puzzle.shape()), puzzle, seed, cache, control)
    }

    /// [`trained`](Self::trained) for so many `rounds`.
    pub fn trained_for(
        rounds: usize,
        puzzle: &SlidingPuzzle,
        seed: u64,
        cache: &Cache,
        control: &Control,
    ) -> Result<Self, TableError> {
        Self::with_own_weights(rounds, puzzle, seed, &|spec| {
            let train = || training::train_own(puzzle, seed, rounds, &spec.name, control);
            cache.get(spec, control, train)
        })
    }

    /// The board's own weights if `cache` has them, or else the built-in ones.
    pub fn cached(puzzle: &SlidingPuzzle, seed: u64, cache: &Cache, control: &Control) -> Self {
        // It does not name the training, which a program that only solves then need not link.
        let load =
            |spec: &Spec| cache.without_building().get(spec, control, || Err(TableError::Missing));
        let own = Self::with_own_weights(training::own_rounds(puzzle.shape()), puzzle, seed, &load);
        own.unwrap_or_else(|_| Self::built_in(puzzle))
    }

    fn with_own_weights(
        rounds: usize,
        puzzle: &SlidingPuzzle,
        seed: u64,
        get: &dyn Fn(&Spec) -> Result<Arc<Table>, TableError>,
    ) -> Result<Self, TableError> {
        let shape = puzzle.shape();
        if shape.cells() > MOST_TRAINED_CELLS {
            return Ok(Self::built_in(puzzle));
        }
        let blank_home = puzzle.goal().blank();
        let (layout, places) = WeightLayout::own(shape, blank_home);
        let name =
            format!("{shape} learned pairs; blank at {blank_home}; seed {seed}; {rounds} rounds");
        let weights = Weights(get(&Spec { name, bytes: Some((layout.rows * ROW) as u64) })?);
        Ok(Self::new(puzzle, Model { weights, shape, blank_home, places }))
    }

    fn new(puzzle: &SlidingPuzzle, model: Model) -> Self {
        let goal = Grid::new(&Scramble::new(puzzle, puzzle.goal()));
        let goal_score = model.scorer().score(&goal);
        Self { puzzle: puzzle.clone(), model: Arc::new(model), goal_score }
    }

    fn estimate(&self, score: i32, is_goal: bool) -> Estimate<LearnedMemo> {
        let scale = i32::from(self.model.weights.all()[0]).max(1);
        let moves = ((score - self.goal_score + scale / 2) / scale).max(1);
        Estimate { cost: if is_goal { 0 } else { moves as Cost }, memo: LearnedMemo(score) }
    }

    fn cell(&self, number: usize) -> Cell {
        grid::cell_at(self.puzzle.shape().position(number))
    }

    fn home(&self, state: &impl Tiles, number: usize) -> Cell {
        self.cell(self.puzzle.home(state.tile(number)))
    }

    /// The part of the score that depends on the blank.
    fn passing(&self, state: &impl Tiles) -> i32 {
        let scorer = self.model.scorer();
        let blank = self.cell(state.blank());
        let around = SURROUNDINGS.iter().enumerate().map(|(nth, &(down, right))| {
            let number = self.puzzle.shape().offset(state.blank(), down as isize, right as isize);
            let code =
                number.map_or(NOWHERE, |it| grid::near_code(self.cell(it), self.home(state, it)));
            scorer.weight(scorer.around_index(blank, nth, code))
        });
        around.sum::<i32>() + scorer.single_weight(self.cell(self.puzzle.home(0)), blank)
    }
}

/// The exact score that [`Learned`] hands from a parent to its children.
#[derive(Clone, Copy, Debug)]
pub struct LearnedMemo(i32);

impl<T: Tiles> Heuristic<SlidingPuzzle<T>> for Learned {
    type Memo = LearnedMemo;

    fn evaluate(&self, puzzle: &SlidingPuzzle<T>, state: &T) -> Estimate<LearnedMemo> {
        let board = puzzle.board(state).filter(|board| board.shape() == self.puzzle.shape());
        let score =
            |board| self.model.scorer().score(&Grid::new(&Scramble::new(&self.puzzle, &board)));
        self.estimate(board.map_or(self.goal_score, score), puzzle.is_goal(state))
    }

    fn update(
        &self,
        puzzle: &SlidingPuzzle<T>,
        parent: &T,
        estimate: Estimate<LearnedMemo>,
        _: BlankMove,
        child: &T,
    ) -> Estimate<LearnedMemo> {
        if puzzle.shape() != self.puzzle.shape() {
            return self.evaluate(puzzle, child);
        }
        let scorer = self.model.scorer();
        let tile = self.home(parent, child.blank());
        let [from, to] = [child, parent].map(|state| self.cell(state.blank()));
        let mut score = estimate.memo.0 + self.passing(child) - self.passing(parent);
        score += scorer.single(tile, to) - scorer.single(tile, from);
        // A state does not say where a tile is, so its partners are found by a scan.
        for (number, cell) in grid::cells(puzzle.shape()).enumerate().filter(|&(_, it)| it != to) {
            let other = self.home(parent, number);
            if let Ok(nth) = PARTNERS.binary_search(&grid::displacement(other, tile)) {
                let code = grid::near_code(cell, other);
                let pair = |at| scorer.pair_index(tile, nth, grid::near_code(at, tile), code);
                score += scorer.weight(pair(to)) - scorer.weight(pair(from));
            }
        }
        self.estimate(score, puzzle.is_goal(child))
    }
}
