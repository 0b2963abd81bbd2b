//! How many sizes have each value.

use rustc_hash::FxHashMap;

use crate::base::{Budget, NO_VALUE, Result, Share};

/// The bytes for a value's entry in a table that may be half empty, and is copied as it grows.
const ENTRY_BYTES: u64 = 64;

/// The `len` numbers `first`, `first + step`, and so on. The step may be 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpacedNumbers {
    pub first: u64,
    pub step: u64,
    pub len: u64,
}

impl SpacedNumbers {
    /// The number at `index`, from 0.
    pub fn at(self, index: u64) -> u64 {
        self.first + self.step * index
    }

    /// The indices at which it has `number`.
    pub fn indices_of(self, number: u64) -> std::ops::Range<u64> {
        match number.checked_sub(self.first) {
            Some(0) if self.step == 0 => 0..self.len,
            Some(rise) if self.step > 0 && rise.is_multiple_of(self.step) => {
                let index = rise / self.step;
                index.min(self.len)..(index + 1).min(self.len)
            }
            Some(_) | None => 0..0,
        }
    }
}

/// The values of some sizes, in no order.
pub(crate) struct ValueCounts {
    /// For single values, how many sizes have each.
    pub(super) counts: FxHashMap<u64, u64>,
    /// The values of further sizes. No step is 0, and none is empty.
    pub(super) rising: Vec<SpacedNumbers>,
    share: Share,
}

impl ValueCounts {
    pub fn new(budget: &Budget) -> Self {
        Self {
            counts: FxHashMap::default(),
            rising: Vec::new(),
            share: budget.share("the counts of the values"),
        }
    }

    /// Adds a size for each of `values` but [`NO_VALUE`].
    pub fn add_all(&mut self, values: &[u32]) -> Result<()> {
        for &value in values.iter().filter(|&&value| value != NO_VALUE) {
            *self.counts.entry(value.into()).or_default() += 1;
        }
        self.claim_memory()
    }

    /// Adds a size for each of `values`.
    pub fn add_progression(&mut self, values: SpacedNumbers) -> Result<()> {
        match values {
            SpacedNumbers { len: 0, .. } => {}
            SpacedNumbers { step: 0, .. } | SpacedNumbers { len: 1, .. } => {
                *self.counts.entry(values.first).or_default() += values.len;
            }
            SpacedNumbers { .. } => self.rising.push(values),
        }
        self.claim_memory()
    }

    fn claim_memory(&mut self) -> Result<()> {
        let entries = self.counts.len() + self.rising.len();
        self.share.resize(entries as u64 * ENTRY_BYTES)
    }

    /// How many sizes there are.
    pub(super) fn size_count(&self) -> u64 {
        let in_progressions: u64 = self.rising.iter().map(|values| values.len).sum();
        self.counts.values().sum::<u64>() + in_progressions
    }

    /// How many of them have `value`.
    pub(super) fn count_of(&self, value: u64) -> u64 {
        let indices = self.rising.iter().map(|values| values.indices_of(value));
        let in_progressions: u64 = indices.map(|range| range.end - range.start).sum();
        self.counts.get(&value).unwrap_or(&0) + in_progressions
    }

    /// The bits in the largest value.
    pub(super) fn bits(&self) -> u32 {
        let lasts = self.rising.iter().map(|values| values.at(values.len - 1));
        let largest = self.counts.keys().copied().chain(lasts).max();
        u64::BITS - largest.unwrap_or(0).leading_zeros()
    }
}
