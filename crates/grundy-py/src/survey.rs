//! Surveys, on local threads or a game at a time.

use grundy::{Error, Game};
use grundy_cli::survey;
use pyo3::prelude::*;
use serde_json::json;

use crate::run::{Interrupt, Settings, raise};

#[pyfunction]
pub(crate) fn expand(codes: Vec<String>) -> PyResult<Vec<String>> {
    survey::expand(&codes).map_err(raise)
}

/// The row of `spec`. `rules` is the text of its rule file, for a machine that does not have the file.
#[pyfunction]
pub(crate) fn row(
    py: Python<'_>,
    spec: &str,
    rules: Option<&str>,
    settings: Settings,
) -> PyResult<String> {
    let (game, interrupt) = (
        rules.map_or_else(|| Game::new(spec), Game::from_rules),
        Interrupt::default(),
    );
    py.detach(|| {
        interrupt.finish(Ok(json!(
            survey::row(spec, game, &interrupt.watch(settings.options())).0
        )
        .to_string()))
    })
}

#[pyfunction]
pub(crate) fn rows(
    py: Python<'_>,
    specs: Vec<String>,
    settings: Settings,
) -> PyResult<Vec<String>> {
    let (specs, interrupt) = (
        specs.iter().map(String::as_str).collect::<Vec<_>>(),
        Interrupt::default(),
    );
    let mut rows = vec![String::new(); specs.len()];
    let result = py.detach(|| {
        survey::run::<Error>(
            &specs,
            false,
            &settings.options(),
            settings.threads,
            |finished| {
                finished
                    .into_iter()
                    .for_each(|(index, row, _)| rows[index] = json!(row).to_string());
                Python::attach(|py| py.check_signals())
                    .map_err(|exception| interrupt.hold(exception))
            },
        )
    });
    interrupt.finish(result.map(|()| rows))
}
