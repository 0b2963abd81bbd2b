//! The search for the value of one heap of one kind: the least value that none of its options has.
//!
//! Every value starts as *missing*, and is *marked* when a move is seen to give it. The heap's
//! pairs are taken in order of their small heap, in three ways:
//!
//! ```text
//! small heap:  1 ......... | ................ border | ................ depth or half
//!              all marked  | the inner round         | the outer round
//! ```
//!
//! A *round* is pairs that are not all marked, but passed through the sieve, which picks out those
//! that give one of the lowest missing values. The value is known once the rounds show that no pair
//! gives the least missing one. Past the *border* nearly every heap is common, so the outer round
//! can give only rare values. Its few pairs that hold a rare heap are put in the inner round too.
//!
//! Pairs with a heap that another thread has not yet *published* are marked later, in the turn.

use fearless_simd::Simd;

use super::encoding::{BLOCK, Encoding};
use super::hits::Hits;
use super::missing::{Missing, PairRange};
use super::plan::SweepPlan;
use super::planes::Published;
use super::round::Round;
use crate::values::kernels::pairs::mask::Mask;
use crate::values::kernels::pairs::moves::PairMoves;

/// What a task reads.
pub(super) struct Context<'a> {
    pub plan: &'a SweepPlan,
    /// For each kind of heap.
    pub published: &'a [Published<'a>],
    /// `None` if values are not told apart, and so none counts as common.
    pub mask: Option<Mask>,
}

impl Context<'_> {
    #[inline(always)]
    pub fn is_common(&self, value: usize, heap: usize) -> bool {
        self.mask
            .is_some_and(|mask| mask.is_common(value as u16, heap))
    }

    /// How many of a heap's pairs are marked without the sieve. At first nearly every pair gives a
    /// missing value, and marking them all is cheaper than sifting. That lasts in proportion to the
    /// range of possible values. With the wide encoding the sieve watches eight times as many
    /// values at once, so it pays that much sooner.
    #[inline(always)]
    fn unsifted_pairs(&self) -> usize {
        match self.plan.encoding {
            Encoding::Wide => self.plan.range / 4,
            Encoding::ThreeNibbles | Encoding::FourNibbles => 2 * self.plan.range,
        }
    }
}

#[derive(Default)]
pub(super) struct Task {
    pub heap: usize,
    pub missing: Missing,
    /// The pairs with a small heap up to the plan's border. [`super::rare_pairs`] adds those past
    /// it that hold a rare value.
    pub inner: Round,
    /// The pairs past the border. Only a rare value is looked for there.
    outer: Round,
}

impl Task {
    #[inline(always)]
    pub fn reset(&mut self, heap: usize, plan: &SweepPlan) {
        let groups = plan.range >> plan.encoding.group_bits();
        self.heap = heap;
        self.missing.reset(plan.range);
        self.inner.reset(groups);
        self.outer.reset(groups);
    }

    /// Marks, or puts in a round, the pairs whose heaps are both published. In a table that has
    /// dropped its middle, those past the plan's depth are gone; the team then accepts only a value
    /// that they could not have given.
    #[inline(always)]
    pub fn set_out_pairs<S: Simd>(&mut self, simd: S, context: &Context, moves: &PairMoves) {
        let published = context.published;
        let published_len = published[0].values.len();
        let unsifted = context.unsifted_pairs() / moves.splits.len().max(1);
        for split in &moves.splits {
            let total = self.heap - split.take;
            let end = split.last_small(self.heap).min(context.plan.depth) + 1;
            // A smaller heap than this has a partner that is not published yet.
            let first = (total + 1).saturating_sub(published_len).max(1).min(end);
            let outer_start = end.min(context.plan.border.saturating_add(1)).max(first);
            // The sieve takes blocks of pairs, which start on a cache line one past a multiple of
            // their size.
            let inner_start = ((first + unsifted).next_multiple_of(BLOCK) + 1).min(outer_start);
            let pairs = |smalls| PairRange {
                small_kind: split.small_kind,
                large_kind: split.large_kind,
                total,
                smalls,
            };
            let missing = &mut self.missing;
            missing.mark_pairs(simd, published, &pairs(first..inner_start));
            self.inner
                .add(simd, pairs(inner_start..outer_start), published, missing);
            self.outer
                .add(simd, pairs(outer_start..end), published, missing);
        }
    }

    /// Marks the options that were not set out: the single heaps, and the pairs whose large heap is
    /// `set_out_below` or later. `value_of` gives any earlier heap's value, by kind and heap.
    #[inline(always)]
    pub fn mark_newer_options(
        &mut self,
        moves: &PairMoves,
        published: &[Published],
        set_out_below: usize,
        value_of: impl Fn(usize, usize) -> u16,
    ) {
        let heap = self.heap;
        for single in &moves.singles {
            let value = value_of(single.kind, heap - single.take);
            self.missing.mark(value ^ single.xor);
        }
        for split in &moves.splits {
            let total = heap - split.take;
            let last_small = total.saturating_sub(set_out_below);
            for small in 1..=last_small.min(split.last_small(heap)) {
                let small_value = published[split.small_kind].values[small];
                let large_value = value_of(split.large_kind, total - small);
                self.missing.mark(small_value ^ large_value);
            }
        }
    }

    /// Sweeps on a little. False if no pair that was set out can give the least missing value.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, context: &Context, hits: &mut Hits) -> bool {
        let encoding = context.plan.encoding;
        let least = self.missing.least(simd);
        // Two common values never xor to a common one, and no two values reach the plan's top.
        let is_in_outer_reach = || !context.is_common(least, self.heap) && least < context.plan.top;
        let round = if self.inner.may_give(least, encoding) {
            &mut self.inner
        } else if self.outer.may_give(least, encoding) && is_in_outer_reach() {
            &mut self.outer
        } else {
            return false;
        };
        round.step(simd, encoding, context.published, &mut self.missing, hits);
        true
    }
}
