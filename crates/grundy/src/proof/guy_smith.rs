//! The Guy-Smith periodicity theorem, for any number of kinds and of heaps left.
//!
//! If the values repeat exactly for long enough, they repeat for ever: a heap past that point has
//! the same options as the heap a period smaller, since every move leaves some heap large enough to
//! gain or lose a period. `docs/patterns.md` has the proof.

use super::candidate::Candidate;
use crate::rules::heaps::{HeapSystem, Leaves, SizeRule};

/// What the theorem needs to know of a system.
#[derive(Clone, Copy)]
pub(crate) struct GuySmith {
    /// The most heaps that a move leaves, at least 1.
    most_heaps: u64,
    /// The most tokens that a move takes.
    max_take: u64,
    /// Whether some split must leave unequal heaps.
    has_unequal_split: bool,
    /// The first heap from which every kind follows its moves.
    opening: u64,
}

impl GuySmith {
    /// `None` if the theorem does not cover `system`.
    pub fn of(system: &HeapSystem) -> Option<Self> {
        let mut theorem = Self {
            most_heaps: 1,
            max_take: system.max_take()?,
            has_unequal_split: false,
            opening: system.opening(),
        };
        for heap_move in system.moves() {
            let heaps_left = match heap_move.leaves {
                Leaves::Nothing | Leaves::One(_) => 1,
                Leaves::Two { unequal, .. } => {
                    theorem.has_unequal_split |= unequal;
                    2
                }
                Leaves::Many(shape) => match shape.sizes {
                    SizeRule::Any if !shape.or_more => shape.count as u64,
                    SizeRule::Any
                    | SizeRule::Distinct
                    | SizeRule::NotAllEqual
                    | SizeRule::Equal => {
                        return None;
                    }
                },
            };
            theorem.most_heaps = theorem.most_heaps.max(heaps_left);
        }
        Some(theorem)
    }

    /// Whether some move leaves two heaps or more.
    pub fn has_splits(self) -> bool {
        self.most_heaps > 1
    }

    /// If G(n + period) = G(n), in every kind, for each n from the preperiod up to but excluding
    /// this, then for ever.
    pub(super) fn bound(self, candidate: Candidate) -> u64 {
        // The heaps that a move leaves are non-empty, so the argument needs heap 1 at least.
        let start = candidate.preperiod.max(1);
        let mut periods = self.most_heaps - 1;
        if self.has_unequal_split {
            periods += 1;
        }
        let bound = start
            .saturating_mul(self.most_heaps)
            .saturating_add(candidate.period.saturating_mul(periods))
            .saturating_add(self.max_take);
        bound.max(self.opening)
    }

    /// How long a table must be to show that.
    pub(super) fn heaps_needed(self, candidate: Candidate) -> u64 {
        self.bound(candidate).saturating_add(candidate.period)
    }

    /// With a later preperiod than this, a table of `len` heaps is too short for `period`. `None`
    /// if it is too short with any.
    pub fn latest_preperiod(self, len: u64, period: u64) -> Option<u64> {
        let room = len.checked_sub(self.max_take + self.most_heaps * period)?;
        Some(room / self.most_heaps)
    }
}
