//! What a computation may spend, and whom it tells.
//!
//! Every long loop calls [`Budget::report`], or counts its steps as a [`Pace`] does; that is where
//! a run is cancelled. Whatever grows with the input keeps a [`Share`] of the memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::error::{Error, ErrorKind, Limit, Result};
use super::pace::Pace;
use super::share::{Ledger, MIB, Outside, Share, allocatable, allowed_in_all, is_negligible};

/// The steps between two reports. A step is under a microsecond, so this is at most a quarter of a
/// second.
const STEPS_PER_REPORT: u64 = 1 << 18;

/// Half the memory of a small laptop.
const DEFAULT_MAX_MEMORY: u64 = 4096 * MIB;

/// Some twenty seconds of searching strips.
const DEFAULT_MAX_POSITIONS: u64 = 20_000_000;

/// What a long computation reports as it goes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Values are known for the first `done` heaps.
    #[non_exhaustive]
    Heaps {
        /// Heaps computed.
        done: u64,
        /// Heaps wanted. A search for a pattern may stop sooner.
        total: u64,
        /// The last heap with a rare value, if the game has rare values.
        last_rare: Option<u64>,
    },
    /// A search or a proof has looked at `done` positions or states.
    #[non_exhaustive]
    Positions {
        /// Positions looked at.
        done: u64,
    },
    /// Something went wrong and was mended, such as a damaged store, or is probably a mistake.
    Warning(&'a str),
    /// A survey has finished `done` of its games.
    #[non_exhaustive]
    Games {
        /// Games finished.
        done: u64,
        /// Games in the survey.
        total: u64,
    },
    /// Work goes on that has no count worth showing.
    Working,
}

type Observer = Arc<dyn Fn(&Event<'_>) + Send + Sync>;

/// The limits on memory and work, the flag that cancels a run, and whoever watches its progress.
#[derive(Clone)]
pub(crate) struct Budget {
    pub max_memory: u64,
    pub max_positions: u64,
    pub(super) cancel: Option<Arc<AtomicBool>>,
    pub(super) observer: Option<Observer>,
    ledger: Arc<Ledger>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            max_memory: DEFAULT_MAX_MEMORY,
            max_positions: DEFAULT_MAX_POSITIONS,
            cancel: None,
            observer: None,
            ledger: Arc::default(),
        }
    }
}

impl Budget {
    /// The same limits with nothing in use, for another solver. A mere clone shares its memory.
    pub fn separate(&self) -> Self {
        self.separate_with(self.outside().clone())
    }

    /// The same as [`Self::separate`], but for what lies outside.
    pub fn separate_with(&self, outside: Outside) -> Self {
        let ledger = Arc::new(Ledger {
            outside,
            ..Ledger::default()
        });
        Self {
            ledger,
            ..self.clone()
        }
    }

    pub fn outside(&self) -> &Outside {
        &self.ledger.outside
    }

    /// What the shares may come to, beside what is held outside.
    pub fn memory_left(&self) -> u64 {
        allowed_in_all(self.max_memory).saturating_sub(self.outside().bytes)
    }

    /// A separate budget, outside which `bytes` more are held. `what` names their use, for the
    /// message if there is no room for them.
    pub fn beside(&self, bytes: u64, what: &str) -> Result<Self> {
        let mut outside = self.outside().clone();
        outside.bytes = outside.bytes.saturating_add(bytes);
        if bytes <= self.memory_left() {
            return Ok(self.separate_with(outside));
        }
        let problem = format!(
            "{what} would take at least {} MiB, past the memory limit of {} MiB",
            outside.bytes / MIB,
            allocatable(self.max_memory) / MIB
        );
        Err(Error::past(Limit::Memory, problem))
    }

    /// Tells the observer of `event`, and fails if the run was cancelled.
    pub fn report(&self, event: Event<'_>) -> Result<()> {
        if let Some(observer) = &self.observer {
            observer(&event);
        }
        self.check_cancellation()
    }

    /// Fails if the run was cancelled. Unlike a report, it may be asked on any thread.
    #[inline]
    pub fn check_cancellation(&self) -> Result<()> {
        if self.is_cancelled() {
            return Err(Error::new(ErrorKind::Interrupted, "interrupted"));
        }
        Ok(())
    }

    /// Whether the run was cancelled. It is cheap enough to ask at every step.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        let flag = self.cancel.as_ref();
        flag.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// An empty share of the memory. `purpose` names its use, for the message if it grows too
    /// large.
    pub fn share(&self, purpose: &'static str) -> Share {
        Share::new(self.ledger.clone(), self.max_memory, purpose)
    }

    /// A share of `bytes`, if there is room for it.
    pub fn share_of(&self, bytes: u64, purpose: &'static str) -> Result<Share> {
        let mut share = self.share(purpose);
        share.resize(bytes)?;
        Ok(share)
    }

    /// Fails unless there is room for a share of `bytes`. It is for memory that is soon given back,
    /// or that the caller will count.
    #[inline]
    pub fn check_room(&self, bytes: u64, purpose: &'static str) -> Result<()> {
        if is_negligible(bytes) {
            return Ok(());
        }
        self.share(purpose).resize(bytes)
    }

    /// The sum of all the shares.
    pub fn in_use(&self) -> u64 {
        self.ledger.in_use.load(Ordering::Relaxed)
    }

    /// If a share has been refused since the last call, the bytes that were lacking.
    pub fn take_shortfall(&self) -> Option<u64> {
        let shortfall = self.ledger.shortfall.swap(0, Ordering::Relaxed);
        (shortfall > 0).then_some(shortfall)
    }

    /// Fails if `bytes` by themselves are more than the memory limit. Tables and searches are held
    /// to this as well as to their shares. `what` names the use, for the message.
    pub fn afford(&self, bytes: u64, what: impl FnOnce() -> String) -> Result<()> {
        let allowed = allocatable(self.max_memory);
        if bytes <= allowed {
            return Ok(());
        }
        let message = format!(
            "{} would take about {} MiB, past the memory limit of {} MiB",
            what(),
            bytes.div_ceil(MIB),
            allowed / MIB
        );
        Err(Error::past(Limit::Memory, message))
    }
}

impl Pace for Budget {
    type Stop = Error;

    #[inline]
    fn work(&self, steps: u64) -> Result<()> {
        // Only a solver's own thread counts steps, so the addition need not be atomic.
        let counter = &self.ledger.steps;
        let steps = counter.load(Ordering::Relaxed).saturating_add(steps);
        if steps < STEPS_PER_REPORT {
            counter.store(steps, Ordering::Relaxed);
            return Ok(());
        }
        counter.store(0, Ordering::Relaxed);
        self.report(Event::Working)
    }
}
