//! Rules that are recognised as heap systems, against a table of the rules themselves.

use std::sync::Arc;

use fastrand::Rng;

use super::naive::{Naive, rules};
use super::random::{HEAP_MOVES, STATE_MOVES, pick, some};
use crate::base::{Budget, Options, Shortlist};
use crate::engines::arithmetic::dense::Effort;
use crate::engines::arithmetic::system::{Member, Systems};
use crate::engines::arithmetic::valuer::PointValuer;
use crate::pattern::{Basis, Sequences};
use crate::rules::arithmetic::NumberRules;

/// Proofs are tried up to here, and the tables that they are held against are longer.
const LIMIT: u64 = 512;
const LAST: u64 = 1500;

/// The naive moves are listed at heaps up to here, which is past the first try at a proof.
const LAST_LISTED: u64 = 300;

fn member(rules: &Arc<NumberRules>, point: &[u64]) -> Option<Member> {
    let options = Options::new();
    let mut valuer = PointValuer::new(rules, &options);
    Systems::new(rules, &options.budget)
        .member(point, 0, &mut valuer)
        .unwrap()
}

/// Checks the system of heaps in `state`. Returns whether it has a proof.
fn assert_like_rules(heap: &str, moves: &[String], state: &[u64], rng: &mut Rng) -> bool {
    let rules = rules(heap, moves);
    let at = |n: u64| [&[n], state].concat();
    let options = Options::new().limit(LIMIT);
    let mut by_rules = PointValuer::new(&rules, &options);
    by_rules.dense.reach(&at(LAST), Effort::Table).unwrap();
    let mut valuer = PointValuer::new(&rules, &options);
    let mut systems = Systems::new(&rules, &options.budget);
    let mut sequences = Sequences::new(&options);
    let mut naive = Naive::new(&rules);
    assert!(
        member(&rules, &at(LAST)).is_some(),
        "{moves:?} in {state:?}"
    );
    let mut is_proved = false;
    for n in 0..=LAST {
        if n <= LAST_LISTED {
            naive.value(&at(n));
        }
        let Some(member) = systems.member(&at(n), 0, &mut valuer).unwrap() else {
            continue;
        };
        let Ok(values) = member.values(&mut sequences) else {
            assert!(n > LIMIT, "{moves:?} at {n}");
            break;
        };
        is_proved = matches!(values.basis(), Basis::Proof(_));
        let tabled = by_rules.value(&at(n), Effort::Table).unwrap();
        assert_eq!(
            Some(member.value(values)),
            tabled,
            "{moves:?} at {n} {state:?}"
        );
        if n <= LAST_LISTED && (n < 40 || n % 9 == 0) {
            let target = rng.u64(..6);
            let wanted = rng.choice([1, 3, usize::MAX]).unwrap();
            let mut found = Shortlist::new(wanted, &Budget::default());
            member.list_moves(values, 1, target, &mut found).unwrap();
            let mut expected = naive.moves_to(&at(n), target);
            if let Some(count) = member.count_moves(values, target).unwrap() {
                let listed = expected.len() as u128;
                assert_eq!(count, listed, "{moves:?} at {n} {state:?} to {target}");
            }
            expected.truncate(wanted);
            assert_eq!(
                found.into_sorted(),
                expected,
                "{moves:?} at {n} {state:?} to {target}"
            );
        }
    }
    is_proved
}

#[test]
fn one_number() {
    let mut rng = Rng::with_seed(1);
    let mut proved = 0;
    for pattern in HEAP_MOVES {
        proved += usize::from(assert_like_rules(
            "n",
            &[pick(&mut rng, &[pattern])],
            &[],
            &mut rng,
        ));
    }
    for _ in 0..150 {
        proved += usize::from(assert_like_rules(
            "n",
            &some(&mut rng, &HEAP_MOVES),
            &[],
            &mut rng,
        ));
    }
    assert!(proved > 60, "{proved}");
}

#[test]
fn a_heap_with_a_state() {
    let mut rng = Rng::with_seed(2);
    let mut proved = 0;
    for _ in 0..100 {
        let moves = some(&mut rng, &STATE_MOVES);
        proved += usize::from(assert_like_rules("n, s", &moves, &[rng.u64(..3)], &mut rng));
    }
    assert!(proved > 40, "{proved}");
}

#[test]
fn passes_that_recur_take_nothing() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..30 {
        let mut moves = some(&mut rng, &STATE_MOVES);
        moves.extend(["(n, 0) if s".into(), "(n - 1, 1)".into()]);
        assert_like_rules("n, s", &moves, &[rng.u64(..3)], &mut rng);
    }
    let moves = ["(n, 1) if not s", "(n - k, 0) for k in [1, 4]"].map(String::from);
    assert!(assert_like_rules("n, s", &moves, &[0], &mut rng));
}

/// Each of these agrees with some heap system on its first heaps, or looks like one.
#[test]
fn other_rules_are_not_taken_for_systems() {
    for rule in [
        "n - 1 if n % 100000 != 99999",
        "n - 1 if n < 10 ** 9",
        "n - 1 - n // 10 ** 12",
        "n - 1 if n * n < 10 ** 30",
        "n - 1 if (n << 70) > 0",
        "n - k for k in range(1, n // 2)",
        "k for k in range(0, n, 2)",
        "Sum(a, n - a) for a in range(1, n // 2)",
        "Sum(a, n - a) for a in range(1, n, 2)",
        "Sum(a, n - 2 * a) for a in range(1, n)",
        "Sum(n - 1, n - 2)",
        "WIN if n > 5",
        "n + 1",
        "n",
    ] {
        assert!(
            member(&rules("n", &[rule.into()]), &[10u64.pow(15)]).is_none(),
            "{rule}"
        );
    }
}
