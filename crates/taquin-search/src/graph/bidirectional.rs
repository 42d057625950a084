//! BAE* (Sadhukhan 2012; Alcázar, Riddle and Barley 2020), and its blind case.
//!
//! One search grows from the start and one from the goals, and a state that both have is a solution.
//! Each knows how far a node is from its own end, and so by how much the *other* heuristic errs
//! there. A consistent heuristic's error only grows along a path, so it is added to the priority:
//!
//! ```text
//! priority = cost + estimate onwards + (cost - estimate back)
//! ```
//!
//! No solution that has not been found costs less than the mean of the two least priorities.

use taquin_core::{
    Blind, Control, Cost, DEAD_END, EvaluationError, Heuristic, Meter, Predecessors, Stop,
};

use super::node::{Id, START};
use super::queue::Queue;
use super::store::Store;
use super::tree::Tree;
use crate::algorithm::{Algorithm, refusal};
use crate::outcome::{Outcome, Solution};

/// BAE*. It is optimal with an admissible heuristic. Unless both heuristics are consistent, it uses
/// neither one's errors, and is then just two A* searches that meet.
///
/// Its second heuristic estimates the cost from the start *to* a state, and is only evaluated, never
/// updated. It helps the proof if it is 0 at the start and
/// [consistent backwards](Heuristic::is_consistent_backwards). Together those show that it is a lower bound
/// for this very start. Any other gets a notice, and at most steers the search.
#[derive(Clone, Copy, Debug)]
pub struct BaeStar<B, const FOR_EACH_START: bool = false> {
    from_start: B,
}

impl<B> BaeStar<B> {
    /// A search of the one start that `from_start` was made for.
    pub fn new(from_start: B) -> Self {
        Self { from_start }
    }
}

impl<F> BaeStar<F, true> {
    /// A search of any start, as a comparison needs. `make` gives the heuristic from that start, such as
    /// a distance table that has it for its goal; with `None`, the search does without.
    pub fn for_each_start<P: Predecessors, B: Heuristic<P>>(make: F) -> Self
    where
        F: Fn(&P, &P::State, &Control) -> Option<B>,
    {
        Self { from_start: make }
    }
}

/// Breadth-first search from both ends, by cost. It is optimal, and ignores the heuristic.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct BidirectionalBfs;

impl BidirectionalBfs {
    /// The algorithm.
    pub fn new() -> Self {
        Self
    }
}

struct Meeting<'a, P: Predecessors, H: Heuristic<P>, B> {
    space: &'a P,
    to_goal: &'a H,
    from_start: Option<&'a B>,
    trusts_from_start: bool,
    uses_errors: bool,
    forward: Tree<P::State, P::Move, H::Memo>,
    backward: Store<P::State, P::Move>,
    /// By priority, and then by the estimate onwards.
    forward_open: Queue<(u128, Cost)>,
    backward_open: Queue<(u128, Cost)>,
    /// The cheapest solution's cost, and the node in each search where its halves meet.
    best: Option<(Cost, Id, Id)>,
}

impl<P: Predecessors, H: Heuristic<P>, B: Heuristic<P>> Meeting<'_, P, H, B> {
    fn key(&self, cost: Cost, onwards: Cost, back: impl FnOnce() -> Cost) -> (u128, Cost) {
        let error = if self.uses_errors { cost.saturating_sub(back()) } else { 0 };
        (u128::from(cost) + u128::from(onwards) + u128::from(error), onwards)
    }

    fn estimate_from_start(&self, state: &P::State) -> Cost {
        self.from_start.map_or(0, |it| it.evaluate(self.space, state).cost)
    }

    fn meet(&mut self, forward: Option<Id>, backward: Option<Id>) {
        if let Some((forward, backward)) = forward.zip(backward) {
            let cost = self.forward.cost(forward).saturating_add(self.backward.cost(backward));
            self.best = self.best.filter(|best| best.0 <= cost).or(Some((cost, forward, backward)));
        }
    }

    fn open_forward(&mut self, id: Id) {
        let state = self.forward.state(id);
        let cost = self.forward.cost(id);
        let back = || self.estimate_from_start(state);
        self.forward_open.push(self.key(cost, self.forward.estimate(id), back), id, cost);
        self.meet(Some(id), self.backward.id_of(state));
    }

    fn open_backward(&mut self, id: Id) {
        let state = self.backward.state(id);
        let cost = self.backward.cost(id);
        let onwards = self.estimate_from_start(state);
        let back = || self.to_goal.evaluate(self.space, state).cost;
        self.backward_open.push(self.key(cost, onwards, back), id, cost);
        self.meet(self.forward.store.id_of(state), Some(id));
    }

    /// Opens `state`, unless it has a path as cheap. With no `next` state, it is a goal.
    fn reach_backward(&mut self, state: P::State, next: Option<Id>, cost: Cost) {
        if let Some(id) = self.backward.reach_backward(state, next, cost) {
            self.open_backward(id);
        }
    }

    fn expand_forward(&mut self, id: Id, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let edges = self.forward.expand(self.space, self.to_goal, id);
        for edge in edges.iter().filter(|edge| edge.replaced.is_some()) {
            self.open_forward(edge.child);
        }
        self.backward.check_room()?;
        let bytes = self.backward.bytes() + self.forward_open.bytes() + self.backward_open.bytes();
        self.forward.count(meter, &edges, bytes)
    }

    fn expand_backward(&mut self, id: Id, meter: &mut Meter<'_>) -> Result<(), Stop> {
        self.backward.close(id);
        let state = self.backward.state(id).clone();
        let (next, _) = self.backward.last_step(id);
        let mut generated = 0;
        for (earlier, cost) in self.space.predecessors(&state) {
            if earlier != *self.backward.state(next) {
                generated += 1;
                self.reach_backward(earlier, Some(id), self.backward.cost(id).saturating_add(cost));
            }
        }
        meter.count(1, generated)
    }

    /// Expands a node of each side in turn, and raises `bound`, until that meets the best solution.
    fn run(&mut self, bound: &mut Cost, meter: &mut Meter<'_>) -> Result<(), Stop> {
        for goal in self.space.goals() {
            self.reach_backward(goal, None, 0);
            self.backward.count_expansion(meter, 0, self.backward_open.bytes())?;
        }
        self.open_forward(START);
        for is_forward in [true, false].into_iter().cycle() {
            // The zeros that follow a failure are not consistent, so no bound may rest on them.
            self.to_goal.check_evaluations()?;
            self.from_start.iter().try_for_each(|it| it.check_evaluations())?;
            let ceiling = self.best.map_or(DEAD_END, |best| best.0);
            let forward = self.forward_open.peek(&self.forward.store);
            let firsts = forward.zip(self.backward_open.peek(&self.backward));
            // A side with nothing open has seen every path.
            let Some((((ahead, _), forward), ((behind, _), backward))) = firsts else {
                *bound = ceiling;
                break;
            };
            let least = match (self.uses_errors, self.trusts_from_start) {
                (true, _) => (ahead + behind).div_ceil(2),
                (false, true) => ahead.max(behind),
                (false, false) => ahead,
            };
            *bound = (*bound).max(least.min(ceiling.into()) as Cost);
            meter.set_bound(*bound);
            match is_forward {
                _ if *bound >= ceiling => break,
                true => self.expand_forward(forward, meter)?,
                false => self.expand_backward(backward, meter)?,
            }
        }
        Ok(())
    }

    fn solution(&self) -> Option<Solution<P::Move>> {
        let (_, forward, backward) = self.best?;
        self.backward.finish(
            self.space,
            &self.forward.store.solution(self.space, forward),
            backward,
        )
    }
}

impl<P: Predecessors, H: Heuristic<P>, B: Heuristic<P>> Algorithm<P, H> for BaeStar<B> {
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        if let Some(outcome) = refusal(space, heuristic, start) {
            return outcome;
        }
        let is_for_start = self.from_start.evaluate(space, start).cost == 0;
        if !is_for_start {
            control.notify(
                "BAE*'s heuristic from the start is not 0 there, so it is left out; \
                 make one for each start with BaeStar::for_each_start",
            );
        }
        let from_start = is_for_start.then_some(&self.from_start);
        let trusts_from_start =
            from_start.is_none_or(|it| it.is_consistent_backwards(space, control));
        if !trusts_from_start && !control.is_interrupted() {
            control.notify(
                "BAE*'s heuristic from the start is not known to be consistent backwards, \
                 so it proves nothing, and the search takes longer",
            );
        }
        let mut meter = Meter::start(control);
        let Some(backward) = Store::backward(space) else {
            return Outcome::exhausted(meter.counters());
        };
        let mut meeting = Meeting {
            space,
            to_goal: heuristic,
            from_start,
            trusts_from_start,
            uses_errors: trusts_from_start && heuristic.is_consistent(space),
            forward: Tree::new(space, heuristic, start),
            backward,
            forward_open: Queue::default(),
            backward_open: Queue::default(),
            best: None,
        };
        let mut bound = 0;
        let stop = meeting.run(&mut bound, &mut meter).err();
        let solutions = Vec::from_iter(meeting.solution());
        // Moves that do not match the predecessors prove nothing.
        let is_sound =
            heuristic.is_admissible(space) && meeting.best.is_some() != solutions.is_empty();
        let outcome =
            Outcome::new(solutions, if is_sound { bound } else { 0 }, stop, meter.counters());
        meeting.backward.end(space, meeting.forward.store.end(space, outcome))
    }

    fn check_own_heuristics(&self) -> Result<(), EvaluationError> {
        self.from_start.check_evaluations()
    }
}

impl<P: Predecessors, H: Heuristic<P>, B: Heuristic<P>, F> Algorithm<P, H> for BaeStar<F, true>
where
    F: Fn(&P, &P::State, &Control) -> Option<B>,
{
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        let search = || match (self.from_start)(space, start, control) {
            Some(from_start) => BaeStar::new(from_start).search(space, heuristic, start, control),
            None => BaeStar::new(Blind).search(space, heuristic, start, control),
        };
        refusal(space, heuristic, start).unwrap_or_else(search)
    }

    fn try_search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Result<Outcome<P::Move>, EvaluationError> {
        let may_begin = refusal(space, heuristic, start).is_none();
        match may_begin.then(|| (self.from_start)(space, start, control)).flatten() {
            Some(from_start) => {
                BaeStar::new(from_start).try_search(space, heuristic, start, control)
            }
            None => BaeStar::new(Blind).try_search(space, heuristic, start, control),
        }
    }
}

impl<P: Predecessors, H: Heuristic<P>> Algorithm<P, H> for BidirectionalBfs {
    fn search(&self, space: &P, _: &H, start: &P::State, control: &Control) -> Outcome<P::Move> {
        BaeStar::new(Blind).search(space, &Blind, start, control)
    }
}
