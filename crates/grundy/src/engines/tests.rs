//! Every engine against the oracle. A new kind of game adds a test here.

use std::sync::Arc;

use super::arithmetic::NumberEngine;
use super::heaps::HeapEngine;
use super::oracle::assert_like_oracle;
use super::strips::StripEngine;
use crate::base::Budget;
use crate::rules::Ruleset;
use crate::rules::arithmetic::{NumberFile, NumberRuleset};
use crate::rules::heaps::HeapRuleset;
use crate::rules::strips::RuleFile;

#[test]
fn heaps() {
    let heads = ["0", "0", "4", "8?", "{2+}=", "{2+}!"];
    let digits = ["0", "1", "2", "3", "6", "7", "8", "F!", "C=", "*", "*?"];
    let mut rng = fastrand::Rng::with_seed(1);
    let mut codes = ["sub:primes", "allbut:2,5", "0.[3]", "4.1[07]"]
        .map(String::from)
        .to_vec();
    for _ in 0..100 {
        let head = rng.choice(heads).unwrap();
        let tail: String = (0..3).map(|_| rng.choice(digits).unwrap()).collect();
        codes.push(format!("{head}.{tail}"));
    }
    for code in codes {
        let rules = HeapRuleset::read(&code).unwrap().unwrap();
        let position = |_| format!("{} {}", rng.u64(..10), rng.u64(..6));
        let positions: Vec<String> = (0..5).map(position).collect();
        assert_like_oracle::<HeapEngine>(&rules, &positions, &code);
    }
}

#[test]
fn numbers() {
    let rule_files = [
        "heap = 'n'\nmoves = ['n - d for d in divisors(n) if d < n', 'Sum(n // 2, n // 3) if n']",
        "heap = 'n'\nmoves = ['Sum(*range(k, n)) for k in range(n + 1) if n < 6', 'n - 3']",
        "heap = 'n'\nmoves = ['n - 1', 'n - 2', 'Sum(1, n - 3)', 'WIN if n % 5 == 4']",
        "heap = 'n'\nmoves = ['n * k for k in [2, 3] if 0 < n < 9', 'Sum() if n == 12']",
        "heap = 'a, b'\nmoves = ['(a - k, b - k) for k in range(1, 4)', '(b, a) if a > b']",
        "heap = 'a, b'\nmoves = ['Sum((k, b), (a - k, b)) for k in range(1, a)', 'WIN if a == b']",
    ];
    let mut rng = fastrand::Rng::with_seed(3);
    for text in rule_files {
        let rules = Arc::new(NumberFile::parse(text).unwrap().rules);
        let mut part = |end: u64| {
            let numbers: Vec<String> = rules
                .names
                .iter()
                .map(|_| rng.u64(..end).to_string())
                .collect();
            numbers.join(",")
        };
        let positions: Vec<String> = (0..60)
            .map(|_| format!("{} {}", part(10), part(5)))
            .collect();
        assert_like_oracle::<NumberEngine>(&NumberRuleset { rules }, &positions, text);
    }
}

#[test]
fn strips_and_rings() {
    let rule_files = [
        "moves = ['. -> X']\nwin = ['XXX']",
        "moves = ['. -> X', '. -> O']\nforbid = ['XX', 'OO']",
        "moves = ['. -> X', '. -> O']\nwin = ['XOX']\nforbid = ['|O']",
        "moves = ['XO -> .X', 'OX -> .O']\nmirror = true",
        "moves = ['.?. -> X?O', '|. -> |O']\nforbid = ['X?X']",
    ];
    let mut rng = fastrand::Rng::with_seed(2);
    let mut board = |most_cells: usize| -> String {
        let cells = 0..rng.usize(1..=most_cells);
        cells
            .map(|_| rng.choice(['.', '.', '.', 'X', 'O']).unwrap())
            .collect()
    };
    for text in rule_files {
        let on_strips = RuleFile::parse(text).unwrap().ruleset;
        for rules in [on_strips.on_rings(), on_strips] {
            let mut positions: Vec<String> = Vec::new();
            for _ in 0..100 {
                let parts = [board(6), board(3)];
                // A board may hold a forbidden pattern, or a symbol that the game does not have.
                if parts
                    .iter()
                    .all(|part| rules.parse(part, &Budget::default()).is_ok())
                {
                    positions.push(parts.join(" "));
                }
            }
            assert_like_oracle::<StripEngine>(&rules, &positions, text);
        }
    }
}
