//! IDA* over a batch evaluator.

use std::cmp::Ordering;
use std::ops::Range;

use taquin_board::Board;
use taquin_core::vector::{Instructions, Vectors};
use taquin_core::{
    AutomatonState, Cost, Expansion, Horizon, Kernel, prefetch, sort_by_swaps, with_vectors,
};
use taquin_moves::{BlankMove, Duplicates};

use super::board::ByteBoard;
use super::evaluator::BatchEvaluator;
use super::lister::StepLister;
use super::node::{Layer, Node};
use super::steps::{ByChild, Steps};
use crate::automata::Automata;
use crate::bounds::next_bound;
use crate::layers::{equal_parts, keep_goals, room};

/// The kernel for an evaluator's heuristic, from one board of up to 25 cells.
#[derive(Debug)]
pub struct BatchKernel<E: BatchEvaluator> {
    evaluator: E,
    lister: StepLister,
    automata: Automata,
    start: Node,
    start_memos: Vec<E::Memo>,
    estimate: Cost,
    goal: ByteBoard,
    /// Without diagonal moves, every solution's length has the parity of this.
    blank_distance: Option<Cost>,
    instructions: Instructions,
    /// Whether it runs from the true goal to the true start.
    is_reversed: bool,
}

/// One thread's batch of children.
#[derive(Debug, Default)]
pub struct Scratch<Findings> {
    steps: Steps,
    /// By parent.
    states: ByChild<AutomatonState>,
    findings: Findings,
}

impl<E: BatchEvaluator> BatchKernel<E> {
    /// The kernel, if the board is small and known to be solvable.
    pub fn new(evaluator: E, start: &Board, instructions: Instructions) -> Option<Self> {
        Self::pruning_up_to(usize::MAX, evaluator, start, instructions)
    }

    /// As [`new`](Self::new), but it prunes only duplicates of up to `length` moves, whose automaton is
    /// quicker to build.
    pub fn pruning_up_to(
        length: usize,
        evaluator: E,
        start: &Board,
        instructions: Instructions,
    ) -> Option<Self> {
        let automata = Automata::new(Duplicates::new(evaluator.rules())?.up_to(length));
        Self::with_automata(evaluator, start, automata, instructions)
    }

    pub(crate) fn with_automata(
        mut evaluator: E,
        start: &Board,
        automata: Automata,
        instructions: Instructions,
    ) -> Option<Self> {
        evaluator.rules().is_solvable(start).filter(|&solvable| solvable)?;
        let (estimate, start_memos) = evaluator.start(start)?;
        let rules = evaluator.rules();
        let blank_distance = rules.shape().distance(start.blank(), rules.home(0)) as Cost;
        Some(Self {
            lister: StepLister::new(rules),
            automata,
            start: Node {
                board: ByteBoard::new(start),
                parent: 0,
                transition: start.blank() as u32,
            },
            start_memos,
            estimate,
            goal: ByteBoard::new(rules.goal()),
            blank_distance: Some(blank_distance).filter(|_| !rules.move_set().has_diagonals()),
            instructions,
            is_reversed: false,
            evaluator,
        })
    }

    /// If the search runs from the true goal, its solutions are turned round.
    pub(crate) fn reversed_if(self, is_reversed: bool) -> Self {
        Self { is_reversed, ..self }
    }

    /// The least length above `bound` that a solution may have. There is one, so it need not be
    /// known whether anything was cut off.
    fn next_bound(&self, bound: Cost) -> Cost {
        match self.blank_distance {
            Some(distance) => next_bound(bound, self.estimate + (self.estimate ^ distance) % 2),
            None => bound.saturating_add(1).max(self.estimate),
        }
    }

    /// Expands a `part` of a batch into `layer`, after the `so_far.kept` nodes that it has, and adds
    /// to the counts.
    #[inline(always)]
    fn expand_part(
        &self,
        vectors: impl Vectors,
        (parents, part): (&Layer<E::Memo>, Range<usize>),
        horizon: Horizon,
        layer: &mut Layer<E::Memo>,
        so_far: &mut Expansion,
        Scratch { steps, states, findings }: &mut Scratch<E::Findings>,
    ) {
        let in_memos = |nodes: Range<usize>| {
            nodes.start * self.evaluator.memos()..nodes.end * self.evaluator.memos()
        };
        let (nodes, memos) = (&parents.nodes[part.clone()], &parents.memos[in_memos(part.clone())]);
        let automaton = self.automata.under(horizon);
        self.lister.list(vectors, nodes, automaton, states, steps);
        so_far.generated += steps.len() as u64;

        self.evaluator.evaluate(vectors, memos, steps, horizon, findings);

        let places = so_far.kept..so_far.kept + steps.len();
        so_far.kept = places.end;
        let made = room(&mut layer.memos, in_memos(places.clone()), self.start_memos[0]);
        self.evaluator.update(memos, steps, findings, made);
        for (step, node) in steps.all().iter().zip(room(&mut layer.nodes, places, self.start)) {
            let transition = states[step.parent() as u8].transition(step.mv());
            prefetch(automaton.as_ptr().wrapping_add(transition as usize));
            *node = Node {
                parent: (part.start + step.parent()) as u32,
                transition,
                ..nodes[step.parent()]
            };
            step.make(&mut node.board);
        }
    }
}

impl<E: BatchEvaluator> Kernel for BatchKernel<E> {
    type Move = BlankMove;
    type Layer = Layer<E::Memo>;
    type Scratch = Box<Scratch<E::Findings>>;

    fn plant(&self, bound: Cost, layer: &mut Self::Layer) -> Expansion {
        room(&mut layer.nodes, 0..1, self.start)[0] = self.start;
        room(&mut layer.memos, 0..self.start_memos.len(), self.start_memos[0])
            .copy_from_slice(&self.start_memos);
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
        for part in equal_parts(batch, self.lister.most_parents(E::MOST_CHILDREN)) {
            let (children, made, scratch) = (&mut *children, &mut made, &mut **scratch);
            with_vectors!(self.instructions, |vectors| {
                self.expand_part(vectors, (parents, part), horizon, children, made, scratch);
            });
        }
        match (horizon.depth as Cost).cmp(&horizon.bound) {
            Ordering::Less => {}
            Ordering::Equal => {
                keep_goals(&mut children.nodes, &mut made, |it| it.board.is_arranged_as(&self.goal))
            }
            // The first bound is 0, and a start whose estimate is 0 too is expanded under it.
            Ordering::Greater => made.kept = 0,
        }
        made
    }

    fn parent(&self, layer: &Self::Layer, index: usize) -> usize {
        layer.nodes[index].parent as usize
    }

    fn solution(&self, path: &[(&Self::Layer, usize)]) -> (Vec<BlankMove>, Cost) {
        let last_move =
            |&(layer, index): &(&Self::Layer, usize)| layer.nodes[index].board.last_move();
        let mut moves =
            Vec::from_iter(path[1..].iter().map(|node| BlankMove::ALL[last_move(node)]));
        if self.is_reversed {
            moves.reverse();
            moves.iter_mut().for_each(|mv| *mv = mv.opposite());
        }
        (moves, path.len() as Cost - 1)
    }

    fn is_admissible(&self) -> bool {
        true
    }

    fn node_bytes(&self) -> usize {
        size_of::<Node>() + size_of_val(&self.start_memos[..])
    }

    fn step_name(&self, _: &Self::Layer, children: &Self::Layer, index: usize) -> Option<u32> {
        Some(children.nodes[index].board.last_move() as u32)
    }

    fn batch_size(&self) -> usize {
        510
    }

    fn wants_dives(&self) -> bool {
        true
    }

    fn wants_order(&self) -> bool {
        true
    }

    fn order(&self, Layer { nodes, memos }: &mut Self::Layer, count: usize, batch: usize) {
        let each = self.evaluator.memos();
        let keys = memos.chunks_exact(each).take(count).map(|it| self.evaluator.distance(it));
        sort_by_swaps(keys.collect(), batch, &mut |one, other| {
            nodes.swap(one, other);
            let (before, after) = memos.split_at_mut(one.max(other) * each);
            before[one.min(other) * each..][..each].swap_with_slice(&mut after[..each]);
        });
    }
}
