//! Games stated by a Python move function.

use std::hash::{Hash, Hasher};
use std::sync::Mutex;

use grundy::Moves;
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyIterator, PyTuple};

use crate::run::{Interrupt, Settings};
use crate::solver::pattern_json;

/// Sum(*parts): a sum of independent positions. A move is made in one of them.
#[pyclass(frozen, module = "grundy")]
pub(crate) struct Sum {
    /// The positions, as a tuple.
    #[pyo3(get)]
    parts: Py<PyTuple>,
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
        let parts = self
            .parts
            .bind(py)
            .iter()
            .map(|part| Ok(part.repr()?.to_string()));
        Ok(format!(
            "Sum({})",
            parts.collect::<PyResult<Vec<_>>>()?.join(", ")
        ))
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

    fn __reduce__(&self) -> &'static str {
        "WIN"
    }
}

/// A position. Small integers, the commonest kind, are hashed and compared without the interpreter.
enum Key {
    Int(i64),
    Object(isize, Py<PyAny>),
}

impl Key {
    #[inline]
    fn new(position: &Bound<'_, PyAny>) -> PyResult<Self> {
        match position
            .cast_exact::<PyInt>()
            .ok()
            .and_then(|int| int.extract().ok())
        {
            Some(int) => Ok(Self::Int(int)),
            None => Ok(Self::Object(position.hash()?, position.clone().unbind())),
        }
    }

    fn object<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        match self {
            Self::Int(int) => PyInt::new(py, *int).into_any(),
            Self::Object(_, object) => object.bind(py).clone(),
        }
    }
}

impl Clone for Key {
    fn clone(&self) -> Self {
        match self {
            Self::Int(int) => Self::Int(*int),
            Self::Object(hash, object) => {
                Self::Object(*hash, Python::attach(|py| object.clone_ref(py)))
            }
        }
    }
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_i64(match *self {
            Self::Int(int) => int,
            Self::Object(hash, _) => hash as i64,
        });
    }
}

/// Two positions whose comparison fails count as different. That costs time, and changes no value.
impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Object(hash, a), Self::Object(other_hash, b)) => {
                hash == other_hash
                    && (a.is(b) || Python::attach(|py| a.bind(py).eq(b).unwrap_or(false)))
            }
            _ => false,
        }
    }
}

impl Eq for Key {}

/// Appends the positions in `option`, which is one position or a sum of them.
fn flatten(option: &Bound<'_, PyAny>, parts: &mut Vec<Key>) -> PyResult<()> {
    let Ok(sum) = option.cast_exact::<Sum>() else {
        return Key::new(option).map(|key| parts.push(key));
    };
    sum.get()
        .parts
        .bind(option.py())
        .iter_borrowed()
        .try_for_each(|part| flatten(&part, parts))
}

struct Function {
    function: Py<PyAny>,
    interrupt: Interrupt,
}

impl grundy::Rules<Key> for Function {
    fn moves(&mut self, position: &Key, moves: &mut Moves<'_, Key>) -> grundy::Result<()> {
        let listed = Python::attach(|py| {
            let (options, mut parts) = (
                self.function.bind(py).call1((position.object(py),))?,
                Vec::new(),
            );
            for option in (!options.is_none())
                .then(|| options.try_iter())
                .transpose()?
                .into_iter()
                .flatten()
            {
                let option = option?;
                if option.is_exact_instance_of::<Win>() {
                    moves.win();
                } else {
                    flatten(&option, &mut parts)?;
                    moves.sum(parts.drain(..));
                }
            }
            Ok(())
        });
        listed.map_err(|exception| self.interrupt.hold(exception))
    }

    fn describe(&self, position: &Key) -> String {
        Python::attach(|py| {
            position
                .object(py)
                .repr()
                .map_or_else(|_| "?".into(), |text| text.to_string())
        })
    }
}

type Solved<'py> = (
    bool,
    Option<u64>,
    Vec<(usize, Option<Vec<Bound<'py, PyAny>>>)>,
    bool,
);

#[pyclass(frozen, module = "grundy._native")]
pub(crate) struct Search {
    search: Mutex<grundy::Search<Key, Function>>,
    interrupt: Interrupt,
}

impl Search {
    fn run<T>(
        &self,
        work: impl FnOnce(&mut grundy::Search<Key, Function>) -> grundy::Result<T>,
    ) -> PyResult<T> {
        let busy = "this game is already being searched: a move function must yield positions, not ask for their values";
        let mut search = self
            .search
            .try_lock()
            .map_err(|_| PyRuntimeError::new_err(busy))?;
        self.interrupt.finish(work(&mut search))
    }
}

#[pymethods]
impl Search {
    #[new]
    fn new(function: Py<PyAny>, settings: Settings) -> Self {
        let interrupt = Interrupt::default();
        let rules = Function {
            function,
            interrupt: interrupt.clone(),
        };
        Self {
            search: grundy::Search::with_options(rules, &interrupt.watch(settings.options()))
                .into(),
            interrupt,
        }
    }

    fn value(&self, position: &Bound<'_, PyAny>) -> PyResult<Option<u64>> {
        let mut parts = Vec::new();
        flatten(position, &mut parts)?;
        let values = self.run(|search| {
            parts
                .into_iter()
                .map(|part| search.value(part))
                .collect::<grundy::Result<Vec<_>>>()
        })?;
        Ok(values
            .into_iter()
            .try_fold(0, |sum, value| Some(sum ^ value?.0)))
    }

    /// Whether the mover wins, the value, each winning move's part and leaves, and whether there are more.
    fn solve<'py>(
        &self,
        position: &Bound<'py, PyAny>,
        max_moves: Option<usize>,
    ) -> PyResult<Solved<'py>> {
        let mut parts = Vec::new();
        flatten(position, &mut parts)?;
        let answer = self.run(|search| search.solve(parts, max_moves.unwrap_or(usize::MAX)))?;
        let objects = |keys: &Vec<Key>| keys.iter().map(|key| key.object(position.py())).collect();
        let moves = answer
            .winning_moves
            .iter()
            .map(|m| (m.part, m.leaves.as_ref().map(objects)))
            .collect();
        Ok((
            answer.outcome == grundy::Outcome::Win,
            answer.value.map(|value| value.0),
            moves,
            answer.more_moves,
        ))
    }

    fn table<'py>(&self, py: Python<'py>, last: i64) -> PyResult<Bound<'py, PyArray1<u32>>> {
        Ok(self
            .run(|search| search.table((0..=last).map(Key::Int)))?
            .into_pyarray(py))
    }

    fn pattern(&self, name: &str, last: i64) -> PyResult<String> {
        Ok(pattern_json(
            name,
            &self.run(|search| search.pattern((0..=last).map(Key::Int)))?,
        ))
    }
}
