//! The kernel for games with many rare heaps, or several kinds of heap: every value is established as it is made.
//!
//! A worker takes a batch of heaps and sweeps all the pairs whose parts are known, which is nearly all of them. In its
//! turn it adds the few pairs with a part that has just been published, and takes the least missing value.

use std::ops::Range;

use fearless_simd::{Simd, dispatch, prelude::*, u16x16, u16x32};

use super::census::{Census, Mask};
use super::relay::{Log, Relay};
use super::sieve::{BLOCK, Digits, Hits};
use super::sweep::{Missing, Span, Sweep, View};
use super::{Moves, Run};

const BATCH: usize = 16;

/// A pair from the list of rare heaps costs this many pairs from the prefix, for it has to be gathered first.
const LIST_COST: f64 = 6.0;

/// How a run is laid out.
pub(super) struct Plan {
    digits: Digits,
    /// No option reaches this power of two.
    top: usize,
    /// The same, but at least 128.
    range: usize,
    /// Pairs with a small part up to this are swept for every value. Past it, a common value needs a rare heap.
    prefix: usize,
    /// Cycles a heap.
    pub cost: f64,
}

impl Plan {
    pub fn new(
        moves: &[Moves],
        census: Option<&Census>,
        len: usize,
        top: usize,
        run: &Run,
    ) -> Self {
        let range = top.max(128);
        let digits = Digits::for_range(range, run.level);
        let spans = moves.iter().map(|moves| moves.splits.len()).sum::<usize>() as f64;
        let (mut prefix, mut cost) = (run.depth, (len / 2).min(run.depth) as f64 * digits.cost());
        if let Some(census) = census {
            // The prefix must hold every pair with an unpublished part, and should witness most rare values.
            let shortest = (2 * BATCH * (run.workers + 1)).max(8 * top).min(run.depth);
            for shorter in std::iter::successors(Some(shortest), |&p| Some(p + p / 8))
                .take_while(|&p| p < len / 2)
            {
                let with =
                    (shorter as f64 + census.rare_from(shorter) as f64 * LIST_COST) * digits.cost();
                if with < cost && shorter < run.depth {
                    (prefix, cost) = (shorter.next_multiple_of(BLOCK).min(run.depth), with);
                }
            }
        }
        Self {
            digits,
            top,
            range,
            prefix,
            cost: spans * cost + (moves.len() * (500 + 3 * range)) as f64,
        }
    }
}

/// The byte planes of one kind's values.
#[derive(Clone, Default)]
pub(super) struct Planes {
    low_bits: u32,
    forward: [Vec<u8>; 2],
    reversed: [Vec<u8>; 2],
}

impl Planes {
    /// Catches up with `values`, and reverses at least the first `smalls` of them.
    fn update(&mut self, values: &[u16], smalls: usize, digits: Digits) {
        if self.low_bits != digits.low_bits() {
            *self = Self {
                low_bits: digits.low_bits(),
                ..Self::default()
            };
        }
        for (plane, (forward, reversed)) in
            self.forward.iter_mut().zip(&mut self.reversed).enumerate()
        {
            forward.truncate(values.len());
            forward.extend(
                values[forward.len()..]
                    .iter()
                    .map(|&value| digits.split(value)[plane]),
            );
            if reversed.len() < smalls.min(values.len()) + BLOCK {
                let count = (smalls + smalls / 8).min(values.len());
                *reversed = Vec::with_capacity(count + 2 * BLOCK);
                // Blocks of small heaps start at heap 1; padding puts them on cache lines.
                let padding = (reversed.as_ptr().addr() + count - 1).wrapping_neg() % BLOCK;
                reversed.resize(padding, 0);
                reversed.extend(forward[..count].iter().rev());
            }
        }
    }
}

/// Extends every column towards `run.end`, which is at most twice their length. It stops after a value with a new
/// top bit, and before one that the pairs within `run.depth` do not establish.
pub(super) fn extend(
    plan: &Plan,
    moves: &[Moves],
    columns: &mut [Vec<u16>],
    planes: &mut [Planes],
    census: Option<&Census>,
    run: &Run,
) {
    let (start, more) = (columns[0].len(), run.end - columns[0].len());
    let relay = Relay::new(start..run.end, BATCH);
    let mut logs = Vec::new();
    for (values, planes) in columns.iter_mut().zip(planes) {
        planes.update(values, (run.end / 2).min(run.depth) + 1, plan.digits);
        let Planes {
            forward: [low, high],
            reversed,
            ..
        } = planes;
        let planes = [Log::new(low, more), Log::new(high, more)];
        logs.push(Logs {
            values: Log::new(values, more),
            planes,
            reversed: [&reversed[0], &reversed[1]],
        });
    }
    let (mask, mut rare) = census
        .map(|census| (census.mask, census.rare.clone()))
        .unzip();
    let shared = Shared {
        plan,
        moves,
        relay: &relay,
        logs,
        rare: mask.zip(rare.as_mut().map(|rare| Log::new(rare, more))),
        run,
    };
    relay.run(
        run.workers,
        || dispatch!(run.level, simd => shared.work(simd)),
    );
}

struct Logs<'a> {
    values: Log<'a, u16>,
    planes: [Log<'a, u8>; 2],
    reversed: [&'a [u8]; 2],
}

struct Shared<'a> {
    plan: &'a Plan,
    moves: &'a [Moves],
    relay: &'a Relay,
    logs: Vec<Logs<'a>>,
    rare: Option<(Mask, Log<'a, usize>)>,
    run: &'a Run,
}

/// One heap of one kind, under way.
#[derive(Default)]
struct Task {
    missing: Missing,
    /// The pairs with a small part in the prefix.
    inner: Sweep,
    /// The other pairs. Only a rare value is looked for there.
    outer: Sweep,
}

impl Shared<'_> {
    #[inline(always)]
    fn work<S: Simd>(&self, simd: S) {
        let kinds = self.logs.len();
        let mut tasks: Vec<Task> = std::iter::repeat_with(Task::default)
            .take(BATCH * kinds)
            .collect();
        let (mut hits, mut views, mut listed, mut busy) =
            (Hits::new(), Vec::new(), Vec::new(), Vec::new());
        let mut fresh = vec![[0; BATCH]; kinds];
        while let Some(heaps) = self.relay.claim() {
            let known = self.look(&mut views);
            for task in &mut tasks {
                task.missing.reset(self.plan.range);
                task.inner
                    .reset(self.plan.range >> self.plan.digits.group_bits());
                task.outer
                    .reset(self.plan.range >> self.plan.digits.group_bits());
            }
            self.list_rare_pairs(simd, &mut tasks, &mut listed, views[0].values, heaps.start);
            for (heap, tasks) in heaps.clone().zip(tasks.chunks_mut(kinds)) {
                for (task, moves) in tasks.iter_mut().zip(self.moves) {
                    self.begin(simd, task, moves, &views, heap, known);
                }
            }
            // The heaps take steps in turn, so that the stretch of the planes that they are at stays in the cache.
            busy.extend((0..heaps.len() * kinds).map(|task| (task, heaps.start + task / kinds)));
            while !busy.is_empty() {
                let mut kept = 0;
                for k in 0..busy.len() {
                    let (task, heap) = busy[k];
                    busy[kept] = (task, heap);
                    kept += usize::from(self.step(simd, &mut tasks[task], &views, heap, &mut hits));
                }
                busy.truncate(kept);
            }
            if !self.relay.wait_for(heaps.start) {
                return;
            }
            self.look(&mut views);
            let mut done = heaps.start;
            for (heap, tasks) in heaps.clone().zip(tasks.chunks_mut(kinds)) {
                let (mut too_wide, mut established) = (false, true);
                for (kind, (task, moves)) in tasks.iter_mut().zip(self.moves).enumerate() {
                    let value = |kind: usize, heap: usize| match views[kind].values.get(heap) {
                        Some(&value) => value,
                        None => fresh[kind][heap - heaps.start],
                    };
                    for single in &moves.singles {
                        task.missing
                            .mark(value(single.kind, heap - single.take) ^ single.xor);
                    }
                    for split in &moves.splits {
                        let (total, [small, large]) = (heap - split.take, split.kinds);
                        for part in 1..=(total.saturating_sub(known)).min(split.last_small(heap)) {
                            task.missing
                                .mark(views[small].values[part] ^ value(large, total - part));
                        }
                    }
                    while self.step(simd, task, &views, heap, &mut hits) {}
                    let least = task.missing.least(simd);
                    too_wide |= least == self.plan.top;
                    established &=
                        self.run.depth == usize::MAX || too_wide || self.is_common(least, heap);
                    fresh[kind][heap - heaps.start] = least as u16;
                }
                done += usize::from(established);
                if too_wide || !established {
                    self.relay.stop_at(done);
                    break;
                }
            }
            self.publish(&fresh, heaps.start..done);
        }
    }

    /// Views what is published, and returns how many heaps that is.
    #[inline(always)]
    fn look<'a>(&'a self, views: &mut Vec<View<'a>>) -> usize {
        // The values of the last kind are published last.
        let known = self.logs[self.logs.len() - 1].values.read().len();
        views.clear();
        views.extend(self.logs.iter().map(|logs| View {
            values: &logs.values.read()[..known],
            planes: [logs.planes[0].read(), logs.planes[1].read()],
            reversed: logs.reversed,
        }));
        known
    }

    fn publish(&self, fresh: &[[u16; BATCH]], heaps: Range<usize>) {
        if let Some((mask, rare)) = &self.rare {
            let found = heaps
                .clone()
                .zip(fresh[0])
                .filter(|&(heap, value)| !mask.is_common(value, heap));
            found.for_each(|(heap, _)| rare.append(&[heap]));
        }
        for (logs, values) in self.logs.iter().zip(fresh) {
            for (plane, log) in logs.planes.iter().enumerate() {
                log.append(
                    &values.map(|value| self.plan.digits.split(value)[plane])[..heaps.len()],
                );
            }
            logs.values.append(&values[..heaps.len()]);
        }
        self.relay.pass(heaps.end);
    }

    #[inline(always)]
    fn is_common(&self, value: usize, heap: usize) -> bool {
        self.rare
            .as_ref()
            .is_some_and(|(mask, _)| mask.is_common(value as u16, heap))
    }

    /// Adds to a batch's sweeps the pairs with a rare part and no part in the prefix. Both parts are in `values`.
    #[inline(always)]
    fn list_rare_pairs<S: Simd>(
        &self,
        simd: S,
        tasks: &mut [Task],
        listed: &mut Vec<usize>,
        values: &[u16],
        first: usize,
    ) {
        let Some((_, rare)) = &self.rare else { return };
        let rare = rare.read();
        let rare = &rare[rare.partition_point(|&heap| heap <= self.plan.prefix)..];
        for split in &self.moves[0].splits {
            let total = first - split.take;
            let rare = &rare[..rare
                .partition_point(|&heap| heap < (total + BATCH).saturating_sub(self.plan.prefix))];
            let halves = rare.partition_point(|&heap| 2 * heap < total)
                ..rare.partition_point(|&heap| 2 * heap < total + BATCH);
            for &heap in &rare[halves.clone()] {
                for (task, total) in tasks
                    .iter_mut()
                    .zip(total..)
                    .filter(|&(_, total)| !split.unequal || 2 * heap != total)
                {
                    task.missing.mark(values[heap] ^ values[total - heap]);
                }
            }
            listed.clear();
            listed.extend(&rare[..halves.start]);
            listed.extend(&rare[halves.end..]);
            listed.resize(
                listed.len().next_multiple_of(BLOCK),
                listed.first().copied().unwrap_or(0),
            );
            for block in listed.as_chunks::<BLOCK>().0 {
                let [low, high] = [
                    transpose(simd, &block[..32], values, total),
                    transpose(simd, &block[32..], values, total),
                ];
                for (k, task) in tasks[..BATCH].iter_mut().enumerate() {
                    task.inner
                        .list(self.plan.digits.split_vectors(low[k], high[k]));
                }
            }
        }
    }

    /// Sets out the pairs of `heap` whose parts are both below `known`.
    #[inline(always)]
    fn begin<S: Simd>(
        &self,
        simd: S,
        task: &mut Task,
        moves: &Moves,
        views: &[View],
        heap: usize,
        known: usize,
    ) {
        let Plan {
            digits,
            range,
            prefix,
            ..
        } = *self.plan;
        // At first nearly every pair is a hit, and marking them all is cheaper than sifting.
        let plain = if digits == Digits::Wide {
            range / 4
        } else {
            2 * range
        } / moves.splits.len().max(1);
        for split in &moves.splits {
            let (kinds, total) = (split.kinds, heap - split.take);
            let end = split.last_small(heap).min(self.run.depth) + 1;
            let first = (total + 1).saturating_sub(known).max(1).min(end);
            let border = end.min(prefix.saturating_add(1)).max(first);
            let sifted = ((first + plain).next_multiple_of(BLOCK) + 1).min(border);
            task.missing.scatter(
                simd,
                views,
                &Span {
                    kinds,
                    total,
                    smalls: first..sifted,
                },
            );
            task.inner.add(
                simd,
                Span {
                    kinds,
                    total,
                    smalls: sifted..border,
                },
                views,
                &mut task.missing,
            );
            task.outer.add(
                simd,
                Span {
                    kinds,
                    total,
                    smalls: border..end,
                },
                views,
                &mut task.missing,
            );
        }
    }

    /// Sweeps on a little. False if no pair that was set out can give the least missing value.
    #[inline(always)]
    fn step<S: Simd>(
        &self,
        simd: S,
        task: &mut Task,
        views: &[View],
        heap: usize,
        hits: &mut Hits,
    ) -> bool {
        let (digits, least) = (self.plan.digits, task.missing.least(simd));
        let sweep = if !task.inner.settles(least, digits) {
            &mut task.inner
        } else if !task.outer.settles(least, digits)
            && !self.is_common(least, heap)
            && least < self.plan.top
        {
            &mut task.outer
        } else {
            return false;
        };
        sweep.step(simd, digits, views, &mut task.missing, hits);
        true
    }
}

/// For each of the totals of a batch, from `total` on, the options that 32 `rare` heaps give.
///
/// One rare heap's partners for the whole batch are consecutive, so they load as a row; four rounds of
/// deinterleaving turn rows into columns.
#[inline(always)]
fn transpose<S: Simd>(simd: S, rare: &[usize], values: &[u16], total: usize) -> [u16x32<S>; BATCH] {
    let mut rows = [u16x32::splat(simd, 0); BATCH];
    for (row, pair) in rows.iter_mut().zip(rare.as_chunks::<2>().0) {
        let first = u16x16::from_slice(simd, &values[total - pair[0]..][..BATCH]) ^ values[pair[0]];
        *row = first.combine(
            u16x16::from_slice(simd, &values[total - pair[1]..][..BATCH]) ^ values[pair[1]],
        );
    }
    for _ in 0..BATCH.ilog2() {
        let before = rows;
        for k in 0..BATCH / 2 {
            (rows[k], rows[BATCH / 2 + k]) = before[2 * k].deinterleave(before[2 * k + 1]);
        }
    }
    rows
}
