//! Some of a heap's pairs in a circle, which the sieve goes round.
//!
//! The pairs lie in *legs*, and are taken a *piece* at a time. Neighbouring pairs tend to give the
//! same few values, so the pieces come in a scattered order, which finds the values in fewer pairs.

use fearless_simd::{Simd, prelude::*};
use num_integer::Integer;

use super::encoding::{Encoding, Planes};
use super::planes::LINE;
use crate::base::ToUsize;

/// The pairs in a piece. Shorter pieces would scatter better, and cost more to look up.
pub(super) const PIECE: usize = 512;

/// Steps of this share of the circle spread out most evenly: the golden ratio, less 1.
const STRIDE_SHARE: f64 = 0.618_034;

/// Some pairs, as the bytes of their two heaps. All four slices have one length.
#[derive(Clone, Copy)]
pub(super) struct Pairs<T> {
    pub one: Planes<T>,
    pub other: Planes<T>,
}

pub(super) type Leg<'a> = Pairs<&'a [u8]>;

pub(super) type LegPiece<'a> = Pairs<&'a [u8; PIECE]>;

/// Fills a list of pieces until it is written.
pub(super) const NO_PIECE: LegPiece = {
    let zeros = Planes {
        class: &[0; PIECE],
        rank: &[0; PIECE],
    };
    Pairs {
        one: zeros,
        other: zeros,
    }
};

/// The order of the pieces within each leg. The heaps of a batch share it, and so read the same
/// parts of the planes at the same time.
#[derive(Clone, Copy)]
pub(super) struct Order {
    /// Enough for the longest leg. A shorter one repeats its last piece.
    pieces: usize,
    /// It has no factor in common with `pieces`, so every piece comes once in a round.
    stride: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Round<'a> {
    /// None is shorter than a piece.
    pub legs: &'a [Leg<'a>],
    pub order: Order,
    pub encoding: Encoding,
}

/// A place in a round.
#[derive(Clone, Copy, Default)]
pub(super) struct RoundCursor {
    leg: usize,
    piece: usize,
}

impl Leg<'_> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.one.class.len()
    }
}

impl<'a, T: AsRef<[u8]> + ?Sized> Pairs<&'a T> {
    /// The `N` pairs from number `start` on.
    #[inline(always)]
    pub fn at<const N: usize>(&self, start: usize) -> Pairs<&'a [u8; N]> {
        let of = |plane: &'a T| {
            let pairs = plane.as_ref()[start..start + N].try_into();
            pairs.expect("the slice has N pairs")
        };
        let of_both = |planes: Planes<&'a T>| Planes {
            class: of(planes.class),
            rank: of(planes.rank),
        };
        Pairs {
            one: of_both(self.one),
            other: of_both(self.other),
        }
    }
}

impl<T: AsRef<[u8]>> Pairs<T> {
    /// The bytes of the value that pair number `pair` gives.
    #[inline(always)]
    pub fn option(&self, pair: usize) -> Planes<u8> {
        let class = self.one.class.as_ref()[pair] ^ self.other.class.as_ref()[pair];
        let rank = self.one.rank.as_ref()[pair] ^ self.other.rank.as_ref()[pair];
        Planes { class, rank }
    }

    /// The same for a vector of pairs, from number `first` on.
    #[inline(always)]
    pub fn options<S: Simd, V: SimdInt<S, Element = u8>>(
        &self,
        simd: S,
        first: usize,
    ) -> Planes<V> {
        let load = |plane: &T| V::from_slice(simd, &plane.as_ref()[first..][..V::LEN]);
        Planes {
            class: load(&self.one.class) ^ load(&self.other.class),
            rank: load(&self.one.rank) ^ load(&self.other.rank),
        }
    }
}

impl Order {
    /// An order that covers each of `legs`.
    pub fn of(legs: &[Leg]) -> Self {
        let longest = legs.iter().map(Leg::len).max().unwrap_or(0);
        // The first piece may be cut short by up to a line.
        let pieces = (longest + LINE).div_ceil(PIECE);
        let mut stride = ((pieces as f64 * STRIDE_SHARE) as u64).to_usize();
        while stride.gcd(&pieces) != 1 {
            stride += 1;
        }
        Self { pieces, stride }
    }
}

impl<'a> Round<'a> {
    /// The pieces in one round.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.legs.len() * self.order.pieces
    }

    /// The piece at `cursor`, which moves on to the next.
    #[inline(always)]
    pub fn next_piece(&self, cursor: &mut RoundCursor) -> LegPiece<'a> {
        let leg = &self.legs[cursor.leg];
        // Pieces start on a cache line of one side. The first and last overlap their neighbours.
        let start = (cursor.piece * PIECE).saturating_sub(leg.one.class.as_ptr().addr() % LINE);
        cursor.leg += 1;
        if cursor.leg == self.legs.len() {
            cursor.leg = 0;
            cursor.piece += self.order.stride;
            if cursor.piece >= self.order.pieces {
                cursor.piece -= self.order.pieces;
            }
        }
        leg.at(start.min(leg.len() - PIECE))
    }
}
