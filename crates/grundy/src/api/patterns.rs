//! What a solver says about the pattern in a game's values.

use super::certificate::write_certificate;
use super::gaps::refuse_late_gaps;
use super::solver::Solver;
use crate::base::{ErrorKind, Event, Limit, MAX_SIZE, Options, Result, Share};
use crate::engines::{SearchedTable, Tabling};
use crate::pattern::{
    Discovery, HEAPS_PER_TOKEN_TAKEN, Pattern, Status, chunks_of, conjecture, discover, law_of,
};
use crate::rules::PlayedOn;

/// Without a limit, a game whose positions must be searched is tabled at least up to this size, or
/// until the budget of positions is spent. That is where the first proof would be tried for any
/// other game.
const DEFAULT_LAST_SEARCHED: u64 = 256;

impl Solver {
    /// Finds the pattern in the values, and proves it if it can.
    ///
    /// It doubles the table until there is a proof or the [limit](crate::Options::limit) is
    /// reached, and each search takes time close to linear in the table. Past 2^25 heaps, a game
    /// whose rare values have died out is searched in bounded memory. Where there is no period, it
    /// looks for a [`Law`](crate::Law).
    ///
    /// In misère play it finds the [`Quotient`](crate::Quotient) instead, one heap at a time.
    /// Without a limit it gives up after an eighth of [`Options::max_positions`], which is a few
    /// seconds.
    pub fn pattern(&mut self) -> Result<Pattern> {
        let mut pattern = self.periodic_pattern()?;
        if pattern.status == Status::None
            && let Tabling::System { views, sequences } =
                self.engine.tabling(self.game.family.as_ref())?
        {
            pattern.law = law_of(sequences.of(&views.system)?, views.main(), &pattern)?;
        }
        Ok(pattern)
    }

    /// The same for whoever has no use for a law. Only a searched table, which costs far more than
    /// the search for one, may still have it.
    pub(super) fn periodic_pattern(&mut self) -> Result<Pattern> {
        self.warn_of_table()?;
        self.with_room(Self::find_pattern)
    }

    fn find_pattern(&mut self) -> Result<Pattern> {
        let family = self.game.family.as_ref();
        if let Some(engine) = self.engine.misere() {
            let (mut pattern, evidence) = engine.pattern(family)?;
            let shared = evidence.as_ref().map(|evidence| evidence.period);
            pattern.certificate = write_certificate(&self.game, &pattern, shared, evidence);
            return Ok(pattern);
        }
        let Discovery {
            mut pattern,
            shared,
        } = match self.engine.tabling(family)? {
            Tabling::System { views, sequences } => {
                views.main().require_values(0..=MAX_SIZE)?;
                discover(sequences.of(&views.system)?, &views)?
            }
            Tabling::Search(mut table) => Discovery {
                pattern: searched_pattern(&mut *table, &self.options)?,
                shared: None,
            },
        };
        // A family is one sequence, and so is a game on numbers. Neither has kinds of segment.
        if family.is_some() || self.game.played_on() == PlayedOn::Numbers {
            pattern.kinds.clear();
        }
        pattern.certificate = write_certificate(&self.game, &pattern, shared, None);
        Ok(pattern)
    }
}

impl Pattern {
    /// The pattern in any `values`, numbered from 0. With no rules, it is never proved.
    /// `u32::MAX` stands for a size that has no value.
    #[doc(hidden)]
    pub fn of_values(values: &[u32], options: &Options) -> Result<Self> {
        conjecture(values, &options.for_one_solver().budget)
    }
}

/// The pattern of as many sizes as the limits allow.
fn searched_pattern(table: &mut dyn SearchedTable, options: &Options) -> Result<Pattern> {
    let mut values = Vec::new();
    let mut share = options.budget.share("the table");
    let mut stopped_by = None;
    if let Err(error) = fill(table, options.limit, &mut values, &mut share) {
        let has_shorter_table = error.kind() == ErrorKind::Limit && !values.is_empty();
        if !has_shorter_table {
            return Err(error);
        }
        stopped_by = error.limit().filter(|&limit| limit != Limit::Size);
    }
    refuse_late_gaps(&values)?;
    let mut pattern = conjecture(&values, &options.budget)?;
    doubt_if_rules_reach_further(&mut pattern, table.largest_constant(), options)?;
    pattern.stopped_by = stopped_by;
    if let Some(name) = table.name() {
        pattern.kinds = vec![(name, pattern.status.clone())];
    }
    Ok(pattern)
}

/// A move may change where the heap passes a `constant` of the rules. Unless the table goes well
/// past it, there is no law, and a period comes with a warning.
fn doubt_if_rules_reach_further(
    pattern: &mut Pattern,
    constant: u128,
    options: &Options,
) -> Result<()> {
    let last = pattern.computed_to;
    let has_conjecture = pattern.law.is_some() || pattern.status != Status::None;
    if constant <= (last / HEAPS_PER_TOKEN_TAKEN).into() || !has_conjecture {
        return Ok(());
    }
    pattern.law = None;
    pattern.is_too_short = true;
    options.budget.report(Event::Warning(&format!(
        "the game holds the number {constant}, and a table to {last} may be too short to show what \
         that does"
    )))
}

/// Computes `values` up to the `limit` or, without one, for as long as they are cheap.
fn fill(
    table: &mut dyn SearchedTable,
    limit: Option<u64>,
    values: &mut Vec<u32>,
    share: &mut Share,
) -> Result<()> {
    let mut last = limit.unwrap_or(DEFAULT_LAST_SEARCHED);
    loop {
        for sizes in chunks_of(values.len() as u64, last) {
            share.resize(sizes.end * size_of::<u32>() as u64)?;
            table.append(sizes, values)?;
        }
        if limit.is_some() || !table.is_worth_doubling(last) {
            return Ok(());
        }
        last *= 2;
    }
}
