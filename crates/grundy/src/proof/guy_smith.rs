//! The Guy-Smith periodicity theorem, for any number of kinds and of heaps left. `docs/patterns.md` has the proof.

use crate::base::{Error, ErrorKind, Result};
use crate::rules::heaps::{HeapSystem, Leaves, SizeRule};
use crate::values::Table;

/// What the theorem needs to know of a system.
#[derive(Clone, Copy)]
pub(crate) struct GuySmith {
    /// The most heaps that a move leaves, at least 1.
    pub parts: u64,
    /// The most tokens that a move takes.
    pub take: u64,
    unequal: bool,
    opening: u64,
}

impl GuySmith {
    /// `None` if the theorem does not cover `system`.
    pub fn of(system: &HeapSystem) -> Option<Self> {
        let mut theorem = Self {
            parts: 1,
            take: system.max_take()?,
            unequal: false,
            opening: system.opening(),
        };
        for m in system.moves() {
            match m.leaves {
                Leaves::Many(shape) if shape.or_more || shape.sizes != SizeRule::Any => {
                    return None;
                }
                Leaves::Two { unequal: true, .. } => theorem.unequal = true,
                _ => {}
            }
            theorem.parts = theorem.parts.max(m.leaves.shape().count as u64);
        }
        Some(theorem)
    }

    /// If G(n + period) = G(n), in every kind, for each n from `preperiod` up to but excluding this, then for ever.
    pub fn bound(self, preperiod: u64, period: u64) -> u64 {
        // Parts are non-empty heaps, so the argument needs heap 1 at least.
        let start = preperiod.max(1).saturating_mul(self.parts);
        let periods = period.saturating_mul(self.parts - 1 + u64::from(self.unequal));
        start
            .saturating_add(periods)
            .saturating_add(self.take)
            .max(self.opening)
    }
}

/// Establishes, in bounded memory, that a system of one kind has exactly this least preperiod and period, computing no
/// heap past `limit`. `table` must be empty, and have no store.
///
/// Two runs of the kernel, a period apart, are compared up to the theorem's bound, or until they agree on a whole window
/// of which every later value has been a function.
pub(crate) fn establish_long(
    mut table: Table,
    preperiod: u64,
    period: u64,
    limit: u64,
) -> Result<()> {
    let fail = |message: String| Err(Error::new(ErrorKind::Check, message));
    let Some(theorem) = GuySmith::of(table.system()) else {
        return fail("no theorem covers these rules".into());
    };
    let end = theorem
        .bound(preperiod, period)
        .min((limit + 1).saturating_sub(period));
    if end <= preperiod {
        return Err(too_far(limit));
    }
    let before = preperiod.saturating_sub(1);
    table.goal = preperiod;
    table.cover(before..preperiod)?;
    for shorter in super::formula::prime_factors(period)
        .into_iter()
        .map(|prime| period / prime)
    {
        let mut differs = false;
        let heaps = preperiod..(preperiod + period).min(limit + 1 - shorter);
        table
            .fork()
            .compare(&mut table.fork(), shorter, heaps, |_, _, found| {
                differs = found.is_some();
                !differs
            })?;
        if !differs {
            return fail(format!(
                "the period is not the least: the values also repeat after {shorter} heaps"
            ));
        }
    }
    let (mut ahead, mut last_difference, mut proved) = (table.fork(), None, false);
    table.compare(&mut ahead, period, before..end, |ahead, reached, found| {
        last_difference = found.or(last_difference);
        let windowed = ahead
            .recurrence()
            .is_some_and(|(first, span)| reached >= first.max(preperiod + span));
        proved = windowed || reached >= theorem.bound(preperiod, period);
        !proved && last_difference == preperiod.checked_sub(1)
    })?;
    match last_difference {
        Some(heap) if heap >= preperiod => fail(format!(
            "heaps {heap} and {} have different values",
            heap + period
        )),
        None if preperiod > 0 => fail(format!(
            "the preperiod is not the least: heap {before} already repeats"
        )),
        _ if proved => Ok(()),
        _ => Err(too_far(limit)),
    }
}

pub(crate) fn too_far(limit: u64) -> Error {
    Error::too_large(format!(
        "the proof needs values past heap {limit}; raise the limit with --limit"
    ))
}
