//! The class that Python's puzzles wrap. Each method reads its arguments, and makes one call.

use numpy::{IntoPyArray, PyArray1, PyReadonlyArrayDyn, PyReadwriteArrayDyn};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use taquin::training::{NoLabel, write_children_of_rows};
use taquin::{Cost, Encodable, Error, Random, Solve, Suite};

use crate::any::{AnyPuzzle, Source, of_kind};
use crate::call::{Call, Limits, run};
use crate::errors::{Stopped, raised};
use crate::experiments::Known;
use crate::keywords::Keywords;
use crate::kinds::Kind;
use crate::process;
use crate::report::{self, Report};
use crate::request::Request;
use crate::rows::{Rows, States, is_wide};
use crate::solving::{Answer, Verdict};

type Array<'py, N> = Bound<'py, PyArray1<N>>;

#[pyclass(frozen)]
pub(crate) struct Puzzle {
    any: AnyPuzzle,
    generation: u64,
}

/// Rows, and an array of the same type for their children.
#[derive(FromPyObject)]
enum Family<'py> {
    Narrow(PyReadonlyArrayDyn<'py, i8>, PyReadwriteArrayDyn<'py, i8>),
    Wide(PyReadonlyArrayDyn<'py, i16>, PyReadwriteArrayDyn<'py, i16>),
}

/// Does `work` within the limits among `keywords`.
fn limited<T: Send>(
    keywords: Keywords<'_>,
    work: impl FnOnce(&Call) -> Result<T, Error> + Send,
) -> PyResult<T> {
    run(keywords.py(), Limits::read(keywords)?, work)
}

fn requests(named: Vec<(String, Keywords<'_>)>) -> PyResult<Vec<(String, Request)>> {
    let read = |(name, keywords): (String, Keywords<'_>)| {
        let request = Request::read(&keywords)?;
        keywords.finish().map(|()| (name, request))
    };
    named.into_iter().map(read).collect()
}

impl Puzzle {
    fn new(
        py: Python<'_>,
        make: impl FnOnce(taquin::tables::Cache) -> Result<AnyPuzzle, Error> + Send,
    ) -> PyResult<Self> {
        let cache = process::cache(py)?;
        Ok(Self {
            any: run(py, Limits::default(), |_| make(cache))?,
            generation: process::generation(py),
        })
    }
}

#[pymethods]
impl Puzzle {
    #[staticmethod]
    fn tiles(py: Python<'_>, rules: [String; 5]) -> PyResult<Self> {
        Self::new(py, |cache| AnyPuzzle::tiles(&rules, cache))
    }

    #[staticmethod]
    fn cube(py: Python<'_>, goal: &str, metric: &str) -> PyResult<Self> {
        Self::new(py, |cache| AnyPuzzle::cube(goal, metric, cache))
    }

    #[staticmethod]
    fn defined(py: Python<'_>, source: Source, rules: [Option<String>; 4]) -> PyResult<Self> {
        Self::new(py, |cache| AnyPuzzle::defined(&source, &rules, cache))
    }

    fn is_current(&self, py: Python<'_>) -> bool {
        self.generation == process::generation(py)
    }

    /// The numbers in a row, their values, whether they are wide, and the moves.
    fn layout(&self) -> (usize, usize, bool, Vec<String>) {
        of_kind!(&self.any, it => {
            let space = it.kind.space();
            (space.row_len(), space.value_count(), is_wide(space), it.kind.names(space.all_moves()))
        })
    }

    /// A board's rows and columns.
    fn grid(&self) -> Option<(usize, usize)> {
        of_kind!(&self.any, it => it.kind.shape()).map(|shape| (shape.rows(), shape.columns()))
    }

    fn goal(&self) -> PyResult<Rows> {
        of_kind!(&self.any, it => Rows::of(it.kind.space(), &[it.kind.goal()])).map_err(raised)
    }

    fn rows(&self, py: Python<'_>, states: States<'_>) -> PyResult<Rows> {
        let given = states.given()?;
        run(
            py,
            Limits::default(),
            |call| of_kind!(&self.any, it => Rows::of(it.kind.space(), &it.states(given, call)?)),
        )
    }

    fn texts(&self, py: Python<'_>, states: States<'_>) -> PyResult<Vec<String>> {
        let given = states.given()?;
        run(
            py,
            Limits::default(),
            |call| of_kind!(&self.any, it => Ok(it.states(given, call)?.iter().map(|state| it.kind.text(state)).collect())),
        )
    }

    fn costs<'py>(&self, py: Python<'py>, states: States<'_>) -> PyResult<Array<'py, i64>> {
        let given = states.given()?;
        Ok(run(py, Limits::default(), |call| of_kind!(&self.any, it => it.costs(given, call)))?
            .into_pyarray(py))
    }

    fn sticker_count(&self) -> Option<usize> {
        if let AnyPuzzle::Defined(it) = &self.any { it.kind.puzzle.sticker_count() } else { None }
    }

    fn prepare(&self, keywords: Keywords<'_>) -> PyResult<()> {
        let request = Request::read(&keywords)?;
        limited(keywords, |call| of_kind!(&self.any, it => it.prepare(&request, call)))
    }

    fn solve(&self, states: States<'_>, keywords: Keywords<'_>) -> PyResult<Vec<Answer>> {
        let (given, request) = (states.given()?, Request::read(&keywords)?);
        limited(keywords, |call| of_kind!(&self.any, it => it.solve(given, &request, call)))
    }

    fn check(&self, py: Python<'_>, state: States<'_>, moves: &str) -> PyResult<Verdict> {
        let given = state.given()?;
        run(py, Limits::default(), |call| of_kind!(&self.any, it => it.check(given, moves, call)))
    }

    fn apply(&self, py: Python<'_>, state: States<'_>, moves: &str) -> PyResult<Rows> {
        let given = state.given()?;
        run(py, Limits::default(), |call| of_kind!(&self.any, it => it.apply(given, moves, call)))
    }

    fn is_solvable(&self, state: States<'_>, keywords: Keywords<'_>) -> PyResult<Option<bool>> {
        let given = state.given()?;
        limited(
            keywords,
            |call| of_kind!(&self.any, it => it.kind.is_solvable(&it.state(given, call)?, &call.control)),
        )
    }

    fn scramble(&self, seed: u64, keywords: Keywords<'_>) -> PyResult<String> {
        let distance: Option<Cost> =
            if self.grid().is_some() { keywords.count("distance")? } else { None };
        limited(keywords, |call| {
            of_kind!(&self.any, it => {
                let solver = Solve::with_threads(it.usual.clone(), call.threads);
                it.kind.scramble(&solver, distance, &mut Random::new(seed), &call.control)
            })
        })
    }

    fn random_states(&self, count: usize, seed: u64, keywords: Keywords<'_>) -> PyResult<Rows> {
        limited(keywords, |call| of_kind!(&self.any, it => it.random_states(count, seed, call)))
    }

    fn walks<'py>(
        &self,
        count: usize,
        steps: (u64, u64),
        seed: u64,
        keywords: Keywords<'py>,
    ) -> PyResult<(Rows, Array<'py, i64>)> {
        let (py, steps) = (keywords.py(), steps.0..=steps.1);
        let (rows, steps) = limited(
            keywords,
            |call| of_kind!(&self.any, it => it.walks(count, steps, seed, call)),
        )?;
        Ok((rows, steps.into_pyarray(py)))
    }

    /// Python makes the arrays, which gives them huge pages, and a `MemoryError` if they do not fit.
    fn children(
        &self,
        mut family: Family<'_>,
        mut is_legal: PyReadwriteArrayDyn<'_, bool>,
        keywords: Keywords<'_>,
    ) -> PyResult<()> {
        let is_legal = is_legal.as_slice_mut()?;
        macro_rules! expand {
            ($rows:expr, $children:expr) => {{
                let (rows, children) = ($rows.as_slice()?, $children.as_slice_mut()?);
                limited(keywords, |call| {
                    of_kind!(&self.any, it => write_children_of_rows(it.kind.row_space(), rows, children, is_legal, &call.abort))
                })
            }};
        }
        match &mut family {
            Family::Narrow(rows, children) => expand!(rows, children),
            Family::Wide(rows, children) => expand!(rows, children),
        }
    }

    /// Unless `may_lack`, it raises if a state has no label.
    fn labels<'py>(
        &self,
        states: States<'_>,
        has_moves: bool,
        may_lack: bool,
        keywords: Keywords<'py>,
    ) -> PyResult<(Array<'py, i64>, Array<'py, bool>)> {
        let (py, given, request) =
            (keywords.py(), states.given()?, Request::read_tables(&keywords)?);
        let labels = limited(
            keywords,
            |call| of_kind!(&self.any, it => it.labels(given, has_moves, &request, call)),
        )?;
        let Some((row, reason)) = labels.unlabelled.filter(|_| !may_lack) else {
            return Ok((labels.distances.into_pyarray(py), labels.is_optimal.into_pyarray(py)));
        };
        let message = format!(
            "row {row}: {reason}; with missing=-1, distances and labels give the other rows"
        );
        Err(match reason {
            NoLabel::Stopped(_) => Stopped::new_err(message),
            _ => PyValueError::new_err(message),
        })
    }

    fn estimates<'py>(
        &self,
        states: States<'_>,
        keywords: Keywords<'py>,
    ) -> PyResult<Array<'py, i64>> {
        let (py, given, request) =
            (keywords.py(), states.given()?, Request::read_tables(&keywords)?);
        Ok(limited(
            keywords,
            |call| of_kind!(&self.any, it => it.estimates(given, &request, call)),
        )?
        .into_pyarray(py))
    }

    fn compare(
        &self,
        states: States<'_>,
        known: Vec<Known>,
        contestants: Vec<(String, Keywords<'_>)>,
        keywords: Keywords<'_>,
    ) -> PyResult<Report> {
        let (given, contestants) = (states.given()?, requests(contestants)?);
        limited(
            keywords,
            |call| of_kind!(&self.any, it => it.compare(given, &known, &contestants, call)),
        )
        .map(Report)
    }

    fn judge<'py>(
        &self,
        states: States<'_>,
        labels: (PyReadonlyArrayDyn<'_, u64>, PyReadonlyArrayDyn<'_, bool>),
        heuristics: Vec<(String, Keywords<'_>)>,
        keywords: Keywords<'py>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (py, given, heuristics) = (keywords.py(), states.given()?, requests(heuristics)?);
        let labels = (labels.0.as_slice()?, labels.1.as_slice()?);
        let accuracy = limited(
            keywords,
            |call| of_kind!(&self.any, it => it.judge(given, labels, &heuristics, call)),
        )?;
        report::accuracy(py, &accuracy)
    }
}

/// One board of a suite, as texts.
#[derive(IntoPyObject)]
pub(crate) struct Published {
    id: String,
    size: String,
    goal: Option<String>,
    board: String,
    length: Option<Cost>,
}

#[pyfunction]
pub(crate) fn suite(name: &str) -> PyResult<Vec<Published>> {
    let instances = name.parse::<Suite>().map_err(raised)?.instances();
    let published = |it: taquin::Instance| Published {
        size: it.board.shape().to_string(),
        goal: it.goal.map(|goal| goal.to_string()),
        board: it.board.to_string(),
        length: it.length,
        id: it.id,
    };
    Ok(instances.into_iter().map(published).collect())
}
