//! Two-phase as a search that a limit only pauses.

use taquin_core::{Control, Cost, Counters, Random};
use taquin_search::{Ida, IdaSearch, Outcome, ParallelIda, Resumable, Solution};

use crate::two_phase::{FirstPhaseTable, TwoPhaseKernel, small_tables};
use crate::{Cube, Turn, TurnMetric};

/// A turn more than any cube needs, which takes a fifth of the time to find.
const SCRAMBLE_LENGTH: Cost = 21;

pub(super) struct TwoPhaseSearch<'a>(IdaSearch<TwoPhaseKernel<'a>>);

impl<'a> TwoPhaseSearch<'a> {
    /// It ends at a solution that costs `enough` or less.
    pub(super) fn new(
        cube: &Cube,
        metric: TurnMetric,
        enough: Cost,
        table: Option<&'a FirstPhaseTable>,
        ida: ParallelIda,
    ) -> Self {
        Self(ida.begin_kernel(TwoPhaseKernel::new(cube, metric, enough, table)))
    }
}

impl Resumable for TwoPhaseSearch<'_> {
    type Move = Turn;

    fn advance(&mut self, control: &Control) -> Outcome<Turn> {
        // The driver's bound is only the first phase's, and would mislead as progress.
        let searched = self.0.advance(&control.clone().with_progress(|_| {}));
        let best = self.0.kernel().best().map(|(turns, cost)| Solution::new(turns, cost));
        let stop = searched.stop().filter(|_| !self.has_ended());
        Outcome::new(Vec::from_iter(best), self.0.kernel().lower_bound(), stop, searched.counters())
    }

    fn has_ended(&self) -> bool {
        self.0.has_ended()
    }

    fn set_upper_bound(&mut self, ceiling: Cost) {
        self.0.kernel().lower_ceiling(ceiling);
    }
}

/// With the small tables and one thread, so that it always gives the same.
fn plain_search(cube: &Cube, metric: TurnMetric, enough: Cost) -> Outcome<Turn> {
    TwoPhaseSearch::new(cube, metric, enough, None, Ida::new().parallel(1)).advance(&Control::new())
}

/// The first solution that two-phase finds. It takes about a millisecond once the small tables are
/// there, and only their making heeds `control`.
pub(super) fn any_solution(cube: &Cube, metric: TurnMetric, control: &Control) -> Outcome<Turn> {
    match small_tables(metric, control).err().and(control.interruption()) {
        Some(stop) => Outcome::stopped(stop, 0, Counters::default()),
        None => plain_search(cube, metric, Cost::MAX),
    }
}

/// At most 21 turns that make [`Cube::random`] from a solved cube. It takes some milliseconds.
pub fn random_scramble(random: &mut Random) -> Vec<Turn> {
    let outcome = plain_search(&Cube::random(random).inverse(), TurnMetric::Half, SCRAMBLE_LENGTH);
    outcome.moves().expect("with no limit, two-phase ends at a solution").to_vec()
}
