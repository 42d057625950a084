//! The native half of the Python package. `python/taquin/` has its public names, and checks the shapes and
//! types of arrays. `_native.pyi` there describes this module.
//!
//! A `Kind` says how one family of puzzles is read, written and solved. All else is written
//! once for any kind, and runs in `call::run`.

mod any;
mod arrays;
mod call;
mod callback;
mod errors;
mod experiments;
mod heuristic;
mod keywords;
mod kinds;
mod process;
mod progress;
mod puzzle;
mod report;
mod request;
mod rows;
mod solvers;
mod solving;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::errors::{Notice, Stopped};
    #[pymodule_export]
    use crate::process::after_fork;
    #[pymodule_export]
    use crate::puzzle::{Puzzle, suite};
    #[pymodule_export]
    use crate::report::Report;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// A notice may come while Python exits, when nothing can be imported.
    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::errors::warn_function(module.py()).map(drop)
    }
}
