//! Solves sums of positions of numbers.

use std::sync::Arc;

use num_bigint::BigUint;

use super::dense::Effort;
use super::system::{Member, Systems};
use super::valuer::PointValuer;
use crate::base::{
    Answer, Budget, Component, Limit, Move, Nimber, Options, Outcome, Result, WINNING_MOVES,
    ask_for_fewer, bytes_of,
};
use crate::engines::engine::{COMPONENT_BYTES, COMPONENTS, Engine, Tabling};
use crate::pattern::Sequences;
use crate::rules::Family;
use crate::rules::arithmetic::{Allowance, Evaluator, NumberRules, NumberRuleset, Point, Summand};

/// A position whose numbers are all smaller is tabled at once, and so needs no heap system.
const LEAST_FOR_A_SYSTEM: u64 = 1 << 10;

pub(crate) struct NumberEngine {
    pub(super) rules: Arc<NumberRules>,
    pub(super) valuer: PointValuer,
    pub(super) systems: Systems,
    pub(super) sequences: Sequences,
    /// Tells whether a position can be won at once.
    evaluator: Evaluator,
    pub(super) options: Options,
}

impl Engine for NumberEngine {
    type Rules = NumberRuleset;

    fn new(ruleset: &NumberRuleset, options: &Options) -> Self {
        Self {
            rules: ruleset.rules.clone(),
            valuer: PointValuer::new(&ruleset.rules, options),
            systems: Systems::new(&ruleset.rules, &options.budget),
            sequences: Sequences::new(options),
            evaluator: Evaluator::new(&options.budget),
            options: options.clone(),
        }
    }

    fn solve(&mut self, parts: &[Summand], wanted: usize) -> Result<Answer> {
        let Some(points) = parts.iter().map(Summand::point).collect::<Option<Vec<_>>>() else {
            return Ok(Answer::without_value(Outcome::Loss, Vec::new()));
        };
        let hot_parts = self.hot_parts(&points)?;
        if hot_parts.is_empty() {
            return self.solve_quiet(&points, wanted);
        }
        let mut moves: Vec<Move> = hot_parts.iter().map(|&part| Move::win(part)).collect();
        // Any other move must leave nothing that wins at once, so there may be only one such part.
        if let [part] = hot_parts[..] {
            let target = self.value_beside(part, &points)?;
            moves.extend(self.moves_to(part, points[part - 1], target, wanted)?);
            moves.sort();
        }
        moves.truncate(wanted);
        Ok(Answer::without_value(Outcome::Win, moves))
    }

    fn count_winning_moves(&mut self, parts: &[Summand], _: &Budget) -> Result<BigUint> {
        let Some(points) = parts.iter().map(Summand::point).collect::<Option<Vec<_>>>() else {
            return Ok(BigUint::ZERO);
        };
        let hot_parts = self.hot_parts(&points)?;
        let mut count = BigUint::from(hot_parts.len());
        if let [part] = hot_parts[..] {
            let target = self.value_beside(part, &points)?;
            count += self.count_moves_to(points[part - 1], target)?;
        } else if hot_parts.is_empty() {
            let values = self.quiet_values(&points)?;
            let total = values.iter().fold(0, |sum, value| sum ^ value);
            for (point, value) in points.iter().zip(values) {
                count += self.count_moves_to(point, total ^ value)?;
            }
        }
        Ok(count)
    }

    fn components(&mut self, parts: &[Summand]) -> Result<Option<Vec<Component>>> {
        let Some(points) = parts.iter().map(Summand::point).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        if !self.hot_parts(&points)?.is_empty() {
            return Ok(None);
        }
        let bytes = points.len() as u64 * COMPONENT_BYTES;
        self.options.budget.check_room(bytes, COMPONENTS)?;
        let values = self.quiet_values(&points)?;
        let component = |(part, (point, value)): (usize, (&Point, u64))| Component {
            part,
            cell: 1,
            len: point[0],
            value: Nimber(value),
            cells: Box::default(),
            vertices: Box::default(),
        };
        let valued = points.into_iter().zip(values);
        Ok(Some((1..).zip(valued).map(component).collect()))
    }

    fn tabling(&mut self, family: Option<&Family>) -> Result<Tabling<'_>> {
        self.table_of(family)
    }

    fn square(&mut self, last: u64) -> Result<Vec<u32>> {
        self.square_to(last)
    }
}

impl NumberEngine {
    fn solve_quiet(&mut self, points: &[&Point], wanted: usize) -> Result<Answer> {
        let values = self.quiet_values(points)?;
        let total = values.iter().fold(0, |sum, value| sum ^ value);
        let mut moves = Vec::new();
        let mut share = self.options.budget.share(WINNING_MOVES);
        for (part, (point, value)) in (1..).zip(points.iter().zip(values)) {
            if total == 0 || moves.len() >= wanted {
                break;
            }
            // A move wins if it gives this part the value of all the others together.
            for winning in self.moves_to(part, point, total ^ value, wanted - moves.len())? {
                share.grow(bytes_of(&winning)).map_err(ask_for_fewer)?;
                moves.push(winning);
            }
        }
        Ok(Answer::of_value(total, moves))
    }

    /// The value of all of `points` but part number `part`. Only that may be won at once.
    fn value_beside(&mut self, part: usize, points: &[&Point]) -> Result<u64> {
        let mut sum = 0;
        for (_, point) in (1..).zip(points).filter(|&(other, _)| other != part) {
            sum ^= self.value(point)?.unwrap_or(0);
        }
        Ok(sum)
    }

    /// The values of `points`, none of which can be won at once.
    pub(super) fn quiet_values(&mut self, points: &[&Point]) -> Result<Vec<u64>> {
        // One table then serves them all, where the largest needs one.
        if let Some(largest) = points.iter().max() {
            self.value(largest)?;
        }
        let value = |point: &&Point| Ok(self.value(point)?.unwrap_or(0));
        points.iter().map(value).collect()
    }

    /// The numbers, from 1, of the parts that can be won at once.
    fn hot_parts(&mut self, points: &[&Point]) -> Result<Vec<usize>> {
        let mut hot_parts = Vec::new();
        for (part, point) in (1..).zip(points) {
            if self.is_hot(point)? {
                hot_parts.push(part);
            }
        }
        Ok(hot_parts)
    }

    pub(super) fn is_hot(&mut self, point: &[u64]) -> Result<bool> {
        self.evaluator.allowance = Allowance::of(&self.options.budget);
        self.evaluator.wins_at_once(&self.rules.moves, point)
    }

    /// The value of `point`, or `None` if it can be won at once.
    pub(super) fn value(&mut self, point: &[u64]) -> Result<Option<u64>> {
        if let Some(member) = self.member(point)? {
            let values = member.values(&mut self.sequences)?;
            return Ok(Some(member.value(values)));
        }
        self.valuer.value(point, Effort::Position)
    }

    /// `point` as a heap of a system whose values reach it, if it is one and no dense table has it.
    pub(super) fn member(&mut self, point: &[u64]) -> Result<Option<Member>> {
        if self.valuer.dense.get(point).is_some() {
            return Ok(None);
        }
        let largest = (0..point.len()).rev().max_by_key(|&axis| point[axis]);
        let Some(axis) = largest.filter(|&axis| point[axis] >= LEAST_FOR_A_SYSTEM) else {
            return Ok(None);
        };
        let Some(member) = self.systems.member(point, axis, &mut self.valuer)? else {
            return Ok(None);
        };
        let Err(error) = member.values(&mut self.sequences) else {
            return Ok(Some(member));
        };
        // Moves that take very many tokens may need a long proof, and a short search.
        let is_searched = error.limit() == Some(Limit::Size)
            && self.valuer.try_search(point, u64::MAX)?.is_some();
        if is_searched { Ok(None) } else { Err(error) }
    }
}
