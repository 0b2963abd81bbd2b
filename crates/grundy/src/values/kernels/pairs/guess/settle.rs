//! The serial part of guessing: from the gathered options of one step to its 16 guesses.
//!
//! A source that looks back fewer than 16 heaps reads a guess of the same step, so it cannot be
//! gathered beforehand. Instead each guess, once made, passes its options on to the lanes after it.
//!
//! A heap is a *lane* of the step, its options are a set of bits, and its *guess* is the first
//! clear one. A *source* is a move that gives each heap an option from a fixed number of heaps
//! back.

use super::lanes::{LANES, StepOptions, WORD_BITS};
use super::plan::GuessPlan;
use crate::base::ToUsize;

/// The options that a guess gives to the heaps just after it.
pub(super) struct NearOptions<const WORDS: usize> {
    /// By the guess, then by the distance to the later heap.
    given: Vec<[[u32; WORDS]; LANES]>,
}

impl<const WORDS: usize> NearOptions<WORDS> {
    pub fn new(plan: &GuessPlan) -> Self {
        let mut given = vec![[[0; WORDS]; LANES]; plan.index_count()];
        for source in plan.own.iter().filter(|source| source.back() < LANES) {
            for (guess, by_distance) in given.iter_mut().enumerate() {
                let option = guess ^ source.xor.to_usize();
                if let Some(word) = by_distance[source.back()].get_mut(option / WORD_BITS) {
                    *word |= 1 << (option % WORD_BITS);
                }
            }
        }
        Self { given }
    }

    /// Guesses the lanes in order, and says whether it got through them all. It stops at a guess
    /// that is out of range.
    #[inline(always)]
    pub fn settle(&self, options: &StepOptions<WORDS>, guesses: &mut [u16; LANES]) -> bool {
        // Written out lane by lane, so that the guesses stay in registers.
        macro_rules! settle_lanes {
            ($($lane:literal)*) => { $(self.settle_lane($lane, options, guesses))&&* };
        }
        settle_lanes!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    }

    /// Guesses one lane from its options and the lanes before it. False if it is out of range.
    #[inline(always)]
    pub fn settle_lane(
        &self,
        lane: usize,
        options: &StepOptions<WORDS>,
        guesses: &mut [u16; LANES],
    ) -> bool {
        let mut words: [u32; WORDS] = std::array::from_fn(|word| options[word][lane]);
        for (earlier, &guess) in guesses[..lane].iter().enumerate() {
            let given = &self.given[usize::from(guess)][lane - earlier];
            for (word, bits) in words.iter_mut().zip(given) {
                *word |= bits;
            }
        }
        // The first clear bit. Going down from the top word needs no branch that could be missed.
        let mut guess = 0;
        for &word in words.iter().rev() {
            let above = if word == u32::MAX { guess } else { 0 };
            guess = word.trailing_ones() + above;
        }
        let guess = guess as u16;
        let is_in_range = usize::from(guess) < self.given.len().min(WORD_BITS * WORDS);
        if is_in_range {
            guesses[lane] = guess;
        }
        is_in_range
    }
}
