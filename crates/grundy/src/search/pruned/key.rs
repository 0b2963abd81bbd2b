//! A packed position as tables take it.

/// 2^64 over the golden ratio, whose multiples spread evenly.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// A key, with its hash.
#[derive(Clone, Copy)]
pub(super) struct Key<'a> {
    pub words: &'a [u64],
    pub hash: u64,
}

impl<'a> Key<'a> {
    #[inline(always)]
    pub fn new(words: &'a [u64]) -> Self {
        let mix = |hash: u64, &word: &u64| {
            let product = u128::from(hash ^ word) * u128::from(SPREAD);
            (product >> 64) as u64 ^ product as u64
        };
        let hash = words.iter().fold(SPREAD, mix).wrapping_mul(SPREAD);
        Self { words, hash }
    }
}

/// `position` without the zeros at its end, but of one word at least.
#[inline(always)]
pub(super) fn trimmed(mut position: &[u64]) -> &[u64] {
    while let [rest @ .., _, 0] = position {
        position = &position[..=rest.len()];
    }
    if position.is_empty() { &[0] } else { position }
}
