//! The inner loop of guessing: the options that a list of rare heaps gives to 16 consecutive heaps.

use fearless_simd::Simd;
#[cfg(target_arch = "x86_64")]
use {
    fearless_simd::{prelude::*, u16x8, u16x16, u32x8, u32x16},
    std::arch::x86_64::*,
};

pub(super) const LANES: usize = 16;

/// Gives each heap the option "`xor` with the value `back` heaps earlier", in indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Source {
    pub back: u32,
    pub xor: u32,
}

/// For each source and lane, sets bit `indices[at + lane - back] ^ xor` of `options`, unless it is past the last word.
///
/// The x86 versions use masked ors, and shifts that give 0 from 32 up, which the portable vector types do not offer.
#[inline(always)]
pub(super) fn gather<S: Simd, const W: usize>(
    simd: S,
    sources: &[Source],
    indices: &[u16],
    at: usize,
    options: &mut [[u32; LANES]; W],
) {
    if sources.is_empty() {
        return;
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        return gather_avx512(avx512, sources, indices, at, options);
    } else if let Some(avx2) = simd.level().as_avx2() {
        return gather_avx2(avx2, sources, indices, at, options);
    }
    let _ = simd;
    for source in sources {
        for (lane, &index) in indices[at - source.back as usize..][..LANES]
            .iter()
            .enumerate()
        {
            let option = u32::from(index) ^ source.xor;
            if let Some(word) = options.get_mut(option as usize / 32) {
                word[lane] |= 1 << (option % 32);
            }
        }
    }
}

fearless_simd::kernel!(
    #[inline(never)]
    fn gather_avx512<const W: usize>(
        simd: Avx512,
        sources: &[Source],
        indices: &[u16],
        at: usize,
        options: &mut [[u32; LANES]; W],
    ) {
        let Some(last) = indices.len().checked_sub(LANES) else {
            return;
        };
        let add = |words: &mut [__m512i; W], source: &Source| {
            let from = at.wrapping_sub(source.back as usize);
            assert!(from <= last);
            let parts = _mm512_cvtepu16_epi32(
                u16x16::from_slice(simd, &indices[from..from + LANES]).into(),
            );
            let option = _mm512_xor_si512(parts, _mm512_set1_epi32(source.xor as i32));
            let (bit, word) = (
                _mm512_rolv_epi32(_mm512_set1_epi32(1), option),
                _mm512_srli_epi32::<5>(option),
            );
            for (k, bits) in words.iter_mut().enumerate() {
                let here = _mm512_cmpeq_epi32_mask(word, _mm512_set1_epi32(k as i32));
                *bits = _mm512_mask_or_epi32(*bits, here, *bits, bit);
            }
        };
        // Two sets of words, so that one source's ors need not wait for the last one's.
        let (mut words, mut others) = ([_mm512_setzero_si512(); W], [_mm512_setzero_si512(); W]);
        let (pairs, rest) = sources.as_chunks::<2>();
        for [first, second] in pairs {
            add(&mut words, first);
            add(&mut others, second);
        }
        rest.iter().for_each(|source| add(&mut words, source));
        words
            .iter_mut()
            .zip(others)
            .for_each(|(bits, other)| *bits = _mm512_or_si512(*bits, other));
        for (out, bits) in options.iter_mut().zip(words) {
            (u32x16::simd_from(simd, bits) | u32x16::load_array_ref(simd, out)).store_array(out);
        }
    }
);

fearless_simd::kernel!(
    #[inline(never)]
    fn gather_avx2<const W: usize>(
        simd: Avx2,
        sources: &[Source],
        indices: &[u16],
        at: usize,
        options: &mut [[u32; LANES]; W],
    ) {
        let Some(last) = indices.len().checked_sub(LANES) else {
            return;
        };
        for half in [0, 8] {
            let mut words = [_mm256_setzero_si256(); W];
            for source in sources {
                let from = at.wrapping_sub(source.back as usize);
                assert!(from <= last);
                let parts = _mm256_cvtepu16_epi32(
                    u16x8::from_slice(simd, &indices[from..from + LANES][half..half + 8]).into(),
                );
                let option = _mm256_xor_si256(parts, _mm256_set1_epi32(source.xor as i32));
                for (k, bits) in words.iter_mut().enumerate() {
                    let bit = _mm256_sub_epi32(option, _mm256_set1_epi32(32 * k as i32));
                    *bits = _mm256_or_si256(*bits, _mm256_sllv_epi32(_mm256_set1_epi32(1), bit));
                }
            }
            for (out, bits) in options.iter_mut().zip(words) {
                let out = &mut out[half..half + 8];
                (u32x8::simd_from(simd, bits) | u32x8::from_slice(simd, out)).store_slice(out);
            }
        }
    }
);
