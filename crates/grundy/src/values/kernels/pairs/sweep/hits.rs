//! From the pairs that the sieve lets through to the values that they give.
//!
//! The sieve leaves a bit for each *hit*. Branches on those would be mispredicted hundreds of times
//! a heap. So the work is in stages, each of which only fills a list: the words of bits that have
//! any hit, and then the values.

use fearless_simd::{Simd, prelude::*, u8x32, u8x64, u64x8};

use super::encoding::{Encoding, Planes};
use super::round::{LegPiece, PIECE};
use super::sieve::PieceBits;
use crate::base::ToUsize;

/// The pairs that a word has bits for.
const WORD_PAIRS: usize = 64;

const PIECE_WORDS: usize = PIECE / WORD_PAIRS;

/// The most pieces that are sifted at once. A word has a bit for each of their words.
pub(super) const MOST_PIECES: usize = 64 / PIECE_WORDS;

pub(super) type StepPieces<'a> = [LegPiece<'a>; MOST_PIECES];

/// Every pair may hit, and whole vectors are written past the last hit.
const MOST_HITS: usize = MOST_PIECES * PIECE + WORD_PAIRS;

/// Room for the hits of one sifting.
#[derive(Clone)]
pub(super) struct Hits {
    pub bits: [PieceBits; MOST_PIECES],
    packed: Planes<[u8; MOST_HITS]>,
    values: [u16; MOST_HITS],
}

impl Default for Hits {
    fn default() -> Self {
        Self {
            bits: [[0; _]; _],
            packed: Planes {
                class: [0; _],
                rank: [0; _],
            },
            values: [0; _],
        }
    }
}

impl Hits {
    /// The values of the hits among the first `sifted` of `pieces`.
    #[inline(always)]
    pub fn values<S: Simd>(
        &mut self,
        simd: S,
        encoding: Encoding,
        pieces: &StepPieces,
        sifted: usize,
    ) -> &[u16] {
        let mut with_hits = 0;
        for bits in self.bits.as_flattened().as_chunks().0.iter().rev() {
            let words: u64x8<S> = u8x64::load_array_ref(simd, bits).bitcast();
            with_hits = with_hits << 8 | words.simd_ne(0).to_bitmask();
        }
        with_hits &= u64::MAX >> (64 - sifted * PIECE_WORDS);
        let count = match encoding {
            Encoding::Narrow => self.list_one_by_one(with_hits, pieces),
            Encoding::Wide => self.list_by_packing(simd, with_hits, pieces),
        };
        let classes = self.packed.class.as_chunks().0;
        let bytes = classes.iter().zip(self.packed.rank.as_chunks().0);
        let values = self.values[..count.next_multiple_of(32)].as_chunks_mut().0;
        for (values, (class, rank)) in values.iter_mut().zip(bytes) {
            *values = encoding.values(Planes {
                class: u8x32::load_array_ref(simd, class),
                rank: u8x32::load_array_ref(simd, rank),
            });
        }
        &self.values[..count]
    }

    /// Lists the hits in the words that are `with_hits`, and returns how many there are.
    ///
    /// Each pass takes one hit from every word that has any left. That way no branch depends on
    /// how many hits a single word has.
    #[inline(always)]
    fn list_one_by_one(&mut self, mut with_hits: u64, pieces: &StepPieces) -> usize {
        let words = self.bits.as_flattened_mut().as_chunks_mut().0;
        let mut count = 0;
        while with_hits != 0 {
            let mut this_pass = std::mem::take(&mut with_hits);
            while this_pass != 0 {
                let word = this_pass.trailing_zeros().to_usize();
                this_pass &= this_pass - 1;
                let hits = u64::from_le_bytes(words[word]);
                let pair = (WORD_PAIRS * word + hits.trailing_zeros().to_usize()) % PIECE;
                let option = pieces[word / PIECE_WORDS].option(pair);
                self.packed.class[count] = option.class;
                self.packed.rank[count] = option.rank;
                count += 1;
                let left = hits & (hits - 1);
                words[word] = left.to_le_bytes();
                with_hits |= u64::from(left != 0) << word;
            }
        }
        count
    }

    /// The same for the wide encoding, by an instruction that packs a vector's chosen bytes.
    #[inline(always)]
    fn list_by_packing<S: Simd>(
        &mut self,
        simd: S,
        mut with_hits: u64,
        pieces: &StepPieces,
    ) -> usize {
        let words = self.bits.as_flattened().as_chunks().0;
        let mut count = 0;
        while with_hits != 0 {
            let word = with_hits.trailing_zeros().to_usize();
            with_hits &= with_hits - 1;
            let hits = u64::from_le_bytes(words[word]);
            let first = word % PIECE_WORDS * WORD_PAIRS;
            let options = pieces[word / PIECE_WORDS].options::<S, u8x64<S>>(simd, first);
            let chosen = SimdMask::from_bitmask(simd, hits);
            let room = count..count + WORD_PAIRS;
            options
                .class
                .compress(chosen)
                .store_slice(&mut self.packed.class[room.clone()]);
            options
                .rank
                .compress(chosen)
                .store_slice(&mut self.packed.rank[room]);
            count += hits.count_ones().to_usize();
        }
        count
    }
}
