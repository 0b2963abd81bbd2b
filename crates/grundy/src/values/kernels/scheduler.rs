//! Gives each stint of work to the kernel that bids lowest for it.

use super::crew::Crew;
use super::kernel::{Ending, Kernel, NeedsHistory, Storage, Terms};
use super::tuning::Tuning;
use crate::base::ToUsize;

/// The heaps for which a kernel sits out once it has declined one: the shortest stint that another
/// kernel would plan.
const HEAPS_TO_SIT_OUT: u64 = 256;

/// A typical clock rate, by which a stint is cut short to end with the workers' rest.
const CYCLES_PER_SECOND: f64 = 3e9;

/// Up to this many heaps, the copies that the kernels make of the values take a few megabytes. They
/// are all kept then, since kernels change places often in a short table.
const HEAPS_WITH_EVERY_COPY: u64 = 1 << 21;

/// Some storage, and the kernels that can extend it.
pub(crate) struct Scheduler<S: Storage> {
    pub storage: S,
    /// The first must always bid, and never decline a heap. It also wins ties.
    kernels: Vec<Box<dyn Kernel<S>>>,
    sitting_out: Option<SittingOut>,
    crew: Crew,
    /// About how many cycles each heap of the last stint took.
    pub last_bid: f64,
}

#[derive(Clone, Copy)]
struct SittingOut {
    kernel: usize,
    /// It may bid again when the table has this length.
    until: u64,
}

impl<S: Storage> Scheduler<S> {
    pub(super) fn new(storage: S, kernels: Vec<Box<dyn Kernel<S>>>) -> Self {
        Self {
            storage,
            kernels,
            sitting_out: None,
            crew: Crew::default(),
            last_bid: 0.0,
        }
    }

    /// Runs one stint towards length `end`, on at most `workers` threads.
    pub fn run(&mut self, end: u64, workers: usize, tuning: Tuning) -> Result<(), NeedsHistory> {
        let len = self.storage.len();
        self.sitting_out = self.sitting_out.filter(|out| len < out.until);
        let mut terms = Terms {
            wanted: (end - len).to_usize(),
            rival_returns_in: self.sitting_out.map(|out| (out.until - len).to_usize()),
            workers,
            tuning,
        };
        if let Some((workers, time)) = self.crew.reduced() {
            terms.workers = workers;
            let rest_cycles = time.as_secs_f64() * CYCLES_PER_SECOND;
            terms.tuning.stint_cycles = tuning.stint_cycles.min(rest_cycles);
        }
        let (winner, bid) = self.lowest_bid(&terms);
        self.last_bid = bid;
        for (index, kernel) in self.kernels.iter_mut().enumerate() {
            if index != winner && len > HEAPS_WITH_EVERY_COPY {
                kernel.release();
            }
        }
        match self.kernels[winner].run(&mut self.storage, &terms, &mut self.crew) {
            Ending::Done => Ok(()),
            Ending::NeedsHistory => Err(NeedsHistory),
            Ending::Declined => {
                self.sitting_out = Some(SittingOut {
                    kernel: winner,
                    until: self.storage.len() + HEAPS_TO_SIT_OUT,
                });
                Ok(())
            }
        }
    }

    /// Makes every kernel forget its copy of the values.
    pub fn release_all(&mut self) {
        for kernel in &mut self.kernels {
            kernel.release();
        }
    }

    /// The memory that the kernels hold beyond what the storage accounts for.
    pub fn kernel_bytes(&self) -> u64 {
        self.kernels.iter().map(|kernel| kernel.bytes()).sum()
    }

    fn lowest_bid(&self, terms: &Terms) -> (usize, f64) {
        let mut winner = 0;
        let mut lowest = f64::INFINITY;
        for (index, kernel) in self.kernels.iter().enumerate() {
            if self.sitting_out.is_some_and(|out| out.kernel == index) {
                continue;
            }
            if let Some(bid) = kernel.bid(&self.storage, terms)
                && bid < lowest
            {
                winner = index;
                lowest = bid;
            }
        }
        (winner, lowest)
    }
}

impl<S: Storage> Clone for Scheduler<S> {
    fn clone(&self) -> Self {
        let kernels = self.kernels.iter().map(|kernel| kernel.boxed_clone());
        Self {
            storage: self.storage.clone(),
            kernels: kernels.collect(),
            sitting_out: self.sitting_out,
            crew: self.crew.clone(),
            last_bid: self.last_bid,
        }
    }
}
