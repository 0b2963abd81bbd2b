//! Makes positions of any game that can be solved. The parts are dealt at random, and if that gives
//! a win where a loss is wanted, a winning move is played.

use super::dealer::{Dealer, is_fit, spell};
use super::picks::{LINE_BYTES, Maker, PURPOSE, Picks, advance};
use super::random::Random;
use crate::api::solver::Solver;
use crate::base::{Outcome, Pace, Result, ToUsize};

/// The winning move is any of the first so many. Listing them costs little beside valuing a board.
const MOVES_CHOSEN_AMONG: usize = 1024;

/// Says whether a position, given as the text of each part, may be used.
pub(super) type Condition = Box<dyn Fn(&[String]) -> bool>;

pub(super) struct PlayMaker<'a> {
    pub solver: &'a mut Solver,
    pub dealer: Dealer,
    pub parts: u64,
    pub condition: Condition,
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
        Ok((self.condition)(&parts).then_some(parts))
    }

    fn sweep(&mut self, outcome: Option<Outcome>, picks: &mut Picks) -> Result<()> {
        let budget = self.solver.options.budget.clone();
        let mut share = budget.share(PURPOSE);
        let mut dealt = Vec::new();
        let positions_per_sum = self.parts.saturating_mul(self.dealer.positions_per_part());
        self.dealer.each_part(picks, &budget, &mut |part, picks| {
            picks.spend(1)?;
            if !is_fit(&self.solver.position([part])?) {
                return Ok(());
            }
            share.grow(LINE_BYTES + part.len() as u64)?;
            dealt.push(part.to_owned());
            // Each sum is offered once the last of its parts has been dealt, by the first place of
            // that part in it.
            for place in 0..self.parts {
                let mut sums = SumsWithNewest::new(dealt.len() as u64 - 1, place, self.parts);
                while let Some(indices) = sums.next_sum().filter(|_| !picks.is_full()) {
                    picks.spend(positions_per_sum)?;
                    let parts: Vec<String> = indices.map(|index| dealt[index].clone()).collect();
                    let position = self.solver.position(&parts)?;
                    let has_outcome = outcome.is_none()
                        || outcome == Some(self.solver.solve_exactly(&position, 0)?.outcome);
                    if has_outcome && (self.condition)(&parts) {
                        picks.offer(parts)?;
                    }
                }
                if picks.is_full() || dealt.len() == 1 {
                    break;
                }
            }
            Ok(())
        })
    }
}

/// Goes through the lists of numbers up to `newest`, in which that first stands at one place.
struct SumsWithNewest {
    newest: u64,
    before: Vec<u64>,
    after: Vec<u64>,
    has_begun: bool,
}

impl SumsWithNewest {
    /// If `newest` is 0, the `place` must be too.
    fn new(newest: u64, place: u64, parts: u64) -> Self {
        Self {
            newest,
            before: vec![0; place.to_usize()],
            after: vec![0; (parts - place - 1).to_usize()],
            has_begun: false,
        }
    }

    fn next_sum(&mut self) -> Option<impl Iterator<Item = usize>> {
        let has_next = !self.has_begun
            || advance(&mut self.after, self.newest)
            || advance(&mut self.before, self.newest.saturating_sub(1));
        self.has_begun = true;
        let numbers = self.before.iter().chain([&self.newest]).chain(&self.after);
        has_next.then(|| numbers.map(|number| number.to_usize()))
    }
}
