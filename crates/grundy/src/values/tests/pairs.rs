//! The two kernels for games whose moves leave at most two heaps.

use super::checks::{
    assert_like_reference, assert_same, default_tuning, every_tuning, random_code, some_tunings,
    spot_check, table, values, with_workers,
};
use crate::base::ToUsize;
use crate::rules::heaps::{HeapKind, HeapMove, HeapSystem, Leaves};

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

/// Guessing takes over in each of these, and the definition checks it across the table. 0.143 has a
/// rare value every few hundred heaps, and 0.6 and Grundy's game outgrow one page of indices. The
/// splits of 0.644 and 0.1560004 share their sources, and in 0.106 a single heap turns a rare value
/// into a common one. The values of 4.4145 pass 1024, and take eight pages.
#[test]
fn guessed_tables_agree_with_the_definition() {
    for (code, len) in [
        ("0.143", 450_000),
        ("0.6", 500_000),
        ("4!.0", 500_000),
        ("0.644", 100_000),
        ("0.1560004", 100_000),
        ("0.106", 100_000),
        ("4.4145", 300_000),
    ] {
        let system = HeapSystem::from_code(code);
        let want = values(&system, len, default_tuning());
        let end = len.to_usize();
        spot_check(&system, &want[0], end - 100..end);
        for tuning in some_tunings() {
            assert_same(&values(&system, len, tuning), &want, (code, tuning));
        }
    }
}

/// With far more threads than cores, stints are cut short wherever a worker has waited too long.
#[test]
fn resting_workers_changes_no_value() {
    let mut tuning = with_workers(default_tuning(), 64);
    tuning.rests_workers = true;
    for code in ["0.76", "0.104", "0.16"] {
        assert_like_reference(&HeapSystem::from_code(code), 24_000, &[tuning; 3], code);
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

    // Short stints go on from the pages of the one before, once the rare heap has made those long.
    for mut tuning in some_tunings() {
        for stint_cycles in [2e8, 1e6] {
            tuning.stint_cycles = stint_cycles;
            assert_same(&values(&system, 1_600_000, tuning), &want, tuning);
        }
    }
}

/// Some levels are too slow to compute it all, so each takes over for stretches along the way.
#[test]
fn a_long_table_with_many_rare_heaps_agrees_with_the_definition() {
    const STRETCH: u64 = 2000;

    let system = HeapSystem::from_code("0.007");
    let mut whole = table(&system, default_tuning());
    for end in (50_000..=300_000).step_by(50_000) {
        whole.prefix(end - STRETCH).unwrap();
        let forks = some_tunings().into_iter().map(|tuning| {
            let mut fork = whole.fork().unwrap();
            fork.tuning = tuning;
            fork
        });
        let forks: Vec<_> = forks.collect();
        let want = [whole.prefix(end).unwrap().whole_column(0).to_vec()];
        spot_check(&system, &want[0], end.to_usize() - 20..end.to_usize());
        for mut fork in forks {
            let got = [fork.prefix(end).unwrap().whole_column(0).to_vec()];
            assert_same(&got, &want, (end, fork.tuning));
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
