//! Every kernel, vector level and thread count against the reference.

use std::fmt::Debug;
use std::ops::Range;
use std::sync::Arc;

use super::kernels::{Tuning, vector_levels};
use super::{Table, reference};
use crate::base::{Options, ToUsize};
use crate::rules::heaps::{HeapKind, HeapMove, HeapSystem, Leaves, NamedSet, Takes};

/// One thread, two, and more than the cores. Threads start however short the stint.
const WORKER_COUNTS: [usize; 3] = [1, 2, 5];

fn with_workers(tuning: Tuning, workers: usize) -> Tuning {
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
fn every_tuning() -> Vec<Tuning> {
    let levels = level_tunings().into_iter();
    let with_each_count = |tuning| WORKER_COUNTS.map(|workers| with_workers(tuning, workers));
    levels.flat_map(with_each_count).collect()
}

/// For long tables: each level and each number of threads, but not every combination. The baseline
/// is left out where there is a better level, since on x86 it has to sift byte by byte.
fn some_tunings() -> Vec<Tuning> {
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

fn default_tuning() -> Tuning {
    Tuning::new(&Options::new())
}

fn table(system: &HeapSystem, tuning: Tuning) -> Table {
    let mut table = Table::new(Arc::new(system.clone()), &Options::new());
    table.tuning = tuning;
    table
}

/// The first `len` values of each kind, computed in two stages.
fn values(system: &HeapSystem, len: u64, tuning: Tuning) -> Vec<Vec<u32>> {
    let mut table = table(system, tuning);
    table.prefix(len / 3).unwrap();
    let prefix = table.prefix(len).unwrap();
    let kinds = 0..system.kinds.len();
    kinds
        .map(|kind| prefix.whole_column(kind).to_vec())
        .collect()
}

#[track_caller]
fn assert_same(got: &[Vec<u32>], want: &[Vec<u32>], what: impl Debug) {
    assert_eq!(got.len(), want.len());
    for (got, want) in got.iter().zip(want) {
        assert_eq!(got.len(), want.len());
        let first_wrong = got.iter().zip(want).position(|(a, b)| a != b);
        assert_eq!(first_wrong, None, "the first wrong heap of {what:?}");
    }
}

#[track_caller]
fn assert_like_reference(system: &HeapSystem, len: u64, tunings: &[Tuning], what: impl Debug) {
    let want = reference::table(system, len);
    assert!(!tunings.is_empty());
    for &tuning in tunings {
        assert_same(&values(system, len, tuning), &want, (&what, tuning));
    }
}

/// For a table too long for the reference: checks `heaps`, and twenty more spread over it, against
/// the definition, given the table's own smaller values.
fn spot_check(system: &HeapSystem, got: &[u32], heaps: Range<usize>) {
    for n in heaps.chain((1..got.len()).step_by(got.len() / 20)) {
        let value_of = |_, heap: u64| got[heap.to_usize()].into();
        let want = reference::next_value(system, 0, n as u64, value_of);
        assert_eq!(u64::from(got[n]), want, "heap {n}");
    }
}

fn random_code(rng: &mut fastrand::Rng, heads: &[&str], digits: &[&str], most: usize) -> String {
    let len = rng.usize(1..=most);
    let tail: String = (0..len)
        .map(|_| digits[rng.usize(..digits.len())])
        .collect();
    format!("{}.{tail}", heads[rng.usize(..heads.len())])
}

#[test]
fn random_octal_codes_agree_with_the_reference() {
    let heads = ["0", "0", "4", "4!"];
    let digits = ["0", "1", "2", "3", "4", "5", "6", "7", "4!", "7!"];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let code = random_code(&mut rng, &heads, &digits, 4);
        let len = rng.u64(2000..5000);
        assert_like_reference(&HeapSystem::from_code(&code), len, &every_tuning(), code);
    }
}

/// These have few rare heaps or many, masks with and without the heap's parity, shared and distant
/// splits, and, in 0.16 at heap 13,935, a rare value that arrives late.
#[test]
fn long_tables_agree_with_the_reference() {
    let distant = format!("0.16{}4", "0".repeat(20));
    let codes = [
        "0.16", "0.104", "0.106", "0.127", "0.376", "0.6", "0.007", "0.167", "4!.0", &distant,
    ];
    for code in codes {
        assert_like_reference(&HeapSystem::from_code(code), 24_000, &every_tuning(), code);
    }
}

#[test]
fn a_rare_value_after_a_million_heaps_rolls_the_guesses_back() {
    let system = HeapSystem::from_code("0.376");
    let mut table = table(&system, default_tuning());
    let prefix = table.prefix(1_600_000).unwrap();
    assert_eq!(prefix.first(1_200_000).rarity().unwrap().last, 1_140_540);
    let want = [prefix.whole_column(0).to_vec()];
    spot_check(&system, &want[0], 1_140_535..1_140_560);

    // Short stints go on from the indices of the one before, once the rare heap has made those
    // long.
    for mut tuning in some_tunings() {
        for stint_cycles in [2e8, 1e6] {
            tuning.stint_cycles = stint_cycles;
            assert_same(&values(&system, 1_600_000, tuning), &want, tuning);
        }
    }
}

#[test]
fn rare_heaps_past_the_border_of_the_sweep_are_used() {
    let system = HeapSystem::from_code("0.007");
    let want = values(&system, 300_000, default_tuning());
    spot_check(&system, &want[0], 299_900..300_000);
    for tuning in some_tunings() {
        assert_same(&values(&system, 300_000, tuning), &want, tuning);
    }
}

/// The window is too small for 0.376's late rare value and for some of 0.6's witnesses, so it has
/// to grow.
#[test]
fn a_bounded_table_gives_the_same_values() {
    for (code, len) in [
        ("0.376", 1_300_000),
        ("0.104", 600_000),
        ("0.6", 600_000),
        ("0.167", 600_000),
    ] {
        let system = HeapSystem::from_code(code);
        let want = values(&system, len, default_tuning());
        for mut tuning in some_tunings() {
            tuning.window = 1 << 14;
            tuning.stint_cycles = 1e6;
            let mut table = table(&system, tuning);
            let mut got = Vec::new();
            let mut has_dropped = false;
            for start in (0..len).step_by(5000) {
                let heaps = start..len.min(start + 5000);
                let mut pass = table.pass(0);
                let covered = pass.cover(heaps.clone()).unwrap();
                covered.column(0, heaps).append_to(&mut got);
                has_dropped |= table.held.first_readable() > 0;
            }
            assert!(
                has_dropped || code == "0.376",
                "{code} never dropped a heap"
            );
            assert_same(&[got], &want, (code, tuning));
        }
    }
}

#[test]
fn values_widen_and_never_wrap() {
    let system = HeapSystem::from_code("0.76");
    let mut tunings = every_tuning();
    for tuning in &mut tunings {
        tuning.narrow_values = 256;
    }
    let largest = values(&system, 6000, tunings[0])[0].iter().copied().max();
    assert!(largest >= Some(256));
    assert_like_reference(&system, 6000, &tunings, "0.76");

    let nim = values(&HeapSystem::from_code("0.[3]"), 70_001, default_tuning());
    assert_eq!(nim[0][70_000], 70_000);
}

/// A split, a few moves that leave one heap, and an opening of values below `top`.
fn random_kind(rng: &mut fastrand::Rng, kind_count: usize, top: u32) -> HeapKind {
    let take = rng.u64(0..5);
    let split = Leaves::Two {
        kinds: [rng.usize(..kind_count), rng.usize(..kind_count)],
        unequal: false,
    };
    let mut moves = vec![HeapMove::taking(take, split, 0)];
    for _ in 0..rng.usize(..4) {
        let take = rng.u64(1..9);
        let leaves = Leaves::One(rng.usize(..kind_count));
        moves.push(HeapMove::taking(take, leaves, rng.u32(..4)));
    }
    let opening = (0..rng.usize(..40)).map(|_| rng.u32(..top)).collect();
    HeapKind { opening, moves }
}

#[test]
fn random_systems_with_several_kinds_agree_with_the_reference() {
    let mut rng = fastrand::Rng::with_seed(2);
    for round in 0..30 {
        let count = rng.usize(1..4);
        // Large opening values reach the wider digits of the sieve, and the wide table.
        let top = [4, 3000, 20_000, 70_000][round % 4];
        let kinds = (0..count).map(|_| random_kind(&mut rng, count, top));
        let system = HeapSystem {
            kinds: kinds.collect(),
        };
        assert_like_reference(&system, 1500, &every_tuning(), &system);
    }
}

/// No code or set gives most of these, but a heap system may have them.
#[test]
fn any_takes_go_with_any_leaves() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut random_move = || {
        let first = rng.u64(1..6);
        let last = first + rng.u64(..12);
        let step = rng.u64(1..5);
        let takes = [
            Takes::Between { first, last },
            Takes::Every { first, step },
            Takes::Named(rng.choice(NamedSet::ALL).unwrap()),
        ];
        let kinds = [rng.usize(..2), rng.usize(..2)];
        let unequal = rng.bool();
        let leaves = [
            Leaves::Nothing,
            Leaves::One(kinds[0]),
            Leaves::Two { kinds, unequal },
        ];
        HeapMove {
            takes: rng.choice(takes).unwrap(),
            leaves: rng.choice(leaves).unwrap(),
            xor: rng.u32(..3),
        }
    };
    for _ in 0..200 {
        let kind = |_| HeapKind {
            opening: Vec::new(),
            moves: (0..3).map(|_| random_move()).collect(),
        };
        let system = HeapSystem {
            kinds: (0..2).map(kind).collect(),
        };
        assert_like_reference(&system, 120, &[default_tuning()], &system);
    }
}

#[test]
fn every_notation_agrees_with_the_reference() {
    let heads = ["0", "0", "4", "8?", "{2+}=", "{2+}!", "C"];
    let digits = [
        "0", "1", "2", "3", "6", "8", "F", "F!", "8?", "C=", "G", "&40;", "*", "*!", "*?", "*=",
        "{3+}", "{2,4!}", "{3+?}", "{3+!}",
    ];
    let mut rng = fastrand::Rng::with_seed(3);
    for round in 0..150 {
        let mut code = random_code(&mut rng, &heads, &digits, 3);
        if round % 2 == 0 {
            let repeating = random_code(&mut rng, &["0"], &digits[..9], 3);
            code += &format!("[{}]", &repeating["0.".len()..]);
        }
        let system = HeapSystem::from_code(&code);
        // The reference lists every partition.
        let has_any_count = system.moves().any(|each| each.leaves.shape().or_more);
        let len = if has_any_count { 26 } else { 70 };
        assert_like_reference(&system, len, &[default_tuning()], code);
    }
    for game in [
        "sub:2-40,45,60-90",
        "allbut:3,20-22,50",
        "sub:squares",
        "sub:primes",
        "sub:fibonacci",
        "sub:factorials",
        "0.[0312]",
        "0.F6",
    ] {
        assert_like_reference(&HeapSystem::from_code(game), 700, &[default_tuning()], game);
    }
}
