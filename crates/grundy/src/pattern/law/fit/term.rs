//! Fits the entries of some sizes by a simple function of one measure.

use super::sample::{FitEffort, FittedValues};
use crate::base::ToUsize;
use crate::pattern::law::form::{Measure, OfDigits, OfFactors, Primes, Response, Term};

/// A response must be right at this many more values of its measure than it has constants.
const SPARE_VALUES: usize = 2;

/// The longest cycle in a measure that counts something, and so takes each small value in turn.
const LONGEST_CYCLE: usize = 16;

/// The largest multiple of the size, or of a measure, in a term. Then a term fits 63 bits.
const LARGEST_FACTOR: i64 = 4;

/// A value of a measure, and the response to it.
#[derive(Clone, Copy)]
struct Datum {
    measured: u64,
    response: i64,
}

pub(super) struct TermFitter<'a> {
    pub sample: &'a FittedValues,
    pub primes: Primes,
    pub effort: FitEffort,
}

impl TermFitter<'_> {
    /// The shortest term that gives the entries of `sizes`, with at most one of `measures`.
    pub fn best(&self, sizes: &[u64], measures: &[Measure]) -> Option<Term> {
        let largest = *sizes.iter().max()?;
        let apparent_slope = (u64::from(self.sample.get(largest)) + largest / 2) / largest;
        let mut slopes = vec![0];
        slopes.extend(Some(apparent_slope as i64).filter(|s| (1..=LARGEST_FACTOR).contains(s)));

        let mut terms = Vec::new();
        for slope in slopes {
            let rest = |n: u64| i64::from(self.sample.get(n)) - slope * n as i64;
            let constant = rest(largest);
            if sizes.iter().all(|&n| rest(n) == constant) {
                let response = Response::Constant(constant);
                return Some(Term { slope, response });
            }
            for &measure in measures {
                let points = self.points(sizes, measure, rest);
                let response = points.and_then(|points| response_to(measure, &points));
                terms.extend(response.map(|response| Term { slope, response }));
            }
        }
        terms.into_iter().min_by_key(Term::constants)
    }

    /// The response to each value of `measure`, ascending. `None` if one has two responses.
    fn points(
        &self,
        sizes: &[u64],
        measure: Measure,
        response_at: impl Fn(u64) -> i64,
    ) -> Option<Vec<Datum>> {
        if self.effort.is_spent() {
            return None;
        }
        let mut points: Vec<Datum> = Vec::new();
        for &n in sizes {
            self.effort.spend(1);
            let measured = measure.of(n, &self.primes)?;
            let response = response_at(n);
            match points.binary_search_by_key(&measured, |point| point.measured) {
                Ok(index) if points[index].response != response => return None,
                Ok(_) => {}
                Err(index) => points.insert(index, Datum { measured, response }),
            }
        }
        Some(points)
    }
}

fn response_to(measure: Measure, points: &[Datum]) -> Option<Response> {
    if let Some(line) = line_through(measure, points) {
        return Some(line);
    }
    let longest = longest_cycle(measure).min(points.len().saturating_sub(SPARE_VALUES));
    let mut cycle = (2..=longest).find_map(|len| cycle_through(points, len));
    // A digit has no more values to come, so any table of them will do.
    if let Some(base) = measure.digit_base()
        && points.len() as u64 == base - 1
    {
        let responses = points.iter().map(|point| point.response);
        cycle.get_or_insert([0].into_iter().chain(responses).collect());
    }
    cycle.map(|cycle| Response::Cycle { measure, cycle })
}

/// A measure that skips most numbers would fit some cycle by chance, and the distance to a square
/// would fit one that is really in the size.
fn longest_cycle(measure: Measure) -> usize {
    use OfDigits::{HighestPower, LowestPower, Stripped};
    use OfFactors::{DivisorCount, Greatest, Least};
    match measure {
        Measure::Digits {
            what: LowestPower | HighestPower | Stripped,
            ..
        }
        | Measure::Factors(DivisorCount | Least | Greatest)
        | Measure::AboveSquare => 0,
        _ => LONGEST_CYCLE,
    }
}

fn line_through(measure: Measure, points: &[Datum]) -> Option<Response> {
    let [first, second, rest @ ..] = points else {
        return None;
    };
    let times = (second.response - first.response) / (second.measured - first.measured) as i64;
    let plus = first.response - times * first.measured as i64;
    let is_on_line = |point: &Datum| point.response == times * point.measured as i64 + plus;
    // The measure itself has no constant to pay for.
    let is_confirmed = rest.len() >= SPARE_VALUES || (times == 1 && !rest.is_empty());
    let fits = is_confirmed && times.abs() <= LARGEST_FACTOR && points.iter().all(is_on_line);
    fits.then_some(Response::Line {
        measure,
        times,
        plus,
    })
}

/// The response to each residue modulo `len`, if `points` give each just one.
fn cycle_through(points: &[Datum], len: usize) -> Option<Vec<i64>> {
    let mut cycle = vec![None; len];
    for point in points {
        let known = cycle[point.measured.to_usize() % len].get_or_insert(point.response);
        if *known != point.response {
            return None;
        }
    }
    cycle.into_iter().collect()
}
