//! The values that no move seen so far gives to a heap.
//!
//! Each value has a flag, which is cleared ("marked") when a move gives it. Once every move has
//! been tried, the least value that is still missing is the heap's.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u8x64, u16x32};

use super::encoding::BLOCK;
use super::planes::Published;
use crate::base::ToUsize;

/// The flag of a missing value. With every bit set, a flag can be anded with any bit of the sieve.
const IS_MISSING: u8 = 0xFF;

/// The values in the widest vector.
const VECTOR_VALUES: usize = 32;

/// The values that [`mark_sets`] takes at a time: four registers of four.
pub(super) const MARKED_AT_ONCE: usize = 16;

/// The pairs of a small heap in `smalls` and a large one that brings them to `total`.
#[derive(Clone)]
pub(super) struct PairRange {
    pub small_kind: usize,
    pub large_kind: usize,
    pub total: usize,
    pub smalls: Range<usize>,
}

#[derive(Default)]
pub(super) struct Missing {
    /// [`IS_MISSING`] or 0, for each value. Blocks of missing values follow the last, so that every
    /// search for one ends.
    pub flags: Vec<u8>,
    /// Every value below this has been seen.
    pub seen_below: usize,
    /// Room for [`Self::mark_pairs`].
    options: Vec<u16>,
}

impl Missing {
    /// Makes every value missing. `range` is a power of two above every option.
    #[inline(always)]
    pub fn reset(&mut self, range: usize) {
        self.flags.clear();
        self.flags.resize(range + 2 * BLOCK, IS_MISSING);
        self.seen_below = 0;
    }

    #[inline(always)]
    pub fn mark(&mut self, value: u16) {
        self.flags[usize::from(value)] = 0;
    }

    /// Marks what every one of `pairs` gives.
    #[inline(always)]
    pub fn mark_pairs<S: Simd>(&mut self, simd: S, published: &[Published], pairs: &PairRange) {
        if pairs.smalls.is_empty() {
            return;
        }
        let smalls = &published[pairs.small_kind].values[pairs.smalls.clone()];
        let count = smalls.len();
        let first_large = pairs.total + 1 - pairs.smalls.end;
        let larges = &published[pairs.large_kind].values[first_large..][..count];
        if count < VECTOR_VALUES {
            for (small, large) in smalls.iter().zip(larges.iter().rev()) {
                self.mark(small ^ large);
            }
            return;
        }
        self.options
            .resize(count.next_multiple_of(VECTOR_VALUES), 0);
        let vectors = self.options.as_chunks_mut::<VECTOR_VALUES>().0;
        for (vector, options) in vectors.iter_mut().enumerate() {
            // The last vector overlaps the one before it.
            let end = count.min(VECTOR_VALUES * (vector + 1));
            let small = u16x32::from_slice(simd, &smalls[end - VECTOR_VALUES..end]);
            let large = u16x32::from_slice(simd, &larges[count - end..][..VECTOR_VALUES]);
            (small ^ large.reverse()).store_array(options);
        }
        mark_sets(&mut self.flags, self.options.as_chunks().0);
    }

    /// The first missing value from `value` on, which must be at most the range.
    #[inline(always)]
    pub fn next<S: Simd>(&self, simd: S, mut value: usize) -> usize {
        loop {
            let flags = u8x64::from_slice(simd, &self.flags[value..][..BLOCK]);
            let missing = flags.simd_ne(0).to_bitmask();
            if missing != 0 {
                return value + missing.trailing_zeros().to_usize();
            }
            value += BLOCK;
        }
    }

    /// The least missing value.
    #[inline(always)]
    pub fn least<S: Simd>(&mut self, simd: S) -> usize {
        self.seen_below = self.next(simd, self.seen_below);
        self.seen_below
    }
}

/// Clears the flag of each value in `sets`.
///
/// Some processors hold a load back until the addresses of all earlier stores are known. So each
/// set of values is loaded into registers before the stores of the set before it.
#[inline(always)]
pub(super) fn mark_sets(flags: &mut [u8], sets: &[[u16; MARKED_AT_ONCE]]) {
    let Some(first) = sets.first() else {
        return;
    };
    let mut next = into_registers(first);
    for following in 1..=sets.len() {
        let current = next;
        next = into_registers(&sets[following.min(sets.len() - 1)]);
        for register in current {
            for shift in [0, 16, 32, 48] {
                flags[usize::from((register >> shift) as u16)] = 0;
            }
        }
    }
}

/// Four values to a word. Their order does not matter.
#[inline(always)]
fn into_registers(values: &[u16; MARKED_AT_ONCE]) -> [u64; MARKED_AT_ONCE / 4] {
    bytemuck::cast(*values)
}
