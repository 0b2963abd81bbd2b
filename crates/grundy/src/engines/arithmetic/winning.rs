//! Lists or counts the moves in one part that leave a given value.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::engine::NumberEngine;
use crate::base::{Move, NO_VALUE, Result, Shortlist, count_by_listing};
use crate::rules::arithmetic::{Allowance, Evaluator, Reached, move_to};

impl NumberEngine {
    /// The first `wanted` moves from `point`, which is part number `part`, that leave the value
    /// `target`.
    pub(super) fn moves_to(
        &mut self,
        part: usize,
        point: &[u64],
        target: u64,
        wanted: usize,
    ) -> Result<Vec<Move>> {
        let budget = self.options.budget.clone();
        let mut found = Shortlist::new(wanted, &budget);
        if let Some(member) = self.member(point)? {
            let values = member.values(&mut self.sequences)?;
            member.list_moves(values, part, target, &mut found)?;
            return Ok(found.into_sorted());
        }
        let rules = self.rules.clone();
        let mut evaluator = Evaluator::new(&budget);
        if self.valuer.dense.get(point).is_some() {
            // A table has been through these options already, perhaps by a shortcut.
            evaluator.allowance = Allowance::at_most(u64::MAX);
        }
        evaluator.each_option(&rules.moves, point, |reached| {
            if let Reached::Sum(numbers) = reached
                && self.sum_value(numbers, point.len())? == Some(target)
            {
                found.push(move_to(part, reached, point.len()))?;
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(found.into_sorted())
    }

    /// How many moves from `point` leave the value `target`.
    pub(super) fn count_moves_to(&mut self, point: &[u64], target: u64) -> Result<BigUint> {
        if let Some(member) = self.member(point)?
            && let Some(count) = member.count_moves(member.values(&mut self.sequences)?, target)?
        {
            return Ok(count.into());
        }
        let budget = self.options.budget.clone();
        count_by_listing(&budget, |wanted| self.moves_to(1, point, target, wanted))
    }

    /// The value of the positions in `numbers`, `width` to each. `None` if one can be won at once.
    /// Then the others are not valued, since play in them may even loop.
    fn sum_value(&mut self, numbers: &[u64], width: usize) -> Result<Option<u64>> {
        let mut sum = 0;
        let mut are_all_tabled = true;
        for point in numbers.chunks(width) {
            match self.valuer.dense.get(point) {
                Some(NO_VALUE) => return Ok(None),
                Some(value) => sum ^= u64::from(value),
                None if self.is_hot(point)? => return Ok(None),
                None => are_all_tabled = false,
            }
        }
        if !are_all_tabled {
            sum = 0;
            for point in numbers.chunks(width) {
                sum ^= self.value(point)?.unwrap_or(0);
            }
        }
        Ok(Some(sum))
    }
}
