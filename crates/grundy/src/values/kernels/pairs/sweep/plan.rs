//! How a stint of sweeping is laid out, and what it will cost.
//!
//! Where rare heaps thin out, most pairs hold two common values, and so can give only a rare one.
//! Then the pairs with a rare heap are *listed*, and a round of those settles the least missing
//! common value. The other pairs are swept only until each rare value below that has been found.

use super::encoding::Encoding;
use super::missing::Missing;
use super::sampler::{Kinship, kinships};
use crate::values::kernels::pairs::columns::NarrowColumns;
use crate::values::kernels::pairs::mask::Mask;
use crate::values::kernels::tuning::Tuning;

/// The heaps that a worker claims at a time. One rare heap's partners for them fill a vector.
pub(super) const BATCH: usize = 16;

/// The last heaps that show how large the next values will be.
const SAMPLED_HEAPS: usize = 256;

/// The pairs that are marked without the sieve, for each value below a typical heap's. After that
/// many, about one pair in 30 gives a new value, and sifting is cheaper.
const SAMPLE_PER_VALUE: usize = 8;

/// The wide sieve watches far more values at once, so it pays this many times sooner.
const WIDE_SAMPLE_SHARE: usize = 4;

/// With fewer pairs than this, starting the sieve costs more than marking them.
const FEWEST_SAMPLED: usize = 256;

/// Each worker's lists take two bytes a pair for each heap of a batch. Beyond a byte for each heap
/// of the table, they may take this much in all.
const LISTED_BYTES: usize = 32 << 20;

// The cost model, in cycles with AVX2. It decides only which kernel runs, and how it is laid out.

/// Any heap, for setting out its pairs and for its share of the turn.
const HEAP_CYCLES: f64 = 400.0;

/// Marking one pair of the sample, with its share of the hits that come later.
const SAMPLED_PAIR_CYCLES: f64 = 2.5;

/// Sifting one pair, over all the rounds that a heap takes.
const SIFTED_PAIR_CYCLES: f64 = 0.2;

/// Listing one pair, and sifting it.
const LISTED_PAIR_CYCLES: f64 = 0.6;

/// The pairs that are sifted until every rare value is found, for each one of the sample.
const SIFTED_PER_SAMPLED: usize = 16;

/// What the next heaps should cost, going by the last ones.
#[derive(Clone, Copy)]
pub(super) struct SweepEstimate {
    /// The pairs of a heap that are marked without the sieve.
    pub sample: usize,
    /// Whether the pairs with a rare heap are listed.
    pub lists: bool,
    pub cycles_per_heap: f64,
}

pub(super) struct SweepPlan {
    pub encoding: Encoding,
    /// No option reaches this power of two.
    pub top: usize,
    /// The largest small heap of any pair that can be read.
    pub depth: usize,
    /// The pairs of each split that are marked before a watch begins.
    pub sample: usize,
    /// For each kind of heap, for each split.
    pub kinships: Vec<Vec<Kinship>>,
    /// Only a system with one kind of heap has one.
    pub mask: Option<Mask>,
    /// What to look for in the listed pairs, at an even heap and at an odd one: the common values,
    /// or nothing if no pair is listed.
    pub in_listed: [Missing; 2],
    /// The other values, which are looked for in all pairs.
    pub in_all: [Missing; 2],
}

impl SweepEstimate {
    pub fn new(storage: &NarrowColumns, workers: usize) -> Self {
        let held = storage.held();
        let recent = storage
            .values
            .iter()
            .map(|values| &values[held - held.min(SAMPLED_HEAPS)..]);
        let sum: usize = recent.flatten().map(|&value| usize::from(value)).sum();
        let mean = sum / (storage.values.len() * held.min(SAMPLED_HEAPS));
        let sample = FEWEST_SAMPLED.max(SAMPLE_PER_VALUE * mean);

        let splits: usize = storage.moves.iter().map(|moves| moves.splits.len()).sum();
        let pairs = splits * (held / 2).min(storage.depth());
        let sampled = pairs.min(storage.values.len() * sample);
        let fixed =
            storage.values.len() as f64 * HEAP_CYCLES + sampled as f64 * SAMPLED_PAIR_CYCLES;
        let unlisted = Self {
            sample,
            lists: false,
            cycles_per_heap: fixed + pairs as f64 * SIFTED_PAIR_CYCLES,
        };
        let Some(census) = &storage.census else {
            return unlisted;
        };
        let listed = splits * census.rare.len();
        // A heap with a rare value goes all the way round.
        let sifted = pairs * census.rare_from(held - held / 8) / (held / 8)
            + pairs.min(SIFTED_PER_SAMPLED * sample);
        let cycles_per_heap = fixed
            + HEAP_CYCLES
            + listed as f64 * LISTED_PAIR_CYCLES
            + sifted as f64 * SIFTED_PAIR_CYCLES;
        let fits = 2 * BATCH * listed * workers <= LISTED_BYTES + held;
        if fits && cycles_per_heap < unlisted.cycles_per_heap {
            return Self {
                sample,
                lists: true,
                cycles_per_heap,
            };
        }
        unlisted
    }
}

impl SweepPlan {
    pub fn new(storage: &NarrowColumns, estimate: SweepEstimate, tuning: Tuning) -> Self {
        let top = storage.top();
        let mask = storage.census.as_ref().map(|census| census.mask);
        let is_listed =
            |value, heap| estimate.lists && mask.is_some_and(|mask| mask.is_common(value, heap));
        let splits: usize = storage.moves.iter().map(|moves| moves.splits.len()).sum();
        let sample = if tuning.wide_lookups {
            estimate.sample / WIDE_SAMPLE_SHARE
        } else {
            estimate.sample
        };
        Self {
            encoding: if tuning.wide_lookups {
                Encoding::Wide
            } else {
                Encoding::Narrow
            },
            top,
            depth: storage.depth(),
            sample: sample.div_ceil(splits.div_ceil(storage.moves.len())),
            kinships: kinships(&storage.moves),
            mask,
            in_listed: [0, 1].map(|heap| Missing::of(top, |value| is_listed(value, heap))),
            in_all: [0, 1].map(|heap| Missing::of(top, |value| !is_listed(value, heap))),
        }
    }
}
