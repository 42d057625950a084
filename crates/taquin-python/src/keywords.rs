//! Reading keyword arguments.

use std::time::Duration;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// A longer value is named by its type.
const MOST_SHOWN: usize = 60;

/// The keywords of a call that have not been read yet. `None` stands for a keyword's default.
pub(crate) struct Keywords<'py>(Bound<'py, PyDict>);

impl<'py> FromPyObject<'_, 'py> for Keywords<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self(object.cast::<PyDict>()?.copy()?))
    }
}

impl<'py> Keywords<'py> {
    pub(crate) fn py(&self) -> Python<'py> {
        self.0.py()
    }

    pub(crate) fn has(&self, name: &str) -> PyResult<bool> {
        Ok(self.0.get_item(name)?.is_some_and(|value| !value.is_none()))
    }

    /// The value of `name`, which must be `expected`.
    pub(crate) fn take<T: FromPyObjectOwned<'py>>(
        &self,
        name: &str,
        expected: &str,
    ) -> PyResult<Option<T>> {
        self.take_if(name, expected, Some)
    }

    fn take_if<T: FromPyObjectOwned<'py>, U>(
        &self,
        name: &str,
        expected: &str,
        accept: impl FnOnce(T) -> Option<U>,
    ) -> PyResult<Option<U>> {
        let Some(value) = self.0.get_item(name)? else { return Ok(None) };
        self.0.del_item(name)?;
        if value.is_none() {
            return Ok(None);
        }
        let wrong = || {
            let text = format!("{value:?}");
            let shown =
                if text.len() > MOST_SHOWN { format!("{:?}", value.get_type()) } else { text };
            PyValueError::new_err(format!("{name} is {expected}, not {shown}"))
        };
        value.extract().ok().and_then(accept).map(Some).ok_or_else(wrong)
    }

    pub(crate) fn flag(&self, name: &str) -> PyResult<Option<bool>> {
        self.take(name, "True or False")
    }

    pub(crate) fn count<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<Option<T>> {
        self.take(name, "an integer, 0 or more")
    }

    /// It may be written as `1e6`.
    pub(crate) fn amount(&self, name: &str, unit: &str) -> PyResult<Option<f64>> {
        let expected = format!("a number of {unit}, 0 or more");
        self.take_if(name, &expected, |amount: f64| (amount >= 0.0).then_some(amount))
    }

    pub(crate) fn seconds(&self, name: &str) -> PyResult<Option<Duration>> {
        let duration = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        Ok(self.amount(name, "seconds")?.map(duration))
    }

    /// It is given in MiB, as to the command.
    pub(crate) fn bytes(&self, name: &str) -> PyResult<Option<u64>> {
        Ok(self.amount(name, "MiB")?.map(|mebibytes| (mebibytes * f64::from(1 << 20)) as u64))
    }

    /// Refuses any that are left.
    pub(crate) fn finish(self) -> PyResult<()> {
        let unexpected =
            |name| PyTypeError::new_err(format!("unexpected keyword argument {name:?}"));
        self.0.keys().iter().next().map_or(Ok(()), |name| Err(unexpected(name)))
    }
}
