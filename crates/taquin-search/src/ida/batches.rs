//! Depth-first search in batches: expand a slice of one layer into the next, and descend.

use std::ops::Range;

use taquin_core::{Expansion, Horizon, Kernel, Meter};

use super::driver::{Findings, Pass};

/// A small tree is searched in batches of down to a quarter of the kernel's size. That keeps the
/// search close to depth-first, so that it stops soon after the first solution comes within reach.
const NODES_PER_BATCH_SLOT: u64 = 512;

#[derive(Default)]
struct Level<L> {
    nodes: L,
    /// The nodes that are still to be expanded.
    pending: Range<usize>,
    most_nodes: usize,
}

/// One thread's layers. They are kept between sweeps, to keep their memory.
pub(super) struct Walker<'k, K: Kernel> {
    kernel: &'k K,
    levels: Vec<Level<K::Layer>>,
    scratch: K::Scratch,
    bytes: usize,
}

impl<'k, K: Kernel> Walker<'k, K> {
    pub(super) fn new(kernel: &'k K) -> Self {
        Self { kernel, levels: Vec::new(), scratch: K::Scratch::default(), bytes: 0 }
    }

    /// Sweeps the whole tree.
    pub(super) fn sweep(&mut self, pass: &Pass, meter: &mut Meter<'_>) -> Findings<K::Move> {
        let mut found = Findings::new();
        let (trunk, pending) = self.grow_trunk(1, pass, meter, &mut found);
        self.walk(&trunk, pending, pass, meter, &mut found, || false);
        found
    }

    /// The top of the tree, breadth-first, until a layer has `width` nodes to expand or none.
    /// Returns the layers, and those nodes of the last.
    pub(super) fn grow_trunk(
        &mut self,
        width: usize,
        pass: &Pass,
        meter: &mut Meter<'_>,
        found: &mut Findings<K::Move>,
    ) -> (Vec<K::Layer>, Range<usize>) {
        let mut trunk = vec![K::Layer::default()];
        let mut result = self.kernel.plant(pass.bound, &mut trunk[0]);
        let (mut expanded, mut bytes) = (0, self.bytes);
        loop {
            bytes += result.kept * self.kernel.node_bytes();
            self.record(trunk.iter(), expanded, result, pass, meter, found, bytes);
            let pending = result.goals..result.kept;
            if pending.is_empty() || pending.len() >= width || found.ends(pass) {
                return (trunk, pending);
            }
            let (depth, mut layer) = (trunk.len(), K::Layer::default());
            let horizon = Horizon::new(depth, pass.bound_at(depth));
            expanded = pending.len();
            result = self.kernel.expand(
                &trunk[depth - 1],
                pending,
                horizon,
                &mut layer,
                &mut self.scratch,
            );
            trunk.push(layer);
        }
    }

    /// Sweeps the subtrees under the nodes `roots` of the trunk's last layer.
    pub(super) fn walk(
        &mut self,
        trunk: &[K::Layer],
        mut roots: Range<usize>,
        pass: &Pass,
        meter: &mut Meter<'_>,
        found: &mut Findings<K::Move>,
        called_off: impl Fn() -> bool,
    ) {
        let largest = self.kernel.batch_size().max(1) as u64;
        let batch_size = (pass.expected_nodes / NODES_PER_BATCH_SLOT)
            .clamp(largest.div_ceil(4), largest) as usize;
        let node_bytes = self.kernel.node_bytes();
        // The number of levels in use; the children of the last go into the next.
        let mut used = 0;
        while !found.ends(pass) && !called_off() {
            if self.levels.len() == used {
                self.levels.push(Level::default());
                self.bytes += 2 * size_of::<Level<K::Layer>>();
            }
            let (above, below) = self.levels.split_at_mut(used);
            let (parents, pending) = match above.last_mut() {
                Some(level) => (&level.nodes, &mut level.pending),
                None => (&trunk[trunk.len() - 1], &mut roots),
            };
            if pending.start == pending.end {
                let Some(shallower) = used.checked_sub(1) else { return };
                used = shallower;
                continue;
            }
            // Equal batches, since a small remainder would start a whole chain of small batches.
            let taken = pending.len().div_ceil(pending.len().div_ceil(batch_size));
            let batch = pending.start..pending.start + taken;
            pending.start = batch.end;

            let (depth, level) = (trunk.len() + used, &mut below[0]);
            let horizon = Horizon::new(depth, pass.bound_at(depth));
            let result =
                self.kernel.expand(parents, batch, horizon, &mut level.nodes, &mut self.scratch);
            level.pending = result.goals..result.kept;
            // A kernel may make room for every child before it drops some.
            let written = result.kept.max(result.generated as usize);
            self.bytes += written.saturating_sub(level.most_nodes) * node_bytes;
            level.most_nodes = level.most_nodes.max(written);
            used += 1;
            let layers = trunk.iter().chain(self.levels[..used].iter().map(|level| &level.nodes));
            self.record(layers, taken, result, pass, meter, found, self.bytes);
        }
    }

    /// Accounts for an expansion that wrote the last of `layers`.
    #[inline]
    #[allow(clippy::too_many_arguments)]
    fn record<'l>(
        &self,
        layers: impl DoubleEndedIterator<Item = &'l K::Layer> + Clone,
        expanded: usize,
        result: Expansion,
        pass: &Pass,
        meter: &mut Meter<'_>,
        found: &mut Findings<K::Move>,
        bytes: usize,
    ) where
        K::Layer: 'l,
    {
        found.next_bound = found.next_bound.min(result.next_bound);
        for goal in 0..if pass.all { result.goals } else { result.goals.min(1) } {
            let (mut index, mut path) = (goal, Vec::new());
            for layer in layers.clone().rev() {
                path.push((layer, index));
                index = self.kernel.parent(layer, index);
            }
            path.reverse();
            let (moves, cost) = self.kernel.solution(&path);
            found.add(moves, cost);
        }
        // Planting the start is no work, so a limit of zero still learns the first bound.
        if expanded > 0 {
            let counted = meter.count(expanded as u64, result.generated);
            found.stop = counted.and_then(|()| meter.hold(bytes + found.bytes)).err();
        }
    }
}
