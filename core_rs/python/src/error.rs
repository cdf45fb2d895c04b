//! The engine's errors as Python exceptions.

use pyo3::PyErr;
use pyo3::exceptions::PyValueError;

pyo3::create_exception!(
    gostop_service._core,
    IllegalActionError,
    PyValueError,
    "The action is not legal now."
);

/// Bad input, which Python sees as a `ValueError`.
pub struct Refusal(gostop_core::Error);

pub type Result<T> = std::result::Result<T, Refusal>;

impl From<gostop_core::Error> for Refusal {
    fn from(error: gostop_core::Error) -> Self {
        Self(error)
    }
}

impl From<Refusal> for PyErr {
    fn from(refusal: Refusal) -> Self {
        PyValueError::new_err(refusal.0.to_string())
    }
}
