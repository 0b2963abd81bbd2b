//! The naive reference: a search of the whole board.

use std::collections::HashMap;

use crate::base::mex;
use crate::engines::boards::BoardGame;
use crate::rules::shapes::{Grid, Shape, ShapeCell};
use crate::rules::strips::OUTSIDE;

/// Plays by the definitions, one cell at a time.
pub(super) struct Plain<'a> {
    pub game: &'a BoardGame,
    pub values: HashMap<Grid, u64>,
}

fn index_of(grid: &Grid, row: i32, column: i32) -> Option<usize> {
    let row = usize::try_from(row).ok().filter(|&row| row < grid.rows)?;
    let column = usize::try_from(column)
        .ok()
        .filter(|&column| column < grid.columns)?;
    Some(row * grid.columns + column)
}

/// The board after `shape` at each place where it matches.
fn afters<'a>(grid: &'a Grid, shape: &'a Shape) -> impl Iterator<Item = Grid> + 'a {
    let on_board = shape
        .iter()
        .find(|cell| !cell.matches.contains(OUTSIDE))
        .unwrap();
    (0..grid.cells.len()).filter_map(move |anchor| {
        let row = (anchor / grid.columns) as i32 - on_board.row;
        let column = (anchor % grid.columns) as i32 - on_board.column;
        let index = |cell: &ShapeCell| index_of(grid, row + cell.row, column + cell.column);
        let held = |cell| index(cell).map_or(OUTSIDE, |index| grid.cells[index]);
        if !shape.iter().all(|cell| cell.matches.contains(held(cell))) {
            return None;
        }
        let mut after = grid.clone();
        for cell in shape.iter().filter(|cell| cell.writes.is_some()) {
            after.cells[index(cell)?] = cell.writes?;
        }
        Some(after)
    })
}

pub(super) fn holds(grid: &Grid, patterns: &[Shape]) -> bool {
    patterns
        .iter()
        .any(|pattern| afters(grid, pattern).next().is_some())
}

pub(super) fn has_liberties(grid: &Grid) -> bool {
    let mut breathes: Vec<bool> = grid.cells.iter().map(|&cell| cell == 0).collect();
    loop {
        let is_reached = |&index: &usize| {
            let (row, column) = ((index / grid.columns) as i32, (index % grid.columns) as i32);
            let beside = [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter();
            let mut beside =
                beside.filter_map(|(down, right)| index_of(grid, row + down, column + right));
            !breathes[index]
                && beside.any(|other| {
                    breathes[other] && [0, grid.cells[index]].contains(&grid.cells[other])
                })
        };
        match (0..grid.cells.len()).find(is_reached) {
            Some(index) => breathes[index] = true,
            None => return !breathes.contains(&false),
        }
    }
}

impl Plain<'_> {
    fn options(&self, grid: &Grid) -> Vec<Grid> {
        let free = (0..grid.cells.len()).filter(|&index| grid.cells[index] == 0);
        match self.game {
            BoardGame::Shapes(rules) if holds(grid, &rules.dead) => Vec::new(),
            BoardGame::Shapes(rules) => {
                let all = rules.moves.iter().flat_map(|shape| afters(grid, shape));
                all.filter(|after| !holds(after, &rules.forbid)).collect()
            }
            BoardGame::NoGo => {
                let placed = |index, colour| {
                    let mut after = grid.clone();
                    after.cells[index] = colour;
                    after
                };
                let all = free.flat_map(|index| [placed(index, 1), placed(index, 2)]);
                all.filter(has_liberties).collect()
            }
            BoardGame::Chomp => {
                let bitten = |index: usize| {
                    let mut after = grid.clone();
                    let is_right = |other: &usize| other % grid.columns >= index % grid.columns;
                    (index..grid.cells.len())
                        .filter(is_right)
                        .for_each(|other| after.cells[other] = 1);
                    after
                };
                free.filter(|&index| index > 0).map(bitten).collect()
            }
        }
    }

    pub fn is_quiet(&self, grid: &Grid) -> bool {
        let BoardGame::Shapes(rules) = self.game else {
            return true;
        };
        let is_won = |grid: &Grid| holds(grid, &rules.win);
        rules.win.is_empty() || !is_won(grid) && !self.options(grid).iter().any(is_won)
    }

    pub fn value(&mut self, grid: &Grid) -> u64 {
        if let Some(&value) = self.values.get(grid) {
            return value;
        }
        let mut options = self.options(grid);
        options.retain(|after| self.is_quiet(after));
        let value = mex(options
            .iter()
            .map(|after| self.value(after))
            .collect::<Vec<_>>());
        self.values.insert(grid.clone(), value);
        value
    }
}
