//! The search of a move function's game in misère play, which also gives genera.

use grundy::Nimber;
use grundy_report::pattern;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use super::answer::AnswerFields;
use super::key::Key;
use super::move_function::MoveFunction;
use super::runner::Runner;
use super::weight::weigh;
use crate::genus::{GenusFields, genus_fields};
use crate::pattern::pattern_json;
use crate::settings::Settings;

/// The library's `MisereSearch`, for `grundy.FunctionGame` to hold.
#[pyclass(frozen, module = "grundy._native")]
pub(crate) struct MisereSearch {
    pub(super) runner: Runner<grundy::MisereSearch<Key, MoveFunction>>,
}

#[pymethods]
impl MisereSearch {
    #[new]
    fn new(py: Python<'_>, function: Py<PyAny>, settings: Settings) -> PyResult<Self> {
        let runner = Runner::new(py, function, &settings, |rules, options| {
            grundy::MisereSearch::with_options(rules, options).weighing(weigh)
        })?;
        Ok(Self { runner })
    }

    /// The misère value of the whole sum.
    fn value(&self, position: &Bound<'_, PyAny>) -> PyResult<u64> {
        self.runner.run(position.py(), |search| {
            let Nimber(value) = search.value(self.runner.parts_of(position))?;
            Ok(value)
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

    /// The misère values of the positions `first` to `last`.
    fn table<'py>(
        &self,
        py: Python<'py>,
        first: i64,
        last: i64,
    ) -> PyResult<Bound<'py, PyArray1<u32>>> {
        let positions = (first..=last).map(Key::Int);
        let values = self.runner.run(py, |search| search.table(positions))?;
        Ok(values.into_pyarray(py))
    }

    /// The genus of each of `members`, which are positions or sums.
    fn genus(&self, members: Bound<'_, PyIterator>) -> PyResult<GenusFields> {
        let genera = self.runner.run(members.py(), |search| {
            search.genus_of_sums(self.sums(members))
        })?;
        Ok(genus_fields(genera))
    }

    /// The quotient of all sums of `members`, as the JSON of a pattern. `name` is for its text.
    fn pattern(&self, name: &str, members: Bound<'_, PyIterator>) -> PyResult<String> {
        let found = self.runner.run(members.py(), |search| {
            search.pattern_of_sums(self.sums(members))
        })?;
        let text = pattern::of_move_function(name, &found);
        Ok(pattern_json(&found, name, &text))
    }
}

impl MisereSearch {
    /// The parts of each of `members`. If that iterator raises, the search is cancelled.
    fn sums(
        &self,
        members: Bound<'_, PyIterator>,
    ) -> impl Iterator<Item = impl Iterator<Item = Key>> {
        members.map_while(|member| match member {
            Ok(member) => Some(self.runner.parts_of(&member)),
            Err(exception) => {
                self.runner.interrupt.hold(exception);
                None
            }
        })
    }
}
