//! Several bitboards that go through the same steps. For one word each, the compiler turns every
//! operator here into one vector instruction, as long as it is inlined into a `dispatch!`.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

use super::bits::Bits;

/// The words in a vector of AVX2.
pub(super) const LANES: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Lanes<const W: usize>(pub [Bits<W>; LANES]);

impl<const W: usize> Lanes<W> {
    pub const NONE: Self = Self([Bits::NONE; LANES]);

    #[inline(always)]
    pub fn all(bits: Bits<W>) -> Self {
        Self([bits; LANES])
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(Bits<W>) -> Bits<W>) -> Self {
        Self(from_fn(|lane| change(self.0[lane])))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let any = self.0.into_iter().fold(Bits::NONE, BitOr::bitor);
        any.is_empty()
    }
}

macro_rules! lane_by_lane {
    ($operator:ident, $method:ident) => {
        impl<const W: usize> $operator for Lanes<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    };
}

lane_by_lane!(BitAnd, bitand);
lane_by_lane!(BitOr, bitor);
lane_by_lane!(BitXor, bitxor);

impl<const W: usize> Shl<u32> for Lanes<W> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        self.map(|bits| bits << count)
    }
}

impl<const W: usize> Shr<u32> for Lanes<W> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        self.map(|bits| bits >> count)
    }
}
