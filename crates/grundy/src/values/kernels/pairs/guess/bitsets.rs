//! For each common index, a bitset of the recent heaps which have it.
//!
//! [Probes](super::probes) are these bitsets, shifted. A common value's *index* is its rank among
//! the common values, and the bitsets are made from the [pages](super::pages) of those.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u8x64};

use super::pages::{NO_INDEX, PAGE_INDICES};
use crate::base::ToUsize;

/// The bytes in the widest vector, and in a cache line.
pub(super) const LINE_BYTES: usize = 64;

/// The heaps whose bits fill a cache line.
pub(super) const LINE_HEAPS: usize = 8 * LINE_BYTES;

/// The bits of a page's bytes.
const BIT_PLANES: usize = 8;

/// The lines after the last heap's, which a probe may read and not use.
const SPARE_LINES: usize = 5;

/// The bitsets one after another, and after them a bit plane that they are made from.
///
/// They are extended from unit to unit, and start afresh when they are full. A *position* is a heap
/// plus some margin, since the bitsets may start before heap 0.
#[derive(Clone, Default)]
pub(super) struct Bitsets {
    bytes: Vec<u8>,
    /// Where the first bitset starts, on a cache line.
    start: usize,
    /// The bytes in each.
    stride: usize,
    /// How many there are. No heap has a larger index.
    count: usize,
    /// The positions whose bits are right. The first has the first bit of each bitset.
    filled: Range<usize>,
}

impl Bitsets {
    /// Empty bitsets with room for `capacity` heaps.
    pub fn new(capacity: usize) -> Self {
        Self {
            // An odd number of cache lines spreads the bitsets over the cache.
            stride: ((capacity.div_ceil(LINE_HEAPS) + SPARE_LINES) | 1) * LINE_BYTES,
            ..Self::default()
        }
    }

    /// Notes that the indices from `position` on may change.
    pub fn forget_from(&mut self, position: usize) {
        self.filled.end = self.filled.end.min(position);
    }

    /// Makes the bitsets cover `positions`, whose indices are `pages`. The first must be a multiple
    /// of [`LINE_HEAPS`]. Returns the bit that stands for it.
    #[inline(always)]
    pub fn cover<S: Simd>(&mut self, simd: S, pages: &[&[u8]], positions: Range<usize>) -> usize {
        let room = 8 * self.stride - SPARE_LINES * LINE_HEAPS;
        let mut from = self.filled.end.min(positions.end) / LINE_HEAPS * LINE_HEAPS;
        // A copy may lie differently in its cache lines.
        let goes_on = (self.filled.start..=from).contains(&positions.start)
            && positions.end <= self.filled.start + room
            && self.start == self.first_line()
            && indices_in_use(pages, from - positions.start) <= self.count;
        if !goes_on {
            from = positions.start;
            self.filled.start = from;
            self.count = self.count.max(indices_in_use(pages, 0));
            self.bytes
                .resize((self.count + 1) * self.stride + LINE_BYTES, 0);
            self.start = self.first_line();
        }
        self.filled.end = positions.end;

        let all = &mut self.bytes[self.start..];
        let (bitsets, plane) = all.split_at_mut(self.count * self.stride);
        let offset = (from - self.filled.start) / 8;
        for (page, bitsets) in pages
            .iter()
            .zip(bitsets.chunks_mut(PAGE_INDICES * self.stride))
        {
            let new_indices = &page[from - positions.start..];
            fill_from_page(
                simd,
                new_indices,
                &mut bitsets[offset..],
                plane,
                self.stride,
            );
        }
        positions.start - self.filled.start
    }

    #[inline(always)]
    fn first_line(&self) -> usize {
        self.bytes.as_ptr().addr().wrapping_neg() % LINE_BYTES
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// The bitsets one after another. Bits past the last heap may be anything.
    #[inline(always)]
    pub fn all(&self) -> &[u8] {
        &self.bytes[self.start..][..self.count * self.stride]
    }

    #[inline(always)]
    pub fn of(&self, index: usize) -> &[u8] {
        &self.all()[index * self.stride..][..self.stride]
    }

    /// How many of the last `heaps` have each index, give or take a word of them.
    #[inline(always)]
    pub fn frequencies(&self, heaps: usize) -> Vec<u32> {
        let bytes = self.filled.len().saturating_sub(heaps) / 8..self.filled.len() / 8;
        let mut frequencies = vec![0; self.count];
        for (index, frequency) in frequencies.iter_mut().enumerate() {
            for &word in self.of(index)[bytes.clone()].as_chunks().0 {
                *frequency += u64::from_le_bytes(word).count_ones();
            }
        }
        frequencies
    }
}

/// One more than the largest index in `pages` from slot `first` on.
#[inline(always)]
fn indices_in_use(pages: &[&[u8]], first: usize) -> usize {
    let mut count = 0;
    for (number, page) in pages.iter().enumerate() {
        // A slot without an index reads as negative.
        let largest = page[first..]
            .iter()
            .fold(-1, |most, &byte| most.max(byte as i8));
        if let Ok(largest) = usize::try_from(largest) {
            count = number * PAGE_INDICES + largest + 1;
        }
    }
    count
}

/// Writes the bits for `page` at the start of `bitsets`, and at each `stride` after that.
///
/// Bitset `k` is the and of the bit planes, or their complements, that spell `k`. So the bitsets
/// are made by halving: each plane, from the highest, splits every bitset so far in two.
#[inline(always)]
fn fill_from_page<S: Simd>(
    simd: S,
    page: &[u8],
    bitsets: &mut [u8],
    plane: &mut [u8],
    stride: usize,
) {
    let (blocks, rest) = page.as_chunks::<LINE_BYTES>();
    let mut last_block = [NO_INDEX; LINE_BYTES];
    last_block[..rest.len()].copy_from_slice(rest);
    let used = (8 * (blocks.len() + 1)).next_multiple_of(LINE_BYTES);
    let index_bits = bitsets
        .len()
        .div_ceil(stride)
        .next_power_of_two()
        .ilog2()
        .to_usize();
    // The first bitset starts as the heaps that are on the page at all.
    mark_lacking(simd, blocks, &last_block, BIT_PLANES - 1, bitsets);
    for bit in (0..index_bits).rev() {
        mark_lacking(simd, blocks, &last_block, bit, plane);
        let distance = stride << bit;
        for both in bitsets.chunks_mut(2 * distance) {
            // Where the second is past the last bitset, no heap of the first has the bit.
            if let Some((without_bit, with_bit)) = both.split_at_mut_checked(distance) {
                split(simd, &plane[..used], without_bit, with_bit);
            }
        }
    }
}

/// Writes to `marks` a bit for each byte of the blocks, set if the byte lacks `bit`.
#[inline(always)]
fn mark_lacking<S: Simd>(
    simd: S,
    blocks: &[[u8; LINE_BYTES]],
    last_block: &[u8; LINE_BYTES],
    bit: usize,
    marks: &mut [u8],
) {
    let words = marks.as_chunks_mut().0;
    for (word, block) in words.iter_mut().zip(blocks.iter().chain([last_block])) {
        let lacking = (u8x64::load_array_ref(simd, block) & (1u8 << bit)).simd_eq(0);
        *word = lacking.to_bitmask().to_le_bytes();
    }
}

/// Moves the heaps that are not in `lacking` from the bitset that `without_bit` starts with to the
/// one that `with_bit` starts with.
#[inline(always)]
fn split<S: Simd>(simd: S, lacking: &[u8], without_bit: &mut [u8], with_bit: &mut [u8]) {
    let without_bit = without_bit.as_chunks_mut::<LINE_BYTES>().0.iter_mut();
    let with_bit = with_bit.as_chunks_mut::<LINE_BYTES>().0;
    let lacking = lacking.as_chunks::<LINE_BYTES>().0;
    for ((without_bit, with_bit), lacking) in without_bit.zip(with_bit).zip(lacking) {
        let both = u8x64::load_array_ref(simd, without_bit);
        let lacking = u8x64::load_array_ref(simd, lacking);
        (both & lacking).store_array(without_bit);
        (both & !lacking).store_array(with_bit);
    }
}
