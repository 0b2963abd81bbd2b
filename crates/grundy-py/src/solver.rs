//! The solver for a game that is stated by its rules. It releases the interpreter while it works.

use std::sync::Mutex;

use grundy::{Counts, Nimber, Options, Outcome, Sums};
use grundy_report::record::json_line;
use grundy_report::sample::sample_of_size;
use grundy_report::screen::Screen;
use grundy_report::{emit, explanation, pattern, plot};
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::genus::{GenusFields, genus_fields};
use crate::interrupt::{Interrupt, lock};
use crate::keywords::with_keywords;
use crate::pattern::pattern_json;
use crate::rules::Rules;
use crate::settings::Settings;
use crate::source::{language_named, text_of};

/// The library's `Solver`, for `grundy.Game` to hold, which has its threads take turns.
#[pyclass(frozen, module = "grundy._native")]
pub(crate) struct Solver {
    /// `None` once it is closed.
    solver: Mutex<Option<grundy::Solver>>,
    /// The solver's options and the limit in them, for a plot, which makes a solver of its own.
    options: Options,
    limit: Option<u64>,
    interrupt: Interrupt,
}

impl Solver {
    /// Runs `work` with the interpreter released.
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut grundy::Solver) -> grundy::Result<T> + Send,
    ) -> PyResult<T> {
        py.detach(|| {
            let mut solver = lock(&self.solver);
            let Some(solver) = solver.as_mut() else {
                return Err(PyRuntimeError::new_err("the solver is closed"));
            };
            self.interrupt.finish(work(solver))
        })
    }
}

#[pymethods]
impl Solver {
    #[new]
    fn new(rules: &Rules, settings: Settings) -> Self {
        let interrupt = Interrupt::default();
        let options = interrupt.watch(settings.options());
        let solver = grundy::Solver::with_options(&rules.game, &options);
        Self {
            solver: Mutex::new(Some(solver)),
            options,
            limit: settings.limit,
            interrupt,
        }
    }

    /// Frees its memory and its store, which a traceback that holds this object would keep.
    fn close(&self, py: Python<'_>) -> PyResult<()> {
        py.detach(|| drop(lock(&self.solver).take()));
        self.interrupt.finish(Ok(()))
    }

    /// The answer, as JSON. With no `max_moves` it lists every winning move.
    fn solve(
        &self,
        py: Python<'_>,
        parts: Vec<String>,
        max_moves: Option<usize>,
        conjecture: bool,
    ) -> PyResult<String> {
        self.run(py, |solver| {
            solver.allow_conjectures(conjecture);
            let position = solver.position(parts)?;
            let answer = solver.solve(&position, max_moves.unwrap_or(usize::MAX))?;
            // A tree of JSON values would take many times the memory of the moves.
            Ok(json_line(&answer))
        })
    }

    /// The same, with the number of winning moves, and never from a conjecture.
    fn solve_and_count(
        &self,
        py: Python<'_>,
        parts: Vec<String>,
        max_moves: Option<usize>,
    ) -> PyResult<String> {
        self.run(py, |solver| {
            let position = solver.position(parts)?;
            let answer = solver.solve_and_count(&position, max_moves.unwrap_or(usize::MAX))?;
            Ok(json_line(&answer))
        })
    }

    /// The losing sums and the winning ones. They are in hexadecimal, since Python refuses to read
    /// a long number in decimal.
    fn count(
        &self,
        py: Python<'_>,
        parts: u64,
        sizes: (u64, u64),
        unordered: bool,
        modulus: Option<u64>,
    ) -> PyResult<(String, String)> {
        let (least, largest) = sizes;
        let mut sums = Sums::new(parts, least..=largest).unordered(unordered);
        if let Some(modulus) = modulus {
            sums = sums.modulo(modulus);
        }
        let Counts {
            losing, winning, ..
        } = self.run(py, |solver| solver.count(&sums))?;
        Ok((format!("{losing:x}"), format!("{winning:x}")))
    }

    /// The lines. `shape` is their size as it is typed, their count, and the parts of each.
    fn generate(
        &self,
        py: Python<'_>,
        shape: (String, u64, u64),
        wins: Option<bool>,
        seed: u64,
        format: Option<String>,
    ) -> PyResult<Vec<String>> {
        let (size, count, parts) = shape;
        self.run(py, |solver| {
            let mut sample = sample_of_size(&size, count)?.parts(parts).seed(seed);
            if let Some(wins) = wins {
                sample = sample.outcome(if wins { Outcome::Win } else { Outcome::Loss });
            }
            if let Some(judge) = format {
                sample = sample.format(judge.parse()?);
            }
            solver.generate(&sample)
        })
    }

    /// The misère value of the whole sum.
    fn misere_value(&self, py: Python<'_>, parts: Vec<String>) -> PyResult<u64> {
        self.run(py, |solver| {
            let position = solver.position(parts)?;
            let Nimber(value) = solver.misere_value(&position)?;
            Ok(value)
        })
    }

    fn explain(
        &self,
        py: Python<'_>,
        parts: Vec<String>,
        max_moves: Option<usize>,
        conjecture: bool,
    ) -> PyResult<String> {
        self.run(py, |solver| {
            solver.allow_conjectures(conjecture);
            let position = solver.position(parts)?;
            let answer = solver.solve(&position, max_moves.unwrap_or(usize::MAX))?;
            let text = explanation::text(solver, &position, &answer, Screen::PLAIN)?;
            Ok(with_keywords(&text))
        })
    }

    fn table<'py>(
        &self,
        py: Python<'py>,
        first: u64,
        last: u64,
    ) -> PyResult<Bound<'py, PyArray1<u32>>> {
        let mut columns = self.run(py, |solver| solver.collect_range(first..=last, false))?;
        Ok(columns.swap_remove(0).into_pyarray(py))
    }

    fn genus(&self, py: Python<'_>, first: u64, last: u64) -> PyResult<GenusFields> {
        self.run(py, |solver| solver.genus(first..=last).map(genus_fields))
    }

    /// The values of all positions up to (`last`, `last`), row by row.
    fn square<'py>(&self, py: Python<'py>, last: u64) -> PyResult<Bound<'py, PyArray1<u32>>> {
        let values = self.run(py, |solver| solver.square(last)?.into_values())?;
        Ok(values.into_pyarray(py))
    }

    /// The table of each kind of segment, by its name.
    fn kinds<'py>(&self, py: Python<'py>, first: u64, last: u64) -> PyResult<Bound<'py, PyDict>> {
        let tables = PyDict::new(py);
        let kinds = self.run(py, grundy::Solver::kinds)?;
        if kinds.is_empty() {
            return Ok(tables);
        }
        let columns = self.run(py, |solver| solver.collect_range(first..=last, true))?;
        for (kind, values) in kinds.into_iter().zip(columns) {
            tables.set_item(kind, values.into_pyarray(py))?;
        }
        Ok(tables)
    }

    /// The summary, as JSON.
    fn summary(&self, py: Python<'_>, last: u64) -> PyResult<String> {
        self.run(py, |solver| Ok(json_line(&solver.summary(last)?)))
    }

    /// The pattern, as JSON.
    fn pattern(&self, py: Python<'_>) -> PyResult<String> {
        self.run(py, |solver| {
            let found = solver.pattern()?;
            Ok(pattern_json(
                &found,
                &solver.game().label(),
                &pattern::of_game(solver.game(), &found),
            ))
        })
    }

    /// The source for the pattern.
    fn emit(&self, py: Python<'_>, language: &str) -> PyResult<String> {
        let language = language_named(language)?;
        let source = self.run(py, |solver| {
            let found = solver.pattern()?;
            emit::source(language, solver, &found, self.limit)
        })?;
        text_of(py, source)
    }

    /// The plot, as SVG.
    fn plot(&self, py: Python<'_>, last: u64, wrap: Option<u64>) -> PyResult<String> {
        let request = plot::Request {
            last,
            wrap,
            limit: self.limit,
        };
        self.run(py, |solver| {
            plot::svg(solver.game(), request, &self.options)
        })
    }
}
