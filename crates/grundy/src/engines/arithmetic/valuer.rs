//! Picks the way to value a position that is no heap of a system: a dense table, or a search.

use std::sync::Arc;

use super::dense::{Dense, Effort};
use super::searched::PointSearcher;
use crate::base::{Error, ErrorKind, Limit, NO_VALUE, Options, Result};
use crate::rules::arithmetic::{Allowance, NumberRules, show_point};

/// A table of this many more cells is computed without trying a search first.
const FEW_CELLS: u64 = 1 << 12;

/// A search is tried first with one step for this many cells of the table that it may spare. So a
/// trial that fails adds little to the time.
const CELLS_PER_TRIAL_STEP: u64 = 16;

/// No trial takes more steps than this, a few hundredths of a second.
const MOST_TRIAL_STEPS: u64 = 1 << 18;

/// A step of a search, with its look into the memo, takes as long as this many of a table.
const TABLE_STEPS_PER_SEARCH_STEP: u64 = 64;

pub(super) struct PointValuer {
    pub dense: Dense,
    searcher: PointSearcher,
    options: Options,
}

/// A value from a table, or `None` for a position that can be won at once.
fn unless_hot(value: u32) -> Option<u64> {
    (value != NO_VALUE).then_some(value.into())
}

impl PointValuer {
    pub fn new(rules: &Arc<NumberRules>, options: &Options) -> Self {
        Self {
            dense: Dense::new(rules, options),
            searcher: PointSearcher::new(rules, &options.budget),
            options: options.clone(),
        }
    }

    /// All the work so far, in steps of a nanosecond or two. It is the same on every machine.
    pub fn steps(&self) -> u64 {
        let searched = self
            .searcher
            .steps
            .saturating_mul(TABLE_STEPS_PER_SEARCH_STEP);
        self.dense.steps().saturating_add(searched)
    }

    /// The value of `point`, or `None` if it can be won at once.
    ///
    /// A table also holds positions that play never reaches. So where it meets a fault or a loop,
    /// it is the search that says whether that matters.
    pub fn value(&mut self, point: &[u64], effort: Effort) -> Result<Option<u64>> {
        if let Some(value) = self.dense.get(point) {
            return Ok(unless_hot(value));
        }
        let missing = self.dense.missing(point, effort);
        if missing.is_none_or(|cells| cells > FEW_CELLS) {
            let steps = missing.unwrap_or(u64::MAX) / CELLS_PER_TRIAL_STEP;
            if let Some(found) = self.try_search(point, steps)? {
                return Ok(found.value);
            }
        }
        if missing.is_some() {
            self.dense.reach(point, effort)?;
        }
        match self.dense.get(point) {
            Some(value) => Ok(unless_hot(value)),
            None => self.search(point),
        }
    }

    /// What a short search finds, of at most `steps`.
    pub fn try_search(&mut self, point: &[u64], steps: u64) -> Result<Option<Searched>> {
        let most = MOST_TRIAL_STEPS.min(Allowance::of(&self.options.budget).steps);
        match self
            .searcher
            .value(point, &self.dense, Allowance::at_most(steps.min(most)))
        {
            Ok(value) => Ok(Some(Searched { value })),
            Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Searches with the whole budget, unless that is plainly too little.
    fn search(&mut self, point: &[u64]) -> Result<Option<u64>> {
        let budget = &self.options.budget;
        if self.searcher.only_creeps(point, budget)? {
            return Err(self.out_of_reach(point));
        }
        let allowance = Allowance {
            longest_loop: budget.max_positions,
            ..Allowance::of(budget)
        };
        self.searcher
            .value(point, &self.dense, allowance)
            .map_err(|error| {
                let could_be_tabled = !self.dense.is_irregular(point);
                if error.limit() == Some(Limit::Positions) && could_be_tabled {
                    return self.out_of_reach(point);
                }
                error
            })
    }

    fn out_of_reach(&self, point: &[u64]) -> Error {
        let shown = show_point(point);
        let most = self.options.budget.max_positions;
        let search = format!("a search from it is past the budget of {most} positions");
        if self.dense.is_irregular(point) {
            return Error::past(
                Limit::Positions,
                format!("{shown} is out of reach: {search}"),
            );
        }
        let table = match self.options.limit {
            Some(limit) if point.iter().any(|&number| number > limit) => {
                format!("values are computed up to {limit} at most")
            }
            Some(_) | None => "a table up to it would take too long".into(),
        };
        let problem = format!("{shown} is past the limit: {table}, and {search}");
        Error::past(Limit::Size, problem)
            .with_mend("raise the limit with --limit or --max-positions")
    }
}

/// The result of a search that came to an end.
pub(super) struct Searched {
    /// `None` for a position that can be won at once.
    pub value: Option<u64>,
}
