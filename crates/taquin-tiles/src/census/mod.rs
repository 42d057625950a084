//! Counting the boards at each distance from the goal.

mod bitmaps;
mod keys;
mod paths;

use taquin_board::Board;
use taquin_core::{Control, Error, parallel};
use taquin_moves::Rules;
use taquin_solving::Solve;
use taquin_tables::{Census, TableError};

use crate::solver::Solver;
use keys::Keys;

/// Some move sets reach few boards. A trial with so much memory finds that out.
const TRIAL_BYTES: u64 = 4 << 20;

impl Solver {
    /// Counts the boards at each distance from the goal under this solver's rules, on all threads, as far as
    /// `max_depth` and the limits of `control` allow. Where tiles have costs, a depth is a cost.
    ///
    /// With no depth and no limit, it refuses boards that are too many for the machine.
    ///
    /// ```
    /// use taquin_core::Control;
    /// use taquin_tiles::{Settings, Solver};
    ///
    /// let solver = Solver::new("3x3".parse()?, &Settings::new())?;
    /// assert_eq!(solver.explore(None, &Control::new())?.distribution().radius(), 31);
    /// # Ok::<(), taquin_core::Error>(())
    /// ```
    pub fn explore(
        &self,
        max_depth: Option<u64>,
        control: &Control,
    ) -> Result<Census<Board>, Error> {
        let threads = self.engine().options().threads;
        let census = parallel::at_most(threads, || count(self.rules(), max_depth, control))?;
        Ok(census.with_farthest(|mut farthest| {
            farthest.sort_unstable_by(|one, other| one.tiles().cmp(other.tiles()));
            farthest
        }))
    }
}

fn count(
    rules: &Rules,
    max_depth: Option<u64>,
    control: &Control,
) -> Result<Census<Board>, TableError> {
    if let Some(variant) = rules.variant().filter(|variant| variant.has_costs()) {
        let census = Census::explore_by_cost(variant, max_depth, control)?;
        return Ok(
            census.with_farthest(|all| all.iter().filter_map(|it| variant.board(it)).collect())
        );
    }
    let keys = Keys::new(rules);
    let bitmaps = bitmaps::bitmaps(&keys);
    let room = bitmaps.as_ref().map_or(Err(TableError::TooManyStates), |it| it.check_room(control));
    if room.is_err() && max_depth.is_none() && !control.has_limit() {
        let trial =
            Census::explore(&keys, None, None, &Control::new().with_memory_limit(TRIAL_BYTES))?;
        room.or_else(|error| if trial.is_complete() { Ok(()) } else { Err(error) })?;
    }
    Census::explore(&keys, bitmaps, max_depth, control)
}
