//! The tunings that the tests go through, and how they compare values.

use std::fmt::Debug;
use std::ops::Range;
use std::sync::Arc;

use crate::base::{Options, ToUsize};
use crate::rules::heaps::HeapSystem;
use crate::values::kernels::{Tuning, vector_levels};
use crate::values::{Table, reference};

/// One thread, two, and more than the cores. Threads start however short the stint.
const WORKER_COUNTS: [usize; 3] = [1, 2, 5];

pub(super) fn with_workers(tuning: Tuning, workers: usize) -> Tuning {
    Tuning {
        workers: Some(workers),
        thread_cycles: 0.0,
        rests_workers: false,
        ..tuning
    }
}

/// Each vector level of this processor, and the best again with the other kind of lookup.
fn level_tunings() -> Vec<Tuning> {
    let mut tunings: Vec<Tuning> = vector_levels().into_iter().map(Tuning::for_level).collect();
    let best = default_tuning();
    tunings.push(Tuning {
        wide_lookups: !best.wide_lookups,
        ..best
    });
    tunings
}

/// Every level on every number of threads.
pub(super) fn every_tuning() -> Vec<Tuning> {
    let levels = level_tunings().into_iter();
    let with_each_count = |tuning| WORKER_COUNTS.map(|workers| with_workers(tuning, workers));
    levels.flat_map(with_each_count).collect()
}

/// For long tables: each level and each number of threads, but not every combination. The baseline
/// is left out where there is a better level, since on x86 it has to sift byte by byte.
pub(super) fn some_tunings() -> Vec<Tuning> {
    let mut levels = level_tunings();
    if vector_levels().len() > 1 {
        levels.remove(0);
    }
    let count = levels.len().max(WORKER_COUNTS.len());
    let tuning = |index: usize| {
        let workers = WORKER_COUNTS[index % WORKER_COUNTS.len()];
        with_workers(levels[index % levels.len()], workers)
    };
    (0..count).map(tuning).collect()
}

pub(super) fn default_tuning() -> Tuning {
    Tuning::new(&Options::new())
}

pub(super) fn table(system: &HeapSystem, tuning: Tuning) -> Table {
    let mut table = Table::new(Arc::new(system.clone()), &Options::new());
    table.tuning = tuning;
    table
}

/// The first `len` values of each kind, computed in two stages.
pub(super) fn values(system: &HeapSystem, len: u64, tuning: Tuning) -> Vec<Vec<u32>> {
    let mut table = table(system, tuning);
    table.prefix(len / 3).unwrap();
    let prefix = table.prefix(len).unwrap();
    let kinds = 0..system.kinds.len();
    kinds
        .map(|kind| prefix.whole_column(kind).to_vec())
        .collect()
}

#[track_caller]
pub(super) fn assert_same(got: &[Vec<u32>], want: &[Vec<u32>], what: impl Debug) {
    assert_eq!(got.len(), want.len());
    for (got, want) in got.iter().zip(want) {
        assert_eq!(got.len(), want.len());
        let first_wrong = got.iter().zip(want).position(|(a, b)| a != b);
        assert_eq!(first_wrong, None, "the first wrong heap of {what:?}");
    }
}

#[track_caller]
pub(super) fn assert_like_reference(
    system: &HeapSystem,
    len: u64,
    tunings: &[Tuning],
    what: impl Debug,
) {
    let want = reference::table(system, len);
    assert!(!tunings.is_empty());
    for &tuning in tunings {
        assert_same(&values(system, len, tuning), &want, (&what, tuning));
    }
}

/// For a table too long for the reference: checks `heaps`, and twenty more spread over it, against
/// the definition, given the table's own smaller values.
pub(super) fn spot_check(system: &HeapSystem, got: &[u32], heaps: Range<usize>) {
    for n in heaps.chain((1..got.len()).step_by(got.len() / 20)) {
        let value_of = |_, heap: u64| got[heap.to_usize()].into();
        let want = reference::next_value(system, 0, n as u64, value_of);
        assert_eq!(u64::from(got[n]), want, "heap {n}");
    }
}

pub(super) fn random_code(
    rng: &mut fastrand::Rng,
    heads: &[&str],
    digits: &[&str],
    most: usize,
) -> String {
    let len = rng.usize(1..=most);
    let tail: String = (0..len)
        .map(|_| digits[rng.usize(..digits.len())])
        .collect();
    format!("{}.{tail}", heads[rng.usize(..heads.len())])
}
