//! The values of a heap system at any size: from a table while that is cheap, and from a proof once there is one.

use std::ops::Range;
use std::sync::Arc;

use crate::base::{Error, Options, Result};
use crate::pattern::find::{self, Candidate};
use crate::proof::{FULL_EFFORT, GuySmith, Proof, Verdict, lcm};
use crate::rules::heaps::HeapSystem;
use crate::values::Table;

/// The default limit of a table.
pub(crate) const TABLE_LIMIT: u64 = 1 << 40;

/// The default limit elsewhere is the largest power of two, up to this, whose table is estimated at no more cycles
/// than [`DEFAULT_CYCLES`].
pub(crate) const DEFAULT_LIMIT: u64 = 1 << 25;
const DEFAULT_CYCLES: f64 = 3e10;

/// Without a limit, a table that is estimated at more cycles than this, some ten days' worth, is refused.
const TABLE_CYCLES: f64 = 3e15;

/// Proofs are tried when the table reaches this heap, and each time that it doubles.
const FIRST_CHECKPOINT: u64 = 256;

use crate::proof::View;

/// The values of the heaps up to some size.
#[derive(Clone, Copy)]
pub(crate) struct Values<'a>(pub &'a Sequence);

pub(crate) enum Basis<'a> {
    Table(crate::values::Prefix<'a>),
    Proof(&'a Proof),
}

impl<'a> Values<'a> {
    pub fn system(self) -> &'a HeapSystem {
        self.0.system()
    }

    pub fn budget(self) -> &'a crate::base::Budget {
        &self.0.table.options().budget
    }

    pub fn basis(self) -> Basis<'a> {
        match self.0.proof() {
            Some(proof) => Basis::Proof(proof),
            None => Basis::Table(crate::values::Prefix(&self.0.table)),
        }
    }

    #[inline]
    pub fn get(self, kind: usize, heap: u64) -> u64 {
        self.0.value(kind, heap)
    }
}

pub(crate) struct Sequence {
    pub table: Table,
    proof: Option<Proof>,
    /// The last heap at which a proof was tried, and the next, unless the limit has been reached.
    checked: u64,
    next: Option<u64>,
    /// The last claim that the automaton was given, the effort spent, and whether it was refuted.
    attempt: Option<(Candidate, u64, bool)>,
}

impl Sequence {
    pub fn open(system: Arc<HeapSystem>, options: &Options) -> Result<Self> {
        let next = Some(FIRST_CHECKPOINT.min(options.limit.unwrap_or(u64::MAX)));
        Ok(Self {
            table: Table::open(system, options)?,
            proof: None,
            checked: 0,
            next,
            attempt: None,
        })
    }

    pub fn system(&self) -> &Arc<HeapSystem> {
        self.table.system()
    }

    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// The last heap at which a proof was tried.
    pub fn checked(&self) -> u64 {
        self.checked
    }

    /// Whether the limit stops the search for a proof there.
    pub fn at_limit(&self) -> bool {
        self.next.is_none()
    }

    /// Whether the pattern that the table shows at that heap is known to break later.
    pub fn refuted(&self) -> bool {
        self.attempt
            .is_some_and(|(claim, _, refuted)| refuted && Some(claim) == self.trend())
    }

    /// The value of a heap, for which [`Self::prepare`] has been called with that heap or a larger one.
    #[inline]
    pub fn value(&self, kind: usize, heap: u64) -> u64 {
        match &self.proof {
            Some(proof) => proof.formulas()[kind].get(heap),
            None => self.table.get(kind, heap).into(),
        }
    }

    /// The values of all heaps up to `heap`.
    pub fn up_to(&mut self, heap: u64) -> Result<Values<'_>> {
        self.prepare(heap)?;
        Ok(Values(self))
    }

    /// Makes the values of all heaps up to `heap` available.
    pub fn prepare(&mut self, heap: u64) -> Result<()> {
        // A checkpoint that would be the last step anyway is not worth a search.
        while self.proof.is_none() && heap > self.checked.max(self.next.unwrap_or(0)) {
            if self.at_limit() {
                return Err(Error::too_large(format!(
                    "size {heap} is past the limit: values were computed up to {}, and no pattern is proved by then; raise the limit with --limit",
                    self.checked
                )));
            }
            self.table.goal = heap.min(self.table.options().limit.unwrap_or(0)) + 1;
            self.checkpoint(Some(heap))?;
        }
        if self.proof.is_none() {
            self.table.ensure(heap + 1)
        } else {
            Ok(())
        }
    }

    /// Looks for a proof until there is one, or the limit or heap `most` is reached.
    pub fn search(&mut self, most: u64) -> Result<()> {
        self.table.goal = self.table.options().limit.map_or(0, |limit| limit + 1);
        while self.proof.is_none() && self.next.is_some_and(|next| next <= most) {
            self.checkpoint(None)?;
        }
        if self.proof.is_none() && self.at_limit() {
            self.table.ensure(self.checked + 1)?;
            self.try_proof(None)?;
        }
        Ok(())
    }

    /// Gets ready for one pass over the heaps up to `last`, and refuses at once a pass that cannot fit.
    pub fn begin_pass(&mut self, last: u64) -> Result<()> {
        let limit = self.table.options().limit.unwrap_or(TABLE_LIMIT);
        if last > limit {
            return Err(Error::too_large(format!(
                "a table to {last} is past the limit of {limit}; raise it with --limit"
            )));
        }
        self.table.goal = last + 1;
        let mut judged = false;
        while let Some(next) = self
            .next
            .filter(|&next| self.proof.is_none() && next <= (last / 16).min(1 << 22))
        {
            if !judged
                && self.checked > 0
                && (next > 1 << 16
                    || self.table.cost(self.checked + 1, next) > DEFAULT_CYCLES / 30.0)
            {
                self.judge(last)?;
                judged = true;
            }
            self.checkpoint(Some(last))?;
        }
        let mut formulas = self.proof.iter().flat_map(Proof::formulas);
        if formulas.any(|formula| {
            (last.saturating_sub(formula.period())..=last)
                .any(|heap| formula.get(heap) > u32::MAX.into())
        }) {
            return Err(Error::too_large(format!(
                "a table holds 32-bit values, and a table to {last} has larger ones; `solve` gives any one"
            )));
        }
        Ok(())
    }

    /// Refuses a pass that would take too long or, being held whole unless rare values die out, too much memory.
    fn judge(&mut self, last: u64) -> Result<()> {
        let len = self.checked + 1;
        self.table.ensure(len)?;
        let late = self
            .table
            .rare_within(len)
            .zip(self.table.rare_within(len / 2))
            .map(|(all, early)| all.0.saturating_sub(early.0));
        if late.is_none_or(|late| late >= len / 100) {
            self.table.afford_whole(last + 1)?;
        }
        if self.table.options().limit.is_none() && self.table.cost(len, last) > TABLE_CYCLES {
            return Err(Error::too_large(format!(
                "a table to {last} would take weeks or more; to run it anyway, raise the limit with --limit {last}"
            )));
        }
        Ok(())
    }

    /// Sets each of `columns` to a view's values at `sizes`. Calls must ascend, after [`Self::begin_pass`].
    pub fn fill(
        &mut self,
        views: &[View],
        sizes: Range<u64>,
        columns: &mut [Vec<u32>],
    ) -> Result<()> {
        if self.proof.is_none() {
            let shift = views.iter().map(|view| view.shift).max().unwrap_or(0);
            self.table
                .cover(sizes.start.saturating_sub(shift)..sizes.end)?;
        }
        for (view, column) in views.iter().zip(columns) {
            let split = (view.opening.len() as u64).clamp(sizes.start, sizes.end);
            column.clear();
            column.extend((sizes.start..split).map(|size| view.opening[size as usize]));
            let heaps = split.saturating_sub(view.shift)..sizes.end.saturating_sub(view.shift);
            let Some(formula) = self
                .proof
                .as_ref()
                .map(|proof| &proof.formulas()[view.kind])
            else {
                self.table.column(view.kind, heaps).append_to(column);
                continue;
            };
            // After one period by the formula, the rest follows from the column itself.
            let (period, saltus) = (
                formula.period() as usize,
                formula.saltus().unwrap_or(u64::MAX),
            );
            let direct = if saltus == u64::MAX {
                heaps.end
            } else {
                heaps.start.max(formula.preperiod()) + period as u64
            };
            for heap in heaps.clone() {
                let value = if heap < direct {
                    formula.get(heap)
                } else {
                    u64::from(column[column.len() - period]) + saltus
                };
                column.push(value as u32);
            }
        }
        Ok(())
    }

    /// Computes up to the next checkpoint, and tries a proof. `wanted` is the heap whose value the proof would spare.
    fn checkpoint(&mut self, wanted: Option<u64>) -> Result<()> {
        let Some(heap) = self.next else { return Ok(()) };
        self.table.ensure(heap + 1)?;
        self.checked = heap;
        let limit = self.table.options().limit;
        self.next = match limit {
            Some(limit) => (heap < limit).then(|| limit.min(2 * heap)),
            None => Some(2 * heap).filter(|&next| {
                next <= DEFAULT_LIMIT && self.table.cost(heap + 1, next) <= DEFAULT_CYCLES
            }),
        };
        self.try_proof(wanted)
    }

    fn try_proof(&mut self, wanted: Option<u64>) -> Result<()> {
        let (len, theorem) = (self.checked + 1, GuySmith::of(self.system()));
        // The latest preperiod for which the theorem's bound is within the table.
        let from = |theorem: GuySmith, period: usize| {
            Some(
                (len.checked_sub(theorem.take + theorem.parts * period as u64)? / theorem.parts)
                    as usize,
            )
        };
        let plain = theorem.and_then(|theorem| {
            self.common(|kind| find::repeat(self.table.column(kind, 0..len), |p| from(theorem, p)))
        });
        if let Some((preperiod, period)) = plain
            && let Verdict::Proved(proof) =
                Proof::establish(&self.table, len, preperiod, period, 0)?
        {
            self.proof = Some(proof);
            return Ok(());
        }
        // The automaton could not start on a table this long. Where the theorem applies, more heaps are the cheaper way.
        let splits = theorem.is_some_and(|theorem| theorem.parts > 1);
        let Some(claim) = (!splits || len < 1 << 16 || self.at_limit())
            .then(|| self.trend())
            .flatten()
        else {
            return Ok(());
        };
        // A step of the automaton takes some 30 cycles. It gets no more time than it could save.
        let saved = wanted
            .filter(|_| !self.at_limit())
            .map(|wanted| self.table.cost(len, wanted) / 100.0);
        let effort = saved.map_or(FULL_EFFORT, |saved| FULL_EFFORT.min(saved as u64));
        let level = |kind| {
            (len - claim.1.min(len / 2)..len).all(|heap| {
                self.table.get(kind, heap) == self.table.get(kind, heap.saturating_sub(claim.1))
            })
        };
        let waits =
            theorem.is_some() && !self.at_limit() && (0..self.system().kinds.len()).all(level);
        if waits
            || self.attempt.is_some_and(|(tried, spent, refuted)| {
                tried == claim && (refuted || spent >= effort)
            })
        {
            return Ok(());
        }
        let verdict = Proof::establish(&self.table, len, claim.0, claim.1, effort)?;
        self.attempt = Some((claim, effort, matches!(verdict, Verdict::Refuted(_))));
        if let Verdict::Proved(proof) = verdict {
            self.proof = Some(proof);
        }
        Ok(())
    }

    fn trend(&self) -> Option<Candidate> {
        self.common(|kind| find::trend(self.table.column(kind, 0..self.checked + 1)))
    }

    /// A candidate that serves every kind, if each has one.
    fn common(&self, find: impl Fn(usize) -> Option<Candidate>) -> Option<Candidate> {
        (0..self.system().kinds.len()).try_fold((0, 1), |all, kind| {
            find(kind).map(|own| (all.0.max(own.0), lcm(all.1, own.1)))
        })
    }
}
