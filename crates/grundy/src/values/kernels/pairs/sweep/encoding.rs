//! How values are cut into two bytes for the sieve.
//!
//! A value's *class* is its lowest bits, as many as index the processor's byte lookups. Its *rank*
//! is the rest: its place in that class. One byte holds the low eight bits of the rank. The other
//! holds the class, and above it the rank's remaining bits. Both xor as the values do.

use fearless_simd::{Simd, prelude::*, u8x32, u16x16};

/// Something for the class bytes of values, and the same for their rank bytes.
#[derive(Clone, Copy, Default)]
pub(super) struct Planes<T> {
    pub class: T,
    pub rank: T,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Encoding {
    /// 16 classes.
    #[default]
    Narrow,
    /// 128 classes, for processors that look up 128 bytes in one instruction.
    Wide,
}

impl Encoding {
    #[inline(always)]
    pub fn class_bits(self) -> u32 {
        match self {
            Self::Narrow => 4,
            Self::Wide => 7,
        }
    }

    #[inline(always)]
    pub fn classes(self) -> usize {
        1 << self.class_bits()
    }

    /// The bits of a class byte that hold the class.
    #[inline(always)]
    pub fn class_mask(self) -> u8 {
        (self.classes() - 1) as u8
    }

    #[inline(always)]
    pub fn bytes(self, value: u16) -> Planes<u8> {
        let [low, high] = value.to_le_bytes();
        Planes {
            class: (low & self.class_mask()) | (high & !self.class_mask()),
            rank: (value >> self.class_bits()) as u8,
        }
    }

    #[inline(always)]
    pub fn value(self, bytes: Planes<u8>) -> u16 {
        let class = u16::from(bytes.class);
        ((class | class << 8) & self.ends()) | (u16::from(bytes.rank) << self.class_bits())
    }

    /// The same for a vector.
    #[inline(always)]
    pub fn values<S: Simd>(self, bytes: Planes<u8x32<S>>) -> [u16; 32] {
        let join = |(low, high): (u16x16<S>, u16x16<S>)| low.combine(high);
        let (class, rank) = (join(bytes.class.widen()), join(bytes.rank.widen()));
        // AVX2 shifts 16 bits by a variable only in several steps, and multiplies them in one.
        (((class | class << 8) & self.ends()) | (rank * self.classes() as u16)).to_array()
    }

    /// The bits of a value that lie in its class byte.
    #[inline(always)]
    fn ends(self) -> u16 {
        u16::from_le_bytes([self.class_mask(), !self.class_mask()])
    }
}
