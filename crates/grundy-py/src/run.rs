//! Running the library from Python: options, errors, and Ctrl-C.

use std::ffi::CString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use grundy::{Error, ErrorKind, Event, Options};
use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError, PyRuntimeWarning};
use pyo3::prelude::*;

pyo3::import_exception!(grundy._errors, InputError);
pyo3::import_exception!(grundy._errors, LimitError);
pyo3::import_exception!(grundy._errors, CheckError);

/// How often long work takes the interpreter back, to look for signals.
const SIGNAL_PAUSE: Duration = Duration::from_millis(50);

pub(crate) fn raise(error: Error) -> PyErr {
    match error.kind() {
        ErrorKind::Limit => LimitError::new_err(error.to_string()),
        ErrorKind::Check => CheckError::new_err(error.to_string()),
        ErrorKind::Io => PyOSError::new_err(error.to_string()),
        ErrorKind::Interrupted => PyKeyboardInterrupt::new_err(()),
        _ => InputError::new_err(error.to_string()),
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Reads a size as the command does.
#[pyfunction]
pub(crate) fn number(text: &str) -> PyResult<u64> {
    grundy::parse_number(text).map_err(raise)
}

/// The attributes of `grundy._settings.Settings`.
#[derive(FromPyObject)]
pub(crate) struct Settings {
    pub threads: Option<usize>,
    pub limit: Option<u64>,
    store: Option<PathBuf>,
    max_memory: Option<u64>,
    max_positions: Option<u64>,
}

impl Settings {
    pub fn options(&self) -> Options {
        let options = Options::new().threads(self.threads.unwrap_or(0));
        let options = self.limit.into_iter().fold(options, Options::limit);
        let options = self
            .max_memory
            .into_iter()
            .fold(options, Options::max_memory);
        let options = self
            .max_positions
            .into_iter()
            .fold(options, Options::max_positions);
        self.store.iter().fold(options, Options::store)
    }
}

/// Holds a Python exception while the library unwinds, so that it reaches the caller unchanged.
#[derive(Clone, Default)]
pub(crate) struct Interrupt {
    exception: Arc<Mutex<Option<PyErr>>>,
    cancel: Arc<AtomicBool>,
}

impl Interrupt {
    /// `options` that stop when a signal handler raises, and turn warnings into Python's.
    pub fn watch(&self, options: Options) -> Options {
        let (interrupt, looked) = (self.clone(), Mutex::new(Instant::now()));
        options
            .cancel_on(self.cancel.clone())
            .observe(move |event| {
                let result = match event {
                    Event::Warning(message) => Python::attach(|py| {
                        PyErr::warn(
                            py,
                            &py.get_type::<PyRuntimeWarning>(),
                            &CString::new(*message).unwrap_or_default(),
                            1,
                        )
                    }),
                    _ if lock(&looked).elapsed() < SIGNAL_PAUSE => return,
                    _ => Python::attach(|py| py.check_signals()),
                };
                *lock(&looked) = Instant::now();
                let _ = result.map_err(|exception| interrupt.hold(exception));
            })
    }

    /// Keeps `exception`, and returns the error that stands for it.
    pub fn hold(&self, exception: PyErr) -> Error {
        *lock(&self.exception) = Some(exception);
        self.cancel.store(true, Ordering::Relaxed);
        Error::new(ErrorKind::Interrupted, "interrupted")
    }

    /// The result for Python. The next call starts afresh.
    pub fn finish<T>(&self, result: grundy::Result<T>) -> PyResult<T> {
        self.cancel.store(false, Ordering::Relaxed);
        lock(&self.exception)
            .take()
            .map_or_else(|| result.map_err(raise), Err)
    }
}
