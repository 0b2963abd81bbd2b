//! Random numbers that depend on nothing but a seed.
//!
//! This is SplitMix64. It is written out here because crates do not promise that a seed gives the
//! same numbers in their next version, or where `usize` has another width.

use crate::base::ToUsize;

pub(super) struct Random {
    state: u64,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    fn next_word(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut word = self.state;
        word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ (word >> 31)
    }

    /// A number from 0 to `last`, each about as likely.
    pub fn up_to(&mut self, last: u64) -> u64 {
        ((u128::from(self.next_word()) * (u128::from(last) + 1)) >> 64) as u64
    }

    /// A number from 0 to `last`, with each number of bits about as likely.
    pub fn of_any_magnitude(&mut self, last: u64) -> u64 {
        let bits = u64::BITS - last.leading_zeros();
        let bits_dropped = self.up_to(bits.saturating_sub(1).into());
        self.up_to(last >> bits_dropped)
    }

    pub fn coin(&mut self) -> bool {
        self.up_to(1) == 1
    }

    /// `None` if there are no `items`.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        let last = items.len().checked_sub(1)?;
        items.get(self.up_to(last as u64).to_usize())
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 1..items.len() {
            items.swap(index, self.up_to(index as u64).to_usize());
        }
    }
}
