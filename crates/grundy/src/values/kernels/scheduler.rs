//! Gives each stint of work to the kernel that bids lowest for it.

use super::kernel::{Ending, Kernel, NeedsHistory, Storage, Terms};
use super::tuning::Tuning;
use crate::base::ToUsize;

/// The heaps for which a kernel sits out once it has declined one. Rare values come in clusters, so
/// one that failed here would probably fail again just after.
const HEAPS_TO_SIT_OUT: u64 = 256;

/// Some storage, and the kernels that can extend it.
pub(crate) struct Scheduler<S: Storage> {
    pub storage: S,
    /// The first must always bid, and never decline a heap. It also wins ties.
    kernels: Vec<Box<dyn Kernel<S>>>,
    sitting_out: Option<SittingOut>,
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
        }
    }

    /// Runs one stint towards length `end`, on at most `workers` threads.
    pub fn run(&mut self, end: u64, workers: usize, tuning: Tuning) -> Result<(), NeedsHistory> {
        let len = self.storage.len();
        self.sitting_out = self.sitting_out.filter(|out| len < out.until);
        let terms = Terms {
            wanted: (end - len).to_usize(),
            rival_returns_in: self.sitting_out.map(|out| (out.until - len).to_usize()),
            workers,
            tuning,
        };
        let winner = self.lowest_bidder(&terms);
        // Only one kernel's copy of the table is kept. They change places a few times for each
        // doubling of its length.
        for (index, kernel) in self.kernels.iter_mut().enumerate() {
            if index != winner {
                kernel.release();
            }
        }
        match self.kernels[winner].run(&mut self.storage, &terms) {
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

    fn lowest_bidder(&self, terms: &Terms) -> usize {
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
        winner
    }
}

impl<S: Storage> Clone for Scheduler<S> {
    fn clone(&self) -> Self {
        let kernels = self.kernels.iter().map(|kernel| kernel.boxed_clone());
        Self {
            storage: self.storage.clone(),
            kernels: kernels.collect(),
            sitting_out: self.sitting_out,
        }
    }
}
