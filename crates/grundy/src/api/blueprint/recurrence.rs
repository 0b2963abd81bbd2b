//! How a program computes the heaps of a heap system, and what that costs.

use num_integer::Integer;

use super::plan::{SystemPlan, sequence_of};
use super::rare::{RareShortcut, ShortcutFinder};
use super::reading::whole_kind;
use crate::api::Solver;
use crate::base::{Error, ErrorKind, Event, Result, ToUsize};
use crate::pattern::{Pattern, Status, chunks_of};
use crate::rules::heaps::{HeapMove, HeapSystem, Leaves, NamedSet, Takes};

/// The most heaps that emitted source computes. They fill the memory that judges allow.
const MOST_HEAPS: u64 = 1 << 28;

/// The heaps of a [`SystemPlan`], as far as a program needs them.
pub struct TablePlan {
    /// For each kind of heap, its moves. `None` if a program cannot list their takes.
    pub moves: Option<Vec<Vec<HeapMove>>>,
    /// The one set with a name from which moves take, if there is any.
    pub named: Option<NamedSet>,
    /// The first heap that follows the moves in every kind. It is at least 1.
    pub first_computed: usize,
    /// The last heap that has to be known.
    pub last: u64,
    /// What gives all later heaps, if anything does.
    pub cycle: Option<SharedPeriod>,
    /// A power of two, above every value and every option's value up to `last`.
    pub range: u64,
    /// About how many options the heaps up to `last` have.
    pub steps: f64,
    pub rare: Option<RareShortcut>,
}

/// From `preperiod` on, every kind of heap repeats after `period` heaps.
#[derive(Clone, Copy)]
pub struct SharedPeriod {
    pub preperiod: u64,
    pub period: u64,
    /// Whether the values rise. Two periods are then computed, to show by how much.
    pub rises: bool,
}

impl SystemPlan {
    /// What computes every reading up to size `last` or, if `pattern` has a period, at any size.
    pub fn recurrence(
        &self,
        solver: &mut Solver,
        pattern: &Pattern,
        last: u64,
    ) -> Result<TablePlan> {
        let cycle = self.cycle(pattern);
        let last_heap = cycle.map_or_else(|| self.last_heap(last), SharedPeriod::last_computed);
        if last_heap >= MOST_HEAPS {
            let message = format!(
                "the source would have to compute {} values, past the limit of {MOST_HEAPS}; a \
                 smaller --limit gives source for the first sizes",
                last_heap + 1
            );
            return Err(Error::new(ErrorKind::Limit, message));
        }

        let system = &self.system;
        let first_computed = system.opening().max(1);
        let sequence = sequence_of(solver, system)?;
        let mut finder = ShortcutFinder::new(sequence, system, last_heap)?;
        let mut bits = system.moves().fold(0, |bits, each| bits | each.xor);
        self.each_chunk(solver, pattern, last_heap, |first, columns| {
            bits |= columns.iter().flatten().fold(0, |bits, value| bits | value);
            if let Some(finder) = &mut finder {
                finder.add(first, &columns[0]);
            }
        })?;
        for heaps in &self.heaps {
            let given = &heaps.start[..first_computed.to_usize()];
            bits |= given.iter().fold(0, |bits, value| bits | value);
        }

        let rare = finder.and_then(|finder| finder.finish(system));
        let named = named_set(system);
        // A program lists the named takes as it meets them, from 1, and keeps one such list.
        let is_listed = |each: &HeapMove| match each.takes {
            Takes::Named(set) => first_computed == 1 && named == Some(set),
            Takes::Between { .. } | Takes::Every { .. } => true,
        };
        let moves = system.kinds.iter().map(|kind| kind.moves.clone());
        Ok(TablePlan {
            moves: system.moves().all(is_listed).then(|| moves.collect()),
            named,
            first_computed: first_computed.to_usize(),
            last: last_heap,
            cycle,
            range: (u64::from(bits) + 1).next_power_of_two(),
            steps: steps(system, last_heap, last_heap),
            rare,
        })
    }

    /// The values of each kind of heap that give every reading up to size `last`.
    pub fn tables(
        &self,
        solver: &mut Solver,
        pattern: &Pattern,
        last: u64,
    ) -> Result<Vec<Vec<u32>>> {
        let last_heap = self.last_heap(last);
        let bytes = (last_heap + 1) * (self.heaps.len() * size_of::<u32>()) as u64;
        solver.options.budget.check_room(bytes, "the table")?;
        let mut tables = vec![Vec::new(); self.heaps.len()];
        self.each_chunk(solver, pattern, last_heap, |_, columns| {
            for (table, values) in tables.iter_mut().zip(columns) {
                table.extend(values);
            }
        })?;
        Ok(tables)
    }

    fn last_heap(&self, last: u64) -> u64 {
        let heaps = self
            .readings
            .iter()
            .map(|each| last.saturating_add_signed(-each.shift));
        heaps.fold(last, u64::max)
    }

    /// The period that all kinds of heap share, if it is proved or has been seen.
    fn cycle(&self, pattern: &Pattern) -> Option<SharedPeriod> {
        let mut cycle = SharedPeriod {
            preperiod: 0,
            period: 1,
            rises: false,
        };
        for heaps in &self.heaps {
            let formula = heaps.formula.as_ref()?;
            let new_factor = formula.period() / formula.period().gcd(&cycle.period);
            cycle.period = cycle.period.checked_mul(new_factor)?;
            cycle.preperiod = cycle.preperiod.max(formula.preperiod());
            cycle.rises |= formula.saltus() != Some(0);
        }
        let is_proved = matches!(pattern.status, Status::Proved(_));
        let is_seen = cycle.period.max(cycle.preperiod) <= pattern.computed_to
            && cycle.last_computed() <= pattern.computed_to;
        (is_proved || is_seen).then_some(cycle)
    }

    /// Gives `visit` the values of every kind of heap up to `last`, a chunk at a time, after the
    /// chunk's first heap.
    fn each_chunk(
        &self,
        solver: &mut Solver,
        pattern: &Pattern,
        last: u64,
        mut visit: impl FnMut(u64, &[Vec<u32>]),
    ) -> Result<()> {
        let budget = solver.options.budget.clone();
        let views: Vec<_> = (0..self.heaps.len()).map(whole_kind).collect();
        let mut columns = vec![Vec::new(); views.len()];
        // The limit is on sizes, and a size may stand for a later heap.
        let sequence = sequence_of(solver, &self.system)?;
        let mut reader = sequence.read_to(last.min(pattern.computed_to))?;
        for heaps in chunks_of(0, last) {
            budget.report(Event::Working)?;
            reader.read(&views, heaps.clone(), &mut columns)?;
            visit(heaps.start, &columns);
        }
        Ok(())
    }
}

impl SharedPeriod {
    fn last_computed(self) -> u64 {
        let periods = if self.rises { 2 } else { 1 };
        self.preperiod + periods * self.period - 1
    }
}

fn named_set(system: &HeapSystem) -> Option<NamedSet> {
    system.moves().find_map(|each| match each.takes {
        Takes::Named(set) => Some(set),
        Takes::Between { .. } | Takes::Every { .. } => None,
    })
}

/// About how many options the heaps up to `last` have, if a split has `most_pairs` pairs at most.
pub(super) fn steps(system: &HeapSystem, last: u64, most_pairs: u64) -> f64 {
    // The middle heap stands for all.
    let middle = last / 2;
    let mut options = 0.0;
    for heap_move in system.moves() {
        let takes = match heap_move.takes {
            Takes::Between { first, last } => (last.min(middle) + 1).saturating_sub(first),
            Takes::Every { step, .. } => middle / step,
            Takes::Named(set) => set.up_to(middle).count() as u64,
        };
        let ways = match heap_move.leaves {
            Leaves::Nothing => 0,
            Leaves::One(_) => 1,
            Leaves::Two { kinds: [a, b], .. } if a == b => most_pairs.min(middle / 2),
            Leaves::Two { .. } | Leaves::Many(_) => middle,
        };
        options += takes as f64 * ways as f64;
    }
    options * last as f64
}
