//! The plain form of a shape, and the margin round a board that shapes look into.

use std::ops::RangeInclusive;

use crate::base::ToUsize;
use crate::engines::boards::geometry::standard;
use crate::rules::shapes::{Hull, Shape, ShapeCell};
use crate::rules::strips::{OUTSIDE, SymbolSet};

/// How many cells off the board the rules can see, on each side.
#[derive(Clone, Copy, Default)]
pub(super) struct Margin {
    pub rows: u32,
    pub columns: u32,
}

/// Whether a cell of a plain shape matches every symbol, so that only its being there matters.
pub(super) fn is_wild(cell: &ShapeCell) -> bool {
    cell.matches == SymbolSet::ANY_CELL
}

/// `shape` in its standard form, without the cells that are sure to match. `None` if it can never
/// match on a board of this `width`.
pub(super) fn plain(shape: &Shape, every_symbol: SymbolSet, width: u32) -> Option<Shape> {
    let mut cells = shape.clone();
    let is_on_board = |cell: &&ShapeCell| !cell.matches.contains(OUTSIDE);
    let on_board = Hull::of(shape.iter().filter(is_on_board));
    if on_board
        .as_ref()
        .is_some_and(|hull| hull.columns.clone().count() > width.to_usize())
    {
        return None;
    }
    for cell in &mut cells {
        // A board is a rectangle, so whatever lies between its cells is on it too.
        let may_be_off = on_board.as_ref().is_none_or(|hull| !hull.contains(cell));
        let edge = if may_be_off {
            SymbolSet::END
        } else {
            SymbolSet::NONE
        };
        cell.matches &= every_symbol | edge;
        if cell.matches == every_symbol && cell.writes.is_none() {
            cell.matches = SymbolSet::ANY_CELL;
        }
    }
    if cells.iter().any(|cell| cell.matches == SymbolSet::NONE) {
        return None;
    }
    let tested = Hull::of(
        cells
            .iter()
            .filter(is_on_board)
            .filter(|cell| !is_wild(cell)),
    );
    cells.retain(|cell| !is_wild(cell) || tested.as_ref().is_none_or(|hull| !hull.contains(cell)));
    Some(standard(cells))
}

/// How far the cells of `shapes` stick out beyond those that are sure to be on the board.
pub(super) fn margin_of<'a>(shapes: impl Iterator<Item = &'a Shape>) -> Margin {
    let mut margin = Margin::default();
    for shape in shapes {
        let Some(whole) = Hull::of(shape.iter()) else {
            continue;
        };
        let inner = Hull::of(shape.iter().filter(|cell| !cell.matches.contains(OUTSIDE)));
        let overhang = |span: fn(&Hull) -> &RangeInclusive<i32>| {
            let (first, last) = (*span(&whole).start(), *span(&whole).end());
            let Some(inner) = inner.as_ref().map(span) else {
                return last.abs_diff(first);
            };
            inner
                .start()
                .abs_diff(first)
                .max(inner.end().abs_diff(last))
        };
        margin.rows = margin.rows.max(overhang(|hull| &hull.rows));
        margin.columns = margin.columns.max(overhang(|hull| &hull.columns));
    }
    margin
}
