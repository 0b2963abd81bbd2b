//! The inner loop for games with many rare heaps: which of 64 pairs xor to a value that is still missing?
//!
//! Values are split into two byte planes, and into groups of consecutive values. Eight groups are watched at once,
//! one for each bit of a byte: a table lookup for each digit of the xor, anded together, is non-zero exactly for the
//! missing values of those groups.

use fearless_simd::{Level, Simd, prelude::*, u8x16, u8x64, u16x32, u64x8};

/// Pairs in one block.
pub(super) const BLOCK: usize = 64;

/// The most blocks in one call of [`Filter::sift`].
pub(super) const MOST_BLOCKS: usize = 64;

/// How values are cut into digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Digits {
    /// Seven bits and six, for processors that look up 128 bytes in one instruction.
    Wide,
    ThreeNibbles,
    FourNibbles,
}

impl Digits {
    /// The cheapest way to tell apart the values below `range`.
    pub fn for_range(range: usize, level: Level) -> Self {
        #[cfg(target_arch = "x86_64")]
        if level.as_avx512().is_some() && range <= 1 << 13 {
            return Self::Wide;
        }
        let _ = level;
        if range <= 1 << 12 {
            Self::ThreeNibbles
        } else {
            Self::FourNibbles
        }
    }

    /// The bits of a value that go in the low plane.
    #[inline(always)]
    pub fn low_bits(self) -> u32 {
        if self == Self::Wide { 7 } else { 8 }
    }

    /// A group has 2 to this power values.
    #[inline(always)]
    pub fn group_bits(self) -> u32 {
        if self == Self::Wide { 7 } else { 4 }
    }

    /// A value's low and high bytes.
    #[inline(always)]
    pub fn split(self, value: u16) -> [u8; 2] {
        [
            (value & ((1 << self.low_bits()) - 1)) as u8,
            (value >> self.low_bits()) as u8,
        ]
    }

    /// The low and high planes of 64 values.
    #[inline(always)]
    pub fn split_vectors<S: Simd>(self, first: u16x32<S>, second: u16x32<S>) -> [u8x64<S>; 2] {
        let (bits, low) = (self.low_bits(), (1 << self.low_bits()) - 1);
        [
            (first & low).narrow(second & low),
            (first >> bits).narrow(second >> bits),
        ]
    }

    /// Cycles a pair, over all the passes that a heap takes.
    pub fn cost(self) -> f64 {
        if self == Self::Wide { 0.04 } else { 0.2 }
    }
}

/// The low and high planes of the two parts of consecutive pairs, all of one length.
pub(super) struct Pairs<'a> {
    pub small: [&'a [u8]; 2],
    pub large: [&'a [u8]; 2],
}

/// The lookup tables for up to eight groups.
pub(super) struct Filter<S: Simd> {
    digits: Digits,
    tables: [u8x64<S>; 4],
}

impl<S: Simd> Filter<S> {
    /// `missing` holds 0xFF for each value not yet seen, and 0 for the rest.
    #[inline(always)]
    pub fn new(simd: S, digits: Digits, missing: &[u8], groups: &[usize; 8]) -> Self {
        let zero = u8x64::splat(simd, 0);
        let mut tables = [zero; 4];
        if digits == Digits::Wide {
            let numbers = u8x64::from_fn(simd, |k| k as u8);
            for (slot, &group) in groups.iter().enumerate() {
                let (bit, members) = (u8x64::splat(simd, 1 << slot), &missing[group << 7..][..128]);
                tables[0] |= u8x64::from_slice(simd, &members[..64]) & bit;
                tables[1] |= u8x64::from_slice(simd, &members[64..]) & bit;
                tables[2] |= numbers.simd_eq(group as u8).select(bit, zero);
            }
        } else {
            let (numbers, none) = (u8x16::from_fn(simd, |k| k as u8), u8x16::splat(simd, 0));
            let mut nibbles = [none; 4];
            for (slot, &group) in groups.iter().enumerate() {
                let bit = u8x16::splat(simd, 1 << slot);
                nibbles[0] |= u8x16::from_slice(simd, &missing[group << 4..][..16]) & bit;
                for (k, table) in nibbles[1..].iter_mut().enumerate() {
                    *table |= numbers
                        .simd_eq((group >> (4 * k)) as u8 & 15)
                        .select(bit, none);
                }
            }
            for (table, nibble) in tables.iter_mut().zip(nibbles) {
                *table = u8x64::block_splat(nibble);
            }
        }
        Self { digits, tables }
    }

    /// A bit for each of the groups that has a missing value.
    #[inline(always)]
    pub fn occupied(&self) -> u8 {
        let members = if self.digits == Digits::Wide {
            self.tables[0] | self.tables[1]
        } else {
            self.tables[0]
        };
        let word = members
            .bitcast::<u64x8<S>>()
            .as_array()
            .iter()
            .fold(0, |all, word| all | word);
        [32, 16, 8]
            .into_iter()
            .fold(word, |word, shift| word | word >> shift) as u8
    }

    /// Marks in `missing` each watched value that `pairs` give.
    #[inline(always)]
    pub fn sift(&self, simd: S, pairs: &Pairs, missing: &mut [u8], hits: &mut Hits) {
        let [t0, t1, t2, t3] = self.tables;
        // Branches on hits would be mispredicted hundreds of times a heap, so each stage only fills a list.
        let mut blocks = 0u64;
        macro_rules! scan {
            (|$low:ident, $high:ident| $lookup:expr) => {{
                let lows = pairs.small[0]
                    .as_chunks::<BLOCK>()
                    .0
                    .iter()
                    .zip(pairs.large[0].as_chunks::<BLOCK>().0);
                let highs = pairs.small[1]
                    .as_chunks::<BLOCK>()
                    .0
                    .iter()
                    .zip(pairs.large[1].as_chunks::<BLOCK>().0);
                for (lanes, (low, high)) in hits.lanes.iter_mut().zip(lows.zip(highs)).rev() {
                    let $low =
                        u8x64::load_array_ref(simd, low.0) ^ u8x64::load_array_ref(simd, low.1);
                    let $high =
                        u8x64::load_array_ref(simd, high.0) ^ u8x64::load_array_ref(simd, high.1);
                    *lanes = $lookup.simd_ne(0).to_bitmask();
                    blocks = 2 * blocks + u64::from(*lanes != 0);
                }
            }};
        }
        macro_rules! low_nibbles {
            ($low:ident) => {
                t0.swizzle_dyn_within_blocks($low & 15) & t1.swizzle_dyn_within_blocks($low >> 4)
            };
        }
        match self.digits {
            Digits::Wide => {
                scan!(|low, high| t0.concat_swizzle_dyn(t1, low) & t2.swizzle_dyn(high))
            }
            Digits::ThreeNibbles => {
                scan!(|low, high| low_nibbles!(low) & t2.swizzle_dyn_within_blocks(high))
            }
            Digits::FourNibbles => scan!(|low, high| low_nibbles!(low)
                & t2.swizzle_dyn_within_blocks(high & 15)
                & t3.swizzle_dyn_within_blocks(high >> 4)),
        }
        if blocks == 0 {
            return;
        }
        let found = if self.digits == Digits::Wide {
            hits.pack(simd, blocks, pairs)
        } else {
            hits.walk(blocks, pairs)
        };
        let first = hits.values[0];
        hits.values[found..][..RUN].fill(first);
        mark_all(
            missing,
            hits.values[..found.next_multiple_of(RUN)].as_chunks().0,
        );
    }
}

/// Values that [`mark_all`] takes at a time.
pub(super) const RUN: usize = 16;

/// Clears the flag of each value.
///
/// Some processors hold a load back until the addresses of all earlier stores are known. So each run of values is in
/// registers before the stores of the run before it.
#[inline(always)]
pub(super) fn mark_all(flags: &mut [u8], runs: &[[u16; RUN]]) {
    let load = |run: &[u16; RUN]| -> [u64; RUN / 4] {
        std::array::from_fn(|k| {
            (0..4).fold(0, |word, j| word | u64::from(run[4 * k + j]) << (16 * j))
        })
    };
    let Some(mut next) = runs.first().map(load) else {
        return;
    };
    for k in 1..=runs.len() {
        let words = std::mem::replace(&mut next, load(&runs[k.min(runs.len() - 1)]));
        for word in words {
            for shift in [0, 16, 32, 48] {
                flags[usize::from((word >> shift) as u16)] = 0;
            }
        }
    }
}

/// Room for the hits of one sifting.
pub(super) struct Hits {
    /// The pairs of each block that hit.
    lanes: [u64; MOST_BLOCKS],
    planes: [[u8; (MOST_BLOCKS + 1) * BLOCK]; 2],
    values: [u16; (MOST_BLOCKS + 1) * BLOCK],
}

impl Hits {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            lanes: [0; _],
            planes: [[0; _]; 2],
            values: [0; _],
        })
    }

    /// Lists the values of the hits in `blocks`, and returns how many. Each round takes one from every block.
    #[inline(always)]
    fn walk(&mut self, mut blocks: u64, pairs: &Pairs) -> usize {
        let mut found = 0;
        while blocks != 0 {
            let mut round = std::mem::take(&mut blocks);
            while round != 0 {
                let block = round.trailing_zeros() as usize;
                let lanes = self.lanes[block];
                let at = block * BLOCK + lanes.trailing_zeros() as usize;
                let [low, high] = [
                    pairs.small[0][at] ^ pairs.large[0][at],
                    pairs.small[1][at] ^ pairs.large[1][at],
                ];
                self.values[found] = u16::from_le_bytes([low, high]);
                self.lanes[block] = lanes & (lanes - 1);
                blocks |= u64::from(self.lanes[block] != 0) << block;
                (round, found) = (round & (round - 1), found + 1);
            }
        }
        found
    }

    /// The same, by an instruction that packs a vector's chosen bytes.
    #[inline(always)]
    fn pack<S: Simd>(&mut self, simd: S, mut blocks: u64, pairs: &Pairs) -> usize {
        let mut found = 0;
        while blocks != 0 {
            let block = blocks.trailing_zeros() as usize;
            let (at, lanes) = (block * BLOCK, self.lanes[block]);
            let mut xors = [u8x64::splat(simd, 0); 2];
            for (plane, xor) in xors.iter_mut().enumerate() {
                *xor = u8x64::from_slice(simd, &pairs.small[plane][at..at + BLOCK])
                    ^ u8x64::from_slice(simd, &pairs.large[plane][at..at + BLOCK]);
            }
            for (xor, packed) in xors.into_iter().zip(&mut self.planes) {
                xor.compress(SimdMask::from_bitmask(simd, lanes))
                    .store_slice(&mut packed[found..found + BLOCK]);
            }
            (blocks, found) = (blocks & (blocks - 1), found + lanes.count_ones() as usize);
        }
        for at in (0..found).step_by(BLOCK) {
            let low = u8x64::from_slice(simd, &self.planes[0][at..at + BLOCK]).widen();
            let high = u8x64::from_slice(simd, &self.planes[1][at..at + BLOCK]).widen();
            (low.0 | high.0 << 7).store_slice(&mut self.values[at..at + 32]);
            (low.1 | high.1 << 7).store_slice(&mut self.values[at + 32..at + 64]);
        }
        found
    }
}
