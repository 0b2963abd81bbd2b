//! Surveys: on local threads, or a game at a time for a cluster. Each row crosses as JSON.

use grundy::{Game, Survey, SurveyRow};
use pyo3::prelude::*;
use serde_json::json;

use crate::errors::to_exception;
use crate::interrupt::Interrupt;
use crate::settings::Settings;

/// The games that `codes` stand for, in order: each `#` in a code is any octal digit.
#[pyfunction]
pub(crate) fn expand(codes: Vec<String>) -> PyResult<Vec<String>> {
    let survey = Survey::new(codes).map_err(to_exception)?;
    Ok(survey.games().to_vec())
}

/// The row of `spec`. `rules` is the text of its rule file, for a machine that lacks the file.
#[pyfunction]
pub(crate) fn row(
    py: Python<'_>,
    spec: &str,
    rules: Option<&str>,
    settings: Settings,
) -> PyResult<String> {
    let game = match rules {
        Some(text) => Game::from_rules(text),
        None => Game::new(spec),
    };
    let interrupt = Interrupt::default();
    let options = interrupt.watch(settings.options());
    let row = py.detach(|| SurveyRow::new(spec, game, &options));
    interrupt.finish(Ok(json!(row).to_string()))
}

/// The row of each of `specs`, in order, from this machine's cores.
#[pyfunction]
pub(crate) fn rows(
    py: Python<'_>,
    specs: Vec<String>,
    settings: Settings,
) -> PyResult<Vec<String>> {
    let survey = Survey::new(specs).map_err(to_exception)?;
    let interrupt = Interrupt::default();
    let options = interrupt.watch_quietly(settings.options());
    let mut rows = vec![String::new(); survey.games().len()];
    let ending = py.detach(|| {
        survey.run(&options, |index, row| {
            rows[index] = json!(row).to_string();
            Ok(())
        })
    });
    interrupt.finish(ending)?;
    Ok(rows)
}
