//! Hands the pieces that the memo is slow on to the fast search.
//!
//! | File | Job |
//! | --- | --- |
//! | `handover` | decides when, and which pieces |
//! | `lines` | a piece of a line, as a board of one row |
//! | `rings` | a ring that is never cut |
//! | `packed_ring` | the moves of such a ring |

mod handover;
mod lines;
mod packed_ring;
mod rings;
#[cfg(test)]
mod tests;

pub(super) use self::handover::FastSearch;
