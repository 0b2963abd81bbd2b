//! Chooses between the pruned method and the plain mex, from the search so far.
//!
//! The pruned method meets fewer positions, but lists a position again for each new question about
//! it. Where values are large, it meets nearly every position all the same, and each many times. So
//! a search that is not over soon takes the mex of a few small positions, to see their values. It
//! also turns to the mex for as long as most listings have been repeats.

use crate::base::Method;

/// The sample waits for this many listings, so that it adds little to a short search.
const LISTINGS_BEFORE_SAMPLE: u64 = 1 << 12;

/// The positions that are valued for the sample.
const SAMPLED_VALUES: u64 = 1 << 9;

/// With a mean value above this, the mex is chosen. Samples have a mean of 1 to 3 in Cram, NoGo and
/// Clobber on grids, and of 15 in Chomp.
const LARGE_VALUE: u64 = 5;

/// The pruned method can be faster by any factor, so it keeps one listing in this many even then.
const LEAST_PRUNED_PART: u64 = 32;

/// What the search of one game has met.
#[derive(Clone, Copy, Default)]
pub(super) struct Evidence {
    listings: u64,
    /// Those that the pruned method made, and those of them that had been made before.
    pruned: u64,
    repeated: u64,
    /// The positions that the mex has valued, and the sum of their values.
    valued: u64,
    value_sum: u64,
}

impl Evidence {
    pub fn count_listing(&mut self, method: Method, is_repeated: bool) {
        self.listings += 1;
        if method == Method::Pruned {
            self.pruned += 1;
            self.repeated += u64::from(is_repeated);
        }
    }

    pub fn count_value(&mut self, method: Method, value: u32) {
        if method == Method::Mex {
            self.valued += 1;
            self.value_sum += u64::from(value);
        }
    }

    pub fn add(&mut self, more: Self) {
        self.listings += more.listings;
        self.pruned += more.pruned;
        self.repeated += more.repeated;
        self.valued += more.valued;
        self.value_sum += more.value_sum;
    }

    pub fn method(self) -> Method {
        if self.listings < LISTINGS_BEFORE_SAMPLE {
            return Method::Pruned;
        }
        let is_sampling = self.valued < SAMPLED_VALUES;
        let has_large_values = self.value_sum > LARGE_VALUE * self.valued;
        let has_had_its_part = self.pruned * LEAST_PRUNED_PART >= self.listings;
        let mostly_repeats = 2 * self.repeated > self.listings;
        if is_sampling || has_large_values && has_had_its_part || mostly_repeats {
            Method::Mex
        } else {
            Method::Pruned
        }
    }
}
