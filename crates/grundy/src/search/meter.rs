//! Counts the positions that a search looks at, the bytes that it holds and the steps that it
//! takes, against its budget. Memory is counted before it is allocated.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::refusals::too_many_positions;
use crate::base::{Budget, Event, Result, Share};

/// The steps between two reports of progress: few enough to notice a cancellation soon, and enough
/// that the reports cost nothing. A step is about one look into a hash table.
const STEPS_PER_REPORT: u64 = 1 << 14;

/// What a search's memory is called in messages.
const PURPOSE: &str = "the search";

// How glibc lays out an allocation. Other allocators waste no more on small ones.
const ALLOCATION_HEADER: usize = 8;
const ALLOCATION_GRAIN: usize = 16;
const SMALLEST_ALLOCATION: usize = 32;

/// The memory that an allocation of `bytes` takes, with the allocator's own share.
#[inline]
pub(crate) fn allocation_bytes(bytes: usize) -> usize {
    if bytes == 0 {
        return 0;
    }
    let rounded = (bytes + ALLOCATION_HEADER).next_multiple_of(ALLOCATION_GRAIN);
    rounded.max(SMALLEST_ALLOCATION)
}

pub(super) struct Meter {
    budget: Budget,
    /// The bytes that this search holds.
    own_bytes: u64,
    /// The same, in the solver's count of all its memory.
    share: Share,
    /// Those of them that are held only for the question at hand.
    question_bytes: u64,
    /// The bytes of all the searches that share the memory limit. They belong to one solver, so
    /// they never run at the same time.
    shared_bytes: Arc<AtomicU64>,
    /// The positions looked at since [`Self::renew`].
    looked_at: u64,
    steps_since_report: u64,
}

impl Meter {
    pub fn new(budget: &Budget) -> Self {
        Self {
            budget: budget.clone(),
            own_bytes: 0,
            share: budget.share(PURPOSE),
            question_bytes: 0,
            shared_bytes: Arc::default(),
            looked_at: 0,
            steps_since_report: 0,
        }
    }

    /// A meter for another search, which shares the memory limit with this one.
    pub fn companion(&self) -> Self {
        Self {
            shared_bytes: self.shared_bytes.clone(),
            ..Self::new(&self.budget)
        }
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Starts a new question, with a new budget of positions.
    pub fn renew(&mut self) {
        self.looked_at = 0;
        self.release(self.question_bytes);
        self.question_bytes = 0;
    }

    /// Fails unless `bytes` more would fit.
    #[inline]
    pub fn afford(&self, bytes: u64) -> Result<()> {
        let held = self.shared_bytes.load(Ordering::Relaxed);
        let what = || PURPOSE.into();
        self.budget.afford(held.saturating_add(bytes), what)?;
        self.share.check_room(bytes)
    }

    /// Counts memory that is about to be held until [`Self::release`], if it fits.
    #[inline]
    pub fn hold(&mut self, bytes: u64) -> Result<()> {
        self.afford(bytes)?;
        self.hold_anyway(bytes);
        Ok(())
    }

    /// Counts memory that is about to be held until the next question, if it fits.
    pub fn hold_for_question(&mut self, bytes: u64) -> Result<()> {
        self.hold(bytes)?;
        self.question_bytes += bytes;
        Ok(())
    }

    /// Counts memory that is held already.
    #[inline]
    pub fn hold_anyway(&mut self, bytes: u64) {
        self.own_bytes += bytes;
        self.share.record(self.own_bytes);
        let held = self.shared_bytes.load(Ordering::Relaxed);
        self.shared_bytes.store(held + bytes, Ordering::Relaxed);
    }

    #[inline]
    pub fn release(&mut self, bytes: u64) {
        self.own_bytes -= bytes;
        self.share.record(self.own_bytes);
        let held = self.shared_bytes.load(Ordering::Relaxed);
        self.shared_bytes.store(held - bytes, Ordering::Relaxed);
    }

    /// Records that the search holds nothing.
    pub fn release_all(&mut self) {
        self.release(self.own_bytes);
        self.question_bytes = 0;
    }

    /// Whether the search holds nothing.
    pub fn is_clear(&self) -> bool {
        self.own_bytes == 0
    }

    /// Counts `positions` more as looked at, and fails if that is too many.
    #[inline]
    pub fn charge(&mut self, positions: u64) -> Result<()> {
        self.looked_at = self.looked_at.saturating_add(positions);
        self.allow(self.looked_at)
    }

    /// Fails if `positions` are more than a whole budget.
    #[inline]
    pub fn allow(&self, positions: u64) -> Result<()> {
        if positions > self.budget.max_positions {
            return Err(too_many_positions(&self.budget));
        }
        Ok(())
    }

    /// Counts work, and now and then reports it, which fails if the run was cancelled.
    #[inline]
    pub fn step(&mut self, steps: u64) -> Result<()> {
        self.steps_since_report += steps;
        if self.steps_since_report < STEPS_PER_REPORT {
            return Ok(());
        }
        self.report()
    }

    /// Counts a step that may have taken any time, and so looks for a cancellation at once.
    #[inline]
    pub fn long_step(&mut self) -> Result<()> {
        if self.budget.is_cancelled() {
            return self.report();
        }
        self.step(1)
    }

    #[cold]
    fn report(&mut self) -> Result<()> {
        self.steps_since_report = 0;
        let done = self.looked_at;
        self.budget.report(Event::Positions { done })
    }
}
