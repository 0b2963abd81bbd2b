//! From a vector of options, a byte each, to the bits of those that lie in one row.
//!
//! An option is its *place* on a page of 128 values, or has its top bit set if it is on none. A
//! *row* is 16 consecutive places, and its bits lie in two bytes, one in each *plane*.

use std::hint::black_box;

use fearless_simd::{Simd, i8x32, i8x64, prelude::*, u8x16, u8x32, u8x64, u32x8, u32x16};

/// For each place in a row, its bit in the first plane, and then in the second. After those come
/// the first places of a page's second row, and of its last.
static CONSTANTS: [[u8; 16]; 4] = [
    [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128],
    [0x10; 16],
    [0x70; 16],
];

/// A vector of bytes, one for each of some consecutive heaps.
pub(super) trait HeapBytes<S: Simd>:
    SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = Self>
{
    /// Repeats four bytes. On x86 that is a plain load, where repeating one takes a shuffle too.
    fn repeat(simd: S, bytes: u32) -> Self;

    /// Repeats the bytes of a step.
    fn from_step(step: u8x32<S>) -> Self;

    /// Subtracts as signed bytes, with saturation.
    fn signed_sub(self, other: Self) -> Self;
}

impl<S: Simd> HeapBytes<S> for u8x32<S> {
    #[inline(always)]
    fn repeat(simd: S, bytes: u32) -> Self {
        u32x8::splat(simd, bytes).bitcast()
    }

    #[inline(always)]
    fn from_step(step: Self) -> Self {
        step
    }

    #[inline(always)]
    fn signed_sub(self, other: Self) -> Self {
        let signed: i8x32<S> = self.bitcast();
        signed.saturating_sub(other.bitcast::<i8x32<S>>()).bitcast()
    }
}

impl<S: Simd> HeapBytes<S> for u8x64<S> {
    #[inline(always)]
    fn repeat(simd: S, bytes: u32) -> Self {
        u32x16::splat(simd, bytes).bitcast()
    }

    #[inline(always)]
    fn from_step(step: u8x32<S>) -> Self {
        step.combine(step)
    }

    #[inline(always)]
    fn signed_sub(self, other: Self) -> Self {
        let signed: i8x64<S> = self.bitcast();
        signed.saturating_sub(other.bitcast::<i8x64<S>>()).bitcast()
    }
}

/// The [`CONSTANTS`] in vectors.
pub(super) struct RowLookup<S, V> {
    simd: S,
    bits: [V; 2],
    second_row: V,
    last_row: V,
}

impl<S: Simd, V: HeapBytes<S>> RowLookup<S, V> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        // Hidden from the compiler, which would otherwise load each again for every lookup.
        let [low, high, second_row, last_row] = black_box(&CONSTANTS);
        Self {
            simd,
            bits: [repeated(simd, low), repeated(simd, high)],
            second_row: repeated(simd, second_row),
            last_row: repeated(simd, last_row),
        }
    }

    /// Adds to `planes` the bits of the `places` that are in the page's first row.
    #[inline(always)]
    pub fn add_first_row(&self, places: V, planes: &mut [V; 2]) {
        if self.skips_top_bit() {
            return self.add(places.saturating_add(self.last_row), planes);
        }
        let in_row = places.simd_lt(self.second_row);
        for (plane, bits) in planes.iter_mut().zip(self.bits) {
            let found = bits.swizzle_dyn_within_blocks(places);
            *plane |= in_row.select(found, V::splat(self.simd, 0));
        }
    }

    #[inline(always)]
    pub fn add_second_row(&self, places: V, planes: &mut [V; 2]) {
        self.add_first_row(places ^ self.second_row, planes);
    }

    #[inline(always)]
    pub fn add_last_row(&self, places: V, planes: &mut [V; 2]) {
        if self.skips_top_bit() {
            return self.add(places.signed_sub(self.last_row), planes);
        }
        self.add_first_row(places ^ self.last_row, planes);
    }

    /// Whether a lookup gives 0 for a byte with its top bit set, and otherwise goes by the lowest
    /// four. One saturating sum then picks a row. The portable lookup promises neither.
    #[inline(always)]
    fn skips_top_bit(&self) -> bool {
        #[cfg(target_arch = "x86_64")]
        return self.simd.level().as_sse4_2().is_some();
        #[cfg(not(target_arch = "x86_64"))]
        false
    }

    #[inline(always)]
    fn add(&self, places: V, planes: &mut [V; 2]) {
        for (plane, bits) in planes.iter_mut().zip(self.bits) {
            *plane |= bits.swizzle_dyn_within_blocks(places);
        }
    }
}

#[inline(always)]
fn repeated<S: Simd, V: HeapBytes<S>>(simd: S, bytes: &[u8; 16]) -> V {
    V::block_splat(u8x16::load_array_ref(simd, bytes))
}
