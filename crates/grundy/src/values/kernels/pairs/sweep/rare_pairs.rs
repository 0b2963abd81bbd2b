//! The pairs that hold a rare value. No other pair can give a common one.
//!
//! They lie scattered among a heap's pairs, so their bytes are copied into a list, which the sieve
//! reads like any other pairs. One rare heap's partners for a batch of consecutive heaps are
//! consecutive too. So they load as a row, and a transposition turns rows into each heap's list.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u8x16, u8x32};

use super::encoding::{Encoding, Planes};
use super::plan::BATCH;
use super::planes::Published;
use super::round::{Leg, Pairs};
use crate::values::kernels::log::Log;

/// The rare heaps whose rows are transposed together: two squares, side by side in each vector.
const ROWS: usize = 2 * BATCH;

/// The heaps with rare values, during a stint.
pub(super) struct RareHeaps<'a> {
    /// Ascending.
    pub heaps: Log<'a, usize>,
    /// The bytes of their values.
    pub planes: Planes<Log<'a, u8>>,
}

/// For one split, the partners of some rare heaps at each heap of a batch.
#[derive(Clone, Default)]
pub(super) struct Partners {
    /// Which of the rare heaps they are.
    rare: Range<usize>,
    /// A list for each heap, `stride` apart.
    lists: Planes<Vec<u8>>,
    stride: usize,
}

impl RareHeaps<'_> {
    /// The planes go first, so that whoever sees a heap sees its bytes too.
    pub fn publish(&self, heap: usize, value: u16, encoding: Encoding) {
        self.planes.append(&[value], 1, encoding);
        self.heaps.append(&[heap]);
    }
}

impl Partners {
    /// Lists the partners of the rare ones among `heaps`, which bring them to each of a batch of
    /// totals from `first_total` on.
    #[inline(never)]
    pub fn list<S: Simd>(
        &mut self,
        simd: S,
        rare: &RareHeaps,
        heaps: Range<usize>,
        published: &Published,
        first_total: usize,
    ) {
        let all = rare.heaps.read();
        let before = |end: usize| all.partition_point(|&heap| heap < end);
        self.rare = before(heaps.start)..before(heaps.end.max(heaps.start));
        // An odd number of cache lines spreads the lists over the cache.
        self.stride = (self.rare.len().div_ceil(2 * ROWS) | 1) * 2 * ROWS;
        let (whole, rest) = all[self.rare.clone()].as_chunks::<ROWS>();
        // The last rows are filled up with repeats, which are past the lists' ends.
        let last = rest
            .first()
            .map(|&first| std::array::from_fn(|row| *rest.get(row).unwrap_or(&first)));
        let stride = self.stride;
        self.lists.class.resize(BATCH * stride, 0);
        self.lists.rank.resize(BATCH * stride, 0);
        let (classes, ranks) = (&mut self.lists.class[..], &mut self.lists.rank[..]);
        simd.vectorize(
            #[inline(always)]
            || {
                let mut halfway = [[u8x32::splat(simd, 0); BATCH]; 2];
                for (number, rare) in whole.iter().chain(&last).enumerate() {
                    load_rows(simd, rare, published.forward, first_total, &mut halfway);
                    store_columns(simd, &halfway[0], &mut classes[number * ROWS..], stride);
                    store_columns(simd, &halfway[1], &mut ranks[number * ROWS..], stride);
                }
            },
        );
    }

    /// The listed pairs of the heap at this `offset` in the batch.
    #[inline(always)]
    pub fn leg<'a>(&'a self, rare: &'a RareHeaps, offset: usize) -> Leg<'a> {
        let start = offset * self.stride;
        Pairs {
            one: self.lists.as_slices().slice(start..start + self.rare.len()),
            other: rare.planes.read().slice(self.rare.clone()),
        }
    }
}

/// Loads from each plane the partners of some `rare` heaps, and transposes them `halfway`.
///
/// Four perfect shuffles transpose a square of 16. They are done two at a time on four vectors,
/// since all 16 would not stay in the registers.
#[inline(always)]
fn load_rows<S: Simd>(
    simd: S,
    rare: &[usize; ROWS],
    planes: Planes<&[u8]>,
    first_total: usize,
    halfway: &mut [[u8x32<S>; BATCH]; 2],
) {
    // With one length, the planes share their bounds checks.
    let ranks = &planes.rank[..planes.class.len()];
    for first in 0..4 {
        let mut rows = [[u8x32::splat(simd, 0); 4]; 2];
        for quarter in 0..4 {
            let place = first + 4 * quarter;
            let (low, high) = (first_total - rare[place], first_total - rare[BATCH + place]);
            for (rows, plane) in rows.iter_mut().zip([planes.class, ranks]) {
                let row = |start: usize| u8x16::from_slice(simd, &plane[start..][..BATCH]);
                rows[quarter] = row(low).combine(row(high));
            }
        }
        for (halfway, rows) in halfway.iter_mut().zip(rows) {
            halfway.as_chunks_mut().0[first] = shuffle_twice(simd, rows);
        }
    }
}

/// Finishes the transposition, and stores each total's bytes at the start of its list.
#[inline(always)]
fn store_columns<S: Simd>(simd: S, halfway: &[u8x32<S>; BATCH], lists: &mut [u8], stride: usize) {
    for first in 0..4 {
        let rows = [
            halfway[first],
            halfway[first + 4],
            halfway[first + 8],
            halfway[first + 12],
        ];
        for (offset, column) in (4 * first..).zip(shuffle_twice(simd, rows)) {
            column.store_slice(&mut lists[offset * stride..][..ROWS]);
        }
    }
}

#[inline(always)]
fn shuffle_twice<S: Simd>(simd: S, [a, b, c, d]: [u8x32<S>; 4]) -> [u8x32<S>; 4] {
    let (ac_first, ac_second) = interleave_in_halves(simd, a, c);
    let (bd_first, bd_second) = interleave_in_halves(simd, b, d);
    let (first, second) = interleave_in_halves(simd, ac_first, bd_first);
    let (third, fourth) = interleave_in_halves(simd, ac_second, bd_second);
    [first, second, third, fourth]
}

/// Interleaves the low halves of `a` and `b`, and apart from that their high halves.
#[inline(always)]
fn interleave_in_halves<S: Simd>(simd: S, a: u8x32<S>, b: u8x32<S>) -> (u8x32<S>, u8x32<S>) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        let (first, second) = interleave_in_halves_avx2(avx2, a.to_array(), b.to_array());
        return (
            u8x32::load_array(simd, first),
            u8x32::load_array(simd, second),
        );
    }
    // Only x86 looks at the level.
    let _ = simd;
    let ((a_low, a_high), (b_low, b_high)) = (a.split(), b.split());
    let (low, high) = (a_low.interleave(b_low), a_high.interleave(b_high));
    (low.0.combine(high.0), low.1.combine(high.1))
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// AVX2 has instructions for just this, which the portable vector types do not offer.
    #[inline(always)]
    fn interleave_in_halves_avx2(simd: Avx2, a: [u8; 32], b: [u8; 32]) -> ([u8; 32], [u8; 32]) {
        use std::arch::x86_64::{_mm256_unpackhi_epi8, _mm256_unpacklo_epi8};

        let (a, b) = (
            u8x32::load_array(simd, a).into(),
            u8x32::load_array(simd, b).into(),
        );
        let bytes = |vector| u8x32::simd_from(simd, vector).to_array();
        (
            bytes(_mm256_unpacklo_epi8(a, b)),
            bytes(_mm256_unpackhi_epi8(a, b)),
        )
    }
);
