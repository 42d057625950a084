//! IDA* over several partitions of bit tables.
//!
//! An expansion takes up to 64 parents at a time through four functions:
//!
//! 1. `list_children` notes each move that the automaton allows, without making it.
//! 2. `evaluate` drops, for each stage in turn, the children that it puts beyond the bound.
//! 3. `write_nodes` makes the boards of those that are left.
//! 4. `write_states` gives each its parent's pattern states, with one changed in each stage.

use std::ops::Range;

use taquin_board::Board;
use taquin_core::vector::Instructions;
use taquin_core::{Cost, Expansion, Horizon, Kernel, prefetch};
use taquin_moves::{BlankMove, SlidingPuzzle};

use super::automaton::{REJECTED, Transitions, transitions};
use super::children::{
    Children, Column, MOST_CHILDREN, MOST_PARENTS, PatternState, STAGES_PER_ROUND, StageState, Step,
};
use super::heuristic::PresetHeuristic;
use super::scalar::{Pending, ScalarEvaluator};
use super::sums::{self, BoundOffset, FValues, SUMS};
use crate::blocks::CELL_SLOTS;
use crate::bounds::next_bound;
use crate::byte_board::ByteBoard;
use crate::layers::{equal_parts, keep_goals, room};

#[cfg(target_arch = "x86_64")]
use super::vector::{VectorEvaluator, Workspace};

#[derive(Clone, Copy, Debug)]
struct Node {
    f_values: FValues,
    automaton_state: u32,
    parent: u32,
    board: ByteBoard,
}

/// The nodes of one depth.
#[derive(Debug, Default)]
pub struct Layer {
    nodes: Vec<Node>,
    /// By stage and then by node, so that an evaluator reads only its own.
    states: Vec<Vec<StageState>>,
}

/// One thread's batch of children.
#[derive(Debug, Default)]
pub struct Batch<'a> {
    children: Children,
    /// The children as each round but the last left them.
    earlier_rounds: Vec<Children>,
    #[cfg(target_arch = "x86_64")]
    workspace: Workspace,
    pending: Pending<'a>,
}

impl Batch<'_> {
    /// Puts aside what the round before has found, so that its places can be used again.
    fn begin_round(&mut self, round: usize) {
        self.earlier_rounds.resize_with(self.earlier_rounds.len().max(round), Children::default);
        self.earlier_rounds[round - 1].clone_from(&self.children);
        self.children.steps.iter_mut().for_each(|step| *step = step.without_places());
    }
}

/// The kernel for a [`PresetHeuristic`], from one board.
#[derive(Debug)]
pub struct PresetKernel<'a> {
    evaluators: Vec<ScalarEvaluator<'a>>,
    /// Empty unless the processor can run them.
    #[cfg(target_arch = "x86_64")]
    vector_evaluators: Vec<VectorEvaluator<'a>>,
    transitions: &'a [Transitions],
    /// By the blank's cell and the move, a step that lacks only its tile and its parent.
    steps: [[Step; 4]; CELL_SLOTS],
    start: Node,
    start_states: Vec<StageState>,
    goal: ByteBoard,
    estimate: Cost,
    instructions: Instructions,
    /// Whether it runs from the true goal to the true start.
    is_reversed: bool,
}

/// The state of each pattern on `board`, and the sums of their values.
fn look_up(heuristic: &PresetHeuristic, board: &Board) -> Option<(Vec<StageState>, [u16; SUMS])> {
    let mut states = vec![StageState::default(); heuristic.stages.len()];
    let mut values = Vec::new();
    for (stage, states) in heuristic.stages.iter().zip(&mut states) {
        for (slot, state) in stage.slots.iter().zip(states) {
            let value;
            (*state, value) = slot.look_up(&heuristic.tables.rules, board)?;
            values.push((value, slot.sums));
        }
    }
    Some((states, sums::totals(values.into_iter())))
}

/// A move off the board gets any step, since the automaton rejects it.
fn steps(rules: &SlidingPuzzle) -> [[Step; 4]; CELL_SLOTS] {
    let mut steps = [[Step::default(); 4]; CELL_SLOTS];
    for (blank, steps) in steps[..rules.shape().cells()].iter_mut().enumerate() {
        for (mv, step) in steps.iter_mut().enumerate() {
            let from = rules.step(blank, BlankMove::ALL[mv]).unwrap_or(0);
            *step = step.with(Step::FROM, from).with(Step::TO, blank).with(Step::MOVE, mv);
        }
    }
    steps
}

impl<'a> PresetKernel<'a> {
    /// The kernel, if `start` is solvable. To find `all` solutions it keeps duplicate sequences.
    pub fn new(
        heuristic: &'a PresetHeuristic,
        start: &Board,
        all: bool,
        instructions: Instructions,
    ) -> Option<Self> {
        let tables = &*heuristic.tables;
        let start = match &tables.origin {
            Some(origin) => (start == tables.rules.goal()).then_some(origin)?,
            None => start,
        };
        tables.rules.is_solvable(start).filter(|&solvable| solvable)?;
        let (start_states, totals) = look_up(heuristic, start)?;
        let estimate = *totals.iter().max()?;
        let automaton = if all { &tables.pool.no_undo } else { &tables.pool.no_duplicates };
        let stages = || (0..STAGES_PER_ROUND).cycle().zip(&heuristic.stages);
        Some(Self {
            evaluators: stages().map(|(stage, it)| ScalarEvaluator::new(stage, it)).collect(),
            #[cfg(target_arch = "x86_64")]
            vector_evaluators: stages()
                .filter(|_| instructions.permutes_bytes())
                .map(|(stage, it)| VectorEvaluator::new(stage, it))
                .collect(),
            transitions: transitions(automaton),
            steps: steps(&tables.rules),
            start: Node {
                f_values: FValues::of_start(totals, estimate)?,
                // The automaton's first states are those of no moves, one for each cell.
                automaton_state: start.blank() as u32,
                parent: 0,
                board: ByteBoard::new(start),
            },
            start_states,
            goal: ByteBoard::new(tables.rules.goal()),
            estimate: estimate.into(),
            instructions,
            is_reversed: tables.origin.is_some(),
        })
    }

    /// Expands up to `MOST_PARENTS` parents into `layer`, after the `so_far.kept` that it has, and
    /// adds to the counts.
    #[inline(always)]
    fn expand_part(
        &self,
        parents: &Layer,
        part: Range<usize>,
        offset: BoundOffset,
        layer: &mut Layer,
        so_far: &mut Expansion,
        batch: &mut Batch<'a>,
    ) {
        let nodes = &parents.nodes[part.clone()];
        self.list_children(nodes, offset, &mut batch.children);
        so_far.generated += batch.children.len as u64;
        for (stage, states) in parents.states.iter().enumerate() {
            if stage > 0 && stage.is_multiple_of(STAGES_PER_ROUND) {
                batch.begin_round(stage / STAGES_PER_ROUND);
            }
            self.evaluate(stage, &states[part.clone()], batch);
        }

        let Batch { children, earlier_rounds, .. } = batch;
        let places = so_far.kept..so_far.kept + children.len;
        let made = room(&mut layer.nodes, places.clone(), self.start);
        self.write_nodes(nodes, part.start, offset, children, made);
        let steps = &mut children.steps[..children.len];
        let mut changed = &children.states;
        for (stage, states) in layer.states.iter_mut().enumerate().rev() {
            let made = room(states, places.clone(), StageState::default());
            let parents = &parents.states[stage][part.clone()];
            self.write_states(stage, parents, steps, &changed[stage % STAGES_PER_ROUND], made);
            if stage > 0 && stage.is_multiple_of(STAGES_PER_ROUND) {
                // A child's first place in a round is where the round before left it.
                let earlier = &earlier_rounds[stage / STAGES_PER_ROUND - 1];
                steps.iter_mut().for_each(|step| *step = earlier.steps[step.get(Step::place(0))]);
                changed = &earlier.states;
            }
        }
        so_far.kept = places.end;
    }

    /// All four moves are written, and the count passes only those that the automaton allows.
    #[inline(always)]
    fn list_children(&self, parents: &[Node], offset: BoundOffset, children: &mut Children) {
        let mut count = 0;
        for (parent, node) in parents.iter().enumerate() {
            let f_values = offset.add_to(node.f_values);
            let next_states =
                self.transitions[node.automaton_state as usize].map(u32::from_le_bytes);
            for (&step, next_state) in self.steps[node.board.blank()].iter().zip(next_states) {
                let tile = node.board.tile(step.get(Step::FROM));
                children.steps[count % MOST_CHILDREN] =
                    step.with(Step::PARENT, parent).with(Step::TILE, tile);
                children.f_values[count % MOST_CHILDREN] = f_values;
                count += usize::from(next_state != REJECTED);
            }
        }
        children.len = count;
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn evaluate(&self, stage: usize, parents: &[StageState], batch: &mut Batch<'a>) {
        #[cfg(target_arch = "x86_64")]
        if let Some(evaluator) = self.vector_evaluators.get(stage) {
            // SAFETY: there are vector evaluators only if `permutes_bytes` has detected their features.
            return unsafe {
                evaluator.evaluate(parents, &mut batch.children, &mut batch.workspace)
            };
        }
        self.evaluators[stage].evaluate(parents, &mut batch.children, &mut batch.pending);
    }

    /// `first_parent` is the index of `parents[0]` in its layer.
    #[inline(always)]
    fn write_nodes(
        &self,
        parents: &[Node],
        first_parent: usize,
        offset: BoundOffset,
        children: &Children,
        made: &mut [Node],
    ) {
        let survivors = children.steps.iter().zip(children.f_values.iter());
        for ((&step, &f_values), node) in survivors.zip(made) {
            let parent = &parents[step.get(Step::PARENT)];
            let transitions = &self.transitions[parent.automaton_state as usize];
            let automaton_state = u32::from_le_bytes(transitions[step.get(Step::MOVE)]);
            prefetch(self.transitions.as_ptr().wrapping_add(automaton_state as usize));
            *node = Node {
                f_values: offset.take_from(f_values),
                automaton_state,
                parent: (first_parent + step.get(Step::PARENT)) as u32,
                board: parent.board,
            };
            let [tile, from, to, mv] =
                [Step::TILE, Step::FROM, Step::TO, Step::MOVE].map(|field| step.get(field));
            node.board.slide(tile, from, to, mv);
        }
    }

    #[inline(always)]
    fn write_states(
        &self,
        stage: usize,
        parents: &[StageState],
        steps: &[Step],
        changed: &Column<PatternState>,
        made: &mut [StageState],
    ) {
        let evaluator = &self.evaluators[stage];
        let place = Step::place(stage % STAGES_PER_ROUND);
        for (&step, states) in steps.iter().zip(made) {
            *states = parents[step.get(Step::PARENT)];
            states[evaluator.pattern(step)] = changed[step.get(place)];
        }
    }
}

impl<'a> Kernel for PresetKernel<'a> {
    type Move = BlankMove;
    type Layer = Layer;
    type Scratch = Box<Batch<'a>>;

    fn plant(&self, bound: Cost, layer: &mut Layer) -> Expansion {
        let states = self.start_states.iter().map(|&states| vec![states]).collect();
        *layer = Layer { nodes: vec![self.start], states };
        let kept = usize::from(self.estimate <= bound);
        let goals = usize::from(self.start.board.is_arranged_as(&self.goal));
        Expansion::new(kept, goals, 0, next_bound(bound, self.estimate))
    }

    fn expand(
        &self,
        parents: &Layer,
        batch: Range<usize>,
        horizon: Horizon,
        children: &mut Layer,
        scratch: &mut Self::Scratch,
    ) -> Expansion {
        let offset = BoundOffset::new(horizon.bound, self.estimate);
        let mut made = Expansion::new(0, 0, 0, next_bound(horizon.bound, self.estimate));
        children.states.resize_with(self.evaluators.len(), Vec::new);
        for part in equal_parts(batch, MOST_PARENTS) {
            self.instructions.run(
                #[inline(always)]
                || self.expand_part(parents, part, offset, children, &mut made, scratch),
            );
        }
        if horizon.depth as Cost >= horizon.bound {
            keep_goals(&mut children.nodes, &mut made, |it| it.board.is_arranged_as(&self.goal));
        }
        made
    }

    fn parent(&self, layer: &Layer, index: usize) -> usize {
        layer.nodes[index].parent as usize
    }

    fn solution(&self, path: &[(&Layer, usize)]) -> (Vec<BlankMove>, Cost) {
        let last_move = |&(layer, index): &(&Layer, usize)| layer.nodes[index].board.last_move();
        let moves = path[1..].iter().map(|node| BlankMove::ALL[last_move(node)]);
        let moves = match self.is_reversed {
            true => moves.rev().map(BlankMove::opposite).collect(),
            false => moves.collect(),
        };
        (moves, path.len() as Cost - 1)
    }

    fn is_admissible(&self) -> bool {
        true
    }

    fn node_bytes(&self) -> usize {
        size_of::<Node>() + self.evaluators.len() * size_of::<StageState>()
    }

    fn step_name(&self, _: &Layer, children: &Layer, index: usize) -> Option<u32> {
        Some(children.nodes[index].board.last_move() as u32)
    }

    fn batch_size(&self) -> usize {
        512
    }

    fn wants_dives(&self) -> bool {
        true
    }
}
