//! Checks that the two sides of a move line up cell for cell, whatever counts its ranges take.

use super::ranges::{RangedCell, RangedMove, RangedRow};
use super::symbols::SymbolSet;
use crate::rules::rule_file::StringFault;

// What can be wrong with the two sides, on a grid too.
pub(crate) const MISPLACED_WILDCARD: &str =
    "`?` keeps a cell, so it must stand at the same place on both sides";
pub(crate) const MISPLACED_END: &str = "`|` must stand at the same place on both sides";
pub(crate) const CHANGES_NOTHING: &str =
    "this move changes nothing, so play could go on for ever in a loop of it";

const END: RangedCell = RangedCell {
    set: SymbolSet::END,
    range: None,
};

/// The move from `before` to `after`, which starts at character `right_start` of their string. The
/// right side may leave out the strip's ends, but only all of them.
pub(super) fn join(
    before: RangedRow,
    mut after: RangedRow,
    right_start: usize,
) -> Result<RangedMove, StringFault> {
    if !before.ranges().eq(after.ranges()) {
        let message = "the two sides of a move need the same ranges in the same order, as in \
                       \".{2,5} -> X{2,5}\"";
        return Err(StringFault::new(right_start, message));
    }
    check_widths(&before, &after)?;
    if blocks(&before) != blocks(&after) {
        return Err(StringFault::new(right_start, MISPLACED_WILDCARD));
    }
    if !after.cells.contains(&END) {
        if before.cells.first() == Some(&END) {
            after.cells.insert(0, END);
        }
        if before.cells.last() == Some(&END) {
            after.cells.push(END);
        }
    }
    if ends(&before) != ends(&after) {
        return Err(StringFault::new(right_start, MISPLACED_END));
    }
    let joined = RangedMove { before, after };
    if !joined.changes_something() {
        return Err(StringFault::new(0, CHANGES_NOTHING));
    }
    Ok(joined)
}

fn check_widths(before: &RangedRow, after: &RangedRow) -> Result<(), StringFault> {
    if before.least_width() == after.least_width() {
        return Ok(());
    }
    let message = format!(
        "a move keeps the number of cells, but this one turns {} into {}",
        before.least_width(),
        after.least_width()
    );
    Err(StringFault::new(0, message))
}

/// Whether the row starts with `|`, and whether it ends with one.
fn ends(row: &RangedRow) -> [bool; 2] {
    [row.cells.first(), row.cells.last()].map(|cell| cell == Some(&END))
}

/// Cells side by side that are all `?`, or of which none is.
#[derive(PartialEq, Eq)]
struct SideBlock {
    is_any: bool,
    /// Its cells, with each range at its least.
    least: usize,
    /// How many of its ranges have a choice of counts.
    ranges: usize,
}

fn blocks(row: &RangedRow) -> Vec<SideBlock> {
    let may_stand = |cell: &&RangedCell| cell.range.is_none_or(|range| range.most != Some(0));
    let on_board = row.cells.iter().filter(|&&cell| cell != END);
    let cells: Vec<&RangedCell> = on_board.filter(may_stand).collect();
    let is_any = |cell: &RangedCell| cell.set == SymbolSet::ANY_CELL;
    let least = |cell: &&RangedCell| cell.range.map_or(1, |range| range.least);
    let block = |cells: &[&RangedCell]| {
        let ranges = cells.iter().filter_map(|cell| cell.range);
        SideBlock {
            is_any: is_any(cells[0]),
            least: cells.iter().map(least).sum(),
            ranges: ranges
                .filter(|range| range.most != Some(range.least))
                .count(),
        }
    };
    let chunks = cells.chunk_by(|a, b| is_any(a) == is_any(b));
    chunks.map(block).collect()
}
