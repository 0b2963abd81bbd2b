//! Fits laws of the digits and of the prime factors.
//!
//! If no one term gives every entry, any condition whose sizes have a term of their own is split
//! off, until the rest have one too. Constant terms are tried before those with a measure. Then the
//! branches that turn out not to matter are dropped.

use std::ops::RangeInclusive;

use super::sample::FittedValues;
use super::term::TermFitter;
use crate::base::{Event, Result, ToUsize};
use crate::pattern::law::form::{
    Branch, Choice, Condition, Form, Measure, OfDigits, OfFactors, Primes,
};
use crate::pattern::law::trial::Trial;

/// The sizes below this are left out of the fit, since small ones are often exceptions.
const FIRST_FITTED: u64 = 8;

/// The bases whose digits are read.
const BASES: RangeInclusive<u64> = 2..=10;

/// What is read off them. Where several would do, the earliest is used.
const OF_DIGITS: [OfDigits; 8] = [
    OfDigits::TrailingZeros,
    OfDigits::Length,
    OfDigits::Sum,
    OfDigits::LowestPower,
    OfDigits::HighestPower,
    OfDigits::LastNonZero,
    OfDigits::Leading,
    OfDigits::Stripped,
];

const OF_FACTORS: [OfFactors; 14] = [
    OfFactors::Count,
    OfFactors::DistinctCount,
    OfFactors::OddCount,
    OfFactors::OddCountAndTwo,
    OfFactors::ExponentXor,
    OfFactors::ReducedXor(3),
    OfFactors::ReducedXor(4),
    OfFactors::ReducedXor(5),
    OfFactors::LargestExponent,
    OfFactors::DivisorCount,
    OfFactors::LeastRank,
    OfFactors::GreatestRank,
    OfFactors::Least,
    OfFactors::Greatest,
];

/// The conditions of branches, in the order in which they are tried.
const CONDITIONS: [Condition; 16] = [
    is(Measure::Remainder(2), 1),
    is(Measure::Remainder(2), 0),
    is_power_of(2),
    is(Measure::Factors(OfFactors::Count), 1),
    is(Measure::AboveSquare, 0),
    is_power_of(3),
    is_power_of(10),
    is(Measure::Factors(OfFactors::DistinctCount), 1),
    is(Measure::Factors(OfFactors::Count), 2),
    is(Measure::Factors(OfFactors::LargestExponent), 1),
    is(Measure::Remainder(3), 0),
    is(Measure::Remainder(4), 0),
    is(Measure::Remainder(4), 1),
    is(Measure::Remainder(4), 2),
    is(Measure::Remainder(4), 3),
    is(Measure::Remainder(5), 0),
];

/// A law with more branches than this is more likely a list of accidents.
const MOST_BRANCHES: usize = 3;

/// The conditions are gone through this many times.
const SWEEPS: usize = 2;

const fn is(measure: Measure, equals: u64) -> Condition {
    Condition { measure, equals }
}

const fn is_power_of(base: u64) -> Condition {
    let what = OfDigits::Sum;
    is(Measure::Digits { what, base }, 1)
}

/// Offers the laws of digits or prime factors that fit `sample`.
pub(in crate::pattern::law) fn choices(sample: &FittedValues, trial: &mut Trial) -> Result<()> {
    trial.budget.report(Event::Working)?;
    let fitter = TermFitter {
        sample,
        primes: Primes::new(trial.budget),
        effort: sample.effort(),
    };
    let every_measure = measures(BASES);
    for first in [FIRST_FITTED, sample.latest_start()] {
        let Some(otherwise) = fitter.best(&rare_first(sample, first), &every_measure) else {
            continue;
        };
        let branches = Vec::new();
        let choice = Choice {
            branches,
            otherwise,
        };
        if !trial.offer(Form::Choice(choice), sample)? {
            return Ok(());
        }
    }
    let splitter = CaseSplitter::new(&fitter);
    for freedom in [Freedom::Nowhere, Freedom::InTheRest, Freedom::Everywhere] {
        if let Some(choice) = splitter.with_branches(freedom) {
            trial.offer(Form::Choice(choice), sample)?;
        }
    }
    Ok(())
}

/// The measures of the digits in `bases`, and all those that need no base.
fn measures(bases: impl IntoIterator<Item = u64>) -> Vec<Measure> {
    let in_base = |base: u64| OF_DIGITS.map(|what| Measure::Digits { what, base });
    let mut measures: Vec<Measure> = bases.into_iter().flat_map(in_base).collect();
    measures.extend(OF_FACTORS.map(Measure::Factors));
    measures.extend([Measure::Root, Measure::AboveSquare]);
    measures
}

/// The sizes from `first` on. Those with rare entries lead, so that a wrong measure fails soon.
fn rare_first(sample: &FittedValues, first: u64) -> Vec<u64> {
    let mut sorted = sample.entries.clone();
    let (_, &mut median, _) = sorted.select_nth_unstable((sample.len() / 2).to_usize());
    let is_rare = |&n: &u64| sample.get(n) != median;
    let (mut sizes, common): (Vec<u64>, Vec<u64>) = (first..sample.len()).partition(is_rare);
    sizes.extend(common);
    sizes
}

/// Where terms may have a measure.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Freedom {
    Nowhere,
    InTheRest,
    Everywhere,
}

/// Splits the sizes of a sample by conditions.
struct CaseSplitter<'a> {
    fitter: &'a TermFitter<'a>,
    sizes: Vec<u64>,
    /// For each size, a bit for each of the [`CONDITIONS`] that it meets.
    met: Vec<u16>,
}

impl<'a> CaseSplitter<'a> {
    fn new(fitter: &'a TermFitter) -> Self {
        let mut met = vec![0; fitter.sample.entries.len()];
        for (bit, condition) in CONDITIONS.into_iter().enumerate() {
            for (n, bits) in (0..).zip(&mut met) {
                *bits |= u16::from(condition.holds(n, &fitter.primes)) << bit;
            }
        }
        let sizes = rare_first(fitter.sample, FIRST_FITTED);
        Self { fitter, sizes, met }
    }

    fn with_branches(&self, freedom: Freedom) -> Option<Choice> {
        let of_rest = measures_if(freedom != Freedom::Nowhere, 2);
        let mut sizes = self.sizes.clone();
        let mut branches = Vec::new();
        // A condition that fails may fit once a later one has been split off.
        for sweep in 0..SWEEPS {
            if sweep > 0 && branches.is_empty() {
                break;
            }
            for index in 0..CONDITIONS.len() {
                let Some(branch) = self.split_off(index, &mut sizes, freedom) else {
                    continue;
                };
                branches.push(branch);
                let Some(otherwise) = self.fitter.best(&sizes, &of_rest) else {
                    continue;
                };
                let choice = Choice {
                    branches,
                    otherwise,
                };
                let choice = pruned(choice, self.fitter);
                return (choice.branches.len() <= MOST_BRANCHES).then_some(choice);
            }
        }
        None
    }

    /// The branch for the condition at `index`, if it has a term. Its `sizes` are then taken out.
    fn split_off(&self, index: usize, sizes: &mut Vec<u64>, freedom: Freedom) -> Option<Branch> {
        let condition = CONDITIONS[index];
        let holds = |n: &u64| self.met[n.to_usize()] >> index & 1 == 1;
        let taken: Vec<u64> = sizes.iter().copied().filter(holds).collect();
        if taken.len() < 2 {
            return None;
        }
        let base = match condition.measure {
            Measure::Digits { base, .. } => base,
            _ => 2,
        };
        let measures = measures_if(freedom == Freedom::Everywhere, base);
        let term = self.fitter.best(&taken, &measures)?;
        sizes.retain(|n| !holds(n));
        Some(Branch { condition, term })
    }
}

fn measures_if(is_allowed: bool, base: u64) -> Vec<Measure> {
    if is_allowed {
        measures([base])
    } else {
        Vec::new()
    }
}

/// `choice` without the branches that make no difference in the sample.
fn pruned(mut choice: Choice, fitter: &TermFitter) -> Choice {
    let sample = fitter.sample;
    for index in (0..choice.branches.len()).rev() {
        let branch = choice.branches.remove(index);
        let holds = |n: u64| choice.at(n, &fitter.primes) == Some(sample.get(n).into());
        if !(FIRST_FITTED..sample.len()).all(holds) {
            choice.branches.insert(index, branch);
        }
    }
    choice
}
