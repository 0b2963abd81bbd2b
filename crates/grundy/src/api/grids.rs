//! The public methods that only positions on grids have: their rows, and the moves at a cell.

use super::erased::Sum;
use super::position::Position;
use crate::base::{Error, Move, Result};
use crate::rules::grids::GridRuleset;

impl Position {
    /// The rows of grid number `part`, from 1, with a character for each cell. `None` if there is
    /// no such grid. A graph on a board, such as `kings:3x7`, has `o` for each vertex that is left
    /// and `.` for each that is taken.
    ///
    /// ```
    /// let position = grundy::Game::new("chomp")?.position(["3,1"])?;
    /// assert_eq!(position.rows(1).unwrap(), ["...", ".XX"]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn rows(&self, part: usize) -> Option<Vec<String>> {
        if let Some(graph) = self.graph(part) {
            return graph.rows();
        }
        let grids = self.sum.of::<GridRuleset>()?;
        let grid = grids.parts.get(part.checked_sub(1)?)?;
        Some(grids.rules.rows(grid))
    }

    /// The legal moves that change a cell of a grid. The part, the row and the column count from 1.
    /// If there is none, the error says why.
    pub fn moves_changing(&self, part: usize, row: usize, column: usize) -> Result<Vec<Move>> {
        let Some(Sum { rules, parts }) = self.sum.of::<GridRuleset>() else {
            return Err(Error::input(format!("there is no grid {part}")));
        };
        rules.moves_changing(parts, part, [row, column])
    }
}
