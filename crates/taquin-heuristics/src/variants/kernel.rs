//! IDA*'s inner step for the tables of other rules.
//!
//! All of a batch's children are made first. Then each sum of tables in turn prunes them: it
//! starts the reads of all that are left, so that those overlap, and only then uses them. Most
//! children are gone after a sum or two, and never see the other tables. In a large search, the
//! rest are then checked against a [`TranspositionTable`].

use std::ops::Range;
use std::slice;
use std::sync::{Arc, OnceLock};

use taquin_core::vector::Instructions;
use taquin_core::{Cost, DEAD_END, Expansion, Horizon, Kernel, StateSpace, prefetch};
use taquin_moves::{BlankMove, Layout, RuledPuzzle, Slide, SlideMetric};

use super::RuledHeuristic;
use super::heuristic::{Method, Sums, cells_by_tile};
use super::patterns::{Bytes, Lookup, MOST_CELLS};
use super::transpositions::TranspositionTable;

/// Tiles that look alike keep the numbers that they got at the start.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    tile_at: Bytes,
    cell_of: Bytes,
    cost: Cost,
    /// The cost of each tile's direct way to its nearest home. It is 0 only at the goal.
    direct: Cost,
    parent: u32,
    /// The start's has no tiles.
    last: Slide,
    /// A bit for each direction that may not follow.
    barred: u8,
}

/// One thread's working space.
#[derive(Debug, Default)]
pub struct Scratch {
    made: Vec<Node>,
    /// The places in `made` of those that are still within the bound.
    left: Vec<u32>,
    /// For each table of a sum, the index of each of those.
    indices: Vec<usize>,
    keys: Vec<u64>,
}

/// The [`Kernel`] for one start and a [`RuledHeuristic`].
#[derive(Debug)]
pub struct VariantKernel {
    puzzle: RuledPuzzle,
    sums: Arc<Sums>,
    start: Node,
    /// By direction, those that may not follow it.
    barred_after: [u8; 4],
    /// It is tried once, when enough memory is offered.
    transpositions: OnceLock<Option<TranspositionTable>>,
}

impl VariantKernel {
    /// `None` unless `heuristic` is made of tables, or is a sum over tiles, and `start` is its puzzle's.
    pub fn new(heuristic: &RuledHeuristic, start: &Layout) -> Option<Self> {
        let puzzle = &heuristic.puzzle;
        let sums = match &heuristic.method {
            _ if puzzle.shape().cells() > MOST_CELLS || !puzzle.has_state(start) => return None,
            Method::Tables(sums) => sums.clone(),
            Method::ManhattanByTile => Arc::new(Sums::new(puzzle, Vec::new())),
            _ => return None,
        };
        let cell_of = cells_by_tile(puzzle, start);
        let mut tile_at = [0; MOST_CELLS];
        (0..start.faces().len()).for_each(|tile| tile_at[usize::from(cell_of[tile])] = tile as u8);
        let step = |direction| Slide::new(direction, 1);
        let barred_after = Slide::DIRECTIONS.map(|last| {
            let bit = |next| u8::from(!puzzle.may_follow(step(last), step(next))) << next as u8;
            Slide::DIRECTIONS.into_iter().map(bit).sum()
        });
        let last = Slide::new(BlankMove::Up, 0);
        let direct = sums.direct_cost(puzzle, &cell_of);
        let start = Node { tile_at, cell_of, cost: 0, direct, parent: 0, last, barred: 0 };
        let transpositions = OnceLock::new();
        Some(Self { puzzle: puzzle.clone(), sums, start, barred_after, transpositions })
    }

    #[inline(always)]
    fn make_children(&self, parent: &Node, place: usize, made: &mut Vec<Node>) {
        let (strides, costs) = (self.puzzle.strides(), self.puzzle.costs());
        let reach = self.puzzle.reach(usize::from(parent.cell_of[0]));
        let ways = Slide::DIRECTIONS.into_iter().enumerate();
        for (way, direction) in ways.filter(|(way, _)| parent.barred >> way & 1 == 0) {
            for tiles in 1..reach[way] + 1 {
                // Copying a child that was just changed a byte at a time would stall the processor.
                // So does `push`, which copies a node through the stack.
                made.extend_from_slice(slice::from_ref(parent));
                let child = made.last_mut().expect("it was just added");
                let mut blank = usize::from(parent.cell_of[0]);
                for _ in 0..tiles {
                    let from = blank.wrapping_add_signed(strides[way]) % MOST_CELLS;
                    let tile = usize::from(parent.tile_at[from]) % MOST_CELLS;
                    let cost = costs[tile];
                    let steps = &self.sums.steps_home[tile];
                    child.tile_at[blank % MOST_CELLS] = tile as u8;
                    child.cell_of[tile] = blank as u8;
                    child.direct += cost * Cost::from(steps[blank % MOST_CELLS]);
                    child.direct -= cost * Cost::from(steps[from]);
                    child.cost = parent.cost + cost;
                    blank = from;
                }
                child.tile_at[blank % MOST_CELLS] = 0;
                child.cell_of[0] = blank as u8;
                child.parent = place as u32;
                child.last = Slide::new(direction, tiles);
                child.barred = self.barred_after[way];
            }
        }
    }

    /// Drops the nodes that `sum` puts beyond `bound`, and returns the least total among those.
    #[inline(always)]
    fn prune(&self, sum: &[Lookup], bound: Cost, scratch: &mut Scratch) -> Cost {
        let Scratch { made, left, indices, .. } = scratch;
        indices.clear();
        for lookup in sum {
            let entries = lookup.entries();
            for &place in &*left {
                let index = lookup.index(&made[place as usize].cell_of);
                prefetch(entries.as_ptr().wrapping_add(index));
                indices.push(index);
            }
        }
        let adds_direct = Cost::from(self.puzzle.metric() == SlideMetric::Single);
        let mut least_dropped = DEAD_END;
        let mut kept = 0;
        for nth in 0..left.len() {
            let node = &made[left[nth] as usize];
            let mut total = node.cost + adds_direct * node.direct;
            for (table, lookup) in sum.iter().enumerate() {
                let entry = lookup.entries()[indices[table * left.len() + nth]];
                total = total.saturating_add(lookup.cost(entry));
            }
            least_dropped = least_dropped.min(if total > bound { total } else { DEAD_END });
            left[kept] = left[nth];
            kept += usize::from(total <= bound);
        }
        left.truncate(kept);
        least_dropped
    }

    fn transpositions(&self) -> Option<&TranspositionTable> {
        self.transpositions.get()?.as_ref()
    }

    #[inline(always)]
    fn drop_duplicates(&self, scratch: &mut Scratch) {
        let Some(transpositions) = self.transpositions() else { return };
        let Scratch { made, left, .. } = scratch;
        scratch.keys.clear();
        for &place in &*left {
            let key = transpositions.key(&made[place as usize].tile_at);
            transpositions.prefetch(key);
            scratch.keys.push(key);
        }
        let mut kept = 0;
        for (nth, &key) in scratch.keys.iter().enumerate() {
            let node = &made[left[nth] as usize];
            left[kept] = left[nth];
            kept += usize::from(transpositions.admits(key, node.cost, node.last.direction()));
        }
        left.truncate(kept);
    }

    /// Replaces `layer` with the nodes of `scratch` that are within `horizon`, the goals first.
    #[inline(always)]
    fn evaluate(
        &self,
        horizon: Horizon,
        layer: &mut Vec<Node>,
        scratch: &mut Scratch,
    ) -> Expansion {
        let bound = horizon.bound.min(DEAD_END - 1);
        scratch.left.clear();
        scratch.left.extend(0..scratch.made.len() as u32);
        // The sum of no tables is the direct cost alone. A call of its own compiles to a tighter loop.
        let mut next_bound = self.prune(&[], bound, scratch);
        for sum in &self.sums.sums {
            next_bound = next_bound.min(self.prune(sum, bound, scratch));
        }
        if !horizon.is_retracing {
            self.drop_duplicates(scratch);
        }
        layer.clear();
        let mut goals = 0;
        for (nth, &place) in scratch.left.iter().enumerate() {
            layer.extend_from_slice(slice::from_ref(&scratch.made[place as usize]));
            if layer[nth].direct == 0 {
                layer.swap(goals, nth);
                goals += 1;
            }
        }
        Expansion::new(layer.len(), goals, scratch.made.len() as u64, next_bound)
    }

    /// Adds the children of a batch to the nodes of `scratch`, and evaluates them all.
    fn add_and_evaluate(
        &self,
        parents: &[Node],
        batch: Range<usize>,
        horizon: Horizon,
        layer: &mut Vec<Node>,
        scratch: &mut Scratch,
    ) -> Expansion {
        Instructions::best().run(
            #[inline(always)]
            || {
                for place in batch {
                    self.make_children(&parents[place], place, &mut scratch.made);
                }
                self.evaluate(horizon, layer, scratch)
            },
        )
    }
}

impl Kernel for VariantKernel {
    type Move = Slide;
    type Layer = Vec<Node>;
    type Scratch = Scratch;

    fn plant(&self, bound: Cost, layer: &mut Vec<Node>) -> Expansion {
        let mut scratch = Scratch { made: vec![self.start], ..Scratch::default() };
        let made = self.add_and_evaluate(&[], 0..0, Horizon::new(0, bound), layer, &mut scratch);
        Expansion::new(made.kept, made.goals, 0, made.next_bound)
    }

    fn expand(
        &self,
        parents: &Vec<Node>,
        batch: Range<usize>,
        horizon: Horizon,
        children: &mut Vec<Node>,
        scratch: &mut Scratch,
    ) -> Expansion {
        scratch.made.clear();
        self.add_and_evaluate(parents, batch, horizon, children, scratch)
    }

    fn parent(&self, layer: &Vec<Node>, index: usize) -> usize {
        layer[index].parent as usize
    }

    fn solution(&self, path: &[(&Vec<Node>, usize)]) -> (Vec<Slide>, Cost) {
        let nodes = || path.iter().map(|&(layer, index)| &layer[index]);
        let moves = nodes().skip(1).map(|node| node.last).collect();
        (moves, nodes().next_back().map_or(0, |goal| goal.cost))
    }

    fn is_admissible(&self) -> bool {
        true
    }

    fn node_bytes(&self) -> usize {
        size_of::<Node>()
    }

    /// The blank's cell.
    fn step_name(&self, _: &Vec<Node>, children: &Vec<Node>, index: usize) -> Option<u32> {
        Some(children[index].cell_of[0].into())
    }

    fn offer_memory(&self, bytes: usize) -> usize {
        if bytes >= TranspositionTable::BYTES {
            self.transpositions.get_or_init(|| TranspositionTable::new(&self.puzzle));
        }
        self.transpositions().map_or(0, |_| TranspositionTable::BYTES)
    }

    fn batch_size(&self) -> usize {
        64
    }

    fn wants_dives(&self) -> bool {
        !self.puzzle.has_costs()
    }
}
