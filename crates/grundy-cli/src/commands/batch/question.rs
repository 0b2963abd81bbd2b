//! What is asked about each position.

use grundy::{Answer, Position, Result, Solver};

#[derive(Clone, Copy)]
pub(crate) struct Question {
    /// The most winning moves to list.
    pub max_moves: usize,
    /// Whether all of them are to be counted too.
    pub counts_moves: bool,
}

impl Question {
    pub fn put(self, solver: &mut Solver, position: &Position) -> Result<Answer> {
        if self.counts_moves {
            solver.solve_and_count(position, self.max_moves)
        } else {
            solver.solve(position, self.max_moves)
        }
    }
}
