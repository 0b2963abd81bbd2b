//! Runs a search of a move function's game. It keeps the interpreter, as the function is called all
//! the time.

use std::sync::{Arc, Mutex, TryLockError};

use grundy::Options;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::key::{Key, KeyMaker};
use super::move_function::MoveFunction;
use super::parts::Parts;
use crate::interrupt::Interrupt;
use crate::settings::Settings;

const BUSY: &str = "this game is already being searched: \
                    a move function must yield positions, not ask for their values";

/// One of the library's searches, with what it needs to call Python.
pub(super) struct Runner<S> {
    search: Mutex<S>,
    keys: Arc<KeyMaker>,
    pub function: Py<PyAny>,
    pub options: Options,
    pub interrupt: Interrupt,
}

impl<S> Runner<S> {
    /// The runner of the search that `start` makes for `function`.
    pub fn new(
        py: Python<'_>,
        function: Py<PyAny>,
        settings: &Settings,
        start: impl FnOnce(MoveFunction, &Options) -> S,
    ) -> PyResult<Self> {
        let interrupt = Interrupt::default();
        let options = interrupt.watch(settings.options());
        let keys = Arc::new(KeyMaker::new(py)?);
        let rules = MoveFunction {
            function: function.clone_ref(py),
            keys: keys.clone(),
            interrupt: interrupt.clone(),
        };
        Ok(Self {
            search: Mutex::new(start(rules, &options)),
            keys,
            function,
            options,
            interrupt,
        })
    }

    /// Runs `work`. It fails if a search is under way, since waiting for that one could never end
    /// when it is the move function itself that asks.
    pub fn run<T>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut S) -> grundy::Result<T>,
    ) -> PyResult<T> {
        let mut search = match self.search.try_lock() {
            Ok(search) => search,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => return Err(PyRuntimeError::new_err(BUSY)),
        };
        let result = self.interrupt.finish(work(&mut search));
        self.keys.clear(py)?;
        result
    }

    /// The parts of a `position` that the search has met, and so found room for.
    pub fn all_parts_of(&self, position: &Bound<'_, PyAny>) -> PyResult<Vec<Key>> {
        self.run(position.py(), |_| Ok(self.parts_of(position).collect()))
    }

    /// The parts of `position`. If one of them raises, they end and the search is cancelled.
    pub fn parts_of<'a, 'py>(
        &'a self,
        position: &Bound<'py, PyAny>,
    ) -> impl Iterator<Item = Key> + use<'a, 'py, S> {
        let mut parts = Parts::of(position, &self.keys);
        std::iter::from_fn(move || {
            let part = parts.next();
            if let Err(exception) = parts.finish() {
                self.interrupt.hold(exception);
            }
            part
        })
    }
}
