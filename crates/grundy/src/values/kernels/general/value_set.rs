//! A set of values as bits, which can be xored with a value as a whole.
//!
//! The high bits of that value move whole words, and its low six bits permute each word.

use crate::base::ToUsize;

const WORD_BITS: u32 = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct ValueSet {
    words: Vec<u64>,
}

impl ValueSet {
    #[inline]
    pub fn insert(&mut self, value: u32) {
        let word = (value / WORD_BITS).to_usize();
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
        }
        self.words[word] |= 1 << (value % WORD_BITS);
    }

    pub fn contains(&self, value: u64) -> bool {
        let Ok(value) = u32::try_from(value) else {
            return false;
        };
        let word = self.words.get((value / WORD_BITS).to_usize());
        word.is_some_and(|word| word & (1 << (value % WORD_BITS)) != 0)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of::<u64>() * self.words.capacity()
    }

    /// The members, ascending.
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.words).flat_map(|(index, &word)| {
            let mut rest = word;
            std::iter::from_fn(move || {
                if rest == 0 {
                    return None;
                }
                let lowest = rest.trailing_zeros();
                rest &= rest - 1;
                Some(WORD_BITS * index + lowest)
            })
        })
    }

    /// Adds each member of `other`, xored with `xor`.
    #[inline]
    pub fn add_xored(&mut self, other: &Self, xor: u32) {
        if other.words.is_empty() {
            return;
        }
        let word_xor = (xor / WORD_BITS).to_usize();
        let len = other.words.len().max(word_xor + 1).next_power_of_two();
        if self.words.len() < len {
            self.words.resize(len, 0);
        }
        for (index, &word) in other.words.iter().enumerate() {
            self.words[index ^ word_xor] |= permute(word, xor % WORD_BITS);
        }
    }

    /// The union of `sets`, each xored with the value beside it.
    ///
    /// Permuting is the costly part. So the sets that would be permuted alike are gathered first,
    /// and each of the 64 permutations is made once.
    pub fn union_of_xored<'a>(sets: impl Iterator<Item = (&'a Self, u32)>) -> Self {
        let mut by_low_bits: [Self; 64] = std::array::from_fn(|_| Self::default());
        for (set, xor) in sets {
            let low_bits = xor % WORD_BITS;
            by_low_bits[low_bits.to_usize()].add_xored(set, xor - low_bits);
        }
        let mut union = Self::default();
        for (low_bits, gathered) in (0..).zip(&by_low_bits) {
            union.add_xored(gathered, low_bits);
        }
        while union.words.last() == Some(&0) {
            union.words.pop();
        }
        union
    }
}

/// Moves bit `i` of `word` to bit `i ^ xor`.
#[inline(always)]
fn permute(mut word: u64, xor: u32) -> u64 {
    if xor == 0 {
        return word;
    }
    // Each bit of `xor` swaps neighbouring fields of that width.
    for width in [1, 2, 4, 8, 16, 32] {
        if xor & width != 0 {
            // 0x5555..., 0x3333..., 0x0F0F... and so on: the lower field of each pair.
            let lower = u64::MAX / ((1 << width) + 1);
            word = ((word & lower) << width) | ((word >> width) & lower);
        }
    }
    word
}
