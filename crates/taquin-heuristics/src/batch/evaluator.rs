//! A heuristic, as the kernel sees it.

use std::fmt::Debug;

use taquin_board::Board;
use taquin_core::Cost;
use taquin_moves::SlidingPuzzle;

use super::steps::{Step, Steps};
use crate::byte_board::ByteBoard;

/// A child that was kept.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct Node<Memo> {
    pub(super) board: ByteBoard,
    pub(crate) memo: Memo,
    /// Its index in the layer above.
    pub(super) parent: u32,
}

/// An admissible heuristic that evaluates a batch of children without making them.
///
/// The kernel's loops are compiled for each instruction set, so `evaluate` and `update` should be
/// `#[inline(always)]`.
pub trait BatchEvaluator {
    /// What a node carries besides its board.
    type Memo: Copy + Debug;
    /// What `evaluate` leaves for `update`.
    type Findings: Default + Debug;

    /// The rules that it was built for.
    fn rules(&self) -> &SlidingPuzzle;

    /// The estimate and the memo of a solvable board.
    fn start(&self, board: &Board) -> (Cost, Self::Memo);

    /// Keeps the steps that lead to an estimate of at most `moves_left`.
    fn evaluate(
        &self,
        parents: &[Node<Self::Memo>],
        steps: &mut Steps,
        moves_left: u32,
        findings: &mut Self::Findings,
    );

    /// Turns a copy of a parent's memo into that of a child that was kept.
    fn update(&self, memo: &mut Self::Memo, child: u8, step: &Step, findings: &Self::Findings);
}
