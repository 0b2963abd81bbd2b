//! The start of a heap's search: the values that a sample of its pairs gives.
//!
//! At first nearly every pair gives a missing value, and marking them all is cheaper than sifting.
//! Splits that differ only a little in the tokens that they take form a *family*. They have the
//! same pairs a few heaps apart, so one sample of each total serves the whole family.

use fearless_simd::Simd;
use indexmap::IndexMap;

use super::encoding::Encoding;
use super::missing::Missing;
use super::plan::BATCH;
use super::round::Leg;
use crate::values::kernels::pairs::moves::{PairMoves, Split};

/// With a larger difference in their takes, two splits would share few totals of a batch.
const LONGEST_LAG: usize = BATCH / 2;

/// The totals that a family has in one batch.
const TOTALS: usize = BATCH + LONGEST_LAG;

/// The samples of this many families take up to a few megabytes. Further splits stay alone.
const MOST_FAMILIES: usize = 8;

/// A split's place in its family.
#[derive(Clone, Copy)]
pub(super) struct Kinship {
    /// `None` if it is alone.
    family: Option<usize>,
    /// No split of the family takes fewer tokens.
    pub least_take: usize,
}

/// The samples of one batch.
#[derive(Clone, Default)]
pub(super) struct Sampler {
    /// By family, then by total.
    samples: Vec<Missing>,
    is_taken: Vec<bool>,
}

/// For each kind of heap, the kinship of each of its splits.
pub(super) fn kinships(moves: &[PairMoves]) -> Vec<Vec<Kinship>> {
    let all_splits = || moves.iter().flat_map(|moves| &moves.splits);
    // Within a run of takes, so that being kin is an equivalence.
    let least_take = all_splits().map(|split| split.take).min().unwrap_or(0);
    let run = |split: &Split| (split.take - least_take) / (LONGEST_LAG + 1);
    let key = |split: &Split| {
        (
            split.small_kind,
            split.large_kind,
            split.unequal,
            run(split),
        )
    };
    let mut sizes = IndexMap::<_, usize>::new();
    for split in all_splits() {
        *sizes.entry(key(split)).or_default() += 1;
    }
    sizes.retain(|_, size| *size > 1);
    sizes.truncate(MOST_FAMILIES);
    let kinship = |split: &Split| Kinship {
        family: sizes.get_index_of(&key(split)),
        least_take: least_take + run(split) * (LONGEST_LAG + 1),
    };
    let of_kind = |moves: &PairMoves| moves.splits.iter().map(kinship).collect();
    moves.iter().map(of_kind).collect()
}

/// Where a leg's sample is kept, if it is shared.
pub(super) type SamplePlace = Option<usize>;

impl Kinship {
    /// The place of the sample of `split`, for the heap at this `offset` in the batch.
    #[inline(always)]
    pub fn place(self, split: &Split, offset: usize) -> SamplePlace {
        let lag = split.take - self.least_take;
        Some(self.family? * TOTALS + offset + LONGEST_LAG - lag)
    }
}

impl Sampler {
    #[inline(always)]
    pub fn start_batch(&mut self) {
        self.is_taken.fill(false);
    }

    /// Marks in `missing` what about `count` pairs of `leg` give.
    #[inline(always)]
    pub fn mark<S: Simd>(
        &mut self,
        simd: S,
        encoding: Encoding,
        (leg, place): (&Leg, SamplePlace),
        count: usize,
        missing: &mut Missing,
    ) {
        let Some(place) = place else {
            return missing.mark_sample(simd, encoding, leg, count);
        };
        if place >= self.samples.len() {
            self.samples.resize_with(place + 1, Missing::default);
            self.is_taken.resize(place + 1, false);
        }
        let sample = &mut self.samples[place];
        if !std::mem::replace(&mut self.is_taken[place], true) {
            sample.clear_like(missing);
            sample.mark_sample(simd, encoding, leg, count);
        }
        missing.mark_like(sample);
    }
}
