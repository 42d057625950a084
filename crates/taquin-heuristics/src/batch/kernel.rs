//! IDA* over a batch evaluator.

use std::cmp::Ordering;
use std::ops::Range;

use taquin_board::Board;
use taquin_core::vector::Instructions;
use taquin_core::{Cost, Expansion, Horizon, Kernel};
use taquin_moves::BlankMove;

use super::evaluator::{BatchEvaluator, Node};
use super::steps::{StepLister, Steps};
use crate::blocks::MOST_CELLS;
use crate::bounds::next_bound;
use crate::byte_board::ByteBoard;
use crate::layers::{equal_parts, keep_goals, room};

/// The kernel for an evaluator's heuristic, from one board of up to 25 cells.
#[derive(Debug)]
pub struct BatchKernel<E: BatchEvaluator> {
    evaluator: E,
    lister: StepLister,
    start: Node<E::Memo>,
    estimate: Cost,
    goal: ByteBoard,
    /// Without diagonal moves, every solution's length has the parity of this.
    blank_distance: Option<Cost>,
    instructions: Instructions,
}

impl<E: BatchEvaluator> BatchKernel<E> {
    /// The kernel, if the board is small and known to be solvable.
    pub fn new(evaluator: E, start: &Board, instructions: Instructions) -> Option<Self> {
        let rules = evaluator.rules();
        if rules.shape().cells() > MOST_CELLS || !rules.is_solvable(start)? {
            return None;
        }
        let (estimate, memo) = evaluator.start(start);
        let blank_distance = rules.shape().distance(start.blank(), rules.home(0)) as Cost;
        Some(Self {
            lister: StepLister::new(rules),
            start: Node { board: ByteBoard::new(start), memo, parent: 0 },
            estimate,
            goal: ByteBoard::new(rules.goal()),
            blank_distance: Some(blank_distance).filter(|_| !rules.move_set().has_diagonals()),
            instructions,
            evaluator,
        })
    }

    /// The least length above `bound` that a solution may have. There is one, so it need not be
    /// known whether anything was cut off.
    fn next_bound(&self, bound: Cost) -> Cost {
        match self.blank_distance {
            Some(distance) => next_bound(bound, self.estimate + (self.estimate ^ distance) % 2),
            None => bound.saturating_add(1).max(self.estimate),
        }
    }

    /// Expands a part of a batch into `layer`, after the `so_far.kept` nodes that it has, and adds
    /// to the counts.
    #[inline(always)]
    fn expand_part(
        &self,
        parents: &[Node<E::Memo>],
        first_parent: usize,
        horizon: Horizon,
        layer: &mut Vec<Node<E::Memo>>,
        so_far: &mut Expansion,
        (steps, findings): &mut (Steps, E::Findings),
    ) {
        self.lister.list(parents.iter().map(|node| &node.board), horizon.depth == 1, steps);
        so_far.generated += steps.iter().len() as u64;

        let moves_left = horizon.bound.saturating_sub(horizon.depth as Cost);
        self.evaluator.evaluate(parents, steps, moves_left.min(u32::MAX.into()) as u32, findings);

        let places = so_far.kept..so_far.kept + steps.iter().len();
        so_far.kept = places.end;
        for ((child, step), node) in steps.iter().zip(room(layer, places, self.start)) {
            *node = parents[step.parent()];
            node.parent = (first_parent + step.parent()) as u32;
            node.board.slide(step.tile(), step.from(), step.to(), step.mv());
            self.evaluator.update(&mut node.memo, child, step, findings);
        }
    }
}

impl<E: BatchEvaluator> Kernel for BatchKernel<E> {
    type Move = BlankMove;
    type Layer = Vec<Node<E::Memo>>;
    /// One thread's batch of children.
    type Scratch = Box<(Steps, E::Findings)>;

    fn plant(&self, bound: Cost, layer: &mut Self::Layer) -> Expansion {
        *layer = vec![self.start];
        let kept = usize::from(self.estimate <= bound);
        let goals = usize::from(self.start.board.is_arranged_as(&self.goal));
        Expansion::new(kept, goals, 0, self.next_bound(bound))
    }

    fn expand(
        &self,
        parents: &Self::Layer,
        batch: Range<usize>,
        horizon: Horizon,
        children: &mut Self::Layer,
        scratch: &mut Self::Scratch,
    ) -> Expansion {
        let mut made = Expansion::new(0, 0, 0, self.next_bound(horizon.bound));
        for part in equal_parts(batch, self.lister.most_parents()) {
            let first = part.start;
            self.instructions.run(
                #[inline(always)]
                || self.expand_part(&parents[part], first, horizon, children, &mut made, scratch),
            );
        }
        match (horizon.depth as Cost).cmp(&horizon.bound) {
            Ordering::Less => {}
            Ordering::Equal => {
                keep_goals(children, &mut made, |it| it.board.is_arranged_as(&self.goal))
            }
            // The first bound is 0, and a start whose estimate is 0 too is expanded under it.
            Ordering::Greater => made.kept = 0,
        }
        made
    }

    fn parent(&self, layer: &Self::Layer, index: usize) -> usize {
        layer[index].parent as usize
    }

    fn solution(&self, path: &[(&Self::Layer, usize)]) -> (Vec<BlankMove>, Cost) {
        let moves =
            path[1..].iter().map(|&(layer, index)| BlankMove::ALL[layer[index].board.last_move()]);
        (moves.collect(), path.len() as Cost - 1)
    }

    fn is_admissible(&self) -> bool {
        true
    }

    fn node_bytes(&self) -> usize {
        size_of_val(&self.start)
    }

    fn step_name(&self, _: &Self::Layer, children: &Self::Layer, index: usize) -> Option<u32> {
        Some(children[index].board.last_move() as u32)
    }

    fn batch_size(&self) -> usize {
        340
    }
}
