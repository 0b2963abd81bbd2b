//! Sets of cells, as `W` words.

use std::array::from_fn;
use std::cmp::Ordering;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

use crate::base::ToUsize;

/// A number of `W` words, the lowest first. It may be shifted by less than [`Self::LEN`] only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bits<const W: usize>(pub [u64; W]);

impl<const W: usize> Bits<W> {
    pub const LEN: u32 = W as u32 * u64::BITS;
    /// Whether its operators are too long to be worth inlining.
    pub const IS_WIDE: bool = W > 8;
    pub const NONE: Self = Self([0; W]);
    pub const ALL: Self = Self([u64::MAX; W]);

    /// Does `work`, in a function of its own if the bitboards are wide.
    #[inline(always)]
    fn operate<T>(work: impl FnOnce() -> T) -> T {
        #[inline(never)]
        fn apart<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        if const { Self::IS_WIDE } {
            apart(work)
        } else {
            work()
        }
    }

    /// The first `W` of `words`, and zeros if there are fewer.
    #[inline(always)]
    pub fn from_words(words: &[u64]) -> Self {
        Self(from_fn(|index| words.get(index).copied().unwrap_or(0)))
    }

    /// The cells for which `holds` is true.
    pub fn of_cells(holds: impl Fn(u32) -> bool) -> Self {
        let mut bits = Self::NONE;
        for cell in (0..Self::LEN).filter(|&cell| holds(cell)) {
            bits.flip(cell);
        }
        bits
    }

    #[inline(always)]
    pub fn only(cell: u32) -> Self {
        let mut bits = Self::NONE;
        bits.flip(cell);
        bits
    }

    /// The cells below `end`, which is 1 at least.
    #[inline(always)]
    pub fn below(end: u32) -> Self {
        Self::ALL >> (Self::LEN - end)
    }

    #[inline(always)]
    pub fn flip(&mut self, cell: u32) {
        self.0[(cell / u64::BITS).to_usize() % W] ^= 1 << (cell % u64::BITS);
    }

    #[inline(always)]
    pub fn has(&self, cell: u32) -> bool {
        let word = self.0.get((cell / u64::BITS).to_usize());
        word.is_some_and(|word| word >> (cell % u64::BITS) & 1 == 1)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        Self::operate(|| self.0.iter().fold(0, |any, word| any | word) == 0)
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        Self::operate(|| self.0.iter().map(|word| word.count_ones()).sum())
    }

    /// The lowest cell, or [`Self::LEN`] if there is none.
    #[inline(always)]
    pub fn first(&self) -> u32 {
        let index = self.0.iter().position(|&word| word != 0);
        index.map_or(Self::LEN, |index| {
            index as u32 * u64::BITS + self.0[index].trailing_zeros()
        })
    }

    /// The highest cell, or 0 if there is none.
    #[inline(always)]
    pub fn last(&self) -> u32 {
        let index = self.0.iter().rposition(|&word| word != 0);
        index.map_or(0, |index| index as u32 * u64::BITS + self.0[index].ilog2())
    }

    /// Only the lowest cell, if there is one.
    #[inline(always)]
    pub fn lowest(self) -> Self {
        let mut is_found = false;
        Self(from_fn(|index| {
            let word = if is_found { 0 } else { self.0[index] };
            is_found |= word != 0;
            word & word.wrapping_neg()
        }))
    }

    /// Cell i becomes cell `LEN - 1 - i`.
    #[inline(always)]
    pub fn reversed(self) -> Self {
        Self::operate(|| Self(from_fn(|index| self.0[W - 1 - index].reverse_bits())))
    }

    /// These cells, and all that they lead to, where a cell of `links` leads to the next cell. An
    /// addition carries through a whole run of links at once.
    #[inline(always)]
    pub fn spread_up(self, links: Self) -> Self {
        let mut carry = false;
        let sum = Self(from_fn(|index| {
            let word;
            (word, carry) = links.0[index].carrying_add(self.0[index] & links.0[index], carry);
            word
        }));
        self | (sum ^ links)
    }

    /// Its cells, ascending.
    #[inline(always)]
    pub fn cells(mut self) -> impl Iterator<Item = u32> {
        let mut index = 0;
        std::iter::from_fn(move || {
            while *self.0.get(index)? == 0 {
                index += 1;
            }
            let word = &mut self.0[index];
            let cell = index as u32 * u64::BITS + word.trailing_zeros();
            *word &= *word - 1;
            Some(cell)
        })
    }

    #[inline(always)]
    fn from_double(double: u128) -> Self {
        Self::from_words(&[double as u64, (double >> u64::BITS) as u64])
    }

    #[inline(always)]
    fn to_double(self) -> u128 {
        u128::from(self.0[0]) | u128::from(self.0[W - 1]) << u64::BITS
    }
}

impl<const W: usize> Shl<u32> for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        debug_assert!(count < Self::LEN);
        match W {
            1 => Self([self.0[0].wrapping_shl(count); W]),
            2 => Self::from_double(self.to_double().wrapping_shl(count)),
            _ if Self::IS_WIDE || count >= u64::BITS => self.shifted_far_up(count),
            _ => self.shifted_up(count),
        }
    }
}

impl<const W: usize> Shr<u32> for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        debug_assert!(count < Self::LEN);
        match W {
            1 => Self([self.0[0].wrapping_shr(count); W]),
            2 => Self::from_double(self.to_double().wrapping_shr(count)),
            _ if Self::IS_WIDE || count >= u64::BITS => self.shifted_far_down(count),
            _ => self.shifted_down(count),
        }
    }
}

/// Shifts of more than two words. The near ones, by less than a word, are the common ones.
impl<const W: usize> Bits<W> {
    #[inline(always)]
    fn shifted_up(self, count: u32) -> Self {
        Self(from_fn(|index| {
            let lower = index.checked_sub(1).map_or(0, |from| self.0[from]);
            self.0[index] << count | lower >> 1 >> (u64::BITS - 1 - count)
        }))
    }

    #[inline(always)]
    fn shifted_down(self, count: u32) -> Self {
        Self(from_fn(|index| {
            let higher = self.0.get(index + 1).copied().unwrap_or(0);
            self.0[index] >> count | higher << 1 << (u64::BITS - 1 - count)
        }))
    }

    #[inline(never)]
    fn shifted_far_up(self, count: u32) -> Self {
        let words = (count / u64::BITS).to_usize();
        let word = |index: usize| index.checked_sub(words).map_or(0, |from| self.0[from]);
        Self(from_fn(word)).shifted_up(count % u64::BITS)
    }

    #[inline(never)]
    fn shifted_far_down(self, count: u32) -> Self {
        let words = (count / u64::BITS).to_usize();
        Self::from_words(&self.0[words..]).shifted_down(count % u64::BITS)
    }
}

macro_rules! word_by_word {
    ($operator:ident, $method:ident) => {
        impl<const W: usize> $operator for Bits<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::operate(|| Self(from_fn(|index| self.0[index].$method(other.0[index]))))
            }
        }
    };
}

word_by_word!(BitAnd, bitand);
word_by_word!(BitOr, bitor);
word_by_word!(BitXor, bitxor);

impl<const W: usize> Not for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

impl<const W: usize> BitAndAssign for Bits<W> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const W: usize> BitOrAssign for Bits<W> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> Ord for Bits<W> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        match W {
            1 => self.0[0].cmp(&other.0[0]),
            2 => self.to_double().cmp(&other.to_double()),
            _ => self.0.iter().rev().cmp(other.0.iter().rev()),
        }
    }
}

impl<const W: usize> PartialOrd for Bits<W> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The bits that a key has, up to its highest that is set.
pub(super) fn bit_len(words: &[u64]) -> u32 {
    let index = words.iter().rposition(|&word| word != 0);
    index.map_or(0, |index| {
        index as u32 * u64::BITS + words[index].ilog2() + 1
    })
}
