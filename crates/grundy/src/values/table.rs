//! A growing table of values: it picks the kernel, widens the storage, and keeps the store up to date.

use std::ops::Range;
use std::sync::Arc;

use super::Tuning;
use super::general::GeneralTable;
use super::pairs::{NeedsHistory, PairTable};
use super::store::Store;
use crate::base::{Error, Event, Options, Result};
use crate::rules::heaps::HeapSystem;

/// The values of consecutive heaps of one kind.
#[derive(Clone, Copy)]
pub(crate) enum Column<'a> {
    Narrow(&'a [u16]),
    Wide(&'a [u32]),
}

/// Evaluates `$body` with `$values` bound to a column's slice, whichever its width.
macro_rules! with_column {
    ($column:expr, $values:ident => $body:expr) => {
        match $column {
            $crate::values::Column::Narrow($values) => $body,
            #[allow(clippy::useless_conversion)]
            $crate::values::Column::Wide($values) => $body,
        }
    };
}
pub(crate) use with_column;

impl Column<'_> {
    pub fn len(self) -> usize {
        with_column!(self, values => values.len())
    }

    #[inline]
    pub fn get(self, index: usize) -> u32 {
        with_column!(self, values => u32::from(values[index]))
    }

    pub fn slice(self, range: Range<usize>) -> Self {
        match self {
            Self::Narrow(values) => Self::Narrow(&values[range]),
            Self::Wide(values) => Self::Wide(&values[range]),
        }
    }

    pub fn append_to(self, out: &mut Vec<u32>) {
        with_column!(self, values => out.extend(values.iter().map(|&value| u32::from(value))));
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Prefix<'a>(pub &'a Table);

impl<'a> Prefix<'a> {
    pub fn column(self, kind: usize, heaps: Range<u64>) -> Column<'a> {
        self.0.column(kind, heaps)
    }
}

#[derive(Clone)]
enum Kernel {
    General(GeneralTable),
    Pairs(PairTable),
}

/// The values of a heap system, from heap 0 up to a length that grows on demand.
///
/// [`Self::ensure`] holds them all. [`Self::cover`] is for one pass over them, and drops those behind it if the game
/// allows. If something dropped turns out to be needed, the table starts again, from the store if there is one.
pub(crate) struct Table {
    system: Arc<HeapSystem>,
    kernel: Kernel,
    /// The length at which the tuned kernels take over.
    tuned_from: Option<usize>,
    store: Option<Store>,
    options: Options,
    pub(super) tuning: Tuning,
    /// Values from this heap on were computed while the middle of the table was dropped.
    bounded_from: u64,
    /// The length that the table is expected to reach.
    pub goal: u64,
}

impl Table {
    /// An empty table, which uses the store that `options` name.
    pub fn open(system: Arc<HeapSystem>, options: &Options) -> Result<Self> {
        let store = options
            .store
            .as_ref()
            .map(|directory| Store::open(directory, &system))
            .transpose()?;
        Ok(Self {
            store,
            ..Self::new(system, options)
        })
    }

    /// An empty table that trusts nothing but the rules.
    pub fn new(system: Arc<HeapSystem>, options: &Options) -> Self {
        Self {
            kernel: Kernel::General(GeneralTable::new(&system)),
            tuned_from: PairTable::start(&system),
            system,
            store: None,
            options: options.clone(),
            tuning: Tuning::new(options),
            bounded_from: 0,
            goal: 0,
        }
    }

    /// A copy that goes its own way, without the store.
    pub fn fork(&self) -> Self {
        Self {
            kernel: self.kernel.clone(),
            system: self.system.clone(),
            options: self.options.clone(),
            store: None,
            ..*self
        }
    }

    pub fn system(&self) -> &Arc<HeapSystem> {
        &self.system
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn len(&self) -> u64 {
        match &self.kernel {
            Kernel::General(table) => table.len() as u64,
            Kernel::Pairs(table) => table.len(),
        }
    }

    /// The first heap of the unbroken stretch at the table's end, and that stretch.
    fn tail(&self, kind: usize) -> (u64, Column<'_>) {
        match &self.kernel {
            Kernel::General(table) => (0, Column::Wide(&table.columns[kind])),
            Kernel::Pairs(table) => (table.tail(kind).0, Column::Narrow(table.tail(kind).1)),
        }
    }

    /// The values of `heaps`, which the last call of [`Self::ensure`] or [`Self::cover`] must have covered.
    #[inline]
    pub fn column(&self, kind: usize, heaps: Range<u64>) -> Column<'_> {
        let (first, tail) = self.tail(kind);
        tail.slice((heaps.start - first) as usize..(heaps.end - first) as usize)
    }

    /// The value of `heap`, under the same condition.
    #[inline]
    pub fn get(&self, kind: usize, heap: u64) -> u32 {
        self.column(kind, heap..heap + 1).get(0)
    }

    /// Holds the values of the first `len` heaps, at least.
    pub fn ensure(&mut self, len: u64) -> Result<()> {
        if self.tail(0).0 > 0 {
            self.restart();
        }
        if len > self.len() {
            self.afford_whole(len)?;
        }
        while self.len() < len {
            self.step(len, None)?;
        }
        Ok(())
    }

    /// Holds the values of `heaps`, and may compute ahead up to the goal. Earlier heaps may be dropped.
    pub fn cover(&mut self, heaps: Range<u64>) -> Result<()> {
        if self.tail(0).0 > heaps.start {
            self.restart();
        }
        while self.len() < heaps.end {
            self.step(self.goal.max(heaps.end), Some(heaps.start))?;
        }
        Ok(())
    }

    /// Compares heaps of kind 0 from `heaps.start` on with those `shift` later, which `ahead` computes. It stops at the
    /// end of `heaps`, or once `go_on`, given the end of a stretch and the last heap in it that differs, says so.
    pub fn compare(
        &mut self,
        ahead: &mut Self,
        shift: u64,
        heaps: Range<u64>,
        mut go_on: impl FnMut(&Self, u64, Option<u64>) -> bool,
    ) -> Result<()> {
        const STRETCH: u64 = 1 << 20;
        (self.goal, ahead.goal) = (heaps.end, heaps.end + shift);
        let (mut these, mut those) = (Vec::new(), Vec::new());
        for start in heaps.clone().step_by(STRETCH as usize) {
            let end = heaps.end.min(start + STRETCH);
            for (table, values, by) in [
                (&mut *self, &mut these, 0),
                (&mut *ahead, &mut those, shift),
            ] {
                table.cover(start + by..end + by)?;
                values.clear();
                table.column(0, start + by..end + by).append_to(values);
            }
            let differs = (these != those)
                .then(|| these.iter().zip(&those).rposition(|(a, b)| a != b))
                .flatten();
            if !go_on(ahead, end, differs.map(|index| start + index as u64)) {
                break;
            }
        }
        Ok(())
    }

    /// If the table is bounded, `(first, span)`: from heap `first` on, every value that it has computed is one and the
    /// same function of the `span` values before it.
    pub fn recurrence(&self) -> Option<(u64, u64)> {
        let Kernel::Pairs(table) = &self.kernel else {
            return None;
        };
        table.span().map(|span| (self.bounded_from, span as u64))
    }

    /// The rare heaps among the first `len`, which must be held: how many, and the last. It depends on those values alone.
    pub fn rare_within(&self, len: u64) -> Option<(u64, u64)> {
        let Kernel::Pairs(table) = &self.kernel else {
            return None;
        };
        let (count, last) = table
            .rare_within(len as usize, self.tuning.level)
            .filter(|_| self.tuned_from < Some(len as usize))?;
        Some((count as u64, last as u64))
    }

    /// The rare values among the first `len` heaps, as a test of a heap and its value.
    pub fn rarity(&self, len: u64) -> Option<impl Fn(u64, u32) -> bool + use<>> {
        let Kernel::Pairs(table) = &self.kernel else {
            return None;
        };
        let mask = table.mask_within(len as usize)?;
        Some(move |heap: u64, value: u32| heap > 0 && !mask.is_common(value as u16, heap as usize))
    }

    /// Fails if the first `len` heaps cannot all be held.
    pub fn afford_whole(&self, len: u64) -> Result<()> {
        let bytes = len.saturating_mul(
            self.system.kinds.len() as u64 * if self.tuned_from.is_some() { 5 } else { 4 },
        );
        self.options
            .budget
            .afford(bytes, || format!("the values of {len} heaps"))
    }

    fn restart(&mut self) {
        self.kernel = Kernel::General(GeneralTable::new(&self.system));
        self.tuned_from = PairTable::start(&self.system);
        self.store.iter_mut().for_each(Store::rewind);
    }

    /// One short run towards length `end`. Heaps before `keep` may be dropped.
    fn step(&mut self, end: u64, keep: Option<u64>) -> Result<()> {
        let (done, total) = (self.len(), self.goal.max(end));
        let last_rare = if let Kernel::Pairs(table) = &self.kernel {
            table.last_rare()
        } else {
            None
        };
        self.options.budget.report(Event::Heaps {
            done,
            total,
            last_rare,
        })?;
        let grown = match self
            .store
            .as_mut()
            .map(|store| store.read(&self.options))
            .transpose()?
            .flatten()
        {
            Some(block) => self.replay(&block),
            None => self.compute(end)?,
        };
        if grown.and_then(|()| self.slide(keep)).is_err() {
            self.tuning.window = (8 * self.tuning.window)
                .max(4 * self.recurrence().map_or(0, |(_, span)| span as usize));
            self.restart();
        }
        let bytes = match &self.kernel {
            Kernel::General(table) => table.bytes(),
            Kernel::Pairs(table) => 5 * (table.held() * self.system.kinds.len()) as u64,
        };
        self.options
            .budget
            .afford(bytes, || format!("going on past heap {}", self.len()))
    }

    fn slide(&mut self, keep: Option<u64>) -> Result<(), NeedsHistory> {
        if let (Kernel::Pairs(table), Some(keep)) = (&mut self.kernel, keep) {
            if table.span().is_none() {
                self.bounded_from = table.len();
            }
            table.slide(keep, self.tuning.window, self.tuning.level)?;
        }
        Ok(())
    }

    /// Appends a block of values from the store.
    fn replay(&mut self, block: &[Vec<u32>]) -> Result<(), NeedsHistory> {
        self.choose_kernel(block.iter().flatten().fold(0, |all, value| all | value) as usize)?;
        for (kind, values) in block.iter().enumerate() {
            match &mut self.kernel {
                Kernel::General(table) => table.columns[kind].extend(values),
                Kernel::Pairs(table) => table.push(kind, values),
            }
        }
        self.bounded_from = self.len();
        self.choose_kernel(0)
    }

    fn compute(&mut self, end: u64) -> Result<Result<(), NeedsHistory>> {
        let start = self.len();
        match &mut self.kernel {
            Kernel::General(_) if start >= u64::from(u32::MAX) => {
                return Err(Error::too_large(
                    "this game's values can be computed for 2^32 - 1 heaps at most",
                ));
            }
            Kernel::General(table) => {
                let end = end.min(
                    self.tuned_from
                        .map_or(u32::MAX.into(), |start| start as u64),
                );
                table.extend(end as usize, (self.tuning.run_cycles / 8.0) as usize);
            }
            Kernel::Pairs(table) => {
                // Asking the system for its cores takes longer than a small table does.
                if self.tuning.workers == 0 && end > 1 << 10 {
                    self.tuning.workers = self.options.workers();
                }
                if table
                    .extend(
                        end,
                        &Tuning {
                            workers: self.tuning.workers.max(1),
                            ..self.tuning
                        },
                    )
                    .is_err()
                {
                    return Ok(Err(NeedsHistory));
                }
            }
        }
        if let Some(mut store) = self.store.take() {
            let block: Vec<Column> = (0..self.system.kinds.len())
                .map(|kind| self.column(kind, start..self.len()))
                .collect();
            let saved = store.append(start, &block, self.len() < end);
            self.store = Some(store);
            saved?;
        }
        Ok(self.choose_kernel(0))
    }

    /// Moves to the tuned kernels when they can take over, and away from them when the values, or one that is about
    /// to be added, outgrow them.
    fn choose_kernel(&mut self, coming: usize) -> Result<(), NeedsHistory> {
        match &self.kernel {
            Kernel::General(table) if self.tuned_from.is_some_and(|start| table.len() >= start) => {
                if table
                    .columns
                    .iter()
                    .flatten()
                    .all(|&value| (value as usize | coming) < self.tuning.narrow)
                {
                    self.kernel = Kernel::Pairs(PairTable::new(&self.system, &table.columns));
                } else {
                    self.tuned_from = None;
                }
            }
            Kernel::Pairs(table) if table.range().max(coming + 1) > self.tuning.narrow => {
                if table.span().is_some() {
                    return Err(NeedsHistory);
                }
                let mut wide = GeneralTable::new(&self.system);
                wide.columns
                    .iter_mut()
                    .enumerate()
                    .for_each(|(kind, values)| self.tail(kind).1.append_to(values));
                (self.kernel, self.tuned_from) = (Kernel::General(wide), None);
            }
            _ => {}
        }
        Ok(())
    }
}
