//! IDA* on the batch kernel, and over pattern databases in the fastest form that their size allows.

use taquin_board::Board;
use taquin_core::Control;
use taquin_core::vector::Instructions;
use taquin_heuristics::PatternHeuristic;
use taquin_heuristics::kernels::{
    BatchEvaluator, BatchKernel, DirectTables, IndexedPatterns, RankedSum, SumLookups,
};
use taquin_moves::{BlankMove, SlidingPuzzle};
use taquin_search::{IdaClassic, Outcome, ParallelIda};
use taquin_solving::{Running, solve_with};

/// Enough tables for a partition of four patterns and its mirror image.
const FEW: usize = 8;
const MANY: usize = 32;

pub(crate) fn batched<'a, S>(
    evaluator: S,
    board: &Board,
    ida: ParallelIda,
) -> Option<Running<'a, BlankMove>>
where
    S: BatchEvaluator<Memo: Send + Sync, Findings: Send> + Send + Sync + 'a,
{
    Some(Box::new(ida.begin_kernel(BatchKernel::new(evaluator, board, Instructions::best())?)))
}

/// Some tables, and their direct copy if they have one.
#[derive(Clone, Copy)]
pub(crate) struct Patterns<'a> {
    pub(crate) tables: &'a PatternHeuristic,
    pub(crate) direct: Option<&'a DirectTables>,
}

impl<'a> Patterns<'a> {
    /// `None` if no tuned kernel serves.
    #[inline]
    pub(crate) fn proof(self, board: &Board, ida: ParallelIda) -> Option<Running<'a, BlankMove>> {
        match self.direct {
            Some(direct) => self.batched_with(direct.sums(self.tables), board, ida),
            None => self.batched_with(RankedSum::all(self.tables)?, board, ida),
        }
    }

    fn batched_with<L>(
        self,
        sums: Vec<L>,
        board: &Board,
        ida: ParallelIda,
    ) -> Option<Running<'a, BlankMove>>
    where
        L: SumLookups<'a> + Send + Sync + 'a,
    {
        if self.tables.tables().count() <= FEW {
            batched(IndexedPatterns::<L, FEW>::new(self.tables, sums)?, board, ida)
        } else {
            batched(IndexedPatterns::<L, MANY>::new(self.tables, sums)?, board, ida)
        }
    }

    /// `None` if the indexes cannot be incremental.
    #[inline]
    pub(crate) fn classic(
        self,
        classic: &IdaClassic,
        puzzle: &SlidingPuzzle,
        board: &Board,
        control: &Control,
    ) -> Option<Outcome<BlankMove>> {
        Some(match self.direct {
            Some(direct) => {
                let indexed =
                    IndexedPatterns::<_, FEW>::new(self.tables, direct.sums(self.tables))?;
                solve_with(classic, puzzle, &indexed, board, control)
            }
            None => {
                let indexed =
                    IndexedPatterns::<_, FEW>::new(self.tables, RankedSum::all(self.tables)?)?;
                solve_with(classic, puzzle, &indexed, board, control)
            }
        })
    }
}
