//! The inner loop of guessing: the options that a list of rare heaps gives to 16 consecutive heaps.
//!
//! One rare heap's partners for consecutive heaps are consecutive too. So one load fetches all 16,
//! one xor makes them options, and a shift turns each into a bit of its heap's set.
//!
//! Each of the 16 heaps is a *lane*, and together they are a *step*. Values are held as *indices*:
//! ranks among the common values, in a list whose positions are *slots*.

use fearless_simd::Simd;
#[cfg(target_arch = "x86_64")]
use {
    fearless_simd::{prelude::*, u16x8, u16x16, u32x8, u32x16},
    std::arch::x86_64::*,
};

use crate::base::ToUsize;

/// The heaps in one step: the 32-bit lanes of the widest vector.
pub(super) const LANES: usize = 16;

pub(super) const WORD_BITS: usize = 32;

/// The options of [`LANES`] consecutive heaps. Index `i` is an option of a lane's heap if
/// `[i / 32][lane]` has bit `i % 32`.
pub(super) type StepOptions<const WORDS: usize> = [[u32; LANES]; WORDS];

/// Gives each heap the option "`xor` with the value `back` heaps earlier", in indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Source {
    pub back: u32,
    pub xor: u32,
}

impl Source {
    #[inline(always)]
    pub fn back(&self) -> usize {
        self.back.to_usize()
    }

    /// The indices that this source reads for the step that starts at `slot`.
    #[inline(always)]
    fn partners<'a>(&self, indices: &'a [u16], slot: usize) -> &'a [u16] {
        // Slots fit 32 bits. Working in those shows the compiler that the end cannot overflow,
        // which leaves one bounds check in the loop where there would be two.
        let start = (slot as u32).wrapping_sub(self.back).to_usize();
        &indices[start..start + LANES]
    }
}

/// Adds to `options` what `sources` give to the step that starts at `slot` of `indices`. An option
/// past the last word is left out.
///
/// The x86 versions use masked ors, and shifts that give 0 from 32 up, which the portable vector
/// types do not offer.
#[inline(always)]
pub(super) fn gather<S: Simd, const WORDS: usize>(
    simd: S,
    sources: &[Source],
    indices: &[u16],
    slot: usize,
    options: &mut StepOptions<WORDS>,
) {
    if sources.is_empty() {
        return;
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        return gather_avx512(avx512, sources, indices, slot, options);
    } else if let Some(avx2) = simd.level().as_avx2() {
        return gather_avx2(avx2, sources, indices, slot, options);
    }
    // Only x86 looks at the level.
    let _ = simd;
    gather_portable(sources, indices, slot, options);
}

#[inline(never)]
fn gather_portable<const WORDS: usize>(
    sources: &[Source],
    indices: &[u16],
    slot: usize,
    options: &mut StepOptions<WORDS>,
) {
    for source in sources {
        for (lane, &partner) in source.partners(indices, slot).iter().enumerate() {
            let option = (u32::from(partner) ^ source.xor).to_usize();
            if let Some(word) = options.get_mut(option / WORD_BITS) {
                word[lane] |= 1 << (option % WORD_BITS);
            }
        }
    }
}

fearless_simd::kernel!(
    #[inline(never)]
    fn gather_avx512<const WORDS: usize>(
        simd: Avx512,
        sources: &[Source],
        indices: &[u16],
        slot: usize,
        options: &mut StepOptions<WORDS>,
    ) {
        let add = |words: &mut [__m512i; WORDS], source: &Source| {
            let partners = u16x16::from_slice(simd, source.partners(indices, slot));
            let partners = _mm512_cvtepu16_epi32(partners.into());
            let option = _mm512_xor_si512(partners, _mm512_set1_epi32(source.xor as i32));
            // A rotation takes its count modulo 32.
            let bit = _mm512_rolv_epi32(_mm512_set1_epi32(1), option);
            let its_word = _mm512_srli_epi32::<5>(option);
            for (word, bits) in words.iter_mut().enumerate() {
                let is_here = _mm512_cmpeq_epi32_mask(its_word, _mm512_set1_epi32(word as i32));
                *bits = _mm512_mask_or_epi32(*bits, is_here, *bits, bit);
            }
        };
        // Two sets of words, so that one source's ors need not wait for the last one's.
        let mut words = [_mm512_setzero_si512(); WORDS];
        let mut other_words = [_mm512_setzero_si512(); WORDS];
        let (twos, rest) = sources.as_chunks::<2>();
        for [first, second] in twos {
            add(&mut words, first);
            add(&mut other_words, second);
        }
        for source in rest {
            add(&mut words, source);
        }
        for (bits, other) in words.iter_mut().zip(other_words) {
            *bits = _mm512_or_si512(*bits, other);
        }
        for (out, bits) in options.iter_mut().zip(words) {
            (u32x16::simd_from(simd, bits) | u32x16::load_array_ref(simd, out)).store_array(out);
        }
    }
);

fearless_simd::kernel!(
    #[inline(never)]
    fn gather_avx2<const WORDS: usize>(
        simd: Avx2,
        sources: &[Source],
        indices: &[u16],
        slot: usize,
        options: &mut StepOptions<WORDS>,
    ) {
        /// A vector holds half a step.
        const HALF: usize = LANES / 2;
        for first_lane in [0, HALF] {
            let lanes = first_lane..first_lane + HALF;
            let mut words = [_mm256_setzero_si256(); WORDS];
            for source in sources {
                let partners = &source.partners(indices, slot)[lanes.clone()];
                let partners = _mm256_cvtepu16_epi32(u16x8::from_slice(simd, partners).into());
                let option = _mm256_xor_si256(partners, _mm256_set1_epi32(source.xor as i32));
                for (word, bits) in words.iter_mut().enumerate() {
                    // An option in another word gives a shift past 31, or below 0, and so no bit.
                    let word_start = _mm256_set1_epi32((WORD_BITS * word) as i32);
                    let shift = _mm256_sub_epi32(option, word_start);
                    *bits = _mm256_or_si256(*bits, _mm256_sllv_epi32(_mm256_set1_epi32(1), shift));
                }
            }
            for (out, bits) in options.iter_mut().zip(words) {
                let out = &mut out[lanes.clone()];
                (u32x8::simd_from(simd, bits) | u32x8::from_slice(simd, out)).store_slice(out);
            }
        }
    }
);
