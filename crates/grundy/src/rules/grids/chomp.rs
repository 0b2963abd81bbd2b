//! Chomp: eat a square of chocolate, with all that lie below it and to its right. The top left
//! square is poisoned, and may not be eaten.

use super::attempt::{Attempt, CellWrite, Ruling, cell_name};
use crate::rules::shapes::Grid;
use crate::rules::strips::{EMPTY, Symbol};

pub(super) const SYMBOLS: [char; 2] = ['.', 'X'];

/// A whole bar is an empty grid.
const CHOCOLATE: Symbol = EMPTY;

pub(super) const EATEN: Symbol = 1;

/// The index of the poisoned square.
const POISONED: usize = 0;

/// The bite at `index`, if there is chocolate there.
pub(super) fn attempts(grid: &Grid, index: usize) -> Vec<Attempt> {
    if grid.cells[index] != CHOCOLATE {
        return Vec::new();
    }
    let is_bitten = |&other: &usize| {
        other % grid.columns >= index % grid.columns && grid.cells[other] == CHOCOLATE
    };
    let eat = |index| CellWrite {
        index,
        symbol: EATEN,
    };
    let bitten = (index..grid.cells.len()).filter(is_bitten);
    let writes = bitten.map(eat).collect();
    let ruling = if index == POISONED {
        Ruling::Barred("the poisoned corner eaten".into())
    } else {
        Ruling::Legal
    };
    vec![Attempt { writes, ruling }]
}

/// Why `grid` is no position of Chomp, if it is none.
pub(super) fn flaw(grid: &Grid) -> Option<String> {
    if grid.cells.get(POISONED) == Some(&EATEN) {
        let problem = "the poisoned corner, at the top left, cannot be eaten; `.` is chocolate, \
                       and `X` is eaten";
        return Some(problem.into());
    }
    let is_stranded = |&index: &usize| {
        let is_under_eaten = index >= grid.columns && grid.cells[index - grid.columns] == EATEN;
        let is_after_eaten = index % grid.columns > 0 && grid.cells[index - 1] == EATEN;
        grid.cells[index] == CHOCOLATE && (is_under_eaten || is_after_eaten)
    };
    let place = cell_name(grid, (0..grid.cells.len()).find(is_stranded)?);
    Some(format!(
        "{place}: chocolate cannot lie below an eaten square or to its right; a bar is a staircase, \
         with its longest row first"
    ))
}
