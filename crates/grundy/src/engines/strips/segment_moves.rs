//! Finds where a move in a regular segment leaves a given value.
//!
//! A segment may have 10^18 cells, so its places cannot all be tried. Those near an end are, since
//! they leave a short segment that is no heap. Everywhere else a move splits a heap in two, and a
//! [`Seeker`] finds the splits that have the value.
//!
//! A place is given as the first cell of the segment that the move changes, counted from 0.

use std::ops::Range;

use super::pieces::{Side, Sides};
use super::segments::{Remnant, SegmentMove, SegmentSystem, Site, generic_len};
use crate::base::Result;
use crate::engines::heaps::{Seeker, Sought, count_pairs};
use crate::pattern::Values;
use crate::rules::strips::StripRules;

/// The options of one regular segment of a board.
pub(super) struct SegmentOptions<'a> {
    pub rules: &'a StripRules,
    pub system: &'a SegmentSystem,
    /// These reach as far as the segment's own heap.
    pub heap_values: Values<'a>,
    pub len: u64,
    /// The cells from the segment's first to the board's last. On a ring it may have more.
    pub cells_to_board_end: u64,
    /// Only this many moves are listed in the end, those with the lowest cells on the board.
    pub wanted: usize,
}

/// A move in the middle of a segment, and the value that its two remnants must have together.
struct MiddleMove {
    remnants: Sides<Remnant>,
    /// The cells on its two sides together.
    unchanged: u64,
    /// The cells of the move's pattern before the first that it changes.
    lead: u64,
    target: u64,
}

/// The splits of a heap that a move in the middle of a segment makes.
struct Splits {
    kinds: [usize; 2],
    total: u64,
    target: u64,
    /// By how much a place is past the size of the heap on its left.
    left_excess: u64,
}

impl Splits {
    fn sought(&self) -> Sought<'_> {
        Sought {
            kinds: &self.kinds,
            total: self.total,
            slack: None,
            target: self.target,
        }
    }

    /// The heaps on the left of `places`.
    fn left_heaps(&self, places: Range<u64>) -> Range<u64> {
        places.start - self.left_excess..places.end - self.left_excess
    }
}

impl SegmentOptions<'_> {
    /// Gives `visit` the places at which `segment_move` leaves the value `target`, in no order. It
    /// may leave out any that cannot be among those wanted.
    pub fn each_with_value(
        &self,
        segment_move: &SegmentMove,
        target: u64,
        mut visit: impl FnMut(u64) -> Result<()>,
    ) -> Result<()> {
        match self.each_near_an_end(segment_move, target, &mut visit)? {
            Some((middle, places)) => self.seek(&middle, places, visit),
            None => Ok(()),
        }
    }

    /// At how many places `segment_move` leaves the value `target`.
    pub fn count_with_value(&self, segment_move: &SegmentMove, target: u64) -> Result<u64> {
        let mut count = 0;
        let untried = self.each_near_an_end(segment_move, target, |_| {
            count += 1;
            Ok(())
        })?;
        if let Some((middle, places)) = untried {
            let splits = self.splits(&middle);
            count += count_pairs(
                self.heap_values,
                &splits.sought(),
                splits.left_heaps(places),
            )?;
        }
        Ok(count)
    }

    /// The first place at which `segment_move` can be made.
    pub fn first_place(&self, segment_move: &SegmentMove) -> u64 {
        match segment_move.site {
            Site::NearEnd { side, gap, .. } => match side {
                Side::Left => gap as u64,
                Side::Right => self.len - (segment_move.width + gap) as u64,
            },
            Site::Middle(_) => self.rules.long_run() as u64,
        }
    }

    /// Visits the places with the value `target` that leave a short segment. If the move has other
    /// places, where it leaves two heaps, it returns those untried.
    fn each_near_an_end(
        &self,
        segment_move: &SegmentMove,
        target: u64,
        mut visit: impl FnMut(u64) -> Result<()>,
    ) -> Result<Option<(MiddleMove, Range<u64>)>> {
        let target = target ^ u64::from(segment_move.short);
        let unchanged = self.len - segment_move.width as u64;
        match segment_move.site {
            Site::NearEnd { gap, remnant, .. } => {
                if self.value(remnant, unchanged - gap as u64) == target {
                    visit(self.first_place(segment_move))?;
                }
                Ok(None)
            }
            Site::Middle(remnants) => {
                let middle = MiddleMove {
                    remnants,
                    unchanged,
                    lead: self.rules.rewrites[segment_move.rewrite].changed.start as u64,
                    target,
                };
                let generic = self.each_with_short_remnant(&middle, visit)?;
                Ok((!generic.is_empty()).then_some((middle, generic)))
            }
        }
    }

    /// The value of what a run of `run_len` cells becomes.
    fn value(&self, remnant: Remnant, run_len: u64) -> u64 {
        let len = run_len - remnant.loss as u64;
        self.system.value(self.heap_values, remnant.kind, len)
    }

    /// Returns the other places, at which both remnants are generic and so are heaps.
    fn each_with_short_remnant(
        &self,
        middle: &MiddleMove,
        mut visit: impl FnMut(u64) -> Result<()>,
    ) -> Result<Range<u64>> {
        let Sides { left, right } = middle.remnants;
        let long_run = self.rules.long_run() as u64;
        let places = long_run..middle.unchanged - long_run + 1;

        let shortest_run = |remnant: Remnant| (generic_len(self.rules) + remnant.loss) as u64;
        let start = shortest_run(left).min(places.end);
        let end = (middle.unchanged + 1).saturating_sub(shortest_run(right));
        let generic = start..end.max(start);

        for place in (places.start..generic.start).chain(generic.end..places.end) {
            let value = self.value(left, place) ^ self.value(right, middle.unchanged - place);
            if value == middle.target {
                visit(place)?;
            }
        }
        Ok(generic)
    }

    /// The move must have a place that leaves two generic remnants.
    fn splits(&self, middle: &MiddleMove) -> Splits {
        let Sides { left, right } = middle.remnants;
        // By how much the run on each side is longer than its heap.
        let left_excess = left.loss as u64 + self.system.offset;
        let right_excess = right.loss as u64 + self.system.offset;
        let heap_kinds = &self.system.heap_kinds;
        Splits {
            kinds: [heap_kinds[left.kind], heap_kinds[right.kind]],
            total: middle.unchanged - left_excess - right_excess,
            target: middle.target,
            left_excess,
        }
    }

    /// Visits the first of `places` that leave the target. Each must leave two generic remnants.
    fn seek(
        &self,
        middle: &MiddleMove,
        places: Range<u64>,
        mut visit: impl FnMut(u64) -> Result<()>,
    ) -> Result<()> {
        let splits = self.splits(middle);
        let seeker = Seeker::new(self.heap_values, &splits.sought())?;

        // On a ring, the board's cells start again from 1 part of the way along. The first moves
        // may then be on either side of that place.
        let restart = (self.cells_to_board_end + middle.lead).clamp(places.start, places.end);
        for range in [places.start..restart, restart..places.end] {
            for heap in seeker.all(splits.left_heaps(range)).take(self.wanted) {
                visit(heap? + splits.left_excess)?;
            }
        }
        Ok(())
    }
}
