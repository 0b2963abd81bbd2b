//! The sequences of all the heap systems that one game has needed.

use std::sync::Arc;

use super::sequence::Sequence;
use crate::base::{Options, Result};
use crate::rules::heaps::HeapSystem;

/// Opens each system's [`Sequence`] at its first use, and keeps it. Equal systems share one, as
/// they share a file in the store.
pub(crate) struct Sequences {
    options: Options,
    opened: Vec<Sequence>,
}

impl Sequences {
    pub fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            opened: Vec::new(),
        }
    }

    /// The sequence of `system`. Opening it fails if another run holds its file in the store.
    pub fn of(&mut self, system: &Arc<HeapSystem>) -> Result<&mut Sequence> {
        let is_wanted =
            |known: &Sequence| Arc::ptr_eq(known.system(), system) || known.system() == system;
        if let Some(index) = self.opened.iter().position(is_wanted) {
            return Ok(&mut self.opened[index]);
        }
        let index = self.opened.len();
        let sequence = Sequence::open(system.clone(), &self.options)?;
        self.opened.push(sequence);
        Ok(&mut self.opened[index])
    }
}
