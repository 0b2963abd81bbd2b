//! Tables of values, whole or in one pass.

use super::Solver;
use crate::base::{Error, Event, Result};
use crate::engines::Tabling;
use crate::pattern::TABLE_LIMIT;
use crate::proof::Views;
use crate::values::Summary;
use crate::values::Tally;
use std::sync::Arc;

/// The sizes in one stretch of a pass. It should stay in the second-level cache.
pub(super) const STRETCH: u64 = 1 << 15;

impl Solver {
    /// The values of the heaps, or empty strips, of sizes 0 to `last`.
    ///
    /// A game that splits heaps costs, for each heap, about its number of rare heaps, and at worst its size. Once a
    /// pattern is proved the rest is free.
    pub fn table(&mut self, last: u64) -> Result<Vec<u32>> {
        Ok(self.columns(last, 1)?.swap_remove(0))
    }

    /// For a strip game, the values of each of [`Self::kinds`] with 0 to `last` empty cells.
    pub fn kind_tables(&mut self, last: u64) -> Result<Vec<(String, Vec<u32>)>> {
        let kinds = self.kinds()?;
        let tables = if kinds.is_empty() {
            Vec::new()
        } else {
            self.columns(last, kinds.len())?
        };
        Ok(kinds.into_iter().zip(tables).collect())
    }

    fn columns(&mut self, last: u64, count: usize) -> Result<Vec<Vec<u32>>> {
        self.options.budget.afford(
            last.saturating_add(1).saturating_mul(4 * count as u64),
            || format!("a table to {last}"),
        )?;
        let mut tables = vec![Vec::new(); count];
        self.stream(last, count > 1, |_, columns| {
            tables
                .iter_mut()
                .zip(columns)
                .for_each(|(table, values)| table.extend(values));
            Ok::<_, Error>(())
        })?;
        Ok(tables)
    }

    /// The figures of [`Self::table`]. If the game's rare values die out, this takes bounded memory.
    pub fn summary(&mut self, last: u64) -> Result<Summary> {
        let (mut tally, options) = (Tally::default(), self.options.clone());
        self.stream(last, false, |_, columns| {
            let bits = columns[0].iter().fold(0, |all, value| all | value);
            options
                .budget
                .afford(8 * u64::from(bits), || "the histogram".into())?;
            tally.add(&columns[0]);
            Ok::<_, Error>(())
        })?;
        Ok(tally.finish())
    }

    /// The names of a strip game's kinds of segment, such as `X.{n}O`, the empty strip first. Empty for a heap game.
    pub fn kinds(&mut self) -> Result<Vec<String>> {
        Ok(match self.engine.tabling()? {
            Tabling::System { views, .. } => views
                .views
                .iter()
                .filter_map(|view| view.name.clone())
                .collect(),
            Tabling::Search(table) => vec![table.name],
        })
    }

    pub(super) fn views(&mut self) -> Result<Option<Arc<Views>>> {
        Ok(match self.engine.tabling()? {
            Tabling::System { views, .. } => Some(views),
            Tabling::Search(_) => None,
        })
    }

    /// Hands the values of sizes 0 to `last` to `sink`, a stretch at a time, with the stretch's first size.
    ///
    /// There is one column or, with `kinds`, one for each of [`Self::kinds`]. Where a kind's board is forbidden or can be
    /// won at once, its value is given as 0.
    pub fn stream<E: From<Error>>(
        &mut self,
        last: u64,
        kinds: bool,
        mut sink: impl FnMut(u64, &[Vec<u32>]) -> Result<(), E>,
    ) -> Result<(), E> {
        let stretches = (0..=last)
            .step_by(STRETCH as usize)
            .map(|start| start..(start + STRETCH).min(last + 1));
        let Some(all) = self.views()? else {
            let limit = self.options.limit.unwrap_or(TABLE_LIMIT);
            if last > limit {
                return Err(Error::too_large(format!(
                    "a table to {last} is past the limit of {limit}; raise it with --limit"
                ))
                .into());
            }
            for sizes in stretches {
                let mut values = Vec::new();
                self.search_table(sizes.clone(), &mut values)?;
                sink(sizes.start, &[values])?;
            }
            return Ok(());
        };
        let Views { system, views } = &*all;
        let views = if kinds { &views[..] } else { &views[..1] };
        let sequence = sequence(&mut *self.engine, system)?;
        sequence.begin_pass(last)?;
        let mut columns = vec![Vec::new(); views.len()];
        for sizes in stretches {
            if sequence.proof().is_some() {
                self.options.budget.report(Event::Heaps {
                    done: sizes.start,
                    total: last + 1,
                    last_rare: None,
                })?;
            }
            sequence.fill(views, sizes.clone(), &mut columns)?;
            sink(sizes.start, &columns)?;
        }
        Ok(())
    }

    /// Appends the values of empty strips that do not fall into segments, within one budget of positions.
    pub(super) fn search_table(
        &mut self,
        sizes: std::ops::Range<u64>,
        values: &mut Vec<u32>,
    ) -> Result<()> {
        match self.engine.tabling()? {
            Tabling::Search(mut table) => (table.append)(sizes, values),
            Tabling::System { .. } => Ok(()),
        }
    }

    /// The sizes up to `last`, and up to 2^24, whose values are rare. Empty if rare values are not few, or if a pattern is
    /// proved and they go on in it.
    pub fn rare(&mut self, last: u64) -> Result<Vec<u64>> {
        let Some(all) = self.views()? else {
            return Ok(Vec::new());
        };
        let Views { system, views } = &*all;
        let sequence = sequence(&mut *self.engine, system)?;
        sequence.begin_pass(last)?;
        let len = (last + 1).min(if sequence.proof().is_some() {
            sequence.checked() + 1
        } else {
            1 << 24
        });
        sequence.table.ensure(len)?;
        let few = sequence
            .table
            .rare_within(len)
            .is_some_and(|(count, latest)| 4 * count < len && (len > last || 2 * latest < len));
        let Some(is_rare) = few.then(|| sequence.table.rarity(len)).flatten() else {
            return Ok(Vec::new());
        };
        let heaps = (0..len).filter(|&heap| is_rare(heap, sequence.table.get(0, heap)));
        Ok(heaps
            .map(|heap| heap + views[0].shift)
            .filter(|&size| size <= last)
            .collect())
    }
}

pub(super) fn sequence<'a>(
    engine: &'a mut dyn super::erased::AnyEngine,
    system: &Arc<crate::rules::heaps::HeapSystem>,
) -> Result<&'a mut crate::pattern::Sequence> {
    match engine.tabling()? {
        Tabling::System { sequences, .. } => sequences.of(system),
        Tabling::Search(_) => Err(Error::input("the game is searched")),
    }
}
