//! The first phase as a kernel for IDA*, whose bound is that phase's cost.
//!
//! It reports no goal to the driver. Each first phase that it completes is followed by a second at
//! once, and the kernel itself keeps the best solution, and says when the search has enough.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

use taquin_core::{Control, Cost, Expansion, Horizon, Kernel, parallel};

use super::coordinate::Coordinates;
use super::first_table::FirstPhaseTable;
use super::second::{SecondScratch, is_domino_turn};
use super::small_tables::{SmallTables, small_tables};
use super::views::View;
use crate::turn::may_follow;
use crate::{Cube, Turn, TurnMetric};

/// No search lives to try longer first phases.
const LONGEST_FIRST_PHASE: usize = 26;

/// What the search asks of a solution, by metric.
struct Limits {
    /// The most for a second phase. It is quicker to try more first phases than a longer second.
    second_phase: u8,
    /// Any cube soon has a solution as short as this, so longer ones are not sought on the way.
    within_reach: u8,
    /// First phases of up to this cost are so few that all are tried, even if a solution is short
    /// enough already. That gives the shortest scrambles short answers.
    always_tried: u8,
}

impl Limits {
    fn of(metric: TurnMetric) -> Self {
        match metric {
            TurnMetric::Half => Self { second_phase: 12, within_reach: 20, always_tried: 6 },
            TurnMetric::Quarter => Self { second_phase: 20, within_reach: 30, always_tried: 8 },
        }
    }
}

fn narrowed(cost: Cost) -> u8 {
    cost.try_into().unwrap_or(u8::MAX)
}

/// The beginning of a first phase.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    view: View,
    cube: Cube,
    coordinates: Coordinates,
    spent: u8,
    length: u8,
    turns: [Turn; LONGEST_FIRST_PHASE],
}

impl Node {
    fn turns(&self) -> &[Turn] {
        &self.turns[..self.length.into()]
    }
}

/// A child whose distance is on its way from memory.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    parent: u32,
    turn: Turn,
    spent: u8,
    coordinates: Coordinates,
    index: u32,
}

/// One thread's working space.
#[derive(Debug, Default)]
pub struct Scratch {
    candidates: Vec<Candidate>,
    second: SecondScratch,
}

/// The two-phase search of one cube, and what it has found and proved.
#[derive(Debug)]
pub struct TwoPhaseKernel<'a> {
    small: &'static SmallTables,
    large: Option<&'a FirstPhaseTable>,
    start: Cube,
    metric: TurnMetric,
    /// A solution of this cost ends the search.
    enough: u8,
    best: Mutex<Option<Vec<Turn>>>,
    cost_to_beat: AtomicU8,
    /// Every first phase that costs less has been tried.
    bound: AtomicU8,
    has_ended: AtomicBool,
}

impl<'a> TwoPhaseKernel<'a> {
    /// A search that ends at a solution which costs `enough` or less. `large` must be for `metric`.
    pub fn new(
        start: &Cube,
        metric: TurnMetric,
        enough: Cost,
        large: Option<&'a FirstPhaseTable>,
    ) -> Self {
        Self {
            small: small_tables(metric, &Control::new()).expect("nothing interrupts it"),
            large,
            start: *start,
            metric,
            // It must stay below the cost that stands for no solution.
            enough: narrowed(enough).min(u8::MAX - 1),
            best: Mutex::new(None),
            cost_to_beat: AtomicU8::new(u8::MAX),
            bound: AtomicU8::new(0),
            has_ended: AtomicBool::new(false),
        }
    }

    /// The shortest solution so far, and its cost.
    pub(crate) fn best(&self) -> Option<(Vec<Turn>, Cost)> {
        let turns = parallel::lock(&self.best).clone()?;
        let cost = turns.iter().map(|&turn| self.metric.cost(turn)).sum();
        Some((turns, cost))
    }

    /// Any solution is a first phase and then domino turns. So one that costs less than the bound,
    /// and no more than a second phase may, would have been found.
    pub(crate) fn lower_bound(&self) -> Cost {
        let tried = self.bound.load(Relaxed).min(Limits::of(self.metric).second_phase + 1);
        self.metric.next_length(&self.start, tried.min(self.cost_to_beat.load(Relaxed)).into())
    }

    /// Only solutions cheaper than `ceiling` are still wanted.
    pub(crate) fn lower_ceiling(&self, ceiling: Cost) {
        self.cost_to_beat.fetch_min(narrowed(ceiling), Relaxed);
    }

    /// The most that a second phase may cost after a first of `spent`.
    #[inline]
    fn left_after(&self, spent: u8) -> Option<u8> {
        let limits = Limits::of(self.metric);
        let wanted = self.cost_to_beat.load(Relaxed).checked_sub(1)?;
        let left = wanted.min(self.enough.max(limits.within_reach)).checked_sub(spent)?;
        Some(left.min(limits.second_phase))
    }

    fn offer(&self, turns: Vec<Turn>, cost: u8) {
        let mut best = parallel::lock(&self.best);
        if cost < self.cost_to_beat.fetch_min(cost, Relaxed) {
            *best = Some(turns);
        }
        self.end_if_satisfied();
    }

    fn end_if_satisfied(&self) {
        let bound = self.bound.load(Relaxed);
        let cost = self.cost_to_beat.load(Relaxed);
        let is_enough = cost <= self.enough && bound > Limits::of(self.metric).always_tried;
        if is_enough || cost <= bound || usize::from(bound) > LONGEST_FIRST_PHASE {
            self.has_ended.store(true, Relaxed);
        }
    }

    /// Follows the complete first phase `node` with a second, if one is short enough.
    fn finish(&self, node: &Node, scratch: &mut SecondScratch) {
        let last = node.turns().last().copied();
        let Some(left) = self.left_after(node.spent) else { return };
        let Some(cost) = self.small.second.solve(&node.cube, last, left, scratch) else { return };
        let mut turns: Vec<Turn> =
            node.turns().iter().chain(scratch.turns.iter().rev()).copied().collect();
        node.view.restore(&mut turns);
        self.offer(turns, node.spent + cost);
    }

    #[inline(always)]
    fn list_candidates(
        &self,
        parents: &[Node],
        batch: Range<usize>,
        bound: u8,
        list: &mut Vec<Candidate>,
    ) {
        list.clear();
        for (node, parent) in parents[batch.clone()].iter().zip(batch.start as u32..) {
            let last = node.turns().last();
            for face in
                (0..6).filter(|&it| last.is_none_or(|last| may_follow(last.face_index(), it)))
            {
                for turn in [1, 2, 3].map(|quarters| Turn::of_face(face, quarters)) {
                    let spent = node.spent + self.metric.cost(turn) as u8;
                    // A domino turn at the end belongs to the second phase.
                    if spent < bound || (spent == bound && !is_domino_turn(turn)) {
                        let coordinates = self.small.first.after(node.coordinates, turn);
                        let index = self.large.map_or(0, |table| table.fetch(coordinates));
                        list.push(Candidate { parent, turn, spent, coordinates, index });
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn estimate(&self, candidate: &Candidate) -> u8 {
        match self.large {
            Some(table) => table.lower_bound(candidate.index),
            None => self.small.first.lower_bound(candidate.coordinates),
        }
    }
}

impl Kernel for TwoPhaseKernel<'_> {
    type Move = Turn;
    type Layer = Vec<Node>;
    type Scratch = Scratch;

    fn plant(&self, bound: Cost, layer: &mut Vec<Node>) -> Expansion {
        // An iteration that was cut short proves nothing, so the bound then stays.
        if !self.has_ended.load(Relaxed) {
            self.bound.store(narrowed(bound), Relaxed);
            self.end_if_satisfied();
        }
        layer.clear();
        if self.has_ended.load(Relaxed) {
            return Expansion::default();
        }
        for view in View::all() {
            let cube = view.of(&self.start);
            let turns = [Turn::of_face(0, 1); _];
            let coordinates = Coordinates::first(&cube);
            let root = Node { view, cube, coordinates, spent: 0, length: 0, turns };
            if bound > 0 {
                layer.push(root);
            } else if root.coordinates == Coordinates::default() {
                self.finish(&root, &mut SecondScratch::default());
            }
        }
        Expansion::new(layer.len(), 0, 0, bound + 1)
    }

    fn expand(
        &self,
        parents: &Vec<Node>,
        batch: Range<usize>,
        horizon: Horizon,
        children: &mut Vec<Node>,
        scratch: &mut Scratch,
    ) -> Expansion {
        children.clear();
        if self.has_ended.load(Relaxed) {
            return Expansion::default();
        }
        let bound = narrowed(horizon.bound);
        self.list_candidates(parents, batch, bound, &mut scratch.candidates);
        let is_in_reach = |it: &&Candidate| it.spent + self.estimate(it) <= bound;
        for &Candidate { parent, turn, spent, coordinates, .. } in
            scratch.candidates.iter().filter(is_in_reach)
        {
            let parent = &parents[parent as usize];
            let cube = parent.cube.turned(turn);
            let mut child = Node { cube, coordinates, spent, length: parent.length + 1, ..*parent };
            child.turns[usize::from(parent.length)] = turn;
            if spent < bound {
                children.push(child);
            } else if !self.has_ended.load(Relaxed) {
                self.finish(&child, &mut scratch.second);
            }
        }
        let generated = scratch.candidates.len() as u64 + std::mem::take(&mut scratch.second.nodes);
        Expansion::new(children.len(), 0, generated, horizon.bound + 1)
    }

    /// The driver asks only about goals and named steps, and it is shown neither.
    fn parent(&self, _: &Vec<Node>, _: usize) -> usize {
        0
    }

    fn solution(&self, _: &[(&Vec<Node>, usize)]) -> (Vec<Turn>, Cost) {
        self.best().unwrap_or_default()
    }

    /// The bound is only the first phase's.
    fn is_admissible(&self) -> bool {
        false
    }

    fn node_bytes(&self) -> usize {
        size_of::<Node>()
    }

    fn batch_size(&self) -> usize {
        16
    }
}
