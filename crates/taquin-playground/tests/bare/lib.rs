//! A module that is loaded with no imports, as some game engines do.

use std::time::Duration;

use taquin::{Control, Random, Settings, Solver, Stop};

#[unsafe(no_mangle)]
pub extern "C" fn is_stopped_by_time() -> bool {
    let solver = Solver::new("7x7".parse().unwrap(), &Settings::new()).unwrap();
    let board = solver.scramble(&mut Random::new(1), &Control::new()).unwrap();
    let control = Control::new().with_time_limit(Duration::from_millis(1));
    let outcome = solver.begin(&board).unwrap().advance(&control).unwrap();
    // There is no clock, so no time was measured.
    outcome.stop() == Some(Stop::Time) && outcome.counters().elapsed.is_zero()
}
