//! The values that a table has in memory, in the width that suits them.
//!
//! Every table starts with 32-bit values and the general kernel. If the pair kernels serve its
//! system, it moves to 16 bits after the first few heaps. Should a value then outgrow that, it
//! moves back for good.

use std::ops::Range;

use super::column::Column;
use super::kernels::{
    NarrowColumns, NeedsHistory, Scheduler, Storage, Tuning, WideColumns, first_narrow_heap,
};
use super::spill::Spill;
use crate::base::ToUsize;
use crate::rules::heaps::HeapSystem;

/// What a 16-bit value takes at most: its own two bytes, and a kernel's copy. The sweep's is the
/// larger, with two bytes forwards and half of them again in reverse.
const NARROW_BYTES: u64 = 5;

const WIDE_BYTES: u64 = size_of::<u32>() as u64;

#[derive(Clone)]
pub(super) enum Held {
    Wide {
        scheduler: Scheduler<WideColumns>,
        /// The length at which to move to 16 bits, if that is still to come.
        narrow_at: Option<u64>,
    },
    Narrow(Scheduler<NarrowColumns>),
}

impl Held {
    /// No values yet.
    pub fn new(system: &HeapSystem) -> Self {
        Self::Wide {
            scheduler: Scheduler::wide(system, vec![Vec::new(); system.kinds.len()]),
            narrow_at: first_narrow_heap(system),
        }
    }

    /// How many heaps have had values, including any that were dropped.
    #[inline]
    pub fn len(&self) -> u64 {
        match self {
            Self::Wide { scheduler, .. } => scheduler.storage.len(),
            Self::Narrow(scheduler) => scheduler.storage.len(),
        }
    }

    /// The 16-bit storage, if that is in use. Only it knows rare values, and only it drops heaps.
    #[inline]
    pub fn narrow(&self) -> Option<&NarrowColumns> {
        match self {
            Self::Wide { .. } => None,
            Self::Narrow(scheduler) => Some(&scheduler.storage),
        }
    }

    /// The heap from which no value has been dropped.
    #[inline]
    pub fn first_readable(&self) -> u64 {
        self.narrow().map_or(0, NarrowColumns::tail_start)
    }

    /// The values of `heaps`, which must lie between [`Self::first_readable`] and [`Self::len`].
    #[inline]
    pub fn column(&self, kind: usize, heaps: Range<u64>) -> Column<'_> {
        let readable = match self {
            Self::Wide { scheduler, .. } => Column::Wide(&scheduler.storage.values[kind]),
            Self::Narrow(scheduler) => Column::Narrow(scheduler.storage.tail(kind)),
        };
        let first = self.first_readable();
        readable.slice((heaps.start - first).to_usize()..(heaps.end - first).to_usize())
    }

    /// The memory in use.
    pub fn bytes(&self, system: &HeapSystem) -> u64 {
        match self {
            Self::Wide { scheduler, .. } => scheduler.storage.bytes() + scheduler.kernel_bytes(),
            Self::Narrow(scheduler) => {
                let values = scheduler.storage.held() * system.kinds.len();
                let beside_values = scheduler.storage.census_bytes() + scheduler.kernel_bytes();
                NARROW_BYTES * values as u64 + beside_values
            }
        }
    }

    /// The memory that each value of a long table is expected to take.
    pub fn bytes_per_value(&self) -> u64 {
        match self {
            Self::Wide {
                narrow_at: None, ..
            } => WIDE_BYTES,
            Self::Wide { .. } | Self::Narrow(_) => NARROW_BYTES,
        }
    }

    /// Whether no more heaps can be computed, however much memory there is.
    pub fn is_full(&self) -> bool {
        self.narrow().is_none() && self.len() >= WideColumns::MAX_LEN
    }

    /// Runs one stint of a kernel towards length `end`.
    pub fn compute(
        &mut self,
        end: u64,
        workers: usize,
        tuning: Tuning,
    ) -> Result<(), NeedsHistory> {
        match self {
            Self::Wide {
                scheduler,
                narrow_at,
            } => {
                let end = end.min(narrow_at.unwrap_or(WideColumns::MAX_LEN));
                scheduler.run(end, workers, tuning)
            }
            Self::Narrow(scheduler) => {
                scheduler.storage.update_census(tuning.level)?;
                scheduler.run(end, workers, tuning)
            }
        }
    }

    /// Appends values that are known from elsewhere, a column for each kind.
    pub fn append(
        &mut self,
        system: &HeapSystem,
        block: &[Vec<u32>],
        tuning: Tuning,
    ) -> Result<(), NeedsHistory> {
        let largest = block.iter().map(|values| Column::Wide(values).max()).max();
        self.change_width(system, largest.unwrap_or(0), tuning)?;
        match self {
            Self::Wide { scheduler, .. } => {
                for (column, values) in scheduler.storage.values.iter_mut().zip(block) {
                    column.extend(values);
                }
            }
            Self::Narrow(scheduler) => scheduler.storage.append(block),
        }
        Ok(())
    }

    /// Moves to 16 bits when it is time, and away from them when the values outgrow them. `coming`
    /// is the largest value that is about to be appended, or 0.
    pub fn change_width(
        &mut self,
        system: &HeapSystem,
        coming: u32,
        tuning: Tuning,
    ) -> Result<(), NeedsHistory> {
        let fits = |value: u32| value.to_usize() < tuning.narrow_values;
        let len = self.len();
        match self {
            Self::Wide {
                scheduler,
                narrow_at,
            } => {
                if narrow_at.take_if(|narrow_at| len >= *narrow_at).is_none() {
                    return Ok(());
                }
                let values = &scheduler.storage.values;
                if fits(coming) && values.iter().flatten().all(|&value| fits(value)) {
                    *self = Self::Narrow(Scheduler::narrow(NarrowColumns::new(system, values)));
                }
            }
            Self::Narrow(Scheduler { storage, .. }) => {
                if fits(coming) && storage.range() <= tuning.narrow_values {
                    return Ok(());
                }
                if !storage.is_whole() {
                    return Err(NeedsHistory);
                }
                let widen = |kind| Column::Narrow(storage.tail(kind)).to_vec();
                let values = (0..system.kinds.len()).map(widen).collect();
                *self = Self::Wide {
                    scheduler: Scheduler::wide(system, values),
                    narrow_at: None,
                };
            }
        }
        Ok(())
    }

    /// Drops heaps before `keep_from`, if the game allows it and enough of them have built up.
    /// They go to `spill` if they were slow to compute.
    pub fn drop_before(
        &mut self,
        keep_from: u64,
        spill: &mut Spill,
        tuning: Tuning,
    ) -> Result<(), NeedsHistory> {
        let Self::Narrow(scheduler) = self else {
            return Ok(());
        };
        let were_slow = scheduler.last_bid >= tuning.spilt_cycles;
        let on_drop = |values: &[u16]| {
            if were_slow {
                spill.keep(values);
            } else {
                *spill = Spill::Lost;
            }
        };
        let storage = &mut scheduler.storage;
        if storage.drop_middle(keep_from, tuning.window, tuning.level, on_drop)? {
            scheduler.release_all();
        }
        Ok(())
    }

    /// Reads the dropped heaps back from `spill`. If that fails, the values must be forgotten.
    pub fn restore(&mut self, spill: Spill) -> bool {
        let (Self::Narrow(scheduler), Spill::Kept { .. }) = (self, &spill) else {
            return false;
        };
        scheduler.release_all();
        scheduler
            .storage
            .restore_middle(|values| spill.read_back(values))
    }
}
