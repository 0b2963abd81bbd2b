//! For each common index, a row of bits that marks the recent heaps which have it.
//!
//! [Probes](super::probes) are these rows, shifted. One vector of a probe serves 512 heaps.
//!
//! A common value's *index* is its rank among the common values. A shifted row marks heaps that are
//! known to have some rare value as an option, so *striking* it out leaves those that still need
//! one.

use fearless_simd::{Simd, prelude::*, u8x64, u16x32};

use crate::base::ToUsize;

/// Heaps proved together. Their bitsets, and those of the heaps before them, should stay in the
/// second-level cache.
pub(super) const UNIT: usize = 8192;

/// The bytes in the widest vector, and in a cache line.
const LINE_BYTES: usize = 64;

/// The heaps whose bits fill a cache line.
pub(super) const LINE_HEAPS: usize = 8 * LINE_BYTES;

/// The bytes of a row that one probe works on: four of the widest vectors, which stay in registers.
pub(super) const STRIPE_BYTES: usize = 4 * LINE_BYTES;

/// The probes that share one shift. More would make it rarer, but stop later than is needed.
pub(super) const BUNDLE_PROBES: usize = 12;

/// Counting the heaps that are left costs about as much as a bundle, so it is done before one
/// bundle in this many.
const BUNDLES_PER_COUNT: usize = 3;

/// The indices that one comparison turns into bits.
const INDICES_PER_WORD: usize = 32;

/// Probes that are shifted alike within a byte, so that they are ored as they lie and shifted once.
pub(super) struct Bundle {
    /// For each probe, the byte among all rows that has the bit for a unit's first heap.
    pub bytes: [u32; BUNDLE_PROBES],
    /// Which bit of those bytes that is.
    pub bit: u32,
    /// With no more heaps than this left in a stripe, scanning them is cheaper than this bundle.
    pub break_even: u32,
}

/// The bytes in a row that starts `reach` heaps before a unit. An odd number of cache lines spreads
/// the rows over the cache.
pub(super) fn row_bytes(reach: usize) -> usize {
    let lines = (reach + UNIT) / LINE_HEAPS + 1;
    (lines | 1) * LINE_BYTES
}

/// A row for each index, and after them the bit planes that the rows are made from.
#[derive(Default)]
pub(super) struct Bitsets {
    bytes: Vec<u8>,
    /// Where the first row starts, on a cache line.
    start: usize,
    /// How many heaps before the unit each row starts.
    reach: usize,
}

impl Bitsets {
    /// Makes `count` rows, a power of two, from `indices`, which start `reach` heaps before a unit.
    ///
    /// Row `k` is the and of the bit planes, or their complements, that spell `k`. So the rows are
    /// made by halving: each plane, from the highest, splits every row so far in two.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, indices: &[u16], count: usize, reach: usize) {
        let plane_count = count.ilog2().to_usize();
        let row_len = row_bytes(reach);
        let len = (count + plane_count) * row_len;
        self.bytes.resize(len + LINE_BYTES, 0);
        self.start = self.bytes.as_ptr().addr().wrapping_neg() % LINE_BYTES;
        self.reach = reach;
        let (rows, planes) = self.bytes[self.start..][..len].split_at_mut(count * row_len);

        for (bit, plane) in planes.chunks_exact_mut(row_len).enumerate() {
            mark_having(simd, indices, 1 << bit, plane);
        }
        // The first row starts as the heaps that have an index at all.
        let too_large = !(count as u16 - 1);
        let first_row = &mut rows[..row_len];
        first_row.fill(u8::MAX);
        mark_having(simd, indices, too_large, first_row);
        for byte in first_row {
            *byte = !*byte;
        }

        for (bit, plane) in planes.chunks_exact(row_len).enumerate().rev() {
            let distance = row_len << bit;
            for rows in rows.chunks_exact_mut(2 * distance) {
                let (without_bit, with_bit) = rows.split_at_mut(distance);
                split_row(simd, plane, without_bit, with_bit);
            }
        }
    }

    /// The unit's heaps that have `index`.
    #[inline(always)]
    pub fn row(&self, index: usize) -> &[u8] {
        let row_start = self.start + index * row_bytes(self.reach);
        &self.bytes[row_start + self.reach / 8..][..UNIT / 8]
    }

    /// Clears from `open`, the unit's stripe number `stripe`, the heaps that a probe hits, until
    /// few are left.
    #[inline(always)]
    pub fn strike<S: Simd>(
        &self,
        simd: S,
        bundles: &[Bundle],
        stripe: usize,
        open: &mut [u8; STRIPE_BYTES],
    ) {
        let rows = &self.bytes[self.start + STRIPE_BYTES * stripe..];
        for (number, bundle) in bundles.iter().enumerate() {
            if number % BUNDLES_PER_COUNT == 0 && count_ones(open) <= bundle.break_even {
                return;
            }
            let hits = or_of_probes(simd, rows, bundle);
            let lines = open.as_chunks_mut::<LINE_BYTES>().0;
            for (line, open) in lines.iter_mut().enumerate() {
                // Each byte takes its low bits from itself, and its high ones from the next byte.
                let next = hits[line].slide::<1>(hits[line + 1]);
                // Doubling first keeps the shift below 8.
                let hit = (hits[line] >> bundle.bit) | ((next + next) << (7 - bundle.bit));
                (u8x64::load_array_ref(simd, open) & !hit).store_array(open);
            }
        }
    }
}

/// The or of a bundle's probes over one stripe, not yet shifted. The fifth vector holds the byte
/// after the stripe.
#[inline(always)]
fn or_of_probes<S: Simd>(simd: S, rows: &[u8], bundle: &Bundle) -> [u8x64<S>; 5] {
    let mut first = u8x64::splat(simd, 0);
    let mut second = first;
    let mut third = first;
    let mut fourth = first;
    let mut beyond = 0;
    for &byte in &bundle.bytes {
        let start = byte.to_usize();
        let probe = &rows[start..start + STRIPE_BYTES + 1];
        first |= u8x64::from_slice(simd, &probe[..LINE_BYTES]);
        second |= u8x64::from_slice(simd, &probe[LINE_BYTES..2 * LINE_BYTES]);
        third |= u8x64::from_slice(simd, &probe[2 * LINE_BYTES..3 * LINE_BYTES]);
        fourth |= u8x64::from_slice(simd, &probe[3 * LINE_BYTES..STRIPE_BYTES]);
        beyond |= probe[STRIPE_BYTES];
    }
    [first, second, third, fourth, u8x64::splat(simd, beyond)]
}

#[inline(always)]
fn count_ones(bytes: &[u8; STRIPE_BYTES]) -> u32 {
    let mut count = 0;
    for &word in bytes.as_chunks().0 {
        count += u64::from_le_bytes(word).count_ones();
    }
    count
}

/// Writes to `row` a bit for each of `indices`, set if it has any of `bits`. The last word is
/// filled up with ones, and the rest of the row is left as it is.
#[inline(always)]
fn mark_having<S: Simd>(simd: S, indices: &[u16], bits: u16, row: &mut [u8]) {
    let (blocks, rest) = indices.as_chunks::<INDICES_PER_WORD>();
    let mut last_block = [u16::MAX; INDICES_PER_WORD];
    last_block[..rest.len()].copy_from_slice(rest);
    let words = row.as_chunks_mut().0;
    for (word, block) in words.iter_mut().zip(blocks) {
        *word = word_having(simd, block, bits);
    }
    words[blocks.len()] = word_having(simd, &last_block, bits);
}

#[inline(always)]
fn word_having<S: Simd>(simd: S, indices: &[u16; INDICES_PER_WORD], bits: u16) -> [u8; 4] {
    let having = (u16x32::load_array_ref(simd, indices) & bits).simd_ne(0);
    (having.to_bitmask() as u32).to_le_bytes()
}

/// Moves the heaps that are in `plane` from the row that `without_bit` starts with to the row that
/// `with_bit` starts with.
#[inline(always)]
fn split_row<S: Simd>(simd: S, plane: &[u8], without_bit: &mut [u8], with_bit: &mut [u8]) {
    let without_bit = without_bit.as_chunks_mut::<LINE_BYTES>().0.iter_mut();
    let with_bit = with_bit.as_chunks_mut::<LINE_BYTES>().0;
    let plane = plane.as_chunks::<LINE_BYTES>().0;
    for ((without_bit, with_bit), plane) in without_bit.zip(with_bit).zip(plane) {
        let both = u8x64::load_array_ref(simd, without_bit);
        let plane = u8x64::load_array_ref(simd, plane);
        (both & !plane).store_array(without_bit);
        (both & plane).store_array(with_bit);
    }
}
