//! A Python move function as the rules of the library's search.

use grundy::Moves;
use pyo3::prelude::*;

use super::key::{Key, push_parts};
use super::special::Win;
use crate::interrupt::Interrupt;

/// A function from a position to its options, or to `None` if it has none.
pub(super) struct MoveFunction {
    pub function: Py<PyAny>,
    /// Carries an exception that the function raises past the library.
    pub interrupt: Interrupt,
}

impl MoveFunction {
    fn list(&self, py: Python<'_>, position: &Key, moves: &mut Moves<'_, Key>) -> PyResult<()> {
        let options = self.function.bind(py).call1((position.object(py),))?;
        if options.is_none() {
            return Ok(());
        }
        let mut parts = Vec::new();
        for option in options.try_iter()? {
            let option = option?;
            if option.is_exact_instance_of::<Win>() {
                moves.win();
            } else {
                push_parts(&option, &mut parts)?;
                moves.sum(parts.drain(..));
            }
        }
        Ok(())
    }
}

impl grundy::Rules<Key> for MoveFunction {
    fn moves(&mut self, position: &Key, moves: &mut Moves<'_, Key>) -> grundy::Result<()> {
        let listed = Python::attach(|py| self.list(py, position, moves));
        listed.map_err(|exception| self.interrupt.hold(exception))
    }

    fn describe(&self, position: &Key) -> String {
        Python::attach(|py| match position.object(py).repr() {
            Ok(text) => text.to_string(),
            Err(_) => "?".to_owned(),
        })
    }
}
