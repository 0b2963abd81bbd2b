//! Dense tables and the search, against the reference.

use std::sync::Arc;

use fastrand::Rng;

use super::naive::{Naive, rules};
use super::random::{SHAPED, SHAPED_PAIRS, expression, pick, some};
use crate::base::{NO_VALUE, Options};
use crate::engines::arithmetic::dense::{Dense, Effort};
use crate::engines::arithmetic::searched::PointSearcher;
use crate::engines::arithmetic::valuer::PointValuer;
use crate::rules::arithmetic::{Allowance, NumberRules};

/// Every level of vector instructions that the processor has is at most one of these.
const VECTOR_BITS: [u32; 4] = [0, 128, 256, 512];

/// Checks a table to `last` at each level of vector instructions, and a search.
fn assert_like_naive(moves: &[String], last: u64) {
    let rules = rules("n", moves);
    let mut naive = Naive::new(&rules);
    let in_table = |n| naive.value(&[n]).map_or(NO_VALUE, |value| value as u32);
    let expected: Vec<u32> = (0..=last).map(in_table).collect();
    for bits in VECTOR_BITS {
        let mut dense = Dense::new(&rules, &Options::new().vector_bits(bits));
        dense.reach(&[last / 3], Effort::Table).unwrap();
        dense.reach(&[last], Effort::Table).unwrap();
        assert_eq!(dense.values(), expected, "{moves:?} with {bits} bits");
    }
    assert_eq!(
        searched(&rules, &[last / 4]),
        naive.value(&[last / 4]),
        "{moves:?}"
    );
}

fn searched(rules: &Arc<NumberRules>, point: &[u64]) -> Option<u64> {
    let options = Options::new();
    let mut searcher = PointSearcher::new(rules, &options.budget);
    let empty = Dense::new(rules, &options);
    searcher
        .value(point, &empty, Allowance::of(&options.budget))
        .unwrap()
}

#[test]
fn every_operator_has_its_exact_value_in_the_lanes() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let value = expression(&mut rng, 2);
        let list = pick(
            &mut rng,
            &["range(-#, #)", "range(-#, n + #)", "[n, -n, #]"],
        );
        let condition = pick(&mut rng, &["1", "k % 7 == @", "(n + k) % 9 == @"]);
        let rule = format!("({value}) % 1009 % n for k in {list} if n and {condition}");
        let sparse = format!("({value}) % 1009 % n for k in {list} if n if ({value}) % 13 == 1");
        assert_like_naive(&[rule], 160);
        assert_like_naive(&[sparse], 160);
    }
}

#[test]
fn each_shape_of_move_on_one_number() {
    let mut rng = Rng::with_seed(2);
    for pattern in SHAPED {
        assert_like_naive(&[pick(&mut rng, &[pattern])], 700);
    }
    for _ in 0..100 {
        assert_like_naive(&some(&mut rng, &SHAPED), 400);
    }
}

#[test]
fn each_shape_of_move_on_two_numbers() {
    const LAST: u64 = 45;
    let mut rng = Rng::with_seed(3);
    let mut tabled = 0;
    for _ in 0..80 {
        let moves = some(&mut rng, &SHAPED_PAIRS);
        // Beside a move that makes b grow, this one would loop.
        let swaps = moves.iter().any(|rule| rule.starts_with("(b, a"));
        if swaps && moves.len() > 1 {
            continue;
        }
        let rules = rules("a, b", &moves);
        let mut naive = Naive::new(&rules);
        let mut valuer = PointValuer::new(&rules, &Options::new());
        valuer.dense.reach(&[LAST, LAST], Effort::Table).unwrap();
        tabled += usize::from(valuer.dense.get(&[LAST, LAST]).is_some());
        for point in (0..=LAST).flat_map(|a| (0..=LAST).map(move |b| [a, b])) {
            let value = valuer.value(&point, Effort::Position).unwrap();
            assert_eq!(value, naive.value(&point), "{moves:?} at {point:?}");
        }
        assert_eq!(
            searched(&rules, &[20, 13]),
            naive.value(&[20, 13]),
            "{moves:?}"
        );
    }
    assert!(tabled > 60, "{tabled}");
}

/// The steps are counted, not timed. Marking every option would take thousands for each position.
#[test]
fn progressions_cost_few_steps_however_long() {
    let wythoff = [
        "(a - k, b - k) for k in range(1, a + 1)",
        "(k, b) for k in range(a)",
    ];
    for (heap, moves, corner) in [
        (
            "n",
            &["n - k for k in range(1, n // 2 + 1)"][..],
            &[50_000][..],
        ),
        (
            "n",
            &["n - k for k in range(1, n, 2) if n <= 3 * k <= 2 * n"],
            &[50_000],
        ),
        ("n", &["k for k in range(n // 2, n - n % 5)"], &[50_000]),
        (
            "k, n",
            &["(k, n - t) for t in range(1, n // k + 1)"],
            &[1, 50_000],
        ),
        ("a, b", &wythoff, &[1000, 1000]),
    ] {
        let moves: Vec<String> = moves.iter().map(|&rule| rule.into()).collect();
        let mut dense = Dense::new(&rules(heap, &moves), &Options::new());
        dense.reach(corner, Effort::Table).unwrap();
        let steps_each = dense.steps() / corner.iter().product::<u64>();
        assert!(
            dense.get(corner).is_some() && steps_each < 200,
            "{moves:?}: {steps_each}"
        );
    }
}
