//! The library's errors as Python's.

use pyo3::create_exception;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use taquin::Error;
use taquin::tables::TableError;

create_exception!(
    taquin,
    Stopped,
    PyRuntimeError,
    "A limit ended work that has no partial answer."
);
create_exception!(
    taquin,
    Notice,
    PyUserWarning,
    "Something that you should know, such as that a setting is ignored or a damaged table is rebuilt."
);

pub(crate) fn warn_function(py: Python<'_>) -> PyResult<&Bound<'_, PyAny>> {
    static WARN: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    WARN.import(py, "warnings", "warn")
}

pub(crate) fn raised(error: Error) -> PyErr {
    match error {
        Error::Io(error) | Error::Table(TableError::Io(error)) => error.into(),
        error @ (Error::Stopped(_)
        | Error::DistanceNotFound { .. }
        | Error::Table(TableError::Cancelled | TableError::Deadline)) => {
            Stopped::new_err(error.to_string())
        }
        Error::Table(error @ TableError::TooLarge { .. }) => {
            PyMemoryError::new_err(error.to_string())
        }
        error => PyValueError::new_err(error.to_string()),
    }
}
