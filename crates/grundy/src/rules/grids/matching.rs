//! Finds where the shapes of a rule file stand on a grid, by trying each at each cell.

use std::sync::Arc;

use super::attempt::{Attempt, CellWrite, Ruling, cell_name, overwritten};
use super::written::SpeltRules;
use crate::base::Pace;
use crate::rules::shapes::{Grid, Shape, ShapeCell};
use crate::rules::strips::OUTSIDE;

/// Where a shape's row 0 and column 0 lie. It may be off the grid.
#[derive(Clone, Copy)]
struct Anchor {
    row: isize,
    column: isize,
}

impl Anchor {
    fn at(grid: &Grid, index: usize) -> Self {
        Self {
            row: (index / grid.columns).cast_signed(),
            column: (index % grid.columns).cast_signed(),
        }
    }

    /// The origin of a shape whose `cell` lies here.
    fn behind(self, cell: &ShapeCell) -> Self {
        Self {
            row: self.row - cell.row as isize,
            column: self.column - cell.column as isize,
        }
    }

    /// The index of the cell of `grid` under a shape's `cell`. `None` if that is off the grid.
    fn index_under(self, grid: &Grid, cell: &ShapeCell) -> Option<usize> {
        let row = usize::try_from(self.row + cell.row as isize).ok()?;
        let column = usize::try_from(self.column + cell.column as isize).ok()?;
        (row < grid.rows && column < grid.columns).then(|| row * grid.columns + column)
    }

    fn has(self, grid: &Grid, shape: &Shape) -> bool {
        shape.iter().all(|cell| {
            let index = self.index_under(grid, cell);
            let symbol = index.map_or(OUTSIDE, |index| grid.cells[index]);
            cell.matches.contains(symbol)
        })
    }
}

/// A shape that stands on a grid.
pub(super) struct Sighting {
    /// Its number in its list, from 0.
    shape: usize,
    /// The index of its first cell on the grid.
    index: usize,
}

/// The first place where one of `patterns` stands.
pub(super) fn first_sighting<P: Pace>(
    grid: &Grid,
    patterns: &[Shape],
    pace: &P,
) -> Result<Option<Sighting>, P::Stop> {
    if patterns.is_empty() {
        return Ok(None);
    }
    for index in 0..grid.cells.len() {
        pace.work(patterns.len() as u64)?;
        let origin = Anchor::at(grid, index);
        if let Some(shape) = patterns.iter().position(|shape| origin.has(grid, shape)) {
            return Ok(Some(Sighting { shape, index }));
        }
    }
    Ok(None)
}

impl SpeltRules {
    /// Why `grid` is no position of the game, if it is none.
    pub(super) fn flaw<P: Pace>(&self, grid: &Grid, pace: &P) -> Result<Option<String>, P::Stop> {
        let breach = first_sighting(grid, &self.shapes.forbid, pace)?;
        Ok(breach.map(|Sighting { shape, index }| {
            let place = cell_name(grid, index);
            format!("{place}: the grid holds {}", self.forbid_names[shape])
        }))
    }

    /// The moves whose first changed cell is at `index`, on a grid that holds no forbidden or
    /// winning pattern. Some may be equal.
    pub(super) fn attempts<P: Pace>(
        &self,
        grid: &Grid,
        index: usize,
        pace: &P,
    ) -> Result<Vec<Attempt>, P::Stop> {
        let origin = Anchor::at(grid, index);
        let write = |cell: &ShapeCell| {
            Some(CellWrite {
                symbol: cell.writes?,
                index: origin.index_under(grid, cell)?,
            })
        };
        let mut attempts = Vec::new();
        pace.work(self.shapes.moves.len() as u64)?;
        for shape in &self.shapes.moves {
            if origin.has(grid, shape) {
                let writes: Vec<CellWrite> = shape.iter().filter_map(write).collect();
                let ruling = self.ruling(grid, &writes, pace)?;
                attempts.push(Attempt { writes, ruling });
            }
        }
        Ok(attempts)
    }

    fn ruling<P: Pace>(
        &self,
        grid: &Grid,
        writes: &[CellWrite],
        pace: &P,
    ) -> Result<Ruling, P::Stop> {
        let after = overwritten(grid, writes);
        if let Some(shape) = first_made(&after, writes, &self.shapes.forbid, pace)? {
            return Ok(Ruling::Barred(Arc::clone(&self.forbid_names[shape])));
        }
        Ok(match first_made(&after, writes, &self.shapes.win, pace)? {
            Some(_) => Ruling::Wins,
            None => Ruling::Legal,
        })
    }
}

/// The number of one of `patterns` that stands on the grid `after` a move, and that names the
/// symbol in a cell that the move `writes`. A pattern that was not there before must do so.
fn first_made<P: Pace>(
    after: &Grid,
    writes: &[CellWrite],
    patterns: &[Shape],
    pace: &P,
) -> Result<Option<usize>, P::Stop> {
    for write in writes {
        let changed = Anchor::at(after, write.index);
        let names_it =
            |cell: &&ShapeCell| cell.matches.is_single() && cell.matches.contains(write.symbol);
        for (number, pattern) in patterns.iter().enumerate() {
            pace.work(pattern.len() as u64)?;
            let mut cells = pattern.iter().filter(names_it);
            if cells.any(|cell| changed.behind(cell).has(after, pattern)) {
                return Ok(Some(number));
            }
        }
    }
    Ok(None)
}
