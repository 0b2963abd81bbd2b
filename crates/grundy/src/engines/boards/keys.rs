//! Packs a position of several bitboards into one key.
//!
//! The bitboards follow each other, all of one length, and a last bit marks their end.

use super::bits::{Bits, bit_len};
use crate::base::ToUsize;

/// The length of each of the `count` bitboards in `key`.
pub(super) fn plane_len(key: &[u64], count: usize) -> u32 {
    bit_len(key).saturating_sub(1) / count as u32
}

/// Writes `planes`, which have no cells from `len` on, to `key`.
#[inline(always)]
pub(super) fn pack<const W: usize>(
    planes: impl ExactSizeIterator<Item = Bits<W>>,
    len: u32,
    key: &mut Vec<u64>,
) {
    let end = planes.len() as u32 * len;
    key.clear();
    if end < u64::BITS {
        let placed = planes
            .zip(0..)
            .map(|(plane, index)| plane.0[0] << (index * len));
        return key.push(placed.fold(1 << end, |word, plane| word | plane));
    }
    // There is room for the last plane's unused words too. The search drops zeros at the end.
    key.resize((end / u64::BITS).to_usize() + W + 1, 0);
    for (plane, index) in planes.zip(0..) {
        let start = index * len;
        let shift = start % u64::BITS;
        let words = &mut key[(start / u64::BITS).to_usize()..][..=W];
        for (place, word) in plane.0.into_iter().enumerate() {
            words[place] |= word << shift;
            words[place + 1] |= word >> 1 >> (u64::BITS - 1 - shift);
        }
    }
    key[(end / u64::BITS).to_usize()] |= 1 << (end % u64::BITS);
}

/// Reads `key` back into `planes`.
#[inline(always)]
pub(super) fn unpack<const W: usize>(key: &[u64], planes: &mut [Bits<W>]) {
    let len = plane_len(key, planes.len());
    for (plane, index) in planes.iter_mut().zip(0..) {
        let start = index * len;
        let shift = start % u64::BITS;
        let words = &key[(start / u64::BITS).to_usize()..];
        let mut bits = Bits::from_words(words) >> shift;
        bits.0[W - 1] |= words
            .get(W)
            .map_or(0, |word| word << 1 << (u64::BITS - 1 - shift));
        *plane = bits & Bits::below(len);
    }
}
