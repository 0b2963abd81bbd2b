//! The loop that each thread runs while guessing.
//!
//! A worker claims a batch of heaps and *guesses* their values from the rare heaps alone. In its
//! turn it publishes the guesses, so that the next batch can use them. They are *proved*
//! afterwards, a *unit* of several batches at a time. If one fails, the stint ends there, and later
//! guesses are thrown away.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crossbeam_utils::CachePadded;
use fearless_simd::{Simd, dispatch};

use super::batch::Batch;
use super::depth::ProbeDepth;
use super::pages::PAGE_INDICES;
use super::plan::{GuessPlan, SCAN_CYCLES};
use super::prover::{Failure, Prover, ProverMemory};
use super::settle::NearOptions;
use crate::values::kernels::crew::Crew;
use crate::values::kernels::kernel::Stint;
use crate::values::kernels::log::Log;
use crate::values::kernels::pairs::moves::PairMoves;
use crate::values::kernels::relay::Relay;

/// What the threads of one stint share.
pub(super) struct GuessTeam<'a> {
    pub plan: &'a GuessPlan,
    pub near: &'a NearOptions,
    pub prover: &'a Prover,
    pub moves: &'a PairMoves,
    pub relay: Relay,
    pub first_heap: usize,
    pub values: Log<'a, u16>,
    pub pages: Vec<Log<'a, u8>>,
    /// What guessing is expected to cost.
    pub cycles_per_heap: f64,
    pub progress: Mutex<Progress>,
}

/// How far a stint's guesses can be trusted.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// How many of them some worker has undertaken to prove.
    undertaken: usize,
    /// The first that could not be proved.
    pub failure: Option<Failure>,
    /// Whether the heap after them has a guess past the plan's indices.
    pub is_out_of_indices: bool,
    /// For the next stint.
    pub probe_depth: ProbeDepth,
}

impl Progress {
    pub fn new(probe_depth: ProbeDepth) -> Self {
        Self {
            probe_depth,
            ..Self::default()
        }
    }
}

/// What one thread keeps from batch to batch, and from stint to stint.
#[derive(Clone, Default)]
pub(super) struct GuessWorker {
    batch: Batch,
    new_values: Vec<u16>,
    pub prover_memory: ProverMemory,
}

impl GuessTeam<'_> {
    /// Guesses the relay's heaps until it ends or stops, and tries to prove them all.
    pub fn run(
        self,
        workers: &mut [CachePadded<GuessWorker>],
        stint: &Stint,
        crew: &mut Crew,
    ) -> Progress {
        let work = |worker: &mut _| dispatch!(stint.level, simd => self.work(simd, worker));
        self.relay.run(workers, crew, work);
        let progress = *self.progress();
        let last_unit = self.first_heap + progress.undertaken..self.values.read().len();
        if progress.failure.is_none() && !last_unit.is_empty() {
            dispatch!(stint.level, simd => self.prove(simd, last_unit, &mut workers[0]));
        }
        *self.progress()
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        // A worker's panic is raised again when the threads are joined.
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn slots(&self, heaps: &Range<usize>) -> Range<usize> {
        let start = heaps.start - self.first_heap + self.plan.first_slot;
        start..start + heaps.len()
    }

    /// Sets `published` to the slots that every page has.
    #[inline(always)]
    fn read<'a>(&'a self, published: &mut Vec<&'a [u8]>) {
        // The last page is published last.
        let len = self.pages[self.pages.len() - 1].read().len();
        published.clear();
        published.extend(self.pages.iter().map(|page| &page.read()[..len]));
    }

    #[inline(always)]
    fn work<S: Simd>(&self, simd: S, worker: &mut GuessWorker) {
        let mut published = Vec::new();
        while let Some(heaps) = self.relay.claim() {
            let slots = self.slots(&heaps);
            let batch = &mut worker.batch;
            self.values.map_ahead(heaps.clone());
            for page in &self.pages {
                page.map_ahead(slots.clone());
            }
            self.read(&mut published);
            batch.prepare(simd, self.plan, &published, slots.clone());
            if !self.relay.wait_for(heaps.start) {
                return;
            }
            self.read(&mut published);
            let count =
                batch.finish(simd, self.plan, self.near, &published, slots.clone()) - slots.start;
            let guessed = heaps.start..heaps.start + count;
            self.publish(&guessed, worker);
            if count < heaps.len() {
                self.progress().is_out_of_indices = true;
                self.relay.stop();
                return;
            }

            // Whoever writes the last guess of a unit proves the unit, while the others guess on.
            let in_stint = guessed.end - self.first_heap;
            let ends_unit = in_stint.is_multiple_of(self.plan.unit);
            if ends_unit {
                self.progress().undertaken = in_stint;
            }
            self.relay.pass(guessed.end);
            if ends_unit {
                self.prove(simd, guessed.end - self.plan.unit..guessed.end, worker);
            }
        }
    }

    #[inline(always)]
    fn publish(&self, heaps: &Range<usize>, worker: &mut GuessWorker) {
        let new_values = &mut worker.new_values;
        new_values.clear();
        new_values.resize(heaps.len(), 0);
        let guesses = worker.batch.guesses(self.slots(heaps));
        for (number, (page, bytes)) in self.pages.iter().zip(guesses).enumerate() {
            page.append(bytes);
            let first_index = (number * PAGE_INDICES) as u16;
            for (index, &byte) in new_values.iter_mut().zip(bytes) {
                let is_here = usize::from(byte) < PAGE_INDICES;
                *index |= if is_here {
                    first_index | u16::from(byte)
                } else {
                    0
                };
            }
        }
        self.plan.mask.make_common_values(new_values, heaps.start);
        self.values.append(new_values);
    }

    /// Stops the relay if a guess of `unit` cannot be proved, or the probes should go deep.
    #[inline(never)]
    fn prove<S: Simd>(&self, simd: S, unit: Range<usize>, worker: &mut GuessWorker) {
        let slots = self.slots(&unit);
        let in_reach = slots.start - self.prover.history(unit.start)..slots.end;
        let pages = self.pages.iter();
        let pages: Vec<&[u8]> = pages.map(|page| &page.read()[in_reach.clone()]).collect();
        let (values, memory) = (self.values.read(), &mut worker.prover_memory);
        let failure = simd.vectorize(
            #[inline(always)]
            || {
                self.prover
                    .first_failure(simd, memory, self.moves, values, &pages, unit)
            },
        );
        let scan_cycles = std::mem::take(&mut memory.deep_pairs) as f64 * SCAN_CYCLES;
        let guess_cycles = slots.len() as f64 * self.cycles_per_heap;
        let mut progress = self.progress();
        let goes_deep = progress.probe_depth.record(scan_cycles, guess_cycles);
        if goes_deep || failure.is_some() {
            self.relay.stop();
            let failures = progress.failure.into_iter().chain(failure);
            progress.failure = failures.min_by_key(|failure| failure.heap);
        }
    }
}
