//! One worker's batch of heaps.
//!
//! Before its turn, the worker sweeps the pairs whose heaps are both published, which is nearly all
//! of them. The rest are *loose*: the single heaps, and the pairs with the smallest few heaps. It
//! marks those in its turn, and sweeps on if that has changed the least missing value.
//!
//! A *task* is one kind of one heap. It has a [`Watch`] on all its pairs, and where the pairs with
//! a rare heap are listed, another on those, which takes over the common values.

use std::ops::Range;

use fearless_simd::Simd;

use super::hits::Hits;
use super::missing::Missing;
use super::plan::{BATCH, SweepPlan};
use super::planes::Published;
use super::rare_pairs::{Partners, RareHeaps};
use super::round::{Leg, Order, PIECE, Pairs, Round};
use super::sampler::{Kinship, SamplePlace, Sampler};
use super::watch::Watch;
use crate::values::kernels::pairs::moves::{PairMoves, Split};

/// What a batch reads.
pub(super) struct Context<'a> {
    pub plan: &'a SweepPlan,
    /// For each kind of heap.
    pub moves: &'a [PairMoves],
    /// For each kind of heap, what was published when the batch began.
    pub published: &'a [Published<'a>],
    /// `None` if no pair is listed.
    pub rare: Option<&'a RareHeaps<'a>>,
    pub heaps: Range<usize>,
}

/// What one thread uses again for each batch.
#[derive(Clone, Default)]
pub(super) struct SweepWorker {
    /// By heap of the batch, then by kind.
    on_all: Vec<Watch>,
    /// By heap of the batch.
    on_listed: Vec<Watch>,
    /// For each split.
    partners: Vec<Partners>,
    sampler: Sampler,
    hits: Box<Hits>,
}

/// A batch that has been swept, and waits for its turn.
pub(super) struct Swept<'a> {
    context: &'a Context<'a>,
    on_all: Watches<'a>,
    on_listed: Option<Watches<'a>>,
    hits: &'a mut Hits,
}

/// A watch for each task, and its round.
struct Watches<'a> {
    plan: &'a SweepPlan,
    watches: &'a mut [Watch],
    legs: Vec<Leg<'a>>,
    /// Each task's part of `legs`.
    parts: Vec<Range<usize>>,
    order: Order,
}

impl<'a> Context<'a> {
    fn tasks(&self) -> usize {
        self.heaps.len() * self.moves.len()
    }

    /// The splits of one `kind` of heap.
    #[inline(always)]
    fn splits(&self, kind: usize) -> impl Iterator<Item = (&'a Split, Kinship)> {
        let kinships = self.plan.kinships[kind].iter().copied();
        self.moves[kind].splits.iter().zip(kinships)
    }

    /// The small heaps below this are loose, in a split of this `kinship`. Any other has a
    /// published partner at every heap of the batch. A family has the same loose pairs.
    #[inline(always)]
    fn loose_end(&self, kinship: Kinship) -> usize {
        let totals_end = self.heaps.start + BATCH - kinship.least_take;
        totals_end
            .saturating_sub(self.published[0].values.len())
            .max(BATCH)
    }

    /// The pairs of `split` from `heap` that are not loose. In a table that has dropped its middle,
    /// those past the plan's depth are gone; the team then accepts only a value that they could not
    /// have given.
    #[inline(always)]
    fn leg(&self, split: &Split, kinship: Kinship, heap: usize) -> Option<(Leg<'a>, SamplePlace)> {
        let smalls = self.loose_end(kinship)..split.last_small(heap).min(self.plan.depth) + 1;
        if smalls.is_empty() {
            return None;
        }
        let total = heap - split.take;
        let larges = total + 1 - smalls.end..total + 1 - smalls.start;
        let leg = Pairs {
            one: self.published[split.small_kind].backwards(smalls),
            other: self.published[split.large_kind].forward.slice(larges),
        };
        Some((leg, kinship.place(split, heap - self.heaps.start)))
    }
}

impl SweepWorker {
    /// Sweeps until each task has settled its least missing value, but for its loose options.
    #[inline(always)]
    pub fn sweep<'a, S: Simd>(&'a mut self, simd: S, context: &'a Context<'a>) -> Swept<'a> {
        let Context {
            plan, moves, heaps, ..
        } = context;
        let mut ceilings = vec![plan.top; context.tasks()];
        let mut on_listed = None;
        if let Some(rare) = context.rare {
            let published = &context.published[0];
            self.partners
                .resize(moves[0].splits.len(), Partners::default());
            for (partners, (split, kinship)) in self.partners.iter_mut().zip(context.splits(0)) {
                let first_total = heaps.start - split.take;
                // A later rare heap is the large one of a loose pair.
                let listed = context.loose_end(kinship)..first_total.min(published.values.len());
                partners.list(simd, rare, listed, published, first_total);
            }
            let mut watches = Watches::new(&mut self.on_listed, context);
            // A rare heap that is half of the total may be barred from pairing with itself. But
            // that gives a rare value, which this watch takes no notice of.
            for (offset, heap) in heaps.clone().enumerate() {
                let legs = self
                    .partners
                    .iter()
                    .map(|partners| (partners.leg(rare, offset), None));
                watches.start(simd, legs, &plan.in_listed[heap % 2], &mut self.sampler);
            }
            watches.sweep(simd, &ceilings, &mut self.hits);
            for (ceiling, watch) in ceilings.iter_mut().zip(watches.watches.iter_mut()) {
                *ceiling = watch.missing.least(simd);
            }
            on_listed = Some(watches);
        }

        self.sampler.start_batch();
        let mut on_all = Watches::new(&mut self.on_all, context);
        for heap in heaps.clone() {
            for kind in 0..moves.len() {
                let legs = context
                    .splits(kind)
                    .filter_map(|(split, kinship)| context.leg(split, kinship, heap));
                on_all.start(simd, legs, &plan.in_all[heap % 2], &mut self.sampler);
            }
        }
        on_all.sweep(simd, &ceilings, &mut self.hits);
        Swept {
            context,
            on_all,
            on_listed,
            hits: &mut self.hits,
        }
    }
}

impl Swept<'_> {
    /// The least value that no move gives to `heap` of `kind`. `value_of` gives any earlier heap's
    /// value, by kind and heap.
    #[inline(always)]
    pub fn finish<S: Simd>(
        &mut self,
        simd: S,
        kind: usize,
        heap: usize,
        value_of: impl Fn(usize, usize) -> u16,
    ) -> usize {
        let context = self.context;
        let task = (heap - context.heaps.start) * context.moves.len() + kind;
        let on_all = &mut self.on_all.watches[task];
        let mut on_listed = self
            .on_listed
            .as_mut()
            .map(|listed| &mut listed.watches[task]);
        let mut mark = |value: u16| {
            on_all.missing.mark(value);
            if let Some(on_listed) = &mut on_listed {
                on_listed.missing.mark(value);
            }
        };
        for single in &context.moves[kind].singles {
            mark(value_of(single.kind, heap - single.take) ^ single.xor);
        }
        for (split, kinship) in context.splits(kind) {
            let end = context.loose_end(kinship).min(split.last_small(heap) + 1);
            let smalls = &context.published[split.small_kind].values[..end];
            for (small, &value) in smalls.iter().enumerate().skip(1) {
                mark(value ^ value_of(split.large_kind, heap - split.take - small));
            }
        }
        let mut least = context.plan.top;
        for watches in self.on_listed.iter_mut().chain([&mut self.on_all]) {
            least = watches.settle(simd, task, least, self.hits);
        }
        least
    }
}

impl<'a> Watches<'a> {
    #[inline(always)]
    fn new(watches: &'a mut Vec<Watch>, context: &Context<'a>) -> Self {
        watches.resize_with(context.tasks(), Watch::default);
        Self {
            plan: context.plan,
            watches,
            legs: Vec::with_capacity(context.tasks()),
            parts: Vec::with_capacity(context.tasks()),
            order: Order::of(&[]),
        }
    }

    /// Starts the next task's watch, on the values of `wanted` that a sample of `legs` does not
    /// give.
    #[inline(always)]
    fn start<S: Simd>(
        &mut self,
        simd: S,
        legs: impl Iterator<Item = (Leg<'a>, SamplePlace)>,
        wanted: &Missing,
        sampler: &mut Sampler,
    ) {
        let watch = &mut self.watches[self.parts.len()];
        watch.reset(wanted);
        let first_leg = self.legs.len();
        let sample = self.plan.sample;
        for (leg, place) in legs {
            // A leg that is not much longer than its sample is cheaper marked than sifted.
            let is_sifted = leg.len() >= PIECE.max(2 * sample);
            let count = if is_sifted { sample } else { leg.len() };
            sampler.mark(
                simd,
                self.plan.encoding,
                (&leg, place),
                count,
                &mut watch.missing,
            );
            if is_sifted {
                self.legs.push(leg);
            }
        }
        self.parts.push(first_leg..self.legs.len());
    }

    /// Sweeps one task on a little. False if it has settled its least missing value, or that is not
    /// below `ceiling`.
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, task: usize, ceiling: usize, hits: &mut Hits) -> bool {
        let round = Round {
            legs: &self.legs[self.parts[task].clone()],
            order: self.order,
            encoding: self.plan.encoding,
        };
        self.watches[task].step(simd, &round, ceiling, hits)
    }

    /// Sweeps every task to its end. They take steps by turns, so that the pieces that they are at
    /// stay in the cache.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, ceilings: &[usize], hits: &mut Hits) {
        if self.legs.is_empty() {
            return;
        }
        self.order = Order::of(&self.legs);
        let mut busy: Vec<usize> = (0..self.parts.len()).collect();
        while !busy.is_empty() {
            let mut still_busy = 0;
            for place in 0..busy.len() {
                let task = busy[place];
                busy[still_busy] = task;
                still_busy += usize::from(self.step(simd, task, ceilings[task], hits));
            }
            busy.truncate(still_busy);
        }
    }

    /// Sweeps one task to its end. Returns its least missing value, or `ceiling` if that is lower.
    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S, task: usize, ceiling: usize, hits: &mut Hits) -> usize {
        while self.step(simd, task, ceiling, hits) {}
        self.watches[task].missing.least(simd).min(ceiling)
    }
}
