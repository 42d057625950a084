//! The keywords that choose an algorithm and a heuristic.

use std::str::FromStr;
use std::sync::Arc;

use pyo3::prelude::*;
use taquin::solving::{AnyAlgorithm, Method, Parameter};
use taquin::text::listed;
use taquin::{AlgorithmKind, Control, Cost, Error, HeuristicKind};

use crate::keywords::Keywords;

/// Python's `Function`, which wraps the user's.
#[derive(FromPyObject)]
pub(crate) struct Function {
    /// It maps flat rows to flat `float64` values.
    #[pyo3(from_py_with = shared)]
    pub(crate) evaluate: Arc<Py<PyAny>>,
    pub(crate) has_move_values: bool,
    name: String,
}

fn shared(object: &Bound<'_, PyAny>) -> PyResult<Arc<Py<PyAny>>> {
    Ok(Arc::new(object.clone().unbind()))
}

#[derive(FromPyObject)]
enum Choice {
    Name(String),
    Function(Function),
}

/// How to search.
pub(crate) struct Request {
    pub(crate) algorithm: String,
    /// The name of a built-in one, or of the function.
    pub(crate) heuristic: String,
    pub(crate) function: Option<Function>,
    pub(crate) is_admissible: bool,
    /// Its kind is `auto` if the algorithm has another name, as `two-phase` does.
    pub(crate) method: Method,
    pub(crate) all_solutions: bool,
    pub(crate) max_length: Option<Cost>,
    pub(crate) table_bytes: Option<u64>,
    /// Keywords that were given and make no difference, each with what it is for.
    ignored: Vec<(String, String)>,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            algorithm: "auto".into(),
            heuristic: "auto".into(),
            function: None,
            is_admissible: false,
            method: Method::default(),
            all_solutions: false,
            max_length: None,
            table_bytes: None,
            ignored: Vec::new(),
        }
    }
}

impl Request {
    /// Reads only the keywords that choose a built-in heuristic.
    pub(crate) fn read_tables(keywords: &Keywords<'_>) -> PyResult<Self> {
        let heuristic = keywords.take("heuristic", "the name of a built-in one")?;
        let heuristic = heuristic.unwrap_or_else(|| "auto".into());
        Ok(Self { heuristic, table_bytes: keywords.bytes("table_memory")?, ..Self::default() })
    }

    pub(crate) fn read(keywords: &Keywords<'_>) -> PyResult<Self> {
        let mut request = Self::default();
        match keywords.take("heuristic", "a name or a function")? {
            Some(Choice::Name(name)) => request.heuristic = name,
            Some(Choice::Function(function)) => {
                request.heuristic.clone_from(&function.name);
                request.function = Some(function);
            }
            None => {}
        }
        let algorithm = keywords.take::<String>("algorithm", "a name")?;
        let algorithm = algorithm.filter(|name| name.parse().ok() != Some(AlgorithmKind::Auto));
        request.algorithm = algorithm.unwrap_or_else(|| request.usual_algorithm().to_string());
        request.method.kind = request.algorithm.parse().unwrap_or_default();
        request.find_ignored(keywords)?;

        let method = &mut request.method;
        method.weight = keywords.take("weight", "a number")?.unwrap_or(method.weight);
        method.beam_width = keywords.count("beam_width")?.unwrap_or(method.beam_width);
        method.batch_size = keywords.count("batch_size")?.unwrap_or(method.batch_size);
        method.depth = keywords.count("depth")?.unwrap_or(method.depth);
        method.population = keywords.count("population")?.unwrap_or(method.population);
        method.generations = keywords.count("generations")?.unwrap_or(method.generations);
        method.seed = keywords.count("seed")?.unwrap_or(method.seed);
        method.transposition_memory =
            keywords.bytes("transposition_memory")?.unwrap_or(method.transposition_memory);
        method.pathmax = keywords.flag("pathmax")?.unwrap_or(method.pathmax);
        method.reopening = keywords.flag("reopening")?.unwrap_or(method.reopening);
        request.is_admissible = keywords.flag("admissible")?.unwrap_or(false);
        request.all_solutions = keywords.flag("all_solutions")?.unwrap_or(false);
        request.max_length = keywords.count("max_length")?;
        request.table_bytes = keywords.bytes("table_memory")?;
        Ok(request)
    }

    /// What `auto` stands for.
    fn usual_algorithm(&self) -> AlgorithmKind {
        match &self.function {
            Some(function) if function.has_move_values => AlgorithmKind::QStar,
            Some(_) => AlgorithmKind::BatchAStar,
            None => AlgorithmKind::Auto,
        }
    }

    fn find_ignored(&mut self, keywords: &Keywords<'_>) -> PyResult<()> {
        let kind = self.method.kind;
        // The seed also serves the learned heuristic, which `auto` may follow.
        let may_learn =
            self.algorithm == "auto" || self.heuristic.parse().ok() == Some(HeuristicKind::Learned);
        let is_used =
            |it: &Parameter| it.applies_to(kind) || (may_learn && it.name == Parameter::SEED.name);
        let idle = Parameter::ALL.iter().filter(|it| !is_used(it));
        let mut idle = Vec::from_iter(idle.map(|it| (it.name.replace('-', "_"), it.users())));
        if kind != AlgorithmKind::WeightedAStar {
            idle.push(("reopening".into(), AlgorithmKind::WeightedAStar.to_string()));
        }
        if self.function.is_none() {
            idle.push(("admissible".into(), "a heuristic that is a function".into()));
        }
        for (name, users) in idle {
            if keywords.has(&name)? {
                self.ignored.push((name, users));
            }
        }
        if !kind.is_informed() && self.heuristic != "auto" {
            self.ignored.push(("heuristic".into(), "informed searches".into()));
        }
        Ok(())
    }

    pub(crate) fn tell_ignored(&self, control: &Control) {
        for (name, users) in &self.ignored {
            control.notify(&format!("{name} is ignored here; it is for {users}"));
        }
    }

    pub(crate) fn refuse_max_length(&self) -> Result<(), Error> {
        let conflict = "max_length is for the cube's two-phase only";
        self.max_length.map_or(Ok(()), |_| Err(Error::Conflict(conflict.into())))
    }

    pub(crate) fn refuse_table_memory(&self) -> Result<(), Error> {
        let conflict =
            "table_memory is for a definition's tables, and for the cube's auto, ida and two-phase";
        self.table_bytes.map_or(Ok(()), |_| Err(Error::Conflict(conflict.into())))
    }

    /// The algorithm, if it is among `own`, those of a puzzle's solver; `None` if it is a generic one.
    pub(crate) fn among<A>(&self, own: &[A]) -> Result<Option<A>, Error>
    where
        A: FromStr<Err = Error> + std::fmt::Display,
    {
        match (self.algorithm.parse(), self.algorithm.parse::<AlgorithmKind>()) {
            // With pathmax, `ida` is a generic algorithm.
            (Ok(own), _) if !self.method.pathmax => Ok(Some(own)),
            (Err(_), Err(unknown)) => {
                let others =
                    own.iter().filter(|it| it.to_string().parse::<AlgorithmKind>().is_err());
                Err(Error::Name(format!("{unknown}, {}", listed(&Vec::from_iter(others)))))
            }
            _ => Ok(None),
        }
    }

    /// The algorithm, which must be one that takes any puzzle and heuristic. `None` is the plain `Ida`.
    pub(crate) fn generic(&self) -> Result<Option<AnyAlgorithm>, Error> {
        self.refuse_max_length()?;
        let Self { algorithm: name, method, .. } = self;
        let conflict = match method.algorithm(self.all_solutions)? {
            None if self.function.is_none() => format!("{name} is for sliding tiles"),
            None if method.kind != AlgorithmKind::Ida => {
                format!(
                    "{name:?} is no algorithm that takes a function; give one such as batch-astar, qstar or beam"
                )
            }
            algorithm => return Ok(algorithm),
        };
        Err(Error::Conflict(conflict))
    }

    /// Its options, as a result file lists them.
    pub(crate) fn words(&self) -> String {
        let mebibytes = |bytes| bytes as f64 / f64::from(1 << 20);
        let flags = [
            (self.method.pathmax, "pathmax"),
            (self.all_solutions, "all"),
            (self.is_admissible, "admissible"),
        ];
        let mut words = Vec::from_iter(self.method.parameters());
        words.extend(self.max_length.map(|length| format!("max-length={length}")));
        words.extend(self.table_bytes.map(|bytes| format!("table-memory={}", mebibytes(bytes))));
        words.extend(flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1.into()));
        words.join(" ")
    }
}
