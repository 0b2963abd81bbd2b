//! A heap's pairs in a circle, and how long each group of values has been watched on it.
//!
//! The sieve watches eight groups at once, the lowest that have missing values. A group is
//! *settled* once it has been watched for a whole round, wherever in the round that began: what is
//! still missing in it then is no option. A group that is settled, or has no missing value left,
//! gives its place to the next.
//!
//! A *group* is 16 or 128 consecutive values, and a *block* is 64 consecutive pairs. To *sift*
//! blocks is to pass them through the sieve, which marks the watched values that they give.

use fearless_simd::{Simd, prelude::*, u8x64};

use super::encoding::{BLOCK, Encoding, Planes};
use super::hits::{Hits, MOST_BLOCKS, PairBytes};
use super::missing::{Missing, PairRange};
use super::planes::Published;
use super::sieve::{Sieve, WATCHED_GROUPS};
use crate::base::ToUsize;

/// The blocks in a round's first step. Hits are many then, and the sieve soon goes stale. Later,
/// making it again is the larger cost, so steps double up to [`MOST_BLOCKS`].
const FIRST_STEP_BLOCKS: usize = 8;

/// Listed options are sifted as pairs with these.
static ZEROS: [u8; MOST_BLOCKS * BLOCK] = [0; _];

#[derive(Default)]
pub(super) struct Round {
    /// The round goes through these, and then through `listed`. Each of those is a *leg*.
    ranges: Vec<PairRange>,
    /// Options from pairs that are in no range, in whole blocks.
    listed: Planes<Vec<u8>>,
    /// The blocks in one round.
    blocks: u32,

    /// The blocks sifted so far, in all rounds.
    sifted: u32,
    /// The leg that comes next, and the block in it.
    leg: usize,
    block_in_leg: usize,
    /// The most blocks in the next step.
    step_blocks: usize,

    watched: [usize; WATCHED_GROUPS],
    /// The first group that has not been watched.
    next_group: usize,
    /// For each group, the count of sifted blocks at which it is settled. `u32::MAX` until it is
    /// watched.
    settled_at: Vec<u32>,
}

impl Round {
    /// Empties the round, for values in this many `groups`.
    #[inline(always)]
    pub fn reset(&mut self, groups: usize) {
        self.ranges.clear();
        self.listed.low.clear();
        self.listed.high.clear();
        self.blocks = 0;
        self.sifted = 0;
        self.leg = 0;
        self.block_in_leg = 0;
        self.step_blocks = FIRST_STEP_BLOCKS;
        self.next_group = 0;
        self.settled_at.clear();
        self.settled_at.resize(groups, u32::MAX);
    }

    /// Adds `pairs` to the round, or marks them at once if they do not fill a block.
    #[inline(always)]
    pub fn add<S: Simd>(
        &mut self,
        simd: S,
        pairs: PairRange,
        published: &[Published],
        missing: &mut Missing,
    ) {
        if pairs.smalls.len() < BLOCK {
            missing.mark_pairs(simd, published, &pairs);
        } else {
            self.blocks += pairs.smalls.len().div_ceil(BLOCK) as u32;
            self.ranges.push(pairs);
        }
    }

    /// Adds a block of options to the round.
    #[inline(always)]
    pub fn add_listed<S: Simd>(&mut self, options: Planes<u8x64<S>>) {
        self.listed.low.extend_from_slice(options.low.as_array());
        self.listed.high.extend_from_slice(options.high.as_array());
        self.blocks += 1;
    }

    /// Whether some pair of the round may yet turn out to give the missing `value`.
    #[inline(always)]
    pub fn may_give(&self, value: usize, encoding: Encoding) -> bool {
        if self.blocks == 0 {
            return false;
        }
        // A value past the last group is past every option.
        let settled_at = self.settled_at.get(value >> encoding.group_bits());
        settled_at.is_some_and(|&settled_at| settled_at > self.sifted)
    }

    /// Sifts the next few blocks for the lowest unsettled groups that have missing values.
    ///
    /// Values only ever stop being missing, so a group stays among the lowest until it is settled
    /// or complete.
    #[inline(never)]
    pub fn step<S: Simd>(
        &mut self,
        simd: S,
        encoding: Encoding,
        published: &[Published],
        missing: &mut Missing,
        hits: &mut Hits,
    ) {
        // This is most of the kernel's code. As a function of its own, it is compiled once for each
        // vector level, and has all the registers to itself.
        simd.vectorize(
            #[inline(always)]
            || self.sift_next_blocks(simd, encoding, published, missing, hits),
        );
    }

    #[inline(always)]
    fn sift_next_blocks<S: Simd>(
        &mut self,
        simd: S,
        encoding: Encoding,
        published: &[Published],
        missing: &mut Missing,
        hits: &mut Hits,
    ) {
        let sieve = self.next_sieve(simd, encoding, missing);
        let range = self.ranges.get(self.leg);
        let leg_pairs = range.map_or(self.listed.low.len(), |range| range.smalls.len());
        let left_in_leg = leg_pairs.div_ceil(BLOCK) - self.block_in_leg;
        let lowest_group = missing.seen_below >> encoding.group_bits();
        let until_settled = (self.settled_at[lowest_group] - self.sifted).to_usize();
        let blocks = self
            .step_blocks
            .min(until_settled.max(1))
            .min(left_in_leg)
            .min(leg_pairs / BLOCK);

        // A leg's last block overlaps the one before it, so that every block is full.
        let end = leg_pairs.min((self.block_in_leg + blocks) * BLOCK);
        let count = blocks * BLOCK;
        let pairs = match range {
            Some(range) => bytes_of_range(range, published, end, count),
            None => self.bytes_of_listed(end, count),
        };
        sieve.sift(simd, &pairs, &mut missing.flags, hits);

        self.sifted += blocks as u32;
        self.step_blocks = MOST_BLOCKS.min(2 * self.step_blocks);
        self.block_in_leg += blocks;
        if blocks == left_in_leg {
            self.start_next_leg();
        }
    }

    #[inline(always)]
    fn start_next_leg(&mut self) {
        let listed_legs = if self.listed.low.is_empty() { 0 } else { 1 };
        self.leg = (self.leg + 1) % (self.ranges.len() + listed_legs);
        self.block_in_leg = 0;
    }

    /// The `count` listed options before number `end`.
    #[inline(always)]
    fn bytes_of_listed(&self, end: usize, count: usize) -> PairBytes<'_> {
        PairBytes {
            small: Planes {
                low: &ZEROS[..count],
                high: &ZEROS[..count],
            },
            large: Planes {
                low: &self.listed.low[end - count..end],
                high: &self.listed.high[end - count..end],
            },
        }
    }

    /// Gives the place of each group that is complete or settled to the next that has a missing
    /// value, and makes the sieve for the groups that are then watched.
    #[inline(always)]
    fn next_sieve<S: Simd>(&mut self, simd: S, encoding: Encoding, missing: &Missing) -> Sieve<S> {
        let group_bits = encoding.group_bits();
        let groups = self.settled_at.len();
        // A bit for each place in `watched`.
        let mut free_places = u8::MAX;
        if self.sifted == 0 {
            // Places for which no group is left keep this one.
            self.watched = [missing.seen_below >> group_bits; WATCHED_GROUPS];
        } else {
            let sieve = Sieve::new(simd, encoding, &missing.flags, &self.watched);
            free_places = !sieve.places_with_missing_values() | self.settled_places();
            if free_places == 0 || self.next_group >= groups {
                return sieve;
            }
        }
        while free_places != 0 && self.next_group < groups {
            let group = missing.next(simd, self.next_group << group_bits) >> group_bits;
            if group < groups {
                self.settled_at[group] = self.sifted + self.blocks;
                self.watched[free_places.trailing_zeros().to_usize()] = group;
            }
            self.next_group = group + 1;
            free_places &= free_places - 1;
        }
        Sieve::new(simd, encoding, &missing.flags, &self.watched)
    }

    /// A bit for each place whose group is settled.
    #[inline(always)]
    fn settled_places(&self) -> u8 {
        let mut places = 0;
        // None is settled during the first round.
        if self.sifted >= self.blocks {
            for (place, &group) in self.watched.iter().enumerate() {
                // Without a branch, which would be hard to predict.
                places |= u8::from(self.settled_at[group] <= self.sifted) << place;
            }
        }
        places
    }
}

/// The `count` pairs of `range` before its pair number `end`, from the last to the first.
#[inline(always)]
fn bytes_of_range<'a>(
    range: &PairRange,
    published: &[Published<'a>],
    end: usize,
    count: usize,
) -> PairBytes<'a> {
    let reversed = published[range.small_kind].reversed;
    let forward = published[range.large_kind].forward;
    let smalls_end = range.smalls.start + end;
    let first_large = range.total + 1 - smalls_end;
    PairBytes {
        small: Planes {
            low: &reversed.low[reversed.low.len() - smalls_end..][..count],
            high: &reversed.high[reversed.high.len() - smalls_end..][..count],
        },
        large: Planes {
            low: &forward.low[first_large..][..count],
            high: &forward.high[first_large..][..count],
        },
    }
}
