//! Looks for a plain period in bounded memory.
//!
//! This is Brent's method with several marks: the hash of a moving window is compared with its hashes at earlier heaps,
//! each an eighth further on than the last. So a period shows within about 9/8 of the preperiod, plus one period.

use crate::base::{ErrorKind, Result};
use crate::proof::Proved;
use crate::values::{Table, Tally};

/// The heaps that are hashed, at first. A false match makes the window longer.
const WINDOW: usize = 1 << 20;

const STRETCH: u64 = 1 << 20;

/// Searches heaps 0 to `limit` of a system with one kind. Returns the tally of those that it has seen, and any proof.
pub(crate) fn search(table: &mut Table, limit: u64) -> Result<(Tally, Option<Proved>)> {
    let (mut tally, mut watch, mut values) = (Tally::default(), Watch::new(WINDOW, 0), Vec::new());
    for start in (0..=limit).step_by(STRETCH as usize) {
        let end = (start + STRETCH).min(limit + 1);
        table.goal = limit + 1;
        table.cover(start..end)?;
        values.clear();
        table.column(0, start..end).append_to(&mut values);
        tally.add(&values);
        let Some(Repeat { period, starts }) = watch.feed(&values) else {
            continue;
        };
        let preperiod = match preperiod_within(table, period, starts.clone())? {
            None if starts.start > 0 => preperiod_within(table, period, 0..starts.start)?,
            found => found,
        };
        match Proved::long(
            Table::new(table.system().clone(), table.options()),
            preperiod.unwrap_or(0),
            period,
            limit,
        ) {
            Ok(proved) => return Ok((tally, Some(proved))),
            Err(error) if matches!(error.kind(), ErrorKind::Check | ErrorKind::Limit) => {
                watch = Watch::new((4 * watch.window.len()).min(1 << 26), end);
            }
            Err(error) => return Err(error),
        }
    }
    Ok((tally, None))
}

/// One past the last of `heaps` whose value differs from that a period later.
fn preperiod_within(
    table: &mut Table,
    period: u64,
    heaps: std::ops::Range<u64>,
) -> Result<Option<u64>> {
    table.goal = heaps.start;
    table.cover(heaps.start..heaps.start)?;
    let mut last = None;
    table.compare(&mut table.fork(), period, heaps, |_, _, found| {
        last = found.or(last);
        true
    })?;
    Ok(last.map(|heap| heap + 1))
}

/// A window has come again after `period` heaps. The repeating part should start within `starts`, or at its end.
struct Repeat {
    period: u64,
    starts: std::ops::Range<u64>,
}

struct Watch {
    /// The last values, by heap modulo its length, a power of two.
    window: Vec<u32>,
    hash: u64,
    /// What a value has been multiplied by when it leaves the window.
    leaving: u64,
    heaps: u64,
    /// The earlier windows: where each ended, and its hash.
    marks: Vec<(u64, u64)>,
    next_mark: u64,
    /// Whether any mark's hash has these top bits.
    filter: Vec<bool>,
}

impl Watch {
    const BASE: u64 = 0x9E37_79B9_7F4A_7C15;
    const FILTER_BITS: u32 = 15;

    fn new(window: usize, heaps: u64) -> Self {
        let (leaving, filter) = (
            Self::BASE.wrapping_pow(window as u32),
            vec![false; 1 << Self::FILTER_BITS],
        );
        Self {
            window: vec![0; window],
            hash: 0,
            leaving,
            heaps,
            marks: Vec::new(),
            next_mark: heaps + window as u64,
            filter,
        }
    }

    /// Takes the next stretch of values. Marks are made at the ends of stretches.
    fn feed(&mut self, values: &[u32]) -> Option<Repeat> {
        let (len, top) = (self.window.len(), |hash: u64| {
            (hash >> (64 - Self::FILTER_BITS)) as usize
        });
        let mut hash = self.hash;
        for (end, &value) in (self.heaps + 1..).zip(values) {
            let left = std::mem::replace(&mut self.window[end as usize & (len - 1)], value);
            hash = hash
                .wrapping_add(u64::from(value).wrapping_sub(self.leaving.wrapping_mul(left.into())))
                .wrapping_mul(Self::BASE);
            if self.filter[top(hash)]
                && let Some(index) = self.marks.iter().position(|mark| mark.1 == hash)
            {
                let start = |index: usize| self.marks[index].0 - len as u64;
                return Some(Repeat {
                    period: end - self.marks[index].0,
                    starts: index.checked_sub(1).map_or(0, start)..start(index),
                });
            }
        }
        (self.hash, self.heaps) = (hash, self.heaps + values.len() as u64);
        if self.heaps >= self.next_mark {
            self.marks.push((self.heaps, hash));
            self.filter[top(hash)] = true;
            self.next_mark = self.heaps + self.heaps / 8;
        }
        None
    }
}
