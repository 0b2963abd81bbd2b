//! Decides whether a law that fits the start of a table deserves to be reported.
//!
//! It must hold in the whole table, but that is not enough: "no size past 1234 loses" holds for a
//! long way in many games, and then fails. So it must also predict far more than it was told. What
//! counts is the places at which the entries change, each by how hard it would be to hit by chance.

use super::fit::FittedValues;
use super::form::{Form, Primes};
use super::statement::LawOf;
use crate::base::{Budget, MAX_SIZE, Pace, Result, ToUsize, blocks};
use crate::values::Column;

/// The bits of evidence that any law needs, for having been picked from among so many.
const LEAST_BITS: u64 = 20;

/// It needs this many more for each of its constants.
const BITS_PER_CONSTANT: u64 = 3;

/// It must also be tested on this many sizes for each constant.
const TESTS_PER_CONSTANT: u64 = 16;

/// The entries must change this often past the sample.
const LEAST_CHANGES_TESTED: u64 = 2;

/// Laws that fail may together cost this many passes over the table. Then no more are tried.
const PASSES_FOR_FAILURES: u64 = 4;

/// For that, a table counts as at least this long.
const SHORTEST_PASS: u64 = 1 << 13;

/// A law must give a value that fits 64 bits, and is not negative, at this many of the last sizes.
const LARGEST_SIZES_TRIED: u64 = 64;

/// A table, read as values or as outcomes.
#[derive(Clone, Copy)]
pub(super) struct LawEntries<'a> {
    pub values: Column<'a>,
    pub of: LawOf,
}

impl LawEntries<'_> {
    pub fn len(self) -> u64 {
        self.values.len() as u64
    }

    #[inline]
    pub fn get(self, n: u64) -> u32 {
        let value = self.values.get(n.to_usize());
        match self.of {
            LawOf::Values => value,
            LawOf::Outcomes => (value == 0).into(),
        }
    }

    /// Whether the entry of size `n`, which is not 0, differs from the one before.
    #[inline]
    pub fn changes_at(self, n: u64) -> bool {
        self.get(n) != self.get(n - 1)
    }
}

/// A law that has passed.
pub(super) struct Passed {
    pub form: Form,
    /// It holds from this size on, which is at least 1.
    pub start: u64,
    /// Its own, and one for each run of equal entries before `start`.
    constants: u64,
}

/// Tests laws against one table, and keeps the shortest that passes.
pub(super) struct Trial<'a> {
    entries: LawEntries<'a>,
    pub budget: &'a Budget,
    shortest: Option<Passed>,
    /// The sizes that have been tested for laws that then failed.
    wasted: u64,
    primes: Primes,
}

impl<'a> Trial<'a> {
    pub fn new(entries: LawEntries<'a>, budget: &'a Budget) -> Self {
        Self {
            entries,
            budget,
            shortest: None,
            wasted: 0,
            primes: Primes::new(budget),
        }
    }

    pub fn take_shortest(&mut self) -> Option<Passed> {
        self.shortest.take()
    }

    /// Whether the entries change often enough from size `first` on to test any law.
    pub fn has_changes_past(&self, first: u64) -> Result<bool> {
        let mut changes = 0;
        let enough_at = self.budget.find(first..self.entries.len(), |n| {
            changes += u64::from(self.entries.changes_at(n));
            changes == LEAST_CHANGES_TESTED
        })?;
        Ok(enough_at.is_some())
    }

    /// Tests `form`, which was fitted to `sample`. Returns whether it is worth offering a longer
    /// one of its kind.
    pub fn offer(&mut self, form: Form, sample: &FittedValues) -> Result<bool> {
        if self.wasted > PASSES_FOR_FAILURES * self.entries.len().max(SHORTEST_PASS) {
            return Ok(false);
        }
        let Some(law) = self.with_start(form, sample)? else {
            return Ok(true);
        };
        let is_outdone = |known: &Passed| known.constants <= law.constants;
        if self.shortest.as_ref().is_some_and(is_outdone) {
            return Ok(false);
        }
        let passes = self.holds_past(&law.form, sample.len())?
            && self.has_evidence(&law, sample.len())?
            && stays_in_range(&law, sample);
        if passes {
            self.shortest = Some(law);
        }
        Ok(!passes)
    }

    /// `form` with the size from which it holds in `sample`, unless that is too late.
    fn with_start(&mut self, form: Form, sample: &FittedValues) -> Result<Option<Passed>> {
        let fails = |n: u64| !self.holds_at(&form, n);
        let last_failure = self.budget.find_last(1..sample.len(), fails)?;
        let start = last_failure.map_or(1, |n| n + 1);
        self.wasted += sample.len() - start;
        if start > sample.latest_start() {
            return Ok(None);
        }
        let first = &sample.entries[..start.to_usize()];
        let constants = form.constants() + first.chunk_by(|a, b| a == b).count() as u64;
        Ok(Some(Passed {
            form,
            start,
            constants,
        }))
    }

    /// Whether `form` holds from size `first` to the end of the table.
    fn holds_past(&mut self, form: &Form, first: u64) -> Result<bool> {
        for sizes in blocks(first..self.entries.len()) {
            if form.needs_factors() {
                self.primes.cover(sizes.end, self.budget)?;
            }
            let failure = self.budget.find(sizes, |n| !self.holds_at(form, n))?;
            if let Some(n) = failure {
                self.wasted += n - first;
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A recurrence is given the true earlier entries. If it holds everywhere, they are its own.
    #[inline]
    fn holds_at(&self, form: &Form, n: u64) -> bool {
        let earlier = |size: u64| self.entries.get(size);
        form.predict(n, earlier, &self.primes) == Some(self.entries.get(n).into())
    }

    fn has_evidence(&mut self, law: &Passed, sample_len: u64) -> Result<bool> {
        let len = self.entries.len();
        if len - sample_len < TESTS_PER_CONSTANT * law.constants {
            return Ok(false);
        }
        let bits_needed = LEAST_BITS + BITS_PER_CONSTANT * law.constants;
        let is_gradual = self.entries.of == LawOf::Outcomes && law.form.is_gradual();
        let mut bits = 0;
        let mut last_change = law.start - 1;
        let enough_at = self.budget.find(law.start..len, |n| {
            if !self.entries.changes_at(n) {
                return false;
            }
            bits += if is_gradual {
                // Only the rounding is in doubt, and that once for each run of losses.
                u64::from(self.entries.get(n))
            } else {
                1 + u64::from((n - last_change).ilog2())
            };
            last_change = n;
            bits >= bits_needed
        })?;
        if enough_at.is_none() {
            self.wasted += len;
        }
        Ok(enough_at.is_some())
    }
}

/// Whether `law` still gives entries at the largest sizes. One that falls below 0 there is false.
fn stays_in_range(law: &Passed, sample: &FittedValues) -> bool {
    // Those of prime factors are small, and slow to find.
    if law.form.needs_factors() {
        return true;
    }
    let first = &sample.entries[..law.start.to_usize()];
    let primes = Primes::default();
    let has_entry = |n: u64| law.form.entry(n, first, &primes).is_some();
    (MAX_SIZE - LARGEST_SIZES_TRIED..=MAX_SIZE).all(has_entry)
}
