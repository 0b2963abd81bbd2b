//! Seeks among values that repeat with no saltus.
//!
//! A period can then be moved from one large heap to another without changing a value. So if a
//! first heap works, so does the one a period before it, as long as some other heap is past its
//! preperiod and can take the tokens. Only two spans of first heaps have to be tried: one whole
//! period, and those so large that all the other heaps may be within their preperiods.

use std::ops::Range;

use super::sought::Sought;
use crate::proof::{Formula, Proof};

pub(super) struct PeriodSeeker<'a> {
    /// One for each heap, of which there are at least two. They share a preperiod and a period.
    formulas: Vec<&'a Formula>,
    total: u64,
    target: u64,
}

impl<'a> PeriodSeeker<'a> {
    /// Only the automaton proves a game with a repeating digit, so there is no slack here.
    pub fn new(proof: &'a Proof, sought: &Sought) -> Self {
        Self {
            formulas: sought.formulas(proof),
            total: sought.total,
            target: sought.target,
        }
    }

    /// The least first heap within `range` that works.
    pub fn least(&self, range: Range<u64>) -> Option<u64> {
        least_first_heap(&self.formulas, self.total, self.target, range)
    }
}

fn least_first_heap(
    formulas: &[&Formula],
    total: u64,
    target: u64,
    range: Range<u64>,
) -> Option<u64> {
    let (first, others) = formulas.split_first()?;
    // Heaps are never empty, so the repetition is of no use before heap 1.
    let preperiod = first.preperiod().max(1);
    let early_end = (range.start.max(preperiod) + first.period()).min(range.end);
    let others_within_preperiods = others.len() as u64 * preperiod;
    let late_start = total.saturating_sub(others_within_preperiods);

    let early = range.start..early_end;
    let late = late_start.max(early_end)..range.end;
    let works = |&heap: &u64| can_make(others, total - heap, target ^ first.get(heap));
    early.chain(late).find(works)
}

/// Whether heaps with these formulas can add up to `total`, with values that xor to `target`.
fn can_make(formulas: &[&Formula], total: u64, target: u64) -> bool {
    if let [only] = formulas {
        return only.get(total) == target;
    }
    // The first must leave a token for each of the others.
    let end = (total + 2).saturating_sub(formulas.len() as u64);
    least_first_heap(formulas, total, target, 1..end).is_some()
}
