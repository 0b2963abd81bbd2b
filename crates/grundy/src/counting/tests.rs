use fastrand::Rng;
use num_bigint::BigInt;

use super::folding::fold;
use super::nim_sums::xor_to_zero;
use super::spectrum::Spectrum;
use super::{CountEffort, PolynomialCounts, SpacedNumbers, Sums, ValueCounts, losing_by_xor};
use crate::base::Budget;

/// A census of a few progressions, and the same values written out.
fn random_census(rng: &mut Rng, longest: u64, budget: &Budget) -> (ValueCounts, Vec<u64>) {
    let mut census = ValueCounts::new(budget);
    let mut values = Vec::new();
    for _ in 0..rng.usize(1..4) {
        let progression = SpacedNumbers {
            first: rng.u64(..20),
            step: rng.u64(..7),
            len: rng.u64(1..=longest),
        };
        census.add_progression(progression).unwrap();
        values.extend((0..progression.len).map(|index| progression.at(index)));
    }
    (census, values)
}

/// The sums of so many `parts` from `values` whose xor is `target`, one by one.
fn enumerate(values: &[u64], parts: u64, unordered: bool, target: u64) -> u64 {
    if parts == 0 {
        return u64::from(target == 0);
    }
    let rest = |index| &values[if unordered { index } else { 0 }..];
    let with = |index| enumerate(rest(index), parts - 1, unordered, target ^ values[index]);
    (0..values.len()).map(with).sum()
}

#[test]
fn folding_gives_the_spectrum_of_the_array() {
    let mut rng = Rng::with_seed(1);
    let budget = Budget::default();
    for _ in 0..200 {
        let (census, _) = random_census(&mut rng, 150, &budget);
        let effort = &mut CountEffort::new(&budget);
        let folded = fold(&census, effort).unwrap();
        let in_array = Spectrum::in_array(&census, effort).unwrap();
        assert_eq!(folded.masks_by_balance, in_array.masks_by_balance);
    }
}

#[test]
fn losing_sums_are_those_that_enumeration_finds() {
    let mut rng = Rng::with_seed(2);
    let budget = Budget::default();
    for _ in 0..300 {
        let (census, values) = random_census(&mut rng, 4, &budget);
        let sums = Sums::new(rng.u64(..6), 0..=0).unordered(rng.bool());
        let expected = enumerate(&values, sums.parts, sums.is_unordered, 0);
        let found = losing_by_xor(&census, &sums, &mut CountEffort::new(&budget));
        assert_eq!(found.unwrap(), expected.into(), "{values:?} {sums:?}");
    }
}

#[test]
fn a_count_by_any_modulus_is_the_remainder_of_the_exact_one() {
    let mut rng = Rng::with_seed(3);
    let budget = Budget::default();
    let moduli = [1, 2, 1 << 63, 3u64.pow(40), 1000, 720_720, u64::MAX];
    for _ in 0..100 {
        let (census, _) = random_census(&mut rng, 60, &budget);
        let effort = &mut CountEffort::new(&budget);
        let spectrum = Spectrum::of(&census, effort).unwrap();
        let sums = Sums::new(rng.u64(..200), 0..=0).unordered(rng.bool());
        let exact = xor_to_zero(&spectrum, &sums, effort).unwrap();
        for modulus in moduli.into_iter().chain([rng.u64(1..)]) {
            let found = xor_to_zero(&spectrum, &sums.clone().modulo(modulus), effort);
            assert_eq!(found.unwrap(), &exact % BigInt::from(modulus), "{modulus}");
        }
    }
}

#[test]
fn growth_continues_a_polynomial_on_each_residue() {
    let count_at = |size: u64| u128::from(size / 3).pow(2) + u128::from(size % 3);
    let growth = PolynomialCounts {
        from: 5,
        stride: 3,
        degree: 2,
    };
    for size in (0..40).chain([10u64.pow(18)]) {
        let found = growth.count(size, |size| Ok(count_at(size).into()));
        assert_eq!(found.unwrap(), count_at(size).into());
    }
}
