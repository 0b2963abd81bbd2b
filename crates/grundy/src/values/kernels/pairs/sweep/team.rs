//! The loop that each thread runs while sweeping.
//!
//! A worker takes a batch of heaps and sweeps all the pairs whose heaps are published. In its turn
//! it finishes each heap with the few options that were too new, and publishes the values.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use crossbeam_utils::CachePadded;
use fearless_simd::{Simd, dispatch};

use super::batch::{Context, SweepWorker, Swept};
use super::plan::{BATCH, SweepPlan};
use super::planes::{KindLogs, Published};
use super::rare_pairs::RareHeaps;
use crate::values::kernels::crew::Crew;
use crate::values::kernels::kernel::Stint;
use crate::values::kernels::pairs::moves::PairMoves;
use crate::values::kernels::relay::Relay;

/// What the threads of one stint share.
pub(super) struct SweepTeam<'a> {
    pub plan: &'a SweepPlan,
    /// For each kind of heap.
    pub moves: &'a [PairMoves],
    /// Whether every pair of a heap can be read. If not, only a common value can be established.
    pub is_whole: bool,
    pub relay: Relay,
    /// Set if the relay has stopped at a heap whose value could not be established.
    pub lacks_history: AtomicBool,
    /// For each kind of heap.
    pub logs: Vec<KindLogs<'a>>,
    /// `None` if their pairs are not listed.
    pub rare: Option<RareHeaps<'a>>,
}

impl SweepTeam<'_> {
    /// Computes the relay's heaps, up to the first at which it has to stop. Says whether that one
    /// needs values which have been dropped.
    pub fn run(
        self,
        workers: &mut [CachePadded<SweepWorker>],
        stint: &Stint,
        crew: &mut Crew,
    ) -> bool {
        let work = |worker: &mut _| dispatch!(stint.level, simd => self.work(simd, worker));
        self.relay.run(workers, crew, work);
        self.lacks_history.into_inner()
    }

    #[inline(always)]
    fn work<S: Simd>(&self, simd: S, worker: &mut SweepWorker) {
        // For each kind, the batch's values so far.
        let mut new_values = vec![[0; BATCH]; self.logs.len()];
        while let Some(heaps) = self.relay.claim() {
            let context = Context {
                plan: self.plan,
                moves: self.moves,
                published: &self.read(),
                rare: self.rare.as_ref(),
                heaps: heaps.clone(),
            };
            let swept = worker.sweep(simd, &context);
            if !self.relay.wait_for(heaps.start) {
                return;
            }
            let end = self.finish(simd, swept, &heaps, &mut new_values);
            self.publish(&new_values, heaps.start..end);
        }
    }

    /// What can be read of each kind.
    #[inline(always)]
    fn read(&self) -> Vec<Published<'_>> {
        // The last kind is published last.
        let len = self.logs[self.logs.len() - 1].len();
        self.logs.iter().map(|logs| logs.read(len)).collect()
    }

    #[inline(always)]
    fn is_common(&self, value: u16, heap: usize) -> bool {
        let mask = self.plan.mask;
        mask.is_some_and(|mask| mask.is_common(value, heap))
    }

    /// The turn: takes the value of each of `heaps` in order, and returns where that ended.
    #[inline(always)]
    fn finish<S: Simd>(
        &self,
        simd: S,
        mut swept: Swept,
        heaps: &Range<usize>,
        new_values: &mut [[u16; BATCH]],
    ) -> usize {
        let published = self.read();
        for heap in heaps.clone() {
            let mut has_new_top_bit = false;
            let mut is_established = true;
            for kind in 0..self.moves.len() {
                let value_of = |kind: usize, heap: usize| match published[kind].values.get(heap) {
                    Some(&value) => value,
                    None => new_values[kind][heap - heaps.start],
                };
                let value = swept.finish(simd, kind, heap, value_of);
                // No pair at all can give the top, and no pair that was dropped a common value.
                has_new_top_bit |= value == self.plan.top;
                is_established &=
                    self.is_whole || has_new_top_bit || self.is_common(value as u16, heap);
                new_values[kind][heap - heaps.start] = value as u16;
            }
            if has_new_top_bit || !is_established {
                self.lacks_history.store(!is_established, Ordering::Relaxed);
                self.relay.stop();
                return if is_established { heap + 1 } else { heap };
            }
        }
        heaps.end
    }

    /// Publishes the values of `heaps`, and ends the turn.
    fn publish(&self, new_values: &[[u16; BATCH]], heaps: Range<usize>) {
        if let Some(rare) = &self.rare {
            for (heap, value) in heaps.clone().zip(new_values[0]) {
                if !self.is_common(value, heap) {
                    rare.publish(heap, value, self.plan.encoding);
                }
            }
        }
        for (logs, values) in self.logs.iter().zip(new_values) {
            logs.publish(values, heaps.len(), self.plan.encoding);
        }
        self.relay.pass(heaps.end);
    }
}
