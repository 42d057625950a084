//! The engine's service for a puzzle that has only rules and heuristics.

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault};
use std::time::Duration;

use taquin_core::{Blind, Control, Error, EvaluationError, Heuristic, StateSpace};
use taquin_search::{ParallelIda, TranspositionIda};
use taquin_tables::{Cache, TableError};
use twox_hash::XxHash3_64;

use crate::hints::Playable;
use crate::options::Options;
use crate::solvable::{Attempt, Price, Running, Solvable};
use crate::takeover::Takeover;

/// About the speed of the generic kernel, which turns a build's time into nodes.
const NODES_PER_SECOND: f64 = 20e6;
/// A start that takes fewer nodes than this never waits for tables.
const EASY_NODES: u64 = 10_000;
/// A beam is dropped after this many nodes for each state of its width.
const BEAM_NODES_PER_STATE: u64 = 10_000;

type MakeTables<T> = Box<dyn Fn(&Cache, &Control) -> Result<T, TableError> + Send + Sync>;

/// A [`Solvable`] made of a state space, a heuristic and perhaps a better one that needs tables.
/// Its proof is IDA*, with a transposition table where that pays, and its fallback ever wider beams.
pub struct Guided<P, H, T = Blind> {
    space: P,
    heuristic: H,
    make_tables: Option<MakeTables<T>>,
    build_time: Duration,
    name: Option<String>,
    transpositions: Option<TranspositionIda>,
}

impl<P: StateSpace, H: Heuristic<P>> Guided<P, H> {
    /// `heuristic` should be quick to make. It must be admissible for anything to be proved.
    pub fn new(space: P, heuristic: H) -> Self {
        let transpositions = Some(TranspositionIda::default());
        Self {
            space,
            heuristic,
            make_tables: None,
            build_time: Duration::ZERO,
            name: None,
            transpositions,
        }
    }

    /// Adds a heuristic for hard starts, which replaces the first once it pays. `make` must take
    /// its tables through the cache that it is given. They take about `build_time` on one core.
    pub fn with_tables<T: Heuristic<P>>(
        self,
        build_time: Duration,
        make: impl Fn(&Cache, &Control) -> Result<T, TableError> + Send + Sync + 'static,
    ) -> Guided<P, H, T> {
        let Self { space, heuristic, name, transpositions, .. } = self;
        Guided {
            space,
            heuristic,
            make_tables: Some(Box::new(make)),
            build_time,
            name,
            transpositions,
        }
    }
}

impl<P, H, T> Guided<P, H, T> {
    /// Names the rules and the heuristics, so that searches can be saved in a checkpoint and
    /// shared by a cluster. Other rules or heuristics must have another name.
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets the search that takes the proof over [where it pays](Takeover::when_it_pays), or with `None` leaves
    /// it to plain IDA*. By default each search may have a table of 64 MiB.
    #[must_use]
    pub fn with_transpositions(self, transpositions: Option<TranspositionIda>) -> Self {
        Self { transpositions, ..self }
    }
}

impl<P, H, T> Solvable for Guided<P, H, T>
where
    P: StateSpace<State: Send + Sync, Move: Send + Sync> + Send + Sync + 'static,
    H: Heuristic<P, Memo: Send + Sync> + Send + Sync + 'static,
    T: Heuristic<P, Memo: Send + Sync> + Send + Sync + 'static,
{
    type Start = P::State;
    type Move = P::Move;
    /// `None` stands for the heuristic without tables.
    type Heuristic = Option<T>;

    fn space(&self) -> &impl StateSpace<State = P::State, Move = P::Move> {
        &self.space
    }

    fn heuristic(&self, _: &Options, _: &Control) -> Result<Option<T>, Error> {
        Ok(None)
    }

    fn proof<'a>(
        &'a self,
        tables: &'a Option<T>,
        start: &P::State,
        ida: ParallelIda,
        _: &Options,
    ) -> Running<'a, P::Move> {
        match tables {
            Some(tables) => Box::new(ida.begin(&self.space, tables, start)),
            None => Box::new(ida.begin(&self.space, &self.heuristic, start)),
        }
    }

    fn takeover<'a>(
        &'a self,
        tables: &'a Option<T>,
        start: &P::State,
    ) -> Option<Takeover<'a, P::Move>> {
        let ida = self.transpositions?;
        Some(Takeover::when_it_pays(match tables {
            Some(tables) => Box::new(ida.begin(&self.space, tables, start)),
            None => Box::new(ida.begin(&self.space, &self.heuristic, start)),
        }))
    }

    fn check_evaluations(&self, tables: &Option<T>) -> Result<(), EvaluationError> {
        tables.as_ref().map_or_else(|| self.heuristic.check_evaluations(), T::check_evaluations)
    }

    fn describe(&self, start: &P::State) -> Option<String> {
        let hash = BuildHasherDefault::<XxHash3_64>::default().hash_one(start);
        Some(format!("{}, from the start with the hash {hash:016x}", self.name.as_ref()?))
    }

    fn price(&self, tables: &Option<T>, _: &Options) -> Option<Price> {
        let nodes = self.build_time.as_secs_f64() * NODES_PER_SECOND;
        (tables.is_none() && self.make_tables.is_some())
            .then(|| Price::new(EASY_NODES, nodes as u64))
    }

    fn build_time(&self, _: &Option<T>, _: &Options) -> Duration {
        self.build_time
    }

    fn tables(
        &self,
        _: &Option<T>,
        cache: &Cache,
        _: &Options,
        control: &Control,
    ) -> Result<Option<T>, TableError> {
        self.make_tables.as_ref().map(|make| make(cache, control)).transpose()
    }

    fn attempt<'a>(
        &'a self,
        tables: &'a Option<T>,
        start: &P::State,
        round: u32,
        _: &Options,
    ) -> Option<Attempt<'a, P::Move>> {
        Attempt::beam(round, BEAM_NODES_PER_STATE, |beam| match tables {
            Some(tables) => Box::new(beam.begin(&self.space, tables, start)),
            None => Box::new(beam.begin(&self.space, &self.heuristic, start)),
        })
    }
}

impl<P, H, T> Playable for Guided<P, H, T> where Self: Solvable {}

impl<P: fmt::Debug, H, T> fmt::Debug for Guided<P, H, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Guided").field("space", &self.space).finish_non_exhaustive()
    }
}
