//! Hands the pieces that the memo is slow on to the fast search.
//!
//! | File | Job |
//! | --- | --- |
//! | `handover` | decides whose turn it is, the memo's or the fast search's |
//! | `searches` | decides which pieces it takes, and asks one of the two below |
//! | `lines` | a piece of a line, as a board of one row |
//! | `rings` | a ring that is never cut |
//! | `shapes` | the rules, as those of a board of one row |
//! | `packed_ring` | the moves of a ring that is never cut |

mod handover;
mod lines;
mod packed_ring;
#[cfg(test)]
mod random;
mod rings;
mod searches;
mod shapes;
#[cfg(test)]
mod tests;

pub(super) use self::handover::{FastSearch, Means};
