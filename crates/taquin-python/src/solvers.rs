//! A puzzle's solvers and heuristics. They are kept between calls, and with them their tables.

use std::sync::{Arc, Mutex};

use taquin::{Error, Solve, parallel};

use crate::call::Call;
use crate::heuristic::AnyHeuristic;
use crate::kinds::{Kind, State};
use crate::request::Request;
use crate::rows::Given;

/// A sweep over a weight or a seed makes a solver for each value.
const MOST_KEPT: usize = 16;

/// The last few things that were asked for, by name.
struct Recent<T>(Mutex<Vec<(String, T)>>);

impl<T: Clone> Recent<T> {
    /// The lock is not held while it is made, since that may take minutes.
    fn get(&self, name: String, make: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let known = parallel::lock(&self.0).iter().find(|it| it.0 == name).map(|it| it.1.clone());
        let thing = known.map_or_else(make, Ok)?;
        let mut all = parallel::lock(&self.0);
        all.retain(|it| it.0 != name);
        all.truncate(MOST_KEPT - 1);
        all.insert(0, (name, thing.clone()));
        Ok(thing)
    }
}

/// All that the solver of `request` depends on.
fn name(request: &Request) -> String {
    let Request { algorithm, heuristic, method, max_length, table_bytes, .. } = request;
    format!("{:?}", (algorithm, heuristic, method, max_length, table_bytes))
}

pub(crate) struct Solvers<K: Kind> {
    pub(crate) kind: K,
    /// That of the default settings, which is always kept.
    pub(crate) usual: K::Solver,
    others: Recent<Option<K::Solver>>,
    heuristics: Recent<Arc<K::Heuristic>>,
}

impl<K: Kind> Solvers<K> {
    pub(crate) fn new(kind: K) -> Result<Self, Error> {
        let usual = kind.solver(&Request::default())?.expect("every solver has auto");
        Ok(Self {
            kind,
            usual,
            others: Recent(Mutex::default()),
            heuristics: Recent(Mutex::default()),
        })
    }

    pub(crate) fn states(&self, given: Given<'_>, call: &Call) -> Result<Vec<State<K>>, Error> {
        given.states(self.kind.space(), |text| self.kind.read(text), &call.abort)
    }

    /// The solver that runs `request`, if any does.
    pub(crate) fn solver(
        &self,
        request: &Request,
        call: &Call,
    ) -> Result<Option<K::Solver>, Error> {
        let solver = match name(request) {
            _ if request.function.is_some() => None,
            usual if usual == name(&Request::default()) => Some(self.usual.clone()),
            other => self.others.get(other, || self.kind.solver(request))?,
        };
        Ok(solver.map(|it| it.with_threads(call.threads).with_all_solutions(request.all_solutions)))
    }

    pub(crate) fn built_in(
        &self,
        request: &Request,
        call: &Call,
    ) -> Result<Arc<K::Heuristic>, Error> {
        let name = format!("{:?}", (&request.heuristic, request.table_bytes));
        self.heuristics.get(name, || self.kind.heuristic(request, &call.control).map(Arc::new))
    }

    /// The heuristic of `request`, for the puzzle's space.
    pub(crate) fn heuristic<'a>(
        &'a self,
        request: &'a Request,
        call: &'a Call,
    ) -> Result<AnyHeuristic<'a, K>, Error> {
        self.kind.check_goal()?;
        let space = self.kind.space();
        if request.function.is_none() && request.method.kind.is_informed() {
            return Ok(AnyHeuristic::built_in(space, Some(self.built_in(request, call)?)));
        }
        request.refuse_table_memory()?;
        Ok(match &request.function {
            Some(function) => {
                AnyHeuristic::of_function(space, function, request.is_admissible, call)
            }
            None => AnyHeuristic::built_in(space, None),
        })
    }
}
