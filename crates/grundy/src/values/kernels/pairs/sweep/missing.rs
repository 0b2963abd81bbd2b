//! The values that no move seen so far gives to a heap.
//!
//! Each value has a flag, which is set ("marked") when a move gives it. Once every move has been
//! tried, the least value that is still missing is the heap's.

use fearless_simd::{Simd, prelude::*, u8x64};

use super::encoding::Encoding;
use super::planes::LINE;
use super::round::Leg;
use crate::base::ToUsize;

/// The flag of a value that is not missing. With every bit set, it can be ored into a rank.
const IS_MARKED: u8 = 0xFF;

/// The consecutive pairs that are sampled together: one vector of AVX2.
const GRANULE: usize = 32;

/// The granules whose options are listed before any is marked. Some processors hold a load back
/// until the addresses of all earlier stores are known, so loads and stores are kept apart.
const LISTED_GRANULES: usize = 16;

/// The options that are loaded into registers together, for the same reason.
const MARKED_AT_ONCE: usize = 8;

/// Flags of missing values follow those of the options, so that every search for one ends and no
/// vector is cut short.
const PADDING: usize = 4 * LINE;

#[derive(Clone, Default)]
pub(super) struct Missing {
    /// [`IS_MARKED`] or 0, for each value.
    flags: Vec<u8>,
    /// Every value below this is marked.
    marked_below: usize,
}

impl Missing {
    /// The values that `is_member` accepts below `top`, a power of two, and all from there on.
    pub fn of(top: usize, is_member: impl Fn(u16) -> bool) -> Self {
        let flag = |value| {
            if is_member(value as u16) {
                0
            } else {
                IS_MARKED
            }
        };
        let mut flags: Vec<u8> = (0..top).map(flag).collect();
        flags.resize(top + PADDING, 0);
        Self {
            flags,
            marked_below: 0,
        }
    }

    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        self.flags.clone_from(&other.flags);
        self.marked_below = other.marked_below;
    }

    /// Makes every value missing, up to the top of `other`.
    #[inline(always)]
    pub fn clear_like(&mut self, other: &Self) {
        self.flags.clear();
        self.flags.resize(other.flags.len(), 0);
    }

    #[inline(always)]
    pub fn flags(&self) -> &[u8] {
        &self.flags
    }

    #[inline(always)]
    pub fn mark(&mut self, value: u16) {
        self.flags[usize::from(value)] = IS_MARKED;
    }

    #[inline(always)]
    pub fn mark_all(&mut self, values: &[u16]) {
        // Every option is below the top. Masking shows the compiler so, and spares the checks.
        let flags = self
            .flags
            .split_last_chunk_mut::<PADDING>()
            .map(|(flags, _)| flags);
        let flags = flags.unwrap_or_default();
        let below_top = flags.len().checked_sub(1).expect("the top is at least 1");
        let (sets, rest) = values.as_chunks::<MARKED_AT_ONCE>();
        for &set in sets {
            for value in set {
                flags[usize::from(value) & below_top] = IS_MARKED;
            }
        }
        for &value in rest {
            flags[usize::from(value) & below_top] = IS_MARKED;
        }
    }

    /// Marks what is marked in `other` too.
    #[inline(always)]
    pub fn mark_like(&mut self, other: &Self) {
        for (flag, other) in self.flags.iter_mut().zip(&other.flags) {
            *flag |= other;
        }
    }

    /// Marks what about `count` pairs of `leg` give, spread evenly over it, or all if it has no
    /// more.
    #[inline(always)]
    pub fn mark_sample<S: Simd>(&mut self, simd: S, encoding: Encoding, leg: &Leg, count: usize) {
        if leg.len() < GRANULE {
            for pair in 0..leg.len() {
                self.mark(encoding.value(leg.option(pair)));
            }
            return;
        }
        let granules = count.min(leg.len()).div_ceil(GRANULE);
        let stride = (leg.len() / granules).max(GRANULE);
        let mut options = [[0; GRANULE]; LISTED_GRANULES];
        for first in (0..granules).step_by(LISTED_GRANULES) {
            let options = &mut options[..LISTED_GRANULES.min(granules - first)];
            for (granule, options) in (first..).zip(options.iter_mut()) {
                // The last granule of a whole leg overlaps the one before it.
                let start = (granule * stride).min(leg.len() - GRANULE);
                *options = encoding.values(leg.at::<GRANULE>(start).options(simd, 0));
            }
            self.mark_all(options.as_flattened());
        }
    }

    /// The first missing value from `value` on, which must be at most two lines past the top.
    #[inline(always)]
    pub fn next<S: Simd>(&self, simd: S, mut value: usize) -> usize {
        loop {
            let flags = u8x64::from_slice(simd, &self.flags[value..][..LINE]);
            let missing = flags.simd_eq(0).to_bitmask();
            value += missing.trailing_zeros().to_usize();
            if missing != 0 {
                return value;
            }
        }
    }

    /// The least missing value.
    #[inline(always)]
    pub fn least<S: Simd>(&mut self, simd: S) -> usize {
        self.marked_below = self.next(simd, self.marked_below);
        self.marked_below
    }
}
