//! From the pairs that the sieve lets through to the values that they give.
//!
//! The sieve tests a *block* of 64 pairs at once, and leaves a bit for each *hit*: a pair that
//! gives a value which was still missing. Here those bits become a list of values, whose flags are
//! then cleared. A value is stored as a low byte and a high byte, so a pair's value is the xor of
//! each.

use fearless_simd::{Simd, prelude::*, u8x64};

use super::encoding::{BLOCK, Encoding, Planes};
use super::missing::{MARKED_AT_ONCE, mark_sets};
use crate::base::ToUsize;

/// The most blocks that are sifted at once. A word has a bit for each.
pub(super) const MOST_BLOCKS: usize = 64;

/// Every pair may hit, and whole vectors are written past the last hit.
const MOST_HITS: usize = (MOST_BLOCKS + 1) * BLOCK;

/// The bytes of the two heaps of some pairs, in whole blocks. All four slices have one length.
pub(super) struct PairBytes<'a> {
    pub small: Planes<&'a [u8]>,
    pub large: Planes<&'a [u8]>,
}

/// Room for the hits of one sifting.
pub(super) struct Hits {
    /// For each block, a bit for each pair that hit.
    pub lanes: [u64; MOST_BLOCKS],
    packed: Planes<[u8; MOST_HITS]>,
    values: [u16; MOST_HITS],
}

impl Hits {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            lanes: [0; _],
            packed: Planes {
                low: [0; _],
                high: [0; _],
            },
            values: [0; _],
        })
    }

    /// Lists the values of the hits in `blocks`, whose bytes hold nibbles, and returns how many.
    ///
    /// Each pass takes one hit from every block that has any left. That way no branch depends on
    /// how many hits a single block has.
    #[inline(always)]
    pub fn list_one_by_one(&mut self, mut blocks: u64, pairs: &PairBytes) -> usize {
        // With one length, the four slices share one bounds check.
        let len = pairs.small.low.len();
        let small_low = &pairs.small.low[..len];
        let small_high = &pairs.small.high[..len];
        let large_low = &pairs.large.low[..len];
        let large_high = &pairs.large.high[..len];
        let mut count = 0;
        while blocks != 0 {
            let mut this_pass = std::mem::take(&mut blocks);
            while this_pass != 0 {
                let block = this_pass.trailing_zeros().to_usize();
                this_pass &= this_pass - 1;
                let lanes = self.lanes[block];
                let pair = block * BLOCK + lanes.trailing_zeros().to_usize();
                let low = small_low[pair] ^ large_low[pair];
                let high = small_high[pair] ^ large_high[pair];
                self.values[count] = u16::from_le_bytes([low, high]);
                count += 1;
                self.lanes[block] = lanes & (lanes - 1);
                blocks |= u64::from(self.lanes[block] != 0) << block;
            }
        }
        count
    }

    /// The same for the wide encoding, by an instruction that packs a vector's chosen bytes.
    #[inline(always)]
    pub fn list_by_packing<S: Simd>(
        &mut self,
        simd: S,
        mut blocks: u64,
        pairs: &PairBytes,
    ) -> usize {
        let mut count = 0;
        while blocks != 0 {
            let block = blocks.trailing_zeros().to_usize();
            blocks &= blocks - 1;
            let lanes = self.lanes[block];
            let low = load(simd, pairs.small.low, block) ^ load(simd, pairs.large.low, block);
            let high = load(simd, pairs.small.high, block) ^ load(simd, pairs.large.high, block);
            let chosen = SimdMask::from_bitmask(simd, lanes);
            low.compress(chosen)
                .store_slice(&mut self.packed.low[count..count + BLOCK]);
            high.compress(chosen)
                .store_slice(&mut self.packed.high[count..count + BLOCK]);
            count += lanes.count_ones().to_usize();
        }
        let low_bits = Encoding::Wide.low_bits();
        for block in 0..count.div_ceil(BLOCK) {
            let (first_lows, second_lows) = load(simd, &self.packed.low, block).widen();
            let (first_highs, second_highs) = load(simd, &self.packed.high, block).widen();
            let values = &mut self.values[block * BLOCK..][..BLOCK];
            let (first, second) = values.split_at_mut(BLOCK / 2);
            (first_lows | (first_highs << low_bits)).store_slice(first);
            (second_lows | (second_highs << low_bits)).store_slice(second);
        }
        count
    }

    /// Clears the flags of the `count` values just listed, of which there is at least one.
    #[inline(always)]
    pub fn mark_listed(&mut self, count: usize, flags: &mut [u8]) {
        // The last set is filled up with repeats, which do no harm.
        let first = self.values[0];
        self.values[count..][..MARKED_AT_ONCE].fill(first);
        let values = &self.values[..count.next_multiple_of(MARKED_AT_ONCE)];
        mark_sets(flags, values.as_chunks().0);
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8], block: usize) -> u8x64<S> {
    let start = block * BLOCK;
    u8x64::from_slice(simd, &bytes[start..start + BLOCK])
}
