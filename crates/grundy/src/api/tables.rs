//! What a solver says about all sizes up to some last one: tables, whole or in one pass.

use std::ops::RangeInclusive;

use super::game::Game;
use super::gaps::{AtGap, pass_between_gaps};
use super::solver::Solver;
use crate::base::{Budget, Error, Event, MAX_SIZE, Options, Result};
use crate::engines::Tabling;
use crate::pattern::{CHUNK, Sequence, chunks_of, rare_sizes};
use crate::proof::View;
use crate::rules::PlayedOn;

const VALUE_BYTES: u64 = size_of::<u32>() as u64;

/// The bytes for a value of a chunk, with its copy as text on the way out.
const STREAMED_VALUE_BYTES: u64 = 24;

impl Solver {
    /// The values of the heaps, or empty strips, of sizes 0 to `last`; or those of the game's
    /// [family](crate::Game::of). It is an error if one of them has no value.
    ///
    /// In a game that splits heaps, heap n costs about a step for each rare heap below it, and at
    /// worst n steps. Once a pattern is proved the rest is free.
    pub fn table(&mut self, last: u64) -> Result<Vec<u32>> {
        Ok(self.collect_range(0..=last, false)?.swap_remove(0))
    }

    /// For a strip game, the values of each of [`Self::kinds`] with 0 to `last` empty cells.
    pub fn kind_tables(&mut self, last: u64) -> Result<Vec<(String, Vec<u32>)>> {
        let kinds = self.kinds()?;
        if kinds.is_empty() {
            return Ok(Vec::new());
        }
        let tables = self.collect_range(0..=last, true)?;
        Ok(kinds.into_iter().zip(tables).collect())
    }

    /// The columns of [`Self::stream_range`], whole.
    pub fn collect_range(
        &mut self,
        sizes: RangeInclusive<u64>,
        kinds: bool,
    ) -> Result<Vec<Vec<u32>>> {
        self.with_room(|solver| solver.whole_columns(sizes.clone(), kinds))
    }

    fn whole_columns(&mut self, sizes: RangeInclusive<u64>, kinds: bool) -> Result<Vec<Vec<u32>>> {
        let column_count = if kinds { self.kinds()?.len().max(1) } else { 1 };
        let last = *sizes.end();
        let row_count = last.saturating_sub(*sizes.start()).saturating_add(1);
        let bytes = row_count.saturating_mul(VALUE_BYTES * column_count as u64);
        let what = || format!("a table to {last}");
        self.options.budget.afford(bytes, what)?;
        let _share = self.options.budget.share_of(bytes, "the table")?;
        let mut tables = vec![Vec::new(); column_count];
        self.stream_range(sizes, kinds, |_, columns| -> Result<()> {
            for (table, values) in tables.iter_mut().zip(columns) {
                table.extend(values);
            }
            Ok(())
        })?;
        Ok(tables)
    }

    /// The names of a strip game's kinds of segment, such as `X.{n}O`, the empty strip first. Empty
    /// for any other game, for a family, and in misère play.
    pub fn kinds(&mut self) -> Result<Vec<String>> {
        let has_no_segments = matches!(
            self.game.played_on(),
            PlayedOn::Numbers | PlayedOn::Grids | PlayedOn::Graphs
        );
        if self.game.family.is_some() || self.game.is_misere || has_no_segments {
            return Ok(Vec::new());
        }
        Ok(match self.engine.tabling(None)? {
            Tabling::System { views, .. } => {
                let names = views.views.iter().filter_map(|view| view.name.clone());
                names.collect()
            }
            Tabling::Search(table) => table.name().into_iter().collect(),
        })
    }

    /// Whether each size of a table is valued by itself. That is slower than a table of heaps or
    /// segments, and leads to no proof.
    #[doc(hidden)]
    pub fn is_searched(&mut self) -> Result<bool> {
        let tabling = self.engine.tabling(self.game.family.as_ref())?;
        Ok(matches!(tabling, Tabling::Search(_)))
    }

    /// Hands the values of sizes 0 to `last` to `sink`, a chunk at a time, with the chunk's first
    /// size.
    ///
    /// There is one column or, with `kinds`, one for each of [`Self::kinds`] if there are any.
    /// Where the rules forbid a kind's board, or it can be won at once, its value is given as 0.
    ///
    /// If a limit or a cancellation ends the pass, `sink` first gets the values that were finished.
    pub fn stream<E: From<Error>>(
        &mut self,
        last: u64,
        kinds: bool,
        sink: impl FnMut(u64, &[Vec<u32>]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.stream_range(0..=last, kinds, sink)
    }

    /// [`Self::stream`] for sizes that need not start at 0. With a proved pattern they may lie
    /// anywhere up to [`MAX_SIZE`], and the sizes before them cost nothing.
    ///
    /// ```
    /// use grundy::{Error, Game, MAX_SIZE, Solver};
    ///
    /// let mut solver = Solver::new(&Game::new("kayles")?);
    /// solver.stream_range(MAX_SIZE - 2..=MAX_SIZE, false, |_, columns| {
    ///     assert_eq!(columns[0], [2, 8, 1]);
    ///     Ok::<_, Error>(())
    /// })?;
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn stream_range<E: From<Error>>(
        &mut self,
        sizes: RangeInclusive<u64>,
        kinds: bool,
        sink: impl FnMut(u64, &[Vec<u32>]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.pass(sizes, kinds, AtGap::Fail, sink)
    }

    /// [`Self::stream_range`], which leaves out the sizes that can be won at once in a game stated
    /// by arithmetic, where that would fail.
    ///
    /// So a chunk may start later than the one before it ended. One may be empty: it says that the
    /// pass has reached its first size, which may be one past the last.
    pub fn stream_valued<E: From<Error>>(
        &mut self,
        sizes: RangeInclusive<u64>,
        kinds: bool,
        sink: impl FnMut(u64, &[Vec<u32>]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.pass(sizes, kinds, AtGap::Skip, sink)
    }

    fn pass<E: From<Error>>(
        &mut self,
        sizes: RangeInclusive<u64>,
        kinds: bool,
        at_gap: AtGap,
        mut sink: impl FnMut(u64, &[Vec<u32>]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (first, last) = first_and_last(&sizes)?;
        self.warn_of_table()?;
        let family = self.game.family.as_ref();
        let mut table = match self.engine.tabling(family)? {
            Tabling::System { views, sequences } => {
                let column_count = if kinds { views.views.len() } else { 1 };
                let sequence = sequences.of(&views.system)?;
                let views = &views.views[..column_count];
                let budget = &self.options.budget;
                if !views[0].has_gaps() {
                    return pass_over_views(sequence, views, sizes, budget, sink);
                }
                return pass_over_views(sequence, views, sizes, budget, |first, columns| {
                    pass_between_gaps(first, &columns[0], at_gap, &mut sink)
                });
            }
            Tabling::Search(table) => table,
        };
        allow_searched(&self.game, &self.options, first, last)?;
        table.allow(sizes)?;
        for sizes in chunks_of(first, last) {
            let mut values = Vec::new();
            let appended = table.append(sizes.clone(), &mut values);
            if !values.is_empty() {
                pass_between_gaps(sizes.start, &values, at_gap, &mut sink)?;
            }
            appended?;
        }
        Ok(())
    }

    /// The sizes up to `last`, and up to 2^24, whose values are rare. Empty if a quarter of the
    /// values or more are rare, or if rare values keep coming past the sizes that are held.
    pub fn rare(&mut self, last: u64) -> Result<Vec<u64>> {
        match self.engine.tabling(self.game.family.as_ref())? {
            Tabling::System { views, sequences } => {
                rare_sizes(sequences.of(&views.system)?, views.main(), last)
            }
            Tabling::Search(_) => Ok(Vec::new()),
        }
    }

    /// Warns, the first time, if the game's table is probably not what the user wants.
    pub(super) fn warn_of_table(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.has_tabled, true) || self.game.family.is_some() {
            return Ok(());
        }
        let Some(warning) = self.game.rules.table_warning() else {
            return Ok(());
        };
        let warning = format!("{}: {warning}", self.game.label());
        self.options.budget.report(Event::Warning(&warning))
    }
}

/// The ends of a table of these `sizes`. It is an error if there are none.
pub(super) fn first_and_last(sizes: &RangeInclusive<u64>) -> Result<(u64, u64)> {
    let (first, last) = (*sizes.start(), *sizes.end());
    if first > last {
        let message = format!("a table cannot start at {first}, past its last size of {last}");
        return Err(Error::input(message));
    }
    Ok((first, last))
}

/// Fails if a table whose sizes are valued one by one may not go from `first` to `last`.
pub(super) fn allow_searched(game: &Game, options: &Options, first: u64, last: u64) -> Result<()> {
    // A few members of a family may be cheap however far out they lie, and so may any in a
    // quotient.
    let may_be_cheap = game.family.is_some() || game.is_misere;
    let is_free_to_start = may_be_cheap && options.limit.is_none() && last <= MAX_SIZE;
    if !is_free_to_start || options.allow_table(last - first).is_err() {
        options.allow_table(last)?;
    }
    Ok(())
}

/// Hands `sink` the values of `views` at `sizes`, a chunk at a time.
fn pass_over_views<E: From<Error>>(
    sequence: &mut Sequence,
    views: &[View],
    sizes: RangeInclusive<u64>,
    budget: &Budget,
    mut sink: impl FnMut(u64, &[Vec<u32>]) -> Result<(), E>,
) -> Result<(), E> {
    let main = &views[0];
    main.require_values(sizes.clone())?;
    let (first, last) = sizes.into_inner();
    let mut reader = sequence.read_range(first, last)?;
    if main.heap(last) > last {
        reader.require_narrow(main.heap(last))?;
    }
    let mut columns = vec![Vec::new(); views.len()];
    let chunk_values = views.len() as u64 * CHUNK.min(last - first + 1);
    let _chunk = budget.share_of(chunk_values * STREAMED_VALUE_BYTES, "the rows")?;
    for sizes in chunks_of(first, last) {
        // A table that is being computed reports its own progress.
        if reader.is_proved() {
            budget.report(Event::Heaps {
                done: sizes.start,
                total: last + 1,
                last_rare: None,
            })?;
        }
        if let Err(error) = reader.read(views, sizes.clone(), &mut columns) {
            let finished = reader.finished(main, sizes);
            if !finished.is_empty() {
                reader.read(views, finished.clone(), &mut columns)?;
                sink(finished.start, &columns)?;
            }
            return Err(error.into());
        }
        sink(sizes.start, &columns)?;
    }
    Ok(())
}
