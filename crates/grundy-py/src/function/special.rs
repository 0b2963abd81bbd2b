//! The options that a move function may yield besides plain positions: `Sum` and `WIN`.

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyTuple};

/// Sum(*parts): a sum of independent positions. A move is made in one of them.
#[pyclass(frozen, module = "grundy")]
pub(crate) struct Sum {
    /// The positions, as a tuple.
    #[pyo3(get)]
    pub(super) parts: Py<PyTuple>,
}

#[pymethods]
impl Sum {
    #[new]
    #[pyo3(signature = (*parts))]
    fn new(parts: Bound<'_, PyTuple>) -> Self {
        Self {
            parts: parts.unbind(),
        }
    }

    /// Pickles as its parts.
    fn __getnewargs__(&self, py: Python<'_>) -> Py<PyTuple> {
        self.parts.clone_ref(py)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.parts.bind(py).try_iter()
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.parts.bind(py).eq(&other.parts)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.parts.bind(py).hash()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let mut shown = Vec::new();
        for part in self.parts.bind(py) {
            shown.push(part.repr()?.to_string());
        }
        Ok(format!("Sum({})", shown.join(", ")))
    }
}

/// The type of `grundy.WIN`, the move that wins at once.
#[pyclass(frozen, module = "grundy._native")]
pub(crate) struct Win;

#[pymethods]
impl Win {
    fn __repr__(&self) -> &'static str {
        "grundy.WIN"
    }

    /// Pickles as a reference to `WIN`, so that there is only ever one.
    fn __reduce__(&self) -> &'static str {
        "WIN"
    }
}
