//! Witnesses in bulk: the probes for one rare value.
//!
//! If one heap reaches the rare value by leaving some small heap and a partner, then so does every
//! heap whose partner for that small heap has the same value. A *probe* is that set of heaps: the
//! [bitset](super::bitsets) of the partner's value, shifted. *Striking* probes out of a *stripe* of
//! heaps leaves those that are still *open*, and need a witness.

use fearless_simd::{Simd, prelude::*, u8x64, u64x8};

use super::bitsets::{Bitsets, LINE_BYTES};
use crate::base::ToUsize;

/// The vectors that a probe reads for a stripe: as many as stay in the registers of AVX2.
const PROBE_VECTORS: usize = 4;

pub(super) const PROBE_BYTES: usize = PROBE_VECTORS * LINE_BYTES;

/// The heaps in a stripe. Shifting a probe uses up its last byte.
pub(super) const STRIPE: usize = 8 * (PROBE_BYTES - 1);

/// The probes with each shift that are struck before the open heaps are counted.
const TIER: usize = 32;

/// Open heaps are left to be scanned once that takes no longer than this many pairs do, which is
/// about what another tier costs.
const PAIRS_WORTH_SCANNING: usize = 16_000;

/// Where a few probes hit nearly every heap, one more is cheaper than a scan. So at most one heap
/// is left open for this many probes.
const PROBES_PER_OPEN_HEAP: usize = 24;

/// What starting a scan counts for, in pairs.
const SCAN_START_PAIRS: usize = 512;

/// The last this many scans or so show how long the next will be.
const SCANS_AVERAGED: usize = 8;

/// When a rare value has this many probes, the values have drifted from those that they were learnt
/// on, and they are learnt afresh.
const MOST_PROBES: usize = 4096;

/// A bit for each heap of a stripe.
pub(super) type StripeBits = [u64; PROBE_BYTES / 8];

#[derive(Clone, Copy)]
pub(super) struct Probe {
    /// The partner's index.
    pub index: usize,
    /// The bit of that index's bitset which stands for the partner of a stripe's first heap, from
    /// the stripe's *offset*: a byte that lies the prover's reach before that heap.
    pub bit: usize,
}

/// Probes that are shifted alike within a byte are ored as they lie, and shifted once.
#[derive(Clone, Default)]
pub(super) struct Probes {
    /// For each shift, the byte among all bitsets at which each probe starts, oldest first.
    by_shift: [Vec<u32>; 8],
    /// How many pairs a scan for this value has lately gone through.
    scan_pairs: usize,
}

impl Probes {
    /// Keeps `probe`, and strikes it out of the stripe with this `offset`.
    #[inline(always)]
    pub fn learn<S: Simd>(
        &mut self,
        simd: S,
        probe: Probe,
        bitsets: &Bitsets,
        offset: usize,
        open: &mut StripeBits,
    ) {
        let shift = probe.bit % 8;
        if self.by_shift[shift].len() >= MOST_PROBES / 8 {
            self.by_shift = Default::default();
        }
        let start = (probe.index * bitsets.stride() + probe.bit / 8) as u32;
        self.by_shift[shift].push(start);
        strike_out(simd, &bitsets.all()[offset..], &[start], shift as u32, open);
    }

    /// Notes that a heap was scanned through this many `pairs` before a witness turned up.
    #[inline(always)]
    pub fn note_scan(&mut self, pairs: usize) {
        self.scan_pairs = (self.scan_pairs * (SCANS_AVERAGED - 1) + pairs) / SCANS_AVERAGED;
    }

    /// With no more heaps than this open in a stripe, scanning them is cheaper than more probes.
    #[inline(always)]
    pub fn few_open(&self) -> u32 {
        let affordable = PAIRS_WORTH_SCANNING / (SCAN_START_PAIRS + self.scan_pairs);
        let probes: usize = self.by_shift.iter().map(Vec::len).sum();
        affordable.min(probes / PROBES_PER_OPEN_HEAP) as u32
    }

    /// Strikes probes out of the stripe with this `offset`, until few are open.
    #[inline(always)]
    pub fn strike<S: Simd>(
        &self,
        simd: S,
        bitsets: &Bitsets,
        offset: usize,
        open: &mut StripeBits,
    ) {
        let bytes = &bitsets.all()[offset..];
        let longest = self.by_shift.iter().map(Vec::len).max().unwrap_or(0);
        let few_open = self.few_open();
        for first in (0..longest).step_by(TIER) {
            if count_open(open) <= few_open {
                return;
            }
            for (shift, starts) in (0..).zip(&self.by_shift) {
                if first < starts.len() {
                    let tier = &starts[first..starts.len().min(first + TIER)];
                    strike_out(simd, bytes, tier, shift, open);
                }
            }
        }
    }
}

#[inline(always)]
pub(super) fn count_open(open: &StripeBits) -> u32 {
    let mut count = 0;
    for word in open {
        count += word.count_ones();
    }
    count
}

/// Clears from `open` the heaps of the probes that start at `starts` in `bytes`, with this `shift`.
#[inline(always)]
fn strike_out<S: Simd>(simd: S, bytes: &[u8], starts: &[u32], shift: u32, open: &mut StripeBits) {
    let mut hits = [u8x64::splat(simd, 0); PROBE_VECTORS];
    for &start in starts {
        let start = start.to_usize();
        let probe = bytes[start..start + PROBE_BYTES].as_chunks().0;
        for (hits, line) in hits.iter_mut().zip(probe) {
            *hits |= u8x64::load_array_ref(simd, line);
        }
    }
    for (vector, open) in open.as_chunks_mut().0.iter_mut().enumerate() {
        let words: u64x8<S> = hits[vector].bitcast();
        let next_words = words.slide::<1>(hits[(vector + 1) % PROBE_VECTORS].bitcast::<u64x8<S>>());
        // Each word takes its high bits from the next. Doubling first keeps the shift below 64.
        let shifted = (words >> shift) | ((next_words + next_words) << (63 - shift));
        (u64x8::load_array_ref(simd, open) & !shifted).store_array(open);
    }
}
