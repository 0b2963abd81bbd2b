//! Counts the splits into two heaps that have a given value.

use std::ops::Range;

use super::carries::{Addend, count_by_carries};
use crate::base::{Pace, Result, blocks};
use crate::counting::CountEffort;
use crate::engines::heaps::seek::Sought;
use crate::pattern::{Basis, Values};
use crate::proof::{Candidate, Proof};
use crate::values::{Prefix, with_column};

/// Trying this many splits one by one takes about as long as the automaton does.
const MOST_TRIED_FOR_THE_AUTOMATON: u64 = 1 << 10;

/// How many of `firsts` are the first of two heaps that are as `sought`, which has no slack. Each
/// must leave a token for the second. With a saltus, few first heaps may lie outside `firsts`.
pub(crate) fn count_pairs(values: Values, sought: &Sought, firsts: Range<u64>) -> Result<u64> {
    if firsts.is_empty() {
        return Ok(0);
    }
    let proof = match values.basis() {
        Basis::Table(table) => return count_in_table(table, sought, firsts),
        Basis::Proof(proof) => proof,
    };
    let is_level = |&kind: &usize| proof.formulas()[kind].saltus() == Some(0);
    if firsts.end - firsts.start <= MOST_TRIED_FOR_THE_AUTOMATON {
        try_each(values, sought, firsts)
    } else if sought.kinds.iter().all(is_level) {
        count_by_period(values, proof.candidate(), sought, firsts)
    } else {
        count_rising(values, proof, sought, firsts)
    }
}

fn count_in_table(table: Prefix, sought: &Sought, firsts: Range<u64>) -> Result<u64> {
    let mut count = 0;
    for block in blocks(firsts) {
        table.budget().work(block.end - block.start)?;
        let second_range = sought.total + 1 - block.end..sought.total + 1 - block.start;
        let firsts = table.column(sought.kinds[0], block);
        let seconds = table.column(sought.kinds[1], second_range);
        count += with_column!(firsts, firsts => {
            with_column!(seconds, seconds => count_matches(firsts, seconds, sought.target))
        });
    }
    Ok(count)
}

/// At how many indices `firsts`, and `seconds` read from their end, xor to `target`.
fn count_matches(
    firsts: &[impl Copy + Into<u64>],
    seconds: &[impl Copy + Into<u64>],
    target: u64,
) -> u64 {
    let pairs = firsts.iter().zip(seconds.iter().rev());
    let matches = pairs.map(|(&a, &b)| u64::from(a.into() ^ b.into() == target));
    matches.sum()
}

fn try_each(values: Values, sought: &Sought, firsts: Range<u64>) -> Result<u64> {
    let value = |first: u64| {
        values.get(sought.kinds[0], first) ^ values.get(sought.kinds[1], sought.total - first)
    };
    let mut count = 0;
    for block in blocks(firsts) {
        values.budget().work(block.end - block.start)?;
        count += block.filter(|&first| value(first) == sought.target).count() as u64;
    }
    Ok(count)
}

/// While both heaps are past the preperiod, each period of first heaps has as many splits.
fn count_by_period(
    values: Values,
    Candidate { preperiod, period }: Candidate,
    sought: &Sought,
    firsts: Range<u64>,
) -> Result<u64> {
    let start = preperiod.clamp(firsts.start, firsts.end);
    let latest_end = (sought.total + 1).saturating_sub(preperiod);
    let periods = (latest_end.clamp(start, firsts.end) - start) / period;
    let end = start + periods * period;
    let in_one_period = try_each(values, sought, start..end.min(start + period))?;
    let before = try_each(values, sought, firsts.start..start)?;
    let after = try_each(values, sought, end..firsts.end)?;
    Ok(before + periods * in_one_period + after)
}

/// The automaton counts all the splits, and those outside `firsts` are taken away.
fn count_rising(values: Values, proof: &Proof, sought: &Sought, firsts: Range<u64>) -> Result<u64> {
    let addends = [0, 1].map(|side| Addend::single(sought.kinds[side]));
    let effort = &mut CountEffort::new(values.budget());
    let all = count_by_carries(proof, &addends, sought, effort)?;
    let all = u64::try_from(all).expect("there are fewer splits than tokens");
    let before = try_each(values, sought, 1..firsts.start)?;
    let after = try_each(values, sought, firsts.end..sought.total)?;
    Ok(all - before - after)
}
