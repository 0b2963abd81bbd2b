//! The label of each size from 0, and the sizes that have each label.
//!
//! Whether a solver has a table or a proof depends on what it was asked before. So that a seed
//! always gives the same lines, no reply here shows which it was.

use rustc_hash::FxHashMap;

use crate::api::counts::{LabelCycle, LabelRule, Labelling, Residue};
use crate::api::solver::Solver;
use crate::base::{NO_VALUE, Pace, Result, Share, ToUsize};

/// The bytes for a size: its label, and its place in a list, each of which grows by doubling.
const SIZE_BYTES: u64 = 24;

/// The bytes for a label's list and its entry in a table, or for a residue that rises.
const LIST_BYTES: u64 = 128;

/// For each label, the sizes that have it, ascending.
type SizesByLabel = FxHashMap<u64, Vec<u64>>;

pub(super) struct SizeIndex {
    pub rule: LabelRule,
    /// The labels of the sizes before the cycle.
    held: Vec<u32>,
    held_sizes: SizesByLabel,
    cycle: Option<LabelCycle>,
    /// The first size of each residue of the cycle whose label stays the same.
    level_sizes: SizesByLabel,
    rising: Vec<Residue>,
    _share: Share,
}

impl SizeIndex {
    /// For the sizes up to `last`, in sums of so many `parts`.
    pub fn new(solver: &mut Solver, last: u64, parts: u64) -> Result<Self> {
        let budget = solver.options.budget.clone();
        let mut share = budget.share("the sizes of each value");
        let mut held = Vec::new();
        let mut held_sizes = SizesByLabel::default();
        let sink = &mut |labels: &[u32]| {
            for &label in labels {
                if label != NO_VALUE {
                    let sizes = held_sizes.entry(label.into()).or_default();
                    sizes.push(held.len() as u64);
                }
                held.push(label);
            }
            share.resize(held.len() as u64 * SIZE_BYTES + held_sizes.len() as u64 * LIST_BYTES)
        };
        let Labelling { rule, cycle } = solver.label_sizes(0..=last, parts, sink)?;
        let mut level_sizes = SizesByLabel::default();
        let mut rising = Vec::new();
        for residue in cycle.iter().flat_map(LabelCycle::residues) {
            budget.work(1)?;
            if residue.labels.step == 0 {
                share.grow(SIZE_BYTES)?;
                let sizes = level_sizes.entry(residue.labels.first).or_default();
                sizes.push(residue.sizes.first);
            } else {
                share.grow(LIST_BYTES)?;
                rising.push(residue);
            }
        }
        Ok(Self {
            rule,
            held,
            held_sizes,
            cycle,
            level_sizes,
            rising,
            _share: share,
        })
    }

    /// `None` if `size` can be won at once.
    pub fn label(&self, size: u64) -> Option<u64> {
        match self.held.get(size.to_usize()) {
            Some(&label) => (label != NO_VALUE).then_some(label.into()),
            None => Some(self.cycle.as_ref()?.formula.get(size)),
        }
    }

    /// The least size from `start` on that has `label`.
    pub fn next_with(&self, label: u64, start: u64) -> Option<u64> {
        let held = self.held_sizes.get(&label);
        if let Some(size) = held.and_then(|sizes| first_from(sizes, start)) {
            return Some(size);
        }
        let in_residue = |residue: &Residue| {
            let index = residue.labels.indices_of(label).next()?;
            Some(residue.sizes.at(index)).filter(|&size| size >= start)
        };
        let rising = self.rising.iter().filter_map(in_residue);
        rising.chain(self.next_level(label, start)).min()
    }

    fn next_level(&self, label: u64, start: u64) -> Option<u64> {
        let cycle = self.cycle.as_ref()?;
        let firsts = self.level_sizes.get(&label)?;
        let period = cycle.formula.period();
        let shift = start.saturating_sub(cycle.first) / period * period;
        let size = first_from(firsts, start - shift).unwrap_or(firsts[0] + period) + shift;
        (size <= cycle.last).then_some(size)
    }

    /// About the steps that [`Self::next_with`] takes.
    pub fn steps_per_search(&self) -> u64 {
        1 + self.rising.len() as u64 / 32
    }

    /// Whether no size from `end` on has a label that none from `start` to before `end` has.
    pub fn has_all_later_labels(&self, start: u64, end: u64) -> bool {
        let has_period =
            |cycle: &LabelCycle| end >= start.max(cycle.first) + cycle.formula.period();
        self.rising.is_empty() && self.cycle.as_ref().is_some_and(has_period)
    }
}

fn first_from(sizes: &[u64], start: u64) -> Option<u64> {
    let index = sizes.partition_point(|&size| size < start);
    sizes.get(index).copied()
}
