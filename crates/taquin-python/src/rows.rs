//! States as NumPy's rows. The numbers are signed, so that their differences do not wrap round.

use numpy::{IntoPyArray, PyReadonlyArrayDyn};
use pyo3::prelude::*;
use taquin::text::markup::excerpt;
use taquin::training::{read_rows, write_rows};
use taquin::{Control, Encodable, Error};

/// Whether its numbers take `int16`, and not `int8`.
pub(crate) fn is_wide(space: &impl Encodable) -> bool {
    i8::try_from(space.value_count().saturating_sub(1)).is_err()
}

/// Rows on their way to Python, which gets them as a flat array with no copy.
pub(crate) enum Rows {
    Narrow(Vec<i8>),
    Wide(Vec<i16>),
}

impl Rows {
    pub(crate) fn of<P: Encodable<State: Sync> + Sync>(
        space: &P,
        states: &[P::State],
    ) -> Result<Self, Error> {
        let size = states.len() * space.row_len();
        let mut rows =
            if is_wide(space) { Self::Wide(vec![0; size]) } else { Self::Narrow(vec![0; size]) };
        match &mut rows {
            Self::Narrow(numbers) => write_rows(space, states, numbers)?,
            Self::Wide(numbers) => write_rows(space, states, numbers)?,
        }
        Ok(rows)
    }
}

impl<'py> IntoPyObject<'py> for Rows {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = std::convert::Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Self::Error> {
        Ok(match self {
            Self::Narrow(numbers) => numbers.into_pyarray(py).into_any(),
            Self::Wide(numbers) => numbers.into_pyarray(py).into_any(),
        })
    }
}

/// States from Python: rows in C order, or texts.
#[derive(FromPyObject)]
pub(crate) enum States<'py> {
    Narrow(PyReadonlyArrayDyn<'py, i8>),
    Wide(PyReadonlyArrayDyn<'py, i16>),
    One(String),
    Texts(Vec<String>),
}

/// The same, as a thread without Python may read them.
#[derive(Clone, Copy)]
pub(crate) enum Given<'a> {
    Narrow(&'a [i8]),
    Wide(&'a [i16]),
    One(&'a str),
    Texts(&'a [String]),
}

impl States<'_> {
    pub(crate) fn given(&self) -> PyResult<Given<'_>> {
        Ok(match self {
            Self::Narrow(rows) => Given::Narrow(rows.as_slice()?),
            Self::Wide(rows) => Given::Wide(rows.as_slice()?),
            Self::One(text) => Given::One(text),
            Self::Texts(texts) => Given::Texts(texts),
        })
    }
}

impl<'a> Given<'a> {
    /// The states, of which `read` reads those that are texts. An error names the row.
    pub(crate) fn states<P: Encodable<State: Send> + Sync>(
        self,
        space: &P,
        read: impl Fn(&str) -> Result<P::State, Error>,
        control: &Control,
    ) -> Result<Vec<P::State>, Error> {
        match self {
            Self::Narrow(rows) => read_rows(space, rows, control),
            Self::Wide(rows) => read_rows(space, rows, control),
            Self::One(text) => Ok(vec![read(text)?]),
            Self::Texts(texts) => {
                let one = |(row, text): (usize, &String)| {
                    control.check_interruption().map_err(Error::Stopped)?;
                    // A board's own error may name one of its rows too.
                    read(text).map_err(|it| {
                        Error::Input(format!("row {row}: in {}, {it}", excerpt(text)).into())
                    })
                };
                texts.iter().enumerate().map(one).collect()
            }
        }
    }

    pub(crate) fn text(self, row: usize) -> Option<&'a str> {
        match self {
            Self::One(text) => Some(text),
            Self::Texts(texts) => texts.get(row).map(String::as_str),
            _ => None,
        }
    }
}
