//! Reads the values of all sizes in order, a chunk at a time, as tables and plots do.

use std::ops::Range;

use super::checkpoints::{DEFAULT_CYCLES, DEFAULT_LAST_HEAP};
use super::proposer::Stakes;
use super::sequence::Sequence;
use crate::base::{Error, Limit, MAX_SIZE, Result, ToUsize};
use crate::proof::{Formula, Proof, View, can_be_proved};
use crate::values::Pass;

/// The sizes in one chunk. Its values should stay in the second-level cache.
pub(crate) const CHUNK: u64 = 1 << 15;

/// Before a pass, a proof is sought in the first heap of every this many. A proof then saves most
/// of the work, and a search that fails costs little beside it.
const HEAPS_PER_HEAP_SEARCHED: u64 = 16;

/// It is sought no further than this, since a table is held whole for it.
const LAST_HEAP_SEARCHED: u64 = 1 << 22;

/// A pass is judged once the table is this long, which is enough to show whether rare values are
/// dying out.
const HEAPS_TO_JUDGE_BY: u64 = 1 << 16;

/// A slow game's pass is judged sooner: before a checkpoint that would take a third of a second.
const CYCLES_BEFORE_JUDGING: f64 = DEFAULT_CYCLES / 30.0;

/// Rare values are taken to be dying out if the later half of the table adds fewer than one for
/// this many heaps.
const HEAPS_PER_LATE_RARE_VALUE: u64 = 100;

/// Without a limit, a pass that is estimated at more cycles than this, some ten days' worth, is
/// refused.
const MOST_PASS_CYCLES: f64 = 3e15;

/// A pass over more heaps than this takes hours, so a proof that would spare it is sought as far as
/// for a single heap.
const LONGEST_PASS_WITHOUT_SEARCH: u64 = 1 << 36;

/// The sizes 0 to `last`, in chunks.
pub(crate) fn chunks_up_to(last: u64) -> impl Iterator<Item = Range<u64>> {
    chunks_of(0, last)
}

/// The sizes `first` to `last`, in chunks.
pub(crate) fn chunks_of(first: u64, last: u64) -> impl Iterator<Item = Range<u64>> {
    let starts = (first..=last).step_by(CHUNK.to_usize());
    starts.map(move |start| start..(start + CHUNK).min(last + 1))
}

/// One pass over a sequence.
pub(crate) enum ChunkReader<'a> {
    Proved(&'a Proof),
    Tabled(Pass<'a>),
}

impl Sequence {
    /// Starts a pass over the heaps up to `last`, and refuses at once one that cannot fit.
    pub fn read_to(&mut self, last: u64) -> Result<ChunkReader<'_>> {
        self.table.options().allow_table(last)?;
        let last_searched = (last / HEAPS_PER_HEAP_SEARCHED).min(LAST_HEAP_SEARCHED);
        let mut is_judged = false;
        while let Some(checkpoint) = self.next_checkpoint(last_searched) {
            if !is_judged && self.is_time_to_judge(checkpoint)? {
                self.judge_pass(last)?;
                is_judged = true;
            }
            self.go_to(checkpoint, last, Stakes::TableTo(last))?;
        }
        self.narrow_reader(last)
    }

    /// The same for a pass that need not read the heaps before `first`. If those are many, a proof
    /// is sought as far as for a single heap, since it would save them all.
    pub fn read_range(&mut self, first: u64, last: u64) -> Result<ChunkReader<'_>> {
        let limit = self.table.options().table_limit();
        let is_near = first <= DEFAULT_LAST_HEAP && last <= limit;
        let is_too_long = last - first > limit || last > MAX_SIZE;
        if is_near || is_too_long {
            return self.read_to(last);
        }
        self.seek_proof(DEFAULT_LAST_HEAP)?;
        if self.proof.is_none() {
            return self.read_to(last);
        }
        self.narrow_reader(last)
    }

    /// A proof, if one is found with the effort that a pass up to `last` is worth. Like such a
    /// pass, it may fail at once.
    pub fn proof_to_spare_pass(&mut self, last: u64) -> Result<Option<&Proof>> {
        let is_allowed = last <= self.table.options().table_limit();
        if is_allowed {
            self.read_to(last)?;
        }
        if (!is_allowed || last > LONGEST_PASS_WITHOUT_SEARCH) && can_be_proved(self.system()) {
            match self.seek_proof(DEFAULT_LAST_HEAP) {
                // The pass itself may need less.
                Err(error) if error.limit() == Some(Limit::Memory) => {}
                result => result?,
            }
        }
        Ok(self.proof.as_ref())
    }

    /// A pass up to `last` with what is known now, unless its values are too large for a table.
    fn narrow_reader(&mut self, last: u64) -> Result<ChunkReader<'_>> {
        let reader = self.reader(last);
        reader.require_narrow(last)?;
        Ok(reader)
    }

    /// A pass up to `last` with what is known now, and no questions asked.
    pub(super) fn reader(&mut self, last: u64) -> ChunkReader<'_> {
        match &self.proof {
            Some(proof) => ChunkReader::Proved(proof),
            None => ChunkReader::Tabled(self.table.pass(last + 1)),
        }
    }

    fn is_time_to_judge(&mut self, next_checkpoint: u64) -> Result<bool> {
        if self.checkpoints.reached == 0 {
            return Ok(false);
        }
        Ok(next_checkpoint > HEAPS_TO_JUDGE_BY
            || self.checked_prefix()?.cycles_for(next_checkpoint) > CYCLES_BEFORE_JUDGING)
    }

    /// Refuses a pass that would take too long or, being held whole unless rare values die out, too
    /// much memory.
    fn judge_pass(&mut self, last: u64) -> Result<()> {
        let has_limit = self.table.options().limit.is_some();
        let seen = self.checked_prefix()?;
        let rare_values_die_out = match (seen.rarity(), seen.first(seen.len() / 2).rarity()) {
            (Some(all), Some(early)) => {
                all.count.saturating_sub(early.count) < seen.len() / HEAPS_PER_LATE_RARE_VALUE
            }
            _ => false,
        };
        let takes_too_long = !has_limit && seen.cycles_for(last) > MOST_PASS_CYCLES;
        if !rare_values_die_out {
            self.table.afford_whole(last + 1)?;
        }
        if takes_too_long {
            let problem = format!("a table to {last} would take weeks or more");
            let mend = format!("to run it anyway, raise the limit with --limit {last}");
            return Err(Error::past(Limit::Size, problem).with_mend(mend));
        }
        Ok(())
    }
}

/// Values never fall from one period to the next, so the last period has the largest.
fn outgrows_32_bits(formula: &Formula, last: u64) -> bool {
    let mut last_period = last.saturating_sub(formula.period())..=last;
    last_period.any(|heap| formula.get(heap) > u32::MAX.into())
}

impl ChunkReader<'_> {
    /// Whether the values come from a proof. Then no table is growing, and none reports progress.
    pub fn is_proved(&self) -> bool {
        matches!(self, Self::Proved(_))
    }

    /// Fails if some heap up to `last` has a value that is too large for a table.
    pub fn require_narrow(&self, last: u64) -> Result<()> {
        let Self::Proved(proof) = self else {
            return Ok(());
        };
        let mut formulas = proof.formulas().iter();
        if formulas.any(|each| outgrows_32_bits(each, last)) {
            return Err(Error::too_large(format!(
                "a table holds 32-bit values, and a table to {last} has larger ones; `solve` gives \
                 any one"
            )));
        }
        Ok(())
    }

    /// Those of `sizes`, from the first, at which `view` can be read with no more work.
    pub fn finished(&self, view: &View, sizes: Range<u64>) -> Range<u64> {
        let Self::Tabled(pass) = self else {
            return sizes;
        };
        let reached = pass.reached().min(view.size(pass.reached()).unwrap_or(0));
        sizes.start..reached.clamp(sizes.start, sizes.end)
    }

    /// Sets each of `columns` to a view's values at `sizes`. Calls should ascend.
    pub fn read(
        &mut self,
        views: &[View],
        sizes: Range<u64>,
        columns: &mut [Vec<u32>],
    ) -> Result<()> {
        match self {
            Self::Proved(proof) => {
                for (view, column) in views.iter().zip(columns) {
                    let heaps = start_with_opening(view, &sizes, column);
                    let opening_len = column.len();
                    append_by_formula(&proof.formulas()[view.kind], heaps, column);
                    add_xor(view, &mut column[opening_len..]);
                }
            }
            Self::Tabled(pass) => {
                let heaps_at = |size| views.iter().map(move |view| view.heap(size));
                let start = heaps_at(sizes.start).fold(sizes.start, u64::min);
                let covered = pass.cover(start..heaps_at(sizes.end).fold(sizes.end, u64::max))?;
                for (view, column) in views.iter().zip(columns) {
                    let heaps = start_with_opening(view, &sizes, column);
                    let opening_len = column.len();
                    covered.column(view.kind, heaps).append_to(column);
                    add_xor(view, &mut column[opening_len..]);
                }
            }
        }
        Ok(())
    }
}

/// Sets `column` to the values of those `sizes` that are in the view's opening, and returns the
/// heaps that the other sizes are.
fn start_with_opening(view: &View, sizes: &Range<u64>, column: &mut Vec<u32>) -> Range<u64> {
    let opening_end = (view.opening.len() as u64).clamp(sizes.start, sizes.end);
    column.clear();
    column.extend((sizes.start..opening_end).map(|size| view.opening[size.to_usize()]));
    view.heap(opening_end)..view.heap(sizes.end)
}

/// Turns the `values` of a view's heaps into its own.
fn add_xor(view: &View, values: &mut [u32]) {
    if view.xor != 0 {
        for value in values {
            *value ^= view.xor;
        }
    }
}

fn append_by_formula(formula: &Formula, heaps: Range<u64>, column: &mut Vec<u32>) {
    let by_formula = |heap| formula.get(heap) as u32;
    let Some(saltus) = formula.saltus() else {
        column.extend(heaps.map(by_formula));
        return;
    };
    // The formula divides for each heap. After one period, the rest follows from the column itself.
    let period_end = heaps.start.max(formula.preperiod()) + formula.period();
    column.extend((heaps.start..period_end.min(heaps.end)).map(by_formula));
    let period = formula.period().to_usize();
    for _ in period_end..heaps.end {
        let period_earlier = u64::from(column[column.len() - period]);
        column.push((period_earlier + saltus) as u32);
    }
}
