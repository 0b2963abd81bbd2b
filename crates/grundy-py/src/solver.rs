//! Games stated by name, code or rule file.

use std::sync::Mutex;

use grundy::{Game, Options, Pattern};
use grundy_cli::{plot, render};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use serde_json::json;

use crate::run::{Interrupt, Settings, lock, raise};

#[pyclass(frozen, module = "grundy._native")]
pub(crate) struct Rules(Game);

#[pymethods]
impl Rules {
    /// `source` is a GAME of the command line or, if `is_text`, a rule file's text.
    #[new]
    fn new(source: &str, is_text: bool, ring: bool, name: Option<&str>) -> PyResult<Self> {
        let game = if is_text {
            Game::from_rules(source)
        } else {
            Game::new(source)
        };
        let game = game
            .and_then(|game| if ring { game.ring() } else { Ok(game) })
            .map_err(raise)?;
        Ok(Self(name.into_iter().fold(game, Game::named)))
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    #[getter]
    fn code(&self) -> Option<&str> {
        self.0.code()
    }

    #[getter]
    fn text(&self) -> Option<&str> {
        self.0.rules()
    }
}

#[pyclass(frozen, module = "grundy._native")]
pub(crate) struct Solver {
    solver: Mutex<grundy::Solver>,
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
            self.interrupt.finish(work(&mut solver))
        })
    }
}

#[pymethods]
impl Solver {
    #[new]
    fn new(rules: &Rules, settings: Settings) -> Self {
        let interrupt = Interrupt::default();
        let options = interrupt.watch(settings.options());
        Self {
            solver: grundy::Solver::with_options(&rules.0, &options).into(),
            options,
            limit: settings.limit,
            interrupt,
        }
    }

    fn solve(
        &self,
        py: Python<'_>,
        parts: Vec<String>,
        max_moves: Option<usize>,
    ) -> PyResult<String> {
        self.run(py, |solver| {
            Ok(json!(solver.solve(
                &solver.game().position(parts)?,
                max_moves.unwrap_or(usize::MAX)
            )?)
            .to_string())
        })
    }

    fn explain(&self, py: Python<'_>, parts: Vec<String>) -> PyResult<String> {
        self.run(py, |solver| {
            let position = solver.game().position(parts)?;
            let answer = solver.solve(&position, 1000)?;
            render::explanation(solver, &position, &answer, render::Screen::PLAIN)
        })
    }

    fn table<'py>(&self, py: Python<'py>, last: u64) -> PyResult<Bound<'py, PyArray1<u32>>> {
        Ok(self.run(py, |solver| solver.table(last))?.into_pyarray(py))
    }

    fn kinds<'py>(
        &self,
        py: Python<'py>,
        last: u64,
    ) -> PyResult<Vec<(String, Bound<'py, PyArray1<u32>>)>> {
        let tables = self.run(py, |solver| solver.kind_tables(last))?;
        Ok(tables
            .into_iter()
            .map(|(kind, values)| (kind, values.into_pyarray(py)))
            .collect())
    }

    fn summary(&self, py: Python<'_>, last: u64) -> PyResult<String> {
        self.run(py, |solver| Ok(json!(solver.summary(last)?).to_string()))
    }

    fn pattern(&self, py: Python<'_>) -> PyResult<String> {
        self.run(py, |solver| {
            solver
                .pattern()
                .map(|pattern| pattern_json(solver.game().name(), &pattern))
        })
    }

    fn plot(&self, py: Python<'_>, last: u64, wrap: Option<u64>) -> PyResult<String> {
        self.run(py, |solver| {
            plot::svg(solver.game(), last, wrap, &self.options, self.limit)
        })
    }
}

/// The command's JSON, with its text and the certificate beside it.
pub(crate) fn pattern_json(name: &str, pattern: &Pattern) -> String {
    let mut json = json!(pattern);
    json["text"] = render::pattern(name, pattern).into();
    json["certificate"] = pattern.certificate().into();
    json.to_string()
}

#[pyfunction]
pub(crate) fn check(py: Python<'_>, certificate: &str, settings: Settings) -> PyResult<()> {
    let interrupt = Interrupt::default();
    py.detach(|| {
        interrupt.finish(grundy::check(certificate, &interrupt.watch(settings.options())).map(drop))
    })
}

#[pyfunction]
pub(crate) fn png(py: Python<'_>, svg: &str) -> PyResult<Vec<u8>> {
    py.detach(|| plot::png(svg)).map_err(raise)
}
