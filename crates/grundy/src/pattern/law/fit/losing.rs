//! Fits the losing sizes alone: by a period, by a recurrence among them, or by a quadratic.

use std::ops::RangeInclusive;

use super::sample::FittedValues;
use crate::base::{Budget, Result};
use crate::pattern::find;
use crate::pattern::law::form::{Form, Growing, Growth, Quadratic};
use crate::pattern::law::trial::Trial;
use crate::values::Column;

/// A period must show this many times in the sample.
const LEAST_PERIODS: u64 = 4;

/// A recurrence or a quadratic must give this many losing sizes that it was not made from.
const SPARE_SIZES: usize = 2;

/// With more losing sizes than this in the sample, they do not grow quickly.
const MOST_GROWING: usize = 400;

/// Nor do they unless this many of the last gaps between them widen.
const WIDENING_GAPS: usize = 4;

/// The multiples of the last losing size, and of an earlier one, that a recurrence may add up.
const LAST_FACTORS: RangeInclusive<i64> = 0..=6;
const LAGGED_FACTORS: [i64; 5] = [1, -1, 2, -2, 3];

/// That earlier size lies at most this far back.
const LONGEST_LAG: usize = 32;

/// The largest denominator of a ratio between one losing size and the next.
const LARGEST_DIVISOR: i64 = 16;

/// Offers the laws that fit the losing sizes of `sample`, which is of outcomes.
pub(in crate::pattern::law) fn losing_sizes(
    sample: &FittedValues,
    trial: &mut Trial,
) -> Result<()> {
    if let Some(cycle) = period(sample, trial.budget)? {
        trial.offer(Form::Period(cycle), sample)?;
    }
    let losing: Vec<u64> = (0..sample.len()).filter(|&n| sample.get(n) == 1).collect();
    if let Some(quadratic) = quadratic(&losing) {
        trial.offer(Form::Quadratic(quadratic), sample)?;
    }
    for growing in growing(&losing, sample.latest_start()) {
        if !trial.offer(Form::Growing(growing), sample)? {
            break;
        }
    }
    Ok(())
}

/// The entry of each residue of the least period, unless all are the same.
fn period(sample: &FittedValues, budget: &Budget) -> Result<Option<Vec<u32>>> {
    let start = sample.latest_start();
    let latest_start = |period: u64| (LEAST_PERIODS * period <= sample.len()).then_some(start);
    let found = find::repeat(Column::Wide(&sample.entries), latest_start, budget)?;
    let Some(period) = found.map(|found| found.period).filter(|&period| period > 1) else {
        return Ok(None);
    };
    let first = start.next_multiple_of(period);
    Ok(Some(
        (first..first + period).map(|n| sample.get(n)).collect(),
    ))
}

/// The quadratic that the last of the `losing` sizes follow.
fn quadratic(losing: &[u64]) -> Option<Quadratic> {
    let widening_of = |three: &[u64]| (three[2] - three[1]).checked_sub(three[1] - three[0]);
    let widening = widening_of(losing.last_chunk::<3>()?).filter(|&widening| widening > 0)?;
    let last_misfit = losing
        .windows(3)
        .rposition(|three| widening_of(three) != Some(widening));
    let fitting = &losing[last_misfit.map_or(0, |index| index + 1)..];
    (fitting.len() >= 3 + SPARE_SIZES).then(|| Quadratic {
        start: fitting[0],
        gap: fitting[1] - fitting[0],
        widening,
    })
}

/// The recurrences that give the `losing` sizes from `latest_start` on, the shortest first.
fn growing(losing: &[u64], latest_start: u64) -> Vec<Growing> {
    if losing.len() > MOST_GROWING || !spreads_out(losing) {
        return Vec::new();
    }
    let mut found = Vec::new();
    for growth in ratios(losing).into_iter().chain(sums(losing)) {
        let is_misfit =
            |&index: &usize| growth.after(&losing[..index]) != Some(losing[index].into());
        let given = (0..losing.len())
            .rfind(is_misfit)
            .map_or(0, |index| index + 1);
        let is_confirmed = losing.len() - given > SPARE_SIZES;
        if is_confirmed && losing[given - 1] <= latest_start {
            found.extend(Growing::new(&losing[..given], growth));
        }
    }
    found.sort_by_key(|growing| growing.given + growing.growth.constants());
    found
}

/// Whether the last gaps between the `losing` sizes never narrow, and are not all the same.
fn spreads_out(losing: &[u64]) -> bool {
    let Some(last_sizes) = losing.last_chunk::<{ WIDENING_GAPS + 1 }>() else {
        return false;
    };
    let gaps: Vec<u64> = last_sizes
        .windows(2)
        .map(|pair| pair[1] - pair[0])
        .collect();
    gaps.is_sorted() && gaps.first() < gaps.last()
}

/// The ways to make the last losing size a multiple of the one before, rounded, and a constant.
fn ratios(losing: &[u64]) -> Vec<Growth> {
    let Some(sizes) = losing.last_chunk::<3>() else {
        return Vec::new();
    };
    let [a, b, c] = sizes.map(|size| size as i64);
    let mut growths = Vec::new();
    for divisor in 1..=LARGEST_DIVISOR {
        let last = (divisor * (c - b) + (b - a) / 2) / (b - a);
        let least_plus = divisor * c - last * b;
        growths.extend((least_plus..least_plus + divisor).map(|plus| Growth {
            last,
            lagged: 0,
            lag: 1,
            plus,
            divisor,
        }));
    }
    growths
}

/// The ways to make the last losing size from the one before, an earlier one and a constant.
fn sums(losing: &[u64]) -> Vec<Growth> {
    let back = |steps: usize| losing[losing.len() - 1 - steps] as i64;
    let mut growths = Vec::new();
    for lag in 2..losing.len().min(LONGEST_LAG + 1) {
        for last in LAST_FACTORS {
            growths.extend(LAGGED_FACTORS.map(|lagged| Growth {
                last,
                lagged,
                lag,
                plus: back(0) - last * back(1) - lagged * back(lag),
                divisor: 1,
            }));
        }
    }
    growths
}
