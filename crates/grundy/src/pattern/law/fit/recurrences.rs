//! Fits recurrences by residue, in two ways.
//!
//! With one modulus a, each class ak + r may follow from sizes at about the same place in a smaller
//! modulus. With a base, classes are split digit by digit until each repeats one that was split
//! before it. Those are the states of an automaton on the digits: Allouche and Shallit's k-kernel.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::class::{Class, ClassFitter, ClassSource, LEAST_MEMBERS};
use super::sample::FittedValues;
use crate::base::{Event, Result};
use crate::pattern::law::form::{Affine, Form, ResidueCase, ResidueRecurrence};
use crate::pattern::law::statement::LawOf;
use crate::pattern::law::trial::Trial;

/// The largest modulus. Each one costs some sixty steps to rule out.
const LARGEST_MODULUS: u64 = 2048;

/// Up to this modulus a, every smaller b is tried in G(bk + s).
const MODULUS_WITH_EVERY_STEP: u64 = 32;

/// Past it, b or a - b is at most this.
const EXTREME_STEPS: u64 = 4;

/// bk + s lies within this many sizes of b/a of the way to ak + r.
const NEAR_OFFSETS: i64 = 3;

/// Up to this modulus there are few sources, so offsets may lie [`FAR_OFFSETS`] away.
const MODULUS_WITH_FAR_OFFSETS: u64 = 8;
const FAR_OFFSETS: i64 = 16;

/// The bases in which an automaton is sought.
const BASES: RangeInclusive<u64> = 2..=10;

/// An automaton may have this many states that read on.
const MOST_STATES: usize = 16;

/// A recurrence with more cases is no law that anyone would want to read.
const MOST_CASES: usize = 40;

/// Offers the recurrences that fit `sample`, those with small moduli first.
pub(in crate::pattern::law) fn recurrences(sample: &FittedValues, trial: &mut Trial) -> Result<()> {
    let largest = LARGEST_MODULUS.min(sample.len() / LEAST_MEMBERS);
    offer_each(2..=largest, with_modulus, sample, trial)?;
    offer_each(BASES, with_base, sample, trial)
}

/// Offers what `fit` finds for each of `numbers`, until one passes.
fn offer_each(
    numbers: RangeInclusive<u64>,
    fit: fn(&ClassFitter, u64) -> Option<Vec<ResidueCase>>,
    sample: &FittedValues,
    trial: &mut Trial,
) -> Result<()> {
    trial.budget.report(Event::Working)?;
    let effort = sample.effort();
    let fitter = ClassFitter { sample, effort };
    for number in numbers.take_while(|_| !fitter.effort.is_spent()) {
        let Some(cases) = fit(&fitter, number) else {
            continue;
        };
        // Lines alone make a period, which is sought elsewhere.
        let recurs = cases.iter().any(|case| case.times != 0);
        if recurs && !trial.offer(Form::Recurrence(ResidueRecurrence { cases }), sample)? {
            break;
        }
    }
    Ok(())
}

fn with_modulus(fitter: &ClassFitter, modulus: u64) -> Option<Vec<ResidueCase>> {
    let class_of = |residue: u64| Class { modulus, residue };
    // Where entries seldom change, most classes fit a constant, so one that does not goes first.
    for size in [fitter.sample.last_change, fitter.sample.last_change - 1] {
        let class = class_of(size % modulus);
        fitter.best(class, sources_near(class))?;
    }
    let mut cases = Cases::default();
    for class in (0..modulus).map(class_of) {
        if !cases.cover(fitter, class, sources_near(class)) {
            return None;
        }
    }
    Some(cases.list)
}

/// The sources with a smaller step that lie at about the same place as `class`, the nearest first.
fn sources_near(Class { modulus, residue }: Class) -> impl Iterator<Item = ClassSource> {
    let reach = if modulus <= MODULUS_WITH_FAR_OFFSETS {
        FAR_OFFSETS
    } else {
        NEAR_OFFSETS
    };
    let [low_end, high_start] = if modulus <= MODULUS_WITH_EVERY_STEP {
        [modulus, modulus]
    } else {
        [EXTREME_STEPS + 1, modulus - EXTREME_STEPS]
    };
    // A recurrence that is applied twice may look like one with a smaller step, for a while.
    // So after the plainest, the largest come first.
    let steps = [1]
        .into_iter()
        .chain((2..low_end).chain(high_start..modulus).rev());
    steps.flat_map(move |step| {
        let centre = (step * residue / modulus) as i64;
        let shifts = (1..=reach).flat_map(|distance| [-distance, distance]);
        [0].into_iter().chain(shifts).map(move |shift| ClassSource {
            step: step as i64,
            offset: centre + shift,
        })
    })
}

fn with_base(fitter: &ClassFitter, base: u64) -> Option<Vec<ResidueCase>> {
    let every_size = Class {
        modulus: 1,
        residue: 0,
    };
    let mut states = vec![every_size];
    let mut unsplit = VecDeque::from([every_size]);
    let mut cases = Cases::default();
    while let Some(state) = unsplit.pop_front() {
        let modulus = state.modulus * base;
        if modulus * LEAST_MEMBERS > fitter.sample.len() {
            return None;
        }
        for digit in 0..base {
            let residue = state.residue + digit * state.modulus;
            let class = Class { modulus, residue };
            if cases.cover(fitter, class, states.iter().copied().map(ClassSource::from)) {
                continue;
            }
            if states.len() == MOST_STATES {
                return None;
            }
            states.push(class);
            unsplit.push_back(class);
        }
    }
    Some(cases.list)
}

/// The cases of a recurrence so far. Classes that obey the same equation share one.
#[derive(Default)]
struct Cases {
    list: Vec<ResidueCase>,
    /// They all hold from this size on.
    start: u64,
}

/// A known case, perhaps put more generally, that holds in one more class.
struct Extension {
    index: usize,
    case: ResidueCase,
    start: u64,
}

impl Cases {
    /// Finds an equation for `class`, a known one if that is as good. Returns whether there is any.
    fn cover(
        &mut self,
        fitter: &ClassFitter,
        class: Class,
        sources: impl Iterator<Item = ClassSource>,
    ) -> bool {
        let extension = self.best_extension(fitter, class);
        let costs_nothing = |known: &Extension| known.start <= self.start.max(class.modulus);
        let fresh = if extension.as_ref().is_some_and(costs_nothing) {
            None
        } else {
            fitter.best(class, sources)
        };
        let is_as_good = |known: &Extension| fresh.as_ref().is_none_or(|f| known.start <= f.start);
        if let Some(mut known) = extension.filter(is_as_good) {
            let mut residues = std::mem::take(&mut self.list[known.index].residues);
            let place = residues.partition_point(|&residue| residue < class.residue);
            residues.insert(place, class.residue);
            known.case.residues = residues;
            self.list[known.index] = known.case;
            self.start = self.start.max(known.start);
            return true;
        }
        let Some(fresh) = fresh.filter(|_| self.list.len() < MOST_CASES) else {
            return false;
        };
        self.list.push(fresh.case);
        self.start = self.start.max(fresh.start);
        true
    }

    fn best_extension(&self, fitter: &ClassFitter, class: Class) -> Option<Extension> {
        let mut best: Option<Extension> = None;
        for (index, known) in self.list.iter().enumerate() {
            if known.modulus != class.modulus {
                continue;
            }
            for case in readings(known, fitter.sample.of) {
                if let Some(start) = fitter.start_of(&case, class)
                    && best.as_ref().is_none_or(|best| start < best.start)
                {
                    best = Some(Extension { index, case, start });
                }
            }
        }
        best
    }
}

/// The equations that `case` may be an instance of, without their residues. With a single residue
/// r, a constant in it may really be r and a constant.
fn readings(case: &ResidueCase, of: LawOf) -> Vec<ResidueCase> {
    let plain = ResidueCase {
        residues: Vec::new(),
        ..*case
    };
    let mut readings = vec![plain.clone()];
    let [residue] = case.residues[..] else {
        return readings;
    };
    let following = |affine: Affine| Affine {
        per_r: 1,
        constant: affine.constant - residue as i64,
        ..affine
    };
    if case.times != 0 {
        let argument = following(case.argument);
        readings.push(ResidueCase {
            argument,
            ..plain.clone()
        });
    }
    if of == LawOf::Values {
        let addend = following(case.addend);
        readings.push(ResidueCase { addend, ..plain });
    }
    readings
}
