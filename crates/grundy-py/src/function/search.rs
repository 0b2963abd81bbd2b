//! The search of a move function's game. It keeps the interpreter, as it calls the function all
//! the time.

use std::sync::Mutex;

use grundy::{Nimber, SearchMove};
use grundy_report::pattern;
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::key::{Key, push_parts};
use super::move_function::MoveFunction;
use crate::interrupt::Interrupt;
use crate::pattern::pattern_json;
use crate::settings::Settings;

const BUSY: &str = "this game is already being searched: \
                    a move function must yield positions, not ask for their values";

type LibrarySearch = grundy::Search<Key, MoveFunction>;

/// The library's `Search`, for `grundy.FunctionGame` to hold.
#[pyclass(frozen, module = "grundy._native")]
pub(crate) struct Search {
    search: Mutex<LibrarySearch>,
    interrupt: Interrupt,
}

/// The fields of a `grundy.Answer`. They cross as a dictionary, since positions are not JSON.
#[derive(IntoPyObject)]
struct AnswerFields<'py> {
    outcome: String,
    value: Option<u64>,
    winning_moves: Vec<MoveFields<'py>>,
    more_moves: bool,
}

/// The fields of a `grundy.FunctionMove`.
#[derive(IntoPyObject)]
struct MoveFields<'py> {
    part: usize,
    leaves: Option<Vec<Bound<'py, PyAny>>>,
}

impl<'py> MoveFields<'py> {
    fn of(py: Python<'py>, played: &SearchMove<Key>) -> Self {
        let objects = |keys: &[Key]| keys.iter().map(|key| key.object(py)).collect();
        Self {
            part: played.part,
            leaves: played.leaves.as_deref().map(objects),
        }
    }
}

impl Search {
    /// Runs `work`. It fails if a search is under way, since waiting for that one could never end
    /// when it is the move function itself that asks.
    fn run<T>(&self, work: impl FnOnce(&mut LibrarySearch) -> grundy::Result<T>) -> PyResult<T> {
        let Ok(mut search) = self.search.try_lock() else {
            return Err(PyRuntimeError::new_err(BUSY));
        };
        self.interrupt.finish(work(&mut search))
    }
}

#[pymethods]
impl Search {
    #[new]
    fn new(function: Py<PyAny>, settings: Settings) -> Self {
        let interrupt = Interrupt::default();
        let options = interrupt.watch(settings.options());
        let rules = MoveFunction {
            function,
            interrupt: interrupt.clone(),
        };
        Self {
            search: Mutex::new(LibrarySearch::with_options(rules, &options)),
            interrupt,
        }
    }

    /// The xor of the parts' values. `None` if any part can be won at once.
    fn value(&self, position: &Bound<'_, PyAny>) -> PyResult<Option<u64>> {
        let parts = parts_of(position)?;
        let values: Vec<Option<Nimber>> =
            self.run(|search| parts.into_iter().map(|part| search.value(part)).collect())?;
        let mut xor = 0;
        for value in values {
            let Some(Nimber(value)) = value else {
                return Ok(None);
            };
            xor ^= value;
        }
        Ok(Some(xor))
    }

    /// The answer. With no `max_moves` it lists every winning move.
    fn solve<'py>(
        &self,
        position: &Bound<'py, PyAny>,
        max_moves: Option<usize>,
    ) -> PyResult<AnswerFields<'py>> {
        let parts = parts_of(position)?;
        let answer = self.run(|search| search.solve(parts, max_moves.unwrap_or(usize::MAX)))?;
        let fields = |played| MoveFields::of(position.py(), played);
        Ok(AnswerFields {
            outcome: answer.outcome.to_string(),
            value: answer.value.map(|Nimber(value)| value),
            winning_moves: answer.winning_moves.iter().map(fields).collect(),
            more_moves: answer.more_moves,
        })
    }

    /// The values of the positions 0 to `last`.
    fn table<'py>(&self, py: Python<'py>, last: i64) -> PyResult<Bound<'py, PyArray1<u32>>> {
        let values = self.run(|search| search.table((0..=last).map(Key::Int)))?;
        Ok(values.into_pyarray(py))
    }

    /// The pattern in those values, as JSON. `name` is for its text.
    fn pattern(&self, name: &str, last: i64) -> PyResult<String> {
        let found = self.run(|search| search.pattern((0..=last).map(Key::Int)))?;
        Ok(pattern_json(
            &found,
            pattern::of_move_function(name, &found),
        ))
    }
}

fn parts_of(position: &Bound<'_, PyAny>) -> PyResult<Vec<Key>> {
    let mut parts = Vec::new();
    push_parts(position, &mut parts)?;
    Ok(parts)
}
