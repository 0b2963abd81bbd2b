//! Chooses between the pruned method and the plain mex, from the search so far.
//!
//! The pruned method meets fewer positions, but lists a position again for each new question about
//! it. Where values are large, it meets nearly every position all the same, and each many times.

use crate::base::Method;

/// The choice waits for this many listings, so that a few small positions do not make it.
const LEAST_LISTINGS: u64 = 1 << 12;

/// Counts of a game's listings under the pruned method.
#[derive(Clone, Copy, Default)]
pub(super) struct Listings {
    /// Of positions of which nothing was known.
    pub first: u64,
    /// Of positions that had been listed before.
    pub repeated: u64,
}

impl Listings {
    pub fn add(&mut self, more: Self) {
        self.first += more.first;
        self.repeated += more.repeated;
    }

    pub fn method(self) -> Method {
        let is_telling = self.first + self.repeated >= LEAST_LISTINGS;
        if is_telling && self.repeated > self.first {
            Method::Mex
        } else {
            Method::Pruned
        }
    }
}
