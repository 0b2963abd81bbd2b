//! The gaps in a table: the sizes that can be won at once, and so have no value.

use crate::base::{Error, NO_VALUE, Result};

/// A table for a pattern is at least this many times as long as its start that has gaps. Gaps that
/// recur, even at each power of 2, then show as late ones.
const TABLE_PER_GAP: usize = 4;

/// What a pass over a table does at a gap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AtGap {
    Fail,
    Skip,
}

/// Fails if there is a gap in `values`, which start at size `first`.
fn refuse_gaps(first: u64, values: &[u32]) -> Result<()> {
    let is_gap = |&value: &u32| value == NO_VALUE;
    let (Some(first_gap), Some(last_gap)) = (
        values.iter().position(is_gap),
        values.iter().rposition(is_gap),
    ) else {
        return Ok(());
    };
    let error = Error::input(format!(
        "the position for n = {} can be won at once, so it has no value",
        first + first_gap as u64
    ));
    // Gaps that go on into the later half are not just a few at the start.
    if 2 * last_gap >= values.len() {
        return Err(error);
    }
    let start = first + last_gap as u64 + 1;
    Err(error.with_later_start(start))
}

/// Fails if the gaps in a whole table of `values` are more than a few at its start. A pattern can
/// name those as exceptions.
pub(super) fn refuse_late_gaps(values: &[u32]) -> Result<()> {
    let last_gap = values.iter().rposition(|&value| value == NO_VALUE);
    match last_gap.filter(|&gap| gap >= values.len() / TABLE_PER_GAP) {
        None => Ok(()),
        Some(gap) => Err(Error::input(format!(
            "positions as late as n = {gap}, in a table to {}, can be won at once and so have no \
             value; a pattern allows that only in the first quarter of its table",
            values.len() - 1
        ))),
    }
}

/// Gives `sink` each run of `values` between gaps, with its first size, unless it is to fail at a
/// gap. If they end in one, the last run is empty.
pub(super) fn pass_between_gaps<E: From<Error>>(
    first: u64,
    values: &[u32],
    at_gap: AtGap,
    sink: &mut impl FnMut(u64, &[Vec<u32>]) -> Result<(), E>,
) -> Result<(), E> {
    // This test is vector code, unlike the searches below.
    if !values.contains(&NO_VALUE) {
        return sink(first, &[values.to_vec()]);
    }
    if at_gap == AtGap::Fail {
        refuse_gaps(first, values)?;
    }
    let end = first + values.len() as u64;
    let mut start = first;
    for run in values.split(|&value| value == NO_VALUE) {
        if !run.is_empty() || start == end {
            sink(start, &[run.to_vec()])?;
        }
        start += run.len() as u64 + 1;
    }
    Ok(())
}
