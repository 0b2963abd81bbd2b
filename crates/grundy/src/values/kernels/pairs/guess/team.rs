//! The loop that each thread runs while guessing.
//!
//! A worker claims a batch of heaps and *guesses* their values from the rare heaps alone. In its
//! turn it publishes the guesses, so that the next batch can use them. They are *proved*
//! afterwards, a *unit* of several batches at a time. If one fails, the stint ends there, and later
//! guesses are thrown away.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::batch::Batch;
use super::bitsets::{Bitsets, UNIT};
use super::plan::GuessPlan;
use super::prover::Prover;
use super::settle::NearOptions;
use crate::values::kernels::kernel::Stint;
use crate::values::kernels::log::Log;
use crate::values::kernels::relay::Relay;

/// What the threads of one stint share.
pub(super) struct GuessTeam<'a> {
    pub plan: &'a GuessPlan,
    pub prover: &'a Prover<'a>,
    pub relay: &'a Relay,
    pub heaps: Range<usize>,
    /// The slot in `indices` of the first of `heaps`.
    pub first_slot: usize,
    pub values: Log<'a, u16>,
    pub indices: Log<'a, u16>,
}

impl GuessTeam<'_> {
    /// Guesses and proves `heaps`, up to the first that fails. The relay then ends there.
    pub fn run(self, stint: &Stint) {
        match self.plan.words {
            1 => self.run_with::<1>(stint),
            2 => self.run_with::<2>(stint),
            3 => self.run_with::<3>(stint),
            4 => self.run_with::<4>(stint),
            5 => self.run_with::<5>(stint),
            6 => self.run_with::<6>(stint),
            8 => self.run_with::<8>(stint),
            // Any number of words gives the same guesses.
            _ => self.run_with::<12>(stint),
        }
    }

    fn run_with<const WORDS: usize>(&self, stint: &Stint) {
        let near = NearOptions::<WORDS>::new(self.plan);
        let work = || dispatch!(stint.level, simd => self.work(simd, &near));
        self.relay.run(stint.workers, &work);
    }

    fn slot(&self, heap: usize) -> usize {
        heap - self.heaps.start + self.first_slot
    }

    #[inline(always)]
    fn work<S: Simd, const WORDS: usize>(&self, simd: S, near: &NearOptions<WORDS>) {
        let mut batch = Batch::<WORDS>::default();
        let mut bitsets = Bitsets::default();
        let mut new_values = Vec::new();
        while let Some(heaps) = self.relay.claim() {
            let slots = self.slot(heaps.start)..self.slot(heaps.end);
            batch.prepare(simd, self.plan, self.indices.read(), slots.clone());
            if !self.relay.wait_for(heaps.start) {
                return;
            }
            let guesses = batch.finish(simd, self.plan, near, self.indices.read(), slots);
            self.publish_and_prove(simd, heaps, guesses, &mut new_values, &mut bitsets);
        }
    }

    /// Takes the `guesses` for a batch of `heaps`, or for its first few, and ends the turn.
    ///
    /// This and the proof do not depend on the number of words. Keeping them out of
    /// [`Self::work`] has them compiled once for each vector level, and not eight times.
    #[inline(never)]
    fn publish_and_prove<S: Simd>(
        &self,
        simd: S,
        heaps: Range<usize>,
        guesses: &[u16],
        new_values: &mut Vec<u16>,
        bitsets: &mut Bitsets,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let guessed = heaps.start..heaps.start + guesses.len();
                self.publish(guessed.start, guesses, new_values);
                let stopped_short = guessed.end < heaps.end;
                if stopped_short {
                    self.relay.stop_at(guessed.end);
                }
                self.relay.pass(guessed.end);

                // Whoever writes the last guess of a unit proves the unit, while the others guess
                // on. The relay is cut only above, or in a unit that is being proved, so no guess
                // before the cut goes without proof.
                let unit_start = guessed.start - (guessed.start - self.heaps.start) % UNIT;
                let unit_end = self.heaps.end.min(unit_start + UNIT);
                if guessed.end == unit_end || stopped_short {
                    self.prove(simd, unit_start..guessed.end, bitsets);
                }
            },
        );
    }

    #[inline(always)]
    fn publish(&self, first_heap: usize, guesses: &[u16], new_values: &mut Vec<u16>) {
        let mask = self.plan.mask;
        new_values.resize(guesses.len(), 0);
        for (offset, (value, &guess)) in new_values.iter_mut().zip(guesses).enumerate() {
            *value = mask.common_value(guess, first_heap + offset);
        }
        self.values.append(new_values);
        self.indices.append(guesses);
    }

    /// Ends the relay at the first heap of `unit` whose guess cannot be proved, if there is one.
    #[inline(always)]
    fn prove<S: Simd>(&self, simd: S, unit: Range<usize>, bitsets: &mut Bitsets) {
        let values = self.values.read();
        let indices = &self.indices.read()[..self.slot(unit.end)];
        if let Some(heap) = self
            .prover
            .first_unproved(simd, bitsets, values, indices, unit)
        {
            self.relay.stop_at(heap);
        }
    }
}
