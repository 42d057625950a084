//! A* as the textbooks have it, for the searches that go on to use its tree.

use taquin_core::{Cost, DEAD_END, Heuristic, Meter, StateSpace, Stop};

use super::node::Id;
use super::queue::Queue;
use super::tree::{Edges, Tree};

/// The cost of undoing `mv`, which led to `child`, if that can be done.
pub(crate) fn cost_back<P: StateSpace>(space: &P, mv: P::Move, child: &P::State) -> Option<Cost> {
    space.moves(child).find(|&back| space.undoes(mv, back)).map(|back| space.cost(child, back))
}

#[derive(Default)]
pub(crate) struct PlainAStar {
    /// If present, the search is a lookahead: it ends after so many expansions, and proves no bound.
    pub(crate) expansions_left: Option<usize>,
    /// If present, the search uses pathmax, and this has each node's estimate as that has raised it.
    pub(crate) values: Option<Vec<Cost>>,
    /// The greatest cost plus estimate of a node taken.
    pub(crate) bound: Cost,
}

impl PlainAStar {
    /// Searches from the nodes of `tree` that are `opened`, and returns the first that it takes and
    /// does not expand. It shows each expansion to `observe`, which returns the bytes that it holds.
    pub(crate) fn run<P: StateSpace, H: Heuristic<P>>(
        &mut self,
        (space, heuristic): (&P, &H),
        tree: &mut Tree<P::State, P::Move, H::Memo>,
        mut opened: Vec<Id>,
        meter: &mut Meter<'_>,
        mut observe: impl FnMut(Id, &Edges<P::Move>) -> usize,
    ) -> Result<Option<Id>, Stop> {
        let mut open = Queue::default();
        loop {
            while let Some(id) = opened.pop() {
                let value =
                    self.values.as_ref().map_or_else(|| tree.estimate(id), |it| it[id as usize]);
                let cost = tree.cost(id);
                // A lookahead must leave its start, whatever it has learned of that.
                if value != DEAD_END || self.expansions_left.is_some() {
                    open.push((cost.saturating_add(value), value), id, cost);
                }
            }
            let Some(((total, value), id)) = open.pop_if(&tree.store, |_| true) else {
                return Ok(None);
            };
            if self.values.as_ref().is_some_and(|values| value < values[id as usize]) {
                opened.push(id);
                continue;
            }
            match &mut self.expansions_left {
                Some(0) => return Ok(Some(id)),
                Some(left) => *left -= 1,
                None => {
                    self.bound = total.max(self.bound);
                    meter.set_bound(self.bound);
                }
            }
            if space.is_goal(tree.state(id)) {
                return Ok(Some(id));
            }
            let edges = tree.expand(space, heuristic, id);
            let mut bytes = observe(id, &edges) + open.bytes();
            if let Some(values) = &mut self.values {
                values.extend(tree.ids().skip(values.len()).map(|new| tree.estimate(new)));
                apply_pathmax(space, tree, id, &edges, values);
                bytes += size_of_val(&values[..]);
            }
            tree.opened(&edges).for_each(|child| opened.push(child));
            tree.count(meter, &edges, bytes)?;
        }
    }
}

/// Raises the value of the node `id` by its children's, and then theirs by its own.
#[inline]
fn apply_pathmax<P: StateSpace, Memo: Copy>(
    space: &P,
    tree: &Tree<P::State, P::Move, Memo>,
    id: Id,
    edges: &Edges<P::Move>,
    values: &mut [Cost],
) {
    let from_children = edges.iter().filter_map(|edge| {
        let back = cost_back(space, edge.mv, tree.state(edge.child))?;
        Some(values[edge.child as usize].saturating_sub(back))
    });
    let value = from_children.fold(values[id as usize], Cost::max);
    values[id as usize] = value;
    for edge in edges {
        let from_parent = value.saturating_sub(space.cost(tree.state(id), edge.mv));
        values[edge.child as usize] = values[edge.child as usize].max(from_parent);
    }
}
