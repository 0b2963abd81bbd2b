//! Several bitboards that go through the same steps. For one word each, the compiler turns every
//! operator here into vector instructions, as long as it is inlined into [`vectorised`].

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::Level;

use super::bits::Bits;

/// Does `work`, which must be inlined, with the instructions of AVX2 if `level` allows them.
///
/// Each further level would be one more copy of every packing, for little gain. So would a copy for
/// wide bitboards, whose operators are not inlined.
#[inline(always)]
pub(super) fn vectorised<const W: usize, T>(level: Level, work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if const { !Bits::<W>::IS_WIDE }
        && let Some(avx2) = level.as_avx2()
    {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = level;
    work()
}

/// `L` bitboards of `W` words.
#[derive(Clone, Copy)]
pub(super) struct Lanes<const W: usize, const L: usize>(pub [Bits<W>; L]);

impl<const W: usize, const L: usize> Lanes<W, L> {
    pub const NONE: Self = Self([Bits::NONE; L]);

    #[inline(always)]
    pub fn all(bits: Bits<W>) -> Self {
        Self([bits; L])
    }

    /// `bits` gives the bitboard of each lane.
    #[inline(always)]
    pub fn of(bits: impl Fn(usize) -> Bits<W>) -> Self {
        let mut lanes = Self::NONE;
        for lane in 0..L {
            lanes.0[lane] = bits(lane);
        }
        lanes
    }

    /// The first `L` of `boards`.
    #[inline(always)]
    pub fn read(boards: &[Bits<W>]) -> Self {
        let boards = &boards[..L];
        Self(from_fn(|lane| boards[lane]))
    }

    #[inline(always)]
    pub fn write(self, boards: &mut [Bits<W>]) {
        boards[..L].copy_from_slice(&self.0);
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(Bits<W>) -> Bits<W>) -> Self {
        Self::of(
            #[inline(always)]
            |lane| change(self.0[lane]),
        )
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let any = self.0.into_iter().fold(Bits::NONE, BitOr::bitor);
        any.is_empty()
    }

    /// All cells in the lanes for which `holds` is true, and none in the others.
    #[inline(always)]
    pub fn mask(holds: impl Fn(usize) -> bool) -> Self {
        Self::of(|lane| Bits([u64::from(holds(lane)).wrapping_neg(); W]))
    }

    /// These cells, but those of `other` under `mask`.
    #[inline(always)]
    pub fn replaced(self, other: Self, mask: Self) -> Self {
        self ^ (self ^ other) & mask
    }
}

macro_rules! lane_by_lane {
    ($operator:ident, $method:ident) => {
        impl<const W: usize, const L: usize> $operator for Lanes<W, L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::of(|lane| self.0[lane].$method(other.0[lane]))
            }
        }
    };
}

lane_by_lane!(BitAnd, bitand);
lane_by_lane!(BitOr, bitor);
lane_by_lane!(BitXor, bitxor);

impl<const W: usize, const L: usize> Not for Lanes<W, L> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.map(Bits::not)
    }
}

/// A shift by one count in all lanes, and one by a count for each.
macro_rules! shift {
    ($operator:ident, $method:ident) => {
        impl<const W: usize, const L: usize> $operator<u32> for Lanes<W, L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, count: u32) -> Self {
                self.map(|bits| bits.$method(count))
            }
        }

        impl<const W: usize, const L: usize> $operator<[u32; L]> for Lanes<W, L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, counts: [u32; L]) -> Self {
                Self::of(|lane| self.0[lane].$method(counts[lane]))
            }
        }
    };
}

shift!(Shl, shl);
shift!(Shr, shr);
