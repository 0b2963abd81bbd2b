//! Values positions by the memoised search, which visits only those that play can reach.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::dense::Dense;
use crate::base::{Budget, ErrorKind, NO_VALUE, Result};
use crate::rules::arithmetic::{
    Allowance, Evaluator, NumberRules, Point, Reached, break_if, show_point,
};
use crate::search::{self, Memo, Moves, Rules, allocation_bytes};

/// The moves that are followed to see whether play only creeps. A game that removes a digit or a
/// bit at a time has ended by then.
const CREEPING_MOVES: u64 = 1 << 10;

/// Those moves may take this many steps in all, some hundredths of a second.
const CREEPING_STEPS: u64 = 1 << 21;

pub(super) struct PointSearcher {
    rules: Arc<NumberRules>,
    memo: Memo<Point>,
    evaluator: Evaluator,
    /// The rounds of loops that all searches have taken.
    pub steps: u64,
}

/// The rules as the search asks for them.
struct OptionSource<'a> {
    rules: &'a NumberRules,
    evaluator: &'a mut Evaluator,
    dense: &'a Dense,
}

impl PointSearcher {
    pub fn new(rules: &Arc<NumberRules>, budget: &Budget) -> Self {
        let weigh = |point: &Point| {
            if point.spilled() {
                allocation_bytes(size_of_val(&point[..]))
            } else {
                0
            }
        };
        Self {
            rules: rules.clone(),
            memo: Memo::new(budget, weigh),
            evaluator: Evaluator::new(budget),
            steps: 0,
        }
    }

    /// The value of `point`, or `None` if it can be won at once. What `dense` holds is not
    /// searched.
    pub fn value(
        &mut self,
        point: &[u64],
        dense: &Dense,
        allowance: Allowance,
    ) -> Result<Option<u64>> {
        search::ask(
            self,
            |searcher| [&mut searcher.memo],
            |searcher| {
                searcher.evaluator.allowance = allowance;
                let mut source = OptionSource {
                    rules: &searcher.rules,
                    evaluator: &mut searcher.evaluator,
                    dense,
                };
                let value = searcher.memo.value(&mut source, point.into());
                searcher.steps += allowance.steps - searcher.evaluator.allowance.steps;
                value
            },
        )
    }

    /// Whether play from `point` can go down so slowly that a search is hopeless within `budget`,
    /// to judge by its first moves.
    pub fn only_creeps(&mut self, point: &[u64], budget: &Budget) -> Result<bool> {
        self.evaluator.allowance = Allowance::at_most(CREEPING_STEPS);
        let mut reached = Point::from(point);
        let mut moves = 0;
        while moves < CREEPING_MOVES {
            match self.largest_smaller(&reached) {
                Ok(Some(next)) => reached = next,
                Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
                Err(error) if error.kind() == ErrorKind::Limit && moves > 0 => break,
                Ok(None) | Err(_) => return Ok(false),
            }
            moves += 1;
        }
        // How many times as far it is to 0 as it has been so far.
        let laps = total(point) / (total(point) - total(&reached));
        let steps = CREEPING_STEPS - self.evaluator.allowance.steps;
        // Smaller positions tend to have fewer moves, so the steps are halved.
        let is_too_costly = laps * u128::from(steps / 2) > Allowance::of(budget).steps.into();
        Ok(is_too_costly || laps * u128::from(moves) > budget.max_positions.into())
    }

    /// Of the positions that a move from `point` leaves, the largest that is smaller than it.
    fn largest_smaller(&mut self, point: &[u64]) -> Result<Option<Point>> {
        let mut largest: Option<Point> = None;
        let wins = self
            .evaluator
            .each_option(&self.rules.moves, point, |reached| {
                let Reached::Sum(numbers) = reached else {
                    return Ok(ControlFlow::Break(()));
                };
                for left in numbers.chunks(point.len()) {
                    let is_larger = largest
                        .as_ref()
                        .is_none_or(|so_far| total(left) > total(so_far));
                    if is_larger && total(left) < total(point) {
                        largest = Some(left.into());
                    }
                }
                Ok(ControlFlow::Continue(()))
            })?;
        Ok(largest.filter(|_| !wins))
    }
}

fn total(point: &[u64]) -> u128 {
    point.iter().copied().map(u128::from).sum()
}

impl Rules<Point> for OptionSource<'_> {
    fn moves(&mut self, point: &Point, moves: &mut Moves<'_, Point>) -> Result<()> {
        let dense = self.dense;
        self.evaluator
            .each_option(&self.rules.moves, point, |reached| {
                match reached {
                    Reached::Win => moves.win(),
                    Reached::Sum(numbers) => {
                        let parts = numbers.chunks(point.len());
                        let mut known = parts.clone().filter_map(|part| dense.get(part));
                        let add = |sum, value| (value != NO_VALUE).then_some(sum ^ value);
                        if let Some(known) = known.try_fold(0, add) {
                            let unknown = parts.filter(|part| dense.get(part).is_none());
                            moves.sum_with(known.into(), unknown.map(Point::from_slice));
                        }
                    }
                }
                Ok(break_if(moves.is_stopped()))
            })?;
        Ok(())
    }

    fn describe(&self, point: &Point) -> String {
        show_point(point)
    }
}
