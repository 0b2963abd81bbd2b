//! Proves guesses: every rare value below a heap's guess needs a move that reaches it, its witness.
//!
//! [`probes`] settle nearly all heaps in bulk. The few left over are scanned one by one.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::{Simd, prelude::*, u16x32};

use super::census::Mask;
use super::probes::{self, Bitsets, Group, STRIPE, UNIT};
use super::{Moves, Run};

/// The bounds on how many small heaps serve in the bitset stage.
const REACH: Range<usize> = 512..1 << 14;

/// What one run leaves for the next.
#[derive(Clone, Default)]
pub(super) struct Memory {
    /// For each rare index, the probes that are likeliest to hit, best first.
    probes: Arc<Vec<Vec<Group>>>,
    made_for: Option<Mask>,
    reach: usize,
    /// Whether so much was left over that more small heaps should serve.
    too_short: bool,
    /// Heaps to prove before the probes are chosen afresh.
    credit: usize,
}

pub(super) struct Prover<'a> {
    moves: &'a Moves,
    mask: Mask,
    memory: Memory,
    /// The largest small part that a scan may use.
    depth: usize,
    /// Pairs scanned for leftovers, counting the cost of starting a scan.
    scanned: AtomicUsize,
}

impl<'a> Prover<'a> {
    pub fn new(
        moves: &'a Moves,
        mask: Mask,
        values: &[u16],
        frequency: &[u32],
        last: &Memory,
        run: &Run,
    ) -> Self {
        // A witness is one pair in about `frequency.len()`, so the reach starts at what should give each heap several.
        let reach = (last.reach << u32::from(last.too_short))
            .max(16 * frequency.len())
            .clamp(REACH.start, REACH.end);
        let usable =
            last.made_for == Some(mask) && last.probes.len() == frequency.len() && last.credit > 0;
        let memory = if usable && reach == last.reach {
            last.clone()
        } else {
            // Parts below half of every heap in the run are never the equal halves that `!` rules out.
            let small = &values[..reach
                .min(run.depth)
                .min((values.len() - moves.max_take) / 2)];
            let probes = Arc::new(probes::choose(
                moves,
                mask,
                small,
                frequency,
                padded(reach, moves),
            ));
            Memory {
                probes,
                made_for: Some(mask),
                reach,
                too_short: false,
                credit: values.len(),
            }
        };
        Self {
            moves,
            mask,
            memory,
            depth: run.depth,
            scanned: AtomicUsize::new(0),
        }
    }

    /// How many heaps before a unit its proof reads from the indices. A multiple of 512.
    pub fn reach(&self) -> usize {
        padded(self.memory.reach, self.moves)
    }

    pub fn finish(self, heaps: usize) -> Memory {
        // Doubling the reach costs a cycle for each added heap and unit; a scan does about 16 pairs a cycle.
        let too_short =
            self.scanned.into_inner() / 16 > 2 * self.memory.reach * heaps.div_ceil(UNIT);
        Memory {
            too_short,
            credit: self.memory.credit.saturating_sub(heaps),
            ..self.memory
        }
    }

    /// The first of `heaps` that lacks a witness. `indices` ends with those of `heaps`.
    #[inline(always)]
    pub fn prove<S: Simd>(
        &self,
        simd: S,
        bitsets: &mut Bitsets,
        values: &[u16],
        indices: &[u16],
        heaps: Range<usize>,
    ) -> Option<usize> {
        let (mask, reach, count) = (self.mask, self.reach(), self.memory.probes.len());
        bitsets.fill(
            simd,
            &indices[indices.len() - heaps.len() - reach..],
            count,
            reach,
        );
        // The heaps whose guess is above the rare value in hand.
        let mut open = [0; UNIT / 8];
        open[..heaps.len() / 8].fill(!0);
        open.get_mut(heaps.len() / 8)
            .into_iter()
            .for_each(|byte| *byte = (1 << (heaps.len() % 8)) - 1);
        let (mut failed, mut scanned) = (None::<usize>, 0);
        // The first common index, at even and at odd places, that is above the rare value in hand.
        let mut above = [0; 2];
        for (rare, probes) in self.memory.probes.iter().enumerate() {
            for (parity, next) in above.iter_mut().enumerate() {
                let heap = heaps.start + parity;
                while *next < count
                    && mask.value(*next as u16, heap, true) < mask.value(rare as u16, heap, false)
                {
                    open.iter_mut()
                        .zip(bitsets.row(*next))
                        .for_each(|(open, below)| *open &= !(below & 0x55 << parity));
                    *next += 1;
                }
            }
            if open.iter().fold(0, |any, word| any | word) == 0 {
                break;
            }
            for (stripe, mut left) in open.as_chunks::<STRIPE>().0.iter().copied().enumerate() {
                bitsets.strike(simd, probes, stripe, &mut left);
                for (word, &bytes) in left.as_chunks().0.iter().enumerate() {
                    let mut bits = u64::from_le_bytes(bytes);
                    while bits != 0 {
                        let heap = heaps.start
                            + 8 * STRIPE * stripe
                            + 64 * word
                            + bits.trailing_zeros() as usize;
                        bits &= bits - 1;
                        let target = mask.value(rare as u16, heap, false);
                        if failed.is_none_or(|first| heap < first)
                            && !self.has_witness(simd, values, heap, target, &mut scanned)
                        {
                            failed = Some(heap);
                        }
                    }
                }
            }
        }
        self.scanned.fetch_add(scanned, Ordering::Relaxed);
        failed
    }

    /// Whether any move within the depth takes `heap` to `target`.
    #[inline(always)]
    fn has_witness<S: Simd>(
        &self,
        simd: S,
        values: &[u16],
        heap: usize,
        target: u16,
        scanned: &mut usize,
    ) -> bool {
        const CHUNK: usize = 256;
        *scanned += 4 * CHUNK;
        if self
            .moves
            .singles
            .iter()
            .any(|single| values[heap - single.take] ^ single.xor == target)
        {
            return true;
        }
        // The probes have tried the likeliest of the first small heaps, so those come late in the scan, after a stretch
        // that is still in the cache.
        let (tried, deepest) = (self.memory.reach, (heap / 2).min(self.depth));
        let wanted = u16x32::splat(simd, target);
        for stretch in [tried..3 * tried, 0..tried, 3 * tried..usize::MAX] {
            for split in &self.moves.splits {
                let (total, last) = (
                    heap - split.take,
                    split.last_small(heap).min(deepest).min(stretch.end),
                );
                let Some(len) = last.checked_sub(stretch.start).filter(|&len| len > 0) else {
                    continue;
                };
                let (small_chunks, small_rest) =
                    values[stretch.start + 1..=last].as_chunks::<CHUNK>();
                let (large_rest, large_chunks) =
                    values[total - last..][..len].as_rchunks::<CHUNK>();
                for (done, (small, large)) in small_chunks
                    .iter()
                    .zip(large_chunks.iter().rev())
                    .enumerate()
                {
                    let mut least = u16x32::splat(simd, 1);
                    for (a, b) in small
                        .as_chunks()
                        .0
                        .iter()
                        .zip(large.as_chunks().0.iter().rev())
                    {
                        least = least.min(
                            u16x32::load_array_ref(simd, a)
                                ^ u16x32::load_array_ref(simd, b).reverse()
                                ^ wanted,
                        );
                    }
                    if least.simd_eq(0).any_true() {
                        *scanned += REACH.end.min(done * CHUNK);
                        return true;
                    }
                }
                if small_rest
                    .iter()
                    .zip(large_rest.iter().rev())
                    .any(|(a, b)| a ^ b == target)
                {
                    return true;
                }
                *scanned += REACH.end.min(len);
            }
        }
        false
    }
}

fn padded(reach: usize, moves: &Moves) -> usize {
    (reach + moves.max_take).next_multiple_of(512)
}
