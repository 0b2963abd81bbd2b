//! Values quiet grids, by handing them to the search of boards.

use std::sync::Arc;

use crate::base::{Options, Result};
use crate::engines::boards::{BoardGame, BoardPart, BoardSearch};
use crate::rules::grids::{GridRules, GridRuleset};
use crate::rules::shapes::Grid;

/// Every cell of a grid may be played.
const NONE_FROZEN: &[usize] = &[];

pub(super) struct GridValuer {
    rules: GridRules,
    search: BoardSearch,
    /// The game of the last grid. The options of a grid share it, and it may be slow to spell out.
    last_game: Option<SizedGame>,
}

/// The game as it is played on grids of one size.
struct SizedGame {
    /// The cells along the longer side of those grids.
    longest: usize,
    game: BoardGame,
}

impl GridValuer {
    pub fn new(ruleset: &GridRuleset, options: &Options) -> Self {
        Self {
            rules: ruleset.rules.clone(),
            search: BoardSearch::new(options),
            last_game: None,
        }
    }

    /// Starts a new budget of positions.
    pub fn begin_question(&mut self) {
        self.search.begin_question();
    }

    pub fn value(&mut self, grid: &Grid) -> Result<u64> {
        if grid.cells.is_empty() {
            return Ok(0);
        }
        let game = self.game_on(grid)?;
        self.search.value(&game, grid, NONE_FROZEN)
    }

    /// Whether `grid`, which has cells, has this value. It is far quicker to learn than its value.
    pub fn has_value(&mut self, grid: &Grid, value: u64) -> Result<bool> {
        let game = self.game_on(grid)?;
        self.search.has_value(&game, grid, NONE_FROZEN, value)
    }

    /// The independent games in `grid`, with their values.
    pub fn parts(&mut self, grid: &Grid) -> Result<Vec<BoardPart>> {
        if grid.cells.is_empty() {
            return Ok(Vec::new());
        }
        let game = self.game_on(grid)?;
        self.search.parts(&game, grid, NONE_FROZEN)
    }

    fn game_on(&mut self, grid: &Grid) -> Result<BoardGame> {
        let longest = grid.rows.max(grid.columns);
        if let Some(last) = &self.last_game
            && last.longest == longest
        {
            return Ok(last.game.clone());
        }
        let game = match &self.rules {
            GridRules::Written(written) => {
                BoardGame::Shapes(Arc::new(written.spelt_out(longest)?.shapes))
            }
            GridRules::NoGo => BoardGame::NoGo,
            GridRules::Chomp => BoardGame::Chomp,
        };
        self.last_game = Some(SizedGame {
            longest,
            game: game.clone(),
        });
        Ok(game)
    }
}
