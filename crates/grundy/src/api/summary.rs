//! Figures about a table, which under a period cost that period and not the table.

use super::solver::Solver;
use crate::base::{MAX_SIZE, Result, ToUsize};
use crate::engines::Tabling;
use crate::proof::Candidate;
use crate::values::{Summary, Tally};

impl Solver {
    /// The largest value, the losing sizes, the histogram and the checksum of [`Self::table`]. If
    /// the game's rare values die out, this takes bounded memory. Under a proved period with no
    /// saltus it takes no longer for any `last` than for one period.
    ///
    /// If the game [has a square](crate::Game::has_square), the figures are about that. The
    /// position (a, b) then counts as size a * (`last` + 1) + b.
    pub fn summary(&mut self, last: u64) -> Result<Summary> {
        if self.game.has_square() {
            return self.square(last)?.summary(&self.options.budget);
        }
        self.with_room(|solver| match solver.level_period(last)? {
            Some(repeat) => solver.summary_by_period(last, repeat),
            None => {
                let mut tally = Tally::new(&solver.options.budget);
                solver.stream(last, false, |_, columns| tally.add(&columns[0]))?;
                Ok(tally.finish())
            }
        })
    }

    /// A proved period of the table's values, with no saltus, that comes twice by size `last`.
    fn level_period(&mut self, last: u64) -> Result<Option<Candidate>> {
        self.warn_of_table()?;
        let Tabling::System { views, sequences } =
            self.engine.tabling(self.game.family.as_ref())?
        else {
            return Ok(None);
        };
        let view = views.main();
        view.require_values(0..=last)?;
        if last > MAX_SIZE {
            return Ok(None);
        }
        let Some(proof) = sequences.of(&views.system)?.proof_to_spare_pass(last)? else {
            return Ok(None);
        };
        let formula = &proof.formulas()[view.kind];
        let first_repeating = view.size(formula.preperiod()).unwrap_or(0);
        let preperiod = first_repeating.max(view.opening.len() as u64);
        let period = formula.period();
        let is_of_use = formula.saltus() == Some(0) && preperiod + 2 * period <= last;
        Ok(is_of_use.then_some(Candidate { preperiod, period }))
    }

    /// Tallies the sizes up to the end of a period after which only whole periods are left.
    fn summary_by_period(&mut self, last: u64, repeat: Candidate) -> Result<Summary> {
        let periods = (last + 1 - repeat.preperiod) / repeat.period;
        let cycle_start = last + 1 - periods * repeat.period;
        let mut tally = Tally::new(&self.options.budget);
        let mut cycle = Tally::new(&self.options.budget);
        self.stream(cycle_start + repeat.period - 1, false, |first, columns| {
            let values = &columns[0];
            let before_cycle = cycle_start.saturating_sub(first).to_usize();
            cycle.add(values.get(before_cycle..).unwrap_or_default())?;
            tally.add(values)
        })?;
        tally.repeat(&cycle, periods - 1);
        Ok(tally.finish())
    }
}
