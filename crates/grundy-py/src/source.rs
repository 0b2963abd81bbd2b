//! Emitted source, as Python asks for it and gets it.

use grundy::{Error, ErrorKind, Pattern};
use grundy_report::emit::{self, Language, Source};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::errors::to_exception;
use crate::interrupt::Interrupt;
use crate::settings::Settings;
use crate::warnings::warn;

pub(crate) fn language_named(name: &str) -> PyResult<Language> {
    match name.to_lowercase().as_str() {
        "cpp" | "c++" => Ok(Language::Cpp),
        "python" | "py" => Ok(Language::Python),
        "rust" | "rs" => Ok(Language::Rust),
        _ => {
            let problem = "the language must be cpp, python or rust";
            Err(to_exception(Error::new(ErrorKind::Input, problem)))
        }
    }
}

/// The text of `source`, once its warnings have been issued.
pub(crate) fn text_of(py: Python<'_>, source: Source) -> PyResult<String> {
    for warning in &source.warnings {
        warn(py, warning)?;
    }
    Ok(source.text)
}

/// The source for a move function's `values`. Those at `gaps` can be won at once.
#[pyfunction]
pub(crate) fn emit_values(
    language: &str,
    name: &str,
    values: PyReadonlyArray1<'_, u32>,
    gaps: Vec<usize>,
    settings: Settings,
) -> PyResult<String> {
    let py = values.py();
    let language = language_named(language)?;
    let mut values = values.as_slice()?.to_vec();
    for gap in gaps {
        values[gap] = emit::NO_VALUE;
    }
    let interrupt = Interrupt::default();
    let pattern = Pattern::of_values(&values, &interrupt.watch(settings.options()));
    let source = pattern.and_then(|found| emit::function_source(language, name, &found, &values));
    text_of(py, interrupt.finish(source)?)
}
