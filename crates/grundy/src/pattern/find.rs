//! Looks for a period at the end of a table. What it finds is a claim for the checker, and nothing more.

use crate::values::{Column, with_column};

/// A preperiod and a period.
pub(crate) type Candidate = (u64, u64);

/// The least period with which the values repeat exactly from heap `from(period)` on, and its least preperiod.
/// The search ends at the first period for which `from` is `None`.
pub(crate) fn repeat(column: Column, from: impl Fn(usize) -> Option<usize>) -> Option<Candidate> {
    with_column!(column, values => least(values.len(), 1, from, |n, p| values[n] == values[n - p]))
}

/// The least period with which each residue rises steadily, or stays, over four periods and the last half of the values.
pub(crate) fn trend(column: Column) -> Option<Candidate> {
    let len = column.len();
    let from = |period: usize| Some(len.checked_sub(4 * period)?.min((len - 1) / 2));
    with_column!(column, values => least(len, 2, from, |n, p| {
        let [first, second, third] = [values[n - 2 * p], values[n - p], values[n]].map(i64::from);
        third - second == second - first && second >= first
    }))
}

/// The least `period` for which `holds(n, period)`, a test of heap `n` and the `depth` before it a period apart, is true
/// wherever all those heaps are at `from(period)` or later.
///
/// Most periods fail at the first test. Those that pass many, such as the multiples of a period that nearly holds, fail
/// at the same few heaps, so the last failures are tried first. That keeps the search close to linear.
#[inline(always)]
fn least(
    len: usize,
    depth: usize,
    from: impl Fn(usize) -> Option<usize>,
    holds: impl Fn(usize, usize) -> bool,
) -> Option<Candidate> {
    const QUICK: usize = 16;
    let mut suspects: Vec<usize> = Vec::new();
    for period in 1.. {
        let tested = from(period)? + depth * period..len;
        if tested.is_empty() {
            return None;
        }
        let fails = |&n: &usize| !holds(n, period);
        if tested.clone().rev().take(QUICK).any(|n| fails(&n)) {
            continue;
        }
        let mut involving = suspects
            .iter()
            .rev()
            .flat_map(|&heap| (0..=depth).map(move |k| heap + k * period));
        if involving.any(|n| tested.contains(&n) && fails(&n)) {
            continue;
        }
        match (depth * period..len).rev().find(fails) {
            Some(n) if n >= tested.start => {
                suspects.drain(..suspects.len().saturating_sub(16));
                suspects.extend((0..=depth).map(|k| n - k * period));
            }
            last => {
                return Some((
                    last.map_or(0, |n| n + 1 - depth * period) as u64,
                    period as u64,
                ));
            }
        }
    }
    None
}
