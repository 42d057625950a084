//! Calls into Python code that may be under way when the interpreter exits.
//!
//! Python before 3.14 ends a daemon thread at exit by unwinding its stack. Rust's frames would then free Python
//! objects without the interpreter's lock, and rayon would abort the process. So the thread stops for good in
//! the first of those frames, as later versions make it do.
//!
//! Rust does not promise that such a forced unwind runs destructors. PyO3 relies on it in the same way, and the
//! process is ending in any case.

use std::{hint, mem, thread};

use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

type Declared = unsafe extern "C" fn(*mut PyObject, *mut PyObject) -> *mut PyObject;
type Unwinding = unsafe extern "C-unwind" fn(*mut PyObject, *mut PyObject) -> *mut PyObject;

struct ParkIfEnded;

impl Drop for ParkIfEnded {
    fn drop(&mut self) {
        while !thread::panicking() {
            thread::park();
        }
    }
}

/// Runs `code`. If Python ends the thread meanwhile, the unwinding goes no further.
pub(crate) fn park_if_ended<T>(code: impl FnOnce() -> T) -> T {
    let guard = ParkIfEnded;
    let result = code();
    mem::forget(guard);
    result
}

/// `function(*arguments)`.
#[allow(unsafe_code)]
pub(crate) fn call_back<'py>(
    function: &Bound<'py, PyAny>,
    arguments: impl IntoPyObject<'py, Output = Bound<'py, PyTuple>, Error = PyErr>,
) -> PyResult<Bound<'py, PyAny>> {
    let arguments = arguments.into_pyobject(function.py())?;
    // PyO3 declares that the call cannot unwind. If the optimiser saw that, it would remove the guard.
    let declared = hint::black_box::<Declared>(ffi::PyObject_CallObject);
    // SAFETY: the two types differ only in allowing unwinding, which does not change how they are called.
    let call = unsafe { mem::transmute::<Declared, Unwinding>(declared) };
    // SAFETY: `arguments` is a tuple, and a `Bound` proves that the thread is attached and its object alive.
    let result = park_if_ended(|| unsafe { call(function.as_ptr(), arguments.as_ptr()) });
    // SAFETY: the result is a new reference, or null with an exception set.
    unsafe { Bound::from_owned_ptr_or_err(function.py(), result) }
}
