//! A move that fits the cells of a grid, and what the rules make of it.

use std::sync::Arc;

use crate::rules::shapes::Grid;
use crate::rules::strips::Symbol;

/// A cell that a move changes, and its new symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellWrite {
    pub index: usize,
    pub symbol: Symbol,
}

/// What comes of an [`Attempt`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ruling {
    /// It may not be played, as it would leave what these words name.
    Barred(Arc<str>),
    /// It is legal, and the game goes on.
    Legal,
    /// It is legal, and wins at once.
    Wins,
}

/// A move that finds the cells that it needs.
#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    /// By ascending index. There is at least one.
    pub writes: Vec<CellWrite>,
    pub ruling: Ruling,
}

impl Attempt {
    pub fn is_allowed(&self) -> bool {
        match self.ruling {
            Ruling::Barred(_) => false,
            Ruling::Legal | Ruling::Wins => true,
        }
    }

    /// What it makes of `grid`.
    pub fn played_on(&self, grid: &Grid) -> Grid {
        overwritten(grid, &self.writes)
    }
}

pub(super) fn overwritten(grid: &Grid, writes: &[CellWrite]) -> Grid {
    let mut after = grid.clone();
    for write in writes {
        after.cells[write.index] = write.symbol;
    }
    after
}

/// Where the cell at `index` is, as a message says it.
pub(super) fn cell_name(grid: &Grid, index: usize) -> String {
    let row = index / grid.columns + 1;
    let column = index % grid.columns + 1;
    format!("row {row}, column {column}")
}
