//! Solving cubes.

use taquin_core::{Control, Cost, Error};
use taquin_search::Outcome;
use taquin_solving::internal::{EngineParts, offer};
use taquin_solving::{Engine, Search};
use taquin_tables::Cache;

use super::partial::PartOfCube;
use super::request::{ALL_FACES, Request};
use super::two_phase::TwoPhases;
use super::whole::WholeCube;
use super::{CubeAlgorithmKind, CubeHeuristicKind};
use crate::{Cube, CubeGoal, CubeInstance, Face, Turn, TurnMetric};

/// A solver, optimal unless it is told to use two-phase. It builds its tables when they are first
/// needed, keeps them, and can be shared between threads.
///
/// Settings that do not go together are an error when it is first used.
#[derive(Debug)]
pub struct CubeSolver {
    pub(super) request: Request,
    engine: Chosen,
}

/// The engine, with the description that suits the request.
#[derive(Debug)]
enum Chosen {
    Whole(Engine<WholeCube>),
    TwoPhases(Engine<TwoPhases>),
    Part(Engine<PartOfCube>),
}

/// `$work`, with `$engine` as whichever engine is `$chosen`.
macro_rules! on_engine {
    ($chosen:expr, |$engine:ident| $work:expr) => {
        match $chosen {
            Chosen::Whole($engine) => $work,
            Chosen::TwoPhases($engine) => $work,
            Chosen::Part($engine) => $work,
        }
    };
}

/// `$solver`, with one of its engine's options set. It keeps its tables.
macro_rules! with_option {
    ($solver:expr, $setter:ident($value:expr)) => {{
        let engine = match $solver.engine {
            Chosen::Whole(engine) => Chosen::Whole(engine.$setter($value)),
            Chosen::TwoPhases(engine) => Chosen::TwoPhases(engine.$setter($value)),
            Chosen::Part(engine) => Chosen::Part(engine.$setter($value)),
        };
        CubeSolver { engine, request: $solver.request }
    }};
}

impl Default for CubeSolver {
    fn default() -> Self {
        let engine = Chosen::Whole(Engine::new(WholeCube(Request::default())));
        Self { request: Request::default(), engine }
    }
}

impl CubeSolver {
    /// A solver with `auto`, all threads, and tables that are kept in memory only.
    pub fn new() -> Self {
        Self::default()
    }

    /// The solver for a changed request. It begins without tables.
    fn asked(mut self, change: impl FnOnce(&mut Request)) -> Self {
        change(&mut self.request);
        let request = self.request.clone();
        let has_fallback = request.algorithm != CubeAlgorithmKind::Ida;
        let engine = on_engine!(self.engine, |engine| {
            let engine = engine.with_fallback(has_fallback);
            if request.algorithm == CubeAlgorithmKind::TwoPhase {
                Chosen::TwoPhases(engine.with_puzzle(TwoPhases(request)))
            } else if request.is_partial() {
                Chosen::Part(engine.with_puzzle(PartOfCube::new(request)))
            } else {
                Chosen::Whole(engine.with_puzzle(WholeCube(request)))
            }
        });
        Self { request: self.request, engine }
    }

    /// How to search.
    #[must_use]
    pub fn with_algorithm(self, algorithm: CubeAlgorithmKind) -> Self {
        self.asked(|request| request.algorithm = algorithm)
    }

    /// What guides an optimal search of the whole cube.
    #[must_use]
    pub fn with_heuristic(self, heuristic: CubeHeuristicKind) -> Self {
        self.asked(|request| request.heuristic = heuristic)
    }

    /// How turns are counted in costs and bounds. A solution writes `R2` as one turn in either.
    #[must_use]
    pub fn with_metric(self, metric: TurnMetric) -> Self {
        self.asked(|request| request.metric = metric)
    }

    /// The pieces that matter.
    #[must_use]
    pub fn with_goal(self, goal: CubeGoal) -> Self {
        self.asked(|request| request.goal = goal)
    }

    /// The only faces that a solution may turn. A cube may then have no solution.
    #[must_use]
    pub fn with_faces(self, faces: &[Face]) -> Self {
        let held = ALL_FACES.into_iter().filter(|face| !faces.contains(face)).collect();
        self.asked(|request| request.held = held)
    }

    /// Two-phase ends once it has a solution this short: by default 20 face turns, or 30 quarter
    /// turns. If it finds none, it goes on until a limit, or until it proves a longer one optimal.
    #[must_use]
    pub fn with_max_length(self, length: Cost) -> Self {
        self.asked(|request| request.max_length = Some(length))
    }

    /// The most memory for the tables that the heuristic `auto` gets. For an optimal search of the
    /// whole cube it builds one of just that size.
    #[must_use]
    pub fn with_table_memory(self, bytes: u64) -> Self {
        self.asked(|request| request.table_bytes = Some(bytes))
    }

    /// Whether to find every optimal solution. Turns of opposite faces come in one order only.
    #[must_use]
    pub fn with_all_solutions(mut self, all: bool) -> Self {
        self.request.all = all;
        let solver = with_option!(self, with_all_solutions(all));
        // Two-phase must see the request to refuse it. The others keep their tables.
        if matches!(solver.engine, Chosen::TwoPhases(_)) { solver.asked(|_| ()) } else { solver }
    }

    /// The most threads that a search uses; 0 means all. Builds use every core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        with_option!(self, with_threads(threads))
    }

    /// Where tables are kept.
    #[must_use]
    pub fn with_cache(self, cache: Cache) -> Self {
        with_option!(self, with_cache(cache))
    }

    /// Builds or loads now the tables that a hard cube would need.
    pub fn prepare(&self, control: &Control) -> Result<(), Error> {
        on_engine!(&self.engine, |engine| engine.prepare(control))
    }

    /// Finds the fewest turns that solve `cube` or, with two-phase, few enough.
    pub fn solve(&self, cube: &Cube, control: &Control) -> Result<Outcome<Turn>, Error> {
        self.begin(cube).advance(control)
    }

    /// A search for `cube` that a limit only pauses.
    pub fn begin(&self, cube: &Cube) -> Search<Turn, Error> {
        on_engine!(&self.engine, |engine| engine.begin(*cube))
    }

    /// As [`begin`](Self::begin), from the instance's known solution, so that no answer is longer than its
    /// scramble. `ida` takes no solution but its own.
    pub fn begin_instance(&self, instance: &CubeInstance) -> Search<Turn, Error> {
        let mut search = self.begin(&instance.cube);
        let is_wanted = self.request.algorithm != CubeAlgorithmKind::Ida;
        let known = instance.solution.as_ref().filter(|_| is_wanted);
        if let Some(solution) = known.and_then(|it| self.request.solution(&instance.cube, it)) {
            offer(&mut search, solution);
        }
        search
    }
}
