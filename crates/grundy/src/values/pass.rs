//! One pass over a table, in bounded memory if the game allows.
//!
//! Once rare values have died out, the table drops the heaps behind the pass. If something dropped
//! turns out to be needed, the table gets it back by itself: from a temporary file, from the store,
//! or by computing it again.

use std::ops::Range;

use super::column::Column;
use super::held::Held;
use super::table::{Heading, Table};
use crate::base::Result;

pub(crate) struct Pass<'a> {
    table: &'a mut Table,
    /// The table computes ahead of what is asked for, up to this length.
    goal: u64,
}

/// The values of the heaps that a pass has just reached.
pub(crate) struct Covered<'a> {
    held: &'a Held,
    heaps: Range<u64>,
}

impl Table {
    /// A pass that is expected to reach length `goal`.
    pub fn pass(&mut self, goal: u64) -> Pass<'_> {
        Pass { table: self, goal }
    }
}

impl Pass<'_> {
    /// Moves on to `heaps`. Going back to earlier ones may mean starting again from heap 0.
    pub fn cover(&mut self, heaps: Range<u64>) -> Result<Covered<'_>> {
        if self.table.held.first_readable() > heaps.start {
            self.table.restart();
        }
        while self.table.held.len() < heaps.end {
            self.table.step(Heading {
                end: self.goal.max(heaps.end),
                goal: self.goal,
                keep_from: Some(heaps.start),
            })?;
        }
        let held = &self.table.held;
        Ok(Covered { held, heaps })
    }

    /// The first heap whose value is not yet known.
    pub fn reached(&self) -> u64 {
        self.table.held.len()
    }

    /// Moves on to `heaps`, and sets `values` to those of kind 0.
    pub fn read(&mut self, heaps: Range<u64>, values: &mut Vec<u32>) -> Result<()> {
        values.clear();
        self.cover(heaps.clone())?
            .column(0, heaps)
            .append_to(values);
        Ok(())
    }
}

impl<'a> Covered<'a> {
    /// The values of `heaps`, which must be among those covered.
    pub fn column(&self, kind: usize, heaps: Range<u64>) -> Column<'a> {
        let is_covered = self.heaps.start <= heaps.start && heaps.end <= self.heaps.end;
        debug_assert!(is_covered, "{heaps:?} is outside {:?}", self.heaps);
        self.held.column(kind, heaps)
    }
}
