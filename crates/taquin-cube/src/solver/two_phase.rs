//! Two-phase as a search that a limit only pauses, and as the engine sees it.

use std::sync::Arc;
use std::time::Duration;

use taquin_core::{Control, Cost, Counters, Error, Random};
use taquin_search::{Ida, IdaSearch, Outcome, ParallelIda, Resumable, Solution};
use taquin_solving::{Price, Running, Solvable};
use taquin_tables::{Cache, TableError};

use super::request::Request;
use crate::two_phase::{FirstPhaseTable, TwoPhaseKernel, TwoPhaseProgress, prepare_two_phase};
use crate::{Cube, Turn, TurnMetric};

/// The large table is built once searches have taken about as long without it as that does.
const NODES_WITHOUT_TABLE: u64 = 30_000_000;
/// Even then, an easy cube does not wait for it.
const EASY_NODES: u64 = 100_000;
/// On one core.
const BUILD_TIME: Duration = Duration::from_secs(2);
/// A turn more than any cube needs, which takes a fifth of the time to find.
const SCRAMBLE_LENGTH: Cost = 21;

pub(super) struct TwoPhaseSearch<'a> {
    first_phases: IdaSearch<TwoPhaseKernel<'a>>,
    progress: Arc<TwoPhaseProgress>,
}

impl<'a> TwoPhaseSearch<'a> {
    /// It ends at a solution that costs `enough` or less.
    pub(super) fn new(
        cube: &Cube,
        metric: TurnMetric,
        enough: Cost,
        table: Option<&'a FirstPhaseTable>,
        ida: ParallelIda,
    ) -> Self {
        let kernel = TwoPhaseKernel::new(cube, metric, enough, table);
        Self { progress: kernel.progress(), first_phases: ida.begin_kernel(kernel) }
    }
}

impl Resumable for TwoPhaseSearch<'_> {
    type Move = Turn;

    fn advance(&mut self, control: &Control) -> Outcome<Turn> {
        // The driver's bound is only the first phase's, and would mislead as progress.
        let searched = self.first_phases.advance(&control.clone().with_progress(|_| {}));
        let best = self.progress.best().map(|(turns, cost)| Solution::new(turns, cost));
        let stop = searched.stop().filter(|_| !self.has_ended());
        Outcome::new(Vec::from_iter(best), self.progress.lower_bound(), stop, searched.counters())
    }

    fn has_ended(&self) -> bool {
        self.first_phases.has_ended()
    }

    fn set_upper_bound(&mut self, ceiling: Cost) {
        self.progress.lower_ceiling(ceiling);
    }
}

/// With the small tables and one thread, so that it always gives the same.
fn plain_search(cube: &Cube, metric: TurnMetric, enough: Cost) -> Outcome<Turn> {
    TwoPhaseSearch::new(cube, metric, enough, None, Ida::new().parallel(1)).advance(&Control::new())
}

/// The first solution that two-phase finds. It takes about a millisecond once the small tables are
/// there, and only their making heeds `control`.
pub(super) fn any_solution(cube: &Cube, metric: TurnMetric, control: &Control) -> Outcome<Turn> {
    match prepare_two_phase(metric, control).err().and(control.interruption()) {
        Some(stop) => Outcome::stopped(stop, 0, Counters::default()),
        None => plain_search(cube, metric, Cost::MAX),
    }
}

/// At most 21 turns that make [`Cube::random`] from a solved cube. It takes some milliseconds.
pub fn random_scramble(random: &mut Random) -> Vec<Turn> {
    let outcome = plain_search(&Cube::random(random).inverse(), TurnMetric::Half, SCRAMBLE_LENGTH);
    outcome.moves().expect("with no limit, two-phase ends at a solution").to_vec()
}

#[derive(Debug)]
pub(super) struct TwoPhases(pub(super) Request);

impl TwoPhases {
    fn has_room(&self) -> bool {
        self.0.table_bytes.is_none_or(|bytes| bytes >= FirstPhaseTable::BYTES)
    }
}

impl Solvable for TwoPhases {
    type Start = Cube;
    type Move = Turn;
    type Guide = Option<FirstPhaseTable>;
    type Error = Error;

    /// The large table loads in less time than a cube takes without it, so it is taken if cached.
    fn guide(&self, cache: &Cache, control: &Control) -> Result<Self::Guide, Error> {
        self.0.check()?;
        prepare_two_phase(self.0.metric, control)?;
        let cached = cache.unasked().without_building();
        let load = || FirstPhaseTable::new(self.0.metric, &cached, control).ok();
        Ok(self.has_room().then(load).flatten())
    }

    fn proof<'a>(
        &'a self,
        table: &'a Self::Guide,
        cube: &Cube,
        ida: ParallelIda,
    ) -> Running<'a, Turn> {
        let usual = if self.0.metric == TurnMetric::Half { 20 } else { 30 };
        let enough = self.0.max_length.unwrap_or(usual);
        Box::new(TwoPhaseSearch::new(cube, self.0.metric, enough, table.as_ref(), ida))
    }

    fn price(&self, table: &Self::Guide) -> Option<Price> {
        (table.is_none() && self.has_room()).then(|| Price::new(EASY_NODES, NODES_WITHOUT_TABLE))
    }

    fn build_time(&self, _: &Self::Guide) -> Duration {
        BUILD_TIME
    }

    fn tables(
        &self,
        _: &Self::Guide,
        cache: &Cache,
        control: &Control,
    ) -> Result<Self::Guide, TableError> {
        FirstPhaseTable::new(self.0.metric, cache, control).map(Some)
    }

    fn construct(&self, cube: &Cube, control: &Control) -> Option<Outcome<Turn>> {
        Some(any_solution(cube, self.0.metric, control))
    }
}
