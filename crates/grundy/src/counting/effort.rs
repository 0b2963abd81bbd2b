//! Keeps a count within the limit on work, which users set as a number of positions.

use crate::base::{Budget, Error, Limit, Pace, Result};

/// A search takes about this long over one position. The default limit is then some seven seconds.
const CYCLES_PER_POSITION: f64 = 1000.0;

/// The cycles that count as one step of a [`Pace`], which must be under a microsecond.
const CYCLES_PER_STEP: f64 = 256.0;

/// The work of one count, in estimated cycles. The estimates are the same on every machine.
pub(crate) struct CountEffort<'a> {
    pub budget: &'a Budget,
    spent: f64,
}

impl<'a> CountEffort<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, spent: 0.0 }
    }

    /// Fails unless `cycles` more are within the limit. Work that can be estimated asks this first,
    /// so that it is refused at once.
    pub fn allow(&self, cycles: f64) -> Result<()> {
        let positions = (self.spent + cycles) / CYCLES_PER_POSITION;
        let limit = self.budget.max_positions;
        if positions <= limit as f64 {
            return Ok(());
        }
        let problem = format!("the count takes more work than a search of {limit} positions");
        Err(Error::past(Limit::Positions, problem))
    }

    /// Counts `cycles`. It fails if they are past the limit, or if the run is cancelled.
    pub fn spend(&mut self, cycles: f64) -> Result<()> {
        self.allow(cycles)?;
        self.spent += cycles;
        self.budget.work(1 + (cycles / CYCLES_PER_STEP) as u64)
    }
}
