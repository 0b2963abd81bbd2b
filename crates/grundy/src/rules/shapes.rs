//! Rules on cells in their plainest form, as the search of boards takes them: every turn, mirror
//! image and range is spelt out. A strip is a board of one row.

use std::ops::RangeInclusive;

use super::strips::{Symbol, SymbolSet};

/// One cell of a move or a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ShapeCell {
    /// Only the differences between the rows of a shape's cells matter, and so for the columns.
    pub row: i32,
    pub column: i32,
    /// One symbol, [`SymbolSet::ANY_CELL`] for `?`, or [`SymbolSet::END`] for a cell off the board.
    /// A pattern may have any set.
    pub matches: SymbolSet,
    /// What a move turns it into, if it changes.
    pub writes: Option<Symbol>,
}

/// A move or a pattern. Its cells are in different places, and at least one is on the board.
pub(crate) type Shape = Vec<ShapeCell>;

/// The least rectangle round some cells.
pub(crate) struct Hull {
    pub rows: RangeInclusive<i32>,
    pub columns: RangeInclusive<i32>,
}

impl Hull {
    /// `None` if there are no cells.
    pub fn of<'a>(cells: impl Iterator<Item = &'a ShapeCell> + Clone) -> Option<Self> {
        let rows = cells.clone().map(|cell| cell.row);
        let columns = cells.map(|cell| cell.column);
        Some(Self {
            rows: rows.clone().min()?..=rows.max()?,
            columns: columns.clone().min()?..=columns.max()?,
        })
    }

    /// That of the cells of `shape` that are on the board.
    pub fn on_board(shape: &Shape) -> Option<Self> {
        Self::of(shape.iter().filter(|cell| cell.matches != SymbolSet::END))
    }

    pub fn contains(&self, cell: &ShapeCell) -> bool {
        self.rows.contains(&cell.row) && self.columns.contains(&cell.column)
    }

    pub fn longest_side(&self) -> u32 {
        let len = |span: &RangeInclusive<i32>| span.end().abs_diff(*span.start()) + 1;
        len(&self.rows).max(len(&self.columns))
    }
}

/// The rules of a game on cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ShapeRules {
    /// How users write each symbol. The empty cell comes first.
    pub symbols: Vec<char>,
    pub moves: Vec<Shape>,
    /// A move may not leave one of these.
    pub forbid: Vec<Shape>,
    /// A legal move that leaves one of these wins at once.
    pub win: Vec<Shape>,
    /// A board that holds one of these has no moves.
    pub dead: Vec<Shape>,
}

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    pub rows: usize,
    pub columns: usize,
    /// Row by row.
    pub cells: Vec<Symbol>,
}
