//! One worker's batch of guesses, a step of 16 heaps at a time.
//!
//! Before its turn, the worker gathers the options whose other heap is already published. In its
//! turn it adds those from heaps published since, or guessed in this batch, and settles each step.
//!
//! A *guess* is the least common value that is no option, held as its *index* among the common
//! values. Options come from *sources*, one for each rare heap. Splits that take similar numbers of
//! tokens *share* their sources, and see the same options a few heaps *late*; the rest are the
//! plan's *own*.

use std::ops::Range;

use fearless_simd::Simd;

use super::indices::NO_INDEX;
use super::lanes::{LANES, StepOptions, gather};
use super::plan::GuessPlan;
use super::settle::NearOptions;

/// A source that is gathered in the turn reads at most this far before the published end: a step
/// for its own lanes, and one for the step before the batch.
const RECENT_MARGIN: usize = 2 * LANES;

/// Its buffers are used again for each batch. Positions are slots of the published indices.
#[derive(Default)]
pub(super) struct Batch<const WORDS: usize> {
    /// Starts one step before the batch, whose options reach the batch through the late splits.
    steps: Vec<PartialStep<WORDS>>,
    recent: Recent,
}

/// The options that a step has from the shared sources so far.
struct PartialStep<const WORDS: usize> {
    options: StepOptions<WORDS>,
    /// How many of those sources are in `options`, from the farthest.
    gathered: usize,
}

/// A private copy of the last published indices, continued with the batch's own guesses.
#[derive(Default)]
struct Recent {
    indices: Vec<u16>,
    /// The slot of the first.
    first_slot: usize,
}

impl<const WORDS: usize> Batch<WORDS> {
    /// Gathers for `slots` the shared sources that read nothing past `published`.
    #[inline(always)]
    pub fn prepare<S: Simd>(
        &mut self,
        simd: S,
        plan: &GuessPlan,
        published: &[u16],
        slots: Range<usize>,
    ) {
        self.recent.first_slot = published.len() - RECENT_MARGIN;
        self.steps.clear();
        let has_late_splits = plan.lags.len() > 1;
        let mut gathered = plan.shared.len();
        for slot in (slots.start - LANES..slots.end).step_by(LANES) {
            // Each step further on, more of the nearest sources read heaps that are not there yet.
            while gathered > 0 && slot + LANES > published.len() + plan.shared[gathered - 1].back()
            {
                gathered -= 1;
            }
            let mut options = [[0; LANES]; WORDS];
            if slot >= slots.start || has_late_splits {
                let sources = &plan.shared[..gathered];
                gather(simd, sources, published, slot, &mut options);
            }
            self.steps.push(PartialStep { options, gathered });
        }
    }

    /// The guesses for `slots`, now that `published` reaches them. They stop short before one that
    /// is past the plan's indices.
    #[inline(always)]
    pub fn finish<S: Simd>(
        &mut self,
        simd: S,
        plan: &GuessPlan,
        near: &NearOptions<WORDS>,
        published: &[u16],
        slots: Range<usize>,
    ) -> &[u16] {
        let recent = &mut self.recent;
        recent.catch_up(published, slots.end + LANES);
        let mut last_two_steps = [[0; 2 * LANES]; WORDS];
        // The own sources before this one read published heaps that are not in `recent`.
        let mut first_recent_source = plan.own.len();
        let step_slots = (slots.start - LANES..slots.end).step_by(LANES);
        for (slot, step) in step_slots.zip(&mut self.steps) {
            let offset = slot - recent.first_slot;
            let not_gathered = &plan.shared[step.gathered..];
            gather(
                simd,
                not_gathered,
                &recent.indices,
                offset,
                &mut step.options,
            );
            for (both, word) in last_two_steps.iter_mut().zip(&step.options) {
                both.copy_within(LANES.., 0);
                both[LANES..].copy_from_slice(word);
            }
            if slot < slots.start {
                continue;
            }

            let mut options = step.options;
            add_late_splits(&plan.lags, &last_two_steps, &mut options);
            while first_recent_source > 0 && plan.own[first_recent_source - 1].back() <= offset {
                first_recent_source -= 1;
            }
            let (far, close) = plan.own.split_at(first_recent_source);
            gather(simd, far, published, slot, &mut options);
            gather(simd, close, &recent.indices, offset, &mut options);

            if near.settle(&options, recent.step_mut(offset)) {
                continue;
            }
            let settled = recent.settle_slowly(plan, near, published, slot, &options);
            if settled < LANES {
                return recent.at(slots.start..slots.end.min(slot + settled));
            }
        }
        recent.at(slots)
    }
}

/// Adds to a step's `options` those that the shared sources gave a few heaps earlier.
#[inline(always)]
fn add_late_splits<const WORDS: usize>(
    lags: &[usize],
    last_two_steps: &[[u32; 2 * LANES]; WORDS],
    options: &mut StepOptions<WORDS>,
) {
    for &lag in lags {
        if lag == 0 {
            continue;
        }
        for (word, both) in options.iter_mut().zip(last_two_steps) {
            for (bits, late) in word.iter_mut().zip(&both[LANES - lag..][..LANES]) {
                *bits |= late;
            }
        }
    }
}

impl Recent {
    /// Copies what has been published, and makes room up to slot `end`.
    #[inline(always)]
    fn catch_up(&mut self, published: &[u16], end: usize) {
        self.indices.clear();
        self.indices
            .extend_from_slice(&published[self.first_slot..]);
        self.indices.resize(end - self.first_slot, NO_INDEX);
    }

    #[inline(always)]
    fn at(&self, slots: Range<usize>) -> &[u16] {
        &self.indices[slots.start - self.first_slot..slots.end - self.first_slot]
    }

    /// The lanes of the step at `offset`.
    #[inline(always)]
    fn step_mut(&mut self, offset: usize) -> &mut [u16; LANES] {
        let lanes = self.indices[offset..].first_chunk_mut();
        lanes.expect("there is room for a step past the batch's end")
    }

    /// Makes and stores the guesses of the step at `slot`, some of which are past the last word.
    /// Returns how many lanes come before one that is past the plan's indices too.
    #[inline(never)]
    fn settle_slowly<const WORDS: usize>(
        &mut self,
        plan: &GuessPlan,
        near: &NearOptions<WORDS>,
        published: &[u16],
        slot: usize,
        options: &StepOptions<WORDS>,
    ) -> usize {
        let mut guesses = [NO_INDEX; LANES];
        for lane in 0..LANES {
            if !near.settle_lane(lane, options, &mut guesses) {
                let index_at = |slot: usize| match slot.checked_sub(self.first_slot) {
                    Some(offset) => self.indices[offset],
                    None => published[slot],
                };
                guesses[lane] = plan.guess_slowly(slot + lane, index_at);
                if usize::from(guesses[lane]) >= plan.index_count() {
                    return lane;
                }
            }
            self.indices[slot + lane - self.first_slot] = guesses[lane];
        }
        LANES
    }
}
