//! Values boards: picks a packing for the rules and the board's width, and asks the search.

use std::sync::Arc;

use fearless_simd::Level;

use super::chomp::ChompPacking;
use super::geometry::Turn;
use super::nogo::NoGoPacking;
use super::packing::{MAX_BITS, Packed, Packing, Placed, Region};
use super::planes::PlanePacking;
use super::tiles::Tiling;
use crate::base::{Error, Options, Result};
use crate::rules::shapes::{Grid, Shape, ShapeRules};
use crate::search::{GameId, PackedSum, Searcher};
use crate::values::Tuning;

/// Rules are kept compiled for this many widths of board.
const COMPILED_KEPT: usize = 16;

/// A game on boards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BoardGame {
    Shapes(Arc<ShapeRules>),
    /// The symbols are the empty cell and the two colours.
    NoGo,
    /// The empty symbol is chocolate, which must form a staircase from the top left.
    Chomp,
}

/// One of the independent games that a board falls into.
pub(crate) struct BoardPart {
    /// Indices into the grid's cells, ascending.
    pub cells: Vec<usize>,
    pub value: u64,
}

/// Values boards that are *quiet*: they hold no forbidden or winning pattern, and no move wins at
/// once. What it learns of one board serves all whose shorter side is the same.
///
/// No move changes a cell whose index is in `frozen`, not even one that would win.
pub(crate) struct BoardSearch {
    searcher: Searcher,
    options: Options,
    /// The most recently used is last.
    compiled: Vec<CompiledGame>,
}

struct CompiledGame {
    game: BoardGame,
    width: usize,
    is_transposed: bool,
    id: GameId,
    rules: Packed,
}

impl BoardSearch {
    pub fn new(options: &Options) -> Self {
        Self {
            searcher: Searcher::new(options),
            options: options.clone(),
            compiled: Vec::new(),
        }
    }

    /// Starts a new budget of positions.
    pub fn begin_question(&mut self) {
        self.searcher.begin_question();
    }

    /// Replaces the budget of positions. A question that ran out may be put again with more.
    pub fn limit_positions(&mut self, most: u64) {
        self.searcher.limit_positions(most);
    }

    /// The positions looked at since [`Self::begin_question`].
    pub fn spent(&self) -> u64 {
        self.searcher.spent()
    }

    pub fn value(&mut self, game: &BoardGame, grid: &Grid, frozen: &[usize]) -> Result<u64> {
        let regions = self.regions(game, grid, frozen)?;
        self.value_of(&regions)
    }

    /// Whether the board has the value `value`, which is far quicker to learn than its value.
    pub fn has_value(
        &mut self,
        game: &BoardGame,
        grid: &Grid,
        frozen: &[usize],
        value: u64,
    ) -> Result<bool> {
        let sum = sum_of(&self.regions(game, grid, frozen)?);
        let Ok(value) = u32::try_from(value) else {
            return Ok(false);
        };
        let last = self.compiled.len() - 1;
        let CompiledGame { id, rules, .. } = &mut self.compiled[last];
        self.searcher.has_value(*id, rules, &sum, value)
    }

    /// The independent parts, in the order of their first cells. No move can ever change a cell
    /// that is in none of them.
    pub fn parts(
        &mut self,
        game: &BoardGame,
        grid: &Grid,
        frozen: &[usize],
    ) -> Result<Vec<BoardPart>> {
        let mut parts = Vec::new();
        for region in self.regions(game, grid, frozen)? {
            let value = self.value_of(std::slice::from_ref(&region))?;
            let in_grid = |&cell: &usize| match is_transposed(grid) {
                true => cell % grid.rows * grid.columns + cell / grid.rows,
                false => cell,
            };
            let mut cells: Vec<usize> = region.cells.iter().map(in_grid).collect();
            cells.sort_unstable();
            parts.push(BoardPart { cells, value });
        }
        parts.sort_unstable_by_key(|part| part.cells.first().copied());
        Ok(parts)
    }

    /// The value of regions of the game that was last used.
    fn value_of(&mut self, regions: &[Region]) -> Result<u64> {
        let last = self.compiled.len() - 1;
        let CompiledGame { id, rules, .. } = &mut self.compiled[last];
        Ok(self.searcher.value(*id, rules, &sum_of(regions))?.into())
    }

    /// Splits the board, and makes its game the last of those compiled.
    fn regions(&mut self, game: &BoardGame, grid: &Grid, frozen: &[usize]) -> Result<Vec<Region>> {
        let board = placed(grid, frozen);
        let rules = self.compile(game, board.grid.columns, is_transposed(grid))?;
        if rules.bits_of_board(&board) > MAX_BITS {
            return Err(too_many_cells());
        }
        rules.regions(&board)
    }

    fn compile(
        &mut self,
        game: &BoardGame,
        width: usize,
        is_transposed: bool,
    ) -> Result<&mut Packed> {
        let suits = |known: &CompiledGame| {
            known.width == width && known.is_transposed == is_transposed && known.game == *game
        };
        let compiled = match self.compiled.iter().rposition(suits) {
            Some(index) => self.compiled.remove(index),
            None => CompiledGame {
                rules: Packed::new(self.packing(game, width, is_transposed)?),
                game: game.clone(),
                width,
                is_transposed,
                id: self.searcher.new_game(),
            },
        };
        if self.compiled.len() == COMPILED_KEPT {
            self.compiled.remove(0);
        }
        let index = self.compiled.len();
        self.compiled.push(compiled);
        Ok(&mut self.compiled[index].rules)
    }

    fn packing(
        &self,
        game: &BoardGame,
        width: usize,
        is_transposed: bool,
    ) -> Result<Arc<dyn Packing>> {
        let width = u32::try_from(width).ok().filter(|&width| width < u64::BITS);
        let width = width.ok_or_else(too_many_cells)?;
        let reductions = self.options.search.reductions;
        let level: Level = Tuning::new(&self.options).level;
        let rules = match game {
            BoardGame::Shapes(rules) => rules,
            BoardGame::Chomp => return Ok(Arc::new(ChompPacking { reductions, level })),
            BoardGame::NoGo => {
                return Ok(Arc::new(NoGoPacking {
                    width,
                    reductions,
                    level,
                }));
            }
        };
        let turn = if is_transposed {
            Turn::TRANSPOSITION
        } else {
            Turn::NONE
        };
        let turned = |shapes: &[Shape]| shapes.iter().map(|shape| turn.of(shape)).collect();
        let rules = ShapeRules {
            symbols: rules.symbols.clone(),
            moves: turned(&rules.moves),
            forbid: turned(&rules.forbid),
            win: turned(&rules.win),
            dead: turned(&rules.dead),
        };
        Ok(match Tiling::new(&rules, width, reductions, level) {
            Some(tiling) => Arc::new(tiling),
            None => Arc::new(PlanePacking::new(
                &rules,
                width,
                is_transposed,
                &self.options,
            )?),
        })
    }
}

/// Short rows let a part's key be short.
fn is_transposed(grid: &Grid) -> bool {
    grid.columns > grid.rows
}

fn placed(grid: &Grid, frozen: &[usize]) -> Placed {
    let mut is_frozen = vec![false; grid.cells.len()];
    for &cell in frozen {
        is_frozen[cell] = true;
    }
    if !is_transposed(grid) {
        let grid = grid.clone();
        return Placed { grid, is_frozen };
    }
    let sources =
        (0..grid.cells.len()).map(|cell| cell % grid.rows * grid.columns + cell / grid.rows);
    Placed {
        is_frozen: sources.clone().map(|cell| is_frozen[cell]).collect(),
        grid: Grid {
            rows: grid.columns,
            columns: grid.rows,
            cells: sources.map(|cell| grid.cells[cell]).collect(),
        },
    }
}

fn sum_of(regions: &[Region]) -> PackedSum {
    PackedSum::of(|list| {
        for region in regions {
            if let Some(key) = &region.key {
                list.part(key, region.most_moves);
            }
            list.end(region.known);
        }
    })
}

pub(super) fn too_many_cells() -> Error {
    Error::too_large(format!(
        "the board is too large to search: with the cells beyond its edge that the rules look at, \
         it may have {MAX_BITS}, and fewer than {} across",
        u64::BITS
    ))
}
