//! Makes positions of any game that can be solved. The parts are dealt at random, and if that gives
//! a win where a loss is wanted, a winning move is played.

use super::dealer::{Dealer, is_fit, spell};
use super::picks::{LINE_BYTES, Maker, PURPOSE, Picks, advance};
use super::random::Random;
use crate::api::solver::Solver;
use crate::base::{Outcome, Pace, Result, ToUsize};
use crate::rules::strips::EMPTY;

/// The winning move is any of the first so many. Listing them costs little beside valuing a board.
const MOVES_CHOSEN_AMONG: usize = 1024;

pub(super) struct PlayMaker<'a> {
    pub solver: &'a mut Solver,
    pub dealer: Dealer,
    pub parts: u64,
    /// Whether a position, which is then one strip, must have an even number of marks.
    pub needs_even_marks: bool,
}

impl PlayMaker<'_> {
    fn has_right_marks(&self, parts: &[String]) -> bool {
        let Some(ruleset) = self.solver.game.strip_ruleset() else {
            return true;
        };
        let empty = ruleset.rules.letter(EMPTY);
        let marks = parts[0].chars().filter(|&cell| cell != empty);
        !self.needs_even_marks || marks.count().is_multiple_of(2)
    }

    /// Offers each sum of the parts in `dealt` that holds the last of them and has `outcome`.
    fn offer_sums(
        &mut self,
        dealt: &[String],
        outcome: Option<Outcome>,
        picks: &mut Picks,
    ) -> Result<()> {
        let newest = dealt.len() as u64 - 1;
        let positions_per_sum = self.parts.saturating_mul(self.dealer.positions_per_part());
        let places = if newest == 0 { 1 } else { self.parts };
        // The sums are taken by the first place at which they have the newest part.
        for place in 0..places {
            let mut before = vec![0; place.to_usize()];
            let mut after = vec![0; (self.parts - place - 1).to_usize()];
            loop {
                picks.spend(positions_per_sum)?;
                let indices = before.iter().chain([&newest]).chain(&after);
                let parts: Vec<String> = indices.map(|it| dealt[it.to_usize()].clone()).collect();
                if self.has_right_marks(&parts) && self.has_outcome(&parts, outcome)? {
                    picks.offer(parts)?;
                }
                if picks.is_full() {
                    return Ok(());
                }
                if !advance(&mut after, newest) && !advance(&mut before, newest.saturating_sub(1)) {
                    break;
                }
            }
        }
        Ok(())
    }

    fn has_outcome(&mut self, parts: &[String], outcome: Option<Outcome>) -> Result<bool> {
        let Some(outcome) = outcome else {
            return Ok(true);
        };
        let position = self.solver.position(parts)?;
        Ok(self.solver.solve_exactly(&position, 0)?.outcome == outcome)
    }
}

impl Maker for PlayMaker<'_> {
    fn draw(&mut self, outcome: Outcome, random: &mut Random) -> Result<Option<Vec<String>>> {
        let budget = self.solver.options.budget.clone();
        let mut parts = Vec::new();
        for _ in 0..self.parts {
            budget.work(1)?;
            parts.push(self.dealer.random_part(random, &budget)?);
        }
        let position = self.solver.position(&parts)?;
        // In normal play, the answer shows whether the position is fit.
        if self.solver.game.is_misere && !is_fit(&position) {
            return Ok(None);
        }
        let max_moves = match outcome {
            Outcome::Win => 0,
            Outcome::Loss => MOVES_CHOSEN_AMONG,
        };
        let answer = self.solver.solve_exactly(&position, max_moves)?;
        if answer.value.is_none() && !self.solver.game.is_misere {
            return Ok(None);
        }
        if answer.outcome != outcome {
            let Some(winning) = random.choose(&answer.winning_moves) else {
                return Ok(None);
            };
            let lost = position.play(winning)?;
            if lost.sizes().len() != parts.len() || !self.dealer.could_deal(&lost) {
                return Ok(None);
            }
            parts = spell(&lost);
        }
        Ok(self.has_right_marks(&parts).then_some(parts))
    }

    fn sweep(&mut self, outcome: Option<Outcome>, picks: &mut Picks) -> Result<()> {
        let budget = self.solver.options.budget.clone();
        let mut share = budget.share(PURPOSE);
        let mut dealt = Vec::new();
        let dealer = self.dealer.clone();
        dealer.each_part(picks, &budget, &mut |part, picks| {
            picks.spend(1)?;
            if !is_fit(&self.solver.position([part])?) {
                return Ok(());
            }
            share.grow(LINE_BYTES + part.len() as u64)?;
            dealt.push(part.to_owned());
            self.offer_sums(&dealt, outcome, picks)
        })
    }
}
