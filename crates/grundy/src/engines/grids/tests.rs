//! The engine against the oracle, on random rules, NoGo and Chomp, however the search is set.

use fastrand::Rng;

use super::GridEngine;
use crate::engines::oracle::{assert_like_oracle, assert_like_oracle_however_searched};
use crate::engines::rounds::rounds;
use crate::rules::grids::random::{random_grid, random_rule_file, ruleset_of};
use crate::rules::grids::{GridRules, GridRuleset};

/// The rule files that are tried, unless `GRUNDY_ROUNDS` asks for more.
const ROUNDS: u64 = 300;

/// `count` sums of one, two or three grids, with at most `most_cells` cells in each sum.
fn random_sums(rng: &mut Rng, rules: &GridRuleset, count: usize, most_cells: usize) -> Vec<String> {
    let sum = |_| {
        let part_count = rng.choice([1, 1, 1, 2, 2, 3]).unwrap();
        let parts = (0..part_count).map(|_| random_grid(rng, rules, most_cells / part_count));
        Some(parts.collect::<Option<Vec<_>>>()?.join(" "))
    };
    (0..count).filter_map(sum).collect()
}

#[test]
fn random_rules() {
    let rounds = rounds(ROUNDS);
    let mut tried = 0;
    for seed in 0..rounds {
        let mut rng = Rng::with_seed(seed);
        let text = random_rule_file(&mut rng);
        let rules = ruleset_of(&text);
        let positions = random_sums(&mut rng, &rules, 6, 8);
        if !positions.is_empty() {
            assert_like_oracle_however_searched::<GridEngine>(&rules, &positions, &text);
            tried += 1;
        }
    }
    assert!(tried > rounds / 2);
}

#[test]
fn lines_that_win_or_kill() {
    let mut rng = Rng::with_seed(1);
    for patterns in [
        "win = ['XXX']",
        "dead = ['XXX']",
        "win = ['X.X']\nforbid = ['XX/XX']\ndead = ['XXX']",
        "forbid = ['X?{0,}X']",
    ] {
        let text =
            format!("board = 'grid'\nmoves = '. -> X'\nturn = true\ndiagonal = true\n{patterns}");
        let rules = ruleset_of(&text);
        let positions = random_sums(&mut rng, &rules, 40, 12);
        assert_like_oracle_however_searched::<GridEngine>(&rules, &positions, &text);
    }
}

#[test]
fn nogo() {
    let rules = GridRuleset::new(GridRules::NoGo);
    let positions = random_sums(&mut Rng::with_seed(2), &rules, 80, 9);
    assert_like_oracle_however_searched::<GridEngine>(&rules, &positions, "nogo");
}

#[test]
fn chomp() {
    let mut rng = Rng::with_seed(3);
    let mut staircase = |side: usize| {
        let rows = 0..rng.usize(2..=side);
        let mut lengths: Vec<usize> = rows.map(|_| rng.usize(1..=side)).collect();
        lengths.sort_unstable();
        let lengths: Vec<String> = lengths.iter().rev().map(usize::to_string).collect();
        lengths.join(",")
    };
    let mut small: Vec<String> = ["1x1", "0x0", "1x6", "6x1 2x2"].map(String::from).into();
    let mut large = Vec::new();
    for _ in 0..30 {
        small.push(format!("{} {}", staircase(4), staircase(3)));
        large.push(staircase(7));
    }
    let rules = GridRuleset::new(GridRules::Chomp);
    assert_like_oracle_however_searched::<GridEngine>(&rules, &small, "chomp");
    // Chomp's shapes recur so often that a table of a few dozen would take too long over these.
    assert_like_oracle::<GridEngine>(&rules, &large, "chomp");
}
