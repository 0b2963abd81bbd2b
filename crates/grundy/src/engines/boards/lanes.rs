//! Bitboards that go through the same steps together: eight of one word in vectors, or a wider one
//! by itself.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{Level, u64x8};

use super::bits::Bits;

/// Does `work`, which must be inlined, with the instructions of AVX2 if `level` allows them.
///
/// Each further level would be one more copy of a packing, for little gain. So would a copy for
/// wide bitboards, whose operators are not inlined.
#[inline(always)]
pub(super) fn vectorised<const W: usize, T>(level: Level, work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if const { !Bits::<W>::IS_WIDE }
        && let Some(avx2) = level.as_avx2()
    {
        return avx2.vectorize(work);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = level;
    work()
}

/// The words in a `u64x8`.
const WORD_LANES: usize = 8;

/// Bitboards of `W` words, one in each lane.
pub(super) trait BoardLanes<const W: usize>:
    Copy
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const COUNT: usize;

    /// The proof that the processor has the instructions.
    type Token: Copy + Send + Sync;

    /// A number in each lane.
    type Numbers: Copy + Add<Output = Self::Numbers> + Sub<Output = Self::Numbers>;

    /// Does `work`, which must be inlined, with those instructions.
    fn run<T>(token: Self::Token, work: impl FnOnce() -> T) -> T;

    fn all(token: Self::Token, bits: Bits<W>) -> Self;

    /// The first of `boards`, of which there must be enough.
    fn read(token: Self::Token, boards: &[Bits<W>]) -> Self;

    fn write(self, boards: &mut [Bits<W>]);

    fn write_numbers(numbers: Self::Numbers, to: &mut [u64]);

    /// The numbers and their products must fit 32 bits.
    fn times(numbers: Self::Numbers, factor: u32) -> Self::Numbers;

    fn cell_counts(self) -> Self::Numbers;

    fn lowest_cells(self) -> Self;

    /// See [`Bits::spread_up`].
    fn spread(self, links: Self) -> Self;

    /// A bit for each lane that is not empty.
    fn lanes_with_cells(self) -> u64;
}

/// Two vectors of AVX2, so that one is worked on while the other waits for a result.
impl<S: Simd> BoardLanes<1> for u64x8<S> {
    const COUNT: usize = WORD_LANES;
    type Token = S;
    type Numbers = Self;

    #[inline(always)]
    fn run<T>(simd: S, work: impl FnOnce() -> T) -> T {
        simd.vectorize(work)
    }

    #[inline(always)]
    fn all(simd: S, bits: Bits<1>) -> Self {
        Self::splat(simd, bits.0[0])
    }

    #[inline(always)]
    fn read(simd: S, boards: &[Bits<1>]) -> Self {
        let boards = &boards[..WORD_LANES];
        std::array::from_fn(|lane| boards[lane].0[0]).simd_into(simd)
    }

    #[inline(always)]
    fn write(self, boards: &mut [Bits<1>]) {
        let words: [u64; WORD_LANES] = self.into();
        boards[..WORD_LANES].copy_from_slice(&words.map(|word| Bits([word])));
    }

    #[inline(always)]
    fn write_numbers(numbers: Self, to: &mut [u64]) {
        numbers.store_slice(&mut to[..WORD_LANES]);
    }

    /// With the upper halves known to be 0, it is one instruction.
    #[inline(always)]
    fn times(numbers: Self, factor: u32) -> Self {
        (numbers & u64::from(u32::MAX)) * u64::from(factor)
    }

    #[inline(always)]
    fn cell_counts(self) -> Self {
        self.count_ones()
    }

    #[inline(always)]
    fn lowest_cells(self) -> Self {
        self & !(self - 1)
    }

    #[inline(always)]
    fn spread(self, links: Self) -> Self {
        self | ((links + (self & links)) ^ links)
    }

    #[inline(always)]
    fn lanes_with_cells(self) -> u64 {
        self.simd_eq(0).to_bitmask() ^ ((1 << WORD_LANES) - 1)
    }
}

impl<const W: usize> BoardLanes<W> for Bits<W> {
    const COUNT: usize = 1;
    type Token = Level;
    type Numbers = u32;

    #[inline(always)]
    fn run<T>(level: Level, work: impl FnOnce() -> T) -> T {
        vectorised::<W, T>(level, work)
    }

    #[inline(always)]
    fn all(_: Level, bits: Self) -> Self {
        bits
    }

    #[inline(always)]
    fn read(_: Level, boards: &[Self]) -> Self {
        boards[0]
    }

    #[inline(always)]
    fn write(self, boards: &mut [Self]) {
        boards[0] = self;
    }

    #[inline(always)]
    fn write_numbers(number: u32, to: &mut [u64]) {
        to[0] = number.into();
    }

    #[inline(always)]
    fn times(number: u32, factor: u32) -> u32 {
        number * factor
    }

    #[inline(always)]
    fn cell_counts(self) -> u32 {
        self.count()
    }

    #[inline(always)]
    fn lowest_cells(self) -> Self {
        self.lowest()
    }

    #[inline(always)]
    fn spread(self, links: Self) -> Self {
        self.spread_up(links)
    }

    #[inline(always)]
    fn lanes_with_cells(self) -> u64 {
        u64::from(!self.is_empty())
    }
}
