//! Solving many instances, which may differ in shape and goal.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use taquin_board::{Goal, Instance, Shape};
use taquin_core::{Control, Error, parallel};
use taquin_moves::BlankMove;
use taquin_search::Outcome;
use taquin_solving::internal::in_order;

use super::settings::spelled_out;
use super::{Settings, Solver};

const MOST_SOLVERS: usize = 32;

/// The solvers for the latest goals.
#[derive(Debug)]
pub struct Solvers {
    settings: Settings,
    recent: Mutex<VecDeque<Arc<Solver>>>,
}

impl Solvers {
    /// With no solver yet.
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        settings.check()?;
        Ok(Self { settings: settings.clone(), recent: Mutex::default() })
    }

    /// The settings' goal.
    pub fn goal(&self) -> &Goal {
        self.settings.goal()
    }

    /// The solver for the settings' goal.
    pub fn of_shape(&self, shape: Shape) -> Result<Arc<Solver>, Error> {
        self.get(shape, &spelled_out(self.goal(), shape)?)
    }

    /// `goal` is a board or a picture.
    pub fn get(&self, shape: Shape, goal: &Goal) -> Result<Arc<Solver>, Error> {
        let mut recent = parallel::lock(&self.recent);
        let known = recent
            .iter()
            .position(|solver| solver.goal() == goal)
            .and_then(|place| recent.remove(place));
        let solver = known.map_or_else(
            || Solver::new(shape, &self.settings.clone().with_goal(goal.clone())).map(Arc::new),
            Ok,
        )?;
        recent.push_front(solver.clone());
        recent.truncate(MOST_SOLVERS);
        Ok(solver)
    }
}

/// Solves `instances` in parallel, and hands each outcome to `receive` in their order, as soon as
/// it can. Threads that run out of instances help with those that are left.
///
/// The limits apply to each instance. After a cancel, the deadline or a break from `receive`, no
/// further instance is begun. Every goal is checked before the first search.
pub fn solve_all(
    instances: &[Instance],
    settings: &Settings,
    control: &Control,
    mut receive: impl FnMut(&Instance, &Solver, Outcome<BlankMove>) -> ControlFlow<()> + Send,
) -> Result<(), Error> {
    let solvers = Solvers::new(settings)?;
    instances.iter().try_for_each(|instance| settings.goal_of(instance).map(drop))?;
    let solve = |place: usize| {
        let instance = &instances[place];
        let solver = solvers.get(instance.board.shape(), &settings.labelled_goal_of(instance)?)?;
        Ok((instance, solver.solve(&instance.board, control)?, solver))
    };
    let receive =
        |(instance, outcome, solver): (_, _, Arc<Solver>)| receive(instance, &solver, outcome);
    in_order(0..instances.len(), settings.threads, control, solve, receive)
}
