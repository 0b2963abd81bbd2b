//! Looks for a plain period in bounded memory, in a system with one kind of heap.
//!
//! One pass watches for a window of values that has come before. That gives a period, and a range
//! in which the preperiod lies. A second pass over that range pins the preperiod down, and then the
//! checker starts from scratch.

use std::ops::Range;

use super::rolling::{Repeat, RepeatWatch};
use super::status::{Pattern, Status};
use crate::base::{ErrorKind, Result, ToUsize};
use crate::proof::{Candidate, Proved, establish_long};
use crate::values::{Comparison, Table, Tally};

/// The values that are hashed together, at first. Sequences do repeat for long spells by chance, so
/// a short window would often send the checker on a fool's errand.
const FIRST_WINDOW: usize = 1 << 20;

/// After such a false match, the window grows by this factor.
const WINDOW_GROWTH: usize = 4;

/// It grows no further than this, which is 256 MiB of values.
const LONGEST_WINDOW: usize = 1 << 26;

/// The heaps read at a time: half the least window of a table, so they never hold up its dropping.
const CHUNK: u64 = 1 << 20;

/// Searches heaps 0 to `limit`. The pattern covers those that were seen before a proof was found.
pub(super) fn search(table: &mut Table, limit: u64) -> Result<Pattern> {
    let len = limit.saturating_add(1);
    let mut tally = Tally::default();
    let mut window = FIRST_WINDOW;
    let mut watch = RepeatWatch::new(window, 0);
    let mut values = Vec::new();
    for start in (0..len).step_by(CHUNK.to_usize()) {
        let end = len.min(start + CHUNK);
        table.pass(len).read(start..end, &mut values)?;
        tally.add(&values);
        let Some(repeat) = watch.feed(&values) else {
            continue;
        };
        if let Some(proved) = prove(table, &repeat, limit)? {
            return Ok(Pattern::new(Status::Proved(proved), tally));
        }
        window = (WINDOW_GROWTH * window).min(LONGEST_WINDOW);
        watch = RepeatWatch::new(window, end);
    }
    Ok(Pattern::new(Status::None, tally))
}

/// `None` if the repeat was chance, or cannot be established within the limits.
fn prove(table: &mut Table, repeat: &Repeat, limit: u64) -> Result<Option<Proved>> {
    let Repeat { period, ref starts } = *repeat;
    let mut last_exception = last_difference(table, period, starts.clone())?;
    if last_exception.is_none() && starts.start > 0 {
        last_exception = last_difference(table, period, 0..starts.start)?;
    }
    let candidate = Candidate {
        preperiod: last_exception.map_or(0, |heap| heap + 1),
        period,
    };
    let from_scratch = Table::new(table.system().clone(), table.options());
    match establish_long(from_scratch, candidate, limit) {
        Ok(proved) => Ok(Some(proved)),
        Err(error) if matches!(error.kind(), ErrorKind::Check | ErrorKind::Limit) => Ok(None),
        Err(error) => Err(error),
    }
}

/// The last of `heaps` whose value differs from that a period later.
fn last_difference(table: &mut Table, period: u64, heaps: Range<u64>) -> Result<Option<u64>> {
    table.pass(heaps.start).cover(heaps.start..heaps.start)?;
    let mut comparison = Comparison::new(table, period, heaps);
    while comparison.advance()? {}
    Ok(comparison.last_difference())
}
