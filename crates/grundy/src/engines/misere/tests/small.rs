//! Winners, moves, values and genera of small positions, against the oracle.

use fastrand::Rng;

use super::games::{board, code, engine, number_game, point, strip_game};
use crate::base::Nimber;
use crate::engines::arithmetic::NumberEngine;
use crate::engines::grids::GridEngine;
use crate::engines::heaps::HeapEngine;
use crate::engines::misere::HasMisere;
use crate::engines::oracle::{Oracle, assert_misere_like_oracle, parse};
use crate::engines::rounds::seeds;
use crate::engines::strips::StripEngine;
use crate::rules::arithmetic::{NumberFile, NumberRuleset};
use crate::rules::grids::random::{random_grid, random_rule_file, ruleset_of};
use crate::rules::heaps::HeapRuleset;
use crate::rules::strips::RuleFile;

fn assert_like_oracle<E: HasMisere<Rules: Clone>>(
    rules: &E::Rules,
    positions: &[String],
    game: &str,
) {
    assert_misere_like_oracle::<E::Pieces>(rules, positions, game);
}

#[test]
fn sums_of_heaps() {
    for mut rng in seeds(60).map(Rng::with_seed) {
        let (code, rules) = code(&mut rng);
        let sum = |count: u64| {
            let heaps: Vec<String> = (0..count)
                .map(|_| rng.u64(..=20 / count).to_string())
                .collect();
            heaps.join(" ")
        };
        assert_like_oracle::<HeapEngine>(&rules, &[1, 2, 2, 3, 4, 6].map(sum), &code);
    }
}

#[test]
fn subtraction_games_play_as_nim() {
    let mut rng = Rng::with_seed(1);
    let positions: Vec<String> = (0..40)
        .map(|_| format!("{} {} {}", rng.u8(..14), rng.u8(..8), rng.u8(..4)))
        .collect();
    for code in [
        "0.[3]",
        "sub:2,5,6",
        "sub:squares",
        "sub:primes",
        "allbut:1,4",
        "0.0[30]",
        "0.31",
        "0.32",
    ] {
        let rules = HeapRuleset::read(code).unwrap().unwrap();
        assert_like_oracle::<HeapEngine>(&rules, &positions, code);
    }
}

#[test]
fn numbers() {
    for mut rng in seeds(60).map(Rng::with_seed) {
        let (text, rules) = number_game(&mut rng);
        let sum = |_| {
            [rng.u64(..11), rng.u64(..6)]
                .map(|n| point(&mut rng, &rules, n))
                .join(" ")
        };
        assert_like_oracle::<NumberEngine>(&rules, &[(); 6].map(sum), &text);
    }
}

#[test]
fn strips_and_rings() {
    for mut rng in seeds(150).map(Rng::with_seed) {
        let (text, rules) = strip_game(&mut rng);
        let most = if rules.rules.symbols.len() > 2 { 8 } else { 14 };
        let mut positions = Vec::new();
        for sparsity in [3, 6, 1000] {
            let len = rng.usize(1..most);
            let boards = [len, most - len].map(|len| board(&mut rng, &rules, len, sparsity));
            positions.extend(
                boards[0]
                    .clone()
                    .zip(boards[1].clone())
                    .map(|(a, b)| format!("{a} {b}")),
            );
            positions.extend(board(&mut rng, &rules, most, sparsity));
        }
        assert_like_oracle::<StripEngine>(&rules, &positions, &text);
    }
}

#[test]
fn open_ranges_and_dead_strips() {
    let positions = [".{3} .{9}", ".{5}", "..X.... ...", ".{13}", ".. .. ..."].map(String::from);
    for text in [
        "moves = ['.{2,} -> X{2,}']",
        "moves = ['. -> X']\nwin = ['X.{0,}XX']",
        "moves = ['. -> X']\ndead = ['XXX']",
        "moves = ['. -> X']\ndead = ['X.X']\nwin = ['XXX']",
    ] {
        let rules = RuleFile::parse(text).unwrap().ruleset;
        assert_like_oracle::<StripEngine>(&rules.on_rings(), &positions, text);
        assert_like_oracle::<StripEngine>(&rules, &positions, text);
    }
}

/// These have regions too large to be settled at once.
#[test]
fn larger_grids() {
    for mut rng in seeds(60).map(Rng::with_seed) {
        let text = random_rule_file(&mut rng);
        let rules = ruleset_of(&text);
        let positions: Vec<String> = (0..3)
            .filter_map(|_| random_grid(&mut rng, &rules, 10))
            .collect();
        assert_like_oracle::<GridEngine>(&rules, &positions, &text);
    }
    let positions = ["4x4", "3x5", "2x7 2x2"].map(String::from);
    for rules in [
        "moves = '.. -> XX'",
        "moves = '. -> X'\nforbid = 'XX'",
        "moves = '.. -> XX'\nwin = 'XXXX'",
    ] {
        let text = format!("board = 'grid'\nturn = true\n{rules}");
        assert_like_oracle::<GridEngine>(&ruleset_of(&text), &positions, &text);
    }
}

#[test]
fn a_genus_is_the_values_beside_nim_heaps_of_two() {
    // Heap 0 is a Nim heap of 2, and the others are those of an octal game.
    let splits = |take| format!("Sum((k, 1), (n - {take} - k, 1)) for k in range(n) if s");
    for (code, takes) in [
        ("0.77", &[1, 2][..]),
        ("0.07", &[2]),
        ("0.007", &[3]),
        ("0.707", &[1, 3]),
    ] {
        let mut moves: Vec<String> = takes.iter().map(splits).collect();
        moves.push("(k, 0) for k in range(n) if not s".into());
        let file = NumberFile::parse(&format!("heap = 'n, s'\nmoves = {moves:?}")).unwrap();
        let with_nim = NumberRuleset {
            rules: file.rules.into(),
        };
        let mut oracle = Oracle::new(&with_nim, true);
        let rules = HeapRuleset::read(code).unwrap().unwrap();
        let genera = engine::<HeapEngine>(&rules, 100_000)
            .exponents(None, 0..10)
            .unwrap();
        for (n, exponents) in genera.into_iter().enumerate() {
            let value = |twos| {
                let position = format!("{n},1{}", " 2,0".repeat(twos));
                let Some(Nimber(value)) = oracle.truth(&parse(&with_nim, &position)).value else {
                    unreachable!("every position has a misère value");
                };
                value as u32
            };
            let mut expected: Vec<u32> = (0..6).map(value).collect();
            while expected.len() > 2 && expected[expected.len() - 1] == expected[expected.len() - 3]
            {
                expected.pop();
            }
            assert_eq!(exponents, expected, "{code}: heap {n}");
        }
    }
}
