//! Quotients of random games, against whole-position play, and their proofs.

use std::collections::HashSet;

use fastrand::Rng;

use super::games::{code, engine, number_game, strip_game};
use crate::base::{ErrorKind, Outcome, ToUsize};
use crate::engines::arithmetic::NumberEngine;
use crate::engines::heaps::HeapEngine;
use crate::engines::misere::HasMisere;
use crate::engines::oracle::{Oracle, parse};
use crate::engines::rounds::seeds;
use crate::engines::strips::StripEngine;
use crate::pattern::{Pattern, Quotient, Status};
use crate::rules::{Family, Ruleset};

/// Enough for most periods that there are, and a few milliseconds for a game that has none.
const POSITIONS: u64 = 150_000;

/// The element of member `n`, if `pattern` reaches it.
fn element(pattern: &Pattern, n: u64) -> Option<u32> {
    match pattern.status.formula() {
        Some(formula) => formula.value(n).map(|element| element.0 as u32),
        None => pattern
            .quotient
            .as_ref()?
            .heaps()
            .get(n.to_usize())
            .copied(),
    }
}

/// Checks that no two elements could be merged.
fn assert_reduced(quotient: &Quotient, game: &str) {
    let elements = 0..quotient.order() as u32;
    let losses = |first| {
        let products = elements
            .clone()
            .map(|second| quotient.product(first, second).unwrap());
        products
            .map(|product| quotient.is_losing(product))
            .collect::<Vec<_>>()
    };
    let distinct: HashSet<Vec<bool>> = elements.clone().map(losses).collect();
    assert_eq!(distinct.len(), quotient.order(), "{game}");
}

/// Checks the quotient of `family` on sums of members with up to `most` tokens. A proved one must
/// pass the checker, and fail it once anything is changed. Returns whether it is proved.
fn assert_right<E: HasMisere<Rules: Clone>>(
    rules: &E::Rules,
    (family, most): (&str, u64),
    game: &str,
    rng: &mut Rng,
) -> bool {
    let family = Family::read(family).unwrap();
    let engine = engine::<E>(rules, POSITIONS);
    let (pattern, evidence) = engine.pattern(Some(&family)).expect(game);
    let quotient = pattern.quotient.as_ref().unwrap();
    if quotient.order() < 200 {
        assert_reduced(quotient, game);
    }
    let mut oracle = Oracle::new(rules, true);
    for count in [1, 1, 2, 2, 2, 3, 3, 4] {
        let sizes: Vec<u64> = (0..count).map(|_| rng.u64(1..=most / count)).collect();
        let times = |product, &n: &u64| quotient.product(product, element(&pattern, n)?);
        let Some(product) = sizes.iter().try_fold(0, times) else {
            continue;
        };
        let members: Vec<String> = sizes
            .iter()
            .flat_map(|&n| family.texts_at(rules, n))
            .collect();
        let truth = oracle.truth(&parse(rules, &members.join(" ")));
        assert_eq!(
            quotient.is_losing(product),
            truth.outcome == Outcome::Loss,
            "{game}: {sizes:?}"
        );
    }
    let Some(mut evidence) = evidence else {
        return false;
    };
    let proved = engine.check(Some(&family), &evidence).expect(game);
    assert_eq!(Status::Proved(proved), pattern.status, "{game}");
    let order = quotient.order();
    // The first heap with some image might also have another, if the monoid has a symmetry.
    let images = &evidence.images;
    let repeats = (0..images.len()).filter(|&place| images[..place].contains(&images[place]));
    let place = rng.choice(repeats.collect::<Vec<_>>());
    if let Some(place) = place.filter(|_| order > 1 && rng.bool()) {
        let other = usize::from(evidence.images[place]) + rng.usize(1..order);
        evidence.images[place] = (other % order) as u16;
    } else {
        evidence.is_losing[rng.usize(..order)] ^= true;
    }
    let refusal = engine.check(Some(&family), &evidence).expect_err(game);
    assert_eq!(refusal.kind(), ErrorKind::Check, "{game}");
    true
}

fn assert_often(are_proved: impl Iterator<Item = bool>) {
    let are_proved: Vec<bool> = are_proved.collect();
    let count = are_proved.iter().filter(|&&is_proved| is_proved).count();
    assert!(count > are_proved.len() / 5, "only {count} are proved");
}

#[test]
fn codes() {
    assert_often(seeds(150).map(Rng::with_seed).map(|mut rng| {
        let (code, rules) = code(&mut rng);
        assert_right::<HeapEngine>(&rules, ("{n}", 20), &code, &mut rng)
    }));
}

#[test]
fn strips() {
    assert_often(seeds(100).map(Rng::with_seed).map(|mut rng| {
        let (text, rules) = strip_game(&mut rng);
        let most = if rules.rules.symbols.len() > 2 { 8 } else { 13 };
        assert_right::<StripEngine>(&rules, (".{n}", most), &text, &mut rng)
    }));
}

#[test]
fn numbers() {
    assert_often(seeds(80).map(Rng::with_seed).map(|mut rng| {
        let (text, rules) = number_game(&mut rng);
        let family = if rules.number_names().len() == 1 {
            "{n}"
        } else {
            "{n},1"
        };
        assert_right::<NumberEngine>(&rules, (family, 13), &text, &mut rng)
    }));
}
