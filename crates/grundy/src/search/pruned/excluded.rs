//! The values that a position is known not to have.

use super::list::held_bytes;
use crate::base::ToUsize;

/// A bit for each value up to the position's number of options, in one word at least.
pub(super) struct ExcludedValues {
    words: Vec<u64>,
}

impl ExcludedValues {
    pub fn new() -> Self {
        Self { words: vec![0] }
    }

    pub fn clear(&mut self) {
        self.words.truncate(1);
        self.words[0] = 0;
    }

    pub fn fit(&mut self, option_count: usize) {
        self.words
            .resize(option_count / u64::BITS.to_usize() + 1, 0);
    }

    /// A value that has no bit is above the number of options, and cannot matter.
    #[inline(always)]
    pub fn add(&mut self, value: u32) {
        if let Some(word) = self.words.get_mut((value / u64::BITS).to_usize()) {
            *word |= 1 << (value % u64::BITS);
        }
    }

    /// Adds the lowest values, as the bits of `mask`.
    pub fn add_mask(&mut self, mask: u32) {
        self.words[0] |= u64::from(mask);
    }

    /// The lowest values, in that form.
    pub fn mask(&self) -> u32 {
        self.words[0] as u32
    }

    /// The lowest value that is not among them.
    pub fn mex(&self) -> u32 {
        let is_full = |&&word: &&u64| word == u64::MAX;
        let full_words = self.words.iter().take_while(is_full).count();
        let next = self.words.get(full_words);
        full_words as u32 * u64::BITS + next.map_or(0, |word| word.trailing_ones())
    }

    /// The memory that they hold.
    pub fn bytes(&self) -> u64 {
        held_bytes(&self.words)
    }
}
