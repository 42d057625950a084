//! A table of distances, and its use as a heuristic.

use std::io::{Read, Write};
use std::sync::Arc;

use taquin_core::{
    Children, Control, Cost, DEAD_END, Estimate, Heuristic, Predecessors, Ranked, SelfAbstraction,
    StateSpace, prefetch,
};

use crate::retrograde::{self, SATURATED, UNREACHED};
use crate::table::{Spec, Table};
use crate::{Cache, Distribution, TableError, bellman};

/// A smaller puzzle that the puzzle `P` maps onto, such as one that ignores some pieces.
///
/// A puzzle that implements [`SelfAbstraction`], as the built-in ones do, is an abstraction of itself.
pub trait Abstraction<P: StateSpace>: Ranked + Predecessors {
    /// The image of a state.
    fn project(&self, state: &P::State) -> Self::State;

    /// Whether each goal of `space` maps to a goal, and each of its moves to a move that costs no
    /// more, or to no move at all. Claims of optimality rest on this.
    fn relaxes(&self, space: &P) -> bool;

    /// The half of [`relaxes`](Self::relaxes) that is about the moves. If that compares goals, override
    /// this too, so that BAE* can trust a table whose goal is the start.
    fn relaxes_moves(&self, space: &P, _control: &Control) -> bool {
        self.relaxes(space)
    }

    /// Whether `mv`, which made `child` from `parent`, may have changed the image. If not, a search
    /// keeps the parent's entry and projects nothing.
    #[inline]
    fn notices(&self, _parent: &P::State, _mv: P::Move, _child: &P::State) -> bool {
        true
    }
}

impl<P: SelfAbstraction> Abstraction<P> for P {
    #[inline]
    fn project(&self, state: &P::State) -> P::State {
        state.clone()
    }

    fn relaxes(&self, space: &P) -> bool {
        self == space
    }

    fn relaxes_moves(&self, space: &P, control: &Control) -> bool {
        let is_own = |state: &P::State, mv| {
            self.moves(state).any(|own| own == mv)
                && self.cost(state, mv) <= space.cost(state, mv)
                && self.child(state, mv) == space.child(state, mv)
        };
        self == space
            || for_every_state(self, control, |state| {
                space.has_state(state) && space.moves(state).all(|mv| is_own(state, mv))
            })
    }
}

/// Whether each ranked state `obeys`; false after an interruption.
fn for_every_state<A: Ranked>(
    space: &A,
    control: &Control,
    obeys: impl Fn(&A::State) -> bool,
) -> bool {
    const RANKS_PER_POLL: u64 = 1 << 12;
    let goes_on = |rank: u64| !rank.is_multiple_of(RANKS_PER_POLL) || !control.is_interrupted();
    let passes = |rank| goes_on(rank) && space.unrank(rank).is_none_or(|state| obeys(&state));
    space.size().is_some_and(|size| (0..size).all(passes))
}

/// The cost from each state of the space `A` to its nearest goal, in a byte a rank.
///
/// It is a [`Heuristic`] for every puzzle of which `A` is an [`Abstraction`]. Costs above 254 are
/// stored as 254.
#[derive(Clone, Debug)]
pub struct DistanceTable<A> {
    space: A,
    table: Arc<Table>,
}

fn spec(space: &impl Ranked, name: &str) -> Result<Spec, TableError> {
    Ok(Spec { name: name.into(), bytes: Some(space.size().ok_or(TableError::TooManyStates)?) })
}

impl<A: Ranked + Predecessors + Sync> DistanceTable<A> {
    /// Builds the table from the goals, over reversed moves, on all threads.
    pub fn build(space: A, control: &Control) -> Result<Self, TableError> {
        let name = String::from("distances");
        let contents = retrograde::distances(&space, &name, control)?;
        Ok(Self { space, table: Arc::new(Table { name, contents }) })
    }

    /// Takes the table from `cache`, or builds it and puts it there.
    ///
    /// A table that is found under `name` is checked against `space`, which takes one expansion of
    /// each state, on the cache's build threads. If it was built for other rules, the right one is
    /// built and takes its place in the folder, with a notice. So give each space a name of its own.
    pub fn cached(
        space: A,
        name: &str,
        cache: &Cache,
        control: &Control,
    ) -> Result<Self, TableError> {
        let threads = cache.build_threads().unwrap_or(0);
        let check =
            |found: &Table| bellman::check_in_parallel(&space, found.bytes(), threads, control);
        let build = || retrograde::distances(&space, name, control);
        let table = cache.get_checked(&spec(&space, name)?, &check, control, Box::new(build))?;
        Ok(Self { space, table })
    }
}

impl<A: Ranked> DistanceTable<A> {
    /// Loads, from a file or from bytes, what [`write`](Self::write) stored under `name`.
    ///
    /// It expands each state once, and fails with [`TableError::OtherRules`] unless the entries
    /// are the distances of `space`.
    pub fn read(space: A, name: &str, reader: impl Read) -> Result<Self, TableError> {
        let table = Table::read(&spec(&space, name)?, reader)?;
        bellman::check(&space, table.bytes(), &Control::new())?;
        Ok(Self { space, table: Arc::new(table) })
    }

    /// Stores the table under `name`, which stands for its space.
    pub fn write(&self, name: &str, writer: impl Write) -> Result<(), TableError> {
        self.table.write(name, writer)
    }

    /// The space whose distances these are.
    pub fn space(&self) -> &A {
        &self.space
    }

    /// The cost from `state` to a goal, or `None` if it cannot reach one.
    #[inline]
    pub fn distance(&self, state: &A::State) -> Option<Cost> {
        self.distance_at(self.space.rank(state)?)
    }

    /// The [`distance`](Self::distance) of the state with this rank.
    #[inline]
    pub fn distance_at(&self, rank: u64) -> Option<Cost> {
        let &entry = self.table.bytes().get(usize::try_from(rank).ok()?)?;
        (entry != UNREACHED).then_some(entry.into())
    }

    /// Whether every distance is below 254, so that none was cut.
    pub fn is_exact(&self) -> bool {
        self.distribution().radius() < Cost::from(SATURATED)
    }

    /// The number of states at each distance.
    pub fn distribution(&self) -> &Distribution {
        &self.table.contents.distribution
    }

    /// The memory that the entries take.
    pub fn bytes(&self) -> u64 {
        self.table.bytes().len() as u64
    }
}

/// A read that a batch has begun.
#[derive(Clone, Copy, Default)]
struct Lookup {
    child: usize,
    rank: usize,
}

impl<P: StateSpace, A: Abstraction<P>> Heuristic<P> for DistanceTable<A> {
    type Memo = ();

    #[inline]
    fn evaluate(&self, _: &P, state: &P::State) -> Estimate {
        self.distance(&self.space.project(state)).unwrap_or(DEAD_END).into()
    }

    #[inline]
    fn update(
        &self,
        space: &P,
        parent: &P::State,
        estimate: Estimate,
        mv: P::Move,
        child: &P::State,
    ) -> Estimate {
        if self.space.notices(parent, mv, child) { self.evaluate(space, child) } else { estimate }
    }

    /// Three loops, so that nothing branches on `notices` and all the reads overlap.
    #[inline(always)]
    fn update_batch(&self, _: &P, children: &Children<'_, P>, estimates: &mut [Estimate]) {
        let mut lookups = vec![Lookup::default(); estimates.len()];
        let mut count = 0;
        for (index, child) in children.iter().enumerate() {
            lookups[count].child = index;
            count += usize::from(self.space.notices(child.parent, child.mv, child.state));
        }
        let entries = self.table.bytes();
        for lookup in &mut lookups[..count] {
            let image = children.get(lookup.child).map(|child| self.space.project(child.state));
            let rank = image.and_then(|image| usize::try_from(self.space.rank(&image)?).ok());
            lookup.rank = rank.unwrap_or(usize::MAX);
            prefetch(entries.as_ptr().wrapping_add(lookup.rank));
        }
        for lookup in &lookups[..count] {
            let entry = entries.get(lookup.rank).copied().unwrap_or(UNREACHED);
            estimates[lookup.child].cost = if entry == UNREACHED { DEAD_END } else { entry.into() };
        }
    }

    #[inline]
    fn prefetch(&self, _: &P, parent: &P::State, mv: P::Move, child: &P::State) {
        // Ranking twice pays only where the read would miss the cache.
        const CACHED_BYTES: u64 = 4 << 20;
        if self.bytes() > CACHED_BYTES && self.space.notices(parent, mv, child) {
            let rank = self.space.rank(&self.space.project(child)).unwrap_or(0);
            prefetch(self.table.bytes().as_ptr().wrapping_add(rank as usize));
        }
    }

    fn is_admissible(&self, space: &P) -> bool {
        self.space.relaxes(space)
    }

    fn is_consistent(&self, space: &P) -> bool {
        self.space.relaxes(space)
    }

    /// With one-way moves, the distance to a state says nothing of the distance from it.
    fn is_consistent_backwards(&self, space: &P, control: &Control) -> bool {
        let own = &self.space;
        let entry = |state: &A::State| self.distance(state).unwrap_or(DEAD_END);
        let rises_slowly = |state: &A::State| {
            let here = entry(state);
            own.moves(state)
                .all(|mv| entry(&own.child(state, mv)) <= here.saturating_add(own.cost(state, mv)))
        };
        own.relaxes_moves(space, control) && for_every_state(own, control, rises_slowly)
    }
}
