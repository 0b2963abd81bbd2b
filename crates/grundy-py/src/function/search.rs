//! The search of a move function's game in normal play.

use grundy::{Nimber, Pattern};
use grundy_report::pattern;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use super::answer::AnswerFields;
use super::key::Key;
use super::move_function::MoveFunction;
use super::runner::Runner;
use super::weight::weigh;
use crate::pattern::pattern_json;
use crate::settings::Settings;

/// The library's `Search`, for `grundy.FunctionGame` to hold.
#[pyclass(frozen, module = "grundy._native")]
pub(crate) struct Search {
    pub(super) runner: Runner<grundy::Search<Key, MoveFunction>>,
}

#[pymethods]
impl Search {
    #[new]
    fn new(py: Python<'_>, function: Py<PyAny>, settings: Settings) -> PyResult<Self> {
        let runner = Runner::new(py, function, &settings, |rules, options| {
            grundy::Search::with_options(rules, options).weighing(weigh)
        })?;
        Ok(Self { runner })
    }

    /// The xor of the parts' values. `None` if any part can be won at once.
    fn value(&self, position: &Bound<'_, PyAny>) -> PyResult<Option<u64>> {
        self.runner.run(position.py(), |search| {
            let mut xor = Some(0);
            for part in self.runner.parts_of(position) {
                let value = search.value(part)?;
                xor = xor.zip(value).map(|(xor, Nimber(value))| xor ^ value);
            }
            Ok(xor)
        })
    }

    /// The answer. With no `max_moves` it lists every winning move.
    fn solve<'py>(
        &self,
        position: &Bound<'py, PyAny>,
        max_moves: Option<usize>,
    ) -> PyResult<AnswerFields<'py>> {
        let max_moves = max_moves.unwrap_or(usize::MAX);
        let answer = self.runner.run(position.py(), |search| {
            search.solve(self.runner.parts_of(position), max_moves)
        })?;
        Ok(AnswerFields::of(position.py(), &answer))
    }

    /// The answer and the reason for it, as text.
    fn explain(&self, position: &Bound<'_, PyAny>, max_moves: Option<usize>) -> PyResult<String> {
        self.explanation(position, max_moves.unwrap_or(usize::MAX))
    }

    /// The values of the positions `first` to `last`.
    fn table<'py>(
        &self,
        py: Python<'py>,
        first: i64,
        last: i64,
    ) -> PyResult<Bound<'py, PyArray1<u32>>> {
        let values = self
            .runner
            .run(py, |search| search.table((first..=last).map(Key::Int)))?;
        Ok(values.into_pyarray(py))
    }

    /// The pattern in the values of 0 to `last`, as JSON. `name` is for its text.
    fn pattern(&self, py: Python<'_>, name: &str, last: i64) -> PyResult<String> {
        let found = self
            .runner
            .run(py, |search| search.pattern((0..=last).map(Key::Int)))?;
        Ok(pattern_json(
            &found,
            name,
            &pattern::of_move_function(name, &found),
        ))
    }

    /// The same for `values` that have been found already.
    fn pattern_of(&self, name: &str, values: PyReadonlyArray1<'_, u32>) -> PyResult<String> {
        let found = Pattern::of_values(values.as_slice()?, &self.runner.options);
        let found = self.runner.interrupt.finish(found)?;
        let text = pattern::of_move_function(name, &found);
        Ok(pattern_json(&found, name, &text))
    }
}
