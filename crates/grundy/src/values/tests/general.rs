//! The general kernel, on every kind of move.

use super::checks::{assert_like_reference, default_tuning, random_code};
use crate::rules::heaps::{HeapKind, HeapMove, HeapSystem, Leaves, NamedSet, Takes};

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
