//! Values a piece of a line as a board of one row, in which the cells beside it are frozen.

use std::sync::Arc;

use super::shapes::searched_shapes;
use crate::base::{Options, Result};
use crate::engines::boards::{BoardGame, BoardSearch};
use crate::engines::strips::pieces::{Around, Cutter, Piece};
use crate::rules::shapes::{Grid, Shape, ShapeRules};
use crate::rules::strips::{OUTSIDE, StripRules, Symbol, holds_any};

/// The most cells in a row, with those past its ends that the rules look at. The search of boards
/// takes up to twice as many, but all at the cost of the longest.
const MOST_CELLS: usize = 2048;

pub(super) struct LineSearch {
    game: BoardGame,
    boards: BoardSearch,
    /// The most cells that a move or a pattern may have past an end of the strip.
    margin: usize,
}

/// A piece as the search of boards takes it.
pub(super) struct FramedRow {
    grid: Grid,
    /// The cells that are only the piece's surroundings.
    frozen: Vec<usize>,
}

impl LineSearch {
    /// For a game whose play is known to end.
    pub fn new(rules: &StripRules, options: &Options) -> Self {
        let shapes = searched_shapes(rules);
        let mut options = options.clone();
        // The frozen cells may stop short of the strip's end, and a pattern that lies over them and
        // the end of the row is not really there. Erasing removes it, as it is out of play.
        options.search.reductions.erasing |= rules.quiet.is_some() && has_patterns(&shapes);
        Self {
            margin: margin_of(&shapes),
            game: BoardGame::Shapes(Arc::new(shapes)),
            boards: BoardSearch::new(&options),
        }
    }

    pub fn begin_question(&mut self) {
        self.boards.begin_question();
    }

    pub fn limit_positions(&mut self, most: u64) {
        self.boards.limit_positions(most);
    }

    /// The positions looked at since [`Self::begin_question`].
    pub fn spent(&self) -> u64 {
        self.boards.spent()
    }

    /// `None` if this search does not take `piece`.
    pub fn row_of(&self, cutter: &Cutter, piece: &Piece) -> Option<FramedRow> {
        // A single cell could be taken for a board of one column.
        if piece.around == Around::Ring || !(2..=MOST_CELLS).contains(&piece.cells.len()) {
            return None;
        }
        let beside = cutter.cells_beside(piece);
        let left = on_strip(beside.left);
        let right = on_strip(beside.right);
        let cells = [&left[..], &piece.cells, &right].concat();
        if cells.len() + 2 * self.margin > MOST_CELLS || !is_quiet(cutter, piece) {
            return None;
        }
        let body = left.len()..left.len() + piece.cells.len();
        Some(FramedRow {
            frozen: (0..body.start).chain(body.end..cells.len()).collect(),
            grid: Grid {
                rows: 1,
                columns: cells.len(),
                cells,
            },
        })
    }

    pub fn value(&mut self, row: &FramedRow) -> Result<u64> {
        self.boards.value(&self.game, &row.grid, &row.frozen)
    }

    pub fn has_value(&mut self, row: &FramedRow, value: u64) -> Result<bool> {
        self.boards
            .has_value(&self.game, &row.grid, &row.frozen, value)
    }
}

/// Whether `piece` and its surroundings hold no pattern and no threat. The shortest segments of a
/// kind may hold one, and so may cells that only stand for the real surroundings.
fn is_quiet(cutter: &Cutter, piece: &Piece) -> bool {
    let Some(quiet) = &cutter.rules.quiet else {
        return true;
    };
    let beside = cutter.cells_beside(piece);
    let cells = [beside.left, &piece.cells, beside.right].concat();
    !holds_any(&cells, &quiet.bad) && !holds_any(&cells, &cutter.rules.win)
}

/// `cells` without the places past the strip's end.
fn on_strip(cells: &[Symbol]) -> Vec<Symbol> {
    let is_on_strip = |&cell: &Symbol| cell != OUTSIDE;
    cells.iter().copied().filter(is_on_strip).collect()
}

fn has_patterns(shapes: &ShapeRules) -> bool {
    !shapes.forbid.is_empty() || !shapes.win.is_empty()
}

fn margin_of(shapes: &ShapeRules) -> usize {
    let cells_off_strip = |shape: &Shape| {
        let may_be_off = shape.iter().filter(|cell| cell.matches.contains(OUTSIDE));
        may_be_off.count()
    };
    let lists = [&shapes.moves, &shapes.forbid, &shapes.win, &shapes.dead];
    let margins = lists.into_iter().flatten().map(cells_off_strip);
    margins.max().unwrap_or(0)
}
