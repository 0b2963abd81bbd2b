//! Counts the sums that lose, and those that win.

use super::labels::{LabelRule, Labelling};
use crate::api::solver::Solver;
use crate::base::{Pace, Result};
use crate::counting::{
    CountEffort, Counts, Sums, ValueCounts, all_sums, losing_at_misere_nim, losing_by_xor,
    losing_in_quotient,
};

impl Solver {
    /// How many `sums` of heaps, empty strips or members of the game's [family](crate::Game::of)
    /// the player to move loses, and how many that player wins.
    ///
    /// The sizes are valued as for [`Self::solve`]: past [`Options::limit`](crate::Options::limit)
    /// only a proved pattern answers, and then at the cost of one period. Misère play needs a
    /// subtraction game, or a quotient. The arithmetic answers to
    /// [`Options::max_positions`](crate::Options::max_positions).
    ///
    /// ```
    /// use grundy::{Game, Solver, Sums};
    ///
    /// let mut solver = Solver::new(&Game::new("sub:squares")?);
    /// let counts = solver.count(&Sums::new(3, 0..=29).unordered(true))?;
    /// assert_eq!(counts.losing.to_u64(), Some(1160));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn count(&mut self, sums: &Sums) -> Result<Counts> {
        sums.check()?;
        self.with_room(|solver| solver.count_once(sums))
    }

    fn count_once(&mut self, sums: &Sums) -> Result<Counts> {
        let budget = self.options.budget.clone();
        // This comes first, since it may show that the arithmetic is out of reach.
        let all = all_sums(sums, &mut CountEffort::new(&budget))?;
        let mut census = ValueCounts::new(&budget);
        let sink = &mut |labels: &[u32]| census.add_all(labels);
        let Labelling { rule, cycle } = self.label_sizes(sums.sizes.clone(), sums.parts, sink)?;
        for residue in cycle.iter().flat_map(|cycle| cycle.residues()) {
            budget.work(1)?;
            census.add_progression(residue.labels)?;
        }
        let effort = &mut CountEffort::new(&budget);
        let losing = match rule {
            LabelRule::Xor => losing_by_xor(&census, sums, effort)?,
            LabelRule::MisereNim => losing_at_misere_nim(&census, sums, effort)?,
            LabelRule::Product(quotient) => losing_in_quotient(&quotient, &census, sums, effort)?,
        };
        Ok(sums.counts(losing, all))
    }
}
