//! Sets of a component's vertices, as bits.
//!
//! Everything is inlined, so that it gets the bit instructions of whoever calls it.

use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Shl, Shr, Sub, SubAssign};

use crate::base::ToUsize;
use crate::rules::graphs::MAX_COMPONENT;

pub(super) const WORD_BITS: usize = 64;

/// A set that has room for any component.
pub(super) type WideSet = VertexSet<{ MAX_COMPONENT / WORD_BITS }>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct VertexSet<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> VertexSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The set with these `words`, of which any that do not fit are zero.
    #[inline(always)]
    pub fn of_words(words: &[u64]) -> Self {
        Self(from_fn(|index| words.get(index).copied().unwrap_or(0)))
    }

    #[inline(always)]
    pub fn single(vertex: usize) -> Self {
        let bit = 1 << (vertex % WORD_BITS);
        let is_its_word = |index| WORDS == 1 || index == vertex / WORD_BITS;
        Self(from_fn(|index| if is_its_word(index) { bit } else { 0 }))
    }

    /// The first `count` vertices.
    pub fn below(count: usize) -> Self {
        Self(from_fn(|index| {
            let in_word = count.saturating_sub(index * WORD_BITS).min(WORD_BITS);
            !u64::MAX.unbounded_shl(in_word as u32)
        }))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn has(self, vertex: usize) -> bool {
        self.0[vertex / WORD_BITS % WORDS] >> (vertex % WORD_BITS) & 1 == 1
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The least vertex of a set that is not empty.
    #[inline(always)]
    pub fn first(self) -> usize {
        let mut zeros = 0;
        for word in self.0.into_iter().rev() {
            zeros = word.trailing_zeros() + if word == 0 { zeros } else { 0 };
        }
        zeros.to_usize()
    }

    #[inline(always)]
    pub fn without_first(self) -> Self {
        let mut borrow = true;
        Self(self.0.map(|word| {
            let less = word.wrapping_sub(borrow.into());
            borrow &= word == 0;
            word & less
        }))
    }

    /// Its first `count` vertices.
    #[inline(always)]
    pub fn first_few(self, count: u32) -> Self {
        self - (0..count).fold(self, |rest, _| rest.without_first())
    }

    /// Whether it is the smaller as a number.
    #[inline(always)]
    pub fn is_less(self, other: Self) -> bool {
        let pairs = self.0.into_iter().zip(other.0);
        pairs.fold(false, |is_less, (mine, theirs)| {
            (mine < theirs) | ((mine == theirs) & is_less)
        })
    }

    /// Its vertices, ascending.
    #[inline(always)]
    pub fn iter(self) -> SetVertices<WORDS> {
        SetVertices(self)
    }

    #[inline(always)]
    fn as_double(self) -> u128 {
        u128::from(self.0[0]) | u128::from(self.0[WORDS - 1]) << WORD_BITS
    }

    #[inline(always)]
    fn of_double(double: u128) -> Self {
        Self::of_words(&[double as u64, (double >> WORD_BITS) as u64])
    }

    /// The word at `index`, which may lie past either end.
    #[inline(always)]
    fn word(self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }
}

/// Each of some wide `sets` in fewer words, which hold it.
pub(super) fn narrowed<const WORDS: usize>(sets: &[WideSet]) -> Vec<VertexSet<WORDS>> {
    sets.iter().map(|set| VertexSet::of_words(&set.0)).collect()
}

pub(super) struct SetVertices<const WORDS: usize>(VertexSet<WORDS>);

impl<const WORDS: usize> Iterator for SetVertices<WORDS> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0.is_empty() {
            return None;
        }
        let first = self.0.first();
        self.0 = self.0.without_first();
        Some(first)
    }
}

impl<const WORDS: usize> FromIterator<usize> for VertexSet<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(vertices: I) -> Self {
        let sets = vertices.into_iter().map(Self::single);
        sets.fold(Self::EMPTY, BitOr::bitor)
    }
}

macro_rules! word_by_word {
    ($Trait:ident $method:ident, $Assign:ident $assign:ident, $combine:expr) => {
        impl<const WORDS: usize> $Trait for VertexSet<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }

        impl<const WORDS: usize> $Assign for VertexSet<WORDS> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                for index in 0..WORDS {
                    self.0[index] = $combine(self.0[index], other.0[index]);
                }
            }
        }
    };
}

word_by_word!(BitAnd bitand, BitAndAssign bitand_assign, u64::bitand);
word_by_word!(BitOr bitor, BitOrAssign bitor_assign, u64::bitor);
word_by_word!(Sub sub, SubAssign sub_assign, difference);

#[inline(always)]
fn difference(word: u64, taken: u64) -> u64 {
    word & !taken
}

/// Lowers every vertex by a number that is below the set's room.
impl<const WORDS: usize> Shr<usize> for VertexSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, steps: usize) -> Self {
        match WORDS {
            1 => Self::of_words(&[self.0[0] >> steps]),
            2 => Self::of_double(self.as_double() >> steps),
            _ => Self(from_fn(|index| {
                let low = index + steps / WORD_BITS;
                let pair = VertexSet([self.word(low), self.word(low + 1)]);
                (pair.as_double() >> (steps % WORD_BITS)) as u64
            })),
        }
    }
}

/// Raises every vertex likewise.
impl<const WORDS: usize> Shl<usize> for VertexSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, steps: usize) -> Self {
        match WORDS {
            1 => Self::of_words(&[self.0[0] << steps]),
            2 => Self::of_double(self.as_double() << steps),
            _ => Self(from_fn(|index| {
                let high = index.wrapping_sub(steps / WORD_BITS);
                let pair = VertexSet([self.word(high.wrapping_sub(1)), self.word(high)]);
                (pair.as_double() << (steps % WORD_BITS) >> WORD_BITS) as u64
            })),
        }
    }
}
