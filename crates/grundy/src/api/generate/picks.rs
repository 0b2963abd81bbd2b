//! The positions that have been chosen, and the two ways in which a maker offers more.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::random::Random;
use crate::base::{Budget, Error, Limit, Outcome, Pace, Result, Share};

/// What the memory here is called in messages.
pub(super) const PURPOSE: &str = "the positions";

/// What a line takes beside its text: its allocation, and its place in a set that grows.
pub(super) const LINE_BYTES: u64 = 128;

/// Makes positions of one game. A position is a text for each part.
pub(super) trait Maker {
    /// A random position with this `outcome`. `None` if this try came to nothing.
    fn draw(&mut self, outcome: Outcome, random: &mut Random) -> Result<Option<Vec<String>>>;

    /// Offers every position that has `outcome`, or any outcome, until `picks` is full.
    fn sweep(&mut self, outcome: Option<Outcome>, picks: &mut Picks) -> Result<()>;
}

pub(super) struct Picks {
    wanted: u64,
    lines: IndexSet<String, FxBuildHasher>,
    /// The sums with their parts sorted. `None` once a new order makes a new position.
    sorted_sums: Option<FxHashSet<String>>,
    /// The positions that a sweep has looked at.
    swept: u64,
    share: Share,
    budget: Budget,
}

impl Picks {
    pub fn new(wanted: u64, budget: &Budget) -> Self {
        Self {
            wanted,
            lines: IndexSet::default(),
            sorted_sums: Some(FxHashSet::default()),
            swept: 0,
            share: budget.share(PURPOSE),
            budget: budget.clone(),
        }
    }

    pub fn len(&self) -> u64 {
        self.lines.len() as u64
    }

    pub fn is_full(&self) -> bool {
        self.len() == self.wanted
    }

    /// From now on, sums that differ only in the order of their parts are different.
    pub fn allow_other_orders(&mut self) {
        self.sorted_sums = None;
    }

    /// Keeps a position if it is new, and returns whether it is.
    pub fn offer(&mut self, mut parts: Vec<String>) -> Result<bool> {
        let line = parts.join(" ");
        let bytes = LINE_BYTES + line.len() as u64;
        if let Some(sorted_sums) = self.sorted_sums.as_mut().filter(|_| parts.len() > 1) {
            parts.sort_unstable();
            if !sorted_sums.insert(parts.join(" ")) {
                return Ok(false);
            }
            self.share.grow(bytes)?;
        }
        let is_new = self.lines.insert(line);
        if is_new {
            self.share.grow(bytes)?;
        }
        Ok(is_new)
    }

    /// Counts `positions` that a sweep looks at, and fails once they are too many.
    pub fn spend(&mut self, positions: u64) -> Result<()> {
        self.swept = self.swept.saturating_add(positions);
        if self.swept <= self.budget.max_positions {
            return self.budget.work(positions);
        }
        let problem = format!(
            "only {} of the {} positions asked for were found, and a search for any others needs \
             more than {} positions",
            self.len(),
            self.wanted,
            self.budget.max_positions
        );
        Err(Error::past(Limit::Positions, problem))
    }

    pub fn into_lines(self) -> Vec<String> {
        self.lines.into_iter().collect()
    }
}

/// Moves `digits`, each of which is from 0 to `last`, on to the next list. It returns false when
/// they have all been through.
pub(super) fn advance(digits: &mut [u64], last: u64) -> bool {
    for digit in digits.iter_mut().rev() {
        if *digit < last {
            *digit += 1;
            return true;
        }
        *digit = 0;
    }
    false
}
