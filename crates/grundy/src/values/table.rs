//! A table of values that grows on demand, one short step at a time.
//!
//! A step reads the next block from the store, or else computes some values and saves them. Between
//! steps the table reports progress, can be cancelled, and checks its memory.

use std::sync::Arc;

use super::column::Column;
use super::held::Held;
use super::kernels::{NeedsHistory, Tuning};
use super::spill::Spill;
use super::store::{Store, Timing};
use crate::base::{Error, Event, Options, Result, Share, ToUsize};
use crate::rules::heaps::HeapSystem;

/// Asking the system for its cores takes longer than a table of this many heaps does.
const HEAPS_WORTH_ASKING_FOR_CORES: u64 = 1 << 10;

/// When a table has dropped something that it needed, it goes on with a window this many times as
/// large. Getting the heaps back is costly, so the step is a big one.
const WINDOW_GROWTH: usize = 8;

/// The new window is also this many times the span that was too short, which may have been longer
/// than the least window.
const SPAN_GROWTH: usize = 4;

/// What a table's memory is called in messages.
const PURPOSE: &str = "the values";

/// The values of a heap system, from heap 0 on. [`Table::prefix`] and [`Table::pass`] read them.
pub(crate) struct Table {
    system: Arc<HeapSystem>,
    options: Options,
    store: Option<Store>,
    pub(super) held: Held,
    /// The heaps that `held` has dropped.
    spill: Spill,
    /// The memory that `held` takes.
    share: Share,
    pub(super) tuning: Tuning,
}

/// Where a step is going.
#[derive(Clone, Copy)]
pub(super) struct Heading {
    /// The step computes no heap from this on.
    pub end: u64,
    /// The length that progress is reported against, if it is past `end`.
    pub goal: u64,
    /// If set, heaps before this may be dropped.
    pub keep_from: Option<u64>,
}

impl Table {
    /// An empty table, which uses the store that `options` name.
    pub fn open(system: Arc<HeapSystem>, options: &Options) -> Result<Self> {
        let mut table = Self::new(system, options);
        if let Some(directory) = &options.store {
            table.store = Some(Store::open(directory, &table.system, options)?);
        }
        Ok(table)
    }

    /// An empty table that trusts nothing but the rules.
    pub fn new(system: Arc<HeapSystem>, options: &Options) -> Self {
        Self {
            held: Held::new(&system),
            spill: Spill::Empty,
            share: options.budget.share(PURPOSE),
            system,
            options: options.clone(),
            store: None,
            tuning: Tuning::new(options),
        }
    }

    /// A copy that goes its own way, without the store.
    pub fn fork(&self) -> Result<Self> {
        let bytes = self.held.bytes(&self.system);
        Ok(Self {
            share: self.options.budget.share_of(bytes, PURPOSE)?,
            system: self.system.clone(),
            options: self.options.clone(),
            store: None,
            held: self.held.clone(),
            spill: if self.held.first_readable() == 0 {
                Spill::Empty
            } else {
                Spill::Lost
            },
            tuning: self.tuning,
        })
    }

    pub fn system(&self) -> &Arc<HeapSystem> {
        &self.system
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Fails if the first `len` heaps cannot all be held.
    pub fn afford_whole(&self, len: u64) -> Result<()> {
        let bytes_per_heap = self.system.kinds.len() as u64 * self.held.bytes_per_value();
        let bytes = len.saturating_mul(bytes_per_heap);
        let what = || format!("the values of {len} heaps");
        self.options.budget.afford(bytes, what)
    }

    /// Forgets every value. They are read from the store again, or computed again.
    pub(super) fn restart(&mut self) {
        self.held = Held::new(&self.system);
        self.spill = Spill::Empty;
        self.share.record(0);
        if let Some(store) = &mut self.store {
            store.rewind();
        }
    }

    /// Adds some values. If that needs one that was dropped, it reads those back, or failing that
    /// starts again from heap 0.
    pub(super) fn step(&mut self, heading: Heading) -> Result<()> {
        self.options.budget.report(Event::Heaps {
            done: self.held.len(),
            total: heading.goal.max(heading.end),
            last_rare: self.held.narrow().and_then(|narrow| narrow.last_rare()),
        })?;
        let wanted = heading.end.saturating_sub(self.held.len());
        let stored = match &mut self.store {
            Some(store) => store.read(wanted, &self.options.budget)?,
            None => None,
        };
        let grown = match stored {
            Some(block) => self.held.append(&self.system, &block, self.tuning),
            None => self.compute(heading.end)?,
        };
        if grown.and_then(|()| self.tidy(heading.keep_from)).is_err() {
            self.widen_window();
            if !self.restore() {
                self.restart();
            }
        }
        let bytes = self.held.bytes(&self.system);
        let what = || format!("going on past heap {}", self.held.len());
        self.share.record(bytes);
        self.options.budget.afford(bytes, what)?;
        self.share.check_room(0)
    }

    /// Runs one stint of a kernel towards length `end`, and saves what it computed.
    fn compute(&mut self, end: u64) -> Result<Result<(), NeedsHistory>> {
        if self.held.is_full() {
            let message = "this game's values can be computed for 2^32 - 1 heaps at most";
            return Err(Error::too_large(message));
        }
        let may_use_threads = self.held.narrow().is_some() && end > HEAPS_WORTH_ASKING_FOR_CORES;
        if may_use_threads && self.tuning.workers.is_none() {
            self.tuning.workers = Some(self.options.workers());
        }
        let start = self.held.len();
        let workers = self.tuning.workers.unwrap_or(1);
        if let Err(needs_history) = self.held.compute(end, workers, self.tuning) {
            return Ok(Err(needs_history));
        }
        if let Some(store) = &mut self.store {
            let heaps = start..self.held.len();
            let column = |kind| self.held.column(kind, heaps.clone());
            let columns: Vec<Column> = (0..self.system.kinds.len()).map(column).collect();
            let timing = if heaps.end < end {
                Timing::BesideLaterWork
            } else {
                Timing::Now
            };
            store.append(start, &columns, timing)?;
        }
        Ok(Ok(()))
    }

    /// Puts the values in the width that suits them, and drops those that may go.
    fn tidy(&mut self, keep_from: Option<u64>) -> Result<(), NeedsHistory> {
        self.held.change_width(&self.system, 0, self.tuning)?;
        let Some(keep_from) = keep_from else {
            return Ok(());
        };
        // The store has the heaps already, and a table that cannot hold them has no use for them.
        if self.store.is_some() || self.afford_whole(self.held.len()).is_err() {
            self.spill = Spill::Lost;
        }
        self.held
            .drop_before(keep_from, &mut self.spill, self.tuning)
    }

    /// Makes the table whole again, and says whether it could.
    fn restore(&mut self) -> bool {
        let spill = std::mem::take(&mut self.spill);
        self.afford_whole(self.held.len()).is_ok() && self.held.restore(spill)
    }

    fn widen_window(&mut self) {
        let recurrence = self.held.narrow().and_then(|narrow| narrow.recurrence());
        let span = recurrence.map_or(0, |recurrence| recurrence.span.to_usize());
        let window = self.tuning.window.saturating_mul(WINDOW_GROWTH);
        self.tuning.window = window.max(span.saturating_mul(SPAN_GROWTH));
    }
}
