//! Positions too large for the oracle, which a proved quotient answers. The winning moves must be
//! just those that lead to a loss, and since that holds at every size, the answers are right.

use fastrand::Rng;

use super::games::{EngineOf, board, code, engine, number_game, point, strip_game};
use crate::base::{Budget, MAX_SIZE, Outcome, mex};
use crate::engines::arithmetic::NumberEngine;
use crate::engines::heaps::HeapEngine;
use crate::engines::misere::HasMisere;
use crate::engines::oracle::parse;
use crate::engines::rounds::seeds;
use crate::engines::strips::StripEngine;
use crate::rules::heaps::HeapRuleset;
use crate::rules::{PlayedOn, Ruleset};

const POSITIONS: u64 = 400_000;

/// An engine whose quotient holds for `position`, if one is found. `huge` is that position with a
/// heap that only a period can reach.
fn proved_engine<E: HasMisere<Rules: Clone>>(
    rules: &E::Rules,
    huge: &str,
    case: &str,
) -> Option<EngineOf<E>> {
    let mut engine = engine::<E>(rules, POSITIONS);
    let parts = parse(rules, huge);
    let answer = engine.solve(&parts, 3).ok()?;
    for winning in &answer.winning_moves {
        // Checking a move of arithmetic takes as many steps as there are moves.
        if E::Rules::PLAYED_ON != PlayedOn::Numbers {
            let after = rules.play(&parts, winning).expect(case);
            assert_eq!(
                engine.solve(&after, 1).expect(case).outcome,
                Outcome::Loss,
                "{case}"
            );
        }
    }
    engine.solve(&parts, 1).ok()?;
    Some(engine)
}

/// Returns whether there was a proof.
fn assert_consistent<E: HasMisere<Rules: Clone>>(
    rules: &E::Rules,
    [position, huge]: [&str; 2],
    game: &str,
) -> bool {
    let case = format!("{game}: {position}");
    let Some(mut engine) = proved_engine::<E>(rules, huge, &case) else {
        return false;
    };
    let parts = parse(rules, position);
    let answer = engine.solve(&parts, usize::MAX).expect(&case);
    let first_two = engine.solve(&parts, 2).expect(&case).winning_moves;
    let mut moves = rules.every_move(&parts);
    let has_ended = moves.is_empty();
    moves.retain(|each| {
        let after = rules.play(&parts, each).expect(&case);
        engine.solve(&after, 1).expect(&case).outcome == Outcome::Loss
    });
    assert_eq!(answer.winning_moves, moves, "{case}");
    assert_eq!(first_two, moves[..moves.len().min(2)], "{case}");
    assert_eq!(
        answer.outcome == Outcome::Win,
        has_ended || !moves.is_empty(),
        "{case}"
    );
    true
}

fn assert_some(are_proved: impl Iterator<Item = bool>) {
    assert!(are_proved.filter(|&is_proved| is_proved).count() >= 10);
}

#[test]
fn heaps() {
    assert_some(seeds(80).map(Rng::with_seed).map(|mut rng| {
        let (code, rules) = code(&mut rng);
        let other = rng.u64(..12);
        let [position, huge] = [rng.u64(60..200), MAX_SIZE].map(|heap| format!("{heap} {other}"));
        assert_consistent::<HeapEngine>(&rules, [&position, &huge], &code)
    }));
}

#[test]
fn strips_and_rings() {
    assert_some(seeds(120).map(Rng::with_seed).map(|mut rng| {
        let (text, rules) = strip_game(&mut rng);
        let Some(middle) = board(&mut rng, &rules, 3, 3) else {
            return false;
        };
        let before = rng.usize(20..70);
        let with_run = |run: u64| format!(".{{{before}}}{middle}.{{{run}}}");
        let [position, huge] = [rng.u64(20..90), MAX_SIZE / 2].map(with_run);
        let is_legal = rules.parse(&position, &Budget::default()).is_ok();
        is_legal && assert_consistent::<StripEngine>(&rules, [&position, &huge], &text)
    }));
}

#[test]
fn plain_rings_alone_and_in_sums() {
    assert_some(seeds(60).map(Rng::with_seed).map(|mut rng| {
        let (text, rules) = strip_game(&mut rng);
        let beside = if rng.bool() { " ..." } else { "" };
        let [position, huge] = [rng.u64(70..120), MAX_SIZE].map(|len| format!("{len}{beside}"));
        assert_consistent::<StripEngine>(&rules.on_rings(), [&position, &huge], &text)
    }));
}

#[test]
fn numbers() {
    assert_some(seeds(60).map(Rng::with_seed).map(|mut rng| {
        let (text, rules) = number_game(&mut rng);
        let other = point(&mut rng, &rules, 3);
        let with_heap = |n| format!("{} {other}", point(&mut rng.clone(), &rules, n));
        let [position, huge] = [rng.clone().u64(60..150), MAX_SIZE].map(with_heap);
        assert_consistent::<NumberEngine>(&rules, [&position, &huge], &text)
    }));
}

#[test]
fn values_and_genera_from_a_quotient_are_those_of_the_search() {
    for code in ["0.123", "0.75", "0.34", "0.71", "4.56"] {
        let rules = HeapRuleset::read(code).unwrap().unwrap();
        let mut by_quotient = engine::<HeapEngine>(&rules, 20_000_000);
        by_quotient.value(&[MAX_SIZE]).expect(code);
        let by_search = |n: u64| {
            engine::<HeapEngine>(&rules, 20_000_000)
                .exponents(None, n..n + 1)
                .unwrap()
        };
        let expected: Vec<Vec<u32>> = (0..20).flat_map(by_search).collect();
        assert_eq!(
            by_quotient.exponents(None, 0..20).unwrap(),
            expected,
            "{code}"
        );

        let options = rules.every_move(&[300]);
        let value_after = |each| {
            by_quotient
                .value(&rules.play(&[300], each).unwrap())
                .unwrap()
        };
        let expected = mex(options.iter().map(value_after));
        assert_eq!(by_quotient.value(&[300]), Ok(expected), "{code}");
    }
}
