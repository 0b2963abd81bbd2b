//! Finds one heap's least missing value by sweeping its pairs round and round through the sieve.
//!
//! A group of values is settled once it has been watched for a whole round, wherever in the round that began.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u8x64, u16x32};

use super::sieve::{BLOCK, Digits, Filter, Hits, MOST_BLOCKS, Pairs, mark_all};

/// One kind's values, in the forms that the sweep reads.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub values: &'a [u16],
    pub planes: [&'a [u8]; 2],
    /// The planes of the first heaps, backwards: the last byte is heap 0.
    pub reversed: [&'a [u8]; 2],
}

/// The pairs of a small heap in `smalls` and a large one that brings them to `total`.
#[derive(Clone)]
pub(super) struct Span {
    /// The kinds of the small and the large heap.
    pub kinds: [usize; 2],
    pub total: usize,
    pub smalls: Range<usize>,
}

/// The values that no move seen so far gives to a heap.
#[derive(Default)]
pub(super) struct Missing {
    /// 0xFF for a missing value, else 0. Padded with a block of missing values.
    flags: Vec<u8>,
    /// Every value below this has been seen.
    least: usize,
    options: Vec<u16>,
}

impl Missing {
    /// `range` is a power of two, at least 128, and above every option.
    #[inline(always)]
    pub fn reset(&mut self, range: usize) {
        self.flags.clear();
        self.flags.resize(range + 2 * BLOCK, 0xFF);
        self.least = 0;
    }

    #[inline(always)]
    pub fn mark(&mut self, value: u16) {
        self.flags[usize::from(value)] = 0;
    }

    /// Marks what every pair of `span` gives.
    #[inline(always)]
    pub fn scatter<S: Simd>(&mut self, simd: S, views: &[View], span: &Span) {
        if span.smalls.is_empty() {
            return;
        }
        let small = &views[span.kinds[0]].values[span.smalls.clone()];
        let large = &views[span.kinds[1]].values[span.total + 1 - span.smalls.end..][..small.len()];
        if small.len() < 32 {
            return small
                .iter()
                .zip(large.iter().rev())
                .for_each(|(a, b)| self.mark(a ^ b));
        }
        self.options.resize(small.len().next_multiple_of(32), 0);
        for (k, options) in self.options.as_chunks_mut::<32>().0.iter_mut().enumerate() {
            // The last vector overlaps the one before it.
            let end = small.len().min(32 * k + 32);
            let large = u16x32::from_slice(simd, &large[small.len() - end..][..32]);
            (u16x32::from_slice(simd, &small[end - 32..end]) ^ large.reverse())
                .store_array(options);
        }
        mark_all(&mut self.flags, self.options.as_chunks().0);
    }

    /// The first missing value from `value` on, which is at most the range.
    #[inline(always)]
    pub fn next<S: Simd>(&self, simd: S, mut value: usize) -> usize {
        loop {
            let lanes = u8x64::from_slice(simd, &self.flags[value..][..BLOCK])
                .simd_ne(0)
                .to_bitmask();
            if lanes != 0 {
                return value + lanes.trailing_zeros() as usize;
            }
            value += BLOCK;
        }
    }

    #[inline(always)]
    pub fn least<S: Simd>(&mut self, simd: S) -> usize {
        self.least = self.next(simd, self.least);
        self.least
    }
}

/// A round of pairs, and how long each group of values has been watched on it.
#[derive(Default)]
pub(super) struct Sweep {
    spans: Vec<Span>,
    /// The blocks in a round, and those sifted so far.
    blocks: u32,
    sifted: u32,
    /// For each group that has been taken up, the count of sifted blocks at which it is settled.
    settled_at: Vec<u32>,
    /// The span and the block in it that come next.
    cursor: (usize, usize),
    /// Blocks to sift before the filter is made again.
    stride: usize,
    /// The groups being watched.
    groups: [usize; 8],
    /// The first group that has not been taken up.
    next_group: usize,
    /// The planes of options that are in no span, in whole blocks. They end the round.
    listed: [Vec<u8>; 2],
}

impl Sweep {
    #[inline(always)]
    pub fn reset(&mut self, groups: usize) {
        self.spans.clear();
        self.settled_at.clear();
        self.settled_at.resize(groups, u32::MAX);
        self.listed.iter_mut().for_each(Vec::clear);
        (
            self.blocks,
            self.sifted,
            self.cursor,
            self.stride,
            self.next_group,
        ) = (0, 0, (0, 0), 8, 0);
    }

    /// Adds `span` to the round, or marks its pairs at once if they do not fill a block.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, span: Span, views: &[View], missing: &mut Missing) {
        if span.smalls.len() < BLOCK {
            missing.scatter(simd, views, &span);
        } else {
            self.blocks += span.smalls.len().div_ceil(BLOCK) as u32;
            self.spans.push(span);
        }
    }

    /// Adds a block of options to the round, given as planes.
    #[inline(always)]
    pub fn list<S: Simd>(&mut self, planes: [u8x64<S>; 2]) {
        self.listed[0].extend_from_slice(planes[0].as_array());
        self.listed[1].extend_from_slice(planes[1].as_array());
        self.blocks += 1;
    }

    /// Whether, if `value` is missing, no pair of the round gives it.
    #[inline(always)]
    pub fn settles(&self, value: usize, digits: Digits) -> bool {
        self.blocks == 0
            || self
                .settled_at
                .get(value >> digits.group_bits())
                .is_none_or(|&at| at <= self.sifted)
    }

    /// Sifts the next few blocks for the lowest unsettled groups that have missing values.
    ///
    /// Values only ever stop being missing, so a group stays among the lowest until it is settled or complete.
    #[inline(always)]
    pub fn step<S: Simd>(
        &mut self,
        simd: S,
        digits: Digits,
        views: &[View],
        missing: &mut Missing,
        hits: &mut Hits,
    ) {
        const ZEROS: &[u8] = &[0; MOST_BLOCKS * BLOCK];
        let filter = self.filter(simd, digits, missing);
        let span = self.spans.get(self.cursor.0);
        let pairs_in_span = span.map_or(self.listed[0].len(), |span| span.smalls.len());
        let left = pairs_in_span.div_ceil(BLOCK) - self.cursor.1;
        let wanted = (self.settled_at[missing.least >> digits.group_bits()] - self.sifted) as usize;
        let blocks = self
            .stride
            .min(wanted.max(1))
            .min(left)
            .min(pairs_in_span / BLOCK);
        // A span's last block overlaps the one before it, so that every block is full.
        let (end, len) = (
            pairs_in_span.min((self.cursor.1 + blocks) * BLOCK),
            blocks * BLOCK,
        );
        let pairs = match span {
            Some(span) => {
                let (small, large, end) = (
                    views[span.kinds[0]].reversed,
                    views[span.kinds[1]].planes,
                    span.smalls.start + end,
                );
                let (back, from) = (
                    [small[0].len() - end, small[1].len() - end],
                    span.total + 1 - end,
                );
                Pairs {
                    small: [&small[0][back[0]..][..len], &small[1][back[1]..][..len]],
                    large: [&large[0][from..][..len], &large[1][from..][..len]],
                }
            }
            None => Pairs {
                small: [&ZEROS[..len]; 2],
                large: [
                    &self.listed[0][end - len..end],
                    &self.listed[1][end - len..end],
                ],
            },
        };
        filter.sift(simd, &pairs, &mut missing.flags, hits);

        self.sifted += blocks as u32;
        let stretches = self.spans.len() + usize::from(!self.listed[0].is_empty());
        self.cursor = if blocks < left {
            (self.cursor.0, self.cursor.1 + blocks)
        } else {
            ((self.cursor.0 + 1) % stretches, 0)
        };
        // At first hits are many, and the filter soon goes stale. Later, making it again is the larger cost.
        self.stride = MOST_BLOCKS.min(2 * self.stride);
    }

    /// Gives the place of each group that is complete or settled to the next that has a missing value.
    #[inline(always)]
    fn filter<S: Simd>(&mut self, simd: S, digits: Digits, missing: &Missing) -> Filter<S> {
        let (bits, mut free) = (digits.group_bits(), u8::MAX);
        if self.sifted == 0 {
            self.groups = [missing.least >> bits; 8];
        } else {
            let filter = Filter::new(simd, digits, &missing.flags, &self.groups);
            free = !filter.occupied();
            if self.sifted >= self.blocks {
                (0..8).for_each(|slot| {
                    free |= u8::from(self.settled_at[self.groups[slot]] <= self.sifted) << slot
                });
            }
            if free == 0 || self.next_group >= self.settled_at.len() {
                return filter;
            }
        }
        while free != 0 && self.next_group < self.settled_at.len() {
            let group = missing.next(simd, self.next_group << bits) >> bits;
            if let Some(settled_at) = self.settled_at.get_mut(group) {
                (*settled_at, self.groups[free.trailing_zeros() as usize]) =
                    (self.sifted + self.blocks, group);
            }
            (self.next_group, free) = (group + 1, free & (free - 1));
        }
        Filter::new(simd, digits, &missing.flags, &self.groups)
    }
}
