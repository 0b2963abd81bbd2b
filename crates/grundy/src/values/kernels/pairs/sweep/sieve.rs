//! The inner loop of sweeping: which of 64 pairs xor to a value that is still missing?
//!
//! Eight groups of values are watched at once, one for each bit of a byte, which is called its
//! *place*. Each digit of the xor is looked up in a table. The lowest digit's table has a place's
//! bit where that member of its group is missing, and the others have it where the digit is that of
//! its group. So the and of all the lookups is non-zero exactly for the watched missing values.

use fearless_simd::{Simd, prelude::*, u8x16, u8x64, u64x8};

use super::encoding::{BLOCK, Encoding};
use super::hits::{Hits, PairBytes};

/// One for each bit of a byte.
pub(super) const WATCHED_GROUPS: usize = 8;

const NIBBLE: u8 = 0xF;

pub(super) struct Sieve<S: Simd> {
    encoding: Encoding,
    /// With nibbles, a table for each from the lowest, repeated to fill the vector. With the wide
    /// encoding, the two halves of the low digit's table, and then the high digit's.
    tables: [u8x64<S>; 4],
}

impl<S: Simd> Sieve<S> {
    /// `flags` has all bits set for a missing value, and none for the rest.
    #[inline(always)]
    pub fn new(
        simd: S,
        encoding: Encoding,
        flags: &[u8],
        watched: &[usize; WATCHED_GROUPS],
    ) -> Self {
        let tables = match encoding {
            Encoding::Wide => wide_tables(simd, flags, watched),
            Encoding::ThreeNibbles | Encoding::FourNibbles => nibble_tables(simd, flags, watched),
        };
        Self { encoding, tables }
    }

    /// A bit for each place whose group has a missing value.
    #[inline(always)]
    pub fn places_with_missing_values(&self) -> u8 {
        let lowest_digit = match self.encoding {
            Encoding::Wide => self.tables[0] | self.tables[1],
            Encoding::ThreeNibbles | Encoding::FourNibbles => self.tables[0],
        };
        // The or of all 64 bytes: first of the words, then of the halves of what is left.
        let mut any = 0;
        for word in lowest_digit.bitcast::<u64x8<S>>().as_array() {
            any |= word;
        }
        any |= any >> 32;
        any |= any >> 16;
        any |= any >> 8;
        any as u8
    }

    /// Clears the flag of each watched value that `pairs` give.
    ///
    /// Branches on hits would be mispredicted hundreds of times a heap. So the work is in stages,
    /// each of which only fills a list: the blocks with hits, then their values, then the flags.
    #[inline(always)]
    pub fn sift(&self, simd: S, pairs: &PairBytes, flags: &mut [u8], hits: &mut Hits) {
        // Each arm gets a loop of its own, in which the encoding is a constant.
        let blocks = match self.encoding {
            Encoding::Wide => self.find_hits(simd, Encoding::Wide, pairs, hits),
            Encoding::ThreeNibbles => self.find_hits(simd, Encoding::ThreeNibbles, pairs, hits),
            Encoding::FourNibbles => self.find_hits(simd, Encoding::FourNibbles, pairs, hits),
        };
        if blocks == 0 {
            return;
        }
        let count = match self.encoding {
            Encoding::Wide => hits.list_by_packing(simd, blocks, pairs),
            Encoding::ThreeNibbles | Encoding::FourNibbles => hits.list_one_by_one(blocks, pairs),
        };
        hits.mark_listed(count, flags);
    }

    /// Notes in `hits` which pairs of each block hit, and returns a bit for each block with any.
    #[inline(always)]
    fn find_hits(&self, simd: S, encoding: Encoding, pairs: &PairBytes, hits: &mut Hits) -> u64 {
        let blocks_of = <[u8]>::as_chunks::<BLOCK>;
        let lows = blocks_of(pairs.small.low).0.iter();
        let lows = lows.zip(blocks_of(pairs.large.low).0);
        let highs = blocks_of(pairs.small.high).0.iter();
        let highs = highs.zip(blocks_of(pairs.large.high).0);
        let mut blocks = 0;
        // From the last block, so that each one's bit is shifted up to its place.
        for (lanes, (lows, highs)) in hits.lanes.iter_mut().zip(lows.zip(highs)).rev() {
            let places = self.look_up(encoding, xor(simd, lows), xor(simd, highs));
            *lanes = places.simd_ne(0).to_bitmask();
            blocks = 2 * blocks + u64::from(*lanes != 0);
        }
        blocks
    }

    /// For each of 64 values, the places that watch it if it is missing.
    #[inline(always)]
    fn look_up(&self, encoding: Encoding, low: u8x64<S>, high: u8x64<S>) -> u8x64<S> {
        let [first, second, third, fourth] = self.tables;
        match encoding {
            Encoding::Wide => first.concat_swizzle_dyn(second, low) & third.swizzle_dyn(high),
            Encoding::ThreeNibbles => {
                first.swizzle_dyn_within_blocks(low & NIBBLE)
                    & second.swizzle_dyn_within_blocks(low >> 4)
                    & third.swizzle_dyn_within_blocks(high)
            }
            Encoding::FourNibbles => {
                first.swizzle_dyn_within_blocks(low & NIBBLE)
                    & second.swizzle_dyn_within_blocks(low >> 4)
                    & third.swizzle_dyn_within_blocks(high & NIBBLE)
                    & fourth.swizzle_dyn_within_blocks(high >> 4)
            }
        }
    }
}

#[inline(always)]
fn xor<S: Simd>(simd: S, (small, large): (&[u8; BLOCK], &[u8; BLOCK])) -> u8x64<S> {
    u8x64::load_array_ref(simd, small) ^ u8x64::load_array_ref(simd, large)
}

#[inline(always)]
fn wide_tables<S: Simd>(simd: S, flags: &[u8], watched: &[usize; WATCHED_GROUPS]) -> [u8x64<S>; 4] {
    const GROUP: usize = 128;
    let none = u8x64::splat(simd, 0);
    let digits = u8x64::from_fn(simd, |digit| digit as u8);
    let mut tables = [none; 4];
    for (place, &group) in watched.iter().enumerate() {
        let bit = u8x64::splat(simd, 1 << place);
        let members = &flags[group * GROUP..][..GROUP];
        tables[0] |= u8x64::from_slice(simd, &members[..GROUP / 2]) & bit;
        tables[1] |= u8x64::from_slice(simd, &members[GROUP / 2..]) & bit;
        tables[2] |= digits.simd_eq(group as u8).select(bit, none);
    }
    tables
}

#[inline(always)]
fn nibble_tables<S: Simd>(
    simd: S,
    flags: &[u8],
    watched: &[usize; WATCHED_GROUPS],
) -> [u8x64<S>; 4] {
    const GROUP: usize = 16;
    let none = u8x16::splat(simd, 0);
    let digits = u8x16::from_fn(simd, |digit| digit as u8);
    let mut tables = [none; 4];
    for (place, &group) in watched.iter().enumerate() {
        let bit = u8x16::splat(simd, 1 << place);
        tables[0] |= u8x16::from_slice(simd, &flags[group * GROUP..][..GROUP]) & bit;
        for (nibble, table) in tables[1..].iter_mut().enumerate() {
            let digit = (group >> (4 * nibble)) as u8 & NIBBLE;
            *table |= digits.simd_eq(digit).select(bit, none);
        }
    }
    let mut repeated = [u8x64::splat(simd, 0); 4];
    for (repeated, table) in repeated.iter_mut().zip(tables) {
        *repeated = u8x64::block_splat(table);
    }
    repeated
}
