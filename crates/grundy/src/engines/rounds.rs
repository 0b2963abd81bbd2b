//! How long the random tests of the engines go on.

use std::ops::Range;

/// The rounds of a test: `usual` many, unless `GRUNDY_ROUNDS` asks for more.
pub(super) fn rounds(usual: u64) -> u64 {
    std::env::var("GRUNDY_ROUNDS").map_or(usual, |text| text.parse().unwrap())
}

/// A seed for each of those rounds.
pub(super) fn seeds(usual: u64) -> Range<u64> {
    0..rounds(usual)
}
