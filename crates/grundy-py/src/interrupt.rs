//! Lets a Python exception, such as Ctrl-C's, stop the library and reach the caller unchanged.
//!
//! Python runs signal handlers only when asked, so long work asks now and then from the library's
//! observer. An exception cannot pass through the library. It is held here while the library is
//! cancelled, and raised in place of the library's own error.

use std::ffi::CString;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use grundy::{Error, ErrorKind, Event, Options};
use pyo3::exceptions::PyRuntimeWarning;
use pyo3::prelude::*;

use crate::errors::to_exception;

/// How long work goes on before it takes the interpreter back to look for signals. Taking it may
/// mean waiting for another thread, so it is done no more often than a person would notice.
const SIGNAL_PAUSE: Duration = Duration::from_millis(50);

/// A warning at this level is blamed on the innermost Python frame.
const WARNING_STACK_LEVEL: i32 = 1;

/// Holds a Python exception while the library unwinds. Its clones share one exception.
#[derive(Clone, Default)]
pub(crate) struct Interrupt {
    exception: Arc<Mutex<Option<PyErr>>>,
    cancelled: Arc<AtomicBool>,
}

/// What becomes of the library's warnings.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Warnings {
    Shown,
    Dropped,
}

impl Interrupt {
    /// `options` that stop when a signal handler raises, and turn warnings into Python's.
    pub fn watch(&self, options: Options) -> Options {
        self.observing(options, Warnings::Shown)
    }

    /// `options` that stop when a signal handler raises, and show no warnings.
    pub fn watch_quietly(&self, options: Options) -> Options {
        self.observing(options, Warnings::Dropped)
    }

    /// Keeps `exception`, cancels the work, and returns the error that stands for the exception.
    pub fn hold(&self, exception: PyErr) -> Error {
        *lock(&self.exception) = Some(exception);
        self.cancelled.store(true, Ordering::Relaxed);
        Error::new(ErrorKind::Interrupted, "interrupted")
    }

    /// The held exception if there is one, and else `result`. The next call starts afresh.
    pub fn finish<T>(&self, result: grundy::Result<T>) -> PyResult<T> {
        self.cancelled.store(false, Ordering::Relaxed);
        match lock(&self.exception).take() {
            Some(exception) => Err(exception),
            None => result.map_err(to_exception),
        }
    }

    fn observing(&self, options: Options, warnings: Warnings) -> Options {
        let interrupt = self.clone();
        let last_visit = Mutex::new(Instant::now());
        let observer = move |event: &Event| {
            let visit = if let Event::Warning(message) = event
                && warnings == Warnings::Shown
            {
                warn(message)
            } else if lock(&last_visit).elapsed() >= SIGNAL_PAUSE {
                Python::attach(|py| py.check_signals())
            } else {
                return;
            };
            *lock(&last_visit) = Instant::now();
            if let Err(exception) = visit {
                interrupt.hold(exception);
            }
        };
        options.cancel_on(self.cancelled.clone()).observe(observer)
    }
}

/// Issues a `RuntimeWarning`. It fails if the user has made warnings errors.
fn warn(message: &str) -> PyResult<()> {
    let message = CString::new(message).unwrap_or_default();
    Python::attach(|py| {
        PyErr::warn(
            py,
            &py.get_type::<PyRuntimeWarning>(),
            &message,
            WARNING_STACK_LEVEL,
        )
    })
}

/// Locks `mutex`, even after a panic. Python sees a panic as an exception, and may go on.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
