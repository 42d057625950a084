//! IDA*'s inner step for any puzzle, on its [pruning tables](crate::pruning).
//!
//! The bound rises by 1 at a time, so a solution that an iteration finds has exactly the bound's
//! length. A node on it with `m` moves left is then exactly `m` moves from the goal. So that node
//! asks only the filter of depth `m`, once, and needs no estimate.
//!
//! A batch goes through three loops: hash every child and start its read, keep those that the filter
//! admits, and only then make those few.

use std::ops::Range;

use taquin_core::vector::Instructions;
use taquin_core::{Cost, DEAD_END, Expansion, Horizon, Kernel};

use crate::canonical::Step;
use crate::layer::{Layer, batch_size};
use crate::moves::Move;
use crate::position::Position;
use crate::pruning::PruningTables;
use crate::pruning::filter::{Filter, READS_AHEAD};
use crate::pruning::projection::ProjectionTable;
use crate::shuffles::Block;

pub(crate) struct PuzzleKernel<'a> {
    pub(crate) tables: &'a PruningTables,
    pub(crate) start: Position,
}

impl PuzzleKernel<'_> {
    fn width(&self) -> usize {
        self.start.blocks.len()
    }

    fn filter(&self, moves_left: Cost) -> Option<Filter<'_>> {
        Some(Filter::of(self.tables.filters.get(usize::try_from(moves_left).ok()?)?))
    }

    /// Drops the `steps` whose children `filter` turns away.
    fn prune_steps(
        &self,
        filter: Filter<'_>,
        parents: &Layer,
        steps: &mut Vec<Step>,
        hashes: &mut Vec<u64>,
    ) {
        hashes.resize(steps.len().max(hashes.len()), 0);
        let shuffles = &self.tables.puzzle.shuffles;
        shuffles.hash(&parents.positions, steps, hashes, |hash| filter.prefetch(hash));
        filter.read_early(&hashes[..steps.len()]);
        let kept = Instructions::best().run(
            #[inline(always)]
            || {
                let steps = steps.as_mut_slice();
                let mut kept = 0;
                for (index, &hash) in hashes[..steps.len()].iter().enumerate() {
                    // The processor drops a request when too many are waiting, so each is repeated.
                    filter.prefetch(hashes[(index + READS_AHEAD).min(steps.len() - 1)]);
                    steps[kept] = steps[index];
                    kept += usize::from(filter.admit(hash));
                }
                kept
            },
        );
        steps.truncate(kept);
    }

    /// Drops the nodes that `table` puts more than `moves_left` from the goal.
    fn prune_nodes(
        &self,
        table: &ProjectionTable,
        moves_left: Cost,
        layer: &mut Layer,
        indexes: &mut Vec<u64>,
    ) {
        let positions = layer.positions.chunks_exact(self.width()).take(layer.steps.len());
        indexes.clear();
        indexes.extend(positions.map(|it| table.locate(bytemuck::cast_slice(it)) as u64));
        self.retain(layer, |node, _| table.distance_at(indexes[node] as usize) <= moves_left);
    }

    fn retain(&self, layer: &mut Layer, keep: impl Fn(usize, &[Block]) -> bool) {
        let mut kept = 0;
        for node in 0..layer.steps.len() {
            let blocks = node * self.width()..(node + 1) * self.width();
            if keep(node, &layer.positions[blocks.clone()]) {
                layer.positions.copy_within(blocks, kept * self.width());
                layer.steps[kept] = layer.steps[node];
                kept += 1;
            }
        }
        layer.steps.truncate(kept);
    }
}

impl Kernel for PuzzleKernel<'_> {
    type Move = Move;
    type Layer = Layer;
    type Scratch = Vec<u64>;

    fn plant(&self, bound: Cost, layer: &mut Layer) -> Expansion {
        *layer = Layer::root(&self.start.blocks);
        let is_goal = self.start == *self.tables.puzzle.goal();
        match self.tables.projected_distance(self.start.bytes()).max(Cost::from(!is_goal)) {
            needed if needed > bound => Expansion::new(0, 0, 0, needed),
            _ => Expansion::new(1, is_goal.into(), 0, DEAD_END),
        }
    }

    fn expand(
        &self,
        parents: &Layer,
        batch: Range<usize>,
        horizon: Horizon,
        children: &mut Layer,
        scratch: &mut Vec<u64>,
    ) -> Expansion {
        let puzzle = &self.tables.puzzle;
        let moves_left = horizon.bound - horizon.depth as Cost;
        let last_steps = &parents.steps[batch.clone()];
        puzzle.rules.canonical.list(last_steps, batch.start, &mut children.steps);
        let generated = children.steps.len();
        let filter = self.filter(moves_left);
        if let Some(filter) = filter {
            self.prune_steps(filter, parents, &mut children.steps, scratch);
        }
        children.make(&puzzle.shuffles, parents);
        if moves_left == 0 {
            self.retain(children, |_, position| position == &puzzle.goal().blocks[..]);
        } else if filter.is_none() {
            for table in &self.tables.projections {
                self.prune_nodes(table, moves_left, children, scratch);
            }
        }
        let kept = children.steps.len();
        let goals = if moves_left == 0 { kept } else { 0 };
        let next_bound = if kept < generated { horizon.bound + 1 } else { DEAD_END };
        Expansion::new(kept, goals, generated as u64, next_bound)
    }

    fn parent(&self, layer: &Layer, index: usize) -> usize {
        layer.steps[index].parent as usize
    }

    fn solution(&self, path: &[(&Layer, usize)]) -> (Vec<Move>, Cost) {
        let moves = path[1..].iter().map(|&(layer, index)| Move(layer.steps[index].mv));
        (moves.collect(), path.len() as Cost - 1)
    }

    fn is_admissible(&self) -> bool {
        true
    }

    fn node_bytes(&self) -> usize {
        size_of::<Step>() + self.start.bytes().len()
    }

    fn step_name(&self, _: &Layer, children: &Layer, index: usize) -> Option<u32> {
        Some(children.steps[index].mv.into())
    }

    fn batch_size(&self) -> usize {
        batch_size(&self.tables.puzzle)
    }
}

#[cfg(test)]
mod tests {
    use taquin_core::{Control, Random};
    use taquin_search::Ida;
    use taquin_tables::{Cache, DistanceTable};

    use super::*;
    use crate::Definition;

    /// Positions of one block, of two and of more have loops of their own.
    #[test]
    fn all_instructions_search_the_same_tree() {
        let (control, cache) = (Control::new(), Cache::in_memory());
        for name in ["burnt-pancake:20", "burnt-pancake:33", "topspin:70,4"] {
            let best = Definition::named(name).unwrap().build().unwrap();
            let search = |instructions| {
                let puzzle = best.with_instructions(instructions);
                let tables =
                    PruningTables::smallest(&puzzle, 1 << 12, 1, &cache, &control).unwrap();
                let start = puzzle.random_walk(4, &mut Random::new(1));
                let kernel = PuzzleKernel { tables: &tables, start };
                let outcome = Ida::new().search_kernel(&kernel, &control);
                (outcome.moves().unwrap().to_vec(), outcome.counters().generated)
            };
            assert_eq!(search(Instructions::best()), search(Instructions::PORTABLE));
        }
    }

    /// The filters reach only a third of the way here, so the projections decide what is dropped.
    #[test]
    fn projections_lose_no_solution() {
        let control = Control::new();
        let puzzle = Definition::named("topspin:10,4").unwrap().build().unwrap();
        let exact = DistanceTable::build(puzzle.clone(), &control).unwrap();
        let smallest = PruningTables::smallest(&puzzle, 1 << 20, 1, &Cache::in_memory(), &control);
        let mut tables = smallest.unwrap();
        tables.try_projections(160_000, &Cache::in_memory(), &control).unwrap();
        assert!(!tables.projections.is_empty() && tables.radius() < 12);
        let mut random = Random::new(1);
        for _ in 0..40 {
            let start = puzzle.random_walk(100 + random.below(2), &mut random);
            let distance = exact.distance(&start);
            let kernel = PuzzleKernel { tables: &tables, start };
            assert_eq!(Ida::new().search_kernel(&kernel, &control).cost(), distance);
        }
    }
}
