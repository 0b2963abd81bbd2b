//! Impartial NoGo: put a stone of either colour on an empty cell, so that every group keeps a
//! liberty.
//!
//! A group is stones of one colour that are joined along rows and columns. A liberty is an empty
//! cell beside it.

use super::attempt::{Attempt, CellWrite, Ruling, cell_name, overwritten};
use crate::rules::shapes::Grid;
use crate::rules::strips::{EMPTY, Symbol};

pub(super) const SYMBOLS: [char; 3] = ['.', 'X', 'O'];

const COLOURS: [Symbol; 2] = [1, 2];

/// The stones that could be put on the cell at `index`.
pub(super) fn attempts(grid: &Grid, index: usize) -> Vec<Attempt> {
    if grid.cells[index] != EMPTY {
        return Vec::new();
    }
    let attempt = |symbol| {
        let writes = vec![CellWrite { index, symbol }];
        let after = overwritten(grid, &writes);
        let mut touched = neighbours(grid, index).chain([index]);
        let ruling = if touched.any(|cell| is_smothered(&after, cell)) {
            Ruling::Barred("a group with no liberty".into())
        } else {
            Ruling::Legal
        };
        Attempt { writes, ruling }
    };
    COLOURS.map(attempt).into()
}

/// Why `grid` is no position of NoGo, if it is none.
pub(super) fn flaw(grid: &Grid) -> Option<String> {
    let stone = (0..grid.cells.len()).find(|&index| is_smothered(grid, index))?;
    let place = cell_name(grid, stone);
    Some(format!(
        "{place}: this stone's group has no liberty, and every group needs an empty neighbour"
    ))
}

/// Whether the cell at `index` holds a stone whose group has no liberty.
fn is_smothered(grid: &Grid, index: usize) -> bool {
    let colour = grid.cells[index];
    if colour == EMPTY {
        return false;
    }
    let mut is_met = vec![false; grid.cells.len()];
    let mut waiting = vec![index];
    is_met[index] = true;
    while let Some(stone) = waiting.pop() {
        for next in neighbours(grid, stone) {
            if grid.cells[next] == EMPTY {
                return false;
            }
            if grid.cells[next] == colour && !is_met[next] {
                is_met[next] = true;
                waiting.push(next);
            }
        }
    }
    true
}

fn neighbours(grid: &Grid, index: usize) -> impl Iterator<Item = usize> {
    let column = index % grid.columns;
    let above = index.checked_sub(grid.columns);
    let below = Some(index + grid.columns).filter(|&below| below < grid.cells.len());
    let left = (column > 0).then(|| index - 1);
    let right = (column + 1 < grid.columns).then_some(index + 1);
    [above, left, right, below].into_iter().flatten()
}
