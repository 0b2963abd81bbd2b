//! The arithmetic of counting: how many sums lose, given the values of the sizes in them.
//! `docs/counts.md` has the formulas.
//!
//! | File | Job |
//! | --- | --- |
//! | [`effort`] | keeps a count within the limit on work |
//! | [`sums`] | the question and its answer |
//! | [`census`] | how many sizes have each value |
//! | [`spectrum`] | the Walsh transform of a census, which turns xor into multiplication |
//! | [`folding`] | the same for values that are too large for an array |
//! | [`precision`] | powers and series, exact or modulo a prime power |
//! | [`nim_sums`] | the sums whose values xor to 0, and those that lose at misère Nim |
//! | [`products`] | the sums that lose in a misère quotient |
//! | [`growth`] | a count at a huge size, from those at a few small ones |

mod census;
mod effort;
mod folding;
mod growth;
mod nim_sums;
mod precision;
mod products;
mod spectrum;
mod sums;
#[cfg(test)]
mod tests;

pub(crate) use self::census::{SpacedNumbers, ValueCounts};
pub(crate) use self::effort::CountEffort;
pub(crate) use self::growth::PolynomialCounts;
pub(crate) use self::nim_sums::{all_sums, losing_at_misere_nim, losing_by_xor};
pub(crate) use self::products::losing_in_quotient;
pub use self::sums::{Counts, Sums};
