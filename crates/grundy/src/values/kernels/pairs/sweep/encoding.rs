//! How values are cut into bytes, digits and groups for the sieve.
//!
//! A value is held as a low byte and a high byte. Each digit of those is looked up in a table of
//! its own, so a digit can be no wider than the processor's lookups. A *group* is the values that
//! differ only in their lowest digit.

use fearless_simd::{Simd, prelude::*, u8x64, u16x32};

/// The pairs in one block: the bytes in the widest vector.
pub(super) const BLOCK: usize = 64;

/// Cycles for one pair, over all the rounds that a heap takes, with groups of 128.
const WIDE_PAIR_CYCLES: f64 = 0.04;

/// The same with groups of 16, which take narrower vectors and more rounds.
const NIBBLE_PAIR_CYCLES: f64 = 0.2;

/// Something for the low bytes of values, and the same for their high bytes.
#[derive(Clone, Copy, Default)]
pub(super) struct Planes<T> {
    pub low: T,
    pub high: T,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Encoding {
    /// Seven bits and six, for processors that look up 128 bytes in one instruction.
    Wide,
    ThreeNibbles,
    FourNibbles,
}

impl Encoding {
    /// The cheapest way to tell apart the values below `range`.
    pub fn for_range(range: usize, wide_lookups: bool) -> Self {
        if wide_lookups && range <= 1 << (7 + 6) {
            Self::Wide
        } else if range <= 1 << (3 * 4) {
            Self::ThreeNibbles
        } else {
            Self::FourNibbles
        }
    }

    /// The bits of a value that go in the low byte.
    #[inline(always)]
    pub fn low_bits(self) -> u32 {
        match self {
            Self::Wide => 7,
            Self::ThreeNibbles | Self::FourNibbles => 8,
        }
    }

    /// A group has 2 to this power values.
    #[inline(always)]
    pub fn group_bits(self) -> u32 {
        match self {
            Self::Wide => 7,
            Self::ThreeNibbles | Self::FourNibbles => 4,
        }
    }

    pub fn pair_cycles(self) -> f64 {
        match self {
            Self::Wide => WIDE_PAIR_CYCLES,
            Self::ThreeNibbles | Self::FourNibbles => NIBBLE_PAIR_CYCLES,
        }
    }

    #[inline(always)]
    pub fn low_byte(self, value: u16) -> u8 {
        (value & ((1 << self.low_bits()) - 1)) as u8
    }

    #[inline(always)]
    pub fn high_byte(self, value: u16) -> u8 {
        (value >> self.low_bits()) as u8
    }

    /// The bytes of a block of values, given as its two halves.
    #[inline(always)]
    pub fn split_block<S: Simd>(self, first: u16x32<S>, second: u16x32<S>) -> Planes<u8x64<S>> {
        let bits = self.low_bits();
        let low_mask = (1 << bits) - 1;
        Planes {
            low: (first & low_mask).narrow(second & low_mask),
            high: (first >> bits).narrow(second >> bits),
        }
    }
}
