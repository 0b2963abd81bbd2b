//! The start of a table, which is all that a law may be fitted to.

use std::cell::Cell;

use crate::base::ToUsize;
use crate::pattern::law::statement::LawOf;
use crate::pattern::law::trial::LawEntries;

/// A law must hold from this fraction of the sample on. With the sample a quarter of the table, it
/// has then held for sixteen times as long as it has failed.
const SAMPLE_PER_EXCEPTIONS: u64 = 4;

/// A search may take this many steps for each size in the sample.
const STEPS_PER_SIZE: u64 = 256;

/// No search takes more steps than this, some hundredths of a second, so none needs cancelling.
const MOST_STEPS: u64 = 1 << 22;

pub(crate) struct FittedValues {
    pub of: LawOf,
    pub entries: Vec<u32>,
    /// The last size whose entry differs from the one before, or 0.
    pub last_change: u64,
}

impl FittedValues {
    pub(in crate::pattern::law) fn of(table: LawEntries, len: u64) -> Self {
        let last_change = (1..len).rfind(|&n| table.changes_at(n));
        Self {
            of: table.of,
            entries: (0..len).map(|n| table.get(n)).collect(),
            last_change: last_change.unwrap_or(0),
        }
    }

    pub fn len(&self) -> u64 {
        self.entries.len() as u64
    }

    #[inline]
    pub fn get(&self, n: u64) -> u32 {
        self.entries[n.to_usize()]
    }

    /// A law must hold from this size on.
    pub fn latest_start(&self) -> u64 {
        self.len() / SAMPLE_PER_EXCEPTIONS
    }

    /// Whether the entries have not long since stopped changing.
    pub fn is_worth_fitting(&self) -> bool {
        self.last_change > self.latest_start() / SAMPLE_PER_EXCEPTIONS
    }

    /// The steps that one search may take.
    pub(super) fn effort(&self) -> FitEffort {
        FitEffort(Cell::new(MOST_STEPS.min(STEPS_PER_SIZE * self.len())))
    }
}

/// The steps that a search has left.
pub(super) struct FitEffort(Cell<u64>);

impl FitEffort {
    #[inline]
    pub fn spend(&self, steps: u64) {
        self.0.set(self.0.get().saturating_sub(steps));
    }

    pub fn is_spent(&self) -> bool {
        self.0.get() == 0
    }
}
