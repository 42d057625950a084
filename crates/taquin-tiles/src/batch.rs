//! Solving many instances, which may differ in shape and goal.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use taquin_board::{Goal, Instance, Shape};
use taquin_core::{Control, Error, parallel};
use taquin_moves::BlankMove;
use taquin_search::Outcome;
use taquin_solving::solve_in_order;

use crate::{Settings, Solver};

const MOST_SOLVERS: usize = 32;

/// Solvers with one set of settings, for boards of any shape and goal. It keeps the latest 32.
#[derive(Debug)]
pub struct Solvers {
    settings: Settings,
    pub(crate) are_repeatable: bool,
    recent: Mutex<VecDeque<Arc<Solver>>>,
}

impl Solvers {
    /// With no solver yet.
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        settings.request.check(settings.all)?;
        Ok(Self { settings: settings.clone(), are_repeatable: false, recent: Mutex::default() })
    }

    /// The settings' goal.
    pub fn goal(&self) -> &Goal {
        self.settings.request.goal()
    }

    /// The solver for the settings' goal.
    #[inline]
    pub fn of_shape(&self, shape: Shape) -> Result<Arc<Solver>, Error> {
        self.get(shape, &self.goal().spelled_out(shape)?)
    }

    /// The solver for the goal that applies to `instance`.
    #[inline]
    pub fn of_instance(&self, instance: &Instance) -> Result<Arc<Solver>, Error> {
        self.get(instance.board.shape(), &self.settings.goal_of(instance)?)
    }

    /// `goal` is a board or a picture.
    #[inline]
    pub(crate) fn get(&self, shape: Shape, goal: &Goal) -> Result<Arc<Solver>, Error> {
        let mut recent = parallel::lock(&self.recent);
        let known = recent
            .iter()
            .position(|solver| solver.goal() == goal)
            .and_then(|place| recent.remove(place));
        let new = || {
            let solver = Solver::new(shape, &self.settings.clone().with_goal(goal.clone()))?;
            Ok::<_, Error>(Arc::new(solver.with_repeatable_counts(self.are_repeatable)))
        };
        let solver = known.map_or_else(new, Ok)?;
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
    let solve = |instance: &Instance| {
        let solver = solvers.of_instance(instance)?;
        Ok((solver.solve(&instance.board, control)?, solver))
    };
    let receive =
        |instance: &_, (outcome, solver): (_, Arc<Solver>)| receive(instance, &solver, outcome);
    solve_in_order(instances, settings.threads, control, solve, receive)
}
