//! Values quiet grids.

use std::ops::ControlFlow;

use crate::base::{Budget, Options, Result};
use crate::rules::Ruleset;
use crate::rules::grids::{GridRuleset, Ruling};
use crate::rules::shapes::Grid;
use crate::search::{self, Memo, Moves, Rules};

/// Cells of a grid that are a game of their own.
pub(super) struct Region {
    /// Their indices, ascending.
    pub cells: Vec<usize>,
    pub value: u64,
}

pub(super) struct GridValuer {
    rules: WholeGrids,
    memo: Memo<Grid>,
}

struct WholeGrids {
    ruleset: GridRuleset,
    budget: Budget,
}

impl GridValuer {
    pub fn new(ruleset: &GridRuleset, options: &Options) -> Self {
        Self {
            rules: WholeGrids {
                ruleset: ruleset.clone(),
                budget: options.budget.clone(),
            },
            memo: Memo::new(&options.budget, |grid| grid.cells.len()),
        }
    }

    /// Starts a new budget of positions.
    pub fn begin_question(&mut self) {}

    pub fn value(&mut self, grid: &Grid) -> Result<u64> {
        let value = search::ask(
            self,
            |valuer| [&mut valuer.memo],
            |valuer| valuer.memo.value(&mut valuer.rules, grid.clone()),
        )?;
        Ok(value.unwrap_or_default())
    }

    pub fn has_value(&mut self, grid: &Grid, value: u64) -> Result<bool> {
        Ok(self.value(grid)? == value)
    }

    pub fn components(&mut self, grid: &Grid) -> Result<Vec<Region>> {
        let ruleset = &self.rules.ruleset;
        if ruleset.some_moves(std::slice::from_ref(grid), 1).is_empty() {
            return Ok(Vec::new());
        }
        let cells = (0..grid.cells.len()).collect();
        let value = self.value(grid)?;
        Ok(vec![Region { cells, value }])
    }
}

impl Rules<Grid> for WholeGrids {
    fn moves(&mut self, grid: &Grid, moves: &mut Moves<'_, Grid>) -> Result<()> {
        moves.charge(1)?;
        let listed = self.ruleset.each_move(grid, &self.budget, |attempt| {
            if attempt.ruling == Ruling::Wins {
                moves.win();
            } else {
                moves.to(attempt.played_on(grid));
            }
            Ok(ControlFlow::Continue(()))
        });
        listed.map(drop)
    }

    fn describe(&self, grid: &Grid) -> String {
        self.ruleset.show(grid)
    }
}
