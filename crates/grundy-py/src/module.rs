//! The module `grundy._native`, and those of its functions that belong to no game.

use std::ffi::OsString;

use grundy_report::plot::svg_of_values;
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::errors::to_exception;
use crate::function::{MisereSearch, Search, Sum, Win};
use crate::interrupt::{Interrupt, run_aside};
use crate::pattern::Law;
use crate::rules::Rules;
use crate::settings::Settings;
use crate::solver::Solver;
use crate::source;
use crate::survey;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("WIN", Win)?;
    module.add_class::<Win>()?;
    module.add_class::<Sum>()?;
    module.add_class::<Search>()?;
    module.add_class::<MisereSearch>()?;
    module.add_class::<Law>()?;
    module.add_class::<Rules>()?;
    module.add_class::<Solver>()?;
    module.add_class::<survey::Survey>()?;
    module.add_class::<survey::Row>()?;
    module.add_function(wrap_pyfunction!(main, module)?)?;
    module.add_function(wrap_pyfunction!(number, module)?)?;
    module.add_function(wrap_pyfunction!(check, module)?)?;
    module.add_function(wrap_pyfunction!(plot_values, module)?)?;
    module.add_function(wrap_pyfunction!(source::emit_values, module)?)?;
    module.add_function(wrap_pyfunction!(png, module)?)?;
    module.add_function(wrap_pyfunction!(survey::row, module)?)?;
    module.add_function(wrap_pyfunction!(survey::failed_row, module)?)
}

/// Runs the `grundy` command, and returns its exit code.
#[pyfunction]
fn main(py: Python<'_>, argv: Vec<OsString>) -> u8 {
    py.detach(|| grundy_cli::run(argv))
}

/// Reads a size as the command does.
#[pyfunction]
fn number(text: &str) -> PyResult<u64> {
    grundy::parse_number(text).map_err(to_exception)
}

/// Establishes the claim in a certificate's text, or raises.
#[pyfunction]
fn check(py: Python<'_>, certificate: &str, settings: Settings) -> PyResult<()> {
    let interrupt = Interrupt::default();
    let options = interrupt.watch(settings.options());
    py.detach(|| interrupt.finish(grundy::check(certificate, &options)))?;
    Ok(())
}

/// The SVG of a move function's `values`. Those at the ascending `gaps` are left out.
#[pyfunction]
fn plot_values(
    name: &str,
    is_misere: bool,
    values: PyReadonlyArray1<'_, u32>,
    gaps: Vec<usize>,
    wrap: Option<u64>,
    settings: Settings,
) -> PyResult<String> {
    let interrupt = Interrupt::default();
    let options = interrupt.watch(settings.options());
    let values = values.as_slice()?;
    interrupt.finish(svg_of_values(
        name, is_misere, values, &gaps, wrap, &options,
    ))
}

/// The PNG file of a plot.
#[pyfunction]
fn png(py: Python<'_>, svg: String) -> PyResult<Vec<u8>> {
    run_aside(py, move || grundy_report::plot::png(&svg))?.map_err(to_exception)
}
