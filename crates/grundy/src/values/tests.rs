//! Every kernel, vector level and thread count against the reference.

use std::sync::Arc;

use super::{Table, Tuning, levels, reference};
use crate::base::Options;
use crate::rules::heaps::{HeapKind, HeapMove, HeapSystem, Leaves};

/// Each vector level, on thread counts that take turns. Threads start however small the run.
fn tunings() -> impl Iterator<Item = Tuning> {
    let all = levels()
        .into_iter()
        .flat_map(|(_, level)| [1, 2, 5].map(|workers| (level, workers)));
    all.map(|(level, workers)| Tuning {
        level,
        workers,
        thread_cycles: 0.0,
        ..Tuning::new(&Options::new())
    })
}

fn table(system: &HeapSystem, tuning: Tuning) -> Table {
    let mut table = Table::new(Arc::new(system.clone()), &Options::new());
    table.tuning = tuning;
    table
}

fn values(system: &HeapSystem, len: u64, tuning: Tuning) -> Vec<Vec<u32>> {
    let mut table = table(system, tuning);
    table.ensure(len / 3).unwrap();
    table.ensure(len).unwrap();
    let mut columns = vec![Vec::new(); system.kinds.len()];
    columns
        .iter_mut()
        .enumerate()
        .for_each(|(kind, values)| table.column(kind, 0..len).append_to(values));
    columns
}

#[track_caller]
fn assert_same(got: &[Vec<u32>], want: &[Vec<u32>], what: impl std::fmt::Debug) {
    for (got, want) in got.iter().zip(want) {
        assert_eq!(got.len(), want.len());
        assert_eq!(
            got.iter().zip(want).position(|(a, b)| a != b),
            None,
            "the first wrong heap of {what:?}"
        );
    }
}

fn random_code(rng: &mut fastrand::Rng, heads: &[&str], digits: &[&str], most: usize) -> String {
    let tail: String = (0..rng.usize(1..=most))
        .map(|_| digits[rng.usize(..digits.len())])
        .collect();
    format!("{}.{tail}", heads[rng.usize(..heads.len())])
}

#[test]
fn random_octal_codes_agree_with_the_reference() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let code = random_code(
            &mut rng,
            &["0", "0", "4", "4!"],
            &["0", "1", "2", "3", "4", "5", "6", "7", "4!", "7!"],
            4,
        );
        let (system, len) = (HeapSystem::from_code(&code), rng.u64(2000..5000));
        let want = reference::table(&system, len);
        tunings()
            .for_each(|tuning| assert_same(&values(&system, len, tuning), &want, (&code, tuning)));
    }
}

/// These have few rare heaps or many, masks with and without the heap's parity, shared and distant splits, and, in
/// 0.16 at heap 13,935, a rare value that arrives late.
#[test]
fn long_tables_agree_with_the_reference() {
    let distant = format!("0.16{}4", "0".repeat(20));
    for code in [
        "0.16", "0.104", "0.106", "0.127", "0.376", "0.6", "0.007", "0.167", "4!.0", &distant,
    ] {
        let system = HeapSystem::from_code(code);
        let want = reference::table(&system, 24_000);
        tunings().for_each(|tuning| {
            assert_same(&values(&system, 24_000, tuning), &want, (code, tuning))
        });
    }
}

/// Checks sampled heaps, and `heaps`, against the definition, given the table's own smaller values.
fn spot_check(system: &HeapSystem, got: &[u32], heaps: std::ops::Range<usize>) {
    for n in heaps.chain((1..got.len()).step_by(got.len() / 20)) {
        assert_eq!(
            u64::from(got[n]),
            reference::next_value(system, 0, n as u64, |_, heap| got[heap as usize].into()),
            "heap {n}"
        );
    }
}

#[test]
fn a_rare_value_after_a_million_heaps_rolls_the_guesses_back() {
    let system = HeapSystem::from_code("0.376");
    // Short runs go on from the indices of the one before, once the rare heap has made those long.
    let cycles = [2e8, 1e6].into_iter().cycle();
    let tunings = tunings()
        .skip(3)
        .zip(cycles)
        .map(|(tuning, run_cycles)| Tuning {
            run_cycles,
            ..tuning
        });
    let runs: Vec<_> = tunings
        .map(|tuning| values(&system, 1_600_000, tuning))
        .collect();
    spot_check(&system, &runs[0][0], 1_140_535..1_140_560);
    runs.iter()
        .for_each(|run| assert_same(run, &runs[0], "0.376"));
    let mut table = table(&system, Tuning::new(&Options::new()));
    table.ensure(1_200_000).unwrap();
    assert_eq!(table.rare_within(1_200_000).unwrap().1, 1_140_540);
}

#[test]
fn rare_heaps_past_the_swept_prefix_are_used() {
    let system = HeapSystem::from_code("0.007");
    let runs: Vec<_> = tunings()
        .skip(4)
        .step_by(3)
        .map(|tuning| values(&system, 300_000, tuning))
        .collect();
    spot_check(&system, &runs[0][0], 299_900..300_000);
    runs.iter()
        .for_each(|run| assert_same(run, &runs[0], "0.007"));
}

#[test]
fn a_bounded_table_gives_the_same_values() {
    // The window is too small for 0.376's late rare value and for some of 0.6's witnesses, so it has to grow.
    for (code, len) in [
        ("0.376", 1_300_000),
        ("0.104", 600_000),
        ("0.6", 600_000),
        ("0.167", 600_000),
    ] {
        let system = HeapSystem::from_code(code);
        let want = values(&system, len, Tuning::new(&Options::new()));
        for tuning in tunings().skip(7).step_by(3) {
            let (mut table, mut got) = (
                table(
                    &system,
                    Tuning {
                        window: 1 << 14,
                        run_cycles: 1e6,
                        ..tuning
                    },
                ),
                Vec::new(),
            );
            let mut bounded = false;
            while (got.len() as u64) < len {
                let start = got.len() as u64;
                let end = len.min(start + 5000);
                table.cover(start..end).unwrap();
                table.column(0, start..end).append_to(&mut got);
                bounded |= table.recurrence().is_some();
            }
            assert!(bounded || code == "0.376", "{code} never dropped a heap");
            assert_same(&[got], &want, (code, tuning));
        }
    }
}

#[test]
fn values_widen_and_never_wrap() {
    let system = HeapSystem::from_code("0.76");
    let want = reference::table(&system, 6000);
    assert!(want[0].iter().any(|&value| value >= 256));
    tunings().for_each(|tuning| {
        assert_same(
            &values(
                &system,
                6000,
                Tuning {
                    narrow: 256,
                    ..tuning
                },
            ),
            &want,
            tuning,
        )
    });
    assert_eq!(
        values(
            &HeapSystem::from_code("0.[3]"),
            70_001,
            Tuning::new(&Options::new())
        )[0][70_000],
        70_000
    );
}

#[test]
fn random_systems_with_several_kinds_agree_with_the_reference() {
    let mut rng = fastrand::Rng::with_seed(2);
    for round in 0..30 {
        let count = rng.usize(1..4);
        // Large opening values reach the wider digits of the sieve, and the wide table.
        let top = [4, 3000, 20_000, 70_000][round % 4];
        let mut kind = || {
            let mut moves = vec![HeapMove::taking(
                rng.u64(0..5),
                Leaves::Two {
                    kinds: [rng.usize(..count), rng.usize(..count)],
                    unequal: false,
                },
                0,
            )];
            moves.extend((0..rng.usize(..4)).map(|_| {
                HeapMove::taking(rng.u64(1..9), Leaves::One(rng.usize(..count)), rng.u32(..4))
            }));
            HeapKind {
                opening: (0..rng.usize(..40)).map(|_| rng.u32(..top)).collect(),
                moves,
            }
        };
        let system = HeapSystem {
            kinds: (0..count).map(|_| kind()).collect(),
        };
        let want = reference::table(&system, 1500);
        tunings().for_each(|tuning| {
            assert_same(&values(&system, 1500, tuning), &want, (&system, tuning))
        });
    }
}

#[test]
fn every_notation_agrees_with_the_reference() {
    let mut rng = fastrand::Rng::with_seed(3);
    let digits = [
        "0", "1", "2", "3", "6", "8", "F", "F!", "8?", "C=", "G", "&40;", "*", "*!", "*?", "*=",
        "{3+}", "{2,4!}", "{3+?}", "{3+!}",
    ];
    for round in 0..150 {
        let mut code = random_code(
            &mut rng,
            &["0", "0", "4", "8?", "{2+}=", "{2+}!", "C"],
            &digits,
            3,
        );
        if round % 2 == 0 {
            code += &format!("[{}]", &random_code(&mut rng, &["0"], &digits[..9], 3)[2..]);
        }
        let system = HeapSystem::from_code(&code);
        let len = if system.moves().any(|m| m.leaves.shape().or_more) {
            26
        } else {
            70
        };
        assert_same(
            &values(&system, len, Tuning::new(&Options::new())),
            &reference::table(&system, len),
            &code,
        );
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
        let system = HeapSystem::from_code(game);
        assert_same(
            &values(&system, 700, Tuning::new(&Options::new())),
            &reference::table(&system, 700),
            game,
        );
    }
}
