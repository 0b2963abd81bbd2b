//! Counts the sums whose values xor to 0.
//!
//! Under one mask, each sum has a sign. The sums of sign +, less those of sign -, are the mask's
//! *surplus*, which follows from its balance alone. The losing sums are the average surplus.

use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

use super::census::ValueCounts;
use super::effort::CountEffort;
use super::precision::{Precision, modulus_of};
use super::spectrum::Spectrum;
use super::sums::Sums;
use crate::base::{Factoriser, Result};

/// The cycles for a power or an inverse by a modulus, as num-bigint takes them.
const CYCLES_PER_MODULAR_POWER: f64 = 30_000.0;

/// The cycles to scale the term of a series by a modulus: three products of 128 bits, reduced.
const CYCLES_PER_MODULAR_SCALING: f64 = 150.0;

/// The same for each word of an exact term, which is multiplied and divided.
const CYCLES_PER_WORD_SCALED: f64 = 15.0;

/// An exact power of w words takes this many cycles times w^1.5, by Toom-3 multiplication.
const CYCLES_PER_POWER_UNIT: f64 = 30.0;

/// How many `sums` there are.
pub(crate) fn all_sums(sums: &Sums, effort: &mut CountEffort) -> Result<BigInt> {
    xor_to_zero(&Spectrum::of_one_bit(sums.size_count(), 0), sums, effort)
}

/// How many `sums` of the sizes in `census` have values that xor to 0.
pub(crate) fn losing_by_xor(
    census: &ValueCounts,
    sums: &Sums,
    effort: &mut CountEffort,
) -> Result<BigInt> {
    match sums.parts {
        0 => Ok(1.into()),
        1 => Ok(census.count_of(0).into()),
        // This needs no transform, however large and scattered the values are.
        2 if census.rising.is_empty() => Ok(equal_pairs(census, sums.is_unordered).into()),
        2.. => xor_to_zero(&Spectrum::of(census, effort)?, sums, effort),
    }
}

/// The pairs of sizes that have one value, in a census with no progressions.
fn equal_pairs(census: &ValueCounts, is_unordered: bool) -> u128 {
    let counts = census.counts.values().map(|&count| u128::from(count));
    if is_unordered {
        counts.map(|count| count * (count + 1) / 2).sum()
    } else {
        counts.map(|count| count * count).sum()
    }
}

/// How many lose at misère Nim, where each size is a Nim heap of its value. That is as in normal
/// play, but for the sums with no value past 1, whose outcomes are swapped.
pub(crate) fn losing_at_misere_nim(
    census: &ValueCounts,
    sums: &Sums,
    effort: &mut CountEffort,
) -> Result<BigInt> {
    let (zeros, ones) = (census.count_of(0), census.count_of(1));
    let small = xor_to_zero(&Spectrum::of_one_bit(zeros + ones, 0), sums, effort)?;
    let small_and_even = xor_to_zero(&Spectrum::of_one_bit(zeros, ones), sums, effort)?;
    let small_and_odd = small - &small_and_even;
    Ok(losing_by_xor(census, sums, effort)? - small_and_even + small_and_odd)
}

pub(super) fn xor_to_zero(
    spectrum: &Spectrum,
    sums: &Sums,
    effort: &mut CountEffort,
) -> Result<BigInt> {
    let surpluses = Surpluses::new(spectrum, sums);
    let Some(modulus) = sums.modulus else {
        let mend = "ask for remainders with --mod, or raise the limit with --max-positions";
        let allowed = effort.allow(surpluses.cycles());
        allowed.map_err(|error| error.with_mend(mend))?;
        return surpluses.average(Precision::Exact, effort);
    };
    // The Chinese remainder theorem joins the counts by the prime powers of the modulus.
    let powers = Factoriser::new(effort.budget).factorise(modulus);
    effort.allow(surpluses.cycles() * powers.len() as f64)?;
    let mut count = BigInt::ZERO;
    for power in powers {
        let own = BigInt::from(modulus_of(power));
        let others = BigInt::from(modulus) / &own;
        let inverse = others.modinv(&own).expect("the primes differ");
        count += surpluses.average(Precision::Modulo(power), effort)? * others * inverse;
    }
    Ok(sums.reduce(count))
}

/// The surpluses of all masks.
struct Surpluses<'a> {
    sums: &'a Sums,
    size_count: u64,
    bits: u32,
    /// For each balance that is not negative, how often its surplus is to be added. The opposite
    /// balance has the same surplus, or its opposite if the number of parts is odd.
    weights: FxHashMap<u64, i128>,
    /// The words in an exact count.
    words: f64,
}

impl<'a> Surpluses<'a> {
    fn new(spectrum: &Spectrum, sums: &'a Sums) -> Self {
        let mut weights = FxHashMap::default();
        for (&balance, &masks) in &spectrum.masks_by_balance {
            let is_opposite = balance < 0 && sums.parts % 2 == 1;
            let sign = if is_opposite { -1 } else { 1 };
            *weights.entry(balance.unsigned_abs()).or_default() += sign * masks.cast_signed();
        }
        weights.retain(|_, weight| *weight != 0);
        Self {
            sums,
            size_count: spectrum.size_count,
            bits: spectrum.bits,
            weights,
            words: 1.0 + sums.bits(spectrum.size_count) / 64.0,
        }
    }

    /// About the cycles of one [`Self::average`].
    fn cycles(&self) -> f64 {
        let cycles_for = |&balance: &u64| {
            if !self.sums.is_unordered {
                return self.cycles_per_power();
            }
            let parts = self.sums.parts;
            let scalings = self.size_count.min(parts / 2) + balance.min(parts) * 3 / 2;
            scalings as f64 * self.cycles_per_scaling()
        };
        self.weights.keys().map(cycles_for).sum()
    }

    fn cycles_per_power(&self) -> f64 {
        match self.sums.modulus {
            Some(_) => CYCLES_PER_MODULAR_POWER,
            None => CYCLES_PER_POWER_UNIT * self.words * self.words.sqrt(),
        }
    }

    fn cycles_per_scaling(&self) -> f64 {
        match self.sums.modulus {
            Some(_) => CYCLES_PER_MODULAR_SCALING,
            None => CYCLES_PER_WORD_SCALED * self.words,
        }
    }

    fn average(&self, precision: Precision, effort: &mut CountEffort) -> Result<BigInt> {
        let finer = precision.before_halving(self.bits);
        let mut total = BigInt::ZERO;
        for (&balance, &weight) in &self.weights {
            let surplus = if self.sums.is_unordered {
                self.unordered_surplus(balance, finer, effort)?
            } else {
                effort.spend(self.cycles_per_power())?;
                finer.power(balance, self.sums.parts)
            };
            total += BigInt::from(surplus) * weight;
        }
        Ok(precision.halve(total, self.bits))
    }

    /// With p sizes of sign + and m of sign -, the surplus of the unordered sums of K parts is the
    /// coefficient of t^K in (1 - t)^-p (1 + t)^-m. That is (1 + t)^(p - m) (1 - t^2)^-p, so it is
    /// the sum of C(p - m, singles) C(p - 1 + pairs, pairs), where singles + 2 pairs = K.
    fn unordered_surplus(
        &self,
        balance: u64,
        precision: Precision,
        effort: &mut CountEffort,
    ) -> Result<BigUint> {
        let parts = self.sums.parts;
        let positive = (self.size_count + balance) / 2;
        let mut singles = parts % 2;
        let mut pairs = parts / 2;
        if positive == 0 || singles > balance {
            return Ok(u8::from(parts == 0).into());
        }
        let cycles = self.cycles_per_scaling();
        let mut series = precision.series();
        let larger = pairs.max(positive - 1);
        for factor in 1..=pairs.min(positive - 1) {
            effort.spend(cycles)?;
            series.scale(larger + factor, factor);
        }
        if singles == 1 {
            series.scale(balance, 1);
        }
        series.add_term();
        while pairs > 0 && singles + 2 <= balance {
            effort.spend(3.0 * cycles)?;
            series.scale(pairs, positive - 1 + pairs);
            series.scale(balance - singles, singles + 1);
            series.scale(balance - singles - 1, singles + 2);
            series.add_term();
            singles += 2;
            pairs -= 1;
        }
        Ok(series.sum())
    }
}
