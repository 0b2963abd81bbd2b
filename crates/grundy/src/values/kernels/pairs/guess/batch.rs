//! One worker's batch of guesses.
//!
//! Before its turn, the worker gathers the options whose other heap is already published, a *block*
//! of 128 heaps at a time. In its turn it adds those from heaps published since, or guessed in this
//! batch, and settles each *step* of 32.
//!
//! A *guess* is the least common value that is no option, held as its *index* among the common
//! values. Options come from *sources*, one for each rare heap. Splits that take similar numbers of
//! tokens *share* their sources, and see the same options a few heaps *late*. So the blocks start
//! that many heaps before the batch.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u8x32, u16x32};

use super::pages::{NO_INDEX, PAGE_INDICES};
use super::plan::GuessPlan;
use super::settle::{NearOptions, StepWords};
use super::sources::{BLOCK, Gathering, OptionPlanes, ROW_INDICES, STEP, Sources};

/// The nearest source that is gathered for a whole block. That happens when the first step reaches
/// into the block, and may read nothing from that step on.
const NEAREST_IN_BLOCK: usize = BLOCK + STEP;

/// How far before the published end a source may read, if it is gathered in the turn: as far as it
/// looks back, from the late splits' first lane.
pub(super) const RECENT_MARGIN: usize = NEAREST_IN_BLOCK + STEP;

/// Its buffers are used again for each batch. Positions are slots of the published pages.
#[derive(Clone, Default)]
pub(super) struct Batch {
    /// What the shared sources give to the blocks.
    shared: OptionPlanes,
    /// How many slots had been published when the batch was prepared.
    prepared_with: usize,
    /// A private copy of the pages' last slots, continued with the batch's own guesses.
    recent: Vec<Vec<u8>>,
    /// The options of the step in hand.
    options: OptionPlanes,
    words: Vec<StepWords>,
}

impl Batch {
    /// Gathers for `slots` the shared sources that read nothing past `published`.
    #[inline(always)]
    pub fn prepare<S: Simd>(
        &mut self,
        simd: S,
        plan: &GuessPlan,
        published: &[&[u8]],
        slots: Range<usize>,
    ) {
        self.prepared_with = published[0].len();
        let first_block = slots.start - plan.last_lag();
        // The last step may reach into one more block.
        let lanes = (slots.end - first_block).next_multiple_of(BLOCK) + BLOCK;
        self.shared.reset(plan.rows, lanes);
        for slot in (first_block..slots.end).step_by(BLOCK) {
            let at = Gathering {
                pages: published,
                slot,
                lane: slot - first_block,
                rows: 0..plan.rows,
            };
            let backs = self.least_published_back(slot)..usize::MAX;
            plan.shared.gather_block(simd, backs, at, &mut self.shared);
        }
    }

    /// The nearest source that could be gathered before the turn, for the block at `slot`.
    #[inline(always)]
    fn least_published_back(&self, slot: usize) -> usize {
        NEAREST_IN_BLOCK.max((slot + BLOCK).saturating_sub(self.prepared_with))
    }

    /// The slot at which `recent` starts.
    #[inline(always)]
    fn first_recent(&self) -> usize {
        self.prepared_with - RECENT_MARGIN
    }

    /// Guesses `slots`, now that `published` reaches them. Returns where that ended, which is
    /// before any guess that is past the plan's indices.
    #[inline(always)]
    pub fn finish<S: Simd>(
        &mut self,
        simd: S,
        plan: &GuessPlan,
        near: &NearOptions,
        published: &[&[u8]],
        slots: Range<usize>,
    ) -> usize {
        let first_recent = self.first_recent();
        self.recent.resize(published.len(), Vec::new());
        for (recent, page) in self.recent.iter_mut().zip(published) {
            recent.clear();
            recent.extend_from_slice(&page[first_recent..]);
            recent.resize(slots.end + BLOCK - first_recent, NO_INDEX);
        }
        let all_rows = plan.index_count / ROW_INDICES;
        self.options.reset(all_rows, STEP);

        let first_block = slots.start - plan.last_lag();
        let mut next_block = first_block;
        if first_block < slots.start {
            self.complete_step(simd, plan, first_block, 0);
        }
        for slot in slots.clone().step_by(STEP) {
            let step = slot..slots.end.min(slot + STEP);
            while next_block < step.end {
                self.complete_block(simd, plan, next_block, next_block - first_block);
                next_block += BLOCK;
            }
            self.complete_step(simd, plan, slot, slot - first_block);
            self.take_shared_options(simd, plan, slot - first_block);
            let end = self.guess_step(simd, plan, near, published, step.clone());
            if end < step.end {
                return end;
            }
        }
        slots.end
    }

    /// Guesses the slots of a `step` whose shared options are in hand, with as many rows as that
    /// takes. Returns where it ended.
    #[inline(always)]
    fn guess_step<S: Simd>(
        &mut self,
        simd: S,
        plan: &GuessPlan,
        near: &NearOptions,
        published: &[&[u8]],
        step: Range<usize>,
    ) -> usize {
        let mut guesses = [0; STEP];
        let mut new_rows = 0..plan.rows;
        loop {
            let rows = new_rows.end;
            self.gather_step(simd, &plan.own, published, step.start, new_rows);
            for &(heaps_ahead, index) in &plan.from_rare_singles {
                let slot = plan.first_slot + heaps_ahead;
                if step.contains(&slot) {
                    self.options.add(index, slot - step.start);
                }
            }
            let settled = near.settle(simd, &self.options, rows, &mut self.words, &mut guesses);
            if settled >= step.len() || rows * ROW_INDICES == plan.index_count {
                self.write(simd, &guesses, step.start);
                return step.start + settled;
            }
            self.start_row(simd, plan, published, step.start, rows);
            new_rows = rows..rows + 1;
        }
    }

    /// Writes the `guesses` of the step at `slot` to the recent pages.
    #[inline(always)]
    fn write<S: Simd>(&mut self, simd: S, guesses: &[u16; STEP], slot: usize) {
        let offset = slot - self.first_recent();
        let indices = u16x32::load_array_ref(simd, guesses);
        for (number, page) in self.recent.iter_mut().enumerate() {
            let page_start = (number * PAGE_INDICES) as u16;
            // Any byte from 128 up stands for no index.
            let (first, second) = (indices ^ page_start).min(u16::from(NO_INDEX)).split();
            let bytes: u8x32<S> = first.narrow(second);
            bytes.store_slice(&mut page[offset..][..STEP]);
        }
    }

    /// Each page's bytes for `slots`, which have been guessed.
    #[inline(always)]
    pub fn guesses(&self, slots: Range<usize>) -> impl Iterator<Item = &[u8]> {
        let offset = slots.start - self.first_recent();
        let pages = self.recent.iter();
        pages.map(move |page| &page[offset..][..slots.len()])
    }

    /// Gathers the shared sources that had to wait for the turn, for the block at `slot`.
    #[inline(always)]
    fn complete_block<S: Simd>(&mut self, simd: S, plan: &GuessPlan, slot: usize, lane: usize) {
        let at = Gathering {
            pages: &self.recent,
            slot: slot - self.first_recent(),
            lane,
            rows: 0..plan.rows,
        };
        let backs = NEAREST_IN_BLOCK..self.least_published_back(slot);
        plan.shared.gather_block(simd, backs, at, &mut self.shared);
    }

    /// The same for the step at `slot`, and the sources that are too near for a block.
    #[inline(always)]
    fn complete_step<S: Simd>(&mut self, simd: S, plan: &GuessPlan, slot: usize, lane: usize) {
        let at = Gathering {
            pages: &self.recent,
            slot: slot - self.first_recent(),
            lane,
            rows: 0..plan.rows,
        };
        plan.shared
            .gather_step(simd, 0..NEAREST_IN_BLOCK, at, &mut self.shared);
    }

    /// Starts a step's options with what the shared sources give at `lane`, and just before it.
    #[inline(always)]
    fn take_shared_options<S: Simd>(&mut self, simd: S, plan: &GuessPlan, lane: usize) {
        for plane in 0..2 * plan.rows {
            let mut options = u8x32::splat(simd, 0);
            for lag in &plan.lags {
                options |= self.shared.load::<S, u8x32<S>>(simd, plane, lane - lag);
            }
            self.options.store(plane, 0, options);
        }
    }

    /// The same for a `row` past those that the plan gathers for every heap.
    #[inline(always)]
    fn start_row<S: Simd>(
        &mut self,
        simd: S,
        plan: &GuessPlan,
        published: &[&[u8]],
        slot: usize,
        row: usize,
    ) {
        for plane in [2 * row, 2 * row + 1] {
            self.options.store(plane, 0, u8x32::splat(simd, 0));
        }
        for lag in &plan.lags {
            self.gather_step(simd, &plan.shared, published, slot - lag, row..row + 1);
        }
    }

    /// Adds to the step's options what `sources` give from `slot` on.
    #[inline(always)]
    fn gather_step<S: Simd>(
        &mut self,
        simd: S,
        sources: &Sources,
        published: &[&[u8]],
        slot: usize,
        rows: Range<usize>,
    ) {
        let offset = slot - self.first_recent();
        let in_recent = Gathering {
            pages: &self.recent,
            slot: offset,
            lane: 0,
            rows: rows.clone(),
        };
        let in_published = Gathering {
            pages: published,
            slot,
            lane: 0,
            rows,
        };
        let options = &mut self.options;
        sources.gather_step(simd, 0..offset, in_recent, options);
        sources.gather_step(simd, offset..usize::MAX, in_published, options);
    }
}
