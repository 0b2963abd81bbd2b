//! A Python move function as the rules of the library's search.

use std::sync::Arc;

use grundy::Moves;
use pyo3::prelude::*;

use super::key::{Key, KeyMaker};
use super::nesting::shown;
use super::parts::Parts;
use super::special::{Sum, Win};
use crate::interrupt::{Interrupt, drop_unless_interrupt};

/// The characters of a position that a message shows: a few lines of a terminal.
const MAX_SHOWN: usize = 200;

/// A function from a position to its options, or to `None` if it has none.
pub(super) struct MoveFunction {
    pub function: Py<PyAny>,
    pub keys: Arc<KeyMaker>,
    /// Carries an exception that the function raises past the library.
    pub interrupt: Interrupt,
}

impl MoveFunction {
    fn list(&self, py: Python<'_>, position: &Key, moves: &mut Moves<'_, Key>) -> PyResult<()> {
        let options = self.function.bind(py).call1((position.object(py),))?;
        if options.is_none() {
            return Ok(());
        }
        let mut flat = Vec::new();
        for option in options.try_iter()? {
            let option = option?;
            if option.is_exact_instance_of::<Win>() {
                moves.win();
            } else if let Ok(sum) = option.cast_exact::<Sum>() {
                self.list_sum(sum, &mut flat, moves)?;
            } else {
                moves.to(self.keys.key(&option)?);
            }
            if moves.is_stopped() {
                break;
            }
        }
        Ok(())
    }

    /// Lists the move to `sum`. `flat` is room for the parts of one that holds no other sum, which
    /// is by far the commonest and needs no allocation of its own.
    #[inline]
    fn list_sum(
        &self,
        sum: &Bound<'_, Sum>,
        flat: &mut Vec<Key>,
        moves: &mut Moves<'_, Key>,
    ) -> PyResult<()> {
        for part in sum.get().parts.bind(sum.py()).iter_borrowed() {
            if part.is_exact_instance_of::<Sum>() {
                flat.clear();
                let mut parts = Parts::of(sum, &self.keys);
                moves.sum(&mut parts);
                return parts.finish();
            }
            flat.push(self.keys.key(&part)?);
        }
        moves.sum(flat.drain(..));
        Ok(())
    }
}

impl grundy::Rules<Key> for MoveFunction {
    fn moves(&mut self, position: &Key, moves: &mut Moves<'_, Key>) -> grundy::Result<()> {
        let listed = Python::attach(|py| self.list(py, position, moves));
        listed.map_err(|exception| self.interrupt.hold(exception))
    }

    fn describe(&self, position: &Key) -> String {
        Python::attach(|py| shown_in_brief(py, position))
    }
}

/// The `repr` of `position`, cut short if it is long.
pub(super) fn shown_in_brief(py: Python<'_>, position: &Key) -> String {
    let text = shown(&position.object(py)).unwrap_or_else(|exception| {
        drop_unless_interrupt(py, exception);
        "?".to_owned()
    });
    match text.char_indices().nth(MAX_SHOWN) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}
