//! Which positions are to be generated.

use crate::api::Judge;
use crate::base::Outcome;

/// The positions that [`Solver::generate`](crate::Solver::generate) is to make.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    pub(super) size: u64,
    pub(super) rows: Option<u64>,
    pub(super) count: u64,
    pub(super) parts: u64,
    pub(super) outcome: Option<Outcome>,
    pub(super) seed: u64,
    pub(super) format: Option<Judge>,
}

impl Sample {
    /// `count` different positions of one part each, of which about half are losses.
    ///
    /// A strip has `size` cells, and a grid that many rows and columns. A heap, any other number,
    /// and the n of a [family](crate::Game::of), is from 0 to `size`.
    pub fn new(size: u64, count: u64) -> Self {
        Self {
            size,
            rows: None,
            count,
            parts: 1,
            outcome: None,
            seed: 0,
            format: None,
        }
    }

    /// Gives each grid so many rows. The size is then only its columns.
    pub fn rows(mut self, rows: u64) -> Self {
        self.rows = Some(rows);
        self
    }

    /// Makes each position a sum of so many parts.
    pub fn parts(mut self, parts: u64) -> Self {
        self.parts = parts;
        self
    }

    /// Makes only positions that have this outcome for the player to move.
    pub fn outcome(mut self, outcome: Outcome) -> Self {
        self.outcome = Some(outcome);
        self
    }

    /// Fixes the random choices. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Makes the lines a whole input of `judge`, whose game must be the solver's.
    ///
    /// Some judges ask whether the player who began wins. Given an [outcome](Self::outcome), their
    /// boards have that player to move, so that it is the judge's verdict too.
    pub fn format(mut self, judge: Judge) -> Self {
        self.format = Some(judge);
        self
    }
}
